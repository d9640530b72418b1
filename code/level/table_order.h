// Gives two levels of one game the same tables under the same table_ids. They may differ in the tables of
// their layers' cells, which each level gains in its own order. See layers.h.
#pragma once

#include "level/level.h"

// Gives Follower each of Leader's tables, under Leader's table_id. Its other tables come after those. No row
// changes, but a table_id from before may now mean another layer, so Follower must not be an open document.
internal void FollowTables(level *Follower, const level *Leader);

internal b32 HaveSameTables(const level *A, const level *B);

// Afterwards both have the same tables. Leader only gains empty ones, so its table_ids stay valid.
static inline void LineUpTables(level *Leader, level *Follower) {
    FollowTables(Follower, Leader);
    FollowTables(Leader, Follower);
}
