// The palette's buttons stand in a grid. A plan says how many columns that has, and where
// each label breaks. It takes measuring every name, so it is made again only when the width or the list
// changes.
#pragma once

#include "editor/palette/catalog.h"

typedef struct {
    const palette_item *Item;
    const char *Label; // It has a line break if it takes two lines.
} palette_button;

// A group, or the matches of a search.
typedef struct {
    const char *Title; // Null for the matches.
    u32 First, Count;  // Of its buttons.
    u32 Span;          // The columns that it fills. Groups that leave some empty stand side by side.
} button_section;

// A zeroed plan is ready for PlanButtons. It points into the catalog.
typedef struct {
    array_of(palette_button) Buttons;
    array_of(button_section) Sections;
    u32 Columns;      // Fewer than usual if the labels are long.
    r32 Width, Scale; // That it was made for.
    arena Labels;
} button_plan;

// With Matches, it lists only those items, without groups. The width is in unscaled pixels.
internal void PlanButtons(button_plan *Plan, ui *UI, const catalog *Catalog, const u32_array *Matches,
                          r32 Width);
internal void FreeButtonPlan(button_plan *Plan);
