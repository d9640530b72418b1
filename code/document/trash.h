// Deletes levels so that they can be restored. Each deletion is a folder in `deleted/` in the state folder,
// which is complete before anything is removed. docs/safety.md describes it.
#pragma once

#include "document/document_list.h"

#define DELETED_FOLDER "deleted/" // In the state folder.

typedef struct {
    text Folder;           // The deletion's own, with a separator at its end.
    level_address Address; // Where the level was.
    text Name;             // For the user: "a.omm" or "set.txt #3".
} deleted_level;

typedef array_of(deleted_level) deleted_levels;

// Deletes a file, a folder level or an entry of a collection, which need not be open. Its document closes,
// and any unsaved edits are kept with it. If that was the open one, an empty level is open in its place.
// After a failure nothing has been deleted.
internal b32 DeleteLevel(document_list *List, text Path, arena *Arena, problem *Problem);

internal void ListDeletedLevels(arena *Arena, deleted_levels *Out); // Those of this game, the latest first.

// Puts a level back, and returns the path that it has now: another one if its name has been taken. If it had
// unsaved edits, it becomes the open document. Returns null after a failure. If only the edits could not be
// restored, it returns the path and sets Problem, which must start empty.
internal const char *RestoreLevel(document_list *List, const deleted_level *Deleted, arena *Arena,
                                  problem *Problem);
