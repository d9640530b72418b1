// Trials and `tabula suggest`. The brute force here edits a sketch of a board, and shares no code with
// tweaks.
#include "analysis/trials.h"
#include "base/hash.h"
#include "level/access/validation.h"
#include "platform/platform.h"
#include "support/boards.h"
#include "support/programs.h"
#include "support/rink.h"

#include <stdlib.h>

enum { SketchWidth = 8, SketchHeight = 6, MaxPieces = 8 }; // A random sketch keeps off the edges.
#define NOT_WON UINT32_MAX

typedef struct {
    const char *Type; // Null once it is removed.
    s32 X, Y, Width;
} piece;

typedef struct {
    b32 IsRink;                           // Otherwise it is of the bundled game.
    u8 Ground[SketchWidth][SketchHeight]; // 0 for none, or else the chunk's type.
    piece Pieces[MaxPieces];              // The index is the ID less one.
} sketch;

static const char *const GroundNames[2][3] = {{NULL, "Light", "Dark"}, {NULL, "Ice", "Sand"}};

static b32 IsOfType(piece Piece, const char *Type) {
    return Piece.Type && !strcmp(Piece.Type, Type);
}

// A line for each piece of the type: its ID, the words, and the IDs of the pieces of the type Listed.
static const char *MemberLines(const sketch *Sketch, const char *Type, const char *Words,
                               const char *Listed) {
    const char *Lines = "";
    for (u32 Index = 0; Index < MaxPieces; Index++)
        Words = IsOfType(Sketch->Pieces[Index], Listed) ? Format("%s %u", Words, Index + 1) : Words;
    for (u32 Index = 0; Index < MaxPieces; Index++)
        Lines = IsOfType(Sketch->Pieces[Index], Type) ? Format("%s%u %s\n", Lines, Index + 1, Words) : Lines;
    return Lines;
}

static level *OpenSketch(const schema *Schema, const sketch *Sketch) {
    buffer Text = {0};
    s32 Unit = Sketch->IsRink ? RINK_CELL : 1;
    AppendFormat(&Text, Sketch->IsRink ? "//CHUNKS X Y Type\n" : CHUNKS);
    for (u32 At = 0; At < SketchWidth * SketchHeight; At++) {
        const char *Name = GroundNames[Sketch->IsRink][Sketch->Ground[At / SketchHeight][At % SketchHeight]];
        if (Name)
            AppendFormat(&Text, "%u %u %s %s\n", At / SketchHeight, At % SketchHeight, Name,
                         Sketch->IsRink ? "" : Name);
    }
    AppendFormat(&Text, ENTITIES);
    for (const piece *Piece = Sketch->Pieces; Piece < Sketch->Pieces + MaxPieces; Piece++)
        if (Piece->Type)
            AppendFormat(&Text, "%d %d %d %d %s %d\n", Piece->X * Unit, Piece->Y * Unit, Piece->Width * Unit,
                         Unit, Piece->Type, (int)(Piece - Sketch->Pieces) + 1);
    if (!Sketch->IsRink)
        AppendFormat(
            &Text, WALKS "%s%s" CHECKPOINTS "%s//PLATES ID Plates\n%s",
            MemberLines(Sketch, "Player", "Light Dark", ""), MemberLines(Sketch, "Philosopher", "Light", ""),
            MemberLines(Sketch, "Philosopher", "", "CheckPoint"), MemberLines(Sketch, "Door", "", "Plate"));
    opened_level Opened = Open(Schema, BufferText(&Text));
    FreeBuffer(&Text);
    assert_string_equal(Opened.Messages, "");
    return Opened.Level;
}

