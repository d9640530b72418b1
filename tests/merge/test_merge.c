// Diff, merge and resolve on levels in memory, case by case.
#include "level/check.h"
#include "merge/diff.h"
#include "merge/merge.h"
#include "merge/resolve.h"
#include "platform/platform.h"
#include "support/dungeon.h"
#include "support/extensions.h"

#include <stdlib.h>

#define BOARD CHUNKS "0 0 Light Light\n0 1 Light Light\n1 0 Light Light\n1 1 Light Light\n\n"
#define PLAYER "0.0 0.0 1.0 1.0 Player 1\n"
#define GUARD "1.0 0.0 1.0 1.0 Philosopher 2\n"
#define STOP "5.0 0.0 1.0 1.0 CheckPoint 3\n"
#define LAST "6.0 0.0 1.0 1.0 CheckPoint 4\n"
#define ROUTE "2 3 4\n"
#define BASE BOARD ENTITIES PLAYER GUARD STOP LAST "\n" WALKS "\n" CHECKPOINTS ROUTE
#define NAMES "\n//NAME ID Name\n"
#define WEATHER "\n//WEATHER Day Kind\n"
#define HEALTH "\n//HIT_POINTS ID HitPoints\n"
#define SHIPS ENTITIES "0 0 1 1 Scout 1\n"

static const schema *Game; // Null for the bundled one.
static history History;
static level_writer Writer;
static const char *Warnings;

static void ForgetMerge(void) {
    FreeHistory(&History);
    FreeWriter(&Writer);
    Game = NULL;
}

static level *Read(const char *Text) {
    opened_level Opened = Open(Game ? Game : PuzzleSchema(), TextOf(Text));
    if (!Opened.Level)
        fail_msg("%s", Opened.Messages);
    return Opened.Level;
}

static const char *JoinRemarks(remarks Remarks) {
    const char *All = "";
    for (u32 Index = 0; Index < Remarks.List.Count; Index++)
        All = Format("%s%s\n", All, Remarks.List.Items[Index].Message);
    FreeRemarks(&Remarks);
    return All;
}

static const char *Diff(const char *Old, const char *New) {
    level_diff Changes = DiffLevels(Read(Old), Read(New));
    const char *Words = JoinRemarks(DescribeDiff(&Changes));
    FreeDiff(&Changes);
    return Words;
}

static void Edit(level *Level) {
    AtTestEnd(ForgetMerge);
    FreeHistory(&History);
    Writer.Level = Level;
    Writer.History = &History;
}

// Leaves the result in Writer, and checks that both formats hold it.
static const char *Merge(const char *Base, const char *Ours, const char *Theirs) {
    Edit(Read(Ours));
    merge_report Report = {0};
    assert_true(MergeLevels(&Writer, Read(Base), Read(Theirs), &Report));
    CloseStep(&History, Literal("Merge"));
    Warnings = JoinRemarks(Report.Warnings);
    const char *Text = AsText(Writer.Level);
    assert_string_equal(AsText(Open(Writer.Level->Schema, Encode(Writer.Level, BinaryFormat())).Level), Text);
    assert_string_equal(AsText(Read(Text)), Text);
    return Text;
}

static const char *MergeBothWays(const char *Base, const char *Ours, const char *Theirs) {
    const char *Text = Merge(Base, Theirs, Ours);
    assert_string_equal(Merge(Base, Ours, Theirs), Text);
    assert_lacks(Text, "MERGE_CONFLICT");
    return Text;
}

static const char *Findings(const level *Level) {
    findings Found = CheckLevel(Level);
    const char *All = "";
    for (u32 Index = 0; Index < Found.List.Count; Index++)
        All = Format("%s%s\n", All, Found.List.Items[Index].Message);
    FreeFindings(&Found);
    return All;
}

static b32 TryToResolve(resolution Keep, u32 Most) {
    conflicts Open = ListConflicts(Writer.Level);
    b32 Ok = ResolveConflicts(&Writer, Open.List.Items, Minimum(Most, Open.List.Count), Keep);
    FreeConflicts(&Open);
    if (!Ok)
        RevertOpenStep(&History, Writer.Level);
    CloseStep(&History, Literal("Resolve"));
    return Ok;
}

// Gives the level with every conflict settled, and then undoes that.
static const char *Resolved(resolution Keep) {
    const char *Before = Findings(Writer.Level);
    assert_true(TryToResolve(Keep, UINT32_MAX));
    const char *Text = AsText(Writer.Level);
    assert_string_equal(Findings(Writer.Level), "");
    assert_true(Undo(&History, Writer.Level));
    assert_string_equal(Findings(Writer.Level), Before);
    return Text;
}

static void ExpectConflict(const char *Base, const char *Ours, const char *Theirs, const char *Messages) {
    Edit(Read(Merge(Base, Ours, Theirs)));
    assert_string_equal(Findings(Writer.Level), Messages);
    assert_string_equal(Resolved(Keep_Theirs), AsText(Read(Theirs)));
    assert_string_equal(Resolved(Keep_Ours), AsText(Read(Ours)));
    Merge(Base, Theirs, Ours);
    assert_string_equal(Resolved(Keep_Ours), AsText(Read(Theirs)));
    assert_string_equal(Resolved(Keep_Theirs), AsText(Read(Ours)));
}

static const char *WithPlayerAt(const char *Level, const char *Pos) {
    return Replace(Level, PLAYER, Format("%s 1.0 1.0 Player 1\n", Pos));
}

static const char *WithEntities(const char *Level, const char *Rows) {
    return Replace(Level, LAST, Format("%s%s", LAST, Rows));
}

static const char *WithoutStop(void) {
    return Replace(Replace(BASE, STOP, ""), ROUTE, "2 4\n");
}

