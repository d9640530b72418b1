#include "editor/inspector/inspector.h"
#include "editor/tables/tables.h"

#define MAX_ROWS_FOLLOWED 64 // After more additions and removals than this, listing again is quicker.

static void AppendCellItem(buffer *Out, board *Board, const level *Level, const member *Member,
                           const u8 *Item) {
    value_type Type = ItemTypeOf(&Member->Type);
    b32 IsNone = (Type.Kind == Kind_Reference || Type.Kind == Kind_Flags) && !LoadBits(Item, Type.ItemSize);
    if (IsTextKind(Type.Kind))
        AppendText(Out, LoadText(&Level->Pool, &Type, Item));
    else if (Type.Kind == Kind_Bool)
        AppendText(Out, LoadBits(Item, Type.ItemSize) ? Literal("yes") : Literal(""));
    else if (Type.Kind == Kind_Reference && !IsNone)
        AppendText(Out,
                   TextOf(DescribeRow(Board->Gui, Level, Type.Target, (u32)LoadBits(Item, Type.ItemSize))));
    else if (IsLinkKind(Type.Kind))
        AppendText(Out, TextOf(LoadBits(Item, Type.ItemSize)
                                   ? DescribeLink(&Board->Links, LoadLevelLink(&Type, Item),
                                                  &Board->Gui->Scratch, NULL)
                                   : ""));
    else if (IsAngleMember(Member))
        AppendShownNumber(Out, Member, Item, 0);
    else if (!IsNone)
        AppendValue(Out, &Level->Pool, &Type, Item, Enums_AsNames);
}

void AppendCellText(buffer *Out, board *Board, const level *Level, const member *Member, const u8 *Row) {
    value_items Items = ItemsOf(&Level->Pool, &Member->Type, Row + Member->Offset);
    if (Member->Type.Shape == Shape_One)
        AppendCellItem(Out, Board, Level, Member, Items.First);
    else if (Items.Count)
        AppendFormat(Out, "%u item%s", Items.Count, Plural(Items.Count));
}

// A key that sorts as the number does.
static u64 OrderOfNumber(r64 Number) {
    u64 Bits;
    memcpy(&Bits, &Number, sizeof(Bits));
    return Bits >> 63 ? ~Bits : Bits | (u64)1 << 63;
}

// Arrays and lists sort by their number of items.
static void SortByNumber(listed_rows *Rows, const level *Level, const member *Member) {
    keyed_array Order = {0};
    ForEach(const u32, ID, &Rows->IDs) {
        const u8 *Value = FindRow(Level, Rows->Table, *ID) + Member->Offset;
        r64 Number = Member->Type.Shape == Shape_One ? LoadNumber(&Member->Type, Value, 0)
                                                     : ItemsOf(&Level->Pool, &Member->Type, Value).Count;
        PushItem(&Order, (keyed_value){OrderOfNumber(Number), *ID});
    }
    SortByKey(&Order);
    for (u32 Line = 0; Line < Order.Count; Line++)
        Rows->IDs.Items[Line] = Order.Items[Line].Value;
    FreeItems(&Order);
}

// Each cell's text gets the row's ID after a tab, which breaks ties and says whose text it is.
static void SortByText(listed_rows *Rows, board *Board, const level *Level, const member *Member) {
    text_array Order = {0};
    arena Texts = {0};
    buffer Cell = {0};
    ForEach(const u32, ID, &Rows->IDs) {
        Cell.Size = 0;
        AppendCellText(&Cell, Board, Level, Member, FindRow(Level, Rows->Table, *ID));
        AppendByte(&Cell, '\t');
        AppendUnsigned(&Cell, *ID);
        PushItem(&Order, PushText(&Texts, BufferText(&Cell)));
    }
    SortNaturally(&Order);
    for (u32 Line = 0; Line < Order.Count; Line++) {
        integer ID = {0};
        size_t Start = Order.Items[Line].Size;
        while (Order.Items[Line].Data[Start - 1] != '\t')
            Start--;
        ParseInteger(TextFrom(Order.Items[Line], Start), &ID, NULL);
        Rows->IDs.Items[Line] = (u32)ID.Magnitude;
    }
    FreeBuffer(&Cell);
    FreeArena(&Texts);
    FreeItems(&Order);
}

static void SortListedRows(listed_rows *Rows, board *Board, const level *Level) {
    const member *Member =
        Rows->SortColumn ? &LayoutOf(Level, Rows->Table)->Members[Rows->SortColumn - 1] : NULL;
    if (Member && (Member->Type.Shape != Shape_One || IsNumberKind(Member->Type.Kind) ||
                   Member->Type.Kind == Kind_Vector))
        SortByNumber(Rows, Level, Member);
    else if (Member)
        SortByText(Rows, Board, Level, Member);
    for (u32 Low = 0, High = Rows->IDs.Count; Rows->IsDescending && Low + 1 < High; Low++, High--) {
        u32 ID = Rows->IDs.Items[Low];
        Rows->IDs.Items[Low] = Rows->IDs.Items[High - 1];
        Rows->IDs.Items[High - 1] = ID;
    }
}

