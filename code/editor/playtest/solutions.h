// Replaying a solution and storing one in the level. The best is the solver's, or else the stored one.
#pragma once

#include "editor/playtest/playing.h"
#include "editor/playtest/solving.h"

internal b32 CanReplay(const solving *Solving);
internal b32 CanStoreSolution(const solving *Solving);
internal b32 CanStorePlayedSolution(const solving *Solving, const play_mode *Play);
internal void DeclareSolverCommands(commands *Commands, solving *Solving, play_mode *Play);