TEST(DiffNamesEntitiesAndMembers) {
    assert_string_equal(Diff(BASE, BASE), "");
    const char *New = WithEntities(WithPlayerAt(WithoutStop(), "2.5 -1.0"), "7.0 7.0 2.0 1.0 Guru 9\n");
    assert_string_equal(
        Diff(BASE, Format("%s" NAMES "9 \"Sage\"\n//SOME_NUMBER\n2 5\n//TITLE\n\"T\"\n", New)),
        "Player 1: moved from (0, 0) to (2.5, -1)\n"
        "Philosopher 2: CheckpointIds went from 3 4 to 4\n"
        "Philosopher 2: SomeNumber went from 32 to 5\n"
        "CheckPoint 3: deleted from (5, 0)\n"
        "Guru 9: added at (7, 7), with Name \"Sage\", Dim (2, 1)\n"
        "the level: Title went from \"\" to \"T\"\n");
}

TEST(DiffGathersChunksIntoAreas) {
    const char *New = CHUNKS "0 0 Dark Dark\n1 1 Dark Dark\n2 1 Dark Dark\n1 0 Light Dark\n9 9 Dark Dark\n";
    assert_string_equal(Diff(BOARD, New), "3 chunks between (0, 0) and (2, 1) painted Dark\n"
                                          "1 chunk at (0, 1) erased\n"
                                          "1 chunk at (1, 0): MainType went from Light to Dark\n"
                                          "1 chunk at (9, 9) painted Dark\n");
}

TEST(DiffSeesWhatTheGameDoesNotKnow) {
    assert_string_equal(
        Diff(ENTITIES "0 0 1 1 Imp 1\n0 0 1 1 Elf 2\n", ENTITIES "0 0 1 1 Elf 2\n0 0 1 1 Imp 1\n"), "");
    assert_string_equal(Diff(ENTITIES "0 0 1 1 Imp 1\n", ENTITIES "0 0 1 1 Elf 1\n"),
                        "Elf 1: Type went from Imp to Elf\n");
    assert_string_equal(Diff(BASE WEATHER "1 rain\n", "// Hi\n\n" BASE HEALTH "1 9\n" WEATHER "1 sun\n"),
                        "Player 1: HitPoints went from nothing to 9\n"
                        "table WEATHER: line removed: 1 rain\n"
                        "table WEATHER: line added: 1 sun\n"
                        "the level: comment added: // Hi\n");
}

TEST(ADiffHoldsOldPositionsAndCanBeAdopted) {
    level *New = Read(WithPlayerAt(WithoutStop(), "2.0 3.0"));
    Edit(Read(BASE HEALTH "3 7\n"));
    level_diff Changes = DiffLevels(Writer.Level, New);
    assert_int_equal(Changes.Rows.Count, 3);
    row_change Moved = Changes.Rows.Items[0], Removed = Changes.Rows.Items[2];
    assert_int_equal(Moved.Kind, Change_Changed);
    assert_int_equal(Moved.Key, 1);
    assert_float_equal(Moved.OldPos.Y, 0, 0);
    assert_float_equal(Moved.NewPos.Y, 3, 0);
    assert_int_equal(Removed.Kind, Change_Removed);
    assert_int_equal(Removed.Key, 3);
    assert_float_equal(Removed.OldPos.X, 5, 0);
    FreeDiff(&Changes);
    assert_true(AdoptRows(&Writer, New));
    assert_string_equal(AsText(Writer.Level), AsText(New));
    RevertOpenStep(&History, Writer.Level);
    assert_string_equal(AsText(Writer.Level), BASE HEALTH "3 7\n");
}

TEST(DifferentMembersOfOneEntityBothApplyAndUndo) {
    const char *Ours = WithPlayerAt(BASE, "0.0 1.0");
    assert_string_equal(MergeBothWays(BASE, Ours, BASE NAMES "1 \"Hero\"\n"),
                        Format("%s" NAMES "1 \"Hero\"\n", Ours));
    assert_true(Undo(&History, Writer.Level));
    assert_string_equal(AsText(Writer.Level), Ours);
    assert_string_equal(MergeBothWays(BASE, WithoutStop(), WithoutStop()), WithoutStop());
}

TEST(OneMemberChangedDifferentlyIsAConflict) {
    ExpectConflict(BASE, WithPlayerAt(BASE, "0 1"), WithPlayerAt(BASE, "1 1"),
                   "Player 1: merge conflict: Pos is 0.0 1.0 in ours and 1.0 1.0 in theirs\n");
    ExpectConflict(BASE NAMES "1 x\n", BASE, BASE NAMES "1 \"a ] // \\\"b\"\n",
                   "Player 1: merge conflict: Name is \"\" in ours and \"a ] // \\\"b\" in theirs\n");
    ExpectConflict(BASE, Replace(BASE, ROUTE, ""), Replace(BASE, ROUTE, "2 4 3\n"),
                   "Philosopher 2: merge conflict: CheckpointIds is nothing in ours and 4 3 in theirs\n");
    ExpectConflict(BASE, BASE "//TITLE\nA\n", BASE "//TITLE\nB\n",
                   "the level: merge conflict: Title is \"A\" in ours and \"B\" in theirs\n");
    ExpectConflict(BASE HEALTH "1 5\n", BASE, BASE HEALTH "1 [ none ] ]]\n",
                   "Player 1: merge conflict: HitPoints is nothing in ours and [ none ] ]] in theirs\n");
}

TEST(AChunkIsOneConflict) {
    const char *Dark = Replace(BASE, "0 1 Light Light", "0 1 Dark Dark");
    ExpectConflict(
        BASE, Dark, Replace(BASE, "0 1 Light Light", "0 1 Lava Lava"),
        "chunk (0, 1): merge conflict: Type+MainType is Dark Dark in ours and Lava Lava in theirs\n");
    const char *Erased = Replace(BASE, "0 1 Light Light\n", "");
    ExpectConflict(
        Erased, Dark, BASE,
        "chunk (0, 1): merge conflict: Type+MainType is Dark Dark in ours and Light Light in theirs\n");
    ExpectConflict(BASE, Erased, Dark,
                   "chunk (0, 1): merge conflict: ours deleted it, but theirs changed its Type, MainType\n");
}

