// The Problems panel: merge conflicts, faults in the design, and the warnings from loading it.
#pragma once

#include "editor/editor.h"

internal u32 CountProblems(editor *Editor);
internal void DeclareProblems(editor *Editor, u32 MostShown);
