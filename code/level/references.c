#include "level/spatial.h"

b32 HasReferenceMembers(const struct_layout *Layout) {
    ForEachMember(Member, Layout)
        if (Member->Type.Kind == Kind_Reference)
            return true;
    return false;
}

static void CountReference(entity_index *Index, u32 Referrer, u32 ID, s32 Step) {
    u32 Count = GetMapped(&Index->ReferenceCounts, ID) + (u32)Step;
    SetMapped(&Index->ReferenceCounts, ID, Count);
    if (Step > 0 || !Count)
        SetMapped(&Index->LastReferrers, ID, Count ? Referrer : 0);
    if (Referrer)
        SetMapped(&Index->Referrers, Referrer, GetMapped(&Index->Referrers, Referrer) + (u32)Step);
}

void CountReferences(level *Level, table_id Table, u64 Key, const u8 *Row, const member *Only, s32 Step) {
    const struct_layout *Layout = LayoutOf(Level, Table);
    u32 Referrer = Table == Table_Entities ? (u32)Key : 0;
    const member *First = Only ? Only : Layout->Members, *End = First + (Only ? 1 : Layout->MemberCount);
    for (const member *Member = First; Level->Index.IsBuilt && Member < End; Member++) {
        if (Member->Type.Kind != Kind_Reference)
            continue;
        value_items Items = ItemsOf(&Level->Pool, &Member->Type, Row + Member->Offset);
        for (u32 Index = 0; Index < Items.Count; Index++)
            if (IsReferenceSet(Member, ReferredID(Items, Index)))
                CountReference(&Level->Index, Referrer, ReferredID(Items, Index), Step);
    }
}
