// `tabula check`.
#include "cli/check_queue.h"
#include "cli/imports.h"
#include "cli/puzzle_command.h"
#include "cli/world_report.h"
#include "format/binary/binary.h"
#include "format/io/listing.h"
#include "level/access/validation.h"
#include "merge/merge.h"
#include "play/puzzle.h"
#include "scene/tile_art.h"
#include "tiles/art_check.h"
#include "world/world_file.h"

typedef struct {
    const schema *Schema;
    b32 Solves;
    u32 Index; // Which level of a Tiled or LDtk file, or 0 for all.
    check_queue Queue;
    world_reporter Worlds;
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

// What is known of a level before any of it is reported.
typedef struct {
    level *Level;
    diagnostics *Diagnostics;
    const char *Prefix;
    b32 IsImported; // It is in no world, so its links cannot be followed.
    remarks Overlaps;
    puzzle Puzzle; // All zero unless the level is checked as a puzzle.
    b32 IsStoredFine;
    problem StoredProblem;
} level_check;

static const char *FaultToReport(const level_check *Check) {
    return Check->IsStoredFine && !Check->Puzzle.Start.HasNoObjective ? Check->Puzzle.Start.Fault : NULL;
}

// A level that cannot be won yet may be work in progress, so that is only a warning.
static void ReportOnPuzzle(check_run *Run, const level_check *Check) {
    const puzzle_start *Start = &Check->Puzzle.Start;
    if (!Check->IsStoredFine)
        Report(Check->Diagnostics, Severity_Finding, InFile, "%s%s", Check->Prefix,
               Check->StoredProblem.Text);
    else if (Start->HasNoObjective)
        Report(Check->Diagnostics, Severity_Warning, InFile, "%sthe level has no objective", Check->Prefix);
    else if (Start->Fault)
        Report(Check->Diagnostics, Severity_Warning, InFile, "%sthe level cannot be played: %s",
               Check->Prefix, Start->Fault);
    if (Run->Solves && !Start->Fault && !Start->HasNoObjective)
        SolveForCheck(&Run->Queue, Check->Level, &Check->Puzzle,
                      Check->IsStoredFine && StoredSolution(Check->Level).Size);
}

// "Block 2" is not in "Block 23", nor in "RedBlock 2".
static b32 HasWholeWords(const char *Message, const char *Words) {
    for (const char *At = strstr(Message, Words); At && *At; At = strstr(At + 1, Words))
        if ((At == Message || At[-1] == ' ') && !IsDigit(At[strlen(Words)]))
            return true;
    return false;
}

// Whether one of the game's warnings has the words of the level's fault, or is about an entity that overlaps
// another and names that one.
static b32 IsSaidElsewhere(const level_check *Check, const finding *Warning) {
    if (FaultToReport(Check) && HasWholeWords(Warning->Message, FaultToReport(Check)))
        return true;
    ForEach(const remark, Overlap, &Check->Overlaps.List) {
        if (Warning->Table != Table_Entities ||
            (Warning->Key != Overlap->Key && Warning->Key != Overlap->OtherID))
            continue;
        u64 Other = Warning->Key == Overlap->Key ? Overlap->OtherID : Overlap->Key;
        if (HasWholeWords(Warning->Message, NameRow(Check->Level, Table_Entities, Other).Text))
            return true;
    }
    return false;
}

static findings WithoutRepeats(const level_check *Check, findings Findings) {
    u32 Kept = 0;
    ForEach(const finding, Finding, &Findings.List)
        if (!Finding->IsWarning || !IsSaidElsewhere(Check, Finding))
            Findings.List.Items[Kept++] = *Finding;
    Findings.Count -= Findings.List.Count - Kept;
    Findings.WarningCount -= Findings.List.Count - Kept;
    Findings.List.Count = Kept;
    return Findings;
}

// A prefab is only a part of a level, so the game's checks and rules apply only if the level IsWhole.
static void CheckLoadedLevel(check_run *Run, level_check Check, b32 IsWhole) {
    const char *Data = Platform()->Files.KnownFolder(Folder_Data);
    b32 IsPuzzle = IsWhole && IsPuzzleGame(Run->Schema);
    // The editor never puts entities that cannot share a cell together, but a merge or a text editor can.
    RemarkOnOverlaps(Check.Level, NULL, NULL, &Check.Overlaps);
    ForEach(const remark, Overlap, &Check.Overlaps.List)
        Report(Check.Diagnostics, Severity_Warning, InFile, "%s%s", Check.Prefix, Overlap->Message);
    ReportAndFree(FindMissingFiles(Check.Level, IsRegularFile, Data), Check.Diagnostics, Check.Prefix);
    ReportAndFree(CheckArt(Check.Level, ImageNamedIn), Check.Diagnostics, Check.Prefix);
    if (IsWhole && !Check.IsImported)
        ReportBrokenLinks(&Run->Worlds, Check.Level, Check.Diagnostics, Check.Prefix);
    findings Findings = IsWhole ? ValidateLevel(Check.Level) : (findings){0};
    if (IsPuzzle) {
        PreparePuzzle(&Check.Puzzle, Check.Level);
        Check.IsStoredFine = CheckStoredSolution(&Check.Puzzle, Check.Level, &Check.StoredProblem);
    }
    ReportAndFree(WithoutRepeats(&Check, Findings), Check.Diagnostics, Check.Prefix);
    if (IsPuzzle)
        ReportOnPuzzle(Run, &Check);
    FreePuzzle(&Check.Puzzle);
    FreeRemarks(&Check.Overlaps);
}

// Only a .tileset file can be linked, and a tileset cannot be opened as a level. A .bin may be either.
static b32 CheckKindOfFile(level_walk *Walk) {
    const level *Level = Walk->Loaded.Level;
    if (IsWorld(Level))
        return ReportError(&Walk->Diagnostics, InFile, NOT_A_LEVEL_BUT_WORLD "; name it " WORLD_FILE);
    if (EndsWithAnyCase(TextOf(Walk->Path), Literal(TILESET_EXTENSION)))
        return IsTileset(Level) || ReportError(&Walk->Diagnostics, InFile, "%s", ExplainNoTileset(Level));
    return !IsTileset(Level) || Walk->Loaded.Format == BinaryFormat() ||
           ReportError(&Walk->Diagnostics, InFile,
                       NOT_A_LEVEL_BUT_TILESET "; convert it to a " TILESET_EXTENSION " file");
}

static void CheckFile(check_run *Run, const char *Path) {
    b32 IsWhole = !IsPrefabPath(Run->Schema, Platform()->Files.AbsolutePath(Path));
    for (level_walk Walk = {.Schema = Run->Schema, .Path = Path}; NextLevel(&Walk);) {
        const char *Prefix = BeginLevelReport(&Run->Queue, Path, &Walk.Loaded);
        if (Walk.Loaded.Level && CheckKindOfFile(&Walk))
            CheckLoadedLevel(
                Run,
                (level_check){.Level = Walk.Loaded.Level, .Diagnostics = &Walk.Diagnostics, .Prefix = Prefix},
                IsWhole && !IsTileset(Walk.Loaded.Level));
        EndLevelReport(&Run->Queue, &Walk.Diagnostics);
    }
}

// The import's own report comes before those on its levels.
static void CheckImport(check_run *Run, const char *Path) {
    static const file_format Project = {.EntryNoun = "level"};
    import_job Import = {Run->Schema, Path, .WantedLevel = Run->Index};
    b32 Ok = ReadImport(&Import) && HoldImport(&Import);
    PrintImportReport(&Import);
    Run->Queue.HasFailed |= !Ok || (Run->Queue.IsStrict && Import.Report.Warnings.Count);
    u32 Count = Import.Levels.Count ? Import.Levels.Count : Import.Tilesets.Count;
    for (u32 Index = 0; Ok && Index < Count; Index++) {
        level *Level =
            Import.Levels.Count ? Import.Levels.Items[Index].Data : Import.Tilesets.Items[Index].Data;
        if (!Level)
            continue;
        diagnostics Diagnostics = {0};
        loaded_level Loaded = {Level, &Project, Index + 1, Import.WantedLevel ? 1 : Count};
        const char *Prefix = BeginLevelReport(&Run->Queue, Path, &Loaded);
        CheckLoadedLevel(Run, (level_check){Level, &Diagnostics, Prefix, .IsImported = true},
                         !IsTileset(Level));
        EndLevelReport(&Run->Queue, &Diagnostics);
        FreeDiagnostics(&Diagnostics);
    }
    FreeImport(&Import);
}

// A file of another name is no folder's world, so only its text is checked.
static void CheckWorldFile(check_run *Run, const char *Path, b32 WithLinks) {
    diagnostics Diagnostics = {0};
    loaded_level Loaded = LoadLevel(Run->Schema, Path, &Diagnostics);
    BeginLevelReport(&Run->Queue, Path, &(loaded_level){0});
    if (Loaded.Level && CheckIsWorld(Loaded.Level, &Diagnostics) &&
        TextsMatch(FileNameOf(TextOf(Path)), Literal(WORLD_FILE)))
        ReportOnWorld(&Run->Worlds, FindWorld(Run->Schema, FolderOf(TextOf(Path))), WithLinks, &Diagnostics);
    EndLevelReport(&Run->Queue, &Diagnostics);
    FreeLevel(Loaded.Level);
    FreeDiagnostics(&Diagnostics);
}

// A folder without a world file gets a report of its own only if there is something to say.
static void CheckWorldOfFolder(check_run *Run, text Folder, const char *WorldPath) {
    diagnostics Diagnostics = {0};
    if (Platform()->Files.Stamp(WorldPath).Kind != File_Missing)
        CheckWorldFile(Run, WorldPath, false);
    else if (!IsPrefabPath(Run->Schema, Platform()->Files.AbsolutePath(WorldPath)))
        ReportOnWorld(&Run->Worlds, FindWorld(Run->Schema, Folder), false, &Diagnostics);
    if (Diagnostics.List.Count) {
        BeginLevelReport(&Run->Queue, Folder.Data, &(loaded_level){.EntryCount = 1});
        EndLevelReport(&Run->Queue, &Diagnostics);
    }
    FreeDiagnostics(&Diagnostics);
}

static void ListLevelsAndTilesets(const schema *Schema, text Folder, arena *Arena, text_array *Paths) {
    ListLevelFiles(Schema, Folder, Arena, Paths);
    if (IsFolderLevel(Folder.Data))
        return;
    for (text Names = Platform()->Files.ListFolder(Folder.Data); Names.Size;) {
        text Name = TakeUntil(&Names, 0);
        if (Name.Data[0] != '.' && EndsWithAnyCase(Name, Literal(TILESET_EXTENSION)))
            PushItem(Paths, TextOf(PushFormat(Arena, "%s%s%s", Folder.Data,
                                              FileNameOf(Folder).Size ? "/" : "", Name.Data)));
    }
    SortNaturally(Paths);
}

// Names the Tiled and LDtk files in a folder that has no levels. True if there are any.
static b32 ReportFilesToImport(text Folder) {
    arena Arena = {0};
    text_array Found = {0};
    for (text Names = Platform()->Files.ListFolder(Folder.Data); Names.Size;) {
        text Name = TakeUntil(&Names, 0);
        if (Name.Data[0] != '.' && HasImportExtension(Name))
            PushItem(&Found, PushText(&Arena, Name));
    }
    SortNaturally(&Found);
    b32 HasAny = Found.Count > 0;
    if (HasAny)
        ReportAbout(
            Folder.Data,
            "it has no levels, but files of Tiled or LDtk such as %s: check one by its name, or import it with \"tabula convert\"",
            Found.Items[0].Data);
    FreeItems(&Found);
    FreeArena(&Arena);
    return HasAny;
}

// A folder stands for its levels, tilesets and world. A folder without any is checked as a level itself.
static void CheckPath(check_run *Run, text Path) {
    arena Arena = {0};
    text_array Files = {0};
    const char *World = PushFormat(&Arena, "%s%s" WORLD_FILE, Path.Data, FileNameOf(Path).Size ? "/" : "");
    b32 IsFolder = Platform()->Files.Stamp(Path.Data).Kind == File_Folder;
    if (IsFolder)
        ListLevelsAndTilesets(Run->Schema, Path, &Arena, &Files);
    ForEach(const text, File, &Files)
        CheckFile(Run, File->Data);
    if (Files.Count || (IsFolder && !IsFolderLevel(Path.Data) && IsRegularFile(World)))
        CheckWorldOfFolder(Run, Path, World);
    else if (EndsWithAnyCase(Path, Literal(WORLD_EXTENSION)))
        CheckWorldFile(Run, Path.Data, true);
    else if (IsFolder && !IsFolderLevel(Path.Data) && ReportFilesToImport(Path))
        Run->Queue.HasFailed = true;
    else if (!IsFolder && IsImportSource(Path.Data))
        CheckImport(Run, Path.Data);
    else
        CheckFile(Run, Path.Data);
    FreeItems(&Files);
    FreeArena(&Arena);
}

int RunCheck(const invocation *Call) {
    check_run Run = {Call->Schema, FlagValue(Call, "--solve") != NULL,
                     .Queue = {FlagValue(Call, "--strict") != NULL, DEFAULT_SOLVER_LIMITS,
                               .Start = Platform()->Seconds()}};
    if (Run.Solves && !IsPuzzleGame(Call->Schema))
        return ReportUsage("this game does not have what --solve needs");
    ForEach(const given_flag, Flag, &Call->Flags)
        if (!Run.Solves && !TextsMatch(Flag->Name, Literal("--strict")) &&
            !TextsMatch(Flag->Name, Literal("--index")))
            return ReportUsage("%s needs --solve", Flag->Name.Data);
    if (ReadSolverLimits(Call, &Run.Queue.Limits) != Exit_Fine ||
        ReadIndexFlag(Call, &Run.Index) != Exit_Fine)
        return Exit_Usage;
    ForEach(const text, Path, &Call->Words)
        if (Run.Index && !IsImportSource(Path->Data))
            return ReportUsage("check takes --index only for a Tiled or LDtk file");
    ForEach(const text, Path, &Call->Words)
        CheckPath(&Run, *Path);
    FreeWorldReporter(&Run.Worlds);
    return FinishCheckQueue(&Run.Queue) ? Exit_Fine : Exit_Failed;
}
