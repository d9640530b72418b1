// The select tool: clicking, boxing and dragging.
#include "editor/board/resizing.h"
#include "editor/board/selected_cells.h"
#include "editor/tools/toolbox.h"
#include "level/editing/cell_grids.h"

#define SELECT_HINT "Drag to move or to box · Shift adds · Ctrl boxes entities only · Alt moves freely"
#define MAX_DRAGGED_ENTITIES 4000
#define MAX_DRAGGED_CELLS 40000

// The gesture moves the selection if the board's Drag is active. Otherwise it draws a box.
typedef struct {
    u32 Entity; // The one that was pressed, or 0.
    point EntityStart, SnapOffset;
    b32 WasSelected; // Whether that entity, or else the cell there, was selected before the press.
} select_gesture;

static u32 PickEntityToSelect(board *Board, point At) {
    u32 Top = 0;
    PickEntities(Board, At);
    ForEach(const keyed_value, Picked, &Board->Picked)
        if (IsSelectedIn(Board, LayerToSelectIn(Board), LayerOfEntity(ShownLevel(Board), Picked->Value)))
            Top = Picked->Value;
    return Top;
}

static press_result PressToSelect(toolbox *Tools) {
    if (Tools->Gesture.Button == Button_Right)
        return Press_Pans;
    board *Board = Tools->Board;
    document *Document = ShownDocument(Board);
    select_gesture *Pressed = GestureState(Tools, select_gesture);
    table_cell Cell;
    b32 HasCell = PickCell(Board, Tools->Gesture.Start, true, &Cell);
    // In a stack of entities, a selected one is dragged even if it is not on top.
    Pressed->Entity = PickEntityToSelect(Board, Tools->Gesture.Start);
    ForEach(const keyed_value, Picked, &Board->Picked)
        if (IsSelected(Document, Table_Entities, Picked->Value))
            Pressed->Entity = Picked->Value;
    Pressed->WasSelected = Pressed->Entity ? IsSelected(Document, Table_Entities, Pressed->Entity)
                                           : HasCell && IsSelected(Document, Cell.Table, Cell.Key);
    Board->Drag.IsActive = !(Tools->Gui->Modifiers & (Modifier_Shift | Modifier_Ctrl)) &&
                           (Pressed->Entity || Pressed->WasSelected);
    if (Board->Drag.IsActive && !Pressed->WasSelected)
        SelectOnly(Document, Table_Entities, Pressed->Entity);
    if (Pressed->Entity) {
        const u8 *Entity = FindRow(Document->Level, Table_Entities, Pressed->Entity);
        Pressed->EntityStart = PointOf(PosOf(Document->Level, Entity));
        Pressed->SnapOffset = SnapOffsetOf(Document->Level, Entity);
    }
    return Press_Drags;
}

// The pressed entity snaps, and the others keep their distance from it. Cells only move by whole cells, of
// all their layers.
static point MeasureDrag(toolbox *Tools, const select_gesture *Pressed) {
    point Mouse = BoardAtMouse(Tools->Board), Start = Tools->Gesture.Start, From = Pressed->EntityStart;
    const document *Document = ShownDocument(Tools->Board);
    if (!Pressed->Entity || CountSelectedCells(Document)) {
        layer Grid = FindCommonGrid(Document->Level, &Document->Selection);
        cell Old = LayerCellAt(&Grid, Start), New = LayerCellAt(&Grid, Mouse);
        return ShiftSelectionBy(Tools->Board, (cell){New.X - Old.X, New.Y - Old.Y}).Offset;
    }
    point To = {From.X + Mouse.X - Start.X, From.Y + Mouse.Y - Start.Y};
    To = SnapCenter(Tools->Board, Pressed->SnapOffset, To);
    return (point){To.X - From.X, To.Y - From.Y};
}

static b32 ShiftSelection(board *Board, landing *Landing) {
    AbandonStep(ShownDocument(Board));
    point Shift = Board->Drag.Shift;
    return (Shift.X == 0 && Shift.Y == 0) || MoveSelection(Board, "Move", ShiftBy(Shift), Landing);
}

// Of a huge selection, only the outline and the pressed entity follow the mouse. The rest moves on release.
static b32 DragSelection(toolbox *Tools) {
    board *Board = Tools->Board;
    document *Document = ShownDocument(Board);
    const select_gesture *Pressed = GestureState(Tools, select_gesture);
    if (!Board->Drag.IsActive || !Tools->Gesture.HasMoved)
        return true;
    point Shift = MeasureDrag(Tools, Pressed), Before = Board->Drag.Shift;
    Board->Drag.Shift = Shift;
    if (Shift.X == Before.X && Shift.Y == Before.Y)
        return true;
    if (CountSelected(Document, Table_Entities) <= MAX_DRAGGED_ENTITIES &&
        CountSelectedCells(Document) <= MAX_DRAGGED_CELLS)
        return ShiftSelection(Board, NULL);
    AbandonStep(Document);
    v2 To = {(r32)(Pressed->EntityStart.X + Shift.X), (r32)(Pressed->EntityStart.Y + Shift.Y)};
    return !Pressed->Entity || MoveEntity(BeginStep(Board, "Move"), Pressed->Entity, To);
}

