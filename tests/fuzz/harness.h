// What the fuzz targets and the seeded pass in the tests demand of any bytes at all. Each aborts on a fault.
#pragma once

#include "meta/schema.h"

// Bytes either fail with an error, or give a level that goes through text and binary unchanged.
void TryAsLevel(const schema *Schema, text Bytes);
// Wraps Sections in a header and a checksum first, which random bytes would never get past.
void TryAsBinarySections(const schema *Schema, text Sections);
// Bytes as a journal holds them: a history, and then a list of edits.
void TryAsEdits(const schema *Schema, text Bytes);
// Each puzzle either fails with an error, or is written without loss and goes back into its place.
void TryAsSokoban(const schema *Schema, text Bytes);
// Bytes as a text level, and then as each kind of file in a folder level, which is made at Path.
void TryAsFolder(const schema *Schema, text Bytes, const char *Path);
// Bytes as the world file of a folder of three levels, which is made at Path. No level is lost or doubled.
void TryAsWorld(const schema *Schema, text Bytes, const char *Path);
// The first four bytes choose a random game, a level for it, text or binary, and a change to the game's
// structs. The rest are patches to the level's file, which then goes through TryAsLevel.
void TryWithRandomGame(text Bytes);

// Bytes as a file of Tiled or LDtk in Folder, which has the files that it may name. They either fail with an
// error, or give levels that open, both in this game and in a new one. Nothing is written outside Folder/out.
void TryAsImport(const schema *Schema, text Bytes, const char *Folder);
// Appends XML or JSON with one number or quoted text replaced by another from it, or by an awkward one.
void ChangeOneValue(buffer *Out, text File, u64 *Random);
