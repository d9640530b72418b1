#include "editor/tools/paint_tools.h"

#include "base/hash.h"
#include "document/layers.h"
#include "document/selection.h"
#include "document/steps.h"
#include "editor/board/camera.h"

#define MAX_PREVIEW_CELLS 20000
#define PREVIEW_REACH 70 // A square of about that many cells.

void ResizeBrush(editor *Editor, text Direction) {
    s32 Size = Editor->Tools.BrushSize + (TextsMatch(Direction, Literal("Larger")) ? 1 : -1);
    Editor->Tools.BrushSize = Clamp(Size, 1, MAX_BRUSH_SIZE);
}

gesture_kind PressToPaint(editor *Editor) {
    Editor->Gesture.Erases = Editor->Gesture.Button == Button_Right;
    return Editor->Tools.Tool == Tool_Brush ? Gesture_Stroke : Gesture_Shape;
}

b32 WouldEraseEntities(editor *Editor) {
    return !AreChunksEditable(Editor) || PickEntities(Editor, BoardAtMouse(Editor));
}

gesture_kind PressToErase(editor *Editor, b32 Entities) {
    Editor->Gesture.Erases = true;
    Editor->Gesture.ErasesEntities = Entities;
    return Gesture_Stroke;
}

static void GatherCells(editor *Editor, const cell_list *Cells) {
    ClearKeys(&Editor->Writer.Cells);
    for (u32 Index = 0; Index < Cells->Count; Index++)
        AddKey(&Editor->Writer.Cells, KeyOfCell(Cells->Items[Index]));
}

// The layer is checked first, as a stroke would otherwise be refused only at its end.
static b32 PaintGathered(editor *Editor) {
    text Type = BufferText(&Editor->Tools.ChunkType);
    b32 Erases = Editor->Gesture.Erases;
    level_writer *Writer =
        BeginStep(Editor, "%s %.*s", Erases ? "Erase" : "Paint", Spread(Erases ? Literal("chunks") : Type));
    return CheckLayerEditable(Editor, Literal(CHUNK_LAYER)) &&
           (Erases ? EraseChunkSet(Writer, &Writer->Cells) : PaintChunkSet(Writer, &Writer->Cells, Type));
}

// Only the top one of each cell, so a block can be taken off its goal.
static b32 EraseEntitiesIn(editor *Editor, const cell_list *Cells, b32 IsFirst) {
    level_writer *Writer = BeginStep(Editor, "Erase entities");
    u32 BrushCells = (u32)(Editor->Tools.BrushSize * Editor->Tools.BrushSize);
    b32 Ok = true;
    for (u32 Index = IsFirst ? 0 : BrushCells; Ok && Index < Cells->Count; Index++) {
        b32 IsUnderMouse = CellsMatch(Cells->Items[Index], NearestCell(BoardAtMouse(Editor)));
        u32 ID = PickEntities(Editor, IsUnderMouse ? BoardAtMouse(Editor) : CellCenter(Cells->Items[Index]));
        Ok = !ID || DeleteEntities(Writer, &ID, 1);
    }
    if (IsFirst && !Editor->Document->History.Open.Size)
        ExplainLayersAt(Editor, BoardAtMouse(Editor), Editor->Tools.Tool == Tool_Erase);
    PruneSelection(Editor->Document);
    return Ok;
}

b32 ContinueStroke(editor *Editor) {
    gesture *Gesture = &Editor->Gesture;
    cell Now = NearestCell(BoardAtMouse(Editor));
    b32 IsFirst = !Gesture->HasPainted;
    if (!IsFirst && CellsMatch(Now, Gesture->Last))
        return true;
    Editor->Cells.Count = 0;
    CoverLine(Gesture->Last, Now, (u32)Editor->Tools.BrushSize, &Editor->Cells);
    Gesture->Last = Now;
    Gesture->HasPainted = true;
    if (Gesture->ErasesEntities)
        return EraseEntitiesIn(Editor, &Editor->Cells, IsFirst);
    GatherCells(Editor, &Editor->Cells);
    b32 Ok = PaintGathered(Editor);
    PruneSelection(Editor->Document);
    return Ok;
}

static cell_range VisibleCells(const editor *Editor) {
    return CellsOnScreen(BoardView(Editor), Editor->UI.WorkArea);
}

static cell_range CommonCells(cell_range A, cell_range B) {
    return (cell_range){{Maximum(A.Min.X, B.Min.X), Maximum(A.Min.Y, B.Min.Y)},
                        {Minimum(A.Max.X, B.Max.X), Minimum(A.Max.Y, B.Max.Y)}};
}

