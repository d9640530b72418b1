// The Solver panel, the solver's line in the status bar, and their marks on the board.
#include "editor/entry.h"
#include "game/world.h"
#include "support/boards.h"
#include "support/driver.h"

// The way to the Block leads round a wall. Painting (2, 1) opens a gap in it, which gives GAP_BOARD.
#define DETOUR_BOARD ".P. . . . |        . |.o.B. . . "
#define GAP_BOARD ".P. . . . |    .   . |.o.B. . . "
#define DETOUR_MOVES "rrrrddlll"
#define ALL_MARKS \
    "key ctrl+i\nclick What is the solution?\nclick What does not matter?\nclick What makes it harder?"

static const color Suggested = RGB_COLOR(0xC92F86);

// Runs the script, and then all the work between frames. Returns the screen.
static const char *Settle(const char *Script) {
    Do(Script);
    do
        WorkInApp(TheApp());
    while (TheApp()->HasWork);
    return Do("frames 1\ndump-ui");
}

static const char *WithSolution(const char *Picture, const char *Moves) {
    return Format("%s\n//SOLUTION Solution\n\"%s\"\n", BoardText(Picture), Moves);
}

static editor *StartWithGame(game Game, const char *Picture) {
    return StartEditorAt(Game, PutFile("a.omm", TextOf(BoardText(Picture))), 1280, 720);
}

static const char *LegsOf(const solution_path *Path) {
    const char *Legs = "";
    ForEach(const path_leg, Leg, &Path->Legs)
        Legs = Format("%s%g,%g%s%g,%g ", Legs, Leg->From.X, Leg->From.Y, Leg->IsJump ? "~" : ">", Leg->To.X,
                      Leg->To.Y);
    return Legs;
}

static const char *StopsOf(const solution_path *Path) {
    const char *Stops = "";
    ForEach(const path_stop, Stop, &Path->Stops)
        Stops = Format("%s%g,%g>%g,%g ", Stops, Stop->From.X, Stop->From.Y, Stop->To.X, Stop->To.Y);
    return Stops;
}

static const char *MouseAt(r64 X, r64 Y) {
    v2 At = BoardToScreen(BoardView(&RunningEditor()->Board), (point){X, Y});
    return Format("mouse %d %d", (s32)At.X, (s32)At.Y);
}

static u64 HashCell(s32 X, s32 Y) {
    return HashPixels(
        InsetRect(RangeToScreen(BoardView(&RunningEditor()->Board), (cell_range){{X, Y}, {X, Y}}), 4, 4));
}

TEST(AGapInTheWallIsAShortcut) {
    const study *Study = &StartEditor(BoardText(DETOUR_BOARD))->Study;
    assert_contains(Settle("click Status/Store"), "Status/Solvable in 9 moves");
    const char *Now = Settle("click Palette/Light\nclick-cell 2 1");
    assert_contains(Now, "Status/Shortcut: 5 moves, not 9");
    assert_lacks(Now, "Solvable");
    assert_lacks(Now, "Status/Store");
    assert_contains(Do("click 1 problem\ndump-ui\nkey ctrl+m"),
                    "Problems/there is a shortcut: 5 moves can win");

    Settle("click Status/Shortcut: 5 moves, not 9\nclick What is the solution?");
    assert_string_equal(LegsOf(&Study->Path), "0,0>2,0 2,0>2,2 2,2>1,2 ");
    assert_string_equal(LegsOf(&Study->StoredPath), "2,0>4,0 4,0>4,2 4,2>1,2 ");
    assert_true(CountPixels(SHORTCUT_COLOR) > 500);
    assert_true(CountPixels(SOLUTION_COLOR) > 500);
    Now = Do("click Solver/Replay Shortcut\nkey p\nkey n\nkey n\nkey n\nkey n\nkey n\ndump-ui");
    assert_contains(Now, "Result/Won in 5 moves");
    assert_contains(Now, "Result/Replace Stored");
    assert_int_equal(CountPixels(SHORTCUT_COLOR), 0);
    assert_contains(Do("click Solver/Replay Stored\ndump-ui\nkey g"), "Move 0 of 9");

    Now = Settle("click Is there a shortcut?");
    assert_contains(Now, "Status/Solvable in 5 moves");
    assert_contains(Now, "No problems");
    assert_lacks(Now, "Status/Store");
    assert_contains(LevelNow(), DETOUR_MOVES);
    Now = Settle("click Is there a shortcut?\nclick Solver/Replace Stored Solution");
    assert_contains(Now, "No, none is shorter.");
    assert_contains(LevelNow(), "\"rrddl\"");
    assert_int_equal(CountPixels(SHORTCUT_COLOR), 0);
}

