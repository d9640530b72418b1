#include "level/transfer.h"

void ListOutsideLinks(level *Copy, key_set *Outside) {
    BuildEntityIndex(Copy);
    for (map_walk Walk = {.Map = &Copy->Index.ReferenceCounts}; NextKey(&Walk);)
        if (!FindRow(Copy, Table_Entities, Walk.Key))
            AddKey(Outside, Walk.Key);
}

u32 DropOutsideLinks(level *Copy, const key_set *Kept) {
    u32_array Outside = {0};
    u32 Count = 0;
    BuildEntityIndex(Copy);
    for (map_walk Walk = {.Map = &Copy->Index.ReferenceCounts}; NextKey(&Walk);) {
        if (FindRow(Copy, Table_Entities, Walk.Key) || HasKey(Kept, Walk.Key))
            continue;
        PushItem(&Outside, (u32)Walk.Key);
        Count += CountReferencesTo(Copy, (u32)Walk.Key);
    }
    level_writer Writer = {.Level = Copy};
    DeleteEntities(&Writer, Outside.Items, Outside.Count);
    FreeWriter(&Writer);
    FreeItems(&Outside);
    return Count;
}

void AppendCutLinks(buffer *Out, const level *Level, text Edits, const char *Prefix, key_set *Referrers) {
    for (edit_walk Walk = WalkEdits(Level->Schema, Edits); NextEdit(&Walk);) {
        const edit *Edit = &Walk.Edit;
        if (!IsBatchEmpty(Edit->Batch) || !FindRow(Level, Edit->Table, Edit->Key))
            continue;
        if (Edit->Table == Table_Entities)
            AddKey(Referrers, Edit->Key);
        AppendFormat(Out, "%s%s %llu %.*s %.*s\n", Prefix, LayoutOf(Level, Edit->Table)->Noun,
                     (unsigned long long)Edit->Key, Spread(Edit->Member), Spread(Edit->Before));
    }
}

// Returns 0 for a word that is not a number.
static u64 ReadKey(text Word) {
    integer Number = {0};
    return ParseInteger(Word, &Number, NULL) == Number_Ok && !Number.IsNegative ? Number.Magnitude : 0;
}

// A list may hold an ID twice, so an item is identified by its ID and by how often that ID came before.
static u64 NameVisit(key_map *Visits, u32 ID) {
    u32 Count = GetMapped(Visits, ID) + 1;
    SetMapped(Visits, ID, Count);
    return (u64)Count << 32 | ID;
}

// Appends the present items, with each returned one behind the nearest item that came before it in Former and
// is still there. False if none has returned.
static b32 RestoreToList(buffer *Out, value_items Present, text Former, const key_set *Returned) {
    keyed_array Order = {0};
    key_map Visits = {0}, Places = {0};
    for (u32 Index = 0; Index < Present.Count; Index++) {
        u32 ID = ReferredID(Present, Index);
        SetMapped(&Places, NameVisit(&Visits, ID), Index + 1);
        PushItem(&Order, (keyed_value){Index + 1, ID});
    }
    ClearMap(&Visits);
    u32 Behind = 0;
    for (text Word = TakeWord(&Former); Word.Size; Word = TakeWord(&Former)) {
        u32 ID = (u32)ReadKey(Word), Place = GetMapped(&Places, NameVisit(&Visits, ID));
        if (Place)
            Behind = Place;
        else if (HasKey(Returned, ID))
            PushItem(&Order, (keyed_value){Behind, ID});
    }
    SortByKey(&Order);
    ForEach(const keyed_value, Item, &Order)
        AppendFormat(Out, "%u ", Item->Value);
    b32 HasReturned = Order.Count > Present.Count;
    FreeItems(&Order);
    FreeMap(&Visits);
    FreeMap(&Places);
    return HasReturned;
}

// The same for one reference or an array. A slot that has been given another reference since keeps that.
static b32 RestoreToSlots(buffer *Out, value_items Present, text Former, const key_set *Returned) {
    b32 HasReturned = false;
    for (u32 Index = 0; Index < Present.Count; Index++) {
        u32 ID = ReferredID(Present, Index), FormerID = (u32)ReadKey(TakeWord(&Former));
        b32 Returns = !ID && HasKey(Returned, FormerID);
        AppendFormat(Out, "%u ", Returns ? FormerID : ID);
        HasReturned |= Returns;
    }
    return HasReturned;
}

b32 RestoreCutLinks(level_writer *Writer, text Line, const key_set *Returned, const key_set *Referrers) {
    const level *Level = Writer->Level;
    text Noun = TakeWord(&Line);
    table_id Table = 0;
    while (Table < Level->TableCount && !TextsMatch(Noun, TextOf(Level->Tables[Table].Layout->Noun)))
        Table++;
    u64 Key = ReadKey(TakeWord(&Line));
    const u8 *Row = Table < Level->TableCount ? FindRow(Level, Table, Key) : NULL;
    const member *Member = Row ? FindMember(Level->Tables[Table].Layout, TakeWord(&Line)) : NULL;
    if (!Member || Member->Type.Kind != Kind_Reference ||
        (Table == Table_Entities && !HasKey(Referrers, Key)))
        return true;
    value_items Present = ItemsOf(&Level->Pool, &Member->Type, Row + Member->Offset);
    Writer->Value.Size = 0;
    b32 HasReturned = (Member->Type.Shape == Shape_List ? RestoreToList : RestoreToSlots)(
        &Writer->Value, Present, Line, Returned);
    return !HasReturned || SetValue(Writer, Table, Key, Member, BufferText(&Writer->Value));
}
