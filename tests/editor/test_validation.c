// The game's Validate: where its findings show, and how little of a level it is called for.
#include "base/hash.h"
#include "cli/command_line.h"
#include "level/access/validation.h"
#include "level/spatial.h"
#include "support/driver.h"
#include "support/fort.h"

static struct { u32 Level, Entities, Chunks, Rows; } Calls;

static void ValidateThing(const tabula_check *Check, const fort_thing *Thing) {
    const fort_thing *Key = Thing->Type == Fort_Gate ? FindThing(Check->Level, Thing->Key) : NULL;
    u32 Here[2];
    if (Thing->Type == Fort_Gate && (!Key || Key->Type != Fort_Key))
        TabulaReport(Check, "Key", "a gate needs a key");
    if (Thing->Type == Fort_Knight && !FindChunk(Check->Level, Check->X, Check->Y))
        TabulaReportAt(Check, (tabula_place){"chunks", 0, Check->X, Check->Y}, NULL, "no floor under %u",
                       Check->ID);
    if (Thing->Type == Fort_Key && FindEntitiesInCell(Check->Level, Check->X, Check->Y, Here, 2) > 1)
        TabulaReport(Check, NULL, "it is hidden");
    const fort_wave *Wave = Thing->Wave ? TabulaFindRow(Check->Level, "waves", Thing->Wave) : NULL;
    if (Wave && Wave->Size > ((const fort_settings *)GetLevelSettings(Check->Level))->Lives)
        TabulaReportAt(Check, (tabula_place){.Table = "waves", .ID = Wave->ID}, "Size",
                       "%d are too many for %s", Wave->Size, GetString(Check->Level, Thing->Name));
}

static void ValidateFloor(const tabula_check *Check, const fort_chunk *Chunk) {
    static const s32 Steps[][2] = {{0, -1}, {0, 1}, {-1, 0}, {1, 0}};
    for (u32 Index = 0; Index < ArrayCount(Steps); Index++) {
        const fort_chunk *Next =
            FindFloor(Check->Level, Check->X + Steps[Index][0], Check->Y + Steps[Index][1]);
        if (Next && Chunk->Type == Floor_Moat && Next->Type == Floor_Stone)
            TabulaReport(Check, "Type", "it floods the stone at side %u", Index);
    }
}

static void ValidateFort(const tabula_check *Check) {
    const fort_wave *Wave = Check->Row;
    Calls.Level += Check->IsLevel != 0;
    Calls.Entities += Check->Entity != NULL;
    Calls.Chunks += Check->Chunk != NULL;
    Calls.Rows += Wave != NULL;
    if (Check->IsLevel && TabulaCountEntities(Check->Level, Fort_Knight) != 1)
        TabulaReport(Check, NULL, "%u knights", TabulaCountEntities(Check->Level, Fort_Knight));
    if (Check->IsLevel && TabulaListRows(Check->Level, "waves").Count > 2)
        TabulaReport(Check, NULL, "%u waves", TabulaListRows(Check->Level, "waves").Count);
    if (Check->Entity)
        ValidateThing(Check, (const fort_thing *)Check->Entity);
    if (Check->Chunk)
        ValidateFloor(Check, (const fort_chunk *)Check->Chunk);
    if (Wave && !FindEntity(Check->Level, Wave->Entrance))
        TabulaReport(Check, "Entrance", "a row of %s needs one", Check->Table);
}

static game FortWith(void (*Validate)(const tabula_check *Check)) {
    game Game = DescribeFort();
    Game.Validate = Validate;
    return Game;
}

static editor *StartFort(const char *Level) {
    return StartEditorAt(FortWith(ValidateFort), PutFile("a.omm", TextOf(Level)), 1280, 1000);
}

static const char *TakeCalls(void) {
    const char *Text = Format("%u level, %u entities, %u chunks, %u rows", Calls.Level, Calls.Entities,
                              Calls.Chunks, Calls.Rows);
    memset(&Calls, 0, sizeof(Calls));
    return Text;
}

