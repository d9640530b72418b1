// Adds levels to a collection, and takes them out. Every other byte of the file stays as it is.
//
// Each function reads its result again, and fails if the other entries no longer read as they did. Entries
// count from 1, and Out is replaced.
#pragma once

#include "format/io/loading.h"

internal u32 CountEntriesIn(const schema *Schema, text Collection); // 0 if the bytes are no collection.
internal b32 CanAddEntry(const schema *Schema, text Collection);
internal b32 AddEntry(const level *Level, text Collection, buffer *Out, diagnostics *Losses); // At the end.

// A read-only collection may hold entries that AddEntry wrote. Only those can be written again.
internal b32 IsAddedEntry(const schema *Schema, text Collection, u32 Entry);
internal b32 ReplaceAddedEntry(const level *Level, text Collection, u32 Entry, buffer *Out,
                               diagnostics *Losses);

internal b32 RemoveEntry(const schema *Schema, text Collection, u32 Entry, buffer *Out, problem *Problem);
// Puts an entry of Old, an earlier version of the collection, back after the entries that came before it.
// Returns its number now, or 0 if it cannot be put there.
internal u32 ReturnEntry(const schema *Schema, text Old, u32 Entry, text Collection, buffer *Out);
