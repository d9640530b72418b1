#include "solver/solver.h"

#include "platform/platform.h"

// States are expanded in batches, so that the table's cache misses overlap.
#define MAX_BATCH 32
#define MAX_BATCH_BYTES 8192
#define SLOW_BATCH_SECONDS 0.001

b32 TrimSolver(solver *Solver) {
    return TrimStateSet(&Solver->Seen);
}

void FreeSolver(solver *Solver) {
    FreeStateSet(&Solver->Seen);
    FreeItems(&Solver->Children);
    FreeItems(&Solver->Candidates);
    FreeBuffer(&Solver->Solution);
    *Solver = (solver){0};
}

static u32 LargestBatch(const puzzle *Puzzle) {
    return Clamp(MAX_BATCH_BYTES / Puzzle->Start.StateSize, 1, MAX_BATCH);
}

static b32 IsHopelessState(const puzzle *Puzzle, const u32 *State) {
    return Puzzle->Rules->IsHopeless && Puzzle->Rules->IsHopeless(Puzzle->Start.Board, (const u8 *)State);
}

void StartSolver(solver *Solver, const puzzle *Puzzle, solver_task Task) {
    const puzzle_start *Start = &Puzzle->Start;
    Task.Limits.States = Clamp(Task.Limits.States, 1, MAX_SET_STATES);
    *Solver = (solver){
        Puzzle,        Task,           .Solution = Solver->Solution, .Seen = Solver->Seen,
        .DepthEnd = 1, .BatchSize = 1, .Children = Solver->Children, .Candidates = Solver->Candidates};
    Solver->Solution.Size = 0;
    EmptyStateSet(&Solver->Seen, Start->StateSize);
    u32 Children = Puzzle->Rules->MoveCount * LargestBatch(Puzzle);
    ReserveItems(&Solver->Children, Children * Solver->Seen.Words);
    ReserveItems(&Solver->Candidates, Children);

    u32 *First = Solver->Children.Items;
    First[Solver->Seen.Words - 1] = 0; // The padding.
    memcpy(First, Start->State, Start->StateSize);
    while (!MakeRoomForStates(&Solver->Seen, 1))
        continue;
    u64 Hash = HashState(&Solver->Seen, First);
    AddState(&Solver->Seen, FindStateSlot(&Solver->Seen, First, Hash), First, Hash, 0);
    Solver->States = 1;
    if (Start->Outcome == Play_Won)
        Solver->Status = Solver_Solved;
    else if (Start->Outcome == Play_Lost || Start->HasNoObjective || IsHopelessState(Puzzle, First))
        Solver->Status = Solver_Unsolvable;
}

// Moves are not stored. Each is found again, by trying them all on the parent.
static u32 MoveThatLedTo(const solver *Solver, u32 Index) {
    const state_set *Seen = &Solver->Seen;
    const puzzle *Puzzle = Solver->Puzzle;
    u32 Move = 0, *Child = Solver->Children.Items;
    for (; Move + 1 < Puzzle->Rules->MoveCount; Move++) {
        memcpy(Child, RecordAt(Seen, ParentOfState(Seen, Index)), Seen->Words * sizeof(u32));
        if (Puzzle->Rules->Step(Puzzle->Start.Board, (u8 *)Child, Move) == Play_Going &&
            StatesMatch(Child, RecordAt(Seen, Index), Seen->Words))
            break;
    }
    return Move;
}

static void TraceSolution(solver *Solver, u32 Parent, u32 WinningMove) {
    const puzzle_move *Moves = Solver->Puzzle->Rules->Moves;
    size_t Left = Solver->Depth + 1;
    char *Letters = ReserveBytes(&Solver->Solution, Left);
    Solver->Solution.Size = Left;
    Letters[--Left] = Moves[WinningMove].Letter;
    for (u32 Index = Parent; Left; Index = ParentOfState(&Solver->Seen, Index))
        Letters[--Left] = Moves[MoveThatLedTo(Solver, Index)].Letter;
    Solver->Status = Solver_Solved;
}

