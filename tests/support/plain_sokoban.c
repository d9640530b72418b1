#include "support/plain_sokoban.h"

#include "game/cells.h"

#define MAX_BOXES 31

// A state is the player's cell and then the boxes', sorted, a byte each. Cell 0 is the wall.
typedef struct {
    u8 Next[256][Way_Count];
    bool IsGoal[256];
    u8 Start[1 + MAX_BOXES];
    size_t Size;

    u8 *States;
    u32 *Parents, *Slots;
    u32 Count, Capacity;
} plain_search;

static void SortBoxes(u8 *State, size_t Size) {
    for (size_t Box = 2; Box < Size; Box++) {
        for (size_t At = Box; At > 1 && State[At - 1] > State[At]; At--) {
            u8 Cell = State[At];
            State[At] = State[At - 1];
            State[At - 1] = Cell;
        }
    }
}

static void ReadPuzzle(plain_search *Search, const level *Level) {
    key_map Numbers = {0};
    row_walk Walk = BeginWalk(&Level->Tables[Table_Chunks].Rows);
    while (NextRow(&Walk))
        SetMapped(&Numbers, Walk.Key, Numbers.Count + 1);
    for (RestartWalk(&Walk); NextRow(&Walk);) {
        for (way Way = 0; Way < Way_Count; Way++) {
            play_cell To = StepFrom((play_cell){CellOfKey(Walk.Key).X, CellOfKey(Walk.Key).Y}, Way);
            Search->Next[GetMapped(&Numbers, Walk.Key)][Way] =
                GetMapped(&Numbers, KeyOfCell((cell){To.X, To.Y}));
        }
    }
    EndWalk(&Walk);
    Search->Size = 1;
    for (Walk = BeginWalk(&Level->Tables[Table_Entities].Rows); NextRow(&Walk);) {
        entity_type Type = ((const entity *)Walk.Row)->Type;
        u8 Cell = GetMapped(&Numbers, KeyOfCell(CellOfEntity(Level, Walk.Row)));
        Search->IsGoal[Cell] |= Type == Entity_Goal;
        if (Type != Entity_Goal)
            Search->Start[Type == Entity_Player ? 0 : Search->Size++] = Cell;
    }
    EndWalk(&Walk);
    FreeMap(&Numbers);
    SortBoxes(Search->Start, Search->Size);
}

static u32 *SlotOf(const plain_search *Search, const u8 *State) {
    u32 Hash = 2166136261U;
    for (size_t Index = 0; Index < Search->Size; Index++)
        Hash = (Hash ^ State[Index]) * 16777619U;
    for (Hash ^= Hash >> 15;; Hash++) {
        u32 *Slot = &Search->Slots[Hash & (2 * Search->Capacity - 1)];
        if (!*Slot || !memcmp(Search->States + (*Slot - 1) * Search->Size, State, Search->Size))
            return Slot;
    }
}

static void Visit(plain_search *Search, const u8 *State, u32 Parent) {
    if (Search->Count == Search->Capacity) {
        Search->Capacity = Maximum(2 * Search->Capacity, 1024);
        Search->States = Reallocate(Search->States, Search->Capacity * Search->Size);
        Search->Parents = Reallocate(Search->Parents, Search->Capacity * sizeof(u32));
        Release(Search->Slots);
        Search->Slots = Allocate(u32, 2 * Search->Capacity);
        for (u32 Index = 0; Index < Search->Count; Index++)
            *SlotOf(Search, Search->States + Index * Search->Size) = Index + 1;
    }
    u32 *Slot = SlotOf(Search, State);
    if (!*Slot) {
        memcpy(Search->States + Search->Count * Search->Size, State, Search->Size);
        Search->Parents[Search->Count] = Parent;
        *Slot = ++Search->Count;
    }
}

static size_t BoxAt(const plain_search *Search, const u8 *State, u8 Cell) {
    for (size_t Box = 1; Box < Search->Size; Box++)
        if (State[Box] == Cell)
            return Box;
    return 0;
}

static b32 TryMove(const plain_search *Search, u8 *State, way Way) {
    u8 To = Search->Next[State[0]][Way], Beyond = Search->Next[To][Way];
    size_t Box = To ? BoxAt(Search, State, To) : 0;
    if (!To || (Box && (!Beyond || BoxAt(Search, State, Beyond))))
        return false;
    State[0] = To;
    if (Box) {
        State[Box] = Beyond;
        SortBoxes(State, Search->Size);
    }
    return true;
}

static b32 IsSolved(const plain_search *Search, const u8 *State) {
    for (size_t Box = 1; Box < Search->Size; Box++)
        if (!Search->IsGoal[State[Box]])
            return false;
    return true;
}

plain_result SearchPlainly(const level *Level, u32 MaxStates) {
    plain_search Search = {0};
    ReadPuzzle(&Search, Level);
    Visit(&Search, Search.Start, 0);
    u32 Next = 0;
    for (; Next < Search.Count && Search.Count < MaxStates &&
           !IsSolved(&Search, Search.States + Next * Search.Size);
         Next++) {
        for (way Way = 0; Way < Way_Count; Way++) {
            u8 State[1 + MAX_BOXES];
            memcpy(State, Search.States + Next * Search.Size, Search.Size);
            if (TryMove(&Search, State, Way))
                Visit(&Search, State, Next);
        }
    }
    plain_result Result = {.States = Search.Count, .HasGivenUp = Search.Count >= MaxStates};
    Result.IsSolved = !Result.HasGivenUp && Next < Search.Count;
    for (; Result.IsSolved && Next; Next = Search.Parents[Next])
        Result.Moves++;
    Release(Search.States);
    Release(Search.Parents);
    Release(Search.Slots);
    return Result;
}
