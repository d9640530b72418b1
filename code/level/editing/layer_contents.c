// Duplicates and deletes layers, with what they hold. layer_order.h describes it.
#include "level/editing/layer_order.h"
#include "level/editing/transfer.h"
#include "level/value_lists.h"

b32 PutEntityInLayer(level_writer *Writer, u32 Entity, u32 LayerID) {
    if (LayerOfEntity(Writer->Level, Entity) == LayerID)
        return true;
    Writer->Copied.Size = 0;
    AppendUnsigned(&Writer->Copied, LayerID);
    return RecordValue(Writer, Table_Entities, Entity, Literal(LAYER_COLUMN),
                       LayerID == LayerID_Entities ? DefaultValue : BufferText(&Writer->Copied));
}

void ListEntitiesOfLayer(const level *Level, u32 LayerID, u32_array *Out) {
    Out->Count = 0;
    row_walk Walk = BeginWalk(&Level->Tables[Table_Entities].Rows);
    while (NextRow(&Walk))
        if (LayerOfEntity(Level, (u32)Walk.Key) == LayerID)
            PushItem(Out, (u32)Walk.Key);
    EndWalk(&Walk);
}

void CollectCells(const level *Level, table_id Table, key_set *Cells) {
    row_walk Walk = BeginWalk(&Level->Tables[Table].Rows);
    for (row_run Run; NextRun(&Walk, &Run);)
        AddKeyRun(Cells, Run.FirstKey, Run.Count);
    EndWalk(&Walk);
}

// The IDs of a layer and of those inside it, each group before its layers.
static u32_array ListFamily(const level *Level, u32 ID) {
    layer_list Layers = {0};
    u32_array Family = {0};
    ListLayers(Level, &Layers);
    ForEach(const layer, Layer, &Layers)
        if (IsLayerWithin(Level, Layer->ID, ID))
            PushItem(&Family, Layer->ID);
    FreeItems(&Layers);
    return Family;
}

// A layer whose kind has been changed may have cells in several tables.
static b32 EmptyLayer(level_writer *Writer, u32 ID) {
    const level *Level = Writer->Level;
    u32_array Entities = {0};
    if (((const layer_row *)FindArtRow(Level, Art_Layers, ID))->Kind == Layer_Entities)
        ListEntitiesOfLayer(Level, ID, &Entities);
    b32 Ok = DeleteEntities(Writer, Entities.Items, Entities.Count);
    FreeItems(&Entities);
    for (table_id Table = FirstLayerTable(Level->Schema); Ok && Table < Level->TableCount; Table++) {
        if (LayoutOf(Level, Table)->LayerID != ID)
            continue;
        key_set Cells = {0};
        CollectCells(Level, Table, &Cells);
        Ok = EraseRows(Writer, Table, &Cells);
        FreeKeys(&Cells);
    }
    return Ok;
}

b32 DeleteLayer(level_writer *Writer, u32 ID) {
    if (ID <= LayerID_Entities)
        return Fail(&Writer->Problem, "Every level has the chunks and one layer of entities.");
    u32_array Family = ListFamily(Writer->Level, ID);
    u32 Count = 0;
    b32 Ok = true;
    for (u32 Index = 0; Ok && Index < Family.Count; Index++) {
        u32 Member = Family.Items[Index];
        Ok = Member <= LayerID_Entities ? MoveLayer(Writer, Member, Beside_Below, ID)
                                        : EmptyLayer(Writer, Member);
        if (Member > LayerID_Entities)
            Family.Items[Count++] = Member;
    }
    Ok = Ok && DeleteRowsByID(Writer, ArtTable(Writer->Level->Schema, Art_Layers), Family.Items, Count);
    FreeItems(&Family);
    return Ok;
}

// Copies the members, and the kept values, of one row to another that has its defaults.
static b32 CopyRowValues(level_writer *Writer, table_id From, u64 FromKey, table_id To, u64 ToKey) {
    const level *Level = Writer->Level;
    b32 Ok = true;
    ForEachMember(Member, LayoutOf(Level, From))
        if (Ok && Member->Role != Role_Key && !IsDefault(Level, From, Member, FindRow(Level, From, FromKey)))
            Ok = RecordValue(Writer, To, ToKey, Member->Address,
                             ReadAddress(Level, From, FromKey, Member->Address, &Writer->Copied));
    for (kept_walk Walk = BeginKeptWalk(Level, From, FromKey); Ok && NextKeptValue(&Walk);)
        Ok = IsConflictColumn(Walk.Column->Name) ||
             RecordValue(Writer, To, ToKey, Walk.Column->Name, Walk.Value);
    return Ok;
}

