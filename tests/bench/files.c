// Loading and saving a level, as a whole process, against Tiled's export of the same map.
#include "bench/big_level.h"

typedef struct {
    const char *Name, *Command;
    r64 TimesBetter;
    r64 Milliseconds[Size_Count], Mebibytes[Size_Count];
} timed_format;

static void ReportAgainstTiled(const timed_format *File, const process_costs *Tiled) {
    const char *Work = Format("load and save %s", File->Name);
    ReportRow((bench_row){Work, "Tiled", "ms", File->Milliseconds[Size_Big], Median(&Tiled->Milliseconds),
                          .TimesBetter = File->TimesBetter});
    ReportRow((bench_row){Format("%s, peak memory", Work), "Tiled", "MiB", File->Mebibytes[Size_Big],
                          Median(&Tiled->Mebibytes), .TimesBetter = 2});
}

static void MeasureFiles(timed_format Files[2], u32 Size) {
    PutBenchLevel("in.omm", LevelSize(Size));
    if (Size == Size_Big)
        PutTiledMap("in.tmx", LevelSize(Size));
    ShellOk("\"$T\" convert in.omm in.bin && sync");
    process_costs Tiled = {0}, Ours[2] = {0};
    for (u32 Round = 0; Round < CountRounds(Size == Size_Tenfold ? 5 : 9); Round++) {
        if (Size == Size_Big)
            MeasureProgram(&Tiled, "tiled --export-map tmx in.tmx out.tmx");
        for (u32 Index = 0; Index < 2; Index++)
            MeasureProgram(&Ours[Index], Files[Index].Command);
    }
    ShellOk("cmp in.omm out.omm && cmp in.bin out.bin && rm out.omm out.bin");
    for (u32 Index = 0; Index < 2; Index++) {
        Files[Index].Milliseconds[Size] = Median(&Ours[Index].Milliseconds);
        Files[Index].Mebibytes[Size] = Median(&Ours[Index].Mebibytes);
        if (Size == Size_Big)
            ReportAgainstTiled(&Files[Index], &Tiled);
    }
    if (Size == Size_Big)
        ShellOk(Format("test $(grep -c '<object ' out.tmx) = %u", LevelSize(Size).EntityCount));
}

TEST(Files) {
    timed_format Files[2] = {{"text", "\"$T\" convert in.omm out.omm", .TimesBetter = 10},
                             {"binary", "\"$T\" convert in.bin out.bin", .TimesBetter = 25}};
    PrepareTiled("offscreen");
    for (u32 Size = 0; Size < Size_Count; Size++)
        if (IsSizeWanted(Size))
            MeasureFiles(Files, Size);
    for (const timed_format *File = Files; File < Files + 2; File++) {
        ReportGrowth(Format("load and save %s", File->Name), "ms", File->Milliseconds);
        ReportGrowth(Format("load and save %s, peak memory", File->Name), "MiB", File->Mebibytes);
    }
}
