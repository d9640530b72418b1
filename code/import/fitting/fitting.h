// Puts an import's neutral objects and fields into the rows of any game. names.h says how they are matched.
//
// What the game has no place for is kept as unknown data, spelled as in a text level, so that it is read as
// members once the game has them. A value that does not fit its member is kept under another name.
#pragma once

#include "import/model/import.h"

#define APART_PREFIX "Imported" // Starts the name of a kept column whose own name is a member's.

// Decides what the rows of Owner call the file at an absolute Path. IsDataPath is set for a member with
// FileTypes. The result must last as long as the fitter, and null keeps the source's own spelling. To keep
// more state, make this a first member.
typedef struct file_namer file_namer;
struct file_namer {
    const char *(*NameFile)(file_namer *Namer, const level *Owner, const char *Path, b32 IsDataPath);
};

typedef struct fitter fitter;

// LevelIDs has an item for each of the import's levels, and must last as long as the fitter.
internal fitter *BeginFitting(import_job *Import, const tabula_level_ref *LevelIDs, file_namer *Namer);
// These fill the rows of a level's or a tileset's Data. An error goes to the import's Report.
internal b32 FitImportedLevel(fitter *Fit, u32 Index);
internal b32 FitImportedTileset(fitter *Fit, u32 Index);
internal void EndFitting(fitter *Fit); // Sums up what was unknown in the Report, and frees the fitter.

internal b32 KnowsImportedClass(const schema *Schema, const char *Class);
