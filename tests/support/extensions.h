// A game that uses what only a schema's extensions offer: tables of its own, an item type of its own, and
// fixed arrays. Its chunks have no MainType.
#pragma once

#include "support/levels.h"

enum {
    Table_Waves =
        BUILT_IN_TABLE_COUNT, // Keyed by ID, with no position: Delay, Leader, Spawn, Counts, Guards.
    Table_Decals,             // Keyed by cell, with a Type: Tint.
    Table_Weather,            // Single: Wind.
    Table_Zones,              // Keyed by ID, with a Pos and no Dim: Label.
};

// The item type "span": two u64s, of which the second is not below the first, written as "3 9".
typedef struct {
    u64 First, Last;
} span;

game DescribeCastle(void); // Its entities are a Knight or a Flag, with Patrol (a span) and Keys (u32[16]).
schema_extensions CastleExtensions(void);
const schema *CastleSchema(void); // A new one with each call.
