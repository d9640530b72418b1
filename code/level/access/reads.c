#include "level/access/reads.h"

#include "level/spatial.h"

#define MAX_READS_OF_TOPIC 256 // By one reader.

static u64 NameKeyGroup(u64 Key, b32 IsCell) {
    return IsCell ? LowestKey(FullBatchAround(Key)) : Key;
}

b32 NextKeyGroup(group_walk *Walk) {
    if (IsBatchEmpty(Walk->Left)) {
        if (Walk->BatchesTaken == CountBatches(Walk->Set))
            return false;
        Walk->Left = BatchAt(Walk->Set, Walk->BatchesTaken++);
    }
    Walk->Keys = Walk->AreCells ? Walk->Left : BatchOfKey(LowestKey(Walk->Left));
    Walk->Name = NameKeyGroup(LowestKey(Walk->Keys), Walk->AreCells);
    Walk->Left = BatchWithout(Walk->Left, Walk->Keys);
    return true;
}

static b32 IsTopicOfCells(const level *Level, u32 Topic) {
    return Topic == Topic_EntitiesInCell ||
           (Topic >= Topic_FirstTable && LayoutOf(Level, Topic - Topic_FirstTable)->KeyKind == KeyKind_Cell);
}

static group_walk WalkPending(const read_tracker *Tracker, const level *Level, u32 Topic) {
    return (group_walk){.Set = &Tracker->Pending.Items[Topic], .AreCells = IsTopicOfCells(Level, Topic)};
}

static void AddTopics(read_tracker *Tracker, const level *Level) {
    while (Tracker->Pending.Count < Topic_FirstTable + Level->TableCount) {
        PushItem(&Tracker->Pending, (key_set){0});
        PushItem(&Tracker->FirstOfKey, (key_map){0});
    }
    while (Tracker->FirstOfReader.Count < Level->TableCount)
        PushItem(&Tracker->FirstOfReader, (key_map){0});
    // Record 0 stands for no record, so a link of 0 can be written through without a test.
    if (!Tracker->Records.Count)
        PushItem(&Tracker->Records, (read_record){0});
}

void BeginReads(read_tracker *Tracker, level *Level) {
    AddTopics(Tracker, Level);
    Level->Reads = Tracker;
}

void NoteReadingEntity(read_tracker *Tracker, u32 ID, u32 Type, cell Cell) {
    Tracker->Entity = ID;
    Tracker->EntityType = Type;
    Tracker->EntityCell = KeyOfCell(Cell);
}

static u32 OwnCellBitOf(u32 Topic) {
    if (Topic == Topic_EntitiesInCell)
        return OwnCell_Entities;
    return Topic == Topic_FirstTable + Table_Chunks ? OwnCell_Chunk : 0;
}

void NoteRead(const level *Level, u32 Topic, u64 Key) {
    read_tracker *Tracker = Level->Reads;
    if (Tracker->Entity && Topic == Topic_FirstTable + Table_Entities && Key == Tracker->Entity)
        return;
    if (Tracker->Entity && OwnCellBitOf(Topic) && Key == Tracker->EntityCell) {
        Tracker->EntityReads |= OwnCellBitOf(Topic);
        return;
    }
    key_set *Pending = Tracker->Pending.Items, *Keys = &Pending[Topic];
    if ((IsTopicOfCells(Level, Topic) ? CountBatches(Keys) : Keys->Count) < MAX_READS_OF_TOPIC)
        AddKey(Keys, Key);
    else
        AddKey(&Pending[Topic_AllOfTopic], Topic);
}

static void ForgetReads(read_tracker *Tracker, const level *Level, table_id Table, u64 Reader) {
    read_record *Records = Tracker->Records.Items;
    for (u32 Index = GetMapped(&Tracker->FirstOfReader.Items[Table], Reader); Index;) {
        read_record Old = Records[Index];
        Records[Old.Previous].Next = Old.Next;
        Records[Old.Next].Previous = Old.Previous;
        if (!Old.Previous)
            SetMapped(&Tracker->FirstOfKey.Items[Old.Topic],
                      NameKeyGroup(LowestKey(Old.Keys), IsTopicOfCells(Level, Old.Topic)), Old.Next);
        Records[Index].Next = Tracker->FirstFree;
        Tracker->FirstFree = Index;
        Index = Old.NextOfReader;
    }
}

