#include "editor/board/fields.h"

#include "level/check.h"

const member *OutermostMember(const field_path *Field) {
    return Field->Outer ? OutermostMember(Field->Outer) : Field->Member;
}

b32 FieldPathsMatch(const field_path *A, const field_path *B) {
    if (!A || !B)
        return A == B;
    return A->Member == B->Member && A->Item == B->Item && FieldPathsMatch(A->Outer, B->Outer);
}

const field_path *CopyField(const field_path *Field, arena *Arena) {
    if (!Field)
        return NULL;
    field_path *Copy = PushArray(Arena, field_path, 1);
    *Copy = (field_path){CopyField(Field->Outer, Arena), Field->Member, Field->Item};
    return Copy;
}

const field_path *ParseFieldPath(const struct_layout *Layout, text Spelling, arena *Arena) {
    const field_path *Outer = NULL;
    while (Layout) {
        field_path *Field = PushArray(Arena, field_path, 1);
        *Field = (field_path){Outer, FindMember(Layout, TakeWord(&Spelling)), WHOLE_VALUE};
        text Index = TakeWord(&Spelling);
        s32 Item = 0;
        if (!Field->Member || (Index.Size && !ParseIntegerBetween(Index, 0, INT32_MAX, &Item)))
            return NULL;
        if (Index.Size && Field->Member->Type.Shape != Shape_One)
            Field->Item = (u32)Item;
        if (!TrimSpace(Spelling).Size)
            return Field;
        Layout = Field->Member->Type.Struct;
        Outer = Field;
    }
    return NULL;
}

static const char *FormatFieldPath(const field_path *Field, u32 FirstIndex, arena *Arena) {
    const char *Name = Field->Member->Name.Data;
    if (Field->Outer)
        Name = PushFormat(Arena, "%s %s", FormatFieldPath(Field->Outer, FirstIndex, Arena), Name);
    return Field->Item == WHOLE_VALUE ? Name : PushFormat(Arena, "%s %u", Name, FirstIndex + Field->Item);
}

const char *SpellField(const field_path *Field, arena *Arena) {
    return FormatFieldPath(Field, 0, Arena);
}

const char *NameField(const field_path *Field, arena *Arena) {
    return FormatFieldPath(Field, 1, Arena);
}

const u8 *FindField(const level *Level, const u8 *Row, const field_path *Field) {
    const u8 *Struct = Field->Outer ? FindField(Level, Row, Field->Outer) : Row;
    if (!Struct || Field->Item == WHOLE_VALUE)
        return Struct ? Struct + Field->Member->Offset : NULL;
    value_items Items = ItemsOf(&Level->Pool, &Field->Member->Type, Struct + Field->Member->Offset);
    return Field->Item < Items.Count ? ItemAt(Items, Field->Item) : NULL;
}

value_items ItemsOfField(const level *Level, const u8 *Row, const field_path *Field) {
    const u8 *Value = FindField(Level, Row, Field);
    value_type Type = TypeOfField(Field);
    return Value ? ItemsOf(&Level->Pool, &Type, Value) : (value_items){0};
}

static const u8 *RowOfWriter(row_writer To) {
    return FindRow(To.Writer->Level, To.Table, To.Key);
}

// Appends the items from First up to End, each with a space on either side.
static void AppendFieldItems(buffer *Out, row_writer To, const field_path *List, u32 First, u32 End) {
    value_items Items = ItemsOfField(To.Writer->Level, RowOfWriter(To), List);
    value_type Type = ItemTypeOf(&List->Member->Type);
    AppendByte(Out, ' ');
    for (u32 Index = First; Index < Minimum(End, Items.Count); Index++) {
        AppendValue(Out, &To.Writer->Level->Pool, &Type, ItemAt(Items, Index), Enums_AsNames);
        AppendByte(Out, ' ');
    }
}

static void AppendSplicedField(buffer *Out, row_writer To, const field_path *List, u32 Index, u32 Removed,
                               text Inserted) {
    AppendFieldItems(Out, To, List, 0, Index);
    AppendText(Out, Inserted);
    AppendFieldItems(Out, To, List, Index + Removed, UINT32_MAX);
}

static b32 FailToParseField(row_writer To, const field_path *Field) {
    return Fail(&To.Writer->Problem, "%s: %s", Field->Member->Name.Data,
                To.Writer->Level->Parser.Problem.Text);
}

// Appends the struct item that holds a member, as it would be with another value there.
static b32 AppendOuterItem(buffer *Out, row_writer To, const field_path *Field, text Value) {
    level *Level = To.Writer->Level;
    value_type Struct = TypeOfField(Field->Outer);
    u8 *Copy = memcpy(Allocate(u8, Struct.ItemSize), FindField(Level, RowOfWriter(To), Field->Outer),
                      Struct.ItemSize);
    b32 Ok = ParseValue(&Level->Parser, &Field->Member->Type, Value, Copy + Field->Member->Offset);
    AppendValue(Out, &Level->Pool, &Struct, Copy, Enums_AsNames);
    Release(Copy);
    return Ok || FailToParseField(To, Field);
}

