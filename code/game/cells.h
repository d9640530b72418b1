// Cells and ground, as both the rules and the drawing of routes see them.
#pragma once

#include "game/world.h"

#include <math.h>
#include <stdlib.h>

// A direction. Each of Up and Left is followed by its opposite.
typedef enum { Way_Up, Way_Down, Way_Left, Way_Right, Way_Count } way;

static inline play_cell StepFrom(play_cell Cell, way Way) {
    return (play_cell){Cell.X + (Way == Way_Right) - (Way == Way_Left),
                       Cell.Y + (Way == Way_Down) - (Way == Way_Up)};
}

static inline u32 CellsApart(play_cell A, play_cell B) {
    return (u32)(abs(A.X - B.X) + abs(A.Y - B.Y));
}

static inline play_cell CellOf(const entity *Entity) {
    return (play_cell){(s32)floor(Entity->Pos.X + 0.5), (s32)floor(Entity->Pos.Y + 0.5)};
}

// A rectangle of cells that includes both Min and Max.
typedef struct {
    play_cell Min, Max;
} cell_box;

// A Door is in every cell whose centre it covers, as the editor has it. Any other piece is in one.
static inline cell_box CellsOf(const entity *Entity) {
    v2 Pos = Entity->Pos, Dim = Entity->Type == Entity_Door ? Entity->Dim : (v2){1, 1};
    r64 X = (fmaxf(fabsf(Dim.X), 1) - 1.0) / 2, Y = (fmaxf(fabsf(Dim.Y), 1) - 1.0) / 2;
    return (cell_box){{(s32)floor(Pos.X - X + 0.5), (s32)floor(Pos.Y - Y + 0.5)},
                      {(s32)floor(Pos.X + X + 0.5), (s32)floor(Pos.Y + Y + 0.5)}};
}

// Where the entity was when play began.
static inline play_cell FirstCellOf(const entity *Entity) {
    return CellOf(&(entity){.Pos = {Entity->Pos.X - Entity->Moved.X, Entity->Pos.Y - Entity->Moved.Y}});
}

// Visits the entities in a cell: `for (cell_mates Mates = MatesIn(Level, Cell); NextMate(&Mates);)`.
typedef struct {
    const level *Level;
    const entity *Entity;
    u32 Left;
    entity_ref IDs[32];
} cell_mates;

static inline cell_mates MatesIn(const level *Level, play_cell Cell) {
    cell_mates Mates = {.Level = Level};
    Mates.Left = FindEntitiesInCell(Level, Cell.X, Cell.Y, Mates.IDs, ArrayCount(Mates.IDs));
    return Mates;
}

static inline b32 NextMate(cell_mates *Mates) {
    Mates->Entity = Mates->Left ? FindEntity(Mates->Level, Mates->IDs[--Mates->Left]) : NULL;
    return Mates->Entity != NULL;
}

// Whether a piece in a fixture's cell covers it if it is a Goal, holds it if a Home, or presses it if a
// Plate.
static inline b32 Activates(const entity *Piece, const entity *Fixture) {
    entity_type Type = Piece->Type;
    if (Fixture->Type == Entity_Goal)
        return IsBlock(Type) && (Fixture->Wants == Goal_Any || Fixture->Wants == ColorOfBlock(Type));
    if (Fixture->Type == Entity_Plate)
        return IsBlock(Type) || Type == Entity_Player || Type == Entity_Philosopher;
    return Fixture->Type == Entity_Home && Type == Entity_Philosopher;
}

static inline b32 IsActivated(const level *Level, const entity *Fixture) {
    for (cell_mates Mates = MatesIn(Level, CellOf(Fixture)); NextMate(&Mates);)
        if (Activates(Mates.Entity, Fixture))
            return true;
    return false;
}

// Sets of chunk types. A block slides on any but Null.
#define ANY_GROUND (~(u64)1)

static inline u64 GroundBit(chunk_type Type) {
    return (u32)Type < 64 ? (u64)1 << Type : 0;
}

static inline u64 GroundsOf(const level *Level, const entity *Walker) {
    const chunk_type *Types = GetListItems(Level, Walker->ChunkTypes);
    u64 Grounds = 0;
    for (u32 Index = 0; Index < Walker->ChunkTypes.Count; Index++)
        Grounds |= GroundBit(Types[Index]);
    return Grounds;
}
