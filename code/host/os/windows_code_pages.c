// The system's single-byte code pages, by the names that XML files give them.
#include "host/os/windows.h"

#include "base/number.h"

#include <windows.h>

// Zero for a name that is not known.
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

b32 OsMapCodePage(text Name, int Characters[256]) {
    UINT Page = NumberOfCodePage(Name);
    CPINFO Info;
    if (!Page || !GetCPInfo(Page, &Info) || Info.MaxCharSize != 1)
        return false;
    for (u32 Byte = 0; Byte < 256; Byte++) {
        const char Source = (char)Byte;
        WCHAR Character = 0;
        Characters[Byte] =
            MultiByteToWideChar(Page, MB_ERR_INVALID_CHARS, &Source, 1, &Character, 1) ? Character : -1;
    }
    return true;
}