TEST(SpacesAndMovesAfterTheWinAreNoShortcut) {
    StartEditor(WithSolution(DETOUR_BOARD, "RRRR dd lll rrr"));
    const char *Now = Settle("frames 1");
    assert_contains(Now, "Status/Solvable in 9 moves");
    assert_lacks(Now, "Status/Store");
}

TEST(WhatALimitCutShortIsUnknownUntilTriedHarder) {
    editor *Editor = StartEditor(WithSolution(DETOUR_BOARD, "rl" DETOUR_MOVES));
    Editor->Solving.Limits.States = 2;
    const char *Now = Settle("click Palette/Light\nclick-cell 5 0\n" ALL_MARKS);
    assert_contains(Now, "Status/Solvable in at most 11 moves");
    assert_contains(Now, "Fewest moves: at most 11");
    assert_contains(Now, "Shortest solutions: unknown");
    assert_contains(Now, "States: at least");
    assert_contains(Now, "Winnable: unknown");
    assert_contains(Now, "Needs the fewest moves.");
    assert_contains(Now, "Maybe. None was found.");
    assert_contains(Now, "Status/Try Harder");
    assert_true(CountPixels(SOLUTION_COLOR) > 500);
    Now = Settle("click Solver/Try Harder");
    assert_contains(Now, "Status/Shortcut: 9 moves, not 11");
    assert_contains(Now, "Shortest solutions: 1");
    assert_lacks(Now, "unknown");
    assert_lacks(Now, "Try Harder");
}

TEST(EachLimitHoldsForTheQuestionsToo) {
    const solver_limits Limits[] = {{2, 10, 1 << 28}, {1000000, 0, 1 << 28}, {1000000, 10, 1}};
    StartEditor(BoardText(". . . . . |.P.B. . .o|. .B. .o. |. . . . . "));
    Do(ALL_MARKS);
    for (u32 Index = 0; Index < ArrayCount(Limits); Index++) {
        Do("key g");
        ReloadWith(DescribeGame());
        assert_contains(Settle("frames 1"), "Waiting for play to end");
        RunningEditor()->Solving.Limits = Limits[Index];
        const char *Now = Settle("key g");
        assert_contains(Now, "Winnable: unknown");
        assert_lacks(Now, "Everything matters");
        assert_lacks(Now, "No single edit does");
        assert_int_not_equal(RunningEditor()->Study.Unused.Undecided, 0);
        assert_int_not_equal(RunningEditor()->Study.Harder.Undecided, 0);
    }
}

static b32 CallAllHopeless(struct puzzle_board *Board, const u8 *State) {
    (void)Board, (void)State;
    return true;
}

TEST(AStoredWinOutweighsAWrongHint) {
    game Game = DescribeGame();
    Game.Puzzle.IsHopeless = CallAllHopeless;
    StartEditorAt(Game, PutFile("a.omm", TextOf(WithSolution(DETOUR_BOARD, DETOUR_MOVES))), 1280, 720);
    assert_contains(Settle("frames 1"), "Status/Solvable in at most 9 moves");
    assert_contains(Settle("key ctrl+i"), "The game's hint is wrong.");
}

TEST(TheFiguresAreCountedOnlyWhileTheyAreShown) {
    const study *Study = &StartEditor(BoardText(". .P.B.o. "))->Study;
    Settle("frames 1");
    for (study_job Job = 0; Job < Study_None; Job++)
        assert_int_equal(Study->Stages[Job], StudyStage_Waiting);
    assert_int_equal(Study->Path.Legs.Count, 0);
    const char *Now = Settle("key ctrl+i");
    assert_contains(Now, "Fewest moves: 1");
    assert_contains(Now, "Shortest solutions: 1");
    assert_contains(Now, "States: 3");
    assert_contains(Now, "Winnable: 100%");
    u32 Green = CountPixels(DarkTheme()->Good);
    assert_lacks(Settle("click How hard is it?"), "States");
    assert_true(CountPixels(DarkTheme()->Good) + 1000 < Green);
}

