#include "world/edits.h"

#include "meta/tokens.h"
#include "world/files.h"

static b32 SetWorldText(level_writer *Writer, tabula_level_ref ID, const char *Name, buffer *Value) {
    table_id Table = WorldTable(Writer->Level->Schema, ID ? World_Levels : World_Header);
    const member *Member = FindMember(LayoutOf(Writer->Level, Table), TextOf(Name));
    b32 Ok = SetValue(Writer, Table, ID, Member, BufferText(Value));
    FreeBuffer(Value);
    return Ok;
}

b32 SetWorldValue(level_writer *Writer, tabula_level_ref ID, const char *Member, const char *Format, ...) {
    buffer Value = {0};
    va_list Arguments;
    va_start(Arguments, Format);
    AppendFormatList(&Value, Format, Arguments);
    va_end(Arguments);
    return SetWorldText(Writer, ID, Member, &Value);
}

b32 SetWorldString(level_writer *Writer, tabula_level_ref ID, const char *Member, text String) {
    buffer Value = {0};
    AppendQuoted(&Value, String);
    return SetWorldText(Writer, ID, Member, &Value);
}

static b32 SetWorldOrder(level_writer *Writer, tabula_level_ref ID, r64 Order) {
    buffer Value = {0};
    AppendDouble(&Value, Order);
    return SetWorldText(Writer, ID, "Order", &Value);
}

b32 SetWorldPoint(level_writer *Writer, tabula_level_ref ID, const char *Member, r32 X, r32 Y) {
    buffer Value = {0};
    AppendReal(&Value, X + 0.0F); // A negative zero would be written out.
    AppendByte(&Value, ' ');
    AppendReal(&Value, Y + 0.0F);
    return SetWorldText(Writer, ID, Member, &Value);
}

r64 OrderAfterAll(const level *Data) {
    r64 Last = 0;
    for (row_walk Walk = BeginUnorderedWalk(WorldRowsOf(Data)); NextRow(&Walk);)
        Last = Maximum(Last, ((const world_level *)Walk.Row)->Order);
    return (floor(Last / WORLD_ORDER_STEP) + 1) * WORLD_ORDER_STEP;
}

static b32 AddWorldRow(level_writer *Writer, tabula_level_ref ID, text File, r64 Order) {
    return RecordRow(Writer, Edit_AddRow, WorldTable(Writer->Level->Schema, World_Levels), ID) &&
           SetWorldString(Writer, ID, "File", File) && SetWorldOrder(Writer, ID, Order);
}

b32 ListAllLevels(level_writer *Writer, const world *World) {
    // The game's FirstLevel holds only until there is a world file, so that file takes it over.
    b32 NeedsStart = !IsWorld(Writer->Level) && World->Start;
    b32 Ok =
        (HeaderOfWorld(Writer->Level)->Version || SetWorldValue(Writer, 0, "Version", "%d", WORLD_VERSION)) &&
        (!NeedsStart || SetWorldValue(Writer, 0, "Start", "%u", StartOfWorld(World)->ID));
    r64 Order = OrderAfterAll(Writer->Level);
    for (u32 Index = 0; Ok && Index < World->Levels.Count; Index++) {
        const world_entry *Entry = &World->Levels.Items[Index];
        if (!FindWorldRow(Writer->Level, Entry->ID)) {
            Ok = AddWorldRow(Writer, Entry->ID, TextOf(Entry->File), Order);
            Order += WORLD_ORDER_STEP;
        } else if (Entry->IsRenamed) {
            Ok = SetWorldString(Writer, Entry->ID, "File", TextOf(Entry->File));
        }
    }
    return Ok;
}

tabula_level_ref AddWorldLevel(level_writer *Writer, text File, tabula_level_ref After) {
    buffer Scratch = {0};
    text Name = NameOfLevelFile(File, &Scratch);
    tabula_level_ref ID = FirstIDOfName(Name), Before = 0;
    for (u32 Attempt = 1; FindWorldRow(Writer->Level, ID); Attempt++)
        ID = NthIDOfName(Name, Attempt);
    u32_array Rows = ListRowsInOrder(Writer->Level);
    for (u32 Index = 1; Index < Rows.Count; Index++)
        Before = Rows.Items[Index - 1] == After ? Rows.Items[Index] : Before;
    b32 Ok = AddWorldRow(Writer, ID, WithoutFinalSeparators(File), OrderAfterAll(Writer->Level)) &&
             MoveWorldLevel(Writer, ID, Before);
    FreeItems(&Rows);
    FreeBuffer(&Scratch);
    return Ok ? ID : 0;
}

