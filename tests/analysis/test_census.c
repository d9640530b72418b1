// The census and `tabula analyze`, against a brute-force search and against puzzles with known figures.
#include "analysis/census.h"
#include "base/hash.h"
#include "cli/command_line.h"
#include "level/editing/operations.h"
#include "level/spatial.h"
#include "platform/platform.h"
#include "support/boards.h"
#include "support/programs.h"
#include "support/variants.h"

#include <stdlib.h>

static platform_api TestPlatform;
static const char *Printed, *Warned, *Progress;

static void KeepPrinted(text Text) {
    Printed = Format("%s%.*s", Printed, Spread(Text));
}

static void KeepProgress(text Text) {
    Progress = Format("%s%.*s\n", Progress, Spread(Text));
}

static void KeepOtherProgress(const char *Doing, r64 Fraction) {
    (void)Fraction;
    Progress = Format("%s%s, after %s\n", Progress, Doing, Printed[1] ? "output" : "nothing");
}

static void KeepWarning(text Text) {
    Warned = Format("%s%.*s", Warned, Spread(Text));
}

// Runs the command in this process, so that it can have any game. Its output starts with a line break.
static const char *Analyze(const schema *Schema, const char *Level, const char *Flag) {
    TestPlatform = *Platform();
    TestPlatform.Print = KeepPrinted;
    TestPlatform.PrintError = KeepWarning;
    TestPlatform.ShowProgress = KeepOtherProgress;
    TestPlatform.ShowStatusLine = KeepProgress;
    UsePlatform(&TestPlatform);
    Printed = Warned = Progress = "\n";
    const char *Arguments[] = {"analyze", PutFile("a.omm", TextOf(Level)), Flag};
    assert_int_equal(ReadCommandLine(Schema, Flag ? 3 : 2, Arguments).ExitStatus, Exit_Fine);
    return Printed;
}

#define assert_line(Output, ...) assert_contains(Output, Format("\n%s\n", Format(__VA_ARGS__)))

// The brute-force search. It uses nothing of the solver or the census.

enum { MOST_STATES = 400, MOST_MOVES = 5, NO_WIN = -1 };

static struct {
    struct {
        u8 Bytes[64];
        play_outcome Outcome;
        u32 Depth, Next[MOST_MOVES];
        b32 IsWinnable;
    } States[MOST_STATES + MOST_MOVES];
    u32 Count, MoveCount;
    s32 Fewest;
} Graph;

static u32 FindOrAddState(const u8 *Bytes, u32 Size, play_outcome Outcome, u32 Depth) {
    for (u32 Index = Graph.Count; Index--;)
        if (Graph.States[Index].Outcome == Outcome && !memcmp(Graph.States[Index].Bytes, Bytes, Size))
            return Index;
    memcpy(Graph.States[Graph.Count].Bytes, Bytes, Size);
    Graph.States[Graph.Count].Outcome = Outcome;
    Graph.States[Graph.Count].Depth = Depth;
    Graph.States[Graph.Count].IsWinnable = Outcome == Play_Won;
    if (Outcome == Play_Won && Graph.Fewest == NO_WIN)
        Graph.Fewest = (s32)Depth;
    return Graph.Count++;
}

// Explores to a depth. Returns false if there are too many states. An unplayable level has none.
static b32 Explore(level *Level, u32 Depth) {
    puzzle Puzzle = {0};
    PreparePuzzle(&Puzzle, Level);
    u32 Size = Puzzle.Start.StateSize;
    Graph.Count = 0;
    Graph.MoveCount = Puzzle.Rules->MoveCount;
    Graph.Fewest = NO_WIN;
    if (!Puzzle.Start.Fault)
        FindOrAddState(Puzzle.Start.State, Size, Puzzle.Start.Outcome, 0);
    for (u32 At = 0; At < Graph.Count && Graph.Count <= MOST_STATES && Graph.States[At].Depth < Depth; At++) {
        for (u32 Move = 0; Move < Graph.MoveCount && Graph.States[At].Outcome == Play_Going; Move++) {
            _Alignas(8) u8 Bytes[sizeof(Graph.States[0].Bytes)];
            memcpy(Bytes, Graph.States[At].Bytes, Size);
            play_outcome Outcome = Puzzle.Rules->Step(Puzzle.Start.Board, Bytes, Move);
            Graph.States[At].Next[Move] = FindOrAddState(Bytes, Size, Outcome, Graph.States[At].Depth + 1);
        }
    }
    FreePuzzle(&Puzzle);
    return Graph.Count <= MOST_STATES;
}

