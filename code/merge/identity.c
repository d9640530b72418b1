#include "merge/identity.h"

#include "base/hash.h"
#include "merge/copy.h"
#include "merge/fields.h"

// Thirty-one bits, as the editor gives. Merged files depend on this series: it cannot change.
static u32 SubstituteID(u64 ID, u32 Attempt) {
    u32 New = (u32)(MixBits(ID << 32 | (Attempt + 1)) >> 33);
    return New ? New : 1;
}

static b32 HasEntity(const level *Level, u64 ID) {
    return FindRow(Level, Table_Entities, ID) != NULL;
}

static b32 IsSameButForReferences(row_ref A, row_ref B, const field_list *Fields) {
    for (u32 Index = 0; Index < Fields->Count; Index++)
        if (!HoldsReferences(&Fields->Items[Index]) && !FieldsMatch(A, B, &Fields->Items[Index]))
            return false;
    return true;
}

key_map FindCollisions(const level *Base, const level *Ours, const level *Theirs) {
    key_map NewIDs = {0}, Given = {0};
    field_list Fields = {0};
    GatherFields(Ours, Table_Entities, &Fields);
    GatherFields(Theirs, Table_Entities, &Fields);
    row_walk Walk = BeginWalk(&Theirs->Tables[Table_Entities].Rows);
    while (NextRow(&Walk)) {
        if (HasEntity(Base, Walk.Key) || !HasEntity(Ours, Walk.Key))
            continue;
        row_ref Added = {Theirs, Table_Entities, Walk.Key, Walk.Row};
        if (RowsMatch(RowRef(Ours, Table_Entities, Walk.Key), Added, &Fields))
            continue;
        // If the same entity was renumbered here before, as when a change arrives twice, it is that one.
        for (u32 Attempt = 0; !GetMapped(&NewIDs, Walk.Key); Attempt++) {
            row_ref Holder = RowRef(Ours, Table_Entities, SubstituteID(Walk.Key, Attempt));
            if (HasEntity(Base, Holder.Key) || HasEntity(Theirs, Holder.Key) ||
                GetMapped(&Given, Holder.Key) ||
                (Holder.Row && !IsSameButForReferences(Holder, Added, &Fields)))
                continue;
            SetMapped(&NewIDs, Walk.Key, (u32)Holder.Key);
            SetMapped(&Given, Holder.Key, 1);
        }
    }
    EndWalk(&Walk);
    FreeItems(&Fields);
    FreeMap(&Given);
    return NewIDs;
}

static u32 CountEqualFields(row_ref A, row_ref B, const field_list *Fields) {
    u32 Count = 0;
    for (u32 Index = 0; B.Row && Index < Fields->Count; Index++)
        Count += FieldsMatch(A, B, &Fields->Items[Index]) ? 1 : 0;
    return Count;
}

// A substitute may just as well be someone else's addition that lost its ID to the original, so it takes
// strong signs: the original's place or, if the ID's holder is of another type, its type alone.
static b32 IsLikelierThan(row_ref Substitute, row_ref Holder, row_ref Original, const field_list *Fields) {
    const schema *Schema = Original.Level->Schema;
    const member *Type = Schema->Tables[Table_Entities].Type;
    if (!MembersMatch(Original, Substitute, Type))
        return false;
    if (Holder.Row && !MembersMatch(Original, Holder, Type))
        return true;
    return MembersMatch(Original, Substitute, Schema->Pos) &&
           CountEqualFields(Original, Substitute, Fields) > CountEqualFields(Original, Holder, Fields);
}

key_map FindRenumbered(const level *Base, const level *Side, const level *Other) {
    key_map NewIDs = {0}, Given = {0};
    field_list Fields = {0};
    GatherFields(Base, Table_Entities, &Fields);
    row_walk Walk = BeginWalk(&Base->Tables[Table_Entities].Rows);
    while (NextRow(&Walk)) {
        row_ref Original = {Base, Table_Entities, Walk.Key, Walk.Row},
                Best = RowRef(Side, Table_Entities, Walk.Key);
        for (u32 Attempt = 0; HasEntity(Side, SubstituteID(Walk.Key, Attempt)); Attempt++) {
            row_ref Substitute = RowRef(Side, Table_Entities, SubstituteID(Walk.Key, Attempt));
            if (!HasEntity(Base, Substitute.Key) && !HasEntity(Other, Substitute.Key) &&
                !GetMapped(&Given, Substitute.Key) && IsLikelierThan(Substitute, Best, Original, &Fields))
                Best = Substitute;
        }
        if (Best.Key != Walk.Key) {
            SetMapped(&NewIDs, Walk.Key, (u32)Best.Key);
            SetMapped(&Given, Best.Key, 1);
        }
    }
    EndWalk(&Walk);
    FreeItems(&Fields);
    FreeMap(&Given);
    return NewIDs;
}

