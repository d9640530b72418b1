#include "level/editing/transfer.h"

#include "level/editing/cell_grids.h"
#include "level/table_order.h"
#include "level/value_lists.h"

#define MAX_REUSED_LIFT 65536 // After a move of more cells than this, the writer frees its scratch level.

// Copies values from one level to another. They go as text, because each level has its own pool.
typedef struct {
    level_writer *Writer;
    const level *Source;
    // A pasted row of Source, as a target, to its new ID. Null for rows that only move, which keep their
    // references and their merge conflicts.
    const key_map *NewIDs;
    const placement *Turn; // For the tiles of a tile layer. It may be null.
} row_copier;

typedef struct {
    leaf_changer Changer;
    const row_copier *Copier;
} reference_translator;

// A level_link that names no level leads to an entity of its own, and so follows that too.
static b32 TranslateReference(leaf_changer *Changer, const leaf *Leaf, u8 *Copy) {
    const row_copier *Copier = ((reference_translator *)Changer)->Copier;
    if (Leaf->Member->Type.Kind == Kind_LevelLink) {
        tabula_level_link Link = LoadLevelLink(&Leaf->Member->Type, Copy);
        u32 Pasted = Link.Level ? 0 : GetMapped(Copier->NewIDs, KeyOfTarget(Table_Entities, Link.Entity));
        Link.Entity = Pasted ? Pasted : Link.Entity;
        memcpy(Copy, &Link, sizeof(Link));
    }
    if (Leaf->Member->Type.Kind != Kind_Reference)
        return true;
    u32 New = GetMapped(Copier->NewIDs, TargetOfLeaf(Leaf));
    if (New)
        StoreBits(Copy, Leaf->Member->Type.ItemSize, New);
    return New || FindTarget(Copier->Writer->Level, TargetOfLeaf(Leaf));
}

static text PrintCopiedValue(const row_copier *Copier, table_id Table, const member *Member, const u8 *Row) {
    buffer *Out = &Copier->Writer->Copied;
    Out->Size = 0;
    if (IsDefault(Copier->Source, Table, Member, Row))
        return DefaultValue;
    if (Copier->NewIDs && (HasReferenceLeaves(Member) || HasLeafOfKind(&Member->Type, Kind_LevelLink)))
        AppendChangedValue(Out, &Copier->Source->Pool, Member, Row + Member->Offset,
                           &(reference_translator){{TranslateReference}, Copier}.Changer);
    else
        AppendValue(Out, &Copier->Source->Pool, &Member->Type, Row + Member->Offset, Enums_AsNames);
    return BufferText(Out);
}

static b32 CopyKeptValues(const row_copier *Copier, table_id Table, u64 From, u64 To) {
    keyed_array Columns = {0};
    ListKeptColumns(Copier->Source, Table, From, &Columns);
    b32 Ok = true;
    ForEach(const keyed_value, Listed, &Columns) {
        const kept_column *Column = &Copier->Source->Tables[Table].Kept.Items[Listed->Key];
        if (Ok && !(Copier->NewIDs && IsConflictColumn(Column->Name)))
            Ok = RecordValue(Copier->Writer, Table, To, Column->Name,
                             GetKeptValue(Copier->Source, Column, From));
    }
    FreeItems(&Columns);
    return Ok;
}

// To must be a new row.
static b32 CopyRow(const row_copier *Copier, table_id Table, u64 From, u64 To) {
    const struct_layout *Layout = LayoutOf(Copier->Source, Table);
    const u8 *Row = FindRow(Copier->Source, Table, From);
    ForEachMember(Member, Layout) {
        text Value = Member->Role == Role_Key ? DefaultValue : PrintCopiedValue(Copier, Table, Member, Row);
        if (Value.Data && !RecordValue(Copier->Writer, Table, To, Member->Address, Value))
            return false;
    }
    return CopyKeptValues(Copier, Table, From, To);
}

// The rows that get the same value share an edit.
static b32 CopyMember(const row_copier *Copier, table_id Table, key_batch Keys, const gathered_rows *Rows,
                      const member *Member) {
    b32 Ok = true;
    while (Ok && !IsBatchEmpty(Keys)) {
        text Value = PrintCopiedValue(Copier, Table, Member, GatheredRow(Rows, LowestKey(Keys)));
        key_batch Alike = TakeKeysAlike(&Keys, Rows, Member->Offset, ValueSize(&Member->Type));
        Ok = RecordBatch(Copier->Writer, Edit_Set, Table, Alike, Member->Address, Value);
    }
    return Ok;
}