// Follows every string of the fewest moves, without any regard for depths.
static unsigned long long CountWinningStrings(void) {
    u64 Strings[MOST_STATES] = {1}, Wins = 0;
    for (s32 Length = 0; Length < Graph.Fewest; Length++) {
        u64 Longer[MOST_STATES] = {0};
        for (u32 At = 0; At < Graph.Count; At++)
            for (u32 Move = 0; Move < Graph.MoveCount && Graph.States[At].Outcome == Play_Going; Move++)
                Longer[Graph.States[At].Next[Move]] += Strings[At];
        memcpy(Strings, Longer, sizeof(Strings));
    }
    for (u32 At = 0; At < Graph.Count; At++)
        Wins += Graph.States[At].Outcome == Play_Won ? Strings[At] : 0;
    return Wins;
}

static u32 MarkWinnableStates(void) {
    for (u32 Before = 0;;) {
        u32 Count = 0;
        for (u32 At = Graph.Count; At--; Count += Graph.States[At].IsWinnable)
            for (u32 Move = 0; Move < Graph.MoveCount && Graph.States[At].Outcome == Play_Going; Move++)
                Graph.States[At].IsWinnable |= Graph.States[Graph.States[At].Next[Move]].IsWinnable;
        if (Count == Before)
            return Count;
        Before = Count;
    }
}

static const char *ListByDepth(b32 OnlyWinnable) {
    u32 Counts[MOST_STATES + 1] = {0};
    for (u32 At = 0; At < Graph.Count; At++)
        Counts[Graph.States[At].Depth] += !OnlyWinnable || Graph.States[At].IsWinnable;
    const char *List = Counts[0] ? "" : " none";
    for (u32 Depth = 0; Counts[Depth]; Depth++)
        List = Format("%s %u", List, Counts[Depth]);
    return List;
}

// Deletes each entity in turn. Returns null if the search was too large for one of them.
static const char *ListUnusedCells(level *Level, s32 Fewest) {
    const char *Cells = "";
    history History = {0};
    level_writer Writer = {Level, .History = &History};
    for (u32 ID = 1; Cells && Fewest != NO_WIN && FindRow(Level, Table_Entities, ID); ID++) {
        cell Cell = CellOfEntity(Level, FindRow(Level, Table_Entities, ID));
        assert_true(DeleteEntities(&Writer, &ID, 1));
        if (!Explore(Level, (u32)Fewest))
            Cells = NULL;
        else if (Graph.Fewest == Fewest)
            Cells = Format("%s(%d, %d)", Cells, Cell.X, Cell.Y);
        RevertOpenStep(&History, Level);
    }
    FreeWriter(&Writer);
    FreeHistory(&History);
    return Cells;
}

static const char *PrintedUnusedCells(const char *Output) {
    const char *Cells = "";
    for (text Rest = TextOf(Output); Rest.Size;) {
        const char *Line = PushText(TestArena(), TakeUntil(&Rest, '\n')).Data;
        if (StartsWith(TextOf(Line), Literal("unused")))
            Cells = Format("%s%s", Cells, strrchr(Line, '(') ? strrchr(Line, '(') : Line);
    }
    return Cells;
}

typedef struct {
    u32 Solvable, Unsolvable, WithSeveralSolutions, WithUnused, WithDeadEnds, WonWithoutAllStates;
} coverage;

static void ExpectFiguresOfWins(const char *Output, u32 Winnable) {
    assert_line(Output, "moves: %s", Graph.Fewest == NO_WIN ? "none" : Format("%d", Graph.Fewest));
    assert_line(Output, "shortest-solutions: %llu", CountWinningStrings());
    assert_line(Output, "winnable-states: %u", Winnable);
    assert_line(Output, "winnable-by-depth:%s", ListByDepth(true));
}

