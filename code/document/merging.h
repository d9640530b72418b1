// Merges what has changed in the open level's file into its unsaved edits, as one step that can be undone.
#pragma once

#include "editor/editor.h"

internal b32 CanMergeStored(const editor *Editor);
internal void MergeStored(editor *Editor);
