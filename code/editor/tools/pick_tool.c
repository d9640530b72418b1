// The eyedropper, which chooses the type of the entity or chunk that is clicked.
#include "editor/tools/toolbox.h"

static void ChooseTypeOfRow(toolbox *Tools, table_id Table, u64 Key) {
    const level *Level = ShownLevel(Tools->Board);
    ChooseType(Tools, Table,
               ReadAddress(Level, Table, Key, LayoutOf(Level, Table)->Type->Name, &Tools->Gui->Text));
}

static press_result PickUpType(toolbox *Tools) {
    board *Board = Tools->Board;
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

static void PreviewPick(toolbox *Tools, board_view View) {
    color Color = Tools->Gui->UI.Theme->Accent;
    cell Cell = CellAtMouse(Tools->Board);
    if (IsHovering(Tools) && !PreviewEntityAtMouse(Tools, View, Color))
        PaintOutline(Tools->Gui, RangeToScreen(View, (cell_range){Cell, Cell}), Color);
}

tool DescribePickTool(void) {
    return (tool){"Pick",
                  "i",
                  "Eyedropper: take a type from the board",
                  "Click an entity or a chunk to put down more like it",
                  .Symbol = Symbol_Pick,
                  .Press = PickUpType,
                  .Preview = PreviewPick};
}
