#include "solver/solver.h"

#include "platform/platform.h"

#define MAX_BATCH 32
#define MAX_BATCH_BYTES 8192
#define SLOW_BATCH_SECONDS 0.001
#define HEAD_START_SECONDS 0.1 // Most levels are settled by then, and never need the second search.

b32 TrimSolver(solver *Solver) {
    Solver->SeeksFewest = Solver->SeeksAny = false;
    Solver->Found.Size = 0;
    return TrimAnySearch(&Solver->Any) || TrimStateSet(&Solver->Fewest.Seen);
}

void FreeSolver(solver *Solver) {
    FreeBreadthFirst(&Solver->Fewest);
    while (TrimAnySearch(&Solver->Any))
        continue;
    FreeItems(&Solver->ReplayedState);
    FreeBuffers(&Solver->Solution, &Solver->Found);
    *Solver = (solver){0};
}

void StartSolver(solver *Solver, const puzzle *Puzzle, solver_task Task) {
    const puzzle_start *Start = &Puzzle->Start;
    Task.Limits.States = Clamp(Task.Limits.States, 1, MAX_SET_STATES);
    *Solver = (solver){Puzzle,
                       Task,
                       .States = 1,
                       .Batch = 1,
                       .SeeksFewest = Task.Aim == Seek_Fewest || Task.Aim == Seek_FewestOrAny,
                       .SeeksAny = Task.Aim != Seek_Fewest,
                       .HoldsTooMuch = Solver->HoldsTooMuch || Solver->Bytes > Task.Limits.Bytes,
                       .Solution = Solver->Solution,
                       .Found = Solver->Found,
                       .ReplayedState = Solver->ReplayedState,
                       .Fewest = Solver->Fewest,
                       .Any = Solver->Any};
    Solver->Solution.Size = Solver->Found.Size = 0;
    const u32 *First = LoadFirstState(&Solver->ReplayedState, Puzzle);
    if (Solver->SeeksFewest)
        StartBreadthFirst(&Solver->Fewest, Puzzle, NULL);
    StartAnySearch(&Solver->Any, Puzzle, Task.Aim == Seek_Nearest);
    Solver->HasSolution = Solver->IsFewest = Start->Outcome == Play_Won;
    if (Solver->HasSolution)
        Solver->Status = Solver_Solved;
    else if (Start->Outcome == Play_Lost || Start->HasNoObjective ||
             (Task.Aim != Seek_Nearest && IsHopelessState(Puzzle, First)))
        Solver->Status = Solver_Unsolvable;
}

static void EndSearches(solver *Solver, solver_status Ending) {
    Solver->SeeksFewest = Solver->SeeksAny = false;
    Solver->Ending = Ending;
}

// Found becomes the solution once it has been played from the start, with the result that the search saw.
static void ReplayFound(solver *Solver) {
    const puzzle *Puzzle = Solver->Puzzle;
    play_outcome Outcome = Play_Going;
    if (!Solver->Replayed)
        LoadFirstState(&Solver->ReplayedState, Puzzle);
    for (u32 Done = 0; Done < Solver->Batch && Outcome == Play_Going && Solver->Replayed < Solver->Found.Size;
         Done++)
        Outcome = Puzzle->Rules->Step(Puzzle->Start.Board, (u8 *)Solver->ReplayedState.Items,
                                      FindMove(Puzzle->Rules, Solver->Found.Data[Solver->Replayed++]));
    b32 IsComplete = Solver->Replayed == Solver->Found.Size;
    if (!IsComplete && Outcome == Play_Going)
        return;
    if (IsComplete && (Outcome == Play_Won || Solver->Task.Aim == Seek_Nearest)) {
        SetBuffer(&Solver->Solution, BufferText(&Solver->Found));
        Solver->HasSolution = Outcome == Play_Won;
    } else {
        Solver->HasSolution = Solver->IsFewest = false;
        Solver->Solution.Size = 0;
        EndSearches(Solver, Solver_FailedReplay);
    }
    Solver->Replayed = Solver->Found.Size = 0;
}

static u64 FewestBytes(const solver *Solver) {
    return StateSetBytes(&Solver->Fewest.Seen, 0);
}

static search_room RoomBeside(const solver *Solver, u64 OtherBytes) {
    const solver_limits *Limits = &Solver->Task.Limits;
    return (search_room){Solver->Batch, Limits->States, Limits->Bytes - Minimum(Limits->Bytes, OtherBytes)};
}

