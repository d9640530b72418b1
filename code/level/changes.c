#include "level/level.h"
#include "meta/sizes.h"

void NoteChanges(level *Level, table_id Table, key_batch Keys, const u8 *Row) {
    change_feed *Feed = &Level->Changes;
    u64 Revision = Level->Revision;
    Level->Revision += CountInBatch(Keys);
    Level->Tables[Table].ChangedAt = Level->Revision;
    if (!Level->Index.IsBuilt)
        return;
    if (!Feed->Ring)
        Feed->Ring = Reallocate(NULL, CHANGES_KEPT * sizeof(touched_row));
    if (Feed->End != Revision)
        Feed->Start = Revision;
    Feed->End = Level->Revision;
    const struct_layout *Layout = LayoutOf(Level, Table);
    b32 IsCell = Layout->KeyKind == KeyKind_Cell;
    cell Was = Layout->Pos && Row ? CellOfRow(Layout, Row) : (cell){0, 0};
    cell_range Filled = Layout->TypeSizes && Row ? CellsFilledBy(Layout, Row) : (cell_range){Was, Was};
    while (!IsBatchEmpty(Keys)) {
        u64 Key = TakeLowestKey(&Keys);
        if (IsCell)
            Filled.Min = Filled.Max = Was = CellOfKey(Key);
        Feed->Ring[Revision++ % CHANGES_KEPT] = (touched_row){Table, Row != NULL, Key, Was, Filled};
    }
}

b32 BeginChanges(const level *Level, u64 Since, change_walk *Walk) {
    const change_feed *Feed = &Level->Changes;
    b32 IsKnown = Since == Level->Revision || (Feed->End == Level->Revision && Since >= Feed->Start &&
                                               Since < Feed->End && Feed->End - Since <= CHANGES_KEPT);
    *Walk = (change_walk){.Level = Level, .Revision = IsKnown ? Since : Level->Revision};
    return IsKnown;
}

b32 NextChange(change_walk *Walk) {
    if (Walk->Revision == Walk->Level->Revision)
        return false;
    Walk->Change = Walk->Level->Changes.Ring[Walk->Revision++ % CHANGES_KEPT];
    return true;
}
