// Edits that give each cell of a batch its own value.
//
// The cells of a tile layer seldom match their neighbours, and an edit for each would make undo steps large
// and slow. So in a table whose cells are just a tile or a number, an edit's Before and After may each be a
// list, with a word for every key of the batch, from the lowest up. A single word is for all of the keys.
#pragma once

#include "level/edit.h"

// Whether the edit may hold such lists.
static inline b32 TakesValueLists(const struct_layout *Layout, const edit *Edit) {
    return Layout->Value && Edit->Kind == Edit_Set && CountInBatch(Edit->Batch) > 1 &&
           TextsMatch(Edit->Member, Layout->Value->Address);
}

// A value for each key of a batch, from the lowest up.
typedef struct {
    u32 Items[MAX_RUN_LENGTH];
    u32 Count;
} value_list;

internal value_list ReadValueList(level *Level, table_id Table, key_batch Keys); // The rows must exist.
internal b32 ParseValueList(level *Level, table_id Table, text Text, u32 Count, value_list *List,
                            problem *Problem);
// Replaces the contents of Out, and returns them.
internal text PrintValueList(buffer *Out, const struct_layout *Layout, const value_list *List);
