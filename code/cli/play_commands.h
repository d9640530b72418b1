// `play` and `solve`.
#pragma once

#include "cli/command.h"

internal cli_commands PlayCommands(void);
