#include "level/layers.h"

#include <stdio.h>

// The spatial index keeps a number behind each entity's row. A struct's alignment is unknown, but divides its
// size.
static size_t StrideOf(const struct_layout *Layout, table_id Table) {
    size_t Size = Layout->Size + (Table == Table_Entities ? sizeof(u32) : 0);
    size_t LowestBit = Layout->StructSize & (0 - Layout->StructSize);
    return RoundSizeUp(Size, Clamp(LowestBit, 1, MAX_ALIGNMENT));
}

// Earlier copies stay in the arena, so that a pointer to a layout remains valid.
static void MakeRoomForTable(level *Level) {
    const schema *Old = Level->Schema;
    u32 Count = Level->TableCount, Added = Count - FirstLayerTable(Old);
    if (Old->Original && (Added & (Added + 1)))
        return;
    schema *Schema = Old->Original ? (schema *)Old : PushArray(&Level->TableArena, schema, 1);
    if (!Old->Original) {
        *Schema = *Old;
        Schema->Original = Old;
    }
    Schema->Tables = memcpy(PushArray(&Level->TableArena, struct_layout, Count + Added + 1), Old->Tables,
                            Count * sizeof(struct_layout));
    Level->Tables = Reallocate(Level->Tables, (Count + Added + 1) * sizeof(level_table));
    Level->Schema = Schema;
    for (table_id Table = 0; Table < Count; Table++)
        Level->Tables[Table].Layout = &Schema->Tables[Table];
}

table_id AddLevelTable(level *Level, struct_layout Layout) {
    MakeRoomForTable(Level);
    schema *Schema = (schema *)Level->Schema; // The level's own copy.
    table_id Table = Level->TableCount++;
    Schema->Tables[Schema->TableCount++] = Layout;
    IndexAddedTable(Schema, Table);
    Level->Tables[Table] =
        (level_table){.Layout = &Schema->Tables[Table], .Rows.Stride = StrideOf(&Layout, Table)};
    if (Layout.KeyKind == KeyKind_Single)
        AddRow(Level, Table, SINGLE_KEY, &Level->Parser.Problem);
    if (Level->Index.IsBuilt) {
        HashKeys(&Level->Tables[Table].Rows.Keys);
        Level->Revision++; // Whatever follows the level's changes starts over, and so sees the new table.
    }
    return Table;
}

level *NewLevel(const schema *Like) {
    const schema *Schema = Like->Original ? Like->Original : Like;
    level *Level = Allocate(level, 1);
    Level->Schema = Schema;
    Level->Tables = Allocate(level_table, Schema->TableCount);
    Level->TableCount = Schema->TableCount;
    Level->Pool = CopyPool(&Schema->Pool);
    Level->Parser.Pool = &Level->Pool;
    for (table_id Table = 0; Table < Level->TableCount; Table++) {
        const struct_layout *Layout = Level->Tables[Table].Layout = &Schema->Tables[Table];
        Level->Tables[Table].Rows.Stride = StrideOf(Layout, Table);
        if (Layout->KeyKind == KeyKind_Single)
            AddRow(Level, Table, SINGLE_KEY, &Level->Parser.Problem);
    }
    for (const struct_layout *Cells = Like->Tables + Schema->TableCount;
         Cells < Like->Tables + Like->TableCount; Cells++)
        AddLevelTable(Level, Cells->CellKind
                                 ? LayoutForLayer(Cells->CellKind, Cells->LayerID, &Level->TableArena)
                                 : *Cells);
    return Level;
}

