#include "level/transfer.h"

#include "base/number.h"
#include "level/conflict.h"
#include "level/spatial.h"

void FreeRowSet(row_set *Set) {
    FreeMap(&Set->Keys[Table_Chunks]);
    FreeMap(&Set->Keys[Table_Entities]);
}

void FreeLanding(landing *Landing) {
    FreeRowSet(&Landing->Rows);
    FreeLevel(Landing->Covered);
    Landing->Covered = NULL;
}

b32 MeasureRowSet(const level *Level, const row_set *Set, cell_range *Bounds) {
    *Bounds = (cell_range){{INT32_MAX, INT32_MAX}, {INT32_MIN, INT32_MIN}};
    for (table_id Table = Table_Chunks; Table <= Table_Entities; Table++) {
        for (map_walk Walk = {.Map = &Set->Keys[Table]}; NextKey(&Walk);) {
            const u8 *Row = FindRow(Level, Table, Walk.Key);
            if (Row)
                *Bounds = RangeWith(*Bounds,
                                    Table == Table_Chunks ? CellOfKey(Walk.Key) : CellOfEntity(Level, Row));
        }
    }
    return Bounds->Min.X <= Bounds->Max.X;
}

placement TurnWithin(cell_range Bounds) {
    // Division rounds towards zero, so the shifts of two successive turns cancel.
    s32 Shift = ((Bounds.Max.X - Bounds.Min.X) - (Bounds.Max.Y - Bounds.Min.Y)) / 2;
    return (placement){
        0, -1, 1, 0, {Bounds.Min.X + Shift + Bounds.Max.Y, Bounds.Min.Y - Shift - Bounds.Min.X}};
}

placement MirrorWithin(cell_range Bounds, b32 LeftToRight) {
    return LeftToRight ? (placement){-1, 0, 0, 1, {Bounds.Min.X + Bounds.Max.X, 0}}
                       : (placement){1, 0, 0, -1, {0, Bounds.Min.Y + Bounds.Max.Y}};
}

static point PlacePoint(placement Placement, point At) {
    return (point){Placement.XX * At.X + Placement.XY * At.Y + Placement.Offset.X,
                   Placement.YX * At.X + Placement.YY * At.Y + Placement.Offset.Y};
}

// 1.27 moved by one should be 2.27, not the 2.2699998 that its float's error would make of it.
static r32 TidyCoordinate(r64 Value) {
    r64 Rounded = floor(Value * 1000 + 0.5) / 1000;
    return (r32)(fabs(Rounded - Value) < 2e-5 ? Rounded : Value);
}

static b32 PlaceEntity(level_writer *Writer, u32 ID, const level *Source, const u8 *Row,
                       placement Placement) {
    point At = PlacePoint(Placement, PointOf(PosOf(Source, Row)));
    v2 Dim = LoadVector(Row + Source->Schema->Dim->Offset);
    return MoveEntity(Writer, ID, (v2){TidyCoordinate(At.X), TidyCoordinate(At.Y)}) &&
           (!Placement.XY || SetVector(Writer, ID, Source->Schema->Dim, (v2){Dim.Y, Dim.X}));
}

typedef struct {
    level_writer *Writer;
    const level *Source;
    const key_map *NewIDs; // Null leaves references as they are.
    buffer Value;
} row_copier;

static text TranslateReferences(row_copier *Copier, const member *Member, const u8 *Row) {
    value_items Items = ItemsOf(&Copier->Source->Pool, &Member->Type, Row + Member->Offset);
    Copier->Value.Size = 0;
    for (u32 Index = 0; Index < Items.Count; Index++) {
        u64 Old = LoadBits(ItemAt(Items, Index), sizeof(entity_ref)), New = GetMapped(Copier->NewIDs, Old);
        if (!New && FindRow(Copier->Writer->Level, Table_Entities, Old))
            New = Old;
        if (New || !Member->Type.IsList) {
            AppendUnsigned(&Copier->Value, New);
            AppendByte(&Copier->Value, ' ');
        }
    }
    return BufferText(&Copier->Value);
}

