// The tools that follow the mouse: Place, Brush and Erase.
#include "editor/tools/painting.h"

static const char *GetPlaceHint(toolbox *Tools) {
    if (Tools->PlacesPictures)
        return ScratchFormat(Tools->Gui,
                             "Click to place %s with the chosen tile as its picture · Alt places freely",
                             NameOfPaint(Tools));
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
                  "Paint chunks, entities or tiles",
                  .GetHint = GetPaintHint,
                  .Paints = true,
                  .UsesBrushSize = true,
                  .Symbol = Symbol_Brush,
                  .StartsGroup = true,
                  .Press = BeginPaintStroke,
                  .Drag = ContinueStroke,
                  .Release = EndStroke,
                  .Preview = PreviewPaintStroke,
                  .FindArea = FindAreaOfStroke};
}

// Without an active layer, a stroke of the eraser takes entities if it starts on one, and chunks otherwise.
static b32 WouldEraseEntities(board *Board) {
    layer Active;
    if (FindActiveLayer(Board, &Active))
        return Active.Kind == Layer_Entities;
    return !AreChunksEditable(Board) || PickEntities(Board, BoardAtMouse(Board));
}

static press_result PressEraser(toolbox *Tools) {
    return BeginStroke(Tools, WouldEraseEntities(Tools->Board) ? Stroke_ErasesEntities : Stroke_ErasesCells);
}

static void PreviewEraser(toolbox *Tools, board_view View) {
    if (IsHovering(Tools) && Tools->BrushSize == 1 && WouldEraseEntities(Tools->Board))
        PreviewEntityAtMouse(Tools, View, Tools->Gui->UI.Theme->Bad);
    else
        PreviewErasingStroke(Tools, View);
}

static const char *GetEraseHint(toolbox *Tools) {
    if (!FindActiveLayer(Tools->Board, &(layer){0}))
        return "Drag from an entity to erase entities, or from the ground to erase chunks";
    return ScratchFormat(Tools->Gui, "Drag to erase in %s", PaintedLayer(Tools->Board).Name);
}

tool DescribeEraseTool(void) {
    return (tool){"Erase",
                  "e",
                  "Erase entities, chunks or tiles",
                  .GetHint = GetEraseHint,
                  .UsesLayer = true,
                  .UsesBrushSize = true,
                  .Symbol = Symbol_Erase,
                  .Press = PressEraser,
                  .Drag = ContinueStroke,
                  .Preview = PreviewEraser};
}
