#include "level/editing/operations.h"

#include "level/check.h"
#include "level/item_columns.h"
#include "level/references.h"

void FreeWriter(level_writer *Writer) {
    FreeBuffers(&Writer->Value, &Writer->Copied);
    FreeKeys(&Writer->Cells);
    FreeItems(&Writer->Seeds);
    FreeLevel(Writer->Lifted);
    Writer->Lifted = NULL;
}

static b32 WritePlainEdit(level_writer *Writer, edit Edit) {
    return Writer->History ? RecordEdit(Writer->History, Writer->Level, Edit, &Writer->Problem)
                           : ApplyEdit(Writer->Level, &Edit, &Writer->Problem);
}

// Sets the struct items of one row, and keeps their item columns in step. Those are removed before the edit
// and put back after it. Undo then restores them even if the struct has their members again by that time, and
// setting the items resets those members.
static b32 WriteItems(level_writer *Writer, edit Edit, const member *Member, item_shuffle Shuffle) {
    const level *Level = Writer->Level;
    array_of(edit) Columns = {0};
    text Path;
    for (kept_walk Walk = BeginKeptWalk(Level, Edit.Table, Edit.Key); NextKeptValue(&Walk);)
        if (FindItemOwner(LayoutOf(Level, Edit.Table), Walk.Column->Name, &Path) == Member)
            PushItem(&Columns,
                     (edit){Edit_Set, Edit.Table, Edit.Key, Walk.Column->Name, .Before = Walk.Value});
    buffer *Open = Writer->History ? &Writer->History->Open : &(buffer){0}, Shuffled = {0};
    size_t Start = Open->Size;
    u32 OldCount = ItemsAt(Level, Edit.Table, Edit.Key, Member).Count;
    ForEach(const edit, Removal, &Columns)
        WritePlainEdit(Writer, *Removal);
    size_t Removed = Open->Size;
    b32 Ok = WritePlainEdit(Writer, Edit), IsSame = Open->Size == Removed;
    u32 NewCount = ItemsAt(Level, Edit.Table, Edit.Key, Member).Count;
    ForEach(edit, Column, &Columns) {
        Shuffled.Size = 0;
        if (AppendShuffledItems(&Shuffled, Column->Before, Ok ? Shuffle : ITEMS_STAY, OldCount, NewCount))
            Column->After = BufferText(&Shuffled);
        IsSame = IsSame && TextsMatch(Column->After, Column->Before);
        WritePlainEdit(Writer, *Column);
    }
    Open->Size = IsSame ? Start : Open->Size;
    FreeItems(&Columns);
    FreeBuffer(&Shuffled);
    return Ok;
}

static b32 WriteShuffledEdit(level_writer *Writer, edit Edit, item_shuffle Shuffle) {
    const level_table *Table = &Writer->Level->Tables[Edit.Table];
    const member *Member =
        Table->Kept.Count && Edit.Kind == Edit_Set ? FindAddressed(Table->Layout, Edit.Member) : NULL;
    if (!Member || Member->Type.Kind != Kind_Struct)
        return WritePlainEdit(Writer, Edit);
    key_batch Keys = KeysOfEdit(&Edit);
    b32 Ok = true;
    for (Edit.Batch = (key_batch){0}; Ok && !IsBatchEmpty(Keys);) {
        Edit.Key = TakeLowestKey(&Keys);
        Ok = WriteItems(Writer, Edit, Member, Shuffle);
    }
    return Ok;
}

static b32 WriteEdit(level_writer *Writer, edit Edit) {
    return WriteShuffledEdit(Writer, Edit, ITEMS_STAY);
}

b32 RecordRow(level_writer *Writer, edit_kind Kind, table_id Table, u64 Key) {
    return WriteEdit(Writer, (edit){Kind, Table, .Key = Key});
}

b32 RecordValue(level_writer *Writer, table_id Table, u64 Key, text Member, text Value) {
    return WriteEdit(Writer, (edit){Edit_Set, Table, Key, Member, .After = Value});
}

b32 RecordBatch(level_writer *Writer, edit_kind Kind, table_id Table, key_batch Keys, text Member,
                text Value) {
    if (LayoutOf(Writer->Level, Table)->KeyKind == KeyKind_Cell)
        return IsBatchEmpty(Keys) ||
               WriteEdit(Writer, (edit){Kind, Table, 0, Member, .After = Value, .Batch = Keys});
    b32 Ok = true;
    while (Ok && !IsBatchEmpty(Keys))
        Ok = WriteEdit(Writer, (edit){Kind, Table, TakeLowestKey(&Keys), Member, .After = Value});
    return Ok;
}