// Tries every move in a batch of states. Returns how many candidates that gave, or 0 if a move wins.
static u32 MakeChildren(solver *Solver, u32 End) {
    const puzzle_rules Rules = *Solver->Puzzle->Rules;
    struct puzzle_board *Board = Solver->Puzzle->Start.Board;
    u32 Count = 0, At = 0, Words = Solver->Seen.Words;
    for (u32 Parent = Solver->Next; Parent < End; Parent++) {
        const u32 *State = RecordAt(&Solver->Seen, Parent), *Before = RecordAt(&Solver->Seen, State[Words]);
        for (u32 Move = 0; Move < Rules.MoveCount; Move++, At += Words) {
            u32 *Child = Solver->Children.Items + At;
            memcpy(Child, State, Words * sizeof(u32));
            play_outcome Outcome = Rules.Step(Board, (u8 *)Child, Move);
            if (Outcome == Play_Won) {
                TraceSolution(Solver, Parent, Move);
                return 0;
            }
            // Many moves change nothing, or undo the move before.
            if (Outcome == Play_Going && !StatesMatch(Child, State, Words) &&
                !StatesMatch(Child, Before, Words))
                Solver->Candidates.Items[Count++] = (solver_child){0, Parent, At};
        }
    }
    return Count;
}

static void AddNewChildren(solver *Solver, u32 Count) {
    state_set *Seen = &Solver->Seen;
    solver_child *Candidates = Solver->Candidates.Items;
    for (u32 Index = 0; Index < Count; Index++)
        Candidates[Index].Hash = HashState(Seen, Solver->Children.Items + Candidates[Index].At);
    for (const solver_child *Candidate = Candidates; Candidate < Candidates + Count; Candidate++) {
        const u32 *Child = Solver->Children.Items + Candidate->At;
        u32 *Slot = FindStateSlot(Seen, Child, Candidate->Hash);
        if (*Slot || IsHopelessState(Solver->Puzzle, Child))
            continue;
        if (Seen->Count == Solver->Task.Limits.States) {
            Solver->Status = Solver_OutOfStates;
            return;
        }
        AddState(Seen, Slot, Child, Candidate->Hash, Candidate->Parent);
    }
}

static void SearchBatch(solver *Solver) {
    state_set *Seen = &Solver->Seen;
    u32 End = Minimum(Solver->Next + Solver->BatchSize, Solver->DepthEnd);
    u32 Extra = (End - Solver->Next) * Solver->Puzzle->Rules->MoveCount;
    if (StateSetBytes(Seen, Extra) > Solver->Task.Limits.Bytes) {
        Solver->Status = Solver_OutOfMemory;
        return;
    }
    if (!MakeRoomForStates(Seen, Extra))
        return;
    AddNewChildren(Solver, MakeChildren(Solver, End));
    Solver->Next = End;
    if (Solver->Status == Solver_Searching && End == Solver->DepthEnd) {
        Solver->Depth++;
        Solver->DepthEnd = Seen->Count;
        Solver->Status = End == Seen->Count ? Solver_Unsolvable : Solver_Searching;
        if (Solver->Status == Solver_Searching && Solver->Depth == Solver->Task.MaxMoves)
            Solver->Status = Solver_TooLong;
    }
}

b32 RunSolver(solver *Solver, r64 Seconds) {
    if (!Solver->Seen.Count)
        return false;
    u32 Largest = LargestBatch(Solver->Puzzle);
    r64 Start = Platform()->Seconds(), Spent = 0;
    while (Solver->Status == Solver_Searching && Spent < Seconds) {
        SearchBatch(Solver);
        r64 Batch = Platform()->Seconds() - Start - Spent;
        Spent += Batch;
        // Slow rules get small batches, so that a slice still ends on time.
        Solver->BatchSize = Batch > SLOW_BATCH_SECONDS ? 1 : Minimum(Solver->BatchSize * 2, Largest);
        if (Solver->Status == Solver_Searching && Solver->Seconds + Spent >= Solver->Task.Limits.Seconds)
            Solver->Status = Solver_OutOfTime;
    }
    Solver->Seconds += Spent;
    Solver->HasSolution = Solver->IsFewest = Solver->Status == Solver_Solved;
    Solver->States = Solver->Seen.Count;
    Solver->Bytes = StateSetBytes(&Solver->Seen, 0);
    return Solver->Status == Solver_Searching;
}

void AppendGrouped(buffer *Out, u64 Number) {
    if (Number >= 1000)
        AppendGrouped(Out, Number / 1000);
    AppendFormat(Out, Number >= 1000 ? ",%03u" : "%u", (u32)(Number % 1000));
}

void AppendSolverLimit(buffer *Out, const solver *Solver) {
    const solver_limits *Limits = &Solver->Task.Limits;
    if (Solver->Status == Solver_OutOfStates) {
        AppendGrouped(Out, Limits->States);
        AppendFormat(Out, " state%s", Plural(Limits->States));
    } else if (Solver->Status == Solver_OutOfTime) {
        AppendFormat(Out, "%g second%s", Limits->Seconds, Limits->Seconds == 1 ? "" : "s");
    } else {
        AppendFormat(Out, "%llu MiB of memory", (unsigned long long)(Limits->Bytes >> 20));
    }
}
