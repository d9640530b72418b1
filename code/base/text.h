// `text` is a view of bytes that someone else owns, and `buffer` owns bytes that grow. Both may hold binary
// data. Letter case means ASCII's, so no result depends on the locale.
#pragma once

#include "base/memory.h"

#include <stdarg.h>
#include <string.h>

typedef struct {
    const char *Data;
    size_t Size;
} text;

typedef array_of(text) text_array;

// A zeroed buffer is empty and ready for use.
typedef struct {
    char *Data;
    size_t Size, Capacity;
} buffer;

#define Literal(String) ((text){"" String, sizeof(String) - 1})

// These expand to the two arguments of "%.*s". Quoted also shortens the text to fit in a message.
#define Spread(Text) (int)(Text).Size, (Text).Data ? (Text).Data : ""
#define Quoted(Text) Spread(CutAtCharacter(Text, 48))

static inline text TextOf(const char *String) {
    return (text){String, String ? strlen(String) : 0};
}

static inline text TextBetween(const char *Start, const char *End) {
    return (text){Start, (size_t)(End - Start)};
}

static inline text TextBefore(text Text, size_t Index) {
    return (text){Text.Data, Minimum(Index, Text.Size)};
}

static inline text TextFrom(text Text, size_t Index) {
    Index = Minimum(Index, Text.Size);
    return Index ? (text){Text.Data + Index, Text.Size - Index} : Text;
}

static inline b32 TextsMatch(text A, text B) {
    return A.Size == B.Size && (A.Size == 0 || memcmp(A.Data, B.Data, A.Size) == 0);
}

static inline b32 IsDigit(char C) {
    return C >= '0' && C <= '9';
}

static inline b32 IsUpper(char C) {
    return C >= 'A' && C <= 'Z';
}

static inline b32 IsLower(char C) {
    return C >= 'a' && C <= 'z';
}

static inline char ToLower(char C) {
    return (char)(IsUpper(C) ? C + ('a' - 'A') : C);
}

internal b32 TextsMatchAnyCase(text A, text B);
internal b32 NamesMatch(text A, text B); // Ignores case and underscores: SomeNumber is SOME_NUMBER.
internal b32 StartsWith(text Text, text Prefix);
internal b32 EndsWithAnyCase(text Text, text Suffix);
internal b32 IsIdentifier(text Text);
internal size_t FindByte(text Text, char Byte);          // Text.Size if it is not there.
internal text TakeUntil(text *Rest, char Byte);          // Returns the text before Byte, and skips past Byte.
internal text CutAtCharacter(text Text, size_t MaxSize); // Never splits a UTF-8 character.

// Natural order puts level2 before level10, and letter case only breaks ties.
internal void SortNaturally(text_array *Texts);
internal u32 FindNaturalPosition(const text_array *Sorted, text Text); // Where Text is, or would be inserted.
internal const char *FindNaturally(const text_array *Sorted, text Text); // The equal item's Data, or null.

// Copies made in an arena are zero-terminated.
internal text PushText(arena *Arena, text Text);
internal const char *PushFormat(arena *Arena, const char *Format, ...) PRINTF_LIKE(2, 3);

internal void GrowBuffer(buffer *Buffer, size_t Extra);

// Returns room for Extra more bytes. The caller adds what it used to Size.
static inline char *ReserveBytes(buffer *Buffer, size_t Extra) {
    if (Buffer->Capacity - Buffer->Size <= Extra)
        GrowBuffer(Buffer, Extra);
    return Buffer->Data + Buffer->Size;
}

static inline void AppendByte(buffer *Buffer, char Byte) {
    *ReserveBytes(Buffer, 1) = Byte;
    Buffer->Size++;
}

static inline void AppendText(buffer *Buffer, text Text) {
    if (Text.Size)
        memcpy(ReserveBytes(Buffer, Text.Size), Text.Data, Text.Size);
    Buffer->Size += Text.Size;
}

static inline text BufferText(const buffer *Buffer) {
    return (text){Buffer->Data ? Buffer->Data : "", Buffer->Size};
}

internal void AppendFormat(buffer *Buffer, const char *Format, ...) PRINTF_LIKE(2, 3);
internal void AppendFormatList(buffer *Buffer, const char *Format, va_list Arguments) PRINTF_LIKE(2, 0);
internal void AppendWithout(buffer *Buffer, text Text, text Unwanted); // Omits every byte in Unwanted.
internal void AppendUpperSnake(buffer *Buffer, text Name); // CheckpointIds becomes CHECKPOINT_IDS.
internal void SetBuffer(buffer *Buffer, text Text);
internal const char *BufferString(buffer *Buffer); // Zero-terminated until the next change.
internal void FreeBuffer(buffer *Buffer);
internal void FreeEachBuffer(buffer *const *Buffers); // Up to a null.
#define FreeBuffers(...) FreeEachBuffer((buffer *[]){__VA_ARGS__, NULL})
