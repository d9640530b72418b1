// Writes C source: string literals, and lists that wrap at the margin.
#pragma once

#include "base/base.h"

#define C_TEXT_WIDTH 110

typedef struct {
    buffer *Out;
    const char *Break; // Ends a line that is too long, and indents the next.
} c_writer;

// Appends any bytes as a string literal. It is also safe in a // comment.
internal void AppendCString(buffer *Out, text String);
internal void AppendCStrings(c_writer Writer, text String); // A long string becomes several literals.
// Appends a comma and an item, which starts a new line if it does not fit on this one.
internal void AppendCItem(c_writer Writer, text Item);
// Likewise for `.Option = "String"`, unless the string is null. Option may be null.
internal void AppendCStringItem(c_writer Writer, const char *Option, const char *String);
internal void AppendCNumberItem(c_writer Writer, const char *Option, r64 Number);
