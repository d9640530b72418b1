#include "level/edit.h"

#include "level/item_columns.h"
#include "level/layers.h"
#include "level/spatial.h"
#include "level/value_lists.h"
#include "meta/tokens.h"

// An encoded edit's first byte holds its table in the low four bits, then its kind, then this flag.
#define EDIT_HAS_BATCH 0x80
// Stands in for a table that is not built in. Its name follows, as its index may change with the game.
#define EDIT_NAMED_TABLE 15

// Returns the edit's new value as bytes, or null.
static const u8 *ParseEditValue(level *Level, const edit *Edit, const member *Member, problem *Problem) {
    if (Member->Role == Role_Key) {
        SetProblem(Problem, "%s cannot be changed", Member->Name.Data);
        return NULL;
    }
    const u8 *Value = Edit->After.Data ? ParseToScratch(&Level->Parser, &Member->Type, Edit->After)
                                       : LayoutOf(Level, Edit->Table)->Defaults + Member->Offset;
    if (Value && CheckValueLimits(LayoutOf(Level, Edit->Table), Member, Value, &Level->Parser.Problem))
        return Value;
    SetProblem(Problem, "%s: %s", Member->Name.Data, Level->Parser.Problem.Text);
    return NULL;
}

// The first row of a walk that is not empty.
static const u8 *PeekRow(batch_walk Rows) {
    NextInBatch(&Rows);
    return Rows.Row;
}

static b32 SetMember(level *Level, const edit *Edit, const member *Member, batch_walk Rows,
                     problem *Problem) {
    const u8 *Value = ParseEditValue(Level, Edit, Member, Problem);
    if (!Value)
        return false;
    const struct_layout *Layout = LayoutOf(Level, Edit->Table);
    b32 IsPlacement = Member == Layout->Pos || Member == Layout->Dim;
    b32 IsReference = HasReferenceLeaves(Member);
    size_t Offset = Member->Offset;
    u32 Size = ValueSize(&Member->Type);
    NoteChanges(Level, Edit->Table, Rows.Left, PeekRow(Rows));
    if (IsPlacement)
        UpdateBounds(Level, Edit->Table, Rows.Left, false);
    while (NextInBatch(&Rows)) {
        if (IsReference)
            CountReferences(Level, Edit->Table, Rows.Key, Rows.Row, Member, -1);
        CopyValue(Rows.Row + Offset, Value, Size);
        if (Layout->MirrorCount)
            MirrorToStruct(Layout, Rows.Row);
        if (IsReference)
            CountReferences(Level, Edit->Table, Rows.Key, Rows.Row, Member, 1);
    }
    if ((IsPlacement || Member == Layout->Type) && Edit->Table == Table_Entities)
        ReindexEntity(Level, Rows.Row);
    return true;
}

static b32 SetEachValue(level *Level, const edit *Edit, batch_walk Rows, problem *Problem) {
    const member *Value = LayoutOf(Level, Edit->Table)->Value;
    value_list List;
    if (!ParseValueList(Level, Edit->Table, Edit->After, CountInBatch(Rows.Left), &List, Problem))
        return false;
    NoteChanges(Level, Edit->Table, Rows.Left, PeekRow(Rows));
    for (u32 Index = 0; Index < List.Count && NextInBatch(&Rows); Index++)
        StoreBits(Rows.Row + Value->Offset, Value->Type.ItemSize, List.Items[Index]);
    return true;
}

