// A short cut through the CHUNKS table, which is most of a big file.
//
// Its rows differ in little but X and Y. So what follows those is remembered as text, with the types that the
// full reader made of it, and a row that repeats it needs no parsing. Every other line is left to the full
// reader, which alone decides what is valid and says what is not.
#pragma once

#include "format/text/header.h"

#define CHUNK_ENDING_SLOTS 256

typedef struct {
    text Text; // From after Y to the end of the line.
    u32 Type, MainType;
} chunk_ending;

// A zeroed one knows none.
typedef struct {
    chunk_ending Slots[CHUNK_ENDING_SLOTS];
} chunk_endings;

internal b32 CanRepeatChunkRows(const text_header *Header, const row_plan *Plan);

// The line must have been read into the level without an error, and have no comment.
internal void RememberChunkRow(chunk_endings *Endings, const level *Level, text Line, u64 Key);

// Takes lines from Rest for as long as it knows them, and returns how many.
internal u32 RepeatChunkRows(const chunk_endings *Endings, level *Level, text *Rest);