// Returns the new record's index.
static u32 AddReadRecord(read_tracker *Tracker, read_record Record, u64 Name) {
    u32 Index = Tracker->FirstFree ? Tracker->FirstFree : Tracker->Records.Count;
    if (Tracker->FirstFree)
        Tracker->FirstFree = Tracker->Records.Items[Index].Next;
    else
        PushItem(&Tracker->Records, Record);
    Record.Next = SwapMapped(&Tracker->FirstOfKey.Items[Record.Topic], Name, Index);
    Tracker->Records.Items[Record.Next].Previous = Index;
    Tracker->Records.Items[Index] = Record;
    return Index;
}

static void ClearPending(read_tracker *Tracker) {
    ForEach(key_set, Keys, &Tracker->Pending)
        if (Keys->Count)
            ClearKeys(Keys);
}

void StoreReads(read_tracker *Tracker, level *Level, table_id Table, u64 Reader) {
    const key_set *Pending = Tracker->Pending.Items;
    Level->Reads = NULL;
    u32 Known = Tracker->EntityReads ? GetMapped(&Tracker->OwnCellReads, Tracker->EntityType) : 0;
    if (Tracker->EntityReads & ~Known)
        SetMapped(&Tracker->OwnCellReads, Tracker->EntityType, Known | Tracker->EntityReads);
    Tracker->Entity = Tracker->EntityReads = 0;
    ForgetReads(Tracker, Level, Table, Reader);
    for (set_walk Types = {.Set = &Pending[Topic_CountOfType]}; NextInSet(&Types);)
        SetMapped(&Tracker->CountsRead, Types.Key, CountEntitiesOfType(Level, (u32)Types.Key) + 1);
    u32 First = 0;
    for (u32 Topic = 0; Topic < Tracker->Pending.Count; Topic++) {
        if (!Pending[Topic].Count || HasKey(&Pending[Topic_AllOfTopic], Topic))
            continue;
        for (group_walk Walk = WalkPending(Tracker, Level, Topic); NextKeyGroup(&Walk);)
            First = AddReadRecord(Tracker, (read_record){Walk.Keys, Reader, Table, Topic, First, 0, 0},
                                  Walk.Name);
    }
    SetMapped(&Tracker->FirstOfReader.Items[Table], Reader, First);
    ClearPending(Tracker);
}

// Of a range with more cells than there are records, it takes only the cells that were read.
static void NoteChangedCells(const read_tracker *Tracker, const level *Level, cell_range Range,
                             key_set *Changed) {
    if (CountCells(Range) > Tracker->Records.Count + CountRows(Level, Table_Entities)) {
        for (row_walk Walk = BeginUnorderedWalk(&Level->Tables[Table_Entities].Rows); NextRow(&Walk);)
            if (RangeContains(Range, CellOfEntity(Level, Walk.Row)))
                AddKey(Changed, KeyOfCell(CellOfEntity(Level, Walk.Row)));
        ForEach(const read_record, Record, &Tracker->Records)
            if (Record->Topic == Topic_EntitiesInCell && !IsBatchEmpty(Record->Keys) &&
                RangesOverlap(CellsOfBatch(Record->Keys), Range))
                AddKeys(Changed, Record->Keys);
        AddKey(Changed, KeyOfCell(Range.Min)); // For those who read too much to have records.
        return;
    }
    for (s32 X = Range.Min.X; X <= Range.Max.X; X++)
        for (s32 Y = Range.Min.Y; Y <= Range.Max.Y; Y++)
            AddKey(Changed, KeyOfCell((cell){X, Y}));
}

static void NoteChangedTopics(read_tracker *Tracker, const level *Level, touched_row Change) {
    key_set *Changed = Tracker->Pending.Items;
    const u8 *Row = FindRow(Level, Change.Table, Change.Key);
    b32 CameOrWent = !Row || !Change.Existed;
    AddKey(&Changed[Topic_FirstTable + Change.Table], Change.Key);
    if (CameOrWent)
        AddKey(&Changed[Topic_ListOfKeys], Change.Table);
    if (Change.Table != Table_Entities)
        return;
    cell_range Filled = Row ? CellsOfEntity(Level, Row) : NO_CELLS;
    if (!CameOrWent && CellsMatch(Change.Filled.Min, Filled.Min) && CellsMatch(Change.Filled.Max, Filled.Max))
        return;
    if (Change.Existed)
        NoteChangedCells(Tracker, Level, Change.Filled, &Changed[Topic_EntitiesInCell]);
    if (Row)
        NoteChangedCells(Tracker, Level, Filled, &Changed[Topic_EntitiesInCell]);
}

