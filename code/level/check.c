#include "level/check.h"

#include "level/conflict.h"
#include "level/spatial.h"

// Findings about the row at Table and Key are listed in Findings or, if that is null, counted in Tracker.
typedef struct {
    const level *Level;
    findings *Findings;
    check_tracker *Tracker;
    table_id Table;
    u64 Key;
    problem Problem; // The words of the next finding.
} checker;

static void AddFinding(checker *Checker, text Member) {
    findings *Findings = Checker->Findings;
    if (!Findings) {
        key_map *Faulty = &Checker->Tracker->Faulty.Items[Checker->Table];
        SetMapped(Faulty, Checker->Key, GetMapped(Faulty, Checker->Key) + 1);
        Checker->Tracker->Count++;
    } else if (Findings->Count++ < MAX_FINDINGS) {
        row_name Name = NameRow(Checker->Level, Checker->Table, Checker->Key);
        PushItem(&Findings->List,
                 (finding){Checker->Table, Checker->Key, PushText(&Findings->Arena, Member),
                           PushFormat(&Findings->Arena, "%s: %s", Name.Text, Checker->Problem.Text)});
    }
}

// A bound of 0.1 must admit the r32 that is nearest to 0.1.
static b32 IsRealInRange(const member_definition *Range, r32 Value) {
    return Value >= (r32)Range->Min && Value <= (r32)Range->Max;
}

static b32 IsItemInRange(const member *Member, const u8 *Item) {
    const member_definition *Range = Member->Definition;
    const value_type *Type = &Member->Type;
    if (Type->Kind == Kind_Real || Type->Kind == Kind_Vector)
        return IsRealInRange(Range, LoadReal(Item)) &&
               (Type->Kind == Kind_Real || IsRealInRange(Range, LoadVector(Item).Y));
    if (!IsIntegerKind(Type->Kind))
        return true;
    r64 Value = Type->Kind == Kind_Signed ? (r64)LoadSigned(Item, Type->ItemSize)
                                          : (r64)LoadBits(Item, Type->ItemSize);
    return Value >= Range->Min && Value <= Range->Max;
}

b32 CheckRange(const level *Level, const member *Member, const u8 *Row, problem *Problem) {
    value_items Items = ItemsOf(&Level->Pool, &Member->Type, Row + Member->Offset);
    for (u32 Index = 0; HasRange(Member) && Index < Items.Count; Index++) {
        if (IsItemInRange(Member, ItemAt(Items, Index)))
            continue;
        buffer Value = {0};
        value_type Type = ItemTypeOf(&Member->Type);
        AppendValue(&Value, &Level->Pool, &Type, ItemAt(Items, Index), Enums_AsNames);
        SetProblem(Problem, "%s: %s is out of range (%.10g to %.10g)", Member->Name.Data,
                   BufferString(&Value), Member->Definition->Min, Member->Definition->Max);
        FreeBuffer(&Value);
        return false;
    }
    return true;
}

static b32 CheckReferences(const level *Level, const member *Member, const u8 *Row, problem *Problem) {
    value_items Items = ItemsOf(&Level->Pool, &Member->Type, Row + Member->Offset);
    for (u32 Index = 0; Member->Type.Kind == Kind_Reference && Index < Items.Count; Index++) {
        u32 ID = ReferredID(Items, Index);
        if (IsReferenceSet(Member, ID) && !FindRow(Level, Table_Entities, ID))
            return Fail(Problem, "%s: dangling reference to entity %u, which does not exist",
                        Member->Name.Data, ID);
    }
    return true;
}

// An entity's type as a number that is never 0, so that a key_map can hold it.
static u32 MarkOfType(const level *Level, const u8 *Entity) {
    return Maximum(TypeOfRow(Level->Tables[Table_Entities].Layout, Entity) + 1, 1);
}

// A reference may lead to the types in RefersTo, and to the type that the member Creates.
static void CheckTargetTypes(checker *Checker, const member *Member, const u8 *Row) {
    const level *Level = Checker->Level;
    const struct_layout *Layout = LayoutOf(Level, Table_Entities);
    const member_definition *Definition = Member->Definition;
    value_items Items = ItemsOf(&Level->Pool, &Member->Type, Row + Member->Offset);
    for (u32 Index = 0; Index < Items.Count; Index++) {
        u32 ID = ReferredID(Items, Index);
        const u8 *Target = FindRow(Level, Table_Entities, ID);
        if (Target && Checker->Tracker)
            SetMapped(&Checker->Tracker->TargetTypes, ID, MarkOfType(Level, Target));
        if (!Target || IsAmongTypes(Layout, Definition->RefersTo, Target) ||
            (Definition->Creates && IsAmongTypes(Layout, Definition->Creates, Target)))
            continue;
        SetProblem(&Checker->Problem, "%s: reference to %s, which has the wrong type (it takes %s)",
                   Member->Name.Data, NameRow(Level, Table_Entities, ID).Text, Definition->RefersTo);
        AddFinding(Checker, Member->Name);
    }
}

static b32 NeedsCheck(const member *Member) {
    return HasRange(Member) || Member->Type.Kind == Kind_Reference;
}

static inline void CheckValue(checker *Checker, const member *Member, const u8 *Row) {
    const level *Level = Checker->Level;
    // A default may lie outside the range, to mean "not set".
    if (IsDefault(Level, Checker->Table, Member, Row))
        return;
    if (!CheckRange(Level, Member, Row, &Checker->Problem) ||
        !CheckReferences(Level, Member, Row, &Checker->Problem))
        AddFinding(Checker, Member->Name);
    if (Member->Type.Kind == Kind_Reference && Member->Definition->RefersTo)
        CheckTargetTypes(Checker, Member, Row);
}

