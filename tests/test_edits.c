// Seeded properties of editing, for the bundled game and for one with every kind of member.
#include "base/hash.h"
#include "level/painting.h"
#include "level/spatial.h"
#include "support/levels.h"

#include <stdlib.h>

#define SEEDS 40
#define STEPS 150

static void WithRandomLevels(void (*Check)(level_writer *Writer, const char **Texts)) {
    const schema *Schemas[] = {PuzzleSchema(), SchemaOf(DescribeStarships())};
    for (u64 Seed = 0; Seed < SEEDS; Seed++) {
        history History = {0};
        level *Level =
            Open(Schemas[Seed % 2], Literal(ENTITIES "// mine\n0 0 1 1 0 1 // too\n//AGE ID Age\n1 5\n"))
                .Level;
        level_writer Writer = {.Level = Level, .History = &History, .Random = Seed};
        const char *Texts[STEPS + 1] = {AsText(Level)};
        u64 Random = Seed;
        for (u32 Step = 0; Step < STEPS; Step++) {
            EditAtRandom(&Writer, &Random);
            Texts[History.Done] = AsText(Level);
        }
        assert_true(History.Done > STEPS / 3);
        Check(&Writer, Texts);
        FreeWriter(&Writer);
        FreeHistory(&History);
    }
}

static void CheckFormats(level_writer *Writer, const char **Texts) {
    const schema *Schema = Writer->Level->Schema;
    const char *Text = Texts[Writer->History->Done];
    text Binary = Encode(Writer->Level, Format_Binary);
    const level *FromBinary = Open(Schema, Binary).Level;
    assert_string_equal(AsText(Open(Schema, TextOf(Text)).Level), Text);
    assert_string_equal(AsText(FromBinary), Text);
    assert_same_bytes(Encode(FromBinary, Format_Binary), Binary);
}

TEST(BothFormatsRoundTripRandomLevels) {
    WithRandomLevels(CheckFormats);
}

static void CheckUndo(level_writer *Writer, const char **Texts) {
    while (Undo(Writer->History, Writer->Level))
        assert_string_equal(AsText(Writer->Level), Texts[Writer->History->Done]);
    assert_false(HasUnsavedEdits(Writer->History));
    while (Redo(Writer->History, Writer->Level))
        assert_string_equal(AsText(Writer->Level), Texts[Writer->History->Done]);
}

TEST(UndoAndRedoRetraceEveryStep) {
    WithRandomLevels(CheckUndo);
}

static void CheckIndex(level_writer *Writer, const char **Texts) {
    (void)Texts;
    const level *Level = Writer->Level;
    u32_array Found = {0};
    row_walk Walk = BeginWalk(&Level->Tables[Table_Entities].Rows);
    while (NextRow(&Walk)) {
        cell Cell = CellOfEntity(Level, Walk.Row);
        ListEntitiesIn(Level, (cell_range){Cell, Cell}, &Found);
        u32 Hits = 0;
        for (u32 Index = 0; Index < Found.Count; Index++)
            Hits += Found.Items[Index] == Walk.Key;
        assert_int_equal(Hits, 1);
    }
    ListEntitiesIn(Level, GrowRange((cell_range){0}, MAX_COORDINATE), &Found);
    assert_int_equal(Found.Count, CountRows(Level, Table_Entities));
    EndWalk(&Walk);
    FreeItems(&Found);
}

TEST(TheSpatialIndexFollowsEveryEdit) {
    WithRandomLevels(CheckIndex);
}

TEST(LinesHaveNoGapsInAnyDirection) {
    cell_list Cells = {0};
    for (s32 Index = 0; Index < 15 * 15; Index++) {
        cell To = {Index % 15 - 7, Index / 15 - 7};
        Cells.Count = 0;
        CoverLine((cell){0, 0}, To, 1, &Cells);
        assert_int_equal(Cells.Count, abs(To.X) + abs(To.Y) + 1);
        assert_true(CellsMatch(*LastItem(&Cells), To));
    }
    FreeItems(&Cells);
}
