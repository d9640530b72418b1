// The pool of searches with real worker processes, and `tabula check --solve`.
#include "analysis/pool.h"
#include "cli/command_line.h"
#include "host/io/io.h"
#include "host/reload/game_code.h"
#include "support/levels.h"
#include "support/projects.h"

#include <fcntl.h>
#include <sched.h>
#include <signal.h>
#include <sys/ioctl.h>
#include <sys/wait.h>

#define DESCRIBE_DIAL DescribeDial
#include "games/dial.c" // NOLINT(bugprone-suspicious-include): the workers load the same game as a library.

typedef struct {
    u32 Marks, Target, Delay;
    const char *Trick, *Solution;
    solver_aim Aim;
} dial;

#define NEVER 999999999
// It keeps this process busy for long enough that the next search goes to a worker.
#define SLOW_DIAL \
    { 20, NEVER, .Delay = 2000 }

static search_pool Pool;
static library_file Library;
static platform_api Host;
static r64 (*RealSeconds)(void);
static r64 SkippedSeconds;

static const char *DialText(dial Dial) {
    return Format("//CHUNKS X Y Type\n//ENTITIES Pos Type ID\n"
                  "//MARKS Marks\n%u\n//TARGET Target\n%u\n//DELAY Delay\n%u\n"
                  "//TRICK Trick\n%s\n//SOLUTION Solution\n\"%s\"\n",
                  Dial.Marks, Dial.Target, Dial.Delay, Dial.Trick ? Dial.Trick : "None",
                  Dial.Solution ? Dial.Solution : "");
}

static void PutDial(const char *Name, dial Dial) {
    PutFile(Name, TextOf(DialText(Dial)));
}

static void InstallDial(void) {
    static buffer Built;
    if (!Built.Size) {
        BuildTestGame("dial", "dial", "-D_GNU_SOURCE");
        SetBuffer(&Built, GetFile("dial.so"));
    }
    PutFile("dial.so", BufferText(&Built));
    Install("dial");
}

static r64 ReadSkippingClock(void) {
    return RealSeconds() + SkippedSeconds;
}

static void EndPool(void) {
    FreeSearchPool(&Pool);
    EndWorkersOf(&Library);
}

static const schema *StartDialPool(u32 Workers) {
    InstallDial();
    Library = (library_file){(char *)InSandbox("run/game.so"), VersionOfFile("run/game.so")};
    AllowWorkers(InSandbox("run/tabula"), Workers);
    UseLibraryForWorkers(&Library);
    Host = *Platform();
    RealSeconds = Host.Seconds;
    Host.Seconds = ReadSkippingClock;
    UsePlatform(&Host);
    const schema *Schema = SchemaOf(DescribeDial());
    AtTestEnd(EndPool);
    return Schema;
}

static void AddDial(const schema *Schema, dial Dial, solver_limits Limits, u64 Tag) {
    diagnostics Diagnostics = {0};
    level *Level = DecodeLevel(Schema, TextOf(DialText(Dial)), &Diagnostics).Level;
    assert_int_equal(Diagnostics.List.Count, 0);
    AddSearch(&Pool, Level, (solver_task){Dial.Aim, .Limits = Limits}, Tag);
    FreeLevel(Level);
    FreeDiagnostics(&Diagnostics);
}

// What the searches that are running, and the idle workers, may hold.
static u64 MemoryHandedOut(u64 Limit) {
    u64 Sum = Pool.IdleWorkers.Count * (Limit / (1 + Host.Workers.MaxCount()));
    ForEach(const search_job, Job, &Pool.Jobs) {
        solver_task Sent;
        if (Job->State == Job_RunningHere || Job->State == Job_InWorker)
            Sum += ((const solver_task *)memcpy(&Sent, Job->Bytes.Data, sizeof(Sent)))->Limits.Bytes;
    }
    return Sum;
}

