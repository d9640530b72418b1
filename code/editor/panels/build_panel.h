// Rebuilding the game from inside the editor, and the panel that shows what the compiler said.
#pragma once

#include "editor/editor.h"

internal void StartRebuild(editor *Editor);
internal b32 FollowBuild(editor *Editor); // True if a build has started or ended.
internal void DeclareBuildPanel(editor *Editor);
internal void HideBuildErrors(editor *Editor);
