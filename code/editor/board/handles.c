#include "editor/board/handles.h"
#include "editor/board/captions.h"

#include "editor/board/actions.h"
#include "editor/board/marks.h"
#include "meta/leaves.h"

#define MAX_HANDLES 2000         // Of one row. The inspector has the rest.
#define ANGLE_CLEARANCE 0.3      // In cells, between a row's edge and its angle's handle.
#define LEAST_ANGLE_CLEARANCE 18 // In unscaled pixels.
#define SHORTEST_SPLIT_LEG 1.5
#define HANDLE_COLOR ((color)RGB_COLOR(0xD9539B))

typedef struct {
    board *Board;
    const struct_layout *Layout;
    const u8 *Row;
    b32 HasCenter; // False for a row that is not on the board, such as the settings.
    point Center;
    handle_list *Out;
} handle_lister;

// The game draws such points itself, and they need not start from their row: they may be its outline.
static b32 IsShownByGame(const field_path *Field) {
    return (Field->Member->Definition->Flags & Member_HasGuides) != 0;
}

static void ListPoints(handle_lister *Lister, const field_path *Field, value_items Items) {
    const value_type *Type = &Field->Member->Type;
    b32 CanGrow = Type->Shape == Shape_List || (Type->Shape == Shape_Counted && Items.Count < Type->Length);
    point From = Lister->Center, First = From;
    for (u32 Index = 0; Index < Items.Count && Lister->Out->Count < MAX_HANDLES; Index++) {
        point At = PointOf(PointOnBoard(Lister->Layout, Lister->Row, Field->Member, ItemAt(Items, Index)));
        field_path Item = Type->Shape == Shape_One ? *Field : ItemOfField(Field, Index);
        if (!Index && (!Lister->HasCenter || IsShownByGame(Field)))
            From = At;
        point Middle = {(From.X + At.X) / 2, (From.Y + At.Y) / 2};
        if (CanGrow && hypot(At.X - From.X, At.Y - From.Y) >= SHORTEST_SPLIT_LEG)
            PushItem(Lister->Out, (handle){Handle_NewPoint, Item, Middle, Middle, .To = Middle});
        First = Index ? First : At;
        b32 ClosesLoop = Index + 1 == Items.Count && (Field->Member->Definition->Flags & Member_IsLoop);
        PushItem(Lister->Out, (handle){Handle_Point, Item, At, From, .To = ClosesLoop ? First : At});
        From = At;
    }
}

// The handle keeps its distance from the row's box, and so from the handles that resize that.
static void ListAngle(handle_lister *Lister, const field_path *Field, const u8 *Value) {
    r64 Pixel = Lister->Board->Gui->UI.Scale / BoardView(Lister->Board).CellSize;
    r64 Degrees = LoadNumber(&Field->Member->Type, Value, 0) * (360 / FullTurnOf(Field->Member));
    point Along = {cos(fmod(Degrees, 360) / DEGREES_PER_RADIAN),
                   sin(fmod(Degrees, 360) / DEGREES_PER_RADIAN)};
    v2 Size = SizeInEffect(Lister->Layout, Lister->Row);
    r64 Clearance = Maximum(ANGLE_CLEARANCE, LEAST_ANGLE_CLEARANCE * Pixel);
    point Half = {Maximum(Size.X, SMALLEST_PICK_SIZE) / 2 + Clearance,
                  Maximum(Size.Y, SMALLEST_PICK_SIZE) / 2 + Clearance};
    r64 Reach = 1 / Maximum(fabs(Along.X) / Half.X, fabs(Along.Y) / Half.Y);
    Reach = Minimum(Reach, hypot(Half.X - Clearance, Half.Y - Clearance) + Clearance);
    point At = {Lister->Center.X + Reach * Along.X, Lister->Center.Y + Reach * Along.Y};
    PushItem(Lister->Out, (handle){Handle_Angle, *Field, At, Lister->Center, At, Degrees});
}

