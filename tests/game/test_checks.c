// What the bundled game tells a designer: its help, its warnings, and the pictures that must not mislead.
#include "base/hash.h"
#include "editor/entry.h"
#include "game/art.h"
#include "level/access/validation.h"
#include "level/spatial.h"
#include "play/puzzle.h"
#include "support/boards.h"
#include "support/driver.h"
#include "support/programs.h"

// The messages, a line each.
static const char *ListWarnings(level *Level) {
    findings Findings = ValidateLevel(Level);
    const char *Lines = "";
    ForEach(const finding, Finding, &Findings.List)
        Lines = Format("%s%s\n", Lines, Finding->Message);
    u32 Faults = Findings.Count - Findings.WarningCount;
    FreeFindings(&Findings);
    assert_int_equal(Faults, 0);
    return Lines;
}

static const char *WarningsOf(const char *Text) {
    return ListWarnings(Open(PuzzleSchema(), TextOf(Text)).Level);
}

static void ExpectOneWarning(const char *Text, const char *Start) {
    const char *Lines = WarningsOf(Text);
    assert_contains(Format("^%s", Lines), Format("^%s", Start));
    assert_string_equal(strchr(Lines, '\n'), "\n");
}

static const char *WithEntities(const char *Picture, const char *Rows) {
    return Format("%s" ENTITIES "%s", BoardText(Picture), Rows);
}

TEST(EveryTypeAndMemberHasHelp) {
    game Game = DescribeGame();
    for (u32 Enum = 0; Enum < Game.EnumCount; Enum++)
        for (u32 Index = 0; Index < Game.Enums[Enum].EntryCount; Index++)
            assert_non_null(Game.Enums[Enum].Entries[Index].Help);
    const struct_definition Structs[] = {Game.Entity, Game.Chunk, Game.Settings};
    for (u32 Struct = 0; Struct < ArrayCount(Structs); Struct++)
        for (u32 Index = 0; Index < Structs[Struct].MemberCount; Index++)
            assert_non_null(Structs[Struct].Members[Index].Help);
}

TEST(TheBundledLevelsAndAnEmptyOneAreClean) {
    for (u32 Number = 1; Number <= 10; Number++)
        assert_string_equal(WarningsOf(GetFile(InProject(Format("data/levels/level%u.omm", Number))).Data),
                            "");
    assert_string_equal(WarningsOf(CHUNKS), "");
    assert_string_equal(WarningsOf(BoardText(". .B. ")), "");
}

TEST(EachMistakeGetsOneWarning) {
    static const char *const Cases[][2] = {
        {".B.o", "the level: there is no Player"},
        {".P.B.o.o", "the level: there are more Goals than blocks. Add 1"},
        {".P.H", "the level: there are more Homes than Philosophers. Add 1"},
        {".P.r.u", "Goal 3: Wants: there is no BlueBlock"},
        {".P.D", "Door 2: Plates: it has none"},
        {".P.B o", "Goal 3: it is off the floor. Move it, or paint ground at (2, 0)"},
        {" P. ", "Player 1: it is off the floor"},
        {".P B", "Block 2: it is off the floor"},
        {".P F", "Philosopher 2: it is off the floor"},
        {".P T", "Plate 2: it is off the floor"},
        {".P.F H", "Home 3: it is off the floor"},
        {".P C", "ChunkChanger 2: it is off the floor"},
        {".P.T D", "Door 3: it is off the floor"},
        {".F  .1", "Philosopher 1: Checkpoints: there is no way from (0, 0) to stop 1 at (2, 0)"},
        {".F.1: .2", "Philosopher 1: Checkpoints: there is no way from (1, 0) to stop 2 at (3, 0)"},
        {".2.F.G.1", "Philosopher 2: Checkpoints: there is no way from (1, 0) to stop 1 at (3, 0)"},
        {".F. :1", "Philosopher 1: Checkpoints: there is no way"},
    };
    for (u32 Index = 0; Index < ArrayCount(Cases); Index++)
        ExpectOneWarning(BoardText(Cases[Index][0]), Cases[Index][1]);
    ExpectOneWarning(Replace(BoardText(".P.B.o"), "2 0 Light Light", "2 0 Null Null"), "Goal 3: it is off");
    ExpectOneWarning(Replace(BoardText(".P"), "1 Light Dark\n", ""), "Player 1: Walks on: ");
    ExpectOneWarning(Replace(BoardText(".C"), "1 Light Dark\n", ""), "ChunkChanger 1: Cycle: ");
}

