// A trial applies its tweak, replays the solutions that are known, and searches only if those leave the
// answer open. The searches run in rounds. Each round gives them more time, so that slow ones cannot hold up
// the rest.
#include "analysis/trials.h"

#include "analysis/pool.h"
#include "level/access/validation.h"
#include "platform/platform.h"
#include "play/playtest.h"

#define FIRST_ROUND_SECONDS 0.01 // For each search.
#define ROUND_GROWTH 8
#define MAX_KNOWN_SOLUTIONS 16

typedef enum {
    Trial_Open, // It waits for a round, or is being tried.
    Trial_Kept,
    Trial_Rejected,
    Trial_Undecided,
} trial_status;

typedef struct {
    trial_status Status;
    text Winner; // A known solution that still wins after the tweak. Its Data is null if there is none.
} trial;

// The trial whose tweak is applied to the level, while the known solutions are replayed on it.
typedef struct {
    b32 IsActive;
    u32 Trial;
    u32 Known, Moves; // Which solution is being replayed, and how far it has come.
    play_outcome Outcome;
} trial_replay;

typedef struct trial_work {
    trials_purpose Purpose;
    solver_limits Limits;
    u32 Fewest;       // The moves that the level takes as it is.
    u32 Findings;     // How many faults the game's Validate finds in it.
    text_array Known; // Its solution, and then others of that length that the searches have found.

    tweak_list Tweaks;
    array_of(trial) List;  // One for each tweak.
    key_map TrialOfEntity; // From an ID to the index of the trial that removes it, plus one.
    u32 Next;              // The next trial of this round.
    r64 RoundSeconds;

    level_writer Writer; // Its level is the copy.
    history History;
    puzzle Puzzle;
    trial_replay Replay;
    search_pool Pool;
    u32_array IDs;
} trial_work;

static void ListTrials(trial_work *Work) {
    const level *Level = Work->Writer.Level;
    Work->Tweaks.Count = Work->List.Count = 0;
    ClearMap(&Work->TrialOfEntity);
    (Work->Purpose == Find_Harder ? ListEntityMoves : ListEntityRemovals)(Level, &Work->Tweaks);
    for (u32 Index = 0; Work->Purpose == Find_Unused && Index < Work->Tweaks.Count; Index++)
        SetMapped(&Work->TrialOfEntity, Work->Tweaks.Items[Index].ID, Index + 1);
    if (Work->Purpose != Find_UnusedEntities)
        ListChunkRemovals(Level, &Work->Tweaks);
    if (Work->Purpose == Find_Harder)
        ListChunkAdditions(Level, &Work->Tweaks);
    while (Work->List.Count < Work->Tweaks.Count)
        PushItem(&Work->List, (trial){0});
}

static u32 CountGameFindings(level *Level) {
    findings Findings = ValidateLevel(Level);
    u32 Count = Findings.Count;
    FreeFindings(&Findings);
    return Count;
}

void StartTrials(trials *Trials, const level *Level, trials_task Task) {
    trial_work *Work = Trials->Work ? Trials->Work : Allocate(trial_work, 1);
    CancelSearchPool(&Work->Pool);
    arena Arena = {0};
    text Solution = PushText(&Arena, Task.Solution); // It may be that of an earlier result.
    FreeArena(&Trials->Arena);
    FreeLevel(Work->Writer.Level);
    FreeWriter(&Work->Writer);
    Work->Writer = (level_writer){CopyLevelForPlay(Level), .History = &Work->History};
    Work->History.Open.Size = 0;
    Work->Purpose = Task.Purpose;
    Work->Limits = Task.Limits;
    Work->Fewest = (u32)Task.Solution.Size;
    Work->Findings = Task.Purpose == Find_Harder ? CountGameFindings(Work->Writer.Level) : 0;
    Work->Known.Count = Work->Next = 0;
    PushItem(&Work->Known, Solution);
    Work->RoundSeconds = FIRST_ROUND_SECONDS;
    Work->Replay.IsActive = false;
    ListTrials(Work);
    Trials->Results.Count = 0;
    *Trials = (trials){Trials->Results, Work->List.Count, .Arena = Arena, .Work = Work};
}

static void EndTrial(trials *Trials, u32 Index, trial_status Status) {
    Trials->Work->List.Items[Index].Status = Status;
    Trials->Done++;
    if (Status == Trial_Undecided) {
        Trials->Undecided++;
        Trials->UndecidedEntities += Trials->Work->Tweaks.Items[Index].Kind == Tweak_RemoveEntity;
    }
}

static b32 IsBetterResult(trial_result A, trial_result B) {
    return A.Solution.Size != B.Solution.Size ? A.Solution.Size > B.Solution.Size : A.Trial < B.Trial;
}

