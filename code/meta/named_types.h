// Finds the types that one word of a palette group stands for. The word is the name of a chunk or an entity
// type, in which one * may stand for any letters. "chunk:" or "entity:" in front limits it to that table.
//
//     for (type_walk Walk = {.Schema = Schema, .Word = Word}; NextNamedType(&Walk);)
//         Use(Walk.Table, Walk.Type);
#pragma once

#include "meta/schema.h"

typedef struct {
    const schema *Schema;
    text Word;
    table_id Table;
    const enum_entry *Type;
    u32 Next; // The index of the entry to try next.
} type_walk;

internal b32 NextNamedType(type_walk *Walk);
