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

// Table N advances a byte's remainder past N more bytes, so that four bytes take one step.
static u32 CrcTables[4][256];

static void FillCrcTables(void) {
    for (u32 Byte = 0; Byte < 256; Byte++) {
        u32 Remainder = Byte;
        for (u32 Table = 0; Table < 4; Table++) {
            for (u32 Bit = 0; Bit < 8; Bit++)
                Remainder = (Remainder >> 1) ^ (Remainder & 1 ? 0xEDB88320U : 0);
            CrcTables[Table][Byte] = Remainder;
        }
    }
}

u32 Crc32(text Bytes) {
    if (!CrcTables[3][255])
        FillCrcTables();
    const u8 *At = (const u8 *)Bytes.Data;
    size_t Left = Bytes.Size;
    u32 Crc = 0xFFFFFFFFU;
    for (; Left >= 4; Left -= 4, At += 4)
        Crc = CrcTables[3][(u8)Crc ^ At[0]] ^ CrcTables[2][(u8)(Crc >> 8) ^ At[1]] ^
              CrcTables[1][(u8)(Crc >> 16) ^ At[2]] ^ CrcTables[0][(Crc >> 24) ^ At[3]];
    for (; Left; Left--, At++)
        Crc = (Crc >> 8) ^ CrcTables[0][(u8)Crc ^ *At];
    return ~Crc;
}
