// Copies, in the user's state folder, of work that is about to be replaced or dropped.
#pragma once

#include "editor/editor.h"

#define REPLACED_FOLDER "replaced"

// These return the copy's path, or null if it could not be written. Folder is one in the state folder. An
// earlier copy of that name moves to its subfolder `earlier`.
internal const char *KeepCopy(editor *Editor, const char *Folder, text Name, text Bytes, problem *Problem);
// As text. Its name is the level's, and has ".unsaved" in it if IsEdited.
internal const char *KeepLevelCopy(editor *Editor, const char *Folder, const document *Document, b32 IsEdited,
                                   problem *Problem);

// Whether the level is safe outside memory. If its file has changed since it was loaded or saved, this keeps
// a copy. If the file is gone or the copy fails, the document becomes unsaved.
internal b32 MayDropDocument(editor *Editor, document *Document);
