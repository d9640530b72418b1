#include "editor/board/captions.h"
#include "editor/tools/toolbox.h"

// The handles of the one inspected row. They are in the toolbox's Handles.
static const handle_list *ListInspectedHandles(toolbox *Tools) {
    inspection *Inspection = Tools->Inspection;
    Tools->Handles.Count = 0;
    RefreshInspection(Inspection);
    if (Inspection->Rows.Count == 1 && !IsPlaying(Tools->Board))
        ListHandles(Tools->Board, Inspection->Table, Inspection->Rows.Items[0].Key, &Tools->Handles);
    return &Tools->Handles;
}

static b32 IsNearMouse(const toolbox *Tools, point At) {
    v2 Away = SubtractV2(BoardToScreen(BoardView(Tools->Board), At), Tools->Gui->UI.Mouse);
    return LengthV2(Away) <= Scaled(&Tools->Gui->UI, HANDLE_PIXELS);
}

// Returns the handle's index plus one, or 0. A press in the middle of an entity moves the entity, even if it
// has a point there.
static u32 FindHandleAtMouse(toolbox *Tools) {
    const handle_list *Handles = ListInspectedHandles(Tools);
    const level *Level = ShownLevel(Tools->Board);
    u32 Left = Handles->Count, ID = OnlySelectedEntity(ShownDocument(Tools->Board));
    if (Left && ID && IsToolChosen(Tools, "Select") &&
        IsNearMouse(Tools, PointOf(PosOf(Level, FindRow(Level, Table_Entities, ID)))))
        return 0;
    while (Left && !IsNearMouse(Tools, Handles->Items[Left - 1].At))
        Left--;
    return Left;
}

// Names the step, and returns the inspected row to write to.
static row_writer BeginHandleStep(toolbox *Tools, const char *Verb, const field_path *Field) {
    return (row_writer){BeginStep(Tools->Board, "%s %s", Verb, Field->Member->Name.Data),
                        Tools->Inspection->Table, Tools->Inspection->Rows.Items[0].Key};
}

static text FormatHandleItem(toolbox *Tools, const member *Member, const u8 *Item) {
    value_type Type = ItemTypeOf(&Member->Type);
    Tools->Gui->Text.Size = 0;
    AppendValue(&Tools->Gui->Text, &ShownLevel(Tools->Board)->Pool, &Type, Item, Enums_AsNames);
    return PushText(&Tools->Gui->Scratch, BufferText(&Tools->Gui->Text));
}

b32 PutPointAtMouse(toolbox *Tools, const field_path *Field, b32 IsNew) {
    const member *Member = Field->Member;
    const level *Level = ShownLevel(Tools->Board);
    row_writer To = BeginHandleStep(Tools, IsNew ? "Add to" : "Move", Field);
    const u8 *Row = FindRow(Level, To.Table, To.Key), *Old = IsNew ? NULL : FindField(Level, Row, Field);
    u8 *Item = PushBytes(&Tools->Gui->Scratch, Member->Type.ItemSize);
    if (Old) // A third axis keeps its value.
        memcpy(Item, Old, Member->Type.ItemSize);
    point At = SnapPoint(Tools->Board, BoardAtMouse(Tools->Board));
    if (!StoreBoardPoint(LayoutOf(Level, To.Table), Row, Member, (v2){(r32)At.X, (r32)At.Y}, Item))
        return Fail(&To.Writer->Problem, "%s cannot hold a point that is there", Member->Name.Data);
    field_path List = ItemOfField(Field, WHOLE_VALUE);
    text Value = FormatHandleItem(Tools, Member, Item);
    return IsNew ? SpliceField(To, &List, Field->Item, 0, Value) : SetField(To, Field, Value);
}

// The angle is from 0 up to a full turn, or negative where the member's range or type asks for that.
static b32 TurnTowardsMouse(toolbox *Tools, const handle *Handle) {
    const member *Member = Handle->Field.Member;
    point Mouse = BoardAtMouse(Tools->Board);
    r64 Step = IsMovingFreely(Tools->Board) ? 1 : ANGLE_STEP;
    r64 Degrees = atan2(Mouse.Y - Handle->From.Y, Mouse.X - Handle->From.X) * DEGREES_PER_RADIAN;
    r64 Angle = fmod(round(Degrees / Step) * Step + 360, 360) * (FullTurnOf(Member) / 360);
    r64 Min = Member->Definition->Min, Max = Member->Definition->Max;
    if (HasRange(Member) && Angle > Max && Angle - Max > Min - (Angle - FullTurnOf(Member)))
        Angle -= FullTurnOf(Member);
    u8 Item[sizeof(r64)];
    if (!StoreNumber(&Member->Type, Item, 0, HasRange(Member) ? Clamp(Angle, Min, Max) : Angle) &&
        Member->Type.Kind == Kind_Signed && Angle > FullTurnOf(Member) / 2)
        StoreNumber(&Member->Type, Item, 0, Angle - FullTurnOf(Member));
    return SetField(BeginHandleStep(Tools, "Turn", &Handle->Field), &Handle->Field,
                    FormatHandleItem(Tools, Member, Item));
}

b32 PressHandle(toolbox *Tools) {
    u32 Found = FindHandleAtMouse(Tools);
    if (!Found && !IsRightDrag(Tools)) {
        Tools->Gesture.Side = FindSideAtMouse(Tools);
        return IsSide(Tools->Gesture.Side);
    }
    if (!Found || !IsRightDrag(Tools)) {
        Tools->Gesture.Handle = Found;
        return Found != 0;
    }
    const handle *Handle = &Tools->Handles.Items[Found - 1];
    field_path List = ItemOfField(&Handle->Field, WHOLE_VALUE);
    if (Handle->Kind != Handle_Point || !IsListLike(&List.Member->Type))
        return false;
    KeepStepIf(Tools->Board,
               RemoveFieldItem(BeginHandleStep(Tools, "Remove from", &List), &List, Handle->Field.Item));
    return true;
}

