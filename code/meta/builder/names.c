#include "meta/builder/builder.h"
#include "meta/named_types.h"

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

static void CheckGroupedTypes(schema *Schema, const char *Where, text Words) {
    const member *ChunkType = Schema->Tables[Table_Chunks].Type,
                 *EntityType = Schema->Tables[Table_Entities].Type;
    if (!TrimSpace(Words).Size)
        AddMistake(Schema, Where, "it needs Types: names of chunk or entity types, with spaces between them");
    for (text Word = TakeWord(&Words); Word.Size && ChunkType && EntityType; Word = TakeWord(&Words))
        if (FindByte(Word, ',') < Word.Size || FindByte(Word, '|') < Word.Size)
            AddMistake(Schema, Where, "put only spaces between its Types");
        else if (!NextNamedType(&(type_walk){.Schema = Schema, .Word = Word}))
            AddMistake(Schema, Where, "Types names '%.*s', which is no chunk or entity type; %s has %s",
                       Quoted(Word), EntityType->Type.Enum->Name,
                       ListSomeEntries(Schema, EntityType->Type.Enum));
}

static void CheckPaletteGroup(schema *Schema, u32 Index) {
    const tabula_palette_group *Groups = Schema->Game.PaletteGroups;
    text Name = TrimSpace(TextOf(Groups[Index].Name));
    const char *Where = Name.Size ? PushFormat(&Schema->Arena, "the palette group '%.*s'", Quoted(Name))
                                  : PushFormat(&Schema->Arena, "PaletteGroups[%u]", Index);
    if (!Name.Size)
        AddMistake(Schema, Where, "it needs a Name, for its heading");
    for (u32 Earlier = 0; Name.Size && Earlier < Index; Earlier++)
        if (DoStringsMatch(Groups[Earlier].Name, Groups[Index].Name))
            AddMistake(Schema, Where, "an earlier group has that Name; join the two, or rename one");
    CheckGroupedTypes(Schema, Where, TextOf(Groups[Index].Types));
}

void CheckEntityDeclarations(schema *Schema, const struct_draft *Entity) {
    const game *Game = &Schema->Game;
    const member *Ground = Schema->Tables[Table_Chunks].Type;
    for (u32 Index = 0; Index < Game->PresetCount; Index++)
        CheckPreset(Schema, Entity, &Game->Presets[Index]);
    for (u32 Index = 0; Index < Game->ClassicActorCount; Index++)
        CheckClassicActor(Schema, Entity, &Game->ClassicActors[Index]);
    for (u32 Index = 0; Index < Game->PaletteGroupCount; Index++)
        CheckPaletteGroup(Schema, Index);
    CheckTypeNames(Schema, &Schema->Tables[Table_Entities], "the game", "Resizable", Game->Resizable);
    if (Game->ClassicActorCount && Ground && !FindEntryByName(Ground->Type.Enum, TextOf(Game->ClassicGround)))
        AddMistake(Schema, "ClassicGround", "it must name a chunk type");
}
