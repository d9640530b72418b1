// Painting with the chosen type of chunk.
#include "editor/tools/painting.h"

// The layer is checked first, as a stroke would otherwise be refused only at its end.
static b32 PaintChunksIn(toolbox *Tools, const paint_area *Area) {
    text Type = BufferText(&Tools->ChunkType);
    level_writer *Writer = Area->Erases ? BeginStep(Tools->Board, "Erase chunks")
                                        : BeginStep(Tools->Board, "Paint %.*s", Spread(Type));
    return CheckLayerEditable(Tools->Board, Literal(CHUNK_LAYER)) &&
           (Area->Erases ? EraseRows(Writer, Table_Chunks, Area->Cells)
                         : PaintChunkSet(Writer, Area->Cells, Type));
}

static void PreviewChunksIn(toolbox *Tools, board_view View, const paint_area *Area) {
    u64 Sample = KeyOfSample(&Tools->Samples, Table_Chunks, BufferText(&Tools->ChunkType));
    cell_range Visible = CellsToPreview(Tools->Board);
    for (set_walk Walk = {.Set = Area->Cells}; !Area->Erases && NextInSet(&Walk);)
        if (RangeContains(Visible, CellOfKey(Walk.Key)))
            PaintRowAt(&Tools->Board->Scene, Tools->Samples.Level, Table_Chunks, Sample,
                       BoardToScreen(View, CellCenter(CellOfKey(Walk.Key))), View.CellSize, GHOST_OPACITY);
}

static b32 CoverLikeChunks(toolbox *Tools, cell Start, cell_range Fence, u32 Limit) {
    Tools->Board->Writer.Level = ShownLevel(Tools->Board);
    return CoverRegion(&Tools->Board->Writer, Start, Fence, Limit);
}

const medium *ChunkMedium(void) {
    static const medium Medium = {Table_Chunks,  "chunks",        MAX_TOOL_CELLS,
                                  PaintChunksIn, PreviewChunksIn, .CoverRegion = CoverLikeChunks};
    return &Medium;
}
