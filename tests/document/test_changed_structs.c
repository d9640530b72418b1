// A document, with its history and its journal, goes from one version of a game's structs to another.
#include "document/document_list.h"
#include "document/saving.h"
#include "document/selection.h"
#include "format/io/saving.h"
#include "host/io/io.h"
#include "play/playtest.h"
#include "support/random_edits.h"
#include "support/random_games.h"
#include "support/variants.h"

#define ONE_BIRD "//ENTITIES Pos Type ID\n0 0 Bird 1\n"
#define With(...) VariantSchema(.Entity = {__VA_ARGS__})
#define WithItems(...) VariantSchema(.Entity = {ROW("list_of(item)", "V")}, .Item = {__VA_ARGS__})
#define NEW ROW("int", "New")
#define OLD ROW("int", "Old")

static document *Document;
static level_writer Writer;
static journals Journals;

static void FreeTheDocument(void) {
    FreeDocument(Document);
    Document = NULL;
    FreeWriter(&Writer);
    FreeBuffers(&Journals.Path, &Journals.Record);
    ReleaseInstance();
}

static void Adopt(document *New) {
    FreeDocument(Document);
    FreeWriter(&Writer);
    Document = New;
    Document->Journals = &Journals;
    Writer = (level_writer){.Level = New->Level, .History = &New->History};
}

static void Start(const schema *Schema, const char *Text) {
    diagnostics Diagnostics = {0};
    AtTestEnd(FreeTheDocument);
    document *New = NewDocument(Schema, TextOf(PutFile("a.omm", TextOf(Text))));
    assert_true(LoadDocument(New, &Diagnostics));
    FreeDiagnostics(&Diagnostics);
    Adopt(New);
}

// Returns the notice or, if the reload is refused, the error.
static const char *Reload(const schema *Schema) {
    buffer Bytes = {0}, Notice = {0};
    diagnostics Diagnostics = {0};
    SyncMemberTypes(&(snapshot){.Out = &Bytes}, Document->Level->Schema);
    WriteDocument(&(snapshot){.Out = &Bytes}, "Document", Document);
    snapshot In = {.In = BufferText(&Bytes)};
    document *New = RestoreDocument(Schema, FindRecord(&In, "Document"), SyncMemberTypes(&In, Schema),
                                    &Notice, &Diagnostics);
    const char *Result =
        New ? Format("%s", BufferString(&Notice)) : Format("refused: %s", FirstError(&Diagnostics)->Message);
    if (New)
        Adopt(New);
    FreeBuffers(&Bytes, &Notice);
    FreeDiagnostics(&Diagnostics);
    return Result;
}

// Replaces the document with the one in its journal. Returns the error, or "".
static const char *Recover(const schema *Schema) {
    diagnostics Diagnostics = {0};
    document *New =
        LoadJournal(Schema, Format("%s", JournalPath(&Journals, Document->Journal.Number)), &Diagnostics);
    const char *Result = New ? "" : Format("%s", FirstError(&Diagnostics)->Message);
    if (New)
        Adopt(New);
    FreeDiagnostics(&Diagnostics);
    return Result;
}

static void Commit(b32 Ok) {
    assert_string_equal(Ok ? "" : Writer.Problem.Text, "");
    assert_true(CommitStep(Document, Literal("Step")));
}

static void Set(const char *Name, const char *Value) {
    Commit(RecordValue(&Writer, Table_Entities, 1, TextOf(Name), TextOf(Value)));
}

static const member *TheMember(void) {
    return FindMember(LayoutOf(Document->Level, Table_Entities), Literal("V"));
}

#define Expect(Name, Value) assert_string_equal(ValueIn(Document->Level, Table_Entities, 1, Name), Value)

// Values are those of V from the first step of the history to the last, and end with a null.
static void ExpectHistory(const char *const *Values) {
    u32 Done = Document->History.Done, Count = 0;
    while (Values[Count])
        Count++;
    assert_int_equal(Document->History.Steps.Count, Count - 1);
    for (u32 Visit = 0; Visit < 2 * Count; Visit++) {
        u32 Step = Visit < Count ? Count - 1 - Visit : Visit - Count;
        SeekHistory(&Document->History, Document->Level, Step);
        Expect("V", Values[Step]);
    }
    SeekHistory(&Document->History, Document->Level, Done);
}

#define ExpectSteps(...) ExpectHistory((const char *[]){__VA_ARGS__, NULL})

