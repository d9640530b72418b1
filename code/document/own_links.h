// The links by which a level leads to entities of its own, such as a pair of teleporters. A copy of those
// entities, or of the whole level, should lead to itself and not to the original.
#pragma once

#include "level/editing/operations.h"
#include "level/row_set.h"

typedef struct {
    tabula_level_ref From, To; // A link to an entity of From, or of no level, gets the level To.
    const key_set *Detached;   // The entities whose links get no level instead. It may be null.
} own_link_change;

// Adds to the open step. A null Rows stands for all of the level's.
internal b32 ChangeOwnLinks(level_writer *Writer, const row_set *Rows, own_link_change Change);
