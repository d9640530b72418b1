// Converts numbers to and from text, exactly, and whatever the locale is.
//
// These are read: 12, +12, -12 (also with a typographic minus), 012, 0x0C, 1.5, 1,5, .5, 5., 1.5e3, 1.5f.
#pragma once

#include "base/text.h"

typedef enum {
    Number_Ok,
    Number_Malformed,
    Number_NotFinite, // NaN or infinity.
    Number_OutOfRange,
    Number_NotWhole,
} number_status;

// The decimal separator that a number had. The caller decides what to do about an ambiguous one.
typedef enum {
    Separator_None,
    Separator_Point,
    Separator_Comma,
    Separator_PointOrThousands, // 1.500
    Separator_CommaOrThousands, // 1,500
} number_separator;

typedef struct {
    u64 Magnitude;
    b32 IsNegative;
} integer;

// Separator may be null.
internal number_status ParseInteger(text Text, integer *Result, number_separator *Separator);
internal number_status ParseReal(text Text, r32 *Result, number_separator *Separator);
internal number_status ParseDouble(text Text, r64 *Result, number_separator *Separator);
internal b32 ParseIntegerBetween(text Text, s32 Low, s32 High, s32 *Result);
internal b32 ParseHex(text Digits, u64 *Result); // One to sixteen digits, with no 0x.

internal void AppendUnsigned(buffer *Buffer, u64 Value);
internal void AppendSigned(buffer *Buffer, s64 Value);
// These append the shortest text that reads back as the same bits.
internal void AppendReal(buffer *Buffer, r32 Value);
internal void AppendDouble(buffer *Buffer, r64 Value);