// Works outwards: an item goes into the text of its list, and a member into that of its struct item.
static b32 RecordField(row_writer To, const field_path *Field, text Value) {
    if (!Field->Outer && Field->Item == WHOLE_VALUE)
        return RecordValue(To.Writer, To.Table, To.Key, Field->Member->Address, Value);
    if (!FindField(To.Writer->Level, RowOfWriter(To), Field))
        return true;
    buffer Around = {0};
    field_path List = ItemOfField(Field, WHOLE_VALUE);
    b32 IsItem = Field->Item != WHOLE_VALUE;
    if (IsItem)
        AppendSplicedField(&Around, To, &List, Field->Item, 1, Value);
    b32 Ok = (IsItem || AppendOuterItem(&Around, To, Field, Value)) &&
             RecordField(To, IsItem ? &List : Field->Outer, BufferText(&Around));
    FreeBuffer(&Around);
    return Ok;
}

// Checks only the new value, so that one of several values that are out of range can be mended.
static b32 CheckFieldValue(row_writer To, const field_path *Field, text Value) {
    member Alone = {.Definition = Field->Member->Definition, Field->Member->Name, .Type = TypeOfField(Field)};
    Alone.Type = DetachedType(&Alone.Type);
    const u8 *Parsed = ParseToScratch(&To.Writer->Level->Parser, &Alone.Type, Value);
    return Parsed ? !CountOutOfRange(To.Writer->Level, &Alone, Parsed, &To.Writer->Problem)
                  : FailToParseField(To, Field);
}

static b32 ResetInnerMember(row_writer To, const field_path *Field) {
    buffer Default = {0};
    AppendValue(&Default, &To.Writer->Level->Pool, &Field->Member->Type,
                Field->Outer->Member->Type.Struct->Defaults + Field->Member->Offset, Enums_AsNames);
    b32 Ok = RecordField(To, Field, BufferText(&Default));
    FreeBuffer(&Default);
    return Ok;
}

b32 SetField(row_writer To, const field_path *Field, text Value) {
    if (!Field->Outer && Field->Item == WHOLE_VALUE)
        return SetValue(To.Writer, To.Table, To.Key, Field->Member, Value);
    if (!Value.Data && Field->Item == WHOLE_VALUE)
        return ResetInnerMember(To, Field);
    return CheckFieldValue(To, Field, Value) && RecordField(To, Field, Value);
}

// A row's own lists go through the level's operations, which also move the values kept for their items.
b32 SpliceField(row_writer To, const field_path *List, u32 Index, u32 Removed, text Inserted) {
    if (!List->Outer)
        return SpliceList(To.Writer, To.Table, To.Key, List->Member, Index, Removed, Inserted);
    buffer Spliced = {0};
    field_path Item = ItemOfField(List, 0);
    AppendSplicedField(&Spliced, To, List, Index, Removed, Inserted);
    b32 Ok = (!Inserted.Size || CheckFieldValue(To, &Item, Inserted)) &&
             RecordField(To, List, BufferText(&Spliced));
    FreeBuffer(&Spliced);
    return Ok;
}

b32 MoveFieldItem(row_writer To, const field_path *List, u32 From, u32 Destination) {
    if (!List->Outer)
        return MoveListItem(To.Writer, To.Table, To.Key, List->Member, From, Destination);
    u32 Low = Minimum(From, Destination), High = Maximum(From, Destination);
    if (High >= ItemsOfField(To.Writer->Level, RowOfWriter(To), List).Count)
        return true;
    // The items from Low to High are two runs that swap places.
    u32 Second = From == Low ? Low + 1 : High;
    buffer Moved = {0};
    AppendFieldItems(&Moved, To, List, 0, Low);
    AppendFieldItems(&Moved, To, List, Second, High + 1);
    AppendFieldItems(&Moved, To, List, Low, Second);
    AppendFieldItems(&Moved, To, List, High + 1, UINT32_MAX);
    b32 Ok = RecordField(To, List, BufferText(&Moved));
    FreeBuffer(&Moved);
    return Ok;
}

b32 RemoveFieldItem(row_writer To, const field_path *List, u32 Index) {
    if (!List->Outer && List->Item == WHOLE_VALUE)
        return RemoveItem(To.Writer, To.Table, To.Key, List->Member, Index);
    value_type Type = TypeOfField(List);
    value_items Items = ItemsOfField(To.Writer->Level, RowOfWriter(To), List);
    if (Index >= Items.Count)
        return true;
    u32 ID = Type.Kind == Kind_Reference ? (u32)LoadBits(ItemAt(Items, Index), Items.Size) : 0;
    return (IsListLike(&Type) ? SpliceField(To, List, Index, 1, Literal(""))
                              : RecordField(To, List, Literal("0"))) &&
           (!ID || (To.Table == Type.Target && To.Key == ID) || DeleteIfUnused(To.Writer, List->Member, ID));
}