static void CompareWithBruteForce(const schema *Schema, const char *Text, coverage *Coverage) {
    level *Level = Open(Schema, TextOf(Text)).Level;
    if (!Explore(Level, UINT32_MAX) || !Graph.Count)
        return;
    u32 Winnable = MarkWinnableStates(), States = Graph.Count;
    s32 Fewest = Graph.Fewest;
    if (Fewest == NO_WIN && Coverage->Unsolvable > Coverage->Solvable)
        return;
    // With room for one state less, the other figures must come from the survey that leaves states out.
    const char *Output = Analyze(Schema, Text, Format("--max-states=%u", Maximum(States - 1, 1)));
    assert_line(Output, "states: %s", States > 1 ? "unknown" : "1");
    if (!strstr(Output, "winnable-states: unknown")) {
        ExpectFiguresOfWins(Output, Winnable);
        Coverage->WonWithoutAllStates += Fewest > 0;
    }
    Output = Analyze(Schema, Text, NULL);
    ExpectFiguresOfWins(Output, Winnable);
    assert_line(Output, "states: %u", States);
    assert_line(Output, "reached-by-depth:%s", ListByDepth(false));
    assert_lacks(Output, "unknown");
    assert_lacks(Warned, "IsHopeless");
    *(Fewest == NO_WIN ? &Coverage->Unsolvable : &Coverage->Solvable) += 1;
    Coverage->WithSeveralSolutions += CountWinningStrings() > 1;
    Coverage->WithDeadEnds += Winnable && Winnable < States;
    const char *Unused = ListUnusedCells(Level, Fewest);
    if (Unused)
        assert_string_equal(PrintedUnusedCells(Output), Unused);
    Coverage->WithUnused += Unused && Unused[0];
}

static void ExpectCoverage(coverage Coverage, u32 Least) {
    assert_in_range(Coverage.Unsolvable, Least, UINT32_MAX);
    assert_in_range(Coverage.WithSeveralSolutions, Least, UINT32_MAX);
    assert_in_range(Coverage.WithUnused, Least, UINT32_MAX);
    assert_in_range(Coverage.WithDeadEnds, Least, UINT32_MAX);
    assert_in_range(Coverage.WonWithoutAllStates, Least, UINT32_MAX);
}

static u32 RoundsToPlay(u32 Usually) {
    return getenv("BOARDS") ? (u32)strtoul(getenv("BOARDS"), NULL, 10) : Usually;
}

TEST(AnalyzeAgreesWithBruteForceOnRandomBoards) {
    static const char *const Pieces[] = {"PBo",   "PBoG", "Pbu",  "Pro",   "PBoTD", "PBoF1",
                                         "PF12H", "PBoC", "PFHC", "PFHTD", "PBboo"};
    const schema *Schema = PuzzleSchema();
    coverage Coverage = {0};
    u64 Random = 16;
    for (u32 Round = 0; Round < RoundsToPlay(220); Round++)
        CompareWithBruteForce(Schema, RandomBoard(&Random, Pieces[Round % ArrayCount(Pieces)]), &Coverage);
    ExpectCoverage(Coverage, 10);
}

// A second game, whose levels are graphs. An entity at (3 * N + M, Y) gives move M an effect at node N: a
// Rock leads to node Y, and a Bird ends the game at node Y / 2, with a win if Y is even. The Bird's node may
// be N. Play starts at node 0. A level needs an entity, and a chunk at (1, 0) or (2, 0) wins or loses it at
// once.

enum { NODE_COUNT = 12, HOP_COUNT = 3 * NODE_COUNT };

typedef struct {
    b32 IsSet;
    u8 To;
    play_outcome Outcome;
} hop;

