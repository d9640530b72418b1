// The line, rectangle and fill tools. Each shows its shape during the drag, and paints it on release.
#include "editor/tools/toolbox.h"

#define MAX_PREVIEW_CELLS 20000
#define PREVIEW_REACH 70 // A square that reaches this far from its centre has about MAX_PREVIEW_CELLS.

static cell_range VisibleCells(const board *Board) {
    return CellsOnScreen(BoardView(Board), Board->Gui->UI.WorkArea);
}

static cell_range CommonCells(cell_range A, cell_range B) {
    return (cell_range){{Maximum(A.Min.X, B.Min.X), Maximum(A.Min.Y, B.Min.Y)},
                        {Minimum(A.Max.X, B.Max.X), Minimum(A.Max.Y, B.Max.Y)}};
}

static cell StartOfShape(const toolbox *Tools) {
    return Tools->Gui->IsDraggingOnBoard ? NearestCell(Tools->Gesture.Start) : CellAtMouse(Tools->Board);
}

static b32 ShowsShape(const toolbox *Tools) {
    return (Tools->Gui->IsDraggingOnBoard || IsMouseOnBoard(Tools->Board)) && AreChunksEditable(Tools->Board);
}

// Fits is false if the shape had too many cells to gather.
static void PaintShape(toolbox *Tools, b32 Fits) {
    KeepStepIf(Tools->Board, Fits ? PaintGathered(Tools, IsRightDrag(Tools))
                                  : Fail(&Tools->Board->Writer.Problem, "That is more than %d cells at once.",
                                         MAX_TOOL_CELLS));
}

static void ReleaseLine(toolbox *Tools) {
    GatherCells(Tools->Board, ListBrushCells(Tools, StartOfShape(Tools)));
    PaintShape(Tools, true);
}

static void PreviewLine(toolbox *Tools, board_view View) {
    if (ShowsShape(Tools))
        PreviewCells(Tools, View, ListBrushCells(Tools, StartOfShape(Tools)), IsRightDrag(Tools));
}

tool DescribeLineTool(void) {
    return (tool){"Line",
                  "l",
                  "Paint a line of chunks",
                  PAINT_HINT,
                  .PaintsChunks = true,
                  .UsesBrushSize = true,
                  .Release = ReleaseLine,
                  .Preview = PreviewLine};
}

static void ReleaseRect(toolbox *Tools) {
    Tools->Cells.Count = 0;
    b32 Fits = CoverRange(RangeBetween(StartOfShape(Tools), CellAtMouse(Tools->Board)), &Tools->Cells);
    GatherCells(Tools->Board, &Tools->Cells);
    PaintShape(Tools, Fits);
}

// A rectangle with too many cells to show has only its frame.
static void PreviewRect(toolbox *Tools, board_view View) {
    const theme *Theme = Tools->Gui->UI.Theme;
    cell_range Dragged = RangeBetween(StartOfShape(Tools), CellAtMouse(Tools->Board));
    cell_range Range = CommonCells(Dragged, VisibleCells(Tools->Board));
    Tools->Cells.Count = 0;
    if (ShowsShape(Tools) && CountCells(Range) <= MAX_PREVIEW_CELLS && CoverRange(Range, &Tools->Cells))
        PreviewCells(Tools, View, &Tools->Cells, IsRightDrag(Tools));
    else if (Tools->Gui->IsDraggingOnBoard)
        PreviewBox(Tools, View, IsRightDrag(Tools) ? Theme->Bad : Theme->Accent);
}

tool DescribeRectTool(void) {
    return (tool){"Rect",
                  "r",
                  "Paint a rectangle of chunks",
                  PAINT_HINT,
                  .PaintsChunks = true,
                  .Release = ReleaseRect,
                  .Preview = PreviewRect};
}

// Empty board is filled up to the level's bounds or, from outside those, up to the edges of the view.
static cell_range LimitOfFill(const board *Board, cell Start) {
    cell_range Bounds;
    if (FindRow(ShownLevel(Board), Table_Chunks, KeyOfCell(Start)))
        return GrowRange((cell_range){0}, MAX_COORDINATE);
    return TrackBounds(ShownLevel(Board), &Bounds) && RangeContains(Bounds, Start)
               ? Bounds
               : RangeWith(VisibleCells(Board), Start);
}

static b32 GatherRegion(board *Board, cell_range Limit, u32 MaxCells) {
    Board->Writer.Level = ShownLevel(Board);
    return CoverRegion(&Board->Writer, CellAtMouse(Board), Limit, MaxCells);
}

static void ReleaseFill(toolbox *Tools) {
    board *Board = Tools->Board;
    PaintShape(Tools, GatherRegion(Board, LimitOfFill(Board, CellAtMouse(Board)), MAX_TOOL_CELLS));
}

// Of a region that is too large to show, only the part around the mouse is shown.
static void PreviewFill(toolbox *Tools, board_view View) {
    board *Board = Tools->Board;
    if (!ShowsShape(Tools))
        return;
    cell Start = CellAtMouse(Board);
    cell_range Visible = GrowRange(VisibleCells(Board), 1), Limit = LimitOfFill(Board, Start);
    u64 Inputs = MixBits(MixBits(KeyOfCell(Start)) + KeyOfCell(Visible.Min)) + KeyOfCell(Visible.Max);
    if (IsStale(ShownDocument(Board), &Tools->FillPreviewAt, Inputs)) {
        if (!GatherRegion(Board, Limit, MAX_PREVIEW_CELLS))
            GatherRegion(Board, CommonCells(Limit, GrowRange(RangeBetween(Start, Start), PREVIEW_REACH)),
                         MAX_PREVIEW_CELLS);
        Tools->FillPreview.Count = 0;
        for (set_walk Walk = {.Set = &Board->Writer.Cells}; NextInSet(&Walk);)
            if (RangeContains(Visible, CellOfKey(Walk.Key)))
                PushItem(&Tools->FillPreview, CellOfKey(Walk.Key));
    }
    PreviewCells(Tools, View, &Tools->FillPreview, IsRightDrag(Tools));
}

tool DescribeFillTool(void) {
    return (tool){"Fill",
                  "f",
                  "Fill an area of like chunks",
                  "Click to fill · Right-click erases",
                  .PaintsChunks = true,
                  .Release = ReleaseFill,
                  .Preview = PreviewFill};
}