// Ends a trial whose fewest moves are proved.
static void JudgeTrial(trials *Trials, u32 Index, text Solution) {
    trial_work *Work = Trials->Work;
    b32 IsKept = Work->Purpose == Find_Harder ? Solution.Size > Work->Fewest : Solution.Size == Work->Fewest;
    EndTrial(Trials, Index, IsKept ? Trial_Kept : Trial_Rejected);
    if (!IsKept)
        return;
    trial_result Result = {Work->Tweaks.Items[Index], PushText(&Trials->Arena, Solution), Index};
    PushItem(&Trials->Results, Result);
    trial_result *At = LastItem(&Trials->Results);
    for (; At > Trials->Results.Items && IsBetterResult(Result, At[-1]); At--)
        At[0] = At[-1];
    *At = Result;
}

static void TakeTrialResult(trials *Trials, const search_result *Result) {
    trial_work *Work = Trials->Work;
    u32 Index = (u32)Result->Tag;
    text Winner = Work->List.Items[Index].Winner;
    b32 HasNoneInBound = Result->Status == Solver_TooLong || Result->Status == Solver_Unsolvable;
    if (Result->HasSolution && Result->IsFewest) {
        JudgeTrial(Trials, Index, Result->Solution);
        if (Result->Solution.Size == Work->Fewest && Work->Known.Count < MAX_KNOWN_SOLUTIONS)
            PushItem(&Work->Known, PushText(&Trials->Arena, Result->Solution));
    } else if (HasNoneInBound && Winner.Data) {
        JudgeTrial(Trials, Index, Winner);
    } else if (HasNoneInBound) {
        EndTrial(Trials, Index, Trial_Rejected);
    } else if (Result->Status != Solver_OutOfTime || Work->RoundSeconds >= Work->Limits.Seconds) {
        EndTrial(Trials, Index, Trial_Undecided);
    }
}

// Trial_Kept if a chunk may be tried without: nothing stands on it, or only entities that are proved unused.
// Trial_Open while one of them is still being tried, so that the chunk waits for the next round.
static trial_status JudgeEntitiesOnChunk(trial_work *Work, cell Cell) {
    trial_status Status = Trial_Kept;
    ListStandingOn(Work->Writer.Level, Cell, &Work->IDs);
    ForEach(const u32, ID, &Work->IDs) {
        u32 Number = GetMapped(&Work->TrialOfEntity, *ID);
        trial_status OfEntity = Number ? Work->List.Items[Number - 1].Status : Trial_Rejected;
        if (OfEntity == Trial_Rejected)
            return Trial_Rejected;
        if (Status == Trial_Kept || OfEntity == Trial_Open)
            Status = OfEntity;
    }
    return Status;
}

static void BeginKnownReplay(trial_work *Work, u32 Trial, u32 Known) {
    const puzzle_start *Start = &Work->Puzzle.Start;
    memcpy(Work->Puzzle.Replayed, Start->State, Start->StateSize);
    Work->Replay = (trial_replay){true, Trial, Known, .Outcome = Start->Outcome};
}

static void NameTweakForCrash(const level *Level, tweak Tweak) {
    buffer Words = {0};
    AppendTweak(&Words, Level, Tweak);
    SetProblem(Platform()->GameSubject, "the level after this edit: %s", BufferString(&Words));
    FreeBuffer(&Words);
}

static void BeginTrial(trials *Trials, u32 Index) {
    trial_work *Work = Trials->Work;
    tweak Tweak = Work->Tweaks.Items[Index];
    trial_status OnTop =
        Tweak.Kind == Tweak_RemoveChunk ? JudgeEntitiesOnChunk(Work, Tweak.Cell) : Trial_Kept;
    if (OnTop == Trial_Rejected || OnTop == Trial_Undecided)
        EndTrial(Trials, Index, OnTop);
    if (OnTop != Trial_Kept)
        return;
    NameTweakForCrash(Work->Writer.Level, Tweak);
    if (ApplyTweak(&Work->Writer, Tweak)) {
        PreparePuzzle(&Work->Puzzle, Work->Writer.Level);
        if (!Work->Puzzle.Start.Fault && !Work->Puzzle.Start.HasNoObjective) {
            BeginKnownReplay(Work, Index, 0);
            return;
        }
    }
    EndTrial(Trials, Index, Trial_Rejected);
    RevertOpenStep(&Work->History, Work->Writer.Level);
}

