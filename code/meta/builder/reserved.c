// Adds the tables for tile art and worlds to a schema, after the game's, and the layouts of the layers'
// cells.
#include "meta/builder/builder.h"
#include "meta/leaves.h"

#define ART_STRUCT_COUNT 5

typedef struct {
    const char *Name, *Noun;
    const char *Target; // What ref_to calls it in art_rows.h.
    key_kind KeyKind;
    u32 MaxID;
} reserved_name;

static const reserved_name ReservedNames[RESERVED_TABLE_COUNT] = {
    {"art_frame", "frame", NULL, KeyKind_Single, 0},
    {"art_layers", "layer", "layers", KeyKind_ID, UINT16_MAX},
    {"art_tilesets", "tileset", "tilesets", KeyKind_ID, TABULA_MAX_TILESETS},
    {"tileset_sheet", "sheet", NULL, KeyKind_Single, 0},
    {"tileset_tiles", "tile", NULL, KeyKind_ID, TABULA_MAX_TILE_NUMBER},
    {"tileset_terrains", "terrains", "terrains", KeyKind_ID, UINT32_MAX},
    {"tileset_groups", "group", "rule_groups", KeyKind_ID, UINT32_MAX},
    {"tileset_rules", "rule", NULL, KeyKind_ID, UINT32_MAX},
    {"tileset_values", "values", NULL, KeyKind_ID, UINT32_MAX},
    {"tileset_data", "tile", NULL, KeyKind_ID, TABULA_MAX_TILE_NUMBER},
    {"world_header", "world", NULL, KeyKind_Single, 0},
    {"world_levels", "level", NULL, KeyKind_ID, UINT32_MAX},
    {"play_state", "play", NULL, KeyKind_Single, 0},
    {"play_progress", "progress", NULL, KeyKind_Single, 0},
};

// The rows of these two are the game's structs.
static b32 HoldsGamesStruct(u32 Index) {
    return Index == Art_TileData || Index == Art_TableCount + (u32)World_Progress;
}

static b32 DoesTextTableStartWith(const schema *Schema, text Start) {
    b32 Starts = false;
    for (table_id Table = 0; Table < Schema->FirstArtTable; Table++) {
        Starts |= StartsWith(Schema->Tables[Table].TableName, Start);
        ForEachMember(Member, &Schema->Tables[Table])
            Starts |= StartsWith(Member->TableName, Start) || StartsWith(Member->FormerTableName, Start);
    }
    return Starts;
}

// A game that already uses one of these names keeps it.
static const char *FreeReservedName(schema *Schema, const char *Name) {
    b32 IsTaken = DoesTextTableStartWith(Schema, NameTextTable(Schema, Literal(""), Name));
    return IsTaken ? PushFormat(&Schema->Arena, "tabula_%s", Name) : Name;
}

static void BuildOneTable(schema_builder *Builder, table_id Table, const table_definition *Definition) {
    struct_draft Drafts = {0};
    BuildTable(Builder, Table, Definition, &Drafts);
    CheckTypeLists(Builder->Schema, &Builder->Schema->Tables[Table], &Drafts);
    FreeDrafts(&Drafts);
}

// Tabula's own enums and structs are in a scope of their own, so that the game's names cannot collide.
static type_scope ArtScope(schema *Schema, const struct_layout *ItemLayouts) {
    const enum_definition Enums[] = {Describe_tile_order(), Describe_layer_kind(), Describe_terrain_kind(),
                                     Describe_checker_mode()};
    const struct_definition Structs[] = {Describe_grid_value(), Describe_tile_frame(), Describe_terrain(),
                                         Describe_tile_terrain(), Describe_rule_choice()};
    _Static_assert(ArrayCount(Structs) == ART_STRUCT_COUNT, "The builder has room for each struct.");
    const char **Targets = PushArray(&Schema->Arena, const char *, Schema->TableCount);
    for (u32 Index = 0; Index < RESERVED_TABLE_COUNT; Index++)
        Targets[Schema->FirstArtTable + Index] = ReservedNames[Index].Target;
    return (type_scope){.Enums = memcpy(PushBytes(&Schema->Arena, sizeof(Enums)), Enums, sizeof(Enums)),
                        .EnumCount = ArrayCount(Enums),
                        .Structs =
                            memcpy(PushBytes(&Schema->Arena, sizeof(Structs)), Structs, sizeof(Structs)),
                        .StructLayouts = ItemLayouts,
                        .StructCount = ArrayCount(Structs),
                        .TableNames = Targets,
                        .TableCount = Schema->TableCount};
}