// Returns a line for each dial. Once only a worker that hangs is left, an hour passes.
static const char *SearchDials(const schema *Schema, const dial *Dials, u32 Count, solver_limits Limits) {
    static const char *const Words[] = {[Solver_Solved] = "solved",
                                        [Solver_Unsolvable] = "unsolvable",
                                        [Solver_OutOfStates] = "states",
                                        [Solver_OutOfMemory] = "memory"};
    const char **Lines = PushArray(TestArena(), const char *, Count), *All = "";
    for (u32 Next = 0; Next < Count || Pool.Unfinished;) {
        for (; Next < Count && HasRoomInPool(&Pool); Next++)
            AddDial(Schema, Dials[Next], Limits, Next);
        RunSearchPool(&Pool, 0.002);
        assert_true(MemoryHandedOut(Limits.Bytes) <= Limits.Bytes);
        for (search_result Result; TakeSearchResult(&Pool, &Result);) {
            assert_null(Lines[Result.Tag]);
            Lines[Result.Tag] = Result.IsPlayable
                                    ? Format("%s %.*s", Words[Result.Status], Spread(Result.Solution))
                                    : "unplayable";
        }
        const search_job *Last = Pool.Unfinished == 1 ? Pool.Jobs.Items : NULL;
        if (Last && Last->State == Job_InWorker && Dials[Last->Tag].Trick &&
            DoStringsMatch(Dials[Last->Tag].Trick, "HangInWorker") && FileExists("workers"))
            SkippedSeconds += 3600;
    }
    for (u32 Index = 0; Index < Count; Index++)
        All = Format("%s%s\n", All, Lines[Index]);
    return All;
}

static void AwaitNoChildren(void) {
    siginfo_t Info;
    for (u32 Try = 0; Try < 10000 && waitid(P_ALL, 0, &Info, WEXITED | WNOHANG | WNOWAIT) == 0; Try++) {
        usleep(1000);
        CollectStoppedWorkers();
    }
    assert_int_equal(waitpid(-1, NULL, WNOHANG), -1);
}

static int FirstWorker(void) {
    return (int)strtol(GetFile("workers").Data, NULL, 10);
}

TEST(WorkersGiveTheAnswersOfASingleLane) {
    const schema *Schema = StartDialPool(0);
    // The second request is larger than the channel can hold at once.
    const char *Long = Format("%1000000s", "");
    dial Dials[16] = {
        SLOW_DIAL, {20, 10, 200, .Solution = Long}, {0}, {50000, .Target = NEVER}, {900, .Target = NEVER}};
    for (u32 Index = 5; Index < ArrayCount(Dials); Index++)
        Dials[Index] = (dial){9000, 701 * Index % 9000, .Aim = Index % 2 ? Seek_Any : Seek_Fewest};
    solver_limits Limits = {20000, 120, 1 << 30};
    const char *Alone = SearchDials(Schema, Dials, ArrayCount(Dials), Limits);
    assert_contains(Alone, "unsolvable \nsolved ttn\nunplayable\nstates \nunsolvable \nsolved ");
    assert_false(FileExists("workers"));

    CancelSearchPool(&Pool);
    AllowWorkers(InSandbox("run/tabula"), 3);
    assert_string_equal(SearchDials(Schema, Dials, ArrayCount(Dials), Limits), Alone);
    assert_in_range(Pool.WorkerCount, 1, 3);
    assert_int_equal(Pool.FailedWorkers, 0);
    int Niceness = getpriority(PRIO_PROCESS, 0);
    assert_contains(GetFile("workers").Data, Format(" %d\n", Minimum(Niceness + 5, 19)));
}

static r64 CountMicroseconds(void) {
    return SkippedSeconds += 1e-6;
}

TEST(TinySearchesAreNeitherCopiedNorSentAway) {
    const schema *Schema = StartDialPool(3);
    Host.Seconds = CountMicroseconds;
    dial Dials[200];
    for (u32 Index = 0; Index < ArrayCount(Dials); Index++)
        Dials[Index] = (dial){20, .Target = 10};
    DialsPrepared = 0;
    assert_lacks(SearchDials(Schema, Dials, ArrayCount(Dials), DEFAULT_SOLVER_LIMITS), "unsolvable");
    assert_int_equal(DialsPrepared, ArrayCount(Dials));
    assert_int_equal(Pool.WorkerCount, 0);
}

