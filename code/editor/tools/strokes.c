#include "editor/tools/toolbox.h"

typedef struct {
    stroke_kind Kind;
    cell Last;
    b32 HasBegun;
} stroke;

b32 IsRightDrag(const toolbox *Tools) {
    return Tools->Gesture.Button == Button_Right;
}

const cell_list *ListBrushCells(toolbox *Tools, cell From) {
    Tools->Cells.Count = 0;
    CoverLine(From, CellAtMouse(Tools->Board), (u32)Tools->BrushSize, &Tools->Cells);
    return &Tools->Cells;
}

void GatherCells(board *Board, const cell_list *Cells) {
    ClearKeys(&Board->Writer.Cells);
    ForEach(const cell, Cell, Cells)
        AddKey(&Board->Writer.Cells, KeyOfCell(*Cell));
}

// The layer is checked first, as a stroke would otherwise be refused only at its end.
b32 PaintGathered(toolbox *Tools, b32 Erases) {
    text Type = BufferText(&Tools->ChunkType);
    level_writer *Writer = Erases ? BeginStep(Tools->Board, "Erase chunks")
                                  : BeginStep(Tools->Board, "Paint %.*s", Spread(Type));
    return CheckLayerEditable(Tools->Board, Literal(CHUNK_LAYER)) &&
           (Erases ? EraseRows(Writer, Table_Chunks, &Writer->Cells)
                   : PaintChunkSet(Writer, &Writer->Cells, Type));
}

// Takes only the top entity of each cell, so that one can be removed from a stack. After the first call, the
// cells under the brush's previous place are skipped.
static b32 EraseEntitiesIn(toolbox *Tools, const cell_list *Cells, b32 IsFirst) {
    board *Board = Tools->Board;
    level_writer *Writer = BeginStep(Board, "Erase entities");
    b32 Ok = true;
    for (u32 Index = IsFirst ? 0 : (u32)(Tools->BrushSize * Tools->BrushSize); Ok && Index < Cells->Count;
         Index++) {
        b32 IsUnderMouse = CellsMatch(Cells->Items[Index], CellAtMouse(Board));
        u32 ID = PickEntities(Board, IsUnderMouse ? BoardAtMouse(Board) : CellCenter(Cells->Items[Index]));
        Ok = !ID || DeleteEntities(Writer, &ID, 1);
    }
    if (IsFirst && !Writer->History->Open.Size)
        ExplainLayersAt(Board, BoardAtMouse(Board), IsToolChosen(Tools, "Erase"));
    return Ok;
}

press_result BeginStroke(toolbox *Tools, stroke_kind Kind) {
    *GestureState(Tools, stroke) = (stroke){Kind, NearestCell(Tools->Gesture.Start), false};
    return Press_Drags;
}

b32 ContinueStroke(toolbox *Tools) {
    stroke *Stroke = GestureState(Tools, stroke);
    cell Now = CellAtMouse(Tools->Board);
    if (Stroke->HasBegun && CellsMatch(Now, Stroke->Last))
        return true;
    GatherCells(Tools->Board, ListBrushCells(Tools, Stroke->Last));
    b32 Ok = Stroke->Kind == Stroke_ErasesEntities
                 ? EraseEntitiesIn(Tools, &Tools->Cells, !Stroke->HasBegun)
                 : PaintGathered(Tools, Stroke->Kind == Stroke_ErasesChunks);
    Stroke->Last = Now;
    Stroke->HasBegun = true;
    PruneSelection(ShownDocument(Tools->Board));
    return Ok;
}

void PreviewStroke(toolbox *Tools, board_view View, b32 Erases) {
    if (IsMouseOnBoard(Tools->Board))
        PreviewCells(Tools, View, ListBrushCells(Tools, CellAtMouse(Tools->Board)), Erases);
}
