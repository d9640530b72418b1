#include "editor/board/marks.h"

#include "editor/board/actions.h"
#include "editor/board/resizing.h"
#include "editor/board/selected_cells.h"
#include "level/references.h"
#include "ui/layout.h"

#define MAX_REFERRERS_SHOWN 512 // Past this many in a level, only those on screen get their arrows.
#define SMALLEST_FRAMED_SIZE 20 // In unscaled pixels, as is the next.
#define THINNEST_FRAME 16
#define FEWEST_ID_DIGITS 2
#define BOUNDS_COLOR ((color)RGB_COLOR(0x2FB8E6))

void PaintOutline(gui *Gui, rect Rect, color Color) {
    PaintRounded(&Gui->Painter, Rect, Scaled(&Gui->UI, 4), Scaled(&Gui->UI, 2), Color);
}

void PaintArrow(gui *Gui, board_view View, v2 From, v2 To, color Color) {
    r32 Length = LengthV2(SubtractV2(To, From)), Clearance = View.CellSize * 0.38F;
    if (Length <= 2 * Clearance)
        return;
    v2 Along = ScaleV2(SubtractV2(To, From), 1 / Length), Side = {-Along.Y, Along.X};
    // The arrow runs beside the centres, clear of a route that the game draws and of an arrow the other way.
    From = AddV2(From, ScaleV2(Side, View.CellSize / 5));
    To = AddV2(To, ScaleV2(Side, View.CellSize / 5));
    r32 Head = Minimum(Scaled(&Gui->UI, 9), View.CellSize / 4);
    v2 Tip = SubtractV2(To, ScaleV2(Along, Clearance)), Base = ScaleV2(Along, -Head);
    v2 Points[] = {{0, 0}, AddV2(Base, ScaleV2(Side, Head / 2)), SubtractV2(Base, ScaleV2(Side, Head / 2))};
    PaintLine(&Gui->Painter, AddV2(From, ScaleV2(Along, Clearance)), AddV2(Tip, Base), 1.5F * Gui->UI.Scale,
              Color);
    PaintFigure(&Gui->Painter, Tip, (figure){.Points = Points, .Count = 3, .Scale = 1}, Color);
}

void PaintArrowhead(gui *Gui, v2 Center, v2 Along, r32 Size, color Color) {
    v2 Side = {-Along.Y, Along.X}, Back = ScaleV2(Along, -0.7F);
    v2 Points[] = {Along, AddV2(Back, Side), SubtractV2(Back, Side)};
    PaintFigure(&Gui->Painter, Center, (figure){.Points = Points, .Count = 3, .Scale = Size}, Color);
}

static font BadgeFont(const gui *Gui) {
    return (font){(u16)Scaled(&Gui->UI, Measure_SmallFont), true};
}

static r32 MeasureBadge(gui *Gui, const char *Text) {
    return MeasureText(&Gui->Painter, BadgeFont(Gui), TextOf(Text)) + Scaled(&Gui->UI, 8);
}

void PaintBadge(gui *Gui, v2 Center, const char *Text, color Back, color Front) {
    r32 Height = Scaled(&Gui->UI, 16);
    rect Rect = RectAround(Center, (v2){fmaxf(MeasureBadge(Gui, Text), Height), Height});
    PaintRounded(&Gui->Painter, Rect, Height, 0, Back);
    PaintTextIn(&Gui->Painter, BadgeFont(Gui), Rect, Align_Center, TextOf(Text), Front);
}

// Puts a span beside the mouse: before it or after it as asked, or else where the area has room.
static r32 PlaceBesideMouse(r32 Mouse, r32 Length, r32 Gap, b32 IsBefore, r32 AreaStart, r32 AreaLength) {
    b32 FitsBefore = Mouse - Gap - Length >= AreaStart,
        FitsAfter = Mouse + Gap + Length <= AreaStart + AreaLength;
    return (IsBefore ? FitsBefore : !FitsAfter) ? Mouse - Gap - Length : Mouse + Gap;
}

