#include "editor/board/active_layer.h"
#include "editor/board/marks.h"

#define SMALLEST_GRID 8
#define LARGEST_GRID_STEP (1 << 27)
#define MOST_SELECTED_DOTS 2000

// The lines are those between the active layer's cells.
static void PaintGrid(const board *Board, r32 Line, color Color) {
    painter *Painter = &Board->Gui->Painter;
    rect Area = Painter->Clip;
    layer Layer = PaintedLayer(Board);
    if (Layer.Kind != Layer_Tiles && Layer.Kind != Layer_Grid)
        FindLayer(ShownLevel(Board), LayerID_Chunks, &Layer);
    board_view View = BoardViewOfLayer(Board, &Layer);
    r32 Side = View.CellSize * (r32)Minimum(Layer.CellSize.X, Layer.CellSize.Y) / (r32)Layer.CellPixels;
    s32 Step = 1;
    while (Side * (r32)Step < SMALLEST_GRID && Step < LARGEST_GRID_STEP)
        Step *= 8;
    cell First = LayerCellAt(&Layer, ScreenToBoard(View, (v2){Area.X, Area.Y}));
    cell Last = LayerCellAt(&Layer, ScreenToBoard(View, (v2){Area.X + Area.W, Area.Y + Area.H}));
    for (s32 X = First.X & -Step; X <= Last.X; X += Step) {
        r32 Left = RoundToPixel(BoardToScreen(View, CornerOfLayerCell(&Layer, (cell){X, 0})).X);
        PaintRect(Painter, (rect){Left, Area.Y, Line, Area.H}, Color);
    }
    for (s32 Y = First.Y & -Step; Y <= Last.Y; Y += Step) {
        r32 Top = RoundToPixel(BoardToScreen(View, CornerOfLayerCell(&Layer, (cell){0, Y})).Y);
        PaintRect(Painter, (rect){Area.X, Top, Area.W, Line}, Color);
    }
}

static void PaintSelectedDots(board *Board, board_view View, table_id Table) {
    gui *Gui = Board->Gui;
    const level *Level = ShownLevel(Board);
    r32 Side = Maximum(View.CellSize, Scaled(&Gui->UI, Table == Table_Chunks ? 1 : 4));
    point Shift = Table == Table_Chunks ? Board->Drag.Shift : (point){0};
    for (set_walk Walk = {.Set = KeysIn(&ShownDocument(Board)->Selection, Table)}; NextInSet(&Walk);) {
        const u8 *Entity = Table == Table_Entities ? FindRow(Level, Table, Walk.Key) : NULL;
        v2 Size = Entity ? SizeInEffect(LayoutOf(Level, Table), Entity) : (v2){0, 0};
        if (Maximum(Size.X, Size.Y) * View.CellSize > 3 * Side) {
            PaintOutline(Gui, EntityOnScreen(Board, View, (u32)Walk.Key), Gui->UI.Theme->Accent);
            continue;
        }
        point At = Entity ? PointOf(PosOf(Level, Entity)) : CellCenter(CellOfKey(Walk.Key));
        rect Dot = RectAround(BoardToScreen(View, (point){At.X + Shift.X, At.Y + Shift.Y}), (v2){Side, Side});
        PaintRect(&Gui->Painter, Dot, WithAlpha(Gui->UI.Theme->Accent, Entity ? 1 : 0.55F));
    }
}

// A large selection moves only on release, so until then a frame shows where it will land.
static void PaintDraggedFrame(board *Board, board_view View) {
    gui *Gui = Board->Gui;
    selection_drag *Drag = &Board->Drag;
    if (!Drag->HasBounds)
        Drag->HasBounds = MeasureRowSet(ShownLevel(Board), &ShownDocument(Board)->Selection, &Drag->Bounds);
    rect Frame = RangeToScreen(View, Drag->Bounds);
    Frame.X += (r32)Drag->Shift.X * View.CellSize;
    Frame.Y += (r32)Drag->Shift.Y * View.CellSize;
    PaintOutline(Gui, IntersectRects(Frame, InsetRect(Gui->Painter.Clip, -16, -16)), Gui->UI.Theme->Accent);
}

// A small selection is painted over the overview. A large one is tinted into the overview's images.
static void PaintLevelFromAfar(board *Board, board_view View) {
    document *Document = ShownDocument(Board);
    b32 IsTinted =
        CountSelected(Document, Table_Chunks) + CountSelected(Document, Table_Entities) > MOST_SELECTED_DOTS;
    u64 Identity[] = {Document->Serial, IsTinted ? Document->SelectionRevision : 0};
    overview_subject Subject = {.Level = Document->Level,
                                .Identity = HashText(0, (text){(const char *)Identity, sizeof(Identity)}),
                                .Tinted = IsTinted ? &Document->Selection : NULL,
                                .Tint = Board->Gui->UI.Theme->Accent};
    TrackBounds(Document->Level, &Subject.Bounds);
    PaintOverview(&Board->Overview, &Board->Scene, Subject, View);
    for (table_id Table = Table_Chunks; Table <= Table_Entities && !IsTinted; Table++)
        PaintSelectedDots(Board, View, Table);
    if (IsTinted && Board->Drag.IsActive)
        PaintDraggedFrame(Board, View);
}

void PrepareBoardScene(board *Board) {
    Board->Scene.Selected = KeysIn(&ShownDocument(Board)->Selection, Table_Entities);

    Board->Scene.IsPlaying = IsPlaying(Board);
    layer Active;
    b32 HasActive = !IsPlaying(Board) && FindActiveLayer(Board, &Active);
    Board->Scene.ActiveLayer = HasActive ? Active.ID : 0;
    Board->Scene.DimsOthers = HasActive && Board->DimsOthers;
    Board->Scene.HidesOthers = HasActive && Board->HidesOthers;
    Board->Overview.IsInView = Board->Overview.NeedsAnotherFrame = false;
}

void PaintBoard(board *Board, board_view View) {
    SetClip(&Board->Gui->Painter, Board->Gui->UI.WorkArea);
    PrepareBoardScene(Board);
    if (WantsOverview(ShownLevel(Board), View)) {
        PaintLevelFromAfar(Board, View);
    } else {
        Board->Scene.Faint = Board->Faint;
        Board->Scene.IsWholeView = true;
        PaintScene(&Board->Scene, ShownLevel(Board), View);
        Board->Scene.Faint = NULL;
        Board->Scene.IsWholeView = false;
    }
    Board->Scene.IsPlaying = Board->Scene.DimsOthers = Board->Scene.HidesOthers = false;
    if (Board->Options.ShowGrid)
        PaintGrid(Board, Scaled(&Board->Gui->UI, 1), Board->Gui->UI.Theme->Grid);
}
