#include "format/encoding.h"

#include "platform/platform.h"

#define PLAIN_BLOCK_SIZE 64
#define BYTE_ORDER_MARK Literal("\xEF\xBB\xBF")

typedef struct {
    const char *Name;
    u32 UnitSize;
    b32 IsBigEndian;
} encoding;

static const encoding WideEncodings[] = {
    {"UTF-32LE", 4, false}, {"UTF-32BE", 4, true}, {"UTF-16LE", 2, false}, {"UTF-16BE", 2, true}};
static const encoding Windows1252 = {"windows-1252", 1, false};

static u32 LoadUnit(text Bytes, const encoding *Encoding) {
    u32 Unit = 0;
    for (u32 Index = 0; Index < Encoding->UnitSize; Index++)
        Unit = Unit << 8 | (u8)Bytes.Data[Encoding->IsBigEndian ? Index : Encoding->UnitSize - 1 - Index];
    return Unit;
}

static b32 StartsMostlyWithAscii(text Bytes, const encoding *Encoding) {
    size_t Count = Minimum(Bytes.Size / Encoding->UnitSize, 256), Ascii = 0;
    for (size_t Index = 0; Index < Count; Index++) {
        u32 Unit = LoadUnit(TextFrom(Bytes, Index * Encoding->UnitSize), Encoding);
        Ascii += Unit >= '\t' && Unit < 0x7F;
    }
    return Ascii * 2 > Count;
}

// UTF-16 and UTF-32 are told by a byte-order mark or, failing that, by reading as ASCII. Null for other text.
static const encoding *FindWideEncoding(text Bytes) {
    const encoding *End = WideEncodings + ArrayCount(WideEncodings);
    for (const encoding *Encoding = WideEncodings; Encoding < End; Encoding++)
        if (Bytes.Size >= Encoding->UnitSize && LoadUnit(Bytes, Encoding) == 0xFEFF)
            return Encoding;
    for (const encoding *Encoding = WideEncodings; Encoding < End; Encoding++)
        if (StartsMostlyWithAscii(Bytes, Encoding))
            return Encoding;
    return NULL;
}

// Replaces Text with its UTF-8 form, which is kept in Storage.
static b32 ConvertText(const encoding *Encoding, text *Text, buffer *Storage, diagnostics *Diagnostics) {
    for (text Rest = *Text; Rest.Size;) {
        size_t Room = (Rest.Size / Encoding->UnitSize + 1) * 4;
        conversion Step = Platform()->ConvertToUtf8(Encoding->Name, Rest, ReserveBytes(Storage, Room), Room);
        Storage->Size += Step.Written;
        Rest = TextFrom(Rest, Step.Read - Step.Read % Encoding->UnitSize);
        if (Step.End == Conversion_UnknownEncoding)
            return ReportError(Diagnostics, InFile, "this system cannot read %s; save the file as UTF-8",
                               Encoding->Name);
        if (Rest.Size && Encoding != &Windows1252)
            return ReportError(Diagnostics, AtByte(Text->Size - Rest.Size),
                               Rest.Size < Encoding->UnitSize
                                   ? "cut short in the middle of a UTF-%u character"
                                   : "not valid UTF-%u",
                               8 * Encoding->UnitSize);
        // iconv refuses the five unused bytes of Windows-1252. Windows reads them as control characters.
        if (Rest.Size)
            AppendCharacter(Storage, (u8)Rest.Data[0]);
        Rest = TextFrom(Rest, 1);
    }
    *Text = BufferText(Storage);
    return true;
}

static u64 LineAt(text Text, size_t At) {
    u64 Line = 1;
    for (size_t Index = 0; Index < At; Index++)
        Line += Text.Data[Index] == '\n' || (Text.Data[Index] == '\r' && Text.Data[Index + 1] != '\n');
    return Line;
}

// ASCII that needs no attention: anything but a zero byte and a carriage return.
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

// What a text holds besides plain ASCII. An offset is the text's size if there is no such byte.
typedef struct {
    size_t FirstZero, FirstInvalid;
    b32 HasMultiByteCharacters, HasOtherLineEnds;
} text_survey;