// The fewest moves, by a search with no bound. A solution that is given must be one of that length.
static u32 FewestOf(level *Level, const text *Solution) {
    puzzle Puzzle = {0};
    PreparePuzzle(&Puzzle, Level);
    const solver *Solver = Puzzle.Start.Fault ? NULL : Solve(Level, DEFAULT_SOLVER_LIMITS);
    u32 Fewest = Solver && Solver->Status == Solver_Solved ? (u32)Solver->Solution.Size : NOT_WON;
    b32 Wins = !Solution || (Solver && ReplayMoves(&Puzzle, *Solution).Outcome == Play_Won);
    FreePuzzle(&Puzzle);
    assert_true(Wins);
    assert_int_equal(Solution ? Solution->Size : Fewest, Fewest);
    return Fewest;
}

static trials Trials;

static void FreeTestTrials(void) {
    FreeTrials(&Trials);
}

static void BeginTestTrials(level *Level, trials_purpose Purpose, solver_limits Limits) {
    const solver *Solver = Solve(Level, DEFAULT_SOLVER_LIMITS);
    assert_int_equal(Solver->Status, Solver_Solved);
    AtTestEnd(FreeTestTrials);
    StartTrials(&Trials, Level, (trials_task){Purpose, BufferText(&Solver->Solution), Limits});
}

// Runs trials to their end, and returns a line for each result: its moves and its words.
static const char *FinishTestTrials(const level *Level) {
    buffer Lines = {0};
    while (RunTrials(&Trials, 0.002))
        continue;
    assert_int_equal(Trials.Done, Trials.Total);
    ForEach(const trial_result, Result, &Trials.Results) {
        AppendFormat(&Lines, "%zu: ", Result->Solution.Size);
        AppendTweak(&Lines, Level, Result->Tweak);
        AppendFormat(&Lines, "\n");
    }
    const char *Copy = Format("%s", BufferString(&Lines));
    FreeBuffer(&Lines);
    return Copy;
}

static const char *TryOn(level *Level, trials_purpose Purpose, solver_limits Limits) {
    BeginTestTrials(Level, Purpose, Limits);
    return FinishTestTrials(Level);
}

static void CheckResultsBySolvingAgain(level *Level) {
    history History = {0};
    level_writer Writer = {Level, .History = &History};
    ForEach(const trial_result, Result, &Trials.Results) {
        assert_true(ApplyTweak(&Writer, Result->Tweak));
        FewestOf(Level, &Result->Solution);
        RevertOpenStep(&History, Level);
    }
    FreeWriter(&Writer);
    FreeHistory(&History);
}

static b32 Covers(piece Piece, s32 X, s32 Y) {
    return Piece.Type && Y == Piece.Y && X >= Piece.X && X < Piece.X + Piece.Width;
}

static const char *FindUnusedByForce(const schema *Schema, const sketch *Sketch, u32 Fewest) {
    const char *Lines = "";
    b32 IsNeeded[MaxPieces] = {0};
    for (u32 Index = 0; Index < MaxPieces && Sketch->Pieces[Index].Type; Index++) {
        sketch Edited = *Sketch;
        piece Piece = Sketch->Pieces[Index];
        Edited.Pieces[Index].Type = NULL;
        IsNeeded[Index] = FewestOf(OpenSketch(Schema, &Edited), NULL) != Fewest;
        if (!IsNeeded[Index])
            Lines = Format("%s%u: remove %s %u at (%d, %d)\n", Lines, Fewest, Piece.Type, Index + 1,
                           Piece.X + Piece.Width / 2, Piece.Y);
    }
    for (s32 At = 0; At < SketchWidth * SketchHeight; At++) {
        s32 X = At / SketchHeight, Y = At % SketchHeight;
        sketch Edited = *Sketch;
        b32 IsCandidate = Sketch->Ground[X][Y];
        Edited.Ground[X][Y] = 0;
        for (u32 Index = 0; Index < MaxPieces; Index++)
            IsCandidate = IsCandidate && !(IsNeeded[Index] && Covers(Sketch->Pieces[Index], X, Y));
        if (IsCandidate && FewestOf(OpenSketch(Schema, &Edited), NULL) == Fewest)
            Lines = Format("%s%u: remove the chunk at (%d, %d)\n", Lines, Fewest, X, Y);
    }
    return Lines;
}

