// The time from saving a line of the game to seeing it, against only compiling and linking that change.
#include "bench/bench.h"
#include "support/levels.h"
#include "support/projects.h"

#define SIDE 100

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

static r64 TimeBareBuild(void) {
    r64 Start = WallMilliseconds();
    ShellOk(
        "cd project && cc=${CC:-cc} && $cc $(sed -nE 's/^(LANGUAGE|WARNINGS|OPTIMISE)=//p' code/flags.txt) -fPIC "
        "-fvisibility=hidden -c code/game_unit.c -o bare.o && $cc -shared bare.o build/editor_unit.o -lm -o bare.so");
    return WallMilliseconds() - Start;
}

static r64 TimeLoop(process *Editor, u32 Round) {
    const char *Label = Format("Debug %u", Round + 1);
    r64 Start = WallMilliseconds();
    EditProjectFile("code/game/game.c", Round ? Format("\"Debug %u\"", Round) : "\"Debug\"",
                    Format("\"%s\"", Label));
    AwaitOutput(Editor, "dump-ui", Label);
    return WallMilliseconds() - Start;
}

TEST(ReloadLoop) {
    CopyProject();
    PutBigLevel();
    process *Editor = Launch("exec project/build/tabula big.omm --script - --headless");
    Tell(Editor, "click Game\nclick Rebuild When Source Changes\nclick-cell 50 50\nkey delete");
    samples Bare = {0}, Loop = {0};
    for (u32 Round = 0; Round < CountRounds(15); Round++) {
        AddSample(&Bare, TimeBareBuild());
        AddSample(&Loop, TimeLoop(Editor, Round));
    }
    ReportRow((bench_row){"from saving the game's source to seeing it", "a bare compile and link", "ms",
                          .Ours = Median(&Loop), .Theirs = Median(&Bare)});
}
