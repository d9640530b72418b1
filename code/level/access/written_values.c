#include "level/access/written_values.h"

typedef struct {
    const write_rules *Rules;
    const value_pool *Pool;
    problem *Problem;
} write_checker;

void NoteMadeList(write_rules *Rules, list_handle List, u32 ItemSize) {
    PushItem(&Rules->Lists, (made_list){List.Count, ItemSize});
    SetMapped(&Rules->ListNumbers, List.At, Rules->Lists.Count);
}

void FreeWriteRules(write_rules *Rules) {
    FreeItems(&Rules->Lists);
    FreeMap(&Rules->ListNumbers);
}

static b32 CheckWrittenCount(const u8 *Count, u32 Size, u32 Length, problem *Problem) {
    return LoadBits(Count, Size) <= Length ||
           Fail(Problem, "its count is %lld, and the array has room for %u",
                Size == 1 ? (long long)*Count : (long long)LoadSigned(Count, Size), Length);
}

b32 CheckWrittenCounts(const struct_layout *Layout, const u8 *Row, problem *Problem) {
    for (u32 Index = 0; Index < Layout->MirrorCount; Index++) {
        const mirror *Mirror = &Layout->Mirrors[Index];
        const member *Member = Mirror->Member;
        if (Mirror->Kind != Mirror_Count ||
            (Mirror->IsShared && !IsAmongTypes(Layout, Member->Definition->AppliesTo, Row)))
            continue;
        if (!CheckWrittenCount(Row + Mirror->InStruct, Mirror->Size, Member->Type.Length, Problem))
            return Fail(Problem, "%s: %s", Member->Name.Data, Problem->Text);
    }
    return true;
}

static list_handle LoadHandle(const u8 *Value) {
    list_handle Handle;
    memcpy(&Handle, Value, sizeof(Handle));
    return Handle;
}

static b32 CheckWrittenList(const write_checker *Checker, const value_type *Type, list_handle List) {
    u32 Number = List.Count ? GetMapped(&Checker->Rules->ListNumbers, List.At) : 0;
    const made_list *Made = Number ? &Checker->Rules->Lists.Items[Number - 1] : NULL;
    if (Made && Made->ItemSize != Type->ItemSize)
        return Fail(Checker->Problem, "the list was made of items of %u byte%s, and these have %u",
                    Made->ItemSize, Plural(Made->ItemSize), Type->ItemSize);
    if (Made && List.Count > Made->Count)
        return Fail(Checker->Problem, "its count is %u, and the list was made with %u", List.Count,
                    Made->Count);
    return !List.Count || List.At + (u64)List.Count * Type->ItemSize < Checker->Pool->Bytes.Size ||
           Fail(Checker->Problem, "the handle is not that of a list in this level");
}

static b32 CheckWrittenText(const write_checker *Checker, const value_type *Type, const u8 *Item) {
    const buffer *Bytes = &Checker->Pool->Bytes;
    list_handle Handle = Type->Kind == Kind_String ? LoadHandle(Item) : (list_handle){0};
    if (Handle.Count &&
        ((u64)Handle.At + Handle.Count >= Bytes->Size || Bytes->Data[Handle.At + Handle.Count]))
        return Fail(Checker->Problem, "the handle is not that of a string in this level");
    text Text = LoadText(Checker->Pool, Type, Item);
    if (Type->Kind == Kind_Chars && Text.Size == Type->ItemSize)
        return Fail(Checker->Problem, "the text fills all %u bytes, and has no zero to end it",
                    Type->ItemSize);
    size_t Valid = MeasureValidUtf8(Text);
    return Valid == Text.Size ||
           Fail(Checker->Problem, "the text is not UTF-8 at byte %llu", (unsigned long long)Valid);
}

// An enum that has no entry for 0 still starts as 0, so that is let through.
static b32 CheckWrittenEnum(const write_checker *Checker, const value_type *Type, const u8 *Item) {
    u32 Value = (u32)LoadBits(Item, Type->ItemSize);
    return !Checker->Rules->IsForTool || !Value || FormatEnumValue(Checker->Pool, Type->Enum, Value).Size ||
           Fail(Checker->Problem, "%s has no entry %u", Type->Enum->Name, Value);
}

static b32 CheckWrittenItems(const write_checker *Checker, const value_type *Type, const u8 *Value);

static b32 CheckWrittenItem(const write_checker *Checker, const value_type *Type, const u8 *Item) {
    if (IsTextKind(Type->Kind))
        return CheckWrittenText(Checker, Type, Item);
    if (Type->Kind == Kind_Enum)
        return CheckWrittenEnum(Checker, Type, Item);
    if (Type->Kind != Kind_Struct)
        return true;
    ForEachMember(Member, Type->Struct)
        if (!CheckWrittenItems(Checker, &Member->Type, Item + Member->Offset))
            return Fail(Checker->Problem, "%s: %s", Member->Name.Data, Checker->Problem->Text);
    return true;
}

static b32 CheckWrittenItems(const write_checker *Checker, const value_type *Type, const u8 *Value) {
    if (Type->Shape == Shape_List && !CheckWrittenList(Checker, Type, LoadHandle(Value)))
        return false;
    if (Type->Shape == Shape_Counted &&
        !CheckWrittenCount(Value + Type->CountOffset, Type->CountSize, Type->Length, Checker->Problem))
        return false;
    value_items Items = ItemsOf(Checker->Pool, Type, Value);
    for (u32 Index = 0; Index < Items.Count; Index++) {
        if (CheckWrittenItem(Checker, Type, ItemAt(Items, Index)))
            continue;
        if (Type->Shape != Shape_One)
            SetProblem(Checker->Problem, "item %u: %s", Index + 1, Checker->Problem->Text);
        return false;
    }
    return true;
}

b32 CheckWrittenValue(const write_rules *Rules, const value_pool *Pool, const member *Member,
                      const u8 *Before, const u8 *Value, problem *Problem) {
    if (Member->Type.Shape == Shape_List) {
        list_handle Old = LoadHandle(Before), New = LoadHandle(Value);
        b32 IsSameList = New.At == Old.At && Old.Count;
        if (Rules->IsForTool && IsSameList && New.Count > Old.Count)
            return Fail(Problem, "%s: its count is %u, and the list was made with %u", Member->Name.Data,
                        New.Count, Old.Count);
    }
    return CheckWrittenItems(&(write_checker){Rules, Pool, Problem}, &Member->Type, Value) ||
           Fail(Problem, "%s: %s", Member->Name.Data, Problem->Text);
}
