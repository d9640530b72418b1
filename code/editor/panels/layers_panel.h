// The panels that the View menu shows and hides: Entities, Layers, Problems, History and Changes.
#pragma once

#include "editor/editor.h"

internal void DeclareListPanels(editor *Editor);
internal const char *NameOfPanel(optional_panel Panel);
internal void TogglePanel(editor *Editor, text Name);
internal b32 IsPanelShown(const editor *Editor, text Name);

internal void FindEntities(editor *Editor); // Shows the list, ready for typing.
