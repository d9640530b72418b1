// The type of a member's value, and how to compare, parse and print such a value.
//
// A value is bytes inside a row. Its type is an item type, such as u32, v2 or one of the game's structs, and
// a shape, such as one item or a list of them. type_table.c has a row for each item type.
#pragma once

#include "meta/pool.h"
#include "meta/scalars.h"

#define MAX_STRUCT_DEPTH 8 // How deeply struct items may hold arrays or lists of further struct items.
#define MAX_AXES 4

typedef u32 table_id; // An index into a schema's tables.

// Every schema starts with the tables of the `game` struct. Journals and binary files store these numbers.
enum { Table_Chunks = 0, Table_Entities = 1, Table_Settings = 2, BUILT_IN_TABLE_COUNT };

// What an item's bytes are, for code that does more than its item_type offers: the inspector chooses a widget
// by it. Give a switch on it no default, so that the compiler reports a kind that is not handled.
typedef enum {
    Kind_Unsigned,
    Kind_Signed,
    Kind_Real,   // Of 4 or 8 bytes.
    Kind_Bool,   // Of 1 or 4 bytes.
    Kind_Vector, // Two to four numbers of one type. See AxisCount and AxisTypeOf.
    Kind_Color,
    Kind_String,    // A handle to text in the pool. LoadText reads this kind and the next.
    Kind_Chars,     // A char[N]: zero-terminated text in place.
    Kind_Reference, // The ID of a row of the type's Target table, or 0.
    Kind_Enum,
    Kind_Flags,     // Any of the masks in the type's Enum, ored together.
    Kind_Struct,    // One of the game's structs, as an item of an array or a list.
    Kind_Tile,      // A tabula_tile.
    Kind_LevelRef,  // A tabula_level_ref. LoadLevelLink reads this kind and the next.
    Kind_LevelLink, // A tabula_level_link.
    Kind_Other,     // Only the item type's own functions understand the bytes. All other code uses its text.
} value_kind;

typedef enum {
    Shape_One,
    Shape_Array,   // A fixed number of items in place.
    Shape_List,    // A handle to items in the pool.
    Shape_Counted, // An array in place, and an integer that says how many of its items are used.
} value_shape;

typedef struct {
    value_kind Kind; // The same as Item->Kind.
    u32 ItemSize;
    value_shape Shape;
    u32 Length;                  // The room in a fixed or counted array, in items. 1 for the other shapes.
    const enum_definition *Enum; // Null unless the kind is Kind_Enum or Kind_Flags.
    const struct item_type *Item;

    const struct item_type *Axis;       // The type of a vector's numbers.
    const struct struct_layout *Struct; // The members of a struct item.
    table_id Target;                    // The table that a reference points into.

    // A counted array's count is this many bytes from its first item. For a row's member it follows the last
    // item. In a struct item it is the game's own count member, which may lie anywhere: see DetachedType.
    s32 CountOffset;
    u32 CountSize;
    const u8 *Default; // The member's default value, which fills a fixed array that is given too few items.
} value_type;

// Oddities in text that parsed, which a file's reader may want to warn of.
enum {
    Remark_UnknownEntry = 1 << 0,  // The first use of an enum value that the game does not declare.
    Remark_BareBackslash = 1 << 1, // See AppendUnescaped.
    Remark_DecimalComma = 1 << 2,  // A comma that can only be a decimal separator.
    Remark_DoubtfulComma = 1 << 3, // A comma that was read as a decimal separator, but could be another.
    Remark_UnknownMember = 1 << 4, // A member of a struct item was skipped. See unknown_members.h.
    Remark_ShortArray = 1 << 5,    // A fixed array took its last items from its default.
    Remark_LongArray = 1 << 6,     // A fixed array was given blank items past its end.
};

// Set Pool and zero the rest. Reuse a parser, as it keeps its scratch memory.
typedef struct {
    value_pool *Pool;
    b32 SkipsUnknownMembers; // Otherwise a member that a struct item lacks is an error.
    b32 FillsChars;          // Lets text fill a char array to its last byte, as a game's own code may.
    problem Problem;
    u32 Remarks; // Parsing sets Remark_ bits and never clears them.
    text_array Tokens, StructTokens;
    buffer String, Value, GivenMembers;
    buffer Items[MAX_STRUCT_DEPTH + 1]; // The array or list that is being read, at each depth.
    u32 Depth;                          // How many struct items are being read.
} value_parser;

typedef enum { Enums_AsNames, Enums_AsNumbers } enum_spelling;

// Reads one item from TokenCount tokens, or a struct item from a pair of braces and the tokens between them.
// On failure, sets the parser's Problem and leaves To alone.
typedef b32 item_parser(value_parser *Parser, const value_type *Type, const text *Tokens, u8 *To);
// Appends TokenCount tokens, with spaces between them, that parse back to an equal item.
typedef void item_printer(buffer *Out, const value_pool *Pool, const value_type *Type, const u8 *Item,
                          enum_spelling Spelling);
