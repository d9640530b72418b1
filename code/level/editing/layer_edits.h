// Edits of layers and of the other tables for art. They add to the writer's open step.
#pragma once

#include "level/editing/operations.h"
#include "level/layers.h"

// Sets a member of a row of one of the art tables to the text that Format gives.
internal b32 SetArtValue(level_writer *Writer, art_table Table, u64 ID, const char *Member,
                         const char *Format, ...) PRINTF_LIKE(5, 6);
internal b32 SetArtString(level_writer *Writer, art_table Table, u64 ID, const char *Member, text String);
internal b32 RequireLayerRow(level_writer *Writer, u32 ID); // The chunks and the entities may have none yet.
// Adds a layer just above another and in its group or, for 0, just below the entities. 0 if it fails.
internal u32 AddLayer(level_writer *Writer, layer_kind Kind, text Name, u32 Above);
internal b32 RequireCells(level_writer *Writer, u32 LayerID, table_id *Table); // Fails if it can have none.
internal u32 LinkTileset(level_writer *Writer, text File); // The tileset's number in the level, or 0.
// Gives these cells of a tile layer one tile. A tile of 0 erases them.
internal b32 PutTiles(level_writer *Writer, table_id Table, key_batch Cells, tabula_tile Tile);
