#include "analysis/winnable.h"

// A state's mark is one of the verdicts, or MARK_ON_STACK plus its place, or else still its parent's index.
#define MARK_ON_STACK 0x80000000U
#define MARK_UNWINNABLE 0xFFFFFFFEU
#define MARK_WINNABLE 0xFFFFFFFFU

typedef enum {
    StackWord_State,
    StackWord_NextMove,
    StackWord_Caller, // The place of the state from which it was entered.
    StackWord_Lowest, // The lowest place that it is known to lead to.
    StackWord_Count,
} stack_word;

static u32 *WinnableMark(const survey *Survey, u32 State) {
    const state_set *Going = &Survey->Seen[Play_Going];
    return RecordAt(Going, State) + Going->Words;
}

static u32 *StackWordAt(const winnable_search *Search, u32 Place, stack_word Word) {
    return WordAt(&Search->Stack, (u64)Place * StackWord_Count + Word);
}

static void EnterUndecidedState(winnable_search *Search, survey *Survey, u32 State) {
    u32 Place = (u32)(Search->Stack.Count / StackWord_Count);
    PushWord(&Search->Stack, State);
    PushWord(&Search->Stack, 0);
    PushWord(&Search->Stack, Search->Current);
    PushWord(&Search->Stack, Place);
    *WinnableMark(Survey, State) = MARK_ON_STACK + Place;
    Search->Current = Place;
}

static void NoteWayDownTheStack(winnable_search *Search, u32 Place) {
    u32 *Lowest = StackWordAt(Search, Search->Current, StackWord_Lowest);
    *Lowest = Minimum(*Lowest, Place);
}

// No move of the current state is known to lead to a win.
static void LeaveCurrentState(winnable_search *Search) {
    u32 Place = Search->Current, Lowest = *StackWordAt(Search, Place, StackWord_Lowest);
    Search->Current = *StackWordAt(Search, Place, StackWord_Caller);
    if (Lowest < Place) {
        NoteWayDownTheStack(Search, Lowest);
    } else {
        Search->Deciding = MARK_UNWINNABLE;
        Search->DecideFrom = Place;
    }
}

static void TryMoveTowardsWin(winnable_search *Search, survey *Survey, u32 Move) {
    const state_set *Going = &Survey->Seen[Play_Going];
    u32 From = *StackWordAt(Search, Search->Current, StackWord_State), *Child = Survey->Children.Items;
    play_outcome Outcome = StepFromState(Survey, From, Move, Child);
    u32 Found = 0; // Its index plus one. A state that the survey left out is hopeless.
    if (Outcome == Play_Going && !StatesMatch(Child, RecordAt(Going, From), Going->Words))
        Found = FindState(Going, Child);
    u32 Mark = Found ? *WinnableMark(Survey, Found - 1) : MARK_UNWINNABLE;
    if (Outcome == Play_Won || Mark == MARK_WINNABLE) {
        Search->Deciding = MARK_WINNABLE;
        Search->DecideFrom = 0;
    } else if (Mark < MARK_ON_STACK) {
        EnterUndecidedState(Search, Survey, Found - 1);
    } else if (Mark != MARK_UNWINNABLE) {
        NoteWayDownTheStack(Search, Mark - MARK_ON_STACK);
    }
}

static void DecideTopOfStack(winnable_search *Search, survey *Survey) {
    u32 Place = (u32)(Search->Stack.Count / StackWord_Count) - 1;
    *WinnableMark(Survey, *StackWordAt(Search, Place, StackWord_State)) = Search->Deciding;
    Search->Stack.Count -= StackWord_Count;
    if (Place == Search->DecideFrom)
        Search->Deciding = 0;
}

winnable_verdict JudgeWinnable(winnable_search *Search, survey *Survey, u32 State) {
    if (Search->Deciding) {
        DecideTopOfStack(Search, Survey);
    } else if (Search->Stack.Count) {
        u32 Move = (*StackWordAt(Search, Search->Current, StackWord_NextMove))++;
        if (Move < Survey->Puzzle->Rules->MoveCount)
            TryMoveTowardsWin(Search, Survey, Move);
        else
            LeaveCurrentState(Search);
    } else if (*WinnableMark(Survey, State) < MARK_ON_STACK) {
        EnterUndecidedState(Search, Survey, State);
    } else {
        return *WinnableMark(Survey, State) == MARK_WINNABLE ? Winnable_Yes : Winnable_No;
    }
    return Winnable_NotYetKnown;
}