static puzzle_start PrepareHops(const play_context *Play) {
    hop *Hops = PlayAllocate(Play, HOP_COUNT * sizeof(hop));
    puzzle_start Start = {(struct puzzle_board *)Hops, PlayAllocate(Play, 1), 1, .HasNoObjective = true,
                          .Fault = Play->EntityCount ? NULL : "it is empty"};
    for (u32 Index = 0; Index < Play->EntityCount; Index++) {
        const u8 *Entity = (const u8 *)TabulaFindEntity(Play->Level, Play->Entities[Index]);
        b32 IsBird = Entity[512]; // A variant's members lie 512 bytes apart.
        const v2 *Pos = (const v2 *)(Entity + 1024);
        u8 Y = (u8)Pos->Y;
        Hops[(u32)Pos->X] =
            IsBird ? (hop){true, Y / 2, Y % 2 ? Play_Lost : Play_Won} : (hop){true, Y, Play_Going};
        Start.HasNoObjective &= !IsBird;
    }
    Start.Outcome = Play->ChunkCount ? (play_outcome)Play->Chunks[0].X : Play_Going;
    Start.HasNoObjective &= Start.Outcome != Play_Won;
    return Start;
}

static play_outcome Hop(struct puzzle_board *Board, u8 *State, u32 Move) {
    hop Hop = ((const hop *)Board)[3 * *State + Move];
    *State = Hop.IsSet ? Hop.To : *State;
    return Hop.Outcome;
}

static b32 HasNoHop(struct puzzle_board *Board, const u8 *State) {
    const hop *Hops = (const hop *)Board + (size_t)3 * *State;
    return !Hops[0].IsSet && !Hops[1].IsSet && !Hops[2].IsSet;
}

static void ShowNothing(const play_context *Play, struct puzzle_board *Board, const u8 *State) {
    (void)Play, (void)Board, (void)State;
}

static const schema *SchemaWithRules(puzzle_rules Rules) {
    static const puzzle_move Moves[] = {{.Letter = 'a'}, {.Letter = 'b'}, {.Letter = 'c'}, {.Letter = '4'}};
    game Game = DescribeVariant(&(variant){0});
    Game.Puzzle = Rules;
    Game.Puzzle.Moves = Moves;
    Game.Puzzle.Show = ShowNothing;
    return SchemaOf(Game);
}

static const schema *HopsSchema(b32 HasHint) {
    return SchemaWithRules((puzzle_rules){
        .MoveCount = 3, .Prepare = PrepareHops, .Step = Hop, .IsHopeless = HasHint ? HasNoHop : NULL});
}

#define HOPS "//ENTITIES Pos Type ID\n"

static const char *RandomHops(u64 *Random) {
    const char *Text = HOPS;
    for (u32 X = 0, ID = 0; X < HOP_COUNT; X++) {
        u32 Kind = NextRandom(Random) % 12,
            To = (X / 3 + NODE_COUNT - 2 + NextRandom(Random) % 5) % NODE_COUNT;
        if (Kind < 7)
            Text = Format("%s%u %u Rock %u\n", Text, X, To, ++ID);
        else if (Kind == 7)
            Text = Format("%s%u %u Bird %u\n", Text, X, 2 * To + (u32)(NextRandom(Random) % 2), ++ID);
    }
    return Text;
}

TEST(AnalyzeAgreesWithBruteForceOnRandomGraphs) {
    const schema *Schemas[] = {HopsSchema(false), HopsSchema(true)};
    coverage Coverage = {0};
    u64 Random = 61;
    for (u32 Round = 0; Round < RoundsToPlay(80); Round++)
        CompareWithBruteForce(Schemas[Round % 2], RandomHops(&Random), &Coverage);
    ExpectCoverage(Coverage, 5);
}