TEST(ASearchThatOutgrowsItsShareOfMemoryRunsAgainAlone) {
    const schema *Schema = StartDialPool(3);
    dial Dials[] = {SLOW_DIAL,
                    {150000, .Target = NEVER},
                    {900, .Target = NEVER},
                    {9000000, .Target = NEVER},
                    {150000, .Target = NEVER},
                    {900, .Target = NEVER}};
    solver_limits Limits = DEFAULT_SOLVER_LIMITS;
    SearchDials(Schema, &Dials[1], 1, Limits);
    Limits.Bytes = Pool.Lane.Solver.Bytes * 3 / 2;
    CancelSearchPool(&Pool);
    assert_string_equal(SearchDials(Schema, Dials, ArrayCount(Dials), Limits),
                        "unsolvable \nunsolvable \nunsolvable \nmemory \nunsolvable \nunsolvable \n");
    assert_true(FileExists("workers"));
}

TEST(ALackOfMemoryCountsThoughTheOtherSearchRanOutOfTime) {
    search_lane *Lane = &Pool.Lane;
    level *Level = Open(StartDialPool(0), TextOf(DialText((dial){9000000, .Target = NEVER}))).Level;
    StartLane(Lane, Level, (solver_task){Seek_FewestOrAny, .Limits = {100000000, 120, 1 << 20}});
    Host.Seconds = CountMicroseconds;
    while (Lane->Solver.SeeksFewest)
        assert_true(RunLane(Lane, 1e-7));
    Lane->Solver.Seconds = 120;
    assert_false(RunLane(Lane, 1));
    assert_int_equal(Lane->Solver.Status, Solver_OutOfTime);
    assert_int_equal(ReadSearchReply(BufferText(&Lane->Reply)).Limit, Solver_OutOfMemory);
}

TEST(AWorkerThatFailsIsEndedAndItsSearchIsDoneAgain) {
    static const char *const Tricks[] = {"Print", "CrashInWorker", "ExitInWorker", "HangInWorker"};
    const schema *Schema = StartDialPool(1);
    for (u32 Index = 0; Index < ArrayCount(Tricks); Index++) {
        dial Dials[] = {SLOW_DIAL, {20, 10, 200, .Trick = Tricks[Index]}};
        assert_string_equal(SearchDials(Schema, Dials, 2, DEFAULT_SOLVER_LIMITS),
                            "unsolvable \nsolved ttn\n");
        assert_int_equal(remove("workers"), 0);
        assert_int_equal(Pool.FailedWorkers, Index > 0); // Printing does no harm.
        assert_int_equal(Pool.WorkerCount, Index == 0);
        CancelSearchPool(&Pool);
        AwaitNoChildren();
    }
}

TEST(WithoutTheSameLibraryOrTheProgramThisProcessDoesItAll) {
    const schema *Schema = StartDialPool(1);
    static const char *const Changes[] = {"cp dial.so new && mv new run/game.so", "rm run/tabula"};
    for (u32 Index = 0; Index < ArrayCount(Changes); Index++) {
        ShellOk(Changes[Index]);
        dial Dials[] = {SLOW_DIAL, {20, 10, .Delay = 200}};
        assert_string_equal(SearchDials(Schema, Dials, 2, DEFAULT_SOLVER_LIMITS),
                            "unsolvable \nsolved ttn\n");
        assert_int_equal(Pool.FailedWorkers, 1);
        assert_false(FileExists("workers"));
        CancelSearchPool(&Pool);
    }
}

static void StartHangingWorker(const schema *Schema) {
    AddDial(Schema, (dial)SLOW_DIAL, DEFAULT_SOLVER_LIMITS, 0);
    AddDial(Schema, (dial){20, 10, 200, .Trick = "HangInWorker"}, DEFAULT_SOLVER_LIMITS, 1);
    for (u32 Try = 0; Try < 20000 && !OsStamp("workers").Size; Try++) {
        RunSearchPool(&Pool, 0);
        usleep(500);
    }
    assert_int_equal(kill(FirstWorker(), 0), 0);
}

