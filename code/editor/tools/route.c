#include "editor/tools/toolbox.h"

b32 HasReferences(const schema *Schema) {
    for (table_id Table = 0; Table < Schema->TableCount; Table++)
        if (HasReferenceMembers(&Schema->Tables[Table]))
            return true;
    return false;
}

// The member that the user chose in the inspector or else, for an entity, its first reference.
route CurrentRoute(toolbox *Tools) {
    const level *Level = ShownLevel(Tools->Board);
    inspection *Inspection = Tools->Inspection;
    RefreshInspection(Inspection);
    route Route = {.Table = Inspection->Table};
    if (Inspection->Rows.Count != 1)
        return Route;
    Route.Key = Inspection->Rows.Items[0].Key;
    ForEachMember(Member, InspectedLayout(Inspection)) {
        b32 IsChosen = TextsMatch(Member->Name, BufferText(&Tools->RouteMember));
        if (Member->Type.Kind == Kind_Reference && Member->Type.Shape != Shape_Array &&
            SummaryOf(Inspection, Member)->IsShown &&
            (IsChosen || (!Route.Member && Route.Table == Table_Entities)))
            Route.Member = Member;
    }
    if (Route.Member)
        Route.Stops = ItemsOf(&Level->Pool, &Route.Member->Type,
                              FindRow(Level, Route.Table, Route.Key) + Route.Member->Offset);
    return Route;
}

const member *MemberBeingPicked(toolbox *Tools) {
    return IsToolChosen(Tools, "Route") ? CurrentRoute(Tools).Member : NULL;
}

void TogglePicking(toolbox *Tools, text MemberName) {
    const member *Picked = MemberBeingPicked(Tools);
    SetBuffer(&Tools->RouteMember, MemberName);
    ChooseTool(Tools, Picked && TextsMatch(Picked->Name, MemberName) ? "Select" : "Route");
}

b32 FindLegHandle(const level *Level, const route *Route, u32 Stop, point *At) {
    if (Route->Member->Type.Shape != Shape_List || !Route->Member->Definition->Creates ||
        (!Stop && Route->Table != Table_Entities))
        return false;
    const u8 *From = FindRow(Level, Table_Entities, Stop ? ReferredID(Route->Stops, Stop - 1) : Route->Key);
    const u8 *To = FindRow(Level, Table_Entities, ReferredID(Route->Stops, Stop));
    if (!From || !To)
        return false;
    v2 A = PosOf(Level, From), B = PosOf(Level, To);
    *At = (point){((r64)A.X + B.X) / 2, ((r64)A.Y + B.Y) / 2};
    return LengthV2(SubtractV2(A, B)) >= 1.9F;
}

void PaintStops(toolbox *Tools, board_view View) {
    board *Board = Tools->Board;
    gui *Gui = Tools->Gui;
    b32 IsPicking = IsToolChosen(Tools, "Route"), IsFar = View.CellSize < SMALLEST_MARKED_CELL;
    route Route = IsPicking || !IsFar ? CurrentRoute(Tools) : (route){0};
    if (Route.Member && IsFar)
        PaintReferences(Board, View, Route.Table, Route.Key, true);
    for (u32 Index = 0; Index < Route.Stops.Count && Route.Member->Type.Shape == Shape_List; Index++) {
        u32 ID = ReferredID(Route.Stops, Index), Visits = 0;
        point Handle;
        if (!FindShownEntity(Board, ID))
            continue;
        for (u32 Earlier = Index - Minimum(Index, 64); Earlier < Index; Earlier++)
            Visits += ReferredID(Route.Stops, Earlier) == ID;
        rect Rect = EntityOnScreen(Board, View, ID);
        v2 Corner = {Rect.X + Rect.W * 0.8F, Rect.Y + Rect.H * 0.2F + (r32)Visits * Scaled(&Gui->UI, 16)};
        PaintBadge(Gui, Corner, ScratchFormat(Gui, "%u", Index + 1), Gui->UI.Theme->Accent,
                   Gui->UI.Theme->OnAccent);
        if (IsPicking && FindLegHandle(ShownLevel(Board), &Route, Index, &Handle))
            PaintBadge(Gui, BoardToScreen(View, Handle), "+", REFERENCE_COLOR, (color)RGB_COLOR(0xFFFFFF));
    }
}
