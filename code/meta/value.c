#include "meta/value.h"

#include "meta/layout.h"
#include "meta/tokens.h"

b32 IsPooled(const value_type *Type) {
    if (Type->Shape == Shape_List || !Type->Struct)
        return Type->Shape == Shape_List || Type->Kind == Kind_String;
    ForEachMember(Member, Type->Struct)
        if (IsPooled(&Member->Type))
            return true;
    return false;
}

b32 TypesMatch(const value_type *A, const value_type *B) {
    return A->Item == B->Item && A->Axis == B->Axis && A->Struct == B->Struct && A->ItemSize == B->ItemSize &&
           A->Shape == B->Shape && A->Length == B->Length && A->CountOffset == B->CountOffset &&
           A->CountSize == B->CountSize;
}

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

static void ClearItems(const value_type *Type, u8 *Items, u32 First) {
    b32 HasDefaults = Type->Struct && Type->Shape != Shape_Counted;
    memset(Items + (size_t)First * Type->ItemSize, 0, (size_t)(Type->Length - First) * Type->ItemSize);
    for (size_t Index = First; HasDefaults && Index < Type->Length; Index++)
        memcpy(Items + Index * Type->ItemSize, Type->Struct->Defaults, Type->ItemSize);
}

void ClearValue(const value_type *Type, u8 *To) {
    if (Type->Shape == Shape_List)
        memset(To, 0, sizeof(list_handle));
    else
        ClearItems(Type, To, 0);
    if (Type->Shape == Shape_Counted)
        StoreBits(To + Type->CountOffset, Type->CountSize, 0);
}

static b32 IsBlankItem(const value_pool *Pool, const value_type *Type, const u8 *Item) {
    if (Type->Struct)
        return Type->Item->Match(Type, Pool, Item, Pool, Type->Struct->Defaults);
    return !Item[0] && memcmp(Item, Item + 1, Type->ItemSize - 1) == 0;
}

static b32 FailAsTooMany(const value_type *Type, u32 Count, problem *Problem) {
    u32 Step = Maximum(Type->Item->TokenCount, 1);
    return Fail(Problem, "expected at most %u %s%s, found %llu", Type->Length * Step,
                Type->Struct ? "item" : "value", Plural((u64)Type->Length * Step),
                (unsigned long long)Count * Step);
}

b32 StoreItems(value_pool *Pool, const value_type *Type, const u8 *Items, u32 Count, u8 *To,
               problem *Problem) {
    size_t Size = Type->ItemSize;
    if (Type->Shape == Shape_List)
        return StoreList(Pool, (text){(const char *)Items, Count * Size}, Count, To) ||
               Fail(Problem, POOL_IS_FULL);
    u32 Used = Count;
    while (Type->Shape == Shape_Array && Used > Type->Length &&
           IsBlankItem(Pool, Type, Items + (Used - 1) * Size))
        Used--;
    if (Used > Type->Length)
        return FailAsTooMany(Type, Count, Problem);
    if (Used)
        memcpy(To, Items, Used * Size);
    if (Type->Shape == Shape_Counted)
        StoreBits(To + Type->CountOffset, Type->CountSize, Used);
    if (Type->Shape == Shape_Array && Type->Default)
        memmove(To + Used * Size, Type->Default + Used * Size, (Type->Length - Used) * Size);
    else
        ClearItems(Type, To, Used);
    return true;
}

// Parses the item that Rest starts with, and removes its tokens.
static b32 TakeItem(value_parser *Parser, const value_type *Type, token_run *Rest, u8 *To) {
    const text *Tokens = Rest->Tokens;
    if (Type->Kind == Kind_Struct) {
        if (!TakeStructItem(Rest, &(token_run){0}))
            return Fail(&Parser->Problem, "expected { before '%.*s'", Quoted(Tokens[0]));
        return Type->Item->Parse(Parser, Type, Tokens, To);
    }
    u32 Count = Type->Item->TokenCount;
    while (Type->Kind == Kind_Flags && Count < Rest->Count &&
           (EndsWithAnyCase(Tokens[Count - 1], Literal("|")) || StartsWith(Tokens[Count], Literal("|"))))
        Count++;
    *Rest = (token_run){Tokens + Count, Rest->Count - Count};
    text Joined = TextOfRun((token_run){Tokens, Count});
    return Type->Item->Parse(Parser, Type, Count > Type->Item->TokenCount ? &Joined : Tokens, To);
}

static u32 CountItemsLeft(const value_type *Type, token_run Rest) {
    u32 Count = Type->Struct ? 0 : Rest.Count / Type->Item->TokenCount;
    while (Type->Struct && TakeStructItem(&Rest, &(token_run){0}))
        Count++;
    return Count;
}