// Struct is the row or struct item that has the field's member.
static void ListFieldHandles(handle_lister *Lister, const field_path *Field, const u8 *Struct) {
    const member *Member = Field->Member;
    value_items Items = ItemsOf(&ShownLevel(Lister->Board)->Pool, &Member->Type, Struct + Member->Offset);
    if (IsPointMember(Member))
        ListPoints(Lister, Field, Items);
    else if (IsAngleMember(Member) && Member->Type.Shape == Shape_One && !Field->Outer && Lister->Layout->Pos)
        ListAngle(Lister, Field, Items.First);
    if (Member->Type.Kind != Kind_Struct || !HasLeafMember(Member, IsPointMember))
        return;
    for (u32 Index = 0; Index < Minimum(Items.Count, MAX_HANDLES); Index++) {
        field_path Item = ItemOfField(Field, Index);
        const field_path *Outer = CopyField(&Item, &Lister->Board->Gui->Scratch);
        ForEachMember(Inner, Member->Type.Struct)
            ListFieldHandles(Lister, &(field_path){Outer, Inner, WHOLE_VALUE}, ItemAt(Items, Index));
    }
}

void ListHandles(board *Board, table_id Table, u64 Key, handle_list *Out) {
    const struct_layout *Layout = LayoutOf(ShownLevel(Board), Table);
    const u8 *Row = FindRow(ShownLevel(Board), Table, Key);
    if (!Row)
        return;
    handle_lister Lister = {Board, Layout, Row, Layout->Pos || Layout->KeyKind == KeyKind_Cell, .Out = Out};
    Lister.Center = Layout->Pos ? PointOf(RowPosition(Layout, Row)) : CellCenter(CellOfKey(Key));
    ForEachMember(Member, Layout)
        if ((Member->Definition->Flags & Member_InPlay) != Member_InPlay &&
            IsAmongTypes(Layout, Member->Definition->AppliesTo, Row))
            ListFieldHandles(&Lister, &(field_path){NULL, Member, WHOLE_VALUE}, Row);
}

static void PaintHandleLeg(gui *Gui, board_view View, point From, point To, r32 Opacity) {
    if (From.X != To.X || From.Y != To.Y)
        PaintLine(&Gui->Painter, BoardToScreen(View, From), BoardToScreen(View, To), 1.5F * Gui->UI.Scale,
                  WithAlpha(HANDLE_COLOR, Opacity));
}

static void PaintHandleLine(gui *Gui, board_view View, const handle *Handle, r32 Opacity) {
    PaintHandleLeg(Gui, View, Handle->From, Handle->At, Opacity);
    PaintHandleLeg(Gui, View, Handle->At, Handle->To, Opacity);
}

static void PaintDot(gui *Gui, v2 Center, r32 Size, color Fill, color Edge) {
    rect Rect = RectAround(Center, (v2){Scaled(&Gui->UI, Size), Scaled(&Gui->UI, Size)});
    PaintRounded(&Gui->Painter, Rect, Rect.W, 0, Fill);
    PaintRounded(&Gui->Painter, Rect, Rect.W, Scaled(&Gui->UI, 2), Edge);
}

// A single point, or the first of several, has its member's caption above it.
static void PaintHandleName(gui *Gui, board_view View, const handle *Handle) {
    if (Handle->Kind != Handle_Point || (Handle->Field.Item != WHOLE_VALUE && Handle->Field.Item))
        return;
    field_path Whole = ItemOfField(&Handle->Field, WHOLE_VALUE);
    v2 Above = SubtractV2(BoardToScreen(View, Handle->At), (v2){0, Scaled(&Gui->UI, 18)});
    PaintBadge(Gui, Above, CaptionOfField(&Gui->Scratch, &Whole), Gui->UI.Theme->Title, Gui->UI.Theme->Text);
}

static v2 DirectionOfDegrees(r64 Degrees) {
    r64 Radians = fmod(Degrees, 360) / DEGREES_PER_RADIAN;
    return (v2){(r32)cos(Radians), (r32)sin(Radians)};
}

