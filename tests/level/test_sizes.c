// Resizable types: the cells that they are in, the sums of a resize, and the bundled game's Doors.
#include "base/hash.h"
#include "editor/board/resizing.h"
#include "game/walking.h"
#include "merge/merge.h"
#include "play/playtest.h"
#include "support/boards.h"
#include "support/variants.h"

static history History;
static level_writer Writer;
static u32_array IDs;
static key_set Chosen;

static void FreeEditing(void) {
    FreeHistory(&History);
    FreeWriter(&Writer);
    FreeItems(&IDs);
    FreeKeys(&Chosen);
}

static level *Edit(const schema *Schema, const char *Rows) {
    AtTestEnd(FreeEditing);
    FreeEditing();
    opened_level Opened = Open(Schema, TextOf(Format(ENTITIES "%s\n", Rows)));
    if (!Opened.Level)
        fail_msg("%s", Opened.Messages);
    Writer = (level_writer){.Level = Opened.Level, .History = &History, .Random = 1};
    BuildEntityIndex(Opened.Level);
    return Opened.Level;
}

static b32 NeverShares(const struct entity *A, const struct entity *B) {
    (void)A, (void)B;
    return false;
}

static game WithResizable(variant Variant, const char *Types) {
    game Game = DescribeVariant(&Variant);
    Game.Resizable = Types;
    Game.CanShareCell = NeverShares;
    return Game;
}

static const char *MistakeOf(game Game) {
    schema Schema;
    problem Problem = {""};
    BuildSchema(&Schema, &Game, &Problem);
    FreeSchema(&Schema);
    return Format("%s", Problem.Text);
}

TEST(ResizableIsCheckedAsOtherListsOfTypesAre) {
    variant Sized = {.Dim = "v2"};
    assert_contains(MistakeOf(WithResizable(Sized, "Rock Fish")),
                    "Resizable names 'Fish', which is no entity type");
    assert_contains(MistakeOf(WithResizable(Sized, "Rock, Bird")), "put only spaces between the types");
    assert_contains(MistakeOf(WithResizable((variant){0}, "Rock")), "entities have no size");
    assert_string_equal(MistakeOf(WithResizable((variant){0}, "")), "");
    assert_string_equal(MistakeOf(WithResizable(Sized, " rock  Bird ")), "");
}

static const char *FoundIn(const level *Level, s32 X, s32 Y) {
    u32 Found[4];
    u32 Count = FindEntitiesInCell(Level, X, Y, Found, ArrayCount(Found));
    return Count == 1 ? Format("%u", Found[0]) : Format("%u found", Count);
}

TEST(OnlyAListedTypeIsInMoreThanItsNearestCell) {
    static const char *const Lists[] = {NULL, "", "Bird", "Rock"};
    for (u32 Index = 0; Index < ArrayCount(Lists); Index++) {
        const level *Level =
            Edit(SchemaOf(WithResizable((variant){.Dim = "v2"}, Lists[Index])), "0.5 0 2 -3 Rock 1");
        assert_string_equal(FoundIn(Level, 1, 0), "1");
        assert_string_equal(FoundIn(Level, 0, -1), Index == 3 ? "1" : "0 found");
        assert_string_equal(FoundIn(Level, 2, 0), "0 found");
        assert_string_equal(FoundIn(Level, 0, 2), "0 found");
        assert_int_equal(HasFixedSize(LayoutOf(Level, Table_Entities), FindRow(Level, Table_Entities, 1)),
                         Index == 1 || Index == 2);
    }
}

#define CROWD 40

static s32 Roll(u64 *Random, u32 Count) {
    return (s32)((NextRandom(Random) >> 33) % Count);
}

static void ChangeOneOfCrowd(u64 *Random) {
    static const r32 Sizes[] = {0, 0.5F, 1, 1, 1, 2, 2.5F, 3, 4, 5, 9, 17, -6, 3000};
    u32 ID = 1 + (u32)Roll(Random, CROWD);
    v2 Size = {Sizes[Roll(Random, ArrayCount(Sizes))], Sizes[Roll(Random, ArrayCount(Sizes) - 4)]};
    v2 Pos = {(r32)Roll(Random, 160) / 4 - 20, (r32)Roll(Random, 160) / 4 - 20};
    assert_true(ResizeRow(&Writer, Table_Entities, ID, Roll(Random, 2) ? Size : (v2){Size.Y, Size.X}));
    assert_true(MoveEntity(&Writer, ID, Pos));
    assert_true(
        RecordValue(&Writer, Table_Entities, ID, Literal("Type"), TextOf(Roll(Random, 4) ? "Rock" : "Bird")));
}

