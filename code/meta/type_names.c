// Reads and writes the strings that name types in offset tables.
#include "meta/item_types.h"
#include "meta/layout.h"

#include <limits.h>

#define MAX_ARRAY_LENGTH (1 << 20)
#define MAX_VALUE_SIZE (1 << 24)

static text WithoutPrefix(text Name) {
    return StartsWith(Name, Literal("tabula_")) ? TextFrom(Name, strlen("tabula_")) : Name;
}

// For "list_of(v2)" and the Function "list_of", the Argument is "v2".
static b32 MatchTypeCall(text Name, const char *Function, text *Argument) {
    Name = WithoutPrefix(Name);
    text Rest = SkipSpace(TextFrom(Name, strlen(Function)));
    if (!StartsWith(Name, TextOf(Function)) || !StartsWith(Rest, Literal("(")) ||
        !EndsWithAnyCase(Rest, Literal(")")))
        return false;
    *Argument = TrimSpace(TextFrom(TextBefore(Rest, Rest.Size - 1), 1));
    return true;
}

// "const struct wave" is "wave".
static text WithoutQualifiers(text Name) {
    static const char *const Qualifiers[] = {"const", "volatile", "struct", "enum"};
    text Rest = Name, First = TakeWord(&Rest);
    for (u32 Index = 0; Rest.Size && Index < ArrayCount(Qualifiers); Index++)
        if (TextsMatch(First, TextOf(Qualifiers[Index])))
            return WithoutQualifiers(SkipSpace(Rest));
    return Name;
}

static b32 FindIntegerType(b32 IsSigned, size_t Size, value_type *Type) {
    static const char *const Names[2][4] = {{"u8", "u16", "u32", "u64"}, {"s8", "s16", "s32", "s64"}};
    return FindBuiltInType(TextOf(Names[IsSigned ? 1 : 0][LowestBitIndex(Size)]), true, Type);
}

// C's keywords for an integer may come in any order, as in "long unsigned int".
static b32 FindKeywordInteger(text Name, value_type *Type) {
    enum { Signed, Unsigned, Char, Short, Int, Long, KeywordCount };
    static const char *const Keywords[] = {"signed", "unsigned", "char", "short", "int", "long"};
    u32 Uses[KeywordCount] = {0};
    for (text Rest = Name, Word = TakeWord(&Rest); Word.Size; Word = TakeWord(&Rest)) {
        u32 Keyword = 0;
        while (Keyword < KeywordCount && !TextsMatch(Word, TextOf(Keywords[Keyword])))
            Keyword++;
        if (Keyword == KeywordCount)
            return false;
        Uses[Keyword]++;
    }
    if (!Name.Size || Uses[Signed] + Uses[Unsigned] > 1 || Uses[Char] + Uses[Int] > 1 || Uses[Long] > 2 ||
        Uses[Char] + Uses[Short] + Minimum(Uses[Long], 1) > 1)
        return false;
    if (Uses[Char])
        return FindIntegerType(Uses[Signed] || (!Uses[Unsigned] && CHAR_MIN < 0), 1, Type);
    static const size_t SizesByLongs[] = {sizeof(int), sizeof(long), sizeof(long long)};
    return FindIntegerType(!Uses[Unsigned], Uses[Short] ? sizeof(short) : SizesByLongs[Uses[Long]], Type);
}

// C's names and the header's prefixed names are other spellings of the built-in types.
static b32 FindScalarType(text Name, value_type *Type) {
    static const char *const Aliases[][2] = {{"float", "r32"},    {"double", "r64"},  {"_Bool", "bool"},
                                             {"int8_t", "s8"},    {"int16_t", "s16"}, {"int32_t", "s32"},
                                             {"int64_t", "s64"},  {"uint8_t", "u8"},  {"uint16_t", "u16"},
                                             {"uint32_t", "u32"}, {"uint64_t", "u64"}};
    for (u32 Index = 0; Index < ArrayCount(Aliases); Index++)
        if (TextsMatch(Name, TextOf(Aliases[Index][0])))
            return FindBuiltInType(TextOf(Aliases[Index][1]), false, Type);
    if (TextsMatch(Name, Literal("size_t")) || TextsMatch(Name, Literal("uintptr_t")))
        return FindIntegerType(false, sizeof(size_t), Type);
    if (TextsMatch(Name, Literal("ptrdiff_t")) || TextsMatch(Name, Literal("intptr_t")))
        return FindIntegerType(true, sizeof(ptrdiff_t), Type);
    return FindBuiltInType(Name, false, Type) || FindKeywordInteger(Name, Type);
}

