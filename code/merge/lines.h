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

// Lists every name of either side, in an order that respects both. Names must be unique. The caller frees it.
internal text_array MergeOrder(const text_array *Base, const text_array *Ours, const text_array *Theirs);

// line_identity.c: gives IDs to lines of text, so that a line has the same ID in each version of the text.

// A line's ID is a hash of its text, plus the number of equal lines before it.
typedef struct {
    const text_array *Lines;
    u64_array IDs;
    key_map Places; // A line's ID to its index, plus one.
} identified_lines;

internal identified_lines IdentifyLines(const text_array *Lines);
internal void FreeIdentifiedLines(identified_lines *Known);

// Gives each line that a side has edited the ID that it has in the base. A new line counts as an edit of a
// missing one if they alone start with a certain word, which is usually a row's key. Otherwise the two must
// lie between the same unchanged lines, and are paired by a word that they share, or else by their order.
internal void FollowEditedLines(const identified_lines *Base, identified_lines Sides[Side_Count]);
