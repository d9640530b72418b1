// Describes a diff in words, for a designer to read.
#include "merge/diff.h"

#include "merge/phases.h"

typedef struct {
    const level_diff *Diff;
    remarks Lines;
    member_changes Members; // Of the row being described.
    arena Scratch;
} diff_describer;

static void SelectChange(diff_describer *Describer, const row_change *Row) {
    ResetArena(&Describer->Scratch);
    Describer->Members = ListMemberChanges(Describer->Diff, Row, &Describer->Scratch);
}

// A vector is shown as (1, 2.5).
static const char *ShowValue(diff_describer *Describer, const row_field *Field, text Value) {
    const member *Member = Field->Member;
    if (!Value.Size)
        return "nothing";
    if (!Member || !IsOneOfKind(&Member->Type, Kind_Vector))
        return Value.Data;
    text X = TakeUntil(&Value, ' '), Y = Value;
    X.Size -= EndsWithAnyCase(X, Literal(".0")) ? 2 : 0;
    Y.Size -= EndsWithAnyCase(Y, Literal(".0")) ? 2 : 0;
    return PushFormat(&Describer->Scratch, "(%.*s, %.*s)", Spread(X), Spread(Y));
}

static const char *ShowMemberChange(diff_describer *Describer, table_id Table, const member_change *Change) {
    const char *Old = ShowValue(Describer, &Change->Field, Change->Old),
               *New = ShowValue(Describer, &Change->Field, Change->New);
    if (Change->Field.Member && Change->Field.Member == LayoutOf(Describer->Diff->New, Table)->Pos)
        return PushFormat(&Describer->Scratch, "moved from %s to %s", Old, New);
    if (IsConflictColumn(Change->Field.Name))
        return Change->New.Size >= Change->Old.Size ? "merge conflict opened" : "merge conflict resolved";
    return PushFormat(&Describer->Scratch, "%.*s went from %s to %s", Spread(Change->Field.Name), Old, New);
}

// Lists the values of a row that was added or removed, apart from its type, its position and a default size.
static void AppendRowContents(diff_describer *Describer, row_ref Row, buffer *Out) {
    const char *Separator = ", with";
    ForEach(const member_change, Change, &Describer->Members) {
        const member *Member = Change->Field.Member;
        if (Member && Member->Role == Role_Core &&
            (Member != LayoutOf(Row.Level, Row.Table)->Dim ||
             IsDefault(Row.Level, Row.Table, Member, Row.Row)))
            continue;
        text Value = Row.Level == Describer->Diff->New ? Change->New : Change->Old;
        if (IsConflictColumn(Change->Field.Name))
            AppendFormat(Out, "%s a merge conflict", Separator);
        else
            AppendFormat(Out, "%s %.*s %s", Separator, Spread(Change->Field.Name),
                         ShowValue(Describer, &Change->Field, Value));
        Separator = ",";
    }
}

static void DescribeRowChange(diff_describer *Describer, const row_change *Row) {
    const level *Level = Row->Kind == Change_Removed ? Describer->Diff->Old : Describer->Diff->New;
    row_name Name = NameRow(Level, Row->Table, Row->Key);
    SelectChange(Describer, Row);
    if (Row->Kind == Change_Changed) {
        ForEach(const member_change, Change, &Describer->Members)
            AddRemark(&Describer->Lines, Row->Table, Row->Key, "%s: %s", Name.Text,
                      ShowMemberChange(Describer, Row->Table, Change));
        return;
    }
    row_ref Only = RowRef(Level, Row->Table, Row->Key);
    const member *Pos = LayoutOf(Level, Row->Table)->Pos;
    buffer Line = {0};
    if (Pos) {
        row_field Field = {Pos->Name, Pos};
        const char *Place = ShowValue(Describer, &Field, FormatField(Only, &Field, &Line));
        Line.Size = 0;
        AppendFormat(&Line, " %s %s", Row->Kind == Change_Added ? "at" : "from", Place);
    }
    AppendRowContents(Describer, Only, &Line);
    AddRemark(&Describer->Lines, Row->Table, Row->Key, "%s: %s%s", Name.Text,
              Row->Kind == Change_Added ? "added" : "deleted", BufferString(&Line));
    FreeBuffer(&Line);
}