TEST(WhatCanChangeInPlayDoesNotBlockARoute) {
    static const char *const Pictures[] = {".T.F.D.1", ".F.B.1", ".F:C.1", ".F  .1|. . . ", ".P G"};
    for (u32 Index = 0; Index < ArrayCount(Pictures); Index++)
        assert_string_equal(WarningsOf(BoardText(Pictures[Index])), "");
    assert_string_equal(WarningsOf(WithEntities(".P o", "1 0 1 1 Block 9\n")), "");
}

TEST(OverlapsCountEveryCellOfADoor) {
    ExpectOneWarning(WithEntities(".P.B", "1 0 1 1 RedBlock 9\n"), "RedBlock 9: two blocks share (1, 0)");
    ExpectOneWarning(WithEntities(".P", "0 0 1 1 Block 9\n"), "Block 9: it overlaps Player 1 at (0, 0)");
    ExpectOneWarning(WithEntities(".T", "0 0 1 1 Plate 9\n"), "Plate 9: it overlaps Plate 1");
    ExpectOneWarning(WithEntities(".T", "0 0 1 1 Guru 9\n"), "Plate 1: nothing can get onto it");
    const char *Wide = Replace(BoardText(".B.D. .T|. . . "), "1 1 Door", "3 1 Door");
    ExpectOneWarning(Wide, "Block 1: it starts inside Door 2");
    assert_string_equal(WarningsOf(Format("%s" ENTITIES "3 0 1 1 Block 9\n", Wide)), "");
    // Neither Door's own cell is in the other.
    const char *Corner = Replace(BoardText(". .D. .T|. . .D"), "1 0 1 1 Door", "1 0 3 1 Door");
    assert_string_equal(WarningsOf(Corner), "");
    ExpectOneWarning(Replace(Corner, "2 1 1 1 Door", "2 1 1 3 Door"), "Door 3: it overlaps Door 1");
    ExpectOneWarning(Replace(Corner, "1 0 3 1 Door", "1 0 1000000 1000000 Door"),
                     "Door 3: it overlaps Door 1");
}

// A search from the open end would run out of cells first.
TEST(AWalledOffEndIsFoundOnALargeBoard) {
    buffer Ground = {0};
    for (s32 Cell = 0; Cell < 140 * 140; Cell++)
        AppendFormat(&Ground, "%d %d Light Light\n", Cell / 140, Cell % 140);
    const char *Board = Format(CHUNKS "%s-5 0 Light Light\n" ENTITIES, BufferString(&Ground));
    FreeBuffer(&Ground);
    const char *Route = WALKS "1 Light\n" CHECKPOINTS "1 2\n";
    ExpectOneWarning(Format("%s-5 0 1 1 Philosopher 1\n9 9 1 1 CheckPoint 2\n%s", Board, Route),
                     "Philosopher 1");
    ExpectOneWarning(Format("%s9 9 1 1 Philosopher 1\n-5 0 1 1 CheckPoint 2\n%s", Board, Route),
                     "Philosopher 1");
}

static void MakeRandomChange(level_writer *Writer, u64 *Random) {
    static const char *const Types[] = {"Player", "Block", "Goal", "Guru", "Door", "ChunkChanger"};
    cell Cell = {(s32)(NextRandom(Random) % 5), (s32)(NextRandom(Random) % 4)};
    if (NextRandom(Random) % 3)
        EditAtRandom(Writer, Random);
    else
        CreateEntity(Writer, TextOf(Types[NextRandom(Random) % ArrayCount(Types)]),
                     (v2){(r32)Cell.X, (r32)Cell.Y});
}

