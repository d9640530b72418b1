#include "document/saving.h"
#include "format/io/saving.h"
#include "format/io/versions.h"
#include "merge/copy.h"
#include "merge/pairing.h"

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

// The newest kept version whose merge has not been undone.
static text FindKeptBase(const document *Document, u64 *Hash) {
    text Found = {0};
    for (byte_reader Reader = {BufferText(&Document->Base), false}; Reader.Rest.Size && !Reader.Failed;) {
        u64 Step = TakeVarint(&Reader), ItsHash = TakeLittleEndian(&Reader, 8);
        text Level = TakeBlob(&Reader);
        if (IsMergeInEffect(&Document->History, Step)) {
            Found = Level;
            *Hash = ItsHash;
        }
    }
    return Found;
}

level *MakeBaseLevel(const document *Document) {
    if (!Document->Base.Size)
        return HasBaseLevel(Document) ? RewindToSaved(Document) : NULL;
    diagnostics Ignored = {0};
    level *Level = DecodeLevel(Document->Level->Schema, FindKeptBase(Document, &(u64){0}), &Ignored).Level;
    FreeDiagnostics(&Ignored);
    return Level;
}

void AddBaseLevel(document *Document, const level *Base, u64 Hash, u32 Step) {
    buffer Bytes = {0};
    EncodeSnapshot(Base, &Bytes);
    AppendVarint(&Document->Base, Step);
    AppendLittleEndian(&Document->Base, Hash, 8);
    AppendBlob(&Document->Base, BufferText(&Bytes));
    FreeBuffer(&Bytes);
    Document->Disk.Hash = Hash;
    Document->History.SavedAt = NEVER_SAVED;
}

void KeepBaseLevel(document *Document) {
    level *Base = Document->Base.Size ? NULL : MakeBaseLevel(Document);
    if (Base)
        AddBaseLevel(Document, Base, Document->Disk.Hash, 0);
    FreeLevel(Base);
}

loaded_level LoadCounterpart(level_address Address, const level *Model, const level *Peer, u64 *Hash,
                             diagnostics *Diagnostics) {
    loaded_level Loaded = LoadAndHashLevel(Model->Schema, Address, Hash, NULL, Diagnostics);
    if (Loaded.Level)
        PairWithModel(&Loaded, Model, Peer);
    return Loaded;
}

// Undoing past the last save and then editing drops the way back to the saved version from the history. So
// the file is read at once, while it still holds that version.
static void RescueBaseLevel(document *Document) {
    diagnostics Ignored = {0};
    u64 Hash = 0;
    level *Stored = LoadCounterpart(Document->Address, Document->Level, NULL, &Hash, &Ignored).Level;
    if (Stored && Hash == Document->Disk.Hash)
        AddBaseLevel(Document, Stored, Hash, 0);
    Document->Disk.HasSoughtBase = true;
    FreeLevel(Stored);
    FreeDiagnostics(&Ignored);
}

void FollowBaseLevel(document *Document) {
    if (!HasBaseLevel(Document) && !Document->Disk.HasSoughtBase)
        RescueBaseLevel(Document);
    u64 Before = Document->Disk.Hash;
    FindKeptBase(Document, &Document->Disk.Hash);
    if (Document->Disk.Hash != Before)
        UpdateJournal(Document, Journal_Document);
}
