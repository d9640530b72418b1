// Properties that every merge must have, tested on seeded random edits to levels of many games.
#include "base/hash.h"
#include "level/check.h"
#include "level/spatial.h"
#include "merge/copy.h"
#include "merge/diff.h"
#include "merge/lines.h"
#include "merge/merge.h"
#include "merge/phases.h"
#include "merge/resolve.h"
#include "support/levels.h"
#include "support/random_games.h"

#define PAIRS 10000
#define PAIRS_PER_BASE 50
#define PAIRS_PER_GAME 12

typedef struct {
    level *Level;
    history History;
    level_writer Writer;
} branch;

// A level's ring of changes is so large that ASan takes longer to allocate it than a merge takes. So an ended
// branch hands its ring on to the next.
static array_of(touched_row *) SpareRings;

static void StartBranch(branch *Branch, const level *From, u64 IDSeed) {
    *Branch = (branch){.Level = CopyLevel(From, &(key_map){0})};
    if (SpareRings.Count)
        Branch->Level->Changes.Ring = SpareRings.Items[--SpareRings.Count];
    BuildEntityIndex(Branch->Level);
    Branch->Writer = (level_writer){.Level = Branch->Level, .History = &Branch->History, .Random = IDSeed};
}

static void EndBranch(branch *Branch) {
    FreeWriter(&Branch->Writer);
    FreeHistory(&Branch->History);
    if (Branch->Level->Changes.Ring)
        PushItem(&SpareRings, Branch->Level->Changes.Ring);
    Branch->Level->Changes.Ring = NULL;
    FreeLevel(Branch->Level);
}

static void EditBranch(branch *Branch, const level *From, u64 IDSeed, u64 *Random, u32 Most) {
    StartBranch(Branch, From, IDSeed);
    for (u64 Left = 1 + NextRandom(Random) % Most; Left; Left--)
        EditAtRandom(&Branch->Writer, Random);
}

static void MergeBranches(branch *Result, const level *Base, const level *Ours, const level *Theirs) {
    merge_report Report = {0};
    StartBranch(Result, Ours, 0);
    if (!MergeLevels(&Result->Writer, Base, Theirs, &Report))
        fail_msg("%s", Result->Writer.Problem.Text);
    FreeRemarks(&Report.Warnings);
}

static void ExpectSameRows(const level *A, const level *B) {
    level_diff Diff = DiffLevels(A, B);
    if (Diff.Rows.Count)
        fail_msg("%s\ndiffers from\n%s", AsText(A), AsText(B));
    FreeDiff(&Diff);
}

// Findings about the type of a referred entity are left out: one side may change the type of an entity that
// the other newly refers to.
static u32 CountFindings(const level *Level) {
    findings Findings = CheckLevel(Level);
    u32 Count = 0;
    for (u32 Index = 0; Index < Findings.List.Count; Index++)
        Count += !strstr(Findings.List.Items[Index].Message, "wrong type");
    FreeFindings(&Findings);
    return Count;
}

typedef void pair_test(const level *Base, const branch *Sides);

// In every fourth pair, both sides draw the same IDs for what they add.
static void TryPairsIn(const schema *Schema, u64 Seed, u32 Count, b32 MayCollide, pair_test *Test) {
    u64 Random = Seed;
    branch Base, Sides[Side_Count];
    level *Empty = NewLevel(Schema);
    EditBranch(&Base, Empty, NextRandom(&Random), &Random,
               Schema->TableCount > BUILT_IN_TABLE_COUNT ? 48 : 24);
    for (u32 Pair = 0; Pair < Count; Pair++) {
        u64 IDSeed = NextRandom(&Random);
        EditBranch(&Sides[Side_Ours], Base.Level, IDSeed, &Random, 5);
        EditBranch(&Sides[Side_Theirs], Base.Level, MayCollide && Pair % 4 == 0 ? IDSeed : ~IDSeed, &Random,
                   5);
        Test(Base.Level, Sides);
        EndBranch(&Sides[Side_Ours]);
        EndBranch(&Sides[Side_Theirs]);
    }
    EndBranch(&Base);
    FreeLevel(Empty);
}

