#include "editor/playtest/advisor.h"

#include "platform/platform.h"

#define MAX_PROSPECTS 100000 // Besides those of the played moves. Past this, all is forgotten.
#define SHORTEST_SEARCH_SECONDS 0.0001
#define NO_QUESTION UINT32_MAX

// The first three prospects. A state's bytes do not say whether the game is over.
enum { Prospect_None, Prospect_Won, Prospect_Lost };

static prospect *ProspectOn(const advisor *Advisor, const move_trail *Trail, u32 Moves) {
    return &Advisor->Prospects.Items[Trail->Prospects.Items[Moves]];
}

// States may be large, so 128 bits of hash stand for one. Key is where the prospect is, or would be.
static u32 FindProspect(const advisor *Advisor, text State, play_outcome Outcome, u64 *Key) {
    if (Outcome != Play_Going)
        return Outcome == Play_Won ? Prospect_Won : Prospect_Lost;
    u64 Check = HashText(1, State);
    for (*Key = HashText(0, State);; ++*Key) {
        u32 Index = GetMapped(&Advisor->ProspectByHash, *Key);
        if (!Index || Advisor->Prospects.Items[Index].Check == Check)
            return Index;
    }
}

static u32 FindOrAddProspect(advisor *Advisor, text State, play_outcome Outcome) {
    u64 Key = 0;
    u32 Index = FindProspect(Advisor, State, Outcome, &Key);
    if (Index)
        return Index;
    SetMapped(&Advisor->ProspectByHash, Key, Advisor->Prospects.Count);
    PushItem(&Advisor->Prospects, (prospect){.Check = HashText(1, State)});
    return Advisor->Prospects.Count - 1;
}

static void BeginTrail(advisor *Advisor, move_trail *Trail, text State, play_outcome Outcome) {
    SetBuffer(&Trail->State, State);
    Trail->At = Trail->Prospects.Count = 0;
    PushItem(&Trail->Prospects, FindOrAddProspect(Advisor, State, Outcome));
}

static void FreeTrail(move_trail *Trail) {
    FreeBuffers(&Trail->Moves, &Trail->State);
    FreeItems(&Trail->Prospects);
}

static b32 IsTrailComplete(const move_trail *Trail) {
    return Trail->Prospects.Count > Trail->Moves.Size || *LastItem(&Trail->Prospects) <= Prospect_Lost;
}

// As on the timeline, a letter that the rules no longer know changes nothing.
static void StepAlongTrail(advisor *Advisor, move_trail *Trail) {
    const puzzle *Puzzle = &Advisor->Puzzle;
    u32 Move = FindMove(Puzzle->Rules, Trail->Moves.Data[Trail->At++]);
    play_outcome Outcome = Move < Puzzle->Rules->MoveCount
                               ? Puzzle->Rules->Step(Puzzle->Start.Board, (u8 *)Trail->State.Data, Move)
                               : Play_Going;
    if (Trail->At == Trail->Prospects.Count)
        PushItem(&Trail->Prospects, FindOrAddProspect(Advisor, BufferText(&Trail->State), Outcome));
}

static void RewindPlayedTrail(advisor *Advisor) {
    SetBuffer(&Advisor->Played.State, BufferText(&Advisor->FirstState));
    Advisor->Played.At = 0;
}

static void ForgetProspects(advisor *Advisor) {
    ForEach(move_trail, Solution, &Advisor->Solutions)
        FreeTrail(Solution);
    Advisor->Solutions.Count = Advisor->Prospects.Count = Advisor->Searched = 0;
    ClearMap(&Advisor->ProspectByHash);
    ClearMap(&Advisor->Offered);
    PushItem(&Advisor->Prospects, (prospect){0});
    PushItem(&Advisor->Prospects, (prospect){.CanWin = true, .IsFewest = true});
    PushItem(&Advisor->Prospects, (prospect){.CannotWin = true});
    BeginTrail(Advisor, &Advisor->Played, BufferText(&Advisor->FirstState), Advisor->FirstOutcome);
}

static text SearchedState(const advisor *Advisor) {
    return (text){(const char *)Advisor->Puzzle.Start.State, Advisor->Puzzle.Start.StateSize};
}

