// Selecting and changing rows on the board.
#pragma once

#include "editor/board/board.h"

// editing.c: how tools and panels change the level on the board:
//
//     KeepStepIf(Board, MoveEntity(BeginStep(Board, "Move %s", Name), ID, Pos));
//
// The edits gather in one undo step, which the editor finishes once no gesture is adding to it.

// Names the open step, and returns the writer that adds to it.
internal level_writer *BeginStep(board *Board, const char *Format, ...) PRINTF_LIKE(2, 3);
// The same for a companion's document. The functions below are for the open steps of the level and of those.
internal level_writer *BeginStepIn(board *Board, document *Document, const char *Format, ...)
    PRINTF_LIKE(3, 4);
internal void AbandonSteps(board *Board); // Takes them back without a message.
// Pass what the writer's operations returned. After a failure, or if the step has changed a hidden or locked
// layer, this takes the step back and shows why.
internal b32 KeepStepIf(board *Board, b32 Succeeded);
internal const char *RefuseStep(board *Board); // Takes the step back, and returns why it failed.
internal b32 FinishStep(board *Board);         // True if there was an open step, and it was kept.

// layers.c: hidden and locked layers. Those of level/layers.h go by their IDs, and are hidden and locked in
// the level. The chunks and each type of entity also go by name, and the editor alone hides and locks those.
// The rows of a hidden or locked layer cannot be selected, and no step may change them.
//
// Tools need not know of layers: selecting.c leaves such rows out, and editing.c checks every step.

internal b32 HasUneditableLayers(const board *Board);
internal b32 AreChunksEditable(const board *Board);
internal b32 IsLeftOutBySolo(const board *Board,
                             u32 ID);                 // Only the active layer is shown, and this is another.
internal b32 IsLayerOpen(const board *Board, u32 ID); // It is neither left out, hidden nor locked.
internal b32 IsTableEditable(const board *Board, table_id Table); // For chunks, and any layer's cells.
internal b32 IsRowEditable(const board *Board, table_id Table, u64 Key);

// These four leave the reason for a refusal in the board's writer.
internal b32 CheckLayerIsOpen(board *Board, u32 ID);
internal b32 CheckLayerEditable(board *Board, text Layer); // CHUNK_LAYER, or the name of an entity type.
internal b32 CheckRowEditable(board *Board, table_id Table, u64 Key);
// Refuses an open step that adds, changes or removes a row of such a layer, or moves an entity into one.
internal b32 CheckStepKeepsToLayers(board *Board);

// For a click or a box that found nothing. If such a layer has a row there, these say so and are true.
internal b32 ExplainLayersIn(board *Board, cell_range Range, b32 WithChunks);
internal b32 ExplainLayersAt(board *Board, point At, b32 WithChunks);

// selecting.c: ways to select rows on the board. All of them leave out hidden and locked layers.
#define SMALLEST_PICK_SIZE 0.8F // In cells. An entity without a size can still be clicked.

// Fills Board->Picked with the entities at a point, from the bottom up, and returns the top one or 0.
internal u32 PickEntities(board *Board, point At);
internal u32 ListEntitiesAt(board *Board, point At, b32 WithLocked); // Likewise. Picking skips locked layers.

// These add to the selection.
internal void SelectInRange(board *Board, cell_range Range, b32 WithChunks,
                            u32 Within); // See selected_cells.h.
internal void SelectAll(board *Board);
internal void SelectSameType(board *Board);

// These replace the selection, unless Shift is held.
internal b32 SelectLayer(board *Board, text Name); // False, having said why, if it is hidden or locked.
internal void GoToRow(board *Board, text Address); // "TABLE KEY", as numbers. Also centres the view on it.

internal void DeselectUneditable(board *Board);

// arranging.c: moving, turning, duplicating and deleting the selection.
// Adds the move to the open step. Landing may be null.
internal b32 MoveSelection(board *Board, const char *Verb, placement Placement, landing *Landing);
// Deletes, in the open step, the entities that these were dropped on. False if one is locked or hidden.
internal b32 ReplaceDisplaced(board *Board, const key_set *Entities);
// Ends the placing of a new entity, as KeepStepIf does. It replaces those in its way, and is selected.
internal void KeepPlacedEntity(board *Board, u32 ID, b32 Succeeded);
// False, with the reason in the board's writer, if another entity is in the way of one of these.
internal b32 CheckRoomFor(board *Board, const row_set *Set);

// For key presses, which should not destroy anything: if an entity is in the way, nothing moves.
internal void PlaceSelection(board *Board, const char *Verb, placement Placement);
internal cell_range SelectionBounds(const board *Board);
// These give placements on the board that keep the selected cells of all layers aligned.
internal placement ShiftSelectionBy(const board *Board, cell Steps); // Each step is the least that does so.
internal placement TurnOfSelection(const board *Board);
internal placement MirrorOfSelection(const board *Board, b32 LeftToRight);

internal b32 DeleteSelectedRows(board *Board); // Leaves the selection to the caller. False after an error.
internal void DuplicateSelection(board *Board);

// turned_solution.c: after these rows have been rotated or flipped, does the same to the level's stored
// solution, if it goes with them.
internal b32 TurnStoredSolution(level_writer *Writer, const row_set *Turned, placement Placement);

// clipboard.c: cut, copy and paste. The clipboard holds relational text, followed by comments that say which
// level the rows came from and, for a cut, what referred to them. All that a paste needs is in that text, so
// it works in another process and after a reload.
internal void CopyToClipboard(board *Board);
internal void CutToClipboard(board *Board);
internal b32 PasteFromClipboard(board *Board); // False, having said why, if the clipboard holds no rows.
// Shifts a range of a grid's cells under the pointer or, if that is not on the board, to the middle of the
// view. The placement is in that grid's cells. See level/editing/cell_grids.h.
internal placement PlaceAtPointer(board *Board, const layer *Grid, cell_range Bounds);
// Call BeginStep first. It adds copies of all of a level's rows to the step, replaces the entities in their
// way, and selects them. False, having said why, if that fails.
internal b32 PasteCopies(board *Board, const level *Source, placement Placement);