TEST(KeepingADeletedEntityRestoresTheReferencesToIt) {
    ExpectConflict(BASE, WithoutStop(), BASE NAMES "3 Gate\n",
                   "CheckPoint 3: merge conflict: ours deleted it, but theirs changed its Name\n");
    const char *Alone = BOARD ENTITIES PLAYER;
    ExpectConflict(
        BASE, BASE NAMES "2 Guard\n", Alone,
        "Philosopher 2: merge conflict: theirs deleted it, but ours changed its Name\n"
        "CheckPoint 3: merge conflict: theirs deleted it, but in ours Philosopher 2 refers to it\n"
        "CheckPoint 4: merge conflict: theirs deleted it, but in ours Philosopher 2 refers to it\n");
}

TEST(DeletingWhatTheOtherNewlyRefersToIsAConflict) {
    const char *Theirs = Replace(BASE, ROUTE, "1 3\n" ROUTE);
    ExpectConflict(BASE, WithoutStop(), Theirs,
                   "CheckPoint 3: merge conflict: ours deleted it, but in theirs Player 1 refers to it\n");
    ExpectConflict(
        BASE, WithoutStop(), Replace(BASE, ROUTE, "2 3 4 1\n"),
        "Philosopher 2: merge conflict: CheckpointIds is 4 in ours and 3 4 1 in theirs\n"
        "CheckPoint 3: merge conflict: ours deleted it, but in theirs Philosopher 2 refers to it\n");

    Game = SchemaOf(DescribeStarships());
    ExpectConflict(SHIPS, ENTITIES, SHIPS "//FLAGSHIP\n1\n",
                   "Scout 1: merge conflict: ours deleted it, but in theirs the level refers to it\n");
}

TEST(AKeptValueDropsEntitiesDeletedSince) {
    Merge(BASE, Replace(BASE, ROUTE, "2 4\n"), Replace(BASE, ROUTE, "2 4 3 1\n"));
    assert_true(DeleteEntities(&Writer, &(u32){3}, 1));
    CloseStep(&History, Literal("Delete"));
    assert_contains(Resolved(Keep_Theirs), "\n2 4 1\n");
}

TEST(OneIDForTwoEntitiesIsRenumberedWithItsReferences) {
    Game = SchemaOf(DescribeStarships());
    const char *Text = Merge(SHIPS, SHIPS "1 0 1 1 Scout 2\n//ESCORT\n2 2\n",
                             CHUNKS "0 0 Void Void\n" SHIPS
                                    "// Mine\n2 0 1 1 Tug 2\n//ESCORT\n1 2\n//WING\n2 1 2 2\n//OWNER\n0 0 2\n"
                                    "//FLAGSHIP\n2\n//CARGO\n2 2\n" HEALTH "2 2\n" WEATHER "2 rain\n");
    u32 ID = (u32)strtoul(strstr(Text, "Tug ") + 4, NULL, 10);
    assert_int_equal(ID, 1670776505); // Files that earlier releases merged depend on it.
    assert_contains(Text, Format("1.0 0.0 1.0 1.0 Scout 2\n// Mine\n2.0 0.0 1.0 1.0 Tug %u\n", ID));
    assert_contains(Text, Format("Escort\n1 %u\n2 2\n", ID));
    assert_contains(Text, Format("Wing\n%u 1 %u %u\n", ID, ID, ID));
    assert_contains(Text, Format("Owner\n0 0 %u\n", ID));
    assert_contains(Text, Format("Flagship\n%u\n", ID));
    assert_contains(Text, Format("Cargo\n%u 2\n", ID));
    assert_contains(Text, Format("HitPoints\n%u 2\n", ID));
    assert_contains(Warnings, "Tug 2 of theirs was renumbered");
    assert_contains(Warnings, "the unknown column HitPoints holds 2");
    assert_contains(Warnings, "table WEATHER: line added: 2 rain: 2 is an ID");
    assert_string_equal(Findings(Writer.Level), "");
}

TEST(LaterChangesFollowARenumberedEntity) {
    const char *Ours = WithEntities(BASE, "8.0 8.0 1.0 1.0 Block 5\n"),
               *First = WithEntities(BASE, "9.0 9.0 1.0 1.0 Block 5\n");
    const char *Merged = Merge(BASE, Ours, First), *Second = Replace(First, "9.0 9.0", "9.0 7.0");
    assert_string_equal(Merge(BASE, Merged, First), Merged);
    assert_string_equal(MergeBothWays(First, Merged, Second), Replace(Merged, "9.0 9.0", "9.0 7.0"));
    // From our own branch, the ID still means our block, however much that has changed.
    const char *Changed = Format("%s" NAMES "5 \"Mine\"\n", Replace(Merged, "8.0 8.0", "8.0 2.0"));
    assert_contains(MergeBothWays(Ours, Changed, Format("%s//SAYS\n5 Hi\n", Ours)), "Says\n5 \"Hi\"\n");
}

TEST(EqualAdditionsAreOneAndAnEmptyBaseWorks) {
    const char *More = WithEntities(BASE, "8.0 8.0 1.0 1.0 Block 5\n");
    assert_string_equal(MergeBothWays(BASE, More, More), More);
    assert_string_equal(MergeBothWays(CHUNKS, BASE, More), More);
    assert_string_equal(Warnings, "");
}

TEST(EntitiesThatComeToOverlapAreReported) {
    const char *Block = WithEntities(BASE, "3.0 3.0 1.0 1.0 Block 5\n");
    MergeBothWays(BASE, WithPlayerAt(BASE, "3.2 3.0"), Block);
    assert_string_equal(Warnings,
                        "Player 1 and Block 5 now overlap in the cell (3, 3), which they cannot share\n");
    Merge(BASE, Block, WithPlayerAt(BASE, "3.0 3.0"));
    assert_contains(Warnings, "Block 5 and Player 1 now overlap");
    Merge(BASE, Block, WithEntities(BASE, "3.0 3.0 1.0 1.0 Goal 6\n"));
    assert_string_equal(Warnings, "");
    Merge(BASE, BASE NAMES "1 A\n", WithPlayerAt(Block, "3.0 3.0"));
    assert_string_equal(Warnings, "");
}

