// What shows during play: the Playtest panel, the game's caption, and how the game ended.
#pragma once

#include "editor/editor.h"

internal void DeclarePlayPanel(editor *Editor);
internal void DeclarePlayCaption(editor *Editor);
