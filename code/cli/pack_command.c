#include "cli/command.h"
#include "cli/world_report.h"
#include "format/binary/binary.h"
#include "format/io/listing.h"
#include "format/io/loading.h"
#include "format/io/saving.h"
#include "level/access/validation.h"
#include "scene/tile_art.h"
#include "tiles/art_check.h"
#include "world/refresh.h"
#include "world/world_file.h"

typedef struct {
    const char *From, *To;
} packed_level;

typedef struct {
    const schema *Schema;
    const char *DataFolder; // Ends with a separator.
    file_tree Tree;
    u32 LevelCount;
    array_of(packed_level) WithArt;
    world_reporter Worlds;
} packer;

static b32 PackLoaded(packer *Packer, level_walk *Walk, const char *To) {
    level *Level = Walk->Loaded.Level;
    const file_format *Format = Walk->Loaded.Format == ClassicFormat() ? ClassicFormat() : BinaryFormat();
    buffer Bytes = {0};
    b32 Ok = Level && EncodeLevel(Level, Format, Enums_AsNames, &Bytes, &Walk->Diagnostics);
    if (Level)
        ReportAndFree(FindMissingFiles(Level, IsRegularFile, Packer->DataFolder), &Walk->Diagnostics, "");
    if (Level && HasArt(Level)) {
        ReportAndFree(CheckArt(Level, ImageNamedIn), &Walk->Diagnostics, "");
        PushItem(&Packer->WithArt, (packed_level){Walk->Path, To});
    }
    // A prefab is only a part of a level, so the game's checks do not apply to it.
    if (Level && !IsPrefabPath(Packer->Schema, Platform()->Files.AbsolutePath(Walk->Path))) {
        ReportAndFree(ValidateLevel(Level), &Walk->Diagnostics, "");
        ReportBrokenLinks(&Packer->Worlds, Level, &Walk->Diagnostics, "");
    }
    b32 HasFindings = Walk->Diagnostics.Counts[Severity_Finding] > 0;
    PrintDiagnostics(&Walk->Diagnostics, Walk->Path);
    if (Ok && HasFindings)
        Ok = ReportAbout(Walk->Path, "a level with such problems is not shipped");
    if (Ok && Platform()->Files.Stamp(To).Kind != File_Missing)
        Ok = ReportAbout(Walk->Path, "another level has already become %s; rename one of them", To);
    Ok = Ok && AddFileToTree(&Packer->Tree, To, BufferText(&Bytes));
    FreeBuffer(&Bytes);
    Packer->LevelCount++;
    return Ok;
}

// Not every .bin file is a level. Only versions 2 and 3 have a signature that tells a damaged level from the
// others.
static b32 IsOtherBinary(const level_walk *Walk) {
    text Bytes = BufferText(&Walk->Bytes);
    return !Walk->Loaded.Level && EndsWithAnyCase(TextOf(Walk->Path), Literal(".bin")) &&
           !StartsWith(TextFrom(Bytes, 1), Literal(BINARY_MAGIC));
}

static b32 PackLevelFile(packer *Packer, const char *From, const char *To) {
    text Stem = WithoutExtension(TextOf(To));
    arena *Arena = &Packer->Tree.Arena;
    b32 Ok = true;
    for (level_walk Walk = {.Schema = Packer->Schema, .Path = From}; NextLevel(&Walk);) {
        const char *Number = Walk.Loaded.EntryCount > 1 ? PushFormat(Arena, "-%u", Walk.Loaded.Entry) : "";
        if (IsOtherBinary(&Walk)) {
            ReportAbout(From, "warning: copied as it is, as it does not open as a level: %s",
                        FirstError(&Walk.Diagnostics)->Message);
            Ok &= CopyIntoTree(&Packer->Tree, From, To);
        } else {
            Ok &= PackLoaded(Packer, &Walk, PushFormat(Arena, "%.*s%s.bin", Spread(Stem), Number));
        }
    }
    return Ok;
}

