// Edits of many chunks at once against the same done cell by cell, and what else a big level does otherwise.
#include "base/hash.h"
#include "document/journal.h"
#include "level/conflict.h"
#include "level/editing/operations.h"
#include "support/driver.h"
#include "support/programs.h"

#define SIDE \
    200 // Of the square that the model covers. Its middle is the origin, where the row store's strips meet.

// The text of each chunk's members, or null.
typedef struct {
    const char *Cells[SIDE][SIDE];
} model;

static const char **CellOf(model *Model, cell Cell) {
    assert_true(RangeContains(GrowRange((cell_range){0}, SIDE / 2 - 1), Cell));
    return &Model->Cells[Cell.X + SIDE / 2][Cell.Y + SIDE / 2];
}

static model *ModelOf(const level *Level) {
    static const char *const Members[] = {"Type", "MainType", "Heat", "Owner", "Age"};
    model *Model = PushArray(TestArena(), model, 1);
    buffer Scratch = {0};
    row_walk Walk = BeginWalk(&Level->Tables[Table_Chunks].Rows);
    while (NextRow(&Walk)) {
        const char *Text = "";
        for (u32 Index = 0; Index < ArrayCount(Members); Index++) {
            text Value = ReadAddress(Level, Table_Chunks, Walk.Key, TextOf(Members[Index]), &Scratch);
            Text = Format("%s%.*s,", Text, Spread(Value));
        }
        assert_memory_equal(Walk.Row, &(cell[]){CellOfKey(Walk.Key)}, sizeof(cell));
        *CellOf(Model, CellOfKey(Walk.Key)) = Text;
    }
    EndWalk(&Walk);
    FreeBuffer(&Scratch);
    return Model;
}

static void ExpectModel(const level *Level, const model *Expected) {
    const model *Actual = ModelOf(Level);
    for (u32 Index = 0; Index < SIDE * SIDE; Index++) {
        const char *Is = Actual->Cells[Index / SIDE][Index % SIDE],
                   *Was = Expected->Cells[Index / SIDE][Index % SIDE];
        if (Is || Was)
            assert_string_equal(Is ? Is : "nothing", Was ? Was : "nothing");
    }
}

// A band 6 wide and 140 tall, with holes, in which most chunks are alike.
static level *RandomBand(u64 *Random) {
    level_writer Writer = {
        .Level = Open(SchemaOf(DescribeStarships()), Literal(ENTITIES "0 0 1 1 Tug 7\n")).Level};
    for (s32 Index = 0; Index < 6 * 140; Index++) {
        static const char *const Extras[][2] = {
            {"Heat", "3"}, {"Owner", "7"}, {"Age", "old"}, {"Type", "Odd"}};
        cell Cell = {Index / 140 - 3, Index % 140 - 70};
        u64 Dice = NextRandom(Random);
        if (Dice % 10 == 0)
            continue;
        assert_true(PaintChunk(&Writer, Cell, TextOf(Dice >> 8 & 3 ? "Nebula" : "Void")));
        if ((Dice >> 16 & 15) < ArrayCount(Extras))
            assert_true(RecordValue(&Writer, Table_Chunks, KeyOfCell(Cell),
                                    TextOf(Extras[Dice >> 16 & 15][0]), TextOf(Extras[Dice >> 16 & 15][1])));
    }
    FreeWriter(&Writer);
    return Writer.Level;
}

static row_set MostChunks(const level *Level, u64 *Random) {
    row_set Set = {0};
    row_walk Walk = BeginWalk(&Level->Tables[Table_Chunks].Rows);
    while (NextRow(&Walk))
        if (NextRandom(Random) % 5)
            AddKey(WritableKeysIn(&Set, Table_Chunks), Walk.Key);
    EndWalk(&Walk);
    return Set;
}

static model *MoveInModel(model *Before, const key_set *Keys, placement To, b32 IsCopy) {
    model *After = PushArray(TestArena(), model, 1);
    *After = *Before;
    for (set_walk Walk = {.Set = Keys}; !IsCopy && NextInSet(&Walk);)
        *CellOf(After, CellOfKey(Walk.Key)) = NULL;
    for (set_walk Walk = {.Set = Keys}; NextInSet(&Walk);) {
        cell From = CellOfKey(Walk.Key);
        *CellOf(After, (cell){To.XX * From.X + To.XY * From.Y + (s32)To.Offset.X,
                              To.YX * From.X + To.YY * From.Y + (s32)To.Offset.Y}) = *CellOf(Before, From);
    }
    return After;
}

static const placement Placements[] = {{1, 0, 0, 1, {1, 0}},   {1, 0, 0, 1, {0, -1}}, {1, 0, 0, 1, {-2, 27}},
                                       {0, -1, 1, 0, {3, -5}}, {-1, 0, 0, 1, {1, 0}}, {1, 0, 0, -1, {0, 9}}};

