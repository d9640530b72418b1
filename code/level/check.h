// Faults in a level's design. They do not stop it from opening.
#pragma once

#include "level/level.h"

typedef struct {
    table_id Table;
    u64 Key;
    text Member;
    const char *Message;
} finding;

typedef struct {
    array_of(finding) List; // The first MAX_FINDINGS.
    u32 Count;
    arena Arena;
} findings;

#define MAX_FINDINGS 1000

// Finds open merge conflicts, which come first and in the order of ListConflicts; then dangling references,
// values outside their declared range, and values for rows that do not exist.
internal findings CheckLevel(const level *Level);
internal void FreeFindings(findings *Findings);

internal b32 CheckRange(const level *Level, const member *Member, const u8 *Row, problem *Problem);
