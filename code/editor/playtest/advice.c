#include "editor/playtest/advice.h"

#include "format/io/saving.h"

#define LEAST_ADVICE_BYTES (32 << 20)

void InitAdvice(advice *Advice, play_mode *Play, const solving *Solving) {
    *Advice = (advice){.Play = Play, .Solving = Solving};
    RememberFlag(&Play->Gui->Workspace, Literal("hide-advice"), &Advice->IsOff);
}

void FreeAdvice(advice *Advice) {
    FreeAdvisor(&Advice->Advisor);
    FreeBuffer(&Advice->Bytes);
}

static const playtest *AdvisedPlaytest(const advice *Advice) {
    return &Advice->Play->Session.Playtest;
}

const char *FaultOfPlay(const advice *Advice) {
    if (!IsPlaying(Advice->Play->Board))
        return NULL;
    if (AdvisedPlaytest(Advice)->Fault.Text[0])
        return AdvisedPlaytest(Advice)->Fault.Text;
    return Advice->State == Advice_Following ? Advice->Advisor.Puzzle.Start.Fault : NULL;
}

b32 IsAdvising(const advice *Advice) {
    const puzzle_start *Start = &Advice->Advisor.Puzzle.Start;
    return Advice->State == Advice_Following && IsPlaying(Advice->Play->Board) &&
           !Advice->Play->Board->PlayCopy->History.Open.Size && !AdvisedPlaytest(Advice)->Fault.Text[0] &&
           !Start->Fault && !Start->HasNoObjective;
}

static u64 HashWholeLevel(advice *Advice, const level *Level) {
    Advice->Bytes.Size = 0;
    b32 ReadsArt = AdvisedPlaytest(Advice)->Puzzle.ReadsArt;
    (ReadsArt ? EncodeSnapshot : EncodeWithoutTiles)(Level, &Advice->Bytes);
    return HashText(0, BufferText(&Advice->Bytes));
}

// If the advisor has that level already, as after a restart, it keeps what it knows.
static void AdviseFromMoment(advice *Advice, u32 Moment) {
    level *Level = CopyLevelAtMoment(AdvisedPlaytest(Advice), Moment);
    play_outcome Outcome = AdvisedPlaytest(Advice)->Moments.Items[Moment].Outcome;
    u64 Hash = HashWholeLevel(Advice, Level);
    if (Advice->Advisor.Level && Hash == Advice->FirstHash && Outcome == Advice->Advisor.FirstOutcome)
        FreeLevel(Level);
    else
        StartAdvisor(&Advice->Advisor, Level, Outcome);
    Advice->State = Advice_Following;
    Advice->FirstMoment = Moment;
    Advice->FirstHash = Hash;
}

static void AdviseFromLatestEdit(advice *Advice) {
    u32 Moment = PresentMoment(AdvisedPlaytest(Advice));
    while (Moment && !AdvisedPlaytest(Advice)->Moments.Items[Moment].IsEdited)
        Moment--;
    AdviseFromMoment(Advice, Moment);
}

// The editing solver's proofs hold only if the advisor has the very same level. A solution is replayed
// anyway.
static b32 OfferKnownSolutions(advice *Advice) {
    advisor *Advisor = &Advice->Advisor;
    const solving *Solving = Advice->Solving;
    const document *Design = OpenDocument(Advice->Play->Board);
    b32 IsNew = OfferSolution(Advisor, StoredSolution(Advisor->Level), Source_Guess);
    if (!Solving->HasFound && !IsKnownUnsolvable(Solving))
        return IsNew;
    if (IsStale(Design, &Advice->DesignAt, 0))
        Advice->DesignHash = HashWholeLevel(Advice, Design->Level);
    b32 IsDesign = Advice->DesignHash == Advice->FirstHash;
    if (Solving->HasFound) {
        solution_source Source = Solving->IsFewest ? Source_Fewest : Source_Search;
        IsNew |= OfferSolution(Advisor, BufferText(&Solving->Found), IsDesign ? Source : Source_Guess);
    }
    return (IsDesign && IsKnownUnsolvable(Solving) && NoteUnsolvable(Advisor)) || IsNew;
}

