// `convert`.
#pragma once

#include "cli/command.h"

internal cli_commands ConvertCommands(void);