void PaintReadout(gui *Gui, const char *Text, v2 Away) {
    ui *UI = &Gui->UI;
    font Font = {(u16)Scaled(UI, Measure_Font), true};
    rect Area = FreeArea(UI), Rect = {0, 0, MeasureText(&Gui->Painter, Font, TextOf(Text)) + Scaled(UI, 16),
                                      Scaled(UI, Measure_Control)};
    r32 Gap = Scaled(UI, 16);
    Rect.X = PlaceBesideMouse(UI->Mouse.X, Rect.W, Gap, Away.X < 0, Area.X, Area.W);
    Rect.Y = PlaceBesideMouse(UI->Mouse.Y, Rect.H, Gap, Away.Y < 0, Area.Y, Area.H);
    PaintRounded(&Gui->Painter, Rect, Scaled(UI, Measure_Radius), 0, UI->Theme->Title);
    PaintRounded(&Gui->Painter, Rect, Scaled(UI, Measure_Radius), Scaled(UI, 1), UI->Theme->Accent);
    PaintTextIn(&Gui->Painter, Font, Rect, Align_Center, TextOf(Text), UI->Theme->Text);
}

void OutlineCellOfArea(gui *Gui, rect Rect, const key_set *Area, u64 Key, color Tint) {
    static const cell Steps[4] = {{0, -1}, {0, 1}, {-1, 0}, {1, 0}};
    r32 Line = Minimum(Scaled(&Gui->UI, 2), ceilf(Rect.W / 4));
    rect Edges[4] = {{Rect.X, Rect.Y, Rect.W, Line},
                     {Rect.X, Rect.Y + Rect.H - Line, Rect.W, Line},
                     {Rect.X, Rect.Y, Line, Rect.H},
                     {Rect.X + Rect.W - Line, Rect.Y, Line, Rect.H}};
    cell InArea = CellOfKey(Key);
    for (u32 Side = 0; Side < 4; Side++)
        if (!HasKey(Area, KeyOfCell((cell){InArea.X + Steps[Side].X, InArea.Y + Steps[Side].Y})))
            PaintRect(&Gui->Painter, Edges[Side], Tint);
}

void PaintCellOfArea(gui *Gui, board_view View, cell Cell, const key_set *Area, u64 Key, color Tint) {
    rect Rect = RangeToScreen(View, (cell_range){Cell, Cell});
    PaintRect(&Gui->Painter, Rect, WithAlpha(Tint, 0.1F));
    OutlineCellOfArea(Gui, Rect, Area, Key, Tint);
}

rect EntityOnScreen(const board *Board, board_view View, u32 ID) {
    const level *Level = ShownLevel(Board);
    const u8 *Entity = FindRow(Level, Table_Entities, ID);
    v2 Dim = SizeInEffect(LayoutOf(Level, Table_Entities), Entity);
    v2 Pos = GlidingPos(&Board->Scene.Glide, ID, PosOf(Level, Entity));
    Dim = (v2){Maximum(Dim.X, SMALLEST_PICK_SIZE), Maximum(Dim.Y, SMALLEST_PICK_SIZE)};
    return RectAround(BoardToScreen(View, PointOf(Pos)), ScaleV2(Dim, View.CellSize));
}

b32 FindFrameOnScreen(const board *Board, board_view View, u32 ID, rect *Frame) {
    const ui *UI = &Board->Gui->UI;
    const level *Level = ShownLevel(Board);
    const u8 *Entity = FindRow(Level, Table_Entities, ID);
    v2 Size = ScaleV2(SizeToResize(Level, Entity), View.CellSize);
    r32 Thinnest = Scaled(UI, THINNEST_FRAME);
    *Frame = RectAround(BoardToScreen(View, PointOf(PosOf(Level, Entity))),
                        (v2){Maximum(Size.X, Thinnest), Maximum(Size.Y, Thinnest)});
    return Maximum(Maximum(Size.X, Size.Y), View.CellSize) >= Scaled(UI, SMALLEST_FRAMED_SIZE);
}

const u8 *FindShownEntity(const board *Board, u32 ID) {
    const level *Level = ShownLevel(Board);
    const u8 *Entity = FindRow(Level, Table_Entities, ID);
    return Entity && !IsEntityHidden(&Board->Scene, Level, Entity) ? Entity : NULL;
}

// Games draw routes themselves, so a route's arrows show only while it is selected. If the game says that its
// guides show a member, the arrows are left for a view so distant that the guides cannot be made out.
static b32 WantsArrows(const member *Member, board_view View, b32 IsStrong) {
    return (IsStrong || !Member->Definition->Creates) &&
           (!(Member->Definition->Flags & Member_HasGuides) || View.CellSize < SMALLEST_MARKED_CELL);
}

