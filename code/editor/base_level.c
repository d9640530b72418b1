#include "editor/base_level.h"

#include "format/binary_format.h"
#include "merge/copy.h"
#include "merge/identity.h"

b32 HasBaseLevel(const document *Document) {
    return Document->Base.Size || Document->History.SavedAt != NEVER_SAVED;
}

static level *RewindToSaved(const document *Document) {
    level *Level = CopyLevel(Document->Level, &(key_map){0});
    buffer Bytes = {0};
    history History = {0};
    AppendHistory(&Bytes, &Document->History);
    TakeHistory(&(byte_reader){BufferText(&Bytes), false}, &History);
    RevertOpenStep(&History, Level);
    SeekHistory(&History, Level, History.SavedAt);
    FreeHistory(&History);
    FreeBuffer(&Bytes);
    return Level;
}

level *MakeBaseLevel(const document *Document) {
    if (!Document->Base.Size)
        return HasBaseLevel(Document) ? RewindToSaved(Document) : NULL;
    diagnostics Ignored = {0};
    level *Level = DecodeLevel(Document->Level->Schema, BufferText(&Document->Base), &Ignored).Level;
    FreeDiagnostics(&Ignored);
    return Level;
}

void SetBaseLevel(document *Document, const level *Base) {
    Document->Base.Size = 0;
    WriteBinaryLevel(Base, Binary_File, &Document->Base);
    Document->History.SavedAt = NEVER_SAVED;
}

level *LoadCounterpart(location Where, const level *Model, const level *Peer, u64 *Hash, level_format *Format,
                       diagnostics *Diagnostics) {
    loaded_level Loaded = LoadLocation(Model->Schema, Where, Hash, Diagnostics);
    *Format = Loaded.Format;
    if (!Loaded.Level || StoresIDs(Loaded.Format))
        return Loaded.Level;
    level *Numbered = NumberLike(Loaded.Level, Model, Peer);
    FreeLevel(Loaded.Level);
    return Numbered;
}

void RescueBaseLevel(document *Document) {
    if (HasBaseLevel(Document) || Document->Disk.HasSoughtBase)
        return;
    Document->Disk.HasSoughtBase = true;
    diagnostics Ignored = {0};
    level_format Format;
    u64 Hash = 0;
    level *Stored = LoadCounterpart(LocationOf(Document), Document->Level, NULL, &Hash, &Format, &Ignored);
    if (Stored && Hash == Document->Disk.Hash)
        SetBaseLevel(Document, Stored);
    FreeLevel(Stored);
    FreeDiagnostics(&Ignored);
}
