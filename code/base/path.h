// The parts of a UTF-8 path, without asking the file system.
#pragma once

#include "base/text.h"

static inline b32 IsPathSeparator(char C) {
#ifdef _WIN32
    return C == '/' || C == '\\';
#else
    return C == '/';
#endif
}

static inline b32 IsAbsolutePath(text Path) {
#ifdef _WIN32
    if (Path.Size >= 2 && Path.Data[1] == ':')
        return true;
#endif
    return Path.Size && IsPathSeparator(Path.Data[0]);
}

static inline text FileNameOf(text Path) {
    size_t Start = Path.Size;
    while (Start && !IsPathSeparator(Path.Data[Start - 1]))
        Start--;
    return TextFrom(Path, Start);
}

// Ends with a separator or is empty, so a file name can follow directly.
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
