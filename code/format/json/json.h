// What the parts of the JSON writer share. docs/json.md describes the format.
#pragma once

#include "format/file_format.h"

typedef struct {
    buffer *Out;
    const level *Level; // The level that is being written, or one of its tilesets.
    enum_spelling Spelling;
    text Folder; // Where the JSON file goes.
    u32 Indent;  // Of the object or array that is being filled.
} json_writer;

internal void AppendJsonString(buffer *Out, text String);
internal void
BeginJsonLine(const json_writer *Writer); // For the next item, after a comma unless it is the first.
// These start and end an array or an object that has a line for each item. Name is null inside an array.
internal void OpenJson(json_writer *Writer, const char *Name, char Bracket);
internal void CloseJson(json_writer *Writer, char Bracket);
internal void AppendJsonRow(const json_writer *Writer, table_id Table, u64 Key);
internal void AppendJsonTable(json_writer *Writer, table_id Table, const char *Name);

// art.c: the order of the layers, their cells, the tiles that rules make, and the tilesets.
internal void AppendJsonArt(json_writer *Writer, diagnostics *Warnings);
