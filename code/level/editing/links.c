#include "level/editing/transfer.h"

void ListOutsideLinks(level *Copy, key_set *Outside) {
    BuildEntityIndex(Copy);
    for (map_walk Walk = {.Map = &Copy->Index.ReferenceCounts}; NextKey(&Walk);)
        if (!FindTarget(Copy, Walk.Key))
            AddKey(Outside, Walk.Key);
}

u32 DropOutsideLinks(level *Copy, const key_set *Kept) {
    key_set Outside = {0};
    u32 Count = 0;
    BuildEntityIndex(Copy);
    for (map_walk Walk = {.Map = &Copy->Index.ReferenceCounts}; NextKey(&Walk);) {
        if (FindTarget(Copy, Walk.Key) || HasKey(Kept, Walk.Key))
            continue;
        AddKey(&Outside, Walk.Key);
        Count += CountReferencesTo(Copy, Walk.Key);
    }
    level_writer Writer = {.Level = Copy};
    DropReferences(&Writer, &Outside);
    FreeWriter(&Writer);
    FreeKeys(&Outside);
    return Count;
}

// The cells of all grids have one noun, so those go by their table's name.
static const char *WordForTable(const struct_layout *Layout) {
    return Layout->CellKind ? Layout->TableName.Data : Layout->Noun;
}

void AppendCutLinks(buffer *Out, level *Level, text Edits, const char *Prefix, key_set *Referrers) {
    for (edit_walk Walk = WalkEdits(Level, Edits); NextEdit(&Walk);) {
        const edit *Edit = &Walk.Edit;
        const struct_layout *Layout = LayoutOf(Level, Edit->Table);
        if (!IsBatchEmpty(Edit->Batch) || !FindRow(Level, Edit->Table, Edit->Key) ||
            !FindAddressed(Layout, Edit->Member))
            continue;
        if (Layout->KeyKind == KeyKind_ID)
            AddKey(Referrers, KeyOfTarget(Edit->Table, (u32)Edit->Key));
        AppendFormat(Out, "%s%s %llu %.*s %.*s\n", Prefix, WordForTable(Layout),
                     (unsigned long long)Edit->Key, Spread(Edit->Member), Spread(Edit->Before));
    }
}

// Returns 0 for a word that is not a number.
static u64 ReadKey(text Word) {
    integer Number = {0};
    return ParseInteger(Word, &Number, NULL) == Number_Ok && !Number.IsNegative ? Number.Magnitude : 0;
}

// A list may hold an item twice, so one is identified by its ID or hash, and by how often that came before.
static u64 NameVisit(key_map *Visits, u64 Item) {
    u32 Count = GetMapped(Visits, Item) + 1;
    SetMapped(Visits, Item, Count);
    return ((u64)Count << 32) + Item;
}

// Appends the present items, with each returned one behind the nearest item that came before it in Former and
// is still there. False if none has returned.
static b32 RestoreToList(buffer *Out, table_id Target, value_items Present, text Former,
                         const key_set *Returned) {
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
        else if (HasKey(Returned, KeyOfTarget(Target, ID)))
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
static b32 RestoreToSlots(buffer *Out, table_id Target, value_items Present, text Former,
                          const key_set *Returned) {
    b32 HasReturned = false;
    for (u32 Index = 0; Index < Present.Count; Index++) {
        u32 ID = ReferredID(Present, Index), FormerID = (u32)ReadKey(TakeWord(&Former));
        b32 Returns = !ID && HasKey(Returned, KeyOfTarget(Target, FormerID));
        AppendFormat(Out, "%u ", Returns ? FormerID : ID);
        HasReturned |= Returns;
    }
    return HasReturned;
}

// The same for struct items. An item that is still as the cut left it becomes what it was before.
static b32 RestoreToStructs(buffer *Out, level *Level, const member *Member, const u8 *Row, text Former,
                            const key_set *Returned) {
    const u8 *Parsed = ParseToScratch(&Level->Parser, &Member->Type, Former);
    if (!Parsed)
        return false;
    value_items Old = ItemsOf(&Level->Pool, &Member->Type, Parsed);
    value_items Present = ItemsOf(&Level->Pool, &Member->Type, Row + Member->Offset);
    member One = *Member;
    One.Type = ItemTypeOf(&Member->Type);
    key_map Visits = {0}, Changed = {0};
    buffer Item = {0};
    for (u32 Index = 0; Index < Old.Count; Index++, Item.Size = 0) {
        b32 HasLostAny = AppendWithoutTargets(&Item, &Level->Pool, &One, ItemAt(Old, Index), Returned);
        SetMapped(&Changed, NameVisit(&Visits, HashText(0, BufferText(&Item))), HasLostAny ? Index + 1 : 0);
    }
    ClearMap(&Visits);
    b32 HasReturned = false;
    for (u32 Index = 0; Index < Present.Count; Index++, Item.Size = 0) {
        AppendValue(&Item, &Level->Pool, &One.Type, ItemAt(Present, Index), Enums_AsNames);
        u32 Number = GetMapped(&Changed, NameVisit(&Visits, HashText(0, BufferText(&Item))));
        AppendValue(Out, &Level->Pool, &One.Type, Number ? ItemAt(Old, Number - 1) : ItemAt(Present, Index),
                    Enums_AsNames);
        AppendByte(Out, ' ');
        HasReturned |= Number != 0;
    }
    FreeMap(&Visits);
    FreeMap(&Changed);
    FreeBuffer(&Item);
    return HasReturned;
}

b32 RestoreCutLinks(level_writer *Writer, text Line, const key_set *Returned, const key_set *Referrers) {
    const level *Level = Writer->Level;
    text Noun = TakeWord(&Line);
    table_id Table = 0;
    while (Table < Level->TableCount && !TextsMatch(Noun, TextOf(WordForTable(LayoutOf(Level, Table)))))
        Table++;
    u64 Key = ReadKey(TakeWord(&Line));
    const u8 *Row = Table < Level->TableCount ? FindRow(Level, Table, Key) : NULL;
    const member *Member = Row ? FindMember(Level->Tables[Table].Layout, TakeWord(&Line)) : NULL;
    if (!Member || !HasReferenceLeaves(Member) ||
        (LayoutOf(Level, Table)->KeyKind == KeyKind_ID && !HasKey(Referrers, KeyOfTarget(Table, (u32)Key))))
        return true;
    buffer *Value = &Writer->Value;
    Value->Size = 0;
    b32 HasReturned =
        Member->Type.Struct
            ? RestoreToStructs(Value, Writer->Level, Member, Row, Line, Returned)
            : (IsListLike(&Member->Type) ? RestoreToList : RestoreToSlots)(
                  Value, Member->Type.Target, ItemsAt(Level, Table, Key, Member), Line, Returned);
    return !HasReturned || SetValue(Writer, Table, Key, Member, BufferText(Value));
}
