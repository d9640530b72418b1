#include "document/location.h"

#include "base/hash.h"
#include "base/number.h"
#include "base/path.h"
#include "format/text/text.h"

// One that has gone missing is still told by its name, so that its puzzles' unsaved edits can be saved.
static b32 MayBeCollection(const char *File) {
    level_format Format;
    file_kind Kind = Platform()->Files.Stamp(File).Kind;
    return Kind == File_Regular ||
           (Kind == File_Missing && FormatOfExtension(TextOf(File), &Format) && Format == Format_Sokoban);
}

location Locate(text Path, arena *Arena) {
    s32 Puzzle = 0;
    if (FolderOf(Path).Size && ParseIntegerBetween(FileNameOf(Path), 1, INT32_MAX, &Puzzle)) {
        const char *File = PushText(Arena, TextBefore(Path, FolderOf(Path).Size - 1)).Data;
        if (MayBeCollection(File))
            return (location){File, (u32)Puzzle};
    }
    return (location){PushText(Arena, Path).Data, 0};
}

b32 IsCollection(const schema *Schema, const char *File) {
    arena Arena = {0};
    text_array Titles = {0};
    level_format Format;
    if (!FormatOfExtension(TextOf(File), &Format) || Format == Format_Sokoban)
        ListPuzzleTitles(Schema, File, &Arena, &Titles);
    b32 HasSeveral = Titles.Count > 1;
    FreeItems(&Titles);
    FreeArena(&Arena);
    return HasSeveral;
}

static void ListPuzzles(const schema *Schema, const char *File, arena *Arena, text_array *Paths,
                        text_array *Labels) {
    ListPuzzleTitles(Schema, File, Arena, Labels);
    for (u32 Index = 0; Index < Labels->Count; Index++) {
        text Number = TextOf(PushFormat(Arena, "%u", Index + 1)), *Title = &Labels->Items[Index];
        PushItem(Paths, TextOf(PushFormat(Arena, "%s/%s", File, Number.Data)));
        b32 SaysMore = Title->Size && !TextsMatch(*Title, Number);
        *Title = TextOf(
            PushFormat(Arena, "#%s%s%s", Number.Data, SaysMore ? " · " : "", SaysMore ? Title->Data : ""));
    }
}

void ListLevelsIn(const schema *Schema, text Folder, arena *Arena, text_array *Paths, text_array *Labels) {
    location First = Locate(TextOf(PushFormat(Arena, "%.*s1", Spread(Folder))), Arena);
    Paths->Count = Labels->Count = 0;
    if (First.Puzzle) {
        ListPuzzles(Schema, First.File, Arena, Paths, Labels);
        return;
    }
    ListLevelFiles(Schema, Folder, Arena, Paths);
    for (u32 Index = 0; Index < Paths->Count; Index++)
        PushItem(Labels, FileNameOf(Paths->Items[Index]));
}

static u64 HashPuzzle(const level *Level) {
    buffer Text = {0};
    WriteTextLevel(Level, Enums_AsNames, &Text);
    u64 Hash = HashText(0, BufferText(&Text)) | 1;
    FreeBuffer(&Text);
    return Hash;
}

u64 HashLevelIn(const schema *Schema, text Bytes, u32 Puzzle) {
    if (!Puzzle)
        return HashText(0, Bytes) | 1;
    diagnostics Ignored = {0};
    level *Level = DecodePuzzle(Schema, Bytes, Puzzle, &Ignored).Level;
    u64 Hash = Level ? HashPuzzle(Level) : 0;
    FreeLevel(Level);
    FreeDiagnostics(&Ignored);
    return Hash;
}

u64 HashLocation(const schema *Schema, location Where) {
    if (!Where.Puzzle)
        return HashStoredLevel(Where.File);
    buffer Bytes = {0};
    b32 IsRead = ReadWholeFile(Where.File, &Bytes, &(problem){""});
    u64 Hash = IsRead ? HashLevelIn(Schema, BufferText(&Bytes), Where.Puzzle) : 0;
    FreeBuffer(&Bytes);
    return Hash;
}

static loaded_level LoadFolderLocation(const schema *Schema, const char *Folder, u64 *Hash,
                                       diagnostics *Diagnostics) {
    // Hashed first, so that a change during the read is noticed later rather than missed.
    *Hash = HashStoredLevel(Folder);
    file_stamp Before = StampLevel(Folder, false);
    loaded_level Loaded = LoadLevel(Schema, Folder, Diagnostics);
    // Opening completes a save that was interrupted, and what that wrote is what was read.
    if (!StampsMatch(Before, StampLevel(Folder, false)))
        *Hash = HashStoredLevel(Folder);
    return Loaded;
}

loaded_level LoadLocationAndBytes(const schema *Schema, location Where, u64 *Hash, buffer *Bytes,
                                  diagnostics *Diagnostics) {
    if (Platform()->Files.Stamp(Where.File).Kind == File_Folder)
        return LoadFolderLocation(Schema, Where.File, Hash, Diagnostics);
    loaded_level Loaded = {0};
    if (ReadFileOrReport(Where.File, Bytes, Diagnostics))
        Loaded = DecodePuzzle(Schema, BufferText(Bytes), Where.Puzzle, Diagnostics);
    *Hash = HashLevelIn(Schema, BufferText(Bytes), Where.Puzzle);
    return Loaded;
}

loaded_level LoadLocation(const schema *Schema, location Where, u64 *Hash, diagnostics *Diagnostics) {
    buffer Bytes = {0};
    loaded_level Loaded = LoadLocationAndBytes(Schema, Where, Hash, &Bytes, Diagnostics);
    FreeBuffer(&Bytes);
    return Loaded;
}

const char *UsualExtension(level_format Format) {
    static const char *const Extensions[] = {
        [Format_Text] = ".omm",    [Format_Binary] = ".bin", [Format_Classic] = ".bin",
        [Format_Sokoban] = ".xsb", [Format_Folder] = "/",    [Format_Json] = ".json"};
    return Extensions[Format];
}