TEST(CommentsMerge) {
    const char *Base = "// One\n// Two\n\n" BASE;
    const char *Text =
        MergeBothWays(Base, Replace(Replace(Base, "One", "Uno"), GUARD, "// Slow\n" GUARD),
                      Replace(Replace(Base, "Two", "Due"), "Philosopher 2", "Philosopher 2 // Old"));
    assert_contains(Text, "// Uno\n// Due\n\n//CHUNKS");
    assert_contains(Text, "// Slow\n1.0 0.0 1.0 1.0 Philosopher 2 // Old\n");
    assert_string_equal(Warnings, "");
    assert_contains(MergeBothWays(Base, Replace(Base, "One", "Uno"), Replace(Base, "One", "Eins")),
                    "// Eins\n// Uno\n// Two\n");
    assert_contains(Warnings, "comment changed on both sides");
    assert_contains(MergeBothWays(Base, "// Uno\n// Due\n\n" BASE, "// Eins\n// Zwei\n\n" BASE),
                    "// Eins\n// Zwei\n// Uno\n// Due\n");
    assert_contains(MergeBothWays(BASE, BASE NAMES "9 A\n", BASE NAMES "9 B\n"),
                    "9 \"A\"\n/// or: [ \"B\" ]\n");
}

TEST(UnknownTablesAndColumnsMerge) {
    const char *Base = BASE WEATHER "1 rain\n2 fog\n3 sun\n";
    assert_string_equal(MergeBothWays(Base, BASE WEATHER "1 hail\n2 fog\n4 ice\n\n//B B\nb c\n",
                                      BASE WEATHER "1 rain\n2 mist\n3 sun\n5 dew\n\n//A A\nx\ny\n"),
                        BASE "\n//B B\nb c\n" WEATHER "1 hail\n2 mist\n4 ice\n5 dew\n\n//A A\nx\ny\n");
    assert_string_equal(MergeBothWays(BASE, BASE WEATHER "1 a\n", BASE WEATHER "2 b\n"),
                        BASE WEATHER "1 a\n2 b\n");
    assert_string_equal(MergeBothWays(BASE, BASE HEALTH "1 5\n", BASE "\n//OLD_AGE ID Age\n1 7\n"),
                        BASE "\n//OLD_AGE ID Age\n1 7\n" HEALTH "1 5\n");
    assert_string_equal(MergeBothWays(Base, BASE, Format("// Hi\n\n%s", Base)), "// Hi\n\n" BASE);
}

TEST(ALineOfAnUnknownTableCanConflict) {
    const char *Base = BASE WEATHER "1 rain\n2 fog\n", *Hail = BASE WEATHER "1 rain\n2 hail\n";
    ExpectConflict(
        Base, Hail, BASE WEATHER "1 rain\n2 sun\n",
        "the level: merge conflict: the table WEATHER has \"2 hail\" in ours and \"2 sun\" in theirs\n");
    ExpectConflict(
        Base, BASE WEATHER "1 rain\n", Hail,
        "the level: merge conflict: the table WEATHER has nothing in ours and \"2 hail\" in theirs\n");
    ExpectConflict(
        Base, BASE, Hail,
        "the level: merge conflict: the table WEATHER has nothing in ours and \"//WEATHER Day Kind\" "
        "\"1 rain\" \"2 hail\" in theirs\n");
    Edit(Read(Replace(Merge(Base, Hail, BASE WEATHER "1 rain\n2 sun\n"), "\n2 hail", "\n2 snow")));
    assert_false(TryToResolve(Keep_Theirs, 1));
    assert_contains(Writer.Problem.Text, "has changed since the merge");
}

TEST(ResolvingARowOfAnUnknownTableKeepsTheOtherChanges) {
    // Base, ours, theirs, and what keeping ours and keeping theirs give.
    static const char *const Cases[][5] = {
        {"a 1\nb 1\nc 1\n", "a 2\nb 1\nc 1\n", "a 3\nb 3\nc 3\n", "a 2\nb 3\nc 3\n", "a 3\nb 3\nc 3\n"},
        {"a 1\nb 1\nc 1\n", "a 2\nb 1\nc 2\n", "a 3\nb 3\nc 3\n", "a 2\nb 3\nc 2\n", "a 3\nb 3\nc 3\n"},
        {"a 1\nb 1\n", "b 1\n", "n 3\na 3\nb 3\n", "n 3\nb 3\n", "n 3\na 3\nb 3\n"},
        {"a 1\nb 1\nc 1\n", "a 2\nn 2\nb 1\nc 1\n", "a 3\nc 1\n", "a 2\nn 2\nc 1\n", "a 3\nn 2\nc 1\n"},
        {"a 1\nb 1\nc 1\n", "a 2\nb 1\nc 1\n", "b 1\nc 3\na 3\n", "b 1\nc 3\na 2\n", "b 1\nc 3\na 3\n"},
        // The key is not the first word.
        {"1 a\n1 b\n", "2 a\n1 b\n", "3 n\n3 a\n3 b\n", "3 n\n2 a\n3 b\n", "3 n\n3 a\n3 b\n"},
        // There is no key.
        {"a\nb\nc\n", "x\nb\nc\n", "A\nB\nC\n", "x\nB\nC\n", "A\nB\nC\n"},
    };
    for (u32 Index = 0; Index < ArrayCount(Cases); Index++) {
        const char *Levels[5];
        for (u32 Version = 0; Version < 5; Version++)
            Levels[Version] = Format("%s%s", BASE WEATHER, Cases[Index][Version]);
        for (u32 Ours = 1; Ours <= 2; Ours++) {
            assert_contains(Merge(Levels[0], Levels[Ours], Levels[3 - Ours]), "//MERGE_CONFLICT");
            assert_string_equal(Resolved(Keep_Ours), Levels[2 + Ours]);
            Merge(Levels[0], Levels[Ours], Levels[3 - Ours]);
            assert_string_equal(Resolved(Keep_Theirs), Levels[5 - Ours]);
        }
    }
}

