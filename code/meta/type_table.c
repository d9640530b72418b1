#include "meta/type_table.h"

#include "base/number.h"
#include "base/unicode.h"
#include "meta/basic_types.h"
#include "meta/enums.h"

#define MAX_ARRAY_LENGTH 65535

// To add a type, write its functions in a file of their own, and give it a row here with Kind_Other.
static const item_type BuiltInTypes[] = {
    {"u8", 1, 1, Kind_Unsigned, ParseIntegerItem, PrintUnsignedItem, NULL, EncodeNumberItem},
    {"u16", 2, 1, Kind_Unsigned, ParseIntegerItem, PrintUnsignedItem, NULL, EncodeNumberItem},
    {"u32", 4, 1, Kind_Unsigned, ParseIntegerItem, PrintUnsignedItem, NULL, EncodeNumberItem},
    {"u64", 8, 1, Kind_Unsigned, ParseIntegerItem, PrintUnsignedItem, NULL, EncodeNumberItem},
    {"s8", 1, 1, Kind_Signed, ParseIntegerItem, PrintSignedItem, NULL, EncodeNumberItem},
    {"s16", 2, 1, Kind_Signed, ParseIntegerItem, PrintSignedItem, NULL, EncodeNumberItem},
    {"s32", 4, 1, Kind_Signed, ParseIntegerItem, PrintSignedItem, NULL, EncodeNumberItem},
    {"s64", 8, 1, Kind_Signed, ParseIntegerItem, PrintSignedItem, NULL, EncodeNumberItem},
    {"r32", 4, 1, Kind_Real, ParseRealItem, PrintRealItem, NULL, EncodeNumberItem},
    {"b32", 4, 1, Kind_Bool, ParseBoolItem, PrintBoolItem, NULL, EncodeNumberItem},
    {"v2", 8, 2, Kind_Vector, ParseRealItem, PrintRealItem, NULL, EncodeNumberItem},
    {"color", 4, 1, Kind_Color, ParseColorItem, PrintColorItem, NULL, EncodeColorItem},
    {"string", 8, 1, Kind_String, ParseStringItem, PrintStringItem, StringItemsMatch, EncodeStringItem},
    {"entity_ref", 4, 1, Kind_Reference, ParseIntegerItem, PrintUnsignedItem, NULL, EncodeNumberItem},
};

// All the game's enums share this row. An enum's definition may give another size.
static const item_type EnumItemType = {"enum",         4,   1, Kind_Enum, ParseEnumItem, PrintEnumItem,
                                       EnumItemsMatch, NULL};

static const item_type *FindItemType(const item_type *Types, u32 Count, text Name) {
    for (u32 Index = 0; Index < Count; Index++)
        if (TextsMatch(Name, TextOf(Types[Index].Name)))
            return &Types[Index];
    return NULL;
}

// Sets the type's shape, and returns the name of its items.
static text TakeShape(text Name, b32 AllowsArrays, value_type *Type) {
    text ListStart = Literal("list_of("), AllButLast = TextBefore(Name, Name.Size - 1);
    size_t Bracket = FindByte(Name, '[');
    s32 Length;
    if (StartsWith(Name, ListStart) && EndsWithAnyCase(Name, Literal(")"))) {
        Type->Shape = Shape_List;
        Type->IsList = true;
        return TrimSpace(TextFrom(AllButLast, ListStart.Size));
    }
    if (!AllowsArrays || !EndsWithAnyCase(Name, Literal("]")) ||
        !ParseIntegerBetween(TextFrom(AllButLast, Bracket + 1), 1, MAX_ARRAY_LENGTH, &Length))
        return Name;
    Type->Shape = Shape_Array;
    Type->Length = (u32)Length;
    return TextBefore(Name, Bracket);
}

b32 FindValueType(const type_scope *Scope, text Name, value_type *Type) {
    *Type = (value_type){.Shape = Shape_One, .Length = 1};
    Name = TakeShape(Name, Scope->AllowsArrays, Type);
    Type->Item = FindItemType(BuiltInTypes, ArrayCount(BuiltInTypes), Name);
    for (u32 Index = 0; !Type->Item && Index < Scope->EnumCount; Index++) {
        if (TextsMatch(Name, TextOf(Scope->Enums[Index].Name))) {
            Type->Item = &EnumItemType;
            Type->Enum = &Scope->Enums[Index];
        }
    }
    if (!Type->Item)
        Type->Item = FindItemType(Scope->ItemTypes, Scope->ItemTypeCount, Name);
    if (!Type->Item)
        return false;
    Type->Kind = Type->Item->Kind;
    Type->ItemSize = Type->Enum && Type->Enum->Size ? (u32)Type->Enum->Size : Type->Item->Size;
    return true;
}

void AppendTypeName(buffer *Out, const value_type *Type) {
    switch (Type->Shape) {
    case Shape_One: AppendText(Out, TextOf(Type->Item->Name)); break;
    case Shape_Array: AppendFormat(Out, "%s[%u]", Type->Item->Name, Type->Length); break;
    case Shape_List: AppendFormat(Out, "list_of(%s)", Type->Item->Name); break;
    }
}
