#include "editor/tools/board_menu.h"
#include "editor/tools/painting.h"
#include "ui/input/pointer.h"

#define DRAG_DISTANCE 4
#define PAN_PER_NOTCH 40

static void TurnWheelOnBoard(board *Board, const input_event *Event) {
    if (!DoesWheelPan(Board->Gui, Event->Wheel, Event->Modifiers))
        ZoomAt(Board, Event->Mouse, Event->Wheel.Y);
    else
        PanBy(Board, ScaleV2((v2){-Event->Wheel.X, Event->Wheel.Y}, Scaled(&Board->Gui->UI, PAN_PER_NOTCH)));
}

static b32 HoldsHandle(const toolbox *Tools) {
    return Tools->Gesture.Handle || IsSide(Tools->Gesture.Side);
}

static press_result PressTool(toolbox *Tools, const tool *Tool) {
    if (Tools->Gesture.Button == Button_Middle || Tools->IsSpaceHeld)
        return Press_Pans;
    if (Tool->UsesHandles && PressHandle(Tools))
        return HoldsHandle(Tools) ? Press_Drags : Press_Done;
    return Tool->Press ? Tool->Press(Tools) : Press_Drags;
}

// A handle that was pressed takes the rest of the gesture from the tool.
static const tool *ToolOfGesture(const toolbox *Tools) {
    static const tool HandleTool = {.Drag = DragHandle, .Release = DropHandle};
    static const tool SideTool = {.Drag = DragSide, .Release = DropSide, .Preview = PreviewResizing};
    if (IsSide(Tools->Gesture.Side))
        return &SideTool;
    return Tools->Gesture.Handle ? &HandleTool : &Tools->List.Items[Tools->Gesture.Tool];
}

static void BeginGesture(toolbox *Tools, const input_event *Event) {
    const tool *Tool = ToolAtMouse(Tools);
    Tools->Gesture = (gesture){.Tool = (u32)(Tool - Tools->List.Items),
                               .Button = Event->Button,
                               .StartMouse = Event->Mouse,
                               .Start = BoardAtMouse(Tools->Board)};
    Tools->Gesture.StartCell = ToolCellAtMouse(Tools);
    press_result Result = PressTool(Tools, Tool);
    Tools->Gesture.IsPanning = Result == Press_Pans;
    Tools->Gui->IsDraggingOnBoard = true;
    if (Result == Press_Done)
        EndGesture(Tools);
}

// The right button pans only once it has moved. Until then, releasing it opens a menu.
static b32 MayBeRightClick(const toolbox *Tools) {
    const gesture *Gesture = &Tools->Gesture;
    return Gesture->IsPanning && Gesture->Button == Button_Right && !Gesture->HasMoved &&
           !Tools->IsSpaceHeld && !IsPlaying(Tools->Board);
}

static void ContinueGesture(toolbox *Tools, const input_event *Event) {
    gesture *Gesture = &Tools->Gesture;
    const tool *Tool = ToolOfGesture(Tools);
    v2 Moved = SubtractV2(Event->Mouse, Gesture->StartMouse);
    // A side lies between two cells, so there the least tremble would reach another.
    b32 HasLeftCell = !IsSide(Gesture->Side) && !Gesture->IsPanning &&
                      !CellsMatch(CellAtMouse(Tools->Board), NearestCell(Gesture->Start));
    Gesture->HasMoved |= LengthV2(Moved) >= Scaled(&Tools->Gui->UI, DRAG_DISTANCE) || HasLeftCell;
    if (MayBeRightClick(Tools)) {
        if (Event->Kind == Event_MouseUp && Event->Button == Button_Right)
            OpenBoardMenu(Tools);
    } else if (Gesture->IsPanning) {
        PanBy(Tools->Board, Moved);
        Gesture->StartMouse = Event->Mouse;
    } else if (Tool->Drag && !Tool->Drag(Tools)) {
        // Only a failure goes to KeepStepIf. It reads the whole step, which may grow with every move.
        KeepStepIf(Tools->Board, false);
        CancelGesture(Tools);
        return;
    }
    if (Event->Kind != Event_MouseUp || Event->Button != Gesture->Button)
        return;
    if (!Gesture->IsPanning && Tool->Release)
        Tool->Release(Tools);
    EndGesture(Tools);
}

void HandleBoardMouse(toolbox *Tools, const input_event *Event) {
    if (Event->Kind == Event_Wheel)
        TurnWheelOnBoard(Tools->Board, Event);
    else if (Event->Kind == Event_MouseDown && !Tools->Gui->IsDraggingOnBoard)
        BeginGesture(Tools, Event);
    if (Tools->Gui->IsDraggingOnBoard)
        ContinueGesture(Tools, Event);
}

void FollowModifiers(toolbox *Tools) {
    if (HoldsHandle(Tools))
        ContinueGesture(Tools, &(input_event){.Kind = Event_MouseMove, .Mouse = Tools->Gui->UI.Mouse});
}

cursor_shape ChooseCursor(toolbox *Tools) {
    if (Tools->Gesture.IsPanning)
        return Cursor_Move;
    if (CurrentTool(Tools)->GetCursor && (Tools->Gui->IsDraggingOnBoard || IsHovering(Tools)))
        return CurrentTool(Tools)->GetCursor(Tools);
    return IsAtHandle(Tools) ? CursorOfHandle(Tools) : UICursor(&Tools->Gui->UI);
}

static const tool *FindToolToPreview(const toolbox *Tools) {
    if (Tools->Gesture.IsPanning || Tools->Gui->UI.Press.Target.Key)
        return NULL;
    return Tools->Gui->IsDraggingOnBoard ? ToolOfGesture(Tools) : ToolAtMouse(Tools);
}

void PlanToolPreview(toolbox *Tools) {
    const tool *Tool = FindToolToPreview(Tools);
    const medium *Medium = CurrentMedium(Tools);
    paint_area Area;
    if (Tool && Tool->FindArea && Medium->ShowInScene && CheckLayerPaintable(Tools->Board) &&
        Tool->FindArea(Tools, &Area))
        Medium->ShowInScene(Tools, &Area, ToolCellsInView(Tools));
}

void PreviewTool(toolbox *Tools, board_view View) {
    const tool *Tool = FindToolToPreview(Tools);
    if (Tool && Tool->Preview)
        Tool->Preview(Tools, View);
}
