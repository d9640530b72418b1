// A tweak is one single edit of a level, of the kind that trials try out.
#pragma once

#include "level/editing/operations.h"

typedef enum { Tweak_RemoveEntity, Tweak_RemoveChunk, Tweak_AddChunk, Tweak_MoveEntity } tweak_kind;

typedef struct {
    tweak_kind Kind;
    cell Cell; // Where the chunk or the entity is, or where the chunk is added.
    u32 ID;    // The entity's key in Table_Entities, which it has even if the game gives it no ID.
    cell To;   // For Tweak_MoveEntity: the cell that it moves to.
    u32 Type;  // For Tweak_AddChunk: the value of the chunk's type.
} tweak;

typedef array_of(tweak) tweak_list;

// These append to the list, in an order that depends on the level alone.
internal void ListEntityRemovals(const level *Level, tweak_list *Out);
internal void ListChunkRemovals(const level *Level, tweak_list *Out);
internal void ListChunkAdditions(const level *Level, tweak_list *Out); // Beside chunks, and under entities.
internal void ListEntityMoves(const level *Level, tweak_list *Out);    // By one cell, in four directions.

// Replaces IDs with the entities that cover a cell, other than the game's Camera. It needs the entity index.
internal void ListStandingOn(const level *Level, cell Cell, u32_array *IDs);

// Makes the edit as the editor's delete, brush and arrow keys do. It needs the entity index. A move fails if
// it leads off the ground, or to an entity that cannot share its cell. RevertOpenStep then takes it back.
internal b32 ApplyTweak(level_writer *Writer, tweak Tweak);

// Appends "move Block 3 from (1, 2) to (2, 2)" or the like. The level is the one before the edit.
internal void AppendTweak(buffer *Out, const level *Level, tweak Tweak);
