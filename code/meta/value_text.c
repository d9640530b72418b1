#include "meta/value_text.h"

#include "base/number.h"
#include "base/unicode.h"
#include "meta/tokens.h"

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

static b32 ParseIntegerItem(value_parser *Parser, text Token, b32 IsSigned, u32 Size, u64 *Bits) {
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

    u64 Highest = UINT64_MAX >> (64 - 8 * Size + (IsSigned ? 1 : 0));
    u64 Lowest = IsSigned ? Highest + 1 : 0;
    if (Integer.Magnitude > (Integer.IsNegative ? Lowest : Highest))
        return Fail(&Parser->Problem, "%.*s is out of range (%s%llu to %llu)", Quoted(Token),
                    IsSigned ? "-" : "", (unsigned long long)Lowest, (unsigned long long)Highest);
    *Bits = Integer.IsNegative ? 0 - Integer.Magnitude : Integer.Magnitude;
    return true;
}

static b32 ParseRealItem(value_parser *Parser, text Token, u8 *To) {
    r32 Value = 0;
    number_separator Separator = Separator_None;
    number_status Status =
        ParsePlainReal(Token, &Value) ? Number_Ok : ParseReal(InsideQuotes(Token), &Value, &Separator);
    if (Status != Number_Ok)
        return ExplainBadNumber(Parser, Token, Status);
    if (Separator == Separator_Comma)
        Parser->Remarks |= Remark_DecimalComma;
    if (Separator == Separator_CommaOrThousands)
        Parser->Remarks |= Remark_DoubtfulComma;
    memcpy(To, &Value, sizeof(Value));
    return true;
}

static b32 ParseBoolItem(value_parser *Parser, text Token, u64 *Bits) {
    static const char *const Spellings[] = {"0", "1", "false", "true", "no", "yes", "off", "on"};
    for (u32 Index = 0; Index < ArrayCount(Spellings); Index++) {
        if (TextsMatchAnyCase(Token, TextOf(Spellings[Index]))) {
            *Bits = Index % 2;
            return true;
        }
    }
    return Fail(&Parser->Problem, "'%.*s' is neither 0 nor 1", Quoted(Token));
}

static b32 ParseColorItem(value_parser *Parser, text Token, u8 *To) {
    text Digits = TextFrom(Token, StartsWith(Token, Literal("#")) ? 1 : 0);
    u64 Bits = 0;
    if ((Digits.Size != 6 && Digits.Size != 8) || !ParseHex(Digits, &Bits))
        return Fail(&Parser->Problem, "'%.*s' is not a colour; write #rrggbb or #rrggbbaa", Quoted(Token));
    if (Digits.Size == 6)
        Bits = Bits << 8 | 0xFF;
    for (u32 Channel = 0; Channel < 4; Channel++)
        To[Channel] = (u8)(Bits >> (24 - 8 * Channel));
    return true;
}

static b32 FailOnFullPool(value_parser *Parser) {
    return Fail(&Parser->Problem, "the level's strings and lists pass the limit of 3 GiB");
}

static b32 ParseStringItem(value_parser *Parser, text Token, u8 *To) {
    if (FindByte(Token, '\\') == Token.Size) {
        Token = InsideQuotes(Token);
    } else if (IsQuoted(Token)) {
        Parser->String.Size = 0;
        if (!AppendUnescaped(&Parser->String, Token))
            Parser->Remarks |= Remark_BareBackslash;
        Token = BufferText(&Parser->String);
    }
    return StoreString(Parser->Pool, Token, To) || FailOnFullPool(Parser);
}

// An unknown number keeps its own value where that is free. A name takes the highest free one.
static b32 AdoptUnknownEntry(value_parser *Parser, const value_type *Type, text Spelling, u64 *Bits) {
    value_pool *Pool = Parser->Pool;
    for (u32 Index = 0; Index < Pool->Unknown.Count; Index++) {
        const unknown_entry *Entry = &Pool->Unknown.Items[Index];
        if (Entry->Enum == Type->Enum &&
            TextsMatch(LoadString(Pool, (const u8 *)&Entry->Spelling), Spelling)) {
            *Bits = Entry->Value;
            return true;
        }
    }
    u32 Highest = UINT32_MAX >> (33 - 8 * Type->ItemSize);
    u32 Value = IsDigit(Spelling.Data[0]) ? (u32)*Bits : Highest;
    for (u32 Next = Highest; SpellEnumValue(Pool, Type->Enum, Value).Size && Value; Next--)
        Value = Next;
    if (Pool->Unknown.Count == MAX_UNKNOWN_ENTRIES || SpellEnumValue(Pool, Type->Enum, Value).Size)
        return Fail(&Parser->Problem, "'%.*s' is one unknown %s too many", Quoted(Spelling),
                    Type->Enum->Name);

    unknown_entry New = {Type->Enum, Value, {0}};
    if (!StoreString(Pool, Spelling, (u8 *)&New.Spelling))
        return FailOnFullPool(Parser);
    PushItem(&Pool->Unknown, New);
    Parser->Remarks |= Remark_UnknownEntry;
    *Bits = Value;
    return true;
}

