// The row for folder levels, with the functions that recognise one and notice changes to it.
#include "format/folder/files.h"

// A first save may have been interrupted after its commit, but before the marker was in place.
static b32 HasFolderMarker(const char *Path) {
    level_folder Folder = OpenLevelFolder(Path, NULL);
    b32 IsLevel = !IsPathMissing(PathOfFile(&Folder, MARKER_FILE)) ||
                  !IsPathMissing(PathInFolder(&Folder, COMMIT_FILE));
    CloseLevelFolder(&Folder);
    return IsLevel;
}

static u64 HashStamp(level_folder *Folder, const char *Name) {
    file_stamp Stamp = Platform()->Files.Stamp(PathInFolder(Folder, Name));
    return HashText(MixBits(MixBits(MixBits(Stamp.Size) + Stamp.Time) + Stamp.Identity), TextOf(Name));
}

// Adds up a hash of each file's name with its content, or with its stamp.
static u64 SumFileHashes(const char *Path, b32 ByContent) {
    diagnostics Ignored = {0};
    level_folder Folder = OpenLevelFolder(Path, &Ignored);
    u64 Sum = 0;
    ListFolderFiles(&Folder);
    for (map_walk Walk = {.Map = &Folder.Files}; NextKey(&Walk);) {
        folder_file_name Name = NameFolderFile(&Folder, Walk.Key);
        Sum += ByContent ? HashText(HashFolderFile(&Folder, Walk.Key), TextOf(Name.Text))
                         : HashStamp(&Folder, Name.Text);
    }
    CloseLevelFolder(&Folder);
    FreeDiagnostics(&Ignored);
    return Sum;
}

static file_stamp StampFolderLevel(const char *Path, b32 IsThorough) {
    static const char *const Names[] = {"level.tabula", "level.settings", "level.notes", "entities/",
                                        "regions/",     "tables/",        "layers/"};
    level_folder Folder = OpenLevelFolder(Path, NULL);
    file_stamp Stamp = {.Kind = File_Folder, .Identity = IsThorough ? SumFileHashes(Path, false) : 0};
    for (u32 Index = 0; Index < ArrayCount(Names); Index++)
        Stamp.Time += HashStamp(&Folder, Names[Index]);
    CloseLevelFolder(&Folder);
    return Stamp;
}

static u64 HashFolderLevel(const char *Path) {
    return SumFileHashes(Path, true) | 1;
}

static b32 ListFilesOfFolderLevel(const char *Path, arena *Arena, text_array *Names, problem *Problem) {
    diagnostics Diagnostics = {0};
    level_folder Folder = OpenLevelFolder(Path, &Diagnostics);
    Platform()->Files.LockFolder(Path);
    b32 Ok = RecoverTransaction(&Folder, false) && ListFolderFiles(&Folder);
    Platform()->Files.UnlockFolder();
    keyed_array Files = ListMapInOrder(&Folder.Files);
    ForEach(const keyed_value, File, &Files)
        PushItem(Names, TextOf(PushFormat(Arena, "/%s", NameFolderFile(&Folder, File->Key).Text)));
    if (!Ok)
        SetProblem(Problem, "%s", FirstError(&Diagnostics)->Message);
    FreeItems(&Files);
    CloseLevelFolder(&Folder);
    FreeDiagnostics(&Diagnostics);
    return Ok;
}

internal const file_format *FolderFormat(void) {
    static const file_format Format = {
        .Name = "a folder level",
        .Number = 4,
        .Extensions = {"/"},
        .IsFolder = true,
        .Read = ReadFolderLevel,
        .Save = EDITOR_ONLY(SaveFolderLevel),
        .RecogniseFolder = HasFolderMarker,
        .StampFolder = EDITOR_ONLY(StampFolderLevel),
        .HashFolder = EDITOR_ONLY(HashFolderLevel),
        .ListFilesInFolder = EDITOR_ONLY(ListFilesOfFolderLevel),
    };
    return &Format;
}
