// Remembers what the solver has found, from one run of the editor to the next.
//
// A verdict's key is a hash of all that the solver was given: the level, its tilesets and the game's code. So
// nothing is ever invalidated: an edited level, or a changed game, only has another key. The file is in the
// user's state folder, and has a line for each verdict. A later line replaces an earlier one.
#pragma once

#include "base/key_map.h"
#include "level/level.h"

#define VERDICT_FILE "verdicts-1.txt" // The number is the version of its format.
#define MOST_CACHED_VERDICTS 40000    // Past this, the older half is dropped.

// The file stores these numbers.
typedef enum {
    Verdict_Unknown,
    Verdict_Fewest, // It is solvable, and no solution has fewer Moves.
    Verdict_AtMost, // It is solvable in Moves, and perhaps in fewer.
    Verdict_Unsolvable,
    Verdict_GaveUp,
    Verdict_Unplayable,
    Verdict_NoObjective,
    Verdict_TooLarge,
    Verdict_Unreadable,
} verdict_kind;

typedef struct {
    verdict_kind Kind;
    u32 Moves;
    u32 States; // How many the search looked at.
} puzzle_verdict;

// A zeroed cache is ready for use. It reads its file when it is first asked.
typedef struct {
    b32 IsRead;
    u64 Code; // A hash of the game's library.
    array_of(puzzle_verdict) Verdicts;
    key_map VerdictByKey; // To an index, plus one.
    buffer Scratch;
} verdict_cache;

internal u64 KeyOfVerdict(verdict_cache *Cache, level *Level);
internal puzzle_verdict FindCachedVerdict(verdict_cache *Cache, u64 Key);
// A file that cannot be written only costs another search in the next run.
internal void CacheVerdict(verdict_cache *Cache, u64 Key, puzzle_verdict Verdict);
internal void FreeVerdictCache(verdict_cache *Cache);

static inline b32 IsSolvable(puzzle_verdict Verdict) {
    return Verdict.Kind == Verdict_Fewest || Verdict.Kind == Verdict_AtMost;
}

static inline b32 IsFaulty(puzzle_verdict Verdict) {
    return Verdict.Kind == Verdict_Unsolvable || Verdict.Kind == Verdict_Unplayable ||
           Verdict.Kind == Verdict_Unreadable;
}