TEST(CancellingEndsTheWorkersWhichHoldNoLock) {
    const schema *Schema = StartDialPool(1);
    assert_true(ClaimInstance(&(problem){""}));
    StartHangingWorker(Schema);
    assert_contains(ShellOk(Format("ls -l /proc/%d/fd", getpid())), ".lock");
    assert_lacks(ShellOk(Format("ls -l /proc/%d/fd/ | cat", FirstWorker())), ".lock");
    CancelSearchPool(&Pool);
    assert_false(TakeSearchResult(&Pool, &(search_result){0}));
    AwaitNoChildren();
    assert_string_equal(SearchDials(Schema, &(dial){20, 10, .Delay = 200}, 1, DEFAULT_SOLVER_LIMITS),
                        "solved ttn\n");
}

// A reload and the recovery from a crash both unload the old code. A refused build unloads only the new.
TEST(UnloadingALibraryEndsItsOwnWorkers) {
    const schema *Schema = StartDialPool(1);
    game_code Running, Refused;
    assert_true(LoadGameCode(&Running, InSandbox("run/game.so"), &(problem){""}));
    assert_true(LoadGameCode(&Refused, InSandbox("dial.so"), &(problem){""}));
    UseLibraryForWorkers(&Running.File);
    StartHangingWorker(Schema);
    UnloadGameCode(&Refused);
    assert_int_equal(kill(FirstWorker(), 0), 0);
    UnloadGameCode(&Running);
    ForEach(search_job, Job, &Pool.Jobs)
        Job->State = Job_Waiting; // A real pool goes with its library's heap.
    assert_int_equal(waitpid(-1, NULL, WNOHANG), -1);
    assert_null(Host.Workers.Start());
}

static void NeedTwoCores(void) {
    if (OsCountCores() < 2)
        SkipBecause("there is only one core, so no worker starts");
}

TEST(AWorkerEndsWhenItsParentIsKilled) {
    NeedTwoCores();
    InstallDial();
    PutDial("levels/1.omm", (dial)SLOW_DIAL);
    PutDial("levels/2.omm", (dial){20, 10, 200, .Trick = "HangInWorker"});
    // Without the guard, nothing else would end it.
    process *Check = Launch("TABULA_NO_GUARD=1 exec run/tabula check --solve levels 2>/dev/null");
    AwaitShell("test -s workers");
    KillProcess(Check);
    AwaitShell(Format("! grep -q internal-worker /proc/%d/cmdline", FirstWorker()));
}

TEST(ACrashInAWorkerIsReportedOnceAndOneCoreNeedsNoWorker) {
    NeedTwoCores();
    InstallDial();
    PutDial("levels/1.omm", (dial)SLOW_DIAL);
    PutDial("levels/2.omm", (dial){20, NEVER, 200, .Trick = "Crash"});
    outcome Alone = Shell(Format("taskset -c %d run/tabula check --solve levels", sched_getcpu()));
    assert_false(FileExists("workers"));
    outcome Shared = Shell("run/tabula check --solve levels");
    assert_true(FileExists("workers"));
    assert_int_equal(Shared.Status, 1);
    assert_contains(Shared.Err, "tabula: the game's code crashed: a failed assert or an abort");
    assert_string_equal(Shared.Err, Alone.Err);
}

// The slow level is searched in slices while later ones are read, and crashes long after it was added.
TEST(ACrashNamesTheLevelOrTheEditThatCausedIt) {
    InstallDial();
    PutDial("levels/1.omm", (dial){20, .Target = 10});
    PutDial("levels/2.omm", (dial){20, NEVER, 200, .Trick = "Crash"});
    PutDial("levels/3.omm", (dial){20, .Target = 10});
    assert_contains(Shell("run/tabula check --solve levels").Err,
                    "\ntabula: it was working on levels/2.omm\n");
    assert_lacks(Shell("run/tabula solve levels/2.omm").Err, "working on");
    PutFile("a.omm",
            TextOf(Format("//ENTITIES Pos Type ID\n4 5 Plain 7\n//MARKS Marks\n20\n//TARGET Target\n10\n"
                          "//TRICK Trick\nCrashIfEmpty\n")));
    assert_contains(Shell("run/tabula analyze a.omm").Err,
                    "\ntabula: it was working on the level after this edit: remove Plain 7 at (4, 5)\n");
}

