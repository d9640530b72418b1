#include "meta/builder/builder.h"

#define MAX_LISTED_ENTRIES 6

b32 IsUsableEnum(const enum_definition *Enum) {
    b32 IsUsable = Enum->Name && Enum->Entries && Enum->EntryCount &&
                   (!Enum->Size || (Enum->Size <= 4 && IsScalarSize((u32)Enum->Size)));
    for (u32 Index = 0; IsUsable && Index < Enum->EntryCount; Index++)
        IsUsable = Enum->Entries[Index].Name != NULL;
    return IsUsable;
}

static u32 MaskOfEnum(const enum_definition *Enum) {
    return Enum->Size == 1 ? UINT8_MAX : Enum->Size == 2 ? UINT16_MAX : UINT32_MAX;
}

static b32 IsNarrowNegative(const enum_definition *Enum, u32 Value) {
    return Value > MaskOfEnum(Enum) && ~Value <= MaskOfEnum(Enum);
}

static b32 HasNarrowNegatives(const game *Game) {
    for (u32 Index = 0; Index < Game->EnumCount; Index++) {
        const enum_definition *Enum = &Game->Enums[Index];
        for (u32 At = 0; Enum->Entries && At < Enum->EntryCount; At++)
            if (IsNarrowNegative(Enum, Enum->Entries[At].Value))
                return true;
    }
    return false;
}

// Enums are told apart by their addresses, so a schema that is built from this one's game copies nothing.
void NarrowNegativeEntries(schema *Schema) {
    game *Game = &Schema->Game;
    if (!HasNarrowNegatives(Game))
        return;
    enum_definition *Enums = PushArray(&Schema->Arena, enum_definition, Game->EnumCount);
    for (u32 Index = 0; Index < Game->EnumCount; Index++) {
        enum_definition *Enum = &Enums[Index];
        *Enum = Game->Enums[Index];
        if (!IsUsableEnum(Enum))
            continue;
        enum_entry *Entries = PushArray(&Schema->Arena, enum_entry, Enum->EntryCount);
        for (u32 At = 0; At < Enum->EntryCount; At++) {
            Entries[At] = Enum->Entries[At];
            if (IsNarrowNegative(Enum, Entries[At].Value))
                Entries[At].Value &= MaskOfEnum(Enum);
        }
        Enum->Entries = Entries;
    }
    Game->Enums = Enums;
}

static void CheckEntries(schema *Schema, const char *Where, const enum_definition *Enum) {
    size_t Size = Enum->Size ? Enum->Size : 4;
    for (u32 Index = 0; Index < Enum->EntryCount; Index++) {
        const enum_entry *Entry = &Enum->Entries[Index];
        enum_definition Earlier = {.Entries = Enum->Entries, .EntryCount = Index};
        const enum_entry *Twin = FindEntryByValue(&Earlier, Entry->Value);
        if (!IsIdentifier(TextOf(Entry->Name)))
            AddMistake(Schema, Where, "'%s' is not a C name; use letters, digits and underscores",
                       Entry->Name);
        else if ((u64)Entry->Value >> (8 * Size))
            AddMistake(Schema, Where, "%s is %d, which does not fit its Size of %u; correct one of them",
                       Entry->Name, (s32)Entry->Value, (u32)Size);
        else if (FindEntryByName(&Earlier, TextOf(Entry->Name)))
            AddMistake(Schema, Where, "%s repeats a name, ignoring letter case; rename it", Entry->Name);
        else if (Twin)
            AddMistake(Schema, Where, "%s repeats the number of %s; leave one of them out", Entry->Name,
                       Twin->Name);
    }
}

void CheckEnums(schema *Schema) {
    for (u32 Index = 0; Index < Schema->Game.EnumCount; Index++) {
        const enum_definition *Enum = &Schema->Game.Enums[Index];
        const char *Where = Enum->Name ? PushFormat(&Schema->Arena, "enum %s", Enum->Name)
                                       : PushFormat(&Schema->Arena, "Enums[%u]", Index);
        if (IsUsableEnum(Enum))
            CheckEntries(Schema, Where, Enum);
        else
            AddMistake(Schema, Where,
                       "an enum needs a name, entries that have names, and a size of 1, 2 or 4 bytes");
    }
}

const char *ListSomeEntries(schema *Schema, const enum_definition *Enum) {
    const char *List = Enum->Entries[0].Name;
    for (u32 Index = 1; Index < Minimum(Enum->EntryCount, MAX_LISTED_ENTRIES); Index++)
        List = PushFormat(&Schema->Arena, "%s, %s", List, Enum->Entries[Index].Name);
    return Enum->EntryCount > MAX_LISTED_ENTRIES ? PushFormat(&Schema->Arena, "%s and so on", List) : List;
}
