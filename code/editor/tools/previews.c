#include "editor/board/resizing.h"
#include "editor/tools/toolbox.h"

cell_range CellsToPreview(const board *Board) {
    return GrowRange(CellsOnScreen(BoardView(Board), Board->Gui->UI.WorkArea), 1);
}

void PreviewBoxAt(gui *Gui, rect Box, color Color) {
    PaintRect(&Gui->Painter, Box, WithAlpha(Color, 0.15F));
    PaintOutline(Gui, IntersectRects(Box, InsetRect(Gui->Painter.Clip, -16, -16)), Color);
}

void PreviewBox(toolbox *Tools, board_view View, color Color) {
    cell_range Cells = RangeBetween(NearestCell(Tools->Gesture.Start), CellAtMouse(Tools->Board));
    PreviewBoxAt(Tools->Gui, RangeToScreen(View, Cells), Color);
}

b32 PreviewEntityAtMouse(toolbox *Tools, board_view View, color Color) {
    u32 ID = PickEntities(Tools->Board, BoardAtMouse(Tools->Board));
    if (ID)
        PaintOutline(Tools->Gui, EntityOnScreen(Tools->Board, View, ID), Color);
    return ID != 0;
}

void PreviewNewRow(toolbox *Tools, board_view View, table_id Table, text Type) {
    board *Board = Tools->Board;
    u64 Sample = KeyOfSample(&Tools->Samples, Table, Type);
    const u8 *Entity = Table == Table_Entities ? FindRow(Tools->Samples.Level, Table, Sample) : NULL;
    point At = Table == Table_Chunks ? CellCenter(CellAtMouse(Board))
                                     : CenterOfNew(Board, Entity, BoardAtMouse(Board));
    v2 Center = BoardToScreen(View, At), Size = Entity ? DimOf(Tools->Samples.Level, Entity) : (v2){1, 1};
    Size = (v2){Maximum(Size.X, 1), Maximum(Size.Y, 1)};
    PaintRowAt(&Board->Scene, Tools->Samples.Level, Table, Sample, Center, View.CellSize, GHOST_OPACITY);
    PaintOutline(Tools->Gui, RectAround(Center, ScaleV2(Size, View.CellSize)), Tools->Gui->UI.Theme->Accent);
}