typedef struct {
    const schema *Schema;
    const sketch *Sketch;
    u32 Fewest;
    const char *Lines[64]; // By their number of moves.
} harder_by_force;

static u8 GroundAt(const sketch *Sketch, s32 X, s32 Y) {
    return X >= 0 && Y >= 0 && X < SketchWidth && Y < SketchHeight ? Sketch->Ground[X][Y] : 0;
}

static u32 CountRocksOnSand(const sketch *Sketch) {
    u32 Count = 0;
    for (const piece *Piece = Sketch->Pieces; Piece < Sketch->Pieces + MaxPieces; Piece++)
        Count += IsOfType(*Piece, "Rock") && GroundAt(Sketch, Piece->X, Piece->Y) == 2;
    return Count;
}

// The rink's rule is counted without its Validate.
static u32 CountFaultsOf(const schema *Schema, const sketch *Sketch) {
    if (Sketch->IsRink)
        return CountRocksOnSand(Sketch);
    findings Findings = ValidateLevel(OpenSketch(Schema, Sketch));
    u32 Count = Findings.Count;
    FreeFindings(&Findings);
    return Count;
}

static void TryByForce(harder_by_force *Force, const sketch *Edited, const char *Words) {
    u32 Moves = FewestOf(OpenSketch(Force->Schema, Edited), NULL);
    if (Moves == NOT_WON || Moves <= Force->Fewest ||
        CountFaultsOf(Force->Schema, Edited) > CountFaultsOf(Force->Schema, Force->Sketch))
        return;
    assert_true(Moves < ArrayCount(Force->Lines));
    Force->Lines[Moves] = Format("%s%u: %s\n", Force->Lines[Moves] ? Force->Lines[Moves] : "", Moves, Words);
}

static u32 CountGroundUnder(const sketch *Sketch, piece Piece) {
    return !!GroundAt(Sketch, Piece.X, Piece.Y) + (Piece.Width > 1 && GroundAt(Sketch, Piece.X + 1, Piece.Y));
}

static void MovePiecesByForce(harder_by_force *Force, const level *Level) {
    static const cell Steps[] = {{0, -1}, {0, 1}, {-1, 0}, {1, 0}};
    for (u32 Try = 0; Try < MaxPieces * 4 && Force->Sketch->Pieces[Try / 4].Type; Try++) {
        sketch Edited = *Force->Sketch;
        piece From = Edited.Pieces[Try / 4], To = From;
        To.X += Steps[Try % 4].X;
        To.Y += Steps[Try % 4].Y;
        b32 Fits = CountGroundUnder(&Edited, To) >= CountGroundUnder(&Edited, From);
        for (u32 Index = 0; Index < MaxPieces; Index++) {
            piece Other = Edited.Pieces[Index];
            if (Other.Type && Other.X + Other.Width / 2 == To.X + To.Width / 2 && Other.Y == To.Y)
                Fits = Fits && Level->Schema->Game.CanShareCell(FindEntity(Level, Try / 4 + 1),
                                                                FindEntity(Level, Index + 1));
        }
        Edited.Pieces[Try / 4] = To;
        if (Fits)
            TryByForce(Force, &Edited,
                       Format("move %s %u from (%d, %d) to (%d, %d)", To.Type, Try / 4 + 1,
                              From.X + From.Width / 2, From.Y, To.X + To.Width / 2, To.Y));
    }
}

