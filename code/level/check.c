#include "level/check.h"

#include "level/conflict.h"
#include "level/references.h"

#define FILES_WATCHED_AT_ONCE 32

// Findings about the row at Table and Key are listed in Findings or, if that is null, counted in Tracker.
typedef struct {
    const level *Level;
    findings *Findings;
    check_tracker *Tracker;
    table_id Table;
    u64 Key;
    data_files *Files; // Null if files are not checked.
    b32 IsForFilesOnly;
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
                           PushFormat(&Findings->Arena, "%s: %s", Name.Text, Checker->Problem.Text), false});
    }
}

static b32 IsItemInRange(const member *Member, const u8 *Item) {
    const value_type *Type = &Member->Type;
    value_type Axis = AxisTypeOf(Type);
    r64 Min = Member->Definition->Min, Max = Member->Definition->Max;
    if (Axis.Kind == Kind_Real && Axis.ItemSize == sizeof(r32)) {
        // A bound of 0.1 must admit the r32 that is nearest to 0.1.
        Min = (r32)Min;
        Max = (r32)Max;
    }
    for (u32 Index = 0; IsNumberKind(Axis.Kind) && Index < AxisCount(Type); Index++) {
        r64 Number = LoadNumber(Type, Item, Index);
        if (!(Number >= Min && Number <= Max))
            return false;
    }
    return true;
}

// A default may lie outside the range, to mean "not set". So may one item of a fixed array or a struct item.
static b32 IsLeafUnset(const leaf_walk *Walk) {
    const value_type *Type = &Walk->Leaf.Member->Type;
    return (Type->Shape == Shape_Array || (Walk->Depth && Type->Shape == Shape_One)) && Type->Default &&
           BytesMatch(Walk->Leaf.Item, Type->Default + (size_t)Walk->Leaf.Index * Type->ItemSize,
                      Type->ItemSize);
}

// Puts the leaf's name before the problem: "Speed", or "Waves[2].Delay" inside a struct item.
static void NameLeaf(const leaf_walk *Walk, problem *Problem) {
    buffer Name = {0};
    if (Walk->Depth)
        AppendLeafPath(&Name, Walk);
    else
        AppendText(&Name, Walk->Leaf.Member->Name);
    SetProblem(Problem, "%s: %s", BufferString(&Name), Problem->Text);
    FreeBuffer(&Name);
}

u32 CountOutOfRange(const level *Level, const member *Member, const u8 *Row, problem *Problem) {
    u32 Count = 0;
    for (leaf_walk Walk = WalkLeaves(&Level->Pool, Member, Row + Member->Offset); NextLeaf(&Walk);) {
        const member *Inner = Walk.Leaf.Member;
        if (!HasRange(Inner) || IsItemInRange(Inner, Walk.Leaf.Item) || IsLeafUnset(&Walk) || Count++)
            continue;
        buffer Value = {0};
        value_type Type = ItemTypeOf(&Inner->Type);
        AppendValue(&Value, &Level->Pool, &Type, Walk.Leaf.Item, Enums_AsNames);
        SetProblem(Problem, "%s is out of range (%.10g to %.10g)", BufferString(&Value),
                   Inner->Definition->Min, Inner->Definition->Max);
        NameLeaf(&Walk, Problem);
        FreeBuffer(&Value);
    }
    return Count;
}

// A target's type as a number that is never 0, so that a key_map can hold it.
static u32 MarkOfType(const level *Level, u64 Target, const u8 *Row) {
    const struct_layout *Layout = LayoutOf(Level, TableOfTarget(Target));
    return Layout->Type ? Maximum(TypeOfRow(Layout, Row) + 1, 1) : 1;
}

// A reference may lead to the types in RefersTo, and to the type that the member Creates.
static b32 CheckTargetType(checker *Checker, const member_definition *Definition, u64 Target, const u8 *Row) {
    const level *Level = Checker->Level;
    const struct_layout *Layout = LayoutOf(Level, TableOfTarget(Target));
    if (Checker->Tracker)
        SetMapped(&Checker->Tracker->TargetTypes, Target, MarkOfType(Level, Target, Row));
    return IsAmongTypes(Layout, Definition->RefersTo, Row) ||
           (Definition->Creates && IsAmongTypes(Layout, Definition->Creates, Row)) ||
           Fail(&Checker->Problem, "reference to %s, which has the wrong type (it takes %s)",
                NameRow(Level, TableOfTarget(Target), (u32)Target).Text, Definition->RefersTo);
}

