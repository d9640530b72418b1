#include "meta/tokens.h"
#include "meta/value.h"

#define MAX_ARRAY_LENGTH 65535

static b32 ExplainBadNumber(value_parser *Parser, text Token, number_status Status) {
    if (Status == Number_NotFinite)
        return Fail(&Parser->Problem, "'%.*s' is not a finite number", Quoted(Token));
    if (Status == Number_OutOfRange)
        return Fail(&Parser->Problem, "'%.*s' is out of range", Quoted(Token));
    if (Status == Number_NotWhole)
        return Fail(&Parser->Problem, "'%.*s' is not a whole number", Quoted(Token));
    b32 HasSeparator = FindByte(Token, ',') < Token.Size || FindByte(Token, ';') < Token.Size;
    return Fail(&Parser->Problem, "'%.*s' is not a number%s", Quoted(Token),
                HasSeparator ? "; put spaces between values, and nothing between thousands" : "");
}

static b32 ParseIntegerItem(value_parser *Parser, const value_type *Type, const text *Tokens, u8 *To) {
    text Token = InsideQuotes(Tokens[0]);
    integer Integer;
    number_separator Separator;
    number_status Status = ParseInteger(Token, &Integer, &Separator);
    if (Separator == Separator_PointOrThousands || Separator == Separator_CommaOrThousands)
        return Fail(&Parser->Problem, "'%.*s' is ambiguous: write a whole number without separators",
                    Quoted(Token));
    if (Status != Number_Ok)
        return ExplainBadNumber(Parser, Token, Status);
    if (Separator == Separator_Comma) // "1,0" could as well be two values.
        Parser->Remarks |= Remark_DoubtfulComma;

    b32 IsSigned = Type->Kind == Kind_Signed;
    u64 Highest = UINT64_MAX >> (64 - 8 * Type->ItemSize + (IsSigned ? 1 : 0));
    u64 Lowest = IsSigned ? Highest + 1 : 0;
    if (Integer.Magnitude > (Integer.IsNegative ? Lowest : Highest))
        return Fail(&Parser->Problem, "%.*s is out of range (%s%llu to %llu)", Quoted(Token),
                    IsSigned ? "-" : "", (unsigned long long)Lowest, (unsigned long long)Highest);
    StoreBits(To, Type->ItemSize, Integer.IsNegative ? 0 - Integer.Magnitude : Integer.Magnitude);
    return true;
}

static void PrintIntegerItem(buffer *Out, const value_pool *Pool, const value_type *Type, const u8 *Item,
                             enum_spelling Spelling) {
    (void)Pool, (void)Spelling;
    if (Type->Kind == Kind_Signed)
        AppendSigned(Out, LoadSigned(Item, Type->ItemSize));
    else
        AppendUnsigned(Out, LoadBits(Item, Type->ItemSize));
}

static void EncodeNumberItem(buffer *Out, const value_pool *Pool, const value_type *Type, const u8 *Item) {
    (void)Pool;
    AppendLittleEndian(Out, LoadBits(Item, Type->ItemSize), Type->ItemSize);
}

static void EncodeVectorItem(buffer *Out, const value_pool *Pool, const value_type *Type, const u8 *Item) {
    (void)Pool, (void)Type;
    AppendLittleEndian(Out, LoadBits(Item, 4) | LoadBits(Item + 4, 4) << 32, 8);
}

// Reads an r32 or a v2.
static b32 ParseRealItem(value_parser *Parser, const value_type *Type, const text *Tokens, u8 *To) {
    r32 Values[2] = {0};
    for (u32 Index = 0; Index < Type->Item->TokenCount; Index++) {
        number_separator Separator = Separator_None;
        number_status Status = ParseReal(InsideQuotes(Tokens[Index]), &Values[Index], &Separator);
        if (Status != Number_Ok)
            return ExplainBadNumber(Parser, Tokens[Index], Status);
        if (Separator == Separator_Comma)
            Parser->Remarks |= Remark_DecimalComma;
        if (Separator == Separator_CommaOrThousands)
            Parser->Remarks |= Remark_DoubtfulComma;
    }
    CopyValue(To, (const u8 *)Values, Type->ItemSize);
    return true;
}

static void PrintRealItem(buffer *Out, const value_pool *Pool, const value_type *Type, const u8 *Item,
                          enum_spelling Spelling) {
    (void)Pool, (void)Spelling;
    for (u32 At = 0; At < Type->ItemSize; At += sizeof(r32)) {
        if (At)
            AppendByte(Out, ' ');
        AppendReal(Out, LoadReal(Item + At));
    }
}

