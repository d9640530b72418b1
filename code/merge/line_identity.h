// Gives IDs to lines of text, so that a line has the same ID in each version of the text.
#pragma once

#include "level/conflict.h"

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
