// Reads and writes little-endian integers, varints (unsigned LEB128) and length-prefixed blobs in memory.
#pragma once

#include "base/text.h"

// Reading past the end sets Failed and gives zeros, so a caller can read a whole record and check once.
typedef struct {
    text Rest;
    b32 Failed;
} byte_reader;

#define MAX_VARINT_SIZE 10

static inline void AppendLittleEndian(buffer *Buffer, u64 Value, u32 Size) {
    // Storing all eight bytes compiles to one instruction.
    u8 Bytes[8] = {(u8)Value,         (u8)(Value >> 8),  (u8)(Value >> 16), (u8)(Value >> 24),
                   (u8)(Value >> 32), (u8)(Value >> 40), (u8)(Value >> 48), (u8)(Value >> 56)};
    memcpy(ReserveBytes(Buffer, sizeof(Bytes)), Bytes, sizeof(Bytes));
    Buffer->Size += Size;
}

static inline void PatchLittleEndian32(buffer *Buffer, size_t At, u32 Value) {
    for (u32 Index = 0; Index < 4; Index++)
        Buffer->Data[At + Index] = (char)(Value >> (8 * Index));
}

// Returns the address after the last byte stored.
static inline char *StoreVarint(char *To, u64 Value) {
    for (; Value >= 0x80; Value >>= 7)
        *To++ = (char)(Value | 0x80);
    *To = (char)Value;
    return To + 1;
}

static inline void AppendVarint(buffer *Buffer, u64 Value) {
    char *End = StoreVarint(ReserveBytes(Buffer, MAX_VARINT_SIZE), Value);
    Buffer->Size = (size_t)(End - Buffer->Data);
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
    for (u32 Index = 0; !Reader->Failed && Index < Minimum(Reader->Rest.Size, MAX_VARINT_SIZE); Index++) {
        u64 Byte = (u8)Reader->Rest.Data[Index];
        Value |= (Byte & 0x7F) << (7 * Index);
        if (Byte < 0x80) {
            Reader->Rest = TextFrom(Reader->Rest, Index + 1);
            return Value;
        }
    }
    Reader->Failed = true;
    return 0;
}

static inline text TakeBlob(byte_reader *Reader) {
    return TakeBytes(Reader, TakeVarint(Reader));
}
