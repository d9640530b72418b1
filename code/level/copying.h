// Copies the values of rows from one level to another. They go as text, because each level has its own pool.
#pragma once

#include "level/operations.h"

typedef struct {
    level_writer *Writer;
    const level *Source;
    const key_map *NewIDs; // Null for rows that only move, and so keep their references and conflicts.
} row_copier;

internal b32 CopyEntity(const row_copier *Copier, u32 From, u32 To); // To must be new and blank.

// Adds or overwrites the chunks at Keys. The one at bit N comes from the source's FirstFrom + N * Step.
internal b32 CopyChunkStrip(const row_copier *Copier, key_strip Keys, u64 FirstFrom, u64 Step);
