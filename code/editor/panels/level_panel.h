// The Level panel: the levels beside the open one, and the buttons that save it.
#pragma once

#include "editor/editor.h"

internal void DeclareLevelPanel(editor *Editor);
internal b32 RefreshLevelList(editor *Editor); // True if the folder has changed.