static void ChangeGroundByForce(harder_by_force *Force, b32 Adds) {
    const sketch *Sketch = Force->Sketch;
    for (s32 At = 0; At < SketchWidth * SketchHeight; At++) {
        s32 X = At / SketchHeight, Y = At % SketchHeight;
        sketch Edited = *Sketch;
        b32 IsCovered = false, IsNear = GroundAt(Sketch, X - 1, Y) || GroundAt(Sketch, X + 1, Y) ||
                                        GroundAt(Sketch, X, Y - 1) || GroundAt(Sketch, X, Y + 1);
        for (const piece *Piece = Sketch->Pieces; Piece < Sketch->Pieces + MaxPieces; Piece++) {
            IsCovered |= Covers(*Piece, X, Y);
            IsNear |= Piece->Type && Piece->X + Piece->Width / 2 == X && Piece->Y == Y;
        }
        Edited.Ground[X][Y] = 0;
        if (!Adds && Sketch->Ground[X][Y] && !IsCovered)
            TryByForce(Force, &Edited, Format("remove the chunk at (%d, %d)", X, Y));
        while (Adds && !Sketch->Ground[X][Y] && IsNear && ++Edited.Ground[X][Y] <= 2)
            TryByForce(Force, &Edited,
                       Format("add a chunk of type %s at (%d, %d)",
                              GroundNames[Sketch->IsRink][Edited.Ground[X][Y]], X, Y));
    }
}

static const char *FindHarderByForce(const level *Level, const sketch *Sketch, u32 Fewest) {
    harder_by_force Force = {Level->Schema, Sketch, .Fewest = Fewest};
    const char *Lines = "";
    MovePiecesByForce(&Force, Level);
    ChangeGroundByForce(&Force, false);
    ChangeGroundByForce(&Force, true);
    for (u32 Moves = 0; Moves < ArrayCount(Force.Lines); Moves++)
        Lines = Force.Lines[Moves] ? Format("%s%s", Force.Lines[Moves], Lines) : Lines;
    return Lines;
}

// Types are parted by spaces. The first Rock is two cells wide.
static sketch RandomSketch(u64 *Random, b32 IsRink, const char *Types) {
    sketch Sketch = {.IsRink = IsRink};
    b32 IsTaken[SketchWidth][SketchHeight] = {0};
    for (u32 X = 1; X <= 5; X++)
        for (u32 Y = 1; Y <= 4; Y++)
            Sketch.Ground[X][Y] = (u8)("11111220"[NextRandom(Random) % 8] - '0');
    piece *Piece = Sketch.Pieces;
    for (text Rest = TextOf(Types); Rest.Size; Piece++) {
        Piece->Type = PushText(TestArena(), TakeUntil(&Rest, ' ')).Data;
        Piece->Width = 1 + (Piece == Sketch.Pieces && IsOfType(*Piece, "Rock"));
        do {
            Piece->X = (s32)(1 + NextRandom(Random) % 5);
            Piece->Y = (s32)(1 + NextRandom(Random) % 4);
        } while (IsTaken[Piece->X][Piece->Y]);
        IsTaken[Piece->X][Piece->Y] = IsTaken[Piece->X + Piece->Width - 1][Piece->Y] = true;
    }
    return Sketch;
}

// Returns all the results. BOARDS=N tries more boards.
static const char *CompareWithBruteForce(const schema *Schema, b32 IsRink, const char *const Types[4]) {
    const char *All = "";
    u64 Random = 5, Count = getenv("BOARDS") ? strtoul(getenv("BOARDS"), NULL, 10) : 12;
    for (u32 Round = 0; Round < Count;) {
        sketch Sketch = RandomSketch(&Random, IsRink, Types[Round % 4]);
        level *Level = OpenSketch(Schema, &Sketch);
        u32 Fewest = FewestOf(Level, NULL);
        if (Fewest == NOT_WON)
            continue;
        for (trials_purpose Purpose = Find_Unused; Purpose <= Find_Harder; Purpose++) {
            const char *Found = TryOn(Level, Purpose, DEFAULT_SOLVER_LIMITS);
            assert_int_equal(Trials.Undecided, 0);
            assert_string_equal(Found, Purpose == Find_Harder ? FindHarderByForce(Level, &Sketch, Fewest)
                                                              : FindUnusedByForce(Schema, &Sketch, Fewest));
            CheckResultsBySolvingAgain(Level);
            All = Round < 20 ? Format("%s%s", All, Found) : All;
        }
        Round++;
    }
    return All;
}

