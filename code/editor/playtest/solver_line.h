// What the solver has to say, in the status bar.
#pragma once

#include "editor/playtest/solving.h"

internal void DeclareSolverLine(gui *Gui, solving *Solving);