b32 DragHandle(toolbox *Tools) {
    AbandonStep(ShownDocument(Tools->Board)); // The handles are then as they were at the press.
    const handle_list *Handles = ListInspectedHandles(Tools);
    if (Tools->Gesture.Handle > Handles->Count) // A reload has changed the game's structs.
        return true;
    const handle *Handle = &Handles->Items[Tools->Gesture.Handle - 1];
    if (!Tools->Gesture.HasMoved && Handle->Kind != Handle_NewPoint)
        return true;
    return Handle->Kind == Handle_Angle
               ? TurnTowardsMouse(Tools, Handle)
               : PutPointAtMouse(Tools, &Handle->Field, Handle->Kind == Handle_NewPoint);
}

// A mere click on a point selects the entity that is under it, which the handle would otherwise hide.
void DropHandle(toolbox *Tools) {
    if (CancelIfOffBoard(Tools) || Tools->Gesture.HasMoved || !IsToolChosen(Tools, "Select") ||
        Tools->Gesture.Handle > Tools->Handles.Count ||
        Tools->Handles.Items[Tools->Gesture.Handle - 1].Kind != Handle_Point)
        return;
    u32 ID = PickEntities(Tools->Board, Tools->Gesture.Start);
    if (ID)
        SelectOnly(ShownDocument(Tools->Board), Table_Entities, ID);
}

// The handle that is being dragged, or else the one that a press would take.
typedef struct {
    const handle *Handle; // Null if it is none of a point or an angle.
    cell Side;            // See the gesture's.
} active_handle;

static active_handle FindActiveHandle(toolbox *Tools) {
    u32 Number = Tools->Gesture.Handle;
    cell Side = Tools->Gesture.Side;
    if (IsHovering(Tools) && CurrentTool(Tools)->UsesHandles && !Tools->IsSpaceHeld &&
        !Tools->Gui->UI.Press.Target.Key) {
        Number = FindHandleAtMouse(Tools);
        Side = Number ? Side : FindSideAtMouse(Tools);
    }
    if (!Number || Number > ListInspectedHandles(Tools)->Count)
        return (active_handle){NULL, Side};
    return (active_handle){.Handle = &Tools->Handles.Items[Number - 1]};
}

b32 IsAtHandle(toolbox *Tools) {
    active_handle Active = FindActiveHandle(Tools);
    return Active.Handle || IsSide(Active.Side);
}

cursor_shape CursorOfHandle(toolbox *Tools) {
    active_handle Active = FindActiveHandle(Tools);
    return Active.Handle ? Cursor_Hand : CursorOfSide(Active.Side);
}

const char *HintOfHandle(toolbox *Tools) {
    active_handle Active = FindActiveHandle(Tools);
    b32 Snaps = !Tools->Board->MovesFreely;
    if (IsSide(Active.Side))
        return ScratchFormat(Tools->Gui,
                             "Drag to resize · Shift keeps the proportions · Alt %s · Esc cancels",
                             Snaps ? "resizes freely" : "snaps to cells");
    if (Active.Handle && Active.Handle->Kind == Handle_Angle)
        return ScratchFormat(Tools->Gui, "Drag to turn · Alt turns by %d° · Esc cancels",
                             Snaps ? 1 : ANGLE_STEP);
    return NULL;
}

static void PaintAngleReadout(gui *Gui, const handle *Handle) {
    const char *Label = CaptionOfMember(&Gui->Scratch, Handle->Field.Member);
    v2 Away = {(r32)(Handle->At.X - Handle->From.X), (r32)(Handle->At.Y - Handle->From.Y)};
    PaintReadout(Gui, ScratchFormat(Gui, "%s %.7g°", Label, round(Handle->Degrees * 10) / 10 + 0.0), Away);
}

void PaintInspectedHandles(toolbox *Tools, board_view View) {
    ui *UI = &Tools->Gui->UI;
    if (View.CellSize >= SMALLEST_MARKED_CELL && !Tools->Board->HidesReferences && !IsPlaying(Tools->Board))
        PaintAllPaths(Tools->Board, View);
    if (!CurrentTool(Tools)->UsesHandles)
        return;
    ListInspectedHandles(Tools);
    active_handle Active = FindActiveHandle(Tools);
    b32 IsAtAngle = Active.Handle && Active.Handle->Kind == Handle_Angle;
    if (IsAtAngle && Tools->Gesture.Handle)
        PaintProtractor(Tools->Board, View, Active.Handle);
    else if (!Tools->Gesture.HasMoved || !Tools->Board->Drag.IsActive)
        PaintSizeHandles(Tools, Active.Side);
    PaintHandles(Tools->Board, View, &Tools->Handles);
    if (Active.Handle && !Tools->Gesture.Handle) {
        r32 Size = Scaled(UI, 3 * HANDLE_PIXELS);
        rect Ring = RectAround(BoardToScreen(View, Active.Handle->At), (v2){Size, Size});
        PaintRounded(UI->Painter, Ring, Size, Scaled(UI, 2), UI->Theme->Accent);
    }
    if (IsAtAngle)
        PaintAngleReadout(Tools->Gui, Active.Handle);
}