TEST(TrialsAgreeWithBruteForceInTheBundledGame) {
    static const char *const Types[] = {"Player Block Goal Guru", "Player Block Goal Door Plate",
                                        "Player Block Goal Philosopher CheckPoint CheckPoint",
                                        "Player Philosopher Home Block"};
    const char *All = CompareWithBruteForce(PuzzleSchema(), false, Types);
    assert_contains(All, "remove CheckPoint");
    assert_contains(All, "move Block");
    assert_contains(All, "move Philosopher");
}

TEST(TrialsAgreeWithBruteForceInAGameWithOtherRoles) {
    static const char *const Types[] = {"Rock Puck Gem", "Rock Puck Gem Gem Rock", "Gem Gem Gem Puck",
                                        "Rock Rock Rock Puck Gem Gem"};
    const char *All = CompareWithBruteForce(SchemaOf(DescribeRink()), true, Types);
    assert_contains(All, "remove Rock 1");
    assert_contains(All, ": move Rock");
    assert_contains(All, "add a chunk of type Sand");
}

TEST(LevelsOfOneMoveOrNoneHaveUnusedPartsToo) {
    level *Level = OpenCleanly(BoardText(".P.B.o.G"));
    assert_string_equal(TryOn(Level, Find_Unused, DEFAULT_SOLVER_LIMITS),
                        "1: remove Guru 4 at (3, 0)\n1: remove the chunk at (3, 0)\n");
    assert_string_equal(TryOn(Level, Find_UnusedEntities, DEFAULT_SOLVER_LIMITS),
                        "1: remove Guru 4 at (3, 0)\n");
    Level = OpenCleanly(Replace(BoardText(".P.B.o. "), "2 0 1 1 Goal", "1 0 1 1 Goal"));
    assert_string_equal(TryOn(Level, Find_Unused, DEFAULT_SOLVER_LIMITS),
                        "0: remove the chunk at (2, 0)\n0: remove the chunk at (3, 0)\n");
    assert_string_equal(TryOn(OpenCleanly(BoardText(".P.B.o")), Find_Unused, DEFAULT_SOLVER_LIMITS), "");
}

TEST(ACameraOverTheBoardHoldsNoChunkInPlace) {
    const char *Text = BoardText(".P. . .B.o|. . . ");
    const char *Plain = TryOn(OpenCleanly(Text), Find_Harder, DEFAULT_SOLVER_LIMITS);
    assert_contains(Plain, "5: remove the chunk at (1, 0)");
    level *Filmed = OpenCleanly(Replace(Text, ENTITIES, ENTITIES "2 0 9 9 Camera 9\n"));
    assert_string_equal(TryOn(Filmed, Find_Harder, DEFAULT_SOLVER_LIMITS), Plain);
}

TEST(AnIntegerTypeOfChunkIsTriedWithTheValuesInUse) {
    static const member_definition Tile[] = {{"u8", "surface", .Offset = 0}};
    game Game = DescribeRink();
    Game.Chunk.Members = Tile;
    level *Level = Open(SchemaOf(Game), Literal("//CHUNKS X Y Type\n0 0 7\n1 0 2\n")).Level;
    tweak_list Tweaks = {0};
    const char *Types = "";
    ListChunkAdditions(Level, &Tweaks);
    ForEach(const tweak, Tweak, &Tweaks)
        Types = Format("%s%u", Types, Tweak->Type);
    FreeItems(&Tweaks);
    assert_string_equal(Types, "272727272727");
}

// In the next tests, time passes only when the rules make a move.
static struct {
    const platform_api *Real;
    platform_api Api;
    r64 Now, StepSeconds;
    b32 HasTrap;
} Clock;

static r64 ReadTestClock(void) {
    return Clock.Now;
}

static void RestoreClock(void) {
    UsePlatform(Clock.Real);
}

// With the trap, a rink whose first entity has gone or left the board has endless states, and no win.
static puzzle_start PrepareWithTrap(const play_context *Play) {
    puzzle_start Start = DescribeRink().Puzzle.Prepare(Play);
    const u8 *First = FindRow(Play->Level, Table_Entities, 1);
    u8 *State = memcpy(PlayAllocate(Play, 8), Start.State, Start.StateSize);
    State[3] = Clock.HasTrap && (!First || CellOfEntity(Play->Level, First).Y < 0);
    Start.State = State;
    Start.StateSize = 8;
    return Start;
}

