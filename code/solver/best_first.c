#include "solver/best_first.h"

#define LONG_WALK 400          // In states.
#define NEAREST_PATIENCE 50000 // States without coming nearer.

static void StartFront(search_front *Front, const puzzle *Puzzle, b32 IsBackward, u64 MemoryLimit) {
    EmptyStateSetWithSpares(&Front->Seen, Puzzle->Start.StateSize, AGENDA_SPARE_WORDS);
    StartAgenda(&Front->Agenda, &Front->Seen, Puzzle->Start.StateSize, MemoryLimit);
    Front->Walk = (walk){Puzzle, IsBackward, .StartsWithPush = false};
}

// The states are put on the agenda only once the walk has ended.
static void AddToFront(search_front *Front, const u32 *State, u32 Parent) {
    Front->Unlisted += (u32)AddNewState(&Front->Seen, State, Parent);
}

void StartBestFirst(best_first *Search, const puzzle *Puzzle, best_first_mode Mode, u64 MemoryLimit) {
    const tabula_puzzle_hints *Hints = Puzzle->Hints;
    b32 GoesBack = Mode == BestFirst_Quick && Hints->MakeWon && Hints->StepBack && Hints->BackMoveCount;
    *Search = (best_first){Puzzle, Mode, .Front = &Search->Forward, .HasAllWonStates = !GoesBack,
                           .NearestDistance = UINT32_MAX};
    StartFront(&Search->Forward, Puzzle, false, MemoryLimit);
    if (GoesBack)
        StartFront(&Search->Backward, Puzzle, true, MemoryLimit);
    while (!MakeRoomForStates(&Search->Forward.Seen, 1))
        continue;
    AddToFront(&Search->Forward, LoadFirstState(&Search->Stops, Puzzle), 0);
}

static void AddWonState(best_first *Search) {
    const puzzle *Puzzle = Search->Puzzle;
    u32 *State = LoadFirstState(&Search->Stops, Puzzle);
    if (Puzzle->Hints->MakeWon(Puzzle->Start.Board, (u8 *)State, Search->WonStates++))
        AddToFront(&Search->Backward, State, Search->Backward.Seen.Count);
    else
        Search->HasAllWonStates = true;
}

// Appends a state and its ancestors to the stops, in the order in which they are played.
static void ListStops(best_first *Search, const search_front *Front, u32 Index) {
    const state_set *Seen = &Front->Seen;
    u32 Count = 1;
    for (u32 Child = Index; ParentOfState(Seen, Child) != Child; Child = ParentOfState(Seen, Child))
        Count++;
    ReserveItems(&Search->Stops, Search->Stops.Count + Count * Seen->Words);
    for (u32 Stop = 0; Stop < Count; Stop++, Index = ParentOfState(Seen, Index)) {
        size_t Place = Front->Walk.IsBackward ? Stop : Count - 1 - Stop;
        memcpy(Search->Stops.Items + Search->Stops.Count + Place * Seen->Words, RecordAt(Seen, Index),
               Seen->Words * sizeof(u32));
    }
    Search->Stops.Count += Count * Seen->Words;
}

void ListStopsToNearest(best_first *Search) {
    ListStops(Search, &Search->Forward, Search->Nearest);
}

// The state just before a push is what a backward search keeps, and the other way round.
static b32 MeetOtherFront(best_first *Search, const u32 *State) {
    b32 IsBackward = Search->Front->Walk.IsBackward;
    u32 Met = FindState(IsBackward ? &Search->Forward.Seen : &Search->Backward.Seen, State);
    if (Met) {
        ListStops(Search, &Search->Forward, IsBackward ? Met - 1 : Search->Forward.Current);
        ListStops(Search, &Search->Backward, IsBackward ? Search->Backward.Current : Met - 1);
    }
    return Met != 0;
}

static b32 IsLeftOut(best_first *Search, const u32 *Before, const u32 *After) {
    const puzzle *Puzzle = Search->Puzzle;
    if (Search->Front->Walk.IsBackward || Search->Mode == BestFirst_Nearest)
        return false;
    if (IsHopelessState(Puzzle, After))
        return true;
    b32 Waits = Search->Mode == BestFirst_Quick && Puzzle->Hints->CanWait &&
                Puzzle->Hints->CanWait(Puzzle->Start.Board, (const u8 *)Before, (const u8 *)After);
    Search->HasTrustedHints |= Waits;
    return Waits;
}

// In a large room, the pushes nearby are tried before the whole floor has been walked. A state from the start
// of the walk goes on the agenda with them, and stands for the rest of it.
static void BreakOffLongWalk(best_first *Search) {
    search_front *Front = Search->Front;
    walk *Walk = &Front->Walk;
    u32 Unlisted = Front->Unlisted;
    for (u32 Index = 1; Index < LONG_WALK && Front->Unlisted == Unlisted; Index++)
        AddToFront(Front, RecordAt(&Walk->States, Index), Front->Current);
    Walk->Next = Walk->States.Count;
    Search->HasTrustedHints = true;
}

