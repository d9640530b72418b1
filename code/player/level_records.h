// What a shipped game of turns remembers by itself: the levels that are solved, and where the player was.
//
//     At 2749012233
//     Solved 190462277 9
#pragma once

#include "player/save_file.h"

// Zeroed records are empty, and are never written.
typedef struct {
    save_file File;
    b32 IsUnsaved;
    tabula_level_ref At;
    key_map BestMoves; // From a solved level's ID to its fewest moves, plus one.
    u32_array Solved;  // Those IDs, in the order in which they were first solved.
} level_records;

// Both may leave a message in File.Notice.
internal void OpenLevelRecords(level_records *Records, const char *GameName);
// Saves the records if that changes them. Solved is 0 if no level has just been won.
internal void UpdateLevelRecords(level_records *Records, tabula_level_ref At, tabula_level_ref Solved,
                                 u32 Moves);
internal b32 FindBestMoves(const level_records *Records, tabula_level_ref ID,
                           u32 *Moves); // False if unsolved.
internal void FreeLevelRecords(level_records *Records);