// The same for cells that are just a tile or a number, which all share one edit.
static b32 CopyValueList(const row_copier *Copier, table_id Table, key_batch Keys,
                         const gathered_rows *Rows) {
    const struct_layout *Layout = LayoutOf(Copier->Source, Table);
    const member *Value = Layout->Value;
    b32 Turns = Copier->Turn && Value->Type.Kind == Kind_Tile && !IsShift(*Copier->Turn);
    value_list List = {.Count = 0};
    for (key_batch Left = Keys; !IsBatchEmpty(Left);) {
        u32 Bits =
            (u32)LoadBits(GatheredRow(Rows, TakeLowestKey(&Left)) + Value->Offset, Value->Type.ItemSize);
        List.Items[List.Count++] = Turns ? PlaceTile(Bits, *Copier->Turn) : Bits;
    }
    return RecordBatch(Copier->Writer, Edit_Set, Table, Keys, Value->Address,
                       PrintValueList(&Copier->Writer->Copied, Layout, &List));
}

// Adds or overwrites the rows at Keys, which is not empty. The lowest key gets the values of the source's row
// From, and a key that is N higher gets those of From + N * Step.
static b32 CopyBatch(const row_copier *Copier, table_id Table, key_batch Keys, u64 From, u64 Step) {
    const level_table *Source = &Copier->Source->Tables[Table];
    gathered_rows Rows;
    GatherRows(&Source->Rows, Keys, From, Step, &Rows);
    b32 Ok = AddMissingRows(Copier->Writer, Table, Keys);
    ForEachMember(Member, Source->Layout)
        Ok = Ok && (Member == Source->Layout->Value
                        ? CopyValueList(Copier, Table, Keys, &Rows)
                        : Member->Role == Role_Key || CopyMember(Copier, Table, Keys, &Rows, Member));
    Ok = Ok && RemoveKeptValues(Copier->Writer, Table, Keys);
    for (u64 Lowest = LowestKey(Keys); Ok && Source->Kept.Count && !IsBatchEmpty(Keys);) {
        u64 Key = TakeLowestKey(&Keys);
        Ok = CopyKeptValues(Copier, Table, From + (Key - Lowest) * Step, Key);
    }
    return Ok;
}

void FreeLanding(landing *Landing) {
    FreeRowSet(&Landing->Rows);
    FreeLevel(Landing->Covered);
    Landing->Covered = NULL;
}

placement TurnWithin(cell_range Bounds) {
    // Division rounds towards zero, so the shifts of two successive turns cancel.
    s32 Shift = ((Bounds.Max.X - Bounds.Min.X) - (Bounds.Max.Y - Bounds.Min.Y)) / 2;
    return (placement){
        0, -1, 1, 0, {Bounds.Min.X + Shift + Bounds.Max.Y, Bounds.Min.Y - Shift - Bounds.Min.X}};
}

placement MirrorWithin(cell_range Bounds, b32 LeftToRight) {
    return LeftToRight ? (placement){-1, 0, 0, 1, {Bounds.Min.X + Bounds.Max.X, 0}}
                       : (placement){1, 0, 0, -1, {0, Bounds.Min.Y + Bounds.Max.Y}};
}

// Copies rows under the same keys into a level that has no history. Scratch is borrowed memory.
static void CopyInPlace(level *To, const level *From, table_id Table, const key_set *Keys, buffer *Scratch) {
    level_writer Writer = {.Level = To, .Copied = *Scratch};
    row_copier Copier = {.Writer = &Writer, .Source = From};
    key_kind KeyKind = LayoutOf(From, Table)->KeyKind;
    for (u32 Index = 0; KeyKind == KeyKind_Cell && Index < CountBatches(Keys); Index++) {
        ReportProgress("Copying chunks", Index, CountBatches(Keys));
        key_batch Cells = KeysAlsoIn(&From->Tables[Table].Rows.Keys, BatchAt(Keys, Index));
        if (!IsBatchEmpty(Cells))
            CopyBatch(&Copier, Table, Cells, LowestKey(Cells), 1);
    }
    for (set_walk Walk = {.Set = Keys}; KeyKind == KeyKind_ID && NextInSet(&Walk);) {
        ReportProgress("Copying entities", Walk.Visited, Keys->Count);
        if (FindRow(From, Table, Walk.Key) && RecordRow(&Writer, Edit_AddRow, Table, Walk.Key))
            CopyRow(&Copier, Table, Walk.Key, Walk.Key);
    }
    *Scratch = Writer.Copied;
}

