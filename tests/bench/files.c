// Loading and saving a level, as a whole process, against Tiled's export of the same map.
#include "bench/big_level.h"

typedef struct {
    const char *Name, *Command;
    r64 TimesBetter;
    r64 Milliseconds[Size_Count], Mebibytes[Size_Count];
} file_format;

static void ReportAgainstTiled(file_format *File, u32 Size, const process_costs *Ours,
                               const process_costs *Tiled) {
    const char *Work = Format("load and save %s, size %s", File->Name, LevelSize(Size).Name);
    File->Milliseconds[Size] = Median(&Ours->Milliseconds);
    File->Mebibytes[Size] = Median(&Ours->Mebibytes);
    ReportRow((bench_row){Work, "Tiled", "ms", File->Milliseconds[Size], Median(&Tiled->Milliseconds),
                          .TimesBetter = Size == Size_Big ? File->TimesBetter : 0});
    ReportRow((bench_row){Format("%s, peak memory", Work), "Tiled", "MiB", File->Mebibytes[Size],
                          Median(&Tiled->Mebibytes), .TimesBetter = Size == Size_Big ? 2 : 0});
}

static void MeasureFiles(file_format Files[2], u32 Size) {
    PutBenchLevel("in.omm", LevelSize(Size));
    PutTiledMap("in.tmx", LevelSize(Size));
    ShellOk("\"$T\" convert in.omm in.bin && sync");
    process_costs Tiled = {0}, Ours[2] = {0};
    for (u32 Round = 0; Round < CountRounds(Size == Size_Tenfold ? 3 : 7); Round++) {
        MeasureProgram(&Tiled, "tiled --export-map tmx in.tmx out.tmx");
        for (u32 Index = 0; Index < 2; Index++)
            MeasureProgram(&Ours[Index], Files[Index].Command);
    }
    ShellOk(Format("cmp in.omm out.omm && cmp in.bin out.bin && test $(grep -c '<object ' out.tmx) = %u",
                   LevelSize(Size).EntityCount));
    for (u32 Index = 0; Index < 2; Index++)
        ReportAgainstTiled(&Files[Index], Size, &Ours[Index], &Tiled);
}

TEST(Files) {
    file_format Files[2] = {{"text", "\"$T\" convert in.omm out.omm", .TimesBetter = 10},
                            {"binary", "\"$T\" convert in.bin out.bin", .TimesBetter = 25}};
    PrepareTiled("offscreen");
    for (u32 Size = 0; Size < Size_Count; Size++)
        if (IsSizeWanted(Size))
            MeasureFiles(Files, Size);
    for (const file_format *File = Files; File < Files + 2; File++) {
        ReportGrowth(Format("growth of %s", File->Name), "ms", File->Milliseconds);
        ReportGrowth(Format("growth of %s, peak memory", File->Name), "MiB", File->Mebibytes);
    }
}