b32 AddMissingRows(level_writer *Writer, table_id Table, key_batch Keys) {
    key_batch Missing = BatchWithout(Keys, KeysAlsoIn(&Writer->Level->Tables[Table].Rows.Keys, Keys));
    return RecordBatch(Writer, Edit_AddRow, Table, Missing, (text){0}, DefaultValue);
}

b32 RemoveKeptValues(level_writer *Writer, table_id Table, key_batch Keys) {
    b32 Ok = true;
    while (Ok && Writer->Level->Tables[Table].Kept.Count && !IsBatchEmpty(Keys))
        for (kept_walk Walk = BeginKeptWalk(Writer->Level, Table, TakeLowestKey(&Keys));
             Ok && NextKeptValue(&Walk);)
            Ok = RecordValue(Writer, Table, Walk.Key, Walk.Column->Name, DefaultValue);
    return Ok;
}

b32 EraseBatch(level_writer *Writer, table_id Table, key_batch Keys) {
    const struct_layout *Layout = LayoutOf(Writer->Level, Table);
    batch_walk Rows = BeginBatchWalk(&Writer->Level->Tables[Table].Rows, Keys);
    Keys = Rows.Left;
    b32 Ok = true, IsOneRow = CountInBatch(Keys) == 1 && NextInBatch(&Rows);
    ForEachMember(Member, Layout)
        if (Ok && Member->Role != Role_Key &&
            !(IsOneRow && IsDefault(Writer->Level, Table, Member, Rows.Row)))
            Ok = RecordBatch(Writer, Edit_Set, Table, Keys, Member->Address, DefaultValue);
    return Ok && RemoveKeptValues(Writer, Table, Keys) &&
           RecordBatch(Writer, Edit_RemoveRow, Table, Keys, (text){0}, DefaultValue);
}

b32 EraseRow(level_writer *Writer, table_id Table, u64 Key) {
    return EraseBatch(Writer, Table, BatchOfKey(Key));
}

// Goes backwards for the same reason as DeleteRowsByID.
b32 EraseRows(level_writer *Writer, table_id Table, const key_set *Keys) {
    b32 Ok = true;
    for (u32 Index = 0, Count = CountBatches(Keys); Ok && Index < Count; Index++) {
        ReportProgress("Erasing chunks", Index, Count);
        Ok = EraseBatch(Writer, Table, BatchAt(Keys, Count - 1 - Index));
    }
    return Ok;
}

static b32 SetShuffledValue(level_writer *Writer, table_id Table, u64 Key, const member *Member, text Value,
                            item_shuffle Shuffle) {
    const level *Level = Writer->Level;
    const u8 *Row = Value.Data && HasLeafMember(Member, HasRange) ? FindRow(Level, Table, Key) : NULL;
    u32 Allowed =
        Row && Member->Type.Shape != Shape_One ? CountOutOfRange(Level, Member, Row, &Writer->Problem) : 0;
    return WriteShuffledEdit(Writer, (edit){Edit_Set, Table, Key, Member->Address, .After = Value},
                             Shuffle) &&
           (!Row || CountOutOfRange(Level, Member, Row, &Writer->Problem) <= Allowed);
}

b32 SetValue(level_writer *Writer, table_id Table, u64 Key, const member *Member, text Value) {
    return SetShuffledValue(Writer, Table, Key, Member, Value, ITEMS_STAY);
}

static void AppendListItem(level_writer *Writer, const member *Member, value_items Items, u32 Index) {
    Member->Type.Item->Print(&Writer->Value, &Writer->Level->Pool, &Member->Type, ItemAt(Items, Index),
                             Enums_AsNames);
    AppendByte(&Writer->Value, ' ');
}

b32 SpliceList(level_writer *Writer, table_id Table, u64 Key, const member *Member, u32 Index, u32 Removed,
               text Inserted) {
    value_items Items = ItemsAt(Writer->Level, Table, Key, Member);
    Index = Minimum(Index, Items.Count);
    Removed = Minimum(Removed, Items.Count - Index);
    if (Member->Type.Shape == Shape_Counted && Items.Count - Removed == Member->Type.Length && Inserted.Size)
        return Fail(&Writer->Problem, "%s is full: it holds at most %u item%s", Member->Name.Data,
                    Member->Type.Length, Plural(Member->Type.Length));
    Writer->Value.Size = 0;
    for (u32 Item = 0; Item < Index; Item++)
        AppendListItem(Writer, Member, Items, Item);
    AppendText(&Writer->Value, Inserted);
    AppendByte(&Writer->Value, ' ');
    for (u32 Item = Index + Removed; Item < Items.Count; Item++)
        AppendListItem(Writer, Member, Items, Item);
    return SetShuffledValue(Writer, Table, Key, Member, BufferText(&Writer->Value),
                            (item_shuffle){Index, .Removed = Removed});
}

