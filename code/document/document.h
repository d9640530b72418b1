// A document is a level in the editor, with all that belongs to it alone: its history, its file, its journal,
// its camera and its selection. Nothing in this folder shows anything. Where the user must decide, a function
// returns what happened, and editor/files/ asks the question.
#pragma once

#include "format/io/loading.h"
#include "level/editing/transfer.h"
#include "level/level.h"

#define MAX_EXPORTS 4

typedef struct {
    point Center;
    r32 Zoom;     // Unscaled pixels to a cell. 0 until the level has been fitted to the window.
    b32 IsFitted; // The user has not moved it since the level was fitted.
} camera;

// What the document knows of its file. The "saved version" is the one that was loaded or last saved.
typedef struct {
    u64 Hash;          // Of the saved version. 0 for a level that was never on disk.
    file_stamp Seen;   // The file at the last look, whichever version it held.
    file_stamp Same;   // The file when it was last found to hold the saved version.
    u64 SeenFiles;     // For a folder level, like Seen but from the stamps of all its files.
    r64 FilesDueAt;    // When to look at those files again.
    b32 HasSoughtBase; // See RescueBaseLevel.
    // A comment's row was missing at the last save, so loading would give the comment to the next row.
    b32 MayHaveMovedComments;
    b32 IsOnlyInMemory;              // The file no longer holds the saved version, and no backup copy does.
    file_stamp Exports[MAX_EXPORTS]; // See FindExportStamp.
} disk_state;

// See journal.h.
typedef struct {
    u32 Number; // In its file's name. 0 while there is no journal.
    b32 NeedsFlush;
    b32 IsOutdated;   // It uses member names that the game has since changed.
    b32 BuildsOnFile; // It does not hold the level yet, but names the version on disk.
    r64 BegunAt, WrittenAt;
    b32 HasFailed;
    b32 IsFailureNew; // The user has not been told of the failure yet.
    problem Failure;
} journal_state;

typedef struct companion_kind companion_kind; // See companion_kinds.h.

typedef struct {
    level *Level;
    history History;
    buffer StepTimes; // A u64 for each step: the Clock when it was last done or undone. It may end early.
    const u64 *Clock; // That of its list, or null.
    const companion_kind *Companion; // Null for a level.
    // The first step that was made while another level was open, from 1, or 0. See OpenInBackground.
    u32 FirstRemoteStep;
    u64 Serial; // Unique to this document, and renewed when it is opened, saved or renamed. See `revision`.

    text Path;             // Absolute. For an entry of a collection, it ends with the entry's number.
    level_address Address; // The path, split into a file and an entry.
    text Name;             // For the user: "a.omm" or "set.txt #3".
    arena PathArena;       // Holds those three.
    buffer WantedName; // What the user has typed for a level that is about to be saved for the first time.
    buffer Collection; // For an entry, the file's bytes in which it has that number. See moved_entries.c.
    const file_format *Format;
    disk_state Disk;
    tabula_level_ref IDInWorld; // When its file was last seen there. See FollowRenamedFile.
    struct journals *Journals;  // Null for a document that gets no journal.
    journal_state Journal;
    buffer Warnings; // From loading and merging, a line each.
    buffer Base;     // Versions of the file that the history does not lead back to. See base_level.c.

    camera Camera;
    u32 ActiveLayer;    // The ID of the layer that the tools work on, or 0 for the chunks and the entities.
    u32 CurrentTileset; // The number of the tileset that the panels show, or 0 for the first.
    row_set Selection;
    u64 SelectionRevision;
    u64 PrunedAt;          // The level's revision when the selection last held only rows that exist.
    buffer SelectionTrail; // See selection_trail.c.
    b32 HasLandedInStep;   // The open step has a record in that trail.
    buffer Covered; // The chunks that the selection was put down on, encoded. They return when it moves on.
    level *CoveredLevel; // The same, decoded when it is first needed.
    u64 ClipboardMark;   // Lets a paste know the document that it was copied from, even after a rename.
} document;

