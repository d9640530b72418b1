#include "analysis/survey.h"

#define SURVEY_BATCH_BYTES 8192

u32 SurveyedStates(const survey *Survey) {
    return Survey->Seen[Play_Going].Count + Survey->Seen[Play_Won].Count + Survey->Seen[Play_Lost].Count;
}

u64 SurveyBytes(const survey *Survey, u32 Extra) {
    u64 Bytes = RouteCountBytes(&Survey->Routes, Survey->IsCounting ? Extra : 0) +
                WordListBytes(&Survey->Ends, OUTCOME_COUNT);
    for (u32 Outcome = 0; Outcome < OUTCOME_COUNT; Outcome++)
        Bytes += StateSetBytes(&Survey->Seen[Outcome], Extra);
    return Bytes;
}

b32 TrimSurvey(survey *Survey) {
    for (state_set *Set = Survey->Seen; Set < Survey->Seen + OUTCOME_COUNT; Set++)
        if (FreeStateSetInSteps(Set))
            return true;
    FreeItems(&Survey->Children);
    FreeItems(&Survey->Candidates);
    return TrimRouteCounts(&Survey->Routes) || TrimWordList(&Survey->Ends);
}

static b32 IsLeftOutOfSurvey(const survey *Survey, const u32 *State, play_outcome Outcome) {
    const puzzle *Puzzle = Survey->Puzzle;
    if (!Survey->Prunes || Outcome == Play_Won)
        return false;
    return Outcome == Play_Lost || Puzzle->Start.HasNoObjective ||
           (Puzzle->Rules->IsHopeless && Puzzle->Rules->IsHopeless(Puzzle->Start.Board, (const u8 *)State));
}

// Every state of the present depth has been expanded.
static void EndSurveyedDepth(survey *Survey) {
    b32 HasLimit = Survey->Limit != Solver_Searching;
    Survey->HasEnded = HasLimit || Survey->Next == Survey->Seen[Play_Going].Count;
    if (Survey->Routes.Wins.Count || (Survey->HasEnded && !HasLimit))
        Survey->IsCounting = false;
    if (HasLimit)
        return;
    Survey->Depth = CompleteDepths(Survey);
    for (u32 Outcome = 0; Outcome < OUTCOME_COUNT; Outcome++)
        PushWord(&Survey->Ends, Survey->Seen[Outcome].Count);
    if (Survey->IsCounting)
        CountNextDepth(&Survey->Routes, Survey->Puzzle->Rules->MoveCount);
}

void StartSurvey(survey *Survey, const puzzle *Puzzle, solver_limits Limits, b32 Prunes) {
    const puzzle_start *Start = &Puzzle->Start;
    *Survey = (survey){Puzzle, Limits, Prunes, .IsCounting = true};
    for (u32 Outcome = 0; Outcome < OUTCOME_COUNT; Outcome++)
        EmptyStateSet(&Survey->Seen[Outcome], Start->StateSize);
    play_outcome Outcome = Minimum(Start->Outcome, Play_Lost);
    state_set *Set = &Survey->Seen[Outcome];
    ReserveItems(&Survey->Children, Set->Words);
    u32 *First = Survey->Children.Items;
    First[Set->Words - 1] = 0; // The padding.
    memcpy(First, Start->State, Start->StateSize);
    while (!MakeRoomForStates(Set, 1))
        continue;
    if (!IsLeftOutOfSurvey(Survey, First, Outcome))
        AddNewState(Set, First, 0);
    StartRouteCounts(&Survey->Routes);
    if (Outcome == Play_Won)
        PushItem(&Survey->Routes.Wins, 1);
    EndSurveyedDepth(Survey);
}

