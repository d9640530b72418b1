// Undo and redo. Edits gather in an open step until the gesture that makes them ends.
#pragma once

#include "level/edit.h"

typedef struct {
    size_t End; // An offset in the history's Edits. The step starts where the one before ends.
    char Label[48];
} undo_step;

// A zeroed history is empty, and its level counts as saved.
typedef struct {
    buffer Edits;
    array_of(undo_step) Steps;
    u32 Done;    // The steps from here on have been undone.
    u32 SavedAt; // The value of Done that matches the file, or NEVER_SAVED.
    buffer Open; // The edits of the open step.
    b32 WasCut;  // It has lost some of its oldest steps since it was read from bytes.

    // Scratch memory.
    buffer Before, After;
    u64_array Offsets;
} history;

#define NEVER_SAVED UINT32_MAX

// Applies an edit and adds it to the open step, unless it changes nothing. Fills in Before itself.
internal b32 RecordEdit(history *History, level *Level, edit Edit, problem *Problem);

// Undoes and empties the open step. A drag calls this on each move, so its step has one edit per value.
internal void RevertOpenStep(history *History, level *Level);
internal b32 CloseStep(history *History, text Label); // False if the step was empty.

// No step may be open. These return false if there is nothing to undo or redo.
internal b32 Undo(history *History, level *Level);
internal b32 Redo(history *History, level *Level);

internal void SeekHistory(history *History, level *Level, u32 Done); // Undoes or redoes towards Done.

typedef struct {
    u32 First, End; // End is past the last.
} step_range;

// Forgets the steps outside a range. It must reach from Done or before, to Done or beyond.
internal void CutHistory(history *History, step_range Kept);
internal void AddStep(history *History, text Label, text Edits); // Appends a step without applying it.

internal text EditsOfStep(const history *History, u32 Step);
internal b32 ReplayEdits(history *History, level *Level, text Edits, problem *Problem); // Into the open step.

static inline b32 HasUnsavedEdits(const history *History) {
    return History->Done != History->SavedAt || History->Open.Size;
}

internal void AppendHistory(buffer *Out, const history *History);
internal b32 TakeHistory(byte_reader *Reader, history *History);
internal void FreeHistory(history *History);

// adapting.c: fits a history to changed structs.
// Edits get their members' present names, as the game may later drop a FormerName. Fails, and changes
// nothing, on a value that its member can no longer hold, or a table that is gone.
internal b32 AdaptHistory(history *History, const schema *Schema, problem *Problem);
// The steps around the present that AdaptHistory would accept. Problem is set if that is not all of them.
internal step_range FindFittingSteps(const history *History, const schema *Schema, problem *Problem);
// ReplayEdits for edits that may have been made with other structs, as those in a journal were.
internal b32 ReplayOldEdits(history *History, level *Level, text Edits, problem *Problem);
