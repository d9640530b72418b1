// The user's settings file: theme, interface size, the wheel and the keys. It applies as soon as it is saved.
#pragma once

#include "platform/platform.h"

typedef struct gui gui;

typedef struct {
    key_chord Chord;
    const char *Command;
    b32 IsForPlay;      // Its command is only for play, which has a set of keys of its own.
    b32 IsFromSettings; // It is not one of the defaults.
} key_binding;

enum { Theme_Dark, Theme_Light };
enum { Wheel_Auto, Wheel_Zooms, Wheel_Pans };

typedef struct {
    file_stamp Stamp;
    r32 Scale;
    u32 Theme, Wheel;
    array_of(key_binding) Bindings;
    arena Arena;
} preferences;

// True if the file has changed. The commands must have been declared, as they give the default keys.
internal b32 ReloadPreferences(gui *Gui);
internal void ApplyPreferences(gui *Gui, r32 DisplayScale);
// Changes a setting and writes it to the file. It takes effect even if the file cannot be written.
internal void StoreSetting(gui *Gui, const char *Name, const char *Value);
internal void ResizeInterface(gui *Gui, r32 Steps);
internal void FreePreferences(preferences *Preferences);