// A member that creates its own targets is a route, whose arrows go from stop to stop. The arrows of any
// other member all start at its row.
static void PaintArrowsOfMember(board *Board, board_view View, v2 From, leaf_walk Walk, b32 IsStrong) {
    const level *Level = ShownLevel(Board);
    color Color = WithAlpha(REFERENCE_COLOR, IsStrong ? 1 : 0.6F);
    v2 LastStop = From, LoopStart = From;
    b32 IsLoop = false;
    while (NextReference(&Walk)) {
        const member *Member = Walk.Leaf.Member;
        u64 Target = TargetOfLeaf(&Walk.Leaf);
        const u8 *Entity = Member->Type.Target == Table_Entities ? FindShownEntity(Board, (u32)Target) : NULL;
        if (!Entity || !WantsArrows(Member, View, IsStrong))
            continue;
        v2 To = BoardToScreen(View, PointOf(PosOf(Level, Entity)));
        PaintArrow(Board->Gui, View, Member->Definition->Creates ? LastStop : From, To, Color);
        if (!Member->Definition->Creates)
            continue;
        LastStop = To;
        LoopStart = IsLoop ? LoopStart : To;
        IsLoop |= (Member->Definition->Flags & Member_IsLoop) != 0;
    }
    if (IsLoop)
        PaintArrow(Board->Gui, View, LastStop, LoopStart, Color);
}

static void OutlineTargets(board *Board, board_view View, leaf_walk Walk) {
    while (NextReference(&Walk)) {
        u32 ID = (u32)TargetOfLeaf(&Walk.Leaf);
        if (Walk.Leaf.Member->Type.Target == Table_Entities && FindShownEntity(Board, ID))
            PaintOutline(Board->Gui, EntityOnScreen(Board, View, ID), REFERENCE_COLOR);
    }
}

void PaintReferences(board *Board, board_view View, table_id Table, u64 Key, b32 IsStrong) {
    const level *Level = ShownLevel(Board);
    const struct_layout *Layout = LayoutOf(Level, Table);
    const u8 *Row = FindRow(Level, Table, Key);
    if (!Row)
        return;
    point From = Table == Table_Entities ? PointOf(PosOf(Level, Row)) : CellCenter(CellOfKey(Key));
    ForEachMember(Member, Layout) {
        if (!HasReferenceLeaves(Member))
            continue;
        leaf_walk Walk = WalkLeaves(&Level->Pool, Member, Row + Member->Offset);
        if (Table == Table_Entities || Layout->KeyKind == KeyKind_Cell)
            PaintArrowsOfMember(Board, View, BoardToScreen(View, From), Walk, IsStrong);
        else
            OutlineTargets(Board, View, Walk);
    }
}

static void PaintAllReferences(board *Board, board_view View) {
    const key_map *Referrers = &ShownLevel(Board)->Index.Referrers;
    Board->IDs.Count = 0;
    if (Referrers->Count <= MAX_REFERRERS_SHOWN)
        for (map_walk Walk = {.Map = Referrers}; NextKey(&Walk);)
            PushItem(&Board->IDs, (u32)Walk.Key);
    else
        ForEach(const keyed_value, Drawn, &Board->Scene.Entities)
            PushItem(&Board->IDs, Drawn->Value);
    ForEach(const u32, ID, &Board->IDs) {
        b32 IsStrong = IsSelected(ShownDocument(Board), Table_Entities, *ID);
        if ((IsStrong || !(Board->HidesReferences || IsInGameView(Board))) && FindShownEntity(Board, *ID))
            PaintReferences(Board, View, Table_Entities, *ID, IsStrong);
    }
    for (table_id Table = 0; Table < Board->Schema->TableCount; Table++) {
        set_walk Only = {.Set = KeysIn(&ShownDocument(Board)->Selection, Table)};
        if (Table != Table_Entities && Only.Set->Count == 1 && NextInSet(&Only))
            PaintReferences(Board, View, Table, Only.Key, true);
    }
}

void PaintGhostOf(board *Board, board_view View, const level *Level, u32 ID, point At, color Color) {
    v2 Center = BoardToScreen(View, At);
    v2 Dim = SizeInEffect(LayoutOf(Level, Table_Entities), FindRow(Level, Table_Entities, ID));
    Dim = (v2){Maximum(Dim.X, SMALLEST_PICK_SIZE), Maximum(Dim.Y, SMALLEST_PICK_SIZE)};
    rect Rect = RectAround(Center, ScaleV2(Dim, View.CellSize));
    if (IsRectEmpty(IntersectRects(Rect, Board->Gui->Painter.Clip)))
        return;
    if (View.CellSize >= SMALLEST_MARKED_CELL)
        PaintRowAt(&Board->Scene, Level, Table_Entities, ID, Center, View.CellSize, 0.4F);
    PaintRounded(&Board->Gui->Painter, Rect, Scaled(&Board->Gui->UI, 4), Scaled(&Board->Gui->UI, 1), Color);
}

