#include "analysis/census.h"

#include "platform/platform.h"

#define QUICK_PASS_SHARE 0.125
#define LARGEST_CENSUS_BATCH 32
#define SLOW_CENSUS_BATCH_SECONDS 0.0005

static b32 TrimCensusSurvey(census *Census) {
    return TrimSurvey(&Census->Survey) || TrimWordList(&Census->Winnable.Stack);
}

b32 TrimCensus(census *Census) {
    Census->Stage = CensusStage_Done;
    return TrimCensusSurvey(Census);
}

void FreeCensus(census *Census) {
    while (TrimCensus(Census))
        continue;
    FreeBuffer(&Census->ShortestSolutions);
    FreeItems(&Census->StatesByDepth);
    FreeItems(&Census->WinnableByDepth);
    *Census = (census){0};
}

void StartCensus(census *Census, const puzzle *Puzzle, solver_limits Limits) {
    Limits.States = Clamp(Limits.States, 1, MAX_SET_STATES);
    *Census = (census){.ShortestSolutions = Census->ShortestSolutions,
                       .StatesByDepth = Census->StatesByDepth,
                       .WinnableByDepth = Census->WinnableByDepth,
                       .Puzzle = Puzzle,
                       .Limits = Limits,
                       .Stage = CensusStage_Freeing,
                       .Batch = 1,
                       .Survey = Census->Survey,
                       .Winnable = Census->Winnable};
    Census->ShortestSolutions.Size = Census->StatesByDepth.Count = Census->WinnableByDepth.Count = 0;
}

// The memory that is held apart from the survey's.
static u64 BytesBesideSurvey(const census *Census) {
    return ((u64)Census->StatesByDepth.Count + Census->WinnableByDepth.Count) * sizeof(u32) +
           WordListBytes(&Census->Winnable.Stack, 0);
}

// Limit is Solver_Searching if the pass came to its end.
static void EndCensusPass(census *Census, solver_status Limit) {
    if (Limit != Solver_Searching)
        Census->Limit = Limit;
    // The full pass can succeed only if the quick one lacked nothing but time, and the pruned one had room.
    if (Census->Pass == CensusPass_Quick)
        Census->WantsFullPass = Limit == Solver_OutOfTime;
    else if (Census->Pass == CensusPass_Full || Census->Survey.Limit != Solver_Searching)
        Census->WantsFullPass = false;
    b32 WantsPrunedPass = Census->Pass == CensusPass_Quick && !Census->KnowsWinnable;
    Census->Pass = WantsPrunedPass ? CensusPass_Pruned : CensusPass_Full;
    Census->Stage = WantsPrunedPass || Census->WantsFullPass ? CensusStage_Freeing : CensusStage_Done;
}

static void TakeSolutionCount(census *Census) {
    const survey *Survey = &Census->Survey;
    Census->KnowsSolutions = true;
    AppendWinningRoutes(&Census->ShortestSolutions, &Survey->Routes);
    // A depth that a limit cut short is not among the complete ones.
    if (Survey->Routes.Wins.Count)
        Census->FewestMoves = CompleteDepths(Survey) - (Survey->Limit == Solver_Searching);
}

static void TakeStateCounts(census *Census) {
    const survey *Survey = &Census->Survey;
    for (u32 Depth = Census->StatesByDepth.Count; Depth < CompleteDepths(Survey); Depth++) {
        u32 Count = 0;
        for (play_outcome Outcome = 0; Outcome < OUTCOME_COUNT; Outcome++)
            Count += StatesAtDepth(Survey, Depth, Outcome);
        if (Count)
            PushItem(&Census->StatesByDepth, Count);
    }
    Census->KnowsStates = Survey->HasEnded && Survey->Limit == Solver_Searching;
}

static void TakeSurveyedFigures(census *Census) {
    const survey *Survey = &Census->Survey;
    Census->States = Maximum(Census->States, SurveyedStates(Survey));
    if (!Census->KnowsSolutions && !Survey->IsCounting)
        TakeSolutionCount(Census);
    if (!Survey->Prunes)
        TakeStateCounts(Census);
    if (!Survey->HasEnded)
        return;
    if (Survey->Limit != Solver_Searching || Census->KnowsWinnable) {
        EndCensusPass(Census, Survey->Limit);
        return;
    }
    Census->Stage = CensusStage_Judging;
    Census->WinnableStates = Census->WinnableByDepth.Count = Census->Judged = Census->JudgedDepth = 0;
}

