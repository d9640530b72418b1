// Turns a text file, however it was saved, into UTF-8 whose lines end with LF.
#pragma once

#include "base/diagnostics.h"

// Result points into Bytes where those need no change, and into Storage otherwise.
internal b32 DecodeText(text Bytes, buffer *Storage, text *Result, diagnostics *Diagnostics);
