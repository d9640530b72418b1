// Makes the git repository around the current folder merge and show levels through this program.
#pragma once

#include "base/diagnostics.h"

// Appends what it did to Log. Running it again changes nothing, unless the program has moved.
internal b32 SetUpGit(buffer *Log, problem *Problem);
