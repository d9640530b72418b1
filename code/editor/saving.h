// Writing the open level, and giving it another name. Nothing here replaces someone else's work unasked.
#pragma once

#include "editor/editor.h"

internal void SaveLevel(editor *Editor);
internal void SaveText(editor *Editor);
internal void SaveBinary(editor *Editor);
internal void SaveThen(editor *Editor, text Command);
internal void SaveAllAndQuit(editor *Editor);

// The answers to a save's questions.
internal void ConfirmSave(editor *Editor);
internal void SaveAsVersion2(editor *Editor);

// Each Ask prompts for the name that the function after it takes.
internal void AskToSaveAs(editor *Editor);
internal void SaveLevelAs(editor *Editor, text Name);
internal void AskToDuplicateLevel(editor *Editor);
internal void DuplicateLevelAs(editor *Editor, text Name);
internal void AskToRename(editor *Editor);
internal void RenameLevelTo(editor *Editor, text Name);
