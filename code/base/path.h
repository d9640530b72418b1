// Takes UTF-8 paths apart, without using the file system.
#pragma once

#include "base/unicode.h"

// Backslashes and drive letters are special only on Windows, or where a test defines WINDOWS_PATHS.
#if defined(_WIN32) && !defined(WINDOWS_PATHS)
#define WINDOWS_PATHS
#endif

#ifdef WINDOWS_PATHS
static inline b32 IsPathSeparator(char C) {
    return C == '/' || C == '\\';
}

static inline size_t MeasureDriveLetter(text Path) {
    return Path.Size >= 2 && IsLower(ToLower(Path.Data[0])) && Path.Data[1] == ':' ? 2 : 0;
}

// Removes a name and the separator after it.
static inline text TakePathName(text *Rest) {
    text Name = {Rest->Data, 0};
    while (Name.Size < Rest->Size && !IsPathSeparator(Name.Data[Name.Size]))
        Name.Size++;
    *Rest = TextFrom(*Rest, Name.Size + 1);
    return Name;
}

// The size of \\server\share\, \\?\C:\ or \\?\UNC\server\share\ at the start, or 0.
static inline size_t MeasureShare(text Path) {
    if (Path.Size < 2 || !IsPathSeparator(Path.Data[0]) || !IsPathSeparator(Path.Data[1]))
        return 0;
    text Rest = TextFrom(Path, 2), Server = TakePathName(&Rest), Share = TakePathName(&Rest);
    if ((TextsMatch(Server, Literal("?")) || TextsMatch(Server, Literal("."))) &&
        TextsMatchAnyCase(Share, Literal("UNC"))) {
        TakePathName(&Rest);
        TakePathName(&Rest);
    }
    return Path.Size - Rest.Size;
}
#else
static inline b32 IsPathSeparator(char C) {
    return C == '/';
}

#define MeasureDriveLetter(Path) ((size_t)0)
#define MeasureShare(Path) ((size_t)0)
#endif

// The root of a path, which cannot be created and has no parent: "/", and on Windows also "C:", "C:/" and
// "//server/share/". It is empty for a relative path.
static inline text RootOf(text Path) {
    if (MeasureShare(Path))
        return TextBefore(Path, MeasureShare(Path));
    size_t Drive = MeasureDriveLetter(Path);
    return TextBefore(Path, Drive + (Drive < Path.Size && IsPathSeparator(Path.Data[Drive])));
}

// True for any path that cannot be appended to a folder's path, which includes "C:name".
static inline b32 IsAbsolutePath(text Path) {
    return RootOf(Path).Size > 0;
}

static inline text WithoutFinalSeparators(text Path) {
    for (size_t Root = RootOf(Path).Size; Path.Size > Root && IsPathSeparator(Path.Data[Path.Size - 1]);)
        Path.Size--;
    return Path;
}

static inline text FileNameOf(text Path) {
    size_t Start = Path.Size;
    while (Start > MeasureDriveLetter(Path) && !IsPathSeparator(Path.Data[Start - 1]))
        Start--;
    return TextFrom(Path, Start);
}

// The result is empty, or ends with a separator or a drive letter's colon, so a file name can be appended.
static inline text FolderOf(text Path) {
    return TextBefore(Path, Path.Size - FileNameOf(Path).Size);
}

static inline text WithoutExtension(text Path) {
    text Name = FileNameOf(Path);
    for (size_t Size = Name.Size; Size > 1; Size--)
        if (Name.Data[Size - 1] == '.')
            return TextBefore(Path, Path.Size - Name.Size + Size - 1);
    return Path;
}

// Removes "." and ".." by the text alone, so the folders need not exist.
static inline void SetCleanPath(buffer *Clean, text Path) {
    text Root = RootOf(Path);
    SetBuffer(Clean, Root);
    for (text Rest = TextFrom(Path, Root.Size); Rest.Size;) {
        text Name = TakeUntil(&Rest, '/'), Above = WithoutFinalSeparators(BufferText(Clean));
        if (TextsMatch(Name, Literal("..")) && Clean->Size > Root.Size &&
            !TextsMatch(FileNameOf(Above), Literal("..")))
            Clean->Size = FolderOf(Above).Size;
        else if (Name.Size && !TextsMatch(Name, Literal(".")))
            AppendFormat(Clean, "%.*s%s", Spread(Name), Rest.Size ? "/" : "");
    }
}

// Whether Windows takes a file's name for a device, as it does whatever extension follows.
static inline b32 NamesWindowsDevice(text Name) {
    Name = TrimSpace(TextBefore(Name, FindByte(Name, '.')));
    for (text Devices = Literal("con prn aux nul conin$ conout$"); Devices.Size;)
        if (TextsMatchAnyCase(TakeWord(&Devices), Name))
            return true;
    text Port = TextBefore(Name, 3), Rest = TextFrom(Name, 3);
    u32 Number = Rest.Size ? TakeCharacter(&Rest) : 0;
    return (TextsMatchAnyCase(Port, Literal("com")) || TextsMatchAnyCase(Port, Literal("lpt"))) &&
           !Rest.Size &&
           ((Number >= '0' && Number <= '9') || Number == 0xB2 || Number == 0xB3 || Number == 0xB9);
}
