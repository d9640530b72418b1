// The words that show during play: the keys in the status bar, the game's caption, and how the game ended.
#pragma once

#include "editor/playtest/solutions.h"

internal const char *DescribeMoments(const play_mode *Play, u32 Count); // "3 moves" or "0.05 s".
internal const char *PlayHint(const play_mode *Play);
internal void DeclarePlayCaption(play_mode *Play, const solving *Solving);