// What has followed the edits must be what is found afresh, and must name whatever keeps the level from play.
TEST(WarningsFollowEditsAndCoverEveryFault) {
    u32 Faults = 0;
    for (u64 Seed = 1; Seed <= 30; Seed++) {
        u64 Random = Seed;
        level *Level = OpenCleanly(RandomBoard(&Random, "PFB12oTDCG"));
        history History = {0};
        level_writer Writer = {.Level = Level, .History = &History, .Random = Seed};
        validator Validator = {0};
        puzzle Puzzle = {0};
        BuildEntityIndex(Level);
        ValidateAllRows(&Validator, Level);
        for (u32 Step = 0; Step < 12; Step++) {
            u64 Before = Level->Revision;
            change_walk Changes;
            MakeRandomChange(&Writer, &Random);
            assert_true(BeginChanges(Level, Before, &Changes));
            ValidateChangedRows(&Validator, Level, Changes);
            findings Fresh = ValidateLevel(Level);
            assert_int_equal(Validator.Count, Fresh.Count);
            FreeFindings(&Fresh);
            PreparePuzzle(&Puzzle, Level);
            if (!Puzzle.Start.Fault || Puzzle.Start.HasNoObjective)
                continue;
            Faults++;
            assert_contains(ListWarnings(Level), Puzzle.Start.Fault);
        }
        FreePuzzle(&Puzzle);
        FreeValidator(&Validator);
        FreeWriter(&Writer);
        FreeHistory(&History);
    }
    assert_true(Faults > 10);
}

TEST(PiecesNeedNoRecordsAndStillNoticeTheirCells) {
    level *Level = OpenCleanly(BoardText(".B.B.B.B|.B.B.B.B|.T"));
    level_writer Writer = {.Level = Level, .Random = 1};
    validator Validator = {0};
    change_walk Changes;
    BuildEntityIndex(Level);
    ValidateAllRows(&Validator, Level);
    assert_in_range(Validator.Reads.Records.Count, 1, 4); // For the level's counts.
    u64 Before = Level->Revision;
    u32 Door = CreateEntity(&Writer, Literal("Door"), (v2){9, 9});
    assert_true(RecordValue(&Writer, Table_Entities, Door, Literal("Dim"), Literal("5000 5000")));
    assert_true(BeginChanges(Level, Before, &Changes));
    ValidateChangedRows(&Validator, Level, Changes);
    assert_int_equal(Validator.Count, 9); // Each block is inside it, and it has no Plates.
    FreeValidator(&Validator);
    FreeWriter(&Writer);
}

TEST(AClickOnAWarningGoesToItsPiece) {
    editor *Editor = StartEditor(BoardText(".P.B.o.P"));
    Do("key ctrl+m");
    assert_contains(Screen(), "Not playable");
    assert_contains(Screen(), "Status/2 problems");
    Do("click \"Problems/Player 4: there is more than one Player. Delete all but one\"");
    assert_int_equal(OnlySelectedEntity(OpenDocument(&Editor->Board)), 4);
    Do("key delete");
    assert_contains(Screen(), "Status/No problems");
}

static void ComplainOfSomethingElse(const tabula_check *Check) {
    if (Check->IsLevel)
        TabulaReport(Check, NULL, "it is dull");
}

TEST(NotPlayableIsAProblemInAnyGame) {
    game Game = DescribeGame();
    Game.Validate = NULL;
    StartEditorAt(Game, PutFile("a.omm", TextOf(BoardText(".P.B.o.P"))), 1280, 720);
    Do("key ctrl+m");
    assert_contains(Screen(), "Status/1 problem");
    assert_contains(Screen(), "Problems/the level cannot be played: there is more than one Player");
    Game.Validate = ComplainOfSomethingElse;
    ReloadWith(Game);
    assert_contains(Screen(), "Status/2 problems");
}

TEST(ACopyThatCannotBePlayedOnIsAProblem) {
    StartEditor(BoardText(".P.B. .o"));
    Do("key ctrl+m\nkey g\nclick-cell 1 0\nclick Inspector/Type\nclick Options/Player\nframes 2");
    assert_contains(Screen(), "Not playable");
    assert_contains(Screen(), "Status/1 problem");
    Do("click \"Problems/the copy in play cannot go on: there is more than one Player. Restart it\"");
    assert_contains(Screen(), "Status/No problems");
}

#define OBJECTIVE_COLOR HEX_COLOR(0x62CE7E)
#define POWERED_COLOR HEX_COLOR(0x3D9BE9)

TEST(OnlyAnObjectiveGlows) {
    StartEditor(WithEntities(".P.T.D. .o", "1 0 1 1 Block 9\n"));
    for (u32 Round = 0; Round < 2; Round++) {
        assert_int_equal(CountPixels(OBJECTIVE_COLOR), 0);
        assert_true(CountPixels(POWERED_COLOR) > 50);
        Do("key g");
    }
    Do("drag-cell 1 0 4 0");
    assert_true(CountPixels(OBJECTIVE_COLOR) > 50);
    assert_int_equal(CountPixels(POWERED_COLOR), 0);
}

