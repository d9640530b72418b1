// What stands behind the calls of tabula/layers.h: a cache on each level that makes them quick.
#pragma once

#include "level/access/stage.h"
#include "tiles/auto_tiles.h"

// What the game calls the cells of these two kinds of layer, as if they were among its Grids.
#define CHUNK_CELLS "chunks"
#define TILE_CELLS "tiles"

typedef b32 auto_tile_lister(const level *Level, const layer *Layer, cell_range Cells, auto_tile_list *Out);

typedef struct {
    attachment Attachment;
    u64 Reads; // How often the game has asked about a layer or a tile.

    u64 ListedAt;      // Stands for the rows from which Layers was made.
    layer_list Layers; // Their Names are not kept up to date.
    key_map IndexByID; // An index into Layers, plus one.

    array_of(const char *) Paths; // Of the images that the game has asked about.
    key_map PathByHash;           // An index into Paths, plus one.
    arena Arena;

    // Once a loader has filled the above, this is the only query that allocates. So the loader replaces it.
    auto_tile_lister *ListAutoTiles;
    auto_tile_list AutoTiles;
    struct tabula_loaded_level *Loaded; // Null unless the level is a loader's.
} game_art;

internal game_art *GameArtOf(const level *Level);                 // With its Layers up to date.
internal game_art *NoteArtRead(const level *Level);               // The same, at the start of every query.
internal const layer *FindGamesLayer(const level *Level, u32 ID); // Null if there is none.
internal const char *NameOfCells(const level *Level, const layer *Layer); // Null if the game cannot have any.
internal const char *PathOfImage(const level *Level, const level *Owner, string File);

static inline tabula_rect PublicRect(pixel_rect Rect) {
    return (tabula_rect){Rect.X, Rect.Y, Rect.W, Rect.H};
}

// Changes whenever the game asks about the level's art, so a caller can tell whether an entry point did.
static inline u64 CountArtReads(const level *Level) {
    const game_art *Art = (const game_art *)Level->Attached[Attached_GameArt];
    return Art ? Art->Reads : 0;
}

// changes.c. Cells is the name that the layer's cells must have, or null for any.
internal const layer *FindLayerToChange(const level *Level, u32 ID, const char *Cells, cell Cell,
                                        problem *Problem);
// These fail with the reason in the stage's writer. The first returns a row for the game to write to.
internal u8 *StageCell(stage *Stage, u32 LayerID, const char *Cells, cell Cell);
internal b32 StageEmptyCell(stage *Stage, u32 LayerID, const char *Cells, cell Cell);
internal b32 StageTile(stage *Stage, u32 LayerID, cell Cell, tabula_tile Tile);
