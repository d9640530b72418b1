// Advice during play, restarts that are taken back, and solutions that turn with their level.
#include "editor/entry.h"
#include "game/world.h"
#include "support/boards.h"
#include "support/driver.h"
#include "support/listener.h"

// Two pushes to the right win, and one to the left loses.
#define HALL ".P.B. .o. |. . . . . "

// The screen, once the advice and the solver have nothing more to do.
static const char *Settled(const char *Script) {
    Do(Script);
    for (u32 Slice = 0; Slice < 100000 && TheApp()->Loader.Code.Module->Work(); Slice++)
        continue;
    return Do("frames 1\ndump-ui");
}

static const playtest *Played(void) {
    return &RunningEditor()->Play.Session.Playtest;
}

static const char *WithSolution(const char *Level, const char *Moves) {
    return Format("%s//SOLUTION Solution\n\"%s\"\n", Level, Moves);
}

static const char *StoredNow(void) {
    return Format("%.*s", Spread(StoredSolution(OpenDocument(&RunningEditor()->Board)->Level)));
}

// A game of sums, with no Avatar, no hints and no arrows. The number is entity 1's X, and must become entity
// 2's. X doubles it, Space adds Increase, and past 60 the game is lost. Prepare cannot tell that it has been.
static u8 Increase;
static u32 SumPreparations;

static puzzle_start PrepareSums(const play_context *Play) {
    static u8 Number;
    u8 *Target = PlayAllocate(Play, 1);
    *Target = (u8)FindEntity(Play->Level, 2)->Pos.X;
    Number = (u8)FindEntity(Play->Level, 1)->Pos.X;
    SumPreparations++;
    PlayEmitSound(Play, "start.wav", 1);
    return (puzzle_start){(struct puzzle_board *)Target, &Number, 1, .Outcome = Play_Going};
}

static play_outcome StepSums(struct puzzle_board *Target, u8 *Number, u32 Move) {
    *Number = (u8)(Move ? *Number * 2 : *Number + Increase);
    return *Number == *(u8 *)Target ? Play_Won : *Number > 60 ? Play_Lost : Play_Going;
}

static void ShowSums(const play_context *Play, struct puzzle_board *Target, const u8 *Number) {
    (void)Target;
    PlayChangeEntity(Play, 1)->Pos.X = *Number;
}

static game SumsGame(u8 NewIncrease) {
    static const puzzle_move Moves[] = {{'+', PlayInput_Action}, {'t', PlayInput_Second}};
    game Game = DescribeGame();
    Game.Puzzle = (puzzle_rules){Moves, ArrayCount(Moves), PrepareSums, StepSums, .Show = ShowSums};
    Game.Hints = (tabula_puzzle_hints){0};
    Game.Avatar = NULL;
    Increase = NewIncrease;
    return Game;
}

static const char *SumsLevel(u32 From, u32 To) {
    return Format(CHUNKS "0 0 Light Light\n" ENTITIES "%u 0 1 1 Block 1\n%u 1 1 1 Goal 2\n", From, To);
}

static void StartSums(const char *Level) {
    StartEditorAt(SumsGame(3), PutFile("a.omm", TextOf(Level)), 1280, 720);
}

TEST(AdviceSpeaksOfThePresentAndFindsTheLosingMove) {
    StartEditor(BoardText(HALL));
    assert_contains(Settled("key g"), "Status/Can still win in 2 moves");
    assert_contains(Settled("key down"), "Playtest/Can still win in 3 moves");
    rect Timeline = RectOf("Playtest/Timeline");
    const char *Stuck = Settled("key right\nkey right\nkey up\nkey left\nkey down");
    assert_contains(Stuck, "Status/Cannot win any more");
    assert_contains(Stuck, "Playtest/Move 5 lost the game.");
    assert_lacks(Stuck, "Solvable");

    assert_contains(Settled("click Back to Before It"), "Move 4 of 6");
    assert_contains(Screen(), "Can still win in 6 moves");
    u64 Marked = HashPixels(Timeline);
    assert_lacks(Settled("click Playtest/Advice"), "lost the game");
    assert_true(HashPixels(Timeline) != Marked);
    assert_contains(Screen(), "Status/From the start:");
    assert_contains(Settled("click Playtest/Advice\nkey n\nkey n"), "Move 5 lost the game.");
    assert_lacks(Settled("key u\nkey down"), "lost the game");
    assert_contains(Screen(), "Move 5 of 5");
}

