// A journal keeps a document's unsaved work in the user's state folder, so that it outlives a crash.
//
// It starts with the whole document, and grows by a record for each finished gesture. It exists only while
// the document differs from its file. Writing a big level would delay the first edit, so its journal at first
// builds on the level's file, and is written in full in the next pause. docs/formats.md has the layout.
#pragma once

#include "document/document.h"

#define RECOVERY_FOLDER "recovery" // In the state folder.
#define JOURNAL_EXTENSION ".journal"
#define JOURNAL_MAGIC "TABULA JOURNAL " // The version and a line end follow.
#define JOURNAL_VERSION 4               // Each version has only added kinds of record and of edit.

// The numbers are stored.
typedef enum {
    Journal_Document = 0,
    Journal_Step = 1,       // A step was added.
    Journal_Position = 2,   // Undo or redo.
    Journal_OnFile = 3,     // The document without its level, in place of Journal_Document.
    Journal_Collection = 4, // After the document of an entry: the collection in which it has its number.
    Journal_Saving = 5,     // A save is about to begin.
} journal_record;

// What the journals of one editor share. A zeroed one is ready for use.
typedef struct journals {
    u32 Count; // The highest number given to a journal.
    r64 Now;   // The editor's clock, in seconds.
    buffer Path, Record;
} journals;

// Both results last until the next call of either.
internal const char *JournalFolder(journals *Journals);
internal const char *JournalPath(journals *Journals, u32 Number);

// Call it after each change to the history. Journal_Document starts afresh. Failures go into journal_state.
internal void UpdateJournal(document *Document, journal_record Record);
internal void RemoveJournal(document *Document);
// Call it before a save. If the editor dies after the save, this shows that the journal is no longer needed.
internal void NoteSaveInJournal(document *Document, text Path, u64 NewHash);
// Call it between frames. It flushes the journal to the disk, and writes it afresh if that is due.
internal void MaintainJournal(document *Document, b32 IsMidGesture);

// journal_reading.c: finds and reads journals after a crash. journal.h describes them.
internal void ListOwnJournals(journals *Journals, u32_array *Numbers);
// The paths of the journals whose editors no longer run.
internal void ListAbandonedJournals(journals *Journals, arena *Arena, text_array *Paths);

typedef struct {
    text DataFolder, LevelPath;
    // If the journal ends with a save about to begin, where that went and the hash of what it wrote.
    text SavedPath;
    u64 SavedHash; // Otherwise 0.
} journal_summary;

internal b32 SummariseJournal(const char *Path, arena *Arena, journal_summary *Summary);
internal document *LoadJournal(const schema *Schema, const char *Path, diagnostics *Diagnostics);
