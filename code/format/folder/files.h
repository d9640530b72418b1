// The files of a folder level, its "parts": their names, and which of them are there.
#pragma once

#include "format/folder/folder.h"
#include "format/left_out.h"

#define FOLDER_VERSION 1
#define FOLDER_MARK "TABULA FOLDER "
#define REGION_SIDE 16
#define STAGE_FOLDER ".tabula-save/"
#define COMMIT_FILE STAGE_FOLDER "commit"

// In the order that they are read.
typedef enum { Part_Marker, Part_Settings, Part_Entity, Part_Region, Part_Notes, Part_KindCount } part_kind;

typedef struct {
    part_kind Kind;
    u64 Key; // An entity's ID, the key of a region's first cell, or 0.
} folder_part;

typedef struct {
    key_map Keys[Part_KindCount];
} part_set;

typedef array_of(folder_part) part_array;

static inline void AddPart(part_set *Set, folder_part Part) {
    SetMapped(&Set->Keys[Part.Kind], Part.Key, 1);
}

static inline b32 HasPart(const part_set *Set, folder_part Part) {
    return GetMapped(&Set->Keys[Part.Kind], Part.Key) != 0;
}

internal part_array SortParts(const part_set *Set); // The caller frees the result.
internal void FreePartSet(part_set *Set);

internal folder_part PartOfRow(table_id Table, u64 Key);

typedef struct {
    char Text[48];
} part_name;

internal part_name NamePart(folder_part Part); // Within the level's folder: "entities/12.entity".
// Takes a name without its folder. Only the very name that a part is given counts: others are not ours.
internal b32 ParsePartName(text FileName, folder_part *Part);

// Builds paths inside one folder. Each holds until the next is built.
typedef struct {
    buffer Path;
    size_t RootSize;
    const part_set *Staged; // The parts that ReadPart takes from the stage. May be null.
} folder_paths;

internal folder_paths BeginPaths(const char *Root); // The caller frees Path.
internal const char *PathInFolder(folder_paths *Paths, const char *Name);
internal const char *StagedPath(folder_paths *Paths, text FileName);

// Fails if a folder cannot be listed. Warns of a file that has the extension of a part but not its name.
internal b32 ListParts(folder_paths *Paths, part_set *Parts, diagnostics *Diagnostics);
internal b32 ReadPart(folder_paths *Paths, folder_part Part, buffer *Bytes, diagnostics *Diagnostics);

internal u64 HashPartBytes(text Bytes); // Never 0, which stands for a missing file.
internal void ReportOfPart(diagnostics *Diagnostics, folder_part Part, diagnostic Item);

internal b32 IsLeftOutNote(const note *Note, folder_part *Part);
