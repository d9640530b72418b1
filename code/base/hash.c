#include "base/hash.h"

u64 HashText(u64 Seed, text Text) {
    u64 Hash = MixBits(Seed + 1) ^ Text.Size;
    for (; Text.Size >= 8; Text = TextFrom(Text, 8)) {
        u64 Word;
        memcpy(&Word, Text.Data, 8);
        Hash = MixBits(Hash ^ Word);
    }
    u64 Tail = 0;
    for (size_t Index = 0; Index < Text.Size; Index++)
        Tail = Tail << 8 | (u8)Text.Data[Index];
    return MixBits(Hash + Tail * 0x9E3779B97F4A7C15U);
}

// Table N advances a byte's remainder past N more bytes, so that sixteen bytes take one step.
static per_thread u32 CrcTables[16][256];

static void FillCrcTables(void) {
    for (u32 Byte = 0; Byte < 256; Byte++) {
        u32 Remainder = Byte;
        for (u32 Table = 0; Table < ArrayCount(CrcTables); Table++) {
            for (u32 Bit = 0; Bit < 8; Bit++)
                Remainder = (Remainder >> 1) ^ (Remainder & 1 ? 0xEDB88320U : 0);
            CrcTables[Table][Byte] = Remainder;
        }
    }
}

static inline u32 CrcOfFour(const u8 *At, u32 Crc, u32 BytesAfter) {
    u32 Word = Crc ^ ((u32)At[0] | (u32)At[1] << 8 | (u32)At[2] << 16 | (u32)At[3] << 24);
    return CrcTables[BytesAfter + 3][(u8)Word] ^ CrcTables[BytesAfter + 2][(u8)(Word >> 8)] ^
           CrcTables[BytesAfter + 1][(u8)(Word >> 16)] ^ CrcTables[BytesAfter][Word >> 24];
}

u32 Crc32(text Bytes) {
    return ContinueCrc32(0, Bytes);
}

u32 ContinueCrc32(u32 Before, text Bytes) {
    if (!CrcTables[15][255])
        FillCrcTables();
    const u8 *At = (const u8 *)Bytes.Data;
    size_t Left = Bytes.Size;
    u32 Crc = ~Before;
    for (; Left >= 16; Left -= 16, At += 16)
        Crc = CrcOfFour(At + 12, 0, 0) ^ CrcOfFour(At + 8, 0, 4) ^ CrcOfFour(At + 4, 0, 8) ^
              CrcOfFour(At, Crc, 12);
    for (; Left; Left--, At++)
        Crc = (Crc >> 8) ^ CrcTables[0][(u8)Crc ^ *At];
    return ~Crc;
}
