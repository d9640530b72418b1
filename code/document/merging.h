// Merges what has changed in a document's file into its unsaved edits, as one step that can be undone.
#pragma once

#include "document/document.h"

// On success it adds the merge's warnings to the document's, and gives their number. If the file could not be
// loaded, Diagnostics has errors. After any other failure, Problem says why.
internal b32 MergeWithFile(document *Document, u32 *WarningCount, diagnostics *Diagnostics, problem *Problem);
