// The reference member that the route tool sets on the board. Each entity that it refers to is a stop, and
// the way from one stop to the next is a leg.
#pragma once

#include "editor/tools/toolbox.h"

typedef struct {
    const member *Member; // Null if the inspected row has no reference to set.
    table_id Table;
    u64 Key;
    value_items Stops; // Valid until the next edit.
} route;

internal b32 HasReferences(const schema *Schema); // A game without any has no use for the route tool.
internal route CurrentRoute(toolbox *Tools);
internal const member *MemberBeingPicked(toolbox *Tools); // Null unless the route tool is chosen.
internal void TogglePicking(toolbox *Tools, text MemberName);

// The middle of the leg that leads to a stop, where a press inserts another. False if there is none.
internal b32 FindLegHandle(const level *Level, const route *Route, u32 Stop, point *At);
internal void PaintStops(toolbox *Tools, board_view View); // Numbers them.
