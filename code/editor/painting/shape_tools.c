// The line, rectangle and fill tools. Each shows its shape during the drag, and paints it on release.
#include "editor/tools/painting.h"

#define MAX_PREVIEW_CELLS 20000
#define PREVIEW_REACH 70 // A square that reaches this far from its centre has about MAX_PREVIEW_CELLS.

static cell_range CommonCells(cell_range A, cell_range B) {
    return (cell_range){{Maximum(A.Min.X, B.Min.X), Maximum(A.Min.Y, B.Min.Y)},
                        {Minimum(A.Max.X, B.Max.X), Minimum(A.Max.Y, B.Max.Y)}};
}

static b32 ShowsShape(const toolbox *Tools) {
    return Tools->Gui->IsDraggingOnBoard || IsMouseOnBoard(Tools->Board);
}

static b32 IsPlacingClick(const toolbox *Tools) {
    return PlacesOneEntity(Tools) && CellsMatch(StartOfShape(Tools), CellAtMouse(Tools->Board));
}

// If the gesture was a click that places or removes one entity, this does that and is true.
static b32 ReleaseAsClick(toolbox *Tools) {
    if (!IsPlacingClick(Tools))
        return false;
    BeginPaintStroke(Tools);
    if (KeepStepIf(Tools->Board, ContinueStroke(Tools)))
        EndStroke(Tools);
    return true;
}

static cell_range DraggedRange(const toolbox *Tools) {
    return RangeBetween(StartOfShape(Tools), ToolCellAtMouse(Tools));
}

static void PreviewDraggedBox(toolbox *Tools, color Color) {
    PreviewBoxAt(Tools->Gui, ToolCellsOnScreen(Tools, DraggedRange(Tools)), Color);
}

// A line takes a step for each column and each row, and each step adds one edge of the brush.
static b32 IsLineTooLong(const toolbox *Tools) {
    cell_range Range = DraggedRange(Tools);
    cell Block = LatticeOfTool(Tools).Block;
    r64 Steps = (r64)Range.Max.X - Range.Min.X + Range.Max.Y - Range.Min.Y;
    r64 Width = Maximum(Block.X, Block.Y) > 1 ? Maximum(Block.X, Block.Y) : Tools->BrushSize;
    return (Steps + Width) * Width > CurrentMedium(Tools)->MaxCells;
}

static void ReleaseLine(toolbox *Tools) {
    if (IsLineTooLong(Tools)) {
        KeepStepIf(Tools->Board, FailAsTooLarge(Tools));
    } else if (!ReleaseAsClick(Tools)) {
        paint_area Area = AreaUnderBrush(Tools, StartOfShape(Tools));
        KeepStepIf(Tools->Board, PaintArea(Tools, &Area));
    }
}

static b32 FindAreaOfLine(toolbox *Tools, paint_area *Area) {
    if (!ShowsShape(Tools) || IsLineTooLong(Tools))
        return false;
    *Area = AreaUnderBrush(Tools, StartOfShape(Tools));
    return true;
}

static void PreviewLine(toolbox *Tools, board_view View) {
    paint_area Area;
    if (IsPlacingClick(Tools))
        PreviewPaintStroke(Tools, View);
    else if (FindAreaOfLine(Tools, &Area))
        PreviewArea(Tools, View, &Area);
    else if (ShowsShape(Tools))
        PreviewDraggedBox(Tools, Tools->Gui->UI.Theme->Bad);
}

tool DescribeLineTool(void) {
    return (tool){"Line",
                  "l",
                  "Paint a line of chunks, entities or tiles",
                  .GetHint = GetPaintHint,
                  .Paints = true,
                  .UsesBrushSize = true,
                  .Symbol = Symbol_Line,
                  .Release = ReleaseLine,
                  .Preview = PreviewLine,
                  .FindArea = FindAreaOfLine};
}

static b32 IsRectTooLarge(const toolbox *Tools) {
    return CountCells(DraggedRange(Tools)) > CurrentMedium(Tools)->MaxCells;
}

static paint_area AreaOfRect(toolbox *Tools, cell_range Range) {
    Tools->Cells.Count = 0;
    CoverRange(Range, &Tools->Cells);
    paint_area Area = AreaOfListedCells(Tools);
    Area.Anchor = StartOfShape(Tools);
    Area.Corner = DraggedRange(Tools).Min;
    return Area;
}

static void ReleaseRect(toolbox *Tools) {
    if (IsRectTooLarge(Tools)) {
        KeepStepIf(Tools->Board, FailAsTooLarge(Tools));
    } else if (!ReleaseAsClick(Tools)) {
        paint_area Area = AreaOfRect(Tools, DraggedRange(Tools));
        KeepStepIf(Tools->Board, PaintArea(Tools, &Area));
    }
}

static b32 FindAreaOfRect(toolbox *Tools, paint_area *Area) {
    cell_range Range = CommonCells(DraggedRange(Tools), GrowRange(ToolCellsInView(Tools), PREVIEW_MARGIN));
    if (!ShowsShape(Tools) || CountCells(Range) > MAX_PREVIEW_CELLS || IsRectTooLarge(Tools))
        return false;
    *Area = AreaOfRect(Tools, Range);
    return true;
}

