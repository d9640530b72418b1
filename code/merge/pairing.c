#include "merge/pairing.h"

#include "level/spatial.h"
#include "merge/copy.h"
#include "merge/fields.h"
#include "merge/phases.h"

#define MOST_PAIRED_BY_DISTANCE 256

// Entities are paired in rounds, each of which asks less of them than the one before.
typedef enum { Pair_Equal, Pair_TypeAndPlace, Pair_TypeAndOrder, Pair_TypeAndMembers, Pair_Count } pairing;

typedef struct {
    const level *Levels[2]; // The model, and the level that is being renumbered.
    key_map Partners[2];    // For each level, from the ID of a paired entity to its ID in the model.
    field_list Fields;
    buffer Scratch;
} entity_pairer;

static u64 HashForPairing(entity_pairer *Pairer, row_ref Row, pairing Round) {
    const struct_layout *Layout = LayoutOf(Row.Level, Table_Entities);
    u64 Hash = 0;
    ListFields(Row, Row, &Pairer->Fields);
    ForEach(const row_field, Field, &Pairer->Fields) {
        b32 UsesAll = Round == Pair_Equal || Round == Pair_TypeAndMembers;
        if (Field->Member == Layout->Pos ? Round <= Pair_TypeAndPlace
                                         : UsesAll || Field->Member == Layout->Type)
            Hash = HashText(Hash + 1, FormatField(Row, Field, &Pairer->Scratch));
    }
    return Hash;
}

// Pairs the Nth unpaired entity that has a certain hash with the Nth in the model that has it.
static void PairEntities(entity_pairer *Pairer, pairing Round) {
    key_map InModel = {0};
    for (u32 Which = 0; Which < 2; Which++) {
        const level *Level = Pairer->Levels[Which];
        key_map Seen = {0};
        u32 Previous = 0;
        for (row_walk Walk = BeginWalk(&Level->Tables[Table_Entities].Rows); NextRowOrEnd(&Walk);) {
            if (GetMapped(&Pairer->Partners[Which], Walk.Key)) {
                Previous = GetMapped(&Pairer->Partners[Which], Walk.Key);
                continue;
            }
            u64 Hash = HashForPairing(Pairer, (row_ref){Level, Table_Entities, Walk.Key, Walk.Row}, Round);
            Hash = MixBits(Hash + (Round == Pair_TypeAndOrder ? Previous : 0));
            SetMapped(&Seen, Hash, GetMapped(&Seen, Hash) + 1);
            Hash += GetMapped(&Seen, Hash);
            u32 Partner = GetMapped(&InModel, Hash);
            if (!Which) {
                SetMapped(&InModel, Hash, (u32)Walk.Key);
            } else if (Partner) {
                SetMapped(&Pairer->Partners[0], Partner, Partner);
                SetMapped(&Pairer->Partners[1], Walk.Key, Partner);
            }
        }
        FreeMap(&Seen);
    }
    FreeMap(&InModel);
}

// Lists a level's unpaired entities, each as its type and its ID. Surplus counts, for each type, how many
// more the model has than the other level.
static keyed_array ListUnpaired(const entity_pairer *Pairer, u32 Which, key_map *Surplus) {
    const level_table *Table = &Pairer->Levels[Which]->Tables[Table_Entities];
    keyed_array Unpaired = {0};
    for (row_walk Walk = BeginWalk(&Table->Rows); NextRowOrEnd(&Walk);) {
        u32 Type = TypeOfRow(Table->Layout, Walk.Row), Count = GetMapped(Surplus, Type);
        if (GetMapped(&Pairer->Partners[Which], Walk.Key))
            continue;
        PushItem(&Unpaired, (keyed_value){Type, (u32)Walk.Key});
        SetMapped(Surplus, Type, Which ? Count - 1 : Count + 1);
    }
    return Unpaired;
}

static u64 DistanceBetween(const entity_pairer *Pairer, u32 InModel, u32 InOther) {
    const level *Model = Pairer->Levels[0], *Other = Pairer->Levels[1];
    return (u64)(16 * LengthV2(SubtractV2(PosOf(Model, FindRow(Model, Table_Entities, InModel)),
                                          PosOf(Other, FindRow(Other, Table_Entities, InOther)))));
}

// If entities of a type were added or removed, their order is a poor guide, so the nearest are paired.
static void PairByDistance(entity_pairer *Pairer) {
    key_map Surplus = {0};
    keyed_array Olds = ListUnpaired(Pairer, 0, &Surplus), News = ListUnpaired(Pairer, 1, &Surplus);
    keyed_array Distances = {0}; // Each with its pair: the index in Olds * News.Count + the index in News.
    b32 AreFew = Maximum(Olds.Count, News.Count) <= MOST_PAIRED_BY_DISTANCE;
    for (u32 Pair = 0; AreFew && Pair < Olds.Count * News.Count; Pair++) {
        keyed_value Old = Olds.Items[Pair / News.Count], New = News.Items[Pair % News.Count];
        if (Old.Key == New.Key && GetMapped(&Surplus, Old.Key))
            PushItem(&Distances, (keyed_value){DistanceBetween(Pairer, Old.Value, New.Value), Pair});
    }
    SortByKey(&Distances);
    for (u32 Index = 0; Olds.Count && News.Count && Index < Distances.Count; Index++) {
        u32 Pair = Distances.Items[Index].Value;
        u32 Old = Olds.Items[Pair / News.Count].Value, New = News.Items[Pair % News.Count].Value;
        if (!GetMapped(&Pairer->Partners[0], Old) && AddMapped(&Pairer->Partners[1], New, Old))
            SetMapped(&Pairer->Partners[0], Old, Old);
    }
    FreeMap(&Surplus);
    FreeItems(&Olds);
    FreeItems(&News);
    FreeItems(&Distances);
}

