// The editor's state as a snapshot, which is all that crosses from one build of the DLL to the next.
#pragma once

#include "editor/editor.h"

internal void WriteSnapshot(editor *Editor, buffer *Out);
// Fills a new editor. After a failure it is good only for freeing.
internal b32 RestoreSnapshot(editor *Editor, text Snapshot, problem *Problem);
