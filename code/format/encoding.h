// Turns a text file in UTF-8, UTF-16, UTF-32 or Windows-1252 into UTF-8 whose lines end with LF.
#pragma once

#include "base/base.h"

// Result points into Bytes if they need no change, and otherwise into Storage, which must start empty.
internal b32 DecodeText(text Bytes, buffer *Storage, text *Result, diagnostics *Diagnostics);
// The same, but the line ends stay as they are.
internal b32 DecodeAnyEncoding(text Bytes, buffer *Storage, text *Result, diagnostics *Diagnostics);

// These are for changing a file's bytes in place, in its own style.
#define UTF8_MARK "\xEF\xBB\xBF"

internal text TakeWholeLine(text *Rest); // With its end, which is LF, CR or CRLF.
internal text FindLineEnd(text Bytes);   // That of the first line, or LF.
// Appends lines that end with LF, with LineEnd in place of that. It first ends Out's last line if need be.
internal void AppendNewLines(text Lines, text LineEnd, buffer *Out);
