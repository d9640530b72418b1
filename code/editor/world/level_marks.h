// What the campaign, the map and the neighbours paint alike.
#pragma once

#include "editor/world/views.h"

#define TAG_HEIGHT 18 // Unscaled pixels.

internal color GroundOfLevels(const theme *Theme); // Behind a level's picture.
// A word on a small plate, by its top left corner. Returns the X at which the next would go.
internal r32 PaintTag(ui *UI, v2 Corner, const char *Text, color Back, color Front);
internal const char *FirstFindingOf(world_views *Views, const world_entry *Entry); // Its message, or null.
// Says whether the level is the first, a side level, open, unsaved or at fault.
internal void PaintLevelTags(world_views *Views, const world_entry *Entry, v2 Corner);
// The title on a plate in the top left corner of a rectangle, if there is room. Returns where the plate ends.
internal v2 PaintLevelTitle(ui *UI, rect Within, const char *Title, b32 IsLit);
internal void PaintEmptyView(ui *UI, const char *Message);
// An outline inside a rectangle. Unlike PaintRounded it needs no mask, which would be new at each zoom.
internal void PaintFrame(ui *UI, rect Rect, r32 Width, color Color);
