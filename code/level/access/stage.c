#include "level/access/stage.h"

#include "level/check.h"

#define SPARE_LOOKS (1 << 20)

static void EmptyStage(stage *Stage) {
    ForEach(const staged_row, Row, &Stage->Rows)
        SetMapped(&Stage->Tables.Items[Row->Table].Numbers, Row->Key, 0);
    ForEach(staged_table, Table, &Stage->Tables)
        *Table = (staged_table){.Numbers = Table->Numbers};
    ForEach(key_list, List, &Stage->Lists)
        FreeKeyList(List);
    Stage->Rows.Count = Stage->Lists.Count = Stage->Cells.Count = Stage->Asked.Count = Stage->IndexedCount =
        0;
    ResetArena(&Stage->Memory);
}

void BeginStage(stage *Stage, level_writer *Writer, b32 IsReadOnly) {
    EmptyStage(Stage);
    Stage->Writer = Writer;
    Stage->IsReadOnly = IsReadOnly;
    Stage->SpareLooks = SPARE_LOOKS;
    AddStagedTables(Stage);
}

void AddStagedTables(stage *Stage) {
    while (Stage->Tables.Count < Stage->Writer->Level->TableCount)
        PushItem(&Stage->Tables, (staged_table){0});
}

// The copy has room for what the entity index keeps behind a row.
static u8 *CopyOfRow(stage *Stage, table_id Table, const u8 *Row) {
    const level_table *Rows = &Stage->Writer->Level->Tables[Table];
    return memcpy(PushBytes(&Stage->Memory, RoundSizeUp(Rows->Rows.Stride + 1, MAX_ALIGNMENT)), Row,
                  Rows->Layout->Size);
}

u8 *MakeSpareRow(stage *Stage, table_id Table) {
    return CopyOfRow(Stage, Table, LayoutOf(Stage->Writer->Level, Table)->Defaults);
}

// Returns the row's entry, which it adds if need be. Null if there is no such row, unless it may be New.
static staged_row *PutOnStage(stage *Stage, table_id Table, u64 Key, b32 MayBeNew) {
    key_map *Numbers = &Stage->Tables.Items[Table].Numbers;
    u32 Number = GetMapped(Numbers, Key);
    if (!Number) {
        u8 *Row = FindStoredRow(&Stage->Writer->Level->Tables[Table].Rows, Key);
        if (!Row && !MayBeNew)
            return NULL;
        u8 *Copy = Row ? CopyOfRow(Stage, Table, Row) : NULL;
        if (Row && LayoutOf(Stage->Writer->Level, Table)->KeyKind != KeyKind_ID)
            PushItem(&Stage->Cells, Stage->Rows.Count);
        PushItem(&Stage->Rows,
                 (staged_row){Table, Key, Row ? Row : MakeSpareRow(Stage, Table), Copy, .IsIndexed = !!Row});
        SetMapped(Numbers, Key, Number = Stage->Rows.Count);
    }
    if (Table == Table_Entities &&
        (Stage->Asked.Count == Stage->IndexedCount || *LastItem(&Stage->Asked) != Number - 1))
        PushItem(&Stage->Asked, Number - 1);
    return &Stage->Rows.Items[Number - 1];
}

u8 *StageRow(stage *Stage, table_id Table, u64 Key) {
    if (Stage->IsReadOnly) {
        const u8 *Row = FindRow(Stage->Writer->Level, Table, Key);
        return Row ? CopyOfRow(Stage, Table, Row) : NULL;
    }
    const staged_row *Staged = PutOnStage(Stage, Table, Key, false);
    return Staged ? Staged->Row : NULL;
}

static void NoteOtherKeys(staged_table *Table) {
    Table->HasOtherKeys = true;
    Table->ListNumber = 0;
}

