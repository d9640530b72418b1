// The editor's side of undo: every change is made between BeginStep and the end of its gesture.
#pragma once

#include "editor/editor.h"

// Names the open step, and returns the writer that adds to it.
internal level_writer *BeginStep(editor *Editor, const char *Format, ...) PRINTF_LIKE(2, 3);

// Pass what the writer's operations returned. After a failure, or if the step has changed a hidden or locked
// layer, it takes the step back and shows why.
internal b32 KeepStepIf(editor *Editor, b32 Succeeded);
internal void AbandonStep(editor *Editor);

// Closes the open step unless a gesture is still adding to it. True if there was one, and KeepStepIf kept it.
internal b32 FinishStepIfIdle(editor *Editor);
internal b32 FinishStep(editor *Editor);

internal void UndoStep(editor *Editor);
internal void RedoStep(editor *Editor);
internal void GoToStep(editor *Editor, text Number);
internal b32 CanUndo(const editor *Editor);
internal b32 CanRedo(const editor *Editor);

internal b32 IsMidGesture(const editor *Editor);
