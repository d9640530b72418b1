// Reads a level into a board and its first state.
#pragma once

#include "game/board.h"

puzzle_start PrepareBoard(const play_context *Play);
