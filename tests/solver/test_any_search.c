// The search that takes any solution, the bundled game's hints for it, and the nearest attempt.
#include "base/hash.h"
#include "game/rules.h"
#include "support/boards.h"
#include "support/programs.h"

#include <malloc.h>
#include <stdlib.h>

// Eight blocks must go through one gap, and the deepest Goals must be filled first.
#define STOREROOM \
    "############\n" \
    "#      #...#\n" \
    "# $ $ $#...#\n" \
    "#      #.. #\n" \
    "# $ $@     #\n" \
    "#      #   #\n" \
    "# $ $ $#####\n" \
    "#      #\n" \
    "#      #\n" \
    "########\n"

static const solver_limits Modest = {100000, 1000, 1 << 30};

static level *OpenWith(game Game, const char *Text) {
    return Open(SchemaOf(Game), TextOf(Text)).Level;
}

// The Home has no Philosopher, so the level cannot be won, and nothing tells the solver so.
static level *OpenEndlessRoom(void) {
    return OpenCleanly(BoardText(". . . . . . . . |. .B. .B. .B. . |. . .P. . . . . |. .B. .B. .B. . |"
                                 ". . . . . . . . |. . . . . . . .H"));
}

static u32 CountBoards(void) {
    return getenv("BOARDS") ? strtoul(getenv("BOARDS"), NULL, 10) : 150;
}

static const char *MixedBoard(u64 *Random, u32 Round) {
    static const char *const Pieces[] = {"PBBoo", "PBBo", "Pbruo", "PBBoTD", "PBoF1C", "PBFH", "PBoG"};
    return Round % 3 ? RandomBoard(Random, Pieces[Round % ArrayCount(Pieces)])
                     : PulledPuzzle(Random, Round % 2 ? "BBB" : "bB", Round % 2 ? "ooo" : "uo");
}

// On a small board the shortening ends up searching everything, so even the lengths must agree.
static void ExpectSameAnswers(game Game, u32 Count) {
    const schema *Schema = SchemaOf(Game);
    u64 Random = 5;
    u32 Solved = 0;
    for (u32 Round = 0; Round < Count; Round++) {
        level *Level = Open(Schema, TextOf(MixedBoard(&Random, Round))).Level;
        const solver *Solver = Solve(Level, DEFAULT_SOLVER_LIMITS);
        solver_status Status = Solver->Status;
        size_t Moves = Solver->Solution.Size;
        Solver = SolveFor(Seek_Any, Level, DEFAULT_SOLVER_LIMITS);
        assert_int_equal(Solver->Status, Status);
        assert_int_equal(Solver->Solution.Size, Moves);
        assert_int_equal(Solver->IsFewest, Status == Solver_Solved);
        assert_int_equal(ReplayMoves(Solver->Puzzle, BufferText(&Solver->Solution)).Outcome == Play_Won,
                         Status == Solver_Solved);
        Solved += Status == Solver_Solved;
    }
    assert_in_range(Solved, Count / 4, Count * 3 / 4);
}

TEST(AnySearchAgreesWithBreadthFirst) {
    ExpectSameAnswers(DescribeGame(), CountBoards());
}

TEST(AnySearchNeedsNoHints) {
    game Game = DescribeGame();
    Game.Hints = (tabula_puzzle_hints){0};
    ExpectSameAnswers(Game, CountBoards() / 3);
}

static u32 Noise(const board *Board, const u8 *State) {
    return (u32)HashText(1, (text){(const char *)State, Board->NumbersAt + Board->NumberSize});
}

static tabula_puzzle_estimate EstimateAtRandom(board *Board, const u8 *State) {
    return (tabula_puzzle_estimate){Noise(Board, State) >> 15, Noise(Board, State) % 7,
                                    Noise(Board, State) % 5 == 0};
}

static b32 AnswerAtRandom(board *Board, const u8 *Before, const u8 *After) {
    return (Noise(Board, Before) + Noise(Board, After) / 3) % 2;
}

static b32 CallTheStartWon(board *Board, u8 *State, u32 Index) {
    TakeTurn(Board, State, Index % Way_Count);
    return Index < Way_Count;
}

static void StepForwards(board *Board, u8 *State, u32 BackMove) {
    TakeTurn(Board, State, BackMove);
}

TEST(WrongHintsNeverChangeTheAnswer) {
    game Game = DescribeGame();
    Game.Hints = (tabula_puzzle_hints){EstimateAtRandom, AnswerAtRandom, AnswerAtRandom,
                                       CallTheStartWon,  StepForwards,   .BackMoveCount = Way_Count};
    ExpectSameAnswers(Game, CountBoards() / 3);
}

