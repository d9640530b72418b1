#include "ui/input/canvases.h"

canvas_input AddMouseCanvas(ui *UI, ui_settings Settings, ui_look Look) {
    Look.Style = Style_Canvas;
    AddStyledElement(UI, UI_Button, Settings, Look);
    canvas_input Input = UI->CanvasInput;
    if (!UI->Elements.Count || LastItem(&UI->Elements)->Key != Input.Key)
        return (canvas_input){0};
    UI->CanvasInput = (canvas_input){0};
    return Input;
}

b32 SendToCanvas(ui *UI, const ui_element *Element, canvas_input_kind Kind, v2 Amount) {
    if (!Element || Element->Style != Style_Canvas || Element->Type != UI_Button || Element->IsDisabled)
        return false;
    if (Kind == Canvas_Pan && UI->CanvasInput.Kind == Canvas_Pan) // Several moves may come before a pass.
        Amount = AddV2(Amount, UI->CanvasInput.Amount);
    UI->CanvasInput = (canvas_input){Element->Key, Kind, Element->Rect, Amount};
    return true;
}