TEST(MovingAndPastingChunksAgreeWithAModel) {
    u64 Random = 1;
    for (u32 Case = 0; Case < 2 * ArrayCount(Placements); Case++) {
        history History = {0};
        level_writer Writer = {.Level = RandomBand(&Random), .History = &History};
        row_set Set = MostChunks(Writer.Level, &Random);
        model *Before = ModelOf(Writer.Level);
        placement To = Placements[Case / 2];
        landing Landing = {0};
        level *Copy = ExtractRows(Writer.Level, &Set);
        assert_true(Case % 2 ? PasteRows(&Writer, Copy, To, &Landing)
                             : MoveRows(&Writer, &Set, NULL, To, &Landing));
        const model *After = MoveInModel(Before, KeysIn(&Set, Table_Chunks), To, Case % 2);
        ExpectModel(Writer.Level, After);
        assert_int_equal(KeysIn(&Landing.Rows, Table_Chunks)->Count, KeysIn(&Set, Table_Chunks)->Count);
        assert_true(CloseStep(&History, Literal("")));
        assert_true(Undo(&History, Writer.Level));
        ExpectModel(Writer.Level, Before);
        assert_true(ReplayEdits(&History, Writer.Level, EditsOfStep(&History, 0), &Writer.Problem));
        ExpectModel(Writer.Level, After);
        FreeLevel(Copy);
        FreeLanding(&Landing);
        FreeRowSet(&Set);
        FreeWriter(&Writer);
        FreeHistory(&History);
    }
}

TEST(ChunksThatWereMovedOverComeBack) {
    u64 Random = 2;
    level_writer Writer = {.Level = RandomBand(&Random)};
    const model *Before = ModelOf(Writer.Level);
    landing Last = {.Rows = MostChunks(Writer.Level, &Random)};
    static const point Steps[] = {{1, 0}, {0, 1}, {1, 20}, {-2, -21}};
    for (u32 Index = 0; Index < ArrayCount(Steps); Index++) {
        landing Next = {0};
        assert_true(MoveRows(&Writer, &Last.Rows, Last.Covered, ShiftBy(Steps[Index]), &Next));
        FreeLanding(&Last);
        Last = Next;
    }
    ExpectModel(Writer.Level, Before);
    FreeLanding(&Last);
    FreeWriter(&Writer);
}

TEST(AChunksConflictMovesWithItButIsNotCopied) {
    level_writer Writer = {.Level = OpenCleanly(CHUNKS "0 0 Dark Dark\n")};
    row_set Set = {0};
    AddKey(WritableKeysIn(&Set, Table_Chunks), KeyOfCell((cell){0, 0}));
    assert_true(RecordValue(&Writer, Table_Chunks, KeyOfCell((cell){0, 0}), Literal(CONFLICT_COLUMN),
                            Literal("odd")));
    level *Copy = ExtractRows(Writer.Level, &Set);
    landing Landing = {0};
    assert_true(PasteRows(&Writer, Copy, ShiftBy((point){5, 0}), &Landing));
    assert_true(MoveRows(&Writer, &Set, NULL, ShiftBy((point){1, 0}), NULL));
    conflicts Conflicts = ListConflicts(Writer.Level);
    assert_int_equal(Conflicts.List.Count, 1);
    assert_int_equal(Conflicts.List.Items[0].Key, KeyOfCell((cell){1, 0}));
    FreeConflicts(&Conflicts);
    FreeLanding(&Landing);
    FreeLevel(Copy);
    FreeRowSet(&Set);
    FreeWriter(&Writer);
}

TEST(ChunksCannotBeMovedPastTheLimit) {
    u64 Random = 3;
    history History = {0};
    level_writer Writer = {.Level = RandomBand(&Random), .History = &History};
    row_set Set = MostChunks(Writer.Level, &Random);
    const model *Before = ModelOf(Writer.Level);
    static const point Shifts[] = {{0, MAX_COORDINATE}, {-MAX_COORDINATE, 0}, {1e12, -1e12}};
    for (u32 Index = 0; Index < ArrayCount(Shifts); Index++) {
        assert_false(MoveRows(&Writer, &Set, NULL, ShiftBy(Shifts[Index]), NULL));
        assert_contains(Writer.Problem.Text, "out of range");
        RevertOpenStep(&History, Writer.Level);
        ExpectModel(Writer.Level, Before);
    }
    FreeRowSet(&Set);
    FreeWriter(&Writer);
    FreeHistory(&History);
}

