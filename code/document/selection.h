// The rows that are selected in a document.
#pragma once

#include "document/document.h"

internal b32 HasSelection(const document *Document);
internal u32 CountSelected(const document *Document, table_id Table);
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
internal const level *LevelUnderSelection(document *Document); // The chunks that it was put down on, or null.

internal void DropFromSelection(document *Document, table_id Table, u64 Key);
internal void PruneSelection(document *Document); // Drops the rows that no longer exist.
