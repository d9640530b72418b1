// Builds a schema from a game: first the names of its tables and structs, which type strings may use, and
// then their members.
#include "meta/builder/builder.h"

static const char *NameIfDeclared(struct_definition Struct, const char *Name) {
    for (u32 Index = 0; Struct.Members && Index < Struct.MemberCount; Index++)
        if (DoStringsMatch(Struct.Members[Index].Name, Name))
            return Name;
    return NULL;
}

static table_definition DefineOwnTable(schema *Schema, const tabula_table_definition *Table) {
    text Name = TextOf(Table->Name);
    b32 IsPlural = Name.Size > 1 && EndsWithAnyCase(Name, Literal("s"));
    const char *Noun = Table->Noun
                           ? Table->Noun
                           : PushText(&Schema->Arena, TextBefore(Name, Name.Size - (IsPlural ? 1 : 0))).Data;
    return (table_definition){Table->Name ? Table->Name : "",
                              Noun,
                              KeyKind_ID,
                              Table->Struct,
                              .ID = Table->ID,
                              .Help = Table->Help};
}

static table_definition *DefineTables(schema *Schema, const schema_extensions *Extensions, u32 Count) {
    const game *Game = &Schema->Game;
    const tabula_roles *Roles = &Game->Roles;
    table_definition *Tables = PushArray(&Schema->Arena, table_definition, Count),
                     *Next = Tables + BUILT_IN_TABLE_COUNT;
    Tables[Table_Chunks] = (table_definition){"chunks",
                                              "chunk",
                                              KeyKind_Cell,
                                              Game->Chunk,
                                              .Type = Roles->ChunkType,
                                              .MainType = NameIfDeclared(Game->Chunk, "MainType")};
    Tables[Table_Entities] =
        (table_definition){"entities",          "entity",          KeyKind_ID,        Game->Entity,
                           .Type = Roles->Type, .Pos = Roles->Pos, .Dim = Roles->Dim, .ID = Roles->ID};
    Tables[Table_Settings] =
        (table_definition){"settings", "level", KeyKind_Single, .Struct = Game->Settings};
    for (u32 Index = 0; Index < Game->TableCount; Index++)
        *Next++ = DefineOwnTable(Schema, &Game->Tables[Index]);
    for (u32 Index = 0; Index < Extensions->TableCount; Index++)
        *Next++ = Extensions->Tables[Index];
    return Tables;
}

static void CheckTableNames(schema *Schema, const struct_layout *New) {
    const char *Where = PushFormat(&Schema->Arena, "the table '%s'", New->Name);
    if (!IsIdentifier(TextOf(New->Name)) || !IsUpper(New->TableName.Data[0]) ||
        NamesMatch(New->TableName, Literal("FORMAT"))) {
        AddMistake(Schema, Where, "its Name must be a C name that starts with a letter, other than format");
        return;
    }
    if (!IsIdentifier(TextOf(New->Noun)))
        AddMistake(Schema, Where, "its Noun must be a C name; use letters, digits and underscores");
    for (const struct_layout *Other = Schema->Tables; Other < New; Other++) {
        if (NamesMatch(Other->TableName, New->TableName))
            AddMistake(Schema, Where, "another table has that Name, ignoring letter case; choose another");
        else if (DoStringsMatch(Other->Noun, New->Noun))
            AddMistake(Schema, Where, "%s is also the Noun of %s; choose another", New->Noun, Other->Name);
        else if (Other->TablePrefix.Size && (StartsWith(New->TableName, Other->TablePrefix) ||
                                             StartsWith(Other->TableName, New->TablePrefix)))
            AddMistake(
                Schema, Where,
                "text files could not tell it from %s, as one name starts the other; rename one of them",
                Other->Name);
    }
}

static void LimitNewIDs(schema *Schema, const struct_layout *Layout) {
    for (u32 Index = 0; Index < Layout->MemberCount; Index++) {
        const value_type *Type = &Layout->Members[Index].Type;
        u32 *Limit = Type->Kind == Kind_Reference ? &Schema->Tables[Type->Target].MaxNewID : NULL;
        if (Limit)
            *Limit = (u32)Minimum(*Limit, HighestInteger(Type));
    }
}

