// A tileset that is edited is a document too, so it has a history, a journal and a place in the snapshot. It
// is in the list of documents, but is never the open one. The library shows its level in place of the file's.
#pragma once

#include "document/document_list.h"
#include "tiles/tileset.h"

#define TILESET_FOLDER "tilesets/" // In the data folder.

// Opens it if it is not open yet. For a file that cannot be read, it has the rows that the library last had.
internal document *OpenTilesetDocument(document_list *List, const tileset *Tileset);
// Refuses an open step on a tileset whose file cannot be read, and one that leaves no tileset.
internal b32 CheckTilesetStep(const document *Document, problem *Problem);
// Why its file does not load, or null. Such a file is never overwritten. One that is missing does not count.
internal const char *FindTilesetDamage(const document *Document);
internal document *FindUnsavedTileset(const document_list *List);         // Or null.
internal u32 NumberOfTileset(const level *Level, const tileset *Tileset); // 0 unless the level links it.

// The open level and its tilesets undo as one: the latest step goes first, whichever document it is in.
// Steps that were finished together are undone and redone together.
typedef enum { Toward_Past, Toward_Future } history_direction;

// The document with the step that is next in that direction, or null. The level is preferred.
internal document *FindNextToMove(const document_list *List, history_direction Direction);
internal void MoveInSharedHistory(document_list *List, history_direction Direction);

// The index of that step. It is past the last if there is none.
static inline u32 NextStepOf(const document *Document, history_direction Direction) {
    return Document->History.Done - (Direction == Toward_Past ? 1 : 0);
}
