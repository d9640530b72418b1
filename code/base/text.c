#include "base/text.h"

#include <stdio.h>
#include <stdlib.h>

b32 TabulaDoStringsMatch(const char *A, const char *B) {
    return A && B && *A == *B && strcmp(A, B) == 0;
}

b32 TextsMatchAnyCase(text A, text B) {
    if (A.Size != B.Size)
        return false;
    for (size_t Index = 0; Index < A.Size; Index++)
        if (ToLower(A.Data[Index]) != ToLower(B.Data[Index]))
            return false;
    return true;
}

b32 NamesMatch(text A, text B) {
    for (size_t InA = 0, InB = 0;; InA++, InB++) {
        while (InA < A.Size && A.Data[InA] == '_')
            InA++;
        while (InB < B.Size && B.Data[InB] == '_')
            InB++;
        if (InA == A.Size || InB == B.Size)
            return InA == A.Size && InB == B.Size && A.Size && B.Size;
        if (ToLower(A.Data[InA]) != ToLower(B.Data[InB]))
            return false;
    }
}

b32 StartsWith(text Text, text Prefix) {
    return TextsMatch(TextBefore(Text, Prefix.Size), Prefix);
}

b32 EndsWithAnyCase(text Text, text Suffix) {
    return Text.Size >= Suffix.Size && TextsMatchAnyCase(TextFrom(Text, Text.Size - Suffix.Size), Suffix);
}

b32 IsIdentifier(text Text) {
    for (size_t Index = 0; Index < Text.Size; Index++) {
        char C = Text.Data[Index];
        if (!IsUpper(C) && !IsLower(C) && C != '_' && !(Index && IsDigit(C)))
            return false;
    }
    return Text.Size > 0;
}

static size_t CountLeadingDigits(text Text) {
    size_t Count = 0;
    while (Count < Text.Size && IsDigit(Text.Data[Count]))
        Count++;
    return Count;
}

// Texts that differ only in letter case are ordered by their bytes, so a sort never depends on input order.
static int CompareNaturally(text A, text B) {
    size_t Shared = Minimum(A.Size, B.Size);
    for (size_t At = 0; At < Shared; At++) {
        if (IsDigit(A.Data[At]) && IsDigit(B.Data[At]) && !(At && IsDigit(A.Data[At - 1]))) {
            size_t DigitsA = CountLeadingDigits(TextFrom(A, At)),
                   DigitsB = CountLeadingDigits(TextFrom(B, At));
            if (DigitsA != DigitsB)
                return DigitsA < DigitsB ? -1 : 1;
        }
        int Difference = (u8)ToLower(A.Data[At]) - (u8)ToLower(B.Data[At]);
        if (Difference)
            return Difference;
    }
    if (A.Size != B.Size)
        return A.Size < B.Size ? -1 : 1;
    return Shared ? memcmp(A.Data, B.Data, Shared) : 0;
}

static int CompareTextItems(const void *A, const void *B) {
    return CompareNaturally(*(const text *)A, *(const text *)B);
}

void SortNaturally(text_array *Texts) {
    if (Texts->Count)
        qsort(Texts->Items, Texts->Count, sizeof(text), CompareTextItems);
}

u32 FindNaturalPosition(const text_array *Sorted, text Text) {
    u32 Low = 0;
    for (u32 High = Sorted->Count; Low < High;) {
        u32 Middle = Low + (High - Low) / 2;
        if (CompareNaturally(Sorted->Items[Middle], Text) < 0)
            Low = Middle + 1;
        else
            High = Middle;
    }
    return Low;
}

const char *FindNaturally(const text_array *Sorted, text Text) {
    u32 Place = FindNaturalPosition(Sorted, Text);
    return Place < Sorted->Count && TextsMatch(Sorted->Items[Place], Text) ? Sorted->Items[Place].Data : NULL;
}

size_t FindByte(text Text, char Byte) {
    const char *Found = Text.Size ? memchr(Text.Data, Byte, Text.Size) : NULL;
    return Found ? (size_t)(Found - Text.Data) : Text.Size;
}

text TakeUntil(text *Rest, char Byte) {
    text Piece = TextBefore(*Rest, FindByte(*Rest, Byte));
    *Rest = TextFrom(*Rest, Piece.Size + 1);
    return Piece;
}

