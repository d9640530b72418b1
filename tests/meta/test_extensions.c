// Tables, an item type and arrays that are added to a schema work as the built-in ones do.
// support/extensions.c defines them.
#include "level/check.h"
#include "level/editing/operations.h"
#include "level/editing/transfer.h"
#include "level/level.h"
#include "level/spatial.h"
#include "merge/diff.h"
#include "merge/merge.h"
#include "support/extensions.h"

static history History;
static level_writer Writer;
static array_of(level *) Levels;

static void FreeCastles(void) {
    for (u32 Index = 0; Index < Levels.Count; Index++)
        FreeLevel(Levels.Items[Index]);
    FreeItems(&Levels);
    FreeHistory(&History);
    FreeWriter(&Writer);
}

static level *Own(level *Level) {
    AtTestEnd(FreeCastles);
    PushItem(&Levels, Level);
    return Level;
}

// The helpers below then work on this level, with a new history.
static level *Edit(level *Level) {
    AtTestEnd(FreeCastles);
    FreeHistory(&History);
    FreeWriter(&Writer);
    Writer = (level_writer){.Level = Level, .History = &History, .Random = 1};
    BuildEntityIndex(Level);
    return Level;
}

static u64 At(s32 X, s32 Y) {
    return KeyOfCell((cell){X, Y});
}

static void Add(table_id Table, u64 Key) {
    assert_true(RecordRow(&Writer, Edit_AddRow, Table, Key));
}

// Returns the problem, or "".
static const char *TrySet(table_id Table, u64 Key, const char *Member, const char *Value) {
    return RecordValue(&Writer, Table, Key, TextOf(Member), TextOf(Value)) ? "" : Writer.Problem.Text;
}

static void Set(table_id Table, u64 Key, const char *Member, const char *Value) {
    assert_string_equal(TrySet(Table, Key, Member, Value), "");
}

static const char *Get(table_id Table, u64 Key, const char *Name) {
    const member *Member = FindMember(LayoutOf(Writer.Level, Table), TextOf(Name));
    const u8 *Row = FindRow(Writer.Level, Table, Key);
    if (!Row)
        return "no row";
    Writer.Value.Size = 0;
    AppendValue(&Writer.Value, &Writer.Level->Pool, &Member->Type, Row + Member->Offset, Enums_AsNames);
    return Format("%s", BufferString(&Writer.Value));
}

static void EndStep(void) {
    assert_true(CloseStep(&History, Literal("Step")));
}

// A level with something in every table, made in one undo step.
static level *BuildCastle(const schema *Schema) {
    level *Level = Edit(Own(NewLevel(Schema)));
    assert_true(PaintChunk(&Writer, (cell){0, 0}, Literal("Stone")));
    Add(Table_Entities, 1);
    Set(Table_Entities, 1, "Patrol", "3 18446744073709551615");
    Set(Table_Entities, 1, "Keys", "1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16");
    Add(Table_Entities, 2);
    Add(Table_Waves, 7);
    Set(Table_Waves, 7, "Delay", "2.5");
    Set(Table_Waves, 7, "Leader", "1");
    Set(Table_Waves, 7, "Spawn", "1 9");
    Set(Table_Waves, 7, "Guards", "1 2");
    Add(Table_Decals, At(0, 1));
    Set(Table_Decals, At(0, 1), "Type", "Crack");
    Set(Table_Decals, At(0, 1), "Tint", "#102030");
    Set(Table_Weather, SINGLE_KEY, "Wind", "1 -1");
    Add(Table_Zones, 4);
    Set(Table_Zones, 4, "Pos", "5 6");
    Set(Table_Zones, 4, "Label", "Yard");
    EndStep();
    return Level;
}