static b32 CopyMembers(row_copier *Copier, table_id Table, u64 From, u64 To) {
    const level_table *Source = &Copier->Source->Tables[Table];
    const u8 *Row = FindRow(Copier->Source, Table, From);
    b32 Ok = true;
    for (u32 Index = 0; Ok && Index < Source->Layout->MemberCount; Index++) {
        const member *Member = &Source->Layout->Members[Index];
        if (Member->Role == Role_Key || IsDefault(Copier->Source, Table, Member, Row))
            continue;
        text Value = Member->Type.Kind == Kind_Reference && Copier->NewIDs
                         ? TranslateReferences(Copier, Member, Row)
                         : ReadAddress(Copier->Source, Table, From, Member->Name, &Copier->Value);
        Ok = RecordValue(Copier->Writer, Table, To, Member->Name, Value);
    }
    for (u32 Index = 0; Ok && Index < Source->Kept.Count; Index++) {
        text Value = GetKeptValue(Copier->Source, &Source->Kept.Items[Index], From);
        b32 IsNewEntity = Copier->NewIDs && Table == Table_Entities;
        if (Value.Data && !(IsNewEntity && IsConflictColumn(Source->Kept.Items[Index].Name)))
            Ok = RecordValue(Copier->Writer, Table, To, Source->Kept.Items[Index].Name, Value);
    }
    return Ok;
}

level *ExtractRows(const level *Level, const row_set *Set) {
    history Unused = {0};
    level_writer Writer = {.Level = NewLevel(Level->Schema), .History = &Unused};
    row_copier Copier = {.Writer = &Writer, .Source = Level};
    for (table_id Table = Table_Chunks; Table <= Table_Entities; Table++) {
        for (map_walk Walk = {.Map = &Set->Keys[Table]}; NextKey(&Walk); Unused.Open.Size = 0)
            if (FindRow(Level, Table, Walk.Key) && RecordRow(&Writer, Edit_AddRow, Table, Walk.Key))
                CopyMembers(&Copier, Table, Walk.Key, Walk.Key);
    }
    FreeBuffer(&Copier.Value);
    FreeWriter(&Writer);
    FreeHistory(&Unused);
    return Writer.Level;
}

static u64 PlaceChunkKey(placement Placement, u64 Key) {
    return KeyOfCell(NearestCell(PlacePoint(Placement, CellCenter(CellOfKey(Key)))));
}

// Landing may be null.
static b32 PasteChunks(row_copier *Copier, placement Placement, landing *Landing) {
    level_writer *Writer = Copier->Writer;
    row_walk Walk = BeginWalk(&Copier->Source->Tables[Table_Chunks].Rows);
    while (Landing && NextRow(&Walk))
        SetMapped(&Landing->Rows.Keys[Table_Chunks], PlaceChunkKey(Placement, Walk.Key), 1);
    if (Landing)
        Landing->Covered = ExtractRows(Writer->Level, &Landing->Rows);
    b32 Ok = true;
    for (RestartWalk(&Walk); Ok && NextRow(&Walk);) {
        u64 Key = PlaceChunkKey(Placement, Walk.Key);
        Ok = EraseChunk(Writer, CellOfKey(Key)) && RecordRow(Writer, Edit_AddRow, Table_Chunks, Key) &&
             CopyMembers(Copier, Table_Chunks, Walk.Key, Key);
    }
    EndWalk(&Walk);
    return Ok;
}

b32 PasteRows(level_writer *Writer, const level *Source, placement Placement, landing *Landing) {
    key_map NewIDs = {0};
    b32 Ok = true;
    row_walk Walk = BeginWalk(&Source->Tables[Table_Entities].Rows);
    while (Ok && NextRow(&Walk)) {
        u32 ID = AddBlankEntity(Writer);
        SetMapped(&NewIDs, Walk.Key, ID);
        Ok = ID != 0;
    }
    row_copier Copier = {.Writer = Writer, .Source = Source, .NewIDs = &NewIDs};
    Ok = Ok && PasteChunks(&Copier, Placement, Landing);
    for (RestartWalk(&Walk); Ok && NextRow(&Walk);) {
        u32 ID = GetMapped(&NewIDs, Walk.Key);
        Ok = CopyMembers(&Copier, Table_Entities, Walk.Key, ID) &&
             PlaceEntity(Writer, ID, Source, Walk.Row, Placement);
        SetMapped(&Landing->Rows.Keys[Table_Entities], ID, 1);
    }
    EndWalk(&Walk);
    FreeBuffer(&Copier.Value);
    FreeMap(&NewIDs);
    return Ok;
}

