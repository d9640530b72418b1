// The solver, and the commands that play, solve and check solutions.
#include "base/hash.h"
#include "game/rules.h"
#include "support/boards.h"
#include "support/plain_sokoban.h"
#include "support/programs.h"

#include <stdlib.h>

#define OPEN_ROOM ". . . . . . . |. .B. .B. .o. |. . .P. .o. . |. .B. .B. .o. |. . . . .o. . "

static const solver *SolveWith(game Game, const char *Text) {
    return Solve(Open(SchemaOf(Game), TextOf(Text)).Level, DEFAULT_SOLVER_LIMITS);
}

static const char *SolutionOf(const solver *Solver) {
    return Solver->Status == Solver_Solved ? Format("%.*s", Spread(BufferText(&Solver->Solution))) : "none";
}

TEST(SolutionsAreAsShortAsAPlainSearchFinds) {
    u64 Random = 3;
    u32 Solved = 0, Unsolvable = 0;
    for (u32 Round = 0; Round < 400; Round++) {
        const char *Text = RandomBoard(&Random, Round % 2 ? "PBo" : "PBBoo");
        level *Level = OpenCleanly(Text);
        b32 IsOnGround = true;
        for (u32 ID = 1; FindEntity(Level, ID); ID++)
            IsOnGround &=
                FindChunk(Level, CellOf(FindEntity(Level, ID)).X, CellOf(FindEntity(Level, ID)).Y) != NULL;
        if (!IsOnGround)
            continue;
        plain_result Plain = SearchPlainly(Level, 1000000);
        const solver *Solver = Solve(Level, DEFAULT_SOLVER_LIMITS);
        assert_int_equal(Solver->Status, Plain.IsSolved ? Solver_Solved : Solver_Unsolvable);
        assert_int_equal(Solver->Solution.Size, Plain.Moves);
        assert_int_equal(ReplayMoves(Solver->Puzzle, BufferText(&Solver->Solution)).Outcome == Play_Won,
                         Plain.IsSolved);
        *(Plain.IsSolved ? &Solved : &Unsolvable) += 1;
    }
    assert_true(Solved > 20);
    assert_true(Unsolvable > 20);
}

// If this fails after a change to the rules, hopeless.c must change too. BOARDS=N tries more boards.
TEST(TheHintNeverChangesTheAnswer) {
    static const char *const Pieces[] = {"PBBoo", "PBBo",    "Pbruo", "PBBoTD",  "PBoF1C",
                                         "PBFH",  "PBBBooo", "PBoG",  "PBBooTDC"};
    static const char *const Pulled[][2] = {{"BB", "oo"}, {"BBB", "ooo"}, {"bBB", "uoo"}, {"bbB", "uoo"}};
    game Unhinted = DescribeGame();
    Unhinted.Puzzle.IsHopeless = NULL;
    const schema *Schema = SchemaOf(Unhinted);
    u64 Random = 4, Hinted = 0, All = 0, Solved = 0,
        Count = getenv("BOARDS") ? strtoul(getenv("BOARDS"), NULL, 10) : 1000;
    for (u32 Round = 0; Round < Count; Round++) {
        const char *const *Kinds = Pulled[Round / 8 % ArrayCount(Pulled)];
        const char *Text = Round % 8 ? RandomBoard(&Random, Pieces[Round % ArrayCount(Pieces)])
                                     : PulledPuzzle(&Random, Kinds[0], Kinds[1]);
        const solver *Solver = Solve(OpenCleanly(Text), DEFAULT_SOLVER_LIMITS);
        if (Round % 8 == 0)
            assert_int_equal(Solver->Status, Solver_Solved);
        const char *Answer = SolutionOf(Solver);
        Hinted += Solver->States;
        Solver = Solve(Open(Schema, TextOf(Text)).Level, DEFAULT_SOLVER_LIMITS);
        assert_string_equal(SolutionOf(Solver), Answer);
        All += Solver->States;
        Solved += Solver->Status == Solver_Solved;
    }
    assert_true(Solved > Count / 7);
    assert_true(Hinted * 2 < All);
}

