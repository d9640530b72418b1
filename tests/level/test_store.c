// The row store, key sets and their walks, compared with plain arrays.
#include "base/hash.h"
#include "support/levels.h"

#define SIDE 200

// Each row holds its own key.
static void AddOwnKey(row_store *Store, u64 Key) {
    AddStoredRows(Store, BatchOfKey(Key), (text){(const char *)&Key, sizeof(Key)});
}

TEST(TheRowStoreAgreesWithAnArray) {
    row_store Store = {.Stride = sizeof(u64)};
    static b32 Present[700];
    u64 Random = 2;
    for (u32 Round = 0; Round < 50000; Round++) {
        u64 Key = NextRandom(&Random) % ArrayCount(Present);
        const u8 *Row = FindStoredRow(&Store, Key);
        assert_int_equal(Row != NULL, Present[Key]);
        if (Row)
            assert_int_equal(LoadBits(Row, 8), Key);
        Present[Key] = Round / 5000 % 2 == 0;
        if (Present[Key])
            AddOwnKey(&Store, Key);
        else
            RemoveStoredRows(&Store, BatchOfKey(Key));
    }
    FreeRowStore(&Store);
}

// Columns around the origin, added in no order. Some are solid, and the others have holes.
static row_store ScatteredCells(void) {
    row_store Store = {.Stride = sizeof(u64)};
    for (s32 Index = 0; Index < 7 * SIDE; Index++) {
        cell Cell = {Index * 3 % 7 - 3, Index / 7 - SIDE / 2};
        if (Cell.X % 2 || MixBits((u64)Index) % 3)
            AddOwnKey(&Store, KeyOfCell(Cell));
    }
    return Store;
}

TEST(RunsVisitTheSameRowsAsAPlainWalk) {
    row_store Store = ScatteredCells();
    row_walk Rows = BeginWalk(&Store), Runs = BeginWalk(&Store);
    for (row_run Run; NextRun(&Runs, &Run);) {
        for (u32 Index = 0; Index < Run.Count; Index++) {
            assert_true(NextRow(&Rows));
            assert_int_equal(Run.FirstKey + Index, Rows.Key);
            assert_int_equal(LoadBits(RowOfRun(&Run, Index), 8), Rows.Key);
        }
    }
    assert_false(NextRow(&Rows));
    EndWalk(&Rows);
    EndWalk(&Runs);
    FreeRowStore(&Store);
}

TEST(ARangeWalkVisitsExactlyTheRowsInItsRange) {
    static const cell_range Ranges[] = {{{0, 0}, {0, 0}},     {{-2, -70}, {1, 64}},       {{-9, -1}, {9, 0}},
                                        {{-3, 63}, {3, 900}}, {{-999, -65}, {999, 2000}}, {{4, 0}, {8, 8}}};
    row_store Store = ScatteredCells();
    for (const cell_range *Range = Ranges; Range < Ranges + ArrayCount(Ranges); Range++) {
        key_map Seen = {0};
        for (range_walk Walk = BeginRangeWalk(&Store, *Range); NextRunInRange(&Walk);) {
            for (u32 Index = 0; Index < Walk.Run.Count; Index++) {
                assert_int_equal(LoadBits(RowOfRun(&Walk.Run, Index), 8), Walk.Run.FirstKey + Index);
                assert_true(AddMapped(&Seen, Walk.Run.FirstKey + Index, 1));
            }
        }
        for (row_walk Walk = BeginUnorderedWalk(&Store); NextRow(&Walk);)
            assert_int_equal(GetMapped(&Seen, Walk.Key), RangeContains(*Range, CellOfKey(Walk.Key)));
        FreeMap(&Seen);
    }
    FreeRowStore(&Store);
}

TEST(ARunOfKeysCanStartAndEndAnywhere) {
    static const u32 Counts[] = {0, 1, 63, 64, 65, 200};
    for (u64 First = 60; First < 70; First++) {
        for (u32 Index = 0; Index < ArrayCount(Counts); Index++) {
            key_set Set = {0};
            AddKeyRun(&Set, First, Counts[Index]);
            assert_int_equal(Set.Count, Counts[Index]);
            for (set_walk Walk = {.Set = &Set}; NextInSet(&Walk);)
                assert_in_range(Walk.Key, First, First + Counts[Index] - 1);
            FreeKeys(&Set);
        }
    }
}

TEST(ASetCanBeCutDownToTheKeysThatHaveRows) {
    row_store Store = ScatteredCells();
    key_set Set = {0};
    for (s32 X = -5; X <= 5; X++)
        AddKeyRun(&Set, KeyOfCell((cell){X, -SIDE}), 2 * SIDE);
    assert_true(KeepStoredKeys(&Set, &Store));
    u32 Count = 0;
    for (row_walk Walk = BeginUnorderedWalk(&Store); NextRow(&Walk); Count++)
        assert_true(HasKey(&Set, Walk.Key));
    assert_int_equal(Set.Count, Count);
    assert_false(KeepStoredKeys(&Set, &Store));
    FreeKeys(&Set);
    FreeRowStore(&Store);
}

TEST(RowsAddedTogetherLieSideBySideAndStopAtABadKey) {
    level *Level = NewLevel(SchemaOf(DescribeStarships()));
    const s32 Ys[] = {0, 1, 5, 63, 64, 70, 3, 4, 71, 72, 80, 80};
    u64 Keys[ArrayCount(Ys)];
    for (u32 Index = 0; Index < ArrayCount(Ys); Index++)
        Keys[Index] = KeyOfCell((cell){2, Ys[Index]});
    problem Problem;
    u32 Done = 0, Count = ArrayCount(Keys);
    for (const u8 *Row; (Row = AddRows(Level, Table_Chunks, Keys + Done, &Count, &Problem)) != NULL;
         Count = ArrayCount(Keys) - Done) {
        for (; Count; Count--, Done++, Row += Level->Tables[Table_Chunks].Rows.Stride) {
            assert_ptr_equal(Row, FindRow(Level, Table_Chunks, Keys[Done]));
            assert_int_equal(LoadSigned(Row + LayoutOf(Level, Table_Chunks)->Keys[1]->Offset, 4), Ys[Done]);
        }
    }
    assert_int_equal(Done, ArrayCount(Keys) - 1);
    assert_string_equal(Problem.Text, "duplicate chunk (2, 80)");
    FreeLevel(Level);
}