TEST(ANewRowOfAnAddedTableHasItsKeyAndItsDefaults) {
    Edit(Own(NewLevel(CastleSchema())));
    Add(Table_Waves, 7);
    assert_string_equal(Get(Table_Waves, 7, "ID"), "7");
    assert_string_equal(Get(Table_Waves, 7, "Spawn"), "1 2");
    assert_string_equal(Get(Table_Waves, 7, "Counts"), "5 6 0");
    assert_string_equal(Get(Table_Weather, SINGLE_KEY, "Wind"), "0.0 0.0");
}

static const char *TryRow(edit_kind Kind, table_id Table, u64 Key) {
    return RecordRow(&Writer, Kind, Table, Key) ? "" : Writer.Problem.Text;
}

TEST(EachKindOfKeyHasItsOwnRules) {
    BuildCastle(CastleSchema());
    assert_string_equal(TryRow(Edit_AddRow, Table_Waves, 7), "duplicate ID 7");
    assert_contains(TryRow(Edit_AddRow, Table_Waves, 0), "the ID 0 is out of range");
    assert_string_equal(TryRow(Edit_RemoveRow, Table_Waves, 8), "wave 8 does not exist");
    assert_string_equal(TryRow(Edit_AddRow, Table_Decals, At(0, 1)), "duplicate decal (0, 1)");
    assert_contains(TryRow(Edit_AddRow, Table_Decals, At(MAX_COORDINATE + 1, 0)), "is out of range");
    assert_string_equal(TryRow(Edit_AddRow, Table_Weather, 1), "a level has one row of weather");
    assert_string_equal(TryRow(Edit_RemoveRow, Table_Weather, SINGLE_KEY),
                        "a level's weather cannot be removed");
    assert_string_equal(TrySet(Table_Waves, 7, "ID", "8"), "ID cannot be changed");
    assert_contains(TrySet(Table_Zones, 4, "Pos", "1e9 0"), "Pos: out of range");
}

TEST(UndoAndRedoCoverEveryTable) {
    level *Level = BuildCastle(CastleSchema());
    Undo(&History, Level);
    assert_int_equal(CountRows(Level, Table_Waves), 0);
    assert_int_equal(CountRows(Level, Table_Decals), 0);
    assert_int_equal(CountRows(Level, Table_Zones), 0);
    assert_string_equal(Get(Table_Weather, SINGLE_KEY, "Wind"), "0.0 0.0");
    Redo(&History, Level);
    assert_string_equal(Get(Table_Entities, 1, "Patrol"), "3 18446744073709551615");
    assert_string_equal(Get(Table_Waves, 7, "Spawn"), "1 9");
    assert_string_equal(Get(Table_Decals, At(0, 1), "Tint"), "#102030");
    assert_string_equal(Get(Table_Weather, SINGLE_KEY, "Wind"), "1.0 -1.0");
    assert_string_equal(Get(Table_Zones, 4, "Label"), "\"Yard\"");
}

TEST(AChangeInTheLastBytesOfAWideValueIsAnEdit) {
    level *Level = BuildCastle(CastleSchema());
    Set(Table_Waves, 7, "Spawn", "1 2");
    Set(Table_Entities, 2, "Keys", "0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 4");
    EndStep();
    Undo(&History, Level);
    assert_string_equal(Get(Table_Waves, 7, "Spawn"), "1 9");
    assert_string_equal(Get(Table_Entities, 2, "Keys"), "0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0");
}

TEST(BadValuesAreRefusedAndChangeNothing) {
    BuildCastle(CastleSchema());
    assert_string_equal(TrySet(Table_Waves, 7, "Spawn", "9 1"), "Spawn: a span is two rising numbers");
    assert_string_equal(TrySet(Table_Waves, 7, "Spawn", "9"), "Spawn: expected 2 values, found 1");
    assert_string_equal(TrySet(Table_Waves, 7, "Counts", "1 2 3 4"),
                        "Counts: expected at most 3 values, found 4");
    assert_contains(TrySet(Table_Waves, 7, "Counts", "1 256"), "out of range");
    assert_string_equal(Get(Table_Waves, 7, "Spawn"), "1 9");
    assert_string_equal(Get(Table_Waves, 7, "Counts"), "5 6 0");
}

