// Fetches a level's versions from git's index when git could not merge them through Tabula, for example
// because the program was missing.
#pragma once

#include "base/diagnostics.h"

typedef enum { Version_Base, Version_Ours, Version_Theirs, Version_Count } level_version;

// Fills Versions with the bytes that are still to be merged. Ours is the file itself unless that has conflict
// markers, and the base may be empty. False if the file is not waiting to be merged, or if there is no git.
internal b32 ReadUnmergedVersions(const char *Path, buffer Versions[Version_Count]);

// Records that those versions have been merged, so that a second merge cannot reopen conflicts that the user
// has resolved.
internal void WriteMergeReceipt(const char *Path);