// A click on the one selected entity of a stack selects the next one down.
static void ClickSelected(toolbox *Tools, const select_gesture *Pressed) {
    board *Board = Tools->Board;
    document *Document = ShownDocument(Board);
    u32 Next = Pressed->Entity;
    if (Next && Pressed->WasSelected && OnlySelectedEntity(Document) && !CountSelectedCells(Document)) {
        u32 Top = PickEntities(Board, Tools->Gesture.Start);
        for (u32 Index = 0; Index < Board->Picked.Count; Index++)
            if (Board->Picked.Items[Index].Value == Pressed->Entity)
                Next = Index ? Board->Picked.Items[Index - 1].Value : Top;
    }
    table_cell Clicked = {Table_Entities, Next};
    if (Next || PickCell(Board, Tools->Gesture.Start, false, &Clicked))
        SelectOnly(Document, Clicked.Table, Clicked.Key);
}

static void DropSelection(board *Board) {
    landing Moved = {0};
    if (KeepStepIf(Board, ShiftSelection(Board, &Moved)) && !IsSetEmpty(&Moved.Rows) &&
        KeepStepIf(Board, ReplaceDisplaced(Board, KeysIn(&Moved.Rows, Table_Entities))))
        SelectLanded(ShownDocument(Board), &Moved);
    FreeLanding(&Moved);
}

// Ctrl narrows a box to the active layer if that has cells, and otherwise to the entities.
static u32 LayerOfBox(const toolbox *Tools) {
    b32 IsNarrowed = (Tools->Gui->Modifiers & Modifier_Ctrl) && IsCellLayerActive(Tools->Board);
    return IsNarrowed ? PaintedLayer(Tools->Board).ID : LayerToSelectIn(Tools->Board);
}

static rect BoxOfGesture(const toolbox *Tools) {
    return BoxOnScreen(Tools->Board, Tools->Gesture.Start, BoardAtMouse(Tools->Board), LayerOfBox(Tools));
}

static void FinishBox(toolbox *Tools, const select_gesture *Pressed) {
    board *Board = Tools->Board;
    document *Document = ShownDocument(Board);
    b32 Adds = (Tools->Gui->Modifiers & Modifier_Shift) != 0, HadSelection = HasSelection(Document);
    b32 WithChunks = !Tools->Gesture.HasMoved || !(Tools->Gui->Modifiers & Modifier_Ctrl);
    cell_range Box = RangeBetween(NearestCell(Tools->Gesture.Start), CellAtMouse(Board));
    table_cell Cell;
    b32 HasCell = PickCell(Board, Tools->Gesture.Start, Adds, &Cell);
    if (!Adds)
        ClearSelection(Document);
    if (Tools->Gesture.HasMoved && (WithChunks || IsCellLayerActive(Board)))
        SelectCellsInBox(Board, BoxOfGesture(Tools), LayerOfBox(Tools));
    if (Tools->Gesture.HasMoved)
        SelectInRange(Board, Box, WithChunks, LayerOfBox(Tools));
    else if (Pressed->Entity)
        SetSelected(Document, Table_Entities, Pressed->Entity, !Adds || !Pressed->WasSelected);
    else if (HasCell)
        SetSelected(Document, Cell.Table, Cell.Key, !Adds || !Pressed->WasSelected);
    if (!HadSelection && !HasSelection(Document))
        ExplainLayersIn(Board, Box, WithChunks);
}

static void ReleaseToSelect(toolbox *Tools) {
    if (!Tools->Board->Drag.IsActive)
        FinishBox(Tools, GestureState(Tools, select_gesture));
    else if (CancelIfOffBoard(Tools))
        return;
    else if (Tools->Gesture.HasMoved)
        DropSelection(Tools->Board);
    else
        ClickSelected(Tools, GestureState(Tools, select_gesture));
}

static void PreviewSelecting(toolbox *Tools, board_view View) {
    color Accent = Tools->Gui->UI.Theme->Accent;
    if (Tools->Gesture.HasMoved && !Tools->Board->Drag.IsActive)
        PreviewBoxAt(Tools->Gui, BoxOfGesture(Tools), Accent);
    else if (IsHovering(Tools) && !IsPlaying(Tools->Board) && !IsAtHandle(Tools) &&
             PickEntityToSelect(Tools->Board, BoardAtMouse(Tools->Board)) &&
             PickEntities(Tools->Board, BoardAtMouse(Tools->Board)) != FindResizableSelection(Tools->Board))
        PreviewEntityAtMouse(Tools, View, WithAlpha(Accent, 0.5F));
}

static const char *GetSelectHint(toolbox *Tools) {
    const char *Hint = HintOfHandle(Tools);
    const char *Active = PaintedLayer(Tools->Board).Name;
    if (!Hint && LayerToSelectIn(Tools->Board))
        return ScratchFormat(Tools->Gui, "Selecting in %s only · Drag to move or to box · Shift adds",
                             Active);
    if (!Hint && IsCellLayerActive(Tools->Board))
        return ScratchFormat(Tools->Gui,
                             "Drag to move or to box all layers · Shift adds · Ctrl boxes %s only", Active);
    return Hint ? Hint : SELECT_HINT;
}

tool DescribeSelectTool(void) {
    return (tool){"Select",
                  "v",
                  "Select and move",
                  SELECT_HINT,
                  GetSelectHint,
                  .UsesHandles = true,
                  .Symbol = Symbol_Select,
                  .Press = PressToSelect,
                  .Drag = DragSelection,
                  .Release = ReleaseToSelect,
                  .Preview = PreviewSelecting};
}
