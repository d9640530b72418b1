// A large level from far away, where drawing each cell would cost too much and show too little.
//
// The board is cut into tiles of texels, which are kept from frame to frame. An edit has only the texels
// around it worked out again, so a frame costs a quad for each tile in view, however large the level.
#pragma once

#include "base/snapshot.h"
#include "scene/overview_patch.h"

// A zeroed one is ready for use.
typedef struct {
    tile_maker Maker;
    array_of(overview_tile) Tiles; // By the slots of their images.
    key_map TileByPlace;           // To a slot plus one.
    u64 Frame, Looks, Revision;
    u32_array Shown, Due;         // Slots, in this frame.
    b32 IsRestored;               // Until the first frame.
    b32 IsInView, ShowsKeptTiles; // The caller clears these for each frame. The second asks for another.
} overview;

typedef struct {
    const level *Level;
    cell_range Bounds;
    u64 Identity; // Must change with the level itself, and with the tinted rows.
    const row_set *Tinted;
    color Tint;
} overview_subject;

internal b32 WantsOverview(const level *Level, board_view View);
// In place of PaintScene. It leaves the scene's lists empty.
internal void PaintOverview(overview *Overview, scene *Scene, overview_subject Subject, board_view View);
// New code may draw otherwise, but working out every tile at once would be most of a reload.
internal void SyncOverview(snapshot *Snapshot, overview *Overview);
internal void FreeOverview(overview *Overview);