static level *NumberLike(const level *Level, const level *Model, const level *Peer) {
    entity_pairer Pairer = {.Levels = {Model, Level}};
    for (pairing Round = 0; Round < Pair_Count; Round++) {
        if (Round == Pair_TypeAndOrder)
            PairByDistance(&Pairer);
        PairEntities(&Pairer, Round);
    }
    if (Peer) { // The entities that are left pair with equal ones that Peer has and the model lacks.
        for (row_walk Walk = BeginWalk(&Model->Tables[Table_Entities].Rows); NextRowOrEnd(&Walk);)
            SetMapped(&Pairer.Partners[0], Walk.Key, (u32)Walk.Key);
        Pairer.Levels[0] = Peer;
        PairEntities(&Pairer, Pair_Equal);
    }
    u32 Free = 1;
    for (row_walk Walk = BeginWalk(&Level->Tables[Table_Entities].Rows); NextRowOrEnd(&Walk);) {
        if (GetMapped(&Pairer.Partners[1], Walk.Key))
            continue;
        while (FindRow(Model, Table_Entities, Free) || (Peer && FindRow(Peer, Table_Entities, Free)))
            Free++;
        SetMapped(&Pairer.Partners[1], Walk.Key, Free++);
    }
    level *Copy = CopyLevel(Level, &Pairer.Partners[1]);
    FreeMap(&Pairer.Partners[0]);
    FreeMap(&Pairer.Partners[1]);
    FreeItems(&Pairer.Fields);
    FreeBuffer(&Pairer.Scratch);
    return Copy;
}

static u32 CountCovered(const level *Level, const level *Model, cell Shift) {
    u32 Count = 0;
    for (row_walk Walk = BeginWalk(&Level->Tables[Table_Chunks].Rows); NextRowOrEnd(&Walk);) {
        cell Cell = CellOfKey(Walk.Key);
        Count += FindRow(Model, Table_Chunks, KeyOfCell((cell){Cell.X + Shift.X, Cell.Y + Shift.Y})) ? 1 : 0;
    }
    return Count;
}

// Tries lining up each edge with the model's, as resizing a board at one edge leaves the opposite in place.
static cell FindBestShift(const level *Level, const level *Model) {
    cell_range Own, Other;
    cell Best = {0, 0};
    if (!MeasureLevel(Level, &Own) || !MeasureLevel(Model, &Other))
        return Best;
    s32 Across[] = {0, Other.Min.X - Own.Min.X, Other.Max.X - Own.Max.X};
    s32 Down[] = {0, Other.Min.Y - Own.Min.Y, Other.Max.Y - Own.Max.Y};
    u32 MostCovered = 0;
    for (u32 Try = 0; Try < ArrayCount(Across) * ArrayCount(Down); Try++) {
        cell Shift = {Across[Try % ArrayCount(Across)], Down[Try / ArrayCount(Across)]};
        u32 Covered = CountCovered(Level, Model, Shift);
        Best = Covered > MostCovered ? Shift : Best;
        MostCovered = Maximum(MostCovered, Covered);
    }
    return Best;
}

static void ReplaceLoaded(loaded_level *Loaded, level *Level) {
    FreeLevel(Loaded->Level);
    Loaded->Level = Level;
}

void PairWithModel(loaded_level *Loaded, const level *Model, const level *Peer) {
    if (Loaded->Format->LacksOrigin)
        ReplaceLoaded(Loaded, CopyAltered(Loaded->Level,
                                          &(level_alteration){.Shift = FindBestShift(Loaded->Level, Model)}));
    if (Loaded->Format->LacksIDs)
        ReplaceLoaded(Loaded, NumberLike(Loaded->Level, Model, Peer));
}

void FollowTilesets(loaded_level *Old, const level *New, buffer *Out) {
    level_alteration Change = {.Table = ArtTable(New->Schema, Art_Tilesets)};
    key_map Unused = {0};
    if (NumberTilesetsAlike(Old->Level, New, New, &Change.NewIDs, &Unused, &(problem){""}) &&
        Change.NewIDs.Count) {
        keyed_array Numbers = ListMapInOrder(&Change.NewIDs);
        ForEach(const keyed_value, Number, &Numbers)
            if (FindRow(New, Change.Table, Number->Value))
                AppendFormat(Out, "%s: its number went from %u to %u\n",
                             NameRow(New, Change.Table, Number->Value).Text, (u32)Number->Key, Number->Value);
        FreeItems(&Numbers);
        ReplaceLoaded(Old, CopyAltered(Old->Level, &Change));
    }
    FreeMap(&Change.NewIDs);
    FreeMap(&Unused);
}
