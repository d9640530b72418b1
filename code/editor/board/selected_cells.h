// Selects and outlines the cells of tile and grid layers.
//
// A box takes what is seen in it, in every layer that is shown and not locked. The user can narrow selecting
// to the active layer, with a switch or, for one box, with Ctrl. A Within of 0 stands for all layers, and any
// other is the ID of a layer or a group.
#pragma once

#include "editor/board/active_layer.h"

internal u32 LayerToSelectIn(const board *Board);   // What Within is without Ctrl.
internal b32 IsCellLayerActive(const board *Board); // The active layer has tiles or is a grid.
internal b32 IsSelectedIn(const board *Board, u32 Within, u32 LayerID);

typedef struct {
    table_id Table;
    u64 Key;
} table_cell;

// Finds the chunk, tile or cell of a grid at a point of the board: a selected one if PrefersSelected, or else
// the active layer's, or else the top one.
internal b32 PickCell(board *Board, point At, b32 PrefersSelected, table_cell *Picked);

// The rectangle that a box between two points covers on the screen. It has whole cells of the board or, if it
// is narrowed to a layer of cells, of that layer.
internal rect BoxOnScreen(const board *Board, point From, point To, u32 Within);

// These add to the selection, and leave out the chunks.
internal void SelectCellsInBox(board *Board, rect Box, u32 Within);
internal void SelectAllCells(board *Board, u32 Within);
internal void SelectCellsAlike(board *Board); // Those that are like a selected one of their layer.

// The selected chunks are in the same outline. False, having drawn nothing, if no layer has a selected cell.
internal b32 PaintSelectedCells(board *Board);
