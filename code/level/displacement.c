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

// Only a cell with entities both inside and outside the set matters, so only the smaller group is searched.
static void ListCellsToSearch(const level *Level, const key_set *Entities, key_set *Cells) {
    const row_store *Store = &Level->Tables[Table_Entities].Rows;
    b32 FromInside = Entities->Count <= CountRows(Level, Table_Entities) / 2;
    for (set_walk Walk = {.Set = Entities}; FromInside && NextInSet(&Walk);) {
        const u8 *Row = FindStoredRow(Store, Walk.Key);
        if (Row)
            AddKey(Cells, KeyOfCell(CellOfEntity(Level, Row)));
    }
    for (row_walk Walk = BeginUnorderedWalk(Store); !FromInside && NextRow(&Walk);)
        if (!HasKey(Entities, Walk.Key))
            AddKey(Cells, KeyOfCell(CellOfEntity(Level, Walk.Row)));
}

void ListDisplaced(const level *Level, const key_set *Entities, u32_array *Out) {
    key_set Cells = {0};
    cell_mates Mates = {0};
    Out->Count = 0;
    if (Level->Schema->Game.CanShareCell)
        ListCellsToSearch(Level, Entities, &Cells);
    for (set_walk Walk = {.Set = &Cells}; NextInSet(&Walk);) {
        ReportProgress("Looking for room", Walk.Visited, Cells.Count);
        GatherCellMates(Level, Entities, CellOfKey(Walk.Key), &Mates);
        if (Mates.Outside.Count > SMALL_STACK)
            ThinOutInside(LayoutOf(Level, Table_Entities), &Mates);
        ForEach(const u32, ID, &Mates.Outside)
            if (IsDisplaced(Level, &Mates, FindRow(Level, Table_Entities, *ID)))
                PushItem(Out, *ID);
    }
    FreeKeys(&Cells);
    FreeItems(&Mates.Inside);
    FreeItems(&Mates.Outside);
    FreeMap(&Mates.TypesInside);
}
