// Edits of a world's rows. They add to the open step of a writer whose level is the world's.
#pragma once

#include "level/editing/operations.h"
#include "world/world.h"

// Makes the rows say what the world shows: it lists the levels that have no row, and follows renamed files.
// In a folder without a world file, that makes the first rows. Call it before any other edit, as those need
// the level's row. World must show the writer's level, or equal rows.
internal b32 ListAllLevels(level_writer *Writer, const world *World);

// Adds a row for a file, just after another level or, for 0, last. Returns its ID, or 0 if it fails. Where
// the file exists already, the world has given it an ID, and ListAllLevels adds it.
internal tabula_level_ref AddWorldLevel(level_writer *Writer, text File, tabula_level_ref After);
internal r64 OrderAfterAll(const level *Data); // The Order for a level that is to come last.
internal b32 RemoveWorldLevel(level_writer *Writer, tabula_level_ref ID);
// Puts a level just before another in the order or, for 0, last. It changes no other row if it can help it.
internal b32 MoveWorldLevel(level_writer *Writer, tabula_level_ref ID, tabula_level_ref Before);

// These set a member of a level's row or, for the ID 0, of the header: "Title", "File", "IsSide", "Start".
internal b32 SetWorldValue(level_writer *Writer, tabula_level_ref ID, const char *Member, const char *Format,
                           ...) PRINTF_LIKE(4, 5);
internal b32 SetWorldString(level_writer *Writer, tabula_level_ref ID, const char *Member, text String);
internal b32 SetWorldPoint(level_writer *Writer, tabula_level_ref ID, const char *Member, r32 X, r32 Y);

// Origin and Bounds are as in a world_entry. MeasureForMap gives a level's Bounds.
internal b32 PlaceWorldLevel(level_writer *Writer, tabula_level_ref ID, v2 Origin, rect Bounds);
internal b32 UnplaceWorldLevel(level_writer *Writer, tabula_level_ref ID);
internal b32 SetWorldBounds(level_writer *Writer, tabula_level_ref ID, rect Bounds); // Only if it is placed.
