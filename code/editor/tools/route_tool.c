#include "editor/tools/route_tool.h"

#include "document/layers.h"
#include "document/selection.h"
#include "document/steps.h"
#include "editor/board/camera.h"
#include "editor/board/inspection.h"
#include "editor/core/dialog.h"
#include "editor/tools/select_tool.h"
#include "level/references.h"

#define HANDLE_RADIUS 0.3
#define NO_STOP UINT32_MAX

route CurrentRoute(editor *Editor) {
    const level *Level = Editor->Document->Level;
    RefreshInspected(Editor);
    route Route = {.Table = Editor->Cache.InspectedTable};
    if (Editor->Cache.Inspected.Count != 1)
        return Route;
    Route.Key = Editor->Cache.Inspected.Items[0].Key;
    const struct_layout *Layout = Level->Tables[Route.Table].Layout;
    for (const member *Member = Layout->Members; Member < Layout->Members + Layout->MemberCount; Member++) {
        b32 IsChosen = TextsMatch(Member->Name, BufferText(&Editor->Tools.RouteMember));
        if (Member->Type.Kind == Kind_Reference && SummaryOf(Editor, Member)->IsShown &&
            (IsChosen || (!Route.Member && Route.Table == Table_Entities)))
            Route.Member = Member;
    }
    if (Route.Member)
        Route.Stops = ItemsOf(&Level->Pool, &Route.Member->Type,
                              FindRow(Level, Route.Table, Route.Key) + Route.Member->Offset);
    return Route;
}

void PickOnBoard(editor *Editor, text MemberName) {
    const member *Picked = Editor->Tools.Tool == Tool_Route ? CurrentRoute(Editor).Member : NULL;
    b32 WasPicking = Picked && TextsMatch(Picked->Name, MemberName);
    SetBuffer(&Editor->Tools.RouteMember, MemberName);
    Editor->Tools.Tool = WasPicking ? Tool_Select : Tool_Route;
}

b32 FindLegHandle(const editor *Editor, const route *Route, u32 Stop, point *At) {
    const level *Level = Editor->Document->Level;
    if (!Route->Member->Type.IsList || !Route->Member->Definition->Creates ||
        (!Stop && Route->Table != Table_Entities))
        return false;
    const u8 *From = FindRow(Level, Table_Entities, Stop ? ReferenceAt(Route->Stops, Stop - 1) : Route->Key);
    const u8 *To = FindRow(Level, Table_Entities, ReferenceAt(Route->Stops, Stop));
    if (!From || !To)
        return false;
    v2 A = PosOf(Level, From), B = PosOf(Level, To);
    *At = (point){((r64)A.X + B.X) / 2, ((r64)A.Y + B.Y) / 2};
    return LengthV2(SubtractV2(A, B)) >= 1.9F;
}

// The last place in the route of an entity at a point, other than Except.
static u32 FindStopAt(editor *Editor, const route *Route, point At, u32 Except) {
    key_map IsThere = {0};
    PickEntities(Editor, At);
    for (u32 Index = 0; Index < Editor->Picked.Count; Index++)
        SetMapped(&IsThere, Editor->Picked.Items[Index].Value, Editor->Picked.Items[Index].Value != Except);
    u32 Left = Route->Stops.Count;
    while (Left && !GetMapped(&IsThere, ReferenceAt(Route->Stops, Left - 1)))
        Left--;
    FreeMap(&IsThere);
    return Left ? Left - 1 : NO_STOP;
}

static b32 InsertStop(editor *Editor, const route *Route, u32 Index, u32 ID) {
    text Value = TextOf(PushFormat(&Editor->Scratch, "%u", ID));
    if (Route->Member->Type.IsList)
        return SpliceList(&Editor->Writer, Route->Table, Route->Key, Route->Member, Index, 0, Value);
    Editor->Tools.Tool = Tool_Select;
    return SetValue(&Editor->Writer, Route->Table, Route->Key, Route->Member, Value);
}

static gesture_kind CreateStop(editor *Editor, const route *Route, u32 Index) {
    gesture *Gesture = &Editor->Gesture;
    const char *Type = Route->Member->Definition->Creates;
    point At = SnapPoint(Editor, Gesture->Start);
    Gesture->Subject =
        CreateEntity(BeginStep(Editor, "Add %s", Type), TextOf(Type), (v2){(r32)At.X, (r32)At.Y});
    Gesture->IsNewStop = true;
    return KeepStepIf(Editor, Gesture->Subject && InsertStop(Editor, Route, Index, Gesture->Subject))
               ? Gesture_Stop
               : Gesture_None;
}

