// A Sokoban file as lines, with the place of each puzzle among them, and simple questions about lines.
#pragma once

#include "format/file_format.h"

typedef struct {
    u32 First, End; // Indexes into a collection's lines. End is one past the last.
} line_span;

typedef struct {
    line_span Whole; // The board, and the title and notes around it.
    line_span Board;
    text Title;         // Data is null if the puzzle has none.
    u32 TitleLine;      // Set only if the puzzle has a title.
    b32 IsTitleGuessed; // The line may be a note or belong to the file's header, so no save overwrites it.
} sokoban_puzzle;

typedef enum {
    Line_Text,     // Could be a title.
    Line_Blank,    // Also a lone `;`, a ruled line such as `-----`, or a comment that starts with `::`.
    Line_TitleKey, // `Title: ...`
    Line_Note,     // Is never a title: `Author: ...` and the like, a comment block, or a row of signs.
    Line_Moves,
} sokoban_line;

// A damaged board counts as a puzzle, so that damage does not change the numbers of the others.
typedef struct {
    entry_list Entries; // First, so that a pointer to it is a pointer to the collection.
    text_array Lines;
    array_of(sokoban_line) Kinds; // One for each line.
    u32_array LinesInXml;         // Empty for text. For XML, the line of the file that each line came from.
    array_of(sokoban_puzzle) Puzzles;
    buffer Storage;
    arena Arena;
} sokoban_collection;

internal void FreeCollection(sokoban_collection *Collection);

// The number, in the file, of the line with that index.
static inline u32 NumberOfLine(const sokoban_collection *Collection, u32 Index) {
    return Collection->LinesInXml.Count ? Collection->LinesInXml.Items[Index] : Index + 1;
}

// The first such line, or Span.End if there is none.
internal u32 FindLineOfKind(const sokoban_collection *Collection, line_span Span, sokoban_line Kind);
internal line_span WithoutBlankEnd(const sokoban_collection *Collection, line_span Span);

static inline line_span LinesBelowBoard(const sokoban_puzzle *Puzzle) {
    return (line_span){Puzzle->Board.End, Puzzle->Whole.End};
}

internal b32 HoldsAnyOf(text Line, text Characters);
internal b32 HoldsOnly(text Line, text Characters);
internal b32 StartsWithSemicolon(text Line);
internal text WithoutSemicolon(text Line);
// A line that starts with `::` is for people who read the file, and goes into no level.
internal b32 IsFileComment(text Line);
// Matches `Key: value` in any letter case. Value may be null.
internal b32 HasNoteKey(text Line, const char *Key, text *Value);
internal text WithoutSlashes(text Comment); // What one of a level's comments says.
