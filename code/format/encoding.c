#include "format/encoding.h"

#include "base/unicode.h"

#define PLAIN_BLOCK_SIZE 64

typedef struct {
    u32 UnitSize;
    b32 IsBigEndian;
    size_t MarkSize;
} encoding;

static u32 LoadUnit(text Bytes, encoding Encoding) {
    u32 Unit = 0;
    for (u32 Index = 0; Index < Encoding.UnitSize; Index++)
        Unit = Unit << 8 | (u8)Bytes.Data[Encoding.IsBigEndian ? Index : Encoding.UnitSize - 1 - Index];
    return Unit;
}

// Without a mark, a wide encoding shows in that most of its first units are ASCII characters.
static b32 ReadsAsAscii(text Bytes, encoding Encoding) {
    size_t Count = Minimum(Bytes.Size / Encoding.UnitSize, 256), Ascii = 0;
    for (size_t Index = 0; Index < Count; Index++) {
        u32 Unit = LoadUnit(TextFrom(Bytes, Index * Encoding.UnitSize), Encoding);
        Ascii += Unit >= '\t' && Unit < 0x7F;
    }
    return Ascii * 2 > Count;
}

static encoding DetectEncoding(text Bytes) {
    static const encoding Wide[] = {{4, false, 4}, {4, true, 4}, {2, false, 2}, {2, true, 2}};
    for (u32 Index = 0; Index < ArrayCount(Wide); Index++)
        if (Bytes.Size >= Wide[Index].UnitSize && LoadUnit(Bytes, Wide[Index]) == 0xFEFF)
            return Wide[Index];
    for (u32 Index = 0; Index < ArrayCount(Wide); Index++)
        if (ReadsAsAscii(Bytes, Wide[Index]))
            return (encoding){Wide[Index].UnitSize, Wide[Index].IsBigEndian, 0};
    return (encoding){1, false, StartsWith(Bytes, Literal("\xEF\xBB\xBF")) ? 3 : 0};
}

static b32 ConvertWide(text Bytes, encoding Encoding, buffer *Out, diagnostics *Diagnostics) {
    for (size_t At = Encoding.MarkSize; At < Bytes.Size; At += Encoding.UnitSize) {
        if (Bytes.Size - At < Encoding.UnitSize)
            return ReportError(Diagnostics, AtByte(At), "cut short in the middle of a UTF-%u character",
                               8 * Encoding.UnitSize);
        u32 Character = LoadUnit(TextFrom(Bytes, At), Encoding);
        if (Encoding.UnitSize == 2 && Character >> 10 == 0xD800 >> 10 && Bytes.Size - At >= 4) {
            u32 Low = LoadUnit(TextFrom(Bytes, At + 2), Encoding);
            if (Low >> 10 == 0xDC00 >> 10) {
                Character = 0x10000 + ((Character & 0x3FF) << 10 | (Low & 0x3FF));
                At += 2;
            }
        }
        if (!IsScalarValue(Character))
            return ReportError(Diagnostics, AtByte(At), "not valid UTF-%u", 8 * Encoding.UnitSize);
        AppendCharacter(Out, Character);
    }
    return true;
}

static u64 LineAt(text Text, size_t At) {
    u64 Line = 1;
    for (size_t Index = 0; Index < At; Index++)
        Line += Text.Data[Index] == '\n' || (Text.Data[Index] == '\r' && Text.Data[Index + 1] != '\n');
    return Line;
}

static b32 HasWideCharacters(text Text) {
    while (Text.Size) {
        u32 Character = TakeCharacter(&Text);
        if (Character >= 0x80 && Character != INVALID_CHARACTER)
            return true;
    }
    return false;
}

static b32 ConvertWindows1252(text Bytes, size_t FirstBadByte, buffer *Out, diagnostics *Diagnostics) {
    static const u16 From0x80[32] = {0x20AC, 0x81,   0x201A, 0x192,  0x201E, 0x2026, 0x2020, 0x2021,
                                     0x2C6,  0x2030, 0x160,  0x2039, 0x152,  0x8D,   0x17D,  0x8F,
                                     0x90,   0x2018, 0x2019, 0x201C, 0x201D, 0x2022, 0x2013, 0x2014,
                                     0x2DC,  0x2122, 0x161,  0x203A, 0x153,  0x9D,   0x17E,  0x178};
    place Place = AtLine(LineAt(Bytes, FirstBadByte));
    if (HasWideCharacters(Bytes))
        return ReportError(Diagnostics, Place,
                           "this line is not UTF-8 but others are; save the file as UTF-8");
    Report(Diagnostics, Severity_Warning, Place,
           "not UTF-8, so read as Windows-1252; check accented letters");
    for (size_t Index = 0; Index < Bytes.Size; Index++) {
        u8 Byte = (u8)Bytes.Data[Index];
        AppendCharacter(Out, Byte >= 0x80 && Byte < 0xA0 ? From0x80[Byte - 0x80] : Byte);
    }
    return true;
}

