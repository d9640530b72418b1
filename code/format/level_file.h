// Levels to and from files, in whichever format.
#pragma once

#include "format/folder/folder.h"
#include "format/sokoban/sokoban.h"

#define INCOMPLETE_COPY \
    "it was copied from a folder without that one's damaged files; the comments at its end name them"

// Git's merge driver starts a file with this when Tabula cannot be run. It is in users' git settings.
#define UNMERGED_MARK "<<<<<<< not merged"

// The numbers are stored in journals.
typedef enum {
    Format_Text = 0,
    Format_Binary = 1,
    Format_Classic = 2,
    Format_Sokoban = 3,
    Format_Folder = 4,
    Format_Json = 5, // Only written.
} level_format;

typedef struct {
    level *Level; // Null if an error was reported. The caller frees it.
    level_format Format;
    u32 Puzzle; // Which of the file's levels it is, from 1.
    // How many the file holds, set even if this one did not load. Only a Sokoban collection has more than 1.
    u32 PuzzleCount;
} loaded_level;

internal void PrintDiagnosticsOf(const diagnostics *Diagnostics, text Path); // To standard error.

// The format is told by the content. A collection of several puzzles is an error for these two.
internal loaded_level DecodeLevel(const schema *Schema, text Bytes, diagnostics *Diagnostics);
internal loaded_level LoadLevel(const schema *Schema, const char *Path, diagnostics *Diagnostics);

// Puzzles count from 1, and a file of any other format is its own puzzle 1. With 0, these are the two above.
internal loaded_level DecodePuzzle(const schema *Schema, text Bytes, u32 Puzzle, diagnostics *Diagnostics);
internal loaded_level LoadPuzzle(const schema *Schema, const char *Path, u32 Puzzle,
                                 diagnostics *Diagnostics);

// Goes through every level of a file, which is read only once. A file that cannot be read gives one turn.
//
//     for (level_walk Walk = {.Schema = Schema, .Path = Path}; NextLevel(&Walk);)
//         Use(Walk.Loaded, &Walk.Diagnostics);
//
// Each turn frees the level and the diagnostics of the one before. To leave early, call EndLevelWalk.
typedef struct {
    const schema *Schema;
    const char *Path;
    loaded_level Loaded;
    diagnostics Diagnostics;

    buffer Bytes;
    sokoban_collection Collection;
} level_walk;

internal b32 NextLevel(level_walk *Walk);
internal void EndLevelWalk(level_walk *Walk);

// A title for each puzzle of a Sokoban file, empty where it has none. No titles for any other file.
internal void ListPuzzleTitles(const schema *Schema, const char *Path, arena *Arena, text_array *Titles);

// For a file, its stamp. For a folder level, one that changes with its files. The quick kind costs five calls
// to the system, and misses only an entity or region that is overwritten in place, as some text editors do.
// The thorough kind costs a call for each file. The two kinds differ only in Identity.
internal file_stamp StampLevel(const char *Path, b32 IsThorough);
// Of the file's bytes, or of all the files that belong to a folder level. 0 only if it cannot be read.
internal u64 HashStoredLevel(const char *Path);

// Fails if the format would lose something, if the result would be too large to open again, and for a folder.
internal b32 EncodeLevel(const level *Level, level_format Format, enum_spelling Spelling, buffer *Out,
                         diagnostics *Diagnostics);

#define READ_ONLY_FORMAT "Tabula reads .slc collections, but does not write them"

// Nothing is saved under the name of an .slc file, or over the bytes of one. Either argument may be empty.
internal b32 IsReadOnlyFormat(text Path, text Bytes);

typedef struct {
    level_format Format;
    enum_spelling Spelling;
    u32 Puzzle; // Which one to replace, if the path holds a collection. With 0, a collection is refused.
} save_options;

// Leaves the path wholly old or wholly new. To write a level back, pass the Format and Puzzle it loaded with.
internal b32 SaveLevelFile(const level *Level, const char *Path, save_options Options,
                           diagnostics *Diagnostics);
// The bytes that SaveLevelFile would put in a file that now holds Old.
internal b32 EncodeLevelOver(const level *Level, text Old, save_options Options, buffer *Out,
                             diagnostics *Diagnostics);

// By the name alone, and only formats that can be opened again. A separator at the end gives a folder. `.txt`
// gives Sokoban, although such a file may hold relational text.
internal b32 FormatOfExtension(text Path, level_format *Format);
internal b32 FormatOfName(const schema *Schema, text Name, level_format *Format); // Among the game's formats.

// The paths of the levels in a folder, in natural order: files, and folder levels without a separator at the
// end. A folder level holds none. Folder is empty or ends with a separator.
internal void ListLevelFiles(const schema *Schema, text Folder, arena *Arena, text_array *Paths);
// Save Binary leaves a .bin beside the level that it was made from. Null if Path is no such copy. Levels is
// what ListLevelFiles gave.
internal const char *FindSourceOf(const text_array *Levels, text Path);
