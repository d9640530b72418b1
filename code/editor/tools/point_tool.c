// The point tool, which sets a point, or adds to a list of them, with a click. Its handles work too.
#include "editor/board/captions.h"
#include "editor/tools/toolbox.h"

#include "meta/leaves.h"

static b32 HasPoints(const schema *Schema) {
    for (table_id Table = 0; Table < Schema->TableCount; Table++)
        ForEachMember(Member, &Schema->Tables[Table])
            if (HasLeafMember(Member, IsPointMember))
                return true;
    return false;
}

b32 IsPointField(const inspection *Inspection, const field_path *Field) {
    return Field && IsPointMember(Field->Member) && TypeOfField(Field).Shape != Shape_Array &&
           FindField(ShownLevel(Inspection->Board), FirstRowShowing(Inspection, Field), Field);
}

// The field that the user chose in the inspector, or else the row's first list of points, or its first point.
const field_path *CurrentPointField(toolbox *Tools) {
    inspection *Inspection = Tools->Inspection;
    RefreshInspection(Inspection);
    const struct_layout *Layout = InspectedLayout(Inspection);
    const field_path *Best = ParseFieldPath(Layout, BufferText(&Tools->PickedField), &Tools->Gui->Scratch);
    if (Inspection->Rows.Count != 1 || IsPointField(Inspection, Best))
        return Inspection->Rows.Count == 1 ? Best : NULL;
    Best = NULL;
    ForEachMember(Member, Layout) {
        field_path Field = {NULL, Member, WHOLE_VALUE};
        if (Inspection->Table != Table_Settings && IsPointField(Inspection, &Field) &&
            (!Best || (IsListLike(&Member->Type) && !IsListLike(&Best->Member->Type))))
            Best = CopyField(&Field, &Tools->Gui->Scratch);
    }
    return Best;
}

static b32 IsListField(const field_path *Field) {
    return Field->Item == WHOLE_VALUE && IsListLike(&Field->Member->Type);
}

static press_result PressForPoint(toolbox *Tools) {
    if (CurrentPointField(Tools))
        return IsRightDrag(Tools) ? Press_Pans : Press_Drags;
    u32 ID = PickEntities(Tools->Board, Tools->Gesture.Start);
    if (ID)
        SelectOnly(ShownDocument(Tools->Board), Table_Entities, ID);
    else
        ExplainLayersAt(Tools->Board, Tools->Gesture.Start, false);
    return Press_Done;
}

static b32 DragNewPoint(toolbox *Tools) {
    AbandonStep(ShownDocument(Tools->Board));
    const field_path *Field = CurrentPointField(Tools);
    if (!Field || !IsListField(Field))
        return !Field || PutPointAtMouse(Tools, Field, false);
    value_items Items =
        ItemsOfField(ShownLevel(Tools->Board), FirstRowShowing(Tools->Inspection, Field), Field);
    field_path End = ItemOfField(Field, Items.Count);
    return PutPointAtMouse(Tools, &End, true);
}

static void DropNewPoint(toolbox *Tools) {
    const field_path *Field = CancelIfOffBoard(Tools) ? NULL : CurrentPointField(Tools);
    if (Field && !IsListField(Field))
        ChooseTool(Tools, "Select");
}

static void PreviewNewPoint(toolbox *Tools, board_view View) {
    color Accent = Tools->Gui->UI.Theme->Accent;
    if (!IsHovering(Tools))
        return;
    if (!CurrentPointField(Tools)) {
        PreviewEntityAtMouse(Tools, View, Accent);
        return;
    }
    r32 Size = Scaled(&Tools->Gui->UI, 2 * HANDLE_PIXELS);
    v2 At = BoardToScreen(View, SnapPoint(Tools->Board, BoardAtMouse(Tools->Board)));
    PaintRounded(&Tools->Gui->Painter, RectAround(At, (v2){Size, Size}), Size, 0, WithAlpha(Accent, 0.6F));
}

static const char *GetPointHint(toolbox *Tools) {
    const field_path *Field = CurrentPointField(Tools);
    if (!Field)
        return "Click the entity whose points you want to set";
    return ScratchFormat(
        Tools->Gui,
        IsListField(Field)
            ? "Click to add to %s, + to insert · Drag to move · Right-click removes · Alt places freely"
            : "Click to set %s · Alt places freely",
        CaptionOfField(&Tools->Gui->Scratch, Field));
}

tool DescribePointTool(void) {
    return (tool){"Point",
                  "o",
                  "Set the selected entity's points",
                  .GetHint = GetPointHint,
                  .IsAvailable = HasPoints,
                  .UsesHandles = true,
                  .Symbol = Symbol_Point,
                  .Press = PressForPoint,
                  .Drag = DragNewPoint,
                  .Release = DropNewPoint,
                  .Preview = PreviewNewPoint};
}