static b32 ParseEnumItem(value_parser *Parser, const value_type *Type, text Token, u64 *Bits) {
    const enum_entry *Entry = FindEntryByName(Type->Enum, Token);
    if (Entry) {
        *Bits = Entry->Value;
        return true;
    }
    if (IsIdentifier(Token))
        return AdoptUnknownEntry(Parser, Type, Token, Bits);
    if (Token.Size && (IsUpper(Token.Data[0]) || IsLower(Token.Data[0])))
        return Fail(&Parser->Problem, "'%.*s' is neither a name nor a number", Quoted(Token));
    if (!ParseIntegerItem(Parser, Token, false, Type->ItemSize, Bits))
        return false;
    if (FindEntryByValue(Type->Enum, (u32)*Bits))
        return true;
    Parser->String.Size = 0;
    AppendUnsigned(&Parser->String, *Bits);
    return AdoptUnknownEntry(Parser, Type, BufferText(&Parser->String), Bits);
}

static b32 ParseItem(value_parser *Parser, const value_type *Type, const text *Tokens, u8 *To) {
    text Bare = InsideQuotes(Tokens[0]);
    u64 Bits = 0;
    b32 Parsed = false;
    switch (Type->Kind) {
    case Kind_Real: return ParseRealItem(Parser, Tokens[0], To);
    case Kind_Vector: return ParseRealItem(Parser, Tokens[0], To) && ParseRealItem(Parser, Tokens[1], To + 4);
    case Kind_Color: return ParseColorItem(Parser, Bare, To);
    case Kind_String: return ParseStringItem(Parser, Tokens[0], To);
    case Kind_Bool: Parsed = ParseBoolItem(Parser, Bare, &Bits); break;
    case Kind_Enum: Parsed = ParseEnumItem(Parser, Type, Bare, &Bits); break;
    default: Parsed = ParseIntegerItem(Parser, Bare, Type->Kind == Kind_Signed, Type->ItemSize, &Bits); break;
    }
    StoreBits(To, Type->ItemSize, Bits);
    return Parsed;
}

// Most values in a file are integers in their usual spelling, and need none of the above.
static inline b32 ParsePlainItem(const value_type *Type, text Token, u8 *To) {
    s64 Value;
    if (!(IsIntegerKind(Type->Kind) || Type->Kind == Kind_Reference) || Type->ItemSize > 4 ||
        !ParsePlainInteger(Token, &Value))
        return false;
    s64 Span = (s64)1 << (8 * Type->ItemSize), Lowest = Type->Kind == Kind_Signed ? -Span / 2 : 0;
    if (Value < Lowest || Value >= Lowest + Span)
        return false;
    StoreBits(To, Type->ItemSize, (u64)Value);
    return true;
}

static u32 CountItemTokens(const value_type *Type) {
    return Type->Kind == Kind_Vector ? 2 : 1;
}

u32 CountValueTokens(const value_type *Type) {
    return Type->IsList || Type->Kind == Kind_String ? 0 : CountItemTokens(Type);
}

static b32 ParseList(value_parser *Parser, const value_type *Type, const text *Tokens, u32 Count, u8 *To) {
    u32 Step = CountItemTokens(Type);
    if (Count % Step)
        return Fail(&Parser->Problem, "a list of vectors needs an even number of values, not %u", Count);
    Parser->Items.Size = 0;
    for (u32 Index = 0; Index < Count; Index += Step) {
        u8 *Item = (u8 *)ReserveBytes(&Parser->Items, Type->ItemSize);
        if (!ParsePlainItem(Type, Tokens[Index], Item) && !ParseItem(Parser, Type, Tokens + Index, Item))
            return false;
        Parser->Items.Size += Type->ItemSize;
    }
    return StoreList(Parser->Pool, BufferText(&Parser->Items), Count / Step, To) || FailOnFullPool(Parser);
}

// People leave the quotes off: `3 Hall guard` means the words as typed.
static b32 ParseWords(value_parser *Parser, const text *Tokens, u32 Count, u8 *To) {
    for (u32 Index = 0; Index < Count; Index++)
        if (IsQuoted(Tokens[Index]))
            return Fail(&Parser->Problem,
                        "expected one string, found %u values; a quote inside is written \\\"", Count);
    if (!Count)
        return Fail(&Parser->Problem, "the string is missing; an empty one is written \"\"");
    text Last = Tokens[Count - 1];
    return ParseStringItem(Parser, TextBetween(Tokens[0].Data, Last.Data + Last.Size), To);
}