// Parses a list, an array or a struct item. The items are gathered first, so that a failure changes nothing.
static b32 ParseItems(value_parser *Parser, const value_type *Type, token_run Rest, u8 *To) {
    u32 Step = Maximum(Type->Item->TokenCount, 1), Count = 0;
    if (Rest.Count % Step && Type->Kind == Kind_Vector && Step == 2)
        return Fail(&Parser->Problem, "a list of vectors needs an even number of values, not %u", Rest.Count);
    if (Rest.Count % Step)
        return Fail(&Parser->Problem, "expected a multiple of %u values, found %u", Step, Rest.Count);
    // A few bytes of text can stand for a big item, so such a list is measured before it is gathered.
    if (Type->Shape == Shape_List && (Type->Struct || Type->Kind == Kind_Chars) &&
        Parser->Pool->Bytes.Size + (u64)CountItemsLeft(Type, Rest) * Type->ItemSize > MAX_POOL_SIZE)
        return Fail(&Parser->Problem, POOL_IS_FULL);
    buffer *Items = &Parser->Items[Parser->Depth];
    for (Items->Size = 0; Rest.Count; Count++) {
        u8 *Item = (u8 *)ReserveBytes(Items, Type->ItemSize);
        if (!TakeItem(Parser, Type, &Rest, Item))
            return Type->Struct && Type->Shape != Shape_One
                       ? Fail(&Parser->Problem, "item %u: %s", Count + 1, Parser->Problem.Text)
                       : false;
        b32 IsSurplus = Type->Shape != Shape_List && Count >= Type->Length;
        if (IsSurplus && (Type->Shape != Shape_Array || !IsBlankItem(Parser->Pool, Type, Item)))
            return FailAsTooMany(Type, Count + 1 + CountItemsLeft(Type, Rest), &Parser->Problem);
        Items->Size += IsSurplus ? 0 : Type->ItemSize;
        if (Items->Size > MAX_POOL_SIZE)
            return Fail(&Parser->Problem, POOL_IS_FULL);
    }
    if (Type->Shape == Shape_Array && Count != Type->Length)
        Parser->Remarks |= Count < Type->Length ? Remark_ShortArray : Remark_LongArray;
    Count = Type->Shape == Shape_List ? Count : Minimum(Count, Type->Length);
    return StoreItems(Parser->Pool, Type, (const u8 *)BufferText(Items).Data, Count, To, &Parser->Problem);
}

static b32 ParseStructItems(value_parser *Parser, const value_type *Type, token_run Run, u8 *To) {
    if (Parser->Depth) // The tokens are those of the outermost value.
        return ParseItems(Parser, Type, Run, To);
    text_array *Tokens = &Parser->StructTokens;
    return SplitStructTokens(TextOfRun(Run), Tokens, &Parser->Problem) &&
           ParseItems(Parser, Type, (token_run){Tokens->Items, Tokens->Count}, To);
}

// People leave the quotes off a string: `3 Hall guard` means the words as typed.
static b32 ParseWords(value_parser *Parser, const value_type *Type, const text *Tokens, u32 Count, u8 *To) {
    for (u32 Index = 0; Index < Count; Index++)
        if (IsQuoted(Tokens[Index]))
            return Fail(&Parser->Problem,
                        "expected one string, found %u values; a quote inside is written \\\"", Count);
    if (!Count)
        return Fail(&Parser->Problem, "the string is missing; an empty one is written \"\"");
    text Words = TextOfRun((token_run){Tokens, Count});
    return Type->Item->Parse(Parser, Type, &Words, To);
}

b32 ParseTokens(value_parser *Parser, const value_type *Type, const text *Tokens, u32 Count, u8 *To) {
    u32 Wanted = Type->Item->TokenCount;
    token_run Run = {Tokens, Count};
    if (Type->Kind == Kind_Struct)
        return ParseStructItems(Parser, Type, Run, To);
    if (Type->Shape != Shape_One)
        return ParseItems(Parser, Type, Run, To);
    if (Count == Wanted)
        return Type->Item->Parse(Parser, Type, Tokens, To);
    if (IsTextKind(Type->Kind))
        return ParseWords(Parser, Type, Tokens, Count, To);
    if (Type->Kind == Kind_Flags && Count && !IsQuoted(Tokens[0]))
        return Type->Item->Parse(Parser, Type, (text[]){TextOfRun(Run)}, To);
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

void ReportArrayLengths(diagnostics *Diagnostics, place Place, text Member, u32 Remarks) {
    if (Remarks & Remark_ShortArray)
        Report(Diagnostics, Severity_Warning, Place,
               "%.*s: too few values for the array; the rest have their default", Quoted(Member));
    if (Remarks & Remark_LongArray)
        Report(Diagnostics, Severity_Warning, Place,
               "%.*s: too many values for the array; those past its end are zero or empty, and are left out",
               Quoted(Member));
}

void FreeParser(value_parser *Parser) {
    FreeItems(&Parser->Tokens);
    FreeItems(&Parser->StructTokens);
    FreeBuffers(&Parser->String, &Parser->Value, &Parser->GivenMembers);
    for (u32 Depth = 0; Depth < ArrayCount(Parser->Items); Depth++)
        FreeBuffer(&Parser->Items[Depth]);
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