// Entities are paired in rounds, by ever less that they share.
typedef enum { Pair_Equal, Pair_TypeAndPlace, Pair_TypeAndOrder, Pair_TypeAndMembers, Pair_Count } pairing;

typedef struct {
    const level *Levels[2];
    key_map Partners[2]; // Both to the ID in the model, which is Levels[0].
    field_list Fields;
    buffer Scratch;
} entity_pairer;

static u64 HashForPairing(entity_pairer *Pairer, row_ref Row, pairing Round) {
    const schema *Schema = Row.Level->Schema;
    u64 Hash = 0;
    for (u32 Index = 0; Index < Pairer->Fields.Count; Index++) {
        const row_field *Field = &Pairer->Fields.Items[Index];
        b32 Counts = Field->Member == Schema->Pos ? Round <= Pair_TypeAndPlace
                                                  : Round == Pair_Equal || Round == Pair_TypeAndMembers ||
                                                        Field->Member == Schema->Tables[Table_Entities].Type;
        if (Counts)
            Hash = HashText(Hash + 1, SpellField(Row, Field, &Pairer->Scratch));
    }
    return Hash;
}

// The Nth unpaired entity with a hash goes with the model's Nth.
static void PairEntities(entity_pairer *Pairer, pairing Round) {
    key_map InModel = {0};
    for (u32 Which = 0; Which < 2; Which++) {
        key_map Seen = {0};
        u32 Previous = 0;
        row_walk Walk = BeginWalk(&Pairer->Levels[Which]->Tables[Table_Entities].Rows);
        while (NextRow(&Walk)) {
            if (GetMapped(&Pairer->Partners[Which], Walk.Key)) {
                Previous = GetMapped(&Pairer->Partners[Which], Walk.Key);
                continue;
            }
            row_ref Row = {Pairer->Levels[Which], Table_Entities, Walk.Key, Walk.Row};
            u64 Hash =
                MixBits(HashForPairing(Pairer, Row, Round) + (Round == Pair_TypeAndOrder ? Previous : 0));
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
        EndWalk(&Walk);
        FreeMap(&Seen);
    }
    FreeMap(&InModel);
}

static void PairAdditions(entity_pairer *Pairer, const level *Model, const level *Peer) {
    row_walk Walk = BeginWalk(&Model->Tables[Table_Entities].Rows);
    while (NextRow(&Walk))
        SetMapped(&Pairer->Partners[0], Walk.Key, (u32)Walk.Key);
    EndWalk(&Walk);
    Pairer->Levels[0] = Peer;
    PairEntities(Pairer, Pair_Equal);
}

level *NumberLike(const level *Level, const level *Model, const level *Peer) {
    entity_pairer Pairer = {.Levels = {Model, Level}};
    GatherFields(Model, Table_Entities, &Pairer.Fields);
    for (pairing Round = 0; Round < Pair_Count; Round++)
        PairEntities(&Pairer, Round);
    if (Peer)
        PairAdditions(&Pairer, Model, Peer);
    u32 Free = 1;
    row_walk Walk = BeginWalk(&Level->Tables[Table_Entities].Rows);
    while (NextRow(&Walk)) {
        if (GetMapped(&Pairer.Partners[1], Walk.Key))
            continue;
        while (HasEntity(Model, Free) || (Peer && HasEntity(Peer, Free)))
            Free++;
        SetMapped(&Pairer.Partners[1], Walk.Key, Free++);
    }
    EndWalk(&Walk);
    level *Copy = CopyLevel(Level, &Pairer.Partners[1]);
    FreeMap(&Pairer.Partners[0]);
    FreeMap(&Pairer.Partners[1]);
    FreeItems(&Pairer.Fields);
    FreeBuffer(&Pairer.Scratch);
    return Copy;
}
