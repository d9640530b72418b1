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

static u32 AddToCrcByTables(u32 Crc, text Bytes) {
    if (!CrcTables[15][255])
        FillCrcTables();
    const u8 *At = (const u8 *)Bytes.Data;
    size_t Left = Bytes.Size;
    for (; Left >= 16; Left -= 16, At += 16)
        Crc = CrcOfFour(At + 12, 0, 0) ^ CrcOfFour(At + 8, 0, 4) ^ CrcOfFour(At + 4, 0, 8) ^
              CrcOfFour(At, Crc, 12);
    for (; Left; Left--, At++)
        Crc = (Crc >> 8) ^ CrcTables[0][(u8)Crc ^ *At];
    return Crc;
}

// x^300 + x^155 + x^117 + x^89 + 1 is a multiple of the CRC's polynomial, and so is its 64th power. A word of
// 64 bits can therefore be dropped once it is XORed into the words 145, 183, 211 and 300 places after it.
// That leaves only the last 300 words for the tables, and is several times faster than they are.
#define CRC_REACH 300
#define CRC_WORDS_AT_ONCE 720

static inline u64 FoldedCrcWord(const char *Bytes, const u64 *Place) {
    u64 Word;
    memcpy(&Word, Bytes, sizeof(Word));
    return Word ^ Place[-145] ^ Place[-183] ^ Place[-211] ^ Place[-CRC_REACH];
}

// Takes all the whole words of Bytes, which are at least CRC_REACH.
static u32 AddToCrcByFolding(u32 Crc, text Bytes) {
    u64 Dropped[CRC_REACH + CRC_WORDS_AT_ONCE] = {0}, Last[CRC_REACH], *New = Dropped + CRC_REACH;
    u8 Start[] = {(u8)Crc, (u8)(Crc >> 8), (u8)(Crc >> 16), (u8)(Crc >> 24)};
    memcpy(Dropped, Start, sizeof(Start)); // From there it reaches the first word, and no other.
    const char *At = Bytes.Data;
    for (size_t Left = Bytes.Size / 8 - CRC_REACH, Count; Left; Left -= Count, At += 8 * Count) {
        Count = Minimum(Left, CRC_WORDS_AT_ONCE);
        for (size_t Index = 0; Index < Count; Index++)
            New[Index] = FoldedCrcWord(At + 8 * Index, New + Index);
        memmove(Dropped, Dropped + Count, sizeof(Last));
    }
    memset(New, 0, sizeof(Last));
    for (size_t Index = 0; Index < CRC_REACH; Index++)
        Last[Index] = FoldedCrcWord(At + 8 * Index, New + Index);
    return AddToCrcByTables(0, (text){(const char *)Last, sizeof(Last)});
}

u32 Crc32(text Bytes) {
    return ContinueCrc32(0, Bytes);
}

u32 ContinueCrc32(u32 Before, text Bytes) {
    if (Bytes.Size / 8 < CRC_WORDS_AT_ONCE)
        return ~AddToCrcByTables(~Before, Bytes);
    return ~AddToCrcByTables(AddToCrcByFolding(~Before, Bytes), TextFrom(Bytes, Bytes.Size / 8 * 8));
}