internal document *NewDocument(const schema *Schema, text Path);
internal void FreeDocument(document *Document); // Does nothing for null.

// Replaces the level with its file's, and forgets the history. After an error, nothing has changed.
internal b32 LoadDocument(document *Document, diagnostics *Diagnostics);
internal void NoteLoadWarnings(document *Document, loaded_level Loaded, const diagnostics *Diagnostics);
internal void ReplaceLevel(document *Document, level *Level); // Takes it over.
// Gives its library these rows for a companion that is in a list. Null gives it those of the file again.
internal void LendDocument(const document *Document, const level *Level);
internal void ForgetBase(document *Document);          // Drops the copies in Base.
internal b32 HasLeftItsFile(const document *Document); // Reads the file. True if the saved version is gone.

internal text NameOfAddress(level_address Address, arena *Arena); // For the user: "a.omm" or "set.txt #3".
internal void SetDocumentPath(document *Document, text Path);
internal text FolderOfDocument(const document *Document);     // For an entry, that of its collection.
internal text StemOf(const document *Document, arena *Arena); // Its path without the extension.

// An export is the level saved beside its own file, in another format that holds it exactly. The document
// remembers each export's stamp, so that writing it again needs no question unless someone else changed it.
internal const char *ExportPath(const document *Document, const file_format *Format, arena *Arena);
internal file_stamp *FindExportStamp(document *Document, const char *Path, arena *Arena); // Or null.
internal void NoteExports(document *Document);

static inline b32 IsUnsaved(const document *Document) {
    return HasUnsavedEdits(&Document->History) || Document->Disk.IsOnlyInMemory;
}

// A level that its first save will add to a collection. Until then its number is past the last entry's.
static inline b32 IsNewEntry(const document *Document) {
    return Document->Address.Entry && !Document->Disk.Hash;
}

// Says which state of which document something was worked out from.
typedef struct {
    u64 Serial, Level;
    u64 Other; // A hash of whatever else it depends on.
} revision;

// True, once, after the document or Other has changed. It brings At up to date.
internal b32 IsStale(const document *Document, revision *At, u64 Other);
// The rows that changed between two revisions. False if that is not known, and all must be looked at.
internal b32 ListChangesSince(const level *Level, revision Before, revision Now, change_walk *Changes);

// steps.c: a document's undo steps. Its journal and its selection follow each change to its history.
internal void AbandonStep(document *Document);             // Takes back the edits of the open step.
internal b32 CommitStep(document *Document, text Label);   // Closes the open step. False if it was empty.
internal void MoveInHistory(document *Document, u32 Done); // Undoes or redoes until that many steps are done.
internal u64 TimeOfStep(const document *Document, u32 Step); // See StepTimes. 0 if it is not known.

// document_bytes.c: a document's path, format, level and history as bytes, for journals and reloads.
// Without WithLevel, the level is left out. The history must then lead back to the level's file.
internal void AppendDocument(buffer *Out, const document *Document, b32 WithLevel);

// Gives null after an error. The history is as it was written, so it may need FitHistory.
internal document *TakeDocument(const schema *Schema, byte_reader *Reader, diagnostics *Diagnostics);
// For bytes without the level. It fails if the file has changed since they were written. The level is that of
// the file, and so at the history's SavedAt whatever its Done says.
internal document *TakeDocumentOnFile(const schema *Schema, byte_reader *Reader, diagnostics *Diagnostics);

// What FitHistory had to forget.
typedef struct {
    u32 Oldest; // How many of the oldest steps. The numbers of the others have dropped by as much.
    u32 Count;  // Those, and the undone steps.
    problem Reason;
} history_cut;

// Fits the history to structs that may have changed since it was written. It is cut before and behind the
// present, at the nearest steps that no longer fit. Fails only if the open step is such a step.
internal b32 FitHistory(document *Document, history_cut *Cut, diagnostics *Diagnostics);
internal void AppendCutNotice(buffer *Out, const history_cut *Cut);
