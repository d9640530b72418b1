// OLD: use LeftOutFileOf in format/left_out.h.
#pragma once

#include "base/path.h"
#include "format/folder/files.h"

#define part_set file_set
#define folder_part folder_file
#define AddPart AddToFileSet
#define HasPart IsInFileSet
#define FreePartSet FreeFileSet
#define IsLeftOutNote(Note, File) ParseFolderFileName(FileNameOf(LeftOutFileOf(Note)), File)
