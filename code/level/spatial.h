// Finds what is in a part of the board without walking the level.
//
// The entities in each block of 8 by 8 cells form a linked list, or chain. The few that are larger than a
// block share one more chain, which every range query checks. Each cell has a chain too, so that a query for
// one cell does not walk a tall stack of entities in the next. The links are kept apart from the rows, which
// are too large to stay in the cache. The index is built on request, as converting a file does not use it.
#pragma once

#include "level/references.h"

typedef struct {
    cell Cell;
    const u8 *Row;
} found_chunk;

typedef array_of(found_chunk) chunk_list;

internal void BuildEntityIndex(level *Level);

// ApplyEdit calls these: before it removes an entity, after it adds one, and after it moves, resizes or
// retypes one.
internal void UnindexEntity(level *Level, const u8 *Entity);
internal void IndexEntity(level *Level, u32 ID, u8 *Entity);
internal void ReindexEntity(level *Level, const u8 *Entity);

internal u32 CountEntitiesOfType(level *Level, u32 Type); // The index keeps the counts, once it is asked.

// These replace the contents of Out, in no particular order. An entity counts if its bounds touch the range.
internal void ListChunksIn(const level *Level, cell_range Range, chunk_list *Out);
internal void ListEntitiesIn(const level *Level, cell_range Range, u32_array *Out);

// Visits the entities whose nearest cell this is:
// `for (cell_walk Walk = {.Level = Level, .Cell = Cell}; NextInCell(&Walk);)`.
typedef struct {
    const level *Level;
    cell Cell;
    u32 ID, Node;
} cell_walk;

internal b32 NextInCell(cell_walk *Walk);

// bounds.c: the smallest range of cells that holds all of a level's rows that have a cell or a position.
// Both are false for an empty level. MeasureLevel walks the level. TrackBounds remembers its answer, which
// then follows the edits. It walks a table again only after the last of its rows has left an edge.
internal b32 MeasureLevel(const level *Level, cell_range *Bounds);
internal b32 TrackBounds(level *Level, cell_range *Bounds);

// ApplyEdit calls this before it adds rows, and before it removes, moves or resizes them.
internal void UpdateBounds(level *Level, table_id Table, key_batch Keys, b32 AreNew);

internal cell_range CellsOfBatch(key_batch Cells); // The batch must not be empty.
internal cell_range CellsUnder(const level *Level, const u8 *Entity);

// displacement.c: finds the entities that must go when others are put into their cells.
// Whether the game's CanShareCell refuses two entities in one cell. It is not asked about an undeclared type.
internal b32 CannotShareCell(const level *Level, const u8 *A, const u8 *B);

// Lists, once each, the entities outside the set that cannot share their cell with one inside it.
internal void ListDisplaced(const level *Level, const key_set *Entities, u32_array *Out);
