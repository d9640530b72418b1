// The commands that act on the selection as a whole.
#pragma once

#include "editor/editor.h"

internal void DeleteSelection(editor *Editor);
internal void DuplicateSelection(editor *Editor);
internal void NudgeSelection(editor *Editor, text Direction); // Left, Right, Up or Down.
internal void RotateSelection(editor *Editor);
internal void FlipSelection(editor *Editor, text Axis); // Horizontally or Vertically.

internal b32 MoveSelection(editor *Editor, const char *Verb, placement Placement,
                           landing *Landing); // Or null.

// Deletes, in the open step, what the entities were dropped on. False if that is locked or hidden.
internal b32 ReplaceDisplaced(editor *Editor, const key_set *Entities);
internal const char *DescribeSelection(editor *Editor); // "Block", "3 entities", "2 entities and 9 chunks".
