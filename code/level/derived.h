// The state that a level derives from its rows and that ApplyEdit keeps up to date. The header named with
// each type has the functions that use it.
#pragma once

#include "base/geometry.h"
#include "base/key_map.h"
#include "meta/schema.h"

// See bounds.h. Range holds every row. It is the smallest that does, as long as no count in Touching is 0.
typedef struct {
    b32 IsTracked;
    cell_range Range;
    u32 Touching[4]; // How many rows touch the left, right, top and bottom edge.
    u64 Held; // The key of the row that was last moved, or 0. Range leaves it out, as it may move again.
} table_bounds;

typedef enum { Chain_Block, Chain_Cell, Chain_KindCount } chain_kind;

// An entity's place in two linked lists: that of its block, and that of its cell. Links are indices, or 0.
typedef struct {
    u32 ID;
    u32 Previous[Chain_KindCount], Next[Chain_KindCount];
    b32 IsLarge; // It is larger than a block.
    cell Cell;
    cell_range Under;
} entity_node;

// See spatial.h and references.h.
typedef struct {
    b32 IsBuilt;
    array_of(entity_node) Nodes;
    u32 FirstFreeNode;
    key_map FirstInChain[Chain_KindCount];
    key_map Referrers;       // Its keys are the entities that refer to any other.
    key_map ReferenceCounts; // An entity to the number of references to it.
    key_map LastReferrers;   // An entity to the one that last began to refer to it.
} entity_index;

typedef struct {
    table_id Table;
    b32 Existed; // Before the change.
    u64 Key;
    cell Was; // The row's cell before the change, if it had one.
} touched_row;

// See changes.h.
typedef struct {
    touched_row *Ring; // Indexed by the revision that each change started from.
    u64 Start, End;    // The revisions between which no change is missing.
} change_feed;