static play_outcome StepWithClock(tabula_puzzle_board *Board, u8 *State, u32 Move) {
    Clock.Now += Clock.StepSeconds;
    if (!State[3])
        return DescribeRink().Puzzle.Step(Board, State, Move);
    StoreBits(State + 4, 4, LoadBits(State + 4, 4) * 5 + Move + 1);
    return Play_Going;
}

// A Rock that is not in the way, and a Puck that must cross the Sand of two rows to a Gem.
static level *OpenClockedRink(r64 StepSeconds, b32 HasTrap) {
    Clock.Real = Platform();
    Clock.Api = *Clock.Real;
    Clock.Api.Seconds = ReadTestClock;
    Clock.StepSeconds = StepSeconds;
    Clock.HasTrap = HasTrap;
    UsePlatform(&Clock.Api);
    AtTestEnd(RestoreClock);
    game Game = DescribeRink();
    Game.Puzzle.Prepare = PrepareWithTrap;
    Game.Puzzle.Step = StepWithClock;
    sketch Sketch = {true, .Pieces = {{"Rock", 0, 0, 1}, {"Puck", 0, 2, 1}, {"Gem", 7, 2, 1}}};
    for (u32 X = 0; X < SketchWidth; X++)
        Sketch.Ground[X][2] = Sketch.Ground[X][3] = 2;
    return OpenSketch(SchemaOf(Game), &Sketch);
}

TEST(AnEndlessTrialHoldsUpNoOtherAndEndsAtTheTimeLimit) {
    level *Level = OpenClockedRink(1e-4, false);
    const char *All = TryOn(Level, Find_Harder, DEFAULT_SOLVER_LIMITS);
    assert_contains(All, "9: remove the chunk at (6, 2)");
    Clock.HasTrap = true; // The first trial moves the Rock up.
    r64 Start = Clock.Now;
    assert_string_equal(TryOn(Level, Find_Harder, (solver_limits){1 << 20, 2, 1 << 30}), All);
    assert_int_equal(Trials.Undecided, 1);
    assert_true(Trials.Seconds >= 2);
    assert_true(Clock.Now - Start < 2.1);
}

TEST(SlowRulesAreReplayedInSlices) {
    level *Level = OpenClockedRink(1, false);
    BeginTestTrials(Level, Find_Unused, DEFAULT_SOLVER_LIMITS);
    for (u32 Move = 0; Move < 7; Move++) {
        r64 Start = Clock.Now;
        assert_true(RunTrials(&Trials, 0.002));
        assert_int_equal(Clock.Now - Start, 1);
    }
}

#define OPEN_ROOM ". . . . . . . |. .B. .B. .o. |. . .P. .o. . |. .B. .B. .o. |. . . . .o. .G"

TEST(TrialsThatALimitCutsShortAreCountedAndNotGuessed) {
    static const solver_limits Limits[] = {{3, 100, 1 << 30}, {1 << 20, 0, 1 << 30}, {1 << 20, 100, 1000}};
    level *Level = OpenCleanly(BoardText(".P. . . . |. .B. . . |. . . .o.G"));
    assert_contains(TryOn(Level, Find_Unused, DEFAULT_SOLVER_LIMITS), "remove the chunk at (4, 2)");
    for (u32 Index = 0; Index < ArrayCount(Limits); Index++) {
        assert_string_equal(TryOn(Level, Find_Unused, Limits[Index]), "");
        assert_true(Trials.UndecidedEntities > 0);
        assert_true(Trials.Undecided > Trials.UndecidedEntities);
    }
}

