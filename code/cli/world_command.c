// `tabula world`. Each of its steps leaves the folder so that running it again finishes the rest.
#include "cli/command.h"
#include "format/io/saving.h"
#include "merge/copy.h"
#include "world/marks.h"
#include "world/refresh.h"
#include "world/world_file.h"

typedef struct {
    mend_listener Listener;
    const world *World;
    const char *Folder; // As it was given, with a separator at its end.
    link_scan Scan;
    arena Arena;
} world_run;

static const char *PathInWorld(world_run *Run, const char *File) {
    return PushFormat(&Run->Arena, "%s%s", Run->Folder, File);
}

static void PrintRowChanges(world_run *Run, b32 Prunes) {
    const world *World = Run->World;
    const char *Path = PathInWorld(Run, WORLD_FILE);
    ForEach(const world_entry, Entry, &World->Levels) {
        if (Entry->IsRenamed)
            PrintLine("%s: %.*s is now %s", Path,
                      Spread(StringIn(World->Data, FindWorldRow(World->Data, Entry->ID)->File)), Entry->File);
        else if (!Entry->IsListed && IsWorldExplicit(World))
            PrintLine("%s: added %s", Path, Entry->File);
    }
    ForEach(const world_entry, Entry, &World->Missing) {
        if (Prunes)
            PrintLine("%s: removed %s, which is missing", Path, Entry->File);
        else
            ReportAbout(Path, "warning: %s is missing; --prune removes its row", Entry->File);
    }
}

// A file that needs no change keeps its bytes.
static b32 SaveWorldRows(world_run *Run, b32 Prunes, b32 DropsNotes) {
    const world *World = Run->World;
    history History = {0};
    level_writer Writer = {.Level = CopyLevel(World->Data, &(key_map){0}), .History = &History};
    diagnostics Diagnostics = {0};
    b32 Ok = RefreshWorldRows(&Writer, World, &Run->Scan);
    ForEach(const world_entry, Entry, &World->Missing)
        Ok = Ok && (!Prunes || RemoveWorldLevel(&Writer, Entry->ID));
    b32 HasChanged = (DropsNotes && RemoveRenumberings(Writer.Level)) || History.Open.Size;
    if (!Ok)
        Report(&Diagnostics, Severity_Error, InFile, "%s", Writer.Problem.Text);
    else if (HasChanged)
        Ok = DefaultFormat()->Save(Writer.Level, Enums_AsNames, World->Path, &Diagnostics);
    PrintDiagnostics(&Diagnostics, PathInWorld(Run, WORLD_FILE));
    if (Ok)
        PrintRowChanges(Run, Prunes);
    FreeLevel(Writer.Level);
    FreeWriter(&Writer);
    FreeHistory(&History);
    ReloadWorld(World);
    return Ok;
}

static void PrintMendedLevel(mend_listener *Listener, const world_entry *Entry, text Log,
                             diagnostics *Diagnostics) {
    const char *Path = PathInWorld((world_run *)Listener, Entry->File);
    while (Log.Size) {
        text Line = TakeUntil(&Log, '\n');
        PrintLine("%s: %.*s", Path, Spread(Line));
    }
    PrintDiagnostics(Diagnostics, Path);
}

static b32 MarkAllLevels(world_run *Run) {
    save_batch Batch = {0};
    problem Problem;
    b32 Ok = true;
    ForEach(const world_entry, Entry, &Run->World->Levels) {
        const level_summary *Summary = FindSummary(&Run->Scan, Entry->ID);
        b32 IsReported = Summary && !Summary->IsRead;
        if (!IsReported && !MarkLevelFile(Run->World, Entry, &Batch, &(b32){0}, &Problem))
            Ok = ReportAbout(PathInWorld(Run, Entry->File), "its ID was not written into it: %s",
                             Problem.Text);
    }
    if (!FinishBatch(&Batch, &Problem))
        Ok = ReportAbout(PathInWorld(Run, WORLD_FILE), "not every level got its ID: %s", Problem.Text);
    return Ok;
}

