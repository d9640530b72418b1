// Little-endian integers, varints (unsigned LEB128) and length-prefixed blobs, in memory.
#pragma once

#include "base/text.h"

// Reading past the end sets Failed and gives zeros, so a caller can read a whole record and check once.
typedef struct {
    text Rest;
    b32 Failed;
} byte_reader;

static inline void AppendLittleEndian(buffer *Buffer, u64 Value, u32 Size) {
    char *To = ReserveBytes(Buffer, Size);
    for (u32 Index = 0; Index < Size; Index++)
        To[Index] = (char)(Value >> (8 * Index));
    Buffer->Size += Size;
}

static inline void PatchLittleEndian32(buffer *Buffer, size_t At, u32 Value) {
    for (u32 Index = 0; Index < 4; Index++)
        Buffer->Data[At + Index] = (char)(Value >> (8 * Index));
}

static inline void AppendVarint(buffer *Buffer, u64 Value) {
    for (; Value >= 0x80; Value >>= 7)
        AppendByte(Buffer, (char)(Value | 0x80));
    AppendByte(Buffer, (char)Value);
}

static inline void AppendBlob(buffer *Buffer, text Blob) {
    AppendVarint(Buffer, Blob.Size);
    AppendText(Buffer, Blob);
}

static inline text TakeBytes(byte_reader *Reader, u64 Size) {
    if (Reader->Failed || Size > Reader->Rest.Size) {
        Reader->Failed = true;
        return Literal("");
    }
    text Bytes = TextBefore(Reader->Rest, (size_t)Size);
    Reader->Rest = TextFrom(Reader->Rest, (size_t)Size);
    return Bytes;
}

static inline u64 TakeLittleEndian(byte_reader *Reader, u32 Size) {
    text Bytes = TakeBytes(Reader, Size);
    u64 Value = 0;
    for (size_t Index = 0; Index < Bytes.Size; Index++)
        Value |= (u64)(u8)Bytes.Data[Index] << (8 * Index);
    return Value;
}

static inline u64 TakeVarint(byte_reader *Reader) {
    u64 Value = 0;
    for (u32 Shift = 0; Shift < 64; Shift += 7) {
        u64 Byte = TakeLittleEndian(Reader, 1);
        Value |= (Byte & 0x7F) << Shift;
        if (Byte < 0x80)
            return Reader->Failed ? 0 : Value;
    }
    Reader->Failed = true;
    return 0;
}

static inline text TakeBlob(byte_reader *Reader) {
    return TakeBytes(Reader, TakeVarint(Reader));
}