TEST(GamesThatEndAtOnceOrWithoutAChangeAreCounted) {
    static const char *const Cases[][5] = {
        // The entities, the moves, shortest solutions, states and winnable states.
        {"0 0 Bird 1\n1 0 Bird 2\n2 1 Bird 3\n", "1", "2", "3", "2"},
        {"0 1 Bird 1\n", "none", "0", "2", "0"},
        {"0 1 Rock 1\n1 1 Rock 2\n3 2 Bird 3\n4 2 Rock 4\n5 2 Bird 5\n", "2", "4", "4", "3"},
        {"0 1 Rock 1\n3 2 Rock 2\n", "none", "0", "3", "0"},
        {"0 1 Rock 1\n//CHUNKS X Y Type\n1 0 Sand\n", "0", "1", "1", "1"},
        {"0 0 Bird 1\n//CHUNKS X Y Type\n2 0 Sand\n", "none", "0", "1", "0"},
    };
    for (u32 Index = 0; Index < ArrayCount(Cases); Index++) {
        const char *const *Case = Cases[Index],
                          *Output = Analyze(HopsSchema(true), Format(HOPS "%s", Case[0]), NULL);
        assert_line(Output, "moves: %s", Case[1]);
        assert_line(Output, "shortest-solutions: %s\nstates: %s\nwinnable-states: %s", Case[2], Case[3],
                    Case[4]);
    }
}

static b32 IsAtNodeOne(struct puzzle_board *Board, const u8 *State) {
    (void)Board;
    return *State == 1;
}

TEST(AnalyzeReportsAWrongHintAndAnswersWithoutIt) {
    // The shortest way leads through node 1. The second level also has a longer way around it.
    static const char *const Ways[] = {"", "1 2 Rock 3\n6 3 Rock 4\n9 8 Bird 5\n"};
    const schema *Schema = SchemaWithRules(
        (puzzle_rules){.MoveCount = 3, .Prepare = PrepareHops, .Step = Hop, .IsHopeless = IsAtNodeOne});
    for (u32 Index = 0; Index < ArrayCount(Ways); Index++) {
        const char *Output = Analyze(Schema, Format(HOPS "0 1 Rock 1\n3 8 Bird 2\n%s", Ways[Index]), NULL);
        assert_contains(Warned,
                        "a.omm: the game's IsHopeless is wrong: it rules out a solution of 2 moves\n");
        assert_line(Output, "moves: 2\nsolution: aa\nshortest-solutions: 1");
        assert_line(Output, "unused: unknown\nspare-chunks: unknown");
    }
}

// A third game, of any size: a walk from (0, 0) to the far corner of a grid. The moves go right, down, left,
// and right again. If it has a pit, going left from the start falls into an endless and hopeless one.

typedef struct {
    s32 Width, Height;
    b32 HasPit;
    u32 Steps; // How often the rules have run. Each takes 0.1 ms by the clock below.
} grid;

static grid Grid;

static puzzle_start PrepareGrid(const play_context *Play) {
    return (puzzle_start){.State = PlayAllocate(Play, sizeof(cell)), .StateSize = sizeof(cell)};
}

static play_outcome WalkOnGrid(struct puzzle_board *Board, u8 *State, u32 Move) {
    (void)Board;
    cell At;
    memcpy(&At, State, sizeof(At));
    Grid.Steps++;
    if (At.X < 0)
        At = (cell){At.X - 1, (s32)(((u32)At.Y * 4 + Move) & INT32_MAX)};
    else if (Move == 1)
        At.Y += At.Y < Grid.Height;
    else if (Move == 2)
        At.X -= At.X > 0 || (Grid.HasPit && !At.Y);
    else
        At.X += At.X < Grid.Width;
    memcpy(State, &At, sizeof(At));
    return At.X == Grid.Width && At.Y == Grid.Height ? Play_Won : Play_Going;
}

static b32 IsInPit(struct puzzle_board *Board, const u8 *State) {
    (void)Board;
    cell At;
    memcpy(&At, State, sizeof(At));
    return At.X < 0;
}

static const schema *GridSchema(u32 MoveCount, grid Shape) {
    Grid = Shape;
    return SchemaWithRules((puzzle_rules){
        .MoveCount = MoveCount, .Prepare = PrepareGrid, .Step = WalkOnGrid, .IsHopeless = IsInPit});
}

static r64 ReadClockOfSteps(void) {
    return Grid.Steps * 0.0001;
}

