// `tabula check`.
#include "cli/check_queue.h"
#include "cli/puzzle_command.h"
#include "format/io/listing.h"
#include "level/access/validation.h"
#include "merge/merge.h"
#include "play/puzzle.h"

typedef struct {
    const schema *Schema;
    b32 Solves;
    check_queue Queue;
} check_run;

// A stored solution counts as far as the move that wins. Nothing can beat one of a single move, or of none.
static void SolveForCheck(check_queue *Queue, level *Level, const puzzle *Puzzle, b32 HasWinningMoves) {
    buffer Moves = {0};
    text Stored = StoredSolution(Level);
    if (HasWinningMoves)
        AppendWithout(&Moves, TextBefore(Stored, ReplayMoves(Puzzle, Stored).At), Literal(" \t\n\r"));
    if (!HasWinningMoves || Moves.Size > 1)
        SearchForReport(Queue, Level, BufferText(&Moves));
    FreeBuffer(&Moves);
}

// A level that cannot be won yet may be work in progress, so that is only a warning.
static void CheckAsPuzzle(check_run *Run, level *Level, diagnostics *Diagnostics, const char *Prefix) {
    puzzle Puzzle = {0};
    problem Problem;
    PreparePuzzle(&Puzzle, Level);
    b32 IsStoredFine = CheckStoredSolution(&Puzzle, Level, &Problem);
    if (!IsStoredFine)
        Report(Diagnostics, Severity_Finding, InFile, "%s%s", Prefix, Problem.Text);
    else if (Puzzle.Start.HasNoObjective)
        Report(Diagnostics, Severity_Warning, InFile, "%sthe level has no objective", Prefix);
    else if (Puzzle.Start.Fault)
        Report(Diagnostics, Severity_Warning, InFile, "%sthe level cannot be played: %s", Prefix,
               Puzzle.Start.Fault);
    if (Run->Solves && !Puzzle.Start.Fault && !Puzzle.Start.HasNoObjective)
        SolveForCheck(&Run->Queue, Level, &Puzzle, IsStoredFine && StoredSolution(Level).Size);
    FreePuzzle(&Puzzle);
}

// The editor never puts entities that cannot share a cell together, but a merge or a text editor can.
static void CheckOverlaps(const level *Level, diagnostics *Diagnostics, const char *Prefix) {
    remarks Overlaps = {0};
    RemarkOnOverlaps(Level, NULL, NULL, &Overlaps);
    ForEach(const remark, Overlap, &Overlaps.List)
        Report(Diagnostics, Severity_Warning, InFile, "%s%s", Prefix, Overlap->Message);
    FreeRemarks(&Overlaps);
}

// A prefab is only a part of a level, so the game's checks and rules do not apply to it.
static void CheckFile(check_run *Run, const char *Path) {
    b32 IsWhole = !IsPrefabPath(Run->Schema, Platform()->Files.AbsolutePath(Path));
    const char *Data = Platform()->Files.KnownFolder(Folder_Data);
    for (level_walk Walk = {.Schema = Run->Schema, .Path = Path}; NextLevel(&Walk);) {
        const char *Prefix = BeginLevelReport(&Run->Queue, Path, &Walk.Loaded);
        if (Walk.Loaded.Level) {
            CheckOverlaps(Walk.Loaded.Level, &Walk.Diagnostics, Prefix);
            ReportAndFree(FindMissingFiles(Walk.Loaded.Level, IsRegularFile, Data), &Walk.Diagnostics,
                          Prefix);
        }
        if (Walk.Loaded.Level && IsWhole)
            ReportAndFree(ValidateLevel(Walk.Loaded.Level), &Walk.Diagnostics, Prefix);
        if (Walk.Loaded.Level && IsWhole && IsPuzzleGame(Run->Schema))
            CheckAsPuzzle(Run, Walk.Loaded.Level, &Walk.Diagnostics, Prefix);
        EndLevelReport(&Run->Queue, &Walk.Diagnostics);
    }
}

// A folder stands for the levels in it. A folder without any is checked as a level itself.
static void CheckPath(check_run *Run, text Path) {
    arena Arena = {0};
    text_array Files = {0};
    if (Platform()->Files.Stamp(Path.Data).Kind == File_Folder)
        ListLevelFiles(Run->Schema, Path, &Arena, &Files);
    if (!Files.Count)
        CheckFile(Run, Path.Data);
    ForEach(const text, File, &Files)
        CheckFile(Run, File->Data);
    FreeItems(&Files);
    FreeArena(&Arena);
}

int RunCheck(const invocation *Call) {
    check_run Run = {
        Call->Schema,
        FlagValue(Call, "--solve") != NULL,
        {FlagValue(Call, "--strict") != NULL, DEFAULT_SOLVER_LIMITS, .Start = Platform()->Seconds()}};
    if (Run.Solves && !IsPuzzleGame(Call->Schema))
        return ReportUsage("this game does not have what --solve needs");
    ForEach(const given_flag, Flag, &Call->Flags)
        if (!Run.Solves && !TextsMatch(Flag->Name, Literal("--strict")))
            return ReportUsage("%s needs --solve", Flag->Name.Data);
    if (ReadSolverLimits(Call, &Run.Queue.Limits) != Exit_Fine)
        return Exit_Usage;
    ForEach(const text, Path, &Call->Words)
        CheckPath(&Run, *Path);
    return FinishCheckQueue(&Run.Queue) ? Exit_Fine : Exit_Failed;
}
