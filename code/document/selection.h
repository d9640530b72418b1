// What is selected, and what can be: hidden and locked layers cannot.
#pragma once

#include "editor/editor.h"

#define SMALLEST_PICK_SIZE 0.8F // Cells. An entity without a size can still be clicked.

internal b32 HasSelection(const editor *Editor);
internal b32 IsSelected(const editor *Editor, table_id Table, u64 Key);
internal u32 OnlySelectedEntity(const editor *Editor); // Or 0.

internal void SetSelected(editor *Editor, table_id Table, u64 Key, b32 Selected);
internal void SelectOnly(editor *Editor, table_id Table, u64 Key);
internal void SelectLanded(editor *Editor, landing *Landing);  // Takes its rows over.
internal const level *LevelUnderSelection(document *Document); // What it was last put down on, or null.
internal void ClearSelection(editor *Editor);
internal void PruneSelection(document *Document); // Drops the rows that no longer exist.

internal void DeselectUneditable(editor *Editor);

// Fills Editor->Picked with the entities at a point, from the bottom up, and returns the top one or 0.
internal u32 PickEntities(editor *Editor, point At);

internal void SelectInRange(editor *Editor, cell_range Range, b32 WithChunks); // Adds to the selection.
internal void SelectAll(editor *Editor);
internal void SelectLayer(editor *Editor, text Name);
internal void SelectSameType(editor *Editor);
internal void GoToRow(editor *Editor, text Address); // "TABLE KEY", as numbers. Selects it and centres on it.
