// Macros and bit functions that every file of the host and the editor may use.
#pragma once

#include "tabula.h"

#if defined(__MINGW32__) && !defined(__clang__)
#define PRINTF_LIKE(Format, First) __attribute__((format(gnu_printf, Format, First)))
#elif defined(__GNUC__)
#define PRINTF_LIKE(Format, First) __attribute__((format(printf, Format, First)))
#else
#define PRINTF_LIKE(Format, First)
#endif

// Marks a declaration that other files use. In a unity root it is static, so that it cannot collide with a
// game's name. It is extern in a file compiled alone, for tests or linters, and in the benchmark's root.
#if !defined(TABULA_UNITY) || defined(TABULA_EXPOSE_INTERNALS)
#define internal extern
#elif defined(__GNUC__)
#define internal static __attribute__((unused))
#else
#define internal static
#endif

// Marks a static variable that reading a level changes. A game may call the loader library from many threads.
#ifndef TABULA_LOADER
#define per_thread
#elif defined(_MSC_VER)
#define per_thread __declspec(thread)
#else
#define per_thread _Thread_local
#endif

// Starts to fetch memory into the cache. Wrap it only in macros: GCC drops a call that only prefetches.
#ifdef __GNUC__
#define Prefetch(Address) __builtin_prefetch(Address)
#else
#define Prefetch(Address) ((void)(Address))
#endif

// These evaluate their arguments twice.
#define Minimum(A, B) ((A) < (B) ? (A) : (B))
#define Maximum(A, B) ((A) > (B) ? (A) : (B))
#define Clamp(Value, Low, High) Maximum(Low, Minimum(Value, High))

static inline u32 CountBits(u64 Bits) {
    Bits -= (Bits >> 1) & 0x5555555555555555U;
    Bits = (Bits & 0x3333333333333333U) + ((Bits >> 2) & 0x3333333333333333U);
    return (u32)((((Bits + (Bits >> 4)) & 0x0F0F0F0F0F0F0F0FU) * 0x0101010101010101U) >> 56);
}

// For LowestBitIndex and HighestBitIndex, Bits must not be 0.
static inline u32 LowestBitIndex(u64 Bits) {
#ifdef __GNUC__
    return (u32)__builtin_ctzll(Bits);
#else
    return CountBits((Bits & (~Bits + 1)) - 1);
#endif
}

static inline u32 HighestBitIndex(u64 Bits) {
    for (u32 Shift = 1; Shift < 64; Shift *= 2)
        Bits |= Bits >> Shift;
    return CountBits(Bits) - 1;
}

// Rounds down, for negative numbers too.
static inline s32 ShiftDown(s32 Number, u32 Shift) {
    return Number < 0 ? ~(~Number >> Shift) : Number >> Shift;
}
