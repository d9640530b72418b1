// Finds faults in a level's design, called findings. They do not stop the level from opening.
#pragma once

#include "level/level.h"

#define MAX_FINDINGS 1000

typedef struct {
    table_id Table;
    u64 Key;
    text Member;
    const char *Message;
    b32 IsWarning; // It does not fail `check`, or keep the level from being shipped.
} finding;

typedef struct {
    array_of(finding) List; // The first MAX_FINDINGS.
    u32 Count;              // Of all findings.
    u32 WarningCount;       // Of those that are only warnings.
    arena Arena;
} findings;

// Finds open merge conflicts, first and in the order of ListConflicts; then references that dangle or lead to
// a row of the wrong type, values outside their declared range, and values for rows that do not exist.
internal findings CheckLevel(const level *Level);
internal void FreeFindings(findings *Findings);

// How many of a value's numbers and vectors are outside their declared range. Problem describes the first.
internal u32 CountOutOfRange(const level *Level, const member *Member, const u8 *Row, problem *Problem);

typedef b32 file_test(const char *Path); // Whether there is such a file.

typedef struct {
    const char *Path;
    b32 Exists;
} data_file;

// The data files that a level names in its members with FileTypes. Each is looked for once.
typedef struct {
    file_test *Test;    // If it is null, files are not checked.
    const char *Folder; // The data folder. It ends with a separator.
    array_of(data_file) List;
    key_map ByHash; // From the hash of a path to its index, plus one.
    u32 NextToWatch;
    arena Arena;
} data_files;

// CheckLevel leaves these findings out, so that loading a level looks at no other file.
internal findings FindMissingFiles(const level *Level, file_test *Test, const char *Folder);
internal b32 HasAnyFileComeOrGone(data_files *Files); // Looks for a few of them again, each in its turn.

// Keeps what CheckLevel would find, other than conflicts, up to date by looking only at the rows that change.
// A zeroed tracker is ready for TrackAllRows. With the Test and Folder of its Files, it also finds missing
// files.
typedef struct {
    u32 Count;
    array_of(key_map) Faulty; // For each table, a row's key to the number of its findings.
    key_map TargetTypes;      // A target to the type that it had when a reference to it was last checked.
    findings StrayRows;
    data_files Files;
} check_tracker;

internal void TrackAllRows(check_tracker *Tracker, const level *Level);
internal void TrackChangedRows(check_tracker *Tracker, const level *Level, change_walk *Changes);
internal findings ListTrackedFindings(check_tracker *Tracker, const level *Level, u32 MostRows);
internal void FreeTracker(check_tracker *Tracker);
