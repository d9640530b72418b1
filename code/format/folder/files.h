// The files of a folder level: their names, their paths, and which of them exist.
#pragma once

#include "format/folder/folder.h"
#include "format/left_out.h"

#define FOLDER_VERSION 1
#define FOLDER_MARK "TABULA FOLDER "
#define REGION_SIDE 16
#define PENDING_FOLDER ".tabula-save/" // Holds a save's new files until they move into place.
#define COMMIT_FILE PENDING_FOLDER "commit"

// In the order in which they are read.
typedef enum {
    FolderFile_Marker,
    FolderFile_Settings,
    FolderFile_Entity,
    FolderFile_Region,
    FolderFile_Notes,
    FolderFile_KindCount,
} folder_file_kind;

typedef struct {
    folder_file_kind Kind;
    u64 Key; // An entity's ID, the key of a region's first cell, or 0.
} folder_file;

#define MARKER_FILE ((folder_file){FolderFile_Marker, 0})
#define NOTES_FILE ((folder_file){FolderFile_Notes, 0})

typedef array_of(folder_file) folder_file_array;

typedef struct {
    key_map Keys[FolderFile_KindCount];
} file_set;

static inline void AddToFileSet(file_set *Set, folder_file File) {
    SetMapped(&Set->Keys[File.Kind], File.Key, 1);
}

static inline b32 IsInFileSet(const file_set *Set, folder_file File) {
    return GetMapped(&Set->Keys[File.Kind], File.Key) != 0;
}

internal folder_file_array SortFileSet(const file_set *Set); // The caller frees the result.
internal void FreeFileSet(file_set *Set);

// The tables that a game adds to the built-in ones have no files of their own, and go in level.notes.
internal folder_file FileOfRow(table_id Table, u64 Key);

typedef struct {
    char Text[48];
} folder_file_name;

internal folder_file_name NameFolderFile(folder_file File); // With its subfolder: "entities/12.entity".
internal const char *SubfolderOf(folder_file_kind Kind);    // "entities/", "regions/" or "".
// Takes a name without its subfolder. Only the exact name that NameFolderFile gives is accepted.
internal b32 ParseFolderFileName(text Name, folder_file *File);

// Builds paths inside one level's folder.
typedef struct {
    buffer Path, PendingPath;
    size_t RootSize;
} folder_paths;

internal folder_paths BeginPaths(const char *Root);
internal void FreePaths(folder_paths *Paths);
// The first two share one buffer and the third has its own. A result lasts until its buffer is next used.
internal const char *PathInFolder(folder_paths *Paths, const char *Name);
internal const char *PathOfFile(folder_paths *Paths, folder_file File);
internal const char *PendingPathOf(folder_paths *Paths, const char *Name); // Ignores a subfolder in Name.

static inline b32 IsPathMissing(const char *Path) {
    return Platform()->Files.Stamp(Path).Kind == File_Missing;
}

// Fails if a folder cannot be listed. Warns of an .entity or .region file whose name is not valid.
internal b32 ListFolderFiles(folder_paths *Paths, file_set *Files, diagnostics *Diagnostics);
internal b32 ReadFolderFile(const char *Path, buffer *Bytes, diagnostics *Diagnostics); // Replaces Bytes.

internal u64 HashFileBytes(text Bytes); // Never 0, which stands for a missing file.
internal void ReportOfFile(diagnostics *Diagnostics, folder_file File, severity Severity, place Place,
                           const char *Message);
