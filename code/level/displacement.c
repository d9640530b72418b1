#include "level/spatial.h"

#define SMALL_STACK 64 // Entities in a cell.

b32 CannotShareCell(const level *Level, const u8 *A, const u8 *B) {
    const struct_layout *Layout = LayoutOf(Level, Table_Entities);
    const game *Game = &Level->Schema->Game;
    return Game->CanShareCell && IsKnownType(Layout, A) && IsKnownType(Layout, B) &&
           !Game->CanShareCell((const struct entity *)A, (const struct entity *)B);
}

// The entities of one cell, split into those inside the set and those outside it.
typedef struct {
    array_of(const u8 *) Inside;
    u32_array Outside;
    key_map TypesInside;
} cell_mates;

// Entities of a type that the game does not declare are left out, as they displace nothing.
static void GatherCellMates(const level *Level, const key_set *Entities, cell Cell, cell_mates *Mates) {
    Mates->Inside.Count = Mates->Outside.Count = 0;
    for (cell_walk Walk = {.Level = Level, .Cell = Cell}; NextInCell(&Walk);) {
        const u8 *Row = FindRow(Level, Table_Entities, Walk.ID);
        if (!IsKnownType(Level->Tables[Table_Entities].Layout, Row))
            continue;
        if (HasKey(Entities, Walk.ID))
            PushItem(&Mates->Inside, Row);
        else
            PushItem(&Mates->Outside, Walk.ID);
    }
}

// Asking the game about every pair from two tall stacks would take quadratic time. So this keeps only the
// first few entities of the inside stack, and one of each further type.
static void ThinOutInside(const struct_layout *Layout, cell_mates *Mates) {
    u32 Kept = 0;
    ClearMap(&Mates->TypesInside);
    for (u32 Index = 0; Index < Mates->Inside.Count; Index++) {
        const u8 *Row = Mates->Inside.Items[Index];
        if (AddMapped(&Mates->TypesInside, TypeOfRow(Layout, Row), 1) || Index < SMALL_STACK)
            Mates->Inside.Items[Kept++] = Row;
    }
    Mates->Inside.Count = Kept;
}

static b32 IsDisplaced(const level *Level, const cell_mates *Mates, const u8 *Outsider) {
    ForEach(const u8 *const, Row, &Mates->Inside)
        if (CannotShareCell(Level, *Row, Outsider))
            return true;
    return false;
}

// Lists the other entities that are in any cell of one. Past Limit of them it may stop.
static void ListMates(const level *Level, u32 ID, u32 Limit, u32_array *Out) {
    cell_range Cells = CellsOfEntity(Level, FindRow(Level, Table_Entities, ID));
    Out->Count = 0;
    if (IsOneCell(Cells)) {
        for (cell_walk Walk = {.Level = Level, .Cell = Cells.Min}; Out->Count < Limit && NextInCell(&Walk);)
            if (Walk.ID != ID)
                PushItem(Out, Walk.ID);
        return;
    }
    ListEntitiesIn(Level, Cells, Out);
    u32 Kept = 0;
    ForEach(const u32, Other, Out)
        if (*Other != ID &&
            RangesOverlap(Cells, CellsOfEntity(Level, FindRow(Level, Table_Entities, *Other))))
            Out->Items[Kept++] = *Other;
    Out->Count = Kept;
}

u32 FindClash(const level *Level, u32 ID, u32 Limit, u32_array *Scratch) {
    if (!Level->Schema->Game.CanShareCell)
        return 0;
    const u8 *Entity = FindRow(Level, Table_Entities, ID);
    ListMates(Level, ID, Limit, Scratch);
    ForEach(const u32, Other, Scratch)
        if (CannotShareCell(Level, Entity, FindRow(Level, Table_Entities, *Other)))
            return *Other;
    return 0;
}

typedef struct {
    const level *Level;
    const key_set *Entities;
    key_set Cells; // Those to search.
    key_set Displaced;
    u32_array Mates;
} room_search;

// An entity of one cell has its cell searched later. A larger one is compared with its mates at once.
static void SearchAround(room_search *Search, u32 ID, const u8 *Row) {
    const level *Level = Search->Level;
    cell_range Cells = CellsOfEntity(Level, Row);
    if (IsOneCell(Cells)) {
        AddKey(&Search->Cells, KeyOfCell(Cells.Min));
        return;
    }
    b32 IsInside = HasKey(Search->Entities, ID);
    ListMates(Level, ID, UINT32_MAX, &Search->Mates);
    ForEach(const u32, Mate, &Search->Mates) {
        const u8 *Other = FindRow(Level, Table_Entities, *Mate);
        if (!HasKey(Search->Entities, *Mate) != !IsInside &&
            CannotShareCell(Level, IsInside ? Row : Other, IsInside ? Other : Row))
            AddKey(&Search->Displaced, IsInside ? *Mate : ID);
    }
}

// Only a cell with entities both inside and outside the set matters, so only the smaller group is searched.
static void SearchSmallerGroup(room_search *Search) {
    const row_store *Store = &Search->Level->Tables[Table_Entities].Rows;
    b32 FromInside = Search->Entities->Count <= CountRows(Search->Level, Table_Entities) / 2;
    for (set_walk Walk = {.Set = Search->Entities}; FromInside && NextInSet(&Walk);) {
        const u8 *Row = FindStoredRow(Store, Walk.Key);
        if (Row)
            SearchAround(Search, (u32)Walk.Key, Row);
    }
    for (row_walk Walk = BeginUnorderedWalk(Store); !FromInside && NextRow(&Walk);)
        if (!HasKey(Search->Entities, Walk.Key))
            SearchAround(Search, (u32)Walk.Key, Walk.Row);
}

void ListDisplaced(const level *Level, const key_set *Entities, u32_array *Out) {
    room_search Search = {Level, .Entities = Entities};
    cell_mates Mates = {0};
    if (Level->Schema->Game.CanShareCell)
        SearchSmallerGroup(&Search);
    for (set_walk Walk = {.Set = &Search.Cells}; NextInSet(&Walk);) {
        ReportProgress("Looking for room", Walk.Visited, Search.Cells.Count);
        GatherCellMates(Level, Entities, CellOfKey(Walk.Key), &Mates);
        if (Mates.Outside.Count > SMALL_STACK)
            ThinOutInside(LayoutOf(Level, Table_Entities), &Mates);
        ForEach(const u32, ID, &Mates.Outside)
            if (IsDisplaced(Level, &Mates, FindRow(Level, Table_Entities, *ID)))
                AddKey(&Search.Displaced, *ID);
    }
    Out->Count = 0;
    for (set_walk Walk = {.Set = &Search.Displaced}; NextInSet(&Walk);)
        PushItem(Out, (u32)Walk.Key);
    FreeKeys(&Search.Cells);
    FreeKeys(&Search.Displaced);
    FreeItems(&Search.Mates);
    FreeItems(&Mates.Inside);
    FreeItems(&Mates.Outside);
    FreeMap(&Mates.TypesInside);
}
