// Notices that a level has been saved again, with a few system calls and no allocation.
#pragma once

#include "platform/platform.h"

typedef struct {
    const char *Path;
    u64 Stamp;
} watched_path;

typedef array_of(watched_path) watched_paths;

// What a folder level was read from, and the files of a level's art. A zeroed one is empty.
typedef struct tabula_folder_watch {
    watched_paths Folders, Files;
    u32 NextFile;
    arena Arena;
} folder_watch;

// Call both of these before reading, so that a save during the read counts as a change.
internal void BeginWatching(tabula_loader *Loader);
internal void WatchInFolder(folder_watch *Watch, const char *Path); // One of its files or folders.
