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

// If the layout's Type had a mistake, the names cannot be checked.
static void CheckTypeNames(schema *Schema, const struct_layout *Layout, const char *Where, const char *Option,
                           const char *List) {
    text Names = TextOf(List);
    for (text Name = TakeWord(&Names); Name.Size && Layout->Type; Name = TakeWord(&Names))
        if (FindByte(Name, ',') < Name.Size || FindByte(Name, '|') < Name.Size)
            AddMistake(Schema, Where, "%s is '%.*s'; put only spaces between the types", Option,
                       Quoted(TextOf(List)));
        else if (!FindEntryByName(Layout->Type->Type.Enum, Name))
            AddMistake(Schema, Where, "%s names '%.*s', which is no %s type; use an entry of %s: %s", Option,
                       Quoted(Name), Layout->Noun, Layout->Type->Type.Enum->Name,
                       ListSomeEntries(Schema, Layout->Type->Type.Enum));
}

void CheckTypeLists(schema *Schema, const struct_layout *Layout, const struct_draft *Drafts) {
    const struct_layout *Entity = &Schema->Tables[Table_Entities];
    ForEach(const draft, Draft, &Drafts->Members) {
        CheckTypeNames(Schema, Entity, Draft->Where, "RefersTo", Draft->Definition.RefersTo);
        CheckTypeNames(Schema, Entity, Draft->Where, "Creates", Draft->Definition.Creates);
    }
    for (u32 Index = 0; Layout && Index < Drafts->TypeLists.Count; Index++) {
        type_list List = Drafts->TypeLists.Items[Index];
        if (Drafts->HasTypes)
            CheckTypeNames(Schema, Layout, List.Where, "AppliesTo", List.Names);
        else if (TrimSpace(TextOf(List.Names)).Size)
            AddMistake(Schema, List.Where, "AppliesTo names types, and the %s has none; remove it",
                       Layout->Noun);
    }
}

static b32 NamesBrokenDraft(const struct_draft *Drafts, text Name) {
    ForEach(const draft, Draft, &Drafts->Members) {
        text Own = TextOf(Draft->Definition.Name);
        if (Draft->IsBroken &&
            (NamesMatch(Own, Name) || NamesMatch(Own, TextBefore(Name, FindByte(Name, '.')))))
            return true;
    }
    return false;
}

static void CheckPreset(schema *Schema, const struct_draft *Drafts, const entity_preset *Preset) {
    const struct_layout *Entity = &Schema->Tables[Table_Entities];
    text Name = TextOf(Preset->Member);
    const member *Member = FindMember(Entity, Name);
    const char *Where = PushFormat(&Schema->Arena, "the preset for %.*s", Spread(Name));
    problem Problem;
    CheckTypeNames(Schema, Entity, Where, "EntityType", Preset->EntityType);
    if (NamesBrokenDraft(Drafts, Name))
        return;
    if (!Preset->EntityType)
        AddMistake(Schema, Where, "it needs an EntityType");
    else if (!Member || Member->Role == Role_Key)
        AddMistake(Schema, Where,
                   "that is no member to set; name one from the table of %s, other than an ID or a count",
                   Drafts->Name);
    else if (!ParseDefault(Schema, &Member->Type, Preset->Value ? Preset->Value : "", NULL, &Problem))
        AddMistake(Schema, Where, "%s", Problem.Text);
}

static void CheckClassicActor(schema *Schema, const struct_draft *Drafts, const classic_actor *Actor) {
    const struct_layout *Entity = &Schema->Tables[Table_Entities];
    const char *Where = PushFormat(&Schema->Arena, "classic actor %u", Actor->Number);
    if (!Actor->Number ||
        (Entity->Type && !FindEntryByName(Entity->Type->Type.Enum, TextOf(Actor->EntityType))))
        AddMistake(Schema, Where, "it needs a number above 0 and an entity type");
    text Names = TextOf(Actor->ExtraData);
    for (text Name = TakeWord(&Names); Name.Size; Name = TakeWord(&Names)) {
        const member *Member = FindMember(Entity, Name);
        b32 Fits = Member && Member->Role == Role_Optional && IsIntegerKind(Member->Type.Kind) &&
                   Member->Type.ItemSize <= 4;
        if (!Fits && !NamesBrokenDraft(Drafts, Name))
            AddMistake(Schema, Where,
                       "'%.*s' is no integer member of up to 32 bits, nor an array or a list of them",
                       Quoted(Name));
    }
}

void CheckEntityDeclarations(schema *Schema, const struct_draft *Entity) {
    const game *Game = &Schema->Game;
    const member *Ground = Schema->Tables[Table_Chunks].Type;
    for (u32 Index = 0; Index < Game->PresetCount; Index++)
        CheckPreset(Schema, Entity, &Game->Presets[Index]);
    for (u32 Index = 0; Index < Game->ClassicActorCount; Index++)
        CheckClassicActor(Schema, Entity, &Game->ClassicActors[Index]);
    if (Game->ClassicActorCount && Ground && !FindEntryByName(Ground->Type.Enum, TextOf(Game->ClassicGround)))
        AddMistake(Schema, "ClassicGround", "it must name a chunk type");
}