TEST(ADisputedLineIsNotMistakenForAnEqualOne) {
    const char *Shapes[] = {BASE WEATHER "a 2\na 3\nb 1\na %u\n",
                            BASE WEATHER "a 2\n" WEATHER "a 3\n" WEATHER "a %u\n"};
    for (u32 Index = 0; Index < ArrayCount(Shapes); Index++) {
        const char *Shape = Shapes[Index];
        Merge(Replace(Shape, "%u", "1"), Replace(Shape, "%u", "2"), Replace(Shape, "%u", "3"));
        assert_string_equal(Resolved(Keep_Theirs), Replace(Shape, "%u", "3"));
    }
}

// At this size, an algorithm that takes quadratic time would time out.
TEST(FiftyThousandConflictsOfOneRowAreSettled) {
    const char *Versions[3];
    for (u32 Version = 0; Version < ArrayCount(Versions); Version++) {
        buffer Text = {0};
        AppendText(&Text, Literal(BASE));
        for (u32 Day = 0; Day < 50000; Day++)
            AppendFormat(&Text, WEATHER "%u %u\n", Day, Version);
        Versions[Version] = PushText(TestArena(), BufferText(&Text)).Data;
        FreeBuffer(&Text);
    }
    Merge(Versions[0], Versions[1], Versions[2]);
    assert_string_equal(Resolved(Keep_Theirs), Versions[2]);
}

TEST(ARowThatBothChangedAlikeDoesNotConflictWithItsNeighbours) {
    const char *Base = BASE WEATHER "a 1\nb 1\n", *Theirs = BASE WEATHER "a 2\nn 3\nb 3\n";
    assert_string_equal(MergeBothWays(Base, BASE WEATHER "a 2\nb 1\n", Theirs), Theirs);
    assert_string_equal(MergeBothWays(Base, BASE WEATHER "b 1\n", BASE WEATHER "b 3\n"),
                        BASE WEATHER "b 3\n");
}

TEST(OpenConflictsSurviveAnotherMerge) {
    const char *Ours = WithPlayerAt(BASE, "0.0 1.0"), *Theirs = WithPlayerAt(BASE, "1.0 1.0");
    const char *Open = Merge(BASE, Ours, Theirs);
    assert_string_equal(Merge(BASE, Open, Theirs), Open);
    assert_string_equal(Merge(BASE, BASE, Open), Open);
    Merge(BASE, Open, WithPlayerAt(BASE, "2.0 2.0"));
    assert_contains(Findings(Writer.Level), "and 1.0 1.0 in theirs");
    assert_contains(Findings(Writer.Level), "and 2.0 2.0 in theirs");
    assert_true(TryToResolve(Keep_Theirs, 1));
    assert_contains(AsText(Writer.Level), "2.0 2.0 1.0 1.0 Player");
    assert_lacks(Findings(Writer.Level), "and 2.0 2.0 in theirs");
    assert_contains(Resolved(Keep_Present), "2.0 2.0 1.0 1.0 Player");

    assert_string_equal(MergeBothWays(Open, Open, Theirs), Theirs);
    assert_string_equal(Merge(Open, Ours, Theirs), Open);
}

TEST(AMangledConflictStaysOpen) {
    Edit(Read(BASE "\n//MERGE_CONFLICT ID MergeConflict\n1 both-changed Pos ours [ 1 1\n"));
    assert_contains(Findings(Writer.Level),
                    "Player 1: merge conflict: 'both-changed Pos ours [ 1 1' cannot be read");
    assert_false(TryToResolve(Keep_Ours, 1));
    assert_string_equal(Resolved(Keep_Present), BASE);
    Edit(Read(BASE "\n//MERGE_CONFLICT ID MergeConflict\n1 both-changed Pos ours [ x ] theirs none\n"));
    assert_false(TryToResolve(Keep_Ours, 1));
    assert_contains(Writer.Problem.Text, "Player 1: Pos: ");
}

static const char *FrozenConflicts(void) {
    buffer Bytes = {0};
    assert_true(ReadWholeFile(InProject("tests/fixtures/conflicts-1.omm"), &Bytes, &(problem){""}));
    const char *Text = PushText(TestArena(), BufferText(&Bytes)).Data;
    FreeBuffer(&Bytes);
    return Text;
}

TEST(NoTypingSlipInAConflictSpoilsTheLevel) {
    static const char *const Slips[] = {"", " ] ", " [ ", " none ", "//", "\\n//ENTITIES", " ID "};
    const char *Text = FrozenConflicts();
    u32 Refused = 0;
    for (int At = (int)(strstr(Text, "1 both") - Text), Slip = 0; Text[At]; At++, Slip++) {
        const char *Typed = Format("%.*s%s%s", At, Text, Slips[(u32)Slip % ArrayCount(Slips)], Text + At + 1);
        level *Level = Open(PuzzleSchema(), TextOf(Typed)).Level;
        if (!Level)
            continue;
        Edit(Level);
        Refused += !TryToResolve(Slip % 2 ? Keep_Ours : Keep_Theirs, UINT32_MAX);
        assert_non_null(Open(PuzzleSchema(), Encode(Level, BinaryFormat())).Level);
        assert_non_null(Open(PuzzleSchema(), Encode(Level, TextFormat())).Level);
    }
    assert_true(Refused > 100);
}

