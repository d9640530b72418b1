// What the sources behind writing.h share.
#pragma once

#include "import/fitting/fitting.h"
#include "import/writing.h"

typedef enum {
    Tilesets_AreWritten,
    Tilesets_AreHeld, // They stay in memory, under paths such as map.tmx/cave.tileset.
} tileset_fate;

// Its folders are absolute, and end with a separator.
typedef struct {
    file_namer Namer;
    import_job *Import;
    written_import *Written;
    const char *DataFolder;
    const char *TilesetFolder;
    tileset_fate Tilesets;
    b32 CopiesFiles, StandsAlone, WritesNothing;

    u32_array LevelIDs;
    fitter *Fit;
    key_map TakenNames; // From a folder and a name, whatever its case, to the last number that it was given.
    key_map ListedFolders; // Those whose files are among TakenNames.
    key_map ResultByKey;   // Paths that have been worked out, as an index into Results, plus one.
    text_array Results;
} import_writer;

// new_files.c: their results last as long as the written_import. Those that fail report why, and give null.

// A name that any file system takes, and that names nothing outside its folder. Fallback replaces an empty
// one.
internal const char *MakeSafeName(import_writer *Writer, text Name, const char *Fallback);
internal const char *AbsoluteFolder(import_writer *Writer, text Folder);
// Finds and reserves a name that nothing in the folder has: "cave", or else "cave-2" and so on.
internal const char *TakeFreeName(import_writer *Writer, const char *Folder, const char *Safe,
                                  const char *Extension);
internal b32 MakeImportFolder(import_writer *Writer, const char *Folder);
internal b32 SaveNewFile(import_writer *Writer, const char *Path, text Bytes, b32 Flushes);
// Returns the path of a file with these bytes: a new one, or one of such a name that is there already.
internal const char *StoreSharedFile(import_writer *Writer, const char *Folder, const char *Safe,
                                     const char *Extension, text Bytes);

// linked_files.c
internal b32 IsImageFile(const char *Path); // By its first bytes.
internal b32 CanCopyImportedFile(const import_job *Import, const char *Path);
internal const char *NameLinkedFile(file_namer *Namer, const level *Owner, const char *Path, b32 IsDataPath);
// Fits the tileset, and makes its images relative to the TilesetFolder.
internal b32 FinishImportedTileset(import_writer *Writer, u32 Index);
internal b32 StoreImportedTileset(import_writer *Writer, u32 Index); // Finishes and writes or holds it, once.
// Stores the level's tilesets, and gives the level paths to them and to its images, from its Folder.
internal b32 LinkImportedArt(import_writer *Writer, const import_level *Level);
