// An enum whose entries are masks: `Fire|Ice`.
//
// A bit that the enum does not declare stays where it is, and is written as a number. A name that the enum
// does not declare borrows a bit that is still free. The pool records both, so that they never share a bit.
#include "meta/item_types.h"
#include "meta/tokens.h"

#define FLAG_SEPARATORS "|,+"

static b32 IsUnknownFlagOf(const unknown_entry *Entry, const value_type *Type) {
    return Entry->Enum == Type->Enum && Entry->FlagsSize == Type->ItemSize;
}

static text SpellingOf(const value_pool *Pool, const unknown_entry *Entry) {
    return LoadString(Pool, (const u8 *)&Entry->Spelling);
}

static u64 AllBits(const value_type *Type) {
    return UINT64_MAX >> (64 - 8 * Type->ItemSize);
}

static u64 DeclaredBits(const enum_definition *Enum) {
    u64 Bits = 0;
    for (u32 Index = 0; Index < Enum->EntryCount; Index++)
        Bits |= Enum->Entries[Index].Value;
    return Bits;
}

// Sets the bit that stands for an unknown name, or, if Name is empty, for the undeclared bit WrittenBit.
static b32 SetUnknownFlag(value_parser *Parser, const value_type *Type, text Name, u32 WrittenBit,
                          u64 *Bits) {
    value_pool *Pool = Parser->Pool;
    u64 Free = AllBits(Type) & ~DeclaredBits(Type->Enum);
    ForEach(const unknown_entry, Entry, &Pool->Unknown) {
        if (!IsUnknownFlagOf(Entry, Type))
            continue;
        if (Entry->WrittenBit == WrittenBit && TextsMatch(SpellingOf(Pool, Entry), Name)) {
            *Bits |= (u64)1 << Entry->Value;
            return true;
        }
        Free &= ~((u64)1 << Entry->Value);
    }
    if (!Free || Pool->Unknown.Count == MAX_UNKNOWN_ENTRIES)
        return Fail(&Parser->Problem, "%s has no %s%.*s, and no bit is free to keep it", Type->Enum->Name,
                    Name.Size ? "flag " : "such bit", Quoted(Name));
    unknown_entry New = {Type->Enum, .FlagsSize = Type->ItemSize, .WrittenBit = WrittenBit};
    New.Value = !Name.Size && (Free >> WrittenBit & 1) ? WrittenBit : HighestBitIndex(Free);
    if (!StoreString(Pool, Name, (u8 *)&New.Spelling))
        return Fail(&Parser->Problem, POOL_IS_FULL);
    PushItem(&Pool->Unknown, New);
    Parser->Remarks |= Name.Size ? Remark_UnknownEntry : 0;
    *Bits |= (u64)1 << New.Value;
    return true;
}

// Word is a name or a number. A negative number has the bits that it has in C, so -1 sets them all.
static b32 SetFlags(value_parser *Parser, const value_type *Type, text Word, u64 *Bits) {
    const enum_entry *Entry = FindEntryByName(Type->Enum, Word);
    if (Entry) {
        *Bits |= Entry->Value;
        return true;
    }
    if (IsIdentifier(Word))
        return SetUnknownFlag(Parser, Type, Word, 0, Bits);
    u8 Bytes[sizeof(u64)] = {0};
    value_type Integer = {Word.Data[0] == '-' ? Kind_Signed : Kind_Unsigned, .ItemSize = Type->ItemSize};
    if (!ParseIntegerItem(Parser, &Integer, &Word, Bytes))
        return false;
    u64 Number = LoadBits(Bytes, Type->ItemSize), Declared = DeclaredBits(Type->Enum);
    *Bits |= Number & Declared;
    for (u64 Left = Number & ~Declared; Left; Left &= Left - 1)
        if (!SetUnknownFlag(Parser, Type, Literal(""), LowestBitIndex(Left), Bits))
            return false;
    return true;
}

static text TakeFlagWord(text *Rest) {
    size_t Size = 0;
    while (Size < Rest->Size && !MeasureSpace(TextFrom(*Rest, Size)) &&
           FindByte(Literal(FLAG_SEPARATORS), Rest->Data[Size]) == strlen(FLAG_SEPARATORS))
        Size++;
    text Word = TextBefore(*Rest, Size);
    *Rest = TextFrom(*Rest, Size + Maximum(MeasureSpace(TextFrom(*Rest, Size)), 1));
    return Word;
}

