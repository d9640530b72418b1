// Solves all the levels of a world in the background, for the campaign view.
//
// A sweep looks at each level in turn, starting with those in view. One that has changed is read, and looked
// up in the cache. Only if it is not there does it go to the pool. One level is in memory at a time.
#pragma once

#include "analysis/pool.h"
#include "editor/playtest/solving.h"
#include "editor/world/verdict_cache.h"
#include "world/world.h"

typedef struct {
    u64 Version; // See VersionOfLevelAt.
    u64 Key;     // In the cache.
    puzzle_verdict Verdict;
    b32 UsesTilesets; // They may change while its Version stays.
    b32 IsDue;        // It needs a search, and has none yet.
    b32 IgnoresCache;
} level_verdict;

// A search in the pool.
typedef struct {
    u64 Key;
    puzzle_verdict Fallback; // What is known without it, from the level's stored solution.
} verdict_search;

// Set Solving, for its limits, and zero the rest.
typedef struct {
    const solving *Solving;
    array_of(level_verdict) Levels;
    key_map LevelByPath; // From a hash to an index, plus one.
    verdict_cache Cache;
    search_pool Pool;
    array_of(verdict_search) Searches;
    puzzle Puzzle;

    u32 NextInSweep, LeftInSweep;
    r64 SweepAt;      // When the next one is due.
    b32 HasDue;       // Some level may be due.
    b32 WasAsked;     // It searches even if the solver waits to be asked.
    b32 IsSweepsTurn; // A sweep and the searches get every other slice.
    b32 HasNews;
    u32 SearchCount; // Of all that were ever started.
} verdicts;

internal puzzle_verdict VerdictOf(const verdicts *Verdicts, const world_entry *Entry);
internal b32 AreVerdictsPaused(const verdicts *Verdicts);
// Starts a sweep at that index, if one is due or IsUrgent is set.
internal void SweepVerdicts(verdicts *Verdicts, const world *World, u32 First, b32 IsUrgent);
// Works for about 2 ms. True if more remains.
internal b32 WorkOnVerdicts(verdicts *Verdicts, const world *World, u32 First);
internal void SolveAgain(verdicts *Verdicts, const world_entry *Entry); // Whatever the cache says.
internal void StopVerdicts(verdicts *Verdicts); // Drops the searches, which the next sweep starts again.
internal void FreeVerdicts(verdicts *Verdicts);

internal const char *DescribeLevelVerdict(const verdicts *Verdicts,
                                          puzzle_verdict Verdict); // Until the next pass.
internal color ColorOfVerdict(const theme *Theme, puzzle_verdict Verdict);
