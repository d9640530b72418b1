#include "level/references.h"

b32 HasReferenceMembers(const struct_layout *Layout) {
    ForEachMember(Member, Layout)
        if (HasReferenceLeaves(Member))
            return true;
    return false;
}

b32 NextReference(leaf_walk *Walk) {
    const leaf *Leaf = &Walk->Leaf;
    while (NextLeaf(Walk))
        if (Leaf->Member->Type.Kind == Kind_Reference &&
            IsReferenceSet(Leaf->Member, (u32)TargetOfLeaf(Leaf)))
            return true;
    return false;
}

typedef struct {
    leaf_changer Changer;
    const key_set *Targets;
} target_dropper;

// NOLINTNEXTLINE(readability-non-const-parameter): a leaf_changer may write to Copy.
static b32 KeepUnlessTarget(leaf_changer *Changer, const leaf *Leaf, u8 *Copy) {
    (void)Copy;
    return Leaf->Member->Type.Kind != Kind_Reference ||
           !HasKey(((target_dropper *)Changer)->Targets, TargetOfLeaf(Leaf));
}

b32 AppendWithoutTargets(buffer *Out, const value_pool *Pool, const member *Member, const u8 *Value,
                         const key_set *Targets) {
    target_dropper Dropper = {{KeepUnlessTarget}, Targets};
    return AppendChangedValue(Out, Pool, Member, Value, &Dropper.Changer);
}

static void CountReference(entity_index *Index, u32 Referrer, u64 Target, s32 Step) {
    u32 Count = GetMapped(&Index->ReferenceCounts, Target) + (u32)Step;
    SetMapped(&Index->ReferenceCounts, Target, Count);
    if (Step > 0 || !Count)
        SetMapped(&Index->LastReferrers, Target, Count ? Referrer : 0);
    if (Referrer)
        SetMapped(&Index->Referrers, Referrer, GetMapped(&Index->Referrers, Referrer) + (u32)Step);
}

// This runs for every row that is indexed, so it needs to be quicker than a leaf_walk.
static void CountInMembers(level *Level, const member *Member, const member *End, const u8 *Struct,
                           u32 Referrer, s32 Step) {
    for (; Member < End; Member++) {
        if (!HasReferenceLeaves(Member))
            continue;
        const struct_layout *Inner = Member->Type.Struct;
        value_items Items = ItemsOf(&Level->Pool, &Member->Type, Struct + Member->Offset);
        for (u32 Index = 0; Index < Items.Count; Index++) {
            if (Inner)
                CountInMembers(Level, Inner->Members, Inner->Members + Inner->MemberCount,
                               ItemAt(Items, Index), Referrer, Step);
            else if (IsReferenceSet(Member, ReferredID(Items, Index)))
                CountReference(&Level->Index, Referrer,
                               KeyOfTarget(Member->Type.Target, ReferredID(Items, Index)), Step);
        }
    }
}

void CountReferences(level *Level, table_id Table, u64 Key, const u8 *Row, const member *Only, s32 Step) {
    const struct_layout *Layout = LayoutOf(Level, Table);
    const member *First = Only ? Only : Layout->Members, *End = First + (Only ? 1 : Layout->MemberCount);
    if (Level->Index.IsBuilt)
        CountInMembers(Level, First, End, Row, Table == Table_Entities ? (u32)Key : 0, Step);
}