TEST(AShortArrayIsFilledFromItsDefault) {
    BuildCastle(CastleSchema());
    Set(Table_Waves, 7, "Counts", "9");
    assert_string_equal(Get(Table_Waves, 7, "Counts"), "9 6 0");
}

TEST(TheChangeFeedNamesAddedTables) {
    level *Level = BuildCastle(CastleSchema());
    u64 Seen = Level->Revision;
    Set(Table_Decals, At(0, 1), "Type", "Moss");
    Set(Table_Zones, 4, "Pos", "9 9");
    change_walk Walk;
    assert_true(BeginChanges(Level, Seen, &Walk));
    assert_true(NextChange(&Walk));
    assert_int_equal(Walk.Change.Table, Table_Decals);
    assert_int_equal(KeyOfCell(Walk.Change.Was), At(0, 1));
    assert_true(NextChange(&Walk));
    assert_int_equal(Walk.Change.Table, Table_Zones);
    assert_int_equal(KeyOfCell(Walk.Change.Was), At(5, 6));
    assert_false(NextChange(&Walk));
}

TEST(BoundsFollowCellsAndPositionsOfAddedTables) {
    level *Level = BuildCastle(CastleSchema());
    cell_range Bounds;
    TrackBounds(Level, &Bounds);
    assert_int_equal(KeyOfCell(Bounds.Max), At(5, 6));
    Set(Table_Zones, 4, "Pos", "2 0");
    Add(Table_Decals, At(-3, 0));
    TrackBounds(Level, &Bounds);
    assert_int_equal(KeyOfCell(Bounds.Min), At(-3, 0));
    assert_int_equal(KeyOfCell(Bounds.Max), At(2, 1));
}

TEST(ChecksCoverAddedTablesAndEveryItemOfAnArray) {
    level *Level = BuildCastle(CastleSchema());
    check_tracker Tracker = {0};
    TrackAllRows(&Tracker, Level);
    assert_int_equal(Tracker.Count, 0);
    u64 Seen = Level->Revision;
    Set(Table_Waves, 7, "Counts", "1 2 51");
    Set(Table_Waves, 7, "Guards", "0 3");
    change_walk Changes;
    BeginChanges(Level, Seen, &Changes);
    TrackChangedRows(&Tracker, Level, &Changes);
    assert_int_equal(Tracker.Count, 2);
    findings Findings = CheckLevel(Level);
    assert_int_equal(Findings.Count, 2);
    assert_string_equal(Findings.List.Items[0].Message, "wave 7: Counts: 51 is out of range (0 to 50)");
    assert_contains(Findings.List.Items[1].Message, "wave 7: Guards: dangling reference to entity 3");
    FreeFindings(&Findings);
    FreeTracker(&Tracker);
}

TEST(DeletingAnEntityClearsItsSlotsAndUncuttingRestoresThem) {
    level *Level = BuildCastle(CastleSchema());
    assert_true(DeleteEntities(&Writer, &(u32){1}, 1));
    assert_string_equal(Get(Table_Waves, 7, "Leader"), "0");
    assert_string_equal(Get(Table_Waves, 7, "Guards"), "0 2");

    buffer Links = {0};
    key_set Referrers = {0}, Returned = {0};
    AppendCutLinks(&Links, Level, BufferText(&History.Open), "", &Referrers);
    Add(Table_Entities, 1);
    AddKey(&Returned, 1);
    for (text Lines = BufferText(&Links); Lines.Size;)
        assert_true(RestoreCutLinks(&Writer, TakeUntil(&Lines, '\n'), &Returned, &Referrers));
    assert_string_equal(Get(Table_Waves, 7, "Leader"), "1");
    assert_string_equal(Get(Table_Waves, 7, "Guards"), "1 2");
    FreeBuffer(&Links);
    FreeKeys(&Referrers);
    FreeKeys(&Returned);
}

