// A puzzle's path has its number in it, which someone else's change to the collection can move on.
#pragma once

#include "editor/editor.h"

// If the open level is a puzzle, the documents of its collection get the numbers that their puzzles now have.
internal void FollowMovedPuzzles(editor *Editor);
