// Hints that let the solver reach large puzzles. The rules do not need them, and the solver does not trust
// them: if you change the rules and not these, it only gets slower.
#pragma once

#include "game/board.h"

// The spots that blocks are to reach: the Goals or, when the search goes backwards, where the blocks start.
typedef struct {
    spot *Spots; // In the order in which to fill them.
    u32 Count;
    u8 *Accepts; // For each target, the kinds of block that it takes.
    u16 *Depths; // For each spot. A target must be filled before any that lies less deep.
    u16 *Pushes; // For each target and each spot, how many pushes lie between them.
    u8 *Sets;    // The blocks for which the rest was worked out.
    b32 IsKnown;
} targets;

typedef struct hint_tables {
    b32 IsPlain; // Only the Player, walls, and as many blocks of one kind as there are Goals.
    b32 IsSmall; // The targets have their Depths and Pushes.
    targets Goals, Starts;

    // Scratch space, with an item for each spot.
    spot *Queue, *Loose;
    u16 *Steps;
    u8 *IsWall;

    // For the state that CanWait last looked at.
    u8 *CorralSet; // Its blocks.
    u8 *Urgent;    // The set of spots whose blocks cannot wait.
    u32 *Areas;    // A number for each spot.
} hint_tables;

// hints.c: the tables, walking, and playing backwards.
#define BACK_MOVE_COUNT (2 * Way_Count) // Stepping back each way, and doing so while pulling a block.

void PrepareHints(const play_context *Play, board *Board, const u8 *First);
b32 OnlyWalks(board *Board, const u8 *Before, const u8 *After);
b32 MakeWon(board *Board, u8 *State, u32 Index);
void StepBackwards(board *Board, u8 *State, u32 BackMove);

// estimate.c
tabula_puzzle_estimate EstimateToWin(board *Board, const u8 *State);
tabula_puzzle_estimate EstimateFromFirst(board *Board, const u8 *State, const u8 *First);

// corrals.c
b32 CanWait(board *Board, const u8 *Before, const u8 *After);

static inline b32 IsFloor(const board *Board, spot Spot) {
    return Board->Sites[Spot].Ground || Board->Sites[Spot].Changer;
}

static inline way Opposite(way Way) {
    return (way)(Way ^ 1);
}
