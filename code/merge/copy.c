#include "merge/copy.h"

#include "level/conflict.h"
#include "merge/fields.h"

static u64 AlterKey(const level *Level, const level_alteration *Change, table_id Table, u64 Key) {
    cell Shift = Change->Shift;
    if (LayoutOf(Level, Table)->KeyKind == KeyKind_Cell)
        return KeyOfCell((cell){CellOfKey(Key).X + Shift.X, CellOfKey(Key).Y + Shift.Y});
    u32 New = Table == Change->Table ? GetMapped(&Change->NewIDs, Key) : 0;
    return New ? New : Key;
}

typedef struct {
    id_mapper Mapper;
    const level_alteration *Change;
} renumberer;

static u64 RenumberID(const id_mapper *Mapper, table_id Table, u64 ID) {
    const level_alteration *Change = ((const renumberer *)Mapper)->Change;
    u32 New = Table == Change->Table ? GetMapped(&Change->NewIDs, ID) : 0;
    return New ? New : ID;
}

// Renumbers the text of a value. It changes only where the game declares a reference.
static text RenumberText(level *Level, const member *Member, text Value, const level_alteration *Change) {
    buffer Changed = {0};
    renumberer Renumberer = {{.Map = RenumberID}, Change};
    if (Change->NewIDs.Count &&
        MapReferencesInText(&Changed, &Level->Parser, Member, Value, &Renumberer.Mapper))
        Value = PushText(&Level->Arena, BufferText(&Changed));
    FreeBuffer(&Changed);
    return Value;
}

static void CopyAlteredRows(level *Copy, const level *Level, table_id Table, const level_alteration *Change) {
    const struct_layout *Layout = LayoutOf(Level, Table);
    cell Shift = Change->Shift;
    renumberer Renumberer = {{.Map = RenumberID}, Change};
    buffer Scratch = {0};
    for (row_walk Walk = BeginWalk(&Level->Tables[Table].Rows); NextRowOrEnd(&Walk);) {
        u64 Key = AlterKey(Level, Change, Table, Walk.Key);
        u8 *Row = Layout->KeyKind == KeyKind_Single ? FindStoredRow(&Copy->Tables[Table].Rows, Key)
                                                    : AddRow(Copy, Table, Key, &Copy->Parser.Problem);
        for (u32 Index = 0; Row && Index < Layout->MemberCount; Index++) {
            const member *Member = &Layout->Members[Index];
            if (Member->Role == Role_Key)
                continue;
            u8 *Value = memcpy(Row + Member->Offset, Walk.Row + Member->Offset, ValueSize(&Member->Type));
            if (Change->NewIDs.Count && HasReferenceLeaves(Member) &&
                MapReferences(&Scratch, (row_ref){Level, Table, Walk.Key, Walk.Row}, Member,
                              &Renumberer.Mapper))
                ParseValue(&Copy->Parser, &Member->Type, BufferText(&Scratch), Value);
        }
        if (Row && Layout->Pos && (Shift.X || Shift.Y))
            SetRowPosition(Layout, Row, AddV2(RowPosition(Layout, Row), (v2){(r32)Shift.X, (r32)Shift.Y}));
    }
    FreeBuffer(&Scratch);
}

static text RenumberConflicts(level *Copy, row_ref Row, const level_alteration *Change, buffer *Out) {
    conflicts Conflicts = {0};
    ListRowConflicts(Row.Level, Row.Table, Row.Key, &Conflicts);
    Out->Size = 0;
    ForEach(conflict, Conflict, &Conflicts.List) {
        const member *Member = FindAddressed(LayoutOf(Copy, Row.Table), Conflict->Member);
        for (merge_side Side = 0; Conflict->Kind == Conflict_BothChanged && Side < Side_Count; Side++)
            Conflict->Values[Side] = RenumberText(Copy, Member, Conflict->Values[Side], Change);
        AppendConflict(Out, Conflict);
    }
    FreeConflicts(&Conflicts);
    return BufferText(Out);
}

static void CopyAlteredColumn(level *Copy, const level *Level, const kept_column *Column,
                              const level_alteration *Change) {
    table_id Table = Column->Table;
    kept_column *To = KeepColumn(Copy, Table, Column->Name, Column->TableName, &Copy->Parser.Problem);
    buffer Scratch = {0};
    for (map_walk Walk = {.Map = &Column->Values}; To && NextKey(&Walk);) {
        text Value = IsConflictColumn(Column->Name) && Change->NewIDs.Count
                         ? RenumberConflicts(Copy, RowRef(Level, Table, Walk.Key), Change, &Scratch)
                         : GetKeptValue(Level, Column, Walk.Key);
        SetKeptValue(Copy, To, AlterKey(Level, Change, Table, Walk.Key), Value);
    }
    FreeBuffer(&Scratch);
}

level *CopyAltered(const level *Level, const level_alteration *Change) {
    level *Copy = NewLevel(Level->Schema);
    SetBuffer(&Copy->Folder, BufferText(&Level->Folder));
    FreePool(&Copy->Pool);
    Copy->Pool = CopyPool(&Level->Pool);
    for (table_id Table = 0; Table < Level->TableCount; Table++) {
        CopyAlteredRows(Copy, Level, Table, Change);
        ForEach(const kept_column, Column, &Level->Tables[Table].Kept)
            CopyAlteredColumn(Copy, Level, Column, Change);
    }
    for (u32 Index = 0; Index < Level->Notes.Count; Index++) {
        note Note = Level->Notes.Items[Index];
        if (LayoutOf(Level, Note.Table)->KeyKind == KeyKind_ID)
            Note.Key = AlterKey(Level, Change, Note.Table, Note.Key);
        if (Note.Kind == Note_StrayRow)
            Note.Text =
                RenumberText(Copy, FindAddressed(LayoutOf(Copy, Note.Table), Note.Member), Note.Text, Change);
        AddNote(Copy, Note);
    }
    MirrorLevel(Copy);
    return Copy;
}