void FreeLevel(level *Level) {
    if (!Level)
        return;
    for (u32 Index = 0; Index < Attached_Count; Index++)
        if (Level->Attached[Index])
            Level->Attached[Index]->Free(Level->Attached[Index]);
    for (table_id Table = 0; Table < Level->TableCount; Table++) {
        FreeKeptColumns(Level, Table);
        FreeRowStore(&Level->Tables[Table].Rows);
        FreeKeyList(&Level->Tables[Table].List);
    }
    if (Level->Schema->Original)
        FreeMap(&((schema *)Level->Schema)->AddedTables);
    Release(Level->Tables);
    FreePool(&Level->Pool);
    FreeItems(&Level->KeptValues);
    FreeItems(&Level->Notes);
    FreeItems(&Level->Index.Nodes);
    FreeMap(&Level->Index.FirstInChain[Chain_Block]);
    FreeMap(&Level->Index.FirstInChain[Chain_Cell]);
    FreeMap(&Level->Index.Referrers);
    FreeMap(&Level->Index.ReferenceCounts);
    FreeMap(&Level->Index.LastReferrers);
    FreeMap(&Level->Index.TypeCounts);
    Release(Level->Changes.Ring);
    FreeParser(&Level->Parser);
    FreeArena(&Level->Arena);
    FreeArena(&Level->TableArena);
    FreeBuffers(&Level->Folder, &Level->File);
    Release(Level);
}

void ClearScratchLevel(level *Level, table_id Table) {
    Level->LayerCellCount = 0;
    ClearRowStore(&Level->Tables[Table].Rows);
    Level->Tables[Table].List.ListedAt = 0;
    FreeKeptColumns(Level, Table);
    Level->KeptValues.Count = 0;
    Level->Pool.Bytes.Size = Level->Schema->Pool.Bytes.Size;
    Level->Pool.Unknown.Count = Level->Schema->Pool.Unknown.Count;
    ResetArena(&Level->Arena);
}

b32 CheckRowKey(const struct_layout *Layout, u64 Key, problem *Problem) {
    if (IsValidKey(Layout, Key))
        return true;
    if (Layout->KeyKind == KeyKind_Single)
        return Fail(Problem, "a level has one row of %s", Layout->Name);
    if (Layout->KeyKind == KeyKind_ID)
        return Fail(Problem, "the ID %llu is out of range (1 to %u)", (unsigned long long)Key, Layout->MaxID);
    return Fail(Problem, "(%d, %d) is out of range: the limit is ±%d", CellOfKey(Key).X, CellOfKey(Key).Y,
                MAX_COORDINATE);
}

b32 CheckValueLimits(const struct_layout *Layout, const member *Member, const u8 *Value, problem *Problem) {
    if (Member->Role != Role_Core || Member->Type.Kind != Kind_Vector)
        return true;
    for (u32 Axis = 0; Axis < 2; Axis++) {
        r64 Limit = MAX_COORDINATE * Layout->Units.CellSize[Axis];
        r64 Number = Layout->HasPlainPlacement ? LoadReal(Value + Axis * sizeof(r32))
                                               : LoadNumber(&Member->Type, Value, Axis);
        if (!(fabs(Number) <= Limit))
            return Fail(Problem, "out of range: the limit is ±%.0f", Limit);
    }
    return true;
}

b32 CheckRoomForCells(const level *Level, table_id Table, u64 Count, problem *Problem) {
    return Level->LayerCellCount + Count <= MAX_LAYER_CELLS ||
           Fail(Problem, "%s passes the limit of %d cells in all layers together",
                LayoutOf(Level, Table)->TableName.Data, MAX_LAYER_CELLS);
}

// A single table needs no check, as its one valid key is always taken.
b32 CheckRoomForRows(const level *Level, table_id Table, u64 Count, problem *Problem) {
    const struct_layout *Layout = LayoutOf(Level, Table);
    u64 Total = CountRows(Level, Table) + Count;
    if (Total > Layout->MaxRows && Layout->KeyKind != KeyKind_Single)
        return Fail(Problem, "%s passes the limit of %u rows", Layout->TableName.Data, Layout->MaxRows);
    if (Layout->CellKind && !CheckRoomForCells(Level, Table, Count, Problem))
        return false;
    return Total * Layout->Size <= MAX_TABLE_SIZE ||
           Fail(Problem, "%s passes the limit of %u GiB, which is %u rows of %zu bytes",
                Layout->TableName.Data, (u32)(MAX_TABLE_SIZE >> 30), (u32)(MAX_TABLE_SIZE / Layout->Size),
                Layout->Size);
}

