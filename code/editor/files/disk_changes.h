// What happens when the open level's file differs from what is in memory: reloading, merging or asking.
#pragma once

#include "editor/files/files.h"

internal b32 WatchOpenFile(files *Files); // For between frames. True if anything on the screen has changed.
internal void AskToRevert(files *Files);
internal void DeclareDiskAnswers(commands *Commands, files *Files);