TEST(ValuesAndTheirHistorySurviveEachChangeThatHoldsThem) {
    static const struct {
        member_definition From, To;
        const char *First, *Second, *Results[4];
    } Cases[] = {
        {ROW("int[2]", "V"), ROW("int[3]", "V"), "1 2", "3 4", {"0 0 0", "1 2 0", "3 4 0"}},
        {ROW("int[3]", "V"), ROW("int[2]", "V"), "1 2", "3", {"0 0", "1 2", "3 0"}},
        {ROW("list_of(int)", "V"), ROW("u8[2]", "V", .CountMember = "N"), "1 0", "3", {"", "1 0", "3"}},
        {ROW("u8[2]", "V", .CountMember = "N"),
         ROW("list_of(float)", "V"),
         "1 0",
         "3",
         {"", "1.0 0.0", "3.0"}},
        {ROW("u8[2]", "V", .CountMember = "N"),
         ROW("u8[9]", "V", .CountMember = "N"),
         "1 2",
         "3",
         {"", "1 2", "3"}},
        {ROW("string", "V"), ROW("char[4]", "V"), "abc", "d e", {"\"\"", "\"abc\"", "\"d e\""}},
        {ROW("char[4]", "V"), ROW("string", "V"), "abc", "d e", {"\"\"", "\"abc\"", "\"d e\""}},
        {ROW("int", "V"), ROW("float", "V"), "-5", "6", {"0.0", "-5.0", "6.0"}},
        {ROW("float", "V"), ROW("int", "V"), "-5", "6", {"0", "-5", "6"}},
        {ROW("float", "V"), ROW("double", "V"), "0.1", "6", {"0.0", "0.1", "6.0"}},
        {ROW("b32", "V"), ROW("bool", "V"), "1", "0", {"0", "1", "0"}},
    };
    for (u32 Index = 0; Index < ArrayCount(Cases); Index++) {
        Start(With(Cases[Index].From, ROW("int", "N")), ONE_BIRD);
        Set("V", Cases[Index].First);
        Set("V", Cases[Index].Second);
        assert_string_equal(Reload(With(Cases[Index].To, ROW("int", "N"))), "");
        ExpectHistory(Cases[Index].Results);
    }
}

TEST(AChangeThatWouldCutAValueIsRefusedWithItsRow) {
    Start(With(ROW("int[3]", "V"), ROW("string", "Name")), ONE_BIRD);
    Set("V", "1 2 3");
    Set("Name", "four");
    assert_contains(Reload(With(ROW("int[2]", "V"), ROW("string", "Name"))),
                    "refused: column V: Bird 1: 1 2 3");
    assert_contains(Reload(With(ROW("int[3]", "V"), ROW("char[4]", "Name"))),
                    "refused: column Name: Bird 1: ");
}

TEST(AMemberMovesIntoANestedStructByItsFormerName) {
    Start(With(ROW("int", "V")), ONE_BIRD);
    Set("V", "5");
    assert_string_equal(Reload(With(ROW("float", "Timer.Period", .FormerName = "V"))), "");
    assert_string_equal(
        Reload(VariantSchema(.Entity = {ROW("item", "Timer")}, .Item = {ROW("float", "Period")})), "");
    Expect("Timer.Period", "5.0");
    MoveInHistory(Document, 0);
    Expect("Timer.Period", "0.0");
}

TEST(TheHistoryIsCutWhereItNoLongerFits) {
    Start(With(ROW("int", "V")), ONE_BIRD);
    const char *Values[] = {"1", "300", "2", "3", "4", "-1"};
    for (u32 Index = 0; Index < ArrayCount(Values); Index++)
        Set("V", Values[Index]);
    MoveInHistory(Document, 4);
    assert_string_equal(Reload(With(ROW("u8", "V"))),
                        "a.omm: forgot 4 undo steps, because in the undo history, entity 1: V: 300 does not "
                        "convert exactly to u8\n");
    Expect("V", "3");
    ExpectSteps("2", "3", "4");
    MoveInHistory(Document, 0);
    assert_true(IsUnsaved(Document));
    MaintainJournal(Document, false);
    assert_string_equal(Recover(Document->Level->Schema), "");
    ExpectSteps("2", "3", "4");
}

TEST(ACutHistoryStillKnowsItsSavedStepAndItsMerges) {
    Start(With(ROW("int", "V")), ONE_BIRD);
    Set("V", "300");
    Set("V", "2");
    AddBaseLevel(Document, Document->Level, 11, 0);
    assert_true(RecordValue(&Writer, Table_Entities, 1, Literal("V"), Literal("3")));
    CommitStep(Document, Literal(MERGE_STEP_LABEL));
    AddBaseLevel(Document, Document->Level, 22, 3);
    Document->History.SavedAt = 3;
    assert_contains(Reload(With(ROW("u8", "V"))), "forgot 2 undo steps");
    assert_false(IsUnsaved(Document));
    FollowBaseLevel(Document);
    assert_int_equal(Document->Disk.Hash, 22);
    MoveInHistory(Document, 0);
    FollowBaseLevel(Document);
    assert_int_equal(Document->Disk.Hash, 11);
}