TEST(AHugeStepKeepsTheHistoryBeforeIt) {
    history History = {0};
    level_writer Writer = {.Level = OpenCleanly(ENTITIES "0 0 1 1 Block 1\n"), .History = &History};
    const char *Names[] = {"Short", Format("%02000000d", 1), "Last"};
    for (u32 Index = 0; Index < ArrayCount(Names); Index++) {
        assert_true(RecordValue(&Writer, Table_Entities, 1, Literal("Name"), TextOf(Names[Index])));
        assert_true(CloseStep(&History, Literal("")));
    }
    for (u32 Index = 0; Index < ArrayCount(Names); Index++) {
        SeekHistory(&History, Writer.Level, 0);
        assert_lacks(AsText(Writer.Level), "NAME");
        SeekHistory(&History, Writer.Level, Index + 1);
        assert_contains(AsText(Writer.Level), Names[Index]);
    }
    FreeWriter(&Writer);
    FreeHistory(&History);
}

static s64 GroundOf(const level *Level, cell Cell) {
    const u8 *Row = FindRow(Level, Table_Chunks, KeyOfCell(Cell));
    return Row ? (s64)TypeOfRow(Level->Tables[Table_Chunks].Layout, Row) : -1;
}

static void FloodCellByCell(const level *Level, cell Cell, s64 Ground, cell_range Fence, key_set *Out) {
    if (!RangeContains(Fence, Cell) || GroundOf(Level, Cell) != Ground || HasKey(Out, KeyOfCell(Cell)))
        return;
    AddKey(Out, KeyOfCell(Cell));
    for (s32 Step = -1; Step <= 1; Step += 2) {
        FloodCellByCell(Level, (cell){Cell.X + Step, Cell.Y}, Ground, Fence, Out);
        FloodCellByCell(Level, (cell){Cell.X, Cell.Y + Step}, Ground, Fence, Out);
    }
}

TEST(AFillByStripsFindsWhatOneByCellsDoes) {
    u64 Random = 4;
    level_writer Writer = {.Level = RandomBand(&Random)};
    cell_range Fence = {{-4, -66}, {2, 71}};
    for (s32 Index = 0; Index < 7 * 138; Index += 5) {
        cell Start = {Index / 138 - 4, Index % 138 - 66};
        key_set Expected = {0};
        FloodCellByCell(Writer.Level, Start, GroundOf(Writer.Level, Start), Fence, &Expected);
        assert_false(CoverRegion(&Writer, Start, Fence, Expected.Count - 1));
        assert_true(CoverRegion(&Writer, Start, Fence, Expected.Count));
        assert_int_equal(Writer.Cells.Count, Expected.Count);
        for (set_walk Walk = {.Set = &Writer.Cells}; NextInSet(&Walk);)
            assert_true(HasKey(&Expected, Walk.Key));
        FreeKeys(&Expected);
    }
    FreeWriter(&Writer);
}

// Past the sizes from which the journal, a drag and the inspector save work: 224 by 224, with 4,480 blocks.
static const char *BigLevel(void) {
    buffer Text = {0};
    AppendText(&Text, Literal(CHUNKS));
    for (u32 Index = 0; Index < 224 * 224; Index++)
        AppendFormat(&Text, "%u %u Light Light\n", Index / 224, Index % 224);
    AppendText(&Text, Literal(ENTITIES));
    for (u32 Index = 0; Index < 224 * 20; Index++)
        AppendFormat(&Text, "%u %u 1 1 Block %u\n", Index % 224, 100 + Index / 224 * 2, Index * 997 + 1);
    const char *Result = PushText(TestArena(), BufferText(&Text)).Data;
    FreeBuffer(&Text);
    return Result;
}

#define ZOOM_IN "hover-cell 5 100\nwheel 20\nwheel 20\nwheel -6\n"

static u64 JournalSize(void) {
    assert_int_equal(CountFiles("state/tabula/recovery"), 1);
    return GetFile(Replace(ShellOk("ls state/tabula/recovery/*"), "\n", "")).Size;
}

static void Restart(void) {
    CrashEditor();
    StartEditorAt(DescribeGame(), "levels/a.omm", 1280, 720);
}

TEST(ABigLevelsJournalStartsFromItsFile) {
    StartEditor(BigLevel());
    Do(ZOOM_IN
       "click-cell 5 100\nkey delete\nkey ctrl+s\nframes 1\nkey ctrl+z\nclick-cell 6 101\nkey delete");
    assert_true(JournalSize() < 1000);
    const char *Edited = LevelNow();
    Restart();
    Do("click Recover");
    assert_string_equal(LevelNow(), Edited);
}

TEST(ABigLevelsJournalHoldsTheLevelAfterAPause) {
    StartEditor(BigLevel());
    Do(ZOOM_IN "click-cell 5 100\nkey delete\nkey ctrl+s\nframes 1\nkey ctrl+z");
    assert_true(JournalSize() < 1000);
    const char *Edited = LevelNow();
    Do("frames 130");
    CrashEditor();
    PutFile("levels/a.omm", TextOf(RoomLevel()));
    Restart();
    Do("click Recover");
    assert_string_equal(LevelNow(), Edited);
}