// Winner is the part of a known solution that has won. Its Data is null if none did.
static void DecideOrSearch(trials *Trials, u32 Index, text Winner) {
    trial_work *Work = Trials->Work;
    b32 IsHarder = Work->Purpose == Find_Harder;
    solver_task Task = {Seek_Fewest, Work->Limits,
                        .MaxMoves = IsHarder ? 0 : Work->Fewest - (Winner.Data != NULL)};
    Task.Limits.Seconds = Minimum(Work->RoundSeconds, Work->Limits.Seconds);
    Work->List.Items[Index].Winner = Winner;
    b32 IsRuledOut = IsHarder ? Winner.Data || CountGameFindings(Work->Writer.Level) > Work->Findings
                              : (Winner.Data ? Winner.Size < Work->Fewest : !Work->Fewest);
    if (IsRuledOut)
        EndTrial(Trials, Index, Trial_Rejected);
    else if (Winner.Data && Winner.Size <= 1) // The replay has shown that the level is not won any sooner.
        JudgeTrial(Trials, Index, Winner);
    else
        AddSearch(&Work->Pool, Work->Writer.Level, Task, Index);
    RevertOpenStep(&Work->History, Work->Writer.Level);
    Work->Replay.IsActive = false;
}

// Makes one move at most, so that slow rules cannot overrun a slice.
static void AdvanceKnownReplay(trials *Trials) {
    trial_work *Work = Trials->Work;
    trial_replay *Replay = &Work->Replay;
    const puzzle *Puzzle = &Work->Puzzle;
    text Known = Work->Known.Items[Replay->Known];
    if (Replay->Outcome == Play_Won) {
        DecideOrSearch(Trials, Replay->Trial, TextBefore(Known, Replay->Moves));
    } else if (Replay->Outcome == Play_Going && Replay->Moves < Known.Size) {
        u32 Move = FindMove(Puzzle->Rules, Known.Data[Replay->Moves++]);
        Replay->Outcome = Puzzle->Rules->Step(Puzzle->Start.Board, Puzzle->Replayed, Move);
    } else if (Replay->Known + 1 < Work->Known.Count) {
        BeginKnownReplay(Work, Replay->Trial, Replay->Known + 1);
    } else {
        DecideOrSearch(Trials, Replay->Trial, (text){0});
    }
}

// Does the next small piece of work. False if there is none until a search ends.
static b32 AdvanceTrials(trials *Trials) {
    trial_work *Work = Trials->Work;
    search_result Result;
    if (Work->Replay.IsActive) {
        AdvanceKnownReplay(Trials);
    } else if (Work->Pool.Unfinished && TakeSearchResult(&Work->Pool, &Result)) {
        TakeTrialResult(Trials, &Result);
    } else if (Work->Next < Work->List.Count && HasRoomInPool(&Work->Pool)) {
        if (Work->List.Items[Work->Next++].Status == Trial_Open)
            BeginTrial(Trials, Work->Next - 1);
    } else if (!Work->Pool.Unfinished) {
        Work->Next = 0;
        Work->RoundSeconds *= ROUND_GROWTH;
    } else {
        return false;
    }
    return true;
}

static void AbandonTrials(trials *Trials) {
    CancelSearchPool(&Trials->Work->Pool);
    for (u32 Index = 0; Trials->Done < Trials->Total; Index++)
        if (Trials->Work->List.Items[Index].Status == Trial_Open)
            EndTrial(Trials, Index, Trial_Undecided);
}

b32 RunTrials(trials *Trials, r64 Seconds) {
    trial_work *Work = Trials->Work;
    if (Trials->Done == Trials->Total)
        return false;
    r64 Start = Platform()->Seconds(), Spent = 0;
    Seconds = Minimum(Seconds, Work->Limits.Seconds - Trials->Seconds);
    do {
        if (!AdvanceTrials(Trials))
            RunSearchPool(&Work->Pool, Seconds - Spent);
        Spent = Platform()->Seconds() - Start;
    } while (Spent < Seconds && Trials->Done < Trials->Total);
    Trials->Seconds += Spent;
    if (Trials->Done == Trials->Total || Trials->Seconds >= Work->Limits.Seconds)
        AbandonTrials(Trials);
    return Trials->Done < Trials->Total;
}

static void FreeTrialWork(trial_work *Work) {
    FreeSearchPool(&Work->Pool);
    FreePuzzle(&Work->Puzzle);
    FreeHistory(&Work->History);
    FreeLevel(Work->Writer.Level);
    FreeWriter(&Work->Writer);
    FreeItems(&Work->Known);
    FreeItems(&Work->Tweaks);
    FreeItems(&Work->List);
    FreeItems(&Work->IDs);
    FreeMap(&Work->TrialOfEntity);
    Release(Work);
}

b32 TrimTrials(trials *Trials) {
    if (!Trials->Work)
        return false;
    AbandonTrials(Trials);
    if (TrimSearchPool(&Trials->Work->Pool))
        return true;
    FreeTrialWork(Trials->Work);
    Trials->Work = NULL;
    return false;
}

void FreeTrials(trials *Trials) {
    if (Trials->Work)
        FreeTrialWork(Trials->Work);
    FreeItems(&Trials->Results);
    FreeArena(&Trials->Arena);
    *Trials = (trials){0};
}
