#include "format/io/versions.h"

file_stamp StampLevel(const char *Path, b32 IsThorough) {
    file_stamp Stamp = Platform()->Files.Stamp(Path);
    const file_format *Format = Stamp.Kind == File_Folder ? GuessFormatOfPath(Path) : DefaultFormat();
    return Format->IsFolder ? Format->StampFolder(Path, IsThorough) : Stamp;
}

// An entry is hashed as relational text, so its place in the collection does not count.
u64 HashEncodedLevel(const schema *Schema, text Bytes, u32 Entry) {
    if (!Entry)
        return HashText(0, Bytes) | 1;
    diagnostics Ignored = {0};
    buffer Text = {0};
    level *Level = DecodeEntry(Schema, Bytes, Entry, &Ignored).Level;
    b32 Ok = Level && DefaultFormat()->Write(Level, Enums_AsNames, &Text, &Ignored);
    u64 Hash = Ok ? HashText(0, BufferText(&Text)) | 1 : 0;
    FreeLevel(Level);
    FreeBuffer(&Text);
    FreeDiagnostics(&Ignored);
    return Hash;
}

u64 HashLevelAt(const schema *Schema, level_address Address) {
    const file_format *Format = Address.Entry ? NULL : GuessFormatOfPath(Address.File);
    if (Format && Format->IsFolder)
        return Format->RecogniseFolder(Address.File) ? Format->HashFolder(Address.File) : 0;
    buffer Bytes = {0};
    b32 IsRead = ReadWholeFile(Address.File, &Bytes, &(problem){""});
    u64 Hash = IsRead ? HashEncodedLevel(Schema, BufferText(&Bytes), Address.Entry) : 0;
    FreeBuffer(&Bytes);
    return Hash;
}

u64 HashStoredLevel(const char *Path) {
    return HashLevelAt(NULL, (level_address){Path, 0}); // Only an entry needs a schema.
}

loaded_level LoadAndHashLevel(const schema *Schema, level_address Address, u64 *Hash, buffer *Bytes,
                              diagnostics *Diagnostics) {
    // A folder is hashed first, so a change during the read is noticed later rather than missed.
    b32 IsFolder = Platform()->Files.Stamp(Address.File).Kind == File_Folder;
    *Hash = IsFolder ? HashStoredLevel(Address.File) : 0;
    file_stamp Before = StampLevel(Address.File, false);
    level_walk Walk = {.Schema = Schema, .Path = Address.File};
    loaded_level Loaded = BeginLevelWalk(&Walk, Address.Entry, Diagnostics);
    if (!IsFolder)
        *Hash = HashEncodedLevel(Schema, BufferText(&Walk.Bytes), Address.Entry);
    else if (!StampsMatch(Before, StampLevel(Address.File, false))) // Loading completed an interrupted save.
        *Hash = HashStoredLevel(Address.File);
    if (Bytes && Address.Entry)
        SetBuffer(Bytes, BufferText(&Walk.Bytes));
    EndLevelWalk(&Walk);
    return Loaded;
}
