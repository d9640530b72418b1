// `tabula convert`.
#include "cli/command.h"

#include "format/io/listing.h"
#include "format/io/saving.h"
#include "level/world_tables.h"
#include "tiles/art_paths.h"
#include "tiles/moving.h"

typedef struct {
    level_address Address; // A File of "-" is standard output.
    const file_format *Format;
} convert_target;

static b32 NamesTileset(text Name) {
    return EndsWithAnyCase(Name, Literal(TILESET_EXTENSION));
}

static b32 NamesWorld(text Name) {
    return EndsWithAnyCase(Name, Literal(WORLD_EXTENSION));
}

static b32 IsLevelInFormat(const schema *Schema, const char *Path, const file_format *Format) {
    if (Platform()->Files.Stamp(Path).Kind != File_Regular)
        return false;
    diagnostics Ignored = {0};
    loaded_level Loaded = LoadLevel(Schema, Path, &Ignored);
    b32 Matches = Loaded.Level && Loaded.Format == Format;
    FreeLevel(Loaded.Level);
    FreeDiagnostics(&Ignored);
    return Matches;
}

// Null if the name asks for no format that this game has.
static const file_format *FormatOfOutput(const schema *Schema, const char *Out) {
    if (DoStringsMatch(Out, "-") || NamesTileset(TextOf(Out)) || NamesWorld(TextOf(Out)))
        return DefaultFormat();
    if (Out[0] && IsFolderLevel(Out))
        return GuessFormatOfPath(Out);
    const file_format *Format = FindFormatByExtension(TextOf(Out));
    if (Format && !IsFormatOffered(Schema, Format))
        Format = NULL;
    // A .txt may be either kind of text, so one that is relational stays so.
    if (HasSharedExtension(TextOf(Out), DefaultFormat()) &&
        (!Format || IsLevelInFormat(Schema, Out, DefaultFormat())))
        return DefaultFormat();
    return Format;
}

static int ReportUnknownOutput(const schema *Schema, const char *Out) {
    buffer List = {0};
    for (u32 Index = 0; NthFormat(Index); Index++) {
        const file_format *Format = NthFormat(Index);
        for (const char *const *Extension = Format->Extensions; *Extension; Extension++)
            if (Format->Write && IsFormatOffered(Schema, Format) &&
                FindFormatByExtension(TextOf(*Extension)) == Format)
                AppendFormat(&List, "%s, ", *Extension);
    }
    ReportUsage(
        "cannot tell which format '%s' should have: use %sa / at the end for a folder, or - to print text",
        Out, BufferString(&List));
    FreeBuffer(&List);
    return Exit_Usage;
}

static int CheckOutputFormat(const invocation *Call, const char *Out, const file_format *Format) {
    if (!Format)
        return ReportUnknownOutput(Call->Schema, Out);
    if (IsFormatReadOnly(Format))
        return ReportUsage("%s: name a %s file in place of '%s'", Format->ReadOnly.Reason,
                           Format->ReadOnly.Alternatives, Out);
    if (FlagValue(Call, "--classic") && Format != BinaryFormat())
        return ReportUsage("--classic needs a .bin file");
    if (FlagValue(Call, "--numbers") && !Format->HasEnumSpelling)
        return ReportUsage("--numbers needs .omm or .json output");
    return Exit_Fine;
}

// --index applies to whichever of IN and OUT is a collection, or to both.
static int LoadForConversion(const invocation *Call, convert_target *Target, loaded_level *Loaded) {
    const char *In = Call->Words.Items[0].Data, *Out = Target->Address.File;
    b32 CanReplace = Target->Format->ReplaceEntry && !IsFormatReadOnly(Target->Format);
    u32 Count = CanReplace ? CountEntries(Call->Schema, Out) : 0;
    if (Count <= 1)
        return LoadLevelOrTileset(Call, In, Loaded);
    if (ReadIndexFlag(Call, &Target->Address.Entry) != Exit_Fine)
        return Exit_Usage;
    if (!Target->Address.Entry) {
        ReportAbout(Out, "a collection of %u %ss: say which one to replace with --index N", Count,
                    EntryNounOf(Target->Format));
        return Exit_Failed;
    }
    diagnostics Diagnostics = {0};
    u32 Entry = CountEntries(Call->Schema, In) > 1 ? Target->Address.Entry : 0;
    *Loaded = LoadLevelAt(Call->Schema, (level_address){In, Entry}, &Diagnostics);
    return PrintDiagnostics(&Diagnostics, In);
}

// Lists of levels go by the names of files, so a tileset must not get a level's name, nor a level a
// tileset's.
static b32 CheckKindOfOutput(const level *Level, convert_target Target, diagnostics *Diagnostics) {
    b32 HasTilesetsName = NamesTileset(TextOf(Target.Address.File));
    if (IsWorld(Level))
        return NamesWorld(TextOf(Target.Address.File)) || Target.Format == JsonFormat() ||
               ReportError(Diagnostics, InFile, "a world is written to a " WORLD_EXTENSION " or .json file");
    if (NamesWorld(TextOf(Target.Address.File)))
        return ReportError(Diagnostics, InFile,
                           "this is no world; \"tabula world\" makes one from a folder of levels");
    if (!IsTileset(Level))
        return !HasTilesetsName || ReportError(Diagnostics, InFile, "a level cannot become a tileset");
    return HasTilesetsName || Target.Format == BinaryFormat() || Target.Format == JsonFormat() ||
           ReportError(Diagnostics, InFile,
                       "a tileset is written to a " TILESET_EXTENSION ", .bin or .json file");
}

static int WriteConverted(level *Level, convert_target Target, enum_spelling Spelling) {
    diagnostics Diagnostics = {0};
    buffer Bytes = {0};
    level_writer Mover = {.Level = Level};
    if (DoStringsMatch(Target.Address.File, "-")) {
        if (EncodeLevel(Level, Target.Format, Spelling, &Bytes, &Diagnostics))
            Platform()->PrintData(BufferText(&Bytes));
    } else if (!MoveArtPaths(&Mover, TextOf(Target.Address.File))) {
        Report(&Diagnostics, Severity_Error, InFile, "%s", Mover.Problem.Text);
    } else if (CheckKindOfOutput(Level, Target, &Diagnostics)) {
        SaveLevelAt(Level, Target.Address, Target.Format, Spelling, &Diagnostics);
    }
    FreeWriter(&Mover);
    FreeBuffer(&Bytes);
    return PrintDiagnostics(&Diagnostics, Target.Address.File);
}

int RunConvert(const invocation *Call) {
    const char *Out = Call->Words.Items[1].Data;
    convert_target Target = {{Out, 0}, FormatOfOutput(Call->Schema, Out)};
    loaded_level Loaded = {0};
    int Status = CheckOutputFormat(Call, Out, Target.Format);
    if (Status == Exit_Fine)
        Status = LoadForConversion(Call, &Target, &Loaded);
    if (Status != Exit_Fine)
        return Status;
    if (Target.Format == BinaryFormat() && (FlagValue(Call, "--classic") || Loaded.Format == ClassicFormat()))
        Target.Format = ClassicFormat();
    Status =
        WriteConverted(Loaded.Level, Target, FlagValue(Call, "--numbers") ? Enums_AsNumbers : Enums_AsNames);
    // A folder with damaged files is converted, but a script must not take the result for the whole level.
    if (Loaded.Format->IsFolder && CountLeftOutFiles(Loaded.Level))
        Status = Exit_Failed;
    FreeLevel(Loaded.Level);
    return Status;
}
