// `tabula pack`: the data folder of a shipped game.
#pragma once

#include "cli/command.h"

internal cli_commands PackCommands(void);
