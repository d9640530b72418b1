#include "editor/tilesets/art_files.h"

#include "document/companions.h"

b32 IsImageName(text Name) {
    return HasFileType(Name, IMAGE_FILE_TYPES);
}

b32 IsTilesetName(text Name) {
    return EndsWithAnyCase(Name, Literal(TILESET_EXTENSION));
}

static void ListFilesNamed(const char *Folder, b32 (*IsWanted)(text Name), arena *Arena, text_array *Paths) {
    text_array Found = {0};
    text Parent = WithoutFinalSeparators(TextOf(Folder));
    for (text Names = PushText(Arena, Platform()->Files.ListFolder(Folder)); Names.Size;) {
        text Name = TakeUntil(&Names, 0),
             Path = TextOf(PushFormat(Arena, "%.*s/%s", Spread(Parent), Name.Data));
        if (Name.Data[0] != '.' && IsWanted(Name) && IsRegularFile(Path.Data))
            PushItem(&Found, Path);
    }
    SortNaturally(&Found);
    ForEach(const text, Path, &Found)
        PushItem(Paths, *Path);
    FreeItems(&Found);
}

void ListImagesIn(const char *Folder, arena *Arena, text_array *Paths) {
    ListFilesNamed(Folder, IsImageName, Arena, Paths);
}

b32 IsArtToDrop(const char *Path) {
    if (Platform()->Files.Stamp(Path).Kind != File_Folder)
        return IsImageName(TextOf(Path)) || IsTilesetName(TextOf(Path));
    arena Arena = {0};
    text_array Images = {0};
    ListImagesIn(Path, &Arena, &Images);
    b32 IsArt = Images.Count && !IsFolderLevel(Path);
    FreeItems(&Images);
    FreeArena(&Arena);
    return IsArt;
}

static b32 AreFilesEqual(const char *A, const char *B) {
    buffer Bytes[2] = {0};
    problem Problem;
    b32 AreEqual = IsRegularFile(A) && Platform()->Files.Stamp(A).Size == Platform()->Files.Stamp(B).Size &&
                   ReadWholeFile(A, &Bytes[0], &Problem) && ReadWholeFile(B, &Bytes[1], &Problem) &&
                   TextsMatch(BufferText(&Bytes[0]), BufferText(&Bytes[1]));
    FreeBuffers(&Bytes[0], &Bytes[1]);
    return AreEqual;
}

// A level could not name a file with a backslash or a line end in its path, so such a one is copied too.
static b32 IsUsableInPlace(const board *Board, const char *Path) {
    gui *Gui = Board->Gui;
    text Root = TextOf(PathInOwnData(Board, "")), Rest = TextFrom(TextOf(Path), Root.Size);
    b32 IsUsable = StartsWith(TextOf(Path), Root);
    while (IsUsable && Rest.Size) {
        text Name = TakeUntil(&Rest, '/');
        IsUsable = TextsMatch(Name, TextOf(MakePortableName(Gui, Name)));
    }
    return IsUsable;
}

const char *BringImageIn(board *Board, const char *Path, const char *Folder, problem *Problem) {
    gui *Gui = Board->Gui;
    if (IsUsableInPlace(Board, Path))
        return Path;
    text Name = FileNameOf(TextOf(Path));
    const char *Home = PathInOwnData(Board, Folder), *Stem = MakePortableName(Gui, WithoutExtension(Name));
    const char *Extension = Name.Data + WithoutExtension(Name).Size;
    const char *Copy = ScratchFormat(Gui, "%s%s%s", Home, Stem, Extension);
    for (u32 Number = 2; Platform()->Files.Stamp(Copy).Kind != File_Missing; Number++) {
        if (AreFilesEqual(Copy, Path))
            return Copy;
        Copy = ScratchFormat(Gui, "%s%s%u%s", Home, Stem, Number, Extension);
    }
    if (Platform()->Files.MakeFolders(Home, Problem) && Platform()->Files.Copy(Path, Copy, false, Problem))
        return Copy;
    SetProblem(Problem, "%s: %s", Copy, Problem->Text);
    return NULL;
}

static b32 IsSheetEqualTo(gui *Gui, const tileset *Tileset, const char *Path) {
    Gui->Text.Size = 0;
    return Tileset && SheetOf(Tileset)->Image.Count &&
           FindArtFile(&Gui->Text, BufferText(&Tileset->Data->Folder),
                       StringIn(Tileset->Data, SheetOf(Tileset)->Image)) &&
           AreFilesEqual(BufferString(&Gui->Text), Path);
}

const char *FindTilesetForImage(board *Board, const char *Path) {
    gui *Gui = Board->Gui;
    for (u32 Number = 1; Number <= TABULA_MAX_TILESETS; Number++)
        if (IsSheetEqualTo(Gui, TilesetOf(ShownLevel(Board), Number), Path))
            return TilesetOf(ShownLevel(Board), Number)->Path;
    text_array Paths = {0};
    const char *Found = NULL;
    ListFilesNamed(PathInOwnData(Board, TILESET_FOLDER), IsTilesetName, &Gui->Scratch, &Paths);
    for (u32 Index = 0; !Found && Index < Paths.Count; Index++)
        if (IsSheetEqualTo(Gui, FindTileset(Board->Schema, Paths.Items[Index].Data), Path))
            Found = Paths.Items[Index].Data;
    FreeItems(&Paths);
    return Found;
}