TEST(AGestureThatNoLongerFitsRefusesTheReload) {
    Start(With(ROW("int", "V")), ONE_BIRD "//V ID V\n1 300\n");
    assert_true(RecordValue(&Writer, Table_Entities, 1, Literal("V"), Literal("3")));
    assert_contains(Reload(With(ROW("u8", "V"))), "refused: in the undo history, entity 1: V: 300");
}

TEST(ANarrowerIDCutsTheHistoryOfRowsThatItCannotName) {
    Start(With(ROW("int", "V")), ONE_BIRD "1 1 Rock 700\n");
    const schema *Narrow = VariantSchema(.ID = "u8", .Entity = {ROW("int", "V")});
    assert_contains(Reload(Narrow), "the ID 700 is out of range (1 to 255)");
    Commit(DeleteEntities(&Writer, &(u32){700}, 1));
    Set("V", "1");
    assert_contains(Reload(Narrow), "forgot 1 undo step,");
    ExpectSteps("0", "1");
}

TEST(APlaytestStartsItsTimelineAnewAfterACut) {
    Start(With(ROW("int", "V")), ONE_BIRD);
    playtest Playtest = {0};
    const char *Values[] = {"300", "1", "2"};
    for (u32 Index = 0; Index < ArrayCount(Values); Index++) {
        Set("V", Values[Index]);
        PushItem(&Playtest.Moments, (moment){Index + 1, .Outcome = Play_Going});
    }
    Reload(With(ROW("u8", "V")));
    BeginPlaytest(&Playtest, Document->Level, &Document->History, NULL);
    assert_int_equal(PresentMoment(&Playtest), 0);
    assert_int_equal(ElapsedMoments(&Playtest), 2);
    FreePlaytest(&Playtest);
}

TEST(AnItemsMemberIsKeptThroughEditsAndComesBackWithItsHistory) {
    Start(WithItems(NEW, OLD), ONE_BIRD);
    Set("V", "{ Old: 1 } { New: 5 Old: 2 }");
    Set("V", "{ Old: 1 } { New: 5 Old: 3 } { }");
    assert_contains(Reload(WithItems(NEW)), "unknown entity member V.Old: kept");
    Expect("V.Old", "{ Old: 1 } { Old: 3 } { }");
    MoveInHistory(Document, 1);
    Expect("V.Old", "{ Old: 1 } { Old: 2 }");
    MoveInHistory(Document, 2);
    Commit(SpliceList(&Writer, Table_Entities, 1, TheMember(), 0, 0, Literal("{ New: 7 }")));
    Commit(MoveListItem(&Writer, Table_Entities, 1, TheMember(), 1, 3));
    Commit(SpliceList(&Writer, Table_Entities, 1, TheMember(), 1, 1, Literal("{ New: 6 }")));
    Commit(RemoveItem(&Writer, Table_Entities, 1, TheMember(), 2));
    assert_true(SetValue(&Writer, Table_Entities, 1, TheMember(), Literal("{ New: 7 } { New: 6 } { }")));
    assert_false(CommitStep(Document, Literal("Nothing")));
    assert_string_equal(Reload(WithItems(OLD, NEW)), "");
    ExpectSteps("", "{ Old: 1 } { Old: 2 New: 5 }", "{ Old: 1 } { Old: 3 New: 5 } { }",
                "{ New: 7 } { Old: 1 } { Old: 3 New: 5 } { }", "{ New: 7 } { Old: 3 New: 5 } { } { Old: 1 }",
                "{ New: 7 } { Old: 3 New: 6 } { } { Old: 1 }", "{ New: 7 } { Old: 3 New: 6 } { Old: 1 }");
    assert_lacks(AsText(Document->Level), "V.Old");
}

TEST(ARowThatWasDeletedMeanwhileGetsItsItemsMemberBack) {
    Start(WithItems(NEW), ONE_BIRD "//V ID V\n1 { Old: 1 } { New: 2 }\n");
    Commit(DeleteEntities(&Writer, &(u32){1}, 1));
    Reload(WithItems(NEW, OLD));
    MoveInHistory(Document, 0);
    Expect("V", "{ Old: 1 } { New: 2 }");
    assert_lacks(AsText(Document->Level), "V.Old");
}