u8 *StageNewRow(stage *Stage, table_id Table, u64 Key) {
    const struct_layout *Layout = LayoutOf(Stage->Writer->Level, Table);
    staged_row *Staged = Stage->IsReadOnly ? NULL : PutOnStage(Stage, Table, Key, true);
    u8 *Row = Staged ? memcpy(Staged->Row, Layout->Defaults, Layout->Size) : MakeSpareRow(Stage, Table);
    StoreKey(Layout, Key, Row);
    if (Staged) {
        Staged->IsReplaced |= Staged->IsRemoved;
        Staged->IsRemoved = false;
        NoteOtherKeys(&Stage->Tables.Items[Table]);
    }
    return Row;
}

void StageRemoval(stage *Stage, table_id Table, u64 Key) {
    staged_row *Staged = Stage->IsReadOnly ? NULL : PutOnStage(Stage, Table, Key, false);
    if (!Staged)
        return;
    Staged->IsRemoved = true;
    NoteOtherKeys(&Stage->Tables.Items[Table]);
}

static void SwapBytes(u8 *A, u8 *B, size_t Size) {
    for (size_t At = 0; At < Size; At++) {
        u8 Byte = A[At];
        A[At] = B[At];
        B[At] = Byte;
    }
}

void SwapStagedCells(const stage *Stage) {
    ForEach(const u32, Index, &Stage->Cells) {
        const staged_row *Staged = &Stage->Rows.Items[*Index];
        SwapBytes(Staged->Row, Staged->Copy, LayoutOf(Stage->Writer->Level, Staged->Table)->Size);
    }
}

// Afterwards the level's row is as it was, and the copy holds what the game wrote. During play, the bytes
// that no member describes stay as the rules left them.
static void SwapWithCopy(const stage *Stage, const staged_row *Staged) {
    const struct_layout *Layout = LayoutOf(Stage->Writer->Level, Staged->Table);
    if (Stage->Rules.IsForTool) {
        SwapBytes(Staged->Row, Staged->Copy, Layout->Size);
        return;
    }
    ForEachMember(Member, Layout)
        SwapBytes(Staged->Row + Member->Offset, Staged->Copy + Member->Offset, ValueSize(&Member->Type));
    for (const mirror *Mirror = Layout->Mirrors; Mirror < Layout->Mirrors + Layout->MirrorCount; Mirror++)
        memcpy(Staged->Copy + Mirror->InStruct, Staged->Row + Mirror->InStruct, Mirror->Size);
    MirrorToStruct(Layout, Staged->Row);
}

static void RevertWrites(stage *Stage) {
    ForEach(const staged_row, Row, &Stage->Rows)
        if (Row->Copy)
            SwapWithCopy(Stage, Row);
    UnindexStagedEntities(Stage);
}

void DiscardStage(stage *Stage) {
    RevertWrites(Stage);
    EmptyStage(Stage);
}

static b32 RecordWrite(stage *Stage, const staged_row *Staged, const member *Member, const u8 *Row,
                       const u8 *Written) {
    level_writer *Writer = Stage->Writer;
    const level *Level = Writer->Level;
    const u8 *Before = Row + Member->Offset, *After = Written + Member->Offset;
    if (Member->Role == Role_Key || !memcmp(Before, After, ValueSize(&Member->Type)))
        return true;
    if (!CheckWrittenValue(&Stage->Rules, &Level->Pool, Member, Before, After, &Writer->Problem))
        return false;
    Stage->Value.Size = 0;
    AppendValue(&Stage->Value, &Level->Pool, &Member->Type, After, Enums_AsNames);
    // A default may lie outside the range, to mean "not set".
    return RecordValue(Writer, Staged->Table, Staged->Key, Member->Address, BufferText(&Stage->Value)) &&
           (!Stage->Rules.IsForTool || IsDefault(Level, Staged->Table, Member, Row) ||
            !CountOutOfRange(Level, Member, Row, &Writer->Problem));
}

