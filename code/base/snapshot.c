#include "base/snapshot.h"

#include "base/bytes.h"

size_t BeginRecord(snapshot *Snapshot, const char *Name) {
    AppendBlob(Snapshot->Out, TextOf(Name));
    AppendLittleEndian(Snapshot->Out, 0, 8);
    return Snapshot->Out->Size;
}

void EndRecord(snapshot *Snapshot, size_t Start) {
    u64 Size = Snapshot->Out->Size - Start;
    PatchLittleEndian32(Snapshot->Out, Start - 8, (u32)Size);
    PatchLittleEndian32(Snapshot->Out, Start - 4, (u32)(Size >> 32));
}

text FindRecord(const snapshot *Snapshot, const char *Name) {
    for (byte_reader Reader = {Snapshot->In, false}; Reader.Rest.Size && !Reader.Failed;) {
        text RecordName = TakeBlob(&Reader);
        text Content = TakeBytes(&Reader, TakeLittleEndian(&Reader, 8));
        if (!Reader.Failed && TextsMatch(RecordName, TextOf(Name)))
            return Content;
    }
    return (text){0};
}

static text SyncRecord(snapshot *Snapshot, const char *Name, text Content) {
    if (IsRestoring(Snapshot))
        return FindRecord(Snapshot, Name);
    size_t Start = BeginRecord(Snapshot, Name);
    AppendText(Snapshot->Out, Content);
    EndRecord(Snapshot, Start);
    return (text){0};
}

void SyncBytes(snapshot *Snapshot, const char *Name, u8 *Bytes, size_t Size) {
    text Stored = SyncRecord(Snapshot, Name, (text){(const char *)Bytes, Size});
    if (Stored.Data && Bytes && Stored.Size == Size)
        memcpy(Bytes, Stored.Data, Size);
}

void SyncBuffer(snapshot *Snapshot, const char *Name, buffer *Buffer) {
    text Stored = SyncRecord(Snapshot, Name, BufferText(Buffer));
    if (Stored.Data)
        SetBuffer(Buffer, Stored);
}

// If the items have changed size they cannot be restored, and the count becomes 0.
void SyncCount(snapshot *Snapshot, const char *Name, u32 *Count, size_t ItemSize) {
    u32 Shape[2] = {*Count, (u32)ItemSize};
    SyncBytes(Snapshot, Name, (u8 *)Shape, sizeof(Shape));
    *Count = Shape[1] == ItemSize ? Shape[0] : 0;
}
