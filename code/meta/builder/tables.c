// Adds one table to a schema: first its name, which type strings may use, and later its members.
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

void AddTable(schema *Schema, const table_definition *Table, game_units Units) {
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
    NoteName(Schema, NULL, New->TableName);
    if (Schema->TableCount++ >= BUILT_IN_TABLE_COUNT)
        New->TablePrefix = TextOf(PushFormat(&Schema->Arena, "%s_", New->TableName.Data));
}

void NameStructs(schema_builder *Builder) {
    schema *Schema = Builder->Schema;
    u32 Count = Schema->Types.StructCount;
    Schema->Types.StructCount = 0;
    for (u32 Index = 0; Index < Count; Index++) {
        const struct_definition *Struct = &Schema->Types.Structs[Index];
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

void BuildTable(schema_builder *Builder, table_id ID, const table_definition *Table, struct_draft *Drafts) {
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
