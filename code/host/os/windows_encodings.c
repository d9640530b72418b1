// Converts to UTF-8 from UTF-16, UTF-32 and the system's single-byte code pages, by the names that iconv and
// XML files use.
#include "host/os/windows.h"

#include <windows.h>

// Returns 0 for a name that is not known.
static UINT NumberOfCodePage(text Name) {
    static const struct {
        const char *Prefix;
        s32 Lowest, Highest, Offset;
    } Families[] = {
        {"windows-", 874, 1258, 0}, {"cp", 437, 1258, 0}, {"ibm", 437, 869, 0}, {"iso-8859-", 1, 15, 28590}};
    for (u32 Index = 0; Index < ArrayCount(Families); Index++) {
        text Prefix = TextOf(Families[Index].Prefix);
        s32 Number = 0;
        if (TextsMatchAnyCase(TextBefore(Name, Prefix.Size), Prefix) &&
            ParseIntegerBetween(TextFrom(Name, Prefix.Size), Families[Index].Lowest, Families[Index].Highest,
                                &Number))
            return (UINT)(Number + Families[Index].Offset);
    }
    if (TextsMatchAnyCase(Name, Literal("ascii")))
        return 20127;
    if (TextsMatchAnyCase(Name, Literal("koi8-r")))
        return 20866;
    return TextsMatchAnyCase(Name, Literal("koi8-u")) ? 21866 : 0;
}

static conversion ConvertCodePage(UINT Page, text Bytes, char *Out) {
    CPINFO Info;
    if (!Page || !GetCPInfo(Page, &Info) || Info.MaxCharSize != 1)
        return (conversion){.End = Conversion_UnknownEncoding};
    size_t Read = 0, Written = 0;
    for (WCHAR Wide;
         Read < Bytes.Size && MultiByteToWideChar(Page, MB_ERR_INVALID_CHARS, Bytes.Data + Read, 1, &Wide, 1);
         Read++)
        Written += (size_t)WideCharToMultiByte(CP_UTF8, 0, &Wide, 1, Out + Written, 4, NULL, NULL);
    return (conversion){Read < Bytes.Size ? Conversion_BadBytes : Conversion_Done, Read, Written};
}

static u32 LoadCodeUnit(const char *At, size_t Size, b32 IsBigEndian) {
    u32 Unit = 0;
    for (size_t Index = 0; Index < Size; Index++)
        Unit = Unit << 8 | (u8)At[IsBigEndian ? Index : Size - 1 - Index];
    return Unit;
}

// The system converts only its own UTF-16, so each character is first put into that form.
static conversion ConvertUnicode(size_t UnitSize, b32 IsBigEndian, text Bytes, char *Out) {
    conversion Result = {Conversion_Done, 0, 0};
    while (Result.Read < Bytes.Size) {
        text Rest = TextFrom(Bytes, Result.Read);
        u32 Unit = Rest.Size < UnitSize ? 0 : LoadCodeUnit(Rest.Data, UnitSize, IsBigEndian);
        b32 IsPair = UnitSize == 2 && IS_HIGH_SURROGATE(Unit);
        size_t Size = IsPair ? 4 : UnitSize;
        if (Rest.Size < Size)
            return (conversion){Conversion_CutShort, Result.Read, Result.Written};
        WCHAR Wide[2] = {(WCHAR)Unit, (WCHAR)(IsPair ? LoadCodeUnit(Rest.Data + 2, 2, IsBigEndian) : 0)};
        if (Unit > 0xFFFF) {
            Wide[0] = (WCHAR)(HIGH_SURROGATE_START + ((Unit - 0x10000) >> 10));
            Wide[1] = (WCHAR)(LOW_SURROGATE_START + (Unit & 0x3FF));
        }
        if (IsPair ? !IS_LOW_SURROGATE(Wide[1]) : !IsScalarValue(Unit))
            return (conversion){Conversion_BadBytes, Result.Read, Result.Written};
        Result.Written += (size_t)WideCharToMultiByte(CP_UTF8, 0, Wide, Wide[1] ? 2 : 1, Out + Result.Written,
                                                      4, NULL, NULL);
        Result.Read += Size;
    }
    return Result;
}

conversion OsConvertToUtf8(const char *Encoding, text Bytes, char *Out, size_t Capacity) {
    static const char *const Unicode[] = {"UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE"};
    (void)Capacity;
    for (u32 Index = 0; Index < ArrayCount(Unicode); Index++)
        if (TextsMatchAnyCase(TextOf(Encoding), TextOf(Unicode[Index])))
            return ConvertUnicode(Index < 2 ? 2 : 4, Index % 2 == 1, Bytes, Out);
    return ConvertCodePage(NumberOfCodePage(TextOf(Encoding)), Bytes, Out);
}