// The packed world lists every level under its packed name, so a shipped game has nothing to work out.
static b32 EncodePackedWorld(packer *Packer, level *Data, buffer *Out, diagnostics *Diagnostics) {
    const world *World = Packer->Worlds.World;
    level_writer Writer = {.Level = Data};
    b32 Ok = RefreshWorldRows(&Writer, World, &Packer->Worlds.Scan);
    ForEach(const world_entry, Entry, &World->Levels)
        Ok = Ok && SetWorldString(&Writer, Entry->ID, "File",
                                  TextOf(PushFormat(&Packer->Tree.Arena, "%s.bin", Entry->Name)));
    Ok = Ok ? EncodeLevel(Data, DefaultFormat(), Enums_AsNames, Out, Diagnostics)
            : ReportError(Diagnostics, InFile, "%s", Writer.Problem.Text);
    FreeWriter(&Writer);
    return Ok;
}

static b32 PackWorld(packer *Packer, const char *From, const char *To) {
    const char *Path = JoinPath(&Packer->Tree, From, WORLD_FILE);
    b32 HasFile = Platform()->Files.Stamp(Path).Kind != File_Missing;
    diagnostics Diagnostics = {0};
    buffer Bytes = {0};
    level *Data = HasFile ? LoadLevel(Packer->Schema, Path, &Diagnostics).Level : NULL;
    b32 Ok = HasFile ? Data && CheckIsWorld(Data, &Diagnostics) : true;
    if (Ok && (HasFile || !IsPrefabPath(Packer->Schema, Platform()->Files.AbsolutePath(Path))))
        ReportOnWorld(&Packer->Worlds, FindWorld(Packer->Schema, TextOf(From)), false, &Diagnostics);
    Ok = Ok && (!HasFile || EncodePackedWorld(Packer, Data, &Bytes, &Diagnostics));
    b32 HasFindings = Diagnostics.Counts[Severity_Finding] > 0;
    PrintDiagnostics(&Diagnostics, HasFile ? Path : From);
    if (Ok && HasFindings)
        Ok = ReportAbout(Path, "a world with such problems is not shipped");
    Ok = Ok && (!HasFile ||
                AddFileToTree(&Packer->Tree, JoinPath(&Packer->Tree, To, WORLD_FILE), BufferText(&Bytes)));
    FreeBuffer(&Bytes);
    FreeLevel(Data);
    return Ok;
}

// Packing goes on after a failure, so that one run reports every faulty level.
static b32 PackFolder(packer *Packer, const char *From, const char *To, u32 Depth) {
    file_tree *Tree = &Packer->Tree;
    text_array Names = {0}, Levels = {0};
    if (Depth > MAX_TREE_DEPTH)
        return ReportAbout(From, "it lies too deep");
    b32 Ok = AddFolderToTree(Tree, To) && ListNames(Tree, From, &Names);
    ListLevelFiles(Packer->Schema, TextOf(From), &Tree->Arena, &Levels);
    if (Ok && (Levels.Count || FindNaturally(&Names, Literal(WORLD_FILE))))
        Ok = PackWorld(Packer, From, To);
    ForEach(const text, Name, &Names) {
        const char *In = JoinPath(Tree, From, Name->Data), *Out = JoinPath(Tree, To, Name->Data);
        const char *Source = FindSourceOf(&Levels, TextOf(In));
        if (Name->Data[0] == '.' || TextsMatch(*Name, Literal(WORLD_FILE)))
            continue;
        if (Source)
            ReportAbout(In, "warning: left out, as %s takes its name", Source);
        else if (FindNaturally(&Levels, TextOf(In)))
            Ok &= PackLevelFile(Packer, In, Out);
        else if (Platform()->Files.Stamp(In).Kind == File_Folder)
            Ok &= PackFolder(Packer, In, Out, Depth + 1);
        else
            Ok &= CopyIntoTree(Tree, In, Out);
    }
    FreeItems(&Names);
    FreeItems(&Levels);
    return Ok;
}