static text_survey SurveyText(text Text) {
    text_survey Survey = {Text.Size, Text.Size, false, false};
    for (text Rest = Text; (Rest = TextFrom(Rest, MeasurePlainAscii(Rest))).Size;) {
        size_t At = Text.Size - Rest.Size;
        u32 Character = TakeCharacter(&Rest);
        if (!Character)
            return (text_survey){.FirstZero = At};
        if (Character == INVALID_CHARACTER)
            Survey.FirstInvalid = Minimum(Survey.FirstInvalid, At);
        Survey.HasMultiByteCharacters |= Character >= 0x80 && Character != INVALID_CHARACTER;
        Survey.HasOtherLineEnds |= Character == '\r' || IsWideLineEnd(Character);
    }
    return Survey;
}

// Turns every line end into LF. Inside a quoted string, Unicode's NEL, LS and PS are ordinary characters, and
// become escapes so that they cannot end a line that is later saved as it was read.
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

static b32 DecodeCharacters(text Bytes, buffer *Storage, text *Result, b32 *HasOtherLineEnds,
                            diagnostics *Diagnostics) {
    const encoding *Wide = FindWideEncoding(Bytes);
    *Result = Bytes;
    if (Wide && !ConvertText(Wide, Result, Storage, Diagnostics))
        return false;
    b32 HasMark = StartsWith(*Result, BYTE_ORDER_MARK);
    *Result = TextFrom(*Result, HasMark ? BYTE_ORDER_MARK.Size : 0);

    text_survey Survey = SurveyText(*Result);
    size_t Zero = Wide ? (Survey.FirstZero + (HasMark ? 1 : 0)) * Wide->UnitSize
                       : Survey.FirstZero + Bytes.Size - Result->Size;
    if (Survey.FirstZero < Result->Size)
        return ReportError(Diagnostics, AtByte(Zero),
                           "a zero byte: this is neither a text level nor a binary one, or it is damaged");
    if (Survey.FirstInvalid < Result->Size) {
        place Place = AtLine(LineAt(*Result, Survey.FirstInvalid));
        if (Survey.HasMultiByteCharacters)
            return ReportError(Diagnostics, Place,
                               "this line is not UTF-8 but others are; save the file as UTF-8");
        Report(Diagnostics, Severity_Warning, Place,
               "not UTF-8, so read as Windows-1252; check accented letters");
        if (!ConvertText(&Windows1252, Result, Storage, Diagnostics))
            return false;
    }
    if (EndsWithAnyCase(*Result, Literal("\x1A"))) // The end-of-file mark of DOS, which `copy` still appends.
        Result->Size--;
    *HasOtherLineEnds = Survey.HasOtherLineEnds;
    return true;
}

b32 DecodeAnyEncoding(text Bytes, buffer *Storage, text *Result, diagnostics *Diagnostics) {
    return DecodeCharacters(Bytes, Storage, Result, &(b32){false}, Diagnostics);
}

b32 DecodeText(text Bytes, buffer *Storage, text *Result, diagnostics *Diagnostics) {
    b32 HasOtherLineEnds = false;
    if (!DecodeCharacters(Bytes, Storage, Result, &HasOtherLineEnds, Diagnostics))
        return false;
    if (HasOtherLineEnds) {
        buffer Normal = {0};
        NormaliseLineEnds(*Result, &Normal);
        FreeBuffer(Storage);
        *Storage = Normal;
        *Result = BufferText(Storage);
    }
    return true;
}

text TakeWholeLine(text *Rest) {
    size_t Size = 0;
    while (Size < Rest->Size && Rest->Data[Size] != '\n' && Rest->Data[Size] != '\r')
        Size++;
    text End = TextFrom(*Rest, Size);
    if (StartsWith(End, Literal("\r\r\n"))) // CRLF that was converted once more.
        Size++;
    Size += StartsWith(TextFrom(*Rest, Size), Literal("\r\n")) ? 2 : 1;
    text Line = TextBefore(*Rest, Size);
    *Rest = TextFrom(*Rest, Size);
    return Line;
}

void AppendNewLines(text Lines, text LineEnd, buffer *Out) {
    if (Lines.Size && Out->Size && !strchr("\r\n", Out->Data[Out->Size - 1]) &&
        !TextsMatch(BufferText(Out), Literal(UTF8_MARK)))
        AppendText(Out, LineEnd);
    while (Lines.Size) {
        AppendText(Out, TakeUntil(&Lines, '\n'));
        AppendText(Out, LineEnd);
    }
}

text FindLineEnd(text Bytes) {
    text First = TakeWholeLine(&Bytes);
    text LineEnd = TextFrom(First, Minimum(FindByte(First, '\r'), FindByte(First, '\n')));
    return LineEnd.Size ? LineEnd : Literal("\n");
}