static b32 ParseBoolItem(value_parser *Parser, const value_type *Type, const text *Tokens, u8 *To) {
    static const char *const Spellings[] = {"0", "1", "false", "true", "no", "yes", "off", "on"};
    text Token = InsideQuotes(Tokens[0]);
    for (u32 Index = 0; Index < ArrayCount(Spellings); Index++) {
        if (TextsMatchAnyCase(Token, TextOf(Spellings[Index]))) {
            StoreBits(To, Type->ItemSize, Index % 2);
            return true;
        }
    }
    return Fail(&Parser->Problem, "'%.*s' is neither 0 nor 1", Quoted(Token));
}

static void PrintBoolItem(buffer *Out, const value_pool *Pool, const value_type *Type, const u8 *Item,
                          enum_spelling Spelling) {
    (void)Pool, (void)Spelling;
    AppendByte(Out, LoadBits(Item, Type->ItemSize) ? '1' : '0');
}

static b32 ParseColorItem(value_parser *Parser, const value_type *Type, const text *Tokens, u8 *To) {
    text Token = InsideQuotes(Tokens[0]), Digits = TextFrom(Token, StartsWith(Token, Literal("#")) ? 1 : 0);
    u64 Bits = 0;
    if ((Digits.Size != 6 && Digits.Size != 8) || !ParseHex(Digits, &Bits))
        return Fail(&Parser->Problem, "'%.*s' is not a colour; write #rrggbb or #rrggbbaa", Quoted(Token));
    if (Digits.Size == 6)
        Bits = Bits << 8 | 0xFF;
    for (u32 Channel = 0; Channel < Type->ItemSize; Channel++)
        To[Channel] = (u8)(Bits >> (24 - 8 * Channel));
    return true;
}

static void PrintColorItem(buffer *Out, const value_pool *Pool, const value_type *Type, const u8 *Item,
                           enum_spelling Spelling) {
    (void)Pool, (void)Type, (void)Spelling;
    AppendFormat(Out, "#%02x%02x%02x", Item[0], Item[1], Item[2]);
    if (Item[3] != 0xFF)
        AppendFormat(Out, "%02x", Item[3]);
}

static void EncodeColorItem(buffer *Out, const value_pool *Pool, const value_type *Type, const u8 *Item) {
    (void)Pool;
    AppendText(Out, (text){(const char *)Item, Type->ItemSize});
}

static b32 ParseStringItem(value_parser *Parser, const value_type *Type, const text *Tokens, u8 *To) {
    (void)Type;
    text String = Tokens[0];
    if (FindByte(String, '\\') == String.Size) {
        String = InsideQuotes(String);
    } else if (IsQuoted(String)) {
        Parser->String.Size = 0;
        if (!AppendUnescaped(&Parser->String, String))
            Parser->Remarks |= Remark_BareBackslash;
        String = BufferText(&Parser->String);
    }
    return StoreString(Parser->Pool, String, To) || Fail(&Parser->Problem, POOL_IS_FULL);
}

static void PrintStringItem(buffer *Out, const value_pool *Pool, const value_type *Type, const u8 *Item,
                            enum_spelling Spelling) {
    (void)Type, (void)Spelling;
    AppendQuoted(Out, LoadString(Pool, Item));
}

static b32 StringItemsMatch(const value_type *Type, const value_pool *PoolA, const u8 *A,
                            const value_pool *PoolB, const u8 *B) {
    (void)Type;
    return TextsMatch(LoadString(PoolA, A), LoadString(PoolB, B));
}

static void EncodeStringItem(buffer *Out, const value_pool *Pool, const value_type *Type, const u8 *Item) {
    (void)Type;
    AppendBlob(Out, LoadString(Pool, Item));
}

// Finds or adds an unknown entry. It gets the Wanted number if that is free, or else the highest free one.
static b32 ParseUnknownEntry(value_parser *Parser, const value_type *Type, text Spelling, u32 Wanted,
                             u8 *To) {
    value_pool *Pool = Parser->Pool;
    ForEach(const unknown_entry, Entry, &Pool->Unknown) {
        if (Entry->Enum == Type->Enum &&
            TextsMatch(LoadString(Pool, (const u8 *)&Entry->Spelling), Spelling)) {
            StoreBits(To, Type->ItemSize, Entry->Value);
            return true;
        }
    }
    u32 Highest = UINT32_MAX >> (33 - 8 * Type->ItemSize);
    u32 Value = IsDigit(Spelling.Data[0]) ? Wanted : Highest;
    for (u32 Next = Highest; FormatEnumValue(Pool, Type->Enum, Value).Size && Value; Next--)
        Value = Next;
    if (Pool->Unknown.Count == MAX_UNKNOWN_ENTRIES || FormatEnumValue(Pool, Type->Enum, Value).Size)
        return Fail(&Parser->Problem, "'%.*s' is one unknown %s too many", Quoted(Spelling),
                    Type->Enum->Name);

    unknown_entry New = {Type->Enum, Value, {0}};
    if (!StoreString(Pool, Spelling, (u8 *)&New.Spelling))
        return Fail(&Parser->Problem, POOL_IS_FULL);
    PushItem(&Pool->Unknown, New);
    Parser->Remarks |= Remark_UnknownEntry;
    StoreBits(To, Type->ItemSize, Value);
    return true;
}