TEST(ARunOfPushesHasOneNumberAndAWalkerNone) {
    const study *Study = &StartEditor(BoardText("    . . |.P.B. . |      . |      .o|  |.F.1. . .2"))->Study;
    Settle("key ctrl+i\nclick What is the solution?");
    assert_string_equal(LegsOf(&Study->Path), "0,1>2,1 2,1>2,0 2,0>3,0 3,0>3,2 ");
    assert_string_equal(StopsOf(&Study->Path), "1,1>3,1 3,1>3,3 ");
}

TEST(ALongPathIsShownInParts) {
    const char *Moves = "";
    for (u32 Round = 0; Round < 6; Round++)
        Moves = Format("%srurrdlulld", Moves);
    editor *Editor = StartEditor(WithSolution(". . . . . |.P.B. . .o", Format("%srrr", Moves)));
    assert_contains(
        Settle("key ctrl+i\nclick What is the solution?\nclick Game\nclick Solve After Each Edit"),
        "Solver/Pushes 1–13");
    u64 Whole = HashCell(1, 1);
    assert_contains(Do("click Next Part\ndump-ui"), "Solver/Pushes 1–10");
    assert_contains(Do("click Next Part\ndump-ui"), "Solver/Pushes 11–13");
    assert_int_not_equal(HashCell(1, 1), Whole);
    Do("click Previous Part\nclick Previous Part");
    assert_int_equal(Editor->Study.Part, 0);
}

static play_outcome (*PlainStep)(struct puzzle_board *, u8 *, u32);

static play_outcome Slide(struct puzzle_board *Board, u8 *State, u32 Move) {
    play_outcome Outcome = Play_Going;
    for (u32 Step = 0; Step < 3 && Outcome == Play_Going; Step++)
        Outcome = PlainStep(Board, State, Move);
    return Outcome;
}

TEST(ThePathFollowsASlideAndAGameWithoutAnAvatar) {
    game Game = DescribeGame();
    PlainStep = Game.Puzzle.Step;
    Game.Puzzle.Step = Slide;
    const study *Study = &StartWithGame(Game, ".P. .B. .o")->Study;
    Settle("key ctrl+i\nclick What is the solution?");
    assert_string_equal(LegsOf(&Study->Path), "0,0~3,0 ");
    assert_string_equal(StopsOf(&Study->Path), "2,0>4,0 ");
    Game = DescribeGame();
    Game.Avatar = NULL;
    ReloadWith(Game);
    Settle("frames 1");
    assert_string_equal(LegsOf(&RunningEditor()->Study.Path), "0,0>3,0 2,0>4,0 ");
    assert_string_equal(StopsOf(&RunningEditor()->Study.Path), "0,0>0,0 2,0>2,0 ");
}

// A game in which nothing moves. The move N flips the chunks N and N + 1 of the top row, and all must be
// Light.
static puzzle_start PrepareLamps(const play_context *Play) {
    u8 *Dark = PlayAllocate(Play, 1);
    for (s32 X = 0; X < 4; X++) {
        const chunk *Chunk = FindChunk(Play->Level, X, 0);
        if (!Chunk)
            return (puzzle_start){.Fault = "a lamp is missing"};
        *Dark |= (u8)((Chunk->Type == Chunk_Dark) << X);
    }
    return (puzzle_start){.State = Dark, .StateSize = 1, .Outcome = *Dark ? Play_Going : Play_Won};
}

static play_outcome FlipLamps(struct puzzle_board *Board, u8 *Dark, u32 Move) {
    (void)Board;
    *Dark ^= (u8)(3 << Move);
    return *Dark ? Play_Going : Play_Won;
}

static void ShowLamps(const play_context *Play, struct puzzle_board *Board, const u8 *Dark) {
    (void)Board;
    for (s32 X = 0; X < 4; X++)
        PlayChangeChunk(Play, X, 0)->Type = *Dark >> X & 1 ? Chunk_Dark : Chunk_Light;
}

TEST(AGameInWhichNothingMovesGetsItsAnswersToo) {
    static const puzzle_move Flips[] = {{'1', 0}, {'2', 0}, {'3', 0}};
    game Game = DescribeGame();
    Game.Avatar = Game.SolutionMember = NULL;
    Game.Puzzle = (puzzle_rules){Flips, 3, .Prepare = PrepareLamps, .Step = FlipLamps, .Show = ShowLamps};
    const study *Study = &StartWithGame(Game, ": : : : |. ")->Study;
    const char *Now = Settle(ALL_MARKS);
    assert_contains(Now, "Shortest solutions: 2");
    assert_contains(Now, "States: 8");
    assert_contains(Now, "Solver/1 chunk\t");
    assert_contains(Now, "No single edit does.");
    assert_int_equal(Study->Path.Stops.Count, 2);
    assert_contains(StopsOf(&Study->Path), "0.5,0>0.5,0 ");
    assert_contains(StopsOf(&Study->Path), "2.5,0>2.5,0 ");
}

