// A world of 1,000 levels against one of ten. All the levels are different, and lie side by side on the map.
#include "base/hash.h"
#include "bench/gestures.h"

#define ROOM_WIDTH 24
#define ROOM_HEIGHT 16
#define ROOMS_IN_ROW 32
#define FILLING_FRAMES 240

typedef enum {
    Cost_Start,
    Cost_Campaign,
    Cost_Map,
    Cost_Slowest,
    Cost_Panning,
    Cost_Memory,
    Cost_Count
} cost;

static void PutRooms(const char *Folder, u32 Count) {
    buffer World = {0}, Room = {0};
    AppendText(
        &World,
        Literal("//FORMAT Version\n2\n//WORLD_LEVELS WorldLevels.ID Order File Origin Size IsPlaced\n"));
    u64 Random = 1;
    for (u32 Index = 0; Index < Count; Index++) {
        SetBuffer(&Room, Literal("//CHUNKS X Y Type MainType\n"));
        for (u32 Cell = 0; Cell < ROOM_WIDTH * ROOM_HEIGHT; Cell++)
            AppendFormat(&Room, "%u %u %s\n", Cell / ROOM_HEIGHT, Cell % ROOM_HEIGHT,
                         NextRandom(&Random) % 4 ? "Light Light" : "Dark Dark");
        AppendText(&Room, Literal("//ENTITIES Pos Dim Type ID\n"));
        for (u32 ID = 1; ID < ROOM_WIDTH; ID++)
            AppendFormat(&Room, "%u %u 1 1 Block %u\n", ID, (u32)(NextRandom(&Random) % ROOM_HEIGHT), ID);
        PutFile(Format("%s/%u.omm", Folder, Index), BufferText(&Room));
        AppendFormat(&World, "%u %u \"%u.omm\" %u %u %d %d 1\n", Index + 1, Index, Index,
                     Index % ROOMS_IN_ROW * ROOM_WIDTH, Index / ROOMS_IN_ROW * ROOM_HEIGHT, ROOM_WIDTH,
                     ROOM_HEIGHT);
    }
    PutFile(Format("%s/world.omw", Folder), BufferText(&World));
    FreeBuffers(&World, &Room);
}

static void SampleWorld(const char *Folder, u32 Count, samples Costs[Cost_Count]) {
    ShellOk("rm -rf state");
    process *Editor = OpenEditor("\"$T\"", Format("%s/0.omm", Folder));
    r64 Start = CpuMilliseconds(Editor->ID);
    AddSample(&Costs[Cost_Start], Start);
    AddSample(&Costs[Cost_Campaign], Start + TimeScript(Editor, "key f8"));
    assert_contains(Tell(Editor, "dump-ui"), Format("%u levels", Count));
    r64 Slowest = TimeScript(Editor, "key f9") / 2; // The key goes down in one frame and up in the next.
    AddSample(&Costs[Cost_Map], Start + 2 * Slowest);
    for (u32 Frame = 0; Frame < FILLING_FRAMES; Frame++) {
        r64 Time = TimeScript(Editor, "frames 1");
        Slowest = Maximum(Slowest, Time);
    }
    AddSample(&Costs[Cost_Slowest], Slowest);
    Tell(Editor, "mouse 500 300\npress middle");
    AddSample(&Costs[Cost_Panning],
              TimeScript(Editor, "mouse 505 305\nmouse 510 310\nmouse 505 305\nmouse 500 300") / 4);
    Tell(Editor, "release middle");
    AddSample(&Costs[Cost_Memory], PeakMebibytes(Editor->ID));
    CloseEditor(Editor);
}

TEST(Worlds) {
    static const bench_row Rows[Cost_Count] = {
        {"start in a world of 1,000 levels", .Unit = "ms", .TimesAtMost = 1.5},
        {"start and show its campaign", .Unit = "ms", .TimesAtMost = 1.5},
        {"start and show its whole map", .Unit = "ms", .TimesAtMost = 1.5},
        {"the slowest frame while that map fills in", .Unit = "ms"},
        {"a frame while panning that map", .Unit = "ms"},
        {"peak memory with every level on that map", .Unit = "MiB"}};
    samples Large[Cost_Count] = {0}, Small[Cost_Count] = {0};
    PutRooms("large", 1000);
    PutRooms("small", 10);
    for (u32 Round = 0; Round < CountRounds(9); Round++) {
        SampleWorld("large", 1000, Large);
        SampleWorld("small", 10, Small);
    }
    for (cost Cost = 0; Cost < Cost_Count; Cost++) {
        bench_row Row = Rows[Cost];
        Row.Against = "ten levels";
        Row.Ours = Median(&Large[Cost]);
        Row.Theirs = Median(&Small[Cost]);
        ReportRow(Row);
    }
}
