// `diff`, `merge` and `git-setup`.
#pragma once

#include "cli/command.h"

internal cli_commands TeamCommands(void);