void StartAdvisor(advisor *Advisor, level *Level, play_outcome Outcome) {
    PreparePuzzle(&Advisor->Puzzle, Level);
    FreeLevel(Advisor->Level);
    Advisor->Level = Level;
    SetBuffer(&Advisor->FirstState, Advisor->Puzzle.Start.Fault ? Literal("") : SearchedState(Advisor));
    Advisor->FirstOutcome = Outcome;
    Advisor->Puzzle.Start.Outcome = Play_Going;
    Advisor->Played.Moves.Size = Advisor->Present = 0;
    ForgetProspects(Advisor);
}

void FreeAdvisor(advisor *Advisor) {
    ForEach(move_trail, Solution, &Advisor->Solutions)
        FreeTrail(Solution);
    FreeItems(&Advisor->Solutions);
    FreeTrail(&Advisor->Played);
    FreeItems(&Advisor->Prospects);
    FreeMap(&Advisor->ProspectByHash);
    FreeMap(&Advisor->Offered);
    FreeBuffers(&Advisor->FirstState, &Advisor->Scratch);
    FreeSolver(&Advisor->Solver);
    FreePuzzle(&Advisor->Puzzle);
    FreeLevel(Advisor->Level);
    *Advisor = (advisor){0};
}

b32 FollowMoves(advisor *Advisor, text Moves, u32 Present) {
    move_trail *Played = &Advisor->Played;
    if (Present == Advisor->Present && TextsMatch(Moves, BufferText(&Played->Moves)))
        return false;
    u32 Shared = 0;
    while (Shared < Minimum(Moves.Size, Played->Moves.Size) &&
           Moves.Data[Shared] == Played->Moves.Data[Shared])
        Shared++;
    SetBuffer(&Played->Moves, Moves);
    Played->Prospects.Count = Minimum(Played->Prospects.Count, Shared + 1);
    if (Played->At > Shared)
        RewindPlayedTrail(Advisor);
    Advisor->Present = Present;
    if (Advisor->Prospects.Count > MAX_PROSPECTS + Moves.Size)
        ForgetProspects(Advisor);
    return true;
}

static void QueueSolution(advisor *Advisor, text State, text Moves, solution_source Source) {
    move_trail Solution = {.Source = Source};
    AppendMoveLetters(&Solution.Moves, Advisor->Puzzle.Rules, Moves);
    BeginTrail(Advisor, &Solution, State, Play_Going);
    PushItem(&Advisor->Solutions, Solution);
}

b32 OfferSolution(advisor *Advisor, text Moves, solution_source Source) {
    if (!Moves.Size || Advisor->FirstOutcome != Play_Going ||
        !AddMapped(&Advisor->Offered, HashText(Source, Moves), 1))
        return false;
    QueueSolution(Advisor, BufferText(&Advisor->FirstState), Moves, Source);
    return true;
}

static void NoteWayToWin(prospect *From, char Move, const prospect *To) {
    if (!To->CanWin || (From->CanWin && From->MovesLeft <= To->MovesLeft + 1))
        return;
    From->CanWin = true;
    From->CannotWin = false; // The game's IsHopeless may be wrong, and a replay is not.
    From->NextMove = Move;
    From->MovesLeft = To->MovesLeft + 1;
    From->IsFewest = From->MovesLeft == 1;
}

// A win can be reached from all the states before one that can win, and from none after one that cannot.
static void SpreadAlongTrail(const advisor *Advisor, const move_trail *Trail) {
    for (u32 At = Trail->Prospects.Count - 1; At; At--)
        NoteWayToWin(ProspectOn(Advisor, Trail, At - 1), Trail->Moves.Data[At - 1],
                     ProspectOn(Advisor, Trail, At));
    for (u32 At = 1; At < Trail->Prospects.Count; At++)
        if (ProspectOn(Advisor, Trail, At - 1)->CannotWin && !ProspectOn(Advisor, Trail, At)->CanWin)
            ProspectOn(Advisor, Trail, At)->CannotWin = true;
}

