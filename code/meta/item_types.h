// The functions behind the built-in item types. Other folders reach them through a value_type's Item.
#pragma once

#include "meta/value.h"

// number_items.c
internal item_parser ParseIntegerItem, ParseRealItem, ParseVectorItem, ParseBoolItem, ParseColorItem;
internal item_printer PrintIntegerItem, PrintRealItem, PrintVectorItem, PrintBoolItem, PrintColorItem;

// text_items.c: strings and char arrays.
internal item_parser ParseTextItem;
internal item_printer PrintTextItem;
internal item_matcher TextItemsMatch;

// enums.c
internal item_parser ParseEnumItem;
internal item_printer PrintEnumItem;
internal item_matcher EnumItemsMatch;

// flags.c
internal item_parser ParseFlagsItem;
internal item_printer PrintFlagsItem;
internal item_matcher FlagsItemsMatch;

// struct_items.c
internal item_parser ParseStructItem;
internal item_printer PrintStructItem;
internal item_matcher StructItemsMatch;

// tile_items.c
internal item_parser ParseTileItem;
internal item_printer PrintTileItem;

// link_items.c: a level_ref or a level_link.
internal item_parser ParseLinkItem;
internal item_printer PrintLinkItem;

// type_table.c
internal const item_type *FindItemType(const item_type *Types, u32 Count, text Name);
// A game's own enum or struct may take the name of a built-in type, but not of a reserved one.
internal b32 FindBuiltInType(text Name, b32 MustBeReserved, value_type *Type);
// One item of a kind whose size or members the game decides: chars, enum, flags, reference or struct.
internal value_type DeclaredTypeOf(value_kind Kind, u32 Size);
