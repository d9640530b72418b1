// Writing the open document. A save never replaces someone else's work unasked: it stops with an outcome that
// says what to ask, and is tried again with IsConfirmed set.
#pragma once

#include "document/document_list.h"

typedef struct {
    buffer Path;
    const file_format *Format;
    b32 BecomesFile; // The path is the document's own from now on.
    b32 IsConfirmed;
} save_request;

typedef enum {
    Save_Done,          // Diagnostics may hold a warning about what the format made of the level.
    Save_ReadOnly,      // The file is in the format ReadOnly.
    Save_DoesNotFit,    // The format cannot hold the level. Diagnostics says why.
    Save_Incomplete,    // Needs confirming: the level was loaded without some damaged files.
    Save_ChangedOnDisk, // Needs confirming: someone else has changed the file.
    Save_FileExists,    // Needs confirming.
    Save_Failed,        // The file could not be written. Diagnostics says why.
} save_outcome;

typedef struct {
    save_outcome Outcome;
    diagnostics Diagnostics; // The caller frees it.
    level_address Address;
    text Name; // For messages.
    const file_format *ReadOnly;
    b32 IsOwnFile;
    b32 ReplacesOtherWork; // The file holds neither the document's saved version nor the new one.
    b32 ReplacesLegacy;    // It is in a format that older programs read, and is about to be converted.
    const char *Copy;      // The backup copy of what the save replaces, or null.
    problem CopyFailure;   // Empty unless such a copy is needed and could not be made.
} save_result;

internal save_result SaveOpenDocument(document_list *List, const save_request *Request, arena *Arena);

// copies.c: backup copies, in the user's state folder, of work that is about to be replaced or dropped.
#define REPLACED_FOLDER "replaced"

// These return the copy's path, or null if it could not be written. Folder is one in the state folder. An
// earlier copy of that name moves to its subfolder `earlier`.
internal const char *KeepCopy(const char *Folder, text Name, text Bytes, arena *Arena, problem *Problem);
// In the default format. The copy is named after the level, with ".unsaved" added if IsEdited.
internal const char *KeepLevelCopy(const char *Folder, const document *Document, b32 IsEdited, arena *Arena,
                                   problem *Problem);

// Whether closing the document would lose nothing. If someone has replaced its file, this keeps a copy. If
// the file is gone or the copy fails, the document becomes unsaved.
internal b32 MayDropDocument(document *Document);

// disk_watch.c: notices when someone else changes a document's file.
// A cheap look at the file's stamp, for between frames. If it is true, pass the stamp to ExamineFile.
internal b32 HasStampChanged(document *Document, r64 Now, file_stamp *Stamp);

typedef enum {
    Disk_Same,     // The file still holds the saved version.
    Disk_Returned, // It holds that version again, after having lost it.
    Disk_Removed,
    Disk_Changed,     // The document is saved, so it can be reloaded without a question.
    Disk_BothChanged, // The document has unsaved work too.
} disk_change;

internal disk_change ExamineFile(document *Document, file_stamp Stamp);

// merging.c: merges what has changed in a document's file into its unsaved edits, as one step that can be
// undone.
// On success it adds the merge's warnings to the document's, and gives their number. If the file could not be
// loaded, Diagnostics has errors. After any other failure, Problem says why.
internal b32 MergeWithFile(document *Document, u32 *WarningCount, diagnostics *Diagnostics, problem *Problem);

// moved_entries.c: an entry's path has its number in it, and someone else's change to the collection can give
// that number to another entry. So the document of an entry remembers the version of the collection that its
// number is for.
//
// An entry that is no longer in its collection becomes an unsaved level of its own, beside the collection.

// Gives a document the number that its entry has now. Returns false if the entry is gone. The document need
// not be in the list.
internal b32 FollowMovedEntry(document_list *List, document *Document);

// Call it after this editor has written the open document's collection, which moves no entry.
internal void NoteSavedCollection(document_list *List, text Bytes);
