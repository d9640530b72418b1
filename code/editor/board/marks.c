#include "editor/board/marks.h"

#include "document/selection.h"
#include "draw/lettering.h"
#include "draw/shapes.h"
#include "editor/tools/route_tool.h"

#define MAX_REFERRERS_SHOWN 512 // Past this many in a level, only those on screen get their arrows.
#define SMALLEST_MARKED_CELL 12
#define BOUNDS_COLOR ((color)RGB_COLOR(0x2FB8E6))
#define REFERENCE_COLOR ((color)RGB_COLOR(0x3D8BD9))

rect EntityOnScreen(const editor *Editor, board_view View, u32 ID) {
    const level *Level = Editor->Document->Level;
    const u8 *Entity = FindRow(Level, Table_Entities, ID);
    v2 Dim = DimOf(Level, Entity), Pos = GlidingPos(&Editor->Scene.Glide, ID, PosOf(Level, Entity));
    Dim = (v2){Maximum(Dim.X, SMALLEST_PICK_SIZE), Maximum(Dim.Y, SMALLEST_PICK_SIZE)};
    return RectAround(BoardToScreen(View, PointOf(Pos)), ScaleV2(Dim, View.CellSize));
}

void PaintArrow(editor *Editor, board_view View, v2 From, v2 To, color Color) {
    r32 Length = LengthV2(SubtractV2(To, From)), Clearance = View.CellSize * 0.38F;
    if (Length <= 2 * Clearance)
        return;
    v2 Along = ScaleV2(SubtractV2(To, From), 1 / Length), Side = {-Along.Y, Along.X};
    // To one side of the centres, to keep clear of a route that the game draws there, and of the arrow back.
    From = AddV2(From, ScaleV2(Side, View.CellSize / 5));
    To = AddV2(To, ScaleV2(Side, View.CellSize / 5));
    r32 Head = Minimum(Scaled(&Editor->UI, 9), View.CellSize / 4);
    v2 Tip = SubtractV2(To, ScaleV2(Along, Clearance)), Base = ScaleV2(Along, -Head);
    v2 Points[] = {{0, 0}, AddV2(Base, ScaleV2(Side, Head / 2)), SubtractV2(Base, ScaleV2(Side, Head / 2))};
    PaintLine(&Editor->Painter, AddV2(From, ScaleV2(Along, Clearance)), AddV2(Tip, Base),
              1.5F * Editor->UI.Scale, Color);
    PaintFigure(&Editor->Painter, Tip, (figure){.Points = Points, .Count = 3, .Scale = 1}, Color);
}

// Null for an entity that is missing or hidden.
static const u8 *FindShownEntity(const editor *Editor, u32 ID) {
    const level *Level = Editor->Document->Level;
    const u8 *Entity = FindRow(Level, Table_Entities, ID);
    return Entity && !IsEntityHidden(&Editor->Scene, Level, Entity) ? Entity : NULL;
}

// A member that creates its own stops is a route: it chains them, and shows only while selected, as games
// draw routes themselves. Any other fans out from its owner.
static void PaintReferences(editor *Editor, board_view View, table_id Table, u64 Key, b32 IsStrong) {
    const level *Level = Editor->Document->Level;
    const struct_layout *Layout = Level->Tables[Table].Layout;
    const u8 *Row = FindRow(Level, Table, Key);
    for (const member *Member = Layout->Members; Row && Member < Layout->Members + Layout->MemberCount;
         Member++) {
        if (Member->Type.Kind != Kind_Reference || (Member->Definition->Creates && !IsStrong))
            continue;
        v2 From = BoardToScreen(View, Table == Table_Chunks ? CellCenter(CellOfKey(Key))
                                                            : PointOf(PosOf(Level, Row)));
        value_items Targets = ItemsOf(&Level->Pool, &Member->Type, Row + Member->Offset);
        for (u32 Index = 0; Index < Targets.Count; Index++) {
            const u8 *Target = FindShownEntity(Editor, ReferenceAt(Targets, Index));
            if (!Target)
                continue;
            v2 To = BoardToScreen(View, PointOf(PosOf(Level, Target)));
            PaintArrow(Editor, View, From, To, WithAlpha(REFERENCE_COLOR, IsStrong ? 1 : 0.6F));
            From = Member->Definition->Creates ? To : From;
        }
    }
}