static cell_range CellsOfID(u32 ID) {
    return CellsOfEntity(Writer.Level, FindRow(Writer.Level, Table_Entities, ID));
}

static void CompareCellWithAllRows(cell Cell) {
    u64 Found = 0, Expected = 0;
    for (cell_walk Walk = {.Level = Writer.Level, .Cell = Cell}; NextInCell(&Walk);)
        Found += (u64)1 << Walk.ID;
    for (u32 ID = 1; ID <= CROWD; ID++)
        Expected += (u64)RangeContains(CellsOfID(ID), Cell) << ID;
    assert_int_equal(Found, Expected);
}

static u64 CompareDisplacedWithAllPairs(u64 *Random) {
    u64 Found = 0, Expected = 0;
    ClearKeys(&Chosen);
    for (s32 Left = 1 + Roll(Random, 2 * CROWD); Left; Left--)
        AddKey(&Chosen, 1 + (u32)Roll(Random, CROWD));
    ListDisplaced(Writer.Level, &Chosen, &IDs);
    ForEach(const u32, ID, &IDs)
        Found += (u64)1 << *ID;
    for (u32 ID = 1; ID <= CROWD; ID++)
        for (set_walk Walk = {.Set = &Chosen}; !HasKey(&Chosen, ID) && NextInSet(&Walk);)
            Expected |= (u64)RangesOverlap(CellsOfID(ID), CellsOfID((u32)Walk.Key)) << ID;
    assert_int_equal(Found, Expected);
    return Found;
}

TEST(TheIndexAndDisplacementFollowEntitiesOfAnySize) {
    const char *Rows = "";
    for (u32 ID = 1; ID <= CROWD; ID++)
        Rows = Format("%s%u 0 1 1 Rock %u\n", Rows, ID, ID);
    Edit(SchemaOf(WithResizable((variant){.Dim = "v2"}, "Rock")), Rows);
    u64 Random = 7, EverDisplaced = 0;
    for (u32 Round = 0; Round < 300; Round++) {
        ChangeOneOfCrowd(&Random);
        for (u32 Probe = 0; Probe < 20; Probe++)
            CompareCellWithAllRows((cell){Roll(&Random, 50) - 25, Roll(&Random, 50) - 25});
        EverDisplaced |= CompareDisplacedWithAllPairs(&Random);
    }
    assert_true(CountBits(EverDisplaced) > CROWD / 2);
}

TEST(TwoEntitiesThatOverlapInManyCellsGetOneRemark) {
    const level *Level = Edit(SchemaOf(WithResizable((variant){.Dim = "v2"}, "Rock")),
                              "1 1 3 3 Rock 1\n2.5 2.5 4 4 Rock 2\n9 9 1 1 Rock 3");
    remarks Remarks = {0};
    RemarkOnOverlaps(Level, NULL, NULL, &Remarks);
    u32 Count = Remarks.List.Count;
    const char *Text = Count ? Format("%s", Remarks.List.Items[0].Message) : "";
    FreeRemarks(&Remarks);
    assert_int_equal(Count, 1);
    assert_contains(Text, "overlap in the cell (1, 1)");
}

// Returns the row's Pos and Dim.
static const char *Resized(const schema *Schema, const char *Box, resize Resize) {
    const level *Level = Edit(Schema, Format("%s Rock 1", Box));
    assert_string_equal(EndOperation(&Writer, ResizeEntity(&Writer, 1, Resize)), "");
    return Format("%s, %s", ValueIn(Level, Table_Entities, 1, "Pos"),
                  ValueIn(Level, Table_Entities, 1, "Dim"));
}

#define ExpectResize(Schema, Box, Result, ...) \
    assert_string_equal(Resized(Schema, Box, (resize){.Side = __VA_ARGS__}), Result)

static point CornerOfEntity(cell Side) {
    const u8 *Row = FindRow(Writer.Level, Table_Entities, 1);
    v2 Center = PosOf(Writer.Level, Row), Size = DimOf(Writer.Level, Row);
    return (point){Center.X + Side.X * (r64)Size.X / 2, Center.Y + Side.Y * (r64)Size.Y / 2};
}

