#include "cli/check_queue.h"

#include "cli/puzzle_command.h"

const char *BeginLevelReport(check_queue *Queue, const char *Path, const loaded_level *Loaded) {
    if (Queue->PrintedCount == Queue->Reports.Count) {
        Queue->PrintedCount = Queue->Reports.Count = 0;
        ResetArena(&Queue->Arena);
    }
    Path = PushText(&Queue->Arena, TextOf(Path)).Data;
    level_report Entry = {Path, Path, "", .EndsFile = Loaded->Entry >= Loaded->EntryCount};
    if (Loaded->EntryCount > 1) {
        const char *Noun = EntryNounOf(Loaded->Format);
        Entry.Name = PushFormat(&Queue->Arena, "%s, %s %u", Path, Noun, Loaded->Entry);
        Entry.Prefix = PushFormat(&Queue->Arena, "%s %u: ", Noun, Loaded->Entry);
    }
    PushItem(&Queue->Reports, Entry);
    SetProblem(Platform()->GameSubject, "%s", Entry.Name);
    return Entry.Prefix;
}

void SearchForReport(check_queue *Queue, level *Level, text Stored) {
    level_report *Entry = LastItem(&Queue->Reports);
    solver_task Task = {Seek_Any, .Limits = Queue->Limits, .TakesFirst = true};
    // Where the search for the fewest moves cannot finish, the one for any solution may still find a
    // shortcut.
    if (Stored.Size)
        Task = (solver_task){Seek_FewestOrAny, .Limits = Queue->Limits, .MaxMoves = (u32)Stored.Size - 1};
    Entry->IsSearching = true;
    Entry->Stored = PushText(&Queue->Arena, Stored);
    AddSearch(&Queue->Pool, Level, Task, Queue->Reports.Count - 1);
}

static void AddToReport(const check_queue *Queue, level_report *Entry, const diagnostics *Diagnostics) {
    AppendDiagnostics(&Entry->Lines, Diagnostics, TextOf(Entry->Path));
    Entry->Fails |= HasErrors(Diagnostics) || Diagnostics->Counts[Severity_Finding] ||
                    (Queue->IsStrict && Diagnostics->Counts[Severity_Warning]);
}

static void JudgeSearch(const check_queue *Queue, const level_report *Entry, const search_result *Result,
                        diagnostics *Verdict) {
    u32 Stored = (u32)Entry->Stored.Size, Found = (u32)Result->Solution.Size;
    if (Result->HasSolution && Found < Stored) {
        Report(Verdict, Severity_Warning, InFile,
               "%sa shorter solution exists: %u move%s: %.*s; the stored one has %u moves: %s", Entry->Prefix,
               Found, Plural(Found), Spread(Result->Solution), Stored, Entry->Stored.Data);
    } else if (!Result->IsPlayable) {
        Report(Verdict, Severity_Warning, InFile, "%sthe level could not be searched", Entry->Prefix);
    } else if (Result->Status == Solver_Unsolvable && !Stored) {
        Report(Verdict, Severity_Finding, InFile, "%sthe level is unsolvable", Entry->Prefix);
    } else if (Result->Status == Solver_Unsolvable) {
        Report(Verdict, Severity_Warning, InFile,
               "%sthe stored solution wins, but the game's hints make the solver rule it out", Entry->Prefix);
    } else if (Result->Status == Solver_FailedReplay) {
        Report(Verdict, Severity_Warning, InFile,
               "%sthe search gave up, as the game's rules gave two results for the same moves",
               Entry->Prefix);
    } else if (Result->Limit) {
        buffer Limit = {0};
        AppendGivingUp(&Limit, &(solver){.Task.Limits = Queue->Limits, .Status = Result->Limit});
        Report(Verdict, Severity_Warning, InFile, "%sthe search for a %ssolution gave up %s", Entry->Prefix,
               Stored ? "shorter " : "", BufferString(&Limit));
        FreeBuffer(&Limit);
    }
}

static void TakeFinishedSearches(check_queue *Queue) {
    for (search_result Result; TakeSearchResult(&Queue->Pool, &Result); Queue->SolvedCount++) {
        level_report *Entry = &Queue->Reports.Items[Result.Tag];
        diagnostics Verdict = {0};
        JudgeSearch(Queue, Entry, &Result, &Verdict);
        AddToReport(Queue, Entry, &Verdict);
        FreeDiagnostics(&Verdict);
        Entry->IsSearching = false;
    }
}

static void PrintReadyReports(check_queue *Queue) {
    for (; Queue->PrintedCount < Queue->Reports.Count; Queue->PrintedCount++) {
        level_report *Entry = &Queue->Reports.Items[Queue->PrintedCount];
        if (Entry->IsSearching)
            return;
        if (Entry->Lines.Size)
            Platform()->PrintError(BufferText(&Entry->Lines));
        FreeBuffer(&Entry->Lines);
        Queue->HasFailed |= Entry->Fails;
        Queue->HasFileFailed |= Entry->Fails;
        if (Entry->EndsFile && !Queue->HasFileFailed)
            PrintLine("%s: ok", Entry->Path);
        Queue->HasFileFailed &= !Entry->EndsFile;
    }
}

static void ShowCheckProgress(check_queue *Queue) {
    r64 Now = Platform()->Seconds();
    if (Now < Maximum(Queue->NextProgress, Queue->Start + PROGRESS_SECONDS))
        return;
    buffer Line = {0};
    AppendFormat(&Line, "searching: %u level%s done, %.0f s, waiting for ", Queue->SolvedCount,
                 Plural(Queue->SolvedCount), Now - Queue->Start);
    AppendPrintable(&Line, TextOf(Queue->Reports.Items[Queue->PrintedCount].Name));
    Platform()->ShowStatusLine(BufferText(&Line));
    FreeBuffer(&Line);
    Queue->NextProgress = Now + PROGRESS_SECONDS;
}

static void AdvanceCheckQueue(check_queue *Queue, r64 Seconds) {
    RunSearchPool(&Queue->Pool, Seconds);
    TakeFinishedSearches(Queue);
    PrintReadyReports(Queue);
    if (Queue->Pool.Unfinished)
        ShowCheckProgress(Queue);
}

void EndLevelReport(check_queue *Queue, const diagnostics *Diagnostics) {
    AddToReport(Queue, LastItem(&Queue->Reports), Diagnostics);
    TakeFinishedSearches(Queue);
    PrintReadyReports(Queue);
    while (!HasRoomInPool(&Queue->Pool))
        AdvanceCheckQueue(Queue, PROGRESS_SECONDS);
}

b32 FinishCheckQueue(check_queue *Queue) {
    while (Queue->Pool.Unfinished)
        AdvanceCheckQueue(Queue, PROGRESS_SECONDS);
    Platform()->ShowStatusLine(Literal(""));
    FreeSearchPool(&Queue->Pool);
    FreeItems(&Queue->Reports);
    FreeArena(&Queue->Arena);
    return !Queue->HasFailed;
}
