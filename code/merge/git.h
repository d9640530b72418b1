// Makes git merge and diff levels with this program, and finishes the merges in which git could not run it.
#pragma once

#include "base/base.h"

// Configures the current repository, and logs what it did. A rerun changes nothing unless the program moved.
internal b32 SetUpGit(buffer *Log, problem *Problem);

typedef enum { Version_Base, Version_Ours, Version_Theirs, Version_Count } level_version;

// Fills Versions with the bytes that are still to be merged. Ours is the file itself unless that has conflict
// markers, and the base may be empty. False if the file is not waiting to be merged, or if there is no git.
internal b32 ReadUnmergedVersions(const char *Path, buffer Versions[Version_Count]);

// Records that those versions have been merged, so that a second merge cannot reopen resolved conflicts.
internal void WriteMergeReceipt(const char *Path);
