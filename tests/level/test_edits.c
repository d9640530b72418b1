// Seeded properties of editing, for the bundled game, one with every kind of member, and one with added
// tables.
#include "base/hash.h"
#include "level/editing/operations.h"
#include "level/layers.h"
#include "level/level.h"
#include "level/spatial.h"
#include "support/extensions.h"

#include <stdlib.h>

#define SEEDS 60
#define STEPS 150

static void WithRandomLevels(void (*Check)(level_writer *Writer, const char **Texts)) {
    const schema *Schemas[] = {PuzzleSchema(), SchemaOf(DescribeStarships()), CastleSchema()};
    for (u64 Seed = 0; Seed < SEEDS; Seed++) {
        history History = {0};
        level *Level = Open(Schemas[Seed % ArrayCount(Schemas)],
                            Literal(ENTITIES "// mine\n0 0 1 1 0 1 // too\n//AGE ID Age\n1 5\n"))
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
    text Binary = Encode(Writer->Level, BinaryFormat());
    const level *FromBinary = Open(Schema, Binary).Level;
    assert_string_equal(AsText(Open(Schema, TextOf(Text)).Level), Text);
    assert_string_equal(AsText(FromBinary), Text);
    assert_same_bytes(Encode(FromBinary, BinaryFormat()), Binary);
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
        for (cell_walk Mates = {.Level = Level, .Cell = Cell}; NextInCell(&Mates);) {
            assert_true(CellsMatch(CellOfEntity(Level, FindRow(Level, Table_Entities, Mates.ID)), Cell));
            Hits += Mates.ID == Walk.Key;
        }
        assert_int_equal(Hits, 2);
    }
    ListEntitiesIn(Level, GrowRange((cell_range){0}, MAX_COORDINATE), &Found);
    assert_int_equal(Found.Count, CountRows(Level, Table_Entities));
    EndWalk(&Walk);
    FreeItems(&Found);
}

TEST(TheSpatialIndexFollowsEveryEdit) {
    WithRandomLevels(CheckIndex);
}

static void CheckBounds(level_writer *Writer, const char **Texts) {
    (void)Texts;
    level *Level = Writer->Level;
    do {
        cell_range Expected, Tracked;
        layer Chunks;
        if (!FindLayer(Level, LayerID_Chunks, &Chunks) || !FindFrameCells(Level, &Chunks, &Expected))
            Expected = NO_CELLS;
        for (table_id Table = 0; Table < Level->TableCount; Table++) {
            const struct_layout *Layout = LayoutOf(Level, Table);
            if (Layout->KeyKind != KeyKind_Cell && !Layout->Pos)
                continue;
            row_walk Walk = BeginWalk(&Level->Tables[Table].Rows);
            while (NextRow(&Walk)) {
                // A row without a size is one cell large, wherever it lies.
                point At =
                    Layout->Pos ? PointOf(RowPosition(Layout, Walk.Row)) : CellCenter(CellOfKey(Walk.Key));
                cell_range Cells = {NearestCell((point){At.X - 0.499, At.Y - 0.499}),
                                    NearestCell((point){At.X + 0.499, At.Y + 0.499})};
                Cells = Layout->Dim ? CellsUnder(Level, Walk.Row) : Cells;
                Expected = RangeWith(RangeWith(Expected, Cells.Min), Cells.Max);
            }
            EndWalk(&Walk);
        }
        TrackBounds(Level, &Tracked);
        assert_memory_equal(&Tracked, &Expected, sizeof(Expected));
    } while (Undo(Writer->History, Level));
}

TEST(TrackedBoundsFollowEveryEdit) {
    WithRandomLevels(CheckBounds);
}

static void CountReferencesIn(const level *Level, table_id Table, key_map *Counts) {
    const struct_layout *Layout = Level->Tables[Table].Layout;
    row_walk Walk = BeginWalk(&Level->Tables[Table].Rows);
    while (NextRow(&Walk)) {
        b32 Refers = false;
        for (const member *Member = Layout->Members; Member < Layout->Members + Layout->MemberCount;
             Member++) {
            value_items Items = ItemsOf(&Level->Pool, &Member->Type, Walk.Row + Member->Offset);
            for (u32 Index = 0; Member->Type.Kind == Kind_Reference && Index < Items.Count; Index++) {
                u32 ID = ReferredID(Items, Index);
                Refers |= ID || Member->Type.Shape == Shape_List;
                u64 Target = ID ? KeyOfTarget(Member->Type.Target, ID) : 0;
                SetMapped(Counts, Target, GetMapped(Counts, Target) + 1);
            }
        }
        if (Table == Table_Entities)
            assert_int_equal(GetMapped(&Level->Index.Referrers, Walk.Key) != 0, Refers);
    }
    EndWalk(&Walk);
}

