// A companion, such as a tileset, is a document too while it is edited. So it has a history, a journal and a
// place in the snapshot. It is in the list of documents, but is never the open one. Its library shows the
// document's rows in place of the file's.
#pragma once

#include "document/companion_kinds.h"
#include "document/document_list.h"

#define TILESET_FOLDER "tilesets/" // In the data folder.

// Opens it if it is not open yet. For a file that cannot be read, it has the rows that the library last had.
internal document *OpenTilesetDocument(document_list *List, const tileset *Tileset);
// Likewise. The first also gives each level a row, which changes nothing that the world shows and so is no
// undo step. Without a world file, the document counts as saved until it is edited.
internal document *OpenWorldDocument(document_list *List, const world *World);
internal document *OpenWorldDocumentAsItIs(document_list *List, const world *World);
internal b32 HasOrGetsWorldFile(const document_list *List, const world *World); // The next save may make it.
// Closes the worlds that have neither a file nor edits, whose rows would not follow their folder.
internal void CloseIdleWorlds(document_list *List);

// Refuses an open step on a companion whose file cannot be read, and one that leaves its rows unusable.
internal b32 CheckCompanionStep(const document *Document, problem *Problem);
// Why its file does not load, or null. Such a file is never overwritten. One that is missing does not count.
internal const char *FindCompanionDamage(const document *Document);

// An entry of a collection is saved only while it is open, as its number may have changed.
static inline b32 IsSavedWithOpenLevel(const document *Document) {
    return Document->Companion || (Document->FirstRemoteStep && !Document->Address.Entry);
}

internal document *FindUnsavedCompanion(const document_list *List); // Of those, or null.

// The open level and its companions undo as one: the latest step goes first, whichever document it is in.
// Steps that were finished together are undone and redone together.
typedef enum { Toward_Past, Toward_Future } history_direction;

// The document with the step that is next in that direction, or null. The level is preferred.
internal document *FindNextToMove(const document_list *List, history_direction Direction);
internal void MoveInSharedHistory(document_list *List, history_direction Direction);

// The index of that step. It is past the last if there is none.
static inline u32 NextStepOf(const document *Document, history_direction Direction) {
    return Document->History.Done - (Direction == Toward_Past ? 1 : 0);
}
