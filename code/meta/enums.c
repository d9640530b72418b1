// The game's enums: their entries, and the values that files hold beyond those.
#include "meta/item_types.h"
#include "meta/tokens.h"

const enum_entry *FindEntryByValue(const enum_definition *Enum, u32 Value) {
    if (Value < Enum->EntryCount && Enum->Entries[Value].Value == Value)
        return &Enum->Entries[Value];
    for (u32 Index = 0; Index < Enum->EntryCount; Index++)
        if (Enum->Entries[Index].Value == Value)
            return &Enum->Entries[Index];
    return NULL;
}

static inline b32 IsSpelledAs(const char *Candidate, text Name) {
    size_t At = 0;
    while (At < Name.Size && Candidate[At] && Candidate[At] == Name.Data[At])
        At++;
    return At == Name.Size && !Candidate[At];
}

b32 IsNumberedEnum(const enum_definition *Enum) {
    return Enum->EntryCount && IsDigit(Enum->Entries[0].Name[0]);
}

static const enum_entry *FindNumberedEntry(const enum_definition *Enum, text Name) {
    s32 Number;
    if (!IsNumberedEnum(Enum) || !ParseIntegerBetween(Name, 0, INT32_MAX, &Number))
        return NULL;
    u32 Index = (u32)Number - Enum->Entries[0].Value;
    return Index < Enum->EntryCount && IsSpelledAs(Enum->Entries[Index].Name, Name) ? &Enum->Entries[Index]
                                                                                    : NULL;
}

// Files nearly always have the exact spelling, so the slower, looser match is tried second.
const enum_entry *FindEntryByName(const enum_definition *Enum, text Name) {
    if (Name.Size && IsDigit(Name.Data[0]))
        return FindNumberedEntry(Enum, Name);
    for (u32 Index = 0; Name.Size && Index < Enum->EntryCount; Index++)
        if (Enum->Entries[Index].Name[0] == Name.Data[0] && IsSpelledAs(Enum->Entries[Index].Name, Name))
            return &Enum->Entries[Index];
    for (u32 Index = 0; Name.Size && Index < Enum->EntryCount; Index++) {
        const char *Candidate = Enum->Entries[Index].Name;
        if (ToLower(Candidate[0]) == ToLower(Name.Data[0]) && NamesMatch(TextOf(Candidate), Name))
            return &Enum->Entries[Index];
    }
    return NULL;
}

const char *ShortEntryName(const enum_definition *Enum, const enum_entry *Entry) {
    size_t Shared = Enum->EntryCount > 1 ? strlen(Entry->Name) : 0;
    for (u32 Index = 0; Shared && Index < Enum->EntryCount; Index++) {
        const char *Other = Enum->Entries[Index].Name;
        while (Shared &&
               (Entry->Name[Shared - 1] != '_' || strncmp(Other, Entry->Name, Shared) != 0 || !Other[Shared]))
            Shared--;
    }
    return Entry->Name + Shared;
}

b32 IsNullEntry(const enum_entry *Entry) {
    return NamesMatch(TextOf(Entry->Name), Literal("Null")) ||
           NamesMatch(TextOf(Entry->Name), Literal("None"));
}

text FormatEnumValue(const value_pool *Pool, const enum_definition *Enum, u32 Value) {
    const enum_entry *Entry = FindEntryByValue(Enum, Value);
    if (Entry)
        return TextOf(Entry->Name);
    ForEach(const unknown_entry, Unknown, &Pool->Unknown)
        if (Unknown->Enum == Enum && !Unknown->FlagsSize && Unknown->Value == Value)
            return LoadString(Pool, (const u8 *)&Unknown->Spelling);
    return Literal("");
}

void ReportUnknownEntries(diagnostics *Diagnostics, place Place, const value_pool *Pool, u32 First) {
    for (u32 Index = First; Index < Pool->Unknown.Count; Index++) {
        const unknown_entry *Entry = &Pool->Unknown.Items[Index];
        if (Entry->Spelling.Count)
            Report(Diagnostics, Severity_Warning, Place, "unknown %s %.*s: kept as it is", Entry->Enum->Name,
                   Quoted(LoadString(Pool, (const u8 *)&Entry->Spelling)));
    }
}