static b32 EraseChunks(level_writer *Writer, const key_map *Keys) {
    b32 Ok = true;
    for (map_walk Walk = {.Map = Keys}; Ok && NextKey(&Walk);)
        Ok = EraseChunk(Writer, CellOfKey(Walk.Key));
    return Ok;
}

// Chunks are lifted first and then put down, as the old and the new cells may overlap.
static b32 MoveChunks(level_writer *Writer, const key_map *Keys, const level *Uncovered, placement Placement,
                      landing *Landing) {
    level *Lifted = ExtractRows(Writer->Level, &(row_set){.Keys[Table_Chunks] = *Keys});
    row_copier Copier = {.Writer = Writer, .Source = Uncovered};
    b32 Ok = EraseChunks(Writer, Keys) && (!Uncovered || PasteChunks(&Copier, ShiftBy((point){0}), NULL));
    Copier.Source = Lifted;
    Ok = Ok && PasteChunks(&Copier, Placement, Landing);
    FreeBuffer(&Copier.Value);
    FreeLevel(Lifted);
    return Ok;
}

b32 MoveRows(level_writer *Writer, const row_set *Set, const level *Uncovered, placement Placement,
             landing *Landing) {
    b32 Ok = !Set->Keys[Table_Chunks].Count ||
             MoveChunks(Writer, &Set->Keys[Table_Chunks], Uncovered, Placement, Landing);
    for (map_walk Walk = {.Map = &Set->Keys[Table_Entities]}; Ok && NextKey(&Walk);) {
        const u8 *Row = FindRow(Writer->Level, Table_Entities, Walk.Key);
        Ok = !Row || PlaceEntity(Writer, (u32)Walk.Key, Writer->Level, Row, Placement);
        if (Row)
            SetMapped(&Landing->Rows.Keys[Table_Entities], Walk.Key, 1);
    }
    return Ok;
}

b32 DeleteRows(level_writer *Writer, const row_set *Set) {
    u32_array IDs = {0};
    for (map_walk Walk = {.Map = &Set->Keys[Table_Entities]}; NextKey(&Walk);)
        PushItem(&IDs, (u32)Walk.Key);
    b32 Ok = EraseChunks(Writer, &Set->Keys[Table_Chunks]) && DeleteEntities(Writer, IDs.Items, IDs.Count);
    FreeItems(&IDs);
    return Ok;
}

void ListDisplaced(const level *Level, const key_map *Entities, u32_array *Out) {
    const game *Game = &Level->Schema->Game;
    Out->Count = 0;
    for (map_walk Walk = {.Map = Entities}; Game->CanShareCell && NextKey(&Walk);) {
        const u8 *Row = FindRow(Level, Table_Entities, Walk.Key);
        u32 Others[64];
        u32 Count = Row ? ListEntitiesInCell(Level, CellOfEntity(Level, Row), Others, ArrayCount(Others)) : 0;
        for (u32 Index = 0; Index < Count; Index++) {
            // The game cannot speak for a type that it does not know.
            const u8 *Other = FindRow(Level, Table_Entities, Others[Index]);
            const struct_layout *Layout = Level->Tables[Table_Entities].Layout;
            if (!GetMapped(Entities, Others[Index]) && IsKnownType(Layout, Row) &&
                IsKnownType(Layout, Other) &&
                !Game->CanShareCell((const struct entity *)Row, (const struct entity *)Other))
                PushItem(Out, Others[Index]);
        }
    }
}
