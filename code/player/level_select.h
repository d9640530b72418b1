// The list of levels that a shipped game of turns has without code of its own: a menu with a card for each.
#pragma once

#include "menu/menu.h"
#include "player/level_records.h"
#include "scene/scene.h"
#include "world/world.h"

typedef struct {
    tabula_level_ref ID;
    level *Level; // Null if it is too large to draw in a card, or does not load.
} level_preview;

// Set World, and the scene's Painter, GameState and Options. Zero the rest.
typedef struct {
    const world *World; // Null if the game has no level select.
    scene Scene;
    level_records Records;

    b32 IsOpen;
    tabula_level_ref Current; // The level that has the focus at first.
    menu Menu;
    level_preview Previews[80];
    u32 NextPreview; // The one to replace next.
} level_select;

internal void ShowLevelSelect(level_select *Select, b32 IsOpen, tabula_level_ref Current);
// Returns the level that was chosen, or 0. The list closes then, and when the player goes back.
internal tabula_level_ref HandleLevelSelectEvent(level_select *Select, const input_event *Event, r64 Now);
internal void PaintLevelSelect(level_select *Select, v2 Size, r32 Scale,
                               r64 Now); // In the painter's typeface.
internal void FreeLevelSelect(level_select *Select);
