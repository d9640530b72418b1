#include "editor/world/verdicts.h"

#include "editor/files/thumbnails.h"

#define SECONDS_BETWEEN_SWEEPS 1

static level_verdict *FindLevelVerdict(const verdicts *Verdicts, const world_entry *Entry) {
    u32 Number = GetMapped(&Verdicts->LevelByPath, HashText(0, TextOf(Entry->Path)));
    return Number ? &Verdicts->Levels.Items[Number - 1] : NULL;
}

static level_verdict *RequireLevelVerdict(verdicts *Verdicts, const world_entry *Entry) {
    if (AddMapped(&Verdicts->LevelByPath, HashText(0, TextOf(Entry->Path)), Verdicts->Levels.Count + 1))
        PushItem(&Verdicts->Levels, (level_verdict){0});
    return FindLevelVerdict(Verdicts, Entry);
}

puzzle_verdict VerdictOf(const verdicts *Verdicts, const world_entry *Entry) {
    const level_verdict *Known = FindLevelVerdict(Verdicts, Entry);
    return Known ? Known->Verdict : (puzzle_verdict){0};
}

b32 AreVerdictsPaused(const verdicts *Verdicts) {
    return Verdicts->Solving->WaitsToBeAsked && !Verdicts->WasAsked;
}

void SweepVerdicts(verdicts *Verdicts, const world *World, u32 First, b32 IsUrgent) {
    r64 Now = Verdicts->Solving->Board->Gui->UI.Now;
    if (!IsUrgent && (Verdicts->LeftInSweep || Now < Verdicts->SweepAt))
        return;
    Verdicts->NextInSweep = First;
    Verdicts->LeftInSweep = World->Levels.Count;
    Verdicts->SweepAt = Now + SECONDS_BETWEEN_SWEEPS;
}

// Levels that are copies of each other have one key, and share a search.
static void SettleVerdict(verdicts *Verdicts, u64 Key, puzzle_verdict Verdict) {
    CacheVerdict(&Verdicts->Cache, Key, Verdict);
    ForEach(level_verdict, Level, &Verdicts->Levels)
        if (Level->Key == Key)
            *Level = (level_verdict){Level->Version, Key, Verdict, .UsesTilesets = Level->UsesTilesets};
    Verdicts->HasNews = true;
}

static void StartVerdictSearch(verdicts *Verdicts, level *Level, u64 Key) {
    ForEach(const verdict_search, Search, &Verdicts->Searches)
        if (Search->Key == Key)
            return;
    puzzle *Puzzle = &Verdicts->Puzzle;
    PreparePuzzle(Puzzle, Level);
    if (Puzzle->Start.Fault || Puzzle->Start.HasNoObjective) {
        SettleVerdict(Verdicts, Key,
                      (puzzle_verdict){.Kind = Puzzle->Start.HasNoObjective ? Verdict_NoObjective
                                                                            : Verdict_Unplayable});
        return;
    }
    puzzle_verdict Stored = {0};
    if (StoredSolution(Level).Size && CheckStoredSolution(Puzzle, Level, &(problem){""}))
        Stored = (puzzle_verdict){Verdict_AtMost, .Moves = Puzzle->Check.MoveCount};
    PushItem(&Verdicts->Searches, (verdict_search){Key, Stored});
    AddSearch(&Verdicts->Pool, Level, (solver_task){Seek_FewestOrAny, .Limits = Verdicts->Solving->Limits},
              Key);
    Verdicts->SearchCount++;
}

// Reads a level, and gives it the verdict that is cached. Without one, it is searched or becomes due.
static void ExamineLevel(verdicts *Verdicts, const world_entry *Entry, b32 MaySearch) {
    const document_list *Documents = Verdicts->Solving->Board->Documents;
    const document *Document = FindDocument(Documents, TextOf(Entry->Path));
    level_verdict *Known = RequireLevelVerdict(Verdicts, Entry);
    *Known = (level_verdict){VersionOfLevelAt(Documents, Entry->Path), .IgnoresCache = Known->IgnoresCache};
    peeked_level Peeked = Document ? (peeked_level){0} : PeekLevel(Documents->Schema, Entry->Path);
    level *Level = Document ? Document->Level : Peeked.Level;
    if (!Level || CountBoardRows(Level) > MAX_ROWS_READ_UNASKED) {
        Known->Verdict.Kind =
            Level || Peeked.State == Thumbnail_TooLarge ? Verdict_TooLarge : Verdict_Unreadable;
    } else {
        Known->Key = KeyOfVerdict(&Verdicts->Cache, Level);
        Known->UsesTilesets = CountRows(Level, ArtTable(Level->Schema, Art_Tilesets)) > 0;
        Known->Verdict =
            Known->IgnoresCache ? (puzzle_verdict){0} : FindCachedVerdict(&Verdicts->Cache, Known->Key);
        Known->IsDue = !Known->Verdict.Kind && !MaySearch;
        if (!Known->Verdict.Kind && MaySearch)
            StartVerdictSearch(Verdicts, Level, Known->Key);
    }
    Verdicts->HasDue |= Known->IsDue;
    Verdicts->HasNews = true;
    FreeLevel(Peeked.Level);
}

static void SweepNextLevel(verdicts *Verdicts, const world *World) {
    const world_entry *Entry = &World->Levels.Items[Verdicts->NextInSweep++ % World->Levels.Count];
    Verdicts->LeftInSweep--;
    const level_verdict *Known = FindLevelVerdict(Verdicts, Entry);
    if (!Known || Known->Version != VersionOfLevelAt(Verdicts->Solving->Board->Documents, Entry->Path))
        ExamineLevel(Verdicts, Entry, false);
    else
        Verdicts->HasDue |= Known->IsDue;
}