// Cells mostly lie side by side, and IDs are random.
void ExpectRows(level *Level, table_id Table, u32 Count) {
    if (Count)
        ReserveRows(&Level->Tables[Table].Rows, Count, LayoutOf(Level, Table)->KeyKind == KeyKind_Cell);
}

void StoreKey(const struct_layout *Layout, u64 Key, u8 *Row) {
    const member *First = Layout->Keys[0], *Second = Layout->Keys[1];
    cell Cell = CellOfKey(Key);
    if (First)
        StoreBits(Row + First->Offset, First->Type.ItemSize,
                  Layout->KeyKind == KeyKind_Cell ? (u64)(s64)Cell.X : Key);
    if (Second)
        StoreBits(Row + Second->Offset, Second->Type.ItemSize, (u64)(s64)Cell.Y);
}

void MirrorLevel(level *Level) {
    for (const level_table *Table = Level->Tables; Table < Level->Tables + Level->TableCount; Table++)
        for (row_walk Walk = BeginUnorderedWalk(&Table->Rows); Table->Layout->MirrorCount && NextRow(&Walk);)
            MirrorToStruct(Table->Layout, (u8 *)Walk.Row);
}

u8 *AddBatchOfRows(level *Level, table_id Table, key_batch Keys) {
    const struct_layout *Layout = LayoutOf(Level, Table);
    row_store *Store = &Level->Tables[Table].Rows;
    u8 *First = AddStoredRows(Store, Keys, (text){(const char *)Layout->Defaults, Layout->Size});
    if (First && Layout->CellKind)
        Level->LayerCellCount += CountInBatch(Keys);
    if (First && Layout->KeyKind == KeyKind_ID)
        Level->Tables[Table].HighestID = Maximum(Level->Tables[Table].HighestID, (u32)HighestKey(Keys));
    if (!First || (!Layout->Keys[0] && !Layout->Keys[1]))
        return First;
    StoreKey(Layout, TakeLowestKey(&Keys), First);
    if (!IsBatchEmpty(Keys))
        for (batch_walk Walk = BeginBatchWalk(Store, Keys); NextInBatch(&Walk);)
            StoreKey(Layout, Walk.Key, Walk.Row);
    return First;
}

void RemoveBatchOfRows(level *Level, table_id Table, key_batch Keys) {
    if (LayoutOf(Level, Table)->CellKind)
        Level->LayerCellCount -= CountInBatch(Keys);
    RemoveStoredRows(&Level->Tables[Table].Rows, Keys);
}

u8 *AddRow(level *Level, table_id Table, u64 Key, problem *Problem) {
    if (!CheckRowKey(LayoutOf(Level, Table), Key, Problem) || !CheckRoomForRows(Level, Table, 1, Problem))
        return NULL;
    u8 *Row = AddBatchOfRows(Level, Table, BatchOfKey(Key));
    if (!Row && LayoutOf(Level, Table)->KeyKind == KeyKind_ID)
        SetProblem(Problem, "duplicate ID %u", (u32)Key);
    else if (!Row)
        SetProblem(Problem, "duplicate %s", NameRow(Level, Table, Key).Text);
    return Row;
}

u8 *AddRows(level *Level, table_id Table, const u64 *Keys, u32 *Count, problem *Problem) {
    const struct_layout *Layout = LayoutOf(Level, Table);
    key_batch Batch = BatchLeadingKeys(&Level->Tables[Table].Rows, Keys, *Count);
    *Count = CountInBatch(Batch);
    if (*Count > 1 && IsValidKey(Layout, Keys[0]) && IsValidKey(Layout, Keys[*Count - 1]) &&
        CheckRoomForRows(Level, Table, *Count, Problem))
        return AddBatchOfRows(Level, Table, Batch);
    *Count = 1;
    return AddRow(Level, Table, Keys[0], Problem);
}

text TypeNameOf(const level *Level, table_id Table, const u8 *Row) {
    const struct_layout *Layout = LayoutOf(Level, Table);
    if (!Layout->Type || !Row)
        return TextOf(Layout->Noun);
    text Name = FormatEnumValue(&Level->Pool, Layout->Type->Type.Enum, TypeOfRow(Layout, Row));
    return IsIdentifier(Name) ? Name : TextOf(Layout->Noun);
}

