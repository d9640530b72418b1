#include "merge/fields.h"

static b32 IsField(const member *Member) {
    return Member->Role != Role_Key && IsSaved(Member);
}

static text KeptValueOf(row_ref Row, text Name) {
    const kept_column *Column = FindKeptColumn(Row.Level, Row.Table, Name);
    return Column ? GetKeptValue(Row.Level, Column, Row.Key) : (text){0};
}

void ListFields(row_ref A, row_ref B, field_list *Fields) {
    Fields->Count = 0;
    ForEachMember(Member, LayoutOf(A.Level, A.Table))
        if (IsField(Member))
            PushItem(Fields, (row_field){Member->Name, Member});
    keyed_array Columns = {0};
    for (u32 IsSecond = 0; IsSecond < 2; IsSecond++) {
        row_ref Row = IsSecond ? B : A;
        ListKeptColumns(Row.Level, Row.Table, Row.Key, &Columns);
        for (u32 Index = 0; Index < Columns.Count; Index++) {
            text Name = Row.Level->Tables[Row.Table].Kept.Items[Columns.Items[Index].Key].Name;
            if (!IsSecond || !KeptValueOf(A, Name).Data)
                PushItem(Fields, (row_field){Name, NULL});
        }
    }
    FreeItems(&Columns);
}

b32 FieldsMatch(row_ref A, row_ref B, const row_field *Field) {
    const member *Member = Field->Member;
    if (!Member)
        return FieldTextsMatch(KeptValueOf(A, Field->Name), KeptValueOf(B, Field->Name));
    return ValuesMatchAcross(&Member->Type, &A.Level->Pool, A.Row + Member->Offset, &B.Level->Pool,
                             B.Row + Member->Offset);
}

// Whether Row has each kept value that Other has.
static b32 HasKeptValuesOf(row_ref Row, row_ref Other) {
    for (kept_walk Walk = BeginKeptWalk(Other.Level, Other.Table, Other.Key); NextKeptValue(&Walk);)
        if (!FieldTextsMatch(Walk.Value, KeptValueOf(Row, Walk.Column->Name)))
            return false;
    return true;
}

b32 RowsMatch(row_ref A, row_ref B) {
    const level_table *InA = &A.Level->Tables[A.Table], *InB = &B.Level->Tables[B.Table];
    ForEachMember(Member, InA->Layout)
        if (IsField(Member) && !FieldsMatch(A, B, &(row_field){Member->Name, Member}))
            return false;
    return (!InA->Kept.Count && !InB->Kept.Count) || (HasKeptValuesOf(A, B) && HasKeptValuesOf(B, A));
}

value_items ReferencesIn(row_ref Row, const row_field *Field) {
    if (!HoldsReferences(Field))
        return (value_items){0};
    return ItemsOf(&Row.Level->Pool, &Field->Member->Type, Row.Row + Field->Member->Offset);
}

text FormatField(row_ref Row, const row_field *Field, buffer *Scratch) {
    const member *Member = Field->Member;
    if (!Member)
        return KeptValueOf(Row, Field->Name);
    if (!Row.Row && Member->Role != Role_Optional)
        return (text){0};
    const u8 *Values = Row.Row ? Row.Row : Row.Level->Tables[Row.Table].Layout->Defaults;
    Scratch->Size = 0;
    AppendValue(Scratch, &Row.Level->Pool, &Member->Type, Values + Member->Offset, Enums_AsNames);
    return BufferText(Scratch);
}

u32 ReadID(text Word) {
    integer Number;
    b32 IsID = ParseInteger(Word, &Number, NULL) == Number_Ok && !Number.IsNegative &&
               Number.Magnitude <= UINT32_MAX;
    return IsID ? (u32)Number.Magnitude : 0;
}
