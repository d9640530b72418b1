// Reads and writes UTF-8, and splits it at white space.
#pragma once

#include "base/text.h"

#define INVALID_CHARACTER 0xFFFFFFFFU

// Removes and returns the first character. Rest must not be empty. A bad byte gives INVALID_CHARACTER.
internal u32 TakeCharacter(text *Rest);
internal void AppendCharacter(buffer *Buffer, u32 Character);
internal size_t MeasureValidUtf8(text Text); // The number of bytes before the first invalid one.
internal b32 IsScalarValue(u32 Character);   // In range, and not half of a surrogate pair.
internal b32 IsWideLineEnd(u32 Character);   // NEL, LS or PS.

internal size_t MeasureWideSpace(text Text);

// The size of the white-space character at the start, or 0. Zero-width spaces and byte-order marks count.
static inline size_t MeasureSpace(text Text) {
    u8 First = Text.Size ? (u8)Text.Data[0] : 'x';
    if (First >= 0x80)
        return MeasureWideSpace(Text);
    return First == ' ' || (First >= '\t' && First <= '\r');
}

static inline text SkipSpace(text Text) {
    for (size_t Size = MeasureSpace(Text); Size; Size = MeasureSpace(Text))
        Text = TextFrom(Text, Size);
    return Text;
}

internal text TrimSpace(text Text);
internal text TakeWord(text *Rest); // Removes the next run of characters that are not white space.
internal b32 ContainsWords(text Text, text Words); // True if it has every word, in any case.
