#include "solver/search.h"

u32 *LoadFirstState(u32_array *Words, const puzzle *Puzzle) {
    ReserveItems(Words, StateWords(Puzzle));
    Words->Items[StateWords(Puzzle) - 1] = 0;
    return memcpy(Words->Items, Puzzle->Start.State, Puzzle->Start.StateSize);
}

void BeginStateSet(state_set *Set, const puzzle *Puzzle, const u32 *First) {
    EmptyStateSet(Set, Puzzle->Start.StateSize);
    while (!MakeRoomForStates(Set, 1))
        continue;
    AddNewState(Set, First, 0);
}

// Moves are not stored. Each is found again, by trying them all on the parent.
static u32 MoveThatLedTo(const puzzle *Puzzle, const state_set *Set, u32 Index, u32 *Child) {
    u32 Move = 0;
    for (; Move + 1 < Puzzle->Rules->MoveCount; Move++) {
        memcpy(Child, RecordAt(Set, ParentOfState(Set, Index)), Set->Words * sizeof(u32));
        if (Puzzle->Rules->Step(Puzzle->Start.Board, (u8 *)Child, Move) == Play_Going &&
            StatesMatch(Child, RecordAt(Set, Index), Set->Words))
            break;
    }
    return Move;
}

void AppendMovesTo(buffer *Moves, const puzzle *Puzzle, const state_set *Set, u32 Index, u32 *Scratch) {
    size_t Left = 0;
    for (u32 Ancestor = Index; Ancestor; Ancestor = ParentOfState(Set, Ancestor))
        Left++;
    char *Letters = ReserveBytes(Moves, Left);
    Moves->Size += Left;
    for (; Left; Index = ParentOfState(Set, Index))
        Letters[--Left] = Puzzle->Rules->Moves[MoveThatLedTo(Puzzle, Set, Index, Scratch)].Letter;
}