level *ExtractRows(const level *Level, const row_set *Set) {
    level *Copy = NewLevel(Level->Schema);
    buffer Scratch = {0};
    for (table_id Table = 0; Table < Level->TableCount; Table++)
        CopyInPlace(Copy, Level, Table, KeysIn(Set, Table), &Scratch);
    FreeBuffer(&Scratch);
    return Copy;
}

static u64 PlaceCellKey(placement Placement, u64 Key) {
    return KeyOfCell(NearestCell(PlacePoint(Placement, CellCenter(CellOfKey(Key)))));
}

// A placement takes a column of cells to a line of cells. This is the step between the keys of that line.
static u64 KeyStepOf(placement Placement) {
    return ((u64)(s64)Placement.XY << 32) + (u64)(s64)Placement.YY;
}

// Cells move by whole cells, so the offset is rounded first.
static placement InvertForCells(placement Placement) {
    placement Back = {Placement.XX, Placement.YX, Placement.XY, Placement.YY, {0, 0}};
    point Origin = PlacePoint(Back, CellCenter(NearestCell(Placement.Offset)));
    Back.Offset = (point){-Origin.X, -Origin.Y};
    return Back;
}

// A placement for the cells of one table, which may be smaller or larger than the board's, or shifted.
static placement PlaceInTable(const level *From, const level *To, table_id Table, placement OnBoard) {
    if (!LayoutOf(To, Table)->CellKind)
        return OnBoard;
    layer Old = GridOfTable(From, Table), New = GridOfTable(To, Table);
    return PlacementInCells(Old.ID ? &Old : &New, &New, OnBoard);
}

// Sets the writer's Cells to where the cells of Source land.
static void FindLandingCells(level_writer *Writer, const key_set *Source, placement Placement) {
    u64 Step = KeyStepOf(Placement);
    key_batch Landed = {0};
    ClearKeys(&Writer->Cells);
    for (u32 Index = 0; Index < CountBatches(Source); Index++) {
        key_batch Left = BatchAt(Source, Index);
        u64 Origin = PlaceCellKey(Placement, LowestKey(Left)) - LowestKey(Left) * Step;
        while (!IsBatchEmpty(Left)) {
            u64 Key = Origin + TakeLowestKey(&Left) * Step;
            if (!AddToBatch(&Landed, Key)) {
                AddKeys(&Writer->Cells, Landed);
                Landed = BatchOfKey(Key);
            }
        }
    }
    AddKeys(&Writer->Cells, Landed);
}

// Overwrites the rows at the writer's Cells without erasing them first, so equal values cost no edit.
static b32 PutCellsDown(row_copier Copier, table_id Table, placement Placement, placement InCells) {
    const key_set *Cells = &Copier.Writer->Cells;
    placement Back = InvertForCells(InCells);
    Copier.Turn = &Placement;
    b32 Ok = true;
    for (u32 Index = 0; Ok && Index < CountBatches(Cells); Index++) {
        ReportProgress("Placing chunks", Index, CountBatches(Cells));
        key_batch Keys = BatchAt(Cells, Index);
        Ok = CopyBatch(&Copier, Table, Keys, PlaceCellKey(Back, LowestKey(Keys)), KeyStepOf(Back));
    }
    b32 HasPoints = HasPointsOrAngles(LayoutOf(Copier.Source, Table));
    for (set_walk Walk = {.Set = Cells}; Ok && HasPoints && NextInSet(&Walk);)
        Ok = PlaceRow(Copier.Writer, Table, Walk.Key, Placement, true);
    return Ok;
}

// Adds the writer's Cells to the landing, with copies of the rows that are there now. The moved rows
// themselves, at the keys in Lifted, do not count as covered, but those that Uncovered has restored there do.
static void NoteLanding(level_writer *Writer, table_id Table, const key_set *Lifted, const level *Uncovered,
                        landing *Landing) {
    key_set Covered = {0};
    for (u32 Index = 0; Index < CountBatches(&Writer->Cells); Index++) {
        key_batch Keys = BatchAt(&Writer->Cells, Index), Moved = KeysAlsoIn(Lifted, Keys);
        AddKeys(WritableKeysIn(&Landing->Rows, Table), Keys);
        if (Uncovered)
            Moved = BatchWithout(Moved, KeysAlsoIn(&Uncovered->Tables[Table].Rows.Keys, Moved));
        AddKeys(&Covered, BatchWithout(Keys, Moved));
    }
    if (!Landing->Covered)
        Landing->Covered = NewLevel(Writer->Level->Schema);
    CopyInPlace(Landing->Covered, Writer->Level, Table, &Covered, &Writer->Copied);
    FreeKeys(&Covered);
}

