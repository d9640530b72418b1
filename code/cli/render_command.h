// `render`.
#pragma once

#include "cli/command.h"

internal cli_commands RenderCommands(void);
