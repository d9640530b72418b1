// The type of a member's value, and how to compare, parse and print such a value.
//
// A value is bytes inside a row. Its type is an item type, such as u32 or v2, and a shape: one item, a fixed
// array of items, or a list of items in the level's pool. type_table.c has a row for each item type.
#pragma once

#include "meta/pool.h"
#include "meta/scalars.h"

// What an item's bytes are, for code that does more than its item_type offers: the inspector chooses a widget
// by it. Give a switch on it no default, so that the compiler reports a kind that is not handled.
typedef enum {
    Kind_Unsigned,
    Kind_Signed,
    Kind_Real, // An r32.
    Kind_Bool,
    Kind_Vector, // A v2.
    Kind_Color,
    Kind_String,
    Kind_Reference,
    Kind_Enum,
    Kind_Other, // Only the item type's own functions understand the bytes. All other code uses its text.
} value_kind;

typedef enum { Shape_One, Shape_Array, Shape_List } value_shape;

typedef struct {
    value_kind Kind; // The same as Item->Kind.
    u32 ItemSize;
    value_shape Shape;
    u32 Length;                  // The number of items in a fixed array. 1 for the other shapes.
    const enum_definition *Enum; // Null unless the kind is Kind_Enum.
    const struct item_type *Item;
} value_type;

// Oddities in text that parsed, which a file's reader may want to warn of.
enum {
    Remark_UnknownEntry = 1 << 0,  // The first use of an enum value that the game does not declare.
    Remark_BareBackslash = 1 << 1, // See AppendUnescaped.
    Remark_DecimalComma = 1 << 2,  // A comma that can only be a decimal separator.
    Remark_DoubtfulComma = 1 << 3, // A comma that was read as a decimal separator, but could be another.
};

// Set Pool and zero the rest. Reuse a parser, as it keeps its scratch memory.
typedef struct {
    value_pool *Pool;
    problem Problem;
    u32 Remarks; // Parsing sets Remark_ bits and never clears them.
    text_array Tokens;
    buffer Items, String, Value;
} value_parser;

typedef enum { Enums_AsNames, Enums_AsNumbers } enum_spelling;

// Reads one item from TokenCount tokens. On failure, sets the parser's Problem and leaves To alone.
typedef b32 item_parser(value_parser *Parser, const value_type *Type, const text *Tokens, u8 *To);
// Appends TokenCount tokens, with spaces between them, that parse back to an equal item.
typedef void item_printer(buffer *Out, const value_pool *Pool, const value_type *Type, const u8 *Item,
                          enum_spelling Spelling);
// Whether two items are equal. They may belong to different levels.
typedef b32 item_matcher(const value_type *Type, const value_pool *PoolA, const u8 *A,
                         const value_pool *PoolB, const u8 *B);
// Appends an item as a binary level holds it.
typedef void item_encoder(buffer *Out, const value_pool *Pool, const value_type *Type, const u8 *Item);

typedef struct item_type {
    const char *Name; // As an offset table spells it.
    u32 Size;
    u32 TokenCount;
    value_kind Kind;
    item_parser *Parse;
    item_printer *Print;
    item_matcher *Match;  // Null if items are equal exactly when their bytes are.
    item_encoder *Encode; // Null if binary version 2 does not know the type. See HasBinaryForm.
} item_type;

// The bytes that a value takes in its row.
static inline u32 ValueSize(const value_type *Type) {
    return Type->Shape == Shape_List ? (u32)sizeof(list_handle) : Type->ItemSize * Type->Length;
}

static inline value_type ItemTypeOf(const value_type *Type) {
    return (value_type){Type->Kind, Type->ItemSize, Shape_One, 1, Type->Enum, Type->Item};
}

static inline b32 IsOneOfKind(const value_type *Type, value_kind Kind) {
    return Type->Shape == Shape_One && Type->Kind == Kind;
}

static inline b32 IsIntegerKind(value_kind Kind) {
    return Kind == Kind_Unsigned || Kind == Kind_Signed;
}

