// The inspector's changes to the inspected rows.
#pragma once

#include "editor/panels/panel.h"

#define WHOLE_VALUE UINT32_MAX

// The piece of a member that one control stands for.
typedef struct {
    const member *Member;
    u32 Item; // An index into a list, or into a set's enum. Otherwise WHOLE_VALUE.
    u32 Axis; // For a vector, 0 is X and 1 is Y.
} member_field;

// The kind that decides a control's widget. A fixed array is edited as one text, as Kind_Other is.
static inline value_kind KindOfField(const value_type *Type) {
    return Type->Shape == Shape_Array ? Kind_Other : Type->Kind;
}

// Applies what a control gave to every row that shows the member, or refuses it with the reason.
internal void ChangeInspected(inspection *Inspection, member_field Field, const ui_change *Change);
internal void DeclareMemberCommands(commands *Commands, panel *Inspector);
