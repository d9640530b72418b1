// Deletes rows that have IDs, and the references to them.
#include "level/editing/operations.h"

#include "level/references.h"

static b32 RefersToAny(const level *Level, const member *Member, const u8 *Row, const key_set *Targets) {
    for (leaf_walk Walk = WalkLeaves(&Level->Pool, Member, Row + Member->Offset); NextReference(&Walk);)
        if (HasKey(Targets, TargetOfLeaf(&Walk.Leaf)))
            return true;
    return false;
}

static b32 DropReferencesOfRow(level_writer *Writer, table_id Table, u64 Key, const key_set *Deleted) {
    const level *Level = Writer->Level;
    const u8 *Row = FindRow(Level, Table, Key);
    ForEachMember(Member, LayoutOf(Level, Table)) {
        if (!Row || !HasReferenceLeaves(Member) || !RefersToAny(Level, Member, Row, Deleted))
            continue;
        Writer->Value.Size = 0;
        AppendWithoutTargets(&Writer->Value, &Level->Pool, Member, Row + Member->Offset, Deleted);
        if (!RecordValue(Writer, Table, Key, Member->Address, BufferText(&Writer->Value)))
            return false;
    }
    return true;
}

static b32 IsAnyReferredTo(const level *Level, const key_set *Targets) {
    for (set_walk Walk = {.Set = Targets}; NextInSet(&Walk);)
        if (CountReferencesTo(Level, Walk.Key))
            return true;
    return false;
}

// Most rows have one referrer, which the index knows. The tables are searched only if references remain.
b32 DropReferences(level_writer *Writer, const key_set *Targets) {
    const level *Level = Writer->Level;
    b32 Ok = true;
    key_map Visited = {0}; // One long route may be the referrer of them all.
    for (set_walk Walk = {.Set = Targets}; Ok && NextInSet(&Walk);) {
        u32 Referrer = GetMapped(&Level->Index.LastReferrers, Walk.Key);
        Ok = !AddMapped(&Visited, Referrer, 1) ||
             DropReferencesOfRow(Writer, Table_Entities, Referrer, Targets);
    }
    FreeMap(&Visited);
    // The chunks come last, as they are the most rows to search.
    for (table_id Table = Level->TableCount; Ok && Table--;) {
        if (!HasReferenceMembers(LayoutOf(Level, Table)) || !IsAnyReferredTo(Level, Targets))
            continue;
        b32 IsIndexed = Table == Table_Entities;
        keyed_array Keys = IsIndexed ? ListMapInOrder(&Level->Index.Referrers) : (keyed_array){0};
        for (row_walk Walk = BeginUnorderedWalk(&Level->Tables[Table].Rows); !IsIndexed && NextRow(&Walk);)
            PushItem(&Keys, (keyed_value){Walk.Key, 1});
        for (u32 Index = 0; Ok && Index < Keys.Count; Index++)
            Ok = DropReferencesOfRow(Writer, Table, Keys.Items[Index].Key, Targets);
        FreeItems(&Keys);
    }
    return Ok;
}

// Goes backwards, as removing rows from a table's end is cheaper, and undo then adds them back in key order.
b32 DeleteRowsByID(level_writer *Writer, table_id Table, const u32 *IDs, u32 Count) {
    key_set Referred = {0};
    b32 Ok = true;
    for (u32 Index = 0; Ok && Index < Count; Index++) {
        ReportProgress(Table == Table_Entities ? "Deleting entities" : "Deleting rows", Index, Count);
        u32 ID = IDs[Count - 1 - Index];
        PrefetchRow(&Writer->Level->Tables[Table].Rows, ID); // Saves a tenth of the time.
        Ok = EraseRow(Writer, Table, ID);
        if (CountReferencesTo(Writer->Level, KeyOfTarget(Table, ID)))
            AddKey(&Referred, KeyOfTarget(Table, ID));
    }
    Ok = Ok && DropReferences(Writer, &Referred);
    FreeKeys(&Referred);
    return Ok;
}

b32 DeleteIfUnused(level_writer *Writer, const member *Member, u32 ID) {
    const level *Level = Writer->Level;
    table_id Table = Member->Type.Target;
    const u8 *Target = FindRow(Level, Table, ID);
    b32 IsUnused = Target && !CountReferencesTo(Level, KeyOfTarget(Table, ID)) &&
                   NamesMatch(TypeNameOf(Level, Table, Target), TextOf(Member->Definition->Creates));
    return !IsUnused || DeleteRowsByID(Writer, Table, &ID, 1);
}

// Only a list can get shorter. In any other value, a blank item takes the place of the removed one.
b32 RemoveItem(level_writer *Writer, table_id Table, u64 Key, const member *Member, u32 Index) {
    const level *Level = Writer->Level;
    value_items Items = ItemsAt(Level, Table, Key, Member);
    u32 ID = Member->Type.Kind == Kind_Reference && Index < Items.Count ? ReferredID(Items, Index) : 0;
    buffer Blank = {0};
    Writer->Copied.Size = 0;
    if (!IsListLike(&Member->Type)) {
        value_type Type = ItemTypeOf(&Member->Type);
        u8 *Item = ReserveValue(&Blank, &Type);
        ClearValue(&Type, Item);
        AppendValue(&Writer->Copied, &Level->Pool, &Type, Item, Enums_AsNames);
    }
    FreeBuffer(&Blank);
    b32 IsSelf = Table == Member->Type.Target && Key == ID;
    return SpliceList(Writer, Table, Key, Member, Index, 1, BufferText(&Writer->Copied)) &&
           (!ID || IsSelf || DeleteIfUnused(Writer, Member, ID));
}
