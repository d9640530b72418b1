// The standard text of Sokoban puzzles, one or many to a file. docs/sokoban.md describes it.
#pragma once

#include "level/level.h"

#define MAX_SOKOBAN_SIDE 2048

typedef struct {
    u32 First, End; // Indexes into a collection's lines. End is one past the last.
} line_span;

typedef struct {
    line_span Whole, Board, Solution;
    u32 TitleLine; // Only if Title.Data is not null.
    text Title;
    b32 IsTitleKeyed; // It follows `Title:`, rather than being a heading.
} sokoban_puzzle;

// Where the puzzles are. A damaged board counts as one, so the numbers of the others do not depend on it.
typedef struct {
    text_array Lines;
    array_of(sokoban_puzzle) Puzzles;
    buffer Storage;
} sokoban_collection;

static inline b32 HasSokoban(const schema *Schema) {
    return Schema->Game.Sokoban.Floor != NULL;
}

internal b32 HasMainTableHeader(const schema *Schema, text Bytes); // Then they are relational text.

// False for bytes without a board, and for relational text. The result points into Bytes, and the caller
// frees it either way. Reports only what concerns the encoding of a collection.
internal b32 ScanSokoban(const schema *Schema, text Bytes, sokoban_collection *Collection,
                         diagnostics *Diagnostics);
internal void FreeCollection(sokoban_collection *Collection);
// Tells a .txt that is a level, of either kind, from one that is prose.
internal b32 LooksLikeLevelText(text Bytes);

// Fills a new level. It is usable only if no error was reported.
internal void ReadSokobanPuzzle(level *Level, const sokoban_collection *Collection,
                                const sokoban_puzzle *Puzzle, diagnostics *Diagnostics);

// If the format cannot hold the whole level, these write nothing and report each loss as an error.
internal b32 WriteSokobanLevel(const level *Level, buffer *Out, diagnostics *Losses);
// Writes the collection's Bytes again, with only those lines of one puzzle changed that have to be.
internal b32 ReplaceSokobanPuzzle(const level *Level, text Bytes, const sokoban_collection *Collection,
                                  u32 Index, buffer *Out, diagnostics *Losses);
