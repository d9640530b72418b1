// Turns the text around a Sokoban board into a level's title, solution and comments, and comments into text.
#pragma once

#include "format/sokoban/sokoban.h"

internal void ReadPuzzleText(level *Level, const sokoban_collection *Collection, const sokoban_puzzle *Puzzle,
                             const sign_grid *Grid);

// Adds to Hashes the hash of each comment that the puzzle's lines already hold.
internal void HashPuzzleComments(const sokoban_collection *Collection, const sokoban_puzzle *Puzzle,
                                 key_map *Hashes);
// Writes the level's comments, except those whose hash is in Skipped. The first saved game and all after it
// go to SavedGames, which belongs below the solution.
internal void WriteSokobanComments(const level *Level, const key_map *Skipped, buffer *Comments,
                                   buffer *SavedGames);