TEST(WhatDoesNotMatterIsDimmed) {
    StartEditor(BoardText(".P.B.o|.G. "));
    Settle("key ctrl+i");
    u64 Used = HashCell(1, 0), Guru = HashCell(0, 1), Ground = HashCell(1, 1);
    assert_contains(Settle("click What does not matter?"), "1 entity, 2 chunks");
    assert_int_equal(HashCell(1, 0), Used);
    assert_int_not_equal(HashCell(0, 1), Guru);
    assert_int_not_equal(HashCell(1, 1), Ground);
    Do("hover-cell 2 0\npress\nhover-cell 0 0");
    assert_int_equal(HashCell(1, 1), Ground);
    Do("key escape\nrelease");
}

TEST(AnUnsolvableLevelReplaysItsNearestAttempt) {
    StartEditor(BoardText(".P.B. .   .o"));
    assert_contains(Settle("frames 1"), "Status/Unsolvable");
    assert_contains(Settle("click Status/Why Not?"), "Playtest/Move 0 of");
    assert_int_equal(CountPixels(SHORTCUT_COLOR), 0);
    assert_contains(Settle("key g\nkey ctrl+i\nclick If unsolvable, why?"), "Solver/Replay Nearest");
    assert_true(CountPixels(SHORTCUT_COLOR) > 200);
}

TEST(ASuggestionIsAcceptedAsOneStepWithItsSolution) {
    editor *Editor = StartEditor(WithSolution(GAP_BOARD, "rrddl"));
    const char *Before = LevelNow();
    assert_contains(Settle("key ctrl+i\nclick What makes it harder?"), "Solver/Erase chunk (2, 1)");
    u64 Ghost = HashCell(2, 1), Whole = CountPixels(Suggested);
    Do("hover Solver/Erase chunk (2, 1)");
    assert_true(CountPixels(Suggested) + 300 < Whole);
    Do("click-cell 2 1");
    assert_string_equal(LevelNow(), Before);
    assert_int_not_equal(HashCell(2, 1), Ghost);

    const char *Now = Settle(Format("%s\npress\nrelease", MouseAt(2, 0.5)));
    assert_contains(Now, "Status/Solvable in 9 moves");
    assert_contains(Now, "No problems");
    assert_contains(LevelNow(), DETOUR_MOVES);
    assert_int_equal(OpenDocument(&Editor->Board)->History.Done, 1);
    const char *After = LevelNow();
    Settle("key ctrl+z");
    assert_string_equal(LevelNow(), Before);
    Do("click Solver/Erase chunk (2, 1)");
    assert_string_equal(LevelNow(), After);
}

TEST(ASuggestionKeepsAnIntendedSolutionAndLockedLayers) {
    StartEditor(WithSolution(GAP_BOARD, "rl" DETOUR_MOVES));
    const char *Now = Settle("key ctrl+i\nclick What makes it harder?\nkey ctrl+l\nclick Layers/Lock Chunks");
    assert_lacks(Now, "Solver/Erase chunk");
    assert_contains(Now, "Solver/Move ");
    assert_contains(Settle("click Layers/Lock Chunks\nclick Solver/Erase chunk (2, 1)"),
                    "Shortcut: 9 moves, not 11");
}

TEST(NoAnswerOutlivesItsLevel) {
    PutFile("levels/b.omm", TextOf(BoardText(". . ")));
    StartEditor(BoardText(GAP_BOARD));
    assert_contains(Settle(ALL_MARKS), "can go");
    const char *const Changes[][2] = {{"click Level/b.omm", "click Level/a.omm"},
                                      {"hover-cell 0 2\npress\nhover-cell 4 1", "key escape\nrelease"},
                                      {"click-cell 0 0\nkey delete", "key ctrl+z"}};
    for (u32 Index = 0; Index < ArrayCount(Changes); Index++) {
        assert_true(CountPixels(Suggested) > 0);
        const char *Now = Do(Format("%s\ndump-ui", Changes[Index][0]));
        assert_lacks(Now, "can go");
        assert_lacks(Now, "Erase chunk");
        assert_lacks(Now, "Shortest solutions: 1");
        assert_int_equal(CountPixels(Suggested) + CountPixels(SOLUTION_COLOR), 0);
        Settle(Changes[Index][1]);
    }
}