static void CheckReferenceCounts(level_writer *Writer, const char **Texts) {
    (void)Texts;
    const level *Level = Writer->Level;
    do {
        key_map Counts = {0};
        for (table_id Table = 0; Table < Level->TableCount; Table++)
            CountReferencesIn(Level, Table, &Counts);
        const key_map *Both[] = {&Counts, &Level->Index.ReferenceCounts};
        for (u32 Index = 0; Index < 2; Index++)
            for (map_walk Walk = {.Map = Both[Index]}; NextKey(&Walk);)
                if ((u32)Walk.Key)
                    assert_int_equal(CountReferencesTo(Level, Walk.Key), GetMapped(&Counts, Walk.Key));
        FreeMap(&Counts);
    } while (Undo(Writer->History, Writer->Level));
}

TEST(ReferenceCountsFollowEveryEdit) {
    WithRandomLevels(CheckReferenceCounts);
}

static u32 HashRow(const level *Level, table_id Table, u64 Key) {
    const char *Row = (const char *)FindRow(Level, Table, Key);
    return Row ? (u32)HashText(0, (text){Row, Level->Tables[Table].Layout->Size}) | 1 : 0;
}

// Keeps a hash of each row up to date from the change feed alone, and compares them all with the level's
// rows.
static void CheckFeed(level_writer *Writer, const char **Texts) {
    (void)Texts;
    const level *Level = Writer->Level;
    key_map *Hashes = PushArray(TestArena(), key_map, Level->TableCount);
    for (b32 IsFirst = true; Writer->History->Done; IsFirst = false) {
        u64 Seen = Level->Revision;
        change_walk Changes;
        Undo(Writer->History, Writer->Level);
        assert_true(BeginChanges(Level, Seen, &Changes));
        while (NextChange(&Changes))
            SetMapped(&Hashes[Changes.Change.Table], Changes.Change.Key,
                      HashRow(Level, Changes.Change.Table, Changes.Change.Key));
        for (table_id Table = 0; Table < Level->TableCount; Table++) {
            row_walk Walk = BeginWalk(&Level->Tables[Table].Rows);
            while (NextRow(&Walk)) {
                if (IsFirst)
                    SetMapped(&Hashes[Table], Walk.Key, HashRow(Level, Table, Walk.Key));
                assert_int_equal(GetMapped(&Hashes[Table], Walk.Key), HashRow(Level, Table, Walk.Key));
            }
            EndWalk(&Walk);
            assert_int_equal(Hashes[Table].Count, CountRows(Level, Table));
        }
    }
    for (table_id Table = 0; Table < Level->TableCount; Table++)
        FreeMap(&Hashes[Table]);
}

TEST(TheFeedNamesEveryChangedRow) {
    WithRandomLevels(CheckFeed);
}

TEST(TheFeedReportsThatItHasOverflowed) {
    level *Level = Open(PuzzleSchema(), Literal(ENTITIES "3 4 1 1 0 1\n")).Level;
    edit Move = {Edit_Set, Table_Entities, 1, Literal("Pos"), .After = Literal("9 9")};
    problem Problem;
    change_walk Walk;
    for (u32 Count = 0; Count < CHANGES_KEPT; Count++)
        ApplyEdit(Level, &Move, &Problem);
    assert_true(BeginChanges(Level, 0, &Walk));
    assert_true(NextChange(&Walk));
    assert_true(CellsMatch(Walk.Change.Was, (cell){3, 4}));
    ApplyEdit(Level, &Move, &Problem);
    assert_false(BeginChanges(Level, 0, &Walk));
    assert_false(NextChange(&Walk));
    u64 Seen = Level->Revision++;
    assert_false(BeginChanges(Level, Seen, &Walk));
    ApplyEdit(Level, &Move, &Problem);
    assert_false(BeginChanges(Level, Seen, &Walk));
    assert_true(BeginChanges(Level, Seen + 1, &Walk));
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
