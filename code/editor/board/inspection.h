// The rows that the inspector works on: the selected entities, else the selected chunks, else the level's
// settings. Here they are summarised and changed; inspector.c shows them.
#pragma once

#include "editor/editor.h"

internal void RefreshInspected(editor *Editor);
internal const member_summary *SummaryOf(const editor *Editor, const member *Member);
internal b32 IsShownAsSet(const member *Member);

#define WHOLE_VALUE UINT32_MAX

// The part of a member that one control stands for.
typedef struct {
    const member *Member;
    u32 Item; // Of a list, or of a set's enum. Otherwise WHOLE_VALUE.
    u32 Axis; // Of a vector.
} member_part;

// Applies what a control gave to every row that shows the member, or refuses it with the reason.
internal void ChangeInspected(editor *Editor, member_part Part, const ui_change *Change);

// Commands. Each takes a member's name, and Remove and Raise an index after it.
internal void ResetMember(editor *Editor, text Arguments);
internal void AddListItem(editor *Editor, text Arguments);
internal void RemoveListItem(editor *Editor, text Arguments);
internal void RaiseListItem(editor *Editor, text Arguments);
internal void ClearKeptValue(editor *Editor, text Name);
