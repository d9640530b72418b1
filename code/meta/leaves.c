#include "meta/leaves.h"

static leaf_walk_step StepInto(const value_pool *Pool, const member *Member, const u8 *Value) {
    return (leaf_walk_step){Member, ItemsOf(Pool, &Member->Type, Value), 0, 0};
}

leaf_walk WalkLeaves(const value_pool *Pool, const member *Member, const u8 *Value) {
    leaf_walk Walk; // The deeper steps are set when the walk reaches them.
    Walk.Leaf = (leaf){0};
    Walk.Pool = Pool;
    Walk.Steps[0] = StepInto(Pool, Member, Value);
    Walk.Depth = 0;
    return Walk;
}

b32 NextLeaf(leaf_walk *Walk) {
    u32 Number = Walk->Leaf.Member ? Walk->Leaf.Number + 1 : 0;
    if (Walk->Leaf.Member)
        Walk->Steps[Walk->Depth].Index++;
    for (;;) {
        leaf_walk_step *Step = &Walk->Steps[Walk->Depth];
        const struct_layout *Struct = Step->Member->Type.Struct;
        if (Step->Index >= Step->Items.Count) {
            if (!Walk->Depth)
                return false;
            Walk->Depth--;
        } else if (!Struct) {
            Walk->Leaf = (leaf){Step->Member, ItemAt(Step->Items, Step->Index), Step->Index, Number};
            return true;
        } else if (Step->NextMember == Struct->MemberCount) {
            Step->NextMember = 0;
            Step->Index++;
        } else {
            const member *Inner = &Struct->Members[Step->NextMember++];
            Walk->Steps[++Walk->Depth] =
                StepInto(Walk->Pool, Inner, ItemAt(Step->Items, Step->Index) + Inner->Offset);
        }
    }
}

void AppendLeafPath(buffer *Out, const leaf_walk *Walk) {
    for (u32 Depth = 0; Depth <= Walk->Depth; Depth++) {
        const leaf_walk_step *Step = &Walk->Steps[Depth];
        AppendFormat(Out, "%s%.*s", Depth ? "." : "", Spread(Step->Member->Name));
        if (Step->Member->Type.Shape != Shape_One)
            AppendFormat(Out, "[%u]", Step->Index);
    }
}

b32 HasLeafMember(const member *Member, member_test *Test) {
    if (!Member->Type.Struct)
        return Test(Member);
    ForEachMember(Inner, Member->Type.Struct)
        if (HasLeafMember(Inner, Test))
            return true;
    return false;
}

b32 HasLeafOfKind(const value_type *Type, value_kind Kind) {
    if (!Type->Struct)
        return Type->Kind == Kind;
    ForEachMember(Inner, Type->Struct)
        if (HasLeafOfKind(&Inner->Type, Kind))
            return true;
    return false;
}

typedef struct {
    buffer *Out;
    const value_pool *Pool;
    leaf_changer *Changer;
    buffer Scratch;
    u32 LeafCount;
    b32 HasChanged;
} changed_printer;

static void AppendChangedItems(changed_printer *Printer, const member *Member, const u8 *Value);

// Appends nothing for a leaf that is dropped.
static void AppendChangedLeaf(changed_printer *Printer, leaf Leaf) {
    const value_type *Type = &Leaf.Member->Type;
    Printer->Scratch.Size = 0;
    u8 *Copy = memcpy(ReserveBytes(&Printer->Scratch, Type->ItemSize), Leaf.Item, Type->ItemSize);
    b32 IsKept = Printer->Changer->Change(Printer->Changer, &Leaf, Copy),
        IsDropped = !IsKept && IsListLike(Type);
    if (!IsKept)
        memset(Copy, 0, Type->ItemSize);
    Printer->HasChanged |= IsDropped || !BytesMatch(Copy, Leaf.Item, Type->ItemSize);
    if (!IsDropped)
        Type->Item->Print(Printer->Out, Printer->Pool, Type, Copy, Enums_AsNames);
}

// A member is known to be at its default only once it is printed, so it is then taken back.
static void AppendChangedStruct(changed_printer *Printer, const struct_layout *Struct, const u8 *Item) {
    buffer *Out = Printer->Out;
    AppendByte(Out, '{');
    ForEachMember(Member, Struct) {
        size_t Start = Out->Size;
        AppendFormat(Out, " %.*s: ", Spread(Member->Name));
        size_t ValueStart = Out->Size;
        AppendChangedItems(Printer, Member, Item + Member->Offset);
        Printer->Scratch.Size = 0;
        AppendValue(&Printer->Scratch, Printer->Pool, &Member->Type, Struct->Defaults + Member->Offset,
                    Enums_AsNames);
        if (TextsMatch(TextFrom(BufferText(Out), ValueStart), BufferText(&Printer->Scratch)))
            Out->Size = Start;
        else if (Out->Size == ValueStart)
            Out->Size--;
    }
    AppendText(Out, Literal(" }"));
}

static void AppendChangedItems(changed_printer *Printer, const member *Member, const u8 *Value) {
    buffer *Out = Printer->Out;
    size_t Start = Out->Size;
    value_items Items = ItemsOf(Printer->Pool, &Member->Type, Value);
    for (u32 Index = 0; Index < Items.Count; Index++) {
        size_t ItemStart = Out->Size;
        if (Member->Type.Struct)
            AppendChangedStruct(Printer, Member->Type.Struct, ItemAt(Items, Index));
        else
            AppendChangedLeaf(Printer, (leaf){Member, ItemAt(Items, Index), Index, Printer->LeafCount++});
        if (Out->Size > ItemStart)
            AppendByte(Out, ' ');
    }
    if (Out->Size > Start)
        Out->Size--; // The space after the last item.
}

b32 AppendChangedValue(buffer *Out, const value_pool *Pool, const member *Member, const u8 *Value,
                       leaf_changer *Changer) {
    changed_printer Printer = {Out, Pool, .Changer = Changer};
    AppendChangedItems(&Printer, Member, Value);
    FreeBuffer(&Printer.Scratch);
    return Printer.HasChanged;
}
