// Keeps what CheckLevel would find, other than conflicts, up to date by looking only at the rows that change.
#pragma once

#include "level/changes.h"
#include "level/check.h"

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
