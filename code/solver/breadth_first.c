#include "solver/breadth_first.h"

void FreeBreadthFirst(breadth_first *Search) {
    FreeStateSet(&Search->Seen);
    FreeItems(&Search->Children);
    FreeItems(&Search->Candidates);
}

void StartBreadthFirst(breadth_first *Search, const puzzle *Puzzle, vicinity *Vicinity) {
    Search->Puzzle = Puzzle;
    Search->Vicinity = Vicinity;
    Search->Depth = Search->Next = 0;
    Search->DepthEnd = 1;
    BeginStateSet(&Search->Seen, Puzzle, LoadFirstState(&Search->Children, Puzzle));
}

// Tries every move in a batch of states, and lists the candidates. Returns true if a move wins.
static b32 MakeChildren(breadth_first *Search, u32 End, buffer *Solution) {
    const puzzle_rules Rules = *Search->Puzzle->Rules;
    struct puzzle_board *Board = Search->Puzzle->Start.Board;
    const u32 *Target = Search->Vicinity ? UnwonEndOf(Search->Vicinity) : NULL;
    u32 Count = 0, At = 0, Words = Search->Seen.Words;
    for (u32 Parent = Search->Next; Parent < End; Parent++) {
        const u32 *State = RecordAt(&Search->Seen, Parent), *Before = RecordAt(&Search->Seen, State[Words]);
        for (u32 Move = 0; Move < Rules.MoveCount; Move++, At += Words) {
            u32 *Child = Search->Children.Items + At;
            memcpy(Child, State, Words * sizeof(u32));
            play_outcome Outcome = Rules.Step(Board, (u8 *)Child, Move);
            if (Outcome == Play_Won ||
                (Target && Outcome == Play_Going && StatesMatch(Child, Target, Words))) {
                Solution->Size = 0;
                AppendMovesTo(Solution, Search->Puzzle, &Search->Seen, Parent, Child);
                AppendByte(Solution, Rules.Moves[Move].Letter);
                return true;
            }
            // Many moves change nothing, or undo the move before.
            if (Outcome == Play_Going && !StatesMatch(Child, State, Words) &&
                !StatesMatch(Child, Before, Words))
                Search->Candidates.Items[Count++] = (search_child){0, Parent, At};
        }
    }
    Search->Candidates.Count = Count;
    return false;
}

static b32 IsWorthKeeping(const breadth_first *Search, u32 Parent, const u32 *Child) {
    return Search->Vicinity ? AdmitToVicinity(Search->Vicinity, RecordAt(&Search->Seen, Parent), Child)
                            : !IsHopelessState(Search->Puzzle, Child);
}

// The whole batch is hashed first, so that the table's cache misses overlap. False at the limit of states.
static b32 AddNewChildren(breadth_first *Search, u32 MaxStates) {
    state_set *Seen = &Search->Seen;
    ForEach(search_child, Candidate, &Search->Candidates)
        Candidate->Hash = HashState(Seen, Search->Children.Items + Candidate->At);
    ForEach(const search_child, Candidate, &Search->Candidates) {
        const u32 *Child = Search->Children.Items + Candidate->At;
        u32 *Slot = FindStateSlot(Seen, Child, Candidate->Hash);
        if (*Slot || !IsWorthKeeping(Search, Candidate->Parent, Child))
            continue;
        if (Seen->Count >= MaxStates)
            return false;
        AddState(Seen, Slot, Child, Candidate->Hash, Candidate->Parent);
    }
    return true;
}

solver_status StepBreadthFirst(breadth_first *Search, search_room Room, buffer *Solution) {
    state_set *Seen = &Search->Seen;
    u32 End = Minimum(Search->Next + Room.Batch, Search->DepthEnd);
    u32 Extra = (End - Search->Next) * Search->Puzzle->Rules->MoveCount;
    if (StateSetBytes(Seen, Extra) > Room.Bytes)
        return Solver_OutOfMemory;
    if (!MakeRoomForStates(Seen, Extra))
        return Solver_Searching;
    ReserveItems(&Search->Children, Extra * Seen->Words);
    ReserveItems(&Search->Candidates, Extra);
    if (MakeChildren(Search, End, Solution))
        return Solver_Solved;
    if (!AddNewChildren(Search, Room.States))
        return Solver_OutOfStates;
    Search->Next = End;
    if (End == Search->DepthEnd) {
        Search->Depth++;
        Search->DepthEnd = Seen->Count;
    }
    return End == Seen->Count ? Solver_Unsolvable : Solver_Searching;
}