static void CountWinnable(census *Census, u32 Count) {
    if (!Count)
        return;
    // Every depth before this one has a winnable state too: the one that leads here.
    if (Census->WinnableByDepth.Count == Census->JudgedDepth)
        PushItem(&Census->WinnableByDepth, 0);
    *LastItem(&Census->WinnableByDepth) += Count;
    Census->WinnableStates += Count;
}

static void JudgeSomeStates(census *Census) {
    survey *Survey = &Census->Survey;
    for (u32 Step = 0; Step < Census->Batch * Census->Puzzle->Rules->MoveCount; Step++) {
        if (!Survey->Seen[Play_Won].Count || Census->JudgedDepth == CompleteDepths(Survey)) {
            Census->KnowsWinnable = true;
            EndCensusPass(Census, Solver_Searching);
            return;
        }
        if (Census->Judged == StatesBefore(Survey, Census->JudgedDepth + 1, Play_Going)) {
            CountWinnable(Census, StatesAtDepth(Survey, Census->JudgedDepth, Play_Won));
            Census->JudgedDepth++;
        } else {
            winnable_verdict Verdict = JudgeWinnable(&Census->Winnable, Survey, Census->Judged);
            CountWinnable(Census, Verdict == Winnable_Yes);
            Census->Judged += Verdict != Winnable_NotYetKnown;
        }
    }
    if (SurveyBytes(Survey, 0) + BytesBesideSurvey(Census) > Census->Limits.Bytes)
        EndCensusPass(Census, Solver_OutOfMemory);
}

static void AdvanceCensus(census *Census) {
    survey *Survey = &Census->Survey;
    if (Census->Stage == CensusStage_Judging) {
        JudgeSomeStates(Census);
    } else if (Census->Stage == CensusStage_Surveying) {
        Survey->Limits.Bytes =
            Census->Limits.Bytes - Minimum(Census->Limits.Bytes, BytesBesideSurvey(Census));
        AdvanceSurvey(Survey, Census->Batch);
        TakeSurveyedFigures(Census);
    } else if (!TrimCensusSurvey(Census)) {
        Census->Winnable = (winnable_search){0};
        Census->Stage = CensusStage_Surveying;
        StartSurvey(Survey, Census->Puzzle, Census->Limits, Census->Pass == CensusPass_Pruned);
        TakeSurveyedFigures(Census);
    }
}

static void KeepCensusToItsTime(census *Census) {
    b32 IsQuick = Census->Pass == CensusPass_Quick && Census->Stage == CensusStage_Surveying;
    if (IsCensusRunning(Census) && Census->Seconds >= Census->Limits.Seconds) {
        Census->Limit = Solver_OutOfTime;
        Census->Stage = CensusStage_Done;
    } else if (IsQuick && Census->Seconds >= Census->Limits.Seconds * QUICK_PASS_SHARE) {
        EndCensusPass(Census, Solver_OutOfTime);
    }
}

// Slow rules get small batches, so that a slice still ends on time. Work without moves says nothing about
// them.
static void FitCensusBatch(census *Census, r64 Seconds, u32 Moves) {
    u32 Larger = Minimum(Census->Batch * 2, LARGEST_CENSUS_BATCH);
    if (Seconds > SLOW_CENSUS_BATCH_SECONDS)
        Census->Batch = 1;
    else if (Seconds * Larger * Census->Puzzle->Rules->MoveCount < SLOW_CENSUS_BATCH_SECONDS * Moves)
        Census->Batch = Larger;
}

b32 RunCensus(census *Census, r64 Seconds) {
    r64 Start = Platform()->Seconds();
    for (r64 Spent = 0; IsCensusRunning(Census) && Spent < Seconds;) {
        Census->Survey.MovesMade = 0;
        AdvanceCensus(Census);
        r64 Taken = Platform()->Seconds() - Start - Spent;
        Spent += Taken;
        Census->Seconds += Taken;
        FitCensusBatch(Census, Taken, Census->Survey.MovesMade);
        KeepCensusToItsTime(Census);
    }
    Census->Bytes = SurveyBytes(&Census->Survey, 0) + BytesBesideSurvey(Census);
    return IsCensusRunning(Census);
}
