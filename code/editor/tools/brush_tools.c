// The tools that follow the mouse: Place, Brush and Erase.
#include "editor/tools/painting.h"

static const char *GetPlaceHint(toolbox *Tools) {
    const char *Drag = IsMovingFreely(Tools->Board) ? "" : " · Drag for many";
    return ScratchFormat(Tools->Gui, "Click to place %s%s · Right-click removes · Alt places freely",
                         NameOfPaint(Tools), Drag);
}

tool DescribePlaceTool(void) {
    return (tool){"Place",
                  "p",
                  "Place the palette's entity, or drag to place many",
                  .GetHint = GetPlaceHint,
                  .Symbol = Symbol_Place,
                  .Press = BeginPaintStroke,
                  .Drag = ContinueStroke,
                  .Release = EndStroke,
                  .Preview = PreviewPaintStroke};
}

tool DescribeBrushTool(void) {
    return (tool){"Brush",
                  "b",
                  "Paint chunks or entities",
                  .GetHint = GetPaintHint,
                  .Paints = true,
                  .UsesBrushSize = true,
                  .Symbol = Symbol_Brush,
                  .StartsGroup = true,
                  .Press = BeginPaintStroke,
                  .Drag = ContinueStroke,
                  .Release = EndStroke,
                  .Preview = PreviewPaintStroke};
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
        PreviewErasingStroke(Tools, View);
}

tool DescribeEraseTool(void) {
    return (tool){"Erase",
                  "e",
                  "Erase entities or chunks",
                  "Drag from an entity to erase entities, or from the ground to erase chunks",
                  .UsesBrushSize = true,
                  .Symbol = Symbol_Erase,
                  .Press = PressEraser,
                  .Drag = ContinueStroke,
                  .Preview = PreviewEraser};
}