static b32 IsWantedBySearch(const listed_rows *Rows, board *Board, const level *Level, u64 ID) {
    return !Rows->Search.Size ||
           RowMatchesSearch(Board->Gui, Level, Rows->Table, ID, BufferText(&Rows->Search));
}

static void ListAllRows(listed_rows *Rows, board *Board, const level *Level) {
    Rows->IDs.Count = 0;
    ClearKeys(&Rows->Listed);
    for (row_walk Walk = BeginWalk(&Level->Tables[Rows->Table].Rows); NextRowOrEnd(&Walk);) {
        if (IsWantedBySearch(Rows, Board, Level, Walk.Key)) {
            PushItem(&Rows->IDs, (u32)Walk.Key);
            AddKey(&Rows->Listed, Walk.Key);
        }
    }
    SortListedRows(Rows, Board, Level);
}

// Where a row is or belongs, in a list that is sorted by ID.
static u32 BisectLines(const listed_rows *Rows, u32 ID) {
    u32 Low = 0, High = Rows->IDs.Count;
    while (Low < High) {
        u32 Middle = Low + (High - Low) / 2, There = Rows->IDs.Items[Middle];
        if (Rows->IsDescending ? There > ID : There < ID)
            Low = Middle + 1;
        else
            High = Middle;
    }
    return Low;
}

u32 FindLineOfRow(const listed_rows *Rows, u32 ID) {
    if (!HasKey(&Rows->Listed, ID))
        return NO_LINE;
    u32 Line = Rows->SortColumn ? 0 : BisectLines(Rows, ID);
    while (Rows->IDs.Items[Line] != ID)
        Line++;
    return Line;
}

// In a list that is sorted by a member, a new row goes last.
static void ListRow(listed_rows *Rows, u32 ID) {
    u32 Line = Rows->SortColumn ? Rows->IDs.Count : BisectLines(Rows, ID);
    PushItem(&Rows->IDs, ID);
    memmove(&Rows->IDs.Items[Line + 1], &Rows->IDs.Items[Line], (Rows->IDs.Count - 1 - Line) * sizeof(ID));
    Rows->IDs.Items[Line] = ID;
    AddKey(&Rows->Listed, ID);
}

static void UnlistRow(listed_rows *Rows, u32 ID) {
    u32 Line = FindLineOfRow(Rows, ID);
    memmove(&Rows->IDs.Items[Line], &Rows->IDs.Items[Line + 1], (--Rows->IDs.Count - Line) * sizeof(ID));
    RemoveKey(&Rows->Listed, ID);
}

// False if too many rows came or went.
static b32 FollowRowChanges(listed_rows *Rows, board *Board, const level *Level, change_walk *Changes) {
    u32 Followed = 0;
    while (Followed <= MAX_ROWS_FOLLOWED && NextChange(Changes)) {
        u32 ID = (u32)Changes->Change.Key;
        if (Changes->Change.Table != Rows->Table)
            continue;
        b32 IsListed = HasKey(&Rows->Listed, ID), Exists = FindRow(Level, Rows->Table, ID) != NULL;
        if (IsListed && !Exists)
            UnlistRow(Rows, ID);
        else if (!IsListed && Exists &&
                 (!Changes->Change.Existed || IsWantedBySearch(Rows, Board, Level, ID)))
            ListRow(Rows, ID);
        Followed += IsListed != HasKey(&Rows->Listed, ID) ? 1 : 0;
    }
    return Followed <= MAX_ROWS_FOLLOWED;
}

void RefreshListedRows(listed_rows *Rows, board *Board, const document *Document) {
    revision Before = Rows->ListedAt;
    u64 Choices = (u64)Rows->Table << 33 | (u64)Rows->SortColumn << 1 | (Rows->IsDescending ? 1 : 0);
    change_walk Changes;
    if (IsStale(Document, &Rows->ListedAt, HashText(MixBits(Choices), BufferText(&Rows->Search))) &&
        !(ListChangesSince(Document->Level, Before, Rows->ListedAt, &Changes) &&
          FollowRowChanges(Rows, Board, Document->Level, &Changes)))
        ListAllRows(Rows, Board, Document->Level);
}

void FreeListedRows(listed_rows *Rows) {
    FreeBuffer(&Rows->Search);
    FreeItems(&Rows->IDs);
    FreeKeys(&Rows->Listed);
}