static row_set SelectCastle(void) {
    row_set Set = {0};
    AddKey(WritableKeysIn(&Set, Table_Entities), 1);
    AddKey(WritableKeysIn(&Set, Table_Waves), 7);
    AddKey(WritableKeysIn(&Set, Table_Decals), At(0, 1));
    AddKey(WritableKeysIn(&Set, Table_Zones), 4);
    return Set;
}

static u64 OnlyKey(const row_set *Set, table_id Table) {
    assert_int_equal(KeysIn(Set, Table)->Count, 1);
    return LowestKey(BatchAt(KeysIn(Set, Table), 0));
}

TEST(PastedRowsGetNewKeysAndTheirReferencesFollow) {
    level *Level = BuildCastle(CastleSchema());
    row_set Set = SelectCastle();
    landing Landing = {0};
    assert_true(PasteRows(&Writer, Own(ExtractRows(Level, &Set)), ShiftBy((point){10, 0}), &Landing));
    u64 Knight = OnlyKey(&Landing.Rows, Table_Entities), Wave = OnlyKey(&Landing.Rows, Table_Waves);
    assert_int_not_equal(Wave, 7);
    assert_string_equal(Get(Table_Waves, Wave, "Guards"), Format("%u 2", (u32)Knight));
    assert_string_equal(Get(Table_Entities, Knight, "Patrol"), "3 18446744073709551615");
    assert_string_equal(Get(Table_Decals, At(10, 1), "Type"), "Crack");
    assert_string_equal(Get(Table_Zones, OnlyKey(&Landing.Rows, Table_Zones), "Pos"), "15.0 6.0");
    assert_string_equal(Get(Table_Weather, SINGLE_KEY, "Wind"), "1.0 -1.0");
    FreeLanding(&Landing);
    FreeRowSet(&Set);
}

TEST(RowsOfAddedTablesTurnAndAreDeleted) {
    level *Level = BuildCastle(CastleSchema());
    row_set Set = SelectCastle();
    landing Landing = {0};
    assert_true(MoveRows(&Writer, &Set, NULL, TurnWithin((cell_range){0}), &Landing));
    assert_string_equal(Get(Table_Decals, At(0, 1), "Tint"), "no row");
    assert_string_equal(Get(Table_Decals, At(-1, 0), "Tint"), "#102030");
    assert_string_equal(Get(Table_Zones, 4, "Pos"), "-6.0 5.0");
    assert_true(DeleteRows(&Writer, &Landing.Rows));
    assert_int_equal(CountRows(Level, Table_Waves), 0);
    assert_int_equal(CountRows(Level, Table_Decals), 0);
    assert_int_equal(CountRows(Level, Table_Zones), 0);
    RevertOpenStep(&History, Level);
    assert_string_equal(Get(Table_Waves, 7, "Guards"), "1 2");
    assert_string_equal(Get(Table_Decals, At(0, 1), "Tint"), "#102030");
    FreeLanding(&Landing);
    FreeRowSet(&Set);
}

#define CASTLE_TEXT \
    "//FORMAT Version\n2\n\n//CHUNKS X Y Type\n0 0 Stone\n\n" \
    "//ENTITIES Pos Dim Type ID\n0.0 0.0 1.0 1.0 Knight 1\n0.0 0.0 1.0 1.0 Knight 2\n\n" \
    "//PATROL ID Patrol\n1 3 18446744073709551615\n\n//KEYS ID Keys\n1 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16\n\n" \
    "//WAVES Waves.ID\n7\n\n//WAVES_DELAY Waves.ID Delay\n7 2.5\n\n//WAVES_LEADER Waves.ID Leader\n7 1\n\n" \
    "//WAVES_SPAWN Waves.ID Spawn\n7 1 9\n\n//WAVES_GUARDS Waves.ID Guards\n7 1 2\n\n" \
    "//DECALS Decals.X Decals.Y... Type\n0 1 Crack\n\n//DECALS_TINT Decals.X Decals.Y Tint\n0 1 #102030\n\n" \
    "//WEATHER_WIND Wind\n1.0 -1.0\n\n//ZONES Pos Zones.ID\n5.0 6.0 4\n\n//ZONES_LABEL Zones.ID Label\n4 \"Yard\"\n"

