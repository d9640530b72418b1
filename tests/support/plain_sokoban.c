#include "support/plain_sokoban.h"

#include "game/cells.h"

#define MAX_BOXES 15

// The player's cell and then the boxes', sorted. Cell 0 is the wall.
typedef union {
    u8 Cells[1 + MAX_BOXES];
    u64 Words[2];
} plain_state;

// Storing the hash saves reading most states that do not match.
typedef struct {
    u32 Hash, Number;
} plain_slot;

typedef struct {
    u8 Next[256][Way_Count];
    bool IsGoal[256];
    plain_state Start;
    size_t Size;

    plain_state *States;
    u32 *Parents;
    plain_slot *Slots;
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
            Search->Start.Cells[Type == Entity_Player ? 0 : Search->Size++] = Cell;
    }
    EndWalk(&Walk);
    FreeMap(&Numbers);
    SortBoxes(Search->Start.Cells, Search->Size);
}

static void Grow(plain_search *Search) {
    plain_slot *Old = Search->Slots;
    u32 OldCount = 2 * Search->Capacity;
    Search->Capacity = Maximum(OldCount, 1024);
    Search->States = Reallocate(Search->States, Search->Capacity * sizeof(plain_state));
    Search->Parents = Reallocate(Search->Parents, Search->Capacity * sizeof(u32));
    Search->Slots = Allocate(plain_slot, 2 * Search->Capacity);
    for (u32 Index = 0, Mask = 2 * Search->Capacity - 1; Index < OldCount; Index++) {
        if (!Old[Index].Number)
            continue;
        u32 At = Old[Index].Hash & Mask;
        while (Search->Slots[At].Number)
            At = (At + 1) & Mask;
        Search->Slots[At] = Old[Index];
    }
    Release(Old);
}

static void Visit(plain_search *Search, plain_state State, u32 Parent) {
    if (Search->Count == Search->Capacity)
        Grow(Search);
    u64 Mixed = State.Words[0] * 0x9E3779B97F4A7C15U + State.Words[1];
    u32 Hash = (Mixed ^ Mixed >> 32) * 0xBF58476D1CE4E5B9U >> 32, Mask = 2 * Search->Capacity - 1,
        At = Hash & Mask;
    for (const plain_slot *Slots = Search->Slots; Slots[At].Number; At = (At + 1) & Mask)
        if (Slots[At].Hash == Hash && !memcmp(&Search->States[Slots[At].Number - 1], &State, sizeof(State)))
            return;
    Search->States[Search->Count] = State;
    Search->Parents[Search->Count] = Parent;
    Search->Slots[At] = (plain_slot){Hash, ++Search->Count};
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

b32 FitsPlainSearch(const level *Level) {
    return CountRows(Level, Table_Chunks) <= UINT8_MAX &&
           CountRows(Level, Table_Entities) <= 1 + 2 * MAX_BOXES;
}

plain_result SearchPlainly(const level *Level, u32 MaxStates) {
    plain_search Search = {0};
    ReadPuzzle(&Search, Level);
    Visit(&Search, Search.Start, 0);
    u32 Next = 0;
    for (; Next < Search.Count && Search.Count < MaxStates && !IsSolved(&Search, Search.States[Next].Cells);
         Next++) {
        for (way Way = 0; Way < Way_Count; Way++) {
            plain_state State = Search.States[Next];
            if (TryMove(&Search, State.Cells, Way))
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
