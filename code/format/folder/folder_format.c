// The row for folder levels, with the functions that recognise one and notice changes to it.
#include "format/folder/files.h"

#include "base/hash.h"

// A first save may have been interrupted after its commit, but before the marker was in place.
static b32 HasFolderMarker(const char *Path) {
    folder_paths Paths = BeginPaths(Path);
    b32 IsLevel =
        !IsPathMissing(PathOfFile(&Paths, MARKER_FILE)) || !IsPathMissing(PathInFolder(&Paths, COMMIT_FILE));
    FreePaths(&Paths);
    return IsLevel;
}

static u64 HashStamp(folder_paths *Paths, const char *Name) {
    file_stamp Stamp = Platform()->Files.Stamp(PathInFolder(Paths, Name));
    return HashText(MixBits(MixBits(MixBits(Stamp.Size) + Stamp.Time) + Stamp.Identity), TextOf(Name));
}

// Adds up a hash of each file's name with its content, or with its stamp.
static u64 SumFileHashes(const char *Path, b32 ByContent) {
    folder_paths Paths = BeginPaths(Path);
    file_set Files = {0};
    diagnostics Ignored = {0};
    buffer Bytes = {0};
    u64 Sum = 0;
    ListFolderFiles(&Paths, &Files, &Ignored);
    for (folder_file_kind Kind = 0; Kind < FolderFile_KindCount; Kind++) {
        for (map_walk Walk = {.Map = &Files.Keys[Kind]}; NextKey(&Walk);) {
            folder_file_name Name = NameFolderFile((folder_file){Kind, Walk.Key});
            if (ByContent)
                ReadFolderFile(PathInFolder(&Paths, Name.Text), &Bytes, &Ignored);
            Sum += ByContent ? HashText(HashFileBytes(BufferText(&Bytes)), TextOf(Name.Text))
                             : HashStamp(&Paths, Name.Text);
        }
    }
    FreeBuffer(&Bytes);
    FreeDiagnostics(&Ignored);
    FreeFileSet(&Files);
    FreePaths(&Paths);
    return Sum;
}

// The quick stamp looks at the two subfolders, and at the three files outside them.
static file_stamp StampFolderLevel(const char *Path, b32 IsThorough) {
    folder_paths Paths = BeginPaths(Path);
    file_stamp Stamp = {.Kind = File_Folder, .Identity = IsThorough ? SumFileHashes(Path, false) : 0};
    for (folder_file_kind Kind = 0; Kind < FolderFile_KindCount; Kind++)
        Stamp.Time += HashStamp(&Paths, SubfolderOf(Kind)[0] ? SubfolderOf(Kind)
                                                             : NameFolderFile((folder_file){Kind, 0}).Text);
    FreePaths(&Paths);
    return Stamp;
}

static u64 HashFolderLevel(const char *Path) {
    return SumFileHashes(Path, true) | 1;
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
    };
    return &Format;
}
