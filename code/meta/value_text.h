// Values to and from the text that level files, edits and the inspector all use.
#pragma once

#include "meta/value.h"

// Things that parsed, but that a file's reader should know of.
enum {
    Remark_UnknownEntry = 1 << 0,  // The first use of an enum value that the game does not declare.
    Remark_BareBackslash = 1 << 1, // See AppendUnescaped.
    Remark_DecimalComma = 1 << 2,  // A comma that can only be a decimal one.
    Remark_DoubtfulComma = 1 << 3, // Read as a decimal comma, which is only right if the file uses those.
};

// Set Pool, zero the rest, and reuse it: it keeps its scratch memory.
typedef struct {
    value_pool *Pool;
    problem Problem;
    u32 Remarks; // Only ever set here.
    text_array Tokens;
    buffer Items, String;
} value_parser;

// How many tokens a value takes, or 0 if it takes all that it is given.
internal u32 CountValueTokens(const value_type *Type);

// These leave To alone on failure.
internal b32 ParseTokens(value_parser *Parser, const value_type *Type, const text *Tokens, u32 Count, u8 *To);
internal b32 ParseValue(value_parser *Parser, const value_type *Type, text Text, u8 *To);
// Whether a value that was parsed from a text of another type lost nothing. Only an r32 can round silently.
internal b32 HoldsExactly(const value_pool *Pool, const value_type *Type, const u8 *Value, text Source);
internal void FreeParser(value_parser *Parser);

typedef enum { Enums_AsNames, Enums_AsNumbers } enum_spelling;

internal void AppendValue(buffer *Out, const value_pool *Pool, const value_type *Type, const u8 *Value,
                          enum_spelling Spelling);
