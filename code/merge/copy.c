#include "merge/copy.h"

#include "level/conflict.h"
#include "level/layers.h"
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

static renumberer RenumbererFor(const level *Level, const level_alteration *Change) {
    b32 IsOfTilesets = Change->Table == ArtTable(Level->Schema, Art_Tilesets);
    return (renumberer){{.Map = RenumberID, .Tilesets = IsOfTilesets ? &Change->NewIDs : NULL}, Change};
}

// The table of the copy that gets a table's rows.
static table_id AlterTable(level *Copy, const level_alteration *Change, table_id Table) {
    const struct_layout *Kind = LayoutOf(Copy, Table)->CellKind;
    b32 IsOfLayers = Kind && Change->Table == ArtTable(Copy->Schema, Art_Layers);
    u32 New = IsOfLayers ? GetMapped(&Change->NewIDs, LayoutOf(Copy, Table)->LayerID) : 0;
    if (!New || FindLayerTable(Copy, Kind, New, &Table))
        return Table;
    return AddLevelTable(Copy, LayoutForLayer(Kind, New, &Copy->TableArena));
}

// Appends the new value of an entity's picture or layer. False for any other kept value.
static b32 RenumberReserved(buffer *Out, const level *Level, text Column, text Value,
                            const level_alteration *Change) {
    tabula_tile Tile;
    u32 Layer = GetMapped(&Change->NewIDs, ReadID(Value));
    if (Change->Table == ArtTable(Level->Schema, Art_Layers) && NamesMatch(Column, Literal(LAYER_COLUMN)) &&
        Layer)
        AppendUnsigned(Out, Layer);
    if (Change->Table == ArtTable(Level->Schema, Art_Tilesets) &&
        NamesMatch(Column, Literal(PICTURE_COLUMN)) && Value.Size && ParseTile(Value, &Tile))
        AppendTile(Out, RenumberTile(Tile, &Change->NewIDs));
    return Out->Size > 0;
}

// Renumbers the text of a field's value. It changes only where a reference or a tile is declared.
static text RenumberText(level *Level, table_id Table, text Field, text Value,
                         const level_alteration *Change) {
    if (!Change->NewIDs.Count)
        return Value;
    const member *Member = FindAddressed(LayoutOf(Level, Table), Field);
    buffer Changed = {0};
    renumberer Renumberer = RenumbererFor(Level, Change);
    if (Member ? MapReferencesInText(&Changed, &Level->Parser, Member, Value, &Renumberer.Mapper)
               : Table == Table_Entities && RenumberReserved(&Changed, Level, Field, Value, Change))
        Value = PushText(&Level->Arena, BufferText(&Changed));
    FreeBuffer(&Changed);
    return Value;
}

// A faster way for the cells that are just a tile or a number, of which a level may have millions.
static void CopyPlainCells(level *Copy, const level *Level, table_id Table, const level_alteration *Change) {
    const member *Value = LayoutOf(Level, Table)->Value;
    const key_map *Tilesets =
        Value->Type.Kind == Kind_Tile ? RenumbererFor(Level, Change).Mapper.Tilesets : NULL;
    const row_store *From = &Level->Tables[Table].Rows;
    table_id To = AlterTable(Copy, Change, Table);
    for (u32 Index = 0; Index < CountBatches(&From->Keys); Index++) {
        key_batch Keys = BatchAt(&From->Keys, Index);
        gathered_rows Rows;
        GatherRows(From, Keys, LowestKey(Keys), 1, &Rows);
        key_batch Missing = BatchWithout(Keys, KeysAlsoIn(&Copy->Tables[To].Rows.Keys, Keys));
        if (!IsBatchEmpty(Missing))
            AddBatchOfRows(Copy, To, Missing);
        for (batch_walk Walk = BeginBatchWalk(&Copy->Tables[To].Rows, Keys); NextInBatch(&Walk);) {
            u32 Bits = (u32)LoadBits(GatheredRow(&Rows, Walk.Key) + Value->Offset, Value->Type.ItemSize);
            StoreBits(Walk.Row + Value->Offset, Value->Type.ItemSize,
                      Tilesets ? RenumberTile(Bits, Tilesets) : Bits);
        }
    }
}