// Describes a change to a row keyed by cell. Neighbouring cells with the same description form one area.
static text DescribeCellChange(diff_describer *Describer, const row_change *Row, buffer *Out) {
    if (Row->Kind == Change_Removed)
        return Literal(" erased");
    const level *Level = Describer->Diff->New;
    row_ref Cell = RowRef(Level, Row->Table, Row->Key);
    const struct_layout *Layout = LayoutOf(Level, Row->Table);
    const member *Type = Layout->Type, *MainType = Layout->MainType;
    b32 IsPlain = !MainType || ValuesMatch(&Level->Pool, &Type->Type, Cell.Row + Type->Offset,
                                           Cell.Row + MainType->Offset);
    SelectChange(Describer, Row);
    // Painting changes Type and MainType to one value, and nothing else.
    b32 IsRepainted = IsPlain && Describer->Members.Count == Layout->CoreCount;
    ForEach(const member_change, Change, &Describer->Members)
        IsRepainted &= Change->Field.Member && Change->Field.Member->Role == Role_Core;
    Out->Size = 0;
    if (Row->Kind == Change_Added || IsRepainted) {
        AppendText(Out, Type ? Literal(" painted ") : Literal(" added"));
        if (Type)
            AppendValue(Out, &Level->Pool, &Type->Type, Cell.Row + Type->Offset, Enums_AsNames);
        if (!IsPlain) {
            AppendText(Out, Literal(" over "));
            AppendValue(Out, &Level->Pool, &Type->Type, Cell.Row + MainType->Offset, Enums_AsNames);
        }
        AppendRowContents(Describer, Cell, Out);
        return BufferText(Out);
    }
    for (u32 Index = 0; Index < Describer->Members.Count; Index++)
        AppendFormat(Out, "%s %s", Index ? "," : ":",
                     ShowMemberChange(Describer, Row->Table, &Describer->Members.Items[Index]));
    return BufferText(Out);
}

// Numbers maps each changed cell to a number for its description. Removes the area of cells that have the
// same number as First and are connected to it, diagonally too. Returns how many there were.
static u32 TakeCellArea(key_map *Numbers, u64 First, cell_range *Area) {
    u32 Number = GetMapped(Numbers, First), Count = 0;
    u64_array Pending = {0};
    *Area = (cell_range){CellOfKey(First), CellOfKey(First)};
    SetMapped(Numbers, First, 0);
    for (PushItem(&Pending, First); Pending.Count; Count++) {
        cell Cell = CellOfKey(Pending.Items[--Pending.Count]);
        *Area = RangeWith(*Area, Cell);
        for (s32 Step = 0; Step < 9; Step++) {
            u64 Key = KeyOfCell((cell){Cell.X + Step / 3 - 1, Cell.Y + Step % 3 - 1});
            if (GetMapped(Numbers, Key) == Number) {
                SetMapped(Numbers, Key, 0);
                PushItem(&Pending, Key);
            }
        }
    }
    FreeItems(&Pending);
    return Count;
}

static void DescribeCellAreas(diff_describer *Describer, const row_change *Rows, u32 Count) {
    key_map NumberOfWords = {0}, Numbers = {0};
    buffer Words = {0};
    for (u32 Index = 0; Index < Count; Index++) {
        u64 Hash = HashText(0, DescribeCellChange(Describer, &Rows[Index], &Words));
        AddMapped(&NumberOfWords, Hash, Index + 1);
        SetMapped(&Numbers, Rows[Index].Key, GetMapped(&NumberOfWords, Hash));
    }
    for (const row_change *Row = Rows; Numbers.Count; Row++) {
        if (!GetMapped(&Numbers, Row->Key))
            continue;
        cell_range Area;
        u32 Size = TakeCellArea(&Numbers, Row->Key, &Area);
        text What = DescribeCellChange(Describer, Row, &Words);
        const char *Where = Size == 1 ? PushFormat(&Describer->Scratch, "at (%d, %d)", Area.Min.X, Area.Min.Y)
                                      : PushFormat(&Describer->Scratch, "between (%d, %d) and (%d, %d)",
                                                   Area.Min.X, Area.Min.Y, Area.Max.X, Area.Max.Y);
        AddRemark(&Describer->Lines, Row->Table, Row->Key, "%u %s%s %s%.*s", Size,
                  LayoutOf(Describer->Diff->New, Row->Table)->Noun, Plural(Size), Where, Spread(What));
    }
    FreeBuffer(&Words);
    FreeMap(&NumberOfWords);
    FreeMap(&Numbers);
}

remarks DescribeDiff(const level_diff *Diff) {
    diff_describer Describer = {.Diff = Diff};
    const row_change *Rows = Diff->Rows.Items;
    for (u32 First = 0, End = 1; First < Diff->Rows.Count; First = End++) {
        if (LayoutOf(Diff->New, Rows[First].Table)->KeyKind != KeyKind_Cell) {
            DescribeRowChange(&Describer, &Rows[First]);
            continue;
        }
        while (End < Diff->Rows.Count && Rows[End].Table == Rows[First].Table)
            End++;
        DescribeCellAreas(&Describer, &Rows[First], End - First);
    }
    DescribeNoteChanges(Diff->Old, Diff->New, &Describer.Lines);
    FreeArena(&Describer.Scratch);
    return Describer.Lines;
}
