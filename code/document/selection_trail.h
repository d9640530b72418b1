// Selected entities go back with an undo, as they are named by ID. Selected chunks are named by their cells,
// so the document remembers where its selection was at each step that moved it, until the user selects
// otherwise.
#pragma once

#include "document/document.h"

// Before Landed becomes the selection, in the open step.
internal void ExtendSelectionTrail(document *Document, const row_set *Landed);
internal void EndStepInSelectionTrail(document *Document);               // After a step has been closed.
internal void RetraceSelectionTrail(document *Document, u32 DoneBefore); // After an undo or a redo.
