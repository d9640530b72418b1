// A three-way merge of lists of lines, in linear time. Changes to neighbouring lines do not clash, and the
// result is the same whichever side is which.
#pragma once

#include "level/conflict.h"

typedef struct {
    // A line clashes if the sides edited or removed it differently. These results differ only in such lines.
    text_array Preferring[Side_Count]; // With one side's version of each.
    text_array Both;                   // With both sides' versions.
    b32 HasClash;
} merged_lines;

// The merged lines point into the arguments.
internal merged_lines MergeLines(const text_array *Base, const text_array *Ours, const text_array *Theirs);
internal void FreeMergedLines(merged_lines *Merged);

// Appends the lines of From that Other lacks. Of a repeated line, it appends as many as Other has fewer.
internal void ListLinesNotIn(const text_array *From, const text_array *Other, text_array *Out);
internal b32 LinesMatch(const text_array *A, const text_array *B);

// Merges lists of unique names. The result has every name of either side, in an order that respects both. The
// caller frees it.
internal text_array MergeOrder(const text_array *Base, const text_array *Ours, const text_array *Theirs);
