// The colour picker: a popup that belongs to the text box of a colour, and hands its changes to that box.
// Its square and its bars are sliders, so they are dragged, cancelled and listed as other sliders are.
#pragma once

#include "ui/ui.h"

// The index is in the Line of each of the picker's controls.
typedef enum {
    Picker_Square,
    Picker_Hue,
    Picker_Alpha,
    Picker_Old,
    Picker_New,
    Picker_Channels, // The fields for red, green, blue and alpha follow each other from here.
} picker_control;

internal void DeclareColorPicker(ui *UI); // Does nothing unless it is open.
// Turns a change to one of the picker's controls into one to its colour. Call it before a pass begins.
internal void ForwardPickerChange(ui *UI);
internal b32 HandlePickerKey(ui *UI, const ui_element *Focused, key_chord Chord); // True if it used the key.

static inline b32 IsPickerOpen(const ui *UI) {
    return UI->PopupOwner && UI->PopupOwner == UI->Picker.Owner;
}
