#include "meta/value.h"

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

// Files nearly always have the exact spelling, so the slower, looser match is tried second.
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

text FormatEnumValue(const value_pool *Pool, const enum_definition *Enum, u32 Value) {
    const enum_entry *Entry = FindEntryByValue(Enum, Value);
    if (Entry)
        return TextOf(Entry->Name);
    ForEach(const unknown_entry, Unknown, &Pool->Unknown)
        if (Unknown->Enum == Enum && Unknown->Value == Value)
            return LoadString(Pool, (const u8 *)&Unknown->Spelling);
    return Literal("");
}

void ReportUnknownEntries(diagnostics *Diagnostics, place Place, const value_pool *Pool, u32 First) {
    for (u32 Index = First; Index < Pool->Unknown.Count; Index++) {
        const unknown_entry *Entry = &Pool->Unknown.Items[Index];
        Report(Diagnostics, Severity_Warning, Place, "unknown %s %.*s: kept as it is", Entry->Enum->Name,
               Quoted(LoadString(Pool, (const u8 *)&Entry->Spelling)));
    }
}