static const struct {
    const char *Name, *Axis;
    u32 Count;
} NamedVectors[] = {{"v2", "r32", 2}, {"v2i", "s32", 2}, {"v3", "r32", 3}, {"v4", "r32", 4}};

static b32 FindVectorType(text Name, value_type *Type) {
    static const char *const Functions[] = {"v2_of", "v3_of", "v4_of"};
    text AxisName = {0};
    u32 Count = 0;
    for (u32 Index = 0; Index < ArrayCount(NamedVectors); Index++) {
        if (TextsMatch(Name, TextOf(NamedVectors[Index].Name))) {
            AxisName = TextOf(NamedVectors[Index].Axis);
            Count = NamedVectors[Index].Count;
        }
    }
    for (u32 Index = 0; Index < ArrayCount(Functions); Index++)
        if (MatchTypeCall(Name, Functions[Index], &AxisName))
            Count = Index + 2;
    value_type Axis;
    if (!Count || !FindScalarType(WithoutPrefix(AxisName), &Axis) || !IsNumberKind(Axis.Kind))
        return false;
    *Type = VectorTypeOf(&Axis, Count);
    return true;
}

static const enum_definition *FindEnumNamed(const type_scope *Scope, text Name) {
    for (u32 Index = 0; Index < Scope->EnumCount; Index++)
        if (TextsMatch(Name, TextOf(Scope->Enums[Index].Name)))
            return &Scope->Enums[Index];
    return NULL;
}

// Width is what the member's size leaves for each item, or 0.
static b32 FindGamesType(const type_scope *Scope, text Name, u32 Width, value_type *Type) {
    const enum_definition *Enum = FindEnumNamed(Scope, Name);
    if (Enum) {
        *Type = DeclaredTypeOf(Kind_Enum, Enum->Size ? (u32)Enum->Size : Width ? Width : 4);
        Type->Enum = Enum;
        return true;
    }
    for (u32 Index = 0; Name.Size && Index < Scope->StructCount; Index++) {
        if (TextsMatch(Name, TextOf(Scope->Structs[Index].Name))) {
            *Type = DeclaredTypeOf(Kind_Struct, (u32)Minimum(Scope->Structs[Index].Size, UINT32_MAX));
            Type->Struct = &Scope->StructLayouts[Index];
            return true;
        }
    }
    const item_type *Item = FindItemType(Scope->ItemTypes, Scope->ItemTypeCount, Name);
    if (Item)
        *Type = (value_type){Item->Kind, Item->Size, Shape_One, 1, .Item = Item};
    return Item != NULL;
}

static b32 FindFlagsType(const type_scope *Scope, text Name, u32 Width, value_type *Type, problem *Problem) {
    const enum_definition *Enum = FindEnumNamed(Scope, WithoutQualifiers(Name));
    if (!Enum)
        return Fail(Problem, "flags_of names '%.*s', which is not among the game's Enums", Quoted(Name));
    *Type = DeclaredTypeOf(Kind_Flags, Width ? Width : Enum->Size ? (u32)Enum->Size : 4);
    Type->Enum = Enum;
    return true;
}

static b32 FindReferenceType(const type_scope *Scope, text Name, u32 Width, value_type *Type,
                             problem *Problem) {
    table_id Table = 0;
    while (Table < Scope->TableCount &&
           !(Scope->TableNames[Table] && NamesMatch(TextOf(Scope->TableNames[Table]), Name)))
        Table++;
    if (Table == Scope->TableCount)
        return Fail(Problem, "ref_to names '%.*s', which is neither entities nor among the game's Tables",
                    Quoted(Name));
    *Type = DeclaredTypeOf(Kind_Reference, Width ? Width : 4);
    Type->Target = Table;
    return Table != Table_Entities || Type->ItemSize != 4 ||
           FindBuiltInType(Literal("entity_ref"), true, Type);
}