TEST(AdviceThatIsOffStaysOff) {
    StartEditor(BoardText(HALL));
    Do("click Game\nclick Advice During Play");
    StopEditor();
    StartEditor(BoardText(HALL));
    assert_lacks(Settled("key g\nkey h"), "Can still win");
    assert_string_equal(ValueOf("Playtest/Advice"), "0");
}

TEST(AHintIsShownOnlyWhenAskedAndForOneMove) {
    editor *Editor = StartEditor(BoardText(HALL));
    assert_lacks(Settled("key g\nkey down\nframes 20"), "Hint:");
    rect Board = {300, 50, 680, 500};
    u64 Plain = HashPixels(Board);
    assert_contains(Settled("key h"), "Playtest/Hint: press Up");
    assert_true(HashPixels(Board) != Plain);
    assert_lacks(Settled("key up"), "Hint:");
    assert_contains(Settled("click Playtest/Hint"), "Hint: press Right");
    assert_contains(Settled("key right\nkey right\nkey h"), "Status/Won");
    assert_false(Editor->Advice.WantsHint);
}

TEST(HintsAloneWinALevelThatNeedsWaiting) {
    StartEditor(GetFile(InProject("data/levels/level5.omm")).Data);
    static const char *const Keys[][2] = {{"Hint: press Up", "key up"},
                                          {"Hint: press Down", "key down"},
                                          {"Hint: press Left", "key left"},
                                          {"Hint: press Right", "key right"},
                                          {"Hint: wait, with Space", "key space"}};
    Settled("frames 1");
    Do("key g");
    u32 Fewest = CountBestMoves(&RunningEditor()->Solving);
    for (u32 Move = 0; Move < Fewest; Move++) {
        const char *Shown = Settled("key h");
        for (u32 Index = 0; Index < ArrayCount(Keys); Index++)
            Do(strstr(Shown, Keys[Index][0]) ? Keys[Index][1] : "");
    }
    assert_contains(Screen(), Format("Won in %u moves", Fewest));
}

TEST(WhatIsKnownNeedsNoSearch) {
    StartSums(SumsLevel(1, 22));
    Settled("frames 1");
    ListenToSounds();
    assert_contains(Settled("key g\nkey h"), "Hint: press Space");
    assert_string_equal(SoundsNow(), "1 playing");
    assert_contains(Screen(), "Can still win in 4 moves");
    assert_contains(Settled("key space\nkey x\nkey z\nkey z\nkey n\nkey n"), "Can still win in 2 moves");
    assert_contains(Settled("key r\nkey space"), "Can still win in 3 moves");
    assert_int_equal(RunningEditor()->Advice.Advisor.Solver.States, 0);
    assert_contains(Settled("key space"), "Can still win in");
    assert_int_not_equal(RunningEditor()->Advice.Advisor.Solver.States, 0);
}

// 1, 4, 8, 16, 32, 64: from 16 two more steps make 22.
TEST(TheLosingMoveIsFoundLongBeforeTheLoss) {
    StartSums(SumsLevel(1, 22));
    Do("key g\nclick Playtest/Advice\nkey space\nkey x\nkey x\nkey x\nkey space\nkey space\nkey x");
    assert_contains(Settled("click Playtest/Advice"), "Move 4 lost the game.");
    assert_contains(Screen(), "Lost after 7 moves");
    ReloadWith(SumsGame(3));
    assert_contains(Settled(""), "Move 4 lost the game.");
    assert_contains(Settled("key u"), "Can still win in 2 moves");
}

TEST(ChangedRulesChangeTheAdvice) {
    StartSums(SumsLevel(1, 22));
    assert_contains(Settled("key g\nkey space\nkey x\nkey x"), "Can still win in 2 moves");
    ReloadWith(SumsGame(6));
    assert_contains(Settled(""), "Can still win in 1 move\t");
    ReloadWith(SumsGame(7));
    assert_contains(Settled(""), "It was already lost at move 3.");
    assert_contains(Settled("key z"), "Can still win in 2 moves");
}

TEST(AdviceFollowsEditsOfThePlayedCopyAndTheStartingPlace) {
    StartEditor(BoardText(HALL));
    assert_contains(Settled("key g\nkey down\ndrag-cell 3 0 2 0"), "Can still win in 2 moves");
    assert_contains(Settled("hover-cell 1 0\npress\nhover-cell 4 1"), "Status/Editing…");
    assert_contains(Settled("release\nkey up"), "No win since the edit at move 1.");
    assert_contains(Settled("key z\nkey z"), "Can still win in 2 moves");
    assert_contains(Settled("key n"), "Can still win in 3 moves");
    assert_contains(Settled("key g\nhover-cell 4 1\nkey shift+g"), "Can still win in 7 moves");
}