// Adds a blank row for each one to paste. Those that keep their IDs go first, so that no new ID takes one.
static b32 AddPastedRows(level_writer *Writer, const level *Source, table_id Table, const key_set *Kept,
                         key_map *NewIDs) {
    b32 Ok = true;
    for (set_walk Walk = {.Set = Kept}; Ok && NextInSet(&Walk);)
        Ok = TableOfTarget(Walk.Key) != Table || RecordRow(Writer, Edit_AddRow, Table, (u32)Walk.Key);
    row_walk Walk = BeginWalk(&Source->Tables[Table].Rows);
    for (u32 Done = 0; Ok && NextRow(&Walk); Done++) {
        ReportProgress("Adding entities", Done, CountRows(Source, Table));
        u64 Target = KeyOfTarget(Table, (u32)Walk.Key);
        u32 ID = HasKey(Kept, Target) ? (u32)Walk.Key : AddBlankRow(Writer, Table);
        SetMapped(NewIDs, Target, ID);
        Ok = ID != 0;
    }
    EndWalk(&Walk);
    return Ok;
}

static b32 PasteRowsWithIDs(const row_copier *Copier, table_id Table, placement Placement, key_set *Landed) {
    b32 Ok = true, HasPoints = HasPointsOrAngles(LayoutOf(Copier->Source, Table));
    row_walk Walk = BeginWalk(&Copier->Source->Tables[Table].Rows);
    while (Ok && NextRow(&Walk)) {
        ReportProgress("Placing entities", Landed->Count, CountRows(Copier->Source, Table));
        u32 ID = GetMapped(Copier->NewIDs, KeyOfTarget(Table, (u32)Walk.Key));
        Ok =
            CopyRow(Copier, Table, Walk.Key, ID) && PlaceRow(Copier->Writer, Table, ID, Placement, HasPoints);
        AddKey(Landed, ID);
    }
    EndWalk(&Walk);
    return Ok;
}

static b32 HasPastedIDs(const level *Source, table_id Table) {
    return LayoutOf(Source, Table)->KeyKind == KeyKind_ID && Table != ArtTable(Source->Schema, Art_Layers) &&
           Table != ArtTable(Source->Schema, Art_Tilesets);
}

b32 PasteRowsKeepingIDs(level_writer *Writer, const level *Source, const key_set *Kept, placement Placement,
                        landing *Landing) {
    key_map NewIDs = {0};
    row_copier Copier = {.Writer = Writer, .Source = Source, .NewIDs = &NewIDs};
    b32 Ok = true;
    for (table_id Table = 0; Ok && Table < Source->TableCount; Table++)
        Ok = !HasPastedIDs(Source, Table) || AddPastedRows(Writer, Source, Table, Kept, &NewIDs);
    for (table_id Table = 0; Ok && Table < Source->TableCount; Table++) {
        if (HasPastedIDs(Source, Table)) {
            Ok = PasteRowsWithIDs(&Copier, Table, Placement, WritableKeysIn(&Landing->Rows, Table));
        } else if (LayoutOf(Source, Table)->KeyKind == KeyKind_Cell && CountRows(Source, Table)) {
            placement InCells = PlaceInTable(Source, Writer->Level, Table, Placement);
            FindLandingCells(Writer, &Source->Tables[Table].Rows.Keys, InCells);
            NoteLanding(Writer, Table, &(key_set){0}, NULL, Landing);
            Ok = PutCellsDown(Copier, Table, Placement, InCells);
        }
    }
    FreeMap(&NewIDs);
    return Ok;
}

b32 PasteRows(level_writer *Writer, const level *Source, placement Placement, landing *Landing) {
    return PasteRowsKeepingIDs(Writer, Source, &(key_set){0}, Placement, Landing);
}

