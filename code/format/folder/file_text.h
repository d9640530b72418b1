// One file of a folder level to and from its text. The values, and the whole file of notes, are spelled as in
// relational text. Three habits of git shape the rest:
//
// - Changes to neighbouring lines conflict, so a blank line follows each value.
// - Two insertions at one place conflict, so a default member and an empty cell have a line too.
// - A deleted file and a similar new one are taken for a rename, so every line starts with its key.
#pragma once

#include "format/folder/files.h"
#include "format/note_index.h"

#define END_LINE "end"

// Adds what the file holds to a level. After an error the level holds only some of that, and must be dropped.
internal b32 ParseFolderFile(level *Level, folder_file File, text Bytes, diagnostics *Diagnostics);
// Fails only if the file that was just read is the marker of a newer version.
internal b32 CheckFolderVersion(level_folder *Folder, folder_file File);

typedef struct {
    const level *Level;
    note_index ByValue; // The notes that go in the file of their row, by PlaceOfValue.
    note_index ByRow;   // The same notes, by PlaceOfValue with an empty member.
    u32 LooseNoteCount; // How many notes go in level.notes.
} folder_printer;

internal folder_printer BeginPrinting(const level *Level);
internal void EndPrinting(folder_printer *Printer);
internal void FlagWantedFiles(const level *Level, level_folder *Folder);
internal void PrintFolderFile(const folder_printer *Printer, folder_file File, buffer *Out); // Sets Out.
// False if the level has nothing to put in the file, which then exists only as a placeholder.
internal b32 HasContentFor(const folder_printer *Printer, folder_file File);