static void CheckEverySide(const schema *Schema, const char *Box) {
    for (s32 Case = 0; Case < 18; Case++) {
        cell Side = {Case % 3 - 1, Case / 3 % 3 - 1}, Other = {-Side.X, -Side.Y};
        resize Resize = {Side, {1.81 * Side.X, 2.19 * Side.Y}, .IsFree = Case >= 9};
        Edit(Schema, Format("%s Rock 1", Box));
        point Fixed = CornerOfEntity(Other), From = CornerOfEntity(Side);
        assert_true(ResizeEntity(&Writer, 1, Resize));
        point Still = CornerOfEntity(Other), To = CornerOfEntity(Side);
        assert_true(hypot(Still.X - Fixed.X, Still.Y - Fixed.Y) < 1e-5);
        point Moved = Resize.IsFree ? Resize.Shift : (point){2 * Side.X, 2 * Side.Y};
        assert_true(hypot(To.X - From.X - Moved.X, To.Y - From.Y - Moved.Y) < (Resize.IsFree ? 0.1 : 1e-5));
    }
}

TEST(TheOppositeSideStaysWithAnyTypesAndPivot) {
    static const char *const Types[] = {"v2", "v2i", "v2_of(short)", "v2_of(double)"};
    for (u32 Case = 0; Case < 4 * 4 * 4; Case++) {
        v2 Pivot = (const v2[]){{0, 0}, {0.5F, 0.5F}, {0.5F, 1}, {1, 0}}[Case / 16];
        const schema *Schema =
            VariantSchema(.Pos = Types[Case % 4], .Dim = Types[Case / 4 % 4], .CellSize = 16, .Pivot = Pivot);
        CheckEverySide(Schema, Format("%g %g 16 32", 32 + 16.0 * Pivot.X, -48 + 32.0 * Pivot.Y));
    }
    CheckEverySide(VariantSchema(.Dim = "v2"), "3 -2.5 1 2");
    CheckEverySide(VariantSchema(.Dim = "v2"), "3 -2.5 -1 2");
    CheckEverySide(VariantSchema(.Dim = "v2i", .CellSize = 16), "48 0 -16 16");
}

TEST(ASizeIsTheNearestThatTheTypesCanHold) {
    const schema *Whole = VariantSchema(.Pos = "v2i", .Dim = "v2i");
    ExpectResize(Whole, "5 5 1 1", "6 5, 3 1", {1, 0}, {1.6, 0});
    ExpectResize(Whole, "5 5 3 1", "4 5, 1 1", {1, 0}, {-9, 0});
    const schema *Bytes = VariantSchema(.Pos = "v2_of(u8)", .Dim = "v2_of(u8)", .CellSize = 16);
    ExpectResize(Bytes, "32 32 16 16", "32 32, 255 16", {1, 0}, {99, 0});
    ExpectResize(Bytes, "32 32 16 16", "0 0, 48 48", {-1, -1}, {-9, -9});
    ExpectResize(Bytes, "32 32 16 16", "32 32, 21 2", {1, 1}, {0.3, -5}, .IsFree = true);
    ExpectResize(VariantSchema(.Pos = "v3", .Dim = "v3"), "1.27 0 7 1 1 9", "1.42 0.0 7.0, 1.3 1.0 9.0",
                 {1, 0}, {0.3, 0}, .IsFree = true);
}

static const schema *SchemaWithSizesBetween(r64 Min, r64 Max) {
    game Game =
        DescribeVariant(&(variant){.Entity = {ROW("v2", "Dim", .Default = "2 2", .Min = Min, .Max = Max)}});
    return SchemaOf(Game);
}

TEST(ASizeStaysBetweenMinAndMax) {
    const schema *Schema = SchemaWithSizesBetween(2, 5);
    ExpectResize(Schema, "0.5 1 2 3", "2.0 0.5, 5.0 2.0", {1, 1}, {9, -9});
    ExpectResize(Schema, "0.5 1.5 2 4", "0.75 2.0, 2.5 5.0", {1, 1}, {9, 9}, .KeepsProportions = true);
}

TEST(ProportionsAreKeptFromACornerOrASide) {
    const schema *Schema = VariantSchema(.Dim = "v2");
    ExpectResize(Schema, "0 1 1 3", "0.5 2.5, 2.0 6.0", {1, 1}, {0, 2.6}, .KeepsProportions = true);
    ExpectResize(Schema, "0 1 1 3", "-0.5 2.5, 2.0 6.0", {-1, 0}, {-1, 0}, .KeepsProportions = true);
    ExpectResize(Schema, "0 1 1 3", "0.25 1.0, 1.5 4.5", {1, 0}, {0.5, 0}, true, .KeepsProportions = true);
    ExpectResize(Schema, "0 0 1 0", "0.5 0.0, 2.0 0.0", {1, 0}, {1, 0}, .KeepsProportions = true);
}

TEST(AnEntityWithNoSizeGrowsFromItsCell) {
    ExpectResize(VariantSchema(.Dim = "v2"), "4 4 0 0", "5.0 4.0, 3.0 1.0", {1, 0}, {2, 0});
    ExpectResize(VariantSchema(.Pos = "v2i", .Dim = "v2i", .CellSize = 16), "8 8 0 0", "0 0, 48 16", {1, 0},
                 {2, 0});
}

