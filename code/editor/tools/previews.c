#include "editor/tools/toolbox.h"

#define GHOST_OPACITY 0.65F

void PreviewBox(toolbox *Tools, board_view View, color Color) {
    painter *Painter = &Tools->Gui->Painter;
    rect Box =
        RangeToScreen(View, RangeBetween(NearestCell(Tools->Gesture.Start), CellAtMouse(Tools->Board)));
    PaintRect(Painter, Box, WithAlpha(Color, 0.15F));
    PaintOutline(Tools->Gui, IntersectRects(Box, InsetRect(Painter->Clip, -16, -16)), Color);
}

b32 PreviewEntityAtMouse(toolbox *Tools, board_view View, color Color) {
    u32 ID = PickEntities(Tools->Board, BoardAtMouse(Tools->Board));
    if (ID)
        PaintOutline(Tools->Gui, EntityOnScreen(Tools->Board, View, ID), Color);
    return ID != 0;
}

void PreviewNewRow(toolbox *Tools, board_view View, table_id Table, text Type) {
    board *Board = Tools->Board;
    point At = Table == Table_Chunks ? CellCenter(CellAtMouse(Board)) : SnapPoint(Board, BoardAtMouse(Board));
    v2 Center = BoardToScreen(View, At);
    u64 Sample = KeyOfSample(&Tools->Samples, Table, Type);
    PaintRowAt(&Board->Scene, Tools->Samples.Level, Table, Sample, Center, View.CellSize, GHOST_OPACITY);
    PaintOutline(Tools->Gui, RectAround(Center, (v2){View.CellSize, View.CellSize}),
                 Tools->Gui->UI.Theme->Accent);
}

void PreviewCells(toolbox *Tools, board_view View, const cell_list *Cells, b32 Erases) {
    const theme *Theme = Tools->Gui->UI.Theme;
    u64 Sample = KeyOfSample(&Tools->Samples, Table_Chunks, BufferText(&Tools->ChunkType));
    ClearKeys(&Tools->PreviewKeys);
    ForEach(const cell, Cell, Cells) {
        AddKey(&Tools->PreviewKeys, KeyOfCell(*Cell));
        if (!Erases)
            PaintRowAt(&Tools->Board->Scene, Tools->Samples.Level, Table_Chunks, Sample,
                       BoardToScreen(View, CellCenter(*Cell)), View.CellSize, GHOST_OPACITY);
    }
    ForEach(const cell, Cell, Cells)
        PaintCellOfArea(Tools->Gui, View, *Cell, &Tools->PreviewKeys, KeyOfCell(*Cell),
                        Erases ? Theme->Bad : Theme->Accent);
}