TEST(ALevelThatNeverCouldBeWonBlamesNoMove) {
    StartEditor(BoardText(".B.P. .o"));
    assert_contains(Settled("key g\nkey right"), "Status/Unsolvable from the start");
    assert_lacks(Screen(), "lost the game");
    assert_contains(Settled("key g\nclick-cell 3 0\nkey delete\nkey g\nkey h"), "Playtest/No objective");
}

TEST(AdviceGoesOnAfterThePastIsForgotten) {
    StartSums(SumsLevel(1, 22));
    Settled("key g\nkey space\nkey x");
    ForgetThePast(&RunningEditor()->Play.Session.Playtest);
    assert_contains(Settled("key x\nkey x\nkey space"), "Move 4 lost the game.");
    assert_contains(Settled("key u"), "Move 3 of 5");
}

TEST(ABigLevelGetsAdviceOnRequestAndIsReadOnce) {
    buffer Ground = {0};
    AppendText(&Ground, Literal(CHUNKS));
    for (u32 Cell = 0; Cell < 10000; Cell++)
        AppendFormat(&Ground, "%u %u Light Light\n", 1000 + Cell / 100, Cell % 100);
    StartSums(Replace(SumsLevel(1, 22), CHUNKS, BufferString(&Ground)));
    FreeBuffer(&Ground);
    SumPreparations = 0;
    assert_contains(Settled("key g\nkey space"), "advice on request");
    assert_int_equal(SumPreparations, 1);
    assert_contains(Settled("key h"), "Hint: press X");
    assert_contains(Settled("key x\nkey x\nkey x\nkey z\nkey z\nkey z\nkey z"), "Can still win in 4 moves");
    assert_int_equal(SumPreparations, 2);
}

static advisor Advisor;

static void FreeTestAdvisor(void) {
    FreeAdvisor(&Advisor);
}

static prospect AdviseWithin(u32 States) {
    Advisor.Limits = (solver_limits){States, 100, 64 << 20};
    SearchAgain(&Advisor);
    while (RunAdvisor(&Advisor, 0.001))
        continue;
    return PresentProspect(&Advisor);
}

TEST(ASearchThatGivesUpProvesNothing) {
    AtTestEnd(FreeTestAdvisor);
    StartAdvisor(&Advisor, CopyLevelForPlay(Open(SchemaOf(SumsGame(3)), TextOf(SumsLevel(1, 22))).Level),
                 Play_Going);
    FollowMoves(&Advisor, Literal("+ttt+t"), 4);
    prospect Present = AdviseWithin(2);
    assert_true(Present.IsSearched);
    assert_int_equal(Present.CanWin + Present.CannotWin, 0);
    assert_int_equal(FindLosingMove(&Advisor).Move, 6);
    assert_int_not_equal(FindLosingMove(&Advisor).Earliest, 6);

    FollowMoves(&Advisor, Literal("+ttt+t"), 0);
    OfferSolution(&Advisor, Literal("tt"), Source_Guess);
    assert_false(AdviseWithin(2).CanWin);
    OfferSolution(&Advisor, Literal("+++ ++++"), Source_Guess);
    Present = AdviseWithin(2);
    assert_in_range(Present.MovesLeft, 5, 7);
    assert_false(Present.IsFewest);

    AdviseWithin(1000);
    assert_int_equal(FindLosingMove(&Advisor).Move, 4);
    assert_int_equal(FindLosingMove(&Advisor).Earliest, 4);
}

static r64 FakeSeconds;

static r64 RacingClock(void) {
    return FakeSeconds += 1;
}

static const platform_api *RealApi;

static void UseRealClock(void) {
    UsePlatform(RealApi);
}

// Every search then reaches its limit of time within a few slices.
static void UseRacingClock(void) {
    static platform_api Api;
    RealApi = Platform();
    Api = *RealApi;
    Api.Seconds = RacingClock;
    FakeSeconds = RealApi->Seconds();
    UsePlatform(&Api);
    AtTestEnd(UseRealClock);
}

TEST(AStoredSolutionGivesABoundThatSurvivesADetour) {
    StartEditor(
        WithSolution(BoardText(". . . . . . . . . . . . |.P.B. . . . . . . . . .o|. .B. . . . . . . . . .o|"
                               ". .B. . . . . . . . . .o"),
                     "rrrrrrrrrrlllllllllldrrrrrrrrrrlllllllllldrrrrrrrrrr"));
    UseRacingClock();
    assert_contains(Settled("drag-cell 0 1 0 0\nkey ctrl+z\nkey g"), "win in at most 52 moves");
    assert_contains(Settled("key up"), "Status/Can still win in at most 53 moves");
}

