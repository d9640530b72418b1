// A level in memory: three tables whose rows are the game's own structs, and whatever else its file held.
//
// File readers fill a new level through the functions here. Once it is open, only ApplyEdit changes it.
#pragma once

#include "base/geometry.h"
#include "level/store/row_store.h"
#include "meta/schema.h"
#include "meta/value_text.h"

#define MAX_CHUNKS (1 << 24)
#define MAX_ENTITIES (1 << 22)
#define MAX_COORDINATE 16000000 // Below 2^24, so an r32 holds every cell exactly.
#define MAX_KEPT_COLUMNS 65536

// A member that a file has and the game lacks or does not save. Its values stay text, and follow their rows.
typedef struct {
    text Name, TableName;
    table_id Table;
    u64 NameHash;
    key_map Values; // A row's key to an index into the level's KeptValues, plus one.
} kept_column;

// A row's kept values form a chain, so that the columns in which it has none cost nothing.
typedef struct {
    text Text;
    u64 NameHash; // Of its column.
    u32 Earlier;  // An index plus one. A value that has been replaced stays in the chain.
} kept_value;

// A line of a text file that is not data, and where it goes. The numbers are stored in binary files.
typedef enum {
    Note_Top = 0,
    Note_AboveHeader = 1,
    Note_AboveRow = 2,
    Note_StrayRow = 3, // The value of a member for a row that does not exist.
    Note_AfterRow = 4, // On the row's own line.
    Note_TableEnd = 5,
    Note_UnknownTable = 6, // Its header and all its lines.
    Note_Bottom = 7,
    Note_KindCount,
} note_kind;

// A note outlives its row: it is written where that key would be.
typedef struct {
    note_kind Kind;
    table_id Table;
    text Member; // Whose text table it is in. Empty for CHUNKS and ENTITIES.
    u64 Key;
    text Text;
} note;

// See bounds.h. The range holds every row, and is the smallest that does while some row touches each edge.
typedef struct {
    b32 IsTracked;
    cell_range Range;
    u32 Touching[4]; // Left, right, top, bottom.
    u64 Held;        // The entity that was last moved is left out, as it may move again. Or 0.
} table_bounds;

typedef struct {
    const struct_layout *Layout;
    row_store Rows;
    table_bounds Bounds;
    array_of(kept_column) Kept;
    key_map KeptByName;    // A column's NameHash to its index, plus one.
    key_map LastKeptValue; // A row's key to the start of its chain.
} level_table;

typedef enum { Chain_Block, Chain_Cell, Chain_KindCount } chain_kind;

// An entity's place in the chains of its block and of its cell. Nodes go by their index, and 0 is none.
typedef struct {
    u32 ID;
    u32 Previous[Chain_KindCount], Next[Chain_KindCount];
    cell Cell;
    cell_range Under;
} entity_node;

// See spatial.h.
typedef struct {
    b32 IsBuilt;
    array_of(entity_node) Nodes;
    u32 FirstFreeNode;
    key_map FirstInChain[Chain_KindCount];
    key_map Referrers;                      // The entities that refer to any other.
    key_map ReferenceCounts, LastReferrers; // See references.h.
} entity_index;

typedef struct {
    table_id Table;
    b32 Existed;
    u64 Key;
    cell Was; // The cell of a chunk, or of an entity that existed, before the change.
} touched_row;

// See changes.h.
typedef struct {
    touched_row *Ring; // By the revision that each change started from.
    u64 Start, End;    // The revisions between which none is missing.
} change_feed;

