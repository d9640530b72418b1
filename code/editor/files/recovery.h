// Offering the journals that a crashed editor left.
#pragma once

#include "editor/editor.h"

// Asks about the first journal, if there is one. Unopened is the level that the editor was started on, if
// that failed to open, and otherwise null. The errors that are on show then become part of the question.
internal void OfferRecovery(editor *Editor, const char *Unopened);

// The answers. Each goes on to the next journal.
internal void RecoverJournal(editor *Editor, text Path);
internal void DiscardJournal(editor *Editor, text Path);
internal void SkipJournal(editor *Editor, text Path);
