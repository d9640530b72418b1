// Tables that a file has and the game lacks. In an open level they are notes: one for each text table.
//
// A format that does not store them as text adds a table without members to the level that it is reading, and
// fills it with rows and kept columns. A kept column whose TableName is empty goes in the main text table. At
// the end, FoldLackedTables turns those tables into notes.
#pragma once

#include "level/level.h"

#define MAX_LACKED_TABLES 1024

// Finds a table by the name of its main text table, or adds it: as a layer's, or else as a lacked one. Adding
// moves the level's Tables.
internal b32 RequireTableOfFile(level *Level, text Name, key_kind Kind, table_id *Table, problem *Problem);

static inline b32 IsLackedTable(const level *Level, table_id Table) {
    return Table >= FirstLayerTable(Level->Schema) && !LayoutOf(Level, Table)->CellKind;
}

// Removes those tables, and warns of each. That may change the table_ids of the level's layers.
internal void FoldLackedTables(level *Level, diagnostics *Diagnostics);

// Reads the unknown tables among the level's notes that this game knows, although the game that wrote the
// file did not. It reports only errors.
internal void TakeBackKnownTables(level *Level, diagnostics *Diagnostics);
// A release without tile art keeps the members of the level's frame as unknown settings. This moves them
// back.
internal void TakeBackFrameSettings(level *Level, diagnostics *Diagnostics);
// The member that such a setting stands for, by the name of its text table. Null for any other column.
internal const member *FindFrameMember(const schema *Schema, table_id Table, text TableName);
