// An open level, with all that belongs to it alone: its history, its file, its camera and its selection.
#pragma once

#include "document/location.h"
#include "level/transfer.h"
#include "platform/platform.h"

typedef struct {
    point Center;
    r32 Zoom; // Unscaled pixels to a cell. 0 until the level has been fitted to the window.
} camera;

typedef struct {
    u64 Hash;        // Of the version that was loaded or last saved. 0 for a level that was never on disk.
    file_stamp Seen; // The last version that was looked at, whether or not it was loaded.
    file_stamp Same; // The last one that was found to be the version with that hash.
    u64 SeenFiles;   // As Seen, from the stamps of all the files of a folder level.
    r64 FilesDueAt;
    b32 HasSoughtBase;
    b32 MayHaveMovedComments; // Text reads a comment whose row was gone at the save as the next row's.
    b32 IsOnlyInMemory;       // The version with that hash is no longer in its file, and no copy holds it.
    file_stamp Exports[2];    // The same name with .omm and with .bin, when this editor last knew them.
} disk_state;

typedef struct {
    u32 Number; // In its file's name. 0 while there is no journal.
    b32 NeedsFlush, HasFailed;
    b32 IsOutdated;  // It uses names that the game has since changed.
    b32 LeansOnFile; // It does not hold the level yet, but names the version on disk.
    r64 BegunAt, WrittenAt;
    problem Failure; // Why it has failed.
} journal_state;

typedef struct {
    level *Level;
    history History;
    buffer Path; // Absolute. See location.h.
    u32 Puzzle;
    buffer Collection, PuzzleName; // These three are set only for a puzzle of a collection.
    buffer CollectionBytes; // The version of the collection in which it has that number. See moved_puzzles.h.
    level_format Format;
    disk_state Disk;
    journal_state Journal;
    buffer Warnings; // From loading and merging, a line each.
    buffer Base;     // Versions of the file that the history does not lead back to. See base_level.h.

    camera Camera;
    row_set Selection;
    u64 SelectionRevision;
    buffer SelectionTrail; // See selection_trail.h.
    b32 HasLandedInStep;
    u64 PrunedAt; // The level's revision when the selection last held only rows that exist.
    // The chunks that the selection was last put down on, as a binary level. Moving it on brings them back.
    buffer Underneath;
    level *Uncovered;  // The same, decoded when it is first needed.
    u64 ClipboardMark; // Lets a paste know the level that it was copied from, even after a rename.
} document;

internal document *NewDocument(const schema *Schema, text Path);
internal void FreeDocument(document *Document);

// Replaces the level with its file's, and forgets the history. After an error, nothing has changed.
internal b32 LoadDocument(document *Document, diagnostics *Diagnostics);

// The work in a document, in the form that journals store. TakeDocument gives null after an error. Unless the
// game's structs are known to be the ones that it was written with, it fits the history to them.
internal void AppendDocument(buffer *Out, const document *Document);
internal document *TakeDocument(const schema *Schema, byte_reader *Reader, b32 HasSameStructs,
                                diagnostics *Diagnostics);

// The same without the level, for a document whose history leads back to its file. Taking it fails if that
// has changed since.
internal void AppendDocumentOnFile(buffer *Out, const document *Document);
internal document *TakeDocumentOnFile(const schema *Schema, byte_reader *Reader, diagnostics *Diagnostics);

internal void SetDocumentPath(document *Document, text Path);
internal const char *PathOf(document *Document);
internal location LocationOf(document *Document);
internal text FolderOfDocument(const document *Document);     // The real one, for a puzzle too.
internal text StemOf(const document *Document, arena *Arena); // What a copy's path starts with.
internal text NameOf(const document *Document);
internal const char *ExportPath(const document *Document, level_format Format, arena *Arena);
internal void NoteExports(document *Document);
internal void NoteLoadWarnings(document *Document, loaded_level Loaded, const diagnostics *Diagnostics);
internal void ForgetBase(document *Document);
// Whether the version that was loaded or last saved has been removed or replaced. It reads the file.
internal b32 HasLeftItsFile(document *Document);

static inline b32 IsUnsaved(const document *Document) {
    return HasUnsavedEdits(&Document->History) || Document->Disk.IsOnlyInMemory;
}