static void TryPairs(u32 Count, b32 MayCollide, pair_test *Test) {
    const schema *Schemas[] = {PuzzleSchema(), SchemaOf(DescribeStarships())};
    for (u64 Seed = 0; Seed < Count / PAIRS_PER_BASE; Seed++)
        TryPairsIn(Schemas[Seed % 2], Seed, PAIRS_PER_BASE, MayCollide, Test);
}

static void TryRandomGames(u32 Count, b32 MayCollide, pair_test *Test) {
    for (u64 Seed = 0; Seed < Count; Seed++)
        TryPairsIn(SchemaOf(RandomGame(TestArena(), Seed)), Seed, PAIRS_PER_GAME, MayCollide, Test);
}

static void MergeWithUnchanged(const level *Base, const branch *Sides) {
    const level *X = Sides[0].Level, *Cases[][2] = {{X, Base}, {Base, X}, {X, X}};
    for (u32 Index = 0; Index < ArrayCount(Cases); Index++) {
        branch Result;
        MergeBranches(&Result, Base, Cases[Index][0], Cases[Index][1]);
        assert_string_equal(AsText(Result.Level), AsText(X));
        EndBranch(&Result);
    }
}

TEST(MergingWithAnUnchangedSideGivesTheOther) {
    TryPairs(500, false, MergeWithUnchanged);
    TryRandomGames(20, false, MergeWithUnchanged);
}

// Whether edit A could affect edit B, judged from the edits alone. Any mention of a deleted ID counts as
// touching it.
static b32 Touches(const edit *A, const edit *B) {
    b32 SharesKey = false;
    for (key_batch InA = KeysOfEdit(A); A->Table == B->Table && !IsBatchEmpty(InA);) {
        u64 Key = TakeLowestKey(&InA);
        for (key_batch InB = KeysOfEdit(B); !IsBatchEmpty(InB);)
            SharesKey |= TakeLowestKey(&InB) == Key;
    }
    if (SharesKey)
        return A->Kind != Edit_Set || B->Kind != Edit_Set || TextsMatch(A->Member, B->Member);
    return A->Kind == Edit_RemoveRow && A->Table != Table_Chunks && B->After.Size &&
           strstr(PushText(TestArena(), B->After).Data, Format("%u", (u32)A->Key));
}

static u32 DisjointPairs;

static void MergeIfDisjoint(const level *Base, const branch *Sides) {
    for (edit_walk A = WalkEdits(Sides[0].Level, BufferText(&Sides[0].History.Edits)); NextEdit(&A);)
        for (edit_walk B = WalkEdits(Sides[1].Level, BufferText(&Sides[1].History.Edits)); NextEdit(&B);)
            if (Touches(&A.Edit, &B.Edit) || Touches(&B.Edit, &A.Edit))
                return;
    DisjointPairs++;
    branch Replayed, Result;
    StartBranch(&Replayed, Sides[0].Level, 0);
    assert_true(
        ReplayEdits(&Replayed.History, Replayed.Level, BufferText(&Sides[1].History.Edits), &(problem){""}));
    for (u32 First = 0; First < 2; First++) {
        MergeBranches(&Result, Base, Sides[First].Level, Sides[!First].Level);
        assert_string_equal(AsText(Result.Level), AsText(Replayed.Level));
        EndBranch(&Result);
    }
    EndBranch(&Replayed);
}

TEST(DisjointEditsMergeCleanlyInEitherOrder) {
    TryPairs(1000, false, MergeIfDisjoint);
    assert_in_range(DisjointPairs, 400, 950);
    DisjointPairs = 0;
    TryRandomGames(50, false, MergeIfDisjoint);
    assert_in_range(DisjointPairs, 200, 580);
}

static b32 HoldsValue(const level *Level, const edit *Edit, const level *Side) {
    buffer A = {0}, B = {0};
    b32 Holds = !FindRow(Level, Edit->Table, Edit->Key) == !FindRow(Side, Edit->Table, Edit->Key) &&
                (Edit->Kind != Edit_Set ||
                 FieldTextsMatch(ReadAddress(Level, Edit->Table, Edit->Key, Edit->Member, &A),
                                 ReadAddress(Side, Edit->Table, Edit->Key, Edit->Member, &B)));
    FreeBuffer(&A);
    FreeBuffer(&B);
    return Holds;
}