TEST(TheFrozenConflictsOpen) {
    const char *Text = FrozenConflicts();
    Edit(Read(Text));
    assert_string_equal(AsText(Writer.Level), Text);
    conflicts Open = ListConflicts(Writer.Level);
    assert_int_equal(Open.List.Count, 8);
    FreeConflicts(&Open);
    assert_string_equal(Diff(Resolved(Keep_Ours), Resolved(Keep_Theirs)),
                        "1 chunk at (0, 0) painted Light\n"
                        "Player 1: Name went from \"Hero\" to \"\"\n"
                        "Player 1: moved from (0, 1) to (1, 1)\n"
                        "Player 1: HitPoints went from nothing to [ 5 ]\n"
                        "Philosopher 2: CheckpointIds went from 4 to 3\n"
                        "CheckPoint 3: added at (5, 0)\n"
                        "CheckPoint 4: deleted from (6, 0)\n"
                        "the level: Title went from \"A\" to \"B\"\n"
                        "table WEATHER: line removed: 1 hail\n"
                        "table WEATHER: line added: 1 sun\n");
}

#define CASTLE "//CHUNKS X Y Type\n0 0 Grass\n\n" ENTITIES "0.0 0.0 1.0 1.0 Knight 1\n"
#define VERSION_2 "//FORMAT Version\n2\n\n"
#define FLAG "1.0 0.0 1.0 1.0 Flag 2\n"
#define WAVES "\n//WAVES Waves.ID\n7\n"
#define SPAWNS "\n//WAVES_SPAWN Waves.ID Spawn\n"
#define COUNTS "\n//WAVES_COUNTS Waves.ID Counts\n"
#define GUARDS "\n//WAVES_GUARDS Waves.ID Guards\n"
#define DECALS "\n//DECALS Decals.X Decals.Y... Type\n"
#define WIND "\n//WEATHER_WIND Wind\n"

TEST(DiffDescribesFurtherTables) {
    Game = CastleSchema();
    AtTestEnd(ForgetMerge);
    assert_string_equal(
        Diff(CASTLE WAVES "8\n" DECALS "0 0 Moss\n5 5 Moss\n", Replace(CASTLE, "Grass", "Stone")),
        "1 chunk at (0, 0) painted Stone\nwave 7: deleted\nwave 8: deleted\n"
        "1 decal at (0, 0) erased\n1 decal at (5, 5) erased\n");
    assert_string_equal(Diff(CASTLE WAVES DECALS "0 0 Moss\n",
                             CASTLE WAVES "8\n" SPAWNS "7 1 3\n" COUNTS "8 1\n" DECALS
                                          "0 0 Crack\n0 1 Crack\n" WIND "1 2\n//ZONES Pos ID\n3 4 9\n"),
                        "wave 7: Spawn went from 1 2 to 1 3\nwave 8: added, with Counts 1 6 0\n"
                        "2 decals between (0, 0) and (0, 1) painted Crack\n"
                        "the weather: Wind went from (0, 0) to (1, 2)\nzone 9: added at (3, 4)\n");
}

TEST(FurtherTablesMergeByRowAndMember) {
    Game = CastleSchema();
    assert_string_equal(MergeBothWays(CASTLE WAVES "8\n", CASTLE WAVES SPAWNS "7 1 3\n" DECALS "0 0 Moss\n",
                                      CASTLE WAVES "8\n// Last\n9\n" COUNTS "7 1 2 3\n" DECALS
                                                   "0 1 Crack\n" WIND "1 2\n"),
                        VERSION_2 CASTLE WAVES "// Last\n9\n" SPAWNS "7 1 3\n" COUNTS "7 1 2 3\n" DECALS
                                               "0 0 Moss Crack\n" WIND "1.0 2.0\n");
}

TEST(ConflictsInFurtherTablesCanBeResolvedEitherWay) {
    Game = CastleSchema();
    ExpectConflict(CASTLE WAVES, CASTLE WAVES SPAWNS "7 1 3\n", CASTLE WAVES SPAWNS "7 1 4\n",
                   "wave 7: merge conflict: Spawn is 1 3 in ours and 1 4 in theirs\n");
    ExpectConflict(CASTLE WAVES, CASTLE, CASTLE WAVES COUNTS "7 1 2 3\n",
                   "wave 7: merge conflict: ours deleted it, but theirs changed its Counts\n");
    ExpectConflict(CASTLE DECALS "0 0 Moss\n", CASTLE DECALS "0 0 Crack\n", CASTLE,
                   "decal (0, 0): merge conflict: theirs deleted it, but ours changed its Type\n");
    ExpectConflict(CASTLE, CASTLE WIND "1 2\n", CASTLE WIND "3 4\n",
                   "the weather: merge conflict: Wind is 1.0 2.0 in ours and 3.0 4.0 in theirs\n");
}

TEST(AnArrayOfReferencesKeepsADeletedEntityInItsPlace) {
    Game = CastleSchema();
    ExpectConflict(CASTLE FLAG WAVES GUARDS "7 2 1\n", CASTLE WAVES GUARDS "7 0 1\n",
                   CASTLE FLAG WAVES "\n//PATROL ID Patrol\n2 1 2\n" GUARDS "7 2 1\n",
                   "Flag 2: merge conflict: ours deleted it, but theirs changed its Patrol\n");
}

TEST(EachTableIsRenumberedOnItsOwn) {
    Game = CastleSchema();
    const char *Waves = "\n//WAVES Waves.ID\n2\n";
    assert_string_equal(
        Merge(CASTLE FLAG, Format(CASTLE FLAG "%s", Waves), Format(CASTLE FLAG "%s" GUARDS "2 1 2\n", Waves)),
        Format(VERSION_2 CASTLE FLAG "%s1670776505\n" GUARDS "1670776505 1 2\n", Waves));
    assert_contains(Warnings, "wave 2 of theirs was renumbered");
    assert_contains(Merge(CASTLE, CASTLE FLAG, Format(CASTLE "5 5 1 1 Knight 2\n%s" GUARDS "2 1 2\n", Waves)),
                    GUARDS "2 1 1670776505\n");
}

