#include "level/table_order.h"

static void SwapLayerTables(level *Level, table_id A, table_id B) {
    struct_layout *Layouts = Level->Schema->Tables, Layout = Layouts[A];
    level_table Table = Level->Tables[A];
    Layouts[A] = Layouts[B];
    Layouts[B] = Layout;
    Level->Tables[A] = Level->Tables[B];
    Level->Tables[B] = Table;
    for (u32 Which = 0; Which < 2; Which++) {
        table_id Moved = Which ? B : A;
        Level->Tables[Moved].Layout = &Layouts[Moved];
        IndexAddedTable((schema *)Level->Schema, Moved); // The level's own copy.
        ForEach(kept_column, Column, &Level->Tables[Moved].Kept)
            Column->Table = Moved;
    }
    ForEach(note, Note, &Level->Notes)
        Note->Table = Note->Table == A ? B : Note->Table == B ? A : Note->Table;
    Level->Revision++; // Whatever follows the level's changes starts over.
}

static b32 AreSameTable(const struct_layout *A, const struct_layout *B) {
    return A->LayerID == B->LayerID && A->CellKind == B->CellKind;
}

b32 HaveSameTables(const level *A, const level *B) {
    table_id Table = FirstLayerTable(A->Schema);
    while (Table < Minimum(A->TableCount, B->TableCount) &&
           AreSameTable(LayoutOf(A, Table), LayoutOf(B, Table)))
        Table++;
    return Table == A->TableCount && Table == B->TableCount;
}

void FollowTables(level *Follower, const level *Leader) {
    for (table_id Table = FirstLayerTable(Leader->Schema); Table < Leader->TableCount; Table++) {
        const struct_layout *Wanted = LayoutOf(Leader, Table);
        table_id Found;
        if (!FindTableOfCells(Follower->Schema, Wanted->CellKind, Wanted->LayerID, &Found))
            Found = AddLevelTable(Follower,
                                  LayoutForLayer(Wanted->CellKind, Wanted->LayerID, &Follower->TableArena));
        if (Found != Table)
            SwapLayerTables(Follower, Found, Table);
    }
}
