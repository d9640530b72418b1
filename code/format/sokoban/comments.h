// The text around a Sokoban board, to and from a level's title, solution and comments.
#pragma once

#include "format/sokoban/signs.h"

internal void ReadPuzzleText(level *Level, const sokoban_collection *Collection, const sokoban_puzzle *Puzzle,
                             const sign_grid *Grid);

internal text RemarkOfNote(const note *Note); // A comment without its slashes.

// Writes the level's comments, but for those whose hash is in Said. From the first that is a saved game on,
// they go to SavedGames, which belongs after the solution.
internal void WriteSokobanRemarks(const level *Level, const key_map *Said, buffer *Remarks,
                                  buffer *SavedGames);
// Adds what a puzzle's lines say already.
internal void NoteWhatIsSaid(const sokoban_collection *Collection, const sokoban_puzzle *Puzzle,
                             key_map *Said);
