// A level as it was last loaded or saved, which merges and comparisons start from.
//
// Usually the undo history leads back to it, so it costs nothing until it is wanted. Only once that way is
// cut off does the document keep a copy.
#pragma once

#include "editor/document.h"

internal b32 HasBaseLevel(const document *Document);
internal level *MakeBaseLevel(const document *Document); // The caller frees it. Null if there is none.

// For a change that undo does not take back. The document then counts as unsaved until its next save.
internal void SetBaseLevel(document *Document, const level *Base);

// An edit after an undo drops the saved step from the history. This reads the file while it is still the
// base.
internal void RescueBaseLevel(document *Document);

// Loads another version of a level. If its format stores no IDs, it gets those of Model; see NumberLike.
internal level *LoadCounterpart(location Where, const level *Model, const level *Peer, u64 *Hash,
                                level_format *Format, diagnostics *Diagnostics);