TEST(EveryTableGoesThroughTextAndBinary) {
    const schema *Schema = CastleSchema();
    const level *Level = BuildCastle(Schema);
    assert_string_equal(AsText(Level), CASTLE_TEXT);
    assert_string_equal(AsText(Open(Schema, Literal(CASTLE_TEXT)).Level), CASTLE_TEXT);
    assert_string_equal(AsText(Open(Schema, Encode(Level, BinaryFormat())).Level), CASTLE_TEXT);
}

TEST(ADiffNamesChangesToAddedTablesAndWideValues) {
    const schema *Schema = CastleSchema();
    const level *Old = BuildCastle(Schema), *New = BuildCastle(Schema);
    Set(Table_Waves, 7, "Spawn", "1 8");
    assert_true(EraseRow(&Writer, Table_Decals, At(0, 1)));
    level_diff Diff = DiffLevels(Old, New);
    remarks Lines = DescribeDiff(&Diff);
    assert_int_equal(Lines.List.Count, 2);
    assert_string_equal(Lines.List.Items[0].Message, "wave 7: Spawn went from 1 9 to 1 8");
    assert_string_equal(Lines.List.Items[1].Message, "1 decal at (0, 1) erased");
    FreeRemarks(&Lines);
    FreeDiff(&Diff);
}

TEST(AMergeTakesBothSidesChangesAndCanBeUndone) {
    const schema *Schema = CastleSchema();
    const level *Base = BuildCastle(Schema), *Theirs = BuildCastle(Schema);
    Set(Table_Waves, 7, "Spawn", "1 8");
    Add(Table_Decals, At(3, 3));
    level *Ours = BuildCastle(Schema);
    Set(Table_Waves, 7, "Counts", "1 2 3");
    EndStep();
    const char *BeforeMerge = AsText(Ours);
    merge_report Report = {0};
    assert_true(MergeLevels(&Writer, Base, Theirs, &Report));
    assert_string_equal(Get(Table_Waves, 7, "Spawn"), "1 8");
    assert_string_equal(Get(Table_Waves, 7, "Counts"), "1 2 3");
    assert_string_equal(Get(Table_Decals, At(3, 3), "Type"), "Moss");
    RevertOpenStep(&History, Ours);
    assert_string_equal(AsText(Ours), BeforeMerge);
    FreeRemarks(&Report.Warnings);
}

TEST(AChunkThatIsOnlyATypeIsPaintedFilledAndErased) {
    level *Level =
        Edit(Open(CastleSchema(), Literal("//CHUNKS X Y Type\n0 0 Grass\n0 1 Grass\n0 2 Stone\n")).Level);
    assert_null(LayoutOf(Level, Table_Chunks)->MainType);
    assert_true(CoverRegion(&Writer, (cell){0, 0}, GrowRange((cell_range){0}, 9), 100));
    assert_int_equal(Writer.Cells.Count, 2);
    assert_true(PaintChunkSet(&Writer, &Writer.Cells, Literal("Stone")));
    assert_true(EraseRow(&Writer, Table_Chunks, At(0, 2)));
    assert_contains(AsText(Level), "//CHUNKS X Y Type\n0 0 Stone\n0 1 Stone\n\n");
    RevertOpenStep(&History, Level);
    assert_contains(AsText(Level), "0 0 Grass\n0 1 Grass\n0 2 Stone\n");
}

