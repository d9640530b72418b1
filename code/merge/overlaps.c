// Finds the entities that share a cell and must not.
#include "merge/merge.h"

#include "level/spatial.h"
#include "merge/fields.h"

// An arrival is compared with at most this many others, so a pile in one cell cannot take quadratic time.
#define MAX_CELL_MATES 64
#define MAX_CELLS_COMPARED 4096 // An entity that is in more is compared in its nearest cell alone.

static cell_range CellsToCompare(const level *Level, const u8 *Entity) {
    cell_range Cells = CellsOfEntity(Level, Entity);
    cell Nearest = CellOfEntity(Level, Entity);
    return CountCells(Cells) <= MAX_CELLS_COMPARED ? Cells : (cell_range){Nearest, Nearest};
}

// Two entities that overlap in several cells get one remark, in the first of those.
static b32 IsFirstSharedCell(const level *Level, u32 A, u32 B, cell Cell) {
    cell First = CellsToCompare(Level, FindRow(Level, Table_Entities, A)).Min;
    cell Second = CellsToCompare(Level, FindRow(Level, Table_Entities, B)).Min;
    return CellsMatch(Cell, (cell){Maximum(First.X, Second.X), Maximum(First.Y, Second.Y)});
}

static b32 IsAsTheyHaveIt(const level *Merged, const level *Theirs, u32 ID) {
    row_ref Mine = RowRef(Merged, Table_Entities, ID), Other = RowRef(Theirs, Table_Entities, ID);
    if (!Other.Row)
        return false;
    cell_range Here = CellsOfEntity(Merged, Mine.Row), There = CellsOfEntity(Theirs, Other.Row);
    return CellsMatch(Here.Min, There.Min) && CellsMatch(Here.Max, There.Max) &&
           RolesMatch(Mine, Other, LayoutOf(Merged, Table_Entities)->Type);
}

static b32 IsArrival(const key_map *Arrivals, u32 ID) {
    return !Arrivals || GetMapped(Arrivals, ID);
}

// Mates are the entities in one cell, each as the cell's key and its ID.
static void RemarkOnCell(const level *Merged, const key_map *Arrivals, const level *Theirs,
                         const keyed_value *Mates, u32 Count, remarks *Remarks) {
    cell Cell = CellOfKey(Mates->Key);
    for (u32 Index = 0; Index < Count; Index++) {
        u32 ID = Mates[Index].Value;
        for (u32 Mate = 0; IsArrival(Arrivals, ID) && Mate < Minimum(Count, MAX_CELL_MATES); Mate++) {
            u32 Other = Mates[Mate].Value;
            if ((Mate >= Index && IsArrival(Arrivals, Other)) ||
                !CannotShareCell(Merged, FindRow(Merged, Table_Entities, ID),
                                 FindRow(Merged, Table_Entities, Other)) ||
                !IsFirstSharedCell(Merged, ID, Other, Cell) ||
                (Theirs && IsAsTheyHaveIt(Merged, Theirs, ID) && IsAsTheyHaveIt(Merged, Theirs, Other)))
                continue;
            AddRemark(Remarks, Table_Entities, ID,
                      "%s and %s %soverlap in the cell (%d, %d), which they cannot share",
                      NameRow(Merged, Table_Entities, Other).Text, NameRow(Merged, Table_Entities, ID).Text,
                      Theirs ? "now " : "", Cell.X, Cell.Y);
            LastItem(&Remarks->List)->OtherID = Other;
            break;
        }
    }
}

void RemarkOnOverlaps(const level *Merged, const key_map *Arrivals, const level *Theirs, remarks *Remarks) {
    if (!Merged->Schema->Game.CanShareCell || (Arrivals && !Arrivals->Count))
        return;
    keyed_array Cells = {0};
    for (row_walk Walk = BeginWalk(&Merged->Tables[Table_Entities].Rows); NextRowOrEnd(&Walk);) {
        cell_range Range = CellsToCompare(Merged, Walk.Row);
        for (s32 X = Range.Min.X; X <= Range.Max.X; X++)
            for (s32 Y = Range.Min.Y; Y <= Range.Max.Y; Y++)
                PushItem(&Cells, (keyed_value){KeyOfCell((cell){X, Y}), (u32)Walk.Key});
    }
    SortByKey(&Cells);
    for (u32 First = 0, End = 0; First < Cells.Count; First = End) {
        while (End < Cells.Count && Cells.Items[End].Key == Cells.Items[First].Key)
            End++;
        RemarkOnCell(Merged, Arrivals, Theirs, &Cells.Items[First], End - First, Remarks);
    }
    FreeItems(&Cells);
}
