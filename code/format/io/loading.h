// Reads a level from a file, a folder or bytes, in whichever format the content shows.
#pragma once

#include "format/io/formats.h"
#include "format/left_out.h"

// Git's merge driver starts a file with this when Tabula cannot be run. It is in users' git settings.
#define UNMERGED_MARK "<<<<<<< not merged"

// Where a level is stored.
typedef struct {
    const char *File; // Or the folder of a folder level.
    u32 Entry;        // From 1. It is 0 for a file's only level.
} level_address;

// An address also has a form as one path, which treats a collection as a folder of its entries: "set.txt/3"
// is the third entry of set.txt. No file can have that path, so code that keeps paths works for entries too.
internal level_address ParseAddress(text Path, arena *Arena);
internal const char *PathOfAddress(level_address Address, arena *Arena);

typedef struct {
    level *Level;              // Null if an error was reported. The caller frees it.
    const file_format *Format; // The file's own, or its fallback if that is read-only. Never null.
    u32 Entry;                 // Which of the file's levels this is, from 1.
    u32 EntryCount;            // How many the file holds. It is set even if this one did not load.
} loaded_level;

internal void PrintDiagnosticsOf(const diagnostics *Diagnostics, text Path); // To standard error.

// With an Entry of 0, a collection of several levels is an error. Any other file is its own entry 1.
internal loaded_level LoadLevelAt(const schema *Schema, level_address Address, diagnostics *Diagnostics);
internal loaded_level DecodeEntry(const schema *Schema, text Bytes, u32 Entry, diagnostics *Diagnostics);
// The same with an Entry of 0.
internal loaded_level LoadLevel(const schema *Schema, const char *Path, diagnostics *Diagnostics);
internal loaded_level DecodeLevel(const schema *Schema, text Bytes, diagnostics *Diagnostics);

// For a caller that needs a level to edit or play. It frees a tileset or a world, and gives null with an
// error.
internal level *RefuseTileset(level *Level, diagnostics *Diagnostics);
#define NOT_A_LEVEL_BUT_TILESET "not a level: this is a tileset"
#define NOT_A_LEVEL_BUT_WORLD "not a level: this is a world"

// Reads a file once, and goes through all its levels. An unreadable file gives one iteration, with an error.
//
//     for (level_walk Walk = {.Schema = Schema, .Path = Path}; NextLevel(&Walk);)
//         Use(Walk.Loaded, &Walk.Diagnostics);
//
// NextLevel frees the previous level and its diagnostics. To leave the loop early, call EndLevelWalk.
typedef struct {
    const schema *Schema;
    const char *Path;
    loaded_level Loaded;
    diagnostics Diagnostics;
    buffer Bytes;
    level_source Source;
} level_walk;

internal b32 NextLevel(level_walk *Walk);
internal void EndLevelWalk(level_walk *Walk);
// LoadLevelAt, which leaves the file's bytes in a new walk.
internal loaded_level BeginLevelWalk(level_walk *Walk, u32 Entry, diagnostics *Diagnostics);

// Recognises Bytes and lists the entries. The result points into Bytes. Path and Diagnostics may be null.
internal level_source OpenSource(const schema *Schema, const char *Path, text Bytes,
                                 diagnostics *Diagnostics);
internal void CloseSource(level_source *Source);

// 0 for a format without entries.
static inline u32 CountSourceEntries(const level_source *Source) {
    return Source->Entries ? Source->Entries->Count : 0;
}
