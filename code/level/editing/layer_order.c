// The order of layers, and the groups that they are in.
#include "level/editing/layer_order.h"

#define USUAL_ORDER_GAP 100.0
#define FINEST_ORDER_GAP 1e-9 // As a share of the Orders around it, and at least this much.

b32 IsLayerWithin(const level *Level, u32 ID, u32 Group) {
    for (layer Layer; FindLayer(Level, ID, &Layer); ID = Layer.Group)
        if (ID == Group)
            return true;
    return false;
}

// Some neighbours in a group, from First up to Last, and the Orders that they are to get.
typedef struct {
    u32 First, Last;
    r64 Start, Gap;
} order_plan;

// False if the Orders around the plan's layers leave no room. They keep close to the layer below, unless
// IsHanging.
static b32 FitOrders(const layer_list *Siblings, order_plan *Plan, b32 IsHanging) {
    b32 HasFloor = Plan->First > 0, HasCeiling = Plan->Last + 1 < Siblings->Count;
    r64 Floor = HasFloor ? Siblings->Items[Plan->First - 1].Row.Order : 0;
    r64 Ceiling = HasCeiling ? Siblings->Items[Plan->Last + 1].Row.Order : 0;
    r64 Count = Plan->Last - Plan->First + 1;
    Plan->Gap =
        HasFloor && HasCeiling ? fmin((Ceiling - Floor) / (Count + 1), USUAL_ORDER_GAP) : USUAL_ORDER_GAP;
    Plan->Gap = Plan->Gap > 1 ? floor(Plan->Gap) : Plan->Gap;
    Plan->Start = HasCeiling && (IsHanging || !HasFloor) ? Ceiling - Count * Plan->Gap : Floor + Plan->Gap;
    // Where several rows change anyway, they get enough room for many more moves.
    r64 Least = Count > 1 ? 1 : FINEST_ORDER_GAP;
    return fabs(Plan->Start) < INFINITY && Plan->Gap >= fmax(Least, fabs(Plan->Start) * FINEST_ORDER_GAP);
}

// Gives the sibling at Index an Order that suits its place, and as few of its neighbours as it must.
static b32 RecordOrders(level_writer *Writer, const layer_list *Siblings, u32 Index, b32 IsHanging) {
    order_plan Plan = {Index, Index, 0, 0};
    for (b32 GoesUp = true; !FitOrders(Siblings, &Plan, IsHanging); GoesUp = !GoesUp) {
        if (Plan.Last + 1 < Siblings->Count && (GoesUp || !Plan.First))
            Plan.Last++;
        else
            Plan.First--;
    }
    b32 Ok = true;
    for (u32 At = Plan.First; Ok && At <= Plan.Last; At++)
        Ok = RequireLayerRow(Writer, Siblings->Items[At].ID) &&
             SetArtValue(Writer, Art_Layers, Siblings->Items[At].ID, "Order", "%.17g",
                         Plan.Start + Plan.Gap * (At - Plan.First));
    return Ok;
}

// How many levels of layers a group holds.
static u32 HeightOfGroup(const layer_list *Layers, u32 ID) {
    const layer *Group = Layers->Items, *End = Layers->Items + Layers->Count;
    u32 Height = 0;
    while (Group->ID != ID)
        Group++;
    for (const layer *Inner = Group + 1; Inner < End && Inner->Depth > Group->Depth; Inner++)
        Height = Maximum(Height, Inner->Depth - Group->Depth);
    return Height;
}

// Leaves the layers of one group in the list, without the moved one. Returns the index that it had, or
// UINT32_MAX.
static u32 KeepSiblings(layer_list *Layers, u32 Group, u32 Moved) {
    u32 Kept = 0, Index = UINT32_MAX;
    ForEach(const layer, Layer, Layers) {
        if (Layer->Group == Group && Layer->ID == Moved)
            Index = Kept;
        else if (Layer->Group == Group)
            Layers->Items[Kept++] = *Layer;
    }
    Layers->Count = Kept;
    return Index;
}