text CutAtCharacter(text Text, size_t MaxSize) {
    while (MaxSize && MaxSize < Text.Size && ((u8)Text.Data[MaxSize] & 0xC0) == 0x80)
        MaxSize--;
    return TextBefore(Text, MaxSize);
}

text PushText(arena *Arena, text Text) {
    char *Copy = (char *)PushUnzeroedBytes(Arena, Text.Size + 1);
    Copy[Text.Size] = 0;
    if (Text.Size)
        memcpy(Copy, Text.Data, Text.Size);
    return (text){Copy, Text.Size};
}

// Most results are short. Those are formatted once, into a draft, and then copied.
typedef struct {
    size_t Size; // Of the whole result, which may not have fitted.
    char Text[256];
} format_draft;

static PRINTF_LIKE(2, 0) void DraftFormat(format_draft *Draft, const char *Format, va_list Arguments) {
    va_list Copy;
    va_copy(Copy, Arguments);
    int Size = vsnprintf(Draft->Text, sizeof(Draft->Text), Format, Copy);
    va_end(Copy);
    Draft->Size = (size_t)Maximum(Size, 0);
}

// To must have room for the draft's size and a terminating zero.
static PRINTF_LIKE(3, 0) void FinishFormat(char *To, const format_draft *Draft, const char *Format,
                                           va_list Arguments) {
    if (Draft->Size < sizeof(Draft->Text))
        memcpy(To, Draft->Text, Draft->Size);
    else
        vsnprintf(To, Draft->Size + 1, Format, Arguments);
    To[Draft->Size] = 0;
}

const char *PushFormat(arena *Arena, const char *Format, ...) {
    va_list Arguments;
    va_start(Arguments, Format);
    format_draft Draft;
    DraftFormat(&Draft, Format, Arguments);
    char *Result = (char *)PushUnzeroedBytes(Arena, Draft.Size + 1);
    FinishFormat(Result, &Draft, Format, Arguments);
    va_end(Arguments);
    return Result;
}

void GrowBuffer(buffer *Buffer, size_t Extra) {
    Buffer->Capacity = Maximum(Buffer->Capacity * 2, Buffer->Size + Extra + sizeof(u64) * FIRST_CAPACITY);
    Buffer->Data = Reallocate(Buffer->Data, Buffer->Capacity);
}

void AppendFormatList(buffer *Buffer, const char *Format, va_list Arguments) {
    format_draft Draft;
    DraftFormat(&Draft, Format, Arguments);
    FinishFormat(ReserveBytes(Buffer, Draft.Size + 1), &Draft, Format, Arguments);
    Buffer->Size += Draft.Size;
}

void AppendFormat(buffer *Buffer, const char *Format, ...) {
    va_list Arguments;
    va_start(Arguments, Format);
    AppendFormatList(Buffer, Format, Arguments);
    va_end(Arguments);
}

void AppendUpperSnake(buffer *Buffer, text Name) {
    for (size_t Index = 0; Index < Name.Size; Index++) {
        char C = Name.Data[Index];
        // A name that is in upper snake case already comes out the same.
        b32 StartsWord = Index + 1 < Name.Size && IsLower(Name.Data[Index + 1]);
        if (Index && IsUpper(C) &&
            (IsLower(Name.Data[Index - 1]) || (IsDigit(Name.Data[Index - 1]) && StartsWord)))
            AppendByte(Buffer, '_');
        if (IsLower(C))
            AppendByte(Buffer, (char)(C - ('a' - 'A')));
        else if (IsUpper(C) || IsDigit(C) || C == '_')
            AppendByte(Buffer, C);
        else if (C == '.')
            AppendByte(Buffer, '_');
    }
}

void AppendWithout(buffer *Buffer, text Text, text Unwanted) {
    for (size_t At = 0; At < Text.Size; At++)
        if (FindByte(Unwanted, Text.Data[At]) == Unwanted.Size)
            AppendByte(Buffer, Text.Data[At]);
}

void SetBuffer(buffer *Buffer, text Text) {
    Buffer->Size = 0;
    AppendText(Buffer, Text);
}

const char *BufferString(buffer *Buffer) {
    *ReserveBytes(Buffer, 1) = 0;
    return Buffer->Data;
}

void FreeBuffer(buffer *Buffer) {
    Release(Buffer->Data);
    *Buffer = (buffer){0};
}

void FreeEachBuffer(buffer *const *Buffers) {
    for (; *Buffers; Buffers++)
        FreeBuffer(*Buffers);
}
