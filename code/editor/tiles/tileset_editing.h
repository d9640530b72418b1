// The tileset that the Tiles, Tileset and Rules panels show, and how they change it:
//
//     level_writer *Writer = BeginTilesetStep(Board, Tileset, "Rename a rule group");
//     KeepStepIf(Board, SetArtString(Writer, Art_RuleGroups, ID, "Name", Name));
//
// This is the same as a step on the level: see editor/board/actions.h. The editor finishes the step once no
// gesture is adding to it, and takes care of undo, saving, the journal and reloads. AbandonSteps takes it
// back, for a drag that starts over or is cancelled. A step may change both the level and a tileset.
#pragma once

#include "document/companions.h"
#include "editor/board/actions.h"

// Its number in the level on the board. It is the lowest until another is chosen, and 0 if there is none.
internal u32 CurrentTilesetNumber(const board *Board);
internal const tileset *CurrentTileset(const board *Board); // Null if there is none.
internal void ChooseTileset(board *Board, u32 Number);

// These may give the tileset another Data, so fetch its rows afterwards. Do not keep the document.
static inline document *DocumentOfTileset(board *Board, const tileset *Tileset) {
    return OpenTilesetDocument(Board->Documents, Tileset);
}

#define BeginTilesetStep(Board, Tileset, ...) \
    BeginStepIn(Board, DocumentOfTileset(Board, Tileset), __VA_ARGS__)

// The full path of a file in the data folder that the editor writes to. It is scratch text.
internal const char *PathInOwnData(const board *Board, const char *File);

internal b32 IsTilesetUnsaved(const board *Board, const tileset *Tileset);
// Its name for a list, with a mark if it is unsaved, missing or broken. It is scratch text.
internal const char *LabelTileset(const board *Board, const tileset *Tileset);
// A drop-down of the level's tilesets, which chooses the current one. Unsaved ones are marked.
internal void AddTilesetDropDown(board *Board);
