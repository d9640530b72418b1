// The menus and tools along the top, and the status bar along the bottom.
#pragma once

#include "editor/editor.h"

internal void DeclareBars(editor *Editor);
