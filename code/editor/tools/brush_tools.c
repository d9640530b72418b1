// The brush and the eraser.
#include "editor/tools/toolbox.h"

static press_result PressBrush(toolbox *Tools) {
    return BeginStroke(Tools, IsRightDrag(Tools) ? Stroke_ErasesChunks : Stroke_Paints);
}

static void PreviewBrush(toolbox *Tools, board_view View) {
    if (AreChunksEditable(Tools->Board))
        PreviewStroke(Tools, View, IsRightDrag(Tools));
}

tool DescribeBrushTool(void) {
    return (tool){"Brush",
                  "b",
                  "Paint chunks",
                  PAINT_HINT,
                  .PaintsChunks = true,
                  .UsesBrushSize = true,
                  .Press = PressBrush,
                  .Drag = ContinueStroke,
                  .Preview = PreviewBrush};
}

// A stroke of the eraser takes entities if it starts on one, and chunks otherwise.
static b32 WouldEraseEntities(board *Board) {
    return !AreChunksEditable(Board) || PickEntities(Board, BoardAtMouse(Board));
}

static press_result PressEraser(toolbox *Tools) {
    return BeginStroke(Tools, WouldEraseEntities(Tools->Board) ? Stroke_ErasesEntities : Stroke_ErasesChunks);
}

static void PreviewEraser(toolbox *Tools, board_view View) {
    if (IsHovering(Tools) && Tools->BrushSize == 1 && WouldEraseEntities(Tools->Board))
        PreviewEntityAtMouse(Tools, View, Tools->Gui->UI.Theme->Bad);
    else
        PreviewStroke(Tools, View, true);
}

tool DescribeEraseTool(void) {
    return (tool){"Erase",
                  "e",
                  "Erase entities or chunks",
                  "Drag from an entity to erase entities, or from the ground to erase chunks",
                  .UsesBrushSize = true,
                  .Press = PressEraser,
                  .Drag = ContinueStroke,
                  .Preview = PreviewEraser};
}
