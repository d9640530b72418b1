#include "level/check.h"

#include "level/conflict.h"
#include "level/references.h"

static b32 IsNumberInRange(const member_definition *Range, r64 Value, b32 IsReal) {
    // A bound of 0.1 must admit the r32 that is nearest to 0.1.
    return IsReal ? (r32)Value >= (r32)Range->Min && (r32)Value <= (r32)Range->Max
                  : Value >= Range->Min && Value <= Range->Max;
}

static b32 IsItemInRange(const member *Member, const u8 *Item) {
    const member_definition *Range = Member->Definition;
    switch (Member->Type.Kind) {
    case Kind_Unsigned: return IsNumberInRange(Range, (r64)LoadBits(Item, Member->Type.ItemSize), false);
    case Kind_Signed: return IsNumberInRange(Range, (r64)LoadSigned(Item, Member->Type.ItemSize), false);
    case Kind_Real: return IsNumberInRange(Range, LoadReal(Item), true);
    case Kind_Vector:
        return IsNumberInRange(Range, LoadVector(Item).X, true) &&
               IsNumberInRange(Range, LoadVector(Item).Y, true);
    case Kind_Bool:
    case Kind_Color:
    case Kind_String:
    case Kind_Reference:
    case Kind_Enum:
    case Kind_Other: break;
    }
    return true;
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

void AddFinding(findings *Findings, const level *Level, finding Finding) {
    if (Findings->Count++ >= MAX_FINDINGS)
        return;
    Finding.Message = PushFormat(&Findings->Arena, "%s: %s", NameRow(Level, Finding.Table, Finding.Key).Text,
                                 Finding.Message);
    PushItem(&Findings->List, Finding);
}

// The type that the member Creates is always allowed.
static b32 MayReferTo(const level *Level, const member *Member, const u8 *Target) {
    const struct_layout *Layout = Level->Tables[Table_Entities].Layout;
    const member_definition *Definition = Member->Definition;
    return IsAmongTypes(Layout, Definition->RefersTo, Target) ||
           (Definition->Creates && IsAmongTypes(Layout, Definition->Creates, Target));
}

static u32 CheckTargetTypes(const level *Level, table_id Table, u64 Key, const member *Member, const u8 *Row,
                            findings *Findings) {
    value_items Items = ItemsOf(&Level->Pool, &Member->Type, Row + Member->Offset);
    u32 Count = 0;
    for (u32 Index = 0; HasTargetTypes(Member) && Index < Items.Count; Index++) {
        u32 ID = ReferredID(Items, Index);
        const u8 *Target = FindRow(Level, Table_Entities, ID);
        if (!Target || MayReferTo(Level, Member, Target))
            continue;
        problem Problem;
        SetProblem(&Problem, "%s: reference to %s, which has the wrong type (it takes %s)", Member->Name.Data,
                   NameRow(Level, Table_Entities, ID).Text, Member->Definition->RefersTo);
        if (Findings)
            AddFinding(Findings, Level, (finding){Table, Key, Member->Name, Problem.Text});
        Count++;
    }
    return Count;
}

u32 CheckValue(const level *Level, table_id Table, u64 Key, const member *Member, const u8 *Row,
               findings *Findings) {
    // A default may lie outside the range, to mean "not set".
    if (IsDefault(Level, Table, Member, Row))
        return 0;
    problem Problem;
    b32 IsSound = CheckRange(Level, Member, Row, &Problem) && CheckReferences(Level, Member, Row, &Problem);
    if (!IsSound && Findings)
        AddFinding(Findings, Level, (finding){Table, Key, Member->Name, Problem.Text});
    return (IsSound ? 0 : 1) + CheckTargetTypes(Level, Table, Key, Member, Row, Findings);
}

static void CheckMember(findings *Findings, const level *Level, table_id Table, const member *Member) {
    row_walk Walk = BeginWalk(&Level->Tables[Table].Rows);
    while (NextRow(&Walk))
        CheckValue(Level, Table, Walk.Key, Member, Walk.Row, Findings);
    EndWalk(&Walk);
}

static void CheckConflicts(findings *Findings, const level *Level) {
    conflicts Conflicts = ListConflicts(Level);
    for (u32 Index = 0; Index < Conflicts.List.Count; Index++) {
        const conflict *Conflict = &Conflicts.List.Items[Index];
        problem Problem;
        SetProblem(&Problem, "merge conflict: %s", Conflict->Message);
        text Member = PushText(&Findings->Arena, Conflict->Member);
        AddFinding(Findings, Level, (finding){Conflict->Table, Conflict->Key, Member, Problem.Text});
    }
    FreeConflicts(&Conflicts);
}

void CheckStrayRows(findings *Findings, const level *Level) {
    for (u32 Index = 0; Index < Level->Notes.Count; Index++) {
        const note *Note = &Level->Notes.Items[Index];
        if (Note->Kind != Note_StrayRow)
            continue;
        problem Problem;
        SetProblem(&Problem, "dangling row: it has a %.*s, but does not exist", Quoted(Note->Member));
        AddFinding(Findings, Level, (finding){Note->Table, Note->Key, Note->Member, Problem.Text});
    }
}

void ListCheckedMembers(const level *Level, table_id Table, member_list *Members) {
    const struct_layout *Layout = Level->Tables[Table].Layout;
    u8 *InUse = NULL;
    Members->Count = 0;
    for (const member *Member = Layout->Members; Member < Layout->Members + Layout->MemberCount; Member++) {
        if (IsChecked(Member) && !InUse)
            InUse = FindMembersInUse(Level, Table);
        if (IsChecked(Member) && MayBeInUse(InUse, Member))
            PushItem(Members, Member);
    }
    Release(InUse);
}

findings CheckLevel(const level *Level) {
    findings Findings = {0};
    member_list Members = {0};
    CheckConflicts(&Findings, Level);
    for (table_id Table = 0; Table < Level->TableCount; Table++) {
        ListCheckedMembers(Level, Table, &Members);
        for (u32 Index = 0; Index < Members.Count; Index++)
            CheckMember(&Findings, Level, Table, Members.Items[Index]);
    }
    CheckStrayRows(&Findings, Level);
    FreeItems(&Members);
    return Findings;
}

void FreeFindings(findings *Findings) {
    FreeItems(&Findings->List);
    FreeArena(&Findings->Arena);
    Findings->Count = 0;
}
