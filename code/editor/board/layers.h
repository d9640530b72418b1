// Hidden and locked layers. A layer is all the chunks, or the entities of one type. The rows of a hidden or
// locked one cannot be selected, and no step may change them.
//
// Tools need not know of layers: selecting.c leaves such rows out, and editing.c checks every step.
#pragma once

#include "editor/board/board.h"

internal b32 HasUneditableLayers(const board *Board);
internal b32 AreChunksEditable(const board *Board);
internal b32 IsRowEditable(const board *Board, table_id Table, const u8 *Row);

// These three leave the reason for a refusal in the board's writer.
internal b32 CheckLayerEditable(board *Board, text Layer); // CHUNK_LAYER, or the name of an entity type.
internal b32 CheckRowEditable(board *Board, table_id Table, u64 Key);
// Refuses an open step that adds, changes or removes a row of such a layer, or moves an entity into one.
internal b32 CheckStepKeepsToLayers(board *Board);

// For a click or a box that found nothing. If such a layer has a row there, these say so and are true.
internal b32 ExplainLayersIn(board *Board, cell_range Range, b32 WithChunks);
internal b32 ExplainLayersAt(board *Board, point At, b32 WithChunks);
