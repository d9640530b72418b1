// A three-way merge of levels that are in memory, in processor time.
#include "bench/big_level.h"
#include "level/conflict.h"
#include "level/spatial.h"
#include "merge/merge.h"
#include "support/levels.h"

static level *LoadBenchLevel(u32 Size) {
    diagnostics Diagnostics = {0};
    level *Level = LoadLevel(PuzzleSchema(), Format("level%u.omm", Size), &Diagnostics).Level;
    assert_non_null(Level);
    FreeDiagnostics(&Diagnostics);
    BuildEntityIndex(Level);
    return Level;
}

// Each side changes a tenth of the entities, and both change one in a hundred, which makes a conflict.
static level *LoadSide(u32 Size, u32 Side) {
    level_writer Writer = {.Level = LoadBenchLevel(Size)};
    row_walk Walk = BeginWalk(&Writer.Level->Tables[Table_Entities].Rows);
    for (u32 Index = 0; NextRow(&Walk); Index++)
        if (Index % 10 == Side || Index % 100 == 5)
            assert_true(RecordValue(&Writer, Table_Entities, Walk.Key, Literal("SomeNumber"),
                                    TextOf(Side ? "1" : "2")));
    EndWalk(&Walk);
    return Writer.Level;
}

static r64 TimeMerge(u32 Size, const level *Base, const level *Theirs) {
    history History = {0};
    level_writer Writer = {.Level = LoadSide(Size, 0), .History = &History};
    merge_report Report = {0};
    r64 Start = CpuMilliseconds(0);
    assert_true(MergeLevels(&Writer, Base, Theirs, &Report));
    r64 Time = CpuMilliseconds(0) - Start;
    conflicts Conflicts = ListConflicts(Writer.Level);
    assert_int_equal(Conflicts.List.Count, CountRows(Base, Table_Entities) / 100);
    FreeConflicts(&Conflicts);
    FreeRemarks(&Report.Warnings);
    FreeWriter(&Writer);
    FreeLevel(Writer.Level);
    FreeHistory(&History);
    return Time;
}

TEST(Merging) {
    level *Bases[Size_Count] = {0}, *Theirs[Size_Count] = {0};
    for (u32 Size = 0; Size < Size_Count; Size++) {
        if (!IsSizeWanted(Size))
            continue;
        PutBenchLevel(Format("level%u.omm", Size), LevelSize(Size));
        Bases[Size] = LoadBenchLevel(Size);
        Theirs[Size] = LoadSide(Size, 1);
    }
    samples Times[Size_Count] = {0};
    for (u32 Round = 0; Round < CountRounds(5); Round++)
        for (u32 Size = 0; Size < Size_Count; Size++)
            if (Bases[Size])
                AddSample(&Times[Size], TimeMerge(Size, Bases[Size], Theirs[Size]));
    r64 Milliseconds[Size_Count] = {0};
    for (u32 Size = 0; Size < Size_Count; Size++) {
        Milliseconds[Size] = Bases[Size] ? Median(&Times[Size]) : 0;
        FreeLevel(Bases[Size]);
        FreeLevel(Theirs[Size]);
    }
    ReportGrowth("a three-way merge", "ms", Milliseconds);
}