TEST(AdviceGivesUpAtItsLimitAndGoesBeforeTheSolver) {
    editor *Editor = StartEditor(BoardText(". . . . . . . . . |. .B. .B. .o. .o. |. . .P. .o. .B. . |"
                                           ". .B. .B. .o. . . |. . . . .o. .B.o. |. . . . . . . . . "));
    UseRacingClock();
    Do("drag-cell 2 2 1 2\nkey g");
    r64 Searched = Editor->Solving.Solver.Seconds;
    assert_true(IsSearching(&Editor->Solving));
    while (Editor->Advice.IsThinking)
        TheApp()->Loader.Code.Module->Work();
    assert_true(Editor->Solving.Solver.Seconds == Searched);
    assert_int_equal(Editor->Advice.Advisor.Solver.Task.Limits.Bytes + Editor->Solving.Solver.Bytes,
                     UNASKED_SOLVER_LIMITS.Bytes);
    assert_contains(Settled(""), "Status/Gave up looking for a win");
    assert_contains(Do("click Playtest/Try Harder\nframes 5\ndump-ui"), "Status/Thinking…");
    assert_true(Editor->Advice.Advisor.Solver.Task.Limits.Seconds == DEFAULT_SOLVER_LIMITS.Seconds);
}

static const solver *SolveMoment(u32 Moment) {
    level *Level = CopyLevelAtMoment(Played(), Moment);
    const solver *Solver = Solve(Level, DEFAULT_SOLVER_LIMITS);
    FreeLevel(Level);
    return Solver;
}

TEST(AdviceAgreesWithAFreshSearchWhateverThePlayerDoes) {
    static const char *const Keys[] = {"up",   "down",  "left", "right", "up", "down",
                                       "left", "right", "z",    "n",     "r",  "u"};
    u64 Random = 5;
    u32 Wins = 0, Blames = 0;
    StartEditor(BoardText(". . . . |.P.B. . |. . . .o|: . .F.1"));
    Do("key g");
    for (u32 Round = 0; Round < 150; Round++) {
        if (Round % 50 == 49)
            ReloadWith(DescribeGame());
        const char *Shown = Settled(Format("key %s", Keys[NextRandom(&Random) % ArrayCount(Keys)]));
        u32 Present = PresentMoment(Played()), Losing = LosingMoment(&RunningEditor()->Advice);
        const solver *Fresh = SolveMoment(Present);
        Wins += Fresh->Solution.Size > 0;
        assert_contains(Shown, Fresh->Status == Solver_Unsolvable ? "Status/Cannot win any more"
                               : Fresh->Solution.Size
                                   ? Format("Status/Can still win in %u move", (u32)Fresh->Solution.Size)
                                   : "Status/Won");
        if (Fresh->Status != Solver_Unsolvable)
            continue;
        Blames++;
        assert_in_range(Losing, 1, Present);
        assert_int_equal(SolveMoment(Losing - 1)->Status, Solver_Solved);
        assert_int_equal(SolveMoment(Losing)->Status, Solver_Unsolvable);
    }
    assert_in_range(Wins, 15, 135);
    assert_in_range(Blames, 15, 135);
}

TEST(RestartsAreTakenBackOneByOneAndSurviveAReload) {
    StartEditor(BoardText(HALL));
    const char *Start = (Do("key g"), LevelNow());
    Do("key down\ndrag-cell 3 0 4 0\nkey right\nkey right\nkey z");
    const char *First = LevelNow();
    Do("key r");
    assert_string_equal(LevelNow(), Start);
    Do("key right\nkey r\nkey r\nkey down");
    ReloadWith(DescribeGame());
    assert_contains(Do("key z\nkey z\ndump-ui"), "Move 1 of 1");
    assert_contains(Do("key z\nclick Take Back the Restart\ndump-ui"), "Move 2 of 3");
    assert_string_equal(LevelNow(), First);
    assert_contains(Do("key n\ndump-ui"), "Move 3 of 3");
    Do("key z\nkey z\nkey z\nkey z");
    assert_string_equal(LevelNow(), Start);
    assert_lacks(Do("key r\nkey g\nkey g\ndump-ui"), "Take Back the Restart");
}

