// A game of turns for the tests of worker processes. A dial starts at 1, and must be turned to its target. A
// level can make the rules slow, or make them misbehave.
#include "tabula.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

// clang-format off
#define DIAL_KINDS(E) E(Dial, Plain, 1)
#define TRICKS(E) E(Trick, None, 0) E(Trick, Print, 1) E(Trick, CrashInWorker, 2) E(Trick, ExitInWorker, 3) \
    E(Trick, HangInWorker, 4) E(Trick, Crash, 5) E(Trick, WinOnce, 6) E(Trick, CrashIfEmpty, 7)
#define DIAL_ENTITY(M) M(u32, ID) M(dial_kind, Type) M(v2, Pos)
#define DIAL_CHUNK(M) M(dial_kind, Type)
#define DIAL_SETTINGS(M) M(u32, Marks) M(u32, Target) M(u32, Delay) M(trick, Trick) M(string, Solution)

DESCRIBED_ENUM(dial_kind, DIAL_KINDS)
DESCRIBED_ENUM(trick, TRICKS)
DESCRIBED_STRUCT(entity, DIAL_ENTITY)
DESCRIBED_STRUCT(chunk, DIAL_CHUNK)
DESCRIBED_STRUCT(level_settings, DIAL_SETTINGS)
// clang-format on

// It points into the level, which must therefore outlast a search.
struct puzzle_board {
    const level_settings *Settings;
    b32 IsInWorker;
    u32 Wins;
};

static u32 DialsPrepared;

// A worker adds its ID and its niceness to the file "workers".
static b32 SignIfWorker(void) {
    static int IsWorker = -1;
    if (IsWorker >= 0)
        return IsWorker;
    char Command[4096] = "";
    FILE *File = fopen("/proc/self/cmdline", "rb");
    IsWorker = fread(Command, 1, sizeof(Command) - 2, File) &&
               !strcmp(Command + strlen(Command) + 1, "--internal-worker");
    fclose(File);
    if (IsWorker) {
        File = fopen("workers", "a");
        fprintf(File, "%d %d\n", getpid(), getpriority(PRIO_PROCESS, 0));
        fclose(File);
    }
    return IsWorker;
}

static puzzle_start PrepareDial(const play_context *Play) {
    static u32 Start = 1;
    struct puzzle_board *Board = TabulaPlayAllocate(Play, sizeof(*Board));
    *Board = (struct puzzle_board){GetLevelSettings(Play->Level), SignIfWorker(), 0};
    DialsPrepared++;
    if (Board->Settings->Trick == Trick_CrashIfEmpty && !Play->EntityCount)
        abort();
    return (puzzle_start){Board, (u8 *)&Start, sizeof(Start),
                          .Fault = Board->Settings->Marks ? NULL : "the dial has no marks"};
}

static void PlayTrick(trick Trick, b32 IsInWorker, u32 Mark) {
    if (Trick == Trick_Print && IsInWorker) {
        printf("at mark %u\n", Mark);
        fflush(stdout);
        fprintf(stderr, "and %d\n", getchar());
    }
    if ((Trick == Trick_CrashInWorker && IsInWorker) || (Trick == Trick_Crash && Mark == 0))
        abort();
    if (Trick == Trick_ExitInWorker && IsInWorker)
        exit(0);
    if (Trick == Trick_HangInWorker && IsInWorker)
        for (;;)
            pause();
}

// Delay is in microseconds, and spares the workers.
static play_outcome StepDial(struct puzzle_board *Board, u8 *State, u32 Move) {
    static u32 Mark; // Scratch in a static, as released games have.
    const level_settings *Settings = Board->Settings;
    memcpy(&Mark, State, sizeof(Mark));
    PlayTrick(Settings->Trick, Board->IsInWorker, Mark);
    if (Settings->Delay && !Board->IsInWorker)
        usleep(Settings->Delay);
    Mark = (Move ? Mark * 3 : Mark + 1) % Settings->Marks;
    memcpy(State, &Mark, sizeof(Mark));
    if (Mark != Settings->Target)
        return Play_Going;
    return Settings->Trick == Trick_WinOnce && Board->Wins++ ? Play_Going : Play_Won;
}

static void ShowDial(const play_context *Play, struct puzzle_board *Board, const u8 *State) {
    (void)Play, (void)Board, (void)State;
}

#ifndef DESCRIBE_DIAL
#define DESCRIBE_DIAL DescribeGame
#endif

game DESCRIBE_DIAL(void) {
    static const puzzle_move Moves[] = {{'n', PlayInput_Right}, {'t', PlayInput_Up}}; // Next, and triple.
    static enum_definition Enums[2];
    Enums[0] = Describe_dial_kind();
    Enums[1] = Describe_trick();
    return (game){.Entity = Describe_entity(),
                  .Chunk = Describe_chunk(),
                  .Settings = Describe_level_settings(),
                  .Enums = Enums,
                  .EnumCount = 2,
                  .Puzzle = {Moves, 2, .Prepare = PrepareDial, .Step = StepDial, .Show = ShowDial},
                  .SolutionMember = "Solution"};
}
