// Toasts: messages over the board that need no answer.
#pragma once

#include "base/base.h"

typedef struct gui gui;

typedef struct {
    buffer Text; // The latest notice or error.
    b32 IsError;
    r64 Until;           // When that one goes away.
    buffer LastingError; // An error in the running code. It stays until it is dismissed or the code reloads.
} toasts;

// Both take a format, as printf does. Errors also go to standard error.
#define ShowNotice(Gui, ...) ShowToast(Gui, false, ScratchFormat(Gui, __VA_ARGS__))
#define ShowError(Gui, ...) ShowToast(Gui, true, ScratchFormat(Gui, __VA_ARGS__))
internal void ShowToast(gui *Gui, b32 IsError, const char *Message);
internal void ShowLastingError(gui *Gui, const char *Message);

internal void DeclareToasts(gui *Gui);
internal void SyncToasts(snapshot *Snapshot, toasts *Toasts);
internal void FreeToasts(toasts *Toasts);