TEST(OnlyTheMovesOfOneAttemptAreCountedAndStored) {
    StartEditor(BoardText(HALL));
    assert_contains(Do("key g\nkey down\nkey up\nkey right\nkey r\nkey ctrl+z\nkey right\ndump-ui"),
                    "Won in 4");
    Do("click Store as Solution");
    assert_string_equal(StoredNow(), "durr");
    assert_contains(Do("key r\nkey right\nkey right\ndump-ui"), "Won in 2 moves");
    assert_contains(LevelNow(), "durr");
    Do("click Replace Stored");
    assert_string_equal(StoredNow(), "rr");
}

TEST(AHeldKeyStopsAtTheRestart) {
    StartEditor(BoardText(HALL));
    Do("key g\nkey right\nkey r\nkey down\nkey up\nkey-down z");
    for (u32 Repeat = 0; Repeat < 3; Repeat++)
        Send((input_event){.Kind = Event_KeyDown, .Key = 'z', .IsRepeat = true});
    assert_contains(Screen(), "Move 0 of 2");
}

static play_outcome Drift(const play_context *Play) {
    PlayChangeEntity(Play, 1)->Pos.X += Play->Input.Stick.X;
    return Play_Going;
}

TEST(ARealTimeRestartIsTakenBackWithNoKeyStuck) {
    game Game = DescribeGame();
    Game.Puzzle = (puzzle_rules){0};
    Game.Tick = Drift;
    StartEditorAt(Game, PutFile("a.omm", TextOf(BoardText(HALL))), 1280, 720);
    Do("key g\nkey-down right\nframes 9\nkey p");
    const char *Before = LevelNow();
    assert_lacks(Do("key r\nkey-up right\nframes 5\ndrag Timeline -200 0\nkey z\ndump-ui"), "Advice");
    u32 Moment = PresentMoment(Played());
    Do("key p\nframes 5");
    assert_true(PresentMoment(Played()) > Moment);
    assert_string_equal(LevelNow(), Before);
}

TEST(AWholeLevelTakesItsSolutionAlongInOneStep) {
    StartEditor(WithSolution(BoardText(HALL), "d u.R R"));
    const char *Before = LevelNow();
    static const char *const Turns[][2] = {{"z", "l r.D D"}, {"x", "r l.D D"}, {"y", "r l.U U"}};
    Do("key ctrl+a");
    for (u32 Index = 0; Index < ArrayCount(Turns); Index++) {
        Settled(Format("key %s", Turns[Index][0]));
        assert_true(RunningEditor()->Solving.StoredWins);
        assert_string_equal(StoredNow(), Turns[Index][1]);
    }
    Do("key ctrl+z\nkey ctrl+z\nkey ctrl+z");
    assert_string_equal(LevelNow(), Before);
    Do("key right");
    assert_string_equal(StoredNow(), "d u.R R");
}

TEST(ABrokenSolutionTurnsOnlyWithTheWholeLevel) {
    StartEditor(WithSolution(BoardText(HALL), "r?d"));
    Do("click-cell 1 0\nkey x");
    assert_string_equal(StoredNow(), "r?d");
    assert_contains(Settled("key ctrl+a\nkey x"), "1 problem");
    assert_string_equal(StoredNow(), "l?d");
}

TEST(APartTurnsTheSolutionIfThatKeepsItWinning) {
    StartEditor(WithSolution(BoardText(".P.B. .o|  |  |.G"), "rr"));
    Do("click-cell 0 3\nkey x");
    assert_string_equal(StoredNow(), "rr");
    Do("key escape\ndrag-cell 4 1 -1 0\nkey x");
    assert_string_equal(StoredNow(), "ll");
}

TEST(OtherLettersTurnByTheirInputUnlessADirectionIsMissing) {
    static const puzzle_move Compass[] = {
        {'n', PlayInput_Up}, {'s', PlayInput_Down}, {'<', PlayInput_Left}, {'e', PlayInput_Right}};
    static const puzzle_move Sideways[] = {{'j', 0}, {'k', 0}, {'a', PlayInput_Left}, {'b', PlayInput_Right}};
    game Game = DescribeGame();
    Game.Puzzle.Moves = Compass;
    Game.Puzzle.MoveCount = 4;
    StartEditorAt(Game, PutFile("a.omm", TextOf(WithSolution(BoardText(HALL), "snEe"))), 1280, 720);
    Do("key ctrl+a\nkey z");
    assert_string_equal(StoredNow(), "<eSs");
    StopEditor();
    Game.Puzzle.Moves = Sideways;
    StartEditorAt(Game, PutFile("a.omm", TextOf(WithSolution(BoardText(HALL), "kjbb"))), 1280, 720);
    Do("key ctrl+a\nkey x");
    assert_string_equal(StoredNow(), "kjaa");
    Do("key z");
    assert_string_equal(StoredNow(), "kjaa");
}
