// A level in memory: a table of rows for each table of the schema, and whatever else its file held. The rows
// are the game's own structs.
//
// File readers fill a new level through the functions here. Once it is open, only ApplyEdit changes it.
#pragma once

#include "level/derived.h"
#include "level/kept.h"
#include "level/notes.h"
#include "level/store/walks.h"
#include "meta/value_text.h"

#define MAX_COORDINATE 16000000 // Below 2^24, so an r32 holds every cell exactly.
#define SINGLE_KEY 0            // The key of a single table's row. No other row has it.

typedef struct {
    const struct_layout *Layout;
    row_store Rows;
    table_bounds Bounds;
    array_of(kept_column) Kept;
    key_map KeptByName;    // A column's NameHash to its index, plus one.
    key_map LastKeptValue; // A row's key to the start of its chain of kept values.
} level_table;

struct level {
    const schema *Schema;
    level_table *Tables;
    u32 TableCount;
    value_pool Pool;
    array_of(kept_value) KeptValues;
    array_of(note) Notes;
    entity_index Index;
    u64 Revision; // Grows with every edit.
    change_feed Changes;
    value_parser Parser;
    arena Arena;
};

internal level *NewLevel(const schema *Schema);
internal void FreeLevel(level *Level);
// Empties a scratch level that has rows in only this table, and keeps its memory for the next rows.
internal void ClearScratchLevel(level *Level, table_id Table);

static inline const struct_layout *LayoutOf(const level *Level, table_id Table) {
    return Level->Tables[Table].Layout;
}

static inline const u8 *FindRow(const level *Level, table_id Table, u64 Key) {
    return FindStoredRow(&Level->Tables[Table].Rows, Key);
}

static inline u32 CountRows(const level *Level, table_id Table) {
    return Level->Tables[Table].Rows.Keys.Count;
}

static inline b32 IsDefault(const level *Level, table_id Table, const member *Member, const u8 *Row) {
    const u8 *Default = LayoutOf(Level, Table)->Defaults + Member->Offset;
    return ValuesMatch(&Level->Pool, &Member->Type, Row + Member->Offset, Default);
}

// The cell that is nearest to a row's position.
static inline cell CellOfRow(const struct_layout *Layout, const u8 *Row) {
    return NearestCell(PointOf(RowPosition(Layout, Row)));
}

static inline v2 PosOf(const level *Level, const u8 *Entity) {
    return RowPosition(LayoutOf(Level, Table_Entities), Entity);
}

static inline cell CellOfEntity(const level *Level, const u8 *Entity) {
    return CellOfRow(LayoutOf(Level, Table_Entities), Entity);
}

// An entity's size, without signs.
static inline v2 DimOf(const level *Level, const u8 *Entity) {
    v2 Dim = RowSize(LayoutOf(Level, Table_Entities), Entity);
    return (v2){fabsf(Dim.X), fabsf(Dim.Y)};
}

static inline b32 IsValidKey(const struct_layout *Layout, u64 Key) {
    if (Layout->KeyKind != KeyKind_Cell)
        return Layout->KeyKind == KeyKind_ID ? Key >= 1 && Key <= UINT32_MAX : Key == SINGLE_KEY;
    return RangeContains((cell_range){{-MAX_COORDINATE, -MAX_COORDINATE}, {MAX_COORDINATE, MAX_COORDINATE}},
                         CellOfKey(Key));
}

internal b32 CheckRowKey(const struct_layout *Layout, u64 Key, problem *Problem);
// Refuses a position or a size beyond MAX_COORDINATE.
internal b32 CheckValueLimits(const member *Member, const u8 *Value, problem *Problem);
internal b32 CheckRoomForRows(const level *Level, table_id Table, u32 Count, problem *Problem);

internal void ExpectRows(level *Level, table_id Table, u32 Count); // Allocates room for them all at once.
// Adds a row of defaults. Fails, with null, on a key that is taken or out of range, and on a full table.
internal u8 *AddRow(level *Level, table_id Table, u64 Key, problem *Problem);
// A much faster way to add rows for rising keys. It adds rows for the first few of Count keys, at least one,
// and sets Count to their number. Those rows lie side by side, the store's Stride apart. It returns the
// first, or null if AddRow fails on the first key.
internal u8 *AddRows(level *Level, table_id Table, const u64 *Keys, u32 *Count, problem *Problem);
// The same for a batch of keys that are free and valid, in a table that has room.
internal u8 *AddBatchOfRows(level *Level, table_id Table, key_batch Keys);

// Most optional members are at their default in every row. This finds them all in one pass over the table,
// and MayBeInUse then answers for each member. The caller releases the result.
internal u8 *FindMembersInUse(const level *Level, table_id Table);
internal b32 MayBeInUse(const u8 *InUse, const member *Member);

// The name of the row's type, or else the table's noun.
internal text TypeNameOf(const level *Level, table_id Table, const u8 *Row);

typedef struct {
    char Text[96];
} row_name;

// For messages: "Philosopher 3", "entity 9", "chunk (1, -2)" or "the level".
internal row_name NameRow(const level *Level, table_id Table, u64 Key);

// OLD: Layout->KeyColumns, IsValidKey, CheckRowKey, IsValueColumnName, AddRows
static inline const char *KeyColumnsOf(table_id Table) {
    return Table == Table_Chunks ? " X Y" : Table == Table_Entities ? " ID" : "";
}
#define OLD_LAYOUT(Table) \
    (&(struct_layout){.Name = "settings", .KeyKind = (key_kind)(Table), .KeyColumns = KeyColumnsOf(Table)})
#define IsKeyInRange(Table, Key) IsValidKey(OLD_LAYOUT(Table), Key)
#define CheckKey(Table, ...) CheckRowKey(OLD_LAYOUT(Table), __VA_ARGS__)
#define CheckLimits(Level, ...) CheckValueLimits(__VA_ARGS__)
#define IsColumnName(Table, Name) IsValueColumnName(OLD_LAYOUT(Table), Name)
static inline u8 *AddStripOfRows(level *Level, table_id Table, u64 FirstKey, u64 Present) {
    return Present ? AddBatchOfRows(Level, Table, (key_batch){FirstKey, Present}) : NULL;
}