TEST(AJournalWaitsForTheFileThatItBuildsOn) {
    StartEditor(BigLevel());
    Do(ZOOM_IN "click-cell 5 100\nkey delete");
    const char *Edited = LevelNow();
    CrashEditor();
    PutFile("levels/a.omm", TextOf(RoomLevel()));
    Restart();
    assert_contains(Do("click Recover\ndump-ui"), "which has changed since");
    PutFile("levels/a.omm", TextOf(BigLevel()));
    Restart();
    Do("click Recover");
    assert_string_equal(LevelNow(), Edited);
}

TEST(AJournalStopsBuildingOnAFileThatChanges) {
    StartEditor(BigLevel());
    Do(ZOOM_IN "click-cell 5 100\nkey delete");
    const char *Edited = LevelNow();
    PutFile("levels/a.omm", TextOf(RoomLevel()));
    Do("click Keep Mine");
    Restart();
    Do("click Recover");
    assert_string_equal(LevelNow(), Edited);
}

TEST(TheFrozenJournalOfVersion2IsRecovered) {
    PutFile("frozen.omm",
            Literal(CHUNKS "0 0 Light Light\n0 1 Light Light\n0 2 Dark Dark\n0 3 Light Light\n\n" ENTITIES));
    diagnostics Diagnostics = {0};
    document *Document =
        LoadJournal(PuzzleSchema(), InProject("tests/fixtures/journal-2.journal"), &Diagnostics);
    assert_non_null(Document);
    assert_contains(AsText(Document->Level),
                    CHUNKS "1 0 Light Light\n1 1 Light Light\n1 2 Dark Dark\n1 3 Light Light\n\n");
    assert_true(Redo(&Document->History, Document->Level));
    assert_contains(AsText(Document->Level),
                    CHUNKS "1 0 Dark Dark\n1 1 Dark Dark\n1 2 Dark Dark\n1 3 Light Light\n\n");
    FreeDocument(Document);
    FreeDiagnostics(&Diagnostics);
}

TEST(AHugeSelectionMovesOnRelease) {
    editor *Editor = StartEditor(BigLevel());
    const level *Level = ShownDocument(&Editor->Board)->Level;
    Do(ZOOM_IN "key ctrl+a\nhover-cell 5 100\npress\nhover-cell 6 101");
    assert_int_equal(EntityAt(6, 101), 5 * 997 + 1);
    assert_int_equal(EntityAt(7, 101), 0);
    Do("release");
    assert_int_equal(EntityAt(7, 101), 6 * 997 + 1);
    assert_false(FindRow(Level, Table_Chunks, KeyOfCell((cell){0, 0})));
    assert_true(IsSelected(ShownDocument(&Editor->Board), Table_Chunks, KeyOfCell((cell){224, 224})));
    // A chunk that lands on its like needs no edit, and the others share one for each batch of keys.
    assert_true(EditsOfStep(&ShownDocument(&Editor->Board)->History, 0).Size <
                40 * CountRows(Level, Table_Entities) + 50000);
    Do("key ctrl+z");
    assert_string_equal(LevelNow(), AsText(OpenCleanly(BigLevel())));
}

TEST(ACommentOfARowThatWasGoneAtTheSaveIsRecoveredInPlace) {
    StartEditor(Replace(BigLevel(), "5 100 1 1 Block", "// Mine\n5 100 1 1 Block"));
    const char *Before = LevelNow();
    Do(ZOOM_IN "click-cell 5 100\nkey delete\nkey ctrl+s\nframes 1\nkey ctrl+z");
    Restart();
    Do("click Recover");
    assert_string_equal(LevelNow(), Before);
}

TEST(SelectedChunksGoBackAndForthWithTheirSteps) {
    StartEditor(RoomLevel());
    Do("key ctrl+a\nkey down");
    const char *Down = LevelNow();
    Do("key ctrl+z\nkey right\nkey right\nkey z\nkey ctrl+z\nkey ctrl+z\nkey ctrl+z\nkey down");
    assert_string_equal(LevelNow(), Down);
    Do("key ctrl+z\nkey ctrl+y\nkey up");
    assert_string_equal(LevelNow(), RoomLevel());

    // A step that moves nothing takes the place of one that did.
    Do("key right\nkey ctrl+z\nkey delete\nkey ctrl+z\nkey ctrl+y");
    assert_lacks(Screen(), " selected");
    Do("key ctrl+z\ndrag-cell 2 2 2 2\nkey ctrl+d\nkey ctrl+z");
    assert_contains(Screen(), "Inspector/Chunk (2, 2)");
}
