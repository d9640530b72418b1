// Giving a level another name.
#pragma once

#include "editor/editor.h"

// Each Ask prompts for the name that the function after it takes.
internal void AskToSaveAs(editor *Editor);
internal void SaveLevelAs(editor *Editor, text Name);
internal void AskToDuplicateLevel(editor *Editor);
internal void DuplicateLevelAs(editor *Editor, text Name);
internal void AskToRename(editor *Editor);
internal void RenameLevelTo(editor *Editor, text Name);