// A hint that hides the solution makes the search start over. BOARDS=N tries more boards.
TEST(TheGamesHintsNeverMislead) {
    game Forwards = DescribeGame();
    Forwards.Hints.MakeWon = NULL;
    const schema *Schemas[] = {PuzzleSchema(), SchemaOf(Forwards)};
    u64 Random = 6;
    u32 Trusted = 0;
    for (u32 Round = 0; Round < CountBoards(); Round++) {
        level *Level = Open(Schemas[Round % 2], TextOf(PulledPuzzle(&Random, "BBBB", "oooo"))).Level;
        solver *Solver = StartSolving(Level, (solver_task){Seek_Any, .Limits = DEFAULT_SOLVER_LIMITS});
        while (!Solver->HasSolution && RunSolver(Solver, 1e-9))
            continue;
        assert_true(Solver->HasSolution);
        assert_int_equal(Solver->Any.Mode, BestFirst_Quick);
        Trusted += Solver->Any.Search.HasTrustedHints != 0;
    }
    assert_true(Trusted > CountBoards() / 20);
}

TEST(HintsReachAPuzzleThatIsTooLargeWithoutThem) {
    level *Level = OpenCleanly(STOREROOM);
    assert_int_equal(Solve(Level, Modest)->Status, Solver_OutOfStates);
    solver *Solver = StartSolving(Level, (solver_task){Seek_Any, .Limits = Modest});
    while (!Solver->HasSolution && RunSolver(Solver, 1e-9))
        continue;
    size_t First = Solver->Solution.Size;
    assert_true(Solver->States < 20000);
    while (RunSolver(Solver, 1))
        continue;
    assert_int_equal(Solver->Status, Solver_Solved);
    assert_false(Solver->IsFewest);
    assert_true(Solver->Solution.Size < First);
    assert_int_equal(ReplayMoves(Solver->Puzzle, BufferText(&Solver->Solution)).Outcome, Play_Won);
}

TEST(TheSearchForTheFewestFallsBackOnAny) {
    const solver *Solver = SolveFor(Seek_FewestOrAny, OpenCleanly(STOREROOM), Modest);
    assert_int_equal(Solver->Status, Solver_Solved);
    assert_false(Solver->IsFewest);
    assert_in_range(Solver->Depth, 5, Solver->Solution.Size - 2);
    Solver = SolveFor(Seek_FewestOrAny, OpenCleanly(BoardText(".P.B. .o")), Modest);
    assert_true(Solver->IsFewest);
}

TEST(FewestIsSaidOnlyOfTheShortestSolution) {
    level *Level = OpenCleanly(BoardText(". . . . . . |. .B. .B. .o|. . .P. . .o|. .B. . . .o"));
    size_t Fewest = Solve(Level, Modest)->Solution.Size;
    solver *Solver = StartSolving(Level, (solver_task){Seek_Any, .Limits = DEFAULT_SOLVER_LIMITS});
    while (RunSolver(Solver, 1e-9))
        assert_false(Solver->IsFewest);
    assert_true(Solver->IsFewest);
    assert_int_equal(Solver->Solution.Size, Fewest);
}

TEST(AnAbandonedSearchTakesNoMemoryFromTheNext) {
    SolveFor(Seek_Any, OpenEndlessRoom(), (solver_limits){5000, 1000, 1 << 30});
    const solver *Solver =
        SolveFor(Seek_FewestOrAny, OpenCleanly(BoardText(".P.B. .o")), (solver_limits){5000, 1000, 100000});
    assert_false(Solver->LackedMemory);
    assert_true(Solver->IsFewest);
}

static s64 HeapBytes, PeakHeapBytes;

static void *ReallocateAndWeigh(void *Block, size_t Size) {
    HeapBytes += (s64)Size - (s64)malloc_usable_size(Block);
    PeakHeapBytes = Maximum(PeakHeapBytes, HeapBytes);
    if (Size)
        return realloc(Block, Size);
    free(Block);
    return NULL;
}

TEST(EveryAimReallyReachesEachLimit) {
    enum { Bytes = 1500000 };
    level *Level = OpenEndlessRoom();
    UseMemorySource(ReallocateAndWeigh);
    for (solver_aim Aim = Seek_Fewest; Aim <= Seek_Nearest; Aim++) {
        solver *Solver = StartSolving(Level, (solver_task){Aim, .Limits = {1, 0, 0}});
        FreeSolver(Solver);
        HeapBytes = PeakHeapBytes = 0;
        assert_int_equal(SolveFor(Aim, Level, (solver_limits){1000000, 1000, Bytes})->Status,
                         Solver_OutOfMemory);
        assert_in_range(PeakHeapBytes, Bytes / 2,
                        Bytes + Bytes / 8 + 65536); // Allocated ahead, and not yet touched.
        assert_int_equal(SolveFor(Aim, Level, (solver_limits){700, 1000, 1 << 30})->Status,
                         Solver_OutOfStates);
        assert_int_equal(Solver->States, 700);
        assert_int_equal(SolveFor(Aim, Level, (solver_limits){1000000, 0.02, 1 << 30})->Status,
                         Solver_OutOfTime);
        assert_false(Solver->HasSolution);
    }
}

static u32 StepCount;

static play_outcome CountTurn(board *Board, u8 *State, u32 Move) {
    StepCount++;
    return TakeTurn(Board, State, Move);
}

