#include "cli/command_line.c"
#include "cli/commands.c"