// Art is also found above the data folder, or by its full path, and that would not move with the game. So
// each file is looked for again from the packed level, as the shipped game will.
static b32 CheckArtWasPacked(packer *Packer, packed_level Packed, text Root) {
    diagnostics Diagnostics = {0};
    needed_files Files = {0};
    buffer Path = {0};
    level *Level = LoadLevel(Packer->Schema, Packed.To, &Diagnostics).Level;
    b32 Ok = true;
    if (Level)
        ListNeededFiles(Level, &Files);
    for (const needed_file *File = Files.Items; Ok && Files.Count && File < Files.Items + Files.Count;
         File++) {
        text Name = StringIn(File->Owner, File->File);
        Path.Size = 0;
        if (!FindArtFile(&Path, BufferText(&File->Owner->Folder), Name) ||
            !StartsWith(BufferText(&Path), Root))
            Ok =
                ReportAbout(Packed.From,
                            "%.*s lies outside the data folder, or is hidden or named by its full path, so a "
                            "shipped game would lack it",
                            Spread(Name));
    }
    FreeBuffer(&Path);
    FreeItems(&Files);
    FreeLevel(Level);
    FreeDiagnostics(&Diagnostics);
    return Ok;
}

static const char *AbsoluteFolderIn(file_tree *Tree, const char *Folder) {
    text Path = Platform()->Files.AbsolutePath(JoinPath(Tree, Folder, "."));
    return PushText(&Tree->Arena, Path).Data;
}

// The font is looked for in the packed folder, as the shipped game will.
static b32 CheckFontWasPacked(packer *Packer, const char *From, const char *To, text Root) {
    const char *Font = Packer->Schema->Game.Screen.Font;
    problem Problem;
    if (!Font || !Font[0])
        return true;
    const char *Source = JoinPath(&Packer->Tree, From, Font), *Packed = JoinPath(&Packer->Tree, To, Font);
    if (!Platform()->Atlas.CheckFont(Source, &Problem))
        return ReportAbout(Source, "cannot load the font that the game's Screen names: %s", Problem.Text);
    return (IsRegularFile(Packed) && StartsWith(Platform()->Files.AbsolutePath(Packed), Root)) ||
           ReportAbout(Source,
                       "the screen's font is hidden or lies outside the data folder, so a shipped game "
                       "would lack it");
}

static b32 PackData(packer *Packer, const char *From, const char *To) {
    file_tree *Tree = &Packer->Tree;
    if (Platform()->Files.Stamp(From).Kind != File_Folder || IsFolderLevel(From))
        return ReportAbout(From, "it is not a folder of data");
    const char *Root = JoinPath(Tree, PushText(&Tree->Arena, Platform()->Files.AbsolutePath(From)).Data, "");
    if (StartsWith(Platform()->Files.AbsolutePath(To), TextOf(Root)))
        return ReportAbout(To, "it is inside %s, which would be copied into it", From);
    Packer->DataFolder = Root;
    if (!BeginTree(Tree, To) || !PackFolder(Packer, From, To, 0))
        return false;
    b32 Ok = true;
    text Packed = TextOf(AbsoluteFolderIn(Tree, To));
    ForEach(const packed_level, Level, &Packer->WithArt)
        Ok &= CheckArtWasPacked(Packer, *Level, Packed);
    return CheckFontWasPacked(Packer, From, To, Packed) && Ok;
}

int RunPack(const invocation *Call) {
    const char *From = Call->Words.Items[0].Data, *To = Call->Words.Items[1].Data;
    if (!From[0] || !To[0])
        return ReportUsage("pack needs the names of two folders");
    packer Packer = {.Schema = Call->Schema};
    int Status = EndTree(&Packer.Tree, PackData(&Packer, From, To));
    FreeItems(&Packer.WithArt);
    FreeWorldReporter(&Packer.Worlds);
    if (Status == Exit_Fine)
        PrintLine("%s: %u level%s", To, Packer.LevelCount, Plural(Packer.LevelCount));
    return Status;
}
