// `tabula convert`.
#include "cli/command.h"

#include "cli/imports.h"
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

static int WriteConverted(const invocation *Call, level *Level, convert_target Target) {
    enum_spelling Spelling = FlagValue(Call, "--numbers") ? Enums_AsNumbers : Enums_AsNames;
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

// Standard output gets the level alone, and a Tiled map holds its tilesets itself.
static int ConvertImport(const invocation *Call, convert_target Target) {
    const char *Out = Target.Address.File;
    b32 IsPrinted = DoStringsMatch(Out, "-");
    import_job Import = {0};
    written_import Written = {0};
    u32 Index;
    int Status = ReadIndexFlag(Call, &Index);
    if (Status == Exit_Fine)
        Status = ReadOneImportedLevel(Call->Schema, Call->Words.Items[0].Data, Index, IsPrinted ? NULL : Out,
                                      &Import);
    if (Status == Exit_Fine) {
        if (IsPrinted)
            HoldImport(&Import);
        else
            PrepareImportForFile(&Import, Out, !HasImportExtension(TextOf(Out)), &Written);
        if (IsPrinted && Import.Levels.Count && Import.Tilesets.Count)
            WarnOfImport(&Import.Report, Import.Path,
                         "only the level is printed: convert it to a file to get its tilesets too");
        Status = PrintImportReport(&Import);
    }
    level *Level = Status == Exit_Fine ? TakeImportedLevel(&Import) : NULL;
    if (Level && IsPrinted)
        ShortenTilesetLinks(Level, NULL);
    if (Level)
        Status = WriteConverted(Call, Level, Target);
    if (Status != Exit_Fine)
        RemoveWrittenImport(&Written);
    FreeLevel(Level);
    FreeWrittenImport(&Written);
    FreeImport(&Import);
    return Status;
}

static int ConvertWholeImport(const invocation *Call) {
    const char *In = Call->Words.Items[0].Data, *Out = Call->Words.Items[1].Data;
    if (Call->Flags.Count > 1)
        return ReportUsage("--all takes no other option");
    if (!IsImportSource(In))
        return ReportUsage("--all imports a Tiled or LDtk file, and '%s' is neither", In);
    if (!Out[0] || (FileNameOf(TextOf(Out)).Size && Platform()->Files.Stamp(Out).Kind != File_Folder &&
                    FormatOfOutput(Call->Schema, Out)))
        return ReportUsage("--all needs a folder for the levels, not '%s'", Out);
    import_job Import = {Call->Schema, .Path = In};
    written_import Written = {0};
    b32 Ok = ReadImport(&Import) && WriteImport(&Import, &(import_target){Out, .MakesWorld = true}, &Written);
    PrintImportReport(&Import);
    if (Ok)
        PrintLine("%s: %u level%s and %u tileset%s", Out, Import.Levels.Count, Plural(Import.Levels.Count),
                  Import.Tilesets.Count, Plural(Import.Tilesets.Count));
    FreeWrittenImport(&Written);
    FreeImport(&Import);
    return Ok ? Exit_Fine : Exit_Failed;
}

int RunConvert(const invocation *Call) {
    if (FlagValue(Call, "--all"))
        return ConvertWholeImport(Call);
    const char *Out = Call->Words.Items[1].Data;
    convert_target Target = {{Out, 0}, FormatOfOutput(Call->Schema, Out)};
    loaded_level Loaded = {0};
    int Status = CheckOutputFormat(Call, Out, Target.Format);
    if (FlagValue(Call, "--classic"))
        Target.Format = ClassicFormat();
    if (Status == Exit_Fine && IsImportSource(Call->Words.Items[0].Data))
        return ConvertImport(Call, Target);
    if (Status == Exit_Fine)
        Status = LoadForConversion(Call, &Target, &Loaded);
    if (Status != Exit_Fine)
        return Status;
    if (Target.Format == BinaryFormat() && Loaded.Format == ClassicFormat())
        Target.Format = ClassicFormat();
    Status = WriteConverted(Call, Loaded.Level, Target);
    // A folder with damaged files is converted, but a script must not take the result for the whole level.
    if (Loaded.Format->IsFolder && CountLeftOutFiles(Loaded.Level))
        Status = Exit_Failed;
    FreeLevel(Loaded.Level);
    return Status;
}
