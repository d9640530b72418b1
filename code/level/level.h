// A level in memory: rows of the game's own structs for each table of the schema, and all else its file held.
//
// File readers fill a new level through the functions here. Once it is open, only ApplyEdit changes it.
#pragma once

#include "level/kept.h"
#include "level/store/walks.h"

#define MAX_COORDINATE 16000000       // Below 2^24, so an r32 holds every cell exactly.
#define MAX_TABLE_SIZE ((u64)4 << 30) // The bytes of all rows of one table.
#define SINGLE_KEY 0                  // The key of a single table's row. No other row has it.

// The next types hold what a level derives from its rows, and ApplyEdit keeps up to date.

// See bounds.c. Range holds every row. It is the smallest that does, as long as no count in Touching is 0.
typedef struct {
    b32 IsTracked;
    cell_range Range;
    u32 Touching[4]; // How many rows touch the left, right, top and bottom edge.
    u64 Held; // The key of the row that was last moved, or 0. Range leaves it out, as it may move again.
} table_bounds;

typedef enum { Chain_Block, Chain_Cell, Chain_KindCount } chain_kind;

// An entity's place in two linked lists: that of its block, and that of its cell. Links are indices, or 0.
typedef struct {
    u32 ID; // 0 in a free node.
    u32 Type;
    u32 Previous[Chain_KindCount], Next[Chain_KindCount];
    b32 IsLarge; // It is larger than a block.
    cell Cell;   // The nearest.
    cell_range Under, Filled;
} entity_node;

// See spatial.h.
typedef struct {
    b32 IsBuilt;
    array_of(entity_node) Nodes;
    u32 FirstFreeNode;
    key_map FirstInChain[Chain_KindCount];
    u32 ScalesUsed;          // A bit for each scale of cell chains, other than 0, that has had an entity.
    key_map Referrers;       // Its keys are the entities that refer to any row.
    key_map ReferenceCounts; // A target to the number of references to it. See references.h.
    key_map LastReferrers;   // A target to the entity that last began to refer to it, and may still.
    b32 CountsTypes;         // From the first call of CountEntitiesOfType on.
    key_map TypeCounts;
} entity_index;

typedef struct {
    table_id Table;
    b32 Existed; // Before the change.
    u64 Key;
    cell Was;          // The row's cell before the change, if it had one.
    cell_range Filled; // Likewise, all the cells that it was in.
} touched_row;

// See the section on changes.c below.
typedef struct {
    touched_row *Ring; // Indexed by the revision that each change started from.
    u64 Start, End;    // The revisions between which no change is missing.
} change_feed;

// See access/key_list.h. It uses IDs or Cells, by the table's kind of key. A zeroed list is ready for use.
typedef struct {
    u32_array IDs;
    array_of(play_cell) Cells;
    u64 ListedAt;      // The level's revision when it was last right, plus one.
    keyed_array Order; // Scratch memory.
} key_list;

static inline void FreeKeyList(key_list *List) {
    FreeItems(&List->IDs);
    FreeItems(&List->Cells);
    FreeItems(&List->Order);
    List->ListedAt = 0;
}

typedef struct {
    const struct_layout *Layout;
    row_store Rows;
    table_bounds Bounds;
    u32 HighestID; // That any row has had or been promised, if the rows have IDs.
    u64 ChangedAt; // The level's revision after the last edit of this table, or 0.
    key_list List; // Made when the game first asks for it.
    array_of(kept_column) Kept;
    key_map KeptByName;    // A column's NameHash to its index, plus one.
    key_map LastKeptValue; // A row's key to the start of its chain of kept values.
} level_table;

enum {
    Attached_Tilesets,
    Attached_RuleTiles,
    Attached_Images,
    Attached_ArtPatches,
    Attached_GameArt,
    Attached_Count
};

struct level {
    const schema *Schema; // The game's or, once a table has been added, the level's own copy.
    level_table *Tables;
    u32 TableCount;
    u64 LayerCellCount; // The rows of all the layers' tables.
    value_pool Pool;
    array_of(kept_value) KeptValues;
    array_of(note) Notes;
    entity_index Index;
    u64 Revision; // Grows with every edit.
    change_feed Changes;
    value_parser Parser;
    arena Arena;
    arena TableArena; // Holds the copy of the schema.
    buffer Folder;    // Where the level's file is, for finding its art. It may be empty.
    buffer File;      // Its name there, for finding it in its world: "cave.omm" or "set.txt/3".
    attachment *Attached[Attached_Count]; // What tiles/ and scene/ have worked out from the level.

