#include "merge/diff_text.h"

#include "base/hash.h"
#include "level/conflict.h"
#include "merge/notes.h"

typedef struct {
    const level_diff *Diff;
    remarks Lines;
    member_changes Members; // Of the row being described.
    arena Scratch;
} diff_teller;

static void SelectChange(diff_teller *Teller, const row_change *Row) {
    ResetArena(&Teller->Scratch);
    ListMemberChanges(Teller->Diff, Row, &Teller->Scratch, &Teller->Members);
}

static const char *ShowValue(diff_teller *Teller, const row_field *Field, text Value) {
    const member *Member = Field->Member;
    if (!Value.Size)
        return "nothing";
    if (!Member || Member->Type.Kind != Kind_Vector || Member->Type.IsList)
        return Value.Data;
    text Parts[2] = {TakeUntil(&Value, ' ')};
    Parts[1] = Value;
    for (u32 Part = 0; Part < 2; Part++)
        Parts[Part].Size -= EndsWithAnyCase(Parts[Part], Literal(".0")) ? 2 : 0;
    return PushFormat(&Teller->Scratch, "(%.*s, %.*s)", Spread(Parts[0]), Spread(Parts[1]));
}

static const char *ShowMemberChange(diff_teller *Teller, const member_change *Change) {
    const char *Old = ShowValue(Teller, &Change->Field, Change->Old),
               *New = ShowValue(Teller, &Change->Field, Change->New);
    if (Change->Field.Member == Teller->Diff->New->Schema->Pos)
        return PushFormat(&Teller->Scratch, "moved from %s to %s", Old, New);
    if (IsConflictColumn(Change->Field.Name))
        return Change->New.Size >= Change->Old.Size ? "merge conflict opened" : "merge conflict resolved";
    return PushFormat(&Teller->Scratch, "%.*s went from %s to %s", Spread(Change->Field.Name), Old, New);
}

// What a row that only one level has is made of, but for its type and place, and a size that is the usual.
static void AppendRowContents(diff_teller *Teller, row_ref Row, buffer *Out) {
    const schema *Schema = Row.Level->Schema;
    const char *Separator = ", with";
    for (u32 Index = 0; Index < Teller->Members.Count; Index++) {
        const member_change *Change = &Teller->Members.Items[Index];
        const member *Member = Change->Field.Member;
        if (Member && Member->Role == Role_Core &&
            (Member != Schema->Dim || IsDefault(Row.Level, Row.Table, Member, Row.Row)))
            continue;
        if (IsConflictColumn(Change->Field.Name)) {
            AppendFormat(Out, "%s a merge conflict", Separator);
            Separator = ",";
            continue;
        }
        text Value = Row.Level == Teller->Diff->New ? Change->New : Change->Old;
        AppendFormat(Out, "%s %.*s %s", Separator, Spread(Change->Field.Name),
                     ShowValue(Teller, &Change->Field, Value));
        Separator = ",";
    }
}

static void DescribeRowChange(diff_teller *Teller, const row_change *Row) {
    const level *Level = Row->Kind == Change_Removed ? Teller->Diff->Old : Teller->Diff->New;
    row_name Name = NameRow(Level, Row->Table, Row->Key);
    SelectChange(Teller, Row);
    if (Row->Kind == Change_Changed) {
        for (u32 Index = 0; Index < Teller->Members.Count; Index++)
            AddRemark(&Teller->Lines, Row->Table, Row->Key, "%s: %s", Name.Text,
                      ShowMemberChange(Teller, &Teller->Members.Items[Index]));
        return;
    }
    row_ref Entity = RowRef(Level, Row->Table, Row->Key);
    row_field Pos = {Level->Schema->Pos->Name, Level->Schema->Pos};
    buffer Line = {0};
    const char *Place = ShowValue(Teller, &Pos, SpellField(Entity, &Pos, &Line));
    SetBuffer(&Line, TextOf(Place));
    AppendRowContents(Teller, Entity, &Line);
    AddRemark(&Teller->Lines, Row->Table, Row->Key, "%s: %s %s", Name.Text,
              Row->Kind == Change_Added ? "added at" : "deleted from", BufferString(&Line));
    FreeBuffer(&Line);
}

