#include "format/io/versions.h"

#include "base/hash.h"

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
    if (!Address.Entry)
        return HashStoredLevel(Address.File);
    buffer Bytes = {0};
    b32 IsRead = ReadWholeFile(Address.File, &Bytes, &(problem){""});
    u64 Hash = IsRead ? HashEncodedLevel(Schema, BufferText(&Bytes), Address.Entry) : 0;
    FreeBuffer(&Bytes);
    return Hash;
}

static loaded_level LoadAndHashFolder(const schema *Schema, const char *Folder, u64 *Hash,
                                      diagnostics *Diagnostics) {
    // The hash is taken first, so a change during the read is noticed later rather than missed.
    *Hash = HashStoredLevel(Folder);
    file_stamp Before = StampLevel(Folder, false);
    loaded_level Loaded = LoadLevel(Schema, Folder, Diagnostics);
    // Loading completes an interrupted save, and then reads the files as that left them.
    if (!StampsMatch(Before, StampLevel(Folder, false)))
        *Hash = HashStoredLevel(Folder);
    return Loaded;
}

loaded_level LoadAndHashLevel(const schema *Schema, level_address Address, u64 *Hash, buffer *Bytes,
                              diagnostics *Diagnostics) {
    if (Platform()->Files.Stamp(Address.File).Kind == File_Folder)
        return LoadAndHashFolder(Schema, Address.File, Hash, Diagnostics);
    buffer OwnBytes = {0};
    Bytes = Bytes ? Bytes : &OwnBytes;
    loaded_level Loaded = {.FileFormat = DefaultFormat()};
    if (ReadFileOrReport(Address.File, Bytes, Diagnostics)) {
        level_source Source = OpenSource(Schema, Address.File, BufferText(Bytes), Diagnostics);
        Loaded = ReadSource(&Source, Address.Entry, Diagnostics);
        CloseSource(&Source);
    }
    *Hash = HashEncodedLevel(Schema, BufferText(Bytes), Address.Entry);
    FreeBuffer(&OwnBytes);
    return Loaded;
}
