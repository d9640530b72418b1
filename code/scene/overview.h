// Draws a large level from far away, where drawing each cell would cost too much and show too little.
//
// The board is cut into patches: square images that are cached from frame to frame. After an edit only the
// texels around it are computed again, so a frame costs one quad for each patch in view, whatever the level.
// These patches have the chunks and entities. art_patches.h does the same for the other layers.
#pragma once

#include "level/row_set.h"
#include "scene/scene.h"

// overview_patch.c: computes the texels of one patch of the overview. A texel stands for a square of cells,
// and has their average colour, which comes from the game's own drawing.
#define PROGRESS_DRAWING "Drawing the level"
#define TINT_WEIGHT 0.55F
#define LARGEST_ENTITY_IN_PATCH 8 // Cells a side. Larger ones are drawn as usual, over the patches.
#define PATCH_PLANES \
    2 // In a level with layers, the entities have the second, so that art can lie below them.

typedef struct {
    cell Index;       // Its position, in patches. Patch (0, 0) starts at cell (0, 0).
    u32 Shift;        // A texel is 1 << Shift cells a side.
    color *Texels;    // Row by row, for each plane in turn.
    cell_range Stale; // The texels to compute again, if IsStale.
    b32 IsStale;
    b32 HasSecondPlane; // It has something in it.
    b32 IsBeingBuilt;
    b32 IsRestored; // Came through a reload. It is stale, but is shown until it is rebuilt.
    u64 ShownAt;    // The last frame in which it was in view. 0 marks a free slot.
    patch_ticket Tickets[PATCH_PLANES];
} overview_patch;

typedef struct {
    u32 Red, Green, Blue, Count;
} texel_sum;

typedef struct {
    u64 Hash;
    color Color;
} chunk_color;

// An entity as the overview draws it.
typedef struct {
    cell_range Cells;
    color Color;
} entity_rect;

typedef struct {
    const level *Level;
    cell_range Bounds;
    u64 Identity;          // Must change when Level is another level, or Tinted changes.
    const row_set *Tinted; // Or null.
    color Tint;
    r32 SmallestTexel; // In pixels, if it is to be more than one.
} overview_subject;

// Set Scene and Subject before each use.
typedef struct {
    scene *Scene;
    overview_subject Subject;
    b32 HasTwoPlanes;
    key_map LargeEntities;        // The IDs found so far of entities that are too large for patches.
    chunk_color ChunkColors[256]; // A cache. Chunks with equal values are assumed to look alike.
    texel_sum *Sums;
    array_of(entity_rect) Rects;
    keyed_array RectOrder; // The values index Rects, from the bottom entity up.
    buffer Row;            // A chunk without its position.
    u64 RowsRead;          // By the latest PaintOverview.
} patch_builder;

internal cell_range CellsOfTexels(const overview_patch *Patch, cell_range Texels);
// Min exceeds Max if the cells lie outside the patch.
internal cell_range TexelsOfCells(const overview_patch *Patch, cell_range Cells);

// To rebuild a patch's stale texels, draw its chunks, collect the entities, and draw those in RectOrder.
internal void DrawPatchChunks(patch_builder *Builder, overview_patch *Patch);
// Set WalksAll if Cells is much of the level. Walking every row is then several times as fast as a search.
internal void CollectEntityRects(patch_builder *Builder, cell_range Cells, b32 WalksAll);
internal void DrawEntityRect(const patch_builder *Builder, overview_patch *Patch, const entity_rect *Rect,
                             b32 IsInset);

// overview.c: the cache of patches. A zeroed overview is ready for use.
typedef struct {
    b32 IsInset; // It is a small map, which shows beside the board's and has fewer patches.
    patch_builder Builder;
    array_of(overview_patch) Patches; // By slot.
    key_map PatchByPlace;             // From PlaceOfPatch to a slot plus one.
    u64 Frame;
    u64 Looks;       // A hash of all that the picture depends on, other than the level's rows.
    u64 Revision;    // Of the level, when it was last drawn.
    u32_array Shown; // The slots in view in this frame.
    u32_array Due;   // Those of them that must be built.
    u32 EarlyBuilds; // How many were built in this frame while its changes were being marked.
    b32 IsRestored;  // A snapshot was restored, and no frame has been drawn since.
    // The caller clears these two before each frame.
    b32 IsInView;
    b32 NeedsAnotherFrame; // Stale patches were drawn, so another frame is needed.
} overview;

internal b32 WantsOverview(const level *Level, board_view View);
// Call it in place of PaintScene. It leaves the scene's lists empty.
internal void PaintOverview(overview *Overview, scene *Scene, overview_subject Subject, board_view View);
// Paints the patches of the latest PaintOverview again, without looking at what has changed since.
internal void PaintOverviewAsItWas(overview *Overview, scene *Scene, const level *Level, board_view View);
// Carries the patches in view across a reload, as rebuilding them at once would be most of its time. The new
// code may draw differently, so they are rebuilt a few in each frame.
internal void SyncOverview(snapshot *Snapshot, overview *Overview);
internal void FreeOverview(overview *Overview);
