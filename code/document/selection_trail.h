// Makes undo and redo take the selection along.
//
// A selected entity is named by its ID, so it stays selected wherever it goes. A selected chunk is named by
// its cell. So the document keeps a trail: what was selected after each step that moved chunks. The trail
// ends when the user selects something else.
#pragma once

#include "document/document.h"

internal void ExtendSelectionTrail(document *Document, const row_set *Landed); // Before Landed is selected.
internal void EndStepInSelectionTrail(document *Document);               // After a step has been closed.
internal void RetraceSelectionTrail(document *Document, u32 DoneBefore); // After an undo or a redo.

// The selection as bytes, which are good only within one run of the editor.
internal void AppendSelection(buffer *Out, const level *Level, const row_set *Set);
internal void RestoreSelection(document *Document, text Bytes);