static void CheckRow(checker *Checker, table_id Table, u64 Key) {
    const u8 *Row = FindRow(Checker->Level, Table, Key);
    Checker->Table = Table;
    Checker->Key = Key;
    if (Checker->Tracker) {
        Checker->Tracker->Count -= GetMapped(&Checker->Tracker->Faulty.Items[Table], Key);
        SetMapped(&Checker->Tracker->Faulty.Items[Table], Key, 0);
    }
    ForEachMember(Member, Checker->Level->Tables[Table].Layout)
        if (Row && NeedsCheck(Member))
            CheckValue(Checker, Member, Row);
}

static void CheckTable(checker *Checker, table_id Table) {
    const level_table *Rows = &Checker->Level->Tables[Table];
    Checker->Table = Table;
    u8 *BitsInUse = FindBitsInUse(Checker->Level, Table);
    ForEachMember(Member, Rows->Layout) {
        if (!NeedsCheck(Member) || (Member->Role == Role_Optional && !HasBitsInUse(BitsInUse, Member)))
            continue;
        for (row_walk Walk = BeginWalk(&Rows->Rows); NextRowOrEnd(&Walk);) {
            Checker->Key = Walk.Key;
            CheckValue(Checker, Member, Walk.Row);
        }
    }
    Release(BitsInUse);
}

static void CheckStrayRows(const level *Level, findings *Findings) {
    ForEach(const note, Note, &Level->Notes) {
        if (Note->Kind != Note_StrayRow)
            continue;
        checker Checker = {Level, Findings, .Table = Note->Table, .Key = Note->Key};
        SetProblem(&Checker.Problem, "dangling row: it has a %.*s, but does not exist", Quoted(Note->Member));
        AddFinding(&Checker, Note->Member);
    }
}

findings CheckLevel(const level *Level) {
    findings Findings = {0};
    conflicts Conflicts = ListConflicts(Level);
    ForEach(const conflict, Conflict, &Conflicts.List) {
        checker Checker = {Level, &Findings, .Table = Conflict->Table, .Key = Conflict->Key};
        SetProblem(&Checker.Problem, "merge conflict: %s", Conflict->Message);
        AddFinding(&Checker, Conflict->Member);
    }
    FreeConflicts(&Conflicts);
    for (table_id Table = 0; Table < Level->TableCount; Table++)
        CheckTable(&(checker){Level, .Findings = &Findings}, Table);
    CheckStrayRows(Level, &Findings);
    return Findings;
}

void FreeFindings(findings *Findings) {
    FreeItems(&Findings->List);
    FreeArena(&Findings->Arena);
    Findings->Count = 0;
}

void TrackAllRows(check_tracker *Tracker, const level *Level) {
    FreeTracker(Tracker);
    for (table_id Table = 0; Table < Level->TableCount; Table++) {
        PushItem(&Tracker->Faulty, (key_map){0});
        CheckTable(&(checker){Level, .Tracker = Tracker}, Table);
    }
    CheckStrayRows(Level, &Tracker->StrayRows);
    Tracker->Count += Tracker->StrayRows.Count;
}

// Checks the rows that have findings again, until the checker's Findings has the Most that are wanted.
static void CheckFaultyRows(checker *Checker, const check_tracker *Tracker, u32 Most) {
    for (table_id Table = 0; Table < Tracker->Faulty.Count; Table++) {
        keyed_array Rows = ListMapInOrder(&Tracker->Faulty.Items[Table]);
        ForEach(const keyed_value, Row, &Rows)
            if (!Checker->Findings || Checker->Findings->Count < Most)
                CheckRow(Checker, Table, Row->Key);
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
    if (!Tracker->Faulty.Count || HasAnyTargetChanged(Tracker, Level, *Changes)) {
        TrackAllRows(Tracker, Level);
        return;
    }
    checker Checker = {Level, .Tracker = Tracker};
    b32 HasNewTarget = false;
    while (NextChange(Changes)) {
        touched_row Row = Changes->Change;
        HasNewTarget |= Row.Table == Table_Entities && !Row.Existed && CountReferencesTo(Level, (u32)Row.Key);
        CheckRow(&Checker, Row.Table, Row.Key);
    }
    if (HasNewTarget)
        CheckFaultyRows(&Checker, Tracker, UINT32_MAX);
}

findings ListTrackedFindings(const check_tracker *Tracker, const level *Level, u32 MostRows) {
    findings Findings = {0};
    CheckFaultyRows(&(checker){Level, .Findings = &Findings}, Tracker, MostRows);
    for (u32 Index = 0; Index < Tracker->StrayRows.List.Count && Findings.Count < MostRows; Index++) {
        finding Stray = Tracker->StrayRows.List.Items[Index];
        Stray.Member = PushText(&Findings.Arena, Stray.Member);
        Stray.Message = PushText(&Findings.Arena, TextOf(Stray.Message)).Data;
        PushItem(&Findings.List, Stray);
        Findings.Count++;
    }
    return Findings;
}

void FreeTracker(check_tracker *Tracker) {
    ForEach(key_map, Rows, &Tracker->Faulty)
        FreeMap(Rows);
    FreeItems(&Tracker->Faulty);
    FreeMap(&Tracker->TargetTypes);
    FreeFindings(&Tracker->StrayRows);
    Tracker->Count = 0;
}
