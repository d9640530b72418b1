// Tables that a file has and the game lacks. In an open level they are notes: one for each text table.
//
// A format that does not store them as text adds a table without members to the level that it is reading, and
// fills it with rows and kept columns. A kept column whose TableName is empty goes in the main text table. At
// the end, FoldLackedTables turns those tables into notes.
#pragma once

#include "level/level.h"

#define MAX_LACKED_TABLES 1024

// Name is that of the main text table. It moves the level's Tables, and gives it a schema of its own.
internal b32 AddLackedTable(level *Level, text Name, key_kind Kind, table_id *Table, problem *Problem);

// Gives the level back the schema that it was made with, and warns of each table.
internal void FoldLackedTables(level *Level, const schema *Schema, diagnostics *Diagnostics);

// Reads the unknown tables among the level's notes that this game knows, although the game that wrote the
// file did not. It reports only errors.
internal void TakeBackKnownTables(level *Level, diagnostics *Diagnostics);
