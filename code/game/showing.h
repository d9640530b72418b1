// Writes a state into the level, for drawing and for the inspector. PrepareBoard reads the same state back.
#pragma once

#include "game/board.h"

void ShowState(const play_context *Play, board *Board, const u8 *State);
const char *GuruCaption(const game_context *Context);
