// What each type string means, and where the values that do not fit in a struct are kept.
//
// A value is addressed as bytes inside a row. It is one item, or a list of items; an item is one scalar,
// except that a v2 is two.
#pragma once

#include "base/diagnostics.h"

typedef enum {
    Kind_Unsigned,
    Kind_Signed,
    Kind_Real,
    Kind_Bool,
    Kind_Vector,
    Kind_Color,
    Kind_String,
    Kind_Reference,
    Kind_Enum,
} value_kind;

typedef struct {
    value_kind Kind;
    u32 ItemSize;
    b32 IsList;
    const enum_definition *Enum;
} value_type;

#define MAX_VALUE_SIZE 8

// Room for one value of any type.
typedef struct {
    _Alignas(8) u8 Bytes[MAX_VALUE_SIZE];
} any_value;

// An enum value that the game does not declare. It borrows a free number, and is written as it was spelled.
typedef struct {
    const enum_definition *Enum;
    u32 Value;
    string Spelling;
} unknown_entry;

// Strings and lists are never changed in place: a new value is appended, and the row gets its handle.
typedef struct {
    buffer Bytes;
    array_of(unknown_entry) Unknown;
} value_pool;

#define MAX_POOL_SIZE ((size_t)3 << 30)
#define MAX_UNKNOWN_ENTRIES 1024

internal b32 ResolveType(text Name, const enum_definition *Enums, u32 EnumCount, value_type *Type);
internal void AppendTypeName(buffer *Out, const value_type *Type); // Any enum is called "enum".

static inline u32 ValueSize(const value_type *Type) {
    return Type->IsList ? (u32)sizeof(list_handle) : Type->ItemSize;
}

static inline value_type ItemTypeOf(const value_type *Type) {
    return (value_type){Type->Kind, Type->ItemSize, false, Type->Enum};
}

static inline b32 IsIntegerKind(value_kind Kind) {
    return Kind == Kind_Unsigned || Kind == Kind_Signed;
}

typedef union {
    u16 Two;
    u32 Four;
    u64 Eight;
} sized_bits;

// Scalars of 1, 2, 4 or 8 bytes, at any alignment.
static inline u64 LoadBits(const u8 *From, u32 Size) {
    sized_bits Bits;
    switch (Size) {
    case 4: memcpy(&Bits.Four, From, 4); return Bits.Four;
    case 1: return *From;
    case 2: memcpy(&Bits.Two, From, 2); return Bits.Two;
    default: memcpy(&Bits.Eight, From, 8); return Bits.Eight;
    }
}

static inline s64 LoadSigned(const u8 *From, u32 Size) {
    u64 SignBit = (u64)1 << (8 * Size - 1);
    return (s64)((LoadBits(From, Size) ^ SignBit) - SignBit);
}

static inline void StoreBits(u8 *To, u32 Size, u64 Bits) {
    switch (Size) {
    case 1: *To = (u8)Bits; break;
    case 2: memcpy(To, &(u16){(u16)Bits}, 2); break;
    case 4: memcpy(To, &(u32){(u32)Bits}, 4); break;
    default: memcpy(To, &Bits, 8); break;
    }
}

static inline r32 LoadReal(const u8 *From) {
    r32 Value;
    memcpy(&Value, From, sizeof(Value));
    return Value;
}

static inline v2 LoadVector(const u8 *From) {
    return (v2){LoadReal(From), LoadReal(From + sizeof(r32))};
}

// Both store the handle at To. They fail only when the pool is full. The source must be outside the pool.
internal b32 StoreString(value_pool *Pool, text String, u8 *To);
internal b32 StoreList(value_pool *Pool, text Items, u32 Count, u8 *To);
internal text LoadString(const value_pool *Pool, const u8 *From); // Zero-terminated.

typedef struct {
    const u8 *First; // Valid until the pool grows.
    u32 Count, Size;
} value_items;

// A value that is not a list is its own only item.
internal value_items ItemsOf(const value_pool *Pool, const value_type *Type, const u8 *Value);

static inline const u8 *ItemAt(value_items Items, u32 Index) {
    return Items.First + (size_t)Index * Items.Size;
}

static inline b32 IsPooled(const value_type *Type) {
    return Type->IsList || Type->Kind == Kind_String;
}

internal b32 PooledValuesMatch(const value_pool *Pool, const value_type *Type, const u8 *A, const u8 *B);

static inline b32 ValuesMatch(const value_pool *Pool, const value_type *Type, const u8 *A, const u8 *B) {
    return LoadBits(A, ValueSize(Type)) == LoadBits(B, ValueSize(Type)) ||
           (IsPooled(Type) && PooledValuesMatch(Pool, Type, A, B));
}

internal const enum_entry *FindEntryByValue(const enum_definition *Enum, u32 Value);
internal const enum_entry *FindEntryByName(const enum_definition *Enum, text Name);
internal b32 IsNullEntry(const enum_entry *Entry); // Named Null or None.
internal text SpellEnumValue(const value_pool *Pool, const enum_definition *Enum, u32 Value); // May be empty.

// Warns of the pool's unknown entries from First on.
internal void ReportUnknownEntries(diagnostics *Diagnostics, place Place, const value_pool *Pool, u32 First);

internal value_pool CopyPool(const value_pool *Pool);
internal void FreePool(value_pool *Pool);
