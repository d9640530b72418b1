// Sokoban puzzles, one or many to a file: the standard text, and the XML of .slc files, which is only read.
// docs/sokoban.md describes both.
#pragma once

#include "format/file_format.h"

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
    entry_list Entries; // First, so that a pointer to it is a pointer to the collection.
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

internal b32 IsSokobanXml(const schema *Schema, text Bytes);  // It may still be broken.
internal b32 IsSokobanText(const schema *Schema, text Bytes); // It has a board, and is not relational text.
internal b32 HasBoardWithPlayer(const schema *Schema, text Bytes); // Tells a .txt of puzzles from prose.

// Finds the puzzles, in text or XML. The result points into Bytes, and the caller frees it. Reports only what
// concerns the whole collection: its encoding, or broken XML.
internal void ScanSokoban(const schema *Schema, text Bytes, sokoban_collection *Collection,
                          diagnostics *Diagnostics);
internal void FreeCollection(sokoban_collection *Collection);

internal b32 WriteSokobanLevel(const level *Level, enum_spelling Spelling, buffer *Out, diagnostics *Losses);
// Changes only those lines of the puzzle that have to change.
internal b32 ReplaceSokobanPuzzle(const level *Level, const level_source *Source, u32 Index, buffer *Out,
                                  diagnostics *Losses);