TEST(FindingsAreCountedListedAndFollowUndo) {
    StartFort(FortLevel());
    assert_contains(Screen(), "No problems");
    Do("click-cell 3 1\nkey delete\ndrag-cell 0 0 0 3\nkey ctrl+m");
    assert_contains(Screen(), "2 problems");
    assert_contains(Screen(), "Problems/Gate 2: Key: a gate needs a key");
    assert_contains(Screen(), "Problems/chunk (0, 3): no floor under 1");
    Do("key ctrl+z\nkey ctrl+z");
    assert_lacks(Screen(), "a gate needs a key");
    assert_contains(Screen(), "No problems");
}

TEST(AClickOnAFindingGoesToItsPlace) {
    const char *Level = Replace(Replace(FortLevel(), "Key 3", "Knight 3"), "1 1 Stone Stone",
                                "9 9 Moat Moat\n9 8 Stone Stone");
    editor *Editor = StartFort(Format("%s//WAVES_SIZE Waves.ID Size\n7 4\n", Level));
    const document *Open = OpenDocument(&Editor->Board);
    Do("key ctrl+m\nclick \"Problems/Gate 2: Key: a gate needs a key\"");
    assert_int_equal(OnlySelectedEntity(Open), 2);
    Do("click \"Problems/chunk (9, 9): Type: it floods the stone at side 0\"");
    assert_true(IsSelected(Open, Table_Chunks, KeyOfCell((cell){9, 9})));
    Do("click \"Problems/wave 7: Size: 4 are too many for Bors\"");
    assert_true(IsSelected(Open, BUILT_IN_TABLE_COUNT, 7));
    Do("click \"Problems/the level: 2 knights\"");
    assert_contains(Screen(), "Inspector/Lives");
}

TEST(TheEditorCallsOnlyForWhatChanged) {
    TakeCalls();
    StartFort(Replace(FortLevel(), "Key\n2 3", "Key\n2 1"));
    Do("key ctrl+m");
    assert_string_equal(TakeCalls(), "1 level, 3 entities, 8 chunks, 1 rows");
    Do("click-cell 3 1\nframes 10");
    assert_string_equal(TakeCalls(), "0 level, 0 entities, 0 chunks, 0 rows");
    Do("drag-cell 3 1 3 0");
    assert_string_equal(TakeCalls(), "0 level, 1 entities, 0 chunks, 0 rows");
    assert_contains(Screen(), "a gate needs a key");
}

static void ValidateMore(const tabula_check *Check) {
    if (Check->Entity)
        TabulaReport(Check, NULL, "the new code dislikes it");
}

TEST(AReloadChecksWithTheNewCode) {
    StartFort(FortLevel());
    Do("click-cell 3 1\nkey delete");
    assert_contains(Screen(), "1 problem");
    ReloadWith(FortWith(ValidateMore));
    assert_contains(Do("frames 1\ndump-ui"), "2 problems");
    Do("key ctrl+z");
    assert_contains(Screen(), "3 problems");
}

// A level, with a validator that follows it.
static struct {
    history History;
    level_writer Writer;
    validator Validator;
    u64 Revision;
} Followed;

static void StopFollowing(void) {
    FreeHistory(&Followed.History);
    FreeWriter(&Followed.Writer);
    FreeValidator(&Followed.Validator);
}

static level_writer *BeginFollowing(void (*Validate)(const tabula_check *Check), s32 Side) {
    StopFollowing();
    AtTestEnd(StopFollowing);
    level *Level = Open(SchemaOf(FortWith(Validate)), TextOf(FortLevel())).Level;
    Followed.Writer = (level_writer){.Level = Level, .Random = 1};
    BuildEntityIndex(Level);
    for (s32 Cell = 0; Cell < Side * Side; Cell++) {
        assert_true(PaintChunk(&Followed.Writer, (cell){Cell / Side, Cell % Side}, Literal("Stone")));
        if (Cell % 20 == 19)
            CreateEntity(&Followed.Writer, Literal("Key"),
                         (v2){(r32)(10 + Cell % Side), (r32)(s32)(Cell / Side)});
    }
    Followed.Writer.History = &Followed.History;
    ValidateAllRows(&Followed.Validator, Level);
    Followed.Revision = Level->Revision;
    TakeCalls();
    return &Followed.Writer;
}

