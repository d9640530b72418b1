// The files that an import names: which of them a new game gets, and what stands in for the others.
#pragma once

#include "import/writing.h"

// Whether the file that an Import_File value names is to be copied. Otherwise it warns.
internal b32 CheckNamedFile(const import *Import, const import_value *Value);

// Writes a stand-in into DataFolder's "images" for each image that is missing or is no PNG, JPEG, GIF or BMP
// file, and makes the import use it. What it makes goes into Written's Created.
internal b32 WriteStandInImages(import *Import, const char *DataFolder, written_import *Written);