    // See access/queries.c.
    struct stage *Stage;        // Set while the game's rules or one of its tools may write.
    struct read_tracker *Reads; // Set while its Validate runs.
};

// With another level's Schema, the new one has the same tables under the same table_ids.
internal level *NewLevel(const schema *Like);
internal table_id AddLevelTable(level *Level, struct_layout Layout); // It moves the level's Tables.
internal void FreeLevel(level *Level);
// Sets Folder and File. Entry counts from 1 in a collection of several levels, and is otherwise 0.
internal void SetLevelAddress(level *Level, text Path, u32 Entry);
internal void CopyLevelAddress(level *To, const level *From);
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
        return Layout->KeyKind == KeyKind_ID ? Key >= 1 && Key <= Layout->MaxID : Key == SINGLE_KEY;
    return RangeContains((cell_range){{-MAX_COORDINATE, -MAX_COORDINATE}, {MAX_COORDINATE, MAX_COORDINATE}},
                         CellOfKey(Key));
}

internal b32 CheckRowKey(const struct_layout *Layout, u64 Key, problem *Problem);
// Refuses a position or a size beyond MAX_COORDINATE cells.
internal b32 CheckValueLimits(const struct_layout *Layout, const member *Member, const u8 *Value,
                              problem *Problem);
// Whether the table can take Count more rows, by their number and size, and by the cells of all layers.
internal b32 CheckRoomForRows(const level *Level, table_id Table, u64 Count, problem *Problem);
// Only the last of those. Table is named in the message.
internal b32 CheckRoomForCells(const level *Level, table_id Table, u64 Count, problem *Problem);

internal void ExpectRows(level *Level, table_id Table, u32 Count); // Allocates room for them all at once.
// Adds a row of defaults. Fails, with null, on a key that is taken or out of range, and on a full table.
internal u8 *AddRow(level *Level, table_id Table, u64 Key, problem *Problem);
// A much faster way to add rows for rising keys. It adds rows for the first few of Count keys, at least one,
// and sets Count to their number. Those rows lie side by side, the store's Stride apart. It returns the
// first, or null if AddRow fails on the first key.
internal u8 *AddRows(level *Level, table_id Table, const u64 *Keys, u32 *Count, problem *Problem);
// The same for a batch of keys that are free and valid, in a table that has room.
internal u8 *AddBatchOfRows(level *Level, table_id Table, key_batch Keys);
internal void RemoveBatchOfRows(level *Level, table_id Table, key_batch Keys); // All of them must exist.
internal void StoreKey(const struct_layout *Layout, u64 Key, u8 *Row);         // Fills in the ID, or X and Y.
// Call this after writing to rows without ApplyEdit, so that the game sees the values. See `mirror`.
internal void MirrorLevel(level *Level);

// The name of the row's type, or else the table's noun.
internal text TypeNameOf(const level *Level, table_id Table, const u8 *Row);

typedef struct {
    char Text[96];
} row_name;

// For messages: "Philosopher 3", "entity 9", "chunk (1, -2)" or "the level".
internal row_name NameRow(const level *Level, table_id Table, u64 Key);

// changes.c: the rows that the latest edits touched, so that a cache can follow the level without a walk.
//
//     change_walk Walk;
//     if (!BeginChanges(Level, Cache->Revision, &Walk))
//         Rebuild(Cache);
//     while (NextChange(&Walk))
//         Refresh(Cache, Walk.Change.Table, Walk.Change.Key);
//     Cache->Revision = Level->Revision;

#define CHANGES_KEPT (1 << 16)

typedef struct {
    touched_row Change; // The row may have been added, changed or removed, and may come again.

    const level *Level;
    u64 Revision;
} change_walk;

// False, and the walk is empty, if the level no longer knows all that happened after that revision. Only a
// level whose entity index is built keeps track.
internal b32 BeginChanges(const level *Level, u64 Since, change_walk *Walk);
internal b32 NextChange(change_walk *Walk);

// ApplyEdit calls this before each change. It adds one to the revision for each row. Changing the revision in
// any other way makes every reader start over. Row is the first of the rows, or null if they are new.
internal void NoteChanges(level *Level, table_id Table, key_batch Keys, const u8 *Row);

// Returns a row, which the caller releases, with a bit set wherever any row differs from the defaults. A
// member with no such bit needs no pass over the table, which saves about 5% of converting a big level.
internal u8 *FindBitsInUse(const level *Level, table_id Table);

static inline b32 HasBitsInUse(const u8 *Bits, const member *Member) {
    u8 Any = 0;
    for (u32 At = 0; At < ValueSize(&Member->Type); At++)
        Any |= Bits[Member->Offset + At];
    return Any != 0;
}
