// Builds a schema from a game: first the names of its tables and structs, which type strings may use, and
// then their members.
#include "meta/builder/builder.h"

// A game without chunks gets this one, whose only type stands for no chunk.
static const enum_entry NoChunkEntries[] = {{.Name = "Null"}};
static const enum_definition NoChunkTypes = {"chunk_type", NoChunkEntries, 1, sizeof(u32)};

static void DraftNoChunk(struct_draft *Drafts) {
    Drafts->Size = sizeof(u32);
    PushItem(&Drafts->Members, (draft){{.Type = NoChunkTypes.Name, .Name = "Type"},
                                       TypeNamed(NoChunkTypes.Name, &NoChunkTypes),
                                       .Where = "chunk",
                                       .Role = Role_Optional});
}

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

// Adds a table to the schema, without its members yet.
static void AddTable(schema *Schema, const table_definition *Table, game_units Units) {
    static const struct {
        const char *Columns, *Type;
        u32 MaxRows;
    } Keys[] = {[KeyKind_Cell] = {" X Y", "s32", MAX_CHUNKS},
                [KeyKind_ID] = {" ID", "u32", MAX_ENTITIES},
                [KeyKind_Single] = {"", "u32", 1}};
    key_kind Kind = Table->KeyKind;
    struct_layout *New = &Schema->Tables[Schema->TableCount];
    *New = (struct_layout){Table->Name,
                           Table->Noun,
                           Table->Help,
                           .KeyKind = Kind,
                           .KeyColumns = Keys[Kind].Columns,
                           .KeyType = TypeNamed(Keys[Kind].Type, NULL),
                           .MaxRows = Keys[Kind].MaxRows,
                           .MaxID = UINT32_MAX,
                           .MaxNewID = UINT32_MAX,
                           .Units = Units};
    New->TableName = NameTextTable(Schema, Literal(""), Table->Name);
    if (Schema->TableCount++ >= BUILT_IN_TABLE_COUNT)
        New->TablePrefix = TextOf(PushFormat(&Schema->Arena, "%s_", New->TableName.Data));
    CheckTableNames(Schema, New);
}

static void NameStructs(schema_builder *Builder) {
    schema *Schema = Builder->Schema;
    for (u32 Index = 0; Index < Schema->Game.StructCount; Index++) {
        const struct_definition *Struct = &Schema->Game.Structs[Index];
        const char *Name =
            TextOf(Struct->Name).Size ? Struct->Name : PushFormat(&Schema->Arena, "Structs[%u]", Index);
        struct_layout *Layout = &Builder->ItemLayouts[Index];
        *Layout = (struct_layout){Name, Name, .KeyKind = KeyKind_Single, .Size = Struct->Size};
        Builder->Structs[Index].Name = Name;
        Schema->Types.StructCount++;
        value_type Type;
        if (!IsIdentifier(TextOf(Struct->Name)))
            AddMistake(Schema, Name,
                       "a struct in Structs needs a C name as its Name, for type strings to use");
        else if (!Struct->MemberCount)
            AddMistake(
                Schema, Name,
                "a struct in Structs needs at least one member; describe one, or leave the struct out");
        else if (Struct->Size && FindValueType(&Schema->Types, TextOf(Name), 0, &Type, &(problem){""}) &&
                 Type.Struct != Layout)
            AddMistake(
                Schema, Name,
                "a built-in type, an enum or an earlier struct has this name too; give the struct another Name");
    }
}

static void BuildTable(schema_builder *Builder, table_id ID, const table_definition *Table,
                       struct_draft *Drafts) {
    schema *Schema = Builder->Schema;
    struct_layout *Layout = &Schema->Tables[ID];
    Drafts->Name = Table->Struct.Name ? Table->Struct.Name : Table->Noun;
    DraftStruct(Builder, Table->Struct, Drafts);
    if (ID == Table_Chunks && !HasChunks(Schema))
        DraftNoChunk(Drafts);
    AssignRoles(Schema, ID, Table, Drafts);
    FillLayout(Schema, Layout, Drafts, true);
    LinkRoles(Layout);
    if (!Schema->Mistakes.Count)
        MirrorToStruct(Layout, Layout->Defaults);
}

static void LimitNewIDs(schema *Schema, const struct_layout *Layout) {
    for (u32 Index = 0; Index < Layout->MemberCount; Index++) {
        const value_type *Type = &Layout->Members[Index].Type;
        u32 *Limit = Type->Kind == Kind_Reference ? &Schema->Tables[Type->Target].MaxNewID : NULL;
        if (Limit)
            *Limit = (u32)Minimum(*Limit, HighestInteger(Type));
    }
}

static void BuildStructs(schema_builder *Builder, const table_definition *Tables) {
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
    CheckArray(Schema, "Presets", Game->Presets != NULL, &Game->PresetCount);
    CheckArray(Schema, "ClassicActors", Game->ClassicActors != NULL, &Game->ClassicActorCount);
    if (Game->PaletteGroups && !Game->PaletteGroupCount)
        AddMistake(Schema, "PaletteGroups", "the game gives the array, but no PaletteGroupCount; set both");
    CheckArray(Schema, "PaletteGroups", Game->PaletteGroups != NULL, &Game->PaletteGroupCount);
    NarrowNegativeEntries(Schema);

    u32 Count = BUILT_IN_TABLE_COUNT + Game->TableCount + Extensions->TableCount;
    schema_builder Builder = {Schema, PushArray(&Schema->Arena, struct_draft, Game->StructCount),
                              PushArray(&Schema->Arena, struct_layout, Game->StructCount)};
    Schema->Tables = PushArray(&Schema->Arena, struct_layout, Count);
    const char **TableNames = PushArray(&Schema->Arena, const char *, Count);
    Schema->Types = (type_scope){.Enums = Game->Enums,
                                 .EnumCount = Game->EnumCount,
                                 .ItemTypes = Extensions->ItemTypes,
                                 .ItemTypeCount = Extensions->ItemTypeCount,
                                 .Structs = Game->Structs,
                                 .StructLayouts = Builder.ItemLayouts,
                                 .TableNames = TableNames,
                                 .TableCount = Count};
    const table_definition *Tables = DefineTables(Schema, Extensions, Count);
    game_units Units = CheckUnits(Schema);
    CheckEnums(Schema);
    // All tables get their names first, so that no member's text table can take one of them.
    for (table_id Table = 0; Table < Count; Table++) {
        AddTable(Schema, &Tables[Table], Units);
        TableNames[Table] = Tables[Table].KeyKind == KeyKind_ID ? Tables[Table].Name : NULL;
    }
    NameStructs(&Builder);
    BuildStructs(&Builder, Tables);
    ReadResizableTypes(Schema);
    return !Schema->Mistakes.Count || Fail(Problem, "%s", Schema->Mistakes.Items[0].Data);
}

b32 BuildSchema(schema *Schema, const game *Game, problem *Problem) {
    return BuildExtendedSchema(Schema, Game, &(schema_extensions){0}, Problem);
}