b32 NoteUnsolvable(advisor *Advisor) {
    prospect *First = ProspectOn(Advisor, &Advisor->Played, 0);
    if (First->CanWin || First->CannotWin)
        return false;
    First->CannotWin = true;
    SpreadAlongTrail(Advisor, &Advisor->Played);
    return true;
}

void SearchAgain(advisor *Advisor) {
    Advisor->Searched = 0;
    ForEach(prospect, Prospect, &Advisor->Prospects)
        Prospect->IsSearched &= Prospect->CanWin;
}

static void LearnSolution(advisor *Advisor, const move_trail *Solution) {
    b32 Wins = *LastItem(&Solution->Prospects) == Prospect_Won;
    SpreadAlongTrail(Advisor, Solution);
    ProspectOn(Advisor, Solution, 0)->IsSearched |=
        Solution->EndsSearch && (!Wins || Solution->Source != Source_Guess);
    for (u32 At = 0; Wins && At < Solution->Prospects.Count; At++) {
        ProspectOn(Advisor, Solution, At)->IsFewest |= Solution->Source == Source_Fewest;
        ProspectOn(Advisor, Solution, At)->IsSearched |= At && Solution->Source != Source_Guess;
    }
    SpreadAlongTrail(Advisor, &Advisor->Played);
}

// Replays one move. False if there is none left.
static b32 ReplayNextMove(advisor *Advisor) {
    if (!IsTrailComplete(&Advisor->Played)) {
        StepAlongTrail(Advisor, &Advisor->Played);
        if (IsTrailComplete(&Advisor->Played))
            SpreadAlongTrail(Advisor, &Advisor->Played);
        return true;
    }
    if (!Advisor->Solutions.Count)
        return false;
    move_trail *Solution = LastItem(&Advisor->Solutions);
    if (IsTrailComplete(Solution)) {
        LearnSolution(Advisor, Solution);
        FreeTrail(Solution);
        Advisor->Solutions.Count--;
    } else {
        StepAlongTrail(Advisor, Solution);
    }
    return true;
}

prospect PresentProspect(const advisor *Advisor) {
    b32 IsReached = Advisor->Present < Advisor->Played.Prospects.Count;
    return IsReached ? *ProspectOn(Advisor, &Advisor->Played, Advisor->Present) : (prospect){0};
}

losing_move FindLosingMove(const advisor *Advisor) {
    losing_move Losing = {0};
    for (; Losing.Move < Advisor->Played.Prospects.Count; Losing.Move++) {
        const prospect *Prospect = ProspectOn(Advisor, &Advisor->Played, Losing.Move);
        Losing.Earliest = Prospect->CanWin ? Losing.Move + 1 : Losing.Earliest;
        Losing.IsKnown = Prospect->CannotWin;
        if (Losing.IsKnown)
            return Losing;
    }
    return (losing_move){0};
}

b32 HasStrayed(const advisor *Advisor, text State, play_outcome Outcome) {
    const move_trail *Played = &Advisor->Played;
    if (Advisor->Present >= Played->Prospects.Count)
        return IsTrailComplete(Played);
    return Played->Prospects.Items[Advisor->Present] != FindProspect(Advisor, State, Outcome, &(u64){0});
}

// After how many moves comes the state to search next: the present, and then one that halves the moves that
// may have lost the game. If that search gave up, the last of them may still be cleared or blamed.
static u32 ChooseQuestion(const advisor *Advisor) {
    const move_trail *Played = &Advisor->Played;
    prospect Present = PresentProspect(Advisor);
    if (Advisor->Present < Played->Prospects.Count && !Present.IsFewest && !Present.CannotWin &&
        !Present.IsSearched)
        return Advisor->Present;
    losing_move Losing = FindLosingMove(Advisor);
    if (Losing.Earliest == Losing.Move)
        return NO_QUESTION;
    u32 Middle = (Losing.Earliest + Losing.Move - 1) / 2;
    if (!ProspectOn(Advisor, Played, Middle)->IsSearched)
        return Middle;
    return ProspectOn(Advisor, Played, Losing.Move - 1)->IsSearched ? NO_QUESTION : Losing.Move - 1;
}

