// Short forms of the UI elements that the editor declares most often.
#pragma once

#include "ui/ui.h"

static inline void PushPanel(ui *UI, const char *Name, ui_look Look) {
    PushStyledElement(UI, UI_Moveable, (ui_settings){.Name = Name}, Look);
}

static inline void PushRow(ui *UI) {
    PushUIElement(UI, UI_Row, (ui_settings){0});
}

// Stacks its elements, and scrolls past MaxLines of them. ID tells it from other lists in its panel.
static inline void PushList(ui *UI, u64 ID, u32 MaxLines) {
    PushStyledElement(UI, UI_Row, (ui_settings){.ID = ID},
                      (ui_look){.Style = Style_List, .MaxLines = MaxLines});
}

// A list that takes the spare height of its panel, directly inside which it must be.
static inline void PushFillingList(ui *UI, u64 ID, u32 UsualLines) {
    PushStyledElement(UI, UI_Row, (ui_settings){.ID = ID},
                      (ui_look){.Style = Style_List, .MaxLines = UsualLines, .Fills = true});
}

static inline void AddLabel(ui *UI, const char *Text, ui_style Style) {
    AddStyledElement(UI, UI_Label, (ui_settings){.Name = Text}, (ui_look){.Style = Style});
}

// Empty room in a row. With a Width of 0, it shares what the other elements leave.
static inline void AddSpace(ui *UI, r32 Width) {
    AddUIElement(UI, UI_Label, (ui_settings){.Width = Width});
}

static inline void AddButton(ui *UI, const char *Name, const char *Command, ui_look Look) {
    AddStyledElement(UI, UI_Button, (ui_settings){.Name = Name, .Type = Command}, Look);
}

// For buttons whose names may repeat, as in a list.
static inline void AddButtonWithID(ui *UI, const char *Name, u64 ID, const char *Command, ui_look Look) {
    AddStyledElement(UI, UI_Button, (ui_settings){.Name = Name, .ID = ID, .Type = Command}, Look);
}