TEST(ASearchThatTakesTheFirstSolutionDoesNotShortenIt) {
    const schema *Schema = StartDialPool(0);
    level *Level = Open(Schema, TextOf(DialText((dial){9000, .Target = 4001}))).Level;
    for (b32 TakesFirst = 0; TakesFirst < 2; TakesFirst++) {
        StartLane(&Pool.Lane, Level,
                  (solver_task){Seek_Any, DEFAULT_SOLVER_LIMITS, .TakesFirst = TakesFirst});
        while (RunLane(&Pool.Lane, 1))
            continue;
        search_result Result = ReadSearchReply(BufferText(&Pool.Lane.Reply));
        assert_int_equal(Result.Status, Solver_Solved);
        assert_int_equal(Result.Limit, 0);
        assert_int_equal(Result.IsFewest, !TakesFirst);
    }
}

static void ExpectCheck(const char *Arguments, int Status, const char *Output) {
    outcome Outcome = Shell(Format("run/tabula check %s 2>&1", Arguments));
    assert_string_equal(Outcome.Out, Output);
    assert_int_equal(Outcome.Status, Status);
}

TEST(CheckReportsEachVerdictInTheOrderOfTheLevels) {
    InstallDial();
    PutDial("a/1.omm", (dial)SLOW_DIAL);
    PutDial("a/2.omm", (dial){20, 10, 200, .Solution = "tnnn nnn N tt"});
    PutDial("a/3.omm", (dial){20, 10, .Solution = "t t n nn"});
    PutDial("a/4.omm", (dial){20, .Target = 10});
    PutDial("a/5.omm", (dial){20, NEVER, .Solution = "t"});
    PutDial("a/6.omm", (dial){0});
    PutDial("a/7.omm", (dial){20, 3, .Solution = "t"});
    const char *Shortcut = "a/2.omm: warning: a shorter solution exists: 3 moves: ttn; the stored one has 8 "
                           "moves: tnnnnnnN\n";
    const char *Stale = "a/5.omm: warning: the stored solution no longer wins: the level is still unsolved "
                        "after its 1 move\n";
    const char *Unplayable = "a/6.omm: warning: the level cannot be played: the dial has no marks\n";
    ExpectCheck(
        "--solve a", 1,
        Format("a/1.omm: warning: the level is unsolvable\n%sa/2.omm: ok\na/3.omm: ok\na/4.omm: ok\n%s"
               "a/5.omm: warning: the level is unsolvable\n%sa/6.omm: ok\na/7.omm: ok\n",
               Shortcut, Stale, Unplayable));
    ExpectCheck("a", 1,
                Format("a/1.omm: ok\na/2.omm: ok\na/3.omm: ok\na/4.omm: ok\n%s%sa/6.omm: ok\na/7.omm: ok\n",
                       Stale, Unplayable));
    ExpectCheck("--solve a/2.omm", 0, Format("%sa/2.omm: ok\n", Shortcut));
    ExpectCheck("--solve --strict a/2.omm a/3.omm", 1, Format("%sa/3.omm: ok\n", Shortcut));
    ExpectCheck("--strict a/6.omm", 1, Unplayable);
    ExpectCheck("--seconds 1 a", 2, "tabula: --seconds needs --solve\nTry 'tabula --help'.\n");
}

TEST(CheckNamesTheLimitAndClaimsNothing) {
    static const char *const Limits[][2] = {{"--max-states 1000", "1,000 states"},
                                            {"--seconds 0", "0 seconds"},
                                            {"--max-memory 1", "1 MiB of memory"}};
    InstallDial();
    PutDial("big.omm", (dial){900000000, .Target = NEVER});
    for (u32 Index = 0; Index < ArrayCount(Limits); Index++)
        ExpectCheck(
            Format("--solve big.omm %s", Limits[Index][0]), 0,
            Format("big.omm: warning: the search for a solution gave up at the limit of %s\nbig.omm: ok\n",
                   Limits[Index][1]));
    PutDial("fickle.omm", (dial){20, 10, .Trick = "WinOnce", .Solution = "tnnnnnnn"});
    ExpectCheck(
        "--solve --strict fickle.omm", 1,
        "fickle.omm: warning: the search gave up, as the game's rules gave two results for the same moves\n");
    assert_contains(Shell("run/tabula analyze fickle.omm").Err, "gave two results for the same moves\n");
    PutDial("far.omm", (dial){900000000, 14348907, .Solution = "ttttttttttttttt"});
    ExpectCheck("--solve --strict --max-states 1000 far.omm", 1,
                "far.omm: warning: the search for a shorter solution gave up at the limit of 1,000 states\n");
}

