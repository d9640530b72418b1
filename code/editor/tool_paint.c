#include "editor/tool_paint.h"

#include "base/hash.h"
#include "editor/camera.h"
#include "editor/selection.h"
#include "editor/steps.h"

#define MAX_PREVIEW_CELLS 20000

b32 CheckChunksEditable(editor *Editor) {
    return AreChunksEditable(Editor) ||
           Fail(&Editor->Writer.Problem, "Chunks are hidden or locked in the Layers panel.");
}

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

static b32 PaintCells(editor *Editor, const cell_list *Cells) {
    text Type = BufferText(&Editor->Tools.ChunkType);
    b32 Erases = Editor->Gesture.Erases;
    level_writer *Writer =
        BeginStep(Editor, "%s %.*s", Erases ? "Erase" : "Paint", Spread(Erases ? Literal("chunks") : Type));
    b32 Ok = CheckChunksEditable(Editor);
    for (u32 Index = 0; Ok && Index < Cells->Count; Index++)
        Ok = Erases ? EraseChunk(Writer, Cells->Items[Index]) : PaintChunk(Writer, Cells->Items[Index], Type);
    return Ok;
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
    b32 Ok = PaintCells(Editor, &Editor->Cells);
    PruneSelection(Editor->Document);
    return Ok;
}

static cell_range VisibleCells(const editor *Editor) {
    return CellsOnScreen(BoardView(Editor), Editor->UI.WorkArea);
}

// Empty board is filled up to the level's bounds or, from outside those, up to the edges of the view.
static cell_range FenceFor(const editor *Editor, cell Start) {
    cell_range Bounds;
    if (FindRow(Editor->Document->Level, Table_Chunks, KeyOfCell(Start)) ||
        !TrackBounds(Editor->Document->Level, &Bounds) || !RangeContains(Bounds, Start))
        return VisibleCells(Editor);
    return Bounds;
}

static b32 CoverShape(editor *Editor, b32 IsPreview, cell_list *Out) {
    cell Now = NearestCell(BoardAtMouse(Editor));
    cell From = Editor->Gesture.Kind == Gesture_Shape ? NearestCell(Editor->Gesture.Start) : Now;
    cell_range Range = RangeBetween(From, Now), Visible = VisibleCells(Editor);
    Out->Count = 0;
    if (Editor->Tools.Tool == Tool_Fill)
        return CoverRegion(Editor->Document->Level, Now, FenceFor(Editor, Now),
                           IsPreview ? MAX_PREVIEW_CELLS : MAX_TOOL_CELLS, Out);
    if (Editor->Tools.Tool != Tool_Rect) {
        CoverLine(From, Now, (u32)Editor->Tools.BrushSize, Out);
        return true;
    }
    if (IsPreview)
        Range = (cell_range){{Maximum(Range.Min.X, Visible.Min.X), Maximum(Range.Min.Y, Visible.Min.Y)},
                             {Minimum(Range.Max.X, Visible.Max.X), Minimum(Range.Max.Y, Visible.Max.Y)}};
    return CoverRange(Range, Out);
}

void FinishShape(editor *Editor) {
    if (!CoverShape(Editor, false, &Editor->Cells))
        KeepStepIf(Editor,
                   Fail(&Editor->Writer.Problem, "That is more than %d cells at once.", MAX_TOOL_CELLS));
    else
        KeepStepIf(Editor, PaintCells(Editor, &Editor->Cells));
}

const cell_list *PreviewCells(editor *Editor) {
    cell_range Visible = VisibleCells(Editor);
    u64 Inputs[] = {KeyOfCell(NearestCell(BoardAtMouse(Editor))),
                    KeyOfCell(NearestCell(Editor->Gesture.Start)),
                    KeyOfCell(Visible.Min),
                    KeyOfCell(Visible.Max),
                    Editor->Gesture.Kind,
                    Editor->Tools.Tool,
                    (u64)Editor->Tools.BrushSize};
    if (IsStale(Editor, &Editor->Cache.PreviewedAt,
                HashText(0, (text){(const char *)Inputs, sizeof(Inputs)})))
        CoverShape(Editor, true, &Editor->Cache.Preview);
    return &Editor->Cache.Preview;
}