static b32 RefreshWorldFolder(world_run *Run, b32 Prunes) {
    ScanWorld(&Run->Scan, Run->World);
    b32 IsClear = true;
    ForEach(const world_entry, Entry, &Run->World->Levels)
        if (Entry->Rival)
            IsClear = ReportAbout(
                PathInWorld(Run, WORLD_FILE), RIVALS_MESSAGE,
                Spread(StringIn(Run->World->Data, FindWorldRow(Run->World->Data, Entry->ID)->File)),
                Entry->File, Entry->Rival);
    if (!IsClear)
        return false;
    b32 IsMended = FollowMerges(Run->World, &Run->Scan, &Run->Listener);
    if (!SaveWorldRows(Run, Prunes, IsMended) || !MarkAllLevels(Run) || !IsMended)
        return false;
    u32 Count = Run->World->Levels.Count;
    PrintLine("%s: %u level%s", PathInWorld(Run, WORLD_FILE), Count, Plural(Count));
    return true;
}

static void AppendWorldLevel(buffer *Out, const world_entry *Entry, const char *Role) {
    AppendFormat(Out, "%u\t", Entry->ID);
    AppendPrintable(Out, TextOf(Entry->File));
    AppendFormat(Out, "\t%s\t", Role);
    AppendLine(Out, "%s", Entry->Title);
}

static void PrintWorldLevels(const world *World) {
    buffer Out = {0};
    VerifyWorld(World);
    ForEach(const world_entry, Entry, &World->Levels)
        AppendWorldLevel(&Out, Entry,
                         Entry->Index == World->Start ? "start"
                         : Entry->IsSide              ? "side"
                                                      : "main");
    ForEach(const world_entry, Entry, &World->Missing)
        AppendWorldLevel(&Out, Entry, "missing");
    Platform()->Print(BufferText(&Out));
    FreeBuffer(&Out);
}

// The library keeps only the first error.
static b32 ReportDamagedWorld(world_run *Run) {
    diagnostics Diagnostics = {0};
    const char *Path = PathInWorld(Run, WORLD_FILE);
    level *Data = LoadLevel(Run->World->Schema, Path, &Diagnostics).Level;
    if (Data)
        CheckIsWorld(Data, &Diagnostics);
    FreeLevel(Data);
    PrintDiagnostics(&Diagnostics, Path);
    return ReportAbout(Path, "nothing was changed");
}

int RunWorld(const invocation *Call) {
    text Given = Call->Words.Items[0];
    b32 Lists = FlagValue(Call, "--list") != NULL, Prunes = FlagValue(Call, "--prune") != NULL, Ok = true;
    if (!Given.Size || (Lists && Prunes))
        return ReportUsage(Given.Size ? "world takes --list or --prune, not both"
                                      : "world needs a folder of levels");
    Given = TextsMatch(FileNameOf(Given), Literal(WORLD_FILE)) ? FolderOf(Given) : Given;
    world_run Run = {.Listener = {PrintMendedLevel}};
    Run.Folder = PushFormat(&Run.Arena, "%.*s%s", Spread(Given), FileNameOf(Given).Size ? "/" : "");
    if (Given.Size && (Platform()->Files.Stamp(Run.Folder).Kind != File_Folder || IsFolderLevel(Run.Folder)))
        Ok = ReportAbout(Call->Words.Items[0].Data, "it is not a folder of levels");
    Run.World = Ok ? FindWorld(Call->Schema, Given) : NULL;
    if (Ok && Run.World->Problem.Text[0])
        Ok = ReportDamagedWorld(&Run);
    else if (Ok && Lists)
        PrintWorldLevels(Run.World);
    else if (Ok)
        Ok = RefreshWorldFolder(&Run, Prunes);
    FreeScan(&Run.Scan);
    FreeArena(&Run.Arena);
    return Ok ? Exit_Fine : Exit_Failed;
}
