// The Prefab tool, which puts down copies of the chosen prefab.
#include "editor/tools/painting.h"

static press_result PressToStamp(toolbox *Tools) {
    return IsRightDrag(Tools) ? BeginStroke(Tools, Stroke_ErasesEntities) : Press_Drags;
}

static b32 DragToStamp(toolbox *Tools) {
    return !IsRightDrag(Tools) || ContinueStroke(Tools);
}

static void ReleaseToStamp(toolbox *Tools) {
    if (!IsRightDrag(Tools) && !CancelIfOffBoard(Tools))
        StampAtMouse(&Tools->Stamp, BufferText(&Tools->Stamp.Chosen));
}

static void PreviewStamping(toolbox *Tools, board_view View) {
    if (IsRightDrag(Tools))
        PreviewErasingStroke(Tools, View);
    else if (IsMouseOnBoard(Tools->Board))
        PreviewStamp(&Tools->Stamp, View, BufferText(&Tools->Stamp.Chosen));
}

static void TurnStamping(toolbox *Tools, placement Turn) {
    TurnStamp(&Tools->Stamp, Turn);
}

static const char *GetStampHint(toolbox *Tools) {
    const prefab *Prefab = FindPrefab(&Tools->Stamp.Prefabs, BufferText(&Tools->Stamp.Chosen));
    if (!Prefab)
        return "Choose a prefab in the palette · Edit › Save as Prefab makes one of the selection";
    return ScratchFormat(Tools->Gui,
                         "Click to stamp %s · Z turns it, X and Y flip it · Esc goes back to Select",
                         Prefab->Name.Data);
}

tool DescribePrefabTool(void) {
    return (tool){"Prefab",
                  "s",
                  "Stamp the palette's prefab",
                  .GetHint = GetStampHint,
                  .Symbol = Symbol_Prefab,
                  .StartsGroup = true,
                  .Press = PressToStamp,
                  .Drag = DragToStamp,
                  .Release = ReleaseToStamp,
                  .Preview = PreviewStamping,
                  .Turn = TurnStamping};
}
