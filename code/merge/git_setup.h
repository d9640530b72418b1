// Configures the git repository of the current folder to merge and diff levels with this program.
#pragma once

#include "base/diagnostics.h"

// Appends what it did to Log. Running it again changes nothing, unless the program has moved.
internal b32 SetUpGit(buffer *Log, problem *Problem);
