#include "format/binary/column_text.h"

#include "meta/tokens.h"

#define MAX_ITEM_MEMBER_NAME 255 // Each item repeats the name, so a longer one could make a small file huge.

b32 CheckBinaryCursor(const tabula_cursor *Cursor, problem *Problem) {
    unsigned long long Claimed = Cursor->Claimed;
    const char *Words = TabulaDescribeError(Cursor->Error);
    switch (Cursor->Error) {
    case TabulaError_None: return true;
    case TabulaError_CutShort:
    case TabulaError_ExtraBytes: return Fail(Problem, "%s: the header promises %llu bytes", Words, Claimed);
    case TabulaError_Count: return Fail(Problem, "a count of %llu is larger than the bytes left", Claimed);
    default: return Fail(Problem, "%s", Words);
    }
}

b32 TakeColumnItem(column_values *Values, tabula_item *Item) {
    if (!TabulaNextBareItem(&Values->Column, Item)) {
        CheckBinaryCursor(&Values->Column.In, Values->Problem);
        return false;
    }
    text Text = TextInFile(Item->Text);
    if (Values->Column.Kind == TabulaKind_String)
        return (MeasureValidUtf8(Text) == Text.Size && FindByte(Text, 0) == Text.Size) ||
               Fail(Values->Problem, "a string is not valid UTF-8");
    return Values->Column.Kind != TabulaKind_Text || IsRowText(Text, &Values->Tokens) ||
           Fail(Values->Problem, "a value is not one row of text");
}

static b32 WantsNumbers(const column_values *Values) {
    return Values->Wanted && IsIntegerKind(Values->Wanted->Kind);
}

static void AppendColumnInteger(buffer *Out, const tabula_column *Column, s64 Integer) {
    if (Column->AxisKind == TabulaKind_Signed)
        AppendSigned(Out, Integer);
    else
        AppendUnsigned(Out, (u64)Integer);
}

static void AppendColumnAxes(buffer *Out, const tabula_column *Column, const tabula_item *Item) {
    for (u32 Axis = 0; Axis < Column->AxisCount; Axis++) {
        if (Axis)
            AppendByte(Out, ' ');
        if (Column->AxisKind != TabulaKind_Real)
            AppendColumnInteger(Out, Column, Item->Axes.Integers[Axis]);
        else if (Column->AxisSize == sizeof(r32))
            AppendReal(Out, (r32)Item->Axes.Reals[Axis]);
        else
            AppendDouble(Out, Item->Axes.Reals[Axis]);
    }
}

// A name that the writing game did not know has no bits, so it stays a name even where numbers are wanted.
static void AppendColumnFlags(buffer *Out, const column_values *Values, const tabula_item *Item) {
    u64 Unnamed = (u64)Item->Integer;
    size_t Start = Out->Size;
    for (tabula_item Rest = *Item, Flag; TabulaNextFlag(&Values->Column, &Rest, &Flag);) {
        if (Flag.Integer && WantsNumbers(Values))
            continue;
        AppendText(Out, TextInFile(Flag.Text));
        AppendByte(Out, '|');
        Unnamed &= ~(u64)Flag.Integer;
    }
    if (Unnamed || Out->Size == Start)
        AppendUnsigned(Out, Unnamed);
    else
        Out->Size--; // Drops the last bar.
}

static void AppendColumnStruct(buffer *Out, column_values *Values, u32 Row) {
    const keyed_array *Order = &Values->MemberOrder;
    const u64 *Ends = Values->MemberEnds.Items;
    AppendByte(Out, '{');
    while (Values->MembersTaken < Order->Count && Order->Items[Values->MembersTaken].Key == Row) {
        u32 Index = Order->Items[Values->MembersTaken++].Value;
        AppendText(Out, TextBetween(Values->Members.Data + (Index ? Ends[Index - 1] : 0),
                                    Values->Members.Data + Ends[Index]));
    }
    AppendText(Out, Literal(" }"));
}

void AppendColumnItem(buffer *Out, column_values *Values, const tabula_item *Item) {
    switch (Values->Column.Kind) {
    case TabulaKind_Missing: break;
    case TabulaKind_Unsigned:
    case TabulaKind_Signed:
    case TabulaKind_Bool:
    case TabulaKind_Reference: AppendColumnInteger(Out, &Values->Column, Item->Integer); break;
    case TabulaKind_Real:
    case TabulaKind_Vector: AppendColumnAxes(Out, &Values->Column, Item); break;
    case TabulaKind_Color:
        AppendFormat(Out, "#%02x%02x%02x", Item->Color[0], Item->Color[1], Item->Color[2]);
        if (Item->Color[3] != 0xFF)
            AppendFormat(Out, "%02x", Item->Color[3]);
        break;
    case TabulaKind_String: AppendQuoted(Out, TextInFile(Item->Text)); break;
    case TabulaKind_Text: AppendText(Out, TextInFile(Item->Text)); break;
    case TabulaKind_Enum: {
        const column_entry *Entry = &Values->Entries.Items[Item->Entry];
        if (Entry->Number >= 0 && WantsNumbers(Values))
            AppendSigned(Out, Entry->Number);
        else
            AppendText(Out, Entry->Name);
        break;
    }
    case TabulaKind_Flags: AppendColumnFlags(Out, Values, Item); break;
    case TabulaKind_Struct: AppendColumnStruct(Out, Values, Item->Row); break;
    }
}