TEST(TrialsCanBeAbandonedAtAnyPoint) {
    const char *Text = BoardText(".P. . .B.o|. . . .G");
    level *Level = OpenCleanly(Text);
    const char *All = TryOn(Level, Find_Harder, DEFAULT_SOLVER_LIMITS), *Before = AsText(Level);
    for (u32 Slices = 1; Slices < 100; Slices += 7) {
        BeginTestTrials(Level, Slices % 3, DEFAULT_SOLVER_LIMITS);
        for (u32 Slice = 0; Slice < Slices; Slice++)
            RunTrials(&Trials, 0);
        while (Slices % 2 && TrimTrials(&Trials))
            continue;
        assert_string_equal(TryOn(Level, Find_Harder, DEFAULT_SOLVER_LIMITS), All);
    }
    while (TrimTrials(&Trials))
        continue;
    assert_string_equal(FinishTestTrials(Level), All);
    assert_string_equal(AsText(Level), Before);
}

static void ExpectSuggest(const char *Picture, const char *Flags, int Status, const char *Out,
                          const char *Err) {
    PutFile("a.omm", TextOf(BoardText(Picture)));
    outcome Result = Shell(Format("$T suggest a.omm %s", Flags));
    assert_string_equal(Result.Out, Out);
    assert_contains(Result.Err, Err);
    assert_int_equal(Result.Err[0] != 0, Err[0] != 0);
    assert_int_equal(Result.Status, Status);
}

TEST(SuggestAnswersAsDocumented) {
    ExpectSuggest(
        ".P. . .B.o|. . . ", "", 0,
        "5 moves (+2): remove the chunk at (1, 0)\n4 moves (+1): move Player 1 from (0, 0) to (0, 1)\n", "");
    ExpectSuggest(".P.B.o", "", 0, "", "a.omm: no single edit makes the level take more than its 1 move\n");
    ExpectSuggest(".B.P.o", "", 1, "", "a.omm: the level is unsolvable");
    ExpectSuggest(".P.B. ", "", 1, "", "a.omm: the level has no objective");
    ExpectSuggest(".B.o", "", 1, "", "a.omm: the level cannot be played: there is no Player");
    ExpectSuggest(OPEN_ROOM, "--max-states 5", 1, "",
                  "limit of 5 states, before the fewest moves were proved");
    ExpectSuggest(OPEN_ROOM, "--seconds 0", 1, "", "limit of 0 seconds");
    ExpectSuggest(". . . . |. . . . |.P.B.o. |. . . . ", "--max-states 2", 1, "", "undecided; raise");
    outcome Partial = Shell("$T suggest a.omm --max-states 8");
    assert_contains(Partial.Out, "2 moves (+1): move Goal 3 from (2, 2) to (3, 2)\n");
    assert_contains(Partial.Err, "undecided; raise");
    assert_int_equal(Partial.Status, 0);
    ExpectSuggest(".P.B.o", "--max-memory 0", 2, "", "--max-memory takes");
    PutFile("two.sok", Literal("#####\n#@$.#\n#####\n\n######\n#.$@ #\n######\n"));
    assert_contains(ShellOk("$T suggest two.sok --index 2"), "2 moves (+1): move Player");
}

// Gurus and Cameras are there for the player. test_solver checks that the stored solutions are shortest.
TEST(TheBundledLevelsHaveNoUnusedEntities) {
    AtTestEnd(FreeTestTrials);
    for (u32 Number = 1; Number <= 10; Number++) {
        level *Level = OpenCleanly(GetFile(InProject(Format("data/levels/level%u.omm", Number))).Data);
        StartTrials(&Trials, Level,
                    (trials_task){Find_UnusedEntities, StoredSolution(Level), DEFAULT_SOLVER_LIMITS});
        text Lines = TextOf(FinishTestTrials(Level));
        assert_int_equal(Trials.Undecided, 0);
        while (Lines.Size) {
            const char *Line = PushText(TestArena(), TakeUntil(&Lines, '\n')).Data;
            if (!strstr(Line, "remove Guru") && !strstr(Line, "remove Camera"))
                fail_msg("level %u takes the same moves after this: %s", Number, Line);
        }
    }
}
