#include "level/transfer.h"

#include "base/progress.h"
#include "level/copying.h"
#include "level/spatial.h"

#define MAX_KEPT_LIFT 65536 // Chunks. The memory for more is given back.

void FreeRowSet(row_set *Set) {
    FreeKeys(&Set->Keys[Table_Chunks]);
    FreeKeys(&Set->Keys[Table_Entities]);
}

void FreeLanding(landing *Landing) {
    FreeRowSet(&Landing->Rows);
    FreeLevel(Landing->Covered);
    Landing->Covered = NULL;
}

b32 MeasureRowSet(const level *Level, const row_set *Set, cell_range *Bounds) {
    *Bounds = (cell_range){{INT32_MAX, INT32_MAX}, {INT32_MIN, INT32_MIN}};
    for (u32 Index = 0; Index < Set->Keys[Table_Chunks].Strips.Count; Index++) {
        key_strip Keys = Set->Keys[Table_Chunks].Strips.Items[Index];
        Keys.Present &= StoredKeysInStrip(&Level->Tables[Table_Chunks].Rows, Keys.FirstKey);
        if (Keys.Present)
            *Bounds = RangeWith(RangeWith(*Bounds, CellsOfStrip(Keys).Min), CellsOfStrip(Keys).Max);
    }
    for (set_walk Walk = {.Set = &Set->Keys[Table_Entities]}; NextInSet(&Walk);) {
        const u8 *Row = FindRow(Level, Table_Entities, Walk.Key);
        if (Row)
            *Bounds = RangeWith(*Bounds, CellOfEntity(Level, Row));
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

static void CopyChunksInPlace(const row_copier *Copier, const key_set *Keys) {
    const row_store *Store = &Copier->Source->Tables[Table_Chunks].Rows;
    for (u32 Index = 0; Index < Keys->Strips.Count; Index++) {
        ReportProgress("Copying chunks", Index, Keys->Strips.Count);
        key_strip Strip = Keys->Strips.Items[Index];
        Strip.Present &= StoredKeysInStrip(Store, Strip.FirstKey);
        CopyChunkStrip(Copier, Strip, Strip.FirstKey, 1);
    }
}

level *ExtractRows(const level *Level, const row_set *Set) {
    level_writer Writer = {.Level = NewLevel(Level->Schema)};
    row_copier Copier = {.Writer = &Writer, .Source = Level};
    CopyChunksInPlace(&Copier, &Set->Keys[Table_Chunks]);
    for (set_walk Walk = {.Set = &Set->Keys[Table_Entities]}; NextInSet(&Walk);) {
        ReportProgress("Copying entities", Walk.StripsTaken, Walk.Set->Strips.Count);
        if (FindRow(Level, Table_Entities, Walk.Key) &&
            RecordRow(&Writer, Edit_AddRow, Table_Entities, Walk.Key))
            CopyEntity(&Copier, (u32)Walk.Key, (u32)Walk.Key);
    }
    FreeWriter(&Writer);
    return Writer.Level;
}

static u64 PlaceChunkKey(placement Placement, u64 Key) {
    return KeyOfCell(NearestCell(PlacePoint(Placement, CellCenter(CellOfKey(Key)))));
}

// Chunks move by whole cells, so a placement takes a column of them to a line with this step between keys.
static u64 KeyStepOf(placement Placement) {
    return ((u64)(s64)Placement.XY << 32) + (u64)(s64)Placement.YY;
}

static placement InvertForChunks(placement Placement) {
    placement Back = {Placement.XX, Placement.YX, Placement.XY, Placement.YY, {0, 0}};
    point Origin = PlacePoint(Back, CellCenter(NearestCell(Placement.Offset)));
    Back.Offset = (point){-Origin.X, -Origin.Y};
    return Back;
}

// Sets the writer's Cells to where the source's chunks land.
static void FindLandingCells(level_writer *Writer, const level *Source, placement Placement) {
    const row_store *Store = &Source->Tables[Table_Chunks].Rows;
    u64 Step = KeyStepOf(Placement);
    key_strip Run = {0, 0};
    ClearKeys(&Writer->Cells);
    for (u32 Index = 0; Index < Store->Strips.Count; Index++) {
        u64 First = PlaceChunkKey(Placement, Store->Strips.Items[Index].FirstKey);
        for (u64 Left = Store->Strips.Items[Index].Present; Left; Left &= Left - 1) {
            u64 Key = First + LowestBitIndex(Left) * Step;
            if ((Key & ~STRIP_MASK) != Run.FirstKey) {
                AddKeys(&Writer->Cells, Run);
                Run = StripOfKey(Key);
            }
            Run.Present |= BitOfKey(Key);
        }
    }
    AddKeys(&Writer->Cells, Run);
}

// Overwrites the writer's Cells, so a chunk that lands on its like costs no edit.
static b32 PutChunksDown(const row_copier *Copier, placement Placement) {
    const key_strips *Strips = &Copier->Writer->Cells.Strips;
    placement Back = InvertForChunks(Placement);
    b32 Ok = true;
    for (u32 Index = 0; Ok && Index < Strips->Count; Index++) {
        ReportProgress("Placing chunks", Index, Strips->Count);
        Ok = CopyChunkStrip(Copier, Strips->Items[Index], PlaceChunkKey(Back, Strips->Items[Index].FirstKey),
                            KeyStepOf(Back));
    }
    return Ok;
}

// What is in the cells of Lifted is not covered, unless it has come back from underneath.
static void NoteLanding(const level_writer *Writer, const key_set *Lifted, const level *Uncovered,
                        landing *Landing) {
    row_set Covered = {0};
    for (u32 Index = 0; Index < Writer->Cells.Strips.Count; Index++) {
        key_strip Keys = Writer->Cells.Strips.Items[Index];
        AddKeys(&Landing->Rows.Keys[Table_Chunks], Keys);
        u64 Back = Uncovered ? StoredKeysInStrip(&Uncovered->Tables[Table_Chunks].Rows, Keys.FirstKey) : 0;
        Keys.Present &= ~KeysInStrip(Lifted, Keys.FirstKey) | Back;
        AddKeys(&Covered.Keys[Table_Chunks], Keys);
    }
    Landing->Covered = ExtractRows(Writer->Level, &Covered);
    FreeRowSet(&Covered);
}

b32 PasteRows(level_writer *Writer, const level *Source, placement Placement, landing *Landing) {
    key_map NewIDs = {0};
    b32 Ok = true;
    row_walk Walk = BeginWalk(&Source->Tables[Table_Entities].Rows);
    while (Ok && NextRow(&Walk)) {
        ReportProgress("Adding entities", NewIDs.Count, CountRows(Source, Table_Entities));
        u32 ID = AddBlankEntity(Writer);
        SetMapped(&NewIDs, Walk.Key, ID);
        Ok = ID != 0;
    }
    row_copier Copier = {.Writer = Writer, .Source = Source, .NewIDs = &NewIDs};
    FindLandingCells(Writer, Source, Placement);
    NoteLanding(Writer, &(key_set){0}, NULL, Landing);
    Ok = Ok && PutChunksDown(&Copier, Placement);
    for (RestartWalk(&Walk); Ok && NextRow(&Walk);) {
        ReportProgress("Placing entities", Landing->Rows.Keys[Table_Entities].Count, NewIDs.Count);
        u32 ID = GetMapped(&NewIDs, Walk.Key);
        Ok = CopyEntity(&Copier, (u32)Walk.Key, ID) && PlaceEntity(Writer, ID, Source, Walk.Row, Placement);
        AddKey(&Landing->Rows.Keys[Table_Entities], ID);
    }
    EndWalk(&Walk);
    FreeMap(&NewIDs);
    return Ok;
}

static void LiftChunks(level_writer *Writer, const key_set *Keys) {
    if (!Writer->Lifted)
        Writer->Lifted = NewLevel(Writer->Level->Schema);
    level_writer Lifter = {.Level = Writer->Lifted, .Copied = Writer->Copied};
    CopyChunksInPlace(&(row_copier){.Writer = &Lifter, .Source = Writer->Level}, Keys);
    HashStrips(&Writer->Lifted->Tables[Table_Chunks].Rows);
    Writer->Copied = Lifter.Copied;
}

static void DropLifted(level_writer *Writer) {
    if (CountRows(Writer->Lifted, Table_Chunks) <= MAX_KEPT_LIFT) {
        ClearChunks(Writer->Lifted);
        return;
    }
    FreeLevel(Writer->Lifted);
    Writer->Lifted = NULL;
}

// Chunks are lifted first and then put down, as the old and the new cells may overlap.
static b32 MoveChunks(level_writer *Writer, const key_set *Keys, const level *Uncovered, placement Placement,
                      landing *Landing) {
    LiftChunks(Writer, Keys);
    FindLandingCells(Writer, Writer->Lifted, Placement);
    b32 Ok = true;
    for (u32 Index = 0; Ok && Index < Keys->Strips.Count; Index++) {
        ReportProgress("Erasing chunks", Index, Keys->Strips.Count);
        key_strip Left = Keys->Strips.Items[Index];
        Left.Present &= ~KeysInStrip(&Writer->Cells, Left.FirstKey);
        Ok = EraseChunkStrip(Writer, Left);
    }
    row_copier Copier = {.Writer = Writer, .Source = Uncovered};
    for (u32 Index = 0; Ok && Uncovered && Index < Uncovered->Tables[Table_Chunks].Rows.Strips.Count;
         Index++) {
        const strip *Strip = &Uncovered->Tables[Table_Chunks].Rows.Strips.Items[Index];
        Ok = CopyChunkStrip(&Copier, (key_strip){Strip->FirstKey, Strip->Present}, Strip->FirstKey, 1);
    }
    if (Landing)
        NoteLanding(Writer, Keys, Uncovered, Landing);
    Copier.Source = Writer->Lifted;
    Ok = Ok && PutChunksDown(&Copier, Placement);
    DropLifted(Writer);
    return Ok;
}

b32 MoveRows(level_writer *Writer, const row_set *Set, const level *Uncovered, placement Placement,
             landing *Landing) {
    b32 Ok = !Set->Keys[Table_Chunks].Count ||
             MoveChunks(Writer, &Set->Keys[Table_Chunks], Uncovered, Placement, Landing);
    for (set_walk Walk = {.Set = &Set->Keys[Table_Entities]}; Ok && NextInSet(&Walk);) {
        ReportProgress("Moving entities", Walk.StripsTaken, Walk.Set->Strips.Count);
        const u8 *Row = FindRow(Writer->Level, Table_Entities, Walk.Key);
        Ok = !Row || PlaceEntity(Writer, (u32)Walk.Key, Writer->Level, Row, Placement);
        if (Row && Landing)
            AddKey(&Landing->Rows.Keys[Table_Entities], Walk.Key);
    }
    return Ok;
}

b32 DeleteRows(level_writer *Writer, const row_set *Set) {
    u32_array IDs = {0};
    for (set_walk Walk = {.Set = &Set->Keys[Table_Entities]}; NextInSet(&Walk);)
        PushItem(&IDs, (u32)Walk.Key);
    b32 Ok = EraseChunkSet(Writer, &Set->Keys[Table_Chunks]) && DeleteEntities(Writer, IDs.Items, IDs.Count);
    FreeItems(&IDs);
    return Ok;
}

// Looks at the pairs that one entity forms with those in its cell on the other side of the set.
static void ListDisplacedAround(const level *Level, const key_set *Entities, u32 ID, b32 IsInside,
                                u32_array *Out) {
    const struct_layout *Layout = Level->Tables[Table_Entities].Layout;
    const u8 *Row = FindRow(Level, Table_Entities, ID);
    u32 Others[64];
    u32 Count = Row ? ListEntitiesInCell(Level, CellOfEntity(Level, Row), Others, ArrayCount(Others)) : 0;
    for (u32 Index = 0; Index < Count; Index++) {
        // The game cannot speak for a type that it does not know.
        const u8 *Other = FindRow(Level, Table_Entities, Others[Index]);
        if (HasKey(Entities, Others[Index]) != IsInside && IsKnownType(Layout, Row) &&
            IsKnownType(Layout, Other) &&
            !Level->Schema->Game.CanShareCell((const struct entity *)(IsInside ? Row : Other),
                                              (const struct entity *)(IsInside ? Other : Row)))
            PushItem(Out, IsInside ? Others[Index] : ID);
    }
}

// The search starts from the smaller side.
void ListDisplaced(const level *Level, const key_set *Entities, u32_array *Out) {
    const row_store *Store = &Level->Tables[Table_Entities].Rows;
    b32 FromInside = Entities->Count <= Store->Count / 2;
    u32 StripCount = FromInside ? Entities->Strips.Count : Store->Strips.Count;
    Out->Count = 0;
    for (u32 Index = 0; Level->Schema->Game.CanShareCell && Index < StripCount; Index++) {
        ReportProgress("Looking for room", Index, StripCount);
        key_strip Keys =
            FromInside ? Entities->Strips.Items[Index]
                       : (key_strip){Store->Strips.Items[Index].FirstKey, Store->Strips.Items[Index].Present};
        if (!FromInside)
            Keys.Present &= ~KeysInStrip(Entities, Keys.FirstKey);
        while (Keys.Present)
            ListDisplacedAround(Level, Entities, (u32)TakeLowestKey(&Keys), FromInside, Out);
    }
}
