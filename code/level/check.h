// Finds faults in a level's design, called findings. They do not stop the level from opening.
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
    u32 Count;              // Of all findings.
    arena Arena;
} findings;

#define MAX_FINDINGS 1000

// Finds open merge conflicts, which come first and in the order of ListConflicts; then references that
// dangle or lead to an entity of the wrong type, values outside their declared range, and values for rows
// that do not exist.
internal findings CheckLevel(const level *Level);
internal void FreeFindings(findings *Findings);

internal b32 CheckRange(const level *Level, const member *Member, const u8 *Row, problem *Problem);

// The parts of CheckLevel, for check_tracker.h.

static inline b32 IsChecked(const member *Member) {
    return HasRange(Member) || Member->Type.Kind == Kind_Reference;
}

static inline b32 HasTargetTypes(const member *Member) {
    return Member->Type.Kind == Kind_Reference && Member->Definition->RefersTo;
}

typedef array_of(const member *) member_list;

// Lists the members that need a check, except those that are at their default in every row.
internal void ListCheckedMembers(const level *Level, table_id Table, member_list *Members);
// Returns the number of findings for one member of a row, and adds them to Findings unless that is null.
internal u32 CheckValue(const level *Level, table_id Table, u64 Key, const member *Member, const u8 *Row,
                        findings *Findings);
internal void CheckStrayRows(findings *Findings, const level *Level);
internal void AddFinding(findings *Findings, const level *Level, finding Finding); // Prefixes the row's name.
