// Loads, stores and compares the bytes of a value inside a row, at any alignment.
#pragma once

#include "base/base.h"

// Size is 1, 2, 4 or 8 in these three.
static inline u64 LoadBits(const u8 *From, u32 Size) {
    u16 Two;
    u32 Four;
    u64 Eight;
    switch (Size) {
    case 4: memcpy(&Four, From, 4); return Four;
    case 1: return *From;
    case 2: memcpy(&Two, From, 2); return Two;
    default: memcpy(&Eight, From, 8); return Eight;
    }
}

static inline s64 LoadSigned(const u8 *From, u32 Size) {
    u64 SignBit = (u64)1 << (8 * Size - 1);
    return (s64)((LoadBits(From, Size) ^ SignBit) - SignBit);
}

static inline void StoreBits(u8 *To, u32 Size, u64 Bits) {
    switch (Size) {
    case 1: *To = (u8)Bits; break;
    case 2: memcpy(To, &(u16){(u16)Bits}, 2); break;
    case 4: memcpy(To, &(u32){(u32)Bits}, 4); break;
    default: memcpy(To, &Bits, 8); break;
    }
}

static inline r32 LoadReal(const u8 *From) {
    r32 Value;
    memcpy(&Value, From, sizeof(Value));
    return Value;
}

static inline r64 LoadDouble(const u8 *From) {
    r64 Value;
    memcpy(&Value, From, sizeof(Value));
    return Value;
}

static inline v2 LoadVector(const u8 *From) {
    return (v2){LoadReal(From), LoadReal(From + sizeof(r32))};
}

// Whether LoadBits and StoreBits can handle a value of this size. They are much faster than a library call.
static inline b32 IsScalarSize(u32 Size) {
    return Size == 4 || Size == 8 || Size == 1 || Size == 2;
}

static inline void CopyValue(u8 *To, const u8 *From, u32 Size) {
    if (IsScalarSize(Size))
        StoreBits(To, Size, LoadBits(From, Size));
    else
        memcpy(To, From, Size);
}

static inline b32 BytesMatch(const u8 *A, const u8 *B, u32 Size) {
    if (Size == 4) // The usual size comes first, so that the compiler gives it a loop of its own.
        return LoadBits(A, 4) == LoadBits(B, 4);
    return IsScalarSize(Size) ? LoadBits(A, Size) == LoadBits(B, Size) : memcmp(A, B, Size) == 0;
}
