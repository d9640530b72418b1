// How far a state is from a win: the pushes that are left, the targets that are still to be filled, and how
// many regions the blocks cut the floor into. Like hopeless.c, it assumes that every Door is open.
#include "game/hints.h"
#include "game/hopeless.h"
#include "game/rules.h"

#include <string.h>

#define NO_WAY UINT16_MAX
// In pushes.
#define COST_OF_NO_WAY 80
#define COST_OF_TARGET 8
#define COST_OF_REGION 4
#define MAX_REGIONS 63

// Sets Steps to how often a block must be pushed, or pulled, to get from one of the first Count spots of the
// queue to each spot. It heeds IsWall, but no other block.
static void MeasurePushes(const board *Board, u32 Count, b32 Pulls, u16 *Steps) {
    const hint_tables *Hints = Board->Hints;
    memset(Steps, UINT8_MAX, Board->SiteCount * sizeof(u16));
    for (u32 Index = 0; Index < Count; Index++)
        Steps[Hints->Queue[Index]] = 0;
    for (u32 Next = 0; Next < Count; Next++) {
        spot From = Hints->Queue[Next];
        for (way Way = 0; Way < Way_Count && !Hints->IsWall[From]; Way++) {
            spot To = Board->Sites[From].Next[Way];
            spot Player = Pulls ? Board->Sites[To].Next[Way] : Board->Sites[From].Next[Opposite(Way)];
            if (To && Player && !Hints->IsWall[Player] && Steps[To] == NO_WAY) {
                Steps[To] = (u16)(Steps[From] + (Steps[From] < NO_WAY - 1));
                Hints->Queue[Count++] = To;
            }
        }
    }
}

// Imagines every Goal filled. Those that a block could still be pushed onto lie least deep. It empties them,
// and goes on with the rest.
static void MeasureDepths(const board *Board, targets *Goals) {
    const hint_tables *Hints = Board->Hints;
    for (u32 Index = 0; Index < Goals->Count; Index++)
        Hints->IsWall[Goals->Spots[Index]] = true;
    for (u32 Emptied = 1; Emptied;) {
        u32 Count = Emptied = 0;
        for (spot Spot = 1; Spot < Board->SiteCount; Spot++)
            if (!Board->Sites[Spot].IsGoal && KindAt(Board, Goals->Sets, Spot) != NO_KIND)
                Hints->Queue[Count++] = Spot;
        MeasurePushes(Board, Count, false, Hints->Steps);
        for (const spot *Goal = Goals->Spots; Goal < Goals->Spots + Goals->Count; Goal++) {
            Goals->Depths[*Goal] = (u16)(Goals->Depths[*Goal] + Hints->IsWall[*Goal]);
            if (Hints->IsWall[*Goal] && Hints->Steps[*Goal] != NO_WAY) {
                Hints->IsWall[*Goal] = false;
                Emptied++;
            }
        }
    }
}

static void SortByDepth(targets *Targets) {
    for (u32 Sorted = 1; Sorted < Targets->Count; Sorted++) {
        spot *Place = Targets->Spots + Sorted, Spot = *Place;
        for (; Place > Targets->Spots && Targets->Depths[Place[-1]] < Targets->Depths[Spot]; Place--)
            *Place = Place[-1];
        *Place = Spot;
    }
}

// A block that cannot get to a target still counts as nearer the closer it stands, for the nearest attempt.
static void MeasureTargets(const board *Board, targets *Targets, b32 AreGoals) {
    memset(Board->Hints->IsWall, false, Board->SiteCount);
    for (u32 Index = 0; Index < Targets->Count; Index++) {
        const site *Target = &Board->Sites[Targets->Spots[Index]];
        u16 *Pushes = Targets->Pushes + (size_t)Index * Board->SiteCount;
        Targets->Accepts[Index] = AreGoals ? Target->Accepts : UINT8_MAX;
        Board->Hints->Queue[0] = Targets->Spots[Index];
        MeasurePushes(Board, 1, AreGoals, Pushes);
        for (spot Spot = 1; Spot < Board->SiteCount; Spot++)
            if (Pushes[Spot] == NO_WAY)
                Pushes[Spot] = (u16)(COST_OF_NO_WAY + CellsApart(Target->Cell, Board->Sites[Spot].Cell));
    }
    Targets->IsKnown = true;
}