// Flags merge one by one, so the result need only agree with the side on those that the side changed.
static b32 HoldsChangedFlags(const level *Base, const level *Side, const level *Result, const edit *Edit) {
    const member *Member = FindMember(LayoutOf(Base, Edit->Table), Edit->Member);
    if (Edit->Kind != Edit_Set || !Member || !IsOneOfKind(&Member->Type, Kind_Flags))
        return false;
    const level *Levels[] = {Base, Side, Result};
    u8 Flags[ArrayCount(Levels)][sizeof(u64)] = {0};
    value_pool Pool = {0}; // In one pool, an unknown flag has the same bit in all three.
    value_parser Parser = {.Pool = &Pool};
    buffer Text = {0};
    b32 Holds = true;
    for (u32 Index = 0; Holds && Index < ArrayCount(Levels); Index++) {
        const u8 *Row = FindRow(Levels[Index], Edit->Table, Edit->Key);
        Text.Size = 0;
        if (Row)
            AppendValue(&Text, &Levels[Index]->Pool, &Member->Type, Row + Member->Offset, Enums_AsNames);
        Holds = Row && ParseValue(&Parser, &Member->Type, BufferText(&Text), Flags[Index]);
    }
    FreeBuffer(&Text);
    FreeParser(&Parser);
    FreePool(&Pool);
    u64 Wanted = LoadBits(Flags[1], 8);
    return Holds && !((LoadBits(Flags[0], 8) ^ Wanted) & (LoadBits(Flags[2], 8) ^ Wanted));
}

static struct { u32 Edits, InConflict, Kinds[Conflict_Unreadable + 1], Renumbered; } Seen;

// Each change of a side is in the result, or else appears when the conflicts are resolved for that side.
static void ExpectEditsOf(const level *Base, const level *Side, const branch *Result, merge_side Which) {
    branch Kept;
    StartBranch(&Kept, Result->Level, 0);
    conflicts Open = ListConflicts(Result->Level);
    assert_true(ResolveConflicts(&Kept.Writer, Open.List.Items, Open.List.Count, (resolution)Which));
    branch Path;
    StartBranch(&Path, Base, 0);
    assert_true(AdoptRows(&Path.Writer, Side));
    ExpectSameRows(Path.Level, Side);
    for (edit_walk Walk = WalkEdits(Path.Level, BufferText(&Path.History.Open)); NextEdit(&Walk);
         Seen.Edits++) {
        edit Edit = Walk.Edit;
        if (HoldsValue(Result->Level, &Edit, Side) || HoldsChangedFlags(Base, Side, Result->Level, &Edit))
            continue;
        Seen.InConflict++;
        if (!HoldsValue(Kept.Level, &Edit, Side))
            fail_msg("%s lost its %.*s:\n%s\n%s\n%s", NameRow(Side, Edit.Table, Edit.Key).Text,
                     Spread(Edit.Member), AsText(Base), AsText(Side), AsText(Result->Level));
    }
    for (u32 Index = 0; Index < Open.List.Count; Index++)
        Seen.Kinds[Open.List.Items[Index].Kind]++;
    FreeConflicts(&Open);
    EndBranch(&Path);
    EndBranch(&Kept);
}

// Their level, with the IDs that the merge gives to its rows. The caller frees it.
static level *RenumberTheirs(const level *Base, const level *Ours, const level *Theirs) {
    level *Renumbered = CopyLevel(Theirs, &(key_map){0});
    for (table_id Table = 0; Table < Base->TableCount; Table++) {
        level_alteration Change = {.Table = Table};
        if (LayoutOf(Base, Table)->KeyKind == KeyKind_ID)
            assert_true(FindCollisions(Base, Ours, Renumbered, Table, &Change.NewIDs, &(problem){""}));
        if (Change.NewIDs.Count) {
            level *Before = Renumbered;
            Renumbered = CopyAltered(Before, &Change);
            FreeLevel(Before);
        }
        Seen.Renumbered += Change.NewIDs.Count;
        FreeMap(&Change.NewIDs);
    }
    return Renumbered;
}

// Then edits no longer name the same rows. test_layer_transfer follows tiles through such merges by their
// files.
static b32 RenumbersTilesets(const level *Base, const branch *Sides) {
    key_map NewIDs = {0};
    for (merge_side Side = 0; Side < Side_Count; Side++)
        NumberTilesetsAlike(Base, Sides[Side].Level, Sides[!Side].Level, &NewIDs, &NewIDs, &(problem){""});
    b32 Renumbers = NewIDs.Count > 0;
    FreeMap(&NewIDs);
    return Renumbers;
}

