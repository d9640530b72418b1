// A file format that exists only in the tests, to show that a format is one file and one row. A .grids file
// holds several levels, which have a title in the file and nothing but chunks. Each digit is a chunk's type.
//
//     !grids
//     = First
//     11
//     .2
//     = Second
//     1
#pragma once

#include "format/file_format.h"

const file_format *GridFormat(void); // Registers the format the first time that it is called.