static u64 HashCell(const editor *Editor, cell Cell) {
    return HashPixels(InsetRect(RangeToScreen(BoardView(&Editor->Board), (cell_range){Cell, Cell}), 2, 2));
}

TEST(InnerWallsHideTheBoardInBothThemes) {
    editor *Editor = StartEditor(BoardText(". . . . . . . |.   .       . |. . .       . |    . . . . . "));
    static const cell Cells[] = {{1, 1}, {3, 1}, {4, 2}, {0, 3}};
    u64 Dark[ArrayCount(Cells)];
    for (u32 Index = 0; Index < ArrayCount(Cells); Index++)
        Dark[Index] = HashCell(Editor, Cells[Index]);
    QueueCommand(&Editor->Gui.UI, "Toggle: Light Theme");
    Do("frames 2");
    for (u32 Index = 0; Index < ArrayCount(Cells); Index++) // The last is outside.
        assert_int_equal(HashCell(Editor, Cells[Index]) == Dark[Index], Index < 3);
}

// The bundled game, with other flags on its route.
static game WithRouteFlags(u32 Flags) {
    static member_definition Members[32];
    game Game = DescribeGame();
    memcpy(Members, Game.Entity.Members, Game.Entity.MemberCount * sizeof(*Members));
    for (u32 Index = 0; Index < Game.Entity.MemberCount; Index++)
        Members[Index].Flags = Members[Index].Creates ? Flags : Members[Index].Flags;
    Game.Entity.Members = Members;
    return Game;
}

TEST(ARouteHasOnePictureWithAllItsLegs) {
    editor *Editor = StartEditor(BoardText(".F. .1. .2|    . . . |    .4. .3"));
    const cell First = {1, 0}, Closing = {2, 1};
    Do("click-cell 0 0");
    u64 GamesFirst = HashCell(Editor, First), GamesClosing = HashCell(Editor, Closing);
    assert_true(GamesClosing != HashCell(Editor, (cell){3, 1}));
    ReloadWith(WithRouteFlags(0));
    Editor = RunningEditor();
    assert_true(HashCell(Editor, First) != GamesFirst);
    assert_int_equal(HashCell(Editor, Closing), GamesClosing);
    ReloadWith(WithRouteFlags(Member_IsLoop));
    assert_true(HashCell(RunningEditor(), Closing) != GamesClosing);
}

TEST(CheckSaysEachThingOnce) {
    static const char *const Cases[][3] = {
        {".P.B.o", "1 0 1 1 Guru 9\n",
         "Block 2 and Guru 9 overlap in the cell (1, 0), which they cannot share\n"},
        {".P.B.o", "2 0 1 1 Goal 9\n0 0 1 1 Block 7\n",
         "Player 1 and Block 7 overlap in the cell (0, 0), which they cannot share\nGoal 3 and Goal 9 overlap in the cell (2, 0), which they cannot share\n"},
        {". .B.o", "", "the level cannot be played: there is no Player\n"},
        {".P.B.o.P", "", "the level cannot be played: there is more than one Player\n"},
        {".P.B.B.o", "1 0 1 1 Block 8\n2 0 1 1 Block 9\n",
         "Block 2 and Block 8 overlap in the cell (1, 0), which they cannot share\n"
         "Block 3 and Block 9 overlap in the cell (2, 0), which they cannot share\n"
         "the level cannot be played: two blocks share (1, 0)\n"},
        {".P.B.o", "5 0 1 1 Plate 8\n5 0 1 1 Plate 9\n",
         "Plate 8 and Plate 9 overlap in the cell (5, 0), which they cannot share\n"
         "Plate 8: it is off the floor. Move it, or paint ground at (5, 0)\n"
         "Plate 9: it is off the floor. Move it, or paint ground at (5, 0)\n"}};
    for (u32 Index = 0; Index < ArrayCount(Cases); Index++) {
        PutFile("a.omm", TextOf(WithEntities(Cases[Index][0], Cases[Index][1])));
        assert_string_equal(ShellOk("\"$T\" check a.omm 2>&1 >/dev/null | sed 's/a.omm: warning: //'"),
                            Cases[Index][2]);
    }
}