// Empty board is filled up to the level's bounds or, from outside those, up to the edges of the view.
static cell_range FenceFor(const editor *Editor, cell Start) {
    cell_range Bounds;
    if (FindRow(Editor->Document->Level, Table_Chunks, KeyOfCell(Start)))
        return GrowRange((cell_range){0}, MAX_COORDINATE);
    return TrackBounds(Editor->Document->Level, &Bounds) && RangeContains(Bounds, Start)
               ? Bounds
               : RangeWith(VisibleCells(Editor), Start);
}

static b32 GatherRegion(editor *Editor, cell Start, cell_range Fence, u32 Limit) {
    Editor->Writer.Level = Editor->Document->Level;
    return CoverRegion(&Editor->Writer, Start, Fence, Limit);
}

// A region that is too large to show is shown around the mouse.
static void PreviewRegion(editor *Editor, cell Start, cell_list *Out) {
    cell_range Fence = FenceFor(Editor, Start), Visible = VisibleCells(Editor);
    if (!GatherRegion(Editor, Start, Fence, MAX_PREVIEW_CELLS))
        GatherRegion(Editor, Start, CommonCells(Fence, GrowRange(RangeBetween(Start, Start), PREVIEW_REACH)),
                     MAX_PREVIEW_CELLS);
    for (set_walk Walk = {.Set = &Editor->Writer.Cells}; NextInSet(&Walk);)
        if (RangeContains(GrowRange(Visible, 1), CellOfKey(Walk.Key)))
            PushItem(Out, CellOfKey(Walk.Key));
}

static cell StartOfShape(editor *Editor) {
    return NearestCell(Editor->Gesture.Kind == Gesture_Shape ? Editor->Gesture.Start : BoardAtMouse(Editor));
}

static cell_range DraggedRange(editor *Editor) {
    return RangeBetween(StartOfShape(Editor), NearestCell(BoardAtMouse(Editor)));
}

// A line or a rectangle, cut to Clip if it is the latter.
static b32 CoverShape(editor *Editor, cell_range Clip, cell_list *Out) {
    if (Editor->Tools.Tool == Tool_Rect)
        return CoverRange(CommonCells(DraggedRange(Editor), Clip), Out);
    CoverLine(StartOfShape(Editor), NearestCell(BoardAtMouse(Editor)), (u32)Editor->Tools.BrushSize, Out);
    return true;
}

static b32 GatherShape(editor *Editor) {
    cell Now = NearestCell(BoardAtMouse(Editor));
    if (Editor->Tools.Tool == Tool_Fill)
        return GatherRegion(Editor, Now, FenceFor(Editor, Now), MAX_TOOL_CELLS);
    Editor->Cells.Count = 0;
    b32 Ok = CoverShape(Editor, GrowRange((cell_range){0}, INT32_MAX), &Editor->Cells);
    GatherCells(Editor, &Editor->Cells);
    return Ok;
}

void FinishShape(editor *Editor) {
    KeepStepIf(Editor, GatherShape(Editor) ? PaintGathered(Editor)
                                           : Fail(&Editor->Writer.Problem,
                                                  "That is more than %d cells at once.", MAX_TOOL_CELLS));
}

const cell_list *PreviewCells(editor *Editor) {
    cell_range Visible = VisibleCells(Editor);
    u64 Inputs[] = {KeyOfCell(NearestCell(BoardAtMouse(Editor))),
                    KeyOfCell(NearestCell(Editor->Gesture.Start)),
                    KeyOfCell(Visible.Min),
                    KeyOfCell(Visible.Max),
                    Editor->Gesture.Kind,
                    Editor->Tools.Tool,
                    (u64)AreChunksEditable(Editor),
                    (u64)Editor->Tools.BrushSize};
    cell_list *Preview = &Editor->Cache.Preview;
    if (!IsStale(Editor, &Editor->Cache.PreviewedAt,
                 HashText(0, (text){(const char *)Inputs, sizeof(Inputs)})))
        return Preview;
    Preview->Count = 0;
    if (!AreChunksEditable(Editor) && IsPaintingTool(Editor->Tools.Tool))
        return Preview;
    if (Editor->Tools.Tool == Tool_Fill)
        PreviewRegion(Editor, NearestCell(BoardAtMouse(Editor)), Preview);
    else if (Editor->Tools.Tool != Tool_Rect ||
             CountCells(CommonCells(DraggedRange(Editor), Visible)) <= MAX_PREVIEW_CELLS)
        CoverShape(Editor, Visible, Preview);
    return Preview;
}