static void AccountForEveryEdit(const level *Base, const branch *Sides) {
    if (RenumbersTilesets(Base, Sides))
        return;
    const level *Ours = Sides[Side_Ours].Level;
    level *Theirs = RenumberTheirs(Base, Ours, Sides[Side_Theirs].Level);
    branch Result;
    MergeBranches(&Result, Base, Ours, Sides[Side_Theirs].Level);
    ExpectEditsOf(Base, Ours, &Result, Side_Ours);
    ExpectEditsOf(Base, Theirs, &Result, Side_Theirs);

    // A merge leaves no reference dangling that did not before.
    conflicts Open = ListConflicts(Result.Level);
    if (CountFindings(Result.Level) > Open.List.Count + CountFindings(Ours) + CountFindings(Theirs))
        fail_msg("%s\n%s\n%s\n%s", AsText(Base), AsText(Ours), AsText(Theirs), AsText(Result.Level));
    RevertOpenStep(&Result.History, Result.Level);
    ExpectSameRows(Result.Level, Ours);
    FreeConflicts(&Open);
    EndBranch(&Result);
    FreeLevel(Theirs);
}

TEST(EveryEditIsInTheResultOrInAConflict) {
    TryPairs(PAIRS, true, AccountForEveryEdit);
    print_message("%u edits, %u in conflicts; %u IDs renumbered\n", Seen.Edits, Seen.InConflict,
                  Seen.Renumbered);
    assert_true(Seen.Renumbered > 100);
    for (conflict_kind Kind = 0; Kind <= Conflict_DeletedUsed; Kind++)
        assert_in_range(Seen.Kinds[Kind], 51, PAIRS);
}

TEST(EveryEditToARandomGameIsInTheResultOrInAConflict) {
    memset(&Seen, 0, sizeof(Seen));
    TryRandomGames(150, true, AccountForEveryEdit);
    assert_true(Seen.Renumbered > 20);
    assert_true(Seen.InConflict > 100);
}

static text_array EditLines(const text_array *From, u64 *Random) {
    text_array Lines = {0};
    for (u32 Index = 0; Index <= From->Count; Index++) {
        if (NextRandom(Random) % 4 == 0)
            PushItem(&Lines, TextOf(Format("%u", (u32)(NextRandom(Random) % 30))));
        if (Index < From->Count && NextRandom(Random) % 5)
            PushItem(&Lines, From->Items[NextRandom(Random) % 8 ? Index : NextRandom(Random) % From->Count]);
    }
    return Lines;
}

static u32 CountLine(const text_array *Lines, text Line) {
    u32 Count = 0;
    for (u32 Index = 0; Index < Lines->Count; Index++)
        Count += TextsMatch(Lines->Items[Index], Line) ? 1 : 0;
    return Count;
}

TEST(LinesMergeTheSameEitherWayAndNoneIsLost) {
    text_array Base = {0};
    for (u64 Round = 0, Random = 1; Round < 2000; Round++) {
        text_array Ours = EditLines(&Base, &Random), Theirs = EditLines(&Base, &Random);
        merged_lines One = MergeLines(&Base, &Ours, &Theirs), Other = MergeLines(&Base, &Theirs, &Ours),
                     Alone = MergeLines(&Base, &Ours, &Base);
        assert_true(LinesMatch(&One.Preferring[Side_Ours], &Other.Preferring[Side_Theirs]));
        assert_true(LinesMatch(&One.Both, &Other.Both));
        assert_true(LinesMatch(&Alone.Both, &Ours));
        for (u32 Number = 0; Number < 30; Number++) {
            text Line = TextOf(Format("%u", Number));
            u32 Old = CountLine(&Base, Line), A = CountLine(&Ours, Line), B = CountLine(&Theirs, Line);
            u32 Kept = Minimum(Old, Minimum(A, B)), Added = Maximum(Old, Maximum(A, B)) - Old;
            assert_int_equal(CountLine(&One.Both, Line), Kept + Added);
        }
        FreeMergedLines(&One);
        FreeMergedLines(&Other);
        FreeMergedLines(&Alone);
        FreeItems(&Base);
        FreeItems(&Theirs);
        Base = Ours;
        Base.Count = Minimum(Base.Count, 12);
    }
    FreeItems(&Base);
}
