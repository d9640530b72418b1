// The eyedropper, which chooses the type of the entity or chunk that is clicked. On a tile layer or a grid,
// it takes what is in the cells that are dragged over.
#include "editor/tools/painting.h"

static void ChooseTypeOfRow(toolbox *Tools, table_id Table, u64 Key) {
    const level *Level = ShownLevel(Tools->Board);
    ChooseType(Tools, Table,
               ReadAddress(Level, Table, Key, LayoutOf(Level, Table)->Type->Name, &Tools->Gui->Text));
}

static press_result PickUpType(toolbox *Tools) {
    board *Board = Tools->Board;
    if (CurrentMedium(Tools)->Pick)
        return Press_Drags;
    u32 ID = PickEntities(Board, BoardAtMouse(Board));
    u64 Chunk = KeyOfCell(CellAtMouse(Board));
    if (ID)
        ChooseTypeOfRow(Tools, Table_Entities, ID);
    else if (AreChunksEditable(Board) && FindRow(ShownLevel(Board), Table_Chunks, Chunk))
        ChooseTypeOfRow(Tools, Table_Chunks, Chunk);
    else
        ExplainLayersAt(Board, BoardAtMouse(Board), true);
    return Press_Done;
}

static cell_range PickedCells(const toolbox *Tools) {
    return RangeBetween(StartOfShape(Tools), ToolCellAtMouse(Tools));
}

static void PickUpCells(toolbox *Tools) {
    if (CurrentMedium(Tools)->Pick)
        CurrentMedium(Tools)->Pick(Tools, PickedCells(Tools));
}

static void PreviewPick(toolbox *Tools, board_view View) {
    color Color = Tools->Gui->UI.Theme->Accent;
    cell Cell = CellAtMouse(Tools->Board);
    if (CurrentMedium(Tools)->Pick && (Tools->Gui->IsDraggingOnBoard || IsHovering(Tools)))
        PreviewBoxAt(Tools->Gui, ToolCellsOnScreen(Tools, PickedCells(Tools)), Color);
    else if (IsHovering(Tools) && !PreviewEntityAtMouse(Tools, View, Color))
        PaintOutline(Tools->Gui, RangeToScreen(View, (cell_range){Cell, Cell}), Color);
}

static const char *GetPickHint(toolbox *Tools) {
    const medium *Medium = CurrentMedium(Tools);
    return Medium->Pick ? ScratchFormat(Tools->Gui, "Click or drag over %s to paint with them", Medium->Noun)
                        : "Click an entity or a chunk to put down more like it";
}

tool DescribePickTool(void) {
    return (tool){"Pick",
                  "i",
                  "Eyedropper: take a type from the board",
                  .GetHint = GetPickHint,
                  .UsesLayer = true,
                  .Symbol = Symbol_Pick,
                  .Press = PickUpType,
                  .Release = PickUpCells,
                  .Preview = PreviewPick};
}
