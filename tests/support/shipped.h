// Runs a shipped game in this process, and checks what applies to any shipped executable.
#pragma once

#include "host/app/app.h"
#include "support/programs.h"

extern app Shipped;

// The game is named "game". Its data is in the test's folder "data", and its saves are below "user".
void StartShipped(game Game);
void StopShipped(void);                      // The test's end does this too.
const char *PlayShipped(const char *Script); // Returns what the screen then says.

void CheckIsShipped(const char *Program); // The program must contain neither the editor nor the loader.
