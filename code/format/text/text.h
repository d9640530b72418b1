// Reads and writes relational text, the .omm format. docs/formats.md describes it.
#pragma once

#include "level/level.h"

#define UNKNOWN_TABLE_WARNING "unknown table %.*s: kept, but the game does not use it"

// Whether any line is the header of a main table, such as //CHUNKS, or of a tileset's sheet. Only relational
// text has one.
internal b32 HasMainTableHeader(const schema *Schema, text Bytes);

// Fills a new level, which is usable only if no error was reported.
internal void ReadTextLevel(level *Level, text Bytes, diagnostics *Diagnostics);
// Adds text tables, in UTF-8, to a level that is being read. It reports no findings.
internal void ReadMoreTables(level *Level, text Tables, diagnostics *Diagnostics);

// layer_headers.c: gives the level a table for each layer whose cells have a header in the text.
internal b32 AddLayerTablesOfText(level *Level, text Text, diagnostics *Diagnostics);

// The oldest version that holds the level: 2 if it has a table with qualified keys, known to the game or not.
internal u32 TextVersionOf(const level *Level);
// Appends the text tables of these tables, none of which is built in. Blank lines divide them.
internal void WriteFurtherTables(const level *Level, const u32_array *Tables, buffer *Out);
internal void WriteTextLevel(const level *Level, enum_spelling Spelling, buffer *Out);
// Writes straight to a file, a piece at a time. For a big level, that is faster and needs far less memory.
internal b32 SaveTextLevel(const level *Level, enum_spelling Spelling, const char *Path,
                           diagnostics *Diagnostics);
