// Stores state as named records, to carry it through a hot reload.
//
// One function both saves and restores a struct: it calls Sync on each member, and the snapshot's direction
// decides what happens. A record that is missing, or has another size, leaves its member as it was.
#pragma once

#include "base/text.h"

typedef struct {
    buffer *Out; // Null when restoring.
    text In;
} snapshot;

static inline b32 IsRestoring(const snapshot *Snapshot) {
    return !Snapshot->Out;
}

// Starts a record whose content the caller appends to Out. Pass the result to EndRecord.
internal size_t BeginRecord(snapshot *Snapshot, const char *Name);
internal void EndRecord(snapshot *Snapshot, size_t Start);
internal text FindRecord(const snapshot *Snapshot, const char *Name); // Data is null if it is missing.

internal void SyncBytes(snapshot *Snapshot, const char *Name, u8 *Bytes, size_t Size);
internal void SyncBuffer(snapshot *Snapshot, const char *Name, buffer *Buffer);
internal void SyncCount(snapshot *Snapshot, const char *Name, u32 *Count, size_t ItemSize);

// These name the record after the source text of their second argument. The value must hold no pointer.
#define SyncValue(Snapshot, Value) SyncBytes(Snapshot, #Value, (u8 *)&(Value), sizeof(Value))
#define SyncText(Snapshot, Buffer) SyncBuffer(Snapshot, #Buffer, &(Buffer))
#define SyncItems(Snapshot, Array) \
    (SyncCount(Snapshot, #Array " count", &(Array).Count, sizeof(*(Array).Items)), \
     ReserveItems(&(Array), (Array).Count), \
     SyncBytes(Snapshot, #Array, (u8 *)(Array).Items, (Array).Count * sizeof(*(Array).Items)))
