#include "merge/diff.h"

static v2 PlaceOfRow(row_ref Row) {
    const struct_layout *Layout = LayoutOf(Row.Level, Row.Table);
    if (Layout->Pos)
        return RowPosition(Layout, Row.Row);
    cell Cell = Layout->KeyKind == KeyKind_Cell ? CellOfKey(Row.Key) : (cell){0, 0};
    return (v2){(r32)Cell.X, (r32)Cell.Y};
}

static inline void DiffRow(level_diff *Diff, row_ref Old, row_ref New) {
    if (Old.Row && New.Row ? RowsMatch(Old, New) : Old.Row == New.Row)
        return;
    change_kind Kind = !Old.Row ? Change_Added : New.Row ? Change_Changed : Change_Removed;
    PushItem(&Diff->Rows, (row_change){Kind, Old.Table, Old.Key, PlaceOfRow(Old.Row ? Old : New),
                                       PlaceOfRow(New.Row ? New : Old)});
}

static void DiffTable(level_diff *Diff, table_id Table) {
    row_walk InOld = BeginWalk(&Diff->Old->Tables[Table].Rows),
             InNew = BeginWalk(&Diff->New->Tables[Table].Rows);
    b32 HasOld = NextRowOrEnd(&InOld), HasNew = NextRowOrEnd(&InNew);
    for (u32 Done = 0; HasOld || HasNew; Done++) {
        ReportProgress("Comparing the levels", Done,
                       Maximum(CountRows(Diff->Old, Table), CountRows(Diff->New, Table)));
        b32 IsOld = HasOld && (!HasNew || InOld.Key <= InNew.Key),
            IsNew = HasNew && (!HasOld || InNew.Key <= InOld.Key);
        u64 Key = IsOld ? InOld.Key : InNew.Key;
        DiffRow(Diff, (row_ref){Diff->Old, Table, Key, IsOld ? InOld.Row : NULL},
                (row_ref){Diff->New, Table, Key, IsNew ? InNew.Row : NULL});
        HasOld = IsOld ? NextRowOrEnd(&InOld) : HasOld;
        HasNew = IsNew ? NextRowOrEnd(&InNew) : HasNew;
    }
}

level_diff DiffLevels(const level *Old, const level *New) {
    level_diff Diff = {.Old = Old, .New = New};
    for (table_id Table = 0; Table < Old->TableCount; Table++)
        DiffTable(&Diff, Table);
    return Diff;
}

// Compares the table's rows with the keys in Touched again, and copies its other changes from Before. Taken
// counts the items of Before that have been dealt with.
static void UpdateTable(level_diff *Diff, table_id Table, u32 *Taken) {
    keyed_array *Touched = &Diff->Touched;
    SortByKey(Touched);
    for (u32 Index = 0; Index <= Touched->Count; Index++) {
        b32 IsPastLast = Index == Touched->Count;
        u64 Key = IsPastLast ? UINT64_MAX : Touched->Items[Index].Key;
        for (; *Taken < Diff->Before.Count; ++*Taken) {
            const row_change *Row = &Diff->Before.Items[*Taken];
            if (Row->Table != Table || Row->Key > Key)
                break;
            if (Row->Key != Key)
                PushItem(&Diff->Rows, *Row);
        }
        if (!IsPastLast && (!Index || Key != Touched->Items[Index - 1].Key))
            DiffRow(Diff, RowRef(Diff->Old, Table, Key), RowRef(Diff->New, Table, Key));
    }
    Touched->Count = 0;
}

void UpdateDiff(level_diff *Diff, const change_walk *Changes) {
    row_changes Spare = Diff->Before;
    Diff->Before = Diff->Rows;
    Diff->Rows = Spare;
    Diff->Rows.Count = 0;
    u32 Taken = 0;
    for (table_id Table = 0; Table < Diff->New->TableCount; Table++) {
        for (change_walk Walk = *Changes; NextChange(&Walk);)
            if (Walk.Change.Table == Table)
                PushItem(&Diff->Touched, (keyed_value){Walk.Change.Key, 1});
        UpdateTable(Diff, Table, &Taken);
    }
}

void FreeDiff(level_diff *Diff) {
    FreeItems(&Diff->Rows);
    FreeItems(&Diff->Before);
    FreeItems(&Diff->Touched);
}

static text PushFieldText(arena *Arena, text Value) {
    return Value.Data ? PushText(Arena, Value) : Value;
}

member_changes ListMemberChanges(const level_diff *Diff, const row_change *Row, arena *Arena) {
    row_ref Old = RowRef(Diff->Old, Row->Table, Row->Key), New = RowRef(Diff->New, Row->Table, Row->Key);
    field_list Fields = {0};
    ListFields(Old, New, &Fields);
    buffer OldText = {0}, NewText = {0};
    member_changes Changes = {.Items = PushArray(Arena, member_change, Fields.Count)};
    ForEach(const row_field, Field, &Fields) {
        if (Old.Row && New.Row && FieldsMatch(Old, New, Field))
            continue;
        text Before = FormatField(Old, Field, &OldText), After = FormatField(New, Field, &NewText);
        if (!FieldTextsMatch(Before, After))
            Changes.Items[Changes.Count++] =
                (member_change){*Field, PushFieldText(Arena, Before), PushFieldText(Arena, After)};
    }
    FreeItems(&Fields);
    FreeBuffers(&OldText, &NewText);
    return Changes;
}

b32 AdoptRows(level_writer *Writer, const level *Target) {
    level_diff Diff = DiffLevels(Writer->Level, Target);
    arena Arena = {0};
    b32 Ok = true;
    for (u32 Index = 0; Ok && Index < Diff.Rows.Count; Index++, ResetArena(&Arena)) {
        const row_change *Row = &Diff.Rows.Items[Index];
        ReportProgress("Applying edits", Index, Diff.Rows.Count);
        if (Row->Kind == Change_Removed) {
            Ok = EraseRow(Writer, Row->Table, Row->Key);
            continue;
        }
        member_changes Members = ListMemberChanges(&Diff, Row, &Arena);
        Ok = Row->Kind != Change_Added || RecordRow(Writer, Edit_AddRow, Row->Table, Row->Key);
        ForEach(const member_change, Change, &Members)
            Ok = Ok && RecordValue(Writer, Row->Table, Row->Key, Change->Field.Name, Change->New);
    }
    FreeArena(&Arena);
    FreeDiff(&Diff);
    return Ok;
}
