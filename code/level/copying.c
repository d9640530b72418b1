#include "level/copying.h"

#include "base/number.h"
#include "level/references.h"

static text TranslateReferences(const row_copier *Copier, const member *Member, const u8 *Row) {
    value_items Items = ItemsOf(&Copier->Source->Pool, &Member->Type, Row + Member->Offset);
    buffer *Out = &Copier->Writer->Copied;
    for (u32 Index = 0; Index < Items.Count; Index++) {
        u32 Old = ReferredID(Items, Index), New = GetMapped(Copier->NewIDs, Old);
        if (!New && FindRow(Copier->Writer->Level, Table_Entities, Old))
            New = Old;
        if (New || Member->Type.Shape != Shape_List) {
            AppendUnsigned(Out, New);
            AppendByte(Out, ' ');
        }
    }
    return BufferText(Out);
}

static text PrintCopiedValue(const row_copier *Copier, table_id Table, const member *Member, const u8 *Row) {
    buffer *Out = &Copier->Writer->Copied;
    Out->Size = 0;
    if (IsDefault(Copier->Source, Table, Member, Row))
        return DefaultValue;
    if (Member->Type.Kind == Kind_Reference && Copier->NewIDs)
        return TranslateReferences(Copier, Member, Row);
    AppendValue(Out, &Copier->Source->Pool, &Member->Type, Row + Member->Offset, Enums_AsNames);
    return BufferText(Out);
}

static b32 CopyKeptValues(const row_copier *Copier, table_id Table, u64 From, u64 To) {
    keyed_array Columns = {0};
    ListKeptColumns(Copier->Source, Table, From, &Columns);
    b32 Ok = true;
    for (u32 Index = 0; Ok && Index < Columns.Count; Index++) {
        const kept_column *Column = &Copier->Source->Tables[Table].Kept.Items[Columns.Items[Index].Key];
        if (!(Copier->NewIDs && IsConflictColumn(Column->Name)))
            Ok = RecordValue(Copier->Writer, Table, To, Column->Name,
                             GetKeptValue(Copier->Source, Column, From));
    }
    FreeItems(&Columns);
    return Ok;
}

b32 CopyRow(const row_copier *Copier, table_id Table, u64 From, u64 To) {
    const struct_layout *Layout = LayoutOf(Copier->Source, Table);
    const u8 *Row = FindRow(Copier->Source, Table, From);
    for (const member *Member = Layout->Members; Member < Layout->Members + Layout->MemberCount; Member++) {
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

b32 CopyBatch(const row_copier *Copier, table_id Table, key_batch Keys, u64 From, u64 Step) {
    const level_table *Source = &Copier->Source->Tables[Table];
    gathered_rows Rows;
    GatherRows(&Source->Rows, Keys, From, Step, &Rows);
    b32 Ok = AddMissingRows(Copier->Writer, Table, Keys);
    for (u32 Index = 0; Ok && Index < Source->Layout->MemberCount; Index++)
        if (Source->Layout->Members[Index].Role != Role_Key)
            Ok = CopyMember(Copier, Table, Keys, &Rows, &Source->Layout->Members[Index]);
    Ok = Ok && RemoveKeptValues(Copier->Writer, Table, Keys);
    for (u64 Lowest = LowestKey(Keys); Ok && Source->Kept.Count && !IsBatchEmpty(Keys);) {
        u64 Key = TakeLowestKey(&Keys);
        Ok = CopyKeptValues(Copier, Table, From + (Key - Lowest) * Step, Key);
    }
    return Ok;
}
