#include "analysis/lane.h"

#include "format/io/loading.h"
#include "format/io/saving.h"
#include "play/playtest.h"
#include "tiles/tileset.h"

// A request is a solver_task, and then blobs: the level's folder, a snapshot of the level and, if the puzzle
// reads art, the path and a snapshot of each tileset, as those may have edits that are not saved. A reply is
// a search_result and its solution.

static void AppendSnapshotBlob(buffer *Request, const level *Level, b32 WithTiles) {
    buffer Snapshot = {0};
    (WithTiles ? EncodeSnapshot : EncodeWithoutTiles)(Level, &Snapshot);
    AppendBlob(Request, BufferText(&Snapshot));
    FreeBuffer(&Snapshot);
}

void WriteSearchRequest(buffer *Request, const level *Level, b32 ReadsArt) {
    static const solver_task NoTask;
    SetBuffer(Request, (text){(const char *)&NoTask, sizeof(NoTask)});
    AppendBlob(Request, BufferText(&Level->Folder));
    AppendBlob(Request, BufferText(&Level->File));
    AppendSnapshotBlob(Request, Level, ReadsArt);
    const row_store *Links = &Level->Tables[ArtTable(Level->Schema, Art_Tilesets)].Rows;
    for (row_walk Walk = BeginUnorderedWalk(Links); ReadsArt && NextRow(&Walk);) {
        const tileset *Tileset = TilesetOf(Level, (u32)Walk.Key);
        AppendBlob(Request, (text){Tileset->Path, strlen(Tileset->Path) + 1});
        AppendSnapshotBlob(Request, Tileset->Data, true);
    }
}

void SetRequestTask(buffer *Request, solver_task Task) {
    memcpy(Request->Data, &Task, sizeof(Task));
}

search_result ReadSearchReply(text Reply) {
    search_result Result;
    memcpy(&Result, Reply.Data, sizeof(Result));
    Result.Solution = TextFrom(Reply, sizeof(Result));
    return Result;
}

void StartLane(search_lane *Lane, level *Level, solver_task Task) {
    PreparePuzzle(&Lane->Puzzle, Level);
    if (!Lane->Puzzle.Start.Fault)
        StartSolver(&Lane->Solver, &Lane->Puzzle, Task);
}

// Gives null if it cannot be read.
static level *TakeSnapshotBlob(byte_reader *Reader, const schema *Schema, text Folder) {
    diagnostics Diagnostics = {0};
    level *Level = DecodeLevel(Schema, TakeBlob(Reader), &Diagnostics).Level;
    if (Level)
        SetBuffer(&Level->Folder, Folder);
    FreeDiagnostics(&Diagnostics);
    return Level;
}

// In the editor's own process, the lane shares the editor's tilesets.
void StartLaneOnRequest(search_lane *Lane, const schema *Schema, text Request) {
    solver_task Task;
    memcpy(&Task, Request.Data, sizeof(Task));
    byte_reader Reader = {TextFrom(Request, sizeof(Task)), false};
    text Folder = TakeBlob(&Reader), File = TakeBlob(&Reader);
    FreeLevel(Lane->Level);
    Lane->Level = TakeSnapshotBlob(&Reader, Schema, Folder);
    if (Lane->Level)
        SetBuffer(&Lane->Level->File, File);
    if (Lane->Level)
        StartLane(Lane, Lane->Level, Task);
    else
        Lane->Puzzle.Start.Fault = "the level could not be copied";
}

// Memory is named first, as more of it might have let the search end before it met another limit.
static solver_status LimitThatEnded(const solver *Solver) {
    b32 IsUnproved = Solver->Task.Aim == Seek_FewestOrAny && Solver->Status == Solver_Solved &&
                     !Solver->IsFewest && Solver->Ending != Solver_TooLong;
    if (Solver->Status == Solver_FailedReplay || (!HasGivenUp(Solver) && !IsUnproved))
        return 0;
    return Solver->LackedMemory                             ? Solver_OutOfMemory
           : Solver->Seconds >= Solver->Task.Limits.Seconds ? Solver_OutOfTime
                                                            : Solver_OutOfStates;
}

b32 RunLane(search_lane *Lane, r64 Seconds) {
    const solver *Solver = &Lane->Solver;
    search_result Result = {.IsPlayable = !Lane->Puzzle.Start.Fault};
    if (Result.IsPlayable && RunSolver(&Lane->Solver, Seconds))
        return true;
    if (Result.IsPlayable)
        Result = (search_result){.IsPlayable = true,
                                 .Limit = LimitThatEnded(Solver),
                                 .Status = Solver->Status,
                                 .HasSolution = Solver->HasSolution,
                                 .IsFewest = Solver->IsFewest,
                                 .Depth = Solver->Depth,
                                 .States = Solver->States,
                                 .Solution = BufferText(&Solver->Solution)};
    SetBuffer(&Lane->Reply, (text){(const char *)&Result, sizeof(Result)});
    AppendText(&Lane->Reply, Result.Solution);
    return false;
}

void FreeLane(search_lane *Lane) {
    FreeSolver(&Lane->Solver);
    FreePuzzle(&Lane->Puzzle);
    FreeLevel(Lane->Level);
    FreeBuffer(&Lane->Reply);
    *Lane = (search_lane){0};
}

typedef struct {
    const char *Path;
    level *Data;
} sent_tileset;

text AnswerSearchRequest(search_lane *Lane, const schema *Schema, text Request) {
    byte_reader Reader = {TextFrom(Request, sizeof(solver_task)), false};
    array_of(sent_tileset) Tilesets = {0};
    TakeBlob(&Reader); // The level's Folder, its File, and then the level.
    TakeBlob(&Reader);
    for (TakeBlob(&Reader); Reader.Rest.Size && !Reader.Failed;) {
        sent_tileset Sent = {.Path = TakeBlob(&Reader).Data};
        Sent.Data = TakeSnapshotBlob(&Reader, Schema, FolderOf(TextOf(Sent.Path)));
        LendToTileset(Schema, Sent.Path, Sent.Data);
        PushItem(&Tilesets, Sent);
    }
    StartLaneOnRequest(Lane, Schema, Request);
    while (RunLane(Lane, 1))
        continue;
    ForEach(const sent_tileset, Sent, &Tilesets) {
        LendToTileset(Schema, Sent->Path, NULL);
        FreeLevel(Sent->Data);
    }
    FreeItems(&Tilesets);
    return BufferText(&Lane->Reply);
}
