#include "level/check_tracker.h"

#include "level/references.h"

static void SetFaults(check_tracker *Tracker, table_id Table, u64 Key, u32 Count) {
    Tracker->Count += Count - GetMapped(&Tracker->Faulty[Table], Key);
    SetMapped(&Tracker->Faulty[Table], Key, Count);
}

static void TrackRow(check_tracker *Tracker, const level *Level, table_id Table, u64 Key) {
    const struct_layout *Layout = Level->Tables[Table].Layout;
    const u8 *Row = FindRow(Level, Table, Key);
    problem Problem;
    u32 Count = 0;
    for (u32 Index = 0; Row && Index < Layout->MemberCount; Index++)
        if (IsChecked(&Layout->Members[Index]))
            Count += CheckValue(Level, Table, &Layout->Members[Index], Row, &Problem) ? 0 : 1;
    SetFaults(Tracker, Table, Key, Count);
}

static void TrackMembers(check_tracker *Tracker, const level *Level, table_id Table,
                         const member_list *Members) {
    row_walk Walk = BeginWalk(&Level->Tables[Table].Rows);
    problem Problem;
    while (NextRow(&Walk)) {
        u32 Count = 0;
        for (u32 Index = 0; Index < Members->Count; Index++)
            Count += CheckValue(Level, Table, Members->Items[Index], Walk.Row, &Problem) ? 0 : 1;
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

static void TrackFaultyRows(check_tracker *Tracker, const level *Level) {
    for (table_id Table = 0; Table < Table_Count; Table++) {
        keyed_array Rows = ListMapInOrder(&Tracker->Faulty[Table]);
        for (u32 Index = 0; Index < Rows.Count; Index++)
            TrackRow(Tracker, Level, Table, Rows.Items[Index].Key);
        FreeItems(&Rows);
    }
}

// Deleting an entity removes the references to it, so one seldom goes while any are left.
void TrackChangedRows(check_tracker *Tracker, const level *Level, change_walk *Changes) {
    b32 HasTargetCome = false, HasTargetGone = false;
    while (NextChange(Changes)) {
        touched_row Row = Changes->Change;
        if (Row.Table == Table_Entities && CountReferencesTo(Level, (u32)Row.Key)) {
            HasTargetCome |= !Row.Existed;
            HasTargetGone |= !FindRow(Level, Table_Entities, Row.Key);
        }
        TrackRow(Tracker, Level, Row.Table, Row.Key);
    }
    if (HasTargetGone)
        TrackAllRows(Tracker, Level);
    else if (HasTargetCome)
        TrackFaultyRows(Tracker, Level);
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
    for (table_id Table = 0; Table < Table_Count; Table++)
        FreeMap(&Tracker->Faulty[Table]);
    FreeFindings(&Tracker->StrayRows);
    Tracker->Count = 0;
}