static u32 FindLegAt(const editor *Editor, const route *Route, point At) {
    for (u32 Index = 0; Index < Route->Stops.Count; Index++) {
        point Handle;
        if (FindLegHandle(Editor, Route, Index, &Handle) &&
            hypot(Handle.X - At.X, Handle.Y - At.Y) <= HANDLE_RADIUS)
            return Index;
    }
    return Route->Stops.Count;
}

static u32 PickTarget(editor *Editor, const member *Member, point At) {
    const level *Level = Editor->Document->Level;
    PickEntities(Editor, At);
    for (u32 Left = Editor->Picked.Count; Left; Left--) {
        u32 ID = Editor->Picked.Items[Left - 1].Value;
        if (!Member || IsAmongTypes(Level->Tables[Table_Entities].Layout, Member->Definition->RefersTo,
                                    FindRow(Level, Table_Entities, ID)))
            return ID;
    }
    return 0;
}

gesture_kind PressOnRoute(editor *Editor) {
    gesture *Gesture = &Editor->Gesture;
    route Route = CurrentRoute(Editor);
    u32 Stop = Route.Member ? FindStopAt(Editor, &Route, Gesture->Start, 0) : NO_STOP;
    u32 Top = PickTarget(Editor, Route.Member, Gesture->Start);
    if (!Route.Member) {
        if (Top)
            SelectOnly(Editor, Table_Entities, Top);
        else
            ExplainLayersAt(Editor, Gesture->Start, false);
    } else if (Gesture->Button == Button_Right) {
        if (Stop != NO_STOP)
            KeepStepIf(Editor, RemoveItem(BeginStep(Editor, "Remove from %s", Route.Member->Name.Data),
                                          Route.Table, Route.Key, Route.Member, Stop));
        else
            ExplainLayersAt(Editor, Gesture->Start, false);
    } else if (Stop != NO_STOP && !(Editor->Modifiers & Modifier_Shift)) {
        Gesture->Subject = ReferenceAt(Route.Stops, Stop);
        Gesture->StopIndex = Stop;
        return Gesture_Stop;
    } else if (Top) {
        BeginStep(Editor, "Add to %s", Route.Member->Name.Data);
        KeepStepIf(Editor, InsertStop(Editor, &Route, Route.Stops.Count, Top));
    } else if (Route.Member->Definition->Creates) {
        return CreateStop(Editor, &Route, FindLegAt(Editor, &Route, Gesture->Start));
    } else if (!ExplainLayersAt(Editor, Gesture->Start, false)) {
        const char *Types = Route.Member->Definition->RefersTo;
        ShowNotice(Editor, "%s takes %s%s.", Route.Member->Name.Data, Types ? "only these: " : "an entity",
                   Types ? Types : "");
    }
    return Gesture_None;
}

b32 DragStop(editor *Editor) {
    const gesture *Gesture = &Editor->Gesture;
    point At = SnapPoint(Editor, BoardAtMouse(Editor));
    if (!Gesture->IsNewStop)
        AbandonStep(Editor);
    level_writer *Writer = BeginStep(Editor, Gesture->IsNewStop ? "Add a stop" : "Move a stop");
    return MoveEntity(Writer, Gesture->Subject, (v2){(r32)At.X, (r32)At.Y});
}

// Dropped on another stop, it goes back to where it was and takes that one's place in the order.
void DropStop(editor *Editor) {
    const gesture *Gesture = &Editor->Gesture;
    route Route = CurrentRoute(Editor);
    if (!Route.Member || Gesture->IsNewStop || !Gesture->HasMoved)
        return;
    u32 Other = FindStopAt(Editor, &Route, BoardAtMouse(Editor), Gesture->Subject);
    if (Other == NO_STOP)
        return;
    AbandonStep(Editor);
    level_writer *Writer = BeginStep(Editor, "Reorder %s", Route.Member->Name.Data);
    KeepStepIf(Editor, MoveListItem(Writer, Route.Table, Route.Key, Route.Member, Gesture->StopIndex, Other));
}

b32 HasReferences(const editor *Editor) {
    for (table_id Table = 0; Table < Table_Count; Table++)
        if (HasReferenceMembers(&Editor->Schema->Tables[Table]))
            return true;
    return false;
}