b32 AppendColumnValue(buffer *Out, column_values *Values) {
    for (u32 Index = 0; Index < Values->Column.ItemCount; Index++) {
        tabula_item Item;
        if (!TakeColumnItem(Values, &Item))
            return false;
        if (Index)
            AppendByte(Out, ' ');
        AppendColumnItem(Out, Values, &Item);
    }
    return true;
}

static b32 ReadColumnEntries(column_values *Values) {
    for (u32 Index = 0; Index < Values->Column.EntryCount; Index++) {
        tabula_item Entry;
        TabulaGetEntry(&Values->Column, Index, &Entry);
        text Name = TextInFile(Entry.Text);
        if (Values->Column.Kind == TabulaKind_Flags
                ? !IsIdentifier(Name)
                : !IsOneWord(Name) || IsQuoted(Name) || !IsRowText(Name, &Values->Tokens))
            return Fail(Values->Problem, "an enum entry has no usable name");
        PushItem(&Values->Entries, (column_entry){Name, Entry.Integer});
    }
    return true;
}

static b32 IsItemMemberName(text Name) {
    b32 IsUsable = Name.Size && Name.Size <= MAX_ITEM_MEMBER_NAME && Name.Data[Name.Size - 1] != '.';
    while (IsUsable && Name.Size)
        IsUsable = IsIdentifier(TakeUntil(&Name, '.'));
    return IsUsable;
}

static b32 OpenColumnAtDepth(column_values *Values, u32 FileVersion, u32 Depth);

// Adds the values of one member to those of the struct items.
static b32 ReadItemMember(column_values *Items, column_values *Member, u32 Depth) {
    text Name = TextInFile(Member->Column.Name);
    if (!OpenColumnAtDepth(Member, BINARY_VERSION, Depth))
        return false;
    if (!IsItemMemberName(Name))
        return Fail(Items->Problem, "not a usable name for a member");
    buffer *Out = &Items->Members;
    while (TabulaNextValue(&Member->Column)) {
        AppendByte(Out, ' ');
        AppendText(Out, Name);
        AppendText(Out, Literal(": "));
        if (!AppendColumnValue(Out, Member))
            return false;
        Out->Size -= Out->Data[Out->Size - 1] == ' '; // An empty list has no space before it.
        PushItem(&Items->MemberOrder, (keyed_value){Member->Column.Row, Items->MemberEnds.Count});
        PushItem(&Items->MemberEnds, Out->Size);
        Items->IsSameType &= Member->IsSameType;
    }
    TabulaEndSection(&Member->Column.In);
    return CheckBinaryCursor(&Member->Column.In, Items->Problem);
}

// The file has the items a member at a time, and text needs them an item at a time.
static b32 ReadItemMembers(column_values *Items, u32 Depth) {
    const struct_layout *Struct = Items->Wanted ? Items->Wanted->Struct : NULL;
    tabula_table Table = TabulaGetItemTable(&Items->Column);
    tabula_text Tag;
    for (tabula_cursor Section; TabulaNextSection(&Table.Sections, &Tag, &Section);) {
        if (TabulaIsSkippable(Tag))
            continue;
        if (!TabulaTextIs(Tag, SECTION_COLUMN)) {
            Items->Column.In = Section;
            return Fail(Items->Problem, "unexpected section '%.*s'", Spread(Tag));
        }
        column_values Member = {.Schema = Items->Schema, .Problem = Items->Problem};
        TabulaReadColumn(Section, Table.RowCount, &Member.Column);
        text Name = TextInFile(Member.Column.Name);
        const member *Known = Struct ? FindMember(Struct, Name) : NULL;
        Member.Wanted = Known ? &Known->Type : NULL;
        b32 Ok = ReadItemMember(Items, &Member, Depth);
        FreeColumnValues(&Member);
        if (!Ok) {
            Items->Column.In = Member.Column.In;
            return Fail(Items->Problem, "member %.*s: %s", Quoted(Name), Items->Problem->Text);
        }
    }
    if (Table.Sections.Error)
        Items->Column.In = Table.Sections;
    SortByKey(&Items->MemberOrder);
    return CheckBinaryCursor(&Table.Sections, Items->Problem);
}

static b32 OpenColumnAtDepth(column_values *Values, u32 FileVersion, u32 Depth) {
    const tabula_column *Column = &Values->Column;
    if (Column->In.Error == TabulaError_Type || Column->Version > FileVersion)
        return Fail(Values->Problem, "unknown type '%.*s'", Quoted(TextInFile(Column->TypeName)));
    if (!CheckBinaryCursor(&Column->In, Values->Problem) || !ReadColumnEntries(Values))
        return false;
    if (Values->Wanted) {
        buffer Type = {0};
        AppendColumnType(&Type, Values->Schema, Values->Wanted);
        Values->IsSameType = TextsMatch(BufferText(&Type), TextInFile(Column->TypeName));
        FreeBuffer(&Type);
    }
    if (Column->Kind != TabulaKind_Struct)
        return true;
    return Depth < TABULA_MAX_ITEM_DEPTH
               ? ReadItemMembers(Values, Depth + 1)
               : Fail(Values->Problem, "%s", TabulaDescribeError(TabulaError_TooDeep));
}

b32 OpenColumnValues(column_values *Values, u32 FileVersion) {
    return OpenColumnAtDepth(Values, FileVersion, 0);
}

void FreeColumnValues(column_values *Values) {
    FreeItems(&Values->Entries);
    FreeBuffer(&Values->Members);
    FreeItems(&Values->MemberEnds);
    FreeItems(&Values->MemberOrder);
    FreeItems(&Values->Tokens);
}
