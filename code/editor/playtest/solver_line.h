// What the solver has to say, in the status bar.
#pragma once

#include "editor/editor.h"

internal void DeclareSolverLine(editor *Editor);
