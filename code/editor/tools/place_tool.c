#include "editor/tools/toolbox.h"

void PlaceEntityAtMouse(board *Board, text Type) {
    point At = SnapPoint(Board, BoardAtMouse(Board));
    level_writer *Writer = BeginStep(Board, "Place %.*s", Spread(Type));
    u32 ID = CreateEntity(Writer, Type, (v2){(r32)At.X, (r32)At.Y});
    key_set Placed = {0};
    AddKey(&Placed, ID);
    if (KeepStepIf(Board, ID && ReplaceDisplaced(Board, &Placed)))
        SelectOnly(ShownDocument(Board), Table_Entities, ID);
    FreeKeys(&Placed);
}

static press_result PressToPlace(toolbox *Tools) {
    return IsRightDrag(Tools) ? BeginStroke(Tools, Stroke_ErasesEntities) : Press_Drags;
}

static b32 DragToPlace(toolbox *Tools) {
    return !IsRightDrag(Tools) || ContinueStroke(Tools);
}

static void ReleaseToPlace(toolbox *Tools) {
    if (!IsRightDrag(Tools) && !CancelIfOffBoard(Tools))
        PlaceEntityAtMouse(Tools->Board, BufferText(&Tools->EntityType));
}

static void PreviewPlacing(toolbox *Tools, board_view View) {
    if (IsRightDrag(Tools))
        PreviewStroke(Tools, View, true);
    else if (IsMouseOnBoard(Tools->Board))
        PreviewNewRow(Tools, View, Table_Entities, BufferText(&Tools->EntityType));
}

tool DescribePlaceTool(void) {
    return (tool){"Place",
                  "p",
                  "Place the palette's entity",
                  "Click to place · Right-click removes · Alt places freely · Esc goes back to Select",
                  .Press = PressToPlace,
                  .Drag = DragToPlace,
                  .Release = ReleaseToPlace,
                  .Preview = PreviewPlacing};
}
