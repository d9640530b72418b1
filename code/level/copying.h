// Copies the values of rows from one level to another. They go as text, because each level has its own pool.
#pragma once

#include "level/operations.h"

typedef struct {
    level_writer *Writer;
    const level *Source;
    // A pasted entity's ID in Source to its new one. Null for rows that only move, which keep their
    // references and their merge conflicts.
    const key_map *NewIDs;
} row_copier;

internal b32 CopyRow(const row_copier *Copier, table_id Table, u64 From, u64 To); // To must be a new row.

// Adds or overwrites the rows at Keys, which is not empty. The lowest key gets the values of the source's row
// From, and a key that is N higher gets those of From + N * Step.
internal b32 CopyBatch(const row_copier *Copier, table_id Table, key_batch Keys, u64 From, u64 Step);
