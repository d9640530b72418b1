#include "editor/board/board_paint.h"

#include "base/hash.h"
#include "document/selection.h"
#include "draw/shapes.h"
#include "editor/board/camera.h"
#include "editor/board/conflicts.h"
#include "editor/board/marks.h"
#include "editor/panels/changes_panel.h"
#include "editor/panels/palette_panel.h"
#include "editor/tools/paint_tools.h"
#include "editor/tools/route_tool.h"
#include "editor/tools/select_tool.h"
#include "ui/pointer.h"

#define SMALLEST_GRID 8
#define MOST_SELECTED_DOTS 2000
#define GHOST_OPACITY 0.65F

static void PaintGrid(editor *Editor, board_view View, color Color) {
    rect Area = Editor->Painter.Clip;
    s32 Step = 1;
    while (View.CellSize * (r32)Step < SMALLEST_GRID)
        Step *= 8;
    cell_range Range = CellsOnScreen(View, Area);
    r32 Line = Scaled(&Editor->UI, 1);
    for (s32 X = Range.Min.X & -Step; X <= Range.Max.X; X += Step)
        PaintRect(&Editor->Painter, (rect){BoardToScreen(View, (point){X - 0.5, 0}).X, Area.Y, Line, Area.H},
                  Color);
    for (s32 Y = Range.Min.Y & -Step; Y <= Range.Max.Y; Y += Step)
        PaintRect(&Editor->Painter, (rect){Area.X, BoardToScreen(View, (point){0, Y - 0.5}).Y, Area.W, Line},
                  Color);
}

static void PaintHover(editor *Editor, rect Rect, color Color) {
    PaintRounded(&Editor->Painter, Rect, Scaled(&Editor->UI, 4), Scaled(&Editor->UI, 2), Color);
}

// From a corner to the mouse.
static void PaintBox(editor *Editor, board_view View, cell Corner, color Color) {
    rect Box = RangeToScreen(View, RangeBetween(Corner, NearestCell(BoardAtMouse(Editor))));
    PaintRect(&Editor->Painter, Box, WithAlpha(Color, 0.15F));
    PaintHover(Editor, IntersectRects(Box, InsetRect(Editor->Painter.Clip, -16, -16)), Color);
}

static void PaintGhost(editor *Editor, board_view View, table_id Table, text Type) {
    point At = Table == Table_Chunks ? CellCenter(NearestCell(BoardAtMouse(Editor)))
                                     : SnapPoint(Editor, BoardAtMouse(Editor));
    v2 Center = BoardToScreen(View, At);
    PaintSample(Editor, Table, Type, Center, View.CellSize, GHOST_OPACITY);
    PaintHover(Editor, RectAround(Center, (v2){View.CellSize, View.CellSize}), Editor->UI.Theme->Accent);
}

static void PaintToolCells(editor *Editor, board_view View, b32 Erases) {
    const cell_list *Cells = PreviewCells(Editor);
    key_map *Keys = &Editor->Cache.PreviewKeys;
    const theme *Theme = Editor->UI.Theme;
    // A rectangle that is too large to list its cells has only its frame.
    if (!Cells->Count && Editor->Tools.Tool == Tool_Rect && Editor->Gesture.Kind == Gesture_Shape)
        PaintBox(Editor, View, NearestCell(Editor->Gesture.Start), Erases ? Theme->Bad : Theme->Accent);
    ClearMap(Keys);
    for (u32 Index = 0; Index < Cells->Count; Index++) {
        SetMapped(Keys, KeyOfCell(Cells->Items[Index]), 1);
        if (!Erases)
            PaintSample(Editor, Table_Chunks, BufferText(&Editor->Tools.ChunkType),
                        BoardToScreen(View, CellCenter(Cells->Items[Index])), View.CellSize, GHOST_OPACITY);
    }
    PaintCellArea(Editor, View, Cells, Keys, Erases ? Theme->Bad : Theme->Accent);
}

static void PaintPickPreview(editor *Editor, board_view View, color Color) {
    u32 ID = PickEntities(Editor, BoardAtMouse(Editor));
    cell Cell = NearestCell(BoardAtMouse(Editor));
    const member *Route = Editor->Tools.Tool == Tool_Route ? CurrentRoute(Editor).Member : NULL;
    if (ID)
        PaintHover(Editor, EntityOnScreen(Editor, View, ID), Color);
    else if (Route && Route->Definition->Creates)
        PaintGhost(Editor, View, Table_Entities, TextOf(Route->Definition->Creates));
    else if (Editor->Tools.Tool == Tool_Pick)
        PaintHover(Editor, RangeToScreen(View, (cell_range){Cell, Cell}), Color);
}

static void PaintToolPreview(editor *Editor, board_view View) {
    const gesture *Gesture = &Editor->Gesture;
    const theme *Theme = Editor->UI.Theme;
    tool Tool = Editor->Tools.Tool;
    b32 IsHovering = Gesture->Kind == Gesture_None;
    if (Gesture->Kind == Gesture_Box && Gesture->HasMoved) {
        PaintBox(Editor, View, Gesture->Last, Theme->Accent);
    } else if (Gesture->Kind == Gesture_Pan ||
               (Gesture->Kind != Gesture_Shape && !IsOverBoard(Editor, Editor->UI.Mouse))) {
        return;
    } else if (Tool == Tool_Erase && IsHovering && Editor->Tools.BrushSize == 1 &&
               WouldEraseEntities(Editor)) {
        PaintPickPreview(Editor, View, Theme->Bad);
    } else if (IsPaintingTool(Tool) || Tool == Tool_Erase || Gesture->Erases) {
        PaintToolCells(Editor, View, Tool == Tool_Erase || (!IsHovering && Gesture->Erases));
    } else if (Tool == Tool_Place) {
        PaintGhost(Editor, View, Table_Entities, BufferText(&Editor->Tools.EntityType));
    } else if (IsHovering && (Tool != Tool_Select || !IsPlaying(Editor))) {
        PaintPickPreview(Editor, View, WithAlpha(Theme->Accent, Tool == Tool_Select ? 0.5F : 1));
    }
}