static void NoteChangedCounts(read_tracker *Tracker, level *Level, key_set *Changed) {
    for (map_walk Types = {.Map = &Tracker->CountsRead}; NextKey(&Types);)
        if (GetMapped(Types.Map, Types.Key) != CountEntitiesOfType(Level, (u32)Types.Key) + 1)
            AddKey(&Changed[Topic_CountOfType], Types.Key);
    for (set_walk Types = {.Set = &Changed[Topic_CountOfType]}; NextInSet(&Types);)
        SetMapped(&Tracker->CountsRead, Types.Key, 0);
}

static void FindReadersOfOwnCells(const read_tracker *Tracker, const level *Level, u32 Topic,
                                  row_set *Stale) {
    const struct_layout *Layout = LayoutOf(Level, Table_Entities);
    for (set_walk Cells = {.Set = &Tracker->Pending.Items[Topic]};
         Tracker->OwnCellReads.Count && NextInSet(&Cells);) {
        for (cell_walk Walk = {.Level = Level, .Cell = CellOfKey(Cells.Key)}; NextInCell(&Walk);) {
            u32 Type = TypeOfRow(Layout, FindRow(Level, Table_Entities, Walk.ID));
            if (GetMapped(&Tracker->OwnCellReads, Type) & OwnCellBitOf(Topic))
                AddKey(WritableKeysIn(Stale, Table_Entities), Walk.ID);
        }
    }
}

// The pending sets hold the keys that changed, so that each list of readers is walked only once.
void FindStaleReaders(read_tracker *Tracker, level *Level, change_walk *Changes, row_set *Stale) {
    AddTopics(Tracker, Level);
    key_set *Changed = Tracker->Pending.Items;
    while (NextChange(Changes)) {
        AddKey(WritableKeysIn(Stale, Changes->Change.Table), Changes->Change.Key);
        NoteChangedTopics(Tracker, Level, Changes->Change);
    }
    NoteChangedCounts(Tracker, Level, Changed);
    FindReadersOfOwnCells(Tracker, Level, Topic_EntitiesInCell, Stale);
    FindReadersOfOwnCells(Tracker, Level, Topic_FirstTable + Table_Chunks, Stale);
    for (u32 Topic = 0; Topic < Tracker->Pending.Count; Topic++)
        if (Changed[Topic].Count)
            AddKey(&Changed[Topic_AllOfTopic], Topic);
    if (Changed[Topic_FirstTable + Table_Entities].Count) // CountsRead lacks the types of such a reader.
        AddKey(&Changed[Topic_AllOfTopic], Topic_CountOfType);

    const read_record *Records = Tracker->Records.Items;
    for (u32 Topic = 0; Topic < Tracker->Pending.Count; Topic++)
        for (group_walk Walk = WalkPending(Tracker, Level, Topic); NextKeyGroup(&Walk);)
            for (u32 At = GetMapped(&Tracker->FirstOfKey.Items[Topic], Walk.Name); At; At = Records[At].Next)
                if (!IsBatchEmpty(KeysAlsoIn(Walk.Set, Records[At].Keys)))
                    AddKey(WritableKeysIn(Stale, Records[At].ReaderTable), Records[At].Reader);
    ClearPending(Tracker);
}

void FreeReadTracker(read_tracker *Tracker) {
    ForEach(key_set, Keys, &Tracker->Pending)
        FreeKeys(Keys);
    ForEach(key_map, Map, &Tracker->FirstOfKey)
        FreeMap(Map);
    ForEach(key_map, Map, &Tracker->FirstOfReader)
        FreeMap(Map);
    FreeItems(&Tracker->Pending);
    FreeItems(&Tracker->FirstOfKey);
    FreeItems(&Tracker->FirstOfReader);
    FreeItems(&Tracker->Records);
    FreeMap(&Tracker->CountsRead);
    FreeMap(&Tracker->OwnCellReads);
    *Tracker = (read_tracker){0};
}