// True if the present, or the moves around it, have changed.
static b32 FollowTimeline(advice *Advice) {
    const playtest *Playtest = AdvisedPlaytest(Advice);
    Advice->Bytes.Size = 0;
    AppendRecordedMoves(&Advice->Bytes, Playtest, Advice->FirstMoment);
    const play_session *Session = &Advice->Play->Session;
    u32 First = Session->Journey.Start + Playtest->Forgotten + Advice->FirstMoment;
    ForEach(const door_mark, Door, &Session->Journey.Doors) // The moves past a door are another level's.
        if (Door->Moment > SessionMoment(Session))
            Advice->Bytes.Size = Minimum(Advice->Bytes.Size, Door->Moment - First);
    return FollowMoves(&Advice->Advisor, BufferText(&Advice->Bytes),
                       PresentMoment(Playtest) - Advice->FirstMoment);
}

// A search of the editing solver waits for the advice, and keeps its memory. The two share one limit.
static solver_limits LimitsOfAdvice(const advice *Advice) {
    solver_limits Limits = Advice->TriesHarder ? DEFAULT_SOLVER_LIMITS : UNASKED_SOLVER_LIMITS;
    if (IsSearching(Advice->Solving))
        Limits.Bytes -= Minimum(Advice->Solving->Solver.Bytes, Limits.Bytes - LEAST_ADVICE_BYTES);
    return Limits;
}

// Moves that were made under other rules may no longer lead to the present. The advisor then starts where the
// played puzzle did.
static void ThinkForASlice(advice *Advice) {
    const playtest *Playtest = AdvisedPlaytest(Advice);
    Advice->Advisor.Limits = LimitsOfAdvice(Advice);
    Advice->IsThinking = RunAdvisor(&Advice->Advisor, SOLVER_SLICE_SECONDS);
    if (Advice->FirstMoment < Playtest->PreparedMoment &&
        HasStrayed(&Advice->Advisor, PresentState(Playtest), PresentOutcome(Playtest))) {
        AdviseFromMoment(Advice, Playtest->PreparedMoment);
        FollowTimeline(Advice);
        Advice->IsThinking = Advice->HasNews = true;
    }
}

// The first slice is run at once. It settles most states, which then never show "Thinking".
void RefreshAdvice(advice *Advice) {
    const board *Board = Advice->Play->Board;
    const playtest *Playtest = AdvisedPlaytest(Advice);
    if (!IsPlaying(Board) || !IsPuzzleGame(Board->Schema) || Advice->IsOff) {
        Advice->State = Advice_None;
        return;
    }
    u64 Reading = MixBits(MixBits(Board->PlayCopy->Serial) + Playtest->Preparations) + Playtest->Forgotten;
    b32 IsNew = Advice->State == Advice_None || Reading != Advice->Reading;
    if (Board->PlayCopy->History.Open.Size)
        return;
    if (IsNew) {
        Advice->Reading = Reading;
        Advice->State = Advice_NotAsked;
        if (CountBoardRows(ShownLevel(Board)) <= MAX_ROWS_READ_UNASKED)
            AdviseFromLatestEdit(Advice);
    }
    if (IsAdvising(Advice))
        IsNew |= FollowTimeline(Advice);
    if (IsNew)
        Advice->WantsHint = Advice->TriesHarder = false;
    if (IsAdvising(Advice) && (OfferKnownSolutions(Advice) || IsNew))
        ThinkForASlice(Advice);
}

static b32 IsSameAdvice(prospect A, prospect B, losing_move LosingA, losing_move LosingB) {
    return A.MovesLeft == B.MovesLeft && A.IsFewest == B.IsFewest && A.CannotWin == B.CannotWin &&
           A.IsSearched == B.IsSearched && LosingA.IsKnown == LosingB.IsKnown &&
           LosingA.Move == LosingB.Move && LosingA.Earliest == LosingB.Earliest;
}