// A rectangle with too many cells to show has only its frame, which is red if it would be refused.
static void PreviewRect(toolbox *Tools, board_view View) {
    const theme *Theme = Tools->Gui->UI.Theme;
    paint_area Area;
    if (IsPlacingClick(Tools))
        PreviewPaintStroke(Tools, View);
    else if (FindAreaOfRect(Tools, &Area))
        PreviewArea(Tools, View, &Area);
    else if (Tools->Gui->IsDraggingOnBoard)
        PreviewDraggedBox(Tools, IsRightDrag(Tools) || IsRectTooLarge(Tools) ? Theme->Bad : Theme->Accent);
}

tool DescribeRectTool(void) {
    return (tool){"Rect",
                  "r",
                  "Paint a rectangle of chunks, entities or tiles",
                  .GetHint = GetPaintHint,
                  .Paints = true,
                  .Symbol = Symbol_Rect,
                  .Release = ReleaseRect,
                  .Preview = PreviewRect,
                  .FindArea = FindAreaOfRect};
}

// A fill stays in the level's rectangle. Otherwise empty cells are filled up to the level's bounds or, from
// outside those, up to the edges of the view.
static cell_range LimitOfFill(const toolbox *Tools, cell Start) {
    level *Level = ShownLevel(Tools->Board);
    b32 IsLayers = WorksOnLayerCells(Tools);
    layer Layer = PaintedLayer(Tools->Board);
    if (!IsLayers)
        FindLayer(Level, LayerID_Chunks, &Layer);
    cell_range Bounds;
    if (FindFrameCells(Level, &Layer, &Bounds) && RangeContains(Bounds, Start))
        return Bounds;
    if (Layer.HasTable && FindRow(Level, Layer.Table, KeyOfCell(Start)))
        return GrowRange((cell_range){0}, MAX_COORDINATE);
    b32 HasBounds = TrackBounds(Level, &Bounds);
    Bounds = HasBounds && IsLayers ? LayerCellsUnder(&Layer, Bounds) : Bounds;
    return HasBounds && RangeContains(Bounds, Start) ? Bounds : RangeWith(ToolCellsInView(Tools), Start);
}

static paint_area AreaOfFill(const toolbox *Tools, const key_set *Cells) {
    cell Start = ToolCellAtMouse(Tools);
    return (paint_area){Cells, .Anchor = Start, .IsFill = true, .Erases = IsRightDrag(Tools),
                        .Corner = CornerOfBlockAt(Tools, Start)};
}

static void ReleaseFill(toolbox *Tools) {
    board *Board = Tools->Board;
    const medium *Medium = CurrentMedium(Tools);
    cell Start = ToolCellAtMouse(Tools);
    paint_area Area = AreaOfFill(Tools, &Board->Writer.Cells);
    b32 Fits = Medium->CoverRegion(Tools, Start, LimitOfFill(Tools, Start), Medium->MaxCells);
    KeepStepIf(Board, Fits ? PaintArea(Tools, &Area) : FailAsTooLarge(Tools));
}

// Of a region that is too large to show, only the part around the mouse is shown.
static void FindFillPreview(toolbox *Tools, cell Start) {
    const medium *Medium = CurrentMedium(Tools);
    cell_range Limit = LimitOfFill(Tools, Start), Near = GrowRange((cell_range){Start, Start}, PREVIEW_REACH);
    if (!Medium->CoverRegion(Tools, Start, Limit, MAX_PREVIEW_CELLS))
        Medium->CoverRegion(Tools, Start, CommonCells(Limit, Near), MAX_PREVIEW_CELLS);
    const key_set *Found = &Tools->Board->Writer.Cells;
    ClearKeys(&Tools->FillPreview);
    for (u32 Index = 0; Index < CountBatches(Found); Index++)
        AddKeys(&Tools->FillPreview, BatchAt(Found, Index));
}

static b32 FindAreaOfFill(toolbox *Tools, paint_area *Area) {
    board *Board = Tools->Board;
    if (!ShowsShape(Tools))
        return false;
    cell Start = ToolCellAtMouse(Tools);
    cell_range Visible = ToolCellsInView(Tools);
    u64 Inputs = MixBits(MixBits(KeyOfCell(Start)) + KeyOfCell(Visible.Min)) + KeyOfCell(Visible.Max);
    Inputs = HashText(Inputs + OpenDocument(Board)->ActiveLayer, TextOf(CurrentMedium(Tools)->Noun));
    if (UsesEntities(Tools))
        Inputs = HashText(Inputs + (u64)IsRightDrag(Tools), BufferText(&Tools->EntityType));
    if (IsStale(ShownDocument(Board), &Tools->FillPreviewAt, Inputs))
        FindFillPreview(Tools, Start);
    *Area = AreaOfFill(Tools, &Tools->FillPreview);
    return true;
}

static void PreviewFill(toolbox *Tools, board_view View) {
    paint_area Area;
    if (FindAreaOfFill(Tools, &Area))
        PreviewArea(Tools, View, &Area);
}

static const char *GetFillHint(toolbox *Tools) {
    return ScratchFormat(Tools->Gui, "Click to fill with %s · Right-click erases", NameOfPaint(Tools));
}

tool DescribeFillTool(void) {
    return (tool){"Fill",
                  "f",
                  "Fill an area of like cells",
                  .GetHint = GetFillHint,
                  .Paints = true,
                  .Symbol = Symbol_Fill,
                  .Release = ReleaseFill,
                  .Preview = PreviewFill,
                  .FindArea = FindAreaOfFill};
}
