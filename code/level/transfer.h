// Operations on a set of rows: copy, paste, move, turn and delete. They leave single tables alone.
#pragma once

#include "level/operations.h"
#include "level/row_set.h"
#include "level/spatial.h"

// Maps (X, Y) to (XX * X + XY * Y, YX * X + YY * Y) + Offset.
typedef struct {
    s32 XX, XY, YX, YY;
    point Offset;
} placement;

static inline placement ShiftBy(point Offset) {
    return (placement){1, 0, 0, 1, Offset};
}

// A quarter turn clockwise, and a mirror. Each maps cells to cells, and repeating it leads back to the start.
internal placement TurnWithin(cell_range Bounds);
internal placement MirrorWithin(cell_range Bounds, b32 LeftToRight);

// The result of a paste or a move. A zeroed one is empty.
typedef struct {
    row_set Rows;   // The keys that the rows now have.
    level *Covered; // Copies of the cells that they overwrote. It may be null.
} landing;

internal void FreeLanding(landing *Landing);

// Returns a new level with copies of the rows, under the same keys.
internal level *ExtractRows(const level *Level, const row_set *Set);

// Copies every row of Source. Rows with IDs get new ones, and references between pasted entities follow. A
// reference to another entity stays if this level has that ID, and is dropped if not.
internal b32 PasteRows(level_writer *Writer, const level *Source, placement Placement, landing *Landing);
// The same, but the entities of Source that are in Kept keep their IDs, which must be free in this level.
internal b32 PasteRowsKeepingIDs(level_writer *Writer, const level *Source, const key_set *Kept,
                                 placement Placement, landing *Landing);

// Uncovered is the Covered of these rows' last landing. Its cells are restored as the rows leave. Uncovered
// and Landing may be null.
internal b32 MoveRows(level_writer *Writer, const row_set *Set, const level *Uncovered, placement Placement,
                      landing *Landing);
internal b32 DeleteRows(level_writer *Writer, const row_set *Set);
