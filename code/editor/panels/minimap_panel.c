// The Minimap panel: the whole level, with the board's view and the selection. The mouse moves the view.
#include "editor/panels/panel.h"
#include "ui/input/canvases.h"
#include "ui/layout.h"

#define LARGEST_MAP_CELL 24 // Unscaled pixels, as are the next two.
#define SMALLEST_VIEW_FRAME 8
#define SMALLEST_ISLAND 3
#define SMALLEST_DETAILED_CELL 8 // Pixels. From this size on, a small level is drawn as on the board.
#define MOST_DETAILED_ROWS 2000
#define MOST_SELECTED_MARKS 2000 // A larger selection shows as one frame.
#define SPARSE_CELLS_A_ROW 1000  // With more empty board than this for each row, a level is a few islands.
// After reading more rows than this to bring the map up to date, the panel rests in proportion. So an edit
// that changes much of a huge level on every frame does not slow down every frame.
#define MOST_ROWS_WITHOUT_REST 50000
#define ROWS_A_SECOND_OF_REST 1e6

typedef struct {
    panel Panel;
    scene Scene; // The board's own keeps lists of what the board last showed.
    overview Overview;

    cell_range Bounds; // What the map shows.
    u64 Serial;        // Of the document that it shows.
    r64 RestsUntil;
    b32 IsOutOfDate; // It was last painted during a rest.

    camera CameraBefore; // For Escape.
    point Grab;          // From the mouse to the middle of the view, in cells.

    cell_range SelectionBounds;
    b32 HasSelectionBounds;
    revision SelectionAt;
} minimap;

static board_view ViewOfMap(const minimap *Map, rect Area) {
    const ui *UI = &Map->Panel.Gui->UI;
    r32 Margin = Minimum(Scaled(UI, SMALLEST_ISLAND), Minimum(Area.W, Area.H) / 4);
    r32 CellSize = CellSizeToFit(Map->Bounds, InsetRect(Area, Margin, Margin));
    CellSize = Minimum(CellSize, Scaled(UI, LARGEST_MAP_CELL));
    point Center = RangeCenter(Map->Bounds);
    v2 Middle = RectCenter(Area);
    if (CellSize >= SMALLEST_DETAILED_CELL)
        return ViewAround(Center, Middle, CellSize);
    return (board_view){{Middle.X - Center.X * CellSize, Middle.Y - Center.Y * CellSize}, CellSize};
}

// The part of the board that the panels leave free, as it lies on the map. It is never too small to see, and
// a view that has left the map shows at the nearest edge.
static rect FrameOfView(const minimap *Map, rect Area) {
    const ui *UI = &Map->Panel.Gui->UI;
    board_view Board = BoardView(Map->Panel.Board), View = ViewOfMap(Map, Area);
    rect Free = FreeArea(UI);
    r32 Least = Scaled(UI, SMALLEST_VIEW_FRAME), Ratio = View.CellSize / Board.CellSize;
    v2 Size = {Maximum(Free.W * Ratio, Least), Maximum(Free.H * Ratio, Least)};
    v2 Center = BoardToScreen(View, ScreenToBoard(Board, RectCenter(Free)));
    r32 Right = Area.X + Area.W, Bottom = Area.Y + Area.H;
    v2 Min = {Clamp(Center.X - Size.X / 2, Area.X, Right - Least),
              Clamp(Center.Y - Size.Y / 2, Area.Y, Bottom - Least)};
    v2 Max = {Clamp(Center.X + Size.X / 2, Min.X + Least, Right),
              Clamp(Center.Y + Size.Y / 2, Min.Y + Least, Bottom)};
    return SnapToPixels((rect){Min.X, Min.Y, Max.X - Min.X, Max.Y - Min.Y});
}

static point MapAtMouse(const minimap *Map, rect Area) {
    v2 Mouse = Map->Panel.Gui->UI.Mouse;
    return ScreenToBoard(ViewOfMap(Map, Area), (v2){Clamp(Mouse.X, Area.X, Area.X + Area.W),
                                                    Clamp(Mouse.Y, Area.Y, Area.Y + Area.H)});
}

// A press inside the view's frame takes hold of it where it is. Any other press, and any click, centres it.
static void FollowMouseOnMap(minimap *Map, canvas_input Input) {
    board *Board = Map->Panel.Board;
    const ui *UI = &Board->Gui->UI;
    point At = MapAtMouse(Map, Input.Rect),
          Middle = ScreenToBoard(BoardView(Board), RectCenter(FreeArea(UI)));
    v2 OnBoard = BoardToScreen(BoardView(Board), At);
    b32 IsInView = RectContains(FreeArea(UI), OnBoard);
    if (Input.Kind == Canvas_Press) {
        Map->CameraBefore = ShownDocument(Board)->Camera;
        Map->Grab = IsInView ? (point){Middle.X - At.X, Middle.Y - At.Y} : (point){0};
    }
    if (Input.Kind == Canvas_Wheel)
        ZoomAt(Board, IsInView ? OnBoard : RectCenter(FreeArea(UI)), Input.Amount.Y);
    else if (Input.Kind == Canvas_Cancel)
        ShownDocument(Board)->Camera = Map->CameraBefore;
    else if (Input.Kind == Canvas_Click)
        CenterOn(Board, At);
    else
        CenterOn(Board, (point){At.X + Map->Grab.X, At.Y + Map->Grab.Y});
    Map->Panel.Play->Session.Pace.IsFollowing = false;
    Board->Gui->NeedsPass = true;
}

