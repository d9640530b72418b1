// Turns a text file in UTF-8, UTF-16, UTF-32 or Windows-1252 into UTF-8 whose lines end with LF.
#pragma once

#include "base/base.h"

// Result points into Bytes if they need no change, and otherwise into Storage, which must start empty.
internal b32 DecodeText(text Bytes, buffer *Storage, text *Result, diagnostics *Diagnostics);
