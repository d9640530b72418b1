#include "host/sdl/renderer.h"

static u32 TakeBigEndian(byte_reader *Reader, u32 Size) {
    u32 Value = 0;
    for (u32 Index = 0; Index < Size; Index++)
        Value = Value << 8 | (u32)TakeLittleEndian(Reader, 1);
    return Value;
}

// A JPEG file is a list of segments. The size is in the one that starts the frame.
static void PeekJpegSize(byte_reader *Reader, u32 *Width, u32 *Height) {
    while (!Reader->Failed) {
        u32 Marker = TakeBigEndian(Reader, 1);
        Reader->Failed |= Marker != 0xFF;
        while (Marker == 0xFF)
            Marker = TakeBigEndian(Reader, 1);
        u32 Length = TakeBigEndian(Reader, 2);
        if (Marker >= 0xC0 && Marker <= 0xCF && Marker != 0xC4 && Marker != 0xC8 && Marker != 0xCC) {
            TakeBytes(Reader, 1);
            *Height = TakeBigEndian(Reader, 2);
            *Width = TakeBigEndian(Reader, 2);
            return;
        }
        TakeBytes(Reader, Length - 2);
    }
}

// The oldest header has 16-bit sizes. In the others, a negative height means that rows go from the top down.
static void PeekBmpSize(byte_reader *Reader, u32 *Width, u32 *Height) {
    u32 Size = TakeLittleEndian(Reader, 4) == 12 ? 2 : 4;
    *Width = (u32)TakeLittleEndian(Reader, Size);
    *Height = (u32)TakeLittleEndian(Reader, Size);
    *Height = *Height > INT32_MAX ? 0 - *Height : *Height;
}

b32 PeekImageSize(text Bytes, u32 *Width, u32 *Height) {
    byte_reader Reader = {Bytes, false};
    if (StartsWith(Bytes, Literal("\x89PNG"))) {
        TakeBytes(&Reader, 16);
        *Width = TakeBigEndian(&Reader, 4);
        *Height = TakeBigEndian(&Reader, 4);
    } else if (StartsWith(Bytes, Literal("GIF8"))) {
        TakeBytes(&Reader, 6);
        *Width = (u32)TakeLittleEndian(&Reader, 2);
        *Height = (u32)TakeLittleEndian(&Reader, 2);
    } else if (StartsWith(Bytes, Literal("BM"))) {
        TakeBytes(&Reader, 14);
        PeekBmpSize(&Reader, Width, Height);
    } else if (StartsWith(Bytes, Literal("\xFF\xD8"))) {
        TakeBytes(&Reader, 2);
        PeekJpegSize(&Reader, Width, Height);
    } else {
        return false;
    }
    return !Reader.Failed;
}
