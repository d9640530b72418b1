#include "format/level_file.h"

#include "base/hash.h"
#include "base/path.h"
#include "format/binary/binary.h"
#include "format/classic/classic.h"
#include "format/text/header.h"
#include "format/text/text.h"
#include "platform/platform.h"

void PrintDiagnosticsOf(const diagnostics *Diagnostics, text Path) {
    buffer Lines = {0};
    AppendDiagnostics(&Lines, Diagnostics, Path);
    Platform()->PrintError(BufferText(&Lines));
    FreeBuffer(&Lines);
}

static const char *NameForeignFile(text Bytes) {
    static const char *const Signatures[][2] = {
        {"\x89PNG", "a PNG image"},
        {"\xFF\xD8\xFF", "a JPEG image"},
        {"GIF8", "a GIF image"},
        {"PK\x03\x04", "a ZIP archive"},
        {"\x1F\x8B", "a gzip archive"},
        {"\177ELF", "a program"},
        {"%PDF", "a PDF document"},
        {"{\\rtf", "a rich-text document; save it as plain text"},
        {"{\n  \"format\": \"tabula\"", "JSON, which Tabula writes but does not read"},
        {"<?xml", "an XML document"},
        {"version https://git-lfs", "a Git LFS pointer; run `git lfs pull`"},
    };
    for (u32 Index = 0; Index < ArrayCount(Signatures); Index++)
        if (StartsWith(Bytes, TextOf(Signatures[Index][0])))
            return Signatures[Index][1];
    return NULL;
}

static b32 DetectFormat(text Bytes, level_format *Format, diagnostics *Diagnostics) {
    if (!Bytes.Size)
        return ReportError(Diagnostics, AtByte(0), "the file is empty");
    if (StartsWith(Bytes, Literal(UNMERGED_MARK)))
        return ReportError(
            Diagnostics, InFile,
            "git could not run Tabula to merge this level; `tabula resolve` merges it, unless it has been edited since");
    const char *Foreign = NameForeignFile(Bytes);
    if (Foreign && !IsSokobanXml(Bytes))
        return ReportError(Diagnostics, AtByte(0), "not a level: this is %s", Foreign);

    // No text starts with a byte from 1 to 8.
    u8 Version = (u8)Bytes.Data[0];
    b32 HasMagic = StartsWith(TextFrom(Bytes, 1), Literal(BINARY_MAGIC)) && Version < ' ';
    if (Version > BINARY_VERSION && (Version < '\t' || HasMagic))
        return ReportError(Diagnostics, AtByte(0),
                           "binary version %u is newer than this Tabula, which reads up to version %d%s",
                           Version, BINARY_VERSION, HasMagic ? "" : "; or this is not a level");
    *Format = Format_Text;
    if (Version == CLASSIC_VERSION || Version == BINARY_VERSION)
        *Format = Version == CLASSIC_VERSION ? Format_Classic : Format_Binary;
    return true;
}

// A binary level keeps the tables that its writer's game did not know as text. This game may know them.
static level *AdoptKnownTables(level *Level, diagnostics *Diagnostics) {
    b32 KnowsAny = false;
    for (u32 Index = 0; Index < Level->Notes.Count; Index++)
        if (Level->Notes.Items[Index].Kind == Note_UnknownTable)
            KnowsAny |= FindFirstHeader(Level->Schema, Level->Notes.Items[Index].Text).Kind == Header_Known;
    if (!KnowsAny || HasErrors(Diagnostics))
        return Level;
    buffer Text = {0};
    diagnostics AsText = {0};
    level *Adopted = NewLevel(Level->Schema);
    WriteTextLevel(Level, Enums_AsNames, &Text);
    ReadTextLevel(Adopted, BufferText(&Text), &AsText);
    for (const diagnostic *Item = AsText.List.Items; Item && Item <= LastItem(&AsText.List); Item++)
        if (Item->Severity != Severity_Warning)
            Report(Diagnostics, Item->Severity, InFile, "in a table that was kept as text: %s",
                   Item->Message);
    FreeDiagnostics(&AsText);
    FreeBuffer(&Text);
    FreeLevel(Level);
    return Adopted;
}

static b32 CheckPuzzleNumber(u32 Puzzle, u32 Count, diagnostics *Diagnostics) {
    if (!Puzzle && Count > 1)
        return ReportError(Diagnostics, InFile, "a collection of %u puzzles, where one level is needed",
                           Count);
    return Puzzle <= Count ||
           ReportError(Diagnostics, InFile, "there is no puzzle %u: the file holds %u level%s", Puzzle, Count,
                       Plural(Count));
}

static loaded_level DropIfRefused(loaded_level Loaded, const diagnostics *Diagnostics) {
    if (HasErrors(Diagnostics)) {
        FreeLevel(Loaded.Level);
        Loaded.Level = NULL;
    }
    return Loaded;
}

static loaded_level ReadFromCollection(const schema *Schema, const sokoban_collection *Collection, u32 Puzzle,
                                       diagnostics *Diagnostics) {
    loaded_level Result = {.Format = Format_Sokoban, .Puzzle = Maximum(Puzzle, 1), .PuzzleCount = 1};
    if (!HasSokoban(Schema)) {
        Report(Diagnostics, Severity_Error, InFile,
               "not a level: this is Sokoban %s, which this game does not read",
               Collection->LinesInXml.Count ? "XML" : "text");
        return Result;
    }
    Result.PuzzleCount = Collection->Puzzles.Count;
    if (!CheckPuzzleNumber(Puzzle, Result.PuzzleCount, Diagnostics))
        return Result;
    Result.Level = NewLevel(Schema);
    ReadSokobanPuzzle(Result.Level, Collection, &Collection->Puzzles.Items[Result.Puzzle - 1], Diagnostics);
    return DropIfRefused(Result, Diagnostics);
}

