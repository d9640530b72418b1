// The File menu: its commands, and the recent levels below them.
#pragma once

#include "editor/files/files.h"

internal void DeclareFileCommands(commands *Commands, files *Files);
internal void AddRecentLevels(files *Files);
