// Converts from the system's single-byte code pages, by the names that iconv and XML files use.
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
    if (TextsMatchAnyCase(Name, Literal("koi8-r")))
        return 20866;
    return TextsMatchAnyCase(Name, Literal("koi8-u")) ? 21866 : 0;
}

b32 OsConvertCodePage(text Name, text Bytes, char *Out, conversion *Result) {
    UINT Page = NumberOfCodePage(Name);
    CPINFO Info;
    if (!Page || !GetCPInfo(Page, &Info) || Info.MaxCharSize != 1)
        return false;
    size_t Read = 0, Written = 0;
    for (WCHAR Wide;
         Read < Bytes.Size && MultiByteToWideChar(Page, MB_ERR_INVALID_CHARS, Bytes.Data + Read, 1, &Wide, 1);
         Read++)
        Written += (size_t)WideCharToMultiByte(CP_UTF8, 0, &Wide, 1, Out + Written, 4, NULL, NULL);
    *Result = (conversion){Read < Bytes.Size ? Conversion_BadBytes : Conversion_Done, Read, Written};
    return true;
}
