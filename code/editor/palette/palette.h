// The Palette panel: a search box over the game's types and the prefabs, as buttons in groups.
#pragma once

#include "editor/palette/button_plan.h"
#include "editor/panels/panel.h"

typedef struct {
    panel Panel;
    catalog Catalog;
    button_plan Plan;

    buffer Search;
    u64 SearchBox;     // Its key.
    b32 IsSearchNew;   // Matches and Plan are out of date.
    u32_array Matches; // Indices of the catalog's items.
    u32 Candidate;     // The match that Enter would choose.
    b32 FollowsCandidate;

    u32 ShownChoice;    // The toolbox's ChoiceCount when its choice was last scrolled into view.
    b32 FollowsChoice;  // That choice is to be scrolled into view in this pass.
    buffer LevelBefore; // The path of the latest level that was open and is no prefab.
} palette_panel;

static inline b32 IsPaletteSearched(const palette_panel *Palette) {
    return TrimSpace(BufferText(&Palette->Search)).Size > 0;
}

// button_rows.c: declares the headings and the buttons of the plan. A button's Icon is its index in the
// catalog.
internal void DeclarePaletteButtons(palette_panel *Palette);
internal b32 IsItemInUse(const palette_panel *Palette, const palette_item *Item);

// prefab_commands.c: saving, choosing, editing, renaming and deleting prefabs.
internal void DeclarePrefabCommands(commands *Commands, palette_panel *Palette);

// grid_buttons.c: the values of the grid that is being painted, if one is.
internal void DeclareGridButtons(toolbox *Tools);
internal void DeclareGridCommands(commands *Commands, toolbox *Tools);
