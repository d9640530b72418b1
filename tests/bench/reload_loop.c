// `make bench`: from saving a line of the game to seeing it, against a bare compile and link of the same.
//
// It borrows the tests' scaffolding, but asserts no time. The editor that it measures is the ordinary build.
#include "base/key_map.h"
#include "support/levels.h"
#include "support/projects.h"

#include <time.h>

#define ROUNDS 31
#define SIDE 100

static u64 Microseconds(void) {
    struct timespec Now;
    clock_gettime(CLOCK_MONOTONIC, &Now);
    return (u64)Now.tv_sec * 1000000 + (u64)Now.tv_nsec / 1000;
}

static r64 MedianMilliseconds(keyed_array *Times) {
    SortByKey(Times);
    u64 Median = Times->Items[Times->Count / 2].Key;
    FreeItems(Times);
    return (r64)Median / 1000;
}

static void PutBigLevel(void) {
    buffer Text = {0};
    AppendText(&Text, Literal(CHUNKS));
    for (u32 Index = 0; Index < SIDE * SIDE; Index++)
        AppendFormat(&Text, "%u %u Light Light\n", Index / SIDE, Index % SIDE);
    AppendText(&Text, Literal(ENTITIES));
    for (u32 Index = 0; Index < SIDE * SIDE; Index++)
        AppendFormat(&Text, "%u %u 1 1 Block %u\n", Index / SIDE, Index % SIDE, Index * 7919 + 1);
    PutFile("big.omm", BufferText(&Text));
    FreeBuffer(&Text);
}

static u64 TimeBareBuild(void) {
    u64 Start = Microseconds();
    ShellOk(
        "cd project && cc=${CC:-cc} && $cc $(sed -nE 's/^(LANGUAGE|WARNINGS|OPTIMISE)=//p' code/flags.txt) -fPIC "
        "-fvisibility=hidden -c code/game_unit.c -o bare.o && $cc -shared bare.o build/editor_unit.o -lm -o bare.so");
    return Microseconds() - Start;
}

static u64 TimeLoop(process *Editor, u32 Round) {
    const char *Label = Format("Debug %u", Round + 1);
    u64 Start = Microseconds();
    EditProjectFile("code/game/game.c", Round ? Format("\"Debug %u\"", Round) : "\"Debug\"",
                    Format("\"%s\"", Label));
    AwaitOutput(Editor, "dump-ui", Label);
    return Microseconds() - Start;
}

TEST(FromSavingToSeeing) {
    CopyProject();
    PutBigLevel();
    process *Editor = Launch("exec project/build/tabula big.omm --script - --headless");
    Tell(Editor, "click Game\nclick Rebuild When Source Changes\nclick-cell 50 50\nkey delete");
    keyed_array Bare = {0}, Loop = {0};
    for (u32 Round = 0; Round < ROUNDS; Round++) {
        PushItem(&Bare, (keyed_value){TimeBareBuild(), 1});
        PushItem(&Loop, (keyed_value){TimeLoop(Editor, Round), 1});
    }
    r64 BareTime = MedianMilliseconds(&Bare), LoopTime = MedianMilliseconds(&Loop);
    printf(
        "bare compile and link    %6.0f ms\nsaving to seeing         %6.0f ms\nratio                    %6.2f\n",
        BareTime, LoopTime, LoopTime / BareTime);
}
