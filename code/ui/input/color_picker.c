#include "ui/input/color_picker.h"

#include "ui/input/pointer.h"
#include "ui/layout.h"

#define PICKER_WIDTH 252
#define SQUARE_HEIGHT 144
#define BAR_HEIGHT 16
#define LARGE_STEP 10 // An arrow key with Shift.

// The value of the picker's control is in the UI's Scratch.
static void AddPickerControl(ui *UI, u32 Control, ui_element_type Type, ui_settings Settings, ui_look Look) {
    AddValueElement(UI, Type, Settings, Look, BufferText(&UI->Scratch));
    LastItem(&UI->Elements)->Line = Control;
    UI->Scratch.Size = 0;
}

static void DeclarePickerSliders(ui *UI) {
    const picked_color *Now = &UI->Picker.Now;
    ui_look Look = {.Style = Style_ColorSlider, .Height = SQUARE_HEIGHT};
    UI->Scratch.Size = 0;
    AppendFormat(&UI->Scratch, "%.0f %.0f", 100 * Now->HSV.Saturation, 100 * Now->HSV.Value);
    AddPickerControl(UI, Picker_Square, UI_Slider, (ui_settings){.Name = "Saturation and Value"}, Look);
    if (UI->Picker.WantsFocus)
        UI->Focus = LastItem(&UI->Elements)->Key;
    UI->Picker.WantsFocus = false;
    Look.Height = BAR_HEIGHT;
    AppendFormat(&UI->Scratch, "%.0f", Now->HSV.Hue);
    AddPickerControl(UI, Picker_Hue, UI_Slider, (ui_settings){.Name = "Hue", .Max = 360, .IsInteger = true},
                     Look);
    AppendUnsigned(&UI->Scratch, Now->Color.A);
    AddPickerControl(UI, Picker_Alpha, UI_Slider,
                     (ui_settings){.Name = "Alpha", .Max = 255, .IsInteger = true}, Look);
}

static void DeclareChannelFields(ui *UI) {
    static const char *const Letters[] = {"R", "G", "B", "A"};
    color Color = UI->Picker.Now.Color;
    const u8 Channels[] = {Color.R, Color.G, Color.B, Color.A};
    PushStyledElement(UI, UI_Row, (ui_settings){0}, (ui_look){0});
    for (u32 Index = 0; Index < ArrayCount(Channels); Index++) {
        AppendUnsigned(&UI->Scratch, Channels[Index]);
        AddPickerControl(UI, Picker_Channels + Index, UI_NumberField,
                         (ui_settings){.Name = Letters[Index], .Max = 255, .IsInteger = true},
                         (ui_look){.Aside = Letters[Index]});
    }
    PopUIElement(UI);
}

static void DeclareOldAndNew(ui *UI, b32 IsMixed) {
    const ui_color_picker *Picker = &UI->Picker;
    PushStyledElement(UI, UI_Row, (ui_settings){0}, (ui_look){0});
    AppendHexColor(&UI->Scratch, Picker->Old);
    ui_settings Old = {.Name = "Old", .Disabled = Picker->WasMixed};
    Old.Help = Picker->WasMixed ? "The colours differed. Undo brings them back." : "Go back to this colour";
    AddPickerControl(UI, Picker_Old, UI_Button, Old,
                     (ui_look){.Style = Style_Sample, .Swatch = Picker->Old, .IsMixed = Picker->WasMixed});
    AppendHexColor(&UI->Scratch, Picker->Now.Color);
    AddPickerControl(UI, Picker_New, UI_Button, (ui_settings){.Name = "New", .Help = "Keep it and close"},
                     (ui_look){.Style = Style_Sample, .Swatch = Picker->Now.Color, .IsMixed = IsMixed});
    PopUIElement(UI);
}

void DeclareColorPicker(ui *UI) {
    ui_color_picker *Picker = &UI->Picker;
    const ui_element *Owner = FindElement(UI, UI->PopupOwner);
    if (!Owner || !IsPickerOpen(UI))
        return;
    b32 IsMixed = Owner->IsMixed;
    if (UI->Change.Key != Owner->Key) // Otherwise the owner was declared with its colour from before.
        Picker->Now = (picked_color){Owner->Swatch, HSVOfColor(Owner->Swatch, Picker->Now.HSV)};
    if (!UI->Press.Target.Key)
        Picker->BeforePress = Picker->Now;
    PushStyledElement(UI, UI_Moveable,
                      (ui_settings){.Name = "Color Picker", .ID = Owner->Key, .Width = PICKER_WIDTH},
                      (ui_look){.Style = Style_Page, .Dock = Dock_Popup});
    DeclarePickerSliders(UI);
    DeclareChannelFields(UI);
    DeclareOldAndNew(UI, IsMixed);
    PopUIElement(UI);
}