// During play the map only grows, or it would shake with whatever moves at the level's edge.
static void FollowBounds(minimap *Map) {
    const document *Document = ShownDocument(Map->Panel.Board);
    cell_range Bounds;
    if (!TrackBounds(Document->Level, &Bounds))
        Bounds = (cell_range){{0, 0}, {8, 6}};
    b32 IsSame = Map->Serial == Document->Serial;
    Map->Bounds = IsSame && IsPlaying(Map->Panel.Board) ? JoinRanges(Map->Bounds, Bounds) : Bounds;
    Map->RestsUntil = IsSame ? Map->RestsUntil : 0;
    Map->Serial = Document->Serial;
}

static void DeclareMinimap(panel *Panel) {
    minimap *Map = (minimap *)Panel;
    canvas_input Input = AddMouseCanvas(&Panel->Gui->UI, (ui_settings){.Name = "Map", .Type = "Fit Level"},
                                        (ui_look){.Height = 2 * Measure_Control, .Fills = true});
    if (Input.Kind == Canvas_None || Input.Kind == Canvas_Pan || IsRectEmpty(Input.Rect))
        return;
    if (Input.Kind == Canvas_Press)
        FollowBounds(Map);
    FollowMouseOnMap(Map, Input);
}

static void PaintMapFromAfar(minimap *Map, board_view View) {
    const ui *UI = &Map->Panel.Gui->UI;
    const level *Level = ShownLevel(Map->Panel.Board);
    overview *Overview = &Map->Overview;
    Map->IsOutOfDate = UI->Now < Map->RestsUntil;
    if (Map->IsOutOfDate) {
        PaintOverviewAsItWas(Overview, &Map->Scene, Level, View);
        return;
    }
    overview_subject Subject = {.Level = Level, .Bounds = Map->Bounds, .Identity = Map->Serial};
    if (CountCells(Map->Bounds) > (r64)SPARSE_CELLS_A_ROW * CountRows(Level, Table_Chunks))
        Subject.SmallestTexel = Scaled(UI, SMALLEST_ISLAND);
    PaintOverview(Overview, &Map->Scene, Subject, View);
    Map->IsOutOfDate = Overview->NeedsAnotherFrame;
    if (Overview->Builder.RowsRead > MOST_ROWS_WITHOUT_REST)
        Map->RestsUntil = UI->Now + (r64)Overview->Builder.RowsRead / ROWS_A_SECOND_OF_REST;
}

static void PaintMapOfLevel(minimap *Map, board_view View) {
    const board *Board = Map->Panel.Board;
    const level *Level = ShownLevel(Board);
    scene *Scene = &Map->Scene;
    Scene->Painter = Board->Scene.Painter;
    Scene->GameState = Board->Scene.GameState;
    Scene->Options = Board->Scene.Options;
    Scene->HiddenLayers = Board->Scene.HiddenLayers;
    Scene->IsPlaying = IsPlaying(Board);
    Scene->IgnoresParallax = true;
    Map->Overview.NeedsAnotherFrame = false;
    if (View.CellSize >= SMALLEST_DETAILED_CELL &&
        CountRows(Level, Table_Chunks) + CountRows(Level, Table_Entities) <= MOST_DETAILED_ROWS)
        PaintScene(Scene, Level, View);
    else
        PaintMapFromAfar(Map, View);
}

static void PaintSelectedRange(gui *Gui, board_view View, cell_range Range, b32 IsOutlined) {
    rect Rect = RangeToScreen(View, Range);
    r32 Least = Scaled(&Gui->UI, IsOutlined ? 6 : 2);
    Rect = SnapToPixels(RectAround(RectCenter(Rect), (v2){Maximum(Rect.W, Least), Maximum(Rect.H, Least)}));
    PaintRect(&Gui->Painter, Rect, WithAlpha(Gui->UI.Theme->Accent, IsOutlined ? 0.3F : 0.55F));
    if (IsOutlined)
        PaintRounded(&Gui->Painter, Rect, 0, Scaled(&Gui->UI, 2), Gui->UI.Theme->Accent);
}