b32 ParseTokens(value_parser *Parser, const value_type *Type, const text *Tokens, u32 Count, u8 *To) {
    if (Type->IsList)
        return ParseList(Parser, Type, Tokens, Count, To);
    if (Count == 1 && ParsePlainItem(Type, Tokens[0], To))
        return true;
    if (Type->Kind == Kind_String && Count != 1)
        return ParseWords(Parser, Tokens, Count, To);
    u32 Wanted = CountItemTokens(Type);
    if (Count != Wanted)
        return Fail(&Parser->Problem, "expected %u value%s, found %u", Wanted, Plural(Wanted), Count);
    any_value Value = {0};
    if (!ParseItem(Parser, Type, Tokens, Value.Bytes))
        return false;
    StoreBits(To, Type->ItemSize, LoadBits(Value.Bytes, Type->ItemSize));
    return true;
}

b32 ParseValue(value_parser *Parser, const value_type *Type, text Text, u8 *To) {
    text Comment;
    if (!SplitTokens(Text, &Parser->Tokens, &Comment, &Parser->Problem))
        return false;
    if (Comment.Size)
        return Fail(&Parser->Problem, "'%.*s' is not part of a value", Quoted(Comment));
    return ParseTokens(Parser, Type, Parser->Tokens.Items, Parser->Tokens.Count, To);
}

b32 HoldsExactly(const value_pool *Pool, const value_type *Type, const u8 *Value, text Source) {
    if (Type->Kind != Kind_Real && Type->Kind != Kind_Vector)
        return true;
    value_items Items = ItemsOf(Pool, Type, Value);
    for (size_t At = 0; At < (size_t)Items.Count * Items.Size; At += sizeof(r32)) {
        integer Whole;
        number_separator Separator;
        text Word = TakeWord(&Source);
        r32 Held = fabsf(LoadReal(Items.First + At));
        b32 IsInteger = ParseInteger(Word, &Whole, &Separator) == Number_Ok && Separator == Separator_None &&
                        FindByte(Word, 'e') == Word.Size;
        if (IsInteger && (Held >= 0x1p64F || (u64)Held != Whole.Magnitude))
            return false;
    }
    return true;
}

void FreeParser(value_parser *Parser) {
    FreeItems(&Parser->Tokens);
    FreeBuffer(&Parser->Items);
    FreeBuffer(&Parser->String);
}

static void AppendEnumItem(buffer *Out, const value_pool *Pool, const enum_definition *Enum, u32 Value,
                           enum_spelling Spelling) {
    text Name = SpellEnumValue(Pool, Enum, Value);
    if (!Name.Size || (Spelling == Enums_AsNumbers && FindEntryByValue(Enum, Value)))
        AppendUnsigned(Out, Value);
    else
        AppendText(Out, Name);
}

static void AppendItem(buffer *Out, const value_pool *Pool, const value_type *Type, const u8 *Item,
                       enum_spelling Spelling) {
    switch (Type->Kind) {
    case Kind_Signed: AppendSigned(Out, LoadSigned(Item, Type->ItemSize)); break;
    case Kind_Real: AppendReal(Out, LoadReal(Item)); break;
    case Kind_Bool: AppendByte(Out, LoadBits(Item, 4) ? '1' : '0'); break;
    case Kind_String: AppendQuoted(Out, LoadString(Pool, Item)); break;
    case Kind_Enum:
        AppendEnumItem(Out, Pool, Type->Enum, (u32)LoadBits(Item, Type->ItemSize), Spelling);
        break;
    case Kind_Vector:
        AppendReal(Out, LoadVector(Item).X);
        AppendByte(Out, ' ');
        AppendReal(Out, LoadVector(Item).Y);
        break;
    case Kind_Color:
        AppendFormat(Out, "#%02x%02x%02x", Item[0], Item[1], Item[2]);
        if (Item[3] != 0xFF)
            AppendFormat(Out, "%02x", Item[3]);
        break;
    default: AppendUnsigned(Out, LoadBits(Item, Type->ItemSize)); break;
    }
}

void AppendValue(buffer *Out, const value_pool *Pool, const value_type *Type, const u8 *Value,
                 enum_spelling Spelling) {
    value_items Items = ItemsOf(Pool, Type, Value);
    for (u32 Index = 0; Index < Items.Count; Index++) {
        if (Index)
            AppendByte(Out, ' ');
        AppendItem(Out, Pool, Type, ItemAt(Items, Index), Spelling);
    }
}