static const char *Dungeon(const char *Old, const char *New) {
    if (!Game)
        Game = SchemaOf(DescribeDungeon());
    AtTestEnd(ForgetMerge);
    return Replace(DungeonLevel, Old, New);
}

#define SQUADS "{ steps: 8.0 8.0 40.0 8.0 leader: 2 pause.period: 3.0 } { kind: Hero }"
#define TWO_WAVES "//WAVES Waves.ID\n1\n2\n"

TEST(DiffDescribesAGamesOwnTypesAndTables) {
    static const char *const Cases[][3] = {
        {"16 0 16 16 Goblin", "20 -4 16 16 Goblin", "Goblin 2: moved from (16, 0) to (20, -4)\n"},
        {"2 Fire|Poison", "2 Ice", "Goblin 2: resists went from Fire|Poison to Ice\n"},
        {"2 2.5", "2 4", "Goblin 2: timer.period went from 2.5 to 4.0\n"},
        {"stops\n2 3 4", "stops\n2", "Goblin 2: stops went from 3 4 to nothing\n"},
        {"//EXIT", "//GRAVITY\n1 2.5 3\n//EXIT", "the level: gravity went from (0, 9.8, 0) to (1, 2.5, 3)\n"},
        {"period: 3.0 } { kind: Hero", "period: 4.0 } { kind: Door",
         "wave 1: squads[0].pause.period went from 3.0 to 4.0, squads[1].kind went from Hero to Door\n"},
        {"} { kind: Hero", "} { kind: Door } { kind: Hero", "wave 1: squads[1] added as { kind: Door }\n"},
        {"{ item: \"gold\" amount: 20 } ", "",
         "Chest 4: as.chest.drops[0] removed, which was { item: \"gold\" amount: 20 }\n"},
        {TWO_WAVES, TWO_WAVES "//WAVES ID title\n9 Last\n", "wave 9: added, with title \"Last\"\n"},
    };
    for (u32 Index = 0; Index < ArrayCount(Cases); Index++) {
        const char *New = Dungeon(Cases[Index][0], Cases[Index][1]);
        assert_string_equal(Diff(DungeonLevel, New), Cases[Index][2]);
    }
    Game = CastleSchema();
    assert_string_equal(Diff(CASTLE "//KEYS\n1 4 5 6\n", CASTLE "//KEYS\n1 4 9 6\n"),
                        "Knight 1: Keys[1] went from 5 to 9\n");
}

TEST(FlagsMergeBitByBit) {
    const char *Ours = Dungeon("Fire|Poison", "Fire|Ice|Poison|Wind"),
               *Theirs = Dungeon("Fire|Poison", "Acid|Poison");
    assert_string_equal(MergeBothWays(DungeonLevel, Ours, Theirs),
                        Dungeon("Fire|Poison", "Ice|Poison|Acid|Wind"));
}

TEST(MembersOfANestedStructMergeOnTheirOwn) {
    const char *Ours = Dungeon("2 2.5", "2 4.0"),
               *Theirs = Dungeon("//TIMER_REPEATS ID timer.repeats\n2 1\n\n", "");
    assert_string_equal(MergeBothWays(DungeonLevel, Ours, Theirs), Replace(Theirs, "2 2.5", "2 4.0"));
}

TEST(AnArrayIsOneValueSoAMergeNeverOverfillsIt) {
    const char *Ours = Dungeon("stops\n2 3 4", "stops\n2 3 4 1 5");
    ExpectConflict(DungeonLevel, Ours, Dungeon("stops\n2 3 4", "stops\n2 5 3 4"),
                   "Goblin 2: merge conflict: stops is 3 4 1 5 in ours and 5 3 4 in theirs\n");
    ExpectConflict(DungeonLevel, Dungeon("0.5 1.0 2.0", "9 1 2"), Dungeon("0.5 1.0 2.0", "0.5 1 9"),
                   "Goblin 2: merge conflict: weights is 9.0 1.0 2.0 in ours and 0.5 1.0 9.0 in theirs\n");
    ExpectConflict(DungeonLevel, Dungeon(SQUADS, "{ leader: 1 }"), Dungeon(SQUADS, ""),
                   "wave 1: merge conflict: squads is { leader: 1 } in ours and nothing in theirs\n");
}

TEST(AConflictOverLongValuesShowsWhereTheyDiffer) {
    const char *Ours = Dungeon(SQUADS, SQUADS " { kind: Door }");
    Merge(DungeonLevel, Ours, Dungeon(SQUADS, SQUADS " { kind: Chest }"));
    assert_string_equal(Findings(Writer.Level),
                        "wave 1: merge conflict: squads is ... kind: Hero } { kind: Door } in ours "
                        "and ... kind: Hero } { kind: Chest } in theirs\n");
}

TEST(AnUnknownMemberOfStructItemsConflictsTogetherWithThem) {
    const char *Base = Dungeon(SQUADS, "{ kind: Door } { kind: Hero }");
    Merge(Base, Dungeon(SQUADS, "{ kind: Hero } { kind: Door }"),
          Dungeon(SQUADS, "{ kind: Door old: 1 } { kind: Hero }"));
    assert_contains(Resolved(Keep_Theirs), "1 { kind: Door } { kind: Hero }\n");
    assert_contains(Resolved(Keep_Theirs), "1 { old: 1 } { }\n");
    assert_lacks(Resolved(Keep_Ours), "old:");
}

