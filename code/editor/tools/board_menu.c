#include "editor/tools/board_menu.h"

#include "editor/board/captions.h"
#include "editor/board/selected_cells.h"

// A click on the ground among selected things is for those, so it leaves the selection as it is.
static void SelectForMenu(board *Board) {
    document *Document = ShownDocument(Board);
    u32 Entity = PickEntities(Board, BoardAtMouse(Board));
    cell Cell = CellAtMouse(Board);
    table_cell Under;
    ForEach(const keyed_value, Picked, &Board->Picked)
        if (IsSelected(Document, Table_Entities, Picked->Value))
            return;
    b32 IsOnBoard = HasSelection(Document) && !IsSelectionOffBoard(Document);
    if (Entity)
        SelectOnly(Document, Table_Entities, Entity);
    else if (IsOnBoard && RangeContains(SelectionBounds(Board), Cell))
        return;
    else if (PickCell(Board, BoardAtMouse(Board), false, &Under))
        SelectOnly(Document, Under.Table, Under.Key);
    else
        ClearSelection(Document);
}

static void AddSelectionCommands(toolbox *Tools) {
    gui *Gui = Tools->Gui;
    const document *Document = ShownDocument(Tools->Board);
    u32 Entities = CountSelected(Document, Table_Entities);
    AddContextCommands(Gui, "Cut", "Copy", "Paste", "Duplicate", "Delete", "");
    u32 Chunks = CountSelected(Document, Table_Chunks);
    if (Entities || Chunks > 1 || CountSelectedCells(Document) > Chunks)
        AddContextCommands(Gui, "Rotate", "Flip: Horizontally", "Flip: Vertically");
    if (Entities > 1)
        AddContextSubmenu(Gui, "Align");
    AddContextSeparator(Gui);
    if (OnlySelectedEntity(Document) && CurrentRoute(Tools).IsList)
        AddContextAction(
            Gui, ScratchFormat(Gui, "Edit %s", CaptionOfMember(&Gui->Scratch, CurrentRoute(Tools).Member)),
            Symbol_None, "Tool: Route");
    if (OnlySelectedEntity(Document) && CurrentPointField(Tools))
        AddContextAction(Gui, "Set Points", Symbol_None, "Tool: Point");
    AddContextCommands(Gui, "Select Same Type", "Save As Prefab");
}

void OpenBoardMenu(toolbox *Tools) {
    gui *Gui = Tools->Gui;
    if (IsMouseOnBoard(Tools->Board))
        SelectForMenu(Tools->Board);
    Gui->UI.Mouse = MouseOrCenter(Tools->Board);
    OpenContextMenu(Gui);
    if (HasSelection(ShownDocument(Tools->Board)))
        AddSelectionCommands(Tools);
    else
        AddContextCommands(Gui, "Paste", "", "Select All", "Fit Level");
    AddContextSeparator(Gui);
    if (Tools->Board->Schema->Game.Avatar)
        AddContextAction(Gui, "Play From Here", Symbol_None, "Play: From Pointer");
}
