// `tabula check`.
#include "cli/command.h"

#include "format/io/listing.h"
#include "level/access/validation.h"
#include "merge/merge.h"
#include "play/puzzle.h"

// A level that cannot be won yet may be work in progress, so that is only a warning.
static void CheckAsPuzzle(level *Level, diagnostics *Diagnostics, const char *Prefix) {
    puzzle Puzzle = {0};
    problem Problem;
    PreparePuzzle(&Puzzle, Level);
    if (!CheckStoredSolution(&Puzzle, Level, &Problem))
        Report(Diagnostics, Severity_Finding, InFile, "%s%s", Prefix, Problem.Text);
    else if (Puzzle.Start.HasNoObjective)
        Report(Diagnostics, Severity_Warning, InFile, "%sthe level has no objective", Prefix);
    else if (Puzzle.Start.Fault)
        Report(Diagnostics, Severity_Warning, InFile, "%sthe level cannot be played: %s", Prefix,
               Puzzle.Start.Fault);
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

static b32 CheckFile(const schema *Schema, const char *Path) {
    const char *Data = Platform()->Files.KnownFolder(Folder_Data);
    b32 Passes = true;
    for (level_walk Walk = {.Schema = Schema, .Path = Path}; NextLevel(&Walk);) {
        const char *Prefix = "", *Noun = EntryNounOf(Walk.Loaded.Format);
        if (Walk.Loaded.EntryCount > 1)
            Prefix = PushFormat(&Walk.Diagnostics.Arena, "%s %u: ", Noun, Walk.Loaded.Entry);
        if (Walk.Loaded.Level) {
            CheckOverlaps(Walk.Loaded.Level, &Walk.Diagnostics, Prefix);
            ReportAndFree(FindMissingFiles(Walk.Loaded.Level, IsRegularFile, Data), &Walk.Diagnostics,
                          Prefix);
            ReportAndFree(ValidateLevel(Walk.Loaded.Level), &Walk.Diagnostics, Prefix);
        }
        if (Walk.Loaded.Level && IsPuzzleGame(Schema))
            CheckAsPuzzle(Walk.Loaded.Level, &Walk.Diagnostics, Prefix);
        Passes &= !HasErrors(&Walk.Diagnostics) && !Walk.Diagnostics.Counts[Severity_Finding];
        PrintDiagnostics(&Walk.Diagnostics, Path);
    }
    if (Passes)
        PrintLine("%s: ok", Path);
    return Passes;
}

// A folder stands for the levels in it. A folder without any is checked as a level itself.
static b32 CheckPath(const schema *Schema, text Path) {
    arena Arena = {0};
    text_array Files = {0};
    if (Platform()->Files.Stamp(Path.Data).Kind == File_Folder)
        ListLevelFiles(Schema, Path, &Arena, &Files);
    b32 Passes = Files.Count || CheckFile(Schema, Path.Data);
    ForEach(const text, File, &Files)
        Passes &= CheckFile(Schema, File->Data);
    FreeItems(&Files);
    FreeArena(&Arena);
    return Passes;
}

int RunCheck(const invocation *Call) {
    b32 Passes = true;
    ForEach(const text, Path, &Call->Words)
        Passes &= CheckPath(Call->Schema, *Path);
    return Passes ? Exit_Fine : Exit_Failed;
}
