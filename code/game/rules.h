// The rules. Play, the solver and `check` all run these, and nothing else knows them.
#pragma once

#include "game/board.h"

#define MOVE_WAIT Way_Count // The other moves are the four directions.

play_outcome TakeTurn(board *Board, u8 *State, u32 Move);
play_outcome JudgeState(const board *Board, const u8 *State);

b32 IsPressed(const board *Board, const u8 *State, spot Spot);
b32 IsDoorOpen(const board *Board, const u8 *State, const door *Door);
b32 IsCovered(const board *Board, const u8 *State, spot Goal);
b32 HoldsPhilosopher(const board *Board, const u8 *State, spot Spot);
chunk_type ChangerType(const board *Board, const u8 *State, u32 Changer);

// IsChasing reuses its last search. Call ForgetSearches first if the state has changed since.
void ForgetSearches(board *Board);
b32 IsChasing(board *Board, const u8 *State, u32 Philosopher);
