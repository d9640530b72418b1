#include "editor/solver/study.h"

void InitStudy(study *Study, play_mode *Play, solving *Solving) {
    workspace *Workspace = &Play->Gui->Workspace;
    *Study = (study){Play, Solving, .Running = Study_None};
    RememberFlag(Workspace, Literal("mark-solution"), &Study->ShowsPath);
    RememberFlag(Workspace, Literal("mark-nearest"), &Study->ShowsNearest);
    RememberFlag(Workspace, Literal("mark-unused"), &Study->ShowsUnused);
    RememberFlag(Workspace, Literal("mark-suggestions"), &Study->ShowsHarder);
    RememberFlag(Workspace, Literal("hide-difficulty"), &Study->HidesCensus);
}

void FreeStudy(study *Study) {
    FreeSolver(&Study->Nearest);
    FreeTrials(&Study->Unused);
    FreeTrials(&Study->Harder);
    FreeCensus(&Study->Census);
    FreeRowSet(&Study->UnusedRows);
    FreePath(&Study->Path);
    FreePath(&Study->StoredPath);
    FreeBuffers(&Study->PathMoves, &Study->StoredPathMoves, &Study->Letters);
    FreeMap(&Study->Occupied);
}

b32 ShowsMarks(const study *Study) {
    return !IsPlaying(Study->Play->Board) && !IsMidEdit(Study->Solving);
}

b32 CanRunStudyJob(const study *Study, study_job Job) {
    const solving *Solving = Study->Solving;
    if (Solving->State != Solving_Started || IsSearching(Solving))
        return false;
    return Job == Study_Nearest ? IsKnownUnsolvable(Solving) : Job == Study_Census || IsBestFewest(Solving);
}

static b32 IsStudyJobDue(const study *Study, study_job Job) {
    const b32 IsOn[] = {[Study_Nearest] = Study->ShowsNearest || Study->AwaitsReplay,
                        [Study_Census] = Study->IsPanelShown && !Study->HidesCensus,
                        [Study_Unused] = Study->ShowsUnused,
                        [Study_Harder] = Study->ShowsHarder,
                        [Study_None] = false};
    return IsOn[Job] && Study->Stages[Job] != StudyStage_Done && CanRunStudyJob(Study, Job);
}

// None runs during play, whose advice needs the time and the memory. A job that gives way must start over,
// so it does that only if the user is waiting for a replay.
static study_job ChooseStudyJob(const study *Study) {
    if (IsPlaying(Study->Play->Board))
        return Study_None;
    if (IsStudyJobDue(Study, Study->Running) && !Study->AwaitsReplay)
        return Study->Running;
    study_job Job = 0;
    while (Job < Study_None && !IsStudyJobDue(Study, Job))
        Job++;
    return Job;
}

static void ForgetUnusedRows(study *Study) {
    FreeRowSet(&Study->UnusedRows);
    Study->UnusedCount = 0;
}

static void EndStudyJob(study *Study, study_stage Stage) {
    if (Study->Running == Study_None)
        return;
    if (Study->Running == Study_Unused && Stage != StudyStage_Done)
        ForgetUnusedRows(Study);
    Study->Stages[Study->Running] = Stage;
    Study->Running = Study_None;
    Study->IsUntidy = true;
}

// Sets Held to the letters of the first Count moves. Returns whether that changed it.
static b32 AdoptMoves(study *Study, buffer *Held, text Moves, size_t Count) {
    Study->Letters.Size = 0;
    AppendMoveLetters(&Study->Letters, Study->Solving->Puzzle.Rules, Moves);
    Study->Letters.Size = Minimum(Study->Letters.Size, Minimum(Count, MAX_PATH_MOVES + 1));
    b32 IsNew = !TextsMatch(BufferText(Held), BufferText(&Study->Letters));
    SetBuffer(Held, BufferText(&Study->Letters));
    return IsNew;
}

// The path is that of the best solution, or of the nearest attempt if there is none.
static void ChoosePaths(study *Study) {
    const solving *Solving = Study->Solving;
    text Moves = Literal(""), Stored = Literal("");
    size_t Count = SIZE_MAX;
    if (Study->ShowsPath && IsKnownSolvable(Solving)) {
        Moves = BestSolution(Solving);
        Count = CountBestMoves(Solving);
        Stored = WarnsOfShortcut(Solving) ? StoredSolution(OpenDocument(Solving->Board)->Level) : Stored;
    } else if (Study->ShowsNearest && Study->Stages[Study_Nearest] == StudyStage_Done) {
        Moves = BufferText(&Study->Nearest.Solution);
    }
    b32 IsNew = AdoptMoves(Study, &Study->PathMoves, Moves, Count);
    if (AdoptMoves(Study, &Study->StoredPathMoves, Stored, Solving->StoredMoves) || IsNew)
        Study->PathStage = Path_Untraced;
}

void RefreshStudy(study *Study) {
    const solving *Solving = Study->Solving;
    board *Board = Study->Play->Board;
    if (Study->Round != Solving->Round) {
        Study->Round = Solving->Round;
        EndStudyJob(Study, StudyStage_Waiting);
        memset(Study->Stages, 0, sizeof(Study->Stages));
        ForgetUnusedRows(Study);
        Study->PathStage = Path_Untraced;
        Study->AwaitsReplay = false;
    }
    Study->AwaitsReplay &= !IsPlaying(Board);
    if (Study->Running != ChooseStudyJob(Study))
        EndStudyJob(Study, StudyStage_Waiting);
    if (!IsMidEdit(Solving))
        ChoosePaths(Study);
    Board->Faint = Study->ShowsUnused && ShowsMarks(Study) ? &Study->UnusedRows : NULL;
}

