#include "meta/value.h"

#include "base/unicode.h"

static const struct {
    const char *Name;
    value_kind Kind;
    u32 Size;
} BuiltInTypes[] = {
    {"u8", Kind_Unsigned, 1},   {"u16", Kind_Unsigned, 2},
    {"u32", Kind_Unsigned, 4},  {"u64", Kind_Unsigned, 8},
    {"s8", Kind_Signed, 1},     {"s16", Kind_Signed, 2},
    {"s32", Kind_Signed, 4},    {"s64", Kind_Signed, 8},
    {"r32", Kind_Real, 4},      {"b32", Kind_Bool, 4},
    {"v2", Kind_Vector, 8},     {"color", Kind_Color, 4},
    {"string", Kind_String, 8}, {"entity_ref", Kind_Reference, 4},
};

b32 ResolveType(text Name, const enum_definition *Enums, u32 EnumCount, value_type *Type) {
    text ListStart = Literal("list_of(");
    b32 IsList = StartsWith(Name, ListStart) && EndsWithAnyCase(Name, Literal(")"));
    if (IsList)
        Name = TrimSpace(TextFrom(TextBefore(Name, Name.Size - 1), ListStart.Size));

    for (u32 Index = 0; Index < ArrayCount(BuiltInTypes); Index++) {
        if (TextsMatch(Name, TextOf(BuiltInTypes[Index].Name))) {
            *Type = (value_type){BuiltInTypes[Index].Kind, BuiltInTypes[Index].Size, IsList, NULL};
            return true;
        }
    }
    for (u32 Index = 0; Index < EnumCount; Index++) {
        const enum_definition *Enum = &Enums[Index];
        if (TextsMatch(Name, TextOf(Enum->Name))) {
            *Type = (value_type){Kind_Enum, Enum->Size ? (u32)Enum->Size : 4, IsList, Enum};
            return true;
        }
    }
    return false;
}

void AppendTypeName(buffer *Out, const value_type *Type) {
    const char *Name = "enum";
    for (u32 Index = 0; Index < ArrayCount(BuiltInTypes); Index++)
        if (BuiltInTypes[Index].Kind == Type->Kind && BuiltInTypes[Index].Size == Type->ItemSize)
            Name = BuiltInTypes[Index].Name;
    AppendFormat(Out, Type->IsList ? "list_of(%s)" : "%s", Name);
}

static b32 StoreInPool(value_pool *Pool, text Bytes, u32 Count, size_t Alignment, u8 *To) {
    list_handle Handle = {0};
    if (Pool->Bytes.Size + Bytes.Size > MAX_POOL_SIZE)
        return false;
    if (Count) {
        size_t Padding = (0 - Pool->Bytes.Size) & (Alignment - 1);
        char *Room = memset(ReserveBytes(&Pool->Bytes, MAX_VALUE_SIZE + Bytes.Size), 0, MAX_VALUE_SIZE);
        memcpy(Room + Padding, Bytes.Data, Bytes.Size);
        Room[Padding + Bytes.Size] = 0;
        Handle = (list_handle){(u32)(Pool->Bytes.Size + Padding), Count};
        Pool->Bytes.Size += Padding + Bytes.Size + 1;
    }
    memcpy(To, &Handle, sizeof(Handle));
    return true;
}

b32 StoreString(value_pool *Pool, text String, u8 *To) {
    return StoreInPool(Pool, String, (u32)String.Size, 1, To);
}

b32 StoreList(value_pool *Pool, text Items, u32 Count, u8 *To) {
    return StoreInPool(Pool, Items, Count, MAX_VALUE_SIZE, To);
}

text LoadString(const value_pool *Pool, const u8 *From) {
    string Handle;
    memcpy(&Handle, From, sizeof(Handle));
    return Handle.Count ? (text){Pool->Bytes.Data + Handle.At, Handle.Count} : Literal("");
}

value_items ItemsOf(const value_pool *Pool, const value_type *Type, const u8 *Value) {
    if (!Type->IsList)
        return (value_items){Value, 1, Type->ItemSize};
    list_handle Handle;
    memcpy(&Handle, Value, sizeof(Handle));
    const u8 *First = Handle.Count ? (const u8 *)Pool->Bytes.Data + Handle.At : Value;
    return (value_items){First, Handle.Count, Type->ItemSize};
}

b32 PooledValuesMatch(const value_pool *Pool, const value_type *Type, const u8 *A, const u8 *B) {
    value_items InA = ItemsOf(Pool, Type, A), InB = ItemsOf(Pool, Type, B);
    if (InA.Count != InB.Count)
        return false;
    if (Type->Kind != Kind_String)
        return memcmp(InA.First, InB.First, (size_t)InA.Count * InA.Size) == 0;
    for (u32 Index = 0; Index < InA.Count; Index++)
        if (!TextsMatch(LoadString(Pool, ItemAt(InA, Index)), LoadString(Pool, ItemAt(InB, Index))))
            return false;
    return true;
}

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

// Files nearly always have the exact spelling, so the looser match waits until that has failed.
const enum_entry *FindEntryByName(const enum_definition *Enum, text Name) {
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

b32 IsNullEntry(const enum_entry *Entry) {
    return NamesMatch(TextOf(Entry->Name), Literal("Null")) ||
           NamesMatch(TextOf(Entry->Name), Literal("None"));
}

text SpellEnumValue(const value_pool *Pool, const enum_definition *Enum, u32 Value) {
    const enum_entry *Entry = FindEntryByValue(Enum, Value);
    if (Entry)
        return TextOf(Entry->Name);
    for (u32 Index = 0; Index < Pool->Unknown.Count; Index++) {
        const unknown_entry *Unknown = &Pool->Unknown.Items[Index];
        if (Unknown->Enum == Enum && Unknown->Value == Value)
            return LoadString(Pool, (const u8 *)&Unknown->Spelling);
    }
    return Literal("");
}

void ReportUnknownEntries(diagnostics *Diagnostics, place Place, const value_pool *Pool, u32 First) {
    for (u32 Index = First; Index < Pool->Unknown.Count; Index++) {
        const unknown_entry *Entry = &Pool->Unknown.Items[Index];
        Report(Diagnostics, Severity_Warning, Place, "unknown %s %.*s: kept as it is", Entry->Enum->Name,
               Quoted(LoadString(Pool, (const u8 *)&Entry->Spelling)));
    }
}

value_pool CopyPool(const value_pool *Pool) {
    value_pool Copy = {0};
    AppendText(&Copy.Bytes, BufferText(&Pool->Bytes));
    for (u32 Index = 0; Index < Pool->Unknown.Count; Index++)
        PushItem(&Copy.Unknown, Pool->Unknown.Items[Index]);
    return Copy;
}

void FreePool(value_pool *Pool) {
    FreeBuffer(&Pool->Bytes);
    FreeItems(&Pool->Unknown);
}
