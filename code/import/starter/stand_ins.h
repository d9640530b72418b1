// Images that stand in for those that a new game cannot get.
#pragma once

#include "import/writing.h"

// Writes a stand-in into DataFolder's "images" for each image that is missing or is no PNG, JPEG, GIF or BMP
// file, and makes the import use it. What it makes goes into Written's Created.
internal b32 WriteStandInImages(import_job *Import, const char *DataFolder, written_import *Written);
