#include "editor/palette/catalog.h"

#include "editor/inspector/inspector.h"
#include "meta/named_types.h"

// In a larger group the heading is often out of view, so the labels keep all of their words.
#define MAX_ITEMS_NEAR_HEADING 12

// Whether a word is the title, or its singular.
static b32 IsSaidByTitle(text Word, text Title) {
    b32 IsPlural = EndsWithAnyCase(Title, Literal("s"));
    return TextsMatchAnyCase(Word, Title) ||
           (IsPlural && TextsMatchAnyCase(Word, TextBefore(Title, Title.Size - 1)));
}

static const char *DropWordOfTitle(arena *Arena, const char *Words, text Title) {
    const char *FirstSpace = strchr(Words, ' '), *LastSpace = strrchr(Words, ' ');
    if (FirstSpace && IsSaidByTitle(TextBetween(Words, FirstSpace), Title))
        return PushFormat(Arena, "%c%s", IsLower(FirstSpace[1]) ? FirstSpace[1] - 'a' + 'A' : FirstSpace[1],
                          FirstSpace + 2);
    if (LastSpace && IsSaidByTitle(TextOf(LastSpace + 1), Title))
        return PushText(Arena, TextBetween(Words, LastSpace)).Data;
    return Words;
}

typedef struct {
    catalog *Catalog;
    const toolbox *Tools;
    key_map Unlisted;                      // The types that no group has yet, to the sample's index plus one.
    size_t PrefixSize[Table_Entities + 1]; // Of the start that the names of all of a table's types share.
} catalog_builder;

static u64 KeyOfPaletteType(const schema *Schema, table_id Table, const enum_entry *Type) {
    return (u64)(Table + 1) << 32 | (u64)(Type - Schema->Tables[Table].Type->Type.Enum->Entries);
}

static void ListTypeOnce(catalog_builder *Builder, table_id Table, const enum_entry *Type) {
    u64 Key = KeyOfPaletteType(Builder->Tools->Board->Schema, Table, Type);
    u32 Number = GetMapped(&Builder->Unlisted, Key);
    if (!Number)
        return;
    SetMapped(&Builder->Unlisted, Key, 0);
    arena *Arena = &Builder->Catalog->Strings;
    const char *Noun = Table == Table_Chunks ? "Chunk" : "Entity";
    const char *Words = NameInWords(Arena, TextOf(Type->Name + Builder->PrefixSize[Table]));
    PushItem(&Builder->Catalog->Items,
             (palette_item){Type->Name, Words, Words, PushFormat(Arena, "Choose %s: %s", Noun, Type->Name),
                            PushFormat(Arena, "Drop %s: %s", Noun, Type->Name), Type->Help,
                            .Index = Number - 1});
}

// The group gets the items that were added since the last group.
static void CloseItemGroup(catalog *Catalog, const char *Title) {
    const item_group *Last = Catalog->Groups.Count ? LastItem(&Catalog->Groups) : NULL;
    u32 First = Last ? Last->First + Last->Count : 0;
    for (u32 Index = First;
         Index < Catalog->Items.Count && Catalog->Items.Count - First <= MAX_ITEMS_NEAR_HEADING; Index++) {
        palette_item *Item = &Catalog->Items.Items[Index];
        if (!Item->IsPrefab)
            Item->WordsInGroup = DropWordOfTitle(&Catalog->Strings, Item->Words, TextOf(Title));
    }
    ForEach(const item_group, Group, &Catalog->Groups)
        if (DoStringsMatch(Group->Title, Title))
            Title = PushFormat(&Catalog->Strings, "More %s", Title);
    if (First < Catalog->Items.Count)
        PushItem(&Catalog->Groups, (item_group){Title, First, Catalog->Items.Count - First});
}

static void ListDeclaredGroup(catalog_builder *Builder, const tabula_palette_group *Group) {
    text Words = TextOf(Group->Types);
    for (text Word = TakeWord(&Words); Word.Size; Word = TakeWord(&Words))
        for (type_walk Walk = {.Schema = Builder->Tools->Board->Schema, .Word = Word}; NextNamedType(&Walk);)
            ListTypeOnce(Builder, Walk.Table, Walk.Type);
    CloseItemGroup(Builder->Catalog, Group->Name);
}

// The samples of one table are next to each other.
static void ListOtherTypes(catalog_builder *Builder) {
    const samples *Samples = &Builder->Tools->Samples;
    ForEach(const sample, Sample, &Samples->List) {
        ListTypeOnce(Builder, Sample->Table, Sample->Type);
        if (Sample == LastItem(&Samples->List) || Sample[1].Table != Sample->Table)
            CloseItemGroup(Builder->Catalog, Sample->Table == Table_Chunks ? "Chunks" : "Entities");
    }
}

