// The tables of a game's levels, each with its layout. The schema is built once for each load of the DLL.
#pragma once

#include "meta/layout.h"
#include "meta/world_rows.h"

#define MAX_CHUNKS (1 << 24)   // The most rows in a table that is keyed by cell.
#define MAX_ENTITIES (1 << 22) // The most rows in a table that is keyed by ID.
#define MAX_LAYERS 1024
#define MAX_LAYER_CELLS (1 << 26) // In all the layers of a level together.

typedef struct {
    const char *Name; // A C name in the plural: "waves". In upper case it names the main text table.
    const char *Noun; // A C name for one row, in messages: "wave".
    key_kind KeyKind;
    struct_definition Struct; // If it has members for the key, an ID or s32 X and Y, they are filled in.

    // Optional: the names of the members with these roles. Only a table keyed by ID can have the last three.
    const char *Type, *MainType, *Pos, *Dim, *ID;
    const char *Value;
    const char *Help;
} table_definition;

// What a schema can have beyond what the public header offers. The arrays must outlive the schema.
typedef struct {
    const table_definition *Tables;
    u32 TableCount;
    const item_type *ItemTypes;
    u32 ItemTypeCount;
    // With this, Tabula's art tables get no members, which saves a level without art most of the schema's
    // memory. It is called when a file names one of those tables, and must not return.
    void (*WhenArtIsNamed)(void);
} schema_extensions;

// Something that a higher folder caches on a level or a schema, and that is freed with it. Make this the
// first member of your struct.
typedef struct attachment {
    void (*Free)(struct attachment *Attachment);
} attachment;

#define RESERVED_TABLE_COUNT ((u32)Art_TableCount + World_TableCount)

enum { CellKind_Tiles, CellKind_Numbers, BUILT_IN_CELL_KINDS };

// The tables are the built-in ones, then the game's own, and then those reserved for art and worlds. A level
// with layers of cells has a copy of the schema, with a table for each after those.
typedef struct schema {
    game Game;
    const struct schema *Original; // Null unless this is such a copy.
    key_map AddedTables;           // Finds a copy's own tables without a search. See IndexAddedTable.
    key_map NotedNames;            // Empty once the schema is built. See NoteName.
    type_scope Types;
    struct_layout *Tables;
    u32 TableCount;
    table_id FirstArtTable;
    const struct_layout *CellKinds; // The built-in ones, and then the game's Grids.
    u32 CellKindCount;
    attachment **Tilesets;        // All copies of the schema share it. See tiles/tileset.h.
    attachment **Worlds;          // Likewise. See world/world.h.
    void (*WhenArtIsNamed)(void); // See schema_extensions.
    struct_layout State;
    value_pool Pool; // Holds the defaults. A level's pool starts as a copy, so their handles work there too.
    text_array Mistakes; // In the game's tables. Each names the struct and member, the cause and the cure.
    arena Arena;
} schema;

// These fail if the game's tables have mistakes. Problem is then the first, and the schema has them all. The
// caller frees the schema either way. They are in the folder builder.
internal b32 BuildSchema(schema *Schema, const game *Game, problem *Problem);
internal b32 BuildExtendedSchema(schema *Schema, const game *Game, const schema_extensions *Extensions,
                                 problem *Problem);
internal void FreeSchema(schema *Schema);

// Where is the struct and member, or the setting. A mistake that is already listed is not added again.
internal void AddMistake(schema *Schema, const char *Where, const char *Format, ...) PRINTF_LIKE(3, 4);
// Appends a line that counts the mistakes, and an indented line for each.
internal void AppendMistakes(buffer *Out, const schema *Schema);

// A game without a Chunk still has the table, so that a file's chunks are kept. Its only type is Null.
static inline b32 HasChunks(const schema *Schema) {
    return Schema->Game.Chunk.MemberCount > 0;
}

static inline table_id ArtTable(const schema *Schema, art_table Table) {
    return Schema->FirstArtTable + Table;
}

static inline table_id WorldTable(const schema *Schema, world_table Table) {
    return Schema->FirstArtTable + Art_TableCount + Table;
}

static inline table_id FirstLayerTable(const schema *Schema) {
    return Schema->FirstArtTable + RESERVED_TABLE_COUNT;
}

static inline b32 IsArtTable(const schema *Schema, table_id Table) {
    return Table >= Schema->FirstArtTable && Table < ArtTable(Schema, Art_TableCount);
}

// Whether Tabula has added the table to the game's, for art or for worlds.
static inline b32 IsReservedTable(const schema *Schema, table_id Table) {
    return Table >= Schema->FirstArtTable && Table < FirstLayerTable(Schema);
}

// Whether a table is one of the game's own, whose rows have IDs and no position.
static inline b32 IsOwnTable(const schema *Schema, table_id Table) {
    const struct_layout *Layout = &Schema->Tables[Table];
    return Table >= BUILT_IN_TABLE_COUNT && !IsReservedTable(Schema, Table) &&
           Layout->KeyKind == KeyKind_ID && !Layout->Pos;
}

// While a schema is built, notes a name among a layout's members or, for null, among the text tables. Returns
// whether a matching name may have been noted there before. If not, no search for a clash is needed.
internal b32 NoteName(schema *Schema, const struct_layout *Scope, text Name);
// Makes a table that only this copy of a schema has findable, in place of any earlier one of its name.
internal void IndexAddedTable(schema *Schema, table_id Table);
internal b32 FindTableOfCells(const schema *Schema, const struct_layout *Kind, u32 LayerID, table_id *Table);
// Finds a table by its TableName, in any letter case.
internal b32 FindTable(const schema *Schema, text Name, table_id *Table);
// These find a table by its Name, as the public header does. Name may be null.
static inline b32 FindTableByName(const schema *Schema, const char *Name, table_id *Table) {
    for (*Table = 0; *Table < Schema->FirstArtTable; ++*Table)
        if (DoStringsMatch(Schema->Tables[*Table].Name, Name))
            return true;
    return false;
}

static inline b32 FindTableWithIDs(const schema *Schema, const char *Name, table_id *Table) {
    return FindTableByName(Schema, Name, Table) && Schema->Tables[*Table].KeyKind == KeyKind_ID;
}

// Finds what a text table holds. Member is set to null for a main text table, such as CHUNKS.
internal b32 FindTextTable(const schema *Schema, text Name, table_id *Table, const member **Member);
// Finds the table whose TablePrefix starts the name of a text table. It is never a built-in one.
internal b32 FindTableByPrefix(const schema *Schema, text Name, table_id *Table);

// state_text.c: carries the game's State struct across a reload, as lines of "NAME TYPE VALUE". Values find
// their members by name, so the struct may have changed.
// The pool holds the enum values that the game no longer declares.
internal void AppendState(buffer *Out, const struct_layout *Layout, const u8 *State, const value_pool *Pool);

// Lines for members that the layout lacks go to Kept. Notices gets a line for each, but not again when the
// kept line comes back in a later call. Fails on a value that its member's new type cannot hold exactly.
internal b32 RestoreState(text Lines, const struct_layout *Layout, u8 *State, value_pool *Pool, buffer *Kept,
                          buffer *Notices, problem *Problem);