// A ring, with an arrowhead beyond it.
static void PaintAngleHandle(gui *Gui, v2 At, r64 Degrees) {
    v2 Along = DirectionOfDegrees(Degrees);
    PaintArrowhead(Gui, AddV2(At, ScaleV2(Along, Scaled(&Gui->UI, 10))), Along, Scaled(&Gui->UI, 5),
                   HANDLE_COLOR);
    PaintDot(Gui, At, 14, MARK_WHITE, HANDLE_COLOR);
}

static void PaintHandle(gui *Gui, board_view View, const handle *Handle) {
    const color White = RGB_COLOR(0xFFFFFF);
    v2 At = BoardToScreen(View, Handle->At);
    if (Handle->Kind == Handle_NewPoint)
        PaintBadge(Gui, At, "+", Gui->UI.Theme->Title, Gui->UI.Theme->Text);
    else if (Handle->Field.Item != WHOLE_VALUE)
        PaintBadge(Gui, At, ScratchFormat(Gui, "%u", Handle->Field.Item + 1), HANDLE_COLOR, White);
    else if (Handle->Kind == Handle_Angle)
        PaintAngleHandle(Gui, At, Handle->Degrees);
    else
        PaintDot(Gui, At, 14, HANDLE_COLOR, White);
}

void PaintHandles(board *Board, board_view View, const handle_list *Handles) {
    ForEach(const handle, Handle, Handles)
        PaintHandleLine(Board->Gui, View, Handle, Handle->Field.Item == WHOLE_VALUE ? 0.6F : 1);
    ForEach(const handle, Handle, Handles)
        PaintHandleName(Board->Gui, View, Handle);
    ForEach(const handle, Handle, Handles)
        PaintHandle(Board->Gui, View, Handle);
}

static b32 AllowsDegrees(const member *Angle, r64 Degrees) {
    r64 Min = Angle->Definition->Min * (360 / FullTurnOf(Angle)) - 0.01;
    r64 Max = Angle->Definition->Max * (360 / FullTurnOf(Angle)) + 0.01;
    return !HasRange(Angle) || Degrees - 360 * floor((Degrees - Min) / 360) <= Max;
}

void PaintProtractor(board *Board, board_view View, const handle *Handle) {
    gui *Gui = Board->Gui;
    v2 Center = BoardToScreen(View, Handle->From);
    r32 Radius = Maximum(LengthV2(SubtractV2(Gui->UI.Mouse, Center)),
                         LengthV2(SubtractV2(BoardToScreen(View, Handle->At), Center)));
    r32 Width = 1.5F * Gui->UI.Scale;
    for (u32 Degrees = 0; Degrees < 360; Degrees += IsMovingFreely(Board) ? 90 : ANGLE_STEP) {
        v2 Along = DirectionOfDegrees(Degrees);
        r32 Half = Scaled(&Gui->UI, Degrees % 90 ? 3 : 7);
        if (AllowsDegrees(Handle->Field.Member, Degrees))
            PaintLine(&Gui->Painter, AddV2(Center, ScaleV2(Along, Radius - Half)),
                      AddV2(Center, ScaleV2(Along, Radius + Half)), Width, HANDLE_COLOR);
    }
    PaintLine(&Gui->Painter, Center, AddV2(Center, ScaleV2(DirectionOfDegrees(Handle->Degrees), Radius)),
              Width, HANDLE_COLOR);
}

void PaintAllPaths(board *Board, board_view View) {
    b32 HasPaths = false;
    ForEachMember(Member, &Board->Schema->Tables[Table_Entities])
        HasPaths |= Member->Type.Shape != Shape_One && HasLeafMember(Member, IsPointMember);
    handle_list Handles = {0};
    for (u32 Index = 0; HasPaths && Index < Board->Scene.Entities.Count; Index++) {
        Handles.Count = 0;
        ListHandles(Board, Table_Entities, Board->Scene.Entities.Items[Index].Value, &Handles);
        ForEach(const handle, Handle, &Handles)
            if (Handle->Field.Item != WHOLE_VALUE && !IsShownByGame(&Handle->Field))
                PaintHandleLine(Board->Gui, View, Handle, 0.45F);
    }
    FreeItems(&Handles);
}
