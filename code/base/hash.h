// Hashes for look-up and identity, and the checksum that files carry.
#pragma once

#include "base/text.h"

static inline u64 MixBits(u64 Value) {
    Value = (Value ^ (Value >> 30)) * 0xBF58476D1CE4E5B9U;
    Value = (Value ^ (Value >> 27)) * 0x94D049BB133111EBU;
    return Value ^ (Value >> 31);
}

// SplitMix64. Any value is a good seed.
static inline u64 NextRandom(u64 *State) {
    *State += 0x9E3779B97F4A7C15U;
    return MixBits(*State);
}

internal u64 HashText(u64 Seed, text Text);
internal u32 Crc32(text Bytes);                     // The same as in zlib and PNG.
internal u32 ContinueCrc32(u32 Before, text Bytes); // Extends an earlier checksum by Bytes.
