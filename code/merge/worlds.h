// What a merge must know of worlds, and of the links from other levels to the one that it merges.
#pragma once

#include "level/layers.h"
#include "world/links.h"

// Returns a copy of a world's base that makes clean what only looks like a conflict: a level that both sides
// have listed, and a rectangle that both have measured anew. The caller frees it.
internal level *SettleWorldBase(const level *Base, const level *Ours, const level *Theirs);

// link_guard.c: while git runs a merge driver, the working folder is still our side. So the guard can tell
// which links to the merged level are ours. Set Path and zero the rest. It reads nothing until IDs collide.
typedef struct {
    const char *Path; // Where the level or the world is in the working folder.
    const world *World;
    tabula_level_ref ID;
    link_scan Scan;
    renumberings Changes;
} link_guard;

// Whether links can lead to this table's rows.
internal b32 IsLinkedTable(const schema *Schema, table_id Table);
// Takes new IDs for their entities, and moves to the result those that our entities of the same IDs can take
// in their place: ours that have no part in any link. Their links then stay right as they are.
internal key_map TakeUnlinkedOfOurs(link_guard *Guard, const level *Ours, key_map *NewIDs);
internal void GuardRenumbering(link_guard *Guard, const level *Ours, table_id Table, const key_map *NewIDs,
                               b32 IsOurs);
internal void FreeLinkGuard(link_guard *Guard);