static play_outcome NeverPushRight(board *Board, u8 *State, u32 Move) {
    spot Ahead = Board->Sites[GetNumber(Board, State, PLAYER_SLOT)].Next[Way_Right];
    return Move == Way_Right && KindAt(Board, State, Ahead) != NO_KIND ? Play_Going
                                                                       : TakeTurn(Board, State, Move);
}

TEST(AChangedRuleChangesTheAnswer) {
    game Game = DescribeGame();
    assert_string_equal(SolutionOf(SolveWith(Game, BoardText(".P.B. .o"))), "rr");
    Game.Puzzle.Step = NeverPushRight;
    assert_int_equal(SolveWith(Game, BoardText(".P.B. .o"))->Status, Solver_Unsolvable);
}

TEST(WaitingCanBePartOfASolution) {
    assert_string_equal(SolutionOf(SolveWith(DescribeGame(), BoardText(":P:D:B:o|  |.F. .T.1"))), "..rr");
}

TEST(ReachingALimitIsNotCalledUnsolvable) {
    level *Level = OpenCleanly(BoardText(OPEN_ROOM));
    const solver *Solver = Solve(Level, DEFAULT_SOLVER_LIMITS);
    u32 Moves = Solver->Solution.Size, States = Solver->States;
    assert_int_equal(Solver->Status, Solver_Solved);
    assert_true(States > 10000);
    assert_true(Solver->Bytes < (u64)48 * States);
    Solver = Solve(Level, (solver_limits){500, 100, 1 << 30});
    assert_int_equal(Solver->Status, Solver_OutOfStates);
    assert_int_equal(Solver->States, 500);
    assert_true(Solver->Depth < Moves);
    assert_int_equal(Solve(Level, (solver_limits){States, 0, 1 << 30})->Status, Solver_OutOfTime);
    Solver = Solve(Level, (solver_limits){States, 100, 60000});
    assert_int_equal(Solver->Status, Solver_OutOfMemory);
    assert_true(Solver->Bytes <= 60000);

    // A limit that is met exactly by the last state still gives a proof.
    Level = OpenCleanly(BoardText(".P. .   .H"));
    assert_int_equal(Solve(Level, (solver_limits){3, 100, 1 << 30})->Status, Solver_Unsolvable);
    assert_int_equal(Solve(Level, (solver_limits){2, 100, 1 << 30})->Status, Solver_OutOfStates);
}

static u32 HeapCalls;

static void *CountHeapCall(void *Block, size_t Size) {
    HeapCalls++;
    if (Size)
        return realloc(Block, Size);
    free(Block);
    return NULL;
}

TEST(AReusedSolverAllocatesNothing) {
    level *Levels[] = {OpenCleanly(BoardText(OPEN_ROOM)), OpenCleanly(BoardText(":P:B: :o|.F"))};
    const char *Answers[2];
    for (u32 Round = 0; Round < 4; Round++)
        Answers[Round % 2] = SolutionOf(Solve(Levels[Round % 2], DEFAULT_SOLVER_LIMITS));
    UseMemorySource(CountHeapCall);
    for (u32 Round = 0; Round < 2; Round++)
        assert_true(TextsMatch(BufferText(&Solve(Levels[Round], DEFAULT_SOLVER_LIMITS)->Solution),
                               TextOf(Answers[Round])));
    assert_int_equal(HeapCalls, 0);
}

static size_t BytesOfBlocks(const state_set *Set) {
    size_t Held = 0;
    ForEach(const set_block, Block, &Set->Blocks)
        Held += Block->Size;
    return Held;
}

TEST(AFinishedSearchGivesItsMemoryBackInSteps) {
    static u32 State[1024];
    state_set Set = {0};
    for (u32 Round = 0; Round < 2; Round++) {
        EmptyStateSet(&Set, sizeof(State));
        for (State[0] = 0; State[0] < 12000; State[0]++) {
            while (!MakeRoomForStates(&Set, 1))
                continue;
            u64 Hash = HashState(&Set, State);
            u32 *Slot = FindStateSlot(&Set, State, Hash);
            assert_int_equal(*Slot, 0);
            AddState(&Set, Slot, State, Hash, 0);
        }
        assert_int_equal(RecordAt(&Set, 11999)[0], 11999);
        size_t Steps = 0;
        while (TrimStateSet(&Set))
            Steps++;
        assert_true(Steps >= 9);
        assert_true(BytesOfBlocks(&Set) <= 12 << 20);
    }
    FreeStateSet(&Set);
}

