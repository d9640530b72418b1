// The map view: the placed levels on a plane, whose unit is a cell.
#pragma once

#include "editor/world/views.h"

// map_view.c: the camera, and what lies where.
internal board_view ViewOfWorldMap(const world_views *Views);
internal rect MapRectToScreen(board_view View, rect Rect); // On whole pixels, so that neighbours meet.
internal void PanMap(world_views *Views, v2 Pixels);
internal void ZoomMapAt(world_views *Views, v2 Pixel, r32 Notches);
// Once in each frame: keeps a fitted map fitted, and pans to the current level if that was asked for.
internal void FollowMap(world_views *Views);

internal rect RectOnMap(const world_entry *Entry);      // An empty level gets a size, so that it can be seen.
internal rect BoundsOfMap(const world_entries *Levels); // Empty if none is placed.
internal b32 DoLevelsOverlap(rect A, rect B);           // Touching is no overlap.
internal const world_entry *FindLevelOnMap(const world_views *Views, v2 Pixel);
internal rect BoxOfDrag(const world_views *Views); // On the screen.
internal void ListOverlaps(world_views *Views);    // Brings the views' Overlaps up to date.

// map_snapping.c
typedef struct {
    point Shift;
    b32 HasGuide[2]; // Along X and Y: an edge has snapped to that of another level.
    r32 Guide[2];
} map_snap;

// Snaps a level that is moved by Shift: to a nearby edge of one that stays, or else to the world's grid.
internal map_snap SnapOnMap(const world_views *Views, const world_entry *Moved, point Shift);
internal map_snap SnapOfDrag(const world_views *Views); // Zero unless levels are being dragged.
// Where a level from the World panel's list would be dropped. The result is a copy that is placed there.
internal world_entry PlanDropOnMap(const world_views *Views, const world_entry *Entry, rect Bounds,
                                   map_snap *Snap);
internal v2 GridOfMap(const world_views *Views); // In cells, and never 0.

// map_paint.c
internal void PaintWorldMap(world_views *Views);
// map_arrows.c. Shift is that of the selected levels.
internal void PaintLinkArrows(world_views *Views, board_view View, point Shift);