void SetLevelAddress(level *Level, text Path, u32 Entry) {
    Path = WithoutFinalSeparators(Path);
    SetBuffer(&Level->Folder, FolderOf(Path));
    SetBuffer(&Level->File, FileNameOf(Path));
    if (Entry)
        AppendFormat(&Level->File, "/%u", Entry);
}

void CopyLevelAddress(level *To, const level *From) {
    SetBuffer(&To->Folder, BufferText(&From->Folder));
    SetBuffer(&To->File, BufferText(&From->File));
}

// The Name of a row of an art table or, for a link or a world's level, its file's. Empty if it has none.
static text OwnNameOfArtRow(const level *Level, table_id Table, u64 Key) {
    const struct_layout *Layout = LayoutOf(Level, Table);
    b32 IsLink = Table == ArtTable(Level->Schema, Art_Tilesets);
    b32 IsOfWorld = Table == WorldTable(Level->Schema, World_Levels);
    const member *Member = FindMember(Layout, TextOf(IsLink || IsOfWorld ? "File" : "Name"));
    const u8 *Row = Member && IsOneOfKind(&Member->Type, Kind_String) ? FindRow(Level, Table, Key) : NULL;
    text Name = Row ? LoadString(&Level->Pool, Row + Member->Offset) : Literal("");
    if (!Name.Size && Table == ArtTable(Level->Schema, Art_Layers) && Key <= LayerID_Entities)
        return TextOf(Key == LayerID_Chunks ? "Chunks" : "Entities");
    return IsLink ? FileNameOf(Name) : Name;
}

row_name NameRow(const level *Level, table_id Table, u64 Key) {
    const struct_layout *Layout = LayoutOf(Level, Table);
    b32 IsArt = IsArtTable(Level->Schema, Table) || Table == WorldTable(Level->Schema, World_Levels);
    text Own = Layout->CellKind ? OwnNameOfArtRow(Level, ArtTable(Level->Schema, Art_Layers), Layout->LayerID)
               : IsArt          ? OwnNameOfArtRow(Level, Table, Key)
                                : Literal("");
    row_name Name;
    if (Own.Size && Layout->CellKind) {
        cell Cell = CellOfKey(Key);
        snprintf(Name.Text, sizeof(Name.Text), "%.*s (%d, %d)", Quoted(Own), Cell.X, Cell.Y);
    } else if (Own.Size) {
        snprintf(Name.Text, sizeof(Name.Text), "%s %.*s", Layout->Noun, Quoted(Own));
    } else if (Layout->KeyKind == KeyKind_ID) {
        text Type = TypeNameOf(Level, Table, IsArt ? NULL : FindRow(Level, Table, Key));
        snprintf(Name.Text, sizeof(Name.Text), "%.*s %u", Quoted(Type), (u32)Key);
    } else if (Layout->KeyKind == KeyKind_Cell) {
        cell Cell = CellOfKey(Key);
        snprintf(Name.Text, sizeof(Name.Text), "%s (%d, %d)", Layout->Noun, Cell.X, Cell.Y);
    } else {
        snprintf(Name.Text, sizeof(Name.Text), "the %s", Layout->Noun);
    }
    return Name;
}

u8 *FindBitsInUse(const level *Level, table_id Table) {
    const u8 *Defaults = LayoutOf(Level, Table)->Defaults;
    size_t Size = LayoutOf(Level, Table)->Size;
    u8 *restrict Bits = Allocate(u8, Size);
    b32 HasOptional = false;
    ForEachMember(Member, LayoutOf(Level, Table))
        HasOptional |= Member->Role == Role_Optional;
    for (row_walk Walk = BeginUnorderedWalk(&Level->Tables[Table].Rows); HasOptional && NextRow(&Walk);)
        for (size_t At = 0; At < Size; At++)
            Bits[At] |= Walk.Row[At] ^ Defaults[At];
    return Bits;
}