// A Door from (2, 0) to (2, 2), with its Plate at (0, 3). The Goal is behind it.
static const char *WideDoorLevel(const char *Door) {
    const char *Text = BoardText(".P. .D. . . |. . . . .B.o|. . . . . . |.T.r. ");
    return Replace(Text, "2 0 1 1 Door", Format("%s Door", Door));
}

static const char *PlayerAfter(const char *Text, const char *Moves) {
    playtest Playtest = {0};
    history Played = {0};
    level *Level = CopyLevelForPlay(OpenCleanly(Text));
    BeginPlaytest(&Playtest, Level, &Played, NULL);
    CatchUpWithEdits(&Playtest);
    for (; *Moves; Moves++)
        PlayInput(&Playtest, (played_input){.Letter = *Moves});
    play_cell Cell = CellOf(FindEntity(Level, 1));
    FreePlaytest(&Playtest);
    FreeHistory(&Played);
    FreeLevel(Level);
    return Format("%d %d", Cell.X, Cell.Y);
}

TEST(ADoorBlocksAndOpensEveryCellThatItCovers) {
    static const char *const Doors[] = {"2 1 1 3", "2 1 1 -3", "2.3 0.9 0.2 2.8", "2 -499997.5 1 1000000"};
    for (u32 Index = 0; Index < ArrayCount(Doors); Index++) {
        const char *Shut = WideDoorLevel(Doors[Index]);
        const char *Opened = Replace(Shut, "1 3 1 1 RedBlock", "0 3 1 1 RedBlock");
        assert_string_equal(PlayerAfter(Shut, "rr"), "1 0");
        assert_string_equal(PlayerAfter(Shut, "drr"), "1 1");
        assert_string_equal(PlayerAfter(Shut, "ddrr"), "1 2");
        assert_string_equal(PlayerAfter(Opened, "rrdd"), "2 2");
    }
}

TEST(WhereDoorsOverlapAllMustBeOpen) {
    const char *Opened = Replace(WideDoorLevel("2 1 1 3"), "1 3 1 1 RedBlock", "0 3 1 1 RedBlock");
    const char *ShutLater = Replace(Opened, ENTITIES, ENTITIES "2 0 1 1 Door 99\n");
    const char *ShutEarlier = Replace(ShutLater, "//PLATES ID Plates\n2 ", "//PLATES ID Plates\n99 ");
    assert_string_equal(PlayerAfter(ShutLater, "rr"), "1 0");
    assert_string_equal(PlayerAfter(ShutLater, "drr"), "2 1");
    assert_string_equal(PlayerAfter(ShutEarlier, "rr"), "1 0");
}

TEST(RoutesAndTheSolverStopAtEveryCellOfADoor) {
    for (u32 Height = 2; Height <= 3; Height++) {
        level *Level = OpenCleanly(WideDoorLevel(Height == 2 ? "2 0.5 1 2" : "2 1 1 3"));
        u32 CellsLeft = 1000;
        BuildEntityIndex(Level);
        ForgetGround();
        path Path = FindPath(Level, FindEntity(Level, 1), (play_cell){0, 0}, (play_cell){4, 0}, &CellsLeft);
        assert_int_equal(Path.Result, Height == 2 ? Path_Found : Path_Blocked);
        // Without the block that could open the Door, the only way is around it.
        const char *Text =
            Replace(WideDoorLevel(Height == 2 ? "2 0.5 1 2" : "2 1 1 3"), "1 3 1 1 RedBlock", "1 3 1 1 Guru");
        assert_int_equal(!SolveFor(Seek_FewestOrAny, OpenCleanly(Text), DEFAULT_SOLVER_LIMITS)->HasSolution,
                         Height == 3);
    }
}

TEST(TheGameAndTheEditorAgreeOnADoorsCells) {
    u64 Random = 3;
    level *Level = Edit(PuzzleSchema(), "0 0 1 1 Door 1");
    for (u32 Round = 0; Round < 500; Round++) {
        assert_true(ResizeRow(&Writer, Table_Entities, 1,
                              (v2){(r32)Roll(&Random, 60) / 10 - 1, (r32)Roll(&Random, 9)}));
        assert_true(MoveEntity(&Writer, 1, (v2){(r32)Roll(&Random, 80) / 20 - 2, (r32)Roll(&Random, 9) / 2}));
        cell_box Game = CellsOf(FindEntity(Level, 1));
        cell_range Editor = CellsOfID(1);
        assert_memory_equal(&Game, &Editor, sizeof(Game));
    }
}
