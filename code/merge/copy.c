#include "merge/copy.h"

#include "base/number.h"
#include "base/unicode.h"
#include "level/conflict.h"
#include "merge/fields.h"

static u64 AlterKey(const level *Level, const level_alteration *Alteration, table_id Table, u64 Key) {
    cell Shift = Alteration->Shift;
    if (LayoutOf(Level, Table)->KeyKind == KeyKind_Cell)
        return KeyOfCell((cell){CellOfKey(Key).X + Shift.X, CellOfKey(Key).Y + Shift.Y});
    u32 New = Table == Alteration->Table ? GetMapped(&Alteration->NewIDs, Key) : 0;
    return New ? New : Key;
}

// A reference always leads to an entity.
static b32 AltersReferences(const level_alteration *Alteration, const member *Member) {
    return Alteration->Table == Table_Entities && Member && Member->Type.Kind == Kind_Reference;
}

static void RenumberValue(level *Level, const member *Member, u8 *Value, const level_alteration *Alteration,
                          buffer *Scratch) {
    value_items Items = ItemsOf(&Level->Pool, &Member->Type, Value);
    b32 HasChanged = false;
    Scratch->Size = 0;
    for (u32 Index = 0; Index < Items.Count; Index++) {
        entity_ref ID = (entity_ref)AlterKey(Level, Alteration, Table_Entities, ReferredID(Items, Index));
        HasChanged |= ID != ReferredID(Items, Index);
        AppendText(Scratch, (text){(const char *)&ID, sizeof(ID)});
    }
    if (HasChanged && Member->Type.Shape == Shape_List)
        StoreList(&Level->Pool, BufferText(Scratch), Items.Count, Value);
    else if (HasChanged)
        memcpy(Value, Scratch->Data, Scratch->Size);
}

static void CopyAlteredRows(level *Copy, const level *Level, table_id Table,
                            const level_alteration *Alteration) {
    const struct_layout *Layout = LayoutOf(Level, Table);
    cell Shift = Alteration->Shift;
    buffer Scratch = {0};
    row_walk Walk = BeginWalk(&Level->Tables[Table].Rows);
    while (NextRow(&Walk)) {
        u64 Key = AlterKey(Level, Alteration, Table, Walk.Key);
        u8 *Row = Layout->KeyKind == KeyKind_Single ? FindStoredRow(&Copy->Tables[Table].Rows, Key)
                                                    : AddRow(Copy, Table, Key, &Copy->Parser.Problem);
        for (u32 Index = 0; Row && Index < Layout->MemberCount; Index++) {
            const member *Member = &Layout->Members[Index];
            if (Member->Role == Role_Key)
                continue;
            u8 *Value = memcpy(Row + Member->Offset, Walk.Row + Member->Offset, ValueSize(&Member->Type));
            if (AltersReferences(Alteration, Member))
                RenumberValue(Copy, Member, Value, Alteration, &Scratch);
        }
        if (Row && Layout->Pos && (Shift.X || Shift.Y))
            SetRowPosition(Layout, Row, AddV2(RowPosition(Layout, Row), (v2){(r32)Shift.X, (r32)Shift.Y}));
    }
    EndWalk(&Walk);
    FreeBuffer(&Scratch);
}

// Renumbers a value that is held as text. It changes only if the game declares its member as a reference.
static text RenumberText(level *Level, table_id Table, text Name, text Value,
                         const level_alteration *Alteration) {
    if (!Value.Size || !AltersReferences(Alteration, FindAddressed(LayoutOf(Level, Table), Name)))
        return Value;
    buffer Words = {0};
    for (text Word = TakeWord(&Value); Word.Size; Word = TakeWord(&Value)) {
        u32 New = GetMapped(&Alteration->NewIDs, ReadID(Word));
        if (New)
            AppendUnsigned(&Words, New);
        else
            AppendText(&Words, Word);
        AppendByte(&Words, ' ');
    }
    text Result = PushText(&Level->Arena, TrimSpace(BufferText(&Words)));
    FreeBuffer(&Words);
    return Result;
}

static text RenumberConflicts(level *Copy, row_ref Row, const level_alteration *Alteration, buffer *Out) {
    conflicts Conflicts = {0};
    ListRowConflicts(Row.Level, Row.Table, Row.Key, &Conflicts);
    Out->Size = 0;
    for (u32 Index = 0; Index < Conflicts.List.Count; Index++) {
        conflict *Conflict = &Conflicts.List.Items[Index];
        for (merge_side Side = 0; Conflict->Kind == Conflict_BothChanged && Side < Side_Count; Side++)
            Conflict->Values[Side] =
                RenumberText(Copy, Row.Table, Conflict->Member, Conflict->Values[Side], Alteration);
        AppendConflict(Out, Conflict);
    }
    FreeConflicts(&Conflicts);
    return BufferText(Out);
}

static void CopyAlteredColumn(level *Copy, const level *Level, const kept_column *Column,
                              const level_alteration *Alteration) {
    table_id Table = Column->Table;
    kept_column *To = KeepColumn(Copy, Table, Column->Name, Column->TableName, &Copy->Parser.Problem);
    buffer Scratch = {0};
    for (map_walk Walk = {.Map = &Column->Values}; To && NextKey(&Walk);) {
        text Value = IsConflictColumn(Column->Name) && Alteration->NewIDs.Count
                         ? RenumberConflicts(Copy, RowRef(Level, Table, Walk.Key), Alteration, &Scratch)
                         : GetKeptValue(Level, Column, Walk.Key);
        SetKeptValue(Copy, To, AlterKey(Level, Alteration, Table, Walk.Key), Value);
    }
    FreeBuffer(&Scratch);
}

level *CopyAltered(const level *Level, const level_alteration *Alteration) {
    level *Copy = NewLevel(Level->Schema);
    FreePool(&Copy->Pool);
    Copy->Pool = CopyPool(&Level->Pool);
    for (table_id Table = 0; Table < Level->TableCount; Table++) {
        CopyAlteredRows(Copy, Level, Table, Alteration);
        for (u32 Index = 0; Index < Level->Tables[Table].Kept.Count; Index++)
            CopyAlteredColumn(Copy, Level, &Level->Tables[Table].Kept.Items[Index], Alteration);
    }
    for (u32 Index = 0; Index < Level->Notes.Count; Index++) {
        note Note = Level->Notes.Items[Index];
        if (LayoutOf(Level, Note.Table)->KeyKind == KeyKind_ID)
            Note.Key = AlterKey(Level, Alteration, Note.Table, Note.Key);
        if (Note.Kind == Note_StrayRow)
            Note.Text = RenumberText(Copy, Note.Table, Note.Member, Note.Text, Alteration);
        AddNote(Copy, Note);
    }
    return Copy;
}