TEST(CheckSolvesEachPuzzleOfACollectionAndOnlyGamesOfTurns) {
    PutFile("set.txt", Literal("#####\n#@$.#\n#####\n\n#####\n#$@.#\n#####\n\n######\n#@ $.#\n######\n"));
    outcome Outcome = Shell("$T check --solve set.txt");
    assert_string_equal(Outcome.Err, "set.txt: warning: puzzle 2: the level is unsolvable\n");
    assert_string_equal(Outcome.Out, "");
    assert_int_equal(Outcome.Status, 1);
    BuildProbe("probe", "");
    Install("probe");
    ExpectCheck("--solve set.txt", 2,
                "tabula: this game does not have what --solve needs\nTry 'tabula --help'.\n");
    assert_lacks(ShellOk("run/tabula --help"), "--solve");
}

static int Terminal, RealErrors;

static void SendErrorsToTerminal(u16 Columns) {
    Terminal = posix_openpt(O_RDWR | O_NOCTTY);
    RealErrors = dup(STDERR_FILENO);
    assert_int_equal(unlockpt(Terminal), 0);
    assert_int_equal(ioctl(Terminal, TIOCSWINSZ, &(struct winsize){.ws_col = Columns}), 0);
    int Screen = open(ptsname(Terminal), O_WRONLY | O_NOCTTY);
    dup2(Screen, STDERR_FILENO);
    close(Screen);
}

static const char *CloseAndReadTerminal(void) {
    dup2(RealErrors, STDERR_FILENO);
    close(RealErrors);
    char Shown[1024] = "";
    for (size_t Size = 0; read(Terminal, Shown + Size, sizeof(Shown) - 1 - Size) > 0;)
        Size = strlen(Shown);
    close(Terminal);
    return Format("%s", Shown);
}

TEST(ALineOfProgressIsCutBeforeItWouldWrap) {
    SendErrorsToTerminal(6);
    ShowStatusLine(Literal("fiver"));
    ShowStatusLine(Literal("sixsix"));
    ShowStatusLine(Literal("four\xC3\xA9"));
    ShowStatusLine(Literal(""));
    assert_string_equal(CloseAndReadTerminal(), "fiver\r     \rsixsi\r     \rfour\r    \r");
}

static r64 CountTenths(void) {
    return SkippedSeconds += 0.1;
}

TEST(ChecksProgressNamesTheLevelThatItWaitsFor) {
    const schema *Schema = StartDialPool(0);
    PutDial("a\nb.omm", (dial){900000000, .Target = NEVER});
    Host.Seconds = CountTenths;
    SendErrorsToTerminal(0);
    ReadCommandLine(Schema, 5, (const char *[]){"check", "--solve", "--strict", "--seconds=0.5", "a\nb.omm"});
    assert_contains(CloseAndReadTerminal(), "searching: 0 levels done, 1 s, waiting for a\\x0ab.omm\r");
}

TEST(ACommandsOwnProgressKeepsThatOfReadingOffTheTerminal) {
    StartDialPool(0);
    SendErrorsToTerminal(0);
    Host.ShowProgress("first level", 0);
    SkippedSeconds += 10;
    Host.ShowStatusLine(Literal("searching"));
    Host.ShowProgress("second level", 0);
    SkippedSeconds += 10;
    Host.ShowProgress("huge level", 0);
    Host.ShowStatusLine(Literal(""));
    const char *Shown = CloseAndReadTerminal();
    assert_contains(Shown, "searching");
    assert_lacks(Shown, "second level");
    assert_contains(Shown, "huge level");
}
