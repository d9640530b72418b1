// Carries documents across a reload of the DLL, in which the game's structs may change.
#pragma once

#include "document/document_list.h"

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