static void BuildTabulasTables(schema *Schema, const table_definition *Tables) {
    struct_draft Structs[ART_STRUCT_COUNT] = {0};
    schema_builder Builder = {Schema, Structs, PushArray(&Schema->Arena, struct_layout, ART_STRUCT_COUNT)};
    type_scope GamesScope = Schema->Types;
    Schema->Types = ArtScope(Schema, Builder.ItemLayouts);
    NameStructs(&Builder);
    for (u32 Index = 0; Index < RESERVED_TABLE_COUNT; Index++)
        if (!HoldsGamesStruct(Index))
            BuildOneTable(&Builder, Schema->FirstArtTable + Index, &Tables[Index]);
    for (u32 Index = 0; Index < ART_STRUCT_COUNT; Index++)
        FreeDrafts(&Structs[Index]);
    Schema->Types = GamesScope;
}

// Their rows have their sizes, and are all zero.
static void BuildBlankTables(schema *Schema, const table_definition *Tables) {
    static u8 Zeros[sizeof(union {
        art_frame Frame;
        tileset_sheet Sheet;
        world_header Header;
        play_state State;
    })];
    for (u32 Index = 0; Index < RESERVED_TABLE_COUNT; Index++) {
        if (HoldsGamesStruct(Index))
            continue;
        struct_layout *Layout = &Schema->Tables[Schema->FirstArtTable + Index];
        Layout->Size = Layout->StructSize = Tables[Index].Struct.Size;
        Layout->Members = Schema->Tables[Table_Settings].Members;
        Layout->Defaults = Layout->KeyKind == KeyKind_Single ? Zeros : NULL;
    }
}

static void AddCellKind(schema_builder *Builder, table_definition Table) {
    AddTable(Builder->Schema, &Table, Builder->Schema->Tables[Table_Chunks].Units);
    BuildOneTable(Builder, Builder->Schema->TableCount - 1, &Table);
}

static void AddGamesGrid(schema_builder *Builder, const tabula_grid_definition *Grid) {
    schema *Schema = Builder->Schema;
    text Name = TextOf(Grid->Name);
    b32 IsFree = IsIdentifier(Name) && Name.Data[0] != '_' && !IsDigit(Name.Data[Name.Size - 1]) &&
                 Name.Data[Name.Size - 1] != '_' && !FindTable(Schema, Name, &(table_id){0});
    if (IsFree)
        AddCellKind(Builder,
                    (table_definition){Grid->Name, "cell", KeyKind_Cell, Grid->Struct,
                                       .Type = Grid->Type ? Grid->Type : "Type", .Help = Grid->Help});
    else
        AddMistake(Schema, PushFormat(&Schema->Arena, "the grid '%.*s'", Spread(Name)),
                   "its Name must be a C name that starts and ends with a letter, and that no table or other "
                   "grid has. The names tiles and grid are taken");
}

