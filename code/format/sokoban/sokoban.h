// Sokoban puzzles, one or many to a file: the standard text, and the XML of .slc files, which is only read.
// docs/sokoban.md describes both.
#pragma once

#include "level/level.h"

#define MAX_SOKOBAN_SIDE 2048

typedef struct {
    u32 First, End; // Indexes into a collection's lines. End is one past the last.
} line_span;

typedef struct {
    line_span Whole, Board;
    text Title;         // Data is null if it has none.
    u32 TitleLine;      // Only if it has one.
    b32 IsTitleGuessed; // Its line may be a note or a part of the file's header, so no save overwrites it.
} sokoban_puzzle;

typedef enum {
    Line_Text,     // Could be a title.
    Line_Blank,    // Or says nothing to a program: a lone `;`, a rule, or a comment that starts with `::`.
    Line_TitleKey, // `Title: ...`
    Line_Note,     // Is never a title: `Author: ...` and the like, a comment block, or a row of signs.
    Line_Moves,
} sokoban_line;

// Where the puzzles are. A damaged board counts as one, so the numbers of the others do not depend on it.
typedef struct {
    text_array Lines;
    array_of(sokoban_line) Kinds; // One for each line.
    u32_array LinesInXml;         // Empty for text. For XML, the line of the file that each came from.
    array_of(sokoban_puzzle) Puzzles;
    buffer Storage;
    arena Arena;
} sokoban_collection;

static inline b32 HasSokoban(const schema *Schema) {
    return Schema->Game.Sokoban.Floor != NULL;
}

internal b32 HasMainTableHeader(const schema *Schema, text Bytes); // Then they are relational text.
internal b32 IsSokobanXml(text Bytes);                             // It may still be broken.

// False for bytes without a board, and for relational text. The result points into Bytes, and the caller
// frees it either way. Reports only what concerns a whole collection: its encoding, or broken XML.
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
