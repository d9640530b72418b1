// Importing a Tiled map, as a whole process, against Tiled's own loading and saving of it.
#include "bench/big_level.h"

typedef struct {
    const char *Name, *File, *TiledFormat;
    r64 Milliseconds[Size_Count], Mebibytes[Size_Count];
} timed_import;

static void MeasureImport(timed_import *Import, u32 Size) {
    process_costs Tiled = {0}, Ours = {0};
    for (u32 Round = 0; Round < CountRounds(Size == Size_Tenfold ? 3 : 7); Round++) {
        if (Size == Size_Big)
            MeasureProgram(&Tiled, Format("tiled --export-map %s %s out-%s", Import->TiledFormat,
                                          Import->File, Import->File));
        MeasureProgram(&Ours, Format("\"$T\" convert %s out.omm", Import->File));
    }
    ShellOk(Format("test $(grep -c ' GreenBlock ' out.omm) = %u && grep -q '^//TILES' out.omm && rm out.omm",
                   LevelSize(Size).EntityCount));
    Import->Milliseconds[Size] = Median(&Ours.Milliseconds);
    Import->Mebibytes[Size] = Median(&Ours.Mebibytes);
    if (Size != Size_Big)
        return;
    const char *Work = Format("import %s", Import->Name);
    ReportRow((bench_row){Work, "Tiled", "ms", Import->Milliseconds[Size], Median(&Tiled.Milliseconds),
                          .TimesBetter = 3});
    ReportRow((bench_row){Format("%s, peak memory", Work), "Tiled", "MiB", Import->Mebibytes[Size],
                          .Theirs = Median(&Tiled.Mebibytes)});
}

TEST(Importing) {
    timed_import Imports[] = {{"a TMX map", "in.tmx", .TiledFormat = "tmx"},
                              {"a JSON map", "in.json", .TiledFormat = "json"}};
    PrepareTiled("offscreen");
    for (u32 Size = 0; Size < Size_Count; Size++) {
        if (!IsSizeWanted(Size))
            continue;
        PutTiledMap("in.tmx", LevelSize(Size));
        MeasureImport(&Imports[0], Size);
        // Tiled would need over 10 GiB to write the largest map as JSON.
        if (Size == Size_Tenfold)
            continue;
        ShellOk("tiled --export-map json in.tmx in.json");
        MeasureImport(&Imports[1], Size);
    }
    for (const timed_import *Import = Imports; Import < Imports + ArrayCount(Imports); Import++) {
        ReportGrowth(Format("import %s", Import->Name), "ms", Import->Milliseconds);
        ReportGrowth(Format("import %s, peak memory", Import->Name), "MiB", Import->Mebibytes);
    }
}