static void PaintAllReferences(editor *Editor, board_view View) {
    const level *Level = Editor->Document->Level;
    const key_map *Referrers = &Level->Index.Referrers;
    Editor->IDs.Count = 0;
    for (map_walk Walk = {.Map = Referrers}; Referrers->Count <= MAX_REFERRERS_SHOWN && NextKey(&Walk);)
        PushItem(&Editor->IDs, (u32)Walk.Key);
    for (u32 Index = 0; Referrers->Count > MAX_REFERRERS_SHOWN && Index < Editor->Scene.Entities.Count;
         Index++)
        PushItem(&Editor->IDs, Editor->Scene.Entities.Items[Index].Value);
    for (u32 Index = 0; Index < Editor->IDs.Count; Index++) {
        u32 ID = Editor->IDs.Items[Index];
        b32 IsStrong = IsSelected(Editor, Table_Entities, ID);
        if ((IsStrong || !Editor->Tools.HidesReferences) && FindShownEntity(Editor, ID))
            PaintReferences(Editor, View, Table_Entities, ID, IsStrong);
    }
    set_walk Chunk = {.Set = &Editor->Document->Selection.Keys[Table_Chunks]};
    if (Chunk.Set->Count == 1 && NextInSet(&Chunk))
        PaintReferences(Editor, View, Table_Chunks, Chunk.Key, true);
}

void PaintBadge(editor *Editor, v2 Center, const char *Text, color Back, color Front) {
    font Font = {(u16)Scaled(&Editor->UI, Measure_SmallFont), true};
    r32 Height = Scaled(&Editor->UI, 16);
    r32 Width = MeasureText(&Editor->Painter, Font, TextOf(Text)) + Scaled(&Editor->UI, 8);
    rect Rect = RectAround(Center, (v2){Maximum(Width, Height), Height});
    PaintRounded(&Editor->Painter, Rect, Height, 0, Back);
    PaintTextIn(&Editor->Painter, Font, Rect, Align_Center, TextOf(Text), Front);
}

void PaintGhostOf(editor *Editor, board_view View, const level *Level, u32 ID, point At, color Outline) {
    v2 Center = BoardToScreen(View, At), Dim = DimOf(Level, FindRow(Level, Table_Entities, ID));
    Dim = (v2){Maximum(Dim.X, SMALLEST_PICK_SIZE), Maximum(Dim.Y, SMALLEST_PICK_SIZE)};
    rect Rect = RectAround(Center, ScaleV2(Dim, View.CellSize));
    if (IsRectEmpty(IntersectRects(Rect, Editor->Painter.Clip)))
        return;
    if (View.CellSize >= SMALLEST_MARKED_CELL)
        PaintRowAt(&Editor->Scene, Level, Table_Entities, ID, Center, View.CellSize, 0.4F);
    PaintRounded(&Editor->Painter, Rect, Scaled(&Editor->UI, 4), Scaled(&Editor->UI, 1), Outline);
}

static void PaintStops(editor *Editor, board_view View) {
    const theme *Theme = Editor->UI.Theme;
    route Route = CurrentRoute(Editor);
    for (u32 Index = 0; Route.Member && Route.Member->Type.IsList && Index < Route.Stops.Count; Index++) {
        u32 ID = ReferenceAt(Route.Stops, Index), Visits = 0;
        point Handle;
        if (!FindShownEntity(Editor, ID))
            continue;
        for (u32 Earlier = Index - Minimum(Index, 64); Earlier < Index; Earlier++)
            Visits += ReferenceAt(Route.Stops, Earlier) == ID;
        rect Rect = EntityOnScreen(Editor, View, ID);
        v2 Corner = {Rect.X + Rect.W * 0.8F, Rect.Y + Rect.H * 0.2F + (r32)Visits * Scaled(&Editor->UI, 16)};
        PaintBadge(Editor, Corner, PushFormat(&Editor->Scratch, "%u", Index + 1), Theme->Accent,
                   Theme->OnAccent);
        if (Editor->Tools.Tool == Tool_Route && FindLegHandle(Editor, &Route, Index, &Handle))
            PaintBadge(Editor, BoardToScreen(View, Handle), "+", REFERENCE_COLOR, (color)RGB_COLOR(0xFFFFFF));
    }
}

