#include "editor/tools/toolbox.h"

b32 HasReferences(const schema *Schema) {
    for (table_id Table = 0; Table < Schema->FirstArtTable; Table++)
        if (HasReferenceMembers(&Schema->Tables[Table]))
            return true;
    return false;
}

static b32 CanBeRoute(const inspection *Inspection, const field_path *Field) {
    value_type Type = TypeOfField(Field);
    return Type.Kind == Kind_Reference && Type.Target == Table_Entities && Type.Shape != Shape_Array &&
           FindField(ShownLevel(Inspection->Board), FirstRowShowing(Inspection, Field), Field);
}

static const field_path *ParseInspectedField(toolbox *Tools, text Spelling) {
    RefreshInspection(Tools->Inspection);
    return ParseFieldPath(InspectedLayout(Tools->Inspection), Spelling, &Tools->Gui->Scratch);
}

// The field that the user chose in the inspector or else, for an entity, its first reference.
static const field_path *ChooseRouteField(toolbox *Tools) {
    const inspection *Inspection = Tools->Inspection;
    const field_path *Chosen = ParseInspectedField(Tools, BufferText(&Tools->PickedField));
    if (Inspection->Rows.Count != 1)
        return NULL;
    if (Chosen && CanBeRoute(Inspection, Chosen))
        return Chosen;
    ForEachMember(Member, InspectedLayout(Inspection)) {
        field_path Field = {NULL, Member, WHOLE_VALUE};
        if (Inspection->Table == Table_Entities && CanBeRoute(Inspection, &Field))
            return CopyField(&Field, &Tools->Gui->Scratch);
    }
    return NULL;
}

route CurrentRoute(toolbox *Tools) {
    const inspection *Inspection = Tools->Inspection;
    const field_path *Field = ChooseRouteField(Tools);
    if (!Field)
        return (route){.Table = Inspection->Table};
    value_type Type = TypeOfField(Field);
    return (route){Field,
                   Field->Member,
                   IsListLike(&Type),
                   Inspection->Table,
                   Inspection->Rows.Items[0].Key,
                   ItemsOfField(ShownLevel(Tools->Board), FirstRowShowing(Inspection, Field), Field)};
}

b32 IsBeingPicked(toolbox *Tools, const field_path *Field) {
    if (IsToolChosen(Tools, "Point"))
        return Field && FieldPathsMatch(CurrentPointField(Tools), Field);
    return Field && IsToolChosen(Tools, "Route") && FieldPathsMatch(CurrentRoute(Tools).Field, Field);
}

void TogglePicking(toolbox *Tools, text Spelling) {
    const field_path *Field = ParseInspectedField(Tools, Spelling);
    b32 WasPicked = IsBeingPicked(Tools, Field);
    SetBuffer(&Tools->PickedField, Spelling);
    ChooseTool(Tools, WasPicked ? "Select" : IsPointField(Tools->Inspection, Field) ? "Point" : "Route");
}

b32 FindLegHandle(const level *Level, const route *Route, u32 Stop, point *At) {
    if (!Route->IsList || !Route->Member->Definition->Creates || (!Stop && Route->Table != Table_Entities))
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
    for (u32 Index = 0; Index < Route.Stops.Count && Route.IsList; Index++) {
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