static play_outcome CountUpForever(struct puzzle_board *Board, u8 *State, u32 Move) {
    (void)Board, (void)Move;
    State[1] += !++State[0];
    return Play_Going;
}

TEST(ASearchWithLowerLimitsDoesNotKeepTheMemoryOfTheOneBefore) {
    static u8 State[4096];
    static const puzzle_move Move = {'u', 0};
    puzzle Puzzle = {&(puzzle_rules){&Move, 1, .Step = CountUpForever}, &(tabula_puzzle_hints){0},
                     .Start = {.State = State, .StateSize = sizeof(State)}};
    solver Solver = {0};
    StartSolver(&Solver, &Puzzle, (solver_task){Seek_Fewest, .Limits = {8000, 1000, 1 << 30}});
    while (RunSolver(&Solver, 1))
        continue;
    assert_true(BytesOfBlocks(&Solver.Fewest.Seen) > 30 << 20);
    for (u32 Edit = 0; Edit < 2; Edit++)
        StartSolver(&Solver, &Puzzle, (solver_task){Seek_Fewest, .Limits = {100, 1000, 16 << 20}});
    while (RunSolver(&Solver, 1))
        continue;
    assert_int_equal(Solver.Status, Solver_OutOfStates);
    assert_int_equal(Solver.States, 100);
    assert_true(BytesOfBlocks(&Solver.Fewest.Seen) <= 16 << 20);
    FreeSolver(&Solver);
}

TEST(ABoardOfManyCellsIsSolvedToo) {
    const char *Row = ".P.B";
    for (u32 Cell = 0; Cell < 300; Cell++)
        Row = Format("%s. ", Row);
    assert_int_equal(SolveWith(DescribeGame(), BoardText(Format("%s.o", Row)))->Solution.Size, 301);
}

static void Expect(const char *Arguments, int Status, const char *Out, const char *Err) {
    outcome Result = Shell(Format("$T %s", Arguments));
    assert_string_equal(Result.Out, Out);
    assert_contains(Result.Err, Err);
    assert_int_equal(Result.Status, Status);
}

TEST(PlayAndSolveAnswerAsDocumented) {
    PutFile("a.omm", TextOf(BoardText(":P:B: :o|.F")));
    PutFile("room.omm", TextOf(BoardText(OPEN_ROOM)));
    PutFile("stuck.omm", TextOf(BoardText(".B.P.o")));
    PutFile("aimless.omm", TextOf(BoardText(".P.B. ")));
    PutFile("nobody.omm", TextOf(BoardText(".B.o")));
    Expect("play a.omm --moves r.Rl", 0, "won\n", "");
    Expect("play a.omm --moves d", 0, "lost\n", "");
    Expect("play a.omm --moves ''", 0, "playing\n", "");
    Expect("play a.omm --moves rré", 1, "", "character 3, 'é', is no move; the moves are u d l r .");
    Expect("play a.omm", 2, "", "needs --moves");
    Expect("play nobody.omm --moves r", 1, "", "nobody.omm: the level cannot be played: there is no Player");
    Expect("solve a.omm", 0, "solved: 2 moves: rr\n", "");
    Expect("solve stuck.omm", 1, "unsolvable\n", "");
    Expect("solve aimless.omm", 1, "unsolvable\n", "no objective");
    Expect("solve room.omm --max-states 5", 1,
           "gave up: at the limit of 5 states; a solution would take more than 1 move\n", "");
    assert_contains(Shell("$T solve room.omm --seconds 0").Out, "gave up: at the limit of 0 seconds");
    Expect("solve a.omm --max-states 0", 2, "", "--max-states takes");
    Expect("solve a.omm --seconds soon", 2, "", "--seconds takes");
    PutFile("two.sok", Literal("#####\n#@$.#\n#####\n\n######\n#. $@#\n######\n"));
    Expect("solve two.sok --index 2", 0, "solved: 2 moves: ll\n", "");
    Expect("play two.sok --index 1 --moves R", 0, "won\n", "");
}

