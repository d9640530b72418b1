#include "editor/files/thumbnails.h"

#define MOST_PEEKED_BYTES (1 << 20)
#define BYTES_FOR_NAME_BYTE 50 // In a folder level. Opening a file costs as much as reading many bytes.
#define ENTRY_SHARE 16         // Finding an entry is much quicker than reading all of its collection.

// For a folder level, the length of the names in its subfolders tells about how many files it has.
static u64 EstimateLevelBytes(arena *Arena, const char *File, file_stamp Stamp) {
    const file_api *Disk = &Platform()->Files;
    if (Stamp.Kind != File_Folder)
        return Stamp.Kind == File_Regular ? Stamp.Size : UINT32_MAX;
    u64 Size = 0;
    for (text Names = PushText(Arena, Disk->ListFolder(File)); Names.Size;) {
        const char *Name = TakeUntil(&Names, 0).Data;
        if (!DoStringsMatch(Name, ".."))
            Size += Disk->ListFolder(PushFormat(Arena, "%s/%s", File, Name)).Size;
    }
    return Size * BYTES_FOR_NAME_BYTE;
}

peeked_level PeekLevel(const schema *Schema, const char *Path) {
    arena Arena = {0};
    level_address Address = ParseAddress(TextOf(Path), &Arena);
    file_stamp Stamp = Platform()->Files.Stamp(Address.File);
    u64 Bytes = EstimateLevelBytes(&Arena, Address.File, Stamp);
    peeked_level Result = {.State = Stamp.Kind == File_Missing ? Thumbnail_Missing : Thumbnail_TooLarge};
    if (Bytes <= MOST_PEEKED_BYTES) {
        diagnostics Diagnostics = {0};
        Result.Bytes = Address.Entry ? Bytes / ENTRY_SHARE : Bytes;
        Address.Entry = Maximum(Address.Entry, 1);
        Result.Level = LoadLevelAt(Schema, Address, &Diagnostics).Level;
        Result.State = Result.Level ? Thumbnail_Ready : Thumbnail_Faulty;
        FreeDiagnostics(&Diagnostics);
    }
    if (Result.Level)
        BuildEntityIndex(Result.Level);
    FreeArena(&Arena);
    return Result;
}

static u64 HashStampOf(u64 Seed, const char *Path) {
    file_stamp Stamp = Platform()->Files.Stamp(Path);
    return Stamp.Kind == File_Missing
               ? Seed
               : MixBits(Seed + MixBits(Stamp.Size ^ MixBits(Stamp.Time ^ MixBits(Stamp.Identity))));
}

// A file of a folder level that is replaced changes the stamp of the subfolder that it is in.
u64 VersionOfLevelAt(const document_list *Documents, const char *Path) {
    const document *Document = FindDocument(Documents, TextOf(Path));
    if (Document)
        return MixBits(MixBits(Document->Serial) + Document->Level->Revision);
    file_kind Kind = Platform()->Files.Stamp(Path).Kind;
    if (Kind == File_Regular)
        return HashStampOf(0, Path);
    arena Arena = {0};
    u64 Version = HashStampOf(0, ParseAddress(TextOf(Path), &Arena).File);
    text Names = Kind == File_Folder ? PushText(&Arena, Platform()->Files.ListFolder(Path)) : Literal("");
    while (Names.Size) {
        const char *Name = TakeUntil(&Names, 0).Data;
        Version += Name[0] == '.' ? 0 : HashStampOf(0, PushFormat(&Arena, "%s/%s", Path, Name));
    }
    FreeArena(&Arena);
    return Version;
}