static void WorkUntilRunning(study_job Job) {
    for (WorkInApp(TheApp()); RunningEditor()->Study.Running != Job; WorkInApp(TheApp()))
        assert_true(TheApp()->HasWork);
}

TEST(AReloadOrPlayInMidAnalysisLosesNothing) {
    StartEditor(BoardText(GAP_BOARD));
    const char *Whole = Settle(ALL_MARKS "\nmouse 5 5");
    for (study_job Job = Study_Census; Job < Study_None; Job++) {
        ReloadWith(DescribeGame());
        WorkUntilRunning(Job);
    }
    Settle("key g");
    assert_int_equal(RunningEditor()->Study.Running, Study_None);
    assert_string_equal(Settle("key g"), Whole);
    StopEditor();
    StartEditor(BoardText(GAP_BOARD));
    assert_contains(Settle("frames 1"), "Solver/Erase chunk (2, 1)");
}

TEST(TheFiguresComeFirstButInterruptNoJob) {
    StartEditor(BoardText(GAP_BOARD));
    assert_contains(Settle("key g\n" ALL_MARKS), "Solver/paused");
    Do("key g");
    ReloadWith(DescribeGame());
    WorkUntilRunning(Study_Census);
    assert_int_equal(RunningEditor()->Study.Stages[Study_Unused], StudyStage_Waiting);
    Do("key ctrl+i");
    ReloadWith(DescribeGame());
    WorkUntilRunning(Study_Harder);
    study *Study = &RunningEditor()->Study;
    Study->IsPanelShown = true;
    RefreshStudy(Study);
    assert_int_equal(Study->Running, Study_Harder);
}

// The places of the panel's checkboxes. Fails if any of the panel has to be scrolled to.
static const char *PlacesOfQuestions(void) {
    ui *UI = &RunningEditor()->Gui.UI;
    const char *Places = "";
    assert_true(ContainerOf(UI, KeyOfPanel(Literal("Solver")))->MaxScroll == 0);
    ForEach(const ui_element, Element, &UI->Elements)
        if (Element->Type == UI_CheckBox)
            Places = Format("%s%g,%g ", Places, Element->Rect.X, Element->Rect.Y);
    return Places;
}

TEST(NoQuestionMovesWhileItsAnswersComeAndGo) {
    editor *Editor = StartEditor(WithSolution(GAP_BOARD, "rrddl"));
    Settle(ALL_MARKS "\nclick If unsolvable, why?\nclick Palette/Light");
    const char *Places = PlacesOfQuestions();
    const u32 States[] = {2, 30, 100000};
    for (u32 Index = 0; Index < ArrayCount(States); Index++) {
        Editor->Solving.Limits.States = States[Index];
        Do(Format("hover-cell %u 0\npress", 5 + Index));
        assert_string_equal(PlacesOfQuestions(), Places);
        Do("release");
        assert_string_equal(PlacesOfQuestions(), Places);
        Settle("frames 1");
        assert_string_equal(PlacesOfQuestions(), Places);
    }
}

TEST(MovesThatDoNotWinAreNeverCalledASolution) {
    editor *Editor = StartEditor(WithSolution(DETOUR_BOARD, "rr"));
    Editor->Solving.Limits.States = 2;
    const char *Now = Settle("click Palette/Light\nclick-cell 5 0\nkey ctrl+i\nclick What is the solution?");
    assert_contains(Now, "Solver/The search gave up.");
    assert_contains(Now, "Status/Replay Stored");
    assert_contains(Settle("key g"), "Status/Replay Stored");
}

TEST(ThePanelFitsASmallWindowAndOnlyGamesOfTurns) {
    game Game = DescribeGame();
    editor *Editor = StartEditorAt(Game, PutFile("a.omm", TextOf(BoardText(GAP_BOARD))), 800, 600);
    Settle("key ctrl+i");
    assert_true(IsLevelInView(&Editor->Board));
    Do("hover Solver/Fewest moves: 5\nwheel -20\nclick What makes it harder?");
    assert_true(Editor->Study.ShowsHarder);
    Game.Puzzle = (puzzle_rules){0};
    ReloadWith(Game);
    assert_lacks(Do("key ctrl+i\nclick View\ndump-ui"), "Solver");
}
