// The built-in item types, their table, and the type strings that name them: "u32", "list_of(v2)", "u32[16]".
#pragma once

#include "meta/value.h"

// What a type string may name besides the built-in types and lists. A zeroed scope allows nothing more.
typedef struct {
    const enum_definition *Enums;
    u32 EnumCount;
    const item_type *ItemTypes;
    u32 ItemTypeCount;
    b32 AllowsArrays;
} type_scope;

internal b32 FindValueType(const type_scope *Scope, text Name, value_type *Type);
internal void AppendTypeName(buffer *Out, const value_type *Type); // Any enum is called "enum".
