// The route tool, which sets references by clicking, and adds, moves and reorders a route's stops.
#include "editor/board/captions.h"
#include "editor/board/resizing.h"
#include "editor/tools/toolbox.h"

#define HANDLE_RADIUS 0.3
#define NO_STOP UINT32_MAX

typedef struct {
    u32 ID;
    u32 Index; // In the route.
    b32 IsNew; // This gesture created it.
} dragged_stop;

// The index of the last stop that is at a point and is not the entity Except. Or NO_STOP.
static u32 FindStopAt(board *Board, const route *Route, point At, u32 Except) {
    key_map IsThere = {0};
    PickEntities(Board, At);
    ForEach(const keyed_value, Picked, &Board->Picked)
        SetMapped(&IsThere, Picked->Value, Picked->Value != Except);
    u32 Left = Route->Stops.Count;
    while (Left && !GetMapped(&IsThere, ReferredID(Route->Stops, Left - 1)))
        Left--;
    FreeMap(&IsThere);
    return Left ? Left - 1 : NO_STOP;
}

// The top entity at a point that the member may refer to. Without a member, any will do.
static u32 PickTarget(board *Board, const member *Member, point At) {
    const level *Level = ShownLevel(Board);
    PickEntities(Board, At);
    for (u32 Left = Board->Picked.Count; Left; Left--) {
        u32 ID = Board->Picked.Items[Left - 1].Value;
        if (!Member || IsAmongTypes(LayoutOf(Level, Table_Entities), Member->Definition->RefersTo,
                                    FindRow(Level, Table_Entities, ID)))
            return ID;
    }
    return 0;
}

static row_writer WriterOfRoute(board *Board, const route *Route) {
    return (row_writer){&Board->Writer, Route->Table, Route->Key};
}

static b32 InsertStop(toolbox *Tools, const route *Route, u32 Index, u32 ID) {
    text Value = TextOf(ScratchFormat(Tools->Gui, "%u", ID));
    if (Route->IsList)
        return SpliceField(WriterOfRoute(Tools->Board, Route), Route->Field, Index, 0, Value);
    ChooseTool(Tools, "Select");
    return SetField(WriterOfRoute(Tools->Board, Route), Route->Field, Value);
}

static b32 MoveStop(const board *Board, level_writer *Writer, u32 ID, point To) {
    point At = CenterOfNew(Board, FindRow(Writer->Level, Table_Entities, ID), To);
    return MoveEntity(Writer, ID, (v2){(r32)At.X, (r32)At.Y});
}

static press_result CreateStop(toolbox *Tools, const route *Route, u32 Index) {
    board *Board = Tools->Board;
    dragged_stop *Dragged = GestureState(Tools, dragged_stop);
    const char *Type = Route->Member->Definition->Creates;
    point At = SnapPoint(Board, Tools->Gesture.Start);
    level_writer *Writer = BeginStep(Board, "Add %s", Type);
    Dragged->ID = CreateEntityInLayer(Board, TextOf(Type), (v2){(r32)At.X, (r32)At.Y});
    Dragged->IsNew = true;
    b32 Ok = Dragged->ID && MoveStop(Board, Writer, Dragged->ID, Tools->Gesture.Start) &&
             InsertStop(Tools, Route, Index, Dragged->ID);
    return KeepStepIf(Board, Ok) ? Press_Drags : Press_Done;
}

static u32 FindLegAt(const level *Level, const route *Route, point At) {
    point Handle;
    for (u32 Index = 0; Index < Route->Stops.Count; Index++)
        if (FindLegHandle(Level, Route, Index, &Handle) &&
            hypot(Handle.X - At.X, Handle.Y - At.Y) <= HANDLE_RADIUS)
            return Index;
    return Route->Stops.Count;
}

