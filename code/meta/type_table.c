// A row for each built-in item type.
#include "meta/item_types.h"

#define INTEGER_ROW(Name, Size, Kind) \
    { Name, Size, 1, Kind, ParseIntegerItem, PrintIntegerItem, NULL }

// The names of these types are reserved.
static const item_type ReservedTypes[] = {
    INTEGER_ROW("u8", 1, Kind_Unsigned),
    INTEGER_ROW("u16", 2, Kind_Unsigned),
    INTEGER_ROW("u32", 4, Kind_Unsigned),
    INTEGER_ROW("u64", 8, Kind_Unsigned),
    INTEGER_ROW("s8", 1, Kind_Signed),
    INTEGER_ROW("s16", 2, Kind_Signed),
    INTEGER_ROW("s32", 4, Kind_Signed),
    INTEGER_ROW("s64", 8, Kind_Signed),
    INTEGER_ROW("entity_ref", 4, Kind_Reference),
    {"r32", 4, 1, Kind_Real, ParseRealItem, PrintRealItem, NULL},
    {"b32", 4, 1, Kind_Bool, ParseBoolItem, PrintBoolItem, NULL},
    {"v2", 8, 2, Kind_Vector, ParseVectorItem, PrintVectorItem, NULL},
    {"color", 4, 1, Kind_Color, ParseColorItem, PrintColorItem, NULL},
    {"string", 8, 1, Kind_String, ParseTextItem, PrintTextItem, TextItemsMatch},
};

// To add a type, write its functions in a file of their own, and give it a row here with Kind_Other.
static const item_type FurtherTypes[] = {
    {"r64", 8, 1, Kind_Real, ParseRealItem, PrintRealItem, NULL},
    {"bool", sizeof(_Bool), 1, Kind_Bool, ParseBoolItem, PrintBoolItem, NULL},
    {"tile", sizeof(tabula_tile), 1, Kind_Tile, ParseTileItem, PrintTileItem, NULL},
    {"level_ref", sizeof(tabula_level_ref), 1, Kind_LevelRef, ParseLinkItem, PrintLinkItem, NULL},
    {"level_link", sizeof(tabula_level_link), 2, Kind_LevelLink, ParseLinkItem, PrintLinkItem, NULL},
};

// Every vector but v2 has one of these rows. Its value_type says what its numbers are.
static const item_type VectorTypes[MAX_AXES - 1] = {
    {"v2_of", 0, 2, Kind_Vector, ParseVectorItem, PrintVectorItem, NULL},
    {"v3_of", 0, 3, Kind_Vector, ParseVectorItem, PrintVectorItem, NULL},
    {"v4_of", 0, 4, Kind_Vector, ParseVectorItem, PrintVectorItem, NULL},
};

// All the game's enums share one of these rows, and so do all its flags, char arrays, references and structs.
static const item_type DeclaredTypes[] = {
    [Kind_Chars] = {"char", 1, 1, Kind_Chars, ParseTextItem, PrintTextItem, TextItemsMatch},
    [Kind_Reference] = {"ref", 4, 1, Kind_Reference, ParseIntegerItem, PrintIntegerItem, NULL},
    [Kind_Enum] = {"enum", 4, 1, Kind_Enum, ParseEnumItem, PrintEnumItem, EnumItemsMatch},
    [Kind_Flags] = {"flags", 4, 1, Kind_Flags, ParseFlagsItem, PrintFlagsItem, FlagsItemsMatch},
    [Kind_Struct] = {"struct", 0, 0, Kind_Struct, ParseStructItem, PrintStructItem, StructItemsMatch},
};

const item_type *FindItemType(const item_type *Types, u32 Count, text Name) {
    for (u32 Index = 0; Index < Count; Index++)
        if (TextsMatch(Name, TextOf(Types[Index].Name)))
            return &Types[Index];
    return NULL;
}

static const item_type *FindReservedType(text Name) {
    return FindItemType(ReservedTypes, ArrayCount(ReservedTypes), Name);
}

b32 FindBuiltInType(text Name, b32 MustBeReserved, value_type *Type) {
    const item_type *Item = FindReservedType(Name);
    if (!Item && !MustBeReserved)
        Item = FindItemType(FurtherTypes, ArrayCount(FurtherTypes), Name);
    if (!Item)
        return false;
    *Type = (value_type){Item->Kind, Item->Size, Shape_One, 1, .Item = Item};
    Type->Axis = Item->Kind == Kind_Vector ? FindReservedType(Literal("r32")) : NULL;
    Type->Target = Item->Kind == Kind_Reference ? Table_Entities : 0;
    return true;
}

value_type DeclaredTypeOf(value_kind Kind, u32 Size) {
    return (value_type){Kind, Size, Shape_One, 1, .Item = &DeclaredTypes[Kind]};
}

value_type VectorTypeOf(const value_type *Axis, u32 Count) {
    b32 IsV2 = Count == 2 && Axis->Item == FindReservedType(Literal("r32"));
    const item_type *Item = IsV2 ? FindReservedType(Literal("v2")) : &VectorTypes[Count - 2];
    return (value_type){Kind_Vector, Count * Axis->ItemSize, Shape_One, 1, .Item = Item, .Axis = Axis->Item};
}