// Whether a value holds handles into a pool.
static inline b32 IsPooled(const value_type *Type) {
    return Type->Shape == Shape_List || Type->Kind == Kind_String;
}

// Whether binary version 2 can hold the type. If not, it holds the value's text. Enums count although they
// have no encoder, as the binary writer numbers their entries itself.
static inline b32 HasBinaryForm(const value_type *Type) {
    return Type->Shape != Shape_Array && (Type->Item->Encode || Type->Kind == Kind_Enum);
}

// Returns zeroed room for one value, which lasts until the buffer is next used.
static inline u8 *ReserveValue(buffer *Scratch, const value_type *Type) {
    return memset(ReserveBytes(Scratch, ValueSize(Type)), 0, ValueSize(Type));
}

typedef struct {
    const u8 *First; // For a list, valid until the pool grows.
    u32 Count, Size;
} value_items;

// The items of a value of any shape.
static inline value_items ItemsOf(const value_pool *Pool, const value_type *Type, const u8 *Value) {
    if (Type->Shape != Shape_List)
        return (value_items){Value, Type->Length, Type->ItemSize};
    list_handle Handle;
    memcpy(&Handle, Value, sizeof(Handle));
    const u8 *First = Handle.Count ? (const u8 *)Pool->Bytes.Data + Handle.At : Value;
    return (value_items){First, Handle.Count, Type->ItemSize};
}

static inline const u8 *ItemAt(value_items Items, u32 Index) {
    return Items.First + (size_t)Index * Items.Size;
}

// Whether two values are equal. The first compares values of two levels, and the second those of one.
internal item_matcher ValuesMatchAcross;

static inline b32 ValuesMatch(const value_pool *Pool, const value_type *Type, const u8 *A, const u8 *B) {
    return BytesMatch(A, B, ValueSize(Type)) ||
           ((Type->Shape == Shape_List || Type->Item->Match) && ValuesMatchAcross(Type, Pool, A, Pool, B));
}

// Level files, edits and the inspector all use the same text for a value.
//
// These two leave To alone on failure. An array that is given too few items is filled up with zeros.
internal b32 ParseTokens(value_parser *Parser, const value_type *Type, const text *Tokens, u32 Count, u8 *To);
internal b32 ParseValue(value_parser *Parser, const value_type *Type, text Text, u8 *To);
// Parses into the parser's own memory, which holds the value until the next such call. Null on failure.
internal const u8 *ParseToScratch(value_parser *Parser, const value_type *Type, text Text);
// Whether Value, which was parsed from Source, lost nothing. Only an r32 can round a whole number silently.
internal b32 HoldsExactly(const value_pool *Pool, const value_type *Type, const u8 *Value, text Source);
internal void FreeParser(value_parser *Parser);

internal void AppendValue(buffer *Out, const value_pool *Pool, const value_type *Type, const u8 *Value,
                          enum_spelling Spelling);

// enums.c: finds the entries of the game's enums, by name and by number.
#define MAX_UNKNOWN_ENTRIES 1024

internal const enum_entry *FindEntryByValue(const enum_definition *Enum, u32 Value);
internal const enum_entry *FindEntryByName(const enum_definition *Enum, text Name); // In any letter case.
internal b32 IsNullEntry(const enum_entry *Entry); // Whether it is named Null or None.
// The name of a declared entry, or the spelling of one of the pool's unknown entries, or else an empty text.
internal text FormatEnumValue(const value_pool *Pool, const enum_definition *Enum, u32 Value);

// Warns of the pool's unknown entries from the index First on.
internal void ReportUnknownEntries(diagnostics *Diagnostics, place Place, const value_pool *Pool, u32 First);

// type_table.c: the built-in item types, and the strings that name types: "u32", "list_of(v2)", "u32[16]".
typedef struct {
    const enum_definition *Enums;
    u32 EnumCount;
    const item_type *ItemTypes;
    u32 ItemTypeCount;
    b32 AllowsArrays;
} type_scope;

internal b32 FindValueType(const type_scope *Scope, text Name, value_type *Type);
internal void AppendTypeName(buffer *Out, const value_type *Type); // Any enum is called "enum".