static b32 FindItemNamed(const type_scope *Scope, text Written, u32 Width, value_type *Type,
                         problem *Problem) {
    text Name = WithoutQualifiers(Written), Argument;
    if (FindBuiltInType(Written, true, Type) || FindGamesType(Scope, Written, Width, Type) ||
        FindGamesType(Scope, Name, Width, Type))
        return true;
    if (MatchTypeCall(Name, "flags_of", &Argument))
        return FindFlagsType(Scope, Argument, Width, Type, Problem);
    if (MatchTypeCall(Name, "ref_to", &Argument))
        return FindReferenceType(Scope, Argument, Width, Type, Problem);
    text Short = WithoutPrefix(Name);
    if (FindScalarType(Short, Type) || FindVectorType(Short, Type))
        return true;
    if (FindByte(Name, '*') < Name.Size)
        return Fail(Problem,
                    "the type '%.*s' is a pointer, which no file can hold; leave the member out, or use "
                    "char[N], an array or a reference",
                    Quoted(Name));
    return Fail(
        Problem,
        "the type '%.*s' is neither built in nor among the game's Enums or Structs; add it to one of those, or name a built-in type",
        Quoted(Written));
}

// What a type string has in brackets. A length that is empty, or a name such as MAX_STOPS, is left open.
typedef struct {
    u32 Count, OpenCount;
    u32 Last;    // The last length, or 0 if it is open.
    u64 Product; // Of the lengths that are numbers.
} dimensions;

static b32 ParseDimensions(text Brackets, dimensions *Result, problem *Problem) {
    *Result = (dimensions){.Product = 1};
    for (text Rest = Brackets; Rest.Size; Rest = SkipSpace(Rest), Result->Count++) {
        if (Rest.Data[0] != '[' || FindByte(Rest, ']') == Rest.Size)
            return Fail(Problem, "'%.*s' is not an array's length, such as [16] or [4][4]", Quoted(Brackets));
        text Digits = TrimSpace(TextFrom(TakeUntil(&Rest, ']'), 1));
        s32 Length = 0;
        if (ParseInteger(Digits, &(integer){0}, NULL) == Number_Malformed)
            Result->OpenCount++;
        else if (!ParseIntegerBetween(Digits, 1, MAX_VALUE_SIZE, &Length))
            return Fail(Problem, "an array's length is from 1 to %d, not %.*s", MAX_ARRAY_LENGTH,
                        Quoted(Digits));
        Result->Last = (u32)Length;
        Result->Product = Minimum(Result->Product * (u64)Maximum(Length, 1), UINT32_MAX);
    }
    return true;
}

// Type is one item, and becomes an array of them. An array of char is text, whose last length is its size.
static b32 MakeArrayType(dimensions Dimensions, b32 IsText, size_t Size, value_type *Type, problem *Problem) {
    u64 Known = Maximum(Dimensions.Product * Type->ItemSize, 1), Bytes = Dimensions.OpenCount ? Size : Known;
    if (!Bytes)
        return Fail(Problem, "write the array's length as a number, or give the row's Size to take it from");
    if (Bytes % Known)
        return Fail(Problem, "the member's %zu bytes are no whole number of items of %llu bytes", Size,
                    (unsigned long long)Known);
    if (Bytes > MAX_VALUE_SIZE)
        return Fail(Problem, "an array may take at most %d MiB", MAX_VALUE_SIZE >> 20);
    if (IsText && !Dimensions.Last && Dimensions.OpenCount > 1)
        return Fail(Problem, "write the length of each string as a number, as in char[][32]");
    if (IsText)
        *Type = DeclaredTypeOf(Kind_Chars, Dimensions.Last ? Dimensions.Last : (u32)(Bytes / Known));
    if (!IsText || Dimensions.Count > 1) {
        Type->Shape = Shape_Array;
        Type->Length = (u32)Bytes / Maximum(Type->ItemSize, 1);
    }
    return Type->Length <= MAX_ARRAY_LENGTH ||
           Fail(Problem, "an array may have at most %d items", MAX_ARRAY_LENGTH);
}

