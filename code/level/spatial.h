// Finds what is in a part of the board without walking the level.
//
// The entities in each block of 8 by 8 cells form a linked list, or chain. The few that are larger than a
// block share one more chain, which every range query checks. Each cell has a chain too, so that a query for
// one cell does not walk a tall stack of entities in the next. The links are kept apart from the rows, which
// are too large to stay in the cache. The index is built on request, as converting a file does not use it.
//
// An entity that is in several cells is in one cell chain too, but of a larger scale. At scale N the board is
// cut into squares of 2^N cells. The entity has the least scale whose squares are as large as it is, and
// belongs to the square that has its top left cell. So a query looks at four squares of each scale in use.
#pragma once

#include "level/references.h"
#include "meta/sizes.h"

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

// The cells that an entity is in: its nearest, or more if its type is resizable. See meta/sizes.h.
static inline cell_range CellsOfEntity(const level *Level, const u8 *Entity) {
    return CellsFilledBy(LayoutOf(Level, Table_Entities), Entity);
}

// Visits the entities that are in a cell:
// `for (cell_walk Walk = {.Level = Level, .Cell = Cell}; NextInCell(&Walk);)`.
typedef struct {
    const level *Level;
    cell Cell;
    u32 ID, Node;
    u32 NextChain; // Four for each scale.
} cell_walk;

internal b32 NextInCell(cell_walk *Walk);

// bounds.c: the smallest range of cells that holds all of a level's rows that have a cell or a position.
// Both are false for an empty level. MeasureLevel walks the level. TrackBounds remembers its answer, which
// then follows the edits. It walks a table again only after the last of its rows has left an edge.
internal b32 MeasureLevel(const level *Level, cell_range *Bounds);
internal b32 TrackBounds(level *Level, cell_range *Bounds);
internal b32 TrackCellBounds(level *Level, cell_range *Bounds); // The same without the entities.

// ApplyEdit calls this before it adds rows, and before it removes, moves or resizes them.
internal void UpdateBounds(level *Level, table_id Table, key_batch Keys, b32 AreNew);

internal cell_range CellsOfBatch(key_batch Cells); // The batch must not be empty.
internal cell_range CellsUnder(const level *Level, const u8 *Entity);

// displacement.c: finds the entities that must go when others are put into their cells.
// Whether the game's CanShareCell refuses two entities in one cell. It is not asked about an undeclared type.
internal b32 CannotShareCell(const level *Level, const u8 *A, const u8 *B);

// Returns an entity that is in a cell of this one and must not be, or 0. It may stop after Limit others.
internal u32 FindClash(const level *Level, u32 ID, u32 Limit, u32_array *Scratch);

// Lists, once each, the entities outside the set that cannot share a cell with one inside it.
internal void ListDisplaced(const level *Level, const key_set *Entities, u32_array *Out);
