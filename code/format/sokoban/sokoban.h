// Sokoban puzzles, one or many to a file: the standard text, and the XML of .slc files, which is only read.
// docs/sokoban.md describes both. These are the steps that the rows in sokoban_format.c are made of.
#pragma once

#include "format/sokoban/collection.h"
#include "format/sokoban/legend.h"
#include "format/sokoban/signs.h"

internal b32 IsSokobanXml(const schema *Schema, text Bytes);  // The XML may still be broken.
internal b32 IsSokobanText(const schema *Schema, text Bytes); // It has a board, and is not relational text.
internal b32 HasBoardWithPlayer(const schema *Schema, text Bytes); // Stricter, to tell puzzles from prose.

// These find the puzzles. The collection points into Bytes, and the caller frees it. They report only what
// concerns the whole file: its encoding, or broken XML.
internal void ScanSokobanText(const schema *Schema, text Bytes, sokoban_collection *Collection,
                              diagnostics *Diagnostics);
internal void ScanSokobanXml(text Bytes, sokoban_collection *Collection, diagnostics *Diagnostics);
internal sokoban_line KindOfLine(text Line); // Judges the line alone, whatever is around it.
// Gives each board that ScanSokobanText found its title, and the other lines that belong to it.
internal void AssignLinesToPuzzles(sokoban_collection *Collection);

// Fills a new level. Also returns the board, whose Cells the caller releases. They are null if it is damaged.
internal sign_grid ReadPuzzleAndBoard(level *Level, const sokoban_collection *Collection,
                                      const sokoban_puzzle *Puzzle, diagnostics *Diagnostics);

// Writes only the board's rows. Old is the level that this one replaces, or null.
internal b32 WriteSokobanBoard(const level *Level, const level *Old, buffer *Out, diagnostics *Losses);
internal b32 WriteSokobanLevel(const level *Level, enum_spelling Spelling, buffer *Out, diagnostics *Losses);
internal b32 ReplaceSokobanPuzzle(const level *Level, const level_source *Source, u32 Index, buffer *Out,
                                  diagnostics *Losses);
