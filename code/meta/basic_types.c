#include "meta/basic_types.h"

#include "base/bytes.h"
#include "base/number.h"
#include "meta/tokens.h"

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
    u64 Lowest = IsSigned ? Highest + 1 : 0;
    if (Integer.Magnitude > (Integer.IsNegative ? Lowest : Highest))
        return Fail(&Parser->Problem, "%.*s is out of range (%s%llu to %llu)", Quoted(Token),
                    IsSigned ? "-" : "", (unsigned long long)Lowest, (unsigned long long)Highest);
    StoreBits(To, Type->ItemSize, Integer.IsNegative ? 0 - Integer.Magnitude : Integer.Magnitude);
    return true;
}

void PrintUnsignedItem(buffer *Out, const value_pool *Pool, const value_type *Type, const u8 *Item,
                       enum_spelling Spelling) {
    (void)Pool, (void)Spelling;
    AppendUnsigned(Out, LoadBits(Item, Type->ItemSize));
}

void PrintSignedItem(buffer *Out, const value_pool *Pool, const value_type *Type, const u8 *Item,
                     enum_spelling Spelling) {
    (void)Pool, (void)Spelling;
    AppendSigned(Out, LoadSigned(Item, Type->ItemSize));
}

// Each of the item's numbers, little-endian.
void EncodeNumberItem(buffer *Out, const value_pool *Pool, const value_type *Type, const u8 *Item) {
    (void)Pool;
    u32 Size = Type->ItemSize / Type->Item->TokenCount;
    for (u32 At = 0; At < Type->ItemSize; At += Size)
        AppendLittleEndian(Out, LoadBits(Item + At, Size), Size);
}

// Reads an r32 or a v2.
b32 ParseRealItem(value_parser *Parser, const value_type *Type, const text *Tokens, u8 *To) {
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

void PrintRealItem(buffer *Out, const value_pool *Pool, const value_type *Type, const u8 *Item,
                   enum_spelling Spelling) {
    (void)Pool, (void)Spelling;
    for (u32 At = 0; At < Type->ItemSize; At += sizeof(r32)) {
        if (At)
            AppendByte(Out, ' ');
        AppendReal(Out, LoadReal(Item + At));
    }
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

void PrintColorItem(buffer *Out, const value_pool *Pool, const value_type *Type, const u8 *Item,
                    enum_spelling Spelling) {
    (void)Pool, (void)Type, (void)Spelling;
    AppendFormat(Out, "#%02x%02x%02x", Item[0], Item[1], Item[2]);
    if (Item[3] != 0xFF)
        AppendFormat(Out, "%02x", Item[3]);
}

void EncodeColorItem(buffer *Out, const value_pool *Pool, const value_type *Type, const u8 *Item) {
    (void)Pool;
    AppendText(Out, (text){(const char *)Item, Type->ItemSize});
}

b32 FailOnFullPool(value_parser *Parser) {
    return Fail(&Parser->Problem, "the level's strings and lists pass the limit of 3 GiB");
}

b32 ParseStringItem(value_parser *Parser, const value_type *Type, const text *Tokens, u8 *To) {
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
    return StoreString(Parser->Pool, String, To) || FailOnFullPool(Parser);
}

void PrintStringItem(buffer *Out, const value_pool *Pool, const value_type *Type, const u8 *Item,
                     enum_spelling Spelling) {
    (void)Type, (void)Spelling;
    AppendQuoted(Out, LoadString(Pool, Item));
}

b32 StringItemsMatch(const value_type *Type, const value_pool *PoolA, const u8 *A, const value_pool *PoolB,
                     const u8 *B) {
    (void)Type;
    return TextsMatch(LoadString(PoolA, A), LoadString(PoolB, B));
}

void EncodeStringItem(buffer *Out, const value_pool *Pool, const value_type *Type, const u8 *Item) {
    (void)Type;
    AppendBlob(Out, LoadString(Pool, Item));
}
