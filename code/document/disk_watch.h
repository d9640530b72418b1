// Notices when someone else changes the open level's file.
#pragma once

#include "editor/editor.h"

internal b32 WatchOpenFile(editor *Editor); // True if anything on screen has changed.
