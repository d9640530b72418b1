// Opening the big level in a real window and then leaving it alone, against Tiled. Neither program says when
// it is ready, so both are timed until they stop using the processor.
#include "bench/big_level.h"

#include <stdlib.h>
#include <unistd.h>

#define SAMPLE_MICROSECONDS 5000
#define BUSY_CPU_MILLISECONDS 1.5 // Within one sample.
#define QUIET_MILLISECONDS 700
#define IDLE_SECONDS 3

typedef struct {
    process_costs Launch;
    samples IdlePercent;
} window_costs;

static r64 AwaitQuiet(const process *Process) {
    r64 LastBusy = WallMilliseconds(), Used = CpuMilliseconds(Process->ID);
    while (WallMilliseconds() - LastBusy < QUIET_MILLISECONDS) {
        usleep(SAMPLE_MICROSECONDS);
        r64 Before = Used;
        Used = CpuMilliseconds(Process->ID);
        if (Used - Before > BUSY_CPU_MILLISECONDS)
            LastBusy = WallMilliseconds();
    }
    return LastBusy;
}

static void MeasureWindow(window_costs *Costs, const char *Command, const char *Title, b32 AlsoIdle) {
    r64 Start = WallMilliseconds();
    process *Process = Launch(Format("exec %s 2>/dev/null", Command));
    AddSample(&Costs->Launch.Milliseconds, AwaitQuiet(Process) - Start);
    AddSample(&Costs->Launch.Mebibytes, PeakMebibytes(Process->ID));
    if (AlsoIdle) {
        r64 Used = CpuMilliseconds(Process->ID);
        sleep(IDLE_SECONDS);
        AddSample(&Costs->IdlePercent, (CpuMilliseconds(Process->ID) - Used) / (IDLE_SECONDS * 10));
    }
    ShellOk(Format("xdotool search --name '%s'", Title));
    KillProcess(Process);
    ShellOk("rm -rf state");
}

static void MeasureLaunchGrowth(const process_costs *Big) {
    r64 Milliseconds[Size_Count] = {0}, Mebibytes[Size_Count] = {0};
    for (u32 Size = 0; Size < Size_Count; Size++) {
        window_costs Costs = {0};
        if (!IsSizeWanted(Size))
            continue;
        if (Size == Size_Big)
            Costs.Launch = *Big;
        else
            PutBenchLevel("other.omm", LevelSize(Size));
        for (u32 Round = 0; Size != Size_Big && Round < CountRounds(3); Round++)
            MeasureWindow(&Costs, "\"$T\" other.omm", "other.omm", false);
        Milliseconds[Size] = Median(&Costs.Launch.Milliseconds);
        Mebibytes[Size] = Median(&Costs.Launch.Mebibytes);
    }
    ReportGrowth("launch", "ms", Milliseconds);
    ReportGrowth("launch, peak memory", "MiB", Mebibytes);
}

TEST(LaunchAndIdle) {
    process *Server =
        Launch("exec Xvfb -displayfd 1 -screen 0 1280x720x24 -nolisten tcp -noreset 2>/dev/null");
    const char *Display = ReadLine(Server);
    assert_non_null(Display);
    setenv("DISPLAY", Format(":%ld", strtol(Display, NULL, 10)), 1);
    // Tiled paints in software too. Without a graphics card, OpenGL would measure Mesa's emulation of one.
    setenv("SDL_RENDER_DRIVER", "software", 1);
    setenv("SDL_FRAMEBUFFER_ACCELERATION", "0", 1);
    PrepareTiled("xcb");
    PutBenchLevel("big.omm", LevelSize(Size_Big));
    PutTiledMap("big.tmx", LevelSize(Size_Big));

    window_costs Ours = {0}, Tiled = {0};
    for (u32 Round = 0; Round < CountRounds(5); Round++) {
        MeasureWindow(&Tiled, "tiled --new-instance big.tmx", "big.tmx", true);
        MeasureWindow(&Ours, "\"$T\" big.omm", "big.omm", true);
    }
    MeasureLaunchGrowth(&Ours.Launch);
    StopProcess(Server);
    ReportRow((bench_row){"launch until the level is on screen", "Tiled", "ms",
                          Median(&Ours.Launch.Milliseconds), Median(&Tiled.Launch.Milliseconds),
                          .TimesBetter = 8});
    ReportRow((bench_row){"launch, peak memory", "Tiled", "MiB", Median(&Ours.Launch.Mebibytes),
                          Median(&Tiled.Launch.Mebibytes), .TimesBetter = 3});
    ReportRow((bench_row){"idle, share of a core", "Tiled", "%", Median(&Ours.IdlePercent),
                          Median(&Tiled.IdlePercent), .TimesAtMost = 1});
}
