// An entry's path has its number in it, and someone else's change to the collection can give that number to
// another entry. So the document of an entry remembers the version of the collection that its number is for.
//
// An entry that is no longer in its collection becomes an unsaved level of its own, beside the collection.
#pragma once

#include "document/document_list.h"

// Gives a document the number that its entry has now. Returns false if the entry is gone. The document need
// not be in the list.
internal b32 FollowMovedEntry(document_list *List, document *Document);

// Call it after this editor has written the open document's collection, which moves no entry.
internal void NoteSavedCollection(document_list *List, text Bytes);
