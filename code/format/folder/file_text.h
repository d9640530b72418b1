// One file of a folder level to and from its text. The values, and the whole file of notes, are spelled as in
// relational text. Three habits of git shape the rest:
//
// - Changes to neighbouring lines conflict, so a blank line follows each value.
// - Two insertions at one place conflict, so a default member and an empty cell have a line too.
// - A deleted file and a similar new one pass for a rename, so every line starts with its key.
#pragma once

#include "format/folder/files.h"
#include "format/note_index.h"

#define PART_END "end"

// Adds what the file holds to a level. After an error the level has some of it, and is good for nothing.
internal b32 ParsePart(level *Level, folder_part Part, text Bytes, diagnostics *Diagnostics);
internal b32 CheckFolderVersion(text Marker, diagnostics *Diagnostics); // Fails only for a newer one.

typedef struct {
    const level *Level;
    // The notes that go in the file of their row: by PlaceOfValue, and by PlaceOfValue without the member.
    note_index ByValue, ByRow;
    u32 LooseNoteCount;
} part_printer;

internal part_printer BeginPrinting(const level *Level);
internal void EndPrinting(part_printer *Printer);
internal void ListPrintedParts(const part_printer *Printer, part_set *Parts);
internal void PrintPart(const part_printer *Printer, folder_part Part, buffer *Out); // Replaces Out's bytes.
// False for a file that is only there to hold its place.
internal b32 HasContentFor(const part_printer *Printer, folder_part Part);
