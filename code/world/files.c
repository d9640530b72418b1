#include "world/files.h"

#include "format/binary/binary.h"
#include "format/io/listing.h"

#define PEEKED_SIZE 4096
#define CARRIES_NO_ID UINT32_MAX // A key_map cannot hold 0.

text NameOfLevelFile(text File, buffer *Scratch) {
    File = WithoutFinalSeparators(File);
    text Collection = WithoutFinalSeparators(FolderOf(File));
    if (!Collection.Size)
        return WithoutExtension(File);
    Scratch->Size = 0;
    AppendFormat(Scratch, "%.*s-%.*s", Spread(WithoutExtension(Collection)), Spread(FileNameOf(File)));
    return BufferText(Scratch);
}

static void AddWorldFile(world_files *Files, const char *Path, size_t FolderSize) {
    buffer Scratch = {0};
    text File = TextOf(Path + FolderSize);
    PushItem(&Files->List, (world_file){File, PushText(&Files->Arena, NameOfLevelFile(File, &Scratch)), Path,
                                        .IsPeeked = false});
    SetMapped(&Files->ByName, HashText(0, File), Files->List.Count);
    AddMapped(&Files->ByName, HashText(0, LastItem(&Files->List)->Name), Files->List.Count);
    Files->Hash = HashText(Files->Hash, File);
    FreeBuffer(&Scratch);
}

void ListWorldFiles(world_files *Files, const schema *Schema, text Folder) {
    text_array Paths = {0};
    ResetArena(&Files->Arena);
    ClearMap(&Files->ByName);
    Files->List.Count = 0;
    Files->Hash = 0;
    ListLevelFiles(Schema, Folder, &Files->Arena, &Paths);
    ForEach(const text, Path, &Paths) {
        if (FindSourceOf(&Paths, *Path))
            continue;
        u32 Entries = HoldsSeveralLevels(Schema, Path->Data) ? CountEntries(Schema, Path->Data) : 0;
        for (u32 Entry = Entries ? 1 : 0; Entry <= Entries; Entry++)
            AddWorldFile(Files, PathOfAddress((level_address){Path->Data, Entry}, &Files->Arena),
                         Folder.Size);
    }
    FreeItems(&Paths);
}

world_file *FindWorldFile(const world_files *Files, text File) {
    buffer Scratch = {0};
    u32 Number = GetMapped(&Files->ByName, HashText(0, File));
    Number = Number ? Number : GetMapped(&Files->ByName, HashText(0, NameOfLevelFile(File, &Scratch)));
    FreeBuffer(&Scratch);
    return Number ? &Files->List.Items[Number - 1] : NULL;
}

static u32 SearchForIDNote(text Bytes) {
    u32 ID = 0;
    for (; Bytes.Size && !ID; Bytes = TextFrom(Bytes, 1)) {
        Bytes = TextFrom(Bytes, FindByte(Bytes, '/'));
        ID = ReadIDNote(Bytes);
    }
    return ID;
}

// The note is at the top of a text, and at the end of a binary level.
static u32 ReadCarriedID(const char *Path) {
    char Start[PEEKED_SIZE];
    size_t Size = 0;
    problem Problem;
    open_file *File = Platform()->Files.Open(Path, &Problem);
    if (!File)
        return 0;
    b32 IsRead = Platform()->Files.Read(File, Start, sizeof(Start), &Size, &Problem);
    Platform()->Files.Close(File);
    text Peeked = {Start, IsRead ? Size : 0};
    buffer Bytes = {0};
    if (StartsWith(TextFrom(Peeked, 1), Literal(BINARY_MAGIC)))
        ReadWholeFile(Path, &Bytes, &Problem);
    else // Without its zeros, the note reads the same in UTF-16 and UTF-32.
        for (size_t At = 0; At < Peeked.Size; At++)
            if (Start[At])
                AppendByte(&Bytes, Start[At]);
    u32 ID = SearchForIDNote(BufferText(&Bytes));
    FreeBuffer(&Bytes);
    return ID;
}

u32 PeekCarriedID(world_files *Files, world_file *File) {
    if (File->IsPeeked)
        return File->Carried;
    const char *Path = File->Path;
    file_stamp Stamp = Platform()->Files.Stamp(Path);
    if (Stamp.Kind == File_Folder) {
        Path = PushFormat(&Files->Arena, "%s/level.notes", Path);
        Stamp = Platform()->Files.Stamp(Path);
    }
    u64 Key = HashText(MixBits(MixBits(Stamp.Time) + Stamp.Identity) + Stamp.Size, File->File);
    u32 ID = Stamp.Kind == File_Regular ? GetMapped(&Files->Peeked, Key) : CARRIES_NO_ID;
    if (!ID) {
        ID = ReadCarriedID(Path);
        SetMapped(&Files->Peeked, Key, ID ? ID : CARRIES_NO_ID);
    }
    File->IsPeeked = true;
    return File->Carried = ID == CARRIES_NO_ID ? 0 : ID;
}

void FreeWorldFiles(world_files *Files) {
    FreeItems(&Files->List);
    FreeMap(&Files->ByName);
    FreeMap(&Files->Peeked);
    FreeMap(&Files->Copies);
    FreeArena(&Files->Arena);
}
