#include "document/selection.h"

#include "format/io/saving.h"
#include "level/editing/cell_grids.h"
#include "level/table_order.h"

b32 HasSelection(const document *Document) {
    return !IsSetEmpty(&Document->Selection);
}

b32 IsSelectionOffBoard(const document *Document) {
    for (table_id Table = 0; Table < Document->Level->TableCount; Table++)
        if (CountSelected(Document, Table) && !IsOwnTable(Document->Level->Schema, Table))
            return false;
    return HasSelection(Document);
}

u32 CountSelected(const document *Document, table_id Table) {
    return KeysIn(&Document->Selection, Table)->Count;
}

u32 CountSelectedCells(const document *Document) {
    return CountCellsInSet(Document->Level, &Document->Selection);
}

b32 IsSelected(const document *Document, table_id Table, u64 Key) {
    return HasKey(KeysIn(&Document->Selection, Table), Key);
}

u32 OnlySelectedEntity(const document *Document) {
    set_walk Walk = {.Set = KeysIn(&Document->Selection, Table_Entities)};
    return Walk.Set->Count == 1 && NextInSet(&Walk) ? (u32)Walk.Key : 0;
}

static const char *DescribeSelectedIn(const document *Document, table_id Table, arena *Arena) {
    const struct_layout *Layout = LayoutOf(Document->Level, Table);
    u32 Count = CountSelected(Document, Table);
    u64 First = LowestKey(BatchAt(KeysIn(&Document->Selection, Table), 0));
    const u8 *Only =
        Count == 1 && Layout->KeyKind == KeyKind_ID ? FindRow(Document->Level, Table, First) : NULL;
    if (Only)
        return PushText(Arena, TypeNameOf(Document->Level, Table, Only)).Data;
    return PushFormat(Arena, "%u %s", Count, Count == 1 ? Layout->Noun : Layout->Name);
}

// Adds the selected tiles of all layers to the words, or else the cells of all grids.
static const char *DescribeSelectedCells(const document *Document, b32 AreTiles, const char *Words,
                                         arena *Arena) {
    const level *Level = Document->Level;
    u32 Count = 0;
    for (table_id Table = FirstLayerTable(Level->Schema); Table < Level->TableCount; Table++)
        if ((LayoutOf(Level, Table)->CellKind == &Level->Schema->CellKinds[CellKind_Tiles]) == AreTiles)
            Count += CountSelected(Document, Table);
    if (!Count)
        return Words;
    return PushFormat(Arena, "%s%s%u %s%s", Words ? Words : "", Words ? " and " : "", Count,
                      AreTiles ? "tile" : "cell", Plural(Count));
}

const char *DescribeSelection(const document *Document, arena *Arena) {
    const char *Words = NULL;
    for (table_id Next = Table_Entities; Next <= FirstLayerTable(Document->Level->Schema); Next++) {
        table_id Table = Next % FirstLayerTable(Document->Level->Schema); // The chunks come last.
        const char *Part = CountSelected(Document, Table) ? DescribeSelectedIn(Document, Table, Arena) : NULL;
        if (Part)
            Words = Words ? PushFormat(Arena, "%s and %s", Words, Part) : Part;
    }
    Words =
        DescribeSelectedCells(Document, false, DescribeSelectedCells(Document, true, Words, Arena), Arena);
    return Words ? Words : "nothing";
}

void NoteNewSelection(document *Document) {
    Document->Covered.Size = Document->SelectionTrail.Size = 0;
    Document->SelectionRevision++;
}

void SetSelected(document *Document, table_id Table, u64 Key, b32 Selected) {
    if (Selected)
        AddKey(WritableKeysIn(&Document->Selection, Table), Key);
    else
        DropFromSelection(Document, Table, Key);
    NoteNewSelection(Document);
}

void ClearSelection(document *Document) {
    for (table_id Table = 0; Table < Document->Level->TableCount; Table++)
        ClearKeys(WritableKeysIn(&Document->Selection, Table));
    NoteNewSelection(Document);
}

void SelectOnly(document *Document, table_id Table, u64 Key) {
    ClearSelection(Document);
    SetSelected(Document, Table, Key, true);
}

void SelectLanded(document *Document, landing *Landing) {
    ExtendSelectionTrail(Document, &Landing->Rows);
    FreeRowSet(&Document->Selection);
    FreeLevel(Document->CoveredLevel);
    Document->Covered.Size = 0;
    Document->SelectionRevision++;
    Document->Selection = Landing->Rows;
    Document->CoveredLevel = Landing->Covered;
    *Landing = (landing){0};
    if (Document->CoveredLevel && CountCellsInSet(Document->CoveredLevel, NULL))
        EncodeSnapshot(Document->CoveredLevel, &Document->Covered);
}

const level *LevelUnderSelection(document *Document) {
    if (Document->Covered.Size && !Document->CoveredLevel) {
        diagnostics Ignored = {0};
        Document->CoveredLevel =
            DecodeLevel(Document->Level->Schema, BufferText(&Document->Covered), &Ignored).Level;
        FreeDiagnostics(&Ignored);
    }
    if (Document->Covered.Size && Document->CoveredLevel)
        FollowTables(Document->CoveredLevel, Document->Level);
    return Document->Covered.Size ? Document->CoveredLevel : NULL;
}

void DropFromSelection(document *Document, table_id Table, u64 Key) {
    RemoveKey(WritableKeysIn(&Document->Selection, Table), Key);
    Document->SelectionRevision++;
}

void PruneSelection(document *Document) {
    const level *Level = Document->Level;
    change_walk Walk;
    b32 KnowsChanges = BeginChanges(Level, Document->PrunedAt, &Walk);
    for (table_id Table = 0; !KnowsChanges && Table < Level->TableCount; Table++) {
        u32 Before = CountSelected(Document, Table);
        KeepStoredKeys(WritableKeysIn(&Document->Selection, Table), &Level->Tables[Table].Rows);
        Document->SelectionRevision += CountSelected(Document, Table) != Before;
    }
    while (NextChange(&Walk))
        if (IsSelected(Document, Walk.Change.Table, Walk.Change.Key) &&
            !FindRow(Level, Walk.Change.Table, Walk.Change.Key))
            DropFromSelection(Document, Walk.Change.Table, Walk.Change.Key);
    Document->PrunedAt = Level->Revision;
}
