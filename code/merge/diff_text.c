// Describes a diff in words, for a designer to read.
#include "merge/diff.h"

#include "merge/phases.h"

typedef struct {
    const level_diff *Diff;
    remarks Lines;
    member_changes Members; // Of the row being described.
    buffer Words, Value;
    arena Scratch;
} diff_describer;

static void SelectChange(diff_describer *Describer, const row_change *Row) {
    ResetArena(&Describer->Scratch);
    Describer->Members = ListMemberChanges(Describer->Diff, Row, &Describer->Scratch);
}

// A vector is shown as (1, 2.5). Type is null for a kept column.
static const char *ShowText(diff_describer *Describer, const value_type *Type, text Value) {
    if (!Value.Size)
        return "nothing";
    if (!Type || !IsOneOfKind(Type, Kind_Vector))
        return PushText(&Describer->Scratch, Value).Data;
    const char *Shown = "";
    while (Value.Size) {
        text Axis = TakeUntil(&Value, ' ');
        Axis.Size -= EndsWithAnyCase(Axis, Literal(".0")) ? 2 : 0;
        Shown = PushFormat(&Describer->Scratch, "%s%s%.*s%s", Shown, Shown[0] ? ", " : "(", Spread(Axis),
                           Value.Size ? "" : ")");
    }
    return Shown;
}

static const char *ShowValue(diff_describer *Describer, const row_field *Field, text Value) {
    return ShowText(Describer, Field->Member ? &Field->Member->Type : NULL, Value);
}

// Shows Count items from First on. Version is 0 for the old level, and 1 for the new.
static const char *ShowItems(diff_describer *Describer, u32 Version, const value_type *Type, const u8 *First,
                             u32 Count) {
    const level *Level = Version ? Describer->Diff->New : Describer->Diff->Old;
    value_type Items = ItemTypeOf(Type);
    Items.Shape = Type->Shape == Shape_One ? Shape_One : Shape_Array;
    Items.Length = Count;
    Describer->Value.Size = 0;
    AppendValue(&Describer->Value, &Level->Pool, &Items, First, Enums_AsNames);
    return ShowText(Describer, &Items, BufferText(&Describer->Value));
}

static b32 DoVersionsMatch(const diff_describer *Describer, const value_type *Type, const u8 *Old,
                           const u8 *New) {
    return ValuesMatchAcross(Type, &Describer->Diff->Old->Pool, Old, &Describer->Diff->New->Pool, New);
}

// Whether a value is too long to be read whole, so that only the items that changed are shown.
static b32 IsShownByItem(const value_type *Type) {
    return Type->Shape != Shape_One && (Type->Struct || (Type->Shape == Shape_Array && Type->Length > 8));
}

static void AppendValueChange(diff_describer *Describer, const char *Path, const value_type *Type,
                              const u8 *Old, const u8 *New);

static void AppendItemChanges(diff_describer *Describer, const char *Path, const value_type *Type,
                              value_items Old, value_items New) {
    value_type Item = ItemTypeOf(Type);
    u32 First = 0, Shared = Minimum(Old.Count, New.Count);
    for (; Shared && Old.Count != New.Count &&
           DoVersionsMatch(Describer, &Item, ItemAt(Old, Old.Count - 1), ItemAt(New, New.Count - 1));
         Shared--)
        Old.Count--, New.Count--;
    for (; First < Shared; First++)
        if (!DoVersionsMatch(Describer, &Item, ItemAt(Old, First), ItemAt(New, First)))
            AppendValueChange(Describer, PushFormat(&Describer->Scratch, "%s[%u]", Path, First), &Item,
                              ItemAt(Old, First), ItemAt(New, First));
    u32 HasGrown = New.Count > Old.Count;
    for (value_items Longer = HasGrown ? New : Old; First < Longer.Count; First++)
        AppendFormat(&Describer->Words, ", %s[%u] %s %s", Path, First,
                     HasGrown ? "added as" : "removed, which was",
                     ShowItems(Describer, HasGrown, &Item, ItemAt(Longer, First), 1));
}

// Appends to Words a comma and a phrase for each part that differs: "Waves[1].Delay went from 1.0 to 2.0".
static void AppendValueChange(diff_describer *Describer, const char *Path, const value_type *Type,
                              const u8 *Old, const u8 *New) {
    value_items Before = ItemsOf(&Describer->Diff->Old->Pool, Type, Old),
                After = ItemsOf(&Describer->Diff->New->Pool, Type, New);
    if (IsShownByItem(Type)) {
        AppendItemChanges(Describer, Path, Type, Before, After);
    } else if (!Type->Struct) {
        const char *From = ShowItems(Describer, 0, Type, Before.First, Before.Count);
        AppendFormat(&Describer->Words, ", %s went from %s to %s", Path, From,
                     ShowItems(Describer, 1, Type, After.First, After.Count));
    } else {
        ForEachMember(Member, Type->Struct)
            if (!DoVersionsMatch(Describer, &Member->Type, Old + Member->Offset, New + Member->Offset))
                AppendValueChange(Describer,
                                  PushFormat(&Describer->Scratch, "%s.%s", Path, Member->Name.Data),
                                  &Member->Type, Old + Member->Offset, New + Member->Offset);
    }
}

static const char *ShowMemberChange(diff_describer *Describer, const row_change *Row,
                                    const member_change *Change) {
    const member *Member = Change->Field.Member;
    if (Member && IsShownByItem(&Member->Type)) {
        Describer->Words.Size = 0;
        AppendValueChange(Describer, Member->Name.Data, &Member->Type,
                          FindRow(Describer->Diff->Old, Row->Table, Row->Key) + Member->Offset,
                          FindRow(Describer->Diff->New, Row->Table, Row->Key) + Member->Offset);
        return PushText(&Describer->Scratch, TextFrom(BufferText(&Describer->Words), strlen(", "))).Data;
    }
    const char *Old = ShowValue(Describer, &Change->Field, Change->Old),
               *New = ShowValue(Describer, &Change->Field, Change->New);
    if (Member && Member == LayoutOf(Describer->Diff->New, Row->Table)->Pos)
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
                      ShowMemberChange(Describer, Row, Change));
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
                     ShowMemberChange(Describer, Row, &Describer->Members.Items[Index]));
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
    FreeBuffers(&Describer.Words, &Describer.Value);
    FreeArena(&Describer.Scratch);
    return Describer.Lines;
}