static void UseClockOfSteps(void) {
    TestPlatform = *Platform();
    TestPlatform.Seconds = ReadClockOfSteps;
    UsePlatform(&TestPlatform);
}

#define GRID HOPS "0 0 Rock 1\n"

TEST(ShortestSolutionsAreExactBeyond64Bits) {
    assert_line(Analyze(GridSchema(4, (grid){.Width = 64}), GRID, NULL),
                "shortest-solutions: 18446744073709551616");
    // 200 choose 100.
    assert_line(Analyze(GridSchema(3, (grid){100, .Height = 100}), GRID, NULL),
                "shortest-solutions: 90548514656103281165404177077484163874504589675413336841320");
}

static puzzle Puzzle;
static census Census;

static void FreeTestCensus(void) {
    FreeCensus(&Census);
    FreePuzzle(&Puzzle);
}

static void StartOnGrid(grid Shape, solver_limits Limits) {
    AtTestEnd(FreeTestCensus);
    PreparePuzzle(&Puzzle, Open(GridSchema(3, Shape), Literal(GRID)).Level);
    StartCensus(&Census, &Puzzle, Limits);
}

// Returns the most memory that it reported.
static u64 CountGrid(grid Shape, solver_limits Limits) {
    u64 Peak = 0;
    for (StartOnGrid(Shape, Limits); IsCensusRunning(&Census); Peak = Maximum(Peak, Census.Bytes))
        RunCensus(&Census, 1e-9);
    return Peak;
}

TEST(EachLimitMakesOnlyTheFiguresUnknownThatItCutShort) {
    static const char *const Limits[][2] = {
        {"--max-states", "500"}, {"--max-memory", "1"}, {"--seconds", "2"}};
    for (u32 Index = 0; Index < ArrayCount(Limits); Index++) {
        if (Index == 2)
            UseClockOfSteps();
        const char *Flag = Format("%s=%s", Limits[Index][0], Limits[Index][1]);
        const char *Output = Analyze(GridSchema(3, (grid){3, 2, .HasPit = true}), GRID, Flag);
        assert_line(Output, "moves: 5");
        assert_line(Output,
                    "shortest-solutions: 10\nstates: unknown\nwinnable-states: 12\nwinnable-share: unknown");
        assert_contains(Output, "\nreached-by-depth: 1 3 6 12 ");
        assert_line(Output, "counting-stopped-at: %s", Limits[Index][0]);
        assert_string_equal(PrintedUnusedCells(Output), "(0, 0)");

        Output = Analyze(GridSchema(3, (grid){100000, .Height = 100000}), GRID, Flag);
        assert_line(Output, "moves: unknown");
        assert_line(Output, "shortest-solutions: unknown\nstates: unknown\nwinnable-states: unknown");
        assert_contains(Output, "\nreached-by-depth: 1 2 3 4 ");
        assert_line(Output, "unused: unknown\nspare-chunks: unknown");
    }
    assert_in_range(Grid.Steps, 19000, 20500); // The seconds are for the whole command.
    assert_contains(Progress, "\nsearching: ");
}

TEST(ALimitThatIsMetExactlyStillGivesTheFigures) {
    CountGrid((grid){9, .Height = 9}, (solver_limits){100, 100, 1 << 30});
    assert_true(Census.KnowsStates);
    assert_int_equal(Census.WinnableStates, 100);
    // The solutions are counted even if there is no room for the state that they lead to.
    CountGrid((grid){9, .Height = 9}, (solver_limits){99, 100, 1 << 30});
    assert_false(Census.KnowsStates);
    assert_false(Census.KnowsWinnable);
    assert_string_equal(BufferString(&Census.ShortestSolutions), "48620");
    assert_int_equal(Census.FewestMoves, 18);
    CountGrid((grid){9, .Height = 9}, (solver_limits){98, 100, 1 << 30});
    assert_false(Census.KnowsSolutions);
}

