// Calls the game's Validate for each row, and again only when the row, or something that it read, changes.
#pragma once

#include "level/access/reads.h"
#include "level/check.h"

// What Validate found for one row, or for one batch of chunks.
typedef struct {
    u32 Count; // In a free verdict, the index of the next free one, plus one.
    u32 WarningCount;
    buffer Texts; // The findings, encoded. Empty if there were too many to keep, until they are listed.
} verdict;

// A zeroed validator is ready for ValidateAllRows.
typedef struct tabula_validator {
    u32 Count;        // Of all findings.
    u32 WarningCount; // Of those that are only warnings.
    read_tracker Reads;
    b32 IsOneOff;             // No edits will follow, so reads are not tracked.
    array_of(key_map) Faulty; // For each table, a reader (see reads.h) to its verdict's index, plus one.
    array_of(verdict) Verdicts;
    u32 FirstFree;
    size_t TextSize; // Of all verdicts.

    verdict Pending; // Of the calls in progress.
    b32 KeepsTexts;
    table_id Table; // The row of the call in progress.
    u64 Key;
    buffer Message;
    row_set Stale;
} validator;

// For a game without Validate, these do nothing. The level's entity index must be built.
internal void ValidateAllRows(validator *Validator, level *Level);
internal void ValidateChangedRows(validator *Validator, level *Level, change_walk Changes);
// Appends findings until the list has Most. Those about the whole level come first, and the chunks' last.
internal void ListValidated(validator *Validator, level *Level, u32 Most, findings *Findings);
internal b32 DoesAnyFindingSay(const validator *Validator, text Words); // Among those whose texts are kept.
internal void FreeValidator(validator *Validator);

internal findings ValidateLevel(level *Level); // All of that at once. It builds the index.