// Erases the rows at Keys that no moved row will overwrite, and restores those of Uncovered.
static b32 VacateCells(level_writer *Writer, table_id Table, const key_set *Keys, const level *Uncovered) {
    b32 Ok = true;
    for (u32 Index = 0; Ok && Index < CountBatches(Keys); Index++) {
        ReportProgress("Erasing chunks", Index, CountBatches(Keys));
        key_batch Left = BatchAt(Keys, Index);
        Ok = EraseBatch(Writer, Table, BatchWithout(Left, KeysAlsoIn(&Writer->Cells, Left)));
    }
    row_copier Copier = {.Writer = Writer, .Source = Uncovered};
    const key_set *Restored = Uncovered ? &Uncovered->Tables[Table].Rows.Keys : NULL;
    for (u32 Index = 0; Ok && Restored && Index < CountBatches(Restored); Index++)
        Ok = CopyBatch(&Copier, Table, BatchAt(Restored, Index), LowestKey(BatchAt(Restored, Index)), 1);
    return Ok;
}

// The rows are first copied to a scratch level, as the old and the new cells may overlap.
static b32 MoveCells(level_writer *Writer, table_id Table, const key_set *Keys, const level *Uncovered,
                     placement Placement, landing *Landing) {
    if (!Writer->Lifted)
        Writer->Lifted = NewLevel(Writer->Level->Schema);
    FollowTables(Writer->Lifted, Writer->Level);
    CopyInPlace(Writer->Lifted, Writer->Level, Table, Keys, &Writer->Copied);
    HashKeys(&Writer->Lifted->Tables[Table].Rows.Keys);
    placement InCells = PlaceInTable(Writer->Level, Writer->Level, Table, Placement);
    FindLandingCells(Writer, &Writer->Lifted->Tables[Table].Rows.Keys, InCells);
    b32 Ok = VacateCells(Writer, Table, Keys, Uncovered);
    if (Landing)
        NoteLanding(Writer, Table, Keys, Uncovered, Landing);
    Ok = Ok &&
         PutCellsDown((row_copier){.Writer = Writer, .Source = Writer->Lifted}, Table, Placement, InCells);
    if (CountRows(Writer->Lifted, Table) <= MAX_REUSED_LIFT) {
        ClearScratchLevel(Writer->Lifted, Table);
    } else {
        FreeLevel(Writer->Lifted);
        Writer->Lifted = NULL;
    }
    return Ok;
}

b32 MoveRows(level_writer *Writer, const row_set *Set, const level *Uncovered, placement Placement,
             landing *Landing) {
    b32 Ok = true;
    for (table_id Table = 0; Ok && Table < Writer->Level->TableCount; Table++) {
        const key_set *Keys = KeysIn(Set, Table);
        key_kind KeyKind = LayoutOf(Writer->Level, Table)->KeyKind;
        const level *Under = Uncovered && Table < Uncovered->TableCount ? Uncovered : NULL;
        if (KeyKind == KeyKind_Cell && Keys->Count)
            Ok = MoveCells(Writer, Table, Keys, Under, Placement, Landing);
        b32 HasPoints = Keys->Count && HasPointsOrAngles(LayoutOf(Writer->Level, Table));
        for (set_walk Walk = {.Set = Keys}; Ok && KeyKind == KeyKind_ID && NextInSet(&Walk);) {
            ReportProgress("Moving entities", Walk.Visited, Keys->Count);
            const u8 *Row = FindRow(Writer->Level, Table, Walk.Key);
            Ok = !Row || PlaceRow(Writer, Table, Walk.Key, Placement, HasPoints);
            if (Row && Landing)
                AddKey(WritableKeysIn(&Landing->Rows, Table), Walk.Key);
        }
    }
    return Ok;
}

// Cells go first, so that no time is spent on references from rows that are deleted anyway.
b32 DeleteRows(level_writer *Writer, const row_set *Set) {
    b32 Ok = true;
    for (table_id Table = 0; Ok && Table < Writer->Level->TableCount; Table++)
        if (LayoutOf(Writer->Level, Table)->KeyKind == KeyKind_Cell)
            Ok = EraseRows(Writer, Table, KeysIn(Set, Table));
    u32_array IDs = {0};
    for (table_id Table = 0; Ok && Table < Writer->Level->TableCount; Table++) {
        if (LayoutOf(Writer->Level, Table)->KeyKind != KeyKind_ID)
            continue;
        IDs.Count = 0;
        for (set_walk Walk = {.Set = KeysIn(Set, Table)}; NextInSet(&Walk);)
            PushItem(&IDs, (u32)Walk.Key);
        Ok = DeleteRowsByID(Writer, Table, IDs.Items, IDs.Count);
    }
    FreeItems(&IDs);
    return Ok;
}