static b32 FindItemOrArray(const type_scope *Scope, text Name, size_t Size, value_type *Type,
                           problem *Problem) {
    text ItemName = TrimSpace(TextBefore(Name, FindByte(Name, '[')));
    dimensions Dimensions;
    if (StartsWith(WithoutPrefix(Name), Literal("list_of(")) && FindByte(Name, ')') < Name.Size)
        return Fail(Problem, "a list cannot be an item of a list or an array; put it in a struct");
    if (!ParseDimensions(TextFrom(Name, FindByte(Name, '[')), &Dimensions, Problem))
        return false;
    u64 Width = Dimensions.OpenCount ? 0 : Size / Dimensions.Product;
    if (!FindItemNamed(Scope, ItemName, Width <= 8 && IsScalarSize((u32)Width) ? (u32)Width : 0, Type,
                       Problem))
        return false;
    b32 IsText = IsIntegerKind(Type->Kind) && TextsMatch(WithoutQualifiers(ItemName), Literal("char"));
    return !Dimensions.Count || MakeArrayType(Dimensions, IsText, Size, Type, Problem);
}

static b32 CheckEntriesFit(const value_type *Type, problem *Problem) {
    for (u32 Index = 0; Type->Enum && Type->ItemSize < 4 && Index < Type->Enum->EntryCount; Index++)
        if (Type->Enum->Entries[Index].Value >> (8 * Type->ItemSize))
            return Fail(Problem, "%s's entry %s does not fit in %u byte%s%s", Type->Enum->Name,
                        Type->Enum->Entries[Index].Name, Type->ItemSize, Plural(Type->ItemSize),
                        (s32)Type->Enum->Entries[Index].Value < 0
                            ? "; for negative entries, give the enum the member's size as its Size"
                            : "");
    return true;
}

b32 FindValueType(const type_scope *Scope, text Name, size_t Size, value_type *Type, problem *Problem) {
    *Type = (value_type){.Shape = Shape_One, .Length = 1};
    text ItemName = Name = TrimSpace(Name);
    b32 IsList = MatchTypeCall(Name, "list_of", &ItemName);
    if (!FindItemOrArray(Scope, ItemName, IsList ? 0 : Size, Type, Problem))
        return false;
    if (IsList && Type->Shape != Shape_One)
        return Fail(Problem, "an array cannot be an item of a list; put it in a struct");
    Type->Shape = IsList ? Shape_List : Type->Shape;
    if (Size && Size != ValueSize(Type) && Type->Kind == Kind_Enum && Type->Shape == Shape_One && Size < 4)
        return Fail(Problem,
                    "the enum %s has a Size of %u, but the member has %zu; correct that Size, or make it 0",
                    Type->Enum->Name, ValueSize(Type), Size);
    if (Size && Size != ValueSize(Type))
        return Fail(Problem,
                    "the type '%.*s' takes %u byte%s, but the member has %zu; name a type of that size",
                    Quoted(Name), ValueSize(Type), Plural(ValueSize(Type)), Size);
    return CheckEntriesFit(Type, Problem);
}

static void AppendItemTypeName(buffer *Out, const value_type *Type) {
    for (u32 Index = 0; Type->Axis && Index < ArrayCount(NamedVectors); Index++) {
        if (NamedVectors[Index].Count == AxisCount(Type) &&
            !strcmp(NamedVectors[Index].Axis, Type->Axis->Name)) {
            AppendText(Out, TextOf(NamedVectors[Index].Name));
            return;
        }
    }
    AppendText(Out, TextOf(Type->Struct ? Type->Struct->Name : Type->Item->Name));
    if (Type->Axis)
        AppendFormat(Out, "(%s)", Type->Axis->Name);
}

void AppendTypeName(buffer *Out, const value_type *Type) {
    b32 IsList = Type->Shape == Shape_List;
    AppendText(Out, TextOf(IsList ? "list_of(" : ""));
    AppendItemTypeName(Out, Type);
    if (Type->Shape == Shape_Array || Type->Shape == Shape_Counted)
        AppendFormat(Out, "[%u]", Type->Length);
    if (Type->Kind == Kind_Chars)
        AppendFormat(Out, "[%u]", Type->ItemSize);
    AppendText(Out, TextOf(IsList ? ")" : ""));
}
