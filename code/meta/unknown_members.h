// Keeps the members that a value's text gives to struct items, and that the game's struct lacks.
//
// If a wave has no member Old, then `{ Delay: 1 } { Old: 3 }` is read as `{ Delay: 1 } { }`, and the path
// "Old" keeps the text `{ } { Old: 3 }`. A member of the items of a wave's Steps has a path such as
// "Steps.Old".
#pragma once

#include "meta/layout.h"

#define MAX_UNKNOWN_MEMBERS 64 // Different paths in one value.

typedef struct {
    text Path;
    text Value; // The same items as in the source, with only that member.
} unknown_member;

// A zeroed one is ready for use.
typedef struct {
    array_of(unknown_member) List;
    arena Arena;
} unknown_members;

// Replaces the list. Source must have parsed as the type. Fails if there are too many.
internal b32 FindUnknownMembers(const value_type *Type, text Source, unknown_members *Found,
                                problem *Problem);
internal void FreeUnknownMembers(unknown_members *Found);

// The member of the type's struct items, at any depth, that a path names. Null if there is none.
internal const member *FindItemMember(const value_type *Type, text Path);

// Gives the items of the value at To the member that Kept holds, once FindItemMember knows the path. Fails,
// and leaves To alone, if the member's type cannot hold it exactly, or if its item is no longer there.
internal b32 RestoreItemMember(value_parser *Parser, const value_type *Type, text Path, text Kept, u8 *To);