static b32 CopyCellBatch(level_writer *Writer, table_id From, table_id To, key_batch Keys) {
    const struct_layout *Layout = LayoutOf(Writer->Level, From);
    b32 Ok = EraseBatch(Writer, To, Keys) && AddMissingRows(Writer, To, Keys);
    if (Ok && Layout->Value && !Writer->Level->Tables[From].Kept.Count) {
        value_list Values = ReadValueList(Writer->Level, From, Keys);
        return RecordBatch(Writer, Edit_Set, To, Keys, Layout->Value->Address,
                           PrintValueList(&Writer->Copied, Layout, &Values));
    }
    while (Ok && !IsBatchEmpty(Keys)) {
        u64 Key = TakeLowestKey(&Keys);
        Ok = CopyRowValues(Writer, From, Key, To, Key);
    }
    return Ok;
}

b32 CopyCells(level_writer *Writer, table_id From, table_id To, const key_set *Cells) {
    b32 Ok = true;
    for (u32 Index = 0, Count = CountBatches(Cells); Ok && Index < Count; Index++) {
        ReportProgress("Copying cells", Index, Count);
        Ok = CopyCellBatch(Writer, From, To, BatchAt(Cells, Index));
    }
    return Ok;
}

static b32 CopyLayerCells(level_writer *Writer, table_id From, u32 Copy) {
    key_set Cells = {0};
    table_id To;
    CollectCells(Writer->Level, From, &Cells);
    b32 Ok = RequireCells(Writer, Copy, &To) && CopyCells(Writer, From, To, &Cells);
    FreeKeys(&Cells);
    return Ok;
}

static b32 CopyLayerEntities(level_writer *Writer, u32 Original, u32 Copy) {
    u32_array IDs = {0};
    row_set Rows = {0};
    landing Landing = {0};
    ListEntitiesOfLayer(Writer->Level, Original, &IDs);
    ForEach(const u32, ID, &IDs)
        AddKey(WritableKeysIn(&Rows, Table_Entities), *ID);
    level *Copies = ExtractRows(Writer->Level, &Rows);
    b32 Ok = PasteRows(Writer, Copies, ShiftBy((point){0, 0}), &Landing);
    for (set_walk Walk = {.Set = KeysIn(&Landing.Rows, Table_Entities)}; Ok && NextInSet(&Walk);)
        Ok = PutEntityInLayer(Writer, (u32)Walk.Key, Copy);
    FreeLevel(Copies);
    FreeLanding(&Landing);
    FreeRowSet(&Rows);
    FreeItems(&IDs);
    return Ok;
}

// Copies maps the IDs of layers to those of their copies. A reference to a copied layer leads to its copy.
static b32 FillLayerCopy(level_writer *Writer, u32 ID, const key_map *Copies) {
    table_id Table = ArtTable(Writer->Level->Schema, Art_Layers);
    u32 Copy = GetMapped(Copies, ID);
    layer Layer;
    FindLayer(Writer->Level, ID, &Layer);
    const struct {
        const char *Member;
        u32 Target;
    } Links[] = {{"Group", Layer.Group}, {"Source", Layer.Row.Source}, {"YieldsTo", Layer.Row.YieldsTo}};
    b32 Ok = !FindRow(Writer->Level, Table, ID) || CopyRowValues(Writer, Table, ID, Table, Copy);
    Ok = Ok && SetArtValue(Writer, Art_Layers, Copy, "Type", "%d", Layer.Kind);
    for (u32 Index = 0; Ok && Index < ArrayCount(Links); Index++)
        if (GetMapped(Copies, Links[Index].Target))
            Ok = SetArtValue(Writer, Art_Layers, Copy, Links[Index].Member, "%u",
                             GetMapped(Copies, Links[Index].Target));
    if (Layer.Kind == Layer_Entities)
        return Ok && CopyLayerEntities(Writer, ID, Copy);
    return Ok && (!Layer.HasTable || CopyLayerCells(Writer, Layer.Table, Copy));
}

u32 DuplicateLayer(level_writer *Writer, u32 ID, text Name) {
    u32_array Family = ListFamily(Writer->Level, ID);
    key_map Copies = {0};
    b32 Ok =
        (ID != LayerID_Chunks && Family.Count) || Fail(&Writer->Problem, "That layer cannot be duplicated.");
    ForEach(const u32, Member, &Family) {
        u32 Copy = Ok && *Member != LayerID_Chunks ? AddBlankLayer(Writer) : 0;
        Ok = Copy || (Ok && *Member == LayerID_Chunks);
        SetMapped(&Copies, *Member, Copy);
    }
    ForEach(const u32, Member, &Family)
        Ok = Ok && (*Member == LayerID_Chunks || FillLayerCopy(Writer, *Member, &Copies));
    u32 Copy = GetMapped(&Copies, ID);
    Ok = Ok && SetArtString(Writer, Art_Layers, Copy, "Name", Name) &&
         PlaceNewLayer(Writer, Copy, Beside_Above, ID);
    FreeItems(&Family);
    FreeMap(&Copies);
    return Ok ? Copy : 0;
}