static void CopyAlteredRows(level *Copy, const level *Level, table_id Table, const level_alteration *Change) {
    const struct_layout *Layout = LayoutOf(Level, Table);
    cell Shift = Change->Shift;
    renumberer Renumberer = RenumbererFor(Level, Change);
    table_id To = AlterTable(Copy, Change, Table);
    buffer Scratch = {0};
    for (row_walk Walk = BeginWalk(&Level->Tables[Table].Rows); NextRowOrEnd(&Walk);) {
        u64 Key = AlterKey(Level, Change, Table, Walk.Key);
        u8 *Row = Layout->KeyKind == KeyKind_Single ? FindStoredRow(&Copy->Tables[Table].Rows, Key)
                                                    : AddRow(Copy, To, Key, &Copy->Parser.Problem);
        for (u32 Index = 0; Row && Index < Layout->MemberCount; Index++) {
            const member *Member = &Layout->Members[Index];
            if (Member->Role == Role_Key)
                continue;
            u8 *Value = memcpy(Row + Member->Offset, Walk.Row + Member->Offset, ValueSize(&Member->Type));
            if (Change->NewIDs.Count && (HasReferenceLeaves(Member) || HasTileLeaves(Member)) &&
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
        for (merge_side Side = 0; Conflict->Kind == Conflict_BothChanged && Side < Side_Count; Side++)
            Conflict->Values[Side] =
                RenumberText(Copy, Row.Table, Conflict->Member, Conflict->Values[Side], Change);
        AppendConflict(Out, Conflict);
    }
    FreeConflicts(&Conflicts);
    return BufferText(Out);
}

static void CopyAlteredColumn(level *Copy, const level *Level, const kept_column *Column,
                              const level_alteration *Change) {
    table_id Table = Column->Table, InCopy = AlterTable(Copy, Change, Table);
    kept_column *To = KeepColumn(Copy, InCopy, Column->Name, InCopy == Table ? Column->TableName : (text){0},
                                 &Copy->Parser.Problem);
    buffer Scratch = {0};
    for (map_walk Walk = {.Map = &Column->Values}; To && NextKey(&Walk);) {
        text Value =
            IsConflictColumn(Column->Name) && Change->NewIDs.Count
                ? RenumberConflicts(Copy, RowRef(Level, Table, Walk.Key), Change, &Scratch)
                : RenumberText(Copy, Table, Column->Name, GetKeptValue(Level, Column, Walk.Key), Change);
        SetKeptValue(Copy, To, AlterKey(Level, Change, Table, Walk.Key), Value);
    }
    FreeBuffer(&Scratch);
}

level *CopyAltered(const level *Level, const level_alteration *Change) {
    level *Copy = NewLevel(Level->Schema);
    CopyLevelAddress(Copy, Level);
    FreePool(&Copy->Pool);
    Copy->Pool = CopyPool(&Level->Pool);
    for (table_id Table = 0; Table < Level->TableCount; Table++) {
        b32 IsPlain = LayoutOf(Level, Table)->Value && !Change->Shift.X && !Change->Shift.Y;
        (IsPlain ? CopyPlainCells : CopyAlteredRows)(Copy, Level, Table, Change);
        ForEach(const kept_column, Column, &Level->Tables[Table].Kept)
            CopyAlteredColumn(Copy, Level, Column, Change);
    }
    for (u32 Index = 0; Index < Level->Notes.Count; Index++) {
        note Note = Level->Notes.Items[Index];
        if (LayoutOf(Level, Note.Table)->KeyKind == KeyKind_ID)
            Note.Key = AlterKey(Level, Change, Note.Table, Note.Key);
        if (Note.Kind == Note_StrayRow)
            Note.Text = RenumberText(Copy, Note.Table, Note.Member, Note.Text, Change);
        Note.Table = AlterTable(Copy, Change, Note.Table);
        AddNote(Copy, Note);
    }
    MirrorLevel(Copy);
    return Copy;
}