static const char *CatchUp(void) {
    change_walk Changes;
    assert_true(BeginChanges(Followed.Writer.Level, Followed.Revision, &Changes));
    ValidateChangedRows(&Followed.Validator, Followed.Writer.Level, Changes);
    Followed.Revision = Followed.Writer.Level->Revision;
    return TakeCalls();
}

static const char *CallsAfterSetting(table_id Table, u64 Key, const char *Member, const char *Value) {
    assert_true(RecordValue(&Followed.Writer, Table, Key, TextOf(Member), TextOf(Value)));
    return CatchUp();
}

TEST(AnEditToABigLevelCallsOnlyItsReaders) {
    level_writer *Writer = BeginFollowing(ValidateFort, 192);
    assert_string_equal(CallsAfterSetting(Table_Entities, 1, "Health", "5"),
                        "0 level, 1 entities, 0 chunks, 0 rows");
    // The gate reads its key, and the wave reads the gate.
    assert_string_equal(CallsAfterSetting(Table_Entities, 3, "Health", "5"),
                        "0 level, 2 entities, 0 chunks, 0 rows");
    assert_string_equal(CallsAfterSetting(Table_Entities, 2, "Health", "5"),
                        "0 level, 1 entities, 0 chunks, 1 rows");
    assert_string_equal(CallsAfterSetting(Table_Settings, SINGLE_KEY, "Lives", "5"),
                        "1 level, 1 entities, 0 chunks, 0 rows");
    assert_string_equal(CallsAfterSetting(BUILT_IN_TABLE_COUNT, 7, "Size", "1"),
                        "0 level, 1 entities, 0 chunks, 1 rows");
    assert_string_equal(CallsAfterSetting(Table_Chunks, KeyOfCell((cell){100, 100}), "Type", "Moat"),
                        "0 level, 0 entities, 192 chunks, 0 rows");
    assert_int_equal(Followed.Validator.Count, 4);

    // The key notices who enters its cell, and the level notices the count of knights, but not that of gates.
    assert_string_equal(CallsAfterSetting(Table_Entities, 1, "Pos", "3 1"),
                        "0 level, 2 entities, 0 chunks, 0 rows");
    u32 Gate = CreateEntity(Writer, Literal("Gate"), (v2){-5, -5});
    assert_string_equal(CatchUp(), "0 level, 1 entities, 0 chunks, 0 rows");
    assert_string_equal(CallsAfterSetting(Table_Entities, Gate, "Type", "Knight"),
                        "1 level, 1 entities, 0 chunks, 0 rows");
    AddBlankRow(Writer, BUILT_IN_TABLE_COUNT);
    assert_string_equal(CatchUp(), "1 level, 0 entities, 0 chunks, 1 rows");
}

static void ValidateChunksOnly(const tabula_check *Check) {
    if (Check->Chunk)
        ValidateFloor(Check, (const fort_chunk *)Check->Chunk);
}

TEST(ChunksShareTheirRecordsOfReads) {
    BeginFollowing(ValidateChunksOnly, 192);
    assert_in_range(Followed.Validator.Reads.Records.Count * sizeof(read_record), 1, 192 * 192 * 4);
    for (u32 Round = 0; Round < 20; Round++)
        CallsAfterSetting(Table_Chunks, KeyOfCell((cell){100, 100}), "Height", Format("%u", 1 + Round % 2));
    assert_in_range(Followed.Validator.Reads.Records.Count * sizeof(read_record), 1, 192 * 192 * 4);
}

TEST(AGameWithoutValidateTracksNothing) {
    level_writer *Writer = BeginFollowing(NULL, 8);
    CallsAfterSetting(Table_Entities, 1, "Health", "5");
    assert_null(Followed.Validator.Reads.Records.Items);
    assert_false(Writer->Level->Index.CountsTypes);
}

static void SumAllHealth(const tabula_check *Check) {
    tabula_id_list All = Check->IsLevel ? TabulaListEntities(Check->Level) : (tabula_id_list){0};
    s32 Sum = 0;
    for (u32 Index = 0; Index < All.Count; Index++)
        Sum += FindThing(Check->Level, All.IDs[Index])->Health;
    if (Sum)
        TabulaReport(Check, NULL, "%d in all", Sum);
}

