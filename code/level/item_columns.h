// Keeps the members that a level gives to struct items and that the game's struct lacks.
//
// Each such member is an item column: a kept column with a name like Waves.Old, whose value has the same
// items as the row's Waves, with only that member. Once the struct has the member again, the values go back
// into it.
#pragma once

#include "level/level.h"
#include "meta/unknown_members.h"

// For file readers. These are ParseTokens and ParseValue with the level's parser, for a member of the row at
// Key, but they keep what the items' struct lacks.
internal b32 ParseRowTokens(level *Level, table_id Table, u64 Key, const member *Member, const text *Tokens,
                            u32 Count, u8 *To);
internal b32 ParseRowText(level *Level, table_id Table, u64 Key, const member *Member, text Value, u8 *To);

// The member whose items a column is about, or null if it is no item column. Path gets the rest of its name.
internal const member *FindItemOwner(const struct_layout *Layout, text Column, text *Path);
// Whether it is an item column whose member the struct has again. A reader keeps it without a warning.
internal b32 IsTakenBack(const struct_layout *Layout, text Column);
// A reader calls this when it has read all values. One that no longer fits stays kept, with a warning.
internal void TakeBackItemColumns(level *Level, diagnostics *Diagnostics);

// The history may hold edits of an item column that has since been taken back. This makes the value that such
// an edit gives to the column's owner, and returns the owner. Null if the edit is for a kept value after all.
internal const member *ResolveItemColumn(level *Level, table_id Table, u64 Key, text Column, text Value,
                                         buffer *OwnerValue);

// Appends the text of struct items without one innermost member or, for null, without those that the struct
// lacks. The text must be well formed.
internal void AppendItemsWithout(buffer *Out, const value_type *Type, text Items, const member *Unwanted);

// The name of the item column for one of FindUnknownMembers' paths.
static inline text NameItemColumn(arena *Arena, const member *Owner, text Path) {
    return TextOf(PushFormat(Arena, "%s.%.*s", Owner->Name.Data, Spread(Path)));
}

// Says where a value's new items came from: either a splice, or the move of one item.
typedef struct {
    u32 Index, Removed; // Items that are put in place of removed ones count as the same items, changed.
    b32 IsMove;         // The item at Index went to To.
    u32 To;
} item_shuffle;

#define ITEMS_STAY ((item_shuffle){.Index = UINT32_MAX})

// Appends an item column's value in the order of the new items. False if none of those has the member.
internal b32 AppendShuffledItems(buffer *Out, text Kept, item_shuffle Shuffle, u32 OldCount, u32 NewCount);