TEST(AnItemsMemberIsKeptByEveryFormat) {
    const schema *Full =
        VariantSchema(.Entity = {ROW("list_of(item)", "V")}, .Item = {ROW("list_of(part)", "Parts"), OLD},
                      .Part = {NEW, ROW("string", "Say")});
    const schema *Bare = VariantSchema(.Entity = {ROW("list_of(item)", "V")},
                                       .Item = {ROW("list_of(part)", "Parts")}, .Part = {NEW});
    const char *Text = AsText(
        Open(Full, Literal(ONE_BIRD "//V ID V\n1 { } { Parts: { New: 1 } { Say: \"} // x\" } Old: 2 }\n"))
            .Level);
    opened_level Lacking = Open(Bare, TextOf(Text));
    assert_contains(Lacking.Messages, "unknown member V.Parts.Say: kept");
    assert_int_equal(Lacking.Warnings, 2);
    const char *Paths[] = {"b.omm", "b.bin", "b/"};
    for (u32 Index = 0; Index < ArrayCount(Paths); Index++) {
        diagnostics Diagnostics = {0};
        const char *Path = InSandbox(Paths[Index]);
        assert_true(SaveLevelAt(Lacking.Level, (level_address){Path, 0}, GuessFormatOfPath(Path),
                                Enums_AsNames, &Diagnostics));
        level *Back = LoadLevel(Full, Path, &Diagnostics).Level;
        assert_int_equal(Diagnostics.List.Count, 0);
        assert_string_equal(AsText(Back), Text);
        FreeLevel(Back);
    }
}

TEST(AnItemsMemberThatReturnsWithAnotherTypeStaysKept) {
    Start(WithItems(NEW), ONE_BIRD "//V ID V\n1 { Old: 300 }\n");
    Reload(WithItems(NEW, ROW("u8", "Old")));
    Expect("V.Old", "{ Old: 300 }");
    assert_contains(Open(Document->Level->Schema, TextOf(AsText(Document->Level))).Messages,
                    "Bird 1: V.Old is kept, but the game cannot use it: Old: 300 is out of range");
    Reload(WithItems(NEW, OLD));
    Expect("V", "{ Old: 300 }");
}

TEST(AnItemsMemberIsRenamedAndRetypedInTheHistoryToo) {
    Start(WithItems(OLD), ONE_BIRD);
    Set("V", "{ Old: 1 }");
    Set("V", "{ Old: 2 }");
    assert_string_equal(Reload(WithItems(ROW("float", "New", .FormerName = "Old"))), "");
    assert_string_equal(Reload(WithItems(ROW("float", "New"))), "");
    ExpectSteps("", "{ New: 1.0 }", "{ New: 2.0 }");
    Set("V", "{ New: 2.5 }");
    assert_contains(Reload(WithItems(NEW)), "refused: column V: Bird 1: ");
}

TEST(AJournalIsRecoveredWithChangedItems) {
    Start(WithItems(NEW, OLD), ONE_BIRD);
    Set("V", "{ Old: 1 }");
    Set("V", "{ New: 4 } { Old: 2 }");
    assert_string_equal(Recover(WithItems(NEW)), "");
    Expect("V.Old", "{ } { Old: 2 }");
    Commit(RemoveItem(&Writer, Table_Entities, 1, TheMember(), 0));
    Commit(SpliceList(&Writer, Table_Entities, 1, TheMember(), 0, 0, Literal("{ New: 9 }")));
    assert_string_equal(Recover(WithItems(NEW, OLD)), "");
    ExpectSteps("", "{ Old: 1 }", "{ New: 4 } { Old: 2 }", "{ Old: 2 }", "{ New: 9 } { Old: 2 }");
}

TEST(AJournalIsRecoveredWithoutItsOldestStepsUnlessItNeedsThem) {
    Start(With(ROW("int", "V")), ONE_BIRD);
    Set("V", "300");
    Set("V", "1");
    UpdateJournal(Document, Journal_Document);
    Set("V", "2");
    Set("V", "3");
    MoveInHistory(Document, 3);
    const schema *Narrow = With(ROW("u8", "V"));
    text Journal = GetFile(Format("%s", JournalPath(&Journals, Document->Journal.Number)));
    MoveInHistory(Document, 1);
    assert_contains(Recover(Narrow), "V: 300 does not convert exactly to u8");
    assert_true(
        Platform()->Files.Write(JournalPath(&Journals, Document->Journal.Number), Journal, &(problem){""}));
    assert_string_equal(Recover(Narrow), "");
    assert_contains(BufferString(&Document->Warnings), "forgot 2 undo steps");
    Expect("V", "2");
    ExpectSteps("1", "2", "3");
}