static solver_status WalkOn(best_first *Search, u32 MaxStates) {
    search_front *Front = Search->Front;
    if (Search->Mode == BestFirst_Quick && Front->Walk.Next >= LONG_WALK && Front->Unlisted &&
        BestFirstStates(Search) < MaxStates) {
        BreakOffLongWalk(Search);
        return Solver_Searching;
    }
    const u32 *State = ContinueWalk(&Front->Walk);
    if (!State || !Front->Walk.Exits.Count)
        return Solver_Searching;
    if (MeetOtherFront(Search, State))
        return Solver_Solved;
    ForEach(const walk_exit, Exit, &Front->Walk.Exits) {
        if (Exit->Wins) {
            ListStops(Search, Front, Front->Current);
            for (u32 Word = 0; Word < Front->Seen.Words; Word++)
                PushItem(&Search->Stops, Exit->State[Word]);
            return Solver_Solved;
        }
        if (FindState(&Front->Seen, Exit->State) || IsLeftOut(Search, State, Exit->State))
            continue;
        if (BestFirstStates(Search) >= MaxStates)
            return Solver_OutOfStates;
        AddToFront(Front, Exit->State, Front->Current);
    }
    return Solver_Searching;
}

// The pushes that took the shortest walk come last, so that of equal ones the agenda prefers them.
static void ListNewState(best_first *Search) {
    const puzzle_start *Start = &Search->Puzzle->Start;
    const tabula_puzzle_hints *Hints = Search->Puzzle->Hints;
    search_front *Front = Search->Front;
    u32 Index = Front->Listed + --Front->Unlisted;
    const u8 *State = (const u8 *)RecordAt(&Front->Seen, Index);
    tabula_puzzle_estimate Estimate = {0};
    if (Front->Walk.IsBackward ? Hints->EstimateBack != NULL : Hints->Estimate != NULL)
        Estimate = Front->Walk.IsBackward ? Hints->EstimateBack(Start->Board, State, Start->State)
                                          : Hints->Estimate(Start->Board, State);
    if (Estimate.LooksLost && Search->Mode == BestFirst_Quick)
        Search->HasTrustedHints = true;
    else
        AddToAgenda(&Front->Agenda, Index, Estimate);
    if (Search->Mode != BestFirst_Nearest)
        return;
    // Without an estimate, the state in which most has changed counts as the nearest.
    u32 Distance = Estimate.Distance;
    for (u32 Byte = 0; !Hints->Estimate && Byte < Start->StateSize; Byte++)
        Distance += State[Byte] == Start->State[Byte];
    if (Distance < Search->NearestDistance) {
        Search->Nearest = Index;
        Search->NearestDistance = Distance;
    }
}

// Gives the turn to the front that has done less, and starts a walk from its best state.
static solver_status TakeNextState(best_first *Search) {
    search_front *Forward = &Search->Forward, *Backward = &Search->Backward;
    if (IsAgendaEmpty(&Forward->Agenda))
        return Solver_Unsolvable;
    if (Search->Mode == BestFirst_Nearest && Forward->Seen.Count - Search->Nearest > NEAREST_PATIENCE)
        return Solver_OutOfStates;
    b32 GoesBack =
        Backward->Work < Forward->Work && (Backward->Unlisted || !IsAgendaEmpty(&Backward->Agenda));
    search_front *Front = Search->Front = GoesBack ? Backward : Forward;
    if (!Front->Unlisted && TakeFromAgenda(&Front->Agenda, &Front->Current)) {
        Front->Listed = Front->Seen.Count;
        StartWalk(&Front->Walk, RecordAt(&Front->Seen, Front->Current));
    }
    return Solver_Searching;
}

u64 BestFirstBytes(const best_first *Search, u32 Extra) {
    u64 Bytes = 0;
    const search_front *Fronts[] = {&Search->Forward, &Search->Backward};
    for (u32 Index = 0; Index < ArrayCount(Fronts); Index++)
        Bytes += StateSetBytes(&Fronts[Index]->Seen, Extra) +
                 StateSetBytes(&Fronts[Index]->Walk.States, Extra) + Fronts[Index]->Agenda.Bytes;
    return Bytes;
}

solver_status StepBestFirst(best_first *Search, search_room Room) {
    const puzzle *Puzzle = Search->Puzzle;
    u32 Extra = Room.Batch * Maximum(Puzzle->Rules->MoveCount, Puzzle->Hints->BackMoveCount);
    if (BestFirstBytes(Search, Extra) > Room.Bytes)
        return Solver_OutOfMemory;
    if (!MakeRoomForStates(&Search->Forward.Seen, Extra) ||
        (Search->Backward.Walk.IsBackward && !MakeRoomForStates(&Search->Backward.Seen, Extra)))
        return Solver_Searching;
    solver_status Status = Solver_Searching;
    for (u32 Done = 0; Done < Room.Batch && Status == Solver_Searching; Done++) {
        Search->Front->Work++;
        if (!Search->HasAllWonStates && BestFirstStates(Search) < Room.States)
            AddWonState(Search);
        else if (IsWalking(&Search->Front->Walk))
            Status = WalkOn(Search, Room.States);
        else if (Search->Front->Unlisted)
            ListNewState(Search);
        else
            Status = TakeNextState(Search);
    }
    return Status;
}

static b32 FreeFrontInSteps(search_front *Front) {
    if (FreeStateSetInSteps(&Front->Seen) || FreeStateSetInSteps(&Front->Walk.States))
        return true;
    FreeWalk(&Front->Walk);
    FreeAgenda(&Front->Agenda);
    return false;
}

b32 FreeBestFirstInSteps(best_first *Search) {
    if (FreeFrontInSteps(&Search->Forward) || FreeFrontInSteps(&Search->Backward))
        return true;
    FreeItems(&Search->Stops);
    return false;
}
