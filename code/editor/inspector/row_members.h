// The inspector's controls for rows that need not be selected, inside any panel:
//
//     DeclareRowMembers(Panel, Document, ArtTable(Schema, Art_Layers), &(u64){ID}, 1, "Opacity Tint");
#pragma once

#include "editor/panels/panel.h"

// Members has the names to show, in that order, or is null for all. A row of an art table may be missing: it
// shows the defaults, and is added by the first change. This call makes the user's change, so pointers into
// the level do not outlast it.
internal void DeclareRowMembers(panel *Panel, document *Document, table_id Table, const u64 *Keys, u32 Count,
                                const char *Members);
