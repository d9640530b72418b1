// Reads a file of another editor, in whichever format its content shows.
#pragma once

#include "import/model/import.h"

// Set the import's Schema, Path and WantedLevel first, and free it afterwards either way. On failure its
// Report has the error. No file is written.
internal b32 ReadImport(import_job *Import);
// The same for bytes that stand for the file at the import's Path.
internal b32 ReadImportBytes(import_job *Import, text Bytes);

// Whether a file's name has one of Tiled's or LDtk's own extensions.
internal b32 HasImportExtension(text Name);
// Whether a file is one for ReadImport: by its extension or, for .json and .xml, by its content.
internal b32 IsImportSource(const char *Path);