// Of a value's dangling references, only the first is a finding.
static void CheckReferences(checker *Checker, const member *Member, const u8 *Row) {
    const level *Level = Checker->Level;
    u32 Dangling = 0;
    for (leaf_walk Walk = WalkLeaves(&Level->Pool, Member, Row + Member->Offset); NextReference(&Walk);) {
        const member_definition *Definition = Walk.Leaf.Member->Definition;
        u64 Target = TargetOfLeaf(&Walk.Leaf);
        const u8 *Found = FindTarget(Level, Target);
        if (Found ? !Definition->RefersTo || CheckTargetType(Checker, Definition, Target, Found)
                  : Dangling++ > 0)
            continue;
        if (!Found)
            SetProblem(&Checker->Problem, "dangling reference to %s %u, which does not exist",
                       LayoutOf(Level, TableOfTarget(Target))->Noun, (u32)Target);
        NameLeaf(&Walk, &Checker->Problem);
        AddFinding(Checker, Member->Name);
    }
}

static b32 IsDataPath(const member *Member) {
    return Member->Definition->FileTypes && IsTextKind(Member->Type.Kind);
}

static b32 HasDataFile(data_files *Files, text Path) {
    u64 Hash = HashText(0, Path);
    if (AddMapped(&Files->ByHash, Hash, Files->List.Count + 1)) {
        const char *Copy = PushFormat(&Files->Arena, "%s%.*s", Files->Folder, Spread(Path));
        PushItem(&Files->List, (data_file){Copy, Files->Test(Copy)});
    }
    return Files->List.Items[GetMapped(&Files->ByHash, Hash) - 1].Exists;
}

b32 HasAnyFileComeOrGone(data_files *Files) {
    for (u32 Left = Minimum(Files->List.Count, FILES_WATCHED_AT_ONCE); Left; Left--) {
        data_file *File = &Files->List.Items[Files->NextToWatch++ % Files->List.Count];
        if (Files->Test(File->Path) != File->Exists) {
            File->Exists = !File->Exists;
            return true;
        }
    }
    return false;
}

static void FreeDataFiles(data_files *Files) {
    FreeItems(&Files->List);
    FreeMap(&Files->ByHash);
    FreeArena(&Files->Arena);
}

static void CheckDataPaths(checker *Checker, const member *Member, const u8 *Row) {
    const value_pool *Pool = &Checker->Level->Pool;
    for (leaf_walk Walk = WalkLeaves(Pool, Member, Row + Member->Offset); NextLeaf(&Walk);) {
        const member *Inner = Walk.Leaf.Member;
        text Path = IsDataPath(Inner) ? LoadText(Pool, &Inner->Type, Walk.Leaf.Item) : Literal("");
        if (!Path.Size || HasDataFile(Checker->Files, Path))
            continue;
        SetProblem(&Checker->Problem, "the file %.*s is missing from the data folder",
                   Spread(CutAtCharacter(Path, 200)));
        NameLeaf(&Walk, &Checker->Problem);
        AddFinding(Checker, Member->Name);
    }
}

enum { Check_Range = 1 << 0, Check_References = 1 << 1, Check_Files = 1 << 2 };

// The Check_ bits that a member needs.
static u32 ChecksOf(const checker *Checker, const member *Member) {
    const schema *Schema = Checker->Level->Schema;
    // Images are looked for in more places than the data folder. See tiles/art_check.h.
    b32 IsArt = IsArtTable(Schema, Checker->Table) && Checker->Table != ArtTable(Schema, Art_TileData);
    u32 Files = Checker->Files && Checker->Files->Test && !IsArt && HasLeafMember(Member, IsDataPath)
                    ? Check_Files
                    : 0;
    if (Checker->IsForFilesOnly)
        return Files;
    return Files | (HasLeafMember(Member, HasRange) ? Check_Range : 0U) |
           (HasReferenceLeaves(Member) ? Check_References : 0U);
}

