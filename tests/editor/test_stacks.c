// Entities stacked in one cell, in numbers at which quadratic time would never end.
#include "support/driver.h"

#define TALL 100000
#define FIRST_ID 100

// The rows of a stack, whose IDs count up from First.
static const char *StackRows(const char *Type, s32 X, u32 First, u32 Count) {
    buffer Rows = {0};
    for (u32 ID = First; ID < First + Count; ID++)
        AppendFormat(&Rows, "%d 0 1 1 %s %u\n", X, Type, ID);
    const char *Text = PushText(TestArena(), BufferText(&Rows)).Data;
    FreeBuffer(&Rows);
    return Text;
}

static u32 CountDisplaced(const level *Level, u32 First, u32 Count) {
    key_set Set = {0};
    u32_array Displaced = {0};
    for (u32 ID = First; ID < First + Count; ID++)
        AddKey(&Set, ID);
    ListDisplaced(Level, &Set, &Displaced);
    u32 Result = Displaced.Count;
    FreeItems(&Displaced);
    FreeKeys(&Set);
    return Result;
}

TEST(TwoTallStacksInOneCellAreHeldAgainstEachOther) {
    u32 Half = TALL / 2, Second = FIRST_ID + Half;
    level *Level = OpenCleanly(Format(ENTITIES "0 0 1 1 Block 1\n%s0 0 1 1 Block %u\n%s",
                                      StackRows("CheckPoint", 0, FIRST_ID + 1, Half - 1), FIRST_ID,
                                      StackRows("CheckPoint", 0, Second, Half)));
    assert_int_equal(CountDisplaced(Level, Second, Half), 0);
    assert_int_equal(CountDisplaced(Level, FIRST_ID, Half), 1);
    assert_int_equal(CountDisplaced(Level, 1, 1), 1);
}

TEST(AStackDoesNotSlowTheCellBesideIt) {
    level *Level = OpenCleanly(Format(ENTITIES "1 0 1 1 Block 1\n%s", StackRows("Goal", 0, FIRST_ID, TALL)));
    entity_ref IDs[4];
    for (u32 Round = 0; Round < TALL; Round++) {
        assert_true(FindEntitiesInCell(Level, 1, 0, IDs, ArrayCount(IDs)) == 1);
        assert_true(IDs[0] == 1);
    }
    assert_int_equal(FindEntitiesInCell(Level, 0, 0, IDs, ArrayCount(IDs)), ArrayCount(IDs));
    assert_int_equal(CountDisplaced(Level, FIRST_ID, TALL), 0);
}

TEST(HalfOfARouteThatTwoShareIsDeleted) {
    buffer Route = {0};
    row_set Half = {0};
    for (u32 ID = FIRST_ID; ID < FIRST_ID + TALL / 2; ID++) {
        AppendFormat(&Route, " %u", ID);
        if (ID % 2)
            AddKey(WritableKeysIn(&Half, Table_Entities), ID);
    }
    level_writer Writer = {
        .Level = OpenCleanly(Format(
            ENTITIES "1 0 1 1 Philosopher 1\n2 0 1 1 Philosopher 2\n%s" CHECKPOINTS "1%s\n2%s\n",
            StackRows("CheckPoint", 0, FIRST_ID, TALL / 2), BufferString(&Route), BufferString(&Route)))};
    assert_true(DeleteRows(&Writer, &Half));
    assert_contains(AsText(Writer.Level), "\n2 100 102 104 ");
    assert_int_equal(CountRows(Writer.Level, Table_Entities), 2 + TALL / 4);
    FreeWriter(&Writer);
    FreeRowSet(&Half);
    FreeBuffer(&Route);
}

TEST(ADropReplacesAllOfAStackAndSaysHowMany) {
    editor *Editor =
        StartEditor(Format(ENTITIES "2 0 1 1 Block 1\n%s", StackRows("Block", 0, FIRST_ID, 300)));
    Do("drag-cell 2 0 0 0");
    assert_int_equal(CountRows(ShownDocument(&Editor->Board)->Level, Table_Entities), 1);
    assert_contains(Screen(), "Replaced the 300 entities there");
    Do("key ctrl+z\nkey escape\nhold ctrl\ndrag-cell -1 -1 0 1\nhold none\ndrag-cell 0 0 2 0");
    assert_int_equal(CountRows(ShownDocument(&Editor->Board)->Level, Table_Entities), 300);
    assert_contains(Screen(), "Replaced the Block there");
}
