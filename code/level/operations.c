#include "level/operations.h"

#include "level/check.h"
#include "level/spatial.h"

void FreeWriter(level_writer *Writer) {
    FreeBuffers(&Writer->Value, &Writer->Copied);
    FreeKeys(&Writer->Cells);
    FreeItems(&Writer->Seeds);
    FreeLevel(Writer->Lifted);
    Writer->Lifted = NULL;
}

static b32 WriteEdit(level_writer *Writer, edit Edit) {
    return Writer->History ? RecordEdit(Writer->History, Writer->Level, Edit, &Writer->Problem)
                           : ApplyEdit(Writer->Level, &Edit, &Writer->Problem);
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

// Goes backwards for the same reason as DeleteEntities.
b32 EraseRows(level_writer *Writer, table_id Table, const key_set *Keys) {
    b32 Ok = true;
    for (u32 Index = 0, Count = CountBatches(Keys); Ok && Index < Count; Index++) {
        ReportProgress("Erasing chunks", Index, Count);
        Ok = EraseBatch(Writer, Table, BatchAt(Keys, Count - 1 - Index));
    }
    return Ok;
}

b32 SetValue(level_writer *Writer, table_id Table, u64 Key, const member *Member, text Value) {
    return RecordValue(Writer, Table, Key, Member->Address, Value) &&
           (!Value.Data ||
            CheckRange(Writer->Level, Member, FindRow(Writer->Level, Table, Key), &Writer->Problem));
}

static value_items ItemsAt(const level *Level, table_id Table, u64 Key, const member *Member) {
    const u8 *Row = FindRow(Level, Table, Key);
    return Row ? ItemsOf(&Level->Pool, &Member->Type, Row + Member->Offset) : (value_items){0};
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
    Writer->Value.Size = 0;
    for (u32 Item = 0; Item < Index; Item++)
        AppendListItem(Writer, Member, Items, Item);
    AppendText(&Writer->Value, Inserted);
    AppendByte(&Writer->Value, ' ');
    for (u32 Item = Index + Minimum(Removed, Items.Count); Item < Items.Count; Item++)
        AppendListItem(Writer, Member, Items, Item);
    return SetValue(Writer, Table, Key, Member, BufferText(&Writer->Value));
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
    return RecordValue(Writer, Table, Key, Member->Address, BufferText(&Writer->Value));
}

static b32 SetVector(level_writer *Writer, table_id Table, u64 Key, const member *Member, v2 Value) {
    Writer->Value.Size = 0;
    AppendReal(&Writer->Value, Value.X);
    AppendByte(&Writer->Value, ' ');
    AppendReal(&Writer->Value, Value.Y);
    return SetValue(Writer, Table, Key, Member, BufferText(&Writer->Value));
}

b32 MoveRow(level_writer *Writer, table_id Table, u64 Key, v2 Pos) {
    // Adding zero turns the -0.0 that rounding can give into 0.0.
    return SetVector(Writer, Table, Key, LayoutOf(Writer->Level, Table)->Pos, AddV2(Pos, (v2){0, 0}));
}

b32 ResizeRow(level_writer *Writer, table_id Table, u64 Key, v2 Size) {
    const member *Dim = LayoutOf(Writer->Level, Table)->Dim;
    return !Dim || SetVector(Writer, Table, Key, Dim, Size);
}

b32 MoveEntity(level_writer *Writer, u32 ID, v2 Pos) {
    return MoveRow(Writer, Table_Entities, ID, Pos);
}

u32 AddBlankRow(level_writer *Writer, table_id Table) {
    // An ID has 31 bits, so that it also survives a tool that reads it as a signed number.
    u32 ID = 0;
    while (!ID || FindRow(Writer->Level, Table, ID))
        ID = (u32)(NextRandom(&Writer->Random) >> 33);
    return RecordRow(Writer, Edit_AddRow, Table, ID) ? ID : 0;
}

u32 CreateEntity(level_writer *Writer, text Type, v2 Pos) {
    const game *Game = &Writer->Level->Schema->Game;
    const struct_layout *Layout = LayoutOf(Writer->Level, Table_Entities);
    u32 ID = AddBlankRow(Writer, Table_Entities);
    b32 Ok = ID && RecordValue(Writer, Table_Entities, ID, Layout->Type->Address, Type) &&
             MoveEntity(Writer, ID, Pos);
    for (u32 Index = 0; Ok && Index < Game->PresetCount; Index++) {
        const entity_preset *Preset = &Game->Presets[Index];
        if (NamesMatch(TextOf(Preset->EntityType), Type))
            Ok = RecordValue(Writer, Table_Entities, ID, FindMember(Layout, TextOf(Preset->Member))->Address,
                             TextOf(Preset->Value));
    }
    return Ok ? ID : 0;
}

// The text that takes the place of a removed item. Only a list can get shorter.
static text ItemGap(const member *Member) {
    return Member->Type.Shape == Shape_List ? Literal("") : Literal("0 ");
}

static b32 DropReferencesIn(level_writer *Writer, table_id Table, u64 Key, const member *Member,
                            const key_map *Deleted) {
    value_items Items = ItemsAt(Writer->Level, Table, Key, Member);
    b32 HasDropped = false;
    Writer->Value.Size = 0;
    for (u32 Index = 0; Index < Items.Count; Index++) {
        b32 IsDropped = GetMapped(Deleted, ReferredID(Items, Index)) != 0;
        if (IsDropped)
            AppendText(&Writer->Value, ItemGap(Member));
        else
            AppendListItem(Writer, Member, Items, Index);
        HasDropped |= IsDropped;
    }
    return !HasDropped || RecordValue(Writer, Table, Key, Member->Address, BufferText(&Writer->Value));
}

static b32 DropReferencesOfRow(level_writer *Writer, table_id Table, u64 Key, const key_map *Deleted) {
    ForEachMember(Member, Writer->Level->Tables[Table].Layout)
        if (Member->Type.Kind == Kind_Reference && !DropReferencesIn(Writer, Table, Key, Member, Deleted))
            return false;
    return true;
}

static b32 IsAnyReferredTo(const level *Level, const key_map *IDs) {
    for (map_walk Walk = {.Map = IDs}; NextKey(&Walk);)
        if (CountReferencesTo(Level, (u32)Walk.Key))
            return true;
    return false;
}

// Most entities have one referrer, which the index knows. The tables are searched only if references remain.
static b32 DropReferences(level_writer *Writer, const key_map *Deleted) {
    const level *Level = Writer->Level;
    b32 Ok = true;
    key_map Visited = {0}; // One long route may be the referrer of them all.
    for (map_walk Walk = {.Map = Deleted}; Ok && NextKey(&Walk);) {
        u32 Referrer = GetMapped(&Level->Index.LastReferrers, Walk.Key);
        Ok = !AddMapped(&Visited, Referrer, 1) ||
             DropReferencesOfRow(Writer, Table_Entities, Referrer, Deleted);
    }
    FreeMap(&Visited);
    // The chunks come last, as they are the most rows to search.
    for (table_id Table = Level->TableCount; Ok && Table--;) {
        if (!HasReferenceMembers(LayoutOf(Level, Table)) || !IsAnyReferredTo(Level, Deleted))
            continue;
        b32 IsIndexed = Table == Table_Entities;
        keyed_array Keys = IsIndexed ? ListMapInOrder(&Level->Index.Referrers) : (keyed_array){0};
        for (row_walk Walk = BeginUnorderedWalk(&Level->Tables[Table].Rows); !IsIndexed && NextRow(&Walk);)
            PushItem(&Keys, (keyed_value){Walk.Key, 1});
        for (u32 Index = 0; Ok && Index < Keys.Count; Index++)
            Ok = DropReferencesOfRow(Writer, Table, Keys.Items[Index].Key, Deleted);
        FreeItems(&Keys);
    }
    return Ok;
}

// Goes backwards, as removing rows from a table's end is cheaper, and undo then adds them back in key order.
b32 DeleteEntities(level_writer *Writer, const u32 *IDs, u32 Count) {
    key_map Referred = {0};
    b32 Ok = true;
    for (u32 Index = 0; Ok && Index < Count; Index++) {
        ReportProgress("Deleting entities", Index, Count);
        u32 ID = IDs[Count - 1 - Index];
        PrefetchRow(&Writer->Level->Tables[Table_Entities].Rows, ID); // Saves a tenth of the time.
        Ok = EraseRow(Writer, Table_Entities, ID);
        if (CountReferencesTo(Writer->Level, ID))
            SetMapped(&Referred, ID, 1);
    }
    Ok = Ok && DropReferences(Writer, &Referred);
    FreeMap(&Referred);
    return Ok;
}

b32 RemoveItem(level_writer *Writer, table_id Table, u64 Key, const member *Member, u32 Index) {
    const level *Level = Writer->Level;
    value_items Items = ItemsAt(Level, Table, Key, Member);
    u32 ID = Member->Type.Kind == Kind_Reference && Index < Items.Count ? ReferredID(Items, Index) : 0;
    if (!SpliceList(Writer, Table, Key, Member, Index, 1, ItemGap(Member)))
        return false;
    const u8 *Target = FindRow(Level, Table_Entities, ID);
    b32 IsUnused = Target && !(Table == Table_Entities && Key == ID) && !CountReferencesTo(Level, ID) &&
                   NamesMatch(TypeNameOf(Level, Table_Entities, Target), TextOf(Member->Definition->Creates));
    return !IsUnused || DeleteEntities(Writer, &ID, 1);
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