b32 ParseFlagsItem(value_parser *Parser, const value_type *Type, const text *Tokens, u8 *To) {
    u64 Bits = 0;
    for (text Rest = InsideQuotes(Tokens[0]); Rest.Size;) {
        text Word = TakeFlagWord(&Rest);
        if (Word.Size && !SetFlags(Parser, Type, Word, &Bits))
            return false;
    }
    StoreBits(To, Type->ItemSize, Bits);
    return true;
}

// An entry is named if all its bits are set, unless that is also true of an entry that has those and more.
static b32 IsEntryNamed(const enum_definition *Enum, u64 Mask, u64 Bits) {
    if (!Mask || (Mask & ~Bits))
        return false;
    for (u32 Index = 0; Index < Enum->EntryCount; Index++) {
        u64 Other = Enum->Entries[Index].Value;
        if (Other != Mask && !(Mask & ~Other) && !(Other & ~Bits))
            return false;
    }
    return true;
}

typedef struct {
    u64 Bits; // As they would be written in a number.
    text Names[64];
    u32 NameCount; // The unknown names, sorted, as each pool lends its bits in an order of its own.
} written_flags;

static void SeparateUnknownFlags(const value_pool *Pool, const value_type *Type, const u8 *Item,
                                 written_flags *Flags) {
    u64 Held = LoadBits(Item, Type->ItemSize), Borrowed = 0, Written = 0;
    Flags->NameCount = 0;
    ForEach(const unknown_entry, Entry, &Pool->Unknown) {
        if (!IsUnknownFlagOf(Entry, Type) || !(Held >> Entry->Value & 1))
            continue;
        Borrowed |= (u64)1 << Entry->Value;
        if (Entry->Spelling.Count)
            Flags->Names[Flags->NameCount++] = SpellingOf(Pool, Entry);
        else
            Written |= (u64)1 << Entry->WrittenBit;
    }
    Flags->Bits = (Held & ~Borrowed) | Written;
    if (Flags->NameCount > 1)
        SortNaturally(&(text_array){Flags->Names, Flags->NameCount, Flags->NameCount});
}

static void AppendFlag(buffer *Out, size_t Start, text Name) {
    if (Out->Size > Start)
        AppendByte(Out, '|');
    AppendText(Out, Name);
}

void PrintFlagsItem(buffer *Out, const value_pool *Pool, const value_type *Type, const u8 *Item,
                    enum_spelling Spelling) {
    written_flags Flags;
    SeparateUnknownFlags(Pool, Type, Item, &Flags);
    size_t Start = Out->Size;
    u64 Unnamed = Flags.Bits;
    for (u32 Index = 0; Spelling == Enums_AsNames && Index < Type->Enum->EntryCount; Index++) {
        const enum_entry *Entry = &Type->Enum->Entries[Index];
        if ((Unnamed & Entry->Value) && IsEntryNamed(Type->Enum, Entry->Value, Flags.Bits)) {
            AppendFlag(Out, Start, TextOf(Entry->Name));
            Unnamed &= ~(u64)Entry->Value;
        }
    }
    for (u32 Index = 0; Index < Flags.NameCount; Index++)
        AppendFlag(Out, Start, Flags.Names[Index]);
    if (Unnamed || Out->Size == Start) {
        AppendFlag(Out, Start, Literal(""));
        AppendUnsigned(Out, Unnamed);
    }
}

b32 FlagsItemsMatch(const value_type *Type, const value_pool *PoolA, const u8 *A, const value_pool *PoolB,
                    const u8 *B) {
    if (PoolA == PoolB)
        return BytesMatch(A, B, Type->ItemSize);
    written_flags InA, InB;
    SeparateUnknownFlags(PoolA, Type, A, &InA);
    SeparateUnknownFlags(PoolB, Type, B, &InB);
    b32 Match = InA.Bits == InB.Bits && InA.NameCount == InB.NameCount;
    for (u32 Index = 0; Match && Index < InA.NameCount; Index++)
        Match = TextsMatch(InA.Names[Index], InB.Names[Index]);
    return Match;
}
