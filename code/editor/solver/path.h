// Where a solution leads on the board. It is found by playing the moves on a copy of the level and watching
// which entities move, so it needs nothing from the game but its rules.
#pragma once

#include "play/playtest.h"

#define MAX_PATH_MOVES 5000 // Later moves are left out, which keeps drawing quick.

// A straight stretch of the Avatar's way. If the level has no Avatar, every entity that moves has legs.
typedef struct {
    v2 From, To;  // In cells. They are equal where the Avatar stood still for a move.
    u32 Previous; // The index, plus one, of the same entity's leg before this. 0 if there is none.
    b32 IsJump;   // A single move that went further than a neighbouring cell.
} path_leg;

// What gets a number: a straight run of pushes of one entity. Without an Avatar it is a straight run of
// moves, and if no entity ever moves it is the place that a move changed.
typedef struct {
    v2 From, To;
    u32 LegEnd; // How many legs the path had when this ended.
} path_stop;

typedef array_of(path_stop) path_stops;

// A zeroed path is empty.
typedef struct {
    array_of(path_leg) Legs;
    path_stops Stops;
    b32 HasAvatar;
    b32 IsCut; // It ends before its moves do.

    struct path_tracer *Tracer; // Null once the path is complete.
} solution_path;

// Moves has a letter for each move. The first Skipped of them are played but leave no marks.
internal void StartPath(solution_path *Path, const level *Level, text Moves, u32 Skipped);
internal void TracePath(solution_path *Path, r64 Seconds); // Call it while there is a Tracer.
internal void FreePath(solution_path *Path);