// Expects IsWall to mark the blocks, and marks everything else too.
static u32 CountRegions(const board *Board) {
    u8 *IsMarked = Board->Hints->IsWall;
    spot *Stack = Board->Hints->Queue;
    u32 Regions = 0;
    IsMarked[0] = true;
    for (spot First = 1; First < Board->SiteCount; First++) {
        if (IsMarked[First] || !IsFloor(Board, First))
            continue;
        Regions++;
        IsMarked[Stack[0] = First] = true;
        for (u32 Count = 1; Count;) {
            const spot *Next = Board->Sites[Stack[--Count]].Next;
            for (way Way = 0; Way < Way_Count; Way++) {
                Stack[Count] = Next[Way];
                Count += !IsMarked[Next[Way]];
                IsMarked[Next[Way]] = true;
            }
        }
    }
    return Regions < MAX_REGIONS ? Regions : MAX_REGIONS;
}

// Lists the blocks in Loose, marks them in IsWall, and returns how many there are.
static u32 ListBlocks(const board *Board, const u8 *State) {
    const hint_tables *Hints = Board->Hints;
    u32 Count = 0;
    memset(Hints->IsWall, false, Board->SiteCount);
    for (u32 Byte = 0; Byte < Board->NumbersAt; Byte++)
        for (u32 Bit = 0; State[Byte] >> Bit; Bit++)
            if (State[Byte] >> Bit & 1)
                Hints->IsWall[Hints->Loose[Count++] = Byte % Board->SetSize * 8 + Bit] = true;
    return Count;
}

// Takes the block that is nearest to a target out of the first Count in Loose, and returns its pushes.
static u32 TakeNearestBlock(const board *Board, const targets *Targets, u32 Target, const u8 *State,
                            u32 *Count) {
    const u16 *Pushes = Targets->Pushes + (size_t)Target * Board->SiteCount;
    spot *Loose = Board->Hints->Loose;
    u32 Nearest = 0, Least = NO_WAY, Kinds = Targets->Accepts[Target];
    for (u32 Index = 0; Index < *Count; Index++) {
        if (Pushes[Loose[Index]] < Least &&
            (Kinds == UINT8_MAX || Kinds >> KindAt(Board, State, Loose[Index]) & 1)) {
            Nearest = Index;
            Least = Pushes[Loose[Index]];
        }
    }
    if (Least == NO_WAY)
        return COST_OF_NO_WAY;
    Loose[Nearest] = Loose[--*Count];
    return Least;
}

// A target counts as filled only if all that lie deeper are. The filled ones get their blocks first.
static tabula_puzzle_estimate EstimateTo(const board *Board, const targets *Targets, const u8 *State) {
    u32 Count = ListBlocks(Board, State), Left = 0, OpenDepth = 0, Pushes = 0;
    u16 *IsFilled = Board->Hints->Steps;
    for (u32 Index = 0; Index < Targets->Count; Index++) {
        spot Spot = Targets->Spots[Index];
        IsFilled[Index] =
            Targets->Accepts[Index] >> KindAt(Board, State, Spot) & 1 && Targets->Depths[Spot] >= OpenDepth;
        if (IsFilled[Index])
            TakeNearestBlock(Board, Targets, Index, State, &Count);
        else if (!Left++)
            OpenDepth = Targets->Depths[Spot];
    }
    for (u32 Index = 0; Index < Targets->Count; Index++)
        Pushes += IsFilled[Index] ? 0 : TakeNearestBlock(Board, Targets, Index, State, &Count);
    // On other boards, a block that stops in front of a Door would count as a step back.
    u32 Regions = Board->Hints->IsPlain ? CountRegions(Board) : 0;
    return (tabula_puzzle_estimate){Pushes + COST_OF_TARGET * Left + COST_OF_REGION * Regions,
                                    .Group = Left * (MAX_REGIONS + 1) + Regions};
}

