// `tabula new`: a project made of the kit's template.
#pragma once

#include "cli/command.h"

internal cli_commands NewCommands(void);
