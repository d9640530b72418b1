// `check`.
#pragma once

#include "cli/command.h"

internal cli_commands CheckCommands(void);
