#include "solver/walk.h"

void StartWalk(walk *Walk, const u32 *First) {
    BeginStateSet(&Walk->States, Walk->Puzzle, First);
    ReserveItems(&Walk->Children, MovesInWalk(Walk) * Walk->States.Words);
    ReserveItems(&Walk->Exits, MovesInWalk(Walk));
    Walk->Next = 0;
}

static play_outcome StepInWalk(const walk *Walk, u32 *State, u32 Move) {
    const puzzle *Puzzle = Walk->Puzzle;
    if (!Walk->IsBackward)
        return Puzzle->Rules->Step(Puzzle->Start.Board, (u8 *)State, Move);
    Puzzle->Hints->StepBack(Puzzle->Start.Board, (u8 *)State, Move);
    return Play_Going;
}

const u32 *ContinueWalk(walk *Walk) {
    state_set *States = &Walk->States;
    u32 Words = States->Words, MoveCount = MovesInWalk(Walk), *Child = Walk->Children.Items;
    if (!MakeRoomForStates(States, MoveCount))
        return NULL;
    const u32 *State = RecordAt(States, Walk->Next), *Parent = RecordAt(States, State[Words]);
    Walk->Exits.Count = 0;
    for (u32 Move = 0; Move < MoveCount; Move++, Child += Words) {
        memcpy(Child, State, Words * sizeof(u32));
        play_outcome Outcome = StepInWalk(Walk, Child, Move);
        if (Outcome != Play_Won &&
            (Outcome != Play_Going || StatesMatch(Child, State, Words) || StatesMatch(Child, Parent, Words)))
            continue;
        if (Outcome == Play_Going && ((Walk->StartsWithPush && !Walk->Next) ||
                                      OnlyWalksBetween(Walk->Puzzle, Walk->IsBackward ? Child : State,
                                                       Walk->IsBackward ? State : Child)))
            AddNewState(States, Child, Walk->Next);
        else
            Walk->Exits.Items[Walk->Exits.Count++] = (walk_exit){Child, Move, Outcome == Play_Won};
    }
    Walk->Next++;
    return State;
}

void FreeWalk(walk *Walk) {
    FreeStateSet(&Walk->States);
    FreeItems(&Walk->Exits);
    FreeItems(&Walk->Children);
}
