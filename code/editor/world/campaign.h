// The campaign view: a card for each level, in the order of play, and below them the difficulty curve.
#pragma once

#include "editor/world/views.h"

#define USUAL_CARD_WIDTH 176.0F // Unscaled pixels, as are the next two. Cards grow a little to fill a row.
#define SMALLEST_CARD_WIDTH 96.0F
#define LARGEST_CARD_WIDTH 480.0F

// campaign.c: where everything is, in pixels, and what the mouse does to it.
typedef struct {
    u32 Count, Columns;
    rect Grid; // The part of the window in which the cards scroll.
    rect Plot; // Empty unless the game has verdicts.
    v2 Card;
    r32 Footer; // The part of a card below its picture.
    r32 Gap, Scroll, MaxScroll;
    u32 First, End; // The indices of the cards in view.
} campaign_layout;

internal campaign_layout LayOutCampaign(const world_views *Views);
internal rect RectOfCard(const campaign_layout *Layout, u32 Index);
internal rect RectOfScrollThumb(const campaign_layout *Layout); // Empty if all cards are in view.
internal const world_entry *FindCardAt(const world_views *Views, const campaign_layout *Layout, v2 At);
// The index before which dragged cards would go, and the mark that shows it.
internal u32 FindCardDrop(const campaign_layout *Layout, v2 At, rect *Mark);
internal rect BarsOfPlot(const campaign_layout *Layout);
internal const world_entry *FindBarAt(const world_views *Views, const campaign_layout *Layout, r32 X);

internal void ScrollCampaign(world_views *Views, r32 Pixels);
// Once in each frame: scrolls to the current level if that was asked for, or along with a drag.
internal void FollowCampaign(world_views *Views);

// campaign_paint.c
internal void PaintCampaign(world_views *Views);
// difficulty_plot.c
internal void PaintDifficulty(world_views *Views, const campaign_layout *Layout);
internal void PaintDifficultyTip(world_views *Views,
                                 const campaign_layout *Layout); // If a bar is pointed at.
