// Unsaved work, kept in the user's state folder so that it outlives a crash.
//
// A journal starts with the whole document and grows by a record for each finished gesture. It exists only
// while the document differs from its file. A big level's starts with the name of its file instead, and is
// written anew in the next pause. docs/formats.md has the layout.
#pragma once

#include "editor/editor.h"

#define RECOVERY_FOLDER "recovery" // In the state folder.
#define JOURNAL_WARNING "Unsaved edits would not survive a crash"

// The numbers are stored.
typedef enum {
    Journal_Document = 0,
    Journal_Step = 1,       // A step was added.
    Journal_Position = 2,   // Undo or redo.
    Journal_OnFile = 3,     // In place of the document, until there is time to write that.
    Journal_Collection = 4, // After the document of a puzzle: the collection in which it has its number.
    Journal_Saving = 5,     // A save is about to begin.
} journal_record;

// Call it after each change to the history. Journal_Document starts afresh, as after a save.
internal void UpdateJournal(editor *Editor, document *Document, journal_record Record);
internal void RemoveJournal(editor *Editor, document *Document);
// Call it before a save. If the editor dies after the save, this shows that the journal is no longer needed.
internal void NoteSaveInJournal(editor *Editor, document *Document, text Path, u64 NewHash);
// Also tries again those that have failed. True if the result of FindJournalFailure has changed.
internal b32 FlushJournals(editor *Editor);
internal const problem *
FindJournalFailure(const editor *Editor); // Null while all unsaved work is in journals.

internal const char *JournalPath(editor *Editor, u32 Number); // Of one of this editor's.
internal void ListOwnJournals(editor *Editor, u32_array *Numbers);
internal void ListAbandonedJournals(editor *Editor, text_array *Paths); // Of editors that no longer run.

typedef struct {
    text DataFolder, LevelPath;
    text SavedPath;
    u64 SavedHash; // Of what a save was about to write there when the journal ended. Otherwise 0.
} journal_summary;

internal b32 SummariseJournal(const char *Path, arena *Arena, journal_summary *Summary);
internal document *LoadJournal(const schema *Schema, const char *Path, diagnostics *Diagnostics);
