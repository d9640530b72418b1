#include "level/check_tracker.h"

#include "level/references.h"

static void SetFaults(check_tracker *Tracker, table_id Table, u64 Key, u32 Count) {
    while (Tracker->Faulty.Count <= Table)
        PushItem(&Tracker->Faulty, (key_map){0});
    Tracker->Count += Count - GetMapped(&Tracker->Faulty.Items[Table], Key);
    SetMapped(&Tracker->Faulty.Items[Table], Key, Count);
}

// An entity's type as a number that is never 0, so that a key_map can hold it.
static u32 MarkOfType(const level *Level, const u8 *Entity) {
    return Maximum(TypeOfRow(Level->Tables[Table_Entities].Layout, Entity) + 1, 1);
}

static u32 TrackValue(check_tracker *Tracker, const level *Level, table_id Table, u64 Key,
                      const member *Member, const u8 *Row) {
    value_items Items = HasTargetTypes(Member) ? ItemsOf(&Level->Pool, &Member->Type, Row + Member->Offset)
                                               : (value_items){0};
    for (u32 Index = 0; Index < Items.Count; Index++) {
        u32 ID = ReferredID(Items, Index);
        const u8 *Target = FindRow(Level, Table_Entities, ID);
        if (Target)
            SetMapped(&Tracker->TargetTypes, ID, MarkOfType(Level, Target));
    }
    return CheckValue(Level, Table, Key, Member, Row, NULL);
}

static void TrackRow(check_tracker *Tracker, const level *Level, table_id Table, u64 Key) {
    const struct_layout *Layout = Level->Tables[Table].Layout;
    const u8 *Row = FindRow(Level, Table, Key);
    u32 Count = 0;
    for (u32 Index = 0; Row && Index < Layout->MemberCount; Index++)
        if (IsChecked(&Layout->Members[Index]))
            Count += TrackValue(Tracker, Level, Table, Key, &Layout->Members[Index], Row);
    SetFaults(Tracker, Table, Key, Count);
}

static void TrackMembers(check_tracker *Tracker, const level *Level, table_id Table,
                         const member_list *Members) {
    row_walk Walk = BeginWalk(&Level->Tables[Table].Rows);
    while (NextRow(&Walk)) {
        u32 Count = 0;
        for (u32 Index = 0; Index < Members->Count; Index++)
            Count += TrackValue(Tracker, Level, Table, Walk.Key, Members->Items[Index], Walk.Row);
        if (Count)
            SetFaults(Tracker, Table, Walk.Key, Count);
    }
    EndWalk(&Walk);
}

void TrackAllRows(check_tracker *Tracker, const level *Level) {
    member_list Members = {0};
    FreeTracker(Tracker);
    for (table_id Table = 0; Table < Level->TableCount; Table++) {
        ListCheckedMembers(Level, Table, &Members);
        if (Members.Count)
            TrackMembers(Tracker, Level, Table, &Members);
    }
    CheckStrayRows(&Tracker->StrayRows, Level);
    Tracker->Count += Tracker->StrayRows.Count;
    FreeItems(&Members);
}

static void TrackFaultyRows(check_tracker *Tracker, const level *Level) {
    for (table_id Table = 0; Table < Tracker->Faulty.Count; Table++) {
        keyed_array Rows = ListMapInOrder(&Tracker->Faulty.Items[Table]);
        for (u32 Index = 0; Index < Rows.Count; Index++)
            TrackRow(Tracker, Level, Table, Rows.Items[Index].Key);
        FreeItems(&Rows);
    }
}

// True if an entity that something refers to has gone or has changed its type. Both are rare, as deleting an
// entity removes the references to it.
static b32 HasAnyTargetChanged(const check_tracker *Tracker, const level *Level, change_walk Changes) {
    while (NextChange(&Changes)) {
        u64 ID = Changes.Change.Key;
        if (Changes.Change.Table != Table_Entities || !CountReferencesTo(Level, (u32)ID))
            continue;
        const u8 *Target = FindRow(Level, Table_Entities, ID);
        u32 Checked = GetMapped(&Tracker->TargetTypes, ID);
        if (!Target || (Checked && Checked != MarkOfType(Level, Target)))
            return true;
    }
    return false;
}

void TrackChangedRows(check_tracker *Tracker, const level *Level, change_walk *Changes) {
    if (HasAnyTargetChanged(Tracker, Level, *Changes)) {
        TrackAllRows(Tracker, Level);
        return;
    }
    b32 HasNewTarget = false;
    while (NextChange(Changes)) {
        touched_row Row = Changes->Change;
        HasNewTarget |= Row.Table == Table_Entities && !Row.Existed && CountReferencesTo(Level, (u32)Row.Key);
        TrackRow(Tracker, Level, Row.Table, Row.Key);
    }
    if (HasNewTarget)
        TrackFaultyRows(Tracker, Level);
}

static void AddRowFindings(findings *Findings, const level *Level, table_id Table, u64 Key) {
    const struct_layout *Layout = Level->Tables[Table].Layout;
    for (const member *Member = Layout->Members; Member < Layout->Members + Layout->MemberCount; Member++)
        if (IsChecked(Member))
            CheckValue(Level, Table, Key, Member, FindRow(Level, Table, Key), Findings);
}

findings ListTrackedFindings(const check_tracker *Tracker, const level *Level, u32 MostRows) {
    findings Findings = {0};
    for (table_id Table = 0; Table < Tracker->Faulty.Count; Table++) {
        keyed_array Rows = ListMapInOrder(&Tracker->Faulty.Items[Table]);
        for (u32 Index = 0; Index < Rows.Count && Findings.Count < MostRows; Index++)
            AddRowFindings(&Findings, Level, Table, Rows.Items[Index].Key);
        FreeItems(&Rows);
    }
    for (u32 Index = 0; Index < Tracker->StrayRows.List.Count && Findings.Count < MostRows; Index++) {
        finding Stray = Tracker->StrayRows.List.Items[Index];
        Stray.Message = PushText(&Findings.Arena, TextOf(Stray.Message)).Data;
        PushItem(&Findings.List, Stray);
        Findings.Count++;
    }
    return Findings;
}

void FreeTracker(check_tracker *Tracker) {
    for (table_id Table = 0; Table < Tracker->Faulty.Count; Table++)
        FreeMap(&Tracker->Faulty.Items[Table]);
    FreeItems(&Tracker->Faulty);
    FreeMap(&Tracker->TargetTypes);
    FreeFindings(&Tracker->StrayRows);
    Tracker->Count = 0;
}
