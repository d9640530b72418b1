// Small games that a test describes in a line or two, and helpers that edit their levels.
#pragma once

#include "support/levels.h"

#define MAX_VARIANT_MEMBERS 4

// The members get their offsets here. Entities are a Rock or a Bird, and chunks are Sand or a Belt.
typedef struct {
    const char *ID, *Pos, *Dim; // Type strings. By default they are u32, v2 and none.
    r32 CellSize;
    v2 Pivot;
    member_definition Entity[MAX_VARIANT_MEMBERS], Chunk[MAX_VARIANT_MEMBERS];
    member_definition Item[MAX_VARIANT_MEMBERS],
        Part[MAX_VARIANT_MEMBERS]; // Of the structs "item" and "part".
    member_definition Note[MAX_VARIANT_MEMBERS],
        Task[MAX_VARIANT_MEMBERS]; // Of the tables "notes" and "tasks".
} variant;

#define ROW(type, name, ...) \
    { .Type = type, .Name = name, __VA_ARGS__ }

game DescribeVariant(const variant *Variant);
#define VariantSchema(...) SchemaOf(DescribeVariant(&(variant){__VA_ARGS__}))

const char *ValueIn(const level *Level, table_id Table, u64 Key,
                    const char *Name); // Or a kept value, or "".
// Closes the step if the operation went well, and takes it back if not. Returns the problem, or "".
const char *EndOperation(level_writer *Writer, b32 Ok);
