// Undo and redo. Edits gather in an open step until the gesture that makes them ends.
#pragma once

#include "level/edit.h"

typedef struct {
    size_t End; // In Edits. It starts where the step before ends.
    char Label[48];
} undo_step;

// A zeroed history is empty, and its level counts as saved.
typedef struct {
    buffer Edits;
    array_of(undo_step) Steps;
    u32 Done;    // The steps from here on have been undone.
    u32 SavedAt; // The value of Done that matches the file, or NEVER_SAVED.
    buffer Open;

    buffer Before, After;
    u64_array Offsets;
} history;

#define NEVER_SAVED UINT32_MAX

// Applies an edit and adds it to the open step, unless it changes nothing. Fills in Before itself.
internal b32 RecordEdit(history *History, level *Level, edit Edit, problem *Problem);

// Takes the open step back. A drag does so on each move, and so holds one edit per value however long it is.
internal void RevertOpenStep(history *History, level *Level);
internal b32 CloseStep(history *History, text Label); // False if the step was empty.

// No step may be open. Both are false if there is no such step.
internal b32 Undo(history *History, level *Level);
internal b32 Redo(history *History, level *Level);

internal void SeekHistory(history *History, level *Level, u32 Done); // Undoes or redoes as far as it can.

// Fits a history to structs that may have changed since. Members get their present names, as a former name
// can be dropped later. Fails on a value that its member can no longer hold.
internal b32 AdaptHistory(history *History, const schema *Schema, problem *Problem);

internal text EditsOfStep(const history *History, u32 Step);
internal b32 ReplayEdits(history *History, level *Level, text Edits, problem *Problem); // Into the open step.

static inline b32 HasUnsavedEdits(const history *History) {
    return History->Done != History->SavedAt || History->Open.Size;
}

internal void AppendHistory(buffer *Out, const history *History);
internal b32 TakeHistory(byte_reader *Reader, history *History);
internal void FreeHistory(history *History);