TEST(ARuleThatReadsEverythingIsFollowedInLittleMemory) {
    level_writer *Writer = BeginFollowing(SumAllHealth, 100);
    tabula_id_list All = TabulaListEntities(Writer->Level);
    assert_true(All.Count > 500);
    assert_in_range(Followed.Validator.Reads.Records.Count, 1, 4);
    CallsAfterSetting(Table_Entities, All.IDs[All.Count - 1], "Health", "5");
    assert_int_equal(Followed.Validator.Count, 1);
}

static const char *Spell(findings Findings) {
    buffer Lines = {0};
    ForEach(const finding, Finding, &Findings.List)
        AppendFormat(&Lines, "%s\n", Finding->Message);
    const char *Text = Format("%s%u in all", BufferString(&Lines), Findings.Count);
    FreeBuffer(&Lines);
    FreeFindings(&Findings);
    return Text;
}

static const char *SpellFollowed(u32 Most) {
    findings Findings = {0};
    ListValidated(&Followed.Validator, Followed.Writer.Level, Most, &Findings);
    return Spell(Findings);
}

// The cells lie around a border between batches, and close enough together for rows to meet.
static void EditFortAtRandom(level_writer *Writer, u64 *Random) {
    cell Cell = {(s32)(NextRandom(Random) % 3), (s32)(NextRandom(Random) % 4) - 2};
    tabula_id_list Things = TabulaListEntities(Writer->Level);
    u32 ID = Things.Count ? Things.IDs[NextRandom(Random) % Things.Count] : 0;
    u64 Choice = NextRandom(Random) % 10;
    if (Choice < 2)
        PaintChunk(Writer, Cell, Choice ? Literal("Moat") : Literal("Stone"));
    else if (Choice == 2)
        EraseRow(Writer, Table_Chunks, KeyOfCell(Cell));
    else if (Choice < 5 && ID)
        MoveEntity(Writer, ID, (v2){(r32)Cell.X, (r32)Cell.Y});
    else if (Choice < 9)
        EditAtRandom(Writer, Random);
    else
        SeekHistory(Writer->History, Writer->Level,
                    (u32)(NextRandom(Random) % (Writer->History->Steps.Count + 1)));
    CloseStep(Writer->History, Literal("Random"));
}

TEST(FollowedFindingsAreThoseOfAFreshCheck) {
    u32 FindingsSeen = 0;
    for (u64 Seed = 1; Seed <= 12; Seed++) {
        level_writer *Writer = BeginFollowing(ValidateFort, 0);
        u64 Random = Seed;
        for (u32 Round = 0; Round < 120; Round++) {
            for (u32 Left = 1 + Round % 3; Left; Left--)
                EditFortAtRandom(Writer, &Random);
            CatchUp();
            assert_string_equal(SpellFollowed(MAX_FINDINGS), Spell(ValidateLevel(Writer->Level)));
            FindingsSeen += Followed.Validator.Count;
        }
        level *Reopened = Open(Writer->Level->Schema, TextOf(AsText(Writer->Level))).Level;
        assert_string_equal(SpellFollowed(MAX_FINDINGS), Spell(ValidateLevel(Reopened)));
    }
    assert_true(FindingsSeen > 2000);
}

static void ComplainAtLength(const tabula_check *Check) {
    if (Check->Chunk)
        TabulaReport(Check, NULL, "%0200d", Check->X);
}

TEST(TextsThatWereNotKeptAreFetchedWhenListed) {
    level_writer *Writer = BeginFollowing(ComplainAtLength, 128);
    assert_int_equal(Followed.Validator.Count, 128 * 128);
    assert_in_range(Followed.Validator.TextSize, 1, 128 * 128 * 200 / 2);
    assert_true(PaintChunk(Writer, (cell){-9, 0}, Literal("Moat")));
    CatchUp();
    assert_string_equal(SpellFollowed(1), Format("chunk (-9, 0): %0200d\n%u in all", -9, 128 * 128 + 1));
}

static buffer Printed;

static void KeepPrinted(text Text) {
    AppendText(&Printed, Text);
}

