// The dialog in which the user picks a level, and for a level_link then an entity in it. It is a list with a
// search box, beside a picture of the level that can be clicked. The dialog's message is the field.
#pragma once

#include "editor/inspector/inspector.h"

#define LINK_PICKER_TITLE "Pick Link"

// What survives a reload.
typedef struct {
    tabula_level_ref Level; // The one whose entities are listed. It is 0 while the levels are.
    b32 LinksBack;
    r32 Zoom; // 1 fits the level.
    v2 Pan;   // In cells, from the level's middle.
} link_choice;

// A zeroed picker is ready for use.
typedef struct {
    link_choice Choice;
    tabula_level_ref Shown; // In the picture.
    u32 Highlighted;        // The entity whose line is, or 0.
    level *Loaded;          // The chosen level, unless it has a document.
    u64 ListedFor;          // A hash of what Matches are for.
    u32_array Matches;      // The entities that the member may lead to, and that match the search.
    v2 DraggedFrom;         // The Pan when the picture was pressed.
} link_picker;

internal void DeclareLinkPicker(link_picker *Picker, panel *Panel);
internal void PaintLinkPicker(const link_picker *Picker, panel *Panel, const ui_element *Canvas);
internal void DeclareLinkPickerCommands(commands *Commands, link_picker *Picker, panel *Panel);
internal void FreeLinkPicker(link_picker *Picker);

// link_edits.c
// Null unless the inspected rows have that field, and it is one link or a list of them.
internal const field_path *FindLinkField(const inspection *Inspection, text Spelling);
// The member by which an entity of another level can link to the one inspected entity, or null.
internal const member *FindMemberBack(const inspection *Inspection, const field_path *Field,
                                      const level *Other, u32 ID);
// The argument is a field, " = " and a link. It sets the field, and makes the link's entity lead back.
internal void LinkBothWays(inspection *Main, text Argument);