TEST(CheckReplaysStoredSolutions) {
    static const char *const Cases[][2] = {{"r", "still unsolved after its 1 move"},
                                           {"d", "it loses on move 1"},
                                           {"rx", "character 2, 'x', is no move"}};
    const char *Text = BoardText(":P:B: :o|.F");
    PutFile("a.omm", TextOf(Format("%s//SOLUTION Solution\n\"r R\"\n", Text)));
    Expect("check a.omm", 0, "a.omm: ok\n", "");
    for (u32 Index = 0; Index < ArrayCount(Cases); Index++) {
        PutFile("a.omm", TextOf(Format("%s//SOLUTION Solution\n\"%s\"\n", Text, Cases[Index][0])));
        Expect("check a.omm", 1, "", Cases[Index][1]);
    }
    PutFile("a.omm", TextOf(BoardText(".P.B. ")));
    Expect("check a.omm", 0, "a.omm: ok\n", "a.omm: warning: the level has no objective");
}

static const char *BundledLevel(u32 Number) {
    return GetFile(InProject(Format("data/levels/level%u.omm", Number))).Data;
}

TEST(EachBundledLevelStoresAShortestSolution) {
    for (u32 Number = 1; Number <= 10; Number++) {
        level *Level = OpenCleanly(BundledLevel(Number));
        const solver *Solver = Solve(Level, DEFAULT_SOLVER_LIMITS);
        assert_int_equal(ReplayMoves(Solver->Puzzle, StoredSolution(Level)).Outcome, Play_Won);
        assert_int_equal(StoredSolution(Level).Size, Solver->Solution.Size);
    }
}

// Each change takes away what a level teaches. It must then have no solution, or a shorter one.
TEST(EachBundledLevelNeedsTheMechanicItTeaches) {
    static const struct {
        u32 Number;
        const char *Lesson, *Without;
        b32 IsUnsolvable;
    } Cases[] = {
        {3, "//WANTS", "//UNWANTED", false},
        {4, "1.0 2.0 1.0 1.0 Block", "1.0 2.0 1.0 1.0 Null", true},
        {5, "\n2 Light\n", "\n2 Light Dark\n", true},
        {6, "Philosopher 2", "Null 2", false},
        {7, "\n2 Light\n", "\n2 Light Dark\n", true},
        {8, "//CYCLE", "//UNCYCLED", true},
        {9, "Philosopher 2", "Null 2", true},
        {10, "//PLATES", "//UNPLATED", true},
    };
    for (u32 Index = 0; Index < ArrayCount(Cases); Index++) {
        const char *Text =
            Replace(BundledLevel(Cases[Index].Number), Cases[Index].Lesson, Cases[Index].Without);
        level *Level = Open(PuzzleSchema(), TextOf(Text)).Level;
        const solver *Solver = Solve(Level, DEFAULT_SOLVER_LIMITS);
        assert_int_equal(Solver->Status, Cases[Index].IsUnsolvable ? Solver_Unsolvable : Solver_Solved);
        assert_true(Solver->Solution.Size < StoredSolution(Level).Size);
    }
}

TEST(DoingAsTheGuruSaysWinsTheLevelOfShadows) {
    const solver *Solver = Solve(OpenCleanly(BundledLevel(8)), DEFAULT_SOLVER_LIMITS);
    assert_int_equal(ReplayMoves(Solver->Puzzle, Literal("r. ...... rrrdrr ..... rrrur rurd")).Outcome,
                     Play_Won);
}

TEST(PublishedPuzzlesGetTheirFewestMoves) {
    const char *Path = InProject("../shared/levels/microban-sample");
    if (Shell(Format("test -f '%s.tsv'", Path)).Status)
        SkipBecause("../shared/levels is not there");
    text Rows = TextOf(ShellOk(Format("tail -n +2 '%s.tsv' | cut -f 3", Path)));
    u32 Index = 0;
    while (Rows.Size) {
        u32 Moves = strtoul(TakeUntil(&Rows, '\n').Data, NULL, 10);
        assert_contains(ShellOk(Format("$T solve '%s.txt' --index %u", Path, ++Index)),
                        Format("solved: %u moves: ", Moves));
    }
    assert_int_equal(Index, 36);
}
