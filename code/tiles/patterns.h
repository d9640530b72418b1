// The text of a rule's pattern, and the values that its words name.
//
// A pattern is rows of words with a slash between them: ". !Wall . / . Wall . / . . .". It has an odd number
// of rows and of columns, nine at most, and its middle is the cell in which the rule fires.
//
//     .        any cell, empty or not
//     Wall, 3  a cell with that value: a type's name or number, a grid's value, or a tile's number
//     @Solid   a cell with one of the values of that value group
//     *        a cell with any value
//     !WORD    a cell that WORD does not match, so !* is an empty cell
//
// A rule's Outside is one value, or * or !*. A value group's Values are values, or !*, with spaces between.
#pragma once

#include "tiles/tileset.h"

#define MAX_PATTERN_SIZE 9
#define PATTERN_MIDDLE (MAX_PATTERN_SIZE / 2)
#define ANY_VALUE_WORD "*"
#define NO_VALUE_WORD "!*"

typedef struct {
    text Word; // Without the "!". Empty if the cell does not matter.
    b32 IsForbidden;
} pattern_cell;

typedef struct {
    u32 Size; // 1, 3, 5, 7 or 9. Only the square of that size around the middle counts.
    pattern_cell Cells[MAX_PATTERN_SIZE][MAX_PATTERN_SIZE]; // By Y, then X. The middle is at PATTERN_MIDDLE.
} rule_pattern;

// The words point into Text. An empty text is the pattern ".". On failure the pattern is "." too.
internal b32 ParsePattern(text Text, rule_pattern *Pattern, problem *Problem);
internal void AppendPattern(buffer *Out, const rule_pattern *Pattern);

// pattern_values.c: the layer that a rule layer reads, and the values in its cells.
#define NO_CELL_VALUE \
    UINT64_MAX // Of a cell without a row, with a type named Null or None, or with the number 0.

typedef struct {
    const level *Level;
    layer Layer;
    const member *Member; // The Type or the Value of its cells.
    u32 Mask;             // The bits of that member that count. A tile's flips and tileset do not.
    u64 Blank;            // The value that counts as an empty cell, or NO_CELL_VALUE.
} rule_source;

// False unless the rule layer's Source is the chunks, a grid that this game knows, or a tile layer.
internal b32 FindRuleSource(const level *Level, const layer *Layer, rule_source *Source);
internal b32 FindPatternValue(const rule_source *Source, text Word, u64 *Value);  // Not for * or a group.
internal void AppendValueWord(buffer *Out, const rule_source *Source, u64 Value); // Its name, or its number.

static inline u64 ValueOfSourceRow(const rule_source *Source, const u8 *Row) { // Row may be null.
    u64 Value = Row ? LoadBits(Row + Source->Member->Offset, Source->Member->Type.ItemSize) & Source->Mask
                    : NO_CELL_VALUE;
    return Value == Source->Blank ? NO_CELL_VALUE : Value;
}

// A name as a word has underscores for its spaces and for the signs of a pattern. Letter case does not count.
internal void AppendNameAsWord(buffer *Out, text Name);
internal u32 FindValueGroup(const level *TilesetData, text Word); // Word is without its "@". 0 if none.
