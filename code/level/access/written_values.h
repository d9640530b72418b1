// Checks the bytes that a game has written to its structs, so that they are safe to print.
//
// What text can show to be wrong, such as a NaN, is refused when the printed value is parsed for its edit.
#pragma once

#include "meta/layout.h"

typedef struct {
    u32 Count, ItemSize;
} made_list;

typedef struct {
    b32 IsForTool; // A tool must also keep to the enums' entries and the members' ranges. The rules need not.
    array_of(made_list) Lists; // Those that the tool has made.
    key_map ListNumbers;       // A handle's At to an index into Lists, plus one.
} write_rules;

internal void NoteMadeList(write_rules *Rules, list_handle List, u32 ItemSize);
internal void FreeWriteRules(write_rules *Rules);

// Refuses a count beyond its array. Call it before MirrorFromStruct, which would cut the count down.
internal b32 CheckWrittenCounts(const struct_layout *Layout, const u8 *Row, problem *Problem);
// Refuses handles that lead to no string or list, text that is not UTF-8, and counts inside struct items.
internal b32 CheckWrittenValue(const write_rules *Rules, const value_pool *Pool, const member *Member,
                               const u8 *Before, const u8 *Value, problem *Problem);