static void BuildStructs(schema_builder *Builder, const table_definition *Tables, b32 WithArtMembers) {
    schema *Schema = Builder->Schema;
    u32 StructCount = Schema->Game.StructCount;
    struct_draft *Drafts = PushArray(&Schema->Arena, struct_draft, Schema->TableCount),
                 State = {.Name = "state"};
    for (u32 Index = 0; Index < StructCount; Index++)
        DraftDescribedStruct(Builder, Index);
    for (table_id Table = 0; Table < Schema->TableCount; Table++)
        BuildTable(Builder, Table, &Tables[Table], &Drafts[Table]);
    DraftStruct(Builder, Schema->Game.State, &State);
    FillLayout(Schema, &Schema->State, &State, false);
    FreeDrafts(&State);

    CheckEntityDeclarations(Schema, &Drafts[Table_Entities]);
    for (table_id Table = 0; Table < Schema->TableCount; Table++) {
        CheckTypeLists(Schema, &Schema->Tables[Table], &Drafts[Table]);
        LimitNewIDs(Schema, &Schema->Tables[Table]);
        FreeDrafts(&Drafts[Table]);
    }
    BuildReservedTables(Builder, WithArtMembers);
    for (u32 Index = 0; Index < StructCount; Index++) {
        CheckTypeLists(Schema, NULL, &Builder->Structs[Index]);
        LimitNewIDs(Schema, &Builder->ItemLayouts[Index]);
        FreeDrafts(&Builder->Structs[Index]);
    }
}

// A count without its array is reported, and set to 0.
static void CheckArray(schema *Schema, const char *Name, b32 HasItems, u32 *Count) {
    if (*Count && !HasItems) {
        AddMistake(Schema, Name, "the game gives their count, but not the array; set both");
        *Count = 0;
    }
}

b32 BuildExtendedSchema(schema *Schema, const game *Given, const schema_extensions *Extensions,
                        problem *Problem) {
    *Schema = (schema){*Given, .State = {.Noun = "state", .KeyKind = KeyKind_Single}};
    game *Game = &Schema->Game;
    CheckArray(Schema, "Enums", Game->Enums != NULL, &Game->EnumCount);
    CheckArray(Schema, "Structs", Game->Structs != NULL, &Game->StructCount);
    CheckArray(Schema, "Tables", Game->Tables != NULL, &Game->TableCount);
    CheckArray(Schema, "Grids", Game->Grids != NULL, &Game->GridCount);
    CheckArray(Schema, "Presets", Game->Presets != NULL, &Game->PresetCount);
    CheckArray(Schema, "ClassicActors", Game->ClassicActors != NULL, &Game->ClassicActorCount);
    if (Game->PaletteGroups && !Game->PaletteGroupCount)
        AddMistake(Schema, "PaletteGroups", "the game gives the array, but no PaletteGroupCount; set both");
    CheckArray(Schema, "PaletteGroups", Game->PaletteGroups != NULL, &Game->PaletteGroupCount);
    NarrowNegativeEntries(Schema);

    u32 Count = BUILT_IN_TABLE_COUNT + Game->TableCount + Extensions->TableCount;
    schema_builder Builder = {Schema, PushArray(&Schema->Arena, struct_draft, Game->StructCount),
                              PushArray(&Schema->Arena, struct_layout, Game->StructCount)};
    Schema->Tables = PushArray(&Schema->Arena, struct_layout,
                               Count + RESERVED_TABLE_COUNT + BUILT_IN_CELL_KINDS + Game->GridCount);
    Schema->Tilesets = PushArray(&Schema->Arena, attachment *, 1);
    Schema->Worlds = PushArray(&Schema->Arena, attachment *, 1);
    const char **TableNames = PushArray(&Schema->Arena, const char *, Count);
    Schema->Types = (type_scope){.Enums = Game->Enums,
                                 .EnumCount = Game->EnumCount,
                                 .ItemTypes = Extensions->ItemTypes,
                                 .ItemTypeCount = Extensions->ItemTypeCount,
                                 .Structs = Game->Structs,
                                 .StructLayouts = Builder.ItemLayouts,
                                 .StructCount = Game->StructCount,
                                 .TableNames = TableNames,
                                 .TableCount = Count};
    const table_definition *Tables = DefineTables(Schema, Extensions, Count);
    game_units Units = CheckUnits(Schema);
    CheckEnums(Schema);
    // All tables get their names first, so that no member's text table can take one of them.
    for (table_id Table = 0; Table < Count; Table++) {
        AddTable(Schema, &Tables[Table], Units);
        CheckTableNames(Schema, &Schema->Tables[Table]);
        TableNames[Table] = Tables[Table].KeyKind == KeyKind_ID ? Tables[Table].Name : NULL;
    }
    NameStructs(&Builder);
    BuildStructs(&Builder, Tables, !Extensions->WhenArtIsNamed);
    FreeMap(&Schema->NotedNames);
    Schema->WhenArtIsNamed = Extensions->WhenArtIsNamed;
    ReadResizableTypes(Schema);
    return !Schema->Mistakes.Count || Fail(Problem, "%s", Schema->Mistakes.Items[0].Data);
}

b32 BuildSchema(schema *Schema, const game *Game, problem *Problem) {
    return BuildExtendedSchema(Schema, Game, &(schema_extensions){0}, Problem);
}
