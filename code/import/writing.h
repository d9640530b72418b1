// Fits an import to its game, and writes it as new files: levels, tilesets, world files and copies of images.
//
// Every file gets a safe name that is still free, so nothing is overwritten. A tileset or an image that is
// there already, with the same bytes, is used in place of a new one.
#pragma once

#include "import/model/import.h"
#include "level/editing/operations.h"

typedef struct {
    // It is made if it is missing. If the import has several worlds, each gets a folder of its own in it.
    const char *LevelFolder;
    // A game's data folder. The tilesets go into its folder "tilesets". If it is null, they go there only if
    // LevelFolder is in the running game's data folder, and otherwise into LevelFolder.
    const char *DataFolder;
    const char *LevelName; // For an import of one level: its file's name without the extension. May be null.
    b32 CopiesImages;      // Into the folder "images" of DataFolder, unless they are in DataFolder already.
    b32 MakesWorld;        // Writes world.omw, or adds the levels to the one that is there.
    // Copies the files that fields name whatever their members are, and writes no path to any other.
    b32 StandsAlone;
} import_target;

typedef struct {
    const char *Path; // Absolute. Null for a level that was not asked for.
    tabula_level_ref ID;
} written_level;

// Start with a zeroed one, and free it either way.
typedef struct {
    array_of(written_level) Levels; // One for each of the import's.
    text_array Tilesets; // Likewise, their absolute paths. Data is null for one that no level needs.
    text_array Created;  // The files and folders that are new, oldest first.
    arena Arena;
} written_import;

// The import must have been read with the schema of the game that it is for, and can be written only once.
// Warnings and the error go to its Report. After a failure, all that was made has been removed.
internal b32 WriteImport(import_job *Import, const import_target *Target, written_import *Written);
// Removes what WriteImport made, for a caller that fails afterwards.
internal void RemoveWrittenImport(written_import *Written);
internal void FreeWrittenImport(written_import *Written);

// The next two write no level. They leave each finished one in its Data, from where the caller may take it.

// Fits the wanted levels, and keeps their tilesets in memory for as long as the schema lasts. An import of a
// tileset alone leaves that in its Data.
internal b32 HoldImport(import_job *Import);
// Fits the one wanted level, or a lone tileset, for the file at Out. The level's tilesets are written, as for
// a LevelFolder that is Out's folder, or else held in memory.
internal b32 PrepareImportForFile(import_job *Import, const char *Out, b32 WritesTilesets,
                                  written_import *Written);

// Whether the file at Path is one that the import has read or one of its images, under whatever name. Ask
// before any of the functions above has run.
internal b32 IsPartOfSource(const import_job *Import, const char *Path);