// The castle's extensions, with tables that the test may change.
static table_definition *CopyTables(schema_extensions *Extensions) {
    *Extensions = CastleExtensions();
    table_definition *Tables = PushArray(TestArena(), table_definition, Extensions->TableCount);
    Extensions->Tables = memcpy(Tables, Extensions->Tables, Extensions->TableCount * sizeof(*Tables));
    return Tables;
}

static const schema *CastleWithTablesSwapped(void) {
    schema_extensions Extensions;
    table_definition *Tables = CopyTables(&Extensions), Waves = Tables[0];
    Tables[0] = Tables[1];
    Tables[1] = Waves;
    return ExtendedSchemaOf(DescribeCastle(), Extensions);
}

static const schema *CastleWithGuards(const char *Type) {
    schema_extensions Extensions;
    struct_definition *Wave = &CopyTables(&Extensions)->Struct;
    member_definition *Members = PushArray(TestArena(), member_definition, Wave->MemberCount);
    Wave->Members = memcpy(Members, Wave->Members, Wave->MemberCount * sizeof(*Members));
    Members[Wave->MemberCount - 1].Type = Type;
    Wave->Size += 8;
    return ExtendedSchemaOf(DescribeCastle(), Extensions);
}

TEST(EditsFindTheirTablesAfterTheTablesAreReordered) {
    BuildCastle(CastleSchema());
    text Edits = PushText(TestArena(), EditsOfStep(&History, 0));
    level *Level = Edit(Own(NewLevel(CastleWithTablesSwapped())));
    assert_true(ReplayEdits(&History, Level, Edits, &Writer.Problem));
    assert_string_equal(Get(Table_Decals, 7, "Spawn"), "1 9");
    assert_string_equal(Get(Table_Waves, At(0, 1), "Type"), "Crack");
}

TEST(AHistoryFollowsAnArrayThatGrowsButNotOneThatShrinks) {
    BuildCastle(CastleSchema());
    problem Problem;
    assert_true(AdaptHistory(&History, CastleWithGuards("entity_ref[4]"), &Problem));
    assert_false(AdaptHistory(&History, CastleWithGuards("entity_ref[1]"), &Problem));
    assert_string_equal(Problem.Text, "wave 7: Guards: 1 2 does not convert exactly to entity_ref[1]");
}

TEST(AHistoryIsRefusedIfOneOfItsTablesIsGone) {
    BuildCastle(CastleSchema());
    schema_extensions Extensions = CastleExtensions();
    Extensions.TableCount--;
    problem Problem;
    assert_false(AdaptHistory(&History, ExtendedSchemaOf(DescribeCastle(), Extensions), &Problem));
    assert_contains(Problem.Text, "a table that the game no longer has");
}

static const char *ProblemWith(schema_extensions Extensions) {
    schema Schema;
    game Game = DescribeCastle();
    problem Problem = {""};
    BuildExtendedSchema(&Schema, &Game, &Extensions, &Problem);
    FreeSchema(&Schema);
    return Format("%s", Problem.Text);
}

TEST(MistakesInAnAddedTableAreNamed) {
    schema_extensions Extensions;
    CopyTables(&Extensions)->Name = "Entities";
    assert_contains(ProblemWith(Extensions), "the table 'Entities': another table has that Name");
    CopyTables(&Extensions)->Noun = "zone";
    assert_contains(ProblemWith(Extensions), "the table 'zones': zone is also the Noun of waves");
    CopyTables(&Extensions)->Pos = "Delay";
    assert_contains(ProblemWith(Extensions), "wave's Pos must be a vector");
    CopyTables(&Extensions)[3].KeyKind = KeyKind_Cell;
    assert_contains(ProblemWith(Extensions), "zones: its roles do not fit its key");
}

TEST(AGameCannotUseAddedTypesWithoutTheExtensions) {
    assert_contains(ProblemWith((schema_extensions){0}), "the type 'span' is neither built in");
}
