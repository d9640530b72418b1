// Draws a large level from far away, where drawing each cell would cost too much and show too little.
//
// The board is cut into patches: square images that are cached from frame to frame. After an edit only the
// texels around it are computed again, so a frame costs one quad for each patch in view, whatever the level.
#pragma once

#include "scene/overview_patch.h"

// A zeroed one is ready for use.
typedef struct {
    patch_builder Builder;
    array_of(overview_patch) Patches; // The index is also the slot of the patch's image.
    key_map PatchByPlace;             // From PlaceOfPatch to a slot plus one.
    u64 Frame;
    u64 Looks;       // A hash of all that the picture depends on, other than the level's rows.
    u64 Revision;    // Of the level, when it was last drawn.
    u32_array Shown; // The slots in view in this frame.
    u32_array Due;   // Those of them that must be built.
    b32 IsRestored;  // A snapshot was restored, and no frame has been drawn since.
    // The caller clears these two before each frame.
    b32 IsInView;
    b32 NeedsAnotherFrame; // Stale patches were drawn, so another frame is needed.
} overview;

internal b32 WantsOverview(const level *Level, board_view View);
// Call it in place of PaintScene. It leaves the scene's lists empty.
internal void PaintOverview(overview *Overview, scene *Scene, overview_subject Subject, board_view View);
// Carries the patches in view across a reload, as rebuilding them at once would be most of its time. The new
// code may draw differently, so they are rebuilt a few in each frame.
internal void SyncOverview(snapshot *Snapshot, overview *Overview);
internal void FreeOverview(overview *Overview);