b32 RemoveWorldLevel(level_writer *Writer, tabula_level_ref ID) {
    return (HeaderOfWorld(Writer->Level)->Start != ID || SetWorldValue(Writer, 0, "Start", "0")) &&
           EraseRow(Writer, WorldTable(Writer->Level->Schema, World_Levels), ID);
}

// The number with the fewest digits in the middle third between two, or Low if they are too close for one.
static r64 OrderBetween(r64 Low, r64 High) {
    r64 Middle = Low / 2 + High / 2, Scale = 1;
    for (u32 Digits = 0; Digits < 7; Digits++) {
        r64 Rounded = floor(Middle * Scale + 0.5) / Scale;
        if (Rounded > Low && Rounded < High && fabs(Rounded - Middle) <= (High - Low) / 6)
            return Rounded;
        Scale *= 10;
    }
    return Low;
}

// Gives the row at Index an Order above that of the one before it. Where the next leaves no room, as when
// both have the same Order, that one moves up too.
static b32 FitIntoOrder(level_writer *Writer, const u32_array *Rows, u32 Index) {
    const level *Data = Writer->Level;
    r64 Next = FindWorldRow(Data, Rows->Items[Minimum(Index + 1, Rows->Count - 1)])->Order;
    r64 Low = Index ? FindWorldRow(Data, Rows->Items[Index - 1])->Order : Next - 2 * WORLD_ORDER_STEP;
    u32 End = Index + 1;
    while (End < Rows->Count && FindWorldRow(Data, Rows->Items[End])->Order - Low < 1e-4 * (End - Index))
        End++;
    r64 High = End < Rows->Count ? FindWorldRow(Data, Rows->Items[End])->Order
                                 : Low + WORLD_ORDER_STEP * (End - Index + 1.0);
    r64 Step = (High - Low) / (End - Index + 1);
    b32 Ok = true;
    for (u32 At = Index; Ok && At < End; At++) {
        r64 Wanted = Low + Step * (At - Index + 1);
        Ok = SetWorldOrder(Writer, Rows->Items[At], OrderBetween(Wanted - Step, Wanted + Step));
    }
    return Ok;
}

b32 MoveWorldLevel(level_writer *Writer, tabula_level_ref ID, tabula_level_ref Before) {
    if (!FindWorldRow(Writer->Level, ID) || (Before && !FindWorldRow(Writer->Level, Before)))
        return Fail(&Writer->Problem, "the world does not list that level");
    u32_array Old = ListRowsInOrder(Writer->Level), New = {0};
    u32 Index = Old.Count - 1;
    ForEach(const u32, Row, &Old) {
        if (*Row == Before) {
            Index = New.Count;
            PushItem(&New, ID);
        }
        if (*Row != ID)
            PushItem(&New, *Row);
    }
    if (!Before)
        PushItem(&New, ID);
    b32 Ok = (Old.Count && Old.Items[Index] == ID) || FitIntoOrder(Writer, &New, Index);
    FreeItems(&Old);
    FreeItems(&New);
    return Ok;
}

b32 SetWorldBounds(level_writer *Writer, tabula_level_ref ID, rect Bounds) {
    const world_level *Row = FindWorldRow(Writer->Level, ID);
    return !Row || !IsRowPlaced(Row) ||
           (SetWorldPoint(Writer, ID, "Corner", Bounds.X + 0.5F, Bounds.Y + 0.5F) &&
            SetWorldPoint(Writer, ID, "Size", Bounds.W, Bounds.H));
}

b32 PlaceWorldLevel(level_writer *Writer, tabula_level_ref ID, v2 Origin, rect Bounds) {
    return SetWorldValue(Writer, ID, "IsPlaced", "1") &&
           SetWorldPoint(Writer, ID, "Origin", Origin.X, Origin.Y) && SetWorldBounds(Writer, ID, Bounds);
}

b32 UnplaceWorldLevel(level_writer *Writer, tabula_level_ref ID) {
    return SetWorldBounds(Writer, ID, (rect){-0.5F, -0.5F, 0, 0}) &&
           SetWorldPoint(Writer, ID, "Origin", 0, 0) && SetWorldValue(Writer, ID, "IsPlaced", "0");
}
