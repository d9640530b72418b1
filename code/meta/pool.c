#include "meta/pool.h"

void PinPool(value_pool *Pool) {
    Pool->IsPinned = true;
}

void UnpinPool(value_pool *Pool) {
    ForEach(buffer, Block, &Pool->Outgrown)
        FreeBuffer(Block);
    FreeItems(&Pool->Outgrown);
    Pool->IsPinned = false;
}

static char *ReserveInPool(value_pool *Pool, size_t Extra) {
    buffer Old = Pool->Bytes;
    if (Pool->IsPinned && Old.Capacity - Old.Size <= Extra) {
        PushItem(&Pool->Outgrown, Old);
        Pool->Bytes = (buffer){0};
        ReserveBytes(&Pool->Bytes, Old.Size + Old.Size / 2 + Extra);
        AppendText(&Pool->Bytes, BufferText(&Old));
    }
    return ReserveBytes(&Pool->Bytes, Extra);
}

static b32 StoreInPool(value_pool *Pool, text Bytes, u32 Count, size_t Alignment, u8 *To) {
    list_handle Handle = {0};
    if (Pool->Bytes.Size + Bytes.Size > MAX_POOL_SIZE)
        return false;
    if (Count) {
        size_t Padding = (0 - Pool->Bytes.Size) & (Alignment - 1);
        char *Room = memset(ReserveInPool(Pool, MAX_ALIGNMENT + Bytes.Size), 0, MAX_ALIGNMENT);
        memcpy(Room + Padding, Bytes.Data, Bytes.Size);
        Room[Padding + Bytes.Size] = 0;
        Handle = (list_handle){(u32)(Pool->Bytes.Size + Padding), Count};
        Pool->Bytes.Size += Padding + Bytes.Size + 1;
    }
    memcpy(To, &Handle, sizeof(Handle));
    return true;
}

b32 StoreString(value_pool *Pool, text String, u8 *To) {
    return StoreInPool(Pool, String, (u32)String.Size, 1, To);
}

// A game reads a list's items in place. Only an item whose size is a multiple of MAX_ALIGNMENT can need that.
b32 StoreList(value_pool *Pool, text Items, u32 Count, u8 *To) {
    return StoreInPool(Pool, Items, Count, Items.Size % MAX_ALIGNMENT ? sizeof(u64) : MAX_ALIGNMENT, To);
}

text LoadString(const value_pool *Pool, const u8 *From) {
    string Handle;
    memcpy(&Handle, From, sizeof(Handle));
    return Handle.Count ? (text){Pool->Bytes.Data + Handle.At, Handle.Count} : Literal("");
}

value_pool CopyPool(const value_pool *Pool) {
    value_pool Copy = {0};
    AppendText(&Copy.Bytes, BufferText(&Pool->Bytes));
    ForEach(const unknown_entry, Entry, &Pool->Unknown)
        PushItem(&Copy.Unknown, *Entry);
    return Copy;
}

void FreePool(value_pool *Pool) {
    UnpinPool(Pool);
    FreeBuffer(&Pool->Bytes);
    FreeItems(&Pool->Unknown);
}
