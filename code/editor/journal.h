// Unsaved work, kept in the user's state folder so that it outlives a crash.
//
// A journal starts with the whole document and grows by a record for each finished gesture. It exists only
// while the document differs from its file. A big level's starts with the name of its file instead, and is
// written anew in the next pause. docs/formats.md has the layout.
#pragma once

#include "editor/editor.h"

// The numbers are stored.
typedef enum {
    Journal_Document = 0,
    Journal_Step = 1,     // A step was added.
    Journal_Position = 2, // Undo or redo.
    Journal_OnFile = 3,   // In place of the document, until there is time to write that.
} journal_record;

// Call it after each change to the history. Journal_Document starts afresh, as after a save.
internal void UpdateJournal(editor *Editor, document *Document, journal_record Record);
internal void RemoveJournal(editor *Editor, document *Document);
internal void FlushJournals(editor *Editor);

// Asks about the first journal that a crashed editor left, if there is one.
internal void OfferRecovery(editor *Editor);
internal void RecoverJournal(editor *Editor, text Path);
internal void DiscardJournal(editor *Editor, text Path);

internal const char *JournalPath(editor *Editor, u32 Number); // Of one of this editor's.
internal void ListOwnJournals(editor *Editor, u32_array *Numbers);
internal document *LoadJournal(const schema *Schema, const char *Path, diagnostics *Diagnostics);

// These keep work that is about to be replaced, in a folder of the state folder. They return the copy's path,
// or null if it could not be written.
internal const char *KeepCopy(editor *Editor, const char *Folder, text Name, text Bytes);
internal const char *KeepLevelCopy(editor *Editor, const char *Folder, const document *Document);