// Whether blocks that are stuck on their Goals keep all others from some Goal.
static b32 IsGoalWalledOff(const board *Board, const u8 *State) {
    const hint_tables *Hints = Board->Hints;
    u32 Count = ListBlocks(Board, State), Stuck = 0;
    memset(Hints->IsWall, false, Board->SiteCount);
    for (u32 Index = 0; Index < Count; Index++) {
        spot Spot = Hints->Queue[Index] = Hints->Loose[Index];
        if (!Board->Sites[Spot].IsGoal || Hints->IsWall[Spot])
            continue;
        jam Jam;
        FindJam(&Jam, Board, State, Spot);
        for (u32 Held = 0; Held < Jam.Count; Held++)
            Hints->IsWall[Jam.Held[Held]] = true;
        Stuck += Jam.Count;
    }
    if (!Stuck)
        return false;
    MeasurePushes(Board, Count, false, Hints->Steps);
    for (u32 Index = 0; Index < Board->GoalCount; Index++)
        if (Hints->Steps[Board->Goals[Index]] == NO_WAY)
            return true;
    return false;
}

// For each Home, how far the nearest Philosopher is, as the crow flies.
static u32 StepsToHomes(const board *Board, const u8 *State) {
    u32 Steps = 0;
    for (u32 Home = 0; Home < Board->HomeCount; Home++) {
        u32 Least = COST_OF_NO_WAY;
        for (u32 Index = 0; Index < Board->PhilosopherCount; Index++) {
            u32 Apart = CellsApart(Board->Sites[Board->Homes[Home]].Cell,
                                   Board->Sites[GetNumber(Board, State, SPOT_SLOT(Index))].Cell);
            Least = Apart < Least ? Apart : Least;
        }
        Steps += Least ? Least + COST_OF_TARGET : 0;
    }
    return Steps;
}

tabula_puzzle_estimate EstimateToWin(board *Board, const u8 *State) {
    targets *Goals = &Board->Hints->Goals;
    tabula_puzzle_estimate Estimate = {0};
    if (Board->Hints->IsSmall && !Goals->IsKnown) {
        memcpy(Goals->Spots, Board->Goals, Goals->Count * sizeof(spot));
        memset(Board->Hints->IsWall, false, Board->SiteCount);
        MeasureDepths(Board, Goals);
        SortByDepth(Goals);
        MeasureTargets(Board, Goals, true);
    }
    if (Board->Hints->IsSmall) {
        Estimate = EstimateTo(Board, Goals, State);
        Estimate.LooksLost = IsGoalWalledOff(Board, State);
    }
    for (u32 Index = 0; !Board->Hints->IsSmall && Index < Board->GoalCount; Index++)
        Estimate.Distance += IsCovered(Board, State, Board->Goals[Index]) ? 0 : COST_OF_TARGET;
    Estimate.Distance += StepsToHomes(Board, State);
    return Estimate;
}

// Only a plain board is searched backwards, so it has as many starts as Goals.
tabula_puzzle_estimate EstimateFromFirst(board *Board, const u8 *State, const u8 *First) {
    targets *Starts = &Board->Hints->Starts;
    if (!Starts->IsKnown || memcmp(Starts->Sets, First, Board->NumbersAt) != 0) {
        memcpy(Starts->Sets, First, Board->NumbersAt);
        memcpy(Starts->Spots, Board->Hints->Loose, ListBlocks(Board, First) * sizeof(spot));
        MeasureTargets(Board, Starts, false);
    }
    return EstimateTo(Board, Starts, State);
}
