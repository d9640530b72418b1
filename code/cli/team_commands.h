// `diff`, `merge`, `resolve`, `git-setup` and `git-text`.
#pragma once

#include "cli/command.h"

internal cli_commands TeamCommands(void);
