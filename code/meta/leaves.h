// A leaf is an item that is not a struct: a number, a vector, a reference and so on. A value's leaves are its
// items, or the leaves of its struct items' members. Code for references, ranges or points works on leaves,
// and so need not know how deep they lie.
//
//     for (leaf_walk Walk = WalkLeaves(Pool, Member, Row + Member->Offset); NextLeaf(&Walk);)
//         if (Walk.Leaf.Member->Type.Kind == Kind_Reference)
//             Follow(LoadBits(Walk.Leaf.Item, Walk.Leaf.Member->Type.ItemSize));
#pragma once

#include "meta/layout.h"

typedef struct {
    const member *Member; // The innermost one, which gives the leaf's type, range and flags.
    const u8 *Item;       // Valid until the pool grows.
    u32 Index;            // Among the items of that member's value.
    u32 Number;           // Among all the leaves of the outermost value, from 0.
} leaf;

typedef struct {
    const member *Member;
    value_items Items;
    u32 Index;      // The item that is being visited.
    u32 NextMember; // Of that item, if it is a struct.
} leaf_walk_step;

typedef struct {
    leaf Leaf;
    const value_pool *Pool;
    leaf_walk_step Steps[MAX_STRUCT_DEPTH + 1]; // From the outermost value down to the leaf's.
    u32 Depth;
} leaf_walk;

internal leaf_walk WalkLeaves(const value_pool *Pool, const member *Member, const u8 *Value);
internal b32 NextLeaf(leaf_walk *Walk);
internal void AppendLeafPath(buffer *Out, const leaf_walk *Walk); // "Waves[2].Target", counting from 0.

// Whether Test is true of the member or, if it holds struct items, of any innermost member.
typedef b32 member_test(const member *Member);
internal b32 HasLeafMember(const member *Member, member_test *Test);
internal b32 HasLeafOfKind(const value_type *Type, value_kind Kind);

// Put this first in a struct of your own, to give Change more to work with.
typedef struct leaf_changer {
    // Copy holds the leaf's bytes, and may be changed. Returning false drops the leaf from a list or a
    // counted array, and zeroes any other.
    b32 (*Change)(struct leaf_changer *Changer, const leaf *Leaf, u8 *Copy);
} leaf_changer;

// Appends the text that the value would have after Change had seen each leaf. Returns whether any changed.
internal b32 AppendChangedValue(buffer *Out, const value_pool *Pool, const member *Member, const u8 *Value,
                                leaf_changer *Changer);