static inline b32 IsPlainByte(u8 Byte) {
    return ((s8)Byte > 0) & (Byte != '\r');
}

// The inner loop has a fixed length and no branch, so that compilers vectorise it.
static size_t MeasurePlainAscii(text Text) {
    const u8 *Bytes = (const u8 *)Text.Data;
    size_t Size = 0;
    for (; Size + PLAIN_BLOCK_SIZE <= Text.Size; Size += PLAIN_BLOCK_SIZE) {
        u8 Others = 0;
        for (size_t Index = 0; Index < PLAIN_BLOCK_SIZE; Index++)
            Others |= !IsPlainByte(Bytes[Size + Index]);
        if (Others)
            break;
    }
    while (Size < Text.Size && IsPlainByte(Bytes[Size]))
        Size++;
    return Size;
}

// Most text beyond ASCII is still right as it is.
static b32 HasOtherLineEnds(text Text) {
    while ((Text = TextFrom(Text, MeasurePlainAscii(Text))).Size) {
        u32 Character = TakeCharacter(&Text);
        if (Character == '\r' || IsWideLineEnd(Character))
            return true;
    }
    return false;
}

static size_t MeasureUtf8File(text Text) {
    text Rest = Text;
    while ((Rest = TextFrom(Rest, MeasurePlainAscii(Rest))).Size) {
        size_t At = Text.Size - Rest.Size;
        if (TakeCharacter(&Rest) == INVALID_CHARACTER)
            return At;
    }
    return Text.Size;
}

// Inside a string, Unicode's own line ends are ordinary characters. They become escapes, so that no line that
// is kept as text can hold one.
static void NormaliseLineEnds(text Text, buffer *Out) {
    b32 IsInString = false, IsEscaped = false;
    while (Text.Size) {
        size_t Plain = 0;
        while (Plain < Text.Size && IsPlainByte((u8)Text.Data[Plain]) && Text.Data[Plain] != '"' &&
               !IsInString && Text.Data[Plain] != '\\')
            Plain++;
        AppendText(Out, TextBefore(Text, Plain));
        Text = TextFrom(Text, Plain);
        IsEscaped &= !Plain;
        if (!Text.Size)
            break;
        const char *Start = Text.Data;
        u32 Character = TakeCharacter(&Text);
        if (Character == '\r' && (StartsWith(Text, Literal("\n")) || StartsWith(Text, Literal("\r\n"))))
            continue;
        b32 EndsLine = Character == '\n' || Character == '\r' || (IsWideLineEnd(Character) && !IsInString);
        if (!EndsLine && IsWideLineEnd(Character))
            AppendFormat(Out, "\\u%04x", Character);
        else
            AppendText(Out, EndsLine ? Literal("\n") : TextBetween(Start, Text.Data));
        IsInString = !EndsLine && IsInString != (Character == '"' && !IsEscaped);
        IsEscaped = Character == '\\' && !IsEscaped;
    }
}

static b32 ConvertToUtf8(text Bytes, buffer *Converted, text *Result, diagnostics *Diagnostics) {
    encoding Encoding = DetectEncoding(Bytes);
    if (Encoding.UnitSize > 1 && !ConvertWide(Bytes, Encoding, Converted, Diagnostics))
        return false;
    *Result = Encoding.UnitSize > 1 ? BufferText(Converted) : TextFrom(Bytes, Encoding.MarkSize);

    size_t Zero = FindByte(*Result, 0);
    if (Zero < Result->Size)
        return ReportError(Diagnostics, AtByte(Encoding.MarkSize + Zero * Encoding.UnitSize),
                           "a zero byte: this is neither a text level nor a binary one, or it is damaged");
    size_t Valid = MeasureUtf8File(*Result);
    if (Valid == Result->Size)
        return true;
    b32 Ok = ConvertWindows1252(*Result, Valid, Converted, Diagnostics);
    *Result = BufferText(Converted);
    return Ok;
}

b32 DecodeText(text Bytes, buffer *Storage, text *Result, diagnostics *Diagnostics) {
    *Result = Bytes;
    b32 IsPlain = DetectEncoding(Bytes).UnitSize == 1 && MeasurePlainAscii(Bytes) == Bytes.Size;
    if (!IsPlain && !ConvertToUtf8(Bytes, Storage, Result, Diagnostics))
        return false;
    if (EndsWithAnyCase(*Result, Literal("\x1A"))) // The end-of-file mark of DOS, which `copy` still appends.
        Result->Size--;
    if (!IsPlain && HasOtherLineEnds(*Result)) {
        buffer Normal = {0};
        NormaliseLineEnds(*Result, &Normal);
        FreeBuffer(Storage);
        *Storage = Normal;
        *Result = BufferText(Storage);
    }
    return true;
}