// Whether two items are equal. They may belong to different levels.
typedef b32 item_matcher(const value_type *Type, const value_pool *PoolA, const u8 *A,
                         const value_pool *PoolB, const u8 *B);

typedef struct item_type {
    const char *Name; // As an offset table spells it.
    u32 Size;         // Some kinds come in several sizes, so read a value_type's ItemSize instead.
    u32 TokenCount;   // 0 for a struct item, whose text has no fixed length.
    value_kind Kind;
    item_parser *Parse;
    item_printer *Print;
    item_matcher *Match; // Null if items are equal exactly when their bytes are.
} item_type;

static inline b32 IsCountAfterItems(const value_type *Type) {
    return Type->Shape == Shape_Counted && (s64)Type->CountOffset == (s64)Type->ItemSize * Type->Length;
}

// The bytes that a value takes in its row. They include a count that follows the items.
static inline u32 ValueSize(const value_type *Type) {
    if (Type->Shape == Shape_List)
        return (u32)sizeof(list_handle);
    return Type->ItemSize * Type->Length + (IsCountAfterItems(Type) ? Type->CountSize : 0);
}

// The type for a value that is kept outside its struct item: all its bytes lie within ValueSize.
static inline value_type DetachedType(const value_type *Type) {
    value_type Detached = *Type;
    Detached.CountOffset = Type->Shape == Shape_Counted ? (s32)(Type->ItemSize * Type->Length) : 0;
    return Detached;
}

static inline value_type ItemTypeOf(const value_type *Type) {
    return (value_type){Type->Kind,   Type->ItemSize,        Shape_One, 1, Type->Enum, Type->Item, Type->Axis,
                        Type->Struct, .Target = Type->Target};
}

// Whether items can be added to a value and removed from it.
static inline b32 IsListLike(const value_type *Type) {
    return Type->Shape == Shape_List || Type->Shape == Shape_Counted;
}

static inline b32 IsOneOfKind(const value_type *Type, value_kind Kind) {
    return Type->Shape == Shape_One && Type->Kind == Kind;
}

static inline b32 IsIntegerKind(value_kind Kind) {
    return Kind == Kind_Unsigned || Kind == Kind_Signed;
}

static inline b32 IsNumberKind(value_kind Kind) {
    return IsIntegerKind(Kind) || Kind == Kind_Real;
}

static inline b32 IsTextKind(value_kind Kind) {
    return Kind == Kind_String || Kind == Kind_Chars;
}

static inline b32 IsLinkKind(value_kind Kind) {
    return Kind == Kind_LevelRef || Kind == Kind_LevelLink;
}

// A level_ref gives a link to the level as a whole.
static inline tabula_level_link LoadLevelLink(const value_type *Type, const u8 *Item) {
    tabula_level_link Link = {0, 0};
    memcpy(&Link, Item, Minimum(Type->ItemSize, sizeof(Link)));
    return Link;
}

// An item that is not a vector counts as its own only axis.
static inline u32 AxisCount(const value_type *Type) {
    return Type->Axis ? Type->Item->TokenCount : 1;
}

static inline value_type AxisTypeOf(const value_type *Type) {
    const item_type *Axis = Type->Axis;
    return Axis ? (value_type){Axis->Kind, Axis->Size, Shape_One, 1, .Item = Axis} : ItemTypeOf(Type);
}

// number_items.c: one axis of a number or a vector, whatever its type. Integers past 2^53 are rounded.
internal r64 LoadNumber(const value_type *Type, const u8 *Item, u32 Axis);
// Stores the nearest number that the type has. False if Number is NaN or outside the type's range.
internal b32 StoreNumber(const value_type *Type, u8 *Item, u32 Axis, r64 Number);

// The text of a string or a char array. It is zero-terminated unless the game filled the whole array.
static inline text LoadText(const value_pool *Pool, const value_type *Type, const u8 *Item) {
    text Chars = {(const char *)Item, Type->ItemSize};
    return Type->Kind == Kind_Chars ? TextBefore(Chars, FindByte(Chars, 0)) : LoadString(Pool, Item);
}

internal b32 IsPooled(const value_type *Type); // Whether a value holds handles into a pool, at any depth.
// Whether the same bytes mean the same in both types, enums aside. The types may be of different schemas.
internal b32 TypesMatch(const value_type *A, const value_type *B);

// Returns zeroed room for one value, which lasts until the buffer is next used.
static inline u8 *ReserveValue(buffer *Scratch, const value_type *Type) {
    return memset(ReserveBytes(Scratch, ValueSize(Type)), 0, ValueSize(Type));
}

typedef struct {
    const u8 *First; // For a list, valid until the pool grows.
    u32 Count, Size;
} value_items;

