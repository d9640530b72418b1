#include "meta/value.h"

#include "meta/tokens.h"

#include <math.h>

b32 ValuesMatchAcross(const value_type *Type, const value_pool *PoolA, const u8 *A, const value_pool *PoolB,
                      const u8 *B) {
    item_matcher *Match = Type->Item->Match;
    if (Type->Shape == Shape_One)
        return Match ? Match(Type, PoolA, A, PoolB, B) : BytesMatch(A, B, Type->ItemSize);
    value_items InA = ItemsOf(PoolA, Type, A), InB = ItemsOf(PoolB, Type, B);
    if (InA.Count != InB.Count)
        return false;
    if (!Match)
        return memcmp(InA.First, InB.First, (size_t)InA.Count * InA.Size) == 0;
    for (u32 Index = 0; Index < InA.Count; Index++)
        if (!Match(Type, PoolA, ItemAt(InA, Index), PoolB, ItemAt(InB, Index)))
            return false;
    return true;
}

// Parses a list or an array.
static b32 ParseItems(value_parser *Parser, const value_type *Type, const text *Tokens, u32 Count, u8 *To) {
    u32 Step = Type->Item->TokenCount;
    if (Count % Step && Type->Kind == Kind_Vector)
        return Fail(&Parser->Problem, "a list of vectors needs an even number of values, not %u", Count);
    if (Count % Step)
        return Fail(&Parser->Problem, "expected a multiple of %u values, found %u", Step, Count);
    if (Type->Shape == Shape_Array && Count > Type->Length * Step)
        return Fail(&Parser->Problem, "expected at most %u value%s, found %u", Type->Length * Step,
                    Plural((u64)Type->Length * Step), Count);
    buffer *Items = &Parser->Items;
    Items->Size = 0;
    for (u32 Index = 0; Index < Count; Index += Step, Items->Size += Type->ItemSize)
        if (!Type->Item->Parse(Parser, Type, Tokens + Index, (u8 *)ReserveBytes(Items, Type->ItemSize)))
            return false;
    if (Type->Shape == Shape_List)
        return StoreList(Parser->Pool, BufferText(Items), Count / Step, To) ||
               Fail(&Parser->Problem, POOL_IS_FULL);
    memcpy(memset(To, 0, ValueSize(Type)), BufferText(Items).Data, Items->Size);
    return true;
}

// People leave the quotes off a string: `3 Hall guard` means the words as typed.
static b32 ParseWords(value_parser *Parser, const value_type *Type, const text *Tokens, u32 Count, u8 *To) {
    for (u32 Index = 0; Index < Count; Index++)
        if (IsQuoted(Tokens[Index]))
            return Fail(&Parser->Problem,
                        "expected one string, found %u values; a quote inside is written \\\"", Count);
    if (!Count)
        return Fail(&Parser->Problem, "the string is missing; an empty one is written \"\"");
    text Words = TextBetween(Tokens[0].Data, Tokens[Count - 1].Data + Tokens[Count - 1].Size);
    return Type->Item->Parse(Parser, Type, &Words, To);
}

b32 ParseTokens(value_parser *Parser, const value_type *Type, const text *Tokens, u32 Count, u8 *To) {
    u32 Wanted = Type->Item->TokenCount;
    if (Type->Shape != Shape_One)
        return ParseItems(Parser, Type, Tokens, Count, To);
    if (Count == Wanted)
        return Type->Item->Parse(Parser, Type, Tokens, To);
    if (Type->Kind == Kind_String)
        return ParseWords(Parser, Type, Tokens, Count, To);
    return Fail(&Parser->Problem, "expected %u value%s, found %u", Wanted, Plural(Wanted), Count);
}

b32 ParseValue(value_parser *Parser, const value_type *Type, text Text, u8 *To) {
    text Comment;
    if (!SplitTokens(Text, &Parser->Tokens, &Comment, &Parser->Problem))
        return false;
    if (Comment.Size)
        return Fail(&Parser->Problem, "'%.*s' is not part of a value", Quoted(Comment));
    return ParseTokens(Parser, Type, Parser->Tokens.Items, Parser->Tokens.Count, To);
}

const u8 *ParseToScratch(value_parser *Parser, const value_type *Type, text Text) {
    u8 *Value = (u8 *)ReserveBytes(&Parser->Value, ValueSize(Type));
    return ParseValue(Parser, Type, Text, Value) ? Value : NULL;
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
    FreeBuffers(&Parser->Items, &Parser->String, &Parser->Value);
}

void AppendValue(buffer *Out, const value_pool *Pool, const value_type *Type, const u8 *Value,
                 enum_spelling Spelling) {
    value_items Items = ItemsOf(Pool, Type, Value);
    for (u32 Index = 0; Index < Items.Count; Index++) {
        if (Index)
            AppendByte(Out, ' ');
        Type->Item->Print(Out, Pool, Type, ItemAt(Items, Index), Spelling);
    }
}