static void PaintSelectionOnMap(minimap *Map, board_view View) {
    const board *Board = Map->Panel.Board;
    const document *Document = ShownDocument(Board);
    const level *Level = Document->Level;
    board_view Dragged = View;
    Dragged.Origin.X += Board->Drag.Shift.X * View.CellSize;
    Dragged.Origin.Y += Board->Drag.Shift.Y * View.CellSize;
    if (CountSelected(Document, Table_Chunks) + CountSelected(Document, Table_Entities) >
        MOST_SELECTED_MARKS) {
        if (!IsMidGesture(Board->Gui) && IsStale(Document, &Map->SelectionAt, Document->SelectionRevision))
            Map->HasSelectionBounds = MeasureRowSet(Level, &Document->Selection, &Map->SelectionBounds);
        if (Map->HasSelectionBounds)
            PaintSelectedRange(Board->Gui, Dragged, Map->SelectionBounds, true);
        return;
    }
    Map->HasSelectionBounds = false;
    for (set_walk Walk = {.Set = KeysIn(&Document->Selection, Table_Chunks)}; NextInSet(&Walk);)
        PaintSelectedRange(Board->Gui, Dragged, RangeWith(NO_CELLS, CellOfKey(Walk.Key)), false);
    for (set_walk Walk = {.Set = KeysIn(&Document->Selection, Table_Entities)}; NextInSet(&Walk);) {
        const u8 *Entity = FindRow(Level, Table_Entities, Walk.Key);
        if (Entity)
            PaintSelectedRange(Board->Gui, View, CellsOfEntity(Level, Entity), true);
    }
}

// The frame is light with a dark edge, so that it shows on any ground. What lies outside it is dimmed.
static void PaintViewFrame(const minimap *Map, rect Area) {
    gui *Gui = Map->Panel.Gui;
    rect Frame = FrameOfView(Map, Area);
    r32 Line = Scaled(&Gui->UI, 1), Right = Frame.X + Frame.W, Bottom = Frame.Y + Frame.H;
    rect Outside[] = {{Area.X, Area.Y, Area.W, Frame.Y - Area.Y},
                      {Area.X, Bottom, Area.W, Area.Y + Area.H - Bottom},
                      {Area.X, Frame.Y, Frame.X - Area.X, Frame.H},
                      {Right, Frame.Y, Area.X + Area.W - Right, Frame.H}};
    for (u32 Side = 0; Side < ArrayCount(Outside); Side++)
        PaintRect(&Gui->Painter, Outside[Side], WithAlpha(Gui->UI.Theme->Board, 0.25F));
    PaintRounded(&Gui->Painter, InsetRect(Frame, -Line, -Line), 0, 3 * Line, (color){0, 0, 0, 0x90});
    PaintRounded(&Gui->Painter, Frame, 0, Line, (color)RGB_COLOR(0xFFFFFF));
}

static void PaintMinimap(panel *Panel, const ui_element *Canvas) {
    minimap *Map = (minimap *)Panel;
    ui *UI = &Panel->Gui->UI;
    rect Visible = IntersectRects(Canvas->Rect, Canvas->Clip);
    if (IsRectEmpty(Visible))
        return;
    if (UI->Press.Target.Key != Canvas->Key || Map->Serial != ShownDocument(Panel->Board)->Serial)
        FollowBounds(Map);
    board_view View = ViewOfMap(Map, Canvas->Rect);
    SetClip(UI->Painter, Visible);
    PaintRect(UI->Painter, Visible, UI->Theme->Board);
    PaintMapOfLevel(Map, View);
    PaintSelectionOnMap(Map, View);
    PaintViewFrame(Map, Canvas->Rect);
    if (UI->Focus == Canvas->Key)
        PaintRounded(UI->Painter, Canvas->Rect, 0, Scaled(UI, 2), UI->Theme->Accent);
}

static b32 HasMinimapRested(panel *Panel) {
    minimap *Map = (minimap *)Panel;
    b32 IsDue = Map->IsOutOfDate && Panel->Gui->UI.Now >= Map->RestsUntil;
    Map->IsOutOfDate &= !IsDue;
    return IsDue;
}

static void FreeMinimap(panel *Panel) {
    minimap *Map = (minimap *)Panel;
    FreeScene(&Map->Scene);
    FreeOverview(&Map->Overview);
    Map->Scene = (scene){0};
    Map->Overview = (overview){.IsInset = true};
    Map->RestsUntil = 0;
}

// A closed minimap keeps no images.
static void PrepareMinimap(panel *Panel) {
    minimap *Map = (minimap *)Panel;
    Map->Overview.IsInset = true;
    if (!Panel->IsShown && Map->Overview.Patches.Count)
        FreeMinimap(Panel);
}

static void SyncMinimap(snapshot *Snapshot, panel *Panel) {
    minimap *Map = (minimap *)Panel;
    SyncValue(Snapshot, Map->CameraBefore);
    SyncValue(Snapshot, Map->Grab);
    Map->Overview.IsInset = true;
    SyncOverview(Snapshot, &Map->Overview);
}

panel_type DescribeMinimapPanel(void) {
    return (panel_type){"Minimap",
                        Dock_Right,
                        DeclareMinimap,
                        .Lines = 6,
                        .IsOptional = true,
                        .Keys = "m",
                        .Help = "The whole level. Click or drag in it to move the view.",
                        .Prepare = PrepareMinimap,
                        .PaintCanvas = PaintMinimap,
                        .Poll = HasMinimapRested,
                        .Size = sizeof(minimap),
                        .Sync = SyncMinimap,
                        .Free = FreeMinimap,
                        .Symbol = Symbol_Map};
}
