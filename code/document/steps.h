// A document's undo steps. These functions keep its journal and its selection in line with its history.
#pragma once

#include "document/document.h"

internal void AbandonStep(document *Document);             // Takes back the edits of the open step.
internal b32 CommitStep(document *Document, text Label);   // Closes the open step. False if it was empty.
internal void MoveInHistory(document *Document, u32 Done); // Undoes or redoes until that many steps are done.