static u32 CountSelected(const row_set *Selection) {
    return Selection->Keys[Table_Chunks].Count + Selection->Keys[Table_Entities].Count;
}

static void PaintSelectedDots(editor *Editor, board_view View, table_id Table) {
    const level *Level = Editor->Document->Level;
    r32 Side = Maximum(View.CellSize, Scaled(&Editor->UI, Table == Table_Chunks ? 1 : 4));
    point Shift =
        Table == Table_Chunks && Editor->Gesture.Kind == Gesture_Move ? Editor->Gesture.Shift : (point){0};
    for (set_walk Walk = {.Set = &Editor->Document->Selection.Keys[Table]}; NextInSet(&Walk);) {
        const u8 *Entity = Table == Table_Entities ? FindRow(Level, Table, Walk.Key) : NULL;
        if (Entity && Maximum(DimOf(Level, Entity).X, DimOf(Level, Entity).Y) * View.CellSize > 3 * Side) {
            PaintHover(Editor, EntityOnScreen(Editor, View, (u32)Walk.Key), Editor->UI.Theme->Accent);
            continue;
        }
        point At = Entity ? PointOf(PosOf(Level, Entity)) : CellCenter(CellOfKey(Walk.Key));
        PaintRect(&Editor->Painter,
                  RectAround(BoardToScreen(View, (point){At.X + Shift.X, At.Y + Shift.Y}), (v2){Side, Side}),
                  WithAlpha(Editor->UI.Theme->Accent, Entity ? 1 : 0.55F));
    }
}

// Most of a large selection waits for the release, so its frame shows where it will land.
static void PaintDraggedFrame(editor *Editor, board_view View) {
    gesture *Gesture = &Editor->Gesture;
    if (!Gesture->HasBounds)
        Gesture->HasBounds =
            MeasureRowSet(Editor->Document->Level, &Editor->Document->Selection, &Gesture->Bounds);
    rect Frame = RangeToScreen(View, Gesture->Bounds);
    Frame.X += (r32)Gesture->Shift.X * View.CellSize;
    Frame.Y += (r32)Gesture->Shift.Y * View.CellSize;
    PaintHover(Editor, IntersectRects(Frame, InsetRect(Editor->Painter.Clip, -16, -16)),
               Editor->UI.Theme->Accent);
}

// A small selection is painted over the tiles, and a large one into them.
static void PaintLevelFromAfar(editor *Editor, board_view View) {
    document *Document = Editor->Document;
    b32 IsTinted = CountSelected(&Document->Selection) > MOST_SELECTED_DOTS;
    u64 Identity[] = {Editor->DocumentRevision, IsPlaying(Editor) ? Editor->Play.Number : 0,
                      IsTinted ? Document->SelectionRevision : 0};
    overview_subject Subject = {.Level = Document->Level,
                                .Identity = HashText(0, (text){(const char *)Identity, sizeof(Identity)}),
                                .Tinted = IsTinted ? &Document->Selection : NULL,
                                .Tint = Editor->UI.Theme->Accent};
    TrackBounds(Document->Level, &Subject.Bounds);
    PaintOverview(&Editor->Overview, &Editor->Scene, Subject, View);
    for (table_id Table = Table_Chunks; Table <= Table_Entities && !IsTinted; Table++)
        PaintSelectedDots(Editor, View, Table);
    if (IsTinted && Editor->Gesture.Kind == Gesture_Move)
        PaintDraggedFrame(Editor, View);
}

void PaintBoard(editor *Editor) {
    board_view View = BoardView(Editor);
    SetClip(&Editor->Painter, Editor->UI.WorkArea);
    Editor->Scene.Selected = &Editor->Document->Selection.Keys[Table_Entities];
    Editor->Scene.HiddenLayers = &Editor->Tools.HiddenLayers;
    Editor->Scene.IsPlaying = IsPlaying(Editor);
    Editor->Overview.IsInView = Editor->Overview.ShowsKeptTiles = false;
    if (WantsOverview(Editor->Document->Level, View))
        PaintLevelFromAfar(Editor, View);
    else
        PaintScene(&Editor->Scene, Editor->Document->Level, View);
    Editor->Scene.IsPlaying = false;
    if (Editor->Options.ShowGrid)
        PaintGrid(Editor, View, Editor->UI.Theme->Grid);
    PaintChanges(Editor, View);
    PaintMarks(Editor, View);
    PaintConflicts(Editor, View);

    const ui_element *Dragged =
        PendingDrop(&Editor->UI) ? FindElement(&Editor->UI, Editor->UI.Press.Target.Key) : NULL;
    if (Dragged)
        PaintGhost(Editor, View, TableOfTile(Dragged), Dragged->Name);
    else if (!Editor->UI.Press.Target.Key)
        PaintToolPreview(Editor, View);
    if (IsPlaying(Editor))
        PaintRounded(&Editor->Painter, Editor->UI.WorkArea, 0, Scaled(&Editor->UI, 3),
                     Editor->UI.Theme->Good);
}