// Tries every move in a batch of states, and lists the children that may lie at the next depth.
static void ListSurveyChildren(survey *Survey, u32 End) {
    const state_set *Going = &Survey->Seen[Play_Going];
    u32 MoveCount = Survey->Puzzle->Rules->MoveCount, Words = Going->Words, At = 0;
    u32 First = StatesBefore(Survey, Survey->Depth, Play_Going);
    ReserveItems(&Survey->Children, (End - Survey->Next) * MoveCount * Words);
    Survey->Candidates.Count = 0;
    for (u32 Parent = Survey->Next; Parent < End; Parent++) {
        const u32 *State = RecordAt(Going, Parent), *Before = RecordAt(Going, ParentOfState(Going, Parent));
        for (u32 Move = 0; Move < MoveCount; Move++, At += Words) {
            u32 *Child = Survey->Children.Items + At;
            play_outcome Outcome = StepFromState(Survey, Parent, Move, Child);
            if (Outcome == Play_Won && Survey->IsCounting)
                CountWinningMove(&Survey->Routes, Parent - First);
            // Many moves change nothing, or undo the move before.
            if (Outcome != Play_Going ||
                (!StatesMatch(Child, State, Words) && !StatesMatch(Child, Before, Words)))
                PushItem(&Survey->Candidates, (survey_child){0, Parent, At, Outcome});
        }
    }
}

static u32 StateInSlot(const state_set *Set, u32 Slot) {
    return (Slot & (Set->Capacity - 1)) - 1;
}

static void AddSurveyChildren(survey *Survey) {
    u32 First = StatesBefore(Survey, Survey->Depth, Play_Going);
    u32 FirstDeeper = StatesBefore(Survey, Survey->Depth + 1, Play_Going);
    ForEach(survey_child, Child, &Survey->Candidates)
        Child->Hash = HashState(&Survey->Seen[Child->Outcome], Survey->Children.Items + Child->At);
    ForEach(const survey_child, Child, &Survey->Candidates) {
        state_set *Set = &Survey->Seen[Child->Outcome];
        const u32 *State = Survey->Children.Items + Child->At;
        u32 *Slot = FindStateSlot(Set, State, Child->Hash);
        if (!*Slot) {
            if (IsLeftOutOfSurvey(Survey, State, Child->Outcome))
                continue;
            if (SurveyedStates(Survey) >= Survey->Limits.States) {
                Survey->Limit = Solver_OutOfStates;
                return;
            }
            AddState(Set, Slot, State, Child->Hash, Child->Parent);
        }
        u32 Index = StateInSlot(Set, *Slot);
        if (Survey->IsCounting && Child->Outcome == Play_Going && Index >= FirstDeeper)
            CountMove(&Survey->Routes, Child->Parent - First, Index - FirstDeeper);
    }
}

// Returns false while there is more of this work to do.
static b32 MakeRoomInSurvey(survey *Survey, u32 Extra) {
    if (SurveyBytes(Survey, Extra) > Survey->Limits.Bytes) {
        Survey->Limit = Solver_OutOfMemory;
        return true;
    }
    for (u32 Outcome = 0; Outcome < OUTCOME_COUNT; Outcome++)
        if (!MakeRoomForStates(&Survey->Seen[Outcome], Extra))
            return false;
    return true;
}

// A limit keeps new states out, but the present depth is still tried to its end, as it may hold the wins.
void AdvanceSurvey(survey *Survey, u32 Batch) {
    u32 Largest = Maximum(SURVEY_BATCH_BYTES / Survey->Puzzle->Start.StateSize, 1);
    u32 DepthEnd = StatesBefore(Survey, Survey->Depth + 1, Play_Going);
    u32 End = Minimum(Survey->Next + Minimum(Batch, Largest), DepthEnd);
    u32 Extra = (End - Survey->Next) * Survey->Puzzle->Rules->MoveCount;
    if (Survey->Limit == Solver_Searching && !MakeRoomInSurvey(Survey, Extra))
        return;
    ListSurveyChildren(Survey, End);
    if (Survey->Limit == Solver_Searching)
        AddSurveyChildren(Survey);
    Survey->Next = End;
    if (End == DepthEnd || (Survey->Limit != Solver_Searching && !Survey->IsCounting))
        EndSurveyedDepth(Survey);
}
