#include "level/check_tracker.h"

enum { Target_Missing = 1, Target_Present };

static u32 PresenceOf(const level *Level, u64 ID) {
    return FindRow(Level, Table_Entities, ID) ? Target_Present : Target_Missing;
}

// Returns how many findings it has: 0 or 1.
static u32 TrackValue(check_tracker *Tracker, const level *Level, table_id Table, u64 Key,
                      const member *Member, const u8 *Row) {
    if (IsDefault(Level, Table, Member, Row))
        return 0;
    if (Member->Type.Kind == Kind_Reference) {
        value_items Items = ItemsOf(&Level->Pool, &Member->Type, Row + Member->Offset);
        SetMapped(&Tracker->Referrers[Table], Key, 1);
        for (u32 Index = 0; Index < Items.Count; Index++) {
            u64 ID = LoadBits(ItemAt(Items, Index), sizeof(entity_ref));
            AddMapped(&Tracker->Targets, ID, PresenceOf(Level, ID));
        }
    }
    problem Problem;
    return CheckValue(Level, Table, Member, Row, &Problem) ? 0 : 1;
}

static void SetFaults(check_tracker *Tracker, table_id Table, u64 Key, u32 Count) {
    Tracker->Count += Count - GetMapped(&Tracker->Faulty[Table], Key);
    SetMapped(&Tracker->Faulty[Table], Key, Count);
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
    for (table_id Table = 0; Table < Table_Count; Table++) {
        ListCheckedMembers(Level, Table, &Members);
        if (Members.Count)
            TrackMembers(Tracker, Level, Table, &Members);
    }
    CheckStrayRows(&Tracker->StrayRows, Level);
    Tracker->Count += Tracker->StrayRows.Count;
    FreeItems(&Members);
}

void TrackChangedRows(check_tracker *Tracker, const level *Level, change_walk *Changes) {
    b32 HasTargetComeOrGone = false;
    while (NextChange(Changes)) {
        touched_row Row = Changes->Change;
        u32 Known = Row.Table == Table_Entities ? GetMapped(&Tracker->Targets, Row.Key) : 0;
        if (Known && Known != PresenceOf(Level, Row.Key)) {
            SetMapped(&Tracker->Targets, Row.Key, PresenceOf(Level, Row.Key));
            HasTargetComeOrGone = true;
        }
        TrackRow(Tracker, Level, Row.Table, Row.Key);
    }
    for (table_id Table = 0; HasTargetComeOrGone && Table < Table_Count; Table++) {
        keyed_array Referrers = ListMapInOrder(&Tracker->Referrers[Table]);
        for (u32 Index = 0; Index < Referrers.Count; Index++)
            TrackRow(Tracker, Level, Table, Referrers.Items[Index].Key);
        FreeItems(&Referrers);
    }
}

static void AddRowFindings(findings *Findings, const level *Level, table_id Table, u64 Key) {
    const struct_layout *Layout = Level->Tables[Table].Layout;
    for (const member *Member = Layout->Members; Member < Layout->Members + Layout->MemberCount; Member++) {
        problem Problem;
        if (IsChecked(Member) && !CheckValue(Level, Table, Member, FindRow(Level, Table, Key), &Problem))
            AddFinding(Findings, Level, (finding){Table, Key, Member->Name, Problem.Text});
    }
}

findings ListTrackedFindings(const check_tracker *Tracker, const level *Level, u32 MostRows) {
    findings Findings = {0};
    for (table_id Table = 0; Table < Table_Count; Table++) {
        keyed_array Rows = ListMapInOrder(&Tracker->Faulty[Table]);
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
    for (table_id Table = 0; Table < Table_Count; Table++) {
        FreeMap(&Tracker->Faulty[Table]);
        FreeMap(&Tracker->Referrers[Table]);
    }
    FreeMap(&Tracker->Targets);
    FreeFindings(&Tracker->StrayRows);
    Tracker->Count = 0;
}