static press_result PressOnRoute(toolbox *Tools) {
    board *Board = Tools->Board;
    point At = Tools->Gesture.Start;
    dragged_stop *Dragged = GestureState(Tools, dragged_stop);
    route Route = CurrentRoute(Tools);
    u32 Stop = Route.Member ? FindStopAt(Board, &Route, At, 0) : NO_STOP;
    u32 Top = PickTarget(Board, Route.Member, At);
    if (!Route.Member && Top) {
        SelectOnly(ShownDocument(Board), Table_Entities, Top);
    } else if (!Route.Member || (IsRightDrag(Tools) && Stop == NO_STOP)) {
        ExplainLayersAt(Board, At, false);
    } else if (IsRightDrag(Tools)) {
        BeginStep(Board, "Remove from %s", Route.Member->Name.Data);
        KeepStepIf(Board, RemoveFieldItem(WriterOfRoute(Board, &Route), Route.Field, Stop));
    } else if (Stop != NO_STOP && !(Tools->Gui->Modifiers & Modifier_Shift)) {
        Dragged->ID = ReferredID(Route.Stops, Stop);
        Dragged->Index = Stop;
        return Press_Drags;
    } else if (Top) {
        BeginStep(Board, "Add to %s", Route.Member->Name.Data);
        KeepStepIf(Board, InsertStop(Tools, &Route, Route.Stops.Count, Top));
    } else if (Route.Member->Definition->Creates) {
        return CreateStop(Tools, &Route, FindLegAt(ShownLevel(Board), &Route, At));
    } else if (!ExplainLayersAt(Board, At, false)) {
        const char *Types = Route.Member->Definition->RefersTo;
        ShowWarning(Tools->Gui, "%s takes %s%s.", CaptionOfMember(&Tools->Gui->Scratch, Route.Member),
                    Types ? "only these: " : "an entity", Types ? Types : "");
    }
    return Press_Done;
}

static b32 DragStop(toolbox *Tools) {
    const dragged_stop *Dragged = GestureState(Tools, dragged_stop);
    if (!Tools->Gesture.HasMoved)
        return true;
    if (!Dragged->IsNew)
        AbandonStep(ShownDocument(Tools->Board));
    level_writer *Writer = BeginStep(Tools->Board, Dragged->IsNew ? "Add a stop" : "Move a stop");
    return MoveStop(Tools->Board, Writer, Dragged->ID, BoardAtMouse(Tools->Board));
}

// A stop that is dropped on another goes back to where it was, and takes the other's place in the order.
static void DropStop(toolbox *Tools) {
    board *Board = Tools->Board;
    if (CancelIfOffBoard(Tools))
        return;
    const dragged_stop *Dragged = GestureState(Tools, dragged_stop);
    route Route = CurrentRoute(Tools);
    if (!Route.Member || Dragged->IsNew || !Tools->Gesture.HasMoved)
        return;
    u32 Other = FindStopAt(Board, &Route, BoardAtMouse(Board), Dragged->ID);
    if (Other == NO_STOP)
        return;
    AbandonStep(ShownDocument(Board));
    BeginStep(Board, "Reorder %s", Route.Member->Name.Data);
    KeepStepIf(Board, MoveFieldItem(WriterOfRoute(Board, &Route), Route.Field, Dragged->Index, Other));
}

static void PreviewRoute(toolbox *Tools, board_view View) {
    if (!IsHovering(Tools) || PreviewEntityAtMouse(Tools, View, Tools->Gui->UI.Theme->Accent))
        return;
    const member *Member = CurrentRoute(Tools).Member;
    if (Member && Member->Definition->Creates)
        PreviewNewRow(Tools, View, Table_Entities, TextOf(Member->Definition->Creates));
}

static const char *GetRouteHint(toolbox *Tools) {
    route Route = CurrentRoute(Tools);
    if (!Route.Member)
        return "Click the entity whose route or references you want to set";
    if (!Route.IsList)
        return "Click the entity to refer to";
    return Route.Member->Definition->Creates
               ? "Click to add a stop, + to insert one · Drag to move, or onto another to reorder · Right-click removes"
               : "Click an entity to add it · Right-click removes it";
}

tool DescribeRouteTool(void) {
    return (tool){"Route",
                  "t",
                  "Edit the selected entity's route or references",
                  .GetHint = GetRouteHint,
                  .IsAvailable = HasReferences,
                  .Symbol = Symbol_Route,
                  .StartsGroup = true,
                  .Press = PressOnRoute,
                  .Drag = DragStop,
                  .Release = DropStop,
                  .Preview = PreviewRoute};
}