// Finds or adds an unknown entry. It gets the Wanted number if that is free, or else the highest free one.
static b32 ParseUnknownEntry(value_parser *Parser, const value_type *Type, text Spelling, u32 Wanted,
                             u8 *To) {
    value_pool *Pool = Parser->Pool;
    u32 Largest = UINT32_MAX >> (32 - 8 * Minimum(Type->ItemSize, 4));
    ForEach(const unknown_entry, Entry, &Pool->Unknown) {
        if (Entry->Enum == Type->Enum && !Entry->FlagsSize && Entry->Value <= Largest &&
            TextsMatch(LoadString(Pool, (const u8 *)&Entry->Spelling), Spelling)) {
            StoreBits(To, Type->ItemSize, Entry->Value);
            return true;
        }
    }
    u32 Highest = Largest / 2;
    u32 Value = IsDigit(Spelling.Data[0]) ? Wanted : Highest;
    for (u32 Next = Highest; FormatEnumValue(Pool, Type->Enum, Value).Size && Value; Next--)
        Value = Next;
    if (Pool->Unknown.Count == MAX_UNKNOWN_ENTRIES || FormatEnumValue(Pool, Type->Enum, Value).Size)
        return Fail(&Parser->Problem, "'%.*s' is one unknown %s too many", Quoted(Spelling),
                    Type->Enum->Name);

    unknown_entry New = {Type->Enum, .Value = Value};
    if (!StoreString(Pool, Spelling, (u8 *)&New.Spelling))
        return Fail(&Parser->Problem, POOL_IS_FULL);
    PushItem(&Pool->Unknown, New);
    Parser->Remarks |= Remark_UnknownEntry;
    StoreBits(To, Type->ItemSize, Value);
    return true;
}

// Files spell the entry -1 as an unsigned number, but a person writes it as the game does.
static const enum_entry *FindNegativeEntry(const value_type *Type, text Token) {
    u32 Mask = UINT32_MAX >> (32 - 8 * Minimum(Type->ItemSize, 4));
    s32 Number;
    if (!StartsWith(Token, Literal("-")) || !ParseIntegerBetween(Token, -(s32)(Mask / 2) - 1, -1, &Number))
        return NULL;
    return FindEntryByValue(Type->Enum, (u32)Number & Mask);
}

b32 ParseEnumItem(value_parser *Parser, const value_type *Type, const text *Tokens, u8 *To) {
    text Token = InsideQuotes(Tokens[0]);
    const enum_entry *Entry = FindEntryByName(Type->Enum, Token);
    Entry = Entry ? Entry : FindNegativeEntry(Type, Token);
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

void PrintEnumItem(buffer *Out, const value_pool *Pool, const value_type *Type, const u8 *Item,
                   enum_spelling Spelling) {
    u32 Value = (u32)LoadBits(Item, Type->ItemSize);
    text Name = FormatEnumValue(Pool, Type->Enum, Value);
    if (!Name.Size || (Spelling == Enums_AsNumbers && FindEntryByValue(Type->Enum, Value)))
        AppendUnsigned(Out, Value);
    else
        AppendText(Out, Name);
}

// Each pool gives its own numbers to unknown entries, so across pools those are compared by spelling.
b32 EnumItemsMatch(const value_type *Type, const value_pool *PoolA, const u8 *A, const value_pool *PoolB,
                   const u8 *B) {
    u32 InA = (u32)LoadBits(A, Type->ItemSize), InB = (u32)LoadBits(B, Type->ItemSize);
    if (PoolA == PoolB || (!PoolA->Unknown.Count && !PoolB->Unknown.Count))
        return InA == InB;
    return TextsMatch(FormatEnumValue(PoolA, Type->Enum, InA), FormatEnumValue(PoolB, Type->Enum, InB));
}
