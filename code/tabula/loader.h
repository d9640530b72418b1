// The loader, for a game with its own main loop. It fills the game's structs from a level, through the same
// offset tables as the editor, and says when the level has been saved again. Link libtabula-loader.a.
//
//     static char Memory[8 << 20];
//     tabula_loader Loader = {.Game = MyGame(), .Path = "data/cave.omm", .Memory = Memory,
//                             .MemorySize = sizeof(Memory)};
//     for (;;) {
//         if (TabulaHasLevelChanged(&Loader)) {
//             if (TabulaLoadLevel(&Loader))
//                 Restart(Loader.Entities, Loader.EntityCount);
//             fputs(Loader.Messages, stderr);
//         }
//         RunFrame();
//     }
//
// The queries of queries.h and layers.h work on Loader.Level, and point into the same arrays. The loader
// calls none of the game's entry points. Any thread may use it, as long as only one at a time uses each
// tabula_loader.
#ifndef TABULA_LOADER_H
#define TABULA_LOADER_H

#include "game.h"

// Set the first four members, and zero the rest.
typedef struct {
    tabula_game Game;
    const char *Path; // UTF-8. A text or binary level, or a folder level. Change it to load another.
    // All that a load uses and keeps. It must last as long as the loader. A new level is loaded beside the
    // old one, so reloading needs twice the MemoryUsed of the larger.
    void *Memory;
    size_t MemorySize;

    // Every load sets these.
    const char *Messages; // A line for each error and warning, as "FILE:LINE: message", or "".
    size_t MemoryUsed;    // The MemorySize that this load would need by itself. 0 if IsOutOfMemory.
    tabula_b32 IsOutOfMemory;

    // A load that succeeds replaces these, and one that fails leaves them. The game may write to the rows.
    // The level that was replaced can still be read until the next load.
    const tabula_game_level *Level;
    tabula_entity *Entities; // By rising ID.
    const tabula_entity_ref *EntityIDs;
    uint32_t EntityCount;
    tabula_chunk *Chunks;          // By X and then Y.
    const tabula_play_cell *Cells; // The cell of each chunk.
    uint32_t ChunkCount;
    tabula_play_cell Corner; // The top left of the smallest rectangle that holds all chunks.
    uint32_t Width, Height;  // Its size in cells, which is 0 if there are no chunks.
    tabula_level_settings *Settings;

    struct {
        const struct tabula_loaded_level *Loaded;
        struct tabula_folder_watch *Folder;
        uint64_t Stamp, Hash;
        int64_t HashUntil;
    } Private;
} tabula_loader;

// Returns whether the level at Path was loaded. Members that the file lacks have their defaults.
tabula_b32 TabulaLoadLevel(tabula_loader *Loader);
// The same for a file that the game has read itself. Messages call it Path, which may be null.
tabula_b32 TabulaLoadLevelFromMemory(tabula_loader *Loader, const void *Bytes, size_t Size);

// Call it every frame. It is true once for each change to the level at Path, its tilesets or their images
// since the last load, and once at first if nothing has been loaded. While the file is missing or empty, as
// during some saves, it is false.
tabula_b32 TabulaHasLevelChanged(tabula_loader *Loader);

// Fills a `chunk Grid[Height][Width]` whose first item is the cell X, Y. A cell without a chunk is zeroed.
// Returns the number of chunks that lie outside the grid.
uint32_t TabulaCopyChunks(const tabula_loader *Loader, void *Grid, int32_t X, int32_t Y, uint32_t Width,
                          uint32_t Height);

typedef struct {
    void *Rows; // The game's structs, by rising ID.
    const uint32_t *IDs;
    uint32_t Count;
} tabula_rows;

// Table is the Name of one of the game's own tables. The result is zeroed if there is no such table.
tabula_rows TabulaGetRows(const tabula_loader *Loader, const char *Table);

// These are as TabulaPlaySetTile and the two after it. They change the loaded level, never its file, and rule
// layers follow at once. Write to a cell before the next call on that level, and ask for it again before each
// later write, or the rules will not notice. Adding or removing a chunk moves the items of Chunks and Cells.
//
// Changes, and the rules' cache, can make a level grow until it fills half of Memory. After that these fail
// and set IsOutOfMemory. Reading a rule layer runs its rules, so only one thread at a time may do that.
tabula_b32 TabulaLoaderSetTile(tabula_loader *Loader, uint32_t Layer, int32_t X, int32_t Y, tabula_tile Tile);
void *TabulaLoaderPutCell(tabula_loader *Loader, uint32_t Layer, const char *Grid, int32_t X, int32_t Y);
tabula_b32 TabulaLoaderRemoveCell(tabula_loader *Loader, uint32_t Layer, int32_t X, int32_t Y);

#endif