TEST(TablesComeAndGoWithTheirRowsAndTheSelection) {
    const schema *Tasks =
        VariantSchema(.Entity = {ROW("int", "V"), ROW("ref_to(tasks)", "Task")}, .Task = {NEW});
    Start(With(ROW("int", "V")), ONE_BIRD);
    Set("V", "1");
    assert_string_equal(Reload(Tasks), "");
    Commit(RecordRow(&Writer, Edit_AddRow, 3, 7) && RecordValue(&Writer, 3, 7, Literal("New"), Literal("5")));
    Set("Task", "7");
    SelectOnly(Document, 3, 7);
    assert_string_equal(Reload(VariantSchema(.Entity = {ROW("int", "V"), ROW("ref_to(tasks)", "Task")},
                                             .Note = {OLD}, .Task = {NEW})),
                        "");
    assert_true(IsSelected(Document, 4, 7));
    assert_int_equal(CountSelected(Document, 3), 0);
    ExpectSteps("0", "1", "1", "1");
    const char *Text = AsText(Document->Level), *Notice = Reload(With(ROW("int", "V")));
    assert_contains(Notice, "forgot 2 undo steps");
    assert_contains(Notice, "unknown table TASKS: kept");
    Set("V", "2");
    assert_string_equal(Reload(Tasks), "");
    MoveInHistory(Document, 1);
    assert_string_equal(AsText(Document->Level), Text);
    MoveInHistory(Document, 0);
    Expect("Task", "0");
}

static void ExpectFreshMirrors(const level *Level) {
    for (const level_table *Table = Level->Tables; Table < Level->Tables + Level->TableCount; Table++) {
        u8 *Copy = PushBytes(TestArena(), Table->Layout->Size);
        for (row_walk Walk = BeginUnorderedWalk(&Table->Rows); NextRow(&Walk);) {
            MirrorToStruct(Table->Layout, memcpy(Copy, Walk.Row, Table->Layout->Size));
            assert_memory_equal(Copy, Walk.Row, Table->Layout->Size);
        }
    }
}

static void ExpectSameValues(const level *Wanted, const level *Level, u64 Seed) {
    for (table_id Table = 0; Table < Level->TableCount; Table++) {
        assert_int_equal(CountRows(Level, Table), CountRows(Wanted, Table));
        for (row_walk Walk = BeginUnorderedWalk(&Level->Tables[Table].Rows); NextRow(&Walk);) {
            ForEachMember(Member, LayoutOf(Level, Table)) {
                const char *Name = Member->Name.Data, *Value = ValueIn(Wanted, Table, Walk.Key, Name);
                if (IsSaved(Member) && !DoStringsMatch(Value, ValueIn(Level, Table, Walk.Key, Name)))
                    fail_msg("seed %u: %s is %s, not %s", (u32)Seed, Name,
                             ValueIn(Level, Table, Walk.Key, Name), Value);
            }
        }
    }
}

// Each state of the history, as the new game would load it from a file, is what undo and redo reach.
TEST(AHistoryMeansTheSameToARandomlyChangedGame) {
    enum { SEEDS = 60, STEPS = 40 };
    u32 StatesCompared = 0;
    for (u64 Seed = 0; Seed < SEEDS; Seed++) {
        Start(SchemaOf(RandomGame(TestArena(), Seed)), "//CHUNKS X Y Type\n");
        text States[STEPS + 1] = {Encode(Document->Level, BinaryFormat())};
        for (u64 Step = 0, Random = Seed; Step < STEPS; Step++) {
            EditAtRandom(&Writer, &Random);
            ExpectFreshMirrors(Document->Level);
            States[Document->History.Done] = Encode(Document->Level, BinaryFormat());
        }
        u32 DoneBefore = Document->History.Done;
        const schema *Changed = SchemaOf(ChangedRandomGame(TestArena(), Seed, Seed));
        if (StartsWith(TextOf(Reload(Changed)), Literal("refused")))
            continue;
        u32 Done = Document->History.Done, End = Document->History.Steps.Count;
        for (u32 Visit = 0; Visit <= Done + End; Visit++, StatesCompared++) {
            u32 Step = Visit <= Done ? Done - Visit : Visit - Done;
            SeekHistory(&Document->History, Document->Level, Step);
            ExpectFreshMirrors(Document->Level);
            ExpectSameValues(Open(Changed, States[DoneBefore - Done + Step]).Level, Document->Level, Seed);
        }
    }
    assert_in_range(StatesCompared, SEEDS * STEPS / 4, UINT32_MAX);
}