TEST(NoStageOfTheSearchTakesALongStep) {
    game Game = DescribeGame();
    Game.Puzzle.Step = CountTurn;
    solver *Solver = StartSolving(OpenWith(Game, STOREROOM), (solver_task){Seek_Any, .Limits = Modest});
    u32 Most = 0;
    for (StepCount = 0; RunSolver(Solver, 1e-9); StepCount = 0)
        Most = Maximum(Most, StepCount);
    assert_true(Solver->HasSolution);
    assert_in_range(Most, 32, 1500);
}

TEST(ALargeRoomIsNotWalkedWholeForEachPush) {
    enum { Side = 50, Stride = Side + 1 };
    char Room[Side * Stride + 1] = "";
    for (u32 Y = 0; Y < Side; Y++)
        for (u32 X = 0; X < Stride; X++)
            Room[Y * Stride + X] = X == Side ? '\n' : X % (Side - 1) && Y % (Side - 1) ? ' ' : '#';
    Room[4 * Stride + 3] = '@';
    Room[4 * Stride + 4] = Room[4 * Stride + 6] = '$';
    Room[45 * Stride + 45] = Room[45 * Stride + 5] = '.';
    game Game = DescribeGame();
    Game.Puzzle.Step = CountTurn;
    solver *Solver = StartSolving(OpenWith(Game, Room), (solver_task){Seek_Any, .Limits = Modest});
    for (StepCount = 0; !Solver->HasSolution && RunSolver(Solver, 1e-9);)
        assert_true(StepCount < 1500000);
    assert_true(Solver->HasSolution);
}

static s32 WinsLeft;

static play_outcome WinOnlyAtFirst(board *Board, u8 *State, u32 Move) {
    play_outcome Outcome = TakeTurn(Board, State, Move);
    return Outcome == Play_Won && WinsLeft-- <= 0 ? Play_Going : Outcome;
}

TEST(ASolutionThatDoesNotReplayIsNotReported) {
    game Game = DescribeGame();
    Game.Puzzle.Step = WinOnlyAtFirst;
    Game.Hints = (tabula_puzzle_hints){0};
    level *Level = OpenWith(Game, BoardText(".P.B. .o"));
    WinsLeft = 1;
    const solver *Solver = Solve(Level, Modest);
    assert_int_equal(Solver->Status, Solver_FailedReplay);
    assert_int_equal(Solver->Solution.Size, 0);
    WinsLeft = 2; // One for the search, and one for finding its moves.
    assert_int_equal(SolveFor(Seek_Any, Level, Modest)->Status, Solver_FailedReplay);
    assert_false(Solver->HasSolution);
}

TEST(TheNearestAttemptDoesWhatCanBeDone) {
    const char *Text = BoardText(".B.o. . . |. .P.B. .o");
    const solver *Solver = SolveFor(Seek_Nearest, OpenCleanly(Text), Modest);
    assert_int_equal(Solver->Status, Solver_Unsolvable);
    assert_false(Solver->HasSolution);
    assert_string_equal(Format("%.*s", Spread(BufferText(&Solver->Solution))), "rr");

    Solver = SolveFor(Seek_Nearest, OpenCleanly(BoardText(". . . .   . |.P.B. . .D.o|. . . .   . ")), Modest);
    assert_string_equal(Format("%.*s", Spread(BufferText(&Solver->Solution))), "rr");

    // No block can reach this Goal, but one can come close.
    Solver = SolveFor(Seek_Nearest, OpenCleanly(BoardText(".P.B. .   .o")), Modest);
    assert_string_equal(Format("%.*s", Spread(BufferText(&Solver->Solution))), "rr");

    game Game = DescribeGame();
    Game.Hints = (tabula_puzzle_hints){0};
    Solver = SolveFor(Seek_Nearest, OpenWith(Game, Text), Modest);
    assert_int_equal(Solver->Status, Solver_Unsolvable);
    assert_true(Solver->Solution.Size > 0);
}

TEST(SolveAnyAnswersAsDocumented) {
    PutFile("room.sok", Literal(STOREROOM));
    PutFile("stuck.omm", TextOf(BoardText(".P.B.B.o.o")));
    const char *Line = ShellOk("$T solve room.sok --any --max-states 60000");
    unsigned Moves = strtoul(Line + strlen("found: "), NULL, 10);
    const char *Letters = strrchr(Line, ' ') + 1;
    assert_string_equal(Line, Format("found: %u moves: %.*s\n", Moves, (int)Moves, Letters));
    assert_string_equal(ShellOk(Format("$T play room.sok --moves %s", Letters)), "won\n");
    outcome Result = Shell("$T solve stuck.omm --any");
    assert_string_equal(Result.Out, "unsolvable\n");
    assert_int_equal(Result.Status, 1);
    Result = Shell("$T solve room.sok --any --max-states 50");
    assert_string_equal(Result.Out, "gave up: at the limit of 50 states\n");
    assert_int_equal(Result.Status, 1);
}
