// The user's settings file: theme, interface size, the wheel and the keys. It applies as soon as it is saved.
#pragma once

#include "editor/editor.h"

internal b32 ReloadPreferences(editor *Editor); // True if the file has changed.
internal void ApplyPreferences(editor *Editor, r32 DisplayScale);

internal void ToggleOption(editor *Editor, text Name);
internal b32 IsOptionOn(const editor *Editor, text Name);
internal void ResizeInterface(editor *Editor, text Direction); // Larger or Smaller.
internal void ResetSettings(editor *Editor);