b32 MoveListItem(level_writer *Writer, table_id Table, u64 Key, const member *Member, u32 From, u32 To) {
    value_items Items = ItemsAt(Writer->Level, Table, Key, Member);
    if (From >= Items.Count || To >= Items.Count)
        return true;
    Writer->Value.Size = 0;
    for (u32 Slot = 0, Next = 0; Slot < Items.Count; Slot++) {
        Next += Next == From;
        AppendListItem(Writer, Member, Items, Slot == To ? From : Next++);
    }
    return SetShuffledValue(Writer, Table, Key, Member, BufferText(&Writer->Value),
                            (item_shuffle){From, .IsMove = true, .To = To});
}

b32 FailAsUnfit(level_writer *Writer, table_id Table, u64 Key, const member *Member) {
    return Fail(&Writer->Problem, "%s: %s would be outside the range of its type, %s",
                NameRow(Writer->Level, Table, Key).Text, Member->Name.Data,
                AxisTypeOf(&Member->Type).Item->Name);
}

b32 SetPlacement(level_writer *Writer, table_id Table, u64 Key, const member *Member, const u8 *Value,
                 b32 Fits) {
    if (!Fits)
        return FailAsUnfit(Writer, Table, Key, Member);
    Writer->Value.Size = 0;
    AppendValue(&Writer->Value, &Writer->Level->Pool, &Member->Type, Value, Enums_AsNames);
    return SetValue(Writer, Table, Key, Member, BufferText(&Writer->Value));
}

// Cells are less precise than the game's numbers may be, so an axis that stays the same keeps its bytes.
static b32 SetInCells(level_writer *Writer, table_id Table, u64 Key, const member *Member, v2 New) {
    const struct_layout *Layout = LayoutOf(Writer->Level, Table);
    const u8 *Row = FindRow(Writer->Level, Table, Key);
    if (!Row)
        return Fail(&Writer->Problem, "%s does not exist", NameRow(Writer->Level, Table, Key).Text);
    u8 Value[MAX_PLACEMENT_SIZE];
    const u8 *Present = Row + Member->Offset;
    memcpy(Value, Present, Member->Type.ItemSize);
    b32 IsPos = Member == Layout->Pos;
    b32 Fits = IsPos ? StorePosition(Layout, Row, New, Value) : StoreSize(Layout, New, Value);
    v2 Old = IsPos ? RowPosition(Layout, Row) : RowSize(Layout, Row);
    size_t Size = AxisTypeOf(&Member->Type).ItemSize;
    if (Old.X == New.X)
        memcpy(Value, Present, Size);
    if (Old.Y == New.Y)
        memcpy(Value + Size, Present + Size, Size);
    return SetPlacement(Writer, Table, Key, Member, Value, Fits);
}

b32 MoveRow(level_writer *Writer, table_id Table, u64 Key, v2 Pos) {
    // Adding zero turns the -0.0 that rounding can give into 0.0.
    return SetInCells(Writer, Table, Key, LayoutOf(Writer->Level, Table)->Pos, AddV2(Pos, (v2){0, 0}));
}

b32 ResizeRow(level_writer *Writer, table_id Table, u64 Key, v2 Size) {
    const struct_layout *Layout = LayoutOf(Writer->Level, Table);
    const u8 *Row = FindRow(Writer->Level, Table, Key);
    v2 Center = Row && Layout->Dim ? RowPosition(Layout, Row) : (v2){0};
    return !Layout->Dim ||
           (SetInCells(Writer, Table, Key, Layout->Dim, Size) && MoveRow(Writer, Table, Key, Center));
}

b32 MoveEntity(level_writer *Writer, u32 ID, v2 Pos) {
    return MoveRow(Writer, Table_Entities, ID, Pos);
}

#define MAX_GAP_BETWEEN_IDS 1000
#define IDS_LEFT_PER_GAP 4096 // Gaps shrink as the IDs run out.

// People read an own table in the order of its IDs, so a new row goes last while there is room. The gap is
// random, so that two branches seldom pick the same ID.
static u32 ChooseFirstCandidate(level_writer *Writer, table_id Table, u32 Highest) {
    u32 Random = (u32)(NextRandom(&Writer->Random) >> 33), *Last = &Writer->Level->Tables[Table].HighestID;
    b32 Scatters = Writer->ScattersArtIDs && Table == ArtTable(Writer->Level->Schema, Art_Layers);
    if (Table < BUILT_IN_TABLE_COUNT || LayoutOf(Writer->Level, Table)->Pos || *Last >= Highest || Scatters)
        return (u32)(Random % ((u64)Highest + 1));
    u32 MaxGap = Clamp((Highest - *Last) / IDS_LEFT_PER_GAP, 1, MAX_GAP_BETWEEN_IDS);
    return *Last += 1 + Random % MaxGap;
}

