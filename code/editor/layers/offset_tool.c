// The Offset tool, which drags the active layer over the board.
#include "editor/tools/toolbox.h"

static b32 CheckLayerMoveable(board *Board, layer *Layer) {
    if (!FindActiveLayer(Board, Layer) || Layer->Kind == Layer_Chunks || Layer->Kind == Layer_Entities)
        return Fail(&Board->Writer.Problem, "Chunks and entities are moved with the Select tool.");
    return CheckLayerIsOpen(Board, Layer->ID);
}

static press_result PressOffset(toolbox *Tools) {
    return IsRightDrag(Tools) ? Press_Pans : Press_Drags;
}

// It moves by whole pixels or, with Shift, to a whole number of the layer's cells.
static b32 DragOffset(toolbox *Tools) {
    board *Board = Tools->Board;
    layer Layer;
    AbandonStep(ShownDocument(Board));
    if (!CheckLayerMoveable(Board, &Layer))
        return false;
    if (!Tools->Gesture.HasMoved)
        return true;
    point Now = BoardAtMouse(Board), Start = Tools->Gesture.Start;
    r64 Scale = (r64)Layer.CellPixels * BoardView(Board).CellSize / BoardViewOfLayer(Board, &Layer).CellSize;
    pixels Step = Tools->Gui->Modifiers & Modifier_Shift ? Layer.CellSize : (pixels){1, 1};
    r64 X = round((Layer.Row.Offset.X + (Now.X - Start.X) * Scale) / Step.X) * Step.X + 0.0;
    r64 Y = round((Layer.Row.Offset.Y + (Now.Y - Start.Y) * Scale) / Step.Y) * Step.Y + 0.0;
    return SetArtValue(BeginStep(Board, "Move %s", Layer.Name), Art_Layers, Layer.ID, "Offset", "%.0f %.0f",
                       X, Y);
}

static void PreviewOffset(toolbox *Tools, board_view View) {
    (void)View;
    layer Layer;
    if (Tools->Gui->IsDraggingOnBoard && FindActiveLayer(Tools->Board, &Layer))
        PaintReadout(Tools->Gui, ScratchFormat(Tools->Gui, "%g, %g", Layer.Row.Offset.X, Layer.Row.Offset.Y),
                     (v2){1, 1});
}

tool DescribeOffsetTool(void) {
    return (tool){"Offset",
                  NULL,
                  "Drag the active layer",
                  "Drag to move the layer · Shift snaps to cells · Esc cancels",
                  .Symbol = Symbol_Move,
                  .IsUnlisted = true,
                  .Press = PressOffset,
                  .Drag = DragOffset,
                  .Preview = PreviewOffset};
}