// The game may have left any number in the count. A negative one gives 0, and a large one the array's length.
static inline u32 LoadCount(const value_type *Type, const u8 *Value) {
    u64 Count = LoadBits(Value + Type->CountOffset, Type->CountSize);
    if (Count <= Type->Length)
        return (u32)Count;
    return LoadSigned(Value + Type->CountOffset, Type->CountSize) < 0 ? 0 : Type->Length;
}

// The items of a value of any shape.
static inline value_items ItemsOf(const value_pool *Pool, const value_type *Type, const u8 *Value) {
    if (Type->Shape == Shape_Counted)
        return (value_items){Value, LoadCount(Type, Value), Type->ItemSize};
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
    if (Type->Shape == Shape_Counted)
        return ValuesMatchAcross(Type, Pool, A, Pool, B);
    return BytesMatch(A, B, ValueSize(Type)) ||
           ((Type->Shape == Shape_List || Type->Item->Match) && ValuesMatchAcross(Type, Pool, A, Pool, B));
}

// Gives a value no items, or blank ones: zeros, or for struct items the defaults of their members.
internal void ClearValue(const value_type *Type, u8 *To);
// Makes the Count items at Items the value, of any shape. A fixed array takes the rest from its default, and
// surplus items only if they are blank. Fails, and leaves To alone, if they do not fit.
internal b32 StoreItems(value_pool *Pool, const value_type *Type, const u8 *Items, u32 Count, u8 *To,
                        problem *Problem);

// Level files, edits and the inspector all use the same text for a value. Flags are one token, `Fire|Ice` or
// `0`. A struct item is `{ Delay: 1.5 Name: "a" }`, without the members that are at their default.
//
// These two leave To alone on failure. The tokens must be neighbours in one text.
internal b32 ParseTokens(value_parser *Parser, const value_type *Type, const text *Tokens, u32 Count, u8 *To);
internal b32 ParseValue(value_parser *Parser, const value_type *Type, text Text, u8 *To);
// Parses into the parser's own memory, which holds the value until the next such call. Null on failure.
internal const u8 *ParseToScratch(value_parser *Parser, const value_type *Type, text Text);
internal void FreeParser(value_parser *Parser);

internal void AppendValue(buffer *Out, const value_pool *Pool, const value_type *Type, const u8 *Value,
                          enum_spelling Spelling);

// exactness.c: whether Value, which was parsed from Source, lost nothing. Only reals round without an error.
internal b32 HoldsExactly(const value_pool *Pool, const value_type *Type, const u8 *Value, text Source);

// enums.c: finds the entries of the game's enums, by name and by number.
#define MAX_UNKNOWN_ENTRIES 1024

internal const enum_entry *FindEntryByValue(const enum_definition *Enum, u32 Value);
internal const enum_entry *FindEntryByName(const enum_definition *Enum, text Name); // In any letter case.
// The name without the words that all entries start with: GOBLIN for ENTITY_GOBLIN.
internal const char *ShortEntryName(const enum_definition *Enum, const enum_entry *Entry);
// The enum that stands for an integer type has consecutive numbers as its names. No other has such a name.
internal b32 IsNumberedEnum(const enum_definition *Enum);
internal b32 IsNullEntry(const enum_entry *Entry); // Whether it is named Null or None.
// The name of a declared entry, or the spelling of one of the pool's unknown entries, or else an empty text.
internal text FormatEnumValue(const value_pool *Pool, const enum_definition *Enum, u32 Value);

// Warns if the remarks say that a fixed array in the member had too few or too many items.
internal void ReportArrayLengths(diagnostics *Diagnostics, place Place, text Member, u32 Remarks);
// Warns of the pool's unknown entries from the index First on.
internal void ReportUnknownEntries(diagnostics *Diagnostics, place Place, const value_pool *Pool, u32 First);

// tile_items.c
internal b32 ParseTile(text Token, tabula_tile *Tile);
internal void AppendTile(buffer *Out, tabula_tile Tile);

// type_names.c: the strings that name types, such as "u32", "unsigned char[16]" and "list_of(ref_to(waves))".
typedef struct {
    const enum_definition *Enums;
    u32 EnumCount;
    const item_type *ItemTypes;
    u32 ItemTypeCount;
    const struct_definition *Structs;
    const struct struct_layout *StructLayouts; // One for each struct. They may be filled in later.
    u32 StructCount;
    const char *const *TableNames; // By table_id. Null for a table that ref_to cannot point into.
    u32 TableCount;
} type_scope;

// Size is the member's size, or 0 if it is unknown. It gives `[]` or `[MAX]` its length, and gives flags,
// references and enums without a size their width. A type of any other size is refused.
internal b32 FindValueType(const type_scope *Scope, text Name, size_t Size, value_type *Type,
                           problem *Problem);
// Appends one word. Any enum is called "enum", any flags "flags", and a counted array is named as a fixed
// one.
internal void AppendTypeName(buffer *Out, const value_type *Type);

// type_table.c: a vector of two to MAX_AXES numbers.
internal value_type VectorTypeOf(const value_type *Axis, u32 Count);
