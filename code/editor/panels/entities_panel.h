// The Entities panel: those that match a search, by ID.
#pragma once

#include "editor/editor.h"

internal void DeclareEntityList(editor *Editor, u32 MostShown);
