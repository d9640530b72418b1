// Lets the commands read a Tiled or LDtk file in place of a level. These functions print the import's report.
#pragma once

#include "format/io/loading.h"
#include "import/reading.h"
#include "import/writing.h"
#include "platform/module.h"

// Reads the level that Index picks from 1 or, for 0, the only one. Out is a file that the command will write,
// and may be null. Returns the exit status. Free the import either way.
internal int ReadOneImportedLevel(const schema *Schema, const char *Path, u32 Index, const char *Out,
                                  import_job *Import);
// Takes that level, or a lone tileset, out of the import.
internal level *TakeImportedLevel(import_job *Import);
internal int PrintImportReport(const import_job *Import); // Returns the exit status.

// The links to tilesets that are held in memory are no use as text. This makes each the path that Model,
// which may be null, has for a tileset of that name, or else the name alone.
internal void ShortenTilesetLinks(level *Level, const level *Model);

// Reads and takes a level, with the tilesets held in memory. The level is null if there was an error.
internal loaded_level LoadImportedLevel(const schema *Schema, const char *Path, u32 Index, const char *Out);