b32 HasPath(const study *Study) {
    return Study->PathMoves.Size && Study->PathStage == Path_Traced;
}

u32 CountPathParts(const study *Study) {
    return HasPath(Study) ? (Study->Path.Stops.Count + STOPS_IN_PART - 1) / STOPS_IN_PART : 0;
}

u32 FirstShownStop(const study *Study) {
    return Study->Part ? (Study->Part - 1) * STOPS_IN_PART : 0;
}

u32 EndOfShownStops(const study *Study) {
    return Study->Part ? Minimum(Study->Part * STOPS_IN_PART, Study->Path.Stops.Count)
                       : Study->Path.Stops.Count;
}

static void StartStoredPath(study *Study, const level *Level) {
    text Best = BufferText(&Study->PathMoves), Stored = BufferText(&Study->StoredPathMoves);
    u32 Shared = 0;
    while (Shared < Minimum(Best.Size, Stored.Size) && Best.Data[Shared] == Stored.Data[Shared])
        Shared++;
    if (Stored.Size)
        StartPath(&Study->StoredPath, Level, Stored, Shared);
}

static void WorkOnPaths(study *Study) {
    const level *Level = OpenDocument(Study->Play->Board)->Level;
    if (Study->PathStage == Path_Untraced) {
        FreePath(&Study->StoredPath);
        StartPath(&Study->Path, Level, BufferText(&Study->PathMoves), 0);
        Study->PathStage = Path_TracingBest;
        Study->Part = 0;
    } else if (Study->Path.Tracer || Study->StoredPath.Tracer) {
        TracePath(Study->Path.Tracer ? &Study->Path : &Study->StoredPath, SOLVER_SLICE_SECONDS);
    } else if (Study->PathStage == Path_TracingBest) {
        StartStoredPath(Study, Level);
        Study->PathStage = Path_TracingStored;
    } else {
        Study->PathStage = Path_Traced;
        Study->Solving->HasNews = true;
    }
}

b32 WorkAheadOfSolver(study *Study) {
    RefreshSolver(Study->Solving);
    RefreshStudy(Study);
    if (Study->IsUntidy) {
        Study->IsUntidy = TrimSolver(&Study->Nearest) || TrimTrials(&Study->Unused) ||
                          TrimTrials(&Study->Harder) || TrimCensus(&Study->Census);
        return true;
    }
    if (!ShowsMarks(Study) || !Study->PathMoves.Size || Study->PathStage == Path_Traced)
        return false;
    WorkOnPaths(Study);
    return true;
}

static void StartStudyJob(study *Study, study_job Job) {
    const solving *Solving = Study->Solving;
    const level *Level = OpenDocument(Solving->Board)->Level;
    solver_limits Limits = PresentLimits(Solving);
    Study->Running = Job;
    Study->Stages[Job] = StudyStage_Running;
    if (Job == Study_Nearest)
        StartSolver(&Study->Nearest, &Solving->Puzzle, (solver_task){Seek_Nearest, .Limits = Limits});
    else if (Job == Study_Census)
        StartCensus(&Study->Census, &Solving->Puzzle, Limits);
    else
        StartTrials(
            Job == Study_Unused ? &Study->Unused : &Study->Harder, Level,
            (trials_task){Job == Study_Unused ? Find_Unused : Find_Harder, BestSolution(Solving), Limits});
}

// A new result may come anywhere in the list.
static void CollectUnusedRows(study *Study) {
    if (Study->UnusedCount == Study->Unused.Results.Count)
        return;
    Study->UnusedCount = Study->Unused.Results.Count;
    ForEach(const trial_result, Result, &Study->Unused.Results) {
        if (Result->Tweak.Kind == Tweak_RemoveEntity)
            AddKey(WritableKeysIn(&Study->UnusedRows, Table_Entities), Result->Tweak.ID);
        else
            AddKey(WritableKeysIn(&Study->UnusedRows, Table_Chunks), KeyOfCell(Result->Tweak.Cell));
    }
}

static b32 RunStudyJob(study *Study) {
    switch (Study->Running) {
    case Study_Nearest: return RunSolver(&Study->Nearest, SOLVER_SLICE_SECONDS);
    case Study_Census: return RunCensus(&Study->Census, SOLVER_SLICE_SECONDS);
    case Study_Harder: return RunTrials(&Study->Harder, SOLVER_SLICE_SECONDS);
    default: return RunTrials(&Study->Unused, SOLVER_SLICE_SECONDS);
    }
}

b32 WorkOnStudy(study *Study) {
    study_job Job = ChooseStudyJob(Study);
    if (Job == Study_None || IsMidEdit(Study->Solving))
        return false;
    if (Study->Running == Study_None) {
        StartStudyJob(Study, Job);
        return true;
    }
    b32 GoesOn = RunStudyJob(Study);
    r64 Now = Platform()->Seconds();
    if (!GoesOn || Now > Study->ShownAt + SOLVER_NEWS_SECONDS) {
        if (Job == Study_Unused)
            CollectUnusedRows(Study);
        Study->Solving->HasNews = true;
        Study->ShownAt = Now;
    }
    if (!GoesOn)
        EndStudyJob(Study, StudyStage_Done);
    return true;
}
