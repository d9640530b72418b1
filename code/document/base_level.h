// The base level: a document's level as it was last loaded, saved or merged with. Merges and comparisons
// start from it.
//
// Usually undoing leads back to it, so it costs nothing until it is wanted. Only once that is no longer so
// does the document keep a copy. It keeps one more for each merge, as undo can take a merge back.
#pragma once

#include "document/document.h"

#define MERGE_STEP_LABEL "Merge with the file"

internal b32 HasBaseLevel(const document *Document);
internal level *MakeBaseLevel(const document *Document); // The caller frees it. Null if there is none.

// Call it before a change that undo does not take back. The document then counts as unsaved until its next
// save.
internal void KeepBaseLevel(document *Document);
// Step is the merge's number in the history, or 0 if it made no step.
internal void AddBaseLevel(document *Document, const level *Base, u64 Hash, u32 Step);
// Call it after each change to the history. Undoing a merge makes the earlier version of the file the base
// again, so that a save asks before it overwrites what was merged.
internal void FollowBaseLevel(document *Document);

// Loads another version of a level, with its entities matched to Model's. See PairWithModel.
internal loaded_level LoadCounterpart(level_address Address, const level *Model, const level *Peer, u64 *Hash,
                                      diagnostics *Diagnostics);
