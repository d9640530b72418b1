// A level as the rules see it: a board that never changes, and a state of a few bytes.
//
// A state is a set of bits for each kind of block, with a bit for each spot, and then some numbers: the
// Player's spot, each Philosopher's spot and next stop, and each ChunkChanger's phase. Blocks of one kind are
// not told apart, which spares the solver every way of swapping them.
#pragma once

#include "game/cells.h"

#define NewArray(Play, type, Count) ((type *)PlayAllocate(Play, sizeof(type) * (size_t)(Count)))

// A site is a cell of the board, and a spot is a site's index. Every wall is spot 0, which leads to itself.
typedef u32 spot;

// Blocks have a kind for each colour that some Goal wants, and one kind for all the rest.
#define MAX_KINDS 8
#define NO_KIND MAX_KINDS

typedef struct {
    entity_ref ID;
    spot *Plates;
    u32 PlateCount;
} door;

// The Doors in one cell, as a linked list.
typedef struct doorway {
    const door *Door;
    const struct doorway *Next;
} doorway;

typedef struct {
    play_cell Cell;
    spot Next[Way_Count];
    u64 Ground;             // The GroundBit of its chunk's Type.
    const doorway *Doorway; // Null if it has no Door.
    u32 Changer;            // An index into Changers plus one, or 0.
    u8 Accepts;             // The kinds that its Goals take, a bit each.
    bool IsGoal, IsHome, OpensDoor;
} site;

typedef struct {
    entity_ref ID;
    u64 Grounds; // A GroundBit for each chunk type that it can walk on.
    spot *Stops;
    u32 StopCount;
} walker;

typedef struct {
    entity_ref ID;
    spot Spot;
    chunk_type *Cycle; // Length types, and then the type that the chunk starts with.
    u32 Length;
} changer;

// A Goal, Plate, Home or Guru.
typedef struct {
    entity_ref ID;
    entity_type Type;
    spot Spot;
    b32 IsActive; // As last shown.
} fixture;

// A breadth-first search outwards from one spot. It can be stopped and continued.
typedef struct {
    spot *Queue; // The first is where the search began.
    u32 *Places; // Each spot's index in Queue. Stale for spots that this search has not reached.
    u32 Next, Count;
    u64 Grounds;
} search;

typedef struct puzzle_board {
    site *Sites;
    u32 SiteCount;

    walker Player, *Philosophers;
    door *Doors;
    changer *Changers;
    spot *Goals, *Homes;
    fixture *Fixtures;
    u32 PhilosopherCount, DoorCount, ChangerCount, GoalCount, HomeCount, FixtureCount, BlockCount;

    u8 KindOfColor[MAX_KINDS];
    u32 KindCount, SetSize, NumbersAt, NumberSize;
    u8 *DeadEnds;   // For each kind, the set of spots from which a block cannot be pushed to a Goal.
    b32 IsHintSafe; // False if the Player starts inside a wall, and so can push from there.
    struct hint_tables *Hints;

    search Chase, Patrol;
    u8 *Shown;          // The sets of blocks, as last shown.
    entity_ref *InCell; // Scratch space for the IDs of every entity.
} board;

static inline b32 IsInSet(const u8 *Set, spot Spot) {
    return Set[Spot / 8] >> Spot % 8 & 1;
}

static inline void FlipInSet(u8 *Set, spot Spot) {
    Set[Spot / 8] ^= (u8)(1 << Spot % 8);
}

static inline size_t SetOffset(const board *Board, u32 Kind) {
    return (size_t)Kind * Board->SetSize;
}

static inline u32 KindAt(const board *Board, const u8 *State, spot Spot) {
    for (u32 Kind = 0; Kind < Board->KindCount; Kind++)
        if (IsInSet(State + SetOffset(Board, Kind), Spot))
            return Kind;
    return NO_KIND;
}

static inline u32 KindOfBlock(const board *Board, entity_type Type) {
    return Board->KindOfColor[ColorOfBlock(Type)];
}

// Where each number is among a state's numbers.
#define PLAYER_SLOT 0
#define SPOT_SLOT(Philosopher) (1 + 2 * (Philosopher))
#define STOP_SLOT(Philosopher) (2 + 2 * (Philosopher))
#define PHASE_SLOT(Board, Changer) (1 + 2 * (Board)->PhilosopherCount + (Changer))

static inline u32 GetNumber(const board *Board, const u8 *State, u32 Slot) {
    const u8 *Bytes = State + Board->NumbersAt + (size_t)Slot * Board->NumberSize;
    u32 Number = Bytes[0];
    for (u32 Index = 1; Index < Board->NumberSize; Index++)
        Number |= (u32)Bytes[Index] << 8 * Index;
    return Number;
}

static inline void SetNumber(const board *Board, u8 *State, u32 Slot, u32 Number) {
    u8 *Bytes = State + Board->NumbersAt + (size_t)Slot * Board->NumberSize;
    Bytes[0] = (u8)Number;
    for (u32 Index = 1; Index < Board->NumberSize; Index++) {
        Number >>= 8;
        Bytes[Index] = (u8)Number;
    }
}
