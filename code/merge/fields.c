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

tabula_tile RenumberTile(tabula_tile Tile, const key_map *Tilesets) {
    u32 New = TABULA_TILE_NUMBER(Tile) ? GetMapped(Tilesets, TABULA_TILESET_OF(Tile)) : 0;
    return New ? TABULA_TILE(New, TABULA_TILE_NUMBER(Tile)) | (Tile & TABULA_TILE_FLIPS) : Tile;
}

static b32 MapLeaf(leaf_changer *Changer, const leaf *Leaf, u8 *Copy) {
    const id_mapper *Mapper = (const id_mapper *)Changer;
    const value_type *Type = &Leaf->Member->Type;
    if (Type->Kind == Kind_Tile && Mapper->Tilesets)
        StoreBits(Copy, Type->ItemSize, RenumberTile((u32)LoadBits(Copy, Type->ItemSize), Mapper->Tilesets));
    if (Type->Kind != Kind_Reference || !LoadBits(Copy, Type->ItemSize))
        return true;
    u64 ID = Mapper->Map(Mapper, Type->Target, LoadBits(Copy, Type->ItemSize));
    StoreBits(Copy, Type->ItemSize, ID);
    return ID != 0;
}

static b32 MapValue(buffer *Out, const value_pool *Pool, const member *Member, const u8 *Value,
                    id_mapper *Mapper) {
    Out->Size = 0;
    Mapper->Changer.Change = MapLeaf;
    return Value && AppendChangedValue(Out, Pool, Member, Value, &Mapper->Changer);
}

b32 MapReferences(buffer *Out, row_ref Row, const member *Member, id_mapper *Mapper) {
    return MapValue(Out, &Row.Level->Pool, Member, Row.Row + Member->Offset, Mapper);
}

b32 MapReferencesInText(buffer *Out, value_parser *Parser, const member *Member, text Value,
                        id_mapper *Mapper) {
    return Member && Value.Data && (HasReferenceLeaves(Member) || HasTileLeaves(Member)) &&
           MapValue(Out, Parser->Pool, Member, ParseToScratch(Parser, &Member->Type, Value), Mapper);
}

// The three are parsed into one pool, where a name that the game lacks has the same bit in each.
b32 MergeFlags(const row_field *Field, const text Versions[3], buffer *Out) {
    const value_type *Type = Field->Member ? &Field->Member->Type : NULL;
    value_pool Pool = {0};
    value_parser Parser = {.Pool = &Pool};
    u8 Items[3][sizeof(u64)];
    u64 Bits[3] = {0};
    b32 Ok = Type && IsOneOfKind(Type, Kind_Flags);
    for (u32 Index = 0; Ok && Index < 3; Index++) {
        Ok = ParseValue(&Parser, Type, Versions[Index], Items[Index]);
        Bits[Index] = Ok ? LoadBits(Items[Index], Type->ItemSize) : 0;
    }
    if (Ok) {
        StoreBits(Items[0], Type->ItemSize, Bits[0] ^ ((Bits[0] ^ Bits[1]) | (Bits[0] ^ Bits[2])));
        Out->Size = 0;
        AppendValue(Out, &Pool, Type, Items[0], Enums_AsNames);
    }
    FreeParser(&Parser);
    FreePool(&Pool);
    return Ok;
}