static b32 SetKept(level *Level, const edit *Edit, batch_walk Rows, problem *Problem) {
    if (IsUnsavedAddress(Edit->Member)) // The game has since removed the member, or has begun to save it.
        return true;
    buffer Items = {0};
    const member *Owner =
        ResolveItemColumn(Level, Edit->Table, LowestKey(Rows.Left), Edit->Member, Edit->After, &Items);
    b32 IsSet = Owner && SetMember(Level, &(edit){.Table = Edit->Table, .After = BufferText(&Items)}, Owner,
                                   Rows, Problem);
    FreeBuffer(&Items);
    if (Owner)
        return IsSet;
    if (Edit->After.Data && !IsRowText(Edit->After, &Level->Parser.Tokens))
        return Fail(Problem, "%.*s: the value is not one row of text", Quoted(Edit->Member));
    kept_column *Column = KeepColumn(Level, Edit->Table, Edit->Member, (text){0}, Problem);
    if (Column)
        NoteChanges(Level, Edit->Table, Rows.Left, PeekRow(Rows));
    while (Column && NextInBatch(&Rows))
        SetKeptValue(Level, Column, Rows.Key, Edit->After);
    return Column != NULL;
}

static b32 NeedsIndexing(const level *Level, table_id Table) {
    return Table == Table_Entities || HasReferenceMembers(LayoutOf(Level, Table));
}

static b32 ApplyAddition(level *Level, table_id Table, key_batch Keys, problem *Problem) {
    const struct_layout *Layout = LayoutOf(Level, Table);
    if (!CheckRowKey(Layout, LowestKey(Keys), Problem) || !CheckRowKey(Layout, HighestKey(Keys), Problem) ||
        !CheckRoomForRows(Level, Table, CountInBatch(Keys), Problem))
        return false;
    NoteChanges(Level, Table, Keys, NULL);
    UpdateBounds(Level, Table, Keys, true);
    AddBatchOfRows(Level, Table, Keys);
    if (!NeedsIndexing(Level, Table))
        return true;
    for (batch_walk Rows = BeginBatchWalk(&Level->Tables[Table].Rows, Keys); NextInBatch(&Rows);) {
        CountReferences(Level, Table, Rows.Key, Rows.Row, NULL, 1);
        if (Table == Table_Entities)
            IndexEntity(Level, (u32)Rows.Key, Rows.Row);
    }
    return true;
}

static b32 ApplyRemoval(level *Level, table_id Table, batch_walk Rows, problem *Problem) {
    if (LayoutOf(Level, Table)->KeyKind == KeyKind_Single)
        return Fail(Problem, "a level's %s cannot be removed", LayoutOf(Level, Table)->Name);
    key_batch Keys = Rows.Left;
    NoteChanges(Level, Table, Keys, PeekRow(Rows));
    UpdateBounds(Level, Table, Keys, false);
    while ((Level->Tables[Table].Kept.Count || NeedsIndexing(Level, Table)) && NextInBatch(&Rows)) {
        CountReferences(Level, Table, Rows.Key, Rows.Row, NULL, -1);
        ClearKeptValues(Level, Table, Rows.Key);
        if (Table == Table_Entities)
            UnindexEntity(Level, Rows.Row);
    }
    RemoveBatchOfRows(Level, Table, Keys);
    return true;
}

b32 ApplyEdit(level *Level, const edit *Edit, problem *Problem) {
    key_batch Keys = KeysOfEdit(Edit);
    batch_walk Rows = BeginBatchWalk(&Level->Tables[Edit->Table].Rows, Keys);
    if (Edit->Kind == Edit_AddRow && !IsBatchEmpty(Rows.Left))
        return AddRow(Level, Edit->Table, LowestKey(Rows.Left), Problem) != NULL; // Fails, and says why.
    if (Edit->Kind == Edit_AddRow)
        return ApplyAddition(Level, Edit->Table, Keys, Problem);
    key_batch Missing = BatchWithout(Keys, Rows.Left);
    if (!IsBatchEmpty(Missing))
        return Fail(Problem, "%s does not exist", NameRow(Level, Edit->Table, LowestKey(Missing)).Text);
    if (Edit->Kind == Edit_RemoveRow)
        return ApplyRemoval(Level, Edit->Table, Rows, Problem);
    if (TakesValueLists(LayoutOf(Level, Edit->Table), Edit))
        return SetEachValue(Level, Edit, Rows, Problem);
    const member *Member = FindAddressed(LayoutOf(Level, Edit->Table), Edit->Member);
    return Member ? SetMember(Level, Edit, Member, Rows, Problem) : SetKept(Level, Edit, Rows, Problem);
}