TEST(ReferencesFollowARenumberedRowOfAnOwnTable) {
    const char *Ours = Dungeon(TWO_WAVES, TWO_WAVES "//WAVES ID title\n3 Ours\n");
    const char *Theirs =
        Replace(Dungeon(TWO_WAVES, TWO_WAVES "//WAVES ID next\n3 3\n"), "as.wave\n5 1", "as.wave\n5 3");
    const char *Merged = Merge(DungeonLevel, Ours, Theirs);
    assert_string_equal(
        Warnings,
        "wave 3 of theirs was renumbered, as ours added another with that ID; its ID is now 54704\n");
    assert_contains(Merged, "as.wave\n5 54704\n");
    assert_contains(Merged, "next\n1 2\n54704 54704\n");
    assert_contains(Merged, "stops\n2 3 4\n");

    // The next commit of a rebase.
    assert_contains(MergeBothWays(Theirs, Merged, Format("%s//WAVES_COUNT\n3 9\n", Theirs)),
                    "count\n2 1\n54704 9\n");
}

TEST(ReferencesInStructItemsFollowARenumberedEntity) {
    const char *Ours = Dungeon("Spawner 5\n", "Spawner 5\n0 16 16 16 Door 6\n");
    const char *Theirs =
        Replace(Dungeon("Spawner 5\n", "Spawner 5\n16 16 16 16 Goblin 6\n"), "leader: 2", "leader: 6");
    const char *Merged = Merge(DungeonLevel, Ours, Theirs);
    assert_contains(Merged, "Goblin 64963\n");
    assert_contains(Merged, "leader: 64963 pause");
}

TEST(ADeletedRowOfAnOwnTableThatIsNewlyReferredToIsAConflict) {
    const char *Base = Dungeon(TWO_WAVES, TWO_WAVES "3\n");
    ExpectConflict(Base, DungeonLevel, Replace(Base, "next\n1 2\n", "next\n1 2\n2 3\n"),
                   "wave 3: merge conflict: ours deleted it, but in theirs wave 2 refers to it\n");
}

TEST(AnEntityThatAStructItemNeedsStaysWithItsReferences) {
    const char *Base = Dungeon("Spawner 5\n", "Spawner 5\n0 16 16 16 Goblin 6\n");
    ExpectConflict(Base, DungeonLevel, Replace(Base, "{ kind: Hero }", "{ kind: Hero leader: 6 }"),
                   "Goblin 6: merge conflict: ours deleted it, but in theirs wave 1 refers to it\n");
    Base = Replace(Base, "{ kind: Hero }", "{ kind: Hero leader: 6 }");
    ExpectConflict(Base, DungeonLevel, Replace(Base, "0 16 16 16 Goblin", "0 32 16 16 Goblin"),
                   "Goblin 6: merge conflict: ours deleted it, but theirs changed its Pos\n");
}

// A level with the entities from 1 to Last, of which the last is at X.
static const char *Crowd(u32 Last, u32 X) {
    const char *Text = ENTITIES;
    for (u32 ID = 1; ID <= Last; ID++)
        Text = Format("%s%u 0 1 1 Knight %u\n", Text, ID == Last ? X : 0, ID);
    return Text;
}

TEST(ANewIDFitsTheGamesOwnOrTheMergeIsRefused) {
    game Castle = DescribeCastle();
    member_definition *Members = PushArray(TestArena(), member_definition, Castle.Entity.MemberCount);
    memcpy(Members, Castle.Entity.Members, Castle.Entity.MemberCount * sizeof(*Members));
    Members[0].Type = "u8";
    Castle.Entity.Members = Members;
    Game = ExtendedSchemaOf(Castle, CastleExtensions());
    assert_contains(Merge(Crowd(253, 0), Crowd(254, 1), Crowd(254, 2)), "2.0 0.0 1.0 1.0 Knight 255\n");
    Edit(Read(Crowd(255, 1)));
    assert_false(MergeLevels(&Writer, Read(Crowd(254, 0)), Read(Crowd(255, 2)), &(merge_report){0}));
    assert_string_equal(Writer.Problem.Text,
                        "both sides added Knight 255, and no ID up to 255 is free for one of them");
}

#define LACKED_WAVES "\n//WAVES Waves.ID\n1\n2\n\n//WAVES_DELAY Waves.ID Delay\n"
#define LACKED_TILES "\n//DECALS7 Decals7.X Decals7.Y... Tile\n0 0 5 5\n"

TEST(ATableThatTheGameLacksNeverGetsTwoLinesForOneKey) {
    assert_string_equal(
        MergeBothWays(BASE LACKED_WAVES, BASE LACKED_WAVES "1 5\n", BASE LACKED_WAVES "2 6\n"),
        VERSION_2 BASE LACKED_WAVES "1 5\n2 6\n");
    Merge(BASE LACKED_WAVES, BASE LACKED_WAVES "1 5\n", BASE LACKED_WAVES "1 6\n2 7\n");
    assert_string_equal(
        Findings(Writer.Level),
        "the level: merge conflict: the table WAVES_DELAY has \"1 5\" in ours and \"1 6\" in theirs\n");
    assert_contains(Resolved(Keep_Theirs), LACKED_WAVES "1 6\n2 7\n");

    assert_contains(
        MergeBothWays(BASE LACKED_TILES, BASE LACKED_TILES "1 0 6\n", BASE LACKED_TILES "1 32 7\n"),
        "1 0 6\n1 32 7\n");
    Merge(BASE LACKED_TILES, BASE LACKED_TILES "1 0 6 6\n", BASE LACKED_TILES "1 1 7\n");
    assert_contains(Findings(Writer.Level),
                    "the table DECALS7 has \"1 0 6 6\" in ours and \"1 1 7\" in theirs");
}

TEST(ATableThatTheGameLacksMayLoseItsLastRowAndGainAnother) {
    const char *Base = BASE LACKED_WAVES "1 5\n", *Emptied = BASE "\n//WAVES Waves.ID\n1\n2\n";
    assert_string_equal(MergeBothWays(Base, Emptied, BASE LACKED_WAVES "1 5\n2 6\n"),
                        VERSION_2 BASE LACKED_WAVES "2 6\n");
    assert_lacks(MergeBothWays(BASE LACKED_WAVES "1 5\n2 6\n", Emptied, Base), "WAVES_DELAY");
}
