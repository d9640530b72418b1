// Operations on a set of rows: copy, paste, move, turn and delete. They leave single tables alone.
#pragma once

#include "level/editing/operations.h"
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

static inline point PlacePoint(placement Placement, point At) {
    return (point){Placement.XX * At.X + Placement.XY * At.Y + Placement.Offset.X,
                   Placement.YX * At.X + Placement.YY * At.Y + Placement.Offset.Y};
}

static inline b32 IsShift(placement Placement) {
    return Placement.XX == 1 && Placement.YY == 1;
}

// A quarter turn clockwise, and a mirror. Each maps cells to cells, and repeating it leads back to the start.
internal placement TurnWithin(cell_range Bounds);
internal placement MirrorWithin(cell_range Bounds, b32 LeftToRight);

// placing.c: moves, turns or flips one row that exists. HasPoints is what HasPointsOrAngles says of its
// table. Points, angles and tiles go along in the members that apply to the row's type, and so does an
// entity's picture.
internal b32 HasPointsOrAngles(const struct_layout *Layout);
internal b32 PlaceRow(level_writer *Writer, table_id Table, u64 Key, placement Placement, b32 HasPoints);
internal tabula_tile PlaceTile(tabula_tile Tile, placement Placement); // Turns or flips it.

// The result of a paste or a move. A zeroed one is empty.
typedef struct {
    row_set Rows;   // The keys that the rows now have.
    level *Covered; // Copies of the cells that they overwrote. It may be null.
} landing;

internal void FreeLanding(landing *Landing);

// Returns a new level with copies of the rows, under the same keys.
internal level *ExtractRows(const level *Level, const row_set *Set);

// Copies every row of Source. Rows with IDs get new ones, and references between pasted rows follow. A
// reference to another row stays if this level has that ID, and is dropped if not. Source must have this
// level's tables and its numbers for layers and tilesets, whose rows are not copied. See merge/carried_art.h.
internal b32 PasteRows(level_writer *Writer, const level *Source, placement Placement, landing *Landing);
// The same, but the rows of Source that are in Kept keep their IDs, which must be free. See KeyOfTarget.
internal b32 PasteRowsKeepingIDs(level_writer *Writer, const level *Source, const key_set *Kept,
                                 placement Placement, landing *Landing);

// Uncovered, the Covered of these rows' last landing, is restored as they leave. It and Landing may be null.
internal b32 MoveRows(level_writer *Writer, const row_set *Set, const level *Uncovered, placement Placement,
                      landing *Landing);
internal b32 DeleteRows(level_writer *Writer, const row_set *Set);

// links.c: handles the references between the rows that are copied or cut, and the rows that stay behind.
// Its sets of rows hold the keys that KeyOfTarget gives.
//
// Adds to Outside the rows that a copy refers to and does not hold.
internal void ListOutsideLinks(level *Copy, key_set *Outside);
// Removes the references to such rows, except to those in Kept. Returns how many it removed.
internal u32 DropOutsideLinks(level *Copy, const key_set *Kept);

// Takes the edits of a deletion, and adds a line for each member that lost a reference and whose row remains:
// the prefix, the row's table and key, the member's name and old value. Adds rows with IDs to Referrers.
internal void AppendCutLinks(buffer *Out, level *Level, text Edits, const char *Prefix, key_set *Referrers);

// Takes a line from AppendCutLinks, without its prefix, and restores that member's references to the Returned
// rows. Later changes to the member are kept. It ignores a line that no longer fits the level, or that is
// about a row with an ID that is not among Referrers.
internal b32 RestoreCutLinks(level_writer *Writer, text Line, const key_set *Returned,
                             const key_set *Referrers);
