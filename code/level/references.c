#include "level/references.h"

b32 HasReferenceMembers(const struct_layout *Layout) {
    for (u32 Index = 0; Index < Layout->MemberCount; Index++)
        if (Layout->Members[Index].Type.Kind == Kind_Reference)
            return true;
    return false;
}

static void CountReferences(level *Level, u32 Referrer, const u8 *Row, const member *Member, s32 Step) {
    entity_index *Index = &Level->Index;
    value_items Items = ItemsOf(&Level->Pool, &Member->Type, Row + Member->Offset);
    for (u32 Item = 0; Item < Items.Count; Item++) {
        u32 ID = ReferredID(Items, Item);
        if (!IsReferenceSet(Member, ID))
            continue;
        if (Referrer)
            SetMapped(&Index->Referrers, Referrer, GetMapped(&Index->Referrers, Referrer) + (u32)Step);
        u32 Count = CountReferencesTo(Level, ID) + (u32)Step;
        SetMapped(&Index->ReferenceCounts, ID, Count);
        if (Step > 0 || !Count)
            SetMapped(&Index->LastReferrers, ID, Count ? Referrer : 0);
    }
}

static void CountReferencesOfRow(level *Level, table_id Table, u64 Key, const u8 *Row, const member *Only,
                                 s32 Step) {
    const struct_layout *Layout = Level->Tables[Table].Layout;
    const member *End = Only ? Only + 1 : Layout->Members + Layout->MemberCount;
    for (const member *Member = Only ? Only : Layout->Members; Level->Index.IsBuilt && Member < End; Member++)
        if (Member->Type.Kind == Kind_Reference &&
            !AreBytesZero(Row + Member->Offset, ValueSize(&Member->Type)))
            CountReferences(Level, Table == Table_Entities ? (u32)Key : 0, Row, Member, Step);
}

void ForgetReferences(level *Level, table_id Table, u64 Key, const u8 *Row, const member *Member) {
    CountReferencesOfRow(Level, Table, Key, Row, Member, -1);
}

void NoteReferences(level *Level, table_id Table, u64 Key, const u8 *Row, const member *Member) {
    CountReferencesOfRow(Level, Table, Key, Row, Member, 1);
}