static void SeekFewest(solver *Solver) {
    b32 IsAnyIdle = !Solver->SeeksAny || Solver->Any.Stage == Stage_Starting;
    if (IsAnyIdle && TrimAnySearch(&Solver->Any))
        return;
    solver_status Status =
        StepBreadthFirst(&Solver->Fewest, RoomBeside(Solver, AnySearchBytes(&Solver->Any)), &Solver->Found);
    Solver->Depth = Solver->Fewest.Depth;
    Solver->States = Maximum(Solver->States, Solver->Fewest.Seen.Count);
    if (Status == Solver_Searching && Solver->Task.MaxMoves && Solver->Depth == Solver->Task.MaxMoves)
        Status = Solver_TooLong;
    Solver->LackedMemory |= Status == Solver_OutOfMemory;
    if (Status != Solver_Searching) {
        Solver->Ending = Status;
        Solver->SeeksFewest = false;
        Solver->SeeksAny &= Status >= Solver_OutOfStates;
    }
}

// When memory is short, the search for the fewest moves gives way, as it is the less likely to end.
static void SeekAny(solver *Solver) {
    if (!Solver->SeeksFewest && FreeStateSetInSteps(&Solver->Fewest.Seen))
        return;
    if (Solver->Task.Aim == Seek_Nearest && Solver->Seconds > Solver->Task.Limits.Seconds / 2)
        SettleForNearest(&Solver->Any, Solver_OutOfTime);
    solver_status Status =
        StepAnySearch(&Solver->Any, RoomBeside(Solver, FewestBytes(Solver)), &Solver->Found);
    Solver->States = Maximum(Solver->States, Solver->Any.States);
    if (Status == Solver_Solved && Solver->Any.Shortening.IsFewest)
        Solver->Depth = (u32)Solver->Any.Shortening.Moves.Size - 1;
    Solver->LackedMemory |= Status == Solver_OutOfMemory;
    if (Status == Solver_OutOfMemory && Solver->SeeksFewest) {
        Solver->SeeksFewest = false;
    } else if (Status != Solver_Searching) {
        Solver->Ending = Status;
        Solver->SeeksAny = false;
        Solver->SeeksFewest &= Status != Solver_Unsolvable;
    }
}

static b32 IsTurnOfAny(const solver *Solver) {
    return Solver->SeeksAny &&
           (!Solver->SeeksFewest || Solver->Seconds > 2 * Solver->AnySeconds + HEAD_START_SECONDS);
}

// A replay is finished even past the time limit, as it is short beside the search that found its moves.
static void Conclude(solver *Solver) {
    if (Solver->Found.Size)
        return;
    Solver->IsFewest = Solver->HasSolution && Solver->Solution.Size <= Solver->Depth + 1;
    b32 IsGoodEnough = Solver->IsFewest || (Solver->HasSolution && Solver->Task.TakesFirst);
    if ((Solver->SeeksFewest || Solver->SeeksAny) &&
        (IsGoodEnough || Solver->Seconds >= Solver->Task.Limits.Seconds))
        EndSearches(Solver, Solver_OutOfTime);
    if (!Solver->SeeksFewest && !Solver->SeeksAny)
        Solver->Status = Solver->HasSolution ? Solver_Solved : Solver->Ending;
}

// Trimming empties the searches, so they start again once it is done.
static void ShedEarlierMemory(solver *Solver) {
    Solver->HoldsTooMuch = TrimAnySearch(&Solver->Any) || TrimStateSet(&Solver->Fewest.Seen);
    if (!Solver->HoldsTooMuch)
        StartSolver(Solver, Solver->Puzzle, Solver->Task);
}

b32 RunSolver(solver *Solver, r64 Seconds) {
    if (!Solver->SeeksFewest && !Solver->SeeksAny && !Solver->Found.Size)
        return false;
    if (Solver->HoldsTooMuch && Solver->Status == Solver_Searching) {
        ShedEarlierMemory(Solver);
        return true;
    }
    u32 Largest = Clamp(MAX_BATCH_BYTES / Solver->Puzzle->Start.StateSize, 1, MAX_BATCH);
    r64 Now = Platform()->Seconds(), End = Now + Seconds;
    while (Solver->Status == Solver_Searching && Now < End) {
        b32 IsAny = IsTurnOfAny(Solver);
        if (Solver->Found.Size)
            ReplayFound(Solver);
        else if (IsAny)
            SeekAny(Solver);
        else
            SeekFewest(Solver);
        r64 Took = Platform()->Seconds() - Now;
        Now += Took;
        Solver->Seconds += Took;
        Solver->AnySeconds += IsAny ? Took : 0;
        Solver->Batch = Took > SLOW_BATCH_SECONDS ? 1 : Minimum(Solver->Batch * 2, Largest);
        Conclude(Solver);
    }
    Solver->Bytes = FewestBytes(Solver) + AnySearchBytes(&Solver->Any);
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
    } else if (Solver->Status == Solver_OutOfMemory) {
        AppendFormat(Out, "%llu MiB of memory", (unsigned long long)(Limits->Bytes >> 20));
    } else {
        AppendText(Out, Literal("a solution that the rules did not repeat"));
    }
}

void AppendGivingUp(buffer *Out, const solver *Solver) {
    AppendText(Out, TextOf(Solver->Status == Solver_FailedReplay ? "at " : "at the limit of "));
    AppendSolverLimit(Out, Solver);
}
