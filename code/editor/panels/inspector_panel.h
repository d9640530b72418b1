// The Inspector panel. Every control in it comes from the game's offset tables.
#pragma once

#include "editor/editor.h"

internal void DeclareInspector(editor *Editor);

// "Block (3, 4)", with the entity's first string, if it has one, in place of its type.
internal const char *DescribeEntity(editor *Editor, u32 ID);
