// Finds faults in a level's design, called findings. They do not stop the level from opening.
#pragma once

#include "level/level.h"

#define MAX_FINDINGS 1000

typedef struct {
    table_id Table;
    u64 Key;
    text Member;
    const char *Message;
} finding;

typedef struct {
    array_of(finding) List; // The first MAX_FINDINGS.
    u32 Count;              // Of all findings.
    arena Arena;
} findings;

// Finds open merge conflicts, first and in the order of ListConflicts; then references that dangle or lead to
// an entity of the wrong type, values outside their declared range, and values for rows that do not exist.
internal findings CheckLevel(const level *Level);
internal void FreeFindings(findings *Findings);

internal b32 CheckRange(const level *Level, const member *Member, const u8 *Row, problem *Problem);

// Keeps what CheckLevel would find, other than conflicts, up to date by looking only at the rows that change.
// A zeroed tracker is ready for TrackAllRows.
typedef struct {
    u32 Count;
    array_of(key_map) Faulty; // For each table, a row's key to the number of its findings.
    key_map TargetTypes;      // An entity to the type that it had when a reference to it was last checked.
    findings StrayRows;
} check_tracker;

internal void TrackAllRows(check_tracker *Tracker, const level *Level);
internal void TrackChangedRows(check_tracker *Tracker, const level *Level, change_walk *Changes);
internal findings ListTrackedFindings(const check_tracker *Tracker, const level *Level, u32 MostRows);
internal void FreeTracker(check_tracker *Tracker);