static b32 RecordWrites(stage *Stage, const staged_row *Staged) {
    level_writer *Writer = Stage->Writer;
    const struct_layout *Layout = LayoutOf(Writer->Level, Staged->Table);
    u8 *Written = Staged->Copy ? Staged->Copy : Staged->Row;
    if (!Staged->Copy && !RecordRow(Writer, Edit_AddRow, Staged->Table, Staged->Key))
        return false;
    if (Staged->IsReplaced && !RemoveKeptValues(Writer, Staged->Table, BatchOfKey(Staged->Key)))
        return false;
    const u8 *Row = FindRow(Writer->Level, Staged->Table, Staged->Key);
    // The type goes first, as a message names the row by it.
    b32 Ok = (!Layout->Type || RecordWrite(Stage, Staged, Layout->Type, Row, Written)) &&
             CheckWrittenCounts(Layout, Written, &Writer->Problem);
    MirrorFromStruct(Layout, Written);
    ForEachMember(Member, Layout)
        Ok = Ok && (Member == Layout->Type || RecordWrite(Stage, Staged, Member, Row, Written));
    return Ok || Fail(&Writer->Problem, "%s gave %s a value that it cannot hold: %s",
                      Stage->Rules.IsForTool ? "the tool" : "the rules",
                      NameRow(Writer->Level, Staged->Table, Staged->Key).Text, Writer->Problem.Text);
}

// A table's rows go all at once, so that the references to them are sought only once.
static b32 RecordRemovals(stage *Stage, table_id Table) {
    b32 HasIDs = LayoutOf(Stage->Writer->Level, Table)->KeyKind == KeyKind_ID;
    key_set Cells = {0};
    Stage->IDs.Count = 0;
    ForEach(const staged_row, Row, &Stage->Rows) {
        if (Row->Table == Table && Row->IsRemoved && HasIDs)
            PushItem(&Stage->IDs, (u32)Row->Key);
        else if (Row->Table == Table && Row->IsRemoved)
            AddKey(&Cells, Row->Key);
    }
    b32 Ok = Stage->IDs.Count ? DeleteRowsByID(Stage->Writer, Table, Stage->IDs.Items, Stage->IDs.Count)
                              : EraseRows(Stage->Writer, Table, &Cells);
    FreeKeys(&Cells);
    return Ok;
}

// A cell that is just a tile or a number is empty if that is 0.
static void RemoveZeroCells(stage *Stage) {
    ForEach(const staged_row, Row, &Stage->Rows) {
        const member *Value = LayoutOf(Stage->Writer->Level, Row->Table)->Value;
        if (Value && !LoadBits(Row->Row + Value->Offset, Value->Type.ItemSize))
            StageRemoval(Stage, Row->Table, Row->Key);
    }
}

b32 CommitStage(stage *Stage) {
    b32 Ok = true;
    RemoveZeroCells(Stage);
    RevertWrites(Stage);
    for (u32 Index = 0; Ok && Index < Stage->Rows.Count; Index++) {
        if (Stage->Rules.IsForTool)
            ReportProgress("Applying edits", Index, Stage->Rows.Count);
        Ok = Stage->Rows.Items[Index].IsRemoved || RecordWrites(Stage, &Stage->Rows.Items[Index]);
    }
    for (table_id Table = 0; Ok && Table < Stage->Tables.Count; Table++)
        Ok = !Stage->Tables.Items[Table].HasOtherKeys || RecordRemovals(Stage, Table);
    if (!Ok)
        RevertOpenStep(Stage->Writer->History, Stage->Writer->Level);
    EmptyStage(Stage);
    return Ok;
}

void FreeStage(stage *Stage) {
    EmptyStage(Stage);
    ForEach(staged_table, Table, &Stage->Tables)
        FreeMap(&Table->Numbers);
    FreeItems(&Stage->Tables);
    FreeItems(&Stage->Rows);
    FreeItems(&Stage->Lists);
    FreeItems(&Stage->Cells);
    FreeItems(&Stage->Asked);
    FreeItems(&Stage->IDs);
    FreeArena(&Stage->Memory);
    FreeBuffer(&Stage->Value);
    FreeWriteRules(&Stage->Rules);
    *Stage = (stage){0};
}
