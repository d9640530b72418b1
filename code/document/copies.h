// Backup copies, in the user's state folder, of work that is about to be replaced or dropped.
#pragma once

#include "document/document.h"

#define REPLACED_FOLDER "replaced"

// These return the copy's path, or null if it could not be written. Folder is one in the state folder. An
// earlier copy of that name moves to its subfolder `earlier`.
internal const char *KeepCopy(const char *Folder, text Name, text Bytes, arena *Arena, problem *Problem);
// In the default format. The copy is named after the level, with ".unsaved" added if IsEdited.
internal const char *KeepLevelCopy(const char *Folder, const document *Document, b32 IsEdited, arena *Arena,
                                   problem *Problem);

// Whether closing the document would lose nothing. If someone has replaced its file, this keeps a copy. If
// the file is gone or the copy fails, the document becomes unsaved.
internal b32 MayDropDocument(document *Document);