TEST(FindingTheWinnableStatesTakesLinearTimeAndCountsItsMemory) {
    const grid Line = {.Width = 20000};
    u64 Peak = CountGrid(Line, DEFAULT_SOLVER_LIMITS);
    assert_int_equal(Census.WinnableStates, 20001);
    assert_in_range(Grid.Steps, 3 * 20000, 2 * 3 * 20000);
    // The survey fits, but the stack that holds the whole line does not.
    u64 Limit = Peak - 200000;
    assert_in_range(CountGrid(Line, (solver_limits){MAX_SET_STATES, 100, Limit}), Limit - 40000,
                    Limit + 40000);
    assert_true(Census.KnowsStates);
    assert_false(Census.KnowsWinnable);
    assert_int_equal(Census.Limit, Solver_OutOfMemory);
}

TEST(ACensusKeepsToItsSlicesAndComesBackForAllStates) {
    UseClockOfSteps();
    // The first survey runs out of its share of the time, the second judges, and the third counts all.
    for (StartOnGrid((grid){40, .Height = 40}, (solver_limits){MAX_SET_STATES, 3, 1 << 30});
         IsCensusRunning(&Census);) {
        u32 Before = Grid.Steps;
        RunCensus(&Census, 0.002);
        assert_in_range(Grid.Steps - Before, 0, 35);
    }
    assert_int_equal(Census.Pass, CensusPass_Full);
    assert_true(Census.KnowsStates);
    assert_int_equal(Census.States, 41 * 41);
    assert_int_equal(Census.WinnableStates, 41 * 41);
    assert_int_equal(Census.StatesByDepth.Count, 81);
    assert_memory_equal(Census.StatesByDepth.Items, Census.WinnableByDepth.Items, 81 * sizeof(u32));
}

TEST(ACensusCanBeStartedAgainOrTrimmedAtAnyMoment) {
    const grid Small = {3, 2, .HasPit = true};
    for (u32 Slices = 0; Slices < 90; Slices++) {
        StartOnGrid(Small, (solver_limits){50, 100, 1 << 30});
        for (u32 Slice = 0; Slice < Slices; Slice++)
            RunCensus(&Census, 1e-9);
        if (Slices % 2) {
            TrimCensus(&Census);
            assert_false(RunCensus(&Census, 1));
        }
        CountGrid(Small, (solver_limits){50, 100, 1 << 30});
        assert_string_equal(BufferString(&Census.ShortestSolutions), "10");
        assert_int_equal(Census.WinnableStates, 12);
    }
}

TEST(CopiesOfTheLevelDoNotReplaceTheLineOfProgress) {
    assert_contains(Analyze(PuzzleSchema(), GetFile(InProject("data/levels/level1.omm")).Data, NULL),
                    "\nsolution: ");
    assert_lacks(Progress, "after output");
}

TEST(AnalyzeAnswersAsDocumented) {
    const char *Level = BoardText(".P.B. .o|.G");
    PutFile("a.omm", TextOf(Format("%s//SOLUTION Solution\n\"rl rR\"\n", Level)));
    assert_string_equal(ShellOk("$T analyze a.omm"),
                        "moves: 2\nsolution: rr\nstored-length: 4\nshortcut: yes\nshortest-solutions: 1\n"
                        "states: 4\nwinnable-states: 4\nwinnable-share: 100.00%\nreached-by-depth: 1 1 2\n"
                        "winnable-by-depth: 1 1 2\nunused: Guru 4 at (0, 1)\nspare-chunks: (0, 1)\n");
    assert_line(Analyze(PuzzleSchema(), Format("%s//SOLUTION Solution\nrr\n", Level), NULL), "shortcut: no");
    assert_line(Analyze(PuzzleSchema(), Format("%s//SOLUTION Solution\nr\n", Level), NULL),
                "stored-length: broken");
    PutFile("two.sok", Literal("#####\n#@$.#\n#####\n\n######\n#. $@#\n######\n"));
    assert_contains(ShellOk("$T analyze two.sok --index 2"), "moves: 2\nsolution: ll\n");
    PutFile("nobody.omm", TextOf(BoardText(".B.o")));
    assert_int_equal(Shell("$T analyze nobody.omm").Status, 1);
    assert_int_equal(Shell("$T analyze a.omm --seconds soon").Status, 2);
}