static inline void CheckValue(checker *Checker, const member *Member, u32 Checks, const u8 *Row) {
    const level *Level = Checker->Level;
    if (!Checks || IsDefault(Level, Checker->Table, Member, Row))
        return;
    if (Checks & Check_Range && CountOutOfRange(Level, Member, Row, &Checker->Problem))
        AddFinding(Checker, Member->Name);
    if (Checks & Check_References)
        CheckReferences(Checker, Member, Row);
    if (Checks & Check_Files && Checker->Files)
        CheckDataPaths(Checker, Member, Row);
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
        if (Row)
            CheckValue(Checker, Member, ChecksOf(Checker, Member), Row);
}

static void CheckTable(checker *Checker, table_id Table) {
    const level_table *Rows = &Checker->Level->Tables[Table];
    Checker->Table = Table;
    u8 *BitsInUse = NULL;
    ForEachMember(Member, Rows->Layout) {
        u32 Checks = ChecksOf(Checker, Member);
        if (Checks && !BitsInUse)
            BitsInUse = FindBitsInUse(Checker->Level, Table);
        if (!Checks || (Member->Role == Role_Optional && !HasBitsInUse(BitsInUse, Member)))
            continue;
        for (row_walk Walk = BeginWalk(&Rows->Rows); NextRowOrEnd(&Walk);) {
            Checker->Key = Walk.Key;
            CheckValue(Checker, Member, Checks, Walk.Row);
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

findings FindMissingFiles(const level *Level, file_test *Test, const char *Folder) {
    findings Findings = {0};
    data_files Files = {.Test = Test, .Folder = Folder};
    for (table_id Table = 0; Table < Level->TableCount; Table++)
        CheckTable(&(checker){Level, &Findings, .Files = &Files, .IsForFilesOnly = true}, Table);
    FreeDataFiles(&Files);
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
        CheckTable(&(checker){Level, .Tracker = Tracker, .Files = &Tracker->Files}, Table);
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

// The changed row as a target, or 0 if nothing refers to it.
static u64 ReferredTargetOf(const level *Level, touched_row Row) {
    u64 Target = KeyOfTarget(Row.Table, (u32)Row.Key);
    return LayoutOf(Level, Row.Table)->KeyKind == KeyKind_ID && CountReferencesTo(Level, Target) ? Target : 0;
}

// True if a row that something refers to has gone or has changed its type. Both are rare, as deleting a row
// removes the references to it.
static b32 HasAnyTargetChanged(const check_tracker *Tracker, const level *Level, change_walk Changes) {
    while (NextChange(&Changes)) {
        u64 Target = ReferredTargetOf(Level, Changes.Change);
        if (!Target)
            continue;
        const u8 *Row = FindTarget(Level, Target);
        u32 Checked = GetMapped(&Tracker->TargetTypes, Target);
        if (!Row || (Checked && Checked != MarkOfType(Level, Target, Row)))
            return true;
    }
    return false;
}

void TrackChangedRows(check_tracker *Tracker, const level *Level, change_walk *Changes) {
    if (!Tracker->Faulty.Count || HasAnyTargetChanged(Tracker, Level, *Changes)) {
        TrackAllRows(Tracker, Level);
        return;
    }
    checker Checker = {Level, .Tracker = Tracker, .Files = &Tracker->Files};
    b32 HasNewTarget = false;
    while (NextChange(Changes)) {
        touched_row Row = Changes->Change;
        HasNewTarget |= !Row.Existed && ReferredTargetOf(Level, Row);
        CheckRow(&Checker, Row.Table, Row.Key);
    }
    if (HasNewTarget)
        CheckFaultyRows(&Checker, Tracker, UINT32_MAX);
}

findings ListTrackedFindings(check_tracker *Tracker, const level *Level, u32 MostRows) {
    findings Findings = {0};
    CheckFaultyRows(&(checker){Level, &Findings, .Files = &Tracker->Files}, Tracker, MostRows);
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
    FreeDataFiles(&Tracker->Files);
    Tracker->Count = 0;
}
