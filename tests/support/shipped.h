// What holds for any shipped game.
#pragma once

#include "support/programs.h"

void CheckIsShipped(const char *Program); // It has neither the editor nor a loader.