// IDs that are made one after another start alike, so one that is too wide keeps its last digits.
static void PaintIDBadge(gui *Gui, rect Entity, u32 ID, r32 Room) {
    const char *Digits = ScratchFormat(Gui, "%u", ID), *Shown = Digits;
    while (strlen(Digits) > FEWEST_ID_DIGITS + (Shown == Digits ? 1 : 0) && MeasureBadge(Gui, Shown) > Room)
        Shown = ScratchFormat(Gui, "…%s", ++Digits);
    PaintBadge(Gui, (v2){RectCenter(Entity).X, Entity.Y + Entity.H * 0.9F}, Shown, Gui->UI.Theme->Title,
               Gui->UI.Theme->Text);
}

static void PaintEntityMarks(board *Board, board_view View, u32 ID) {
    ui *UI = &Board->Gui->UI;
    const level *Level = ShownLevel(Board);
    rect Rect = EntityOnScreen(Board, View, ID);
    if (Board->Options.ShowBounds) {
        v2 Size = ScaleV2(DimOf(Level, FindRow(Level, Table_Entities, ID)), View.CellSize);
        PaintRounded(UI->Painter, RectAround(RectCenter(Rect), (v2){Maximum(Size.X, 3), Maximum(Size.Y, 3)}),
                     0, Scaled(UI, 1), BOUNDS_COLOR);
    }
    b32 IsOutlined = IsSelected(ShownDocument(Board), Table_Entities, ID);
    rect Frame;
    if (IsOutlined && ID == FindResizableSelection(Board) && FindFrameOnScreen(Board, View, ID, &Frame))
        PaintRounded(UI->Painter, InsetRect(Frame, -Scaled(UI, 1), -Scaled(UI, 1)), 0, Scaled(UI, 2),
                     UI->Theme->Accent);
    else if (IsOutlined)
        PaintRounded(UI->Painter, InsetRect(Rect, -1, -1), Scaled(UI, 4),
                     Scaled(UI, View.CellSize < SMALLEST_MARKED_CELL ? 1 : 3), UI->Theme->Accent);
    if (Board->Options.ShowIDs && View.CellSize >= SMALLEST_MARKED_CELL &&
        ID != OnlySelectedEntity(ShownDocument(Board)))
        PaintIDBadge(Board->Gui, Rect, ID, Maximum(Rect.W, View.CellSize));
}

// In full, and below the entity, where no handle covers it.
static void PaintSelectedID(board *Board, board_view View) {
    gui *Gui = Board->Gui;
    u32 ID = OnlySelectedEntity(ShownDocument(Board));
    if (!FindShownEntity(Board, ID))
        return;
    rect Rect = EntityOnScreen(Board, View, ID);
    PaintBadge(Gui, (v2){RectCenter(Rect).X, Rect.Y + Rect.H + Scaled(&Gui->UI, 16)},
               ScratchFormat(Gui, "%u", ID), Gui->UI.Theme->Accent, Gui->UI.Theme->OnAccent);
}

static void PaintSelectedChunks(board *Board, board_view View) {
    const key_set *Keys = KeysIn(&ShownDocument(Board)->Selection, Table_Chunks);
    cell Shift = NearestCell(Board->Drag.Shift);
    for (u32 Index = 0; Keys->Count && Index < Board->Scene.Chunks.Count; Index++) {
        cell Cell = Board->Scene.Chunks.Items[Index].Cell;
        u64 Key = KeyOfCell((cell){Cell.X - Shift.X, Cell.Y - Shift.Y});
        if (HasKey(Keys, Key))
            PaintCellOfArea(Board->Gui, View, Cell, Keys, Key, Board->Gui->UI.Theme->Accent);
    }
}

void PaintMarks(board *Board, board_view View) {
    if (!PaintSelectedCells(Board))
        PaintSelectedChunks(Board, View);
    if (View.CellSize >= SMALLEST_MARKED_CELL)
        PaintAllReferences(Board, View);
    for (u32 Index = 0; Index < Board->Scene.Entities.Count; Index++)
        PaintEntityMarks(Board, View, Board->Scene.Entities.Items[Index].Value);
    if (Board->Options.ShowIDs && View.CellSize >= SMALLEST_MARKED_CELL)
        PaintSelectedID(Board, View);
}
