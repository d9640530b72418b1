// Integers, reals, vectors, bools and colours.
#include "base/color.h"
#include "meta/item_types.h"
#include "meta/tokens.h"

#include <float.h>
#include <math.h>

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

b32 ParseIntegerItem(value_parser *Parser, const value_type *Type, const text *Tokens, u8 *To) {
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
    if (Type->Kind == Kind_Reference ||
        Type->Kind == Kind_Enum) // These are u32s, however wide the member is.
        Highest = Minimum(Highest, UINT32_MAX);
    u64 Lowest = IsSigned ? Highest + 1 : 0;
    if (Integer.Magnitude > (Integer.IsNegative ? Lowest : Highest))
        return Fail(&Parser->Problem, "%.*s is out of range (%s%llu to %llu)", Quoted(Token),
                    IsSigned ? "-" : "", (unsigned long long)Lowest, (unsigned long long)Highest);
    StoreBits(To, Type->ItemSize, Integer.IsNegative ? 0 - Integer.Magnitude : Integer.Magnitude);
    return true;
}

void PrintIntegerItem(buffer *Out, const value_pool *Pool, const value_type *Type, const u8 *Item,
                      enum_spelling Spelling) {
    (void)Pool, (void)Spelling;
    if (Type->Kind == Kind_Signed)
        AppendSigned(Out, LoadSigned(Item, Type->ItemSize));
    else
        AppendUnsigned(Out, LoadBits(Item, Type->ItemSize));
}

static inline b32 ParseOneReal(value_parser *Parser, text Token, u32 Size, u8 *To) {
    number_separator Separator = Separator_None;
    r32 Single = 0;
    r64 Double = 0;
    number_status Status = Size == sizeof(r32) ? ParseReal(InsideQuotes(Token), &Single, &Separator)
                                               : ParseDouble(InsideQuotes(Token), &Double, &Separator);
    if (Status != Number_Ok)
        return ExplainBadNumber(Parser, Token, Status);
    if (Separator == Separator_Comma)
        Parser->Remarks |= Remark_DecimalComma;
    if (Separator == Separator_CommaOrThousands)
        Parser->Remarks |= Remark_DoubtfulComma;
    CopyValue(To, Size == sizeof(r32) ? (const u8 *)&Single : (const u8 *)&Double, Size);
    return true;
}

b32 ParseRealItem(value_parser *Parser, const value_type *Type, const text *Tokens, u8 *To) {
    return ParseOneReal(Parser, Tokens[0], Type->ItemSize, To);
}

static inline void PrintOneReal(buffer *Out, const u8 *Item, u32 Size) {
    if (Size == sizeof(r32))
        AppendReal(Out, LoadReal(Item));
    else
        AppendDouble(Out, LoadDouble(Item));
}

void PrintRealItem(buffer *Out, const value_pool *Pool, const value_type *Type, const u8 *Item,
                   enum_spelling Spelling) {
    (void)Pool, (void)Spelling;
    PrintOneReal(Out, Item, Type->ItemSize);
}

// A level has a v2 or two in every entity, so reals are read and printed without going through their item
// type.
b32 ParseVectorItem(value_parser *Parser, const value_type *Type, const text *Tokens, u8 *To) {
    u8 Axes[MAX_AXES * sizeof(u64)] = {0};
    u32 Size = Type->Axis->Size;
    for (u32 At = 0; At < Type->ItemSize; At += Size, Tokens++) {
        b32 Ok = Type->Axis->Kind == Kind_Real
                     ? ParseOneReal(Parser, *Tokens, Size, Axes + At)
                     : ParseIntegerItem(Parser, (value_type[]){AxisTypeOf(Type)}, Tokens, Axes + At);
        if (!Ok)
            return false;
    }
    CopyValue(To, Axes, Type->ItemSize);
    return true;
}

void PrintVectorItem(buffer *Out, const value_pool *Pool, const value_type *Type, const u8 *Item,
                     enum_spelling Spelling) {
    for (u32 Index = 0, At = 0; Index < AxisCount(Type); Index++, At += Type->Axis->Size) {
        if (Index)
            AppendByte(Out, ' ');
        if (Type->Axis->Kind == Kind_Real)
            PrintOneReal(Out, Item + At, Type->Axis->Size);
        else
            PrintIntegerItem(Out, Pool, (value_type[]){AxisTypeOf(Type)}, Item + At, Spelling);
    }
}

r64 LoadNumber(const value_type *Type, const u8 *Item, u32 Axis) {
    value_kind Kind = Type->Axis ? Type->Axis->Kind : Type->Kind;
    u32 Size = Type->Axis ? Type->Axis->Size : Type->ItemSize;
    Item += (size_t)Axis * Size;
    if (Kind == Kind_Real)
        return Size == sizeof(r32) ? (r64)LoadReal(Item) : LoadDouble(Item);
    return Kind == Kind_Signed ? (r64)LoadSigned(Item, Size) : (r64)LoadBits(Item, Size);
}

// MinGW's isnan draws a warning when it is given a double.
static b32 IsNaN(r64 Number) {
    return !(Number <= 0) && !(Number > 0);
}

static b32 StoreReal(u8 *To, u32 Size, r64 Number) {
    r64 Limit = Size == sizeof(r32) ? (r64)FLT_MAX : DBL_MAX;
    r64 Double = IsNaN(Number) ? 0 : Clamp(Number, -Limit, Limit);
    if (Size == sizeof(r32))
        memcpy(To, &(r32){(r32)Double}, Size);
    else
        memcpy(To, &Double, sizeof(Double));
    return Double == Number;
}

b32 StoreNumber(const value_type *Type, u8 *Item, u32 Axis, r64 Number) {
    value_type Scalar = AxisTypeOf(Type);
    Item += (size_t)Axis * Scalar.ItemSize;
    if (Scalar.Kind == Kind_Real)
        return StoreReal(Item, Scalar.ItemSize, Number);
    b32 IsSigned = Scalar.Kind == Kind_Signed;
    u32 Bits = 8 * Scalar.ItemSize - (IsSigned ? 1 : 0);
    r64 End = ldexp(1, (int)Bits), Lowest = IsSigned ? -End : 0, Whole = IsNaN(Number) ? 0 : round(Number);
    u64 Stored = UINT64_MAX >> (64 - Bits);
    if (Whole < End)
        Stored = Whole < 0 ? (u64)(s64)Maximum(Whole, Lowest) : (u64)Whole;
    StoreBits(Item, Scalar.ItemSize, Stored);
    return !IsNaN(Number) && Whole >= Lowest && Whole < End;
}

b32 ParseBoolItem(value_parser *Parser, const value_type *Type, const text *Tokens, u8 *To) {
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

void PrintBoolItem(buffer *Out, const value_pool *Pool, const value_type *Type, const u8 *Item,
                   enum_spelling Spelling) {
    (void)Pool, (void)Spelling;
    AppendByte(Out, LoadBits(Item, Type->ItemSize) ? '1' : '0');
}

b32 ParseColorItem(value_parser *Parser, const value_type *Type, const text *Tokens, u8 *To) {
    color Color;
    if (!ParseHexColor(InsideQuotes(Tokens[0]), &Color, &Parser->Problem))
        return false;
    memcpy(To, &Color, Type->ItemSize);
    return true;
}

void PrintColorItem(buffer *Out, const value_pool *Pool, const value_type *Type, const u8 *Item,
                    enum_spelling Spelling) {
    (void)Pool, (void)Type, (void)Spelling;
    AppendHexColor(Out, (color){Item[0], Item[1], Item[2], Item[3]});
}
