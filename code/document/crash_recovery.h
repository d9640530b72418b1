// Gets the documents back after the game's code has crashed. That code may have written over a level before
// it crashed, so each level comes from its journal or, if it had no unsaved edits, from its file.
#pragma once

#include "document/document_list.h"

// For the code that crashed, before it writes its snapshot. It replaces the levels that it can.
internal void RestoreTrustedLevels(document_list *List);
// For the code that takes over, if there is no snapshot. It opens each of this editor's journals.
internal b32 LoadOwnJournals(document_list *List, problem *Problem);