// Leaves Collection filled if that is what the bytes are.
static loaded_level DecodeAnyFormat(const schema *Schema, text Bytes, u32 Puzzle,
                                    sokoban_collection *Collection, diagnostics *Diagnostics) {
    loaded_level Result = {.Puzzle = 1, .PuzzleCount = 1};
    if (!DetectFormat(Bytes, &Result.Format, Diagnostics))
        return Result;
    if (Result.Format == Format_Text && ScanSokoban(Schema, Bytes, Collection, Diagnostics))
        return ReadFromCollection(Schema, Collection, Puzzle, Diagnostics);
    if (IsSokobanXml(Bytes) || !CheckPuzzleNumber(Puzzle, 1, Diagnostics))
        return Result;
    Result.Level = NewLevel(Schema);
    if (Result.Format == Format_Text) {
        ReadTextLevel(Result.Level, Bytes, Diagnostics);
    } else if (Result.Format == Format_Classic) {
        ReadClassicLevel(Result.Level, Bytes, Diagnostics);
    } else {
        ReadBinaryLevel(Result.Level, Bytes, Diagnostics);
        Result.Level = AdoptKnownTables(Result.Level, Diagnostics);
    }
    if (CountLeftOutFiles(Result.Level))
        Report(Diagnostics, Severity_Finding, InFile, INCOMPLETE_COPY);
    return DropIfRefused(Result, Diagnostics);
}

loaded_level DecodePuzzle(const schema *Schema, text Bytes, u32 Puzzle, diagnostics *Diagnostics) {
    sokoban_collection Collection = {0};
    loaded_level Result = DecodeAnyFormat(Schema, Bytes, Puzzle, &Collection, Diagnostics);
    FreeCollection(&Collection);
    return Result;
}

loaded_level DecodeLevel(const schema *Schema, text Bytes, diagnostics *Diagnostics) {
    return DecodePuzzle(Schema, Bytes, 0, Diagnostics);
}

// The walk keeps what the later puzzles are read from.
static loaded_level LoadFirstOfWalk(level_walk *Walk, u32 Puzzle, diagnostics *Diagnostics) {
    if (Platform()->Files.Stamp(Walk->Path).Kind == File_Folder) {
        b32 IsWanted = CheckPuzzleNumber(Puzzle, 1, Diagnostics);
        return (loaded_level){IsWanted ? ReadFolderLevel(Walk->Schema, Walk->Path, Diagnostics) : NULL,
                              Format_Folder, 1, 1};
    }
    if (!ReadFileOrReport(Walk->Path, &Walk->Bytes, Diagnostics))
        return (loaded_level){.Puzzle = 1, .PuzzleCount = 1};
    return DecodeAnyFormat(Walk->Schema, BufferText(&Walk->Bytes), Puzzle, &Walk->Collection, Diagnostics);
}

loaded_level LoadPuzzle(const schema *Schema, const char *Path, u32 Puzzle, diagnostics *Diagnostics) {
    level_walk Walk = {.Schema = Schema, .Path = Path};
    loaded_level Result = LoadFirstOfWalk(&Walk, Puzzle, Diagnostics);
    EndLevelWalk(&Walk);
    return Result;
}

loaded_level LoadLevel(const schema *Schema, const char *Path, diagnostics *Diagnostics) {
    return LoadPuzzle(Schema, Path, 0, Diagnostics);
}

b32 NextLevel(level_walk *Walk) {
    u32 Done = Walk->Loaded.Puzzle;
    if (Done && Done == Walk->Loaded.PuzzleCount) {
        EndLevelWalk(Walk);
        return false;
    }
    FreeLevel(Walk->Loaded.Level);
    FreeDiagnostics(&Walk->Diagnostics);
    Walk->Loaded = Done ? ReadFromCollection(Walk->Schema, &Walk->Collection, Done + 1, &Walk->Diagnostics)
                        : LoadFirstOfWalk(Walk, 1, &Walk->Diagnostics);
    return true;
}

void EndLevelWalk(level_walk *Walk) {
    FreeLevel(Walk->Loaded.Level);
    Walk->Loaded.Level = NULL;
    FreeDiagnostics(&Walk->Diagnostics);
    FreeCollection(&Walk->Collection);
    FreeBuffer(&Walk->Bytes);
}

void ListPuzzleTitles(const schema *Schema, const char *Path, arena *Arena, text_array *Titles) {
    level_walk Walk = {0};
    if (HasSokoban(Schema) && ReadFileOrReport(Path, &Walk.Bytes, &Walk.Diagnostics))
        ScanSokoban(Schema, BufferText(&Walk.Bytes), &Walk.Collection, &Walk.Diagnostics);
    Titles->Count = 0;
    for (u32 Index = 0; Index < Walk.Collection.Puzzles.Count; Index++)
        PushItem(Titles, PushText(Arena, Walk.Collection.Puzzles.Items[Index].Title));
    EndLevelWalk(&Walk);
}

file_stamp StampLevel(const char *Path, b32 IsThorough) {
    file_stamp Stamp = Platform()->Files.Stamp(Path);
    return Stamp.Kind == File_Folder ? StampFolderLevel(Path, IsThorough) : Stamp;
}

u64 HashStoredLevel(const char *Path) {
    if (Platform()->Files.Stamp(Path).Kind == File_Folder)
        return IsFolderLevel(Path) ? HashFolderLevel(Path) : 0;
    buffer Bytes = {0};
    u64 Hash = ReadWholeFile(Path, &Bytes, &(problem){""}) ? HashText(0, BufferText(&Bytes)) | 1 : 0;
    FreeBuffer(&Bytes);
    return Hash;
}