b32 WorkOnAdvice(advice *Advice) {
    advisor *Advisor = &Advice->Advisor;
    if (IsAdvising(Advice) && Advice->IsThinking) {
        prospect Before = PresentProspect(Advisor);
        losing_move Losing = FindLosingMove(Advisor);
        ThinkForASlice(Advice);
        Advice->HasNews |= !Advice->IsThinking ||
                           !IsSameAdvice(Before, PresentProspect(Advisor), Losing, FindLosingMove(Advisor));
        return true;
    }
    if (TrimAdvisor(Advisor))
        return true;
    if (Advice->State != Advice_Following)
        FreeAdvice(Advice);
    return false;
}

b32 CanThinkHarder(const advice *Advice) {
    if (!IsAdvising(Advice))
        return Advice->State == Advice_NotAsked;
    prospect Present = PresentProspect(&Advice->Advisor);
    losing_move Losing = FindLosingMove(&Advice->Advisor);
    return !Advice->IsThinking && !Advice->TriesHarder &&
           (!(Present.CanWin || Present.CannotWin) || Losing.Earliest < Losing.Move);
}

static void ThinkHarder(advice *Advice) {
    Advice->TriesHarder = Advice->State == Advice_Following;
    if (Advice->TriesHarder)
        SearchAgain(&Advice->Advisor);
    else
        AdviseFromLatestEdit(Advice);
    if (IsAdvising(Advice))
        FollowTimeline(Advice);
    Advice->IsThinking = true;
}

u32 LosingMoment(const advice *Advice) {
    u32 Move = IsAdvising(Advice) ? FindLosingMove(&Advice->Advisor).Move : 0;
    return Move ? Advice->FirstMoment + Move : 0;
}

static b32 CanAskForHint(const advice *Advice) {
    prospect Present = PresentProspect(&Advice->Advisor);
    b32 MayWin = IsAdvising(Advice) && (Present.CanWin || (!Present.CannotWin && Advice->IsThinking));
    return IsPlaying(Advice->Play->Board) && CanGoOn(AdvisedPlaytest(Advice)) &&
           (MayWin || Advice->State == Advice_NotAsked);
}

#define IsAdviceCommand(...) \
    IsCommand(Commands, __VA_ARGS__, .IsUnavailable = !IsPuzzleGame(Advice->Play->Board->Schema))

void DeclareAdviceCommands(commands *Commands, advice *Advice) {
    u32 Losing = LosingMoment(Advice);
    if (IsAdviceCommand("Toggle: Advice", "Game", NULL, "Advice During Play",
                        "Say whether the game can still be won", InPlay_Continues, .IsOn = !Advice->IsOff,
                        .StartsSection = true))
        Advice->IsOff = !Advice->IsOff;
    if (IsAdviceCommand("Play: Hint", "Play", "h", "Hint", "Show the next move towards a win", InPlay_Only,
                        .IsDisabled = !CanAskForHint(Advice), .Symbol = Symbol_Solve)) {
        if (Advice->State == Advice_NotAsked)
            ThinkHarder(Advice);
        Advice->WantsHint = !Advice->WantsHint;
    }
    if (IsAdviceCommand("Play: Before Losing Move", "Play", "u", "Back to Before the Losing Move",
                        "Go to just before the move that lost the game", InPlay_Only,
                        .IsDisabled = !Losing || Losing - 1 == PresentMoment(AdvisedPlaytest(Advice))))
        GoToMoment(Advice->Play, Losing - 1);
    if (IsAdviceCommand("Play: Think", "Play", NULL, "Search for a Win From Here",
                        "Search for a win from the present state", InPlay_Only,
                        .IsDisabled = !CanThinkHarder(Advice)))
        ThinkHarder(Advice);
}
