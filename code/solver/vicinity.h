// The states that are like those along a string of moves. A breadth-first search among them shortens the
// moves.
//
// A landmark is the state after a push. Any other state counts against the landmark from which it differs in
// the fewest bits, leaving out the bytes that walking changes. A landmark admits only so many, and fewer the
// more they differ. Landmarks themselves and walks are always admitted, so the search can always follow the
// moves.
#pragma once

#include "solver/search.h"

// A zeroed vicinity may be begun and freed.
typedef struct {
    const puzzle *Puzzle;
    u32_array Landmarks; // Their states, one after another.
    u32_array Walked;    // A mask as large as a state.
    u32_array End;       // The state after the last move, and after that the state before it.
    b32 EndsInWin;

    u64 Quota;          // How many states a landmark admits at the least difference.
    u32_array Admitted; // For each landmark, a count for each difference.
    b32 HasRefused;     // Until then, a search in the vicinity is a search of the whole puzzle.
} vicinity;

internal void BeginVicinity(vicinity *Vicinity, const puzzle *Puzzle);
internal void ExtendVicinity(vicinity *Vicinity, char Letter); // By the next move.
internal void OpenVicinity(vicinity *Vicinity, u64 Quota);     // After the last move, and before each search.
internal b32 AdmitToVicinity(vicinity *Vicinity, const u32 *Before, const u32 *After);
internal u64 VicinityBytes(const vicinity *Vicinity);
internal void FreeVicinity(vicinity *Vicinity);

static inline const u32 *UnwonEndOf(const vicinity *Vicinity) { // Null if the moves win.
    return Vicinity->EndsInWin ? NULL : Vicinity->End.Items;
}
