// Checks that apply to any shipped game.
#pragma once

#include "support/programs.h"

void CheckIsShipped(const char *Program); // The program must contain neither the editor nor the loader.