// A move that leads to a state that can win gives an answer at once, which the search may then shorten.
static void LookOneMoveAhead(advisor *Advisor, prospect *From) {
    const puzzle *Puzzle = &Advisor->Puzzle;
    for (u32 Move = 0; Move < Puzzle->Rules->MoveCount; Move++) {
        SetBuffer(&Advisor->Scratch, SearchedState(Advisor));
        play_outcome Outcome = Puzzle->Rules->Step(Puzzle->Start.Board, (u8 *)Advisor->Scratch.Data, Move);
        u32 To = FindProspect(Advisor, BufferText(&Advisor->Scratch), Outcome, &(u64){0});
        NoteWayToWin(From, Puzzle->Rules->Moves[Move].Letter, &Advisor->Prospects.Items[To]);
    }
    SpreadAlongTrail(Advisor, &Advisor->Played);
}

// Only the present needs a number of moves. For the others, any solution is an answer.
static void AskQuestion(advisor *Advisor) {
    const move_trail *Played = &Advisor->Played;
    solver_aim Aim = Played->At == Advisor->Present ? Seek_FewestOrAny : Seek_Any;
    memcpy(Advisor->Puzzle.Start.State, Played->State.Data, Played->State.Size);
    Advisor->Searched = Played->Prospects.Items[Played->At];
    Advisor->LearnedMoves = 0;
    LookOneMoveAhead(Advisor, &Advisor->Prospects.Items[Advisor->Searched]);
    StartSolver(&Advisor->Solver, &Advisor->Puzzle, (solver_task){Aim, .Limits = Advisor->Limits});
}

static void SearchForAnswer(advisor *Advisor, r64 Seconds) {
    const solver *Solver = &Advisor->Solver;
    b32 GoesOn = RunSolver(&Advisor->Solver, Seconds);
    if (Solver->HasSolution && (!GoesOn || Solver->Solution.Size != Advisor->LearnedMoves)) {
        Advisor->LearnedMoves = Solver->Solution.Size;
        solution_source Source = Solver->Task.Aim == Seek_Any ? Source_Guess : Source_Search;
        QueueSolution(Advisor, SearchedState(Advisor), BufferText(&Solver->Solution),
                      Solver->IsFewest ? Source_Fewest : Source);
    }
    if (GoesOn)
        return;
    prospect *Searched = &Advisor->Prospects.Items[Advisor->Searched];
    // One that has a solution waits for its replay, so that it never looks as if the search gave up.
    Searched->IsSearched = !Solver->HasSolution;
    if (Solver->HasSolution)
        LastItem(&Advisor->Solutions)->EndsSearch = true;
    Searched->CannotWin |= Solver->Status == Solver_Unsolvable && !Searched->CanWin;
    Advisor->Searched = 0;
    SpreadAlongTrail(Advisor, &Advisor->Played);
}

// Does the next piece of work, and stops at End if that is a long one. False if there is none.
static b32 WorkTowardsAnswer(advisor *Advisor, r64 End) {
    move_trail *Played = &Advisor->Played;
    if (ReplayNextMove(Advisor))
        return true;
    u32 Question = ChooseQuestion(Advisor);
    if (Question == NO_QUESTION) {
        Advisor->Searched = 0;
        return false;
    }
    if (Played->Prospects.Items[Question] == Advisor->Searched) {
        SearchForAnswer(Advisor, Maximum(End - Platform()->Seconds(), SHORTEST_SEARCH_SECONDS));
    } else if (Played->At == Question) {
        AskQuestion(Advisor);
    } else if (Played->At > Question) {
        RewindPlayedTrail(Advisor);
    } else {
        do
            StepAlongTrail(Advisor, Played);
        while (Played->At < Question && Platform()->Seconds() < End);
    }
    return true;
}

b32 RunAdvisor(advisor *Advisor, r64 Seconds) {
    r64 End = Platform()->Seconds() + Seconds;
    while (WorkTowardsAnswer(Advisor, End))
        if (Platform()->Seconds() >= End)
            return true;
    return false;
}

b32 TrimAdvisor(advisor *Advisor) {
    Advisor->Searched = 0;
    return TrimSolver(&Advisor->Solver);
}
