// Edits the world that the open level is in:
//
//     KeepStepIf(Board, MoveWorldLevel(BeginWorldStep(Board, "Move %s", Title), ID, Before));
//
// The world is a companion of the level, so both share undo and Save Level. See document/companions.h. In a
// folder without a world file, the first save after an edit makes one.
#pragma once

#include "document/companions.h"
#include "editor/board/actions.h"
#include "world/edits.h"

static inline const world *OpenWorld(const board *Board) {
    return WorldOfDocument(OpenDocument(Board));
}

// Every level then has a row. It may give the world new entries, so fetch those afterwards. Do not keep the
// document.
static inline document *DocumentOfOpenWorld(board *Board) {
    return OpenWorldDocument(Board->Documents, OpenWorld(Board));
}

// A drag calls AbandonSteps before each of these.
#define BeginWorldStep(Board, ...) BeginStepIn(Board, DocumentOfOpenWorld(Board), __VA_ARGS__)

static inline b32 IsWorldUnsaved(const board *Board) {
    const document *Document = FindDocument(Board->Documents, TextOf(OpenWorld(Board)->Path));
    return Document && IsUnsaved(Document);
}