// Tries each ID from a random one on. One that a dangling reference holds is the last choice, as that
// reference would then lead to the new row.
u32 ChooseNewID(level_writer *Writer, table_id Table, const key_map *AlsoTaken) {
    const level *Level = Writer->Level;
    const struct_layout *Layout = LayoutOf(Level, Table);
    // An ID has at most 31 bits, so that it also survives a tool that reads it as a signed number.
    u32 Highest = Minimum(Layout->MaxNewID, INT32_MAX), Dangling = 0;
    u32 ID = ChooseFirstCandidate(Writer, Table, Highest);
    for (u32 Tried = 0; Tried <= Highest; Tried++, ID = ID < Highest ? ID + 1 : 0) {
        if (!ID || FindRow(Level, Table, ID) || (AlsoTaken && GetMapped(AlsoTaken, ID)))
            continue;
        if (!CountReferencesTo(Level, KeyOfTarget(Table, ID)))
            return ID;
        Dangling = ID;
    }
    if (!Dangling)
        SetProblem(&Writer->Problem, "no ID is left for another %s: %s only 1 to %u", Layout->Noun,
                   Highest < Layout->MaxID ? "a reference to one holds" : "its ID member holds", Highest);
    return Dangling;
}

u32 AddBlankRow(level_writer *Writer, table_id Table) {
    u32 ID = ChooseNewID(Writer, Table, NULL);
    return ID && RecordRow(Writer, Edit_AddRow, Table, ID) ? ID : 0;
}

u32 CreateEntity(level_writer *Writer, text Type, v2 Pos) {
    const game *Game = &Writer->Level->Schema->Game;
    const struct_layout *Layout = LayoutOf(Writer->Level, Table_Entities);
    u32 ID = AddBlankRow(Writer, Table_Entities);
    b32 Ok = ID && RecordValue(Writer, Table_Entities, ID, Layout->Type->Address, Type) &&
             MoveEntity(Writer, ID, Pos);
    for (u32 Index = 0; Ok && Index < Game->PresetCount; Index++) {
        const entity_preset *Preset = &Game->Presets[Index];
        if (!NamesMatch(TextOf(Preset->EntityType), Type))
            continue;
        const member *Member = FindMember(Layout, TextOf(Preset->Member));
        // A new size moves the centre of an entity whose Pos is at a corner.
        Ok = RecordValue(Writer, Table_Entities, ID, Member->Address, TextOf(Preset->Value)) &&
             (Member != Layout->Dim || MoveEntity(Writer, ID, Pos));
    }
    return Ok ? ID : 0;
}

static b32 PaintBatch(level_writer *Writer, key_batch Keys, text Type) {
    const struct_layout *Layout = LayoutOf(Writer->Level, Table_Chunks);
    return AddMissingRows(Writer, Table_Chunks, Keys) &&
           RecordBatch(Writer, Edit_Set, Table_Chunks, Keys, Layout->Type->Address, Type) &&
           (!Layout->MainType ||
            RecordBatch(Writer, Edit_Set, Table_Chunks, Keys, Layout->MainType->Address, Type));
}

b32 PaintChunk(level_writer *Writer, cell Cell, text Type) {
    return PaintBatch(Writer, BatchOfKey(KeyOfCell(Cell)), Type);
}

b32 PaintChunkSet(level_writer *Writer, const key_set *Keys, text Type) {
    b32 Ok = true;
    for (u32 Index = 0; Ok && Index < CountBatches(Keys); Index++) {
        ReportProgress("Painting", Index, CountBatches(Keys));
        Ok = PaintBatch(Writer, BatchAt(Keys, Index), Type);
    }
    return Ok;
}

b32 CopyRowFrom(level_writer *Writer, const level *From, table_id Table, u64 Key) {
    buffer Scratch = {0};
    b32 Ok = FindRow(Writer->Level, Table, Key) || RecordRow(Writer, Edit_AddRow, Table, Key);
    ForEachMember(Member, LayoutOf(From, Table))
        if (Ok && Member->Role != Role_Key)
            Ok = RecordValue(Writer, Table, Key, Member->Address,
                             ReadAddress(From, Table, Key, Member->Address, &Scratch));
    FreeBuffer(&Scratch);
    return Ok;
}
