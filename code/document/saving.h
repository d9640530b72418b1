// Writing a document. A save never replaces someone else's work unasked: it stops with an outcome that
// says what to ask, and is tried again with IsConfirmed set.
#pragma once

#include "document/document.h"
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

internal save_result SaveDocument(document_list *List, document *Document, const save_request *Request,
                                  arena *Arena);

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

// merging.c: merges the changes to a document's file into its unsaved edits, as one undo step.
// On success it adds the merge's warnings to the document's, and gives their number. If the file could not be
// loaded, Diagnostics has errors. After any other failure, Problem says why.
internal b32 MergeWithFile(document *Document, u32 *WarningCount, diagnostics *Diagnostics, problem *Problem);

// moved_entries.c: an entry's path holds its number, which someone else's change to the collection can give
// to another entry. So an entry's document remembers the version of the collection that its number is for.
//
// An entry that is no longer in its collection becomes an unsaved level of its own, beside the collection.

// Gives a document, which need not be in the list, its entry's present number. False if the entry is gone.
internal b32 FollowMovedEntry(document_list *List, document *Document);

// Call it after this editor has written the open document's collection, which moves no entry.
internal void NoteSavedCollection(document_list *List, text Bytes);

// Call it after this editor has added the entry at an address (Step is 1) or removed it (-1). Before and
// After are the collection's bytes.
internal void ShiftEntries(document_list *List, level_address Address, s32 Step, text Before, text After);

// Opens an empty level that its first save adds to the open entry's collection. False if that takes none.
internal b32 OpenNewEntry(document_list *List);
// Gives the new entries of a collection the numbers that follow its last entry's, in the order that they had.
internal void NumberNewEntries(document_list *List, const char *File);

// base_level.c: merges and comparisons start from the base level, the one last loaded, saved or merged with.
//
// Usually undoing leads back to it, so it costs nothing until it is wanted. Only once that is no longer so
// does the document keep a copy. It keeps one more for each merge, as undo can take a merge back.

#define MERGE_STEP_LABEL "Merge with the file"

// Whether the merge that made a step has not been undone. Steps count from 1, and 0 stands for no step.
static inline b32 IsMergeInEffect(const history *History, u64 Step) {
    return !Step ||
           (Step <= History->Done && DoStringsMatch(History->Steps.Items[Step - 1].Label, MERGE_STEP_LABEL));
}

internal b32 HasBaseLevel(const document *Document);
internal level *MakeBaseLevel(const document *Document); // The caller frees it. Null if there is none.

// Call it before a change that undo cannot take back. The document is then unsaved until its next save.
internal void KeepBaseLevel(document *Document);
// Step is the merge's number in the history, or 0 if it made no step.
internal void AddBaseLevel(document *Document, const level *Base, u64 Hash, u32 Step);
// Call it after each change to the history. Undoing a merge makes the earlier version of the file the base
// again, so that a save asks before it overwrites what was merged.
internal void FollowBaseLevel(document *Document);

// Loads another version of a level, with its entities matched to Model's. See PairWithModel.
internal loaded_level LoadCounterpart(level_address Address, const level *Model, const level *Peer, u64 *Hash,
                                      diagnostics *Diagnostics);
