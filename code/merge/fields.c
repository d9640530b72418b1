#include "merge/fields.h"

#include "base/number.h"

static void GatherField(field_list *Fields, row_field New) {
    for (u32 Index = 0; Index < Fields->Count; Index++)
        if (TextsMatch(Fields->Items[Index].Name, New.Name) ||
            NamesMatch(Fields->Items[Index].Name, New.Name))
            return;
    PushItem(Fields, New);
}

void GatherFields(const level *Level, table_id Table, field_list *Fields) {
    const level_table *Rows = &Level->Tables[Table];
    for (u32 Index = 0; Index < Rows->Layout->MemberCount; Index++) {
        const member *Member = &Rows->Layout->Members[Index];
        if (Member->Role != Role_Key && IsSaved(Member))
            GatherField(Fields, (row_field){Member->Name, Member});
    }
    for (u32 Index = 0; Index < Rows->Kept.Count; Index++)
        GatherField(Fields, (row_field){Rows->Kept.Items[Index].Name, NULL});
}

// Each level lends its own numbers to the enum values that the game does not know.
static b32 PooledItemsMatch(const value_type *Type, const value_pool *PoolA, const u8 *A,
                            const value_pool *PoolB, const u8 *B) {
    if (Type->Kind == Kind_String)
        return TextsMatch(LoadString(PoolA, A), LoadString(PoolB, B));
    u64 BitsA = LoadBits(A, Type->ItemSize), BitsB = LoadBits(B, Type->ItemSize);
    if (Type->Kind != Kind_Enum || (!PoolA->Unknown.Count && !PoolB->Unknown.Count))
        return BitsA == BitsB;
    return TextsMatch(SpellEnumValue(PoolA, Type->Enum, (u32)BitsA),
                      SpellEnumValue(PoolB, Type->Enum, (u32)BitsB));
}

static text KeptValueOf(row_ref Row, const row_field *Field) {
    const kept_column *Column = FindKeptColumn(Row.Level, Row.Table, Field->Name);
    return Column ? GetKeptValue(Row.Level, Column, Row.Key) : (text){0};
}

b32 FieldsMatch(row_ref A, row_ref B, const row_field *Field) {
    const member *Member = Field->Member;
    if (!Member)
        return SpellingsMatch(KeptValueOf(A, Field), KeptValueOf(B, Field));
    value_items InA = ItemsOf(&A.Level->Pool, &Member->Type, A.Row + Member->Offset),
                InB = ItemsOf(&B.Level->Pool, &Member->Type, B.Row + Member->Offset);
    b32 Match = InA.Count == InB.Count;
    for (u32 Index = 0; Match && Index < InA.Count; Index++)
        Match = PooledItemsMatch(&Member->Type, &A.Level->Pool, ItemAt(InA, Index), &B.Level->Pool,
                                 ItemAt(InB, Index));
    return Match;
}

b32 RowsMatch(row_ref A, row_ref B, const field_list *Fields) {
    for (u32 Index = 0; Index < Fields->Count; Index++)
        if (!FieldsMatch(A, B, &Fields->Items[Index]))
            return false;
    return true;
}

value_items ReferencesIn(row_ref Row, const row_field *Field) {
    if (!HoldsReferences(Field))
        return (value_items){0};
    return ItemsOf(&Row.Level->Pool, &Field->Member->Type, Row.Row + Field->Member->Offset);
}

text SpellField(row_ref Row, const row_field *Field, buffer *Scratch) {
    const member *Member = Field->Member;
    if (!Member)
        return KeptValueOf(Row, Field);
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
