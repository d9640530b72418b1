// The pixels are one deflate block with the fixed codes of RFC 1951. Its only match repeats the last pixel.
#include "import/starter/plain_png.h"

#define ADLER_MODULUS 65521
#define LONG_MATCH 228 // Bytes. The length code 284 with 1 in its extra bits.

typedef struct {
    buffer Bytes;
    u32 Bits, BitCount;
    u32 Sum, SumOfSums; // Adler-32.
} deflater;

static void PutDeflateBits(deflater *Deflater, u32 Bits, u32 Count) {
    Deflater->Bits |= Bits << Deflater->BitCount;
    for (Deflater->BitCount += Count; Deflater->BitCount >= 8; Deflater->BitCount -= 8, Deflater->Bits >>= 8)
        AppendByte(&Deflater->Bytes, (char)Deflater->Bits);
}

// Unlike other numbers, a code starts with its highest bit.
static void PutDeflateCode(deflater *Deflater, u32 Code, u32 Count) {
    while (Count--)
        PutDeflateBits(Deflater, Code >> Count & 1, 1);
}

static void SumDeflatedByte(deflater *Deflater, u8 Byte) {
    Deflater->Sum = (Deflater->Sum + Byte) % ADLER_MODULUS;
    Deflater->SumOfSums = (Deflater->SumOfSums + Deflater->Sum) % ADLER_MODULUS;
}

static void PutDeflateLiteral(deflater *Deflater, u8 Byte) {
    PutDeflateCode(Deflater, Byte < 144 ? 0x30U + Byte : 0x190U + Byte - 144, Byte < 144 ? 8 : 9);
}

static void DeflatePixelRow(deflater *Deflater, const u8 *Row, size_t Size) {
    PutDeflateLiteral(Deflater, 0); // The row has no filter.
    SumDeflatedByte(Deflater, 0);
    for (size_t At = 0; At < Size; At++)
        SumDeflatedByte(Deflater, Row[At]);
    for (size_t At = 0; At < Size;) {
        size_t Run = 0;
        while (At >= sizeof(color) && Run < LONG_MATCH && At + Run < Size &&
               Row[At + Run] == Row[At + Run - sizeof(color)])
            Run++;
        if (Run < 3) {
            PutDeflateLiteral(Deflater, Row[At++]);
            continue;
        }
        if (Run == LONG_MATCH) {
            PutDeflateCode(Deflater, 0xC4, 8);
            PutDeflateBits(Deflater, 1, 5);
        } else {
            Run = Minimum(Run, 10); // The codes 257 to 264 are the lengths 3 to 10.
            PutDeflateCode(Deflater, (u32)Run - 2, 7);
        }
        PutDeflateCode(Deflater, sizeof(color) - 1, 5); // The distance.
        At += Run;
    }
}

static void AppendBigEndian32(buffer *Out, u32 Value) {
    for (u32 Shift = 32; Shift; Shift -= 8)
        AppendByte(Out, (char)(Value >> (Shift - 8)));
}

static void AppendPngChunk(buffer *Out, const char *Type, text Data) {
    AppendBigEndian32(Out, (u32)Data.Size);
    AppendText(Out, TextOf(Type));
    AppendText(Out, Data);
    AppendBigEndian32(Out, ContinueCrc32(Crc32(TextOf(Type)), Data));
}

void AppendPlainPng(buffer *Out, const color *Pixels, u32 Width, u32 Height) {
    buffer Header = {0};
    AppendBigEndian32(&Header, Width);
    AppendBigEndian32(&Header, Height);
    AppendText(&Header, Literal("\x08\x06\0\0\0")); // Eight bits each of red, green, blue and alpha.
    deflater Deflater = {.Sum = 1};
    AppendText(&Deflater.Bytes, Literal("\x78\x01"));
    PutDeflateBits(&Deflater, 3, 3); // The last block, with fixed codes.
    for (u32 Y = 0; Y < Height; Y++)
        DeflatePixelRow(&Deflater, (const u8 *)(Pixels + (size_t)Y * Width), Width * sizeof(color));
    PutDeflateBits(&Deflater, 0, 7 + 7); // The block's end, and enough to fill its last byte.
    AppendBigEndian32(&Deflater.Bytes, Deflater.SumOfSums << 16 | Deflater.Sum);
    AppendText(Out, Literal("\x89PNG\r\n\x1A\n"));
    AppendPngChunk(Out, "IHDR", BufferText(&Header));
    AppendPngChunk(Out, "IDAT", BufferText(&Deflater.Bytes));
    AppendPngChunk(Out, "IEND", Literal(""));
    FreeBuffers(&Header, &Deflater.Bytes);
}