struct level {
    const schema *Schema;
    level_table Tables[Table_Count];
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
// Empties a level that only holds chunks for a while, so that the next ones need no new memory.
internal void ClearChunks(level *Level);

// Sorts by X, then Y.
static inline u64 KeyOfCell(cell Cell) {
    return (u64)((u32)Cell.X ^ 0x80000000U) << 32 | ((u32)Cell.Y ^ 0x80000000U);
}

static inline cell CellOfKey(u64 Key) {
    return (cell){(s32)((u32)(Key >> 32) ^ 0x80000000U), (s32)((u32)Key ^ 0x80000000U)};
}

static inline const u8 *FindRow(const level *Level, table_id Table, u64 Key) {
    return FindStoredRow(&Level->Tables[Table].Rows, Key);
}

static inline u32 CountRows(const level *Level, table_id Table) {
    return Level->Tables[Table].Rows.Count;
}

static inline v2 PosOf(const level *Level, const u8 *Entity) {
    return LoadVector(Entity + Level->Schema->Pos->Offset);
}

static inline cell CellOfEntity(const level *Level, const u8 *Entity) {
    return NearestCell(PointOf(PosOf(Level, Entity)));
}

static inline v2 DimOf(const level *Level, const u8 *Entity) {
    v2 Dim = LoadVector(Entity + Level->Schema->Dim->Offset);
    return (v2){fabsf(Dim.X), fabsf(Dim.Y)};
}

static inline b32 IsKeyInRange(table_id Table, u64 Key) {
    if (Table != Table_Chunks)
        return Table == Table_Entities ? Key >= 1 && Key <= UINT32_MAX : Key == 0;
    return RangeContains((cell_range){{-MAX_COORDINATE, -MAX_COORDINATE}, {MAX_COORDINATE, MAX_COORDINATE}},
                         CellOfKey(Key));
}

internal const char *KeyColumnsOf(table_id Table);    // " ID", " X Y" or "".
internal b32 IsColumnName(table_id Table, text Name); // One word, and not that of a key.
internal b32 CheckKey(table_id Table, u64 Key, problem *Problem);
internal b32 CheckLimits(const level *Level, const member *Member, const u8 *Value, problem *Problem);

internal b32 CheckRoomForRows(const level *Level, table_id Table, u32 Count, problem *Problem);

internal void ExpectRows(level *Level, table_id Table, u32 Count); // Makes room for them at once.
// Adds a row of defaults. Fails, with null, on a key that is taken or past a limit.
internal u8 *AddRow(level *Level, table_id Table, u64 Key, problem *Problem);
// The same for a whole strip, which must be new, in range and within the limits. Returns its first row.
internal u8 *AddStripOfRows(level *Level, table_id Table, u64 FirstKey, u64 Present);

static inline b32 IsDefault(const level *Level, table_id Table, const member *Member, const u8 *Row) {
    const u8 *Default = Level->Tables[Table].Layout->Defaults + Member->Offset;
    return ValuesMatch(&Level->Pool, &Member->Type, Row + Member->Offset, Default);
}

// Most members are at their default in every row. One pass finds those, and saves a pass for each. The caller
// releases the result.
internal u8 *FindMembersInUse(const level *Level, table_id Table);
internal b32 MayBeInUse(const u8 *InUse, const member *Member);

internal u64 HashName(text Name); // The same for all names that NamesMatch.
internal kept_column *FindKeptColumn(const level *Level, table_id Table, text Name);
// Returns the column, adding it if need be, or null past the limit. TableName may be empty. Moves the others.
internal kept_column *KeepColumn(level *Level, table_id Table, text Name, text TableName, problem *Problem);
#define UNSAVED_HINT " (the member has Member_NotSaved or Member_InPlay)"
// Ends a warning about a kept column. It is empty, unless the game has such a member and does not save it.
internal const char *HintAtUnsaved(const level *Level, table_id Table, text Name);
internal void SwapKeptColumns(level *Level, kept_column *A, kept_column *B); // Of one table.
// In both, a null Data means that the row has no value.
internal text GetKeptValue(const level *Level, const kept_column *Column, u64 Key);
internal void SetKeptValue(level *Level, kept_column *Column, u64 Key, text Value);

internal void ClearKeptValues(level *Level, table_id Table, u64 Key);

// Visits a row's kept values, in no particular order. Values may be removed meanwhile.
//
//     for (kept_walk Walk = BeginKeptWalk(Level, Table, Key); NextKeptValue(&Walk);)
typedef struct {
    const level *Level;
    table_id Table;
    u64 Key;
    u32 Next;
    const kept_column *Column;
    text Value;
} kept_walk;

internal kept_walk BeginKeptWalk(const level *Level, table_id Table, u64 Key);
internal b32 NextKeptValue(kept_walk *Walk);
// Replaces Columns with the indices, as keys and in order, of those in which the row has a value.
internal void ListKeptColumns(const level *Level, table_id Table, u64 Key, keyed_array *Columns);

internal void AddNote(level *Level, note Note); // Copies its texts.

// Stands for the names of the members and enum values that the level holds and the game does not know.
internal u64 HashUnknown(const level *Level);

internal text TypeNameOf(const level *Level, table_id Table, const u8 *Row);

typedef struct {
    char Text[96];
} row_name;

// For messages: "Philosopher 3", "entity 9", "chunk (1, -2)" or "the level".
internal row_name NameRow(const level *Level, table_id Table, u64 Key);