// Returns the exit status, and then what was printed.
static const char *RunWith(void (*Validate)(const tabula_check *Check), const char **Arguments, int Count) {
    const platform_api *Real = Platform();
    platform_api Api = *Real;
    Api.Print = Api.PrintError = KeepPrinted;
    const schema *Schema = SchemaOf(FortWith(Validate));
    UsePlatform(&Api);
    int Status = ReadCommandLine(Schema, Count, Arguments).ExitStatus;
    UsePlatform(Real);
    const char *Result = Format("status %d\n%s", Status, BufferString(&Printed));
    FreeBuffer(&Printed);
    return Result;
}

static const char *CheckWith(void (*Validate)(const tabula_check *Check), const char *Level) {
    return RunWith(Validate, (const char *[]){"check", PutFile("a.omm", TextOf(Level))}, 2);
}

TEST(ALevelWithTheGamesFindingsIsNotShipped) {
    const char *Arguments[] = {"pack", "data", "out"};
    PutFile("data/a.omm", TextOf(Replace(FortLevel(), "3 1 Key 3", "3 1 Gate 3")));
    const char *Output = RunWith(ValidateFort, Arguments, 3);
    assert_contains(Output, "status 1\n");
    assert_contains(Output, "a.omm: warning: Gate 2: Key: a gate needs a key\n");
    PutFile("data/a.omm", TextOf(FortLevel()));
    assert_contains(RunWith(ValidateFort, Arguments, 3), "status 0\n");
}

TEST(CheckFailsOnTheGamesFindings) {
    assert_contains(CheckWith(ValidateFort, FortLevel()), "status 0\n");
    const char *Output = CheckWith(ValidateFort, Replace(FortLevel(), "3 1 Key 3", "3 1 Gate 3"));
    assert_contains(Output, "status 1\n");
    assert_contains(Output, "a.omm: warning: Gate 2: Key: a gate needs a key\n");
    assert_contains(Output, "a.omm: warning: Gate 3: Key: a gate needs a key\n");
}

static void WarnOften(const tabula_check *Check) {
    for (u32 Left = Check->IsLevel ? 2 * MAX_FINDINGS : 0; Left; Left--)
        TabulaWarnAt(Check, (tabula_place){"entities", .ID = 2}, "Key", "it is rusty");
    if (Check->Entity && Check->ID == 3 && Check->X == 0)
        TabulaReport(Check, NULL, "it is lost");
}

TEST(TheGamesWarningsFailOnlyAStrictCheck) {
    const char *Output = CheckWith(WarnOften, FortLevel());
    assert_contains(Output, "status 0\n");
    assert_contains(Output, "a.omm: warning: Gate 2: Key: it is rusty\n");
    assert_contains(RunWith(WarnOften, (const char *[]){"check", "--strict", "a.omm"}, 3), "status 1\n");
    assert_contains(CheckWith(WarnOften, Replace(FortLevel(), "3 1 Key 3", "0 1 Key 3")), "status 1\n");
    PutFile("data/a.omm", TextOf(FortLevel()));
    assert_contains(RunWith(WarnOften, (const char *[]){"pack", "data", "out"}, 3), "status 0\n");
}

static void ReportOddly(const tabula_check *Check) {
    if (Check->IsLevel) {
        TabulaReport(Check, "A\nB", "%s", "\x1b[2J%s\n\xFF é\n");
        TabulaReportAt(Check, (tabula_place){.Table = "wave"}, NULL, "lost");
    }
    if (Check->Entity)
        TabulaReportAt(Check, (tabula_place){0}, NULL, "saw %u", Check->ID);
    for (u32 Left = Check->Row ? 5000 : 0; Left; Left--)
        TabulaReport(Check, NULL, "again");
}

TEST(TheGamesTextStaysText) {
    const char *Output = CheckWith(ReportOddly, Replace(FortLevel(), "Key 3", "Dragon 3"));
    assert_contains(Output, "the level: A\\x0aB: \\x1b[2J%s\\x0a\\xff é\n");
    assert_contains(Output, "the level: lost (reported for a table \"wave\", which the game lacks)\n");
    assert_contains(Output, "the level: saw 2\n");
    assert_lacks(Output, "saw 3");
    assert_contains(Output, Format("and %u more warnings", 5004 - MAX_DIAGNOSTICS));
}