// These are built as tables, and then left in the array beyond its count.
static void BuildCellKinds(schema_builder *Builder) {
    static const member_definition Tile = {.Type = "tabula_tile", .Name = "Tile"};
    static const member_definition Number = {.Type = "u16", .Name = "Value"};
    schema *Schema = Builder->Schema;
    u32 TableCount = Schema->TableCount;
    AddCellKind(Builder,
                (table_definition){"tiles", "tile", KeyKind_Cell,
                                   .Struct = {sizeof(tabula_tile), &Tile, 1, NULL}, .Value = Tile.Name});
    AddCellKind(Builder, (table_definition){"grid", "cell", KeyKind_Cell,
                                            .Struct = {sizeof(u16), &Number, 1, NULL}, .Value = Number.Name});
    for (u32 Index = 0; Index < Schema->Game.GridCount; Index++)
        AddGamesGrid(Builder, &Schema->Game.Grids[Index]);
    Schema->CellKinds = Schema->Tables + TableCount;
    Schema->CellKindCount = Schema->TableCount - TableCount;
    Schema->TableCount = TableCount;
}

static b32 IsReferenceMember(const member *Member) {
    return Member->Type.Kind == Kind_Reference;
}

// Why says what keeps the struct from referring to a level's rows.
static void BuildGamesStruct(schema_builder *Builder, table_id Table, table_definition Definition,
                             const char *DefaultName, const char *Why) {
    schema *Schema = Builder->Schema;
    const char *Name = Definition.Struct.Name = Definition.Struct.Name ? Definition.Struct.Name : DefaultName;
    BuildOneTable(Builder, Table, &Definition);
    ForEachMember(Member, &Schema->Tables[Table])
        if (HasLeafMember(Member, IsReferenceMember))
            AddMistake(Schema, PushFormat(&Schema->Arena, "%s member %s", Name, Member->Name.Data), "%s",
                       Why);
}

void BuildReservedTables(schema_builder *Builder, b32 WithMembers) {
    schema *Schema = Builder->Schema;
    const struct_definition Structs[RESERVED_TABLE_COUNT] = {
        Describe_art_frame(),   Describe_layer_row(),   Describe_tileset_link(), Describe_tileset_sheet(),
        Describe_tile_row(),    Describe_terrain_set(), Describe_rule_group(),   Describe_rule_row(),
        Describe_value_group(), Schema->Game.TileData,  Describe_world_header(), Describe_world_level(),
        Describe_play_state(),  Schema->Game.Progress};
    table_definition Tables[RESERVED_TABLE_COUNT];
    Schema->FirstArtTable = Schema->TableCount;
    for (u32 Index = 0; Index < RESERVED_TABLE_COUNT; Index++) {
        const reserved_name *Name = &ReservedNames[Index];
        Tables[Index] = (table_definition){FreeReservedName(Schema, Name->Name), Name->Noun, Name->KeyKind,
                                           Structs[Index], .Type = Index == Art_Layers ? "Kind" : NULL};
        AddTable(Schema, &Tables[Index], Schema->Tables[Table_Chunks].Units);
    }
    if (WithMembers)
        BuildTabulasTables(Schema, Tables);
    else
        BuildBlankTables(Schema, Tables);
    BuildGamesStruct(
        Builder, ArtTable(Schema, Art_TileData), Tables[Art_TileData], "TileData",
        "a tileset is shared between levels, so it cannot refer to their rows; use a name or an enum instead");
    BuildGamesStruct(
        Builder, WorldTable(Schema, World_Progress), Tables[Art_TableCount + (u32)World_Progress], "Progress",
        "it goes from level to level, so it cannot refer to their rows; use a level_link instead");
    for (u32 Index = 0; Index < RESERVED_TABLE_COUNT; Index++) {
        struct_layout *Layout = &Schema->Tables[Schema->FirstArtTable + Index];
        if (Layout->KeyKind == KeyKind_ID)
            Layout->MaxNewID = Layout->MaxID = Minimum(Layout->MaxID, ReservedNames[Index].MaxID);
    }
    Schema->Tables[ArtTable(Schema, Art_Layers)].MaxRows = MAX_LAYERS;
    Schema->Tables[WorldTable(Schema, World_Levels)].MaxRows = MAX_WORLD_LEVELS;
    BuildCellKinds(Builder);
}
