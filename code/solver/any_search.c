#include "solver/any_search.h"

void StartAnySearch(any_search *Any, const puzzle *Puzzle, b32 SeeksNearest) {
    Any->Puzzle = Puzzle;
    Any->Mode = SeeksNearest ? BestFirst_Nearest : BestFirst_Quick;
    Any->Stage = Stage_Starting;
    Any->States = 0;
    Any->Shortening.IsFewest = false;
}

b32 TrimAnySearch(any_search *Any) {
    if (!Any->HoldsMemory)
        return false;
    if (FreeBestFirstInSteps(&Any->Search) || FreeStateSetInSteps(&Any->Walk.States) ||
        FreeStateSetInSteps(&Any->Shortening.Search.Seen))
        return true;
    FreeWalk(&Any->Walk);
    FreeShortening(&Any->Shortening);
    FreeBuffer(&Any->Traced);
    Any->HoldsMemory = false;
    return false;
}

u64 AnySearchBytes(const any_search *Any) {
    if (!Any->HoldsMemory)
        return 0;
    return BestFirstBytes(&Any->Search, 0) + StateSetBytes(&Any->Walk.States, 0) +
           ShorteningBytes(&Any->Shortening);
}

// For when a hint has misled the search.
static solver_status StartOverCompletely(any_search *Any) {
    Any->Mode = BestFirst_Complete;
    Any->Stage = Stage_Starting;
    return Solver_Searching;
}

static void StartTracing(any_search *Any, solver_status Ending) {
    Any->Ending = Ending;
    Any->Stage = Stage_Tracing;
    Any->Traced.Size = 0;
    Any->NextStop = StateWords(Any->Puzzle);
    Any->Walk.Puzzle = Any->Puzzle;
    Any->Walk.StartsWithPush = true;
    StartWalk(&Any->Walk, Any->Search.Stops.Items);
}

void SettleForNearest(any_search *Any, solver_status Ending) {
    if (Any->Stage != Stage_Searching)
        return;
    ListStopsToNearest(&Any->Search);
    StartTracing(Any, Ending);
}

static solver_status SearchForStops(any_search *Any, search_room Room) {
    solver_status Status = StepBestFirst(&Any->Search, Room);
    Any->States = BestFirstStates(&Any->Search);
    if (Status == Solver_Solved)
        StartTracing(Any, Status);
    else if (Status != Solver_Searching && Any->Mode == BestFirst_Nearest)
        SettleForNearest(Any, Status);
    else if (Status == Solver_Unsolvable && Any->Search.HasTrustedHints)
        return StartOverCompletely(Any);
    else
        return Status;
    return Solver_Searching;
}

// Visits one state on the way to the next stop. Returns true once all the moves are there.
static b32 TraceFurther(any_search *Any) {
    walk *Walk = &Any->Walk;
    if (Any->NextStop == Any->Search.Stops.Count)
        return Any->Ending != Solver_Solved;
    const u32 *Stop = Any->Search.Stops.Items + Any->NextStop, *State = ContinueWalk(Walk);
    if (!State)
        return false;
    walk_exit Last = {0};
    ForEach(const walk_exit, Exit, &Walk->Exits)
        if (!Last.Wins && (Exit->Wins || StatesMatch(Exit->State, Stop, Walk->States.Words)))
            Last = *Exit;
    b32 IsThere = !Last.Wins && StatesMatch(State, Stop, Walk->States.Words);
    if (!IsThere && !Last.State)
        return false;
    AppendMovesTo(&Any->Traced, Any->Puzzle, &Walk->States, Walk->Next - 1, Walk->Children.Items);
    if (!IsThere)
        AppendByte(&Any->Traced, Any->Puzzle->Rules->Moves[Last.Move].Letter);
    if (Last.Wins) {
        Any->Ending = Solver_Solved;
        return true;
    }
    Any->NextStop += Walk->States.Words;
    StartWalk(Walk, Stop);
    return false;
}

static solver_status TraceMoves(any_search *Any, u32 Batch, buffer *Moves) {
    for (; Batch; Batch--) {
        if (TraceFurther(Any)) {
            SetBuffer(Moves, BufferText(&Any->Traced));
            Any->Stage = Stage_Clearing;
            return Moves->Size ? Solver_Searching : Any->Ending;
        }
        b32 IsLost = !IsWalking(&Any->Walk) ||
                     (Any->NextStop == Any->Search.Stops.Count && Any->Ending == Solver_Solved);
        if (IsLost)
            return Any->Mode == BestFirst_Quick ? StartOverCompletely(Any) : Solver_FailedReplay;
    }
    return Solver_Searching;
}

static solver_status Shorten(any_search *Any, search_room Room, buffer *Moves) {
    size_t Before = Any->Shortening.Moves.Size;
    b32 GoesOn = StepShortening(&Any->Shortening, Room);
    if (Any->Shortening.Moves.Size < Before)
        SetBuffer(Moves, BufferText(&Any->Shortening.Moves));
    return GoesOn ? Solver_Searching : Any->Ending;
}

solver_status StepAnySearch(any_search *Any, search_room Room, buffer *Moves) {
    switch (Any->Stage) {
    case Stage_Starting:
        if (!TrimAnySearch(Any)) {
            StartBestFirst(&Any->Search, Any->Puzzle, Any->Mode, Room.Bytes);
            Any->HoldsMemory = true;
            Any->Stage = Stage_Searching;
        }
        return Solver_Searching;
    case Stage_Searching: return SearchForStops(Any, Room);
    case Stage_Tracing: return TraceMoves(Any, Room.Batch, Moves);
    case Stage_Clearing:
        if (!FreeBestFirstInSteps(&Any->Search) && !FreeStateSetInSteps(&Any->Walk.States)) {
            StartShortening(&Any->Shortening, Any->Puzzle, BufferText(&Any->Traced));
            Any->Stage = Stage_Shortening;
        }
        return Solver_Searching;
    default: return Shorten(Any, Room, Moves);
    }
}