// Neighbours for which this is the same form one area.
static text DescribeChunkChange(diff_teller *Teller, const row_change *Row, buffer *Out) {
    if (Row->Kind == Change_Removed)
        return Literal(" erased");
    const level *Level = Teller->Diff->New;
    row_ref Chunk = RowRef(Level, Table_Chunks, Row->Key);
    const member *Type = Level->Tables[Table_Chunks].Layout->Type, *MainType = Level->Schema->MainType;
    b32 IsPlain =
        ValuesMatch(&Level->Pool, &Type->Type, Chunk.Row + Type->Offset, Chunk.Row + MainType->Offset);
    SelectChange(Teller, Row);
    u32 Repainted = 0;
    for (u32 Index = 0; Index < Teller->Members.Count; Index++)
        Repainted += Teller->Members.Items[Index].Field.Member == Type ||
                     Teller->Members.Items[Index].Field.Member == MainType;
    Out->Size = 0;
    if (Row->Kind == Change_Added || (IsPlain && Repainted == 2 && Teller->Members.Count == 2)) {
        AppendText(Out, Literal(" painted "));
        AppendValue(Out, &Level->Pool, &Type->Type, Chunk.Row + Type->Offset, Enums_AsNames);
        if (!IsPlain) {
            AppendText(Out, Literal(" over "));
            AppendValue(Out, &Level->Pool, &Type->Type, Chunk.Row + MainType->Offset, Enums_AsNames);
        }
        AppendRowContents(Teller, Chunk, Out);
        return BufferText(Out);
    }
    for (u32 Index = 0; Index < Teller->Members.Count; Index++)
        AppendFormat(Out, "%s %s", Index ? "," : ":",
                     ShowMemberChange(Teller, &Teller->Members.Items[Index]));
    return BufferText(Out);
}

// Takes the chunks that touch the first, corners included, and share its number out of the map.
static u32 TakeChunkArea(key_map *Numbers, u64 First, cell_range *Area) {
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

static void DescribeChunkAreas(diff_teller *Teller, u32 Count) {
    const row_change *Rows = Teller->Diff->Rows.Items;
    key_map NumberOfWords = {0}, Numbers = {0};
    buffer Words = {0};
    for (u32 Index = 0; Index < Count; Index++) {
        u64 Hash = HashText(0, DescribeChunkChange(Teller, &Rows[Index], &Words));
        if (!GetMapped(&NumberOfWords, Hash))
            SetMapped(&NumberOfWords, Hash, Index + 1);
        SetMapped(&Numbers, Rows[Index].Key, GetMapped(&NumberOfWords, Hash));
    }
    for (const row_change *Row = Rows; Numbers.Count; Row++) {
        if (!GetMapped(&Numbers, Row->Key))
            continue;
        cell_range Area;
        u32 Size = TakeChunkArea(&Numbers, Row->Key, &Area);
        text What = DescribeChunkChange(Teller, Row, &Words);
        const char *Where = Size == 1 ? PushFormat(&Teller->Scratch, "at (%d, %d)", Area.Min.X, Area.Min.Y)
                                      : PushFormat(&Teller->Scratch, "between (%d, %d) and (%d, %d)",
                                                   Area.Min.X, Area.Min.Y, Area.Max.X, Area.Max.Y);
        AddRemark(&Teller->Lines, Table_Chunks, Row->Key, "%u chunk%s %s%.*s", Size, Plural(Size), Where,
                  Spread(What));
    }
    FreeBuffer(&Words);
    FreeMap(&NumberOfWords);
    FreeMap(&Numbers);
}

remarks DescribeDiff(const level_diff *Diff) {
    diff_teller Teller = {.Diff = Diff};
    u32 Chunks = 0;
    while (Chunks < Diff->Rows.Count && Diff->Rows.Items[Chunks].Table == Table_Chunks)
        Chunks++;
    DescribeChunkAreas(&Teller, Chunks);
    for (u32 Index = Chunks; Index < Diff->Rows.Count; Index++)
        DescribeRowChange(&Teller, &Diff->Rows.Items[Index]);
    DescribeNoteChanges(Diff->Old, Diff->New, &Teller.Lines);
    FreeItems(&Teller.Members);
    FreeArena(&Teller.Scratch);
    return Teller.Lines;
}
