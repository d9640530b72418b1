// A puzzle's path has its number in it, and someone else's change to the collection can make that the number
// of another puzzle. So each document of a puzzle remembers the collection that its number refers to.
//
// A puzzle that is no longer in its collection becomes an unsaved level of its own, beside the collection.
#pragma once

#include "editor/editor.h"

// Gives the documents of all puzzles the numbers that those now have. Call it before a puzzle's path is used.
// If the open puzzle is gone, it tells the user and is false. Then is the command to follow its save, if any.
internal b32 FollowMovedPuzzles(editor *Editor, text Then);
// The same for a document that the editor does not hold yet, and without a word. False if its puzzle is gone.
internal b32 FollowPuzzleOf(editor *Editor, document *Document);

// After this editor has written the open puzzle's collection, which moves no puzzle.
internal void NoteSavedCollection(editor *Editor, text Bytes);
