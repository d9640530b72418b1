// Splits a row of relational text into values, and quotes and unquotes strings.
#pragma once

#include "base/diagnostics.h"

// Replaces Tokens with the values of a line, quotes included. Comment gets the "// ..." that ends it, if any.
internal b32 SplitTokens(text Line, text_array *Tokens, text *Comment, problem *Problem);

internal b32 IsQuoted(text Token);
internal text InsideQuotes(text Token); // A token without quotes is returned whole.

// Appends the string that a quoted token spells. If a backslash starts no escape, as in "C:\dir\new", the
// author meant none of them as one: all are kept, and the result is false.
internal b32 AppendUnescaped(buffer *Out, text Token);
internal void AppendQuoted(buffer *Out, text String);

#define CONFLICT_MARKER "<<<<<<<"

// Text that is kept as it is gets written into text files, so what comes from elsewhere must pass these
// first.
internal b32 IsCleanLine(text Text); // UTF-8 on one line, with no space around it.
internal b32 IsOneWord(text Text);
internal b32 IsRowText(text Text, text_array *Tokens); // Values and nothing else. Tokens is scratch.