static void PaintEntityMarks(editor *Editor, board_view View, u32 ID) {
    const level *Level = Editor->Document->Level;
    const theme *Theme = Editor->UI.Theme;
    rect Rect = EntityOnScreen(Editor, View, ID);
    if (Editor->Options.ShowBounds) {
        v2 Size = ScaleV2(DimOf(Level, FindRow(Level, Table_Entities, ID)), View.CellSize);
        PaintRounded(&Editor->Painter,
                     RectAround(RectCenter(Rect), (v2){Maximum(Size.X, 3), Maximum(Size.Y, 3)}), 0,
                     Scaled(&Editor->UI, 1), BOUNDS_COLOR);
    }
    if (IsSelected(Editor, Table_Entities, ID))
        PaintRounded(&Editor->Painter, InsetRect(Rect, -1, -1), Scaled(&Editor->UI, 4),
                     Scaled(&Editor->UI, View.CellSize < SMALLEST_MARKED_CELL ? 1 : 3), Theme->Accent);
    if (Editor->Options.ShowIDs && View.CellSize >= SMALLEST_MARKED_CELL)
        PaintBadge(Editor, (v2){RectCenter(Rect).X, Rect.Y + Rect.H * 0.9F},
                   PushFormat(&Editor->Scratch, "%u", ID), Theme->Title, Theme->Text);
}

static const cell Neighbours[4] = {{0, -1}, {0, 1}, {-1, 0}, {1, 0}};

static u64 KeyOfNeighbour(cell Cell, u32 Side) {
    return KeyOfCell((cell){Cell.X + Neighbours[Side].X, Cell.Y + Neighbours[Side].Y});
}

static void PaintCellOfArea(editor *Editor, board_view View, cell Cell, const b32 IsEdge[4], color Color) {
    r32 Line = Minimum(Scaled(&Editor->UI, 2), ceilf(View.CellSize / 4));
    rect Rect = RangeToScreen(View, (cell_range){Cell, Cell});
    rect Edges[4] = {{Rect.X, Rect.Y, Rect.W, Line},
                     {Rect.X, Rect.Y + Rect.H - Line, Rect.W, Line},
                     {Rect.X, Rect.Y, Line, Rect.H},
                     {Rect.X + Rect.W - Line, Rect.Y, Line, Rect.H}};
    PaintRect(&Editor->Painter, Rect, WithAlpha(Color, 0.1F));
    for (u32 Side = 0; Side < 4; Side++)
        if (IsEdge[Side])
            PaintRect(&Editor->Painter, Edges[Side], Color);
}

void PaintCellArea(editor *Editor, board_view View, const cell_list *Cells, const key_map *Keys,
                   color Color) {
    for (u32 Index = 0; Index < Cells->Count; Index++) {
        b32 IsEdge[4];
        for (u32 Side = 0; Side < 4; Side++)
            IsEdge[Side] = !GetMapped(Keys, KeyOfNeighbour(Cells->Items[Index], Side));
        PaintCellOfArea(Editor, View, Cells->Items[Index], IsEdge, Color);
    }
}

// While chunks are dragged, the selection still names the cells that they came from.
static void PaintSelectedChunks(editor *Editor, board_view View) {
    const key_set *Keys = &Editor->Document->Selection.Keys[Table_Chunks];
    cell Shift = NearestCell(Editor->Gesture.Kind == Gesture_Move ? Editor->Gesture.Shift : (point){0});
    for (u32 Index = 0; Keys->Count && Index < Editor->Scene.Chunks.Count; Index++) {
        cell Now = Editor->Scene.Chunks.Items[Index].Cell, Before = {Now.X - Shift.X, Now.Y - Shift.Y};
        if (!HasKey(Keys, KeyOfCell(Before)))
            continue;
        b32 IsEdge[4];
        for (u32 Side = 0; Side < 4; Side++)
            IsEdge[Side] = !HasKey(Keys, KeyOfNeighbour(Before, Side));
        PaintCellOfArea(Editor, View, Now, IsEdge, Editor->UI.Theme->Accent);
    }
}

void PaintMarks(editor *Editor, board_view View) {
    PaintSelectedChunks(Editor, View);
    b32 IsClose = View.CellSize >= SMALLEST_MARKED_CELL;
    route Route = Editor->Tools.Tool == Tool_Route ? CurrentRoute(Editor) : (route){0};
    if (IsClose)
        PaintAllReferences(Editor, View);
    else if (Route.Member)
        PaintReferences(Editor, View, Route.Table, Route.Key, true);
    for (u32 Index = 0; Index < Editor->Scene.Entities.Count; Index++)
        PaintEntityMarks(Editor, View, Editor->Scene.Entities.Items[Index].Value);
    if (IsClose || Route.Member)
        PaintStops(Editor, View);
}
