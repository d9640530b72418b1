#include "base/unicode.h"

b32 IsScalarValue(u32 Character) {
    return Character <= 0x10FFFF && (Character < 0xD800 || Character > 0xDFFF);
}

b32 IsWideLineEnd(u32 Character) {
    return Character == 0x85 || Character == 0x2028 || Character == 0x2029;
}

u32 TakeCharacter(text *Rest) {
    static const u32 Smallest[] = {0, 0, 0x80, 0x800, 0x10000};
    text Start = *Rest;
    u8 First = (u8)Start.Data[0];
    *Rest = TextFrom(Start, 1);
    if (First < 0x80)
        return First;

    u32 Size = 2 + (u32)(First >= 0xE0) + (u32)(First >= 0xF0);
    if (First < 0xC0 || First >= 0xF8 || Start.Size < Size)
        return INVALID_CHARACTER;
    u32 Character = First & (0x7FU >> Size);
    for (u32 Index = 1; Index < Size; Index++) {
        if (((u8)Start.Data[Index] & 0xC0) != 0x80)
            return INVALID_CHARACTER;
        Character = Character << 6 | ((u8)Start.Data[Index] & 0x3FU);
    }
    if (Character < Smallest[Size] || !IsScalarValue(Character))
        return INVALID_CHARACTER;
    *Rest = TextFrom(Start, Size);
    return Character;
}

void AppendCharacter(buffer *Buffer, u32 Character) {
    static const u32 Lead[] = {0, 0xC0, 0xE0, 0xF0};
    u32 Following = (u32)(Character >= 0x80) + (u32)(Character >= 0x800) + (u32)(Character >= 0x10000);
    AppendByte(Buffer, (char)(Lead[Following] | Character >> (6 * Following)));
    while (Following--)
        AppendByte(Buffer, (char)(0x80 | ((Character >> (6 * Following)) & 0x3F)));
}

size_t MeasureValidUtf8(text Text) {
    text Rest = Text;
    while (Rest.Size) {
        size_t At = Text.Size - Rest.Size;
        if ((u8)Rest.Data[0] < 0x80)
            Rest = TextFrom(Rest, 1);
        else if (TakeCharacter(&Rest) == INVALID_CHARACTER)
            return At;
    }
    return Text.Size;
}

size_t MeasureWideSpace(text Text) {
    text Rest = Text;
    u32 C = TakeCharacter(&Rest);
    b32 IsSpace = C == 0xA0 || C == 0x1680 || (C >= 0x2000 && C <= 0x200B) || C == 0x202F || C == 0x205F ||
                  C == 0x2060 || C == 0x3000 || C == 0xFEFF || IsWideLineEnd(C);
    return IsSpace ? Text.Size - Rest.Size : 0;
}

text TrimSpace(text Text) {
    Text = SkipSpace(Text);
    while (Text.Size) {
        size_t Last = CutAtCharacter(Text, Text.Size - 1).Size;
        if (!MeasureSpace(TextFrom(Text, Last)))
            break;
        Text.Size = Last;
    }
    return Text;
}

text TakeWord(text *Rest) {
    text Start = SkipSpace(*Rest);
    size_t Size = 0;
    while (Size < Start.Size && !MeasureSpace(TextFrom(Start, Size)))
        Size++;
    *Rest = TextFrom(Start, Size);
    return TextBefore(Start, Size);
}

b32 ContainsWords(text Text, text Words) {
    for (text Word = TakeWord(&Words); Word.Size; Word = TakeWord(&Words)) {
        text Rest = Text;
        while (Rest.Size && !TextsMatchAnyCase(TextBefore(Rest, Word.Size), Word))
            Rest = TextFrom(Rest, 1);
        if (!Rest.Size)
            return false;
    }
    return true;
}
