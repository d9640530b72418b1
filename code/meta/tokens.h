// Splits a row of relational text into values, and quotes and unquotes strings.
#pragma once

#include "base/diagnostics.h"

// Replaces Tokens with the values of a line, quotes included. Comment gets the line's "// ...", if it has
// one.
internal b32 SplitTokens(text Line, text_array *Tokens, text *Comment, problem *Problem);

internal b32 IsQuoted(text Token);
internal text InsideQuotes(text Token); // A token without quotes is returned whole.

// Appends the string that a quoted token spells. If some backslash starts no valid escape, as in
// "C:\dir\new", the author cannot have meant escapes at all. Every backslash is then kept, and the result is
// false.
internal b32 AppendUnescaped(buffer *Out, text Token);
internal void AppendQuoted(buffer *Out, text String);

#define CONFLICT_MARKER "<<<<<<<"

// Unknown data is written into text files as it is. Text from any other source, such as a binary file or a
// journal, must first pass one of these tests.
internal b32 IsCleanLine(text Text); // UTF-8 on one line, with no space around it.
internal b32 IsOneWord(text Text);
internal b32 IsRowText(text Text, text_array *Tokens); // Values and nothing else. Tokens is scratch.
