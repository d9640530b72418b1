#include "cli/team_commands.h"

cli_commands TeamCommands(void) {
    return (cli_commands){0};
}
