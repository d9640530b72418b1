// The rows that are selected in a document.
#pragma once

#include "document/document.h"

internal b32 HasSelection(const document *Document);
internal b32 IsSelectionOffBoard(const document *Document); // It has rows, and all are of own tables.
internal u32 CountSelected(const document *Document, table_id Table);
internal u32 CountSelectedCells(const document *Document); // The chunks, and the cells of all layers.
internal b32 IsSelected(const document *Document, table_id Table, u64 Key);
internal u32 OnlySelectedEntity(const document *Document); // 0 unless exactly one is selected.
// "Block", "3 entities", "2 entities and 9 chunks".
internal const char *DescribeSelection(const document *Document, arena *Arena);

// These are the user's choices, after which undo no longer brings an earlier selection back.
internal void SetSelected(document *Document, table_id Table, u64 Key, b32 Selected);
internal void SelectOnly(document *Document, table_id Table, u64 Key);
internal void ClearSelection(document *Document);
internal void NoteNewSelection(document *Document); // For a caller that has changed the set itself.

// Selects the rows that a move or a paste put down, and takes the landing over.
internal void SelectLanded(document *Document, landing *Landing);
internal const level *LevelUnderSelection(document *Document); // The cells that it was put down on, or null.

internal void DropFromSelection(document *Document, table_id Table, u64 Key);
internal void PruneSelection(document *Document); // Drops the rows that no longer exist.

// selection_trail.c: makes undo and redo take the selection along.
//
// A selected entity is named by its ID, so it stays selected wherever it goes. A selected chunk or tile is
// named by its cell. So the document keeps a trail: what was selected after each step that moved chunks. The
// trail ends when the user selects something else.

internal void ExtendSelectionTrail(document *Document, const row_set *Landed); // Before Landed is selected.
internal void EndStepInSelectionTrail(document *Document);               // After a step has been closed.
internal void RetraceSelectionTrail(document *Document, u32 DoneBefore); // After an undo or a redo.

// The selection as bytes, which are good only within one run of the editor.
internal void AppendSelection(buffer *Out, const level *Level, const row_set *Set);
internal void RestoreSelection(document *Document, text Bytes);