// Given is the saturation and the value, in percent.
static void PickInSquare(hsv *HSV, text Given) {
    r64 Saturation = NumberIn(TakeUntil(&Given, ' ')), Value = NumberIn(Given);
    HSV->Saturation = (r32)Clamp(Saturation / 100, 0, 1);
    HSV->Value = (r32)Clamp(Value / 100, 0, 1);
}

// Returns the channels that the control has set, or 0 if it refuses what was given.
static u32 ApplyPickerControl(ui_color_picker *Picker, u32 Control, text Given) {
    picked_color *Now = &Picker->Now;
    if (Control == Picker_Old) {
        Now->Color = Picker->Old;
        return ALL_CHANNELS;
    }
    if (Control == Picker_Square || Control == Picker_Hue) {
        if (Control == Picker_Square)
            PickInSquare(&Now->HSV, Given);
        else
            Now->HSV.Hue = (r32)NumberIn(Given);
        Now->Color = ColorOfHSV(Now->HSV, Now->Color.A);
        return ALL_CHANNELS & ~(1U << ALPHA_CHANNEL);
    }
    u8 *const Channels[] = {&Now->Color.R, &Now->Color.G, &Now->Color.B, &Now->Color.A};
    u32 Channel = Control == Picker_Alpha ? ALPHA_CHANNEL : Control - Picker_Channels;
    s32 Number = 0;
    if (!ParseIntegerBetween(Given, 0, 255, &Number))
        return 0;
    *Channels[Channel] = (u8)Number;
    return 1U << Channel;
}

void ForwardPickerChange(ui *UI) {
    ui_change *Change = &UI->Change;
    const ui_element *Control = IsPickerOpen(UI) ? FindElement(UI, Change->Key) : NULL;
    if (!Control || PanelOf(UI, Control)->Dock != Dock_Popup)
        return;
    u32 Channels = ALL_CHANNELS;
    if (Control->Line == Picker_New) {
        ClosePopup(UI);
        Channels = 0;
    } else if (Change->IsCancelled) {
        UI->Picker.Now = UI->Picker.BeforePress;
    } else {
        Channels = ApplyPickerControl(&UI->Picker, Control->Line, TrimSpace(BufferText(&Change->Text)));
    }
    if (!Channels)
        RefuseUIChange(UI, "Write a whole number from 0 to 255.");
    Change->Key = Channels ? UI->Picker.Owner : 0;
    Change->KeptChannels = ALL_CHANNELS & ~Channels;
    Change->CanRetry = false;
    Change->Text.Size = 0;
    AppendHexColor(&Change->Text, UI->Picker.Now.Color);
}

static void StepPickerSlider(ui *UI, const ui_element *Slider, key_chord Chord) {
    r64 Step = Chord.Modifiers & Modifier_Shift ? LARGE_STEP : 1;
    r64 Right = Step * ((Chord.Key == Key_Right) - (Chord.Key == Key_Left));
    r64 Up = Step * ((Chord.Key == Key_Up) - (Chord.Key == Key_Down));
    hsv HSV = UI->Picker.Now.HSV;
    if (Slider->Line == Picker_Square)
        ChangeNumberPair(UI, Slider, (point){100.0 * HSV.Saturation + Right, 100.0 * HSV.Value + Up});
    else
        ChangeNumber(UI, Slider, NumberIn(Slider->Value) + Right + Up);
}

// Escape gives up a drag or what was typed, before it closes the picker.
b32 HandlePickerKey(ui *UI, const ui_element *Focused, key_chord Chord) {
    b32 IsDragging = UI->Press.Target.Key != 0;
    b32 IsOnSlider = !IsDragging && Focused && Focused->Style == Style_ColorSlider;
    if (Chord.Key == Key_Escape && (IsDragging || UI->IsTyping)) {
        CancelUIPress(UI);
        UI->IsTyping = false;
    } else if (IsOnSlider && Chord.Key >= Key_Left && Chord.Key <= Key_Down) {
        StepPickerSlider(UI, Focused, Chord);
    } else if (Chord.Key == Key_Enter && (IsOnSlider || (!IsDragging && !Focused))) {
        ClosePopup(UI);
    } else {
        return false;
    }
    return true;
}
