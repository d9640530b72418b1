// A level as it was last loaded, saved or merged with, which merges and comparisons start from.
//
// Usually the undo history leads back to it, so it costs nothing until it is wanted. Only once that way is
// cut off does the document keep a copy, and then one more for each merge, as undo can take a merge back.
#pragma once

#include "document/document.h"

#define MERGE_STEP_LABEL "Merge with the file"

internal b32 HasBaseLevel(const document *Document);
internal level *MakeBaseLevel(const document *Document); // The caller frees it. Null if there is none.

// Before a change that undo does not take back. The document then counts as unsaved until its next save.
internal void KeepBaseLevel(document *Document);
// Step is the merge's number in the history, or 0 if it made none.
internal void AddBaseLevel(document *Document, const level *Base, u64 Hash, u32 Step);

// Call it after each change to the history. True if the document now stems from another version of its file,
// so that a save after undoing a merge asks before it overwrites what was merged.
internal b32 FollowBaseLevel(document *Document);

// Loads another version of a level; see PairWithModel.
internal loaded_level LoadCounterpart(location Where, const level *Model, const level *Peer, u64 *Hash,
                                      diagnostics *Diagnostics);