static b32 ParseEnumItem(value_parser *Parser, const value_type *Type, const text *Tokens, u8 *To) {
    text Token = InsideQuotes(Tokens[0]);
    const enum_entry *Entry = FindEntryByName(Type->Enum, Token);
    if (!Entry) {
        if (IsIdentifier(Token))
            return ParseUnknownEntry(Parser, Type, Token, 0, To);
        if (Token.Size && (IsUpper(Token.Data[0]) || IsLower(Token.Data[0])))
            return Fail(&Parser->Problem, "'%.*s' is neither a name nor a number", Quoted(Token));
        u8 Bytes[sizeof(u64)] = {0};
        if (!ParseIntegerItem(Parser, Type, Tokens, Bytes))
            return false;
        u32 Number = (u32)LoadBits(Bytes, Type->ItemSize);
        Entry = FindEntryByValue(Type->Enum, Number);
        if (!Entry) {
            Parser->String.Size = 0;
            AppendUnsigned(&Parser->String, Number);
            return ParseUnknownEntry(Parser, Type, BufferText(&Parser->String), Number, To);
        }
    }
    StoreBits(To, Type->ItemSize, Entry->Value);
    return true;
}

static void PrintEnumItem(buffer *Out, const value_pool *Pool, const value_type *Type, const u8 *Item,
                          enum_spelling Spelling) {
    u32 Value = (u32)LoadBits(Item, Type->ItemSize);
    text Name = FormatEnumValue(Pool, Type->Enum, Value);
    if (!Name.Size || (Spelling == Enums_AsNumbers && FindEntryByValue(Type->Enum, Value)))
        AppendUnsigned(Out, Value);
    else
        AppendText(Out, Name);
}

// Each pool gives its own numbers to unknown entries, so across pools those are compared by spelling.
static b32 EnumItemsMatch(const value_type *Type, const value_pool *PoolA, const u8 *A,
                          const value_pool *PoolB, const u8 *B) {
    u32 InA = (u32)LoadBits(A, Type->ItemSize), InB = (u32)LoadBits(B, Type->ItemSize);
    if (PoolA == PoolB || (!PoolA->Unknown.Count && !PoolB->Unknown.Count))
        return InA == InB;
    return TextsMatch(FormatEnumValue(PoolA, Type->Enum, InA), FormatEnumValue(PoolB, Type->Enum, InB));
}

// To add a type, write its functions in a file of their own, and give it a row here with Kind_Other.
static const item_type BuiltInTypes[] = {
    {"u8", 1, 1, Kind_Unsigned, ParseIntegerItem, PrintIntegerItem, NULL, EncodeNumberItem},
    {"u16", 2, 1, Kind_Unsigned, ParseIntegerItem, PrintIntegerItem, NULL, EncodeNumberItem},
    {"u32", 4, 1, Kind_Unsigned, ParseIntegerItem, PrintIntegerItem, NULL, EncodeNumberItem},
    {"u64", 8, 1, Kind_Unsigned, ParseIntegerItem, PrintIntegerItem, NULL, EncodeNumberItem},
    {"s8", 1, 1, Kind_Signed, ParseIntegerItem, PrintIntegerItem, NULL, EncodeNumberItem},
    {"s16", 2, 1, Kind_Signed, ParseIntegerItem, PrintIntegerItem, NULL, EncodeNumberItem},
    {"s32", 4, 1, Kind_Signed, ParseIntegerItem, PrintIntegerItem, NULL, EncodeNumberItem},
    {"s64", 8, 1, Kind_Signed, ParseIntegerItem, PrintIntegerItem, NULL, EncodeNumberItem},
    {"r32", 4, 1, Kind_Real, ParseRealItem, PrintRealItem, NULL, EncodeNumberItem},
    {"b32", 4, 1, Kind_Bool, ParseBoolItem, PrintBoolItem, NULL, EncodeNumberItem},
    {"v2", 8, 2, Kind_Vector, ParseRealItem, PrintRealItem, NULL, EncodeVectorItem},
    {"color", 4, 1, Kind_Color, ParseColorItem, PrintColorItem, NULL, EncodeColorItem},
    {"string", 8, 1, Kind_String, ParseStringItem, PrintStringItem, StringItemsMatch, EncodeStringItem},
    {"entity_ref", 4, 1, Kind_Reference, ParseIntegerItem, PrintIntegerItem, NULL, EncodeNumberItem},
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
