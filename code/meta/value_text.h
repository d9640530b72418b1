// Whole values to and from the text that level files, edits and the inspector all use.
#pragma once

#include "meta/value.h"

// How many tokens a value takes, or 0 if it takes all that it is given: a list, an array or a string.
internal u32 CountValueTokens(const value_type *Type);

// These leave To alone on failure. An array that is given too few items is filled up with zeros.
internal b32 ParseTokens(value_parser *Parser, const value_type *Type, const text *Tokens, u32 Count, u8 *To);
internal b32 ParseValue(value_parser *Parser, const value_type *Type, text Text, u8 *To);
// Parses into the parser's own memory, which holds the value until the next such call. Null on failure.
internal const u8 *ParseToScratch(value_parser *Parser, const value_type *Type, text Text);
// Whether Value, which was parsed from Source, lost nothing. Only an r32 can round a whole number silently.
internal b32 HoldsExactly(const value_pool *Pool, const value_type *Type, const u8 *Value, text Source);
internal void FreeParser(value_parser *Parser);

internal void AppendValue(buffer *Out, const value_pool *Pool, const value_type *Type, const u8 *Value,
                          enum_spelling Spelling);
