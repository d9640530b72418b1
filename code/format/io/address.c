#include "format/io/address.h"

#include "base/hash.h"
#include "base/number.h"
#include "base/path.h"

// A missing file counts if it has a collection's extension, so unsaved edits to its entries can be saved.
static b32 MayHoldEntries(const char *File) {
    file_kind Kind = Platform()->Files.Stamp(File).Kind;
    const file_format *Format = Kind == File_Missing ? FindFormatByExtension(TextOf(File)) : NULL;
    return Kind == File_Regular || (Format && Format->ListEntries);
}

level_address ParseAddress(text Path, arena *Arena) {
    s32 Entry = 0;
    if (FolderOf(Path).Size && ParseIntegerBetween(FileNameOf(Path), 1, INT32_MAX, &Entry)) {
        const char *File = PushText(Arena, TextBefore(Path, FolderOf(Path).Size - 1)).Data;
        if (MayHoldEntries(File))
            return (level_address){File, (u32)Entry};
    }
    return (level_address){PushText(Arena, Path).Data, 0};
}

const char *PathOfAddress(level_address Address, arena *Arena) {
    return Address.Entry ? PushFormat(Arena, "%s/%u", Address.File, Address.Entry) : Address.File;
}

file_stamp StampLevel(const char *Path, b32 IsThorough) {
    file_stamp Stamp = Platform()->Files.Stamp(Path);
    const file_format *Format = Stamp.Kind == File_Folder ? GuessFormatOfPath(Path) : DefaultFormat();
    return Format->IsFolder ? Format->StampFolder(Path, IsThorough) : Stamp;
}

u64 HashStoredLevel(const char *Path) {
    const file_format *Format = GuessFormatOfPath(Path);
    if (Format->IsFolder)
        return Format->RecogniseFolder(Path) ? Format->HashFolder(Path) : 0;
    buffer Bytes = {0};
    u64 Hash = ReadWholeFile(Path, &Bytes, &(problem){""}) ? HashText(0, BufferText(&Bytes)) | 1 : 0;
    FreeBuffer(&Bytes);
    return Hash;
}
