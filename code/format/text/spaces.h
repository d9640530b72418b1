// Finds the spaces in 64 bytes at once. Bit N of the result stands for byte N.
#pragma once

#include "base/base.h"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

#define SPACES_AT_ONCE 64
#define EACH_BYTE 0x0101010101010101U

// For any little-endian processor. It is compiled on all of them, so that the tests can run it.
static inline u64 FindSpacesPortably(const char *At) {
    u64 Spaces = 0;
    for (u32 Done = 0; Done < SPACES_AT_ONCE; Done += sizeof(u64)) {
        u64 Bytes;
        memcpy(&Bytes, At + Done, sizeof(Bytes));
        Bytes ^= EACH_BYTE * ' ';
        u64 TopBits = ~(((Bytes & EACH_BYTE * 0x7F) + EACH_BYTE * 0x7F) | Bytes) & EACH_BYTE * 0x80;
        Spaces = Spaces >> 8 | (TopBits * 0x0002040810204081U & (u64)0xFF << 56); // Gathers them in one byte.
    }
    return Spaces;
}

static inline u64 FindSpaces(const char *At) {
#ifdef __SSE2__
    u64 Spaces = 0;
    for (u32 Done = 0; Done < SPACES_AT_ONCE; Done += sizeof(__m128i)) {
        __m128i Bytes;
        memcpy(&Bytes, At + Done, sizeof(Bytes));
        Spaces |= (u64)_mm_movemask_epi8(_mm_cmpeq_epi8(Bytes, _mm_set1_epi8(' '))) << Done;
    }
    return Spaces;
#else
    return FindSpacesPortably(At);
#endif
}
