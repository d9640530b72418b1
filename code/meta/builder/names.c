#include "meta/builder/builder.h"

b32 IsUsableEnum(const enum_definition *Enum) {
    b32 IsUsable = Enum->Name && Enum->Entries && Enum->EntryCount &&
                   (!Enum->Size || (Enum->Size <= 4 && IsScalarSize((u32)Enum->Size)));
    for (u32 Index = 0; IsUsable && Index < Enum->EntryCount; Index++)
        IsUsable = Enum->Entries[Index].Name != NULL;
    return IsUsable;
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
            AddMistake(Schema, Where, "%s is %u, which does not fit its Size of %u; correct one of them",
                       Entry->Name, Entry->Value, (u32)Size);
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

// If the layout's Type had a mistake, the names cannot be checked.
static void CheckTypeNames(schema *Schema, const struct_layout *Layout, const char *Where, const char *Option,
                           const char *List) {
    text Names = TextOf(List);
    for (text Name = TakeWord(&Names); Name.Size && Layout->Type; Name = TakeWord(&Names))
        if (!FindEntryByName(Layout->Type->Type.Enum, Name))
            AddMistake(Schema, Where, "%s names '%.*s', which is no %s type; use an entry of %s", Option,
                       Quoted(Name), Layout->Noun, Layout->Type->Type.Enum->Name);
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