static void SearchNextDueLevel(verdicts *Verdicts, const world *World, u32 First) {
    for (u32 Step = 0; Step < World->Levels.Count; Step++) {
        const world_entry *Entry = &World->Levels.Items[(First + Step) % World->Levels.Count];
        const level_verdict *Known = FindLevelVerdict(Verdicts, Entry);
        if (Known && Known->IsDue) {
            ExamineLevel(Verdicts, Entry, true);
            return;
        }
    }
    Verdicts->HasDue = false;
}

// A stored solution that wins outweighs a search that found none, as it does in the status bar.
static puzzle_verdict VerdictOfSearch(search_result Result, puzzle_verdict Stored) {
    puzzle_verdict Found = {.Kind = Result.Status == Solver_Unsolvable ? Verdict_Unsolvable : Verdict_GaveUp};
    if (Result.HasSolution)
        Found = (puzzle_verdict){Result.IsFewest ? Verdict_Fewest : Verdict_AtMost,
                                 .Moves = (u32)Result.Solution.Size};
    if (Stored.Kind && (!Result.HasSolution || Stored.Moves < Found.Moves))
        Found = Stored;
    Found.States = Result.States;
    return Found;
}

static void TakeVerdicts(verdicts *Verdicts) {
    for (search_result Result; TakeSearchResult(&Verdicts->Pool, &Result);) {
        verdict_search *Search = Verdicts->Searches.Items;
        while (Search->Key != Result.Tag)
            Search++;
        SettleVerdict(Verdicts, Result.Tag, VerdictOfSearch(Result, Search->Fallback));
        *Search = *LastItem(&Verdicts->Searches);
        Verdicts->Searches.Count--;
    }
}

b32 WorkOnVerdicts(verdicts *Verdicts, const world *World, u32 First) {
    search_pool *Pool = &Verdicts->Pool;
    Verdicts->IsSweepsTurn = !Verdicts->IsSweepsTurn;
    for (r64 End = Platform()->Seconds() + SOLVER_SLICE_SECONDS; Platform()->Seconds() < End;) {
        b32 CanStart = Verdicts->HasDue && !AreVerdictsPaused(Verdicts) && HasRoomInPool(Pool);
        b32 CanSweep = Verdicts->LeftInSweep && World->Levels.Count;
        if (CanSweep && (Verdicts->IsSweepsTurn || !(CanStart || Pool->Unfinished))) {
            SweepNextLevel(Verdicts, World);
        } else if (CanStart) {
            SearchNextDueLevel(Verdicts, World, First);
        } else if (Pool->Unfinished) {
            RunSearchPool(Pool, End - Platform()->Seconds());
            TakeVerdicts(Verdicts);
        } else {
            Verdicts->WasAsked = false;
            CancelSearchPool(Pool);
            return TrimSearchPool(Pool);
        }
    }
    return true;
}

void SolveAgain(verdicts *Verdicts, const world_entry *Entry) {
    level_verdict *Known = RequireLevelVerdict(Verdicts, Entry);
    *Known = (level_verdict){Known->Version, .IsDue = true, .IgnoresCache = true};
    Verdicts->HasDue = Verdicts->WasAsked = true;
}

void StopVerdicts(verdicts *Verdicts) {
    CancelSearchPool(&Verdicts->Pool);
    Verdicts->Searches.Count = Verdicts->LeftInSweep = 0;
    Verdicts->HasDue = Verdicts->WasAsked = false;
    ForEach(level_verdict, Level, &Verdicts->Levels)
        if (!Level->Verdict.Kind || Level->UsesTilesets)
            Level->Version = 0;
}

void FreeVerdicts(verdicts *Verdicts) {
    FreeItems(&Verdicts->Levels);
    FreeMap(&Verdicts->LevelByPath);
    FreeVerdictCache(&Verdicts->Cache);
    FreeSearchPool(&Verdicts->Pool);
    FreeItems(&Verdicts->Searches);
    FreePuzzle(&Verdicts->Puzzle);
}

const char *DescribeLevelVerdict(const verdicts *Verdicts, puzzle_verdict Verdict) {
    static const char *const Words[] = {
        [Verdict_Unknown] = "Solving…",         [Verdict_Unsolvable] = "Unsolvable",
        [Verdict_GaveUp] = "Gave up",           [Verdict_Unplayable] = "Not playable",
        [Verdict_NoObjective] = "No objective", [Verdict_TooLarge] = "Too large to solve",
        [Verdict_Unreadable] = "Cannot be read"};
    if (IsSolvable(Verdict))
        return ScratchFormat(Verdicts->Solving->Board->Gui, "%s%u move%s",
                             Verdict.Kind == Verdict_AtMost ? "At most " : "", Verdict.Moves,
                             Plural(Verdict.Moves));
    return !Verdict.Kind && AreVerdictsPaused(Verdicts) ? "Solver not run" : Words[Verdict.Kind];
}

color ColorOfVerdict(const theme *Theme, puzzle_verdict Verdict) {
    return IsSolvable(Verdict)              ? Theme->Good
           : IsFaulty(Verdict)              ? Theme->Bad
           : Verdict.Kind == Verdict_GaveUp ? Theme->AccentText
                                            : Theme->DimText;
}