static u32 IndexBeside(const layer_list *Siblings, layer_side Side, u32 Target) {
    for (u32 Index = 0; Index < Siblings->Count; Index++)
        if (Siblings->Items[Index].ID == Target)
            return Index + (Side == Beside_Above);
    return Side == Beside_Below ? 0 : Siblings->Count;
}

static b32 MoveAmong(level_writer *Writer, layer_list *Layers, const layer *Moved, layer_side Side,
                     const layer *Target, b32 IsNew) {
    b32 IsInside = Side == Beside_Inside && Target->ID;
    u32 Group = IsInside ? Target->ID : Target->Group;
    if (IsInside && Target->Kind != Layer_Group)
        return Fail(&Writer->Problem, "%.*s is not a group.", Quoted(TextOf(Target->Name)));
    if (IsLayerWithin(Writer->Level, Group, Moved->ID))
        return Fail(&Writer->Problem, "A group cannot go inside itself.");
    if (Target->Depth + (IsInside ? 1 : 0) + HeightOfGroup(Layers, Moved->ID) >= MAX_GROUP_DEPTH)
        return Fail(&Writer->Problem, "Layers can be at most %d groups deep.", MAX_GROUP_DEPTH - 1);
    u32 Before = KeepSiblings(Layers, Group, Moved->ID), Index = IndexBeside(Layers, Side, Target->ID);
    if ((Index == Before && !IsNew) || Target->ID == Moved->ID)
        return true;
    PushItem(Layers, *Moved);
    memmove(&Layers->Items[Index + 1], &Layers->Items[Index], (Layers->Count - 1 - Index) * sizeof(layer));
    Layers->Items[Index] = *Moved;
    return RecordOrders(Writer, Layers, Index, Side == Beside_Below) &&
           SetArtValue(Writer, Art_Layers, Moved->ID, "Group", "%u", Group);
}

// A new layer gets an Order of its own even if it happens to be in the right place.
static b32 PlaceLayer(level_writer *Writer, u32 ID, layer_side Side, u32 Target, b32 IsNew) {
    layer Moved, Beside = {0};
    if (!FindLayer(Writer->Level, ID, &Moved) || (Target && !FindLayer(Writer->Level, Target, &Beside)))
        return Fail(&Writer->Problem, "There is no such layer.");
    layer_list Layers = {0};
    ListLayers(Writer->Level, &Layers);
    b32 Ok = MoveAmong(Writer, &Layers, &Moved, Side, &Beside, IsNew);
    FreeItems(&Layers);
    return Ok;
}

b32 MoveLayer(level_writer *Writer, u32 ID, layer_side Side, u32 Target) {
    return PlaceLayer(Writer, ID, Side, Target, false);
}

b32 PlaceNewLayer(level_writer *Writer, u32 ID, layer_side Side, u32 Target) {
    return PlaceLayer(Writer, ID, Side, Target, true);
}

// An ID that has had cells is not used again, as undo may bring them back.
u32 AddBlankLayer(level_writer *Writer) {
    const level *Level = Writer->Level;
    key_map Reserved = {0};
    SetMapped(&Reserved, LayerID_Chunks, true);
    SetMapped(&Reserved, LayerID_Entities, true);
    for (table_id Table = FirstLayerTable(Level->Schema); Table < Level->TableCount; Table++)
        SetMapped(&Reserved, LayoutOf(Level, Table)->LayerID, true);
    u32 ID = ChooseNewID(Writer, ArtTable(Level->Schema, Art_Layers), &Reserved);
    FreeMap(&Reserved);
    return ID && RecordRow(Writer, Edit_AddRow, ArtTable(Level->Schema, Art_Layers), ID) ? ID : 0;
}

u32 AddLayer(level_writer *Writer, layer_kind Kind, text Name, u32 Above) {
    b32 IsAbove = FindLayer(Writer->Level, Above, &(layer){0});
    u32 ID = AddBlankLayer(Writer);
    b32 Ok =
        ID && SetArtValue(Writer, Art_Layers, ID, "Type", "%d", Kind) &&
        SetArtString(Writer, Art_Layers, ID, "Name", Name) &&
        PlaceNewLayer(Writer, ID, IsAbove ? Beside_Above : Beside_Below, IsAbove ? Above : LayerID_Entities);
    return Ok ? ID : 0;
}
