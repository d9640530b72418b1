#include "level/access/key_list.h"

#define MAX_LIST_UPDATES 64 // Each moves part of the list, so more of them cost more than a new list.

static void AppendToKeyList(key_list *List, u64 Key, key_kind Kind) {
    if (Kind == KeyKind_Cell)
        PushItem(&List->Cells, (play_cell){CellOfKey(Key).X, CellOfKey(Key).Y});
    else
        PushItem(&List->IDs, (u32)Key);
}

void ListKeysOfSet(key_list *List, const key_set *Keys, const key_set *Only, key_kind Kind) {
    List->IDs.Count = List->Cells.Count = List->Order.Count = 0;
    if (Kind == KeyKind_Cell)
        ReserveItems(&List->Cells, Keys->Count);
    else
        ReserveItems(&List->IDs, Keys->Count);
    ReserveItems(&List->Order, CountBatches(Keys));
    for (u32 Index = 0; Index < CountBatches(Keys); Index++)
        PushItem(&List->Order, (keyed_value){LowestKey(BatchAt(Keys, Index)), Index});
    SortByKey(&List->Order);
    ForEach(const keyed_value, Next, &List->Order) {
        key_batch Batch = BatchAt(Keys, Next->Value);
        for (key_batch Left = Only ? KeysAlsoIn(Only, Batch) : Batch; !IsBatchEmpty(Left);)
            AppendToKeyList(List, TakeLowestKey(&Left), Kind);
    }
}

static void SetListed(u32_array *IDs, u32 ID, b32 IsListed) {
    u32 At = 0;
    for (u32 End = IDs->Count; At < End;) {
        u32 Middle = (At + End) / 2;
        if (IDs->Items[Middle] < ID)
            At = Middle + 1;
        else
            End = Middle;
    }
    b32 WasListed = At < IDs->Count && IDs->Items[At] == ID;
    if (WasListed && !IsListed) {
        memmove(IDs->Items + At, IDs->Items + At + 1, (--IDs->Count - At) * sizeof(u32));
    } else if (IsListed && !WasListed) {
        ReserveItems(IDs, IDs->Count + 1);
        memmove(IDs->Items + At + 1, IDs->Items + At, (IDs->Count++ - At) * sizeof(u32));
        IDs->Items[At] = ID;
    }
}

// Applies the level's latest changes to the list. Returns false if it must be made anew instead.
static b32 UpdateKeyList(key_list *List, const level *Level, table_id Table, const key_set *Only) {
    change_walk Walk;
    if (!List->ListedAt || !BeginChanges(Level, List->ListedAt - 1, &Walk))
        return false;
    u32 UpdatesLeft = LayoutOf(Level, Table)->KeyKind == KeyKind_Cell ? 0 : MAX_LIST_UPDATES;
    u64 LastKey = UINT64_MAX; // Removing a row takes an edit for each of its members.
    while (NextChange(&Walk)) {
        if (Walk.Change.Table != Table || Walk.Change.Key == LastKey ||
            (Only && !HasKey(Only, Walk.Change.Key)))
            continue;
        b32 Exists = FindRow(Level, Table, Walk.Change.Key) != NULL;
        if (Exists && Walk.Change.Existed)
            continue;
        if (!UpdatesLeft--)
            return false;
        LastKey = Walk.Change.Key;
        SetListed(&List->IDs, (u32)LastKey, Exists);
    }
    return true;
}

void RefreshKeyList(key_list *List, const level *Level, table_id Table, const key_set *Only) {
    const key_set *Stored = &Level->Tables[Table].Rows.Keys;
    // A scratch level gains rows without edits, which only their number gives away.
    if (!UpdateKeyList(List, Level, Table, Only) ||
        (!Only && List->IDs.Count + List->Cells.Count != Stored->Count))
        ListKeysOfSet(List, Only ? Only : Stored, Only ? Stored : NULL, LayoutOf(Level, Table)->KeyKind);
    if (List->ListedAt != Level->Revision + 1) // Several threads may query a level that the loader has read.
        List->ListedAt = Level->Revision + 1;
}
