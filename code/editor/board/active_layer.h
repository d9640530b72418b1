// The active layer, which decides what the tools work on. Each document has its own.
//
// Until a layer is chosen, and while the chosen one is missing because its creation was undone, there is
// none, and the palette's choice alone decides between chunks and entities. A `layer` is a copy that is valid
// until the level is next edited.
#pragma once

#include "editor/board/board.h"
#include "level/layers.h"

internal b32 FindActiveLayer(const board *Board, layer *Layer); // If there is none, Layer is the chunks.
internal void ChooseLayer(board *Board, u32 ID);                // With 0, none is active.

// The layer that painting changes: the active one or, for a rule layer, its source. Its Kind says what the
// tools put down. With Layer_Chunks and Layer_Entities, the palette's choice decides as it does without art.
internal layer PaintedLayer(const board *Board);
// False, with the reason in the board's writer, if that is a group or an image, or is hidden or locked.
internal b32 CheckLayerPaintable(board *Board);
internal u32 LayerForNewEntities(const board *Board); // The layer of entities that is, or was last, active.
internal u32 CreateEntityInLayer(board *Board, text Type,
                                 v2 Pos); // CreateEntity, in that layer and the open step.

// The view in which a layer is drawn, which its parallax shifts. CornerOfLayerCell gives points for it.
internal board_view BoardViewOfLayer(const board *Board, const layer *Layer);
internal cell LayerCellAtMouse(const board *Board, const layer *Layer);
internal rect LayerCellsOnScreen(const board *Board, const layer *Layer, cell_range Cells);

// Adds a layer above the active one, or into the active group, in the open step, and makes it active. Call
// BeginStep first. If another layer has the name, it gets a number. Returns its ID, or 0 with the reason in
// the board's writer.
internal u32 AddActiveLayer(board *Board, layer_kind Kind, text Name);
internal text MakeUniqueLayerName(board *Board, text Name); // It lasts until the next pass.