text ReadAddress(const level *Level, table_id Table, u64 Key, text Name, buffer *Scratch) {
    const u8 *Row = FindRow(Level, Table, Key);
    const member *Member = FindAddressed(Level->Tables[Table].Layout, Name);
    if (!Member) {
        const kept_column *Column = FindKeptColumn(Level, Table, Name);
        return Column ? GetKeptValue(Level, Column, Key) : DefaultValue;
    }
    // Files always spell out the core members, so a changed default does not alter them. Edits do the same.
    if (!Row || (Member->Role == Role_Optional && IsDefault(Level, Table, Member, Row)))
        return DefaultValue;
    Scratch->Size = 0;
    AppendValue(Scratch, &Level->Pool, &Member->Type, Row + Member->Offset, Enums_AsNames);
    return BufferText(Scratch);
}

static void AppendOptional(buffer *List, text Value) {
    AppendVarint(List, Value.Data ? Value.Size + 1 : 0);
    if (Value.Data)
        AppendText(List, Value);
}

static text TakeOptional(byte_reader *List) {
    u64 Size = TakeVarint(List);
    return Size ? TakeBytes(List, Size - 1) : DefaultValue;
}

static u32 EncodedKeySize(table_id Table) {
    return Table == Table_Entities || Table == Table_Settings ? 4 : 8;
}

void EncodeEdit(buffer *List, const schema *Schema, const edit *Edit) {
    b32 HasBatch = !IsBatchEmpty(Edit->Batch), IsNamed = Edit->Table >= BUILT_IN_TABLE_COUNT;
    AppendByte(List, (char)((HasBatch ? EDIT_HAS_BATCH : 0U) | Edit->Kind << 4 |
                            (IsNamed ? EDIT_NAMED_TABLE : Edit->Table)));
    if (IsNamed)
        AppendBlob(List, Schema->Tables[Edit->Table].TableName);
    if (HasBatch)
        AppendBatch(List, Edit->Batch);
    else
        AppendLittleEndian(List, Edit->Key, EncodedKeySize(Edit->Table));
    if (Edit->Kind == Edit_Set) {
        AppendBlob(List, Edit->Member);
        AppendOptional(List, Edit->Before);
        AppendOptional(List, Edit->After);
    }
}

b32 NextEdit(edit_walk *Walk) {
    byte_reader *List = &Walk->Reader;
    edit *Edit = &Walk->Edit;
    if (!List->Rest.Size)
        return false;
    u32 Head = (u32)TakeLittleEndian(List, 1);
    *Edit = (edit){.Kind = (edit_kind)(Head >> 4 & 7), .Table = Head & 15};
    b32 HasTable = Edit->Table == EDIT_NAMED_TABLE
                       ? RequireTableNamed(Walk->Level, TakeBlob(List), &Edit->Table)
                       : Edit->Table < BUILT_IN_TABLE_COUNT;
    List->Failed |= Edit->Kind > Edit_RemoveRow || !HasTable;
    if (List->Failed)
        return false;
    if (Head & EDIT_HAS_BATCH) {
        Edit->Batch = TakeBatch(List);
        List->Failed |= LayoutOf(Walk->Level, Edit->Table)->KeyKind != KeyKind_Cell;
    } else {
        Edit->Key = TakeLittleEndian(List, EncodedKeySize(Edit->Table));
    }
    if (Edit->Kind == Edit_Set) {
        Edit->Member = TakeBlob(List);
        Edit->Before = TakeOptional(List);
        Edit->After = TakeOptional(List);
    }
    return !List->Failed;
}