static void ListPrefabItems(catalog *Catalog, const prefabs *Prefabs) {
    arena *Arena = &Catalog->Strings;
    for (u32 Index = 0; Index < Prefabs->List.Count; Index++) {
        const char *Name = PushText(Arena, Prefabs->List.Items[Index].Name).Data;
        PushItem(&Catalog->Items, (palette_item){PushFormat(Arena, "Prefab: %s", Name), Name, Name,
                                                 PushFormat(Arena, "Choose Prefab: %s", Name),
                                                 PushFormat(Arena, "Drop Prefab: %s", Name), .IsPrefab = true,
                                                 .Index = Index});
    }
    CloseItemGroup(Catalog, "Prefabs");
}

b32 RefreshCatalog(catalog *Catalog, toolbox *Tools) {
    const schema *Schema = Tools->Board->Schema;
    prefabs *Prefabs = &Tools->Stamp.Prefabs;
    if (!Prefabs->Revision)
        FollowPrefabFiles(Prefabs);
    if (Catalog->Revision == Prefabs->Revision)
        return false;
    Catalog->Revision = Prefabs->Revision;
    Catalog->Items.Count = Catalog->Groups.Count = 0;
    ResetArena(&Catalog->Strings);
    catalog_builder Builder = {Catalog, .Tools = Tools};
    for (table_id Table = Table_Chunks; Table <= Table_Entities; Table++) {
        const enum_definition *Types = Schema->Tables[Table].Type->Type.Enum;
        Builder.PrefixSize[Table] = (size_t)(ShortEntryName(Types, Types->Entries) - Types->Entries->Name);
    }
    for (u32 Index = 0; Index < Tools->Samples.List.Count; Index++) {
        const sample *Sample = &Tools->Samples.List.Items[Index];
        SetMapped(&Builder.Unlisted, KeyOfPaletteType(Schema, Sample->Table, Sample->Type), Index + 1);
    }
    for (u32 Index = 0; Index < Schema->Game.PaletteGroupCount; Index++)
        ListDeclaredGroup(&Builder, &Schema->Game.PaletteGroups[Index]);
    ListOtherTypes(&Builder);
    ListPrefabItems(Catalog, Prefabs);
    FreeMap(&Builder.Unlisted);
    return true;
}

void FreeCatalog(catalog *Catalog) {
    FreeItems(&Catalog->Items);
    FreeItems(&Catalog->Groups);
    FreeArena(&Catalog->Strings);
}

typedef enum { Match_Whole, Match_Start, Match_Name, Match_Group, Match_Help, Match_None } match_rank;

static match_rank RankMatch(const palette_item *Item, const char *Title, text Search, buffer *Searched) {
    text Name = TextOf(Item->IsPrefab ? Item->Words : Item->Name), Words = TextOf(Item->Words);
    if (TextsMatchAnyCase(Words, Search) || TextsMatchAnyCase(Name, Search))
        return Match_Whole;
    if (TextsMatchAnyCase(TextBefore(Words, Search.Size), Search))
        return Match_Start;
    const text Parts[] = {
        [Match_Name] = Name, [Match_Group] = TextOf(Title), [Match_Help] = TextOf(Item->Help)};
    match_rank Rank = Match_Name;
    for (Searched->Size = 0; Rank < Match_None; Rank++) {
        AppendText(Searched, Parts[Rank]);
        AppendByte(Searched, ' ');
        if (ContainsWords(BufferText(Searched), Search))
            break;
    }
    return Rank;
}

void SearchCatalog(const catalog *Catalog, text Search, u32_array *Matches) {
    keyed_array Ranked = {0};
    buffer Searched = {0};
    ForEach(const item_group, Group, &Catalog->Groups) {
        for (u32 Index = Group->First; Index < Group->First + Group->Count; Index++) {
            match_rank Rank = RankMatch(&Catalog->Items.Items[Index], Group->Title, Search, &Searched);
            if (Rank != Match_None)
                PushItem(&Ranked, (keyed_value){(u64)Rank << 32 | Index, Index});
        }
    }
    SortByKey(&Ranked);
    Matches->Count = 0;
    ForEach(const keyed_value, Match, &Ranked)
        PushItem(Matches, Match->Value);
    FreeItems(&Ranked);
    FreeBuffer(&Searched);
}
