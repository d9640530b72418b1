// The editor's documents: the open one, and those that wait with unsaved edits or an undo history.
#pragma once

#include "document/journal.h"

typedef struct {
    document **Items; // The open one is the last. No two have the same path.
    u32 Count, Capacity;
    document *Open; // Never null. It is an empty level without a path until the first is opened.
    const schema *Schema;
    journals Journals;
    u64 LastSerial;
    u64 Clock; // Grows after each pass in which no gesture is under way. It puts the steps in order.
} document_list;

internal void InitDocuments(document_list *List, const schema *Schema);
internal void FreeDocuments(document_list *List);

internal document *FindDocument(const document_list *List, text Path);
// It becomes the open one, unless it is a companion. The list owns it.
internal void AddDocument(document_list *List, document *Document);
// The same, for a document that may be listed already. It also closes the others that hold no work, and the
// one whose path this one takes.
internal void SwitchToDocument(document_list *List, document *Document);
internal void CloseDocument(document_list *List, document *Document); // If it is in the list.
// Gives a level's document, to be edited while another stays open. Until it is opened itself, it shares undo
// and saving with the open one, as a companion does. Null if the level does not load.
internal document *OpenInBackground(document_list *List, text Path, diagnostics *Diagnostics);
internal void RenewSerial(document_list *List, document *Document);

// A name is relative to the open level's folder. The result is absolute, without a separator at its end.
internal const char *ResolvePath(const document_list *List, text Name, arena *Arena);
// The absolute path of a file in the data folder that the editor writes to, which is a copy if it is
// installed.
internal const char *EditableDataPath(const document_list *List, const char *File, arena *Arena);
// Stem and Extension, with a number between them if a file or a document has that path.
internal const char *FindFreePath(const document_list *List, text Stem, const char *Extension, arena *Arena);
// Opens an empty level with a stand-in for a name, such as "untitled2.omm".
internal void OpenUntitledLevel(document_list *List, text Folder);
internal b32 IsUntitled(const document *Document); // It has such a name, and has never been saved.
// Makes the document an unsaved level with a free name, beside the file that it came from.
internal void SeparateFromFile(document_list *List, document *Document, const file_format *Format);

internal const problem *FindJournalFailure(const document_list *List); // Null while all journals work.

// document_snapshot.c: carries documents across a reload of the DLL, in which the game's structs may change.
// Whether the snapshot was written with structs that hold the same values as the game's present ones. A long
// history then need not be checked against them.
internal b32 SyncMemberTypes(snapshot *Snapshot, const schema *Schema);

// Restoring fails if a level no longer fits the structs. It adds new warnings to Notice.
internal b32 SyncDocuments(snapshot *Snapshot, document_list *List, b32 HasSameStructs, buffer *Notice,
                           problem *Problem);

// The same for a document that is in no list. Notice may be null. The result is null after an error.
internal void WriteDocument(snapshot *Snapshot, const char *RecordName, document *Document);
internal document *RestoreDocument(const schema *Schema, text Record, b32 HasSameStructs, buffer *Notice,
                                   diagnostics *Diagnostics);

// crash_recovery.c: gets the documents back after the game's code has crashed. That code may have written
// over a level before it crashed, so each level comes from its journal or, if it had no unsaved edits, from
// its file.
// For the code that crashed, before it writes its snapshot. It replaces the levels that it can.
internal void RestoreTrustedLevels(document_list *List);
// For the code that takes over, if there is no snapshot. It opens each of this editor's journals.
internal b32 LoadOwnJournals(document_list *List, problem *Problem);
