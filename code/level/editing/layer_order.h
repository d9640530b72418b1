// Reorders, duplicates and deletes a level's layers. All of these add to the writer's open step.
#pragma once

#include "level/editing/layer_edits.h"

typedef enum { Beside_Above, Beside_Below, Beside_Inside } layer_side; // Inside is the top of a group.

// Puts a layer beside another. A Target of 0 stands for all layers. Only the moved layer's row changes, so
// that two people's moves merge, unless its neighbours' Orders have no number between them.
internal b32 MoveLayer(level_writer *Writer, u32 ID, layer_side Side, u32 Target);
internal b32 IsLayerWithin(const level *Level, u32 ID, u32 Group); // At any depth. A layer is within itself.

// The two halves of AddLayer. The first returns the ID of a row of defaults, or 0.
internal u32 AddBlankLayer(level_writer *Writer);
internal b32 PlaceNewLayer(level_writer *Writer, u32 ID, layer_side Side, u32 Target);

// layer_contents.c
// Deletes a layer with its cells, its entities or the layers in it. The chunks and the main layer of entities
// cannot be deleted, so they leave a group that is.
internal b32 DeleteLayer(level_writer *Writer, u32 ID);
// Puts a copy of the layer and all that it holds just above it. Returns the copy's ID, or 0.
internal u32 DuplicateLayer(level_writer *Writer, u32 ID, text Name);

internal void CollectCells(const level *Level, table_id Table, key_set *Cells); // Adds all of its keys.
// Copies cells to the same places in another table of their kind, over any that are there.
internal b32 CopyCells(level_writer *Writer, table_id From, table_id To, const key_set *Cells);

internal b32 PutEntityInLayer(level_writer *Writer, u32 Entity, u32 LayerID);
internal void ListEntitiesOfLayer(const level *Level, u32 LayerID, u32_array *Out); // Replaces Out.
