// A dragged panel docks on an edge of the window or on a guide, and becomes a tab on a title or on the middle
// guide. Anywhere else, or with Ctrl held, it floats. Nothing changes until it is dropped.
#include "ui/panels/docking.h"

#define GUIDE_SIZE 40
#define EDGE_REACH 24
#define TOP_EDGE_REACH 6 // Less than half a title, so that a docked panel can be dragged out sideways.

rect GuideOf(const ui *UI, const ui_slot *Slot, drop_kind Kind) {
    b32 IsAcross = !IsUpright(Slot->Side);
    r32 Title = Scaled(UI, Measure_Title), Gap = Scaled(UI, Measure_Gap);
    rect Body = {Slot->Rect.X, Slot->Rect.Y + Title, Slot->Rect.W, Slot->Rect.H - Title};
    r32 Size = Minimum(Scaled(UI, GUIDE_SIZE), floorf((IsAcross ? Body.H : Body.H / 3) - Gap));
    if (Size < Scaled(UI, 12) || (Kind != Drop_AsTab && !IsDocked(Slot->Side)))
        return (rect){0};
    r32 Shift = (r32)((s32)Kind - Drop_AsTab) * (Size + Gap);
    v2 Center = AddV2(RectCenter(Body), IsAcross ? (v2){Shift, 0} : (v2){0, Shift});
    return SnapToPixels(RectAround(Center, (v2){Size, Size}));
}

// It stays below the titles at the top, so that a panel which is dragged out sideways does not land on it.
rect GuideOfEdge(const ui *UI, dock_side Side) {
    ForEach(const ui_slot, Slot, &UI->Docks.Slots)
        if (Slot->Side == Side)
            return (rect){0};
    r32 Size = Scaled(UI, GUIDE_SIZE), Inset = Size / 2 + Scaled(UI, Measure_Title + Measure_Gap);
    rect Centers = InsetRect(IsUpright(Side) ? UI->WorkArea : UI->Docks.Board, Inset, Inset);
    v2 Center = RectCenter(Centers);
    if (IsUpright(Side))
        Center.X = Centers.X + (Side == DockSide_Right ? Centers.W : 0);
    else
        Center.Y = Centers.Y + (Side == DockSide_Bottom ? Centers.H : 0);
    return SnapToPixels(RectAround(Center, (v2){Size, Size}));
}

static const ui_slot *SlotAtMouse(const ui *UI) {
    for (u32 Left = UI->Panels.Count; Left; Left--) {
        const ui_slot *Slot = SlotOf(UI, PanelAt(UI, Left - 1));
        if (Slot && !Slot->IsDragged && RectContains(ReachOf(UI, FrontOf(UI, Slot)), UI->Mouse))
            return Slot;
    }
    return NULL;
}

static dock_side EdgeAtMouse(const ui *UI) {
    rect Area = UI->WorkArea;
    r32 Reach = Scaled(UI, EDGE_REACH);
    if (UI->Mouse.X < Area.X + Reach || UI->Mouse.X >= Area.X + Area.W - Reach)
        return UI->Mouse.X < Area.X + Reach ? DockSide_Left : DockSide_Right;
    if (UI->Mouse.Y < Area.Y + Scaled(UI, TOP_EDGE_REACH))
        return DockSide_Top;
    return UI->Mouse.Y >= Area.Y + Area.H - Reach ? DockSide_Bottom : DockSide_None;
}

static panel_drop DropBeside(const ui_slot *Slot, drop_kind Kind) {
    panel_drop Drop = {Kind, Slot->Side, Slot, Slot->Rect};
    r32 *Start = IsUpright(Slot->Side) ? &Drop.Preview.Y : &Drop.Preview.X;
    r32 *Length = IsUpright(Slot->Side) ? &Drop.Preview.H : &Drop.Preview.W;
    if (Kind != Drop_AsTab)
        *Length = floorf(*Length / 2);
    *Start += Kind == Drop_After ? *Length : 0;
    return Drop;
}

static b32 IsPastMiddle(const ui *UI, const ui_slot *Slot) {
    v2 Middle = RectCenter(Slot->Rect);
    return IsUpright(Slot->Side) ? UI->Mouse.Y >= Middle.Y : UI->Mouse.X >= Middle.X;
}

// In a dock that has panels, it goes in between those that are nearest to the mouse.
static panel_drop DropOnEdge(const ui *UI, dock_side Side) {
    const ui_slot *Nearest = NULL;
    ForEach(const ui_slot, Slot, &UI->Docks.Slots) {
        b32 IsReached = IsUpright(Side) ? UI->Mouse.Y >= Slot->Rect.Y : UI->Mouse.X >= Slot->Rect.X;
        if (Slot->Side == Side && (!Nearest || IsReached))
            Nearest = Slot;
    }
    if (Nearest) {
        panel_drop Drop = DropBeside(Nearest, IsPastMiddle(UI, Nearest) ? Drop_After : Drop_Before);
        Drop.Preview = Nearest->TabCount ? Drop.Preview : Nearest->Rect;
        return Drop;
    }
    r32 Gap = Scaled(UI, Measure_Gap), Chosen = Scaled(UI, UI->Docks.Thickness[Side]);
    b32 Spans = IsUpright(Side) || DoFlatDocksSpanWindow(UI);
    rect Rect = InsetRect(Spans ? UI->WorkArea : UI->Docks.Board, Gap, Gap);
    r32 *Start = IsUpright(Side) ? &Rect.X : &Rect.Y, *Room = IsUpright(Side) ? &Rect.W : &Rect.H;
    r32 Thickness = floorf(Minimum(Chosen > 0 ? Chosen : UsualThickness(UI, Side), *Room * 0.4F));
    *Start += Side == DockSide_Right || Side == DockSide_Bottom ? *Room - Thickness : 0;
    *Room = Thickness;
    return (panel_drop){Drop_OnEdge, Side, NULL, Rect};
}

panel_drop FindPanelDrop(ui *UI) {
    if (!IsDraggingPanel(UI) || (UI->Modifiers & Modifier_Ctrl))
        return (panel_drop){Drop_Floats, DockSide_Floating, .Slot = NULL};
    for (dock_side Side = DockSide_Left; Side < DockSide_Count; Side++)
        if (RectContains(GuideOfEdge(UI, Side), UI->Mouse))
            return DropOnEdge(UI, Side);
    const ui_slot *Slot = SlotAtMouse(UI);
    if (Slot && RectContains(PartOf(UI, FrontOf(UI, Slot), Part_Title), UI->Mouse))
        return DropBeside(Slot, Drop_AsTab);
    for (drop_kind Kind = Drop_Before; Slot && Kind <= Drop_After; Kind++)
        if (RectContains(InsetRect(GuideOf(UI, Slot, Kind), -Scaled(UI, 2), -Scaled(UI, 2)), UI->Mouse))
            return DropBeside(Slot, Kind);
    dock_side Edge = EdgeAtMouse(UI);
    return Edge != DockSide_None ? DropOnEdge(UI, Edge)
                                 : (panel_drop){Drop_Floats, DockSide_Floating, .Slot = Slot};
}

// The state that the dropped panels take, apart from their names and order.
static panel_state MakeRoomForDrop(ui *UI, const ui_slot *Dragged, panel_drop Drop) {
    if (Drop.Slot && Drop.Kind == Drop_AsTab)
        return *StateOfSlot(UI, Drop.Slot);
    panel_state Model = *StateOfSlot(UI, Dragged);
    Model.Side = Drop.Side;
    Model.Place = NextPlace(UI, Drop.Side);
    Model.Length = 0;
    Model.Position = ScaleV2((v2){Dragged->Rect.X, Dragged->Rect.Y}, 1 / UI->Scale);
    if (!Drop.Slot || (Drop.Kind != Drop_Before && Drop.Kind != Drop_After))
        return Model;
    Model.Place = Drop.Slot->Place + (Drop.Kind == Drop_After);
    ForEach(panel_state, State, &UI->Docks.States)
        State->Place += State->Side == Drop.Side && State->Place >= Model.Place;
    return Model;
}

// The two halves of a slot that is split get the lengths that the preview showed, and the other slots stay.
static void SplitSlot(ui *UI, panel_drop Drop, panel_state *Model) {
    ForEach(const ui_slot, Slot, &UI->Docks.Slots) {
        if (Slot->Side != Drop.Side || Slot->IsCollapsed || !Slot->TabCount)
            continue;
        panel_state *State = StateOfSlot(UI, Slot);
        State->Length = (IsUpright(Slot->Side) ? Slot->Rect.H : Slot->Rect.W) / UI->Scale;
        if (Slot == Drop.Slot)
            Model->Length = State->Length = (State->Length - Measure_Gap) / 2;
        ShareWithTabs(UI, State);
    }
}

// Spreads out the order of a slot's tabs, and returns the free order before the tab under the mouse.
static s32 MakeRoomForTabs(ui *UI, const ui_slot *Slot, s32 Count) {
    s32 Order = 0, Free = -1;
    ForEach(const ui_tab, Tab, &UI->Docks.Tabs) {
        if (&UI->Docks.Slots.Items[Tab->Slot] != Slot)
            continue;
        if (RectContains(Tab->Rect, UI->Mouse)) {
            Free = Order;
            Order += Count;
        }
        StateOfPanel(UI, UI->Elements.Items[Tab->Panel].Key)->TabOrder = Order++;
    }
    return Free < 0 ? Order : Free;
}

void DropPanel(ui *UI) {
    const ui_slot *Dragged = UI->Docks.Slots.Count ? LastItem(&UI->Docks.Slots) : NULL;
    panel_drop Drop = FindPanelDrop(UI);
    b32 IsBackHome = Drop.Kind != Drop_Floats && Drop.Slot && !Drop.Slot->TabCount;
    if (!Dragged || !Dragged->IsDragged || IsBackHome)
        return;
    panel_state Model = MakeRoomForDrop(UI, Dragged, Drop);
    s32 Order = Drop.Kind == Drop_AsTab ? MakeRoomForTabs(UI, Drop.Slot, (s32)Dragged->TabCount) : 0;
    if (Drop.Kind == Drop_Before || Drop.Kind == Drop_After)
        SplitSlot(UI, Drop, &Model);
    ForEach(const ui_tab, Tab, &UI->Docks.Tabs) {
        if (Tab->Slot != UI->Docks.Slots.Count - 1)
            continue;
        panel_state *State = StateOfPanel(UI, UI->Elements.Items[Tab->Panel].Key);
        State->Side = Model.Side;
        State->Place = Model.Place;
        State->TabOrder = Order++;
    }
    Model.IsCollapsed = Model.IsCollapsed && Drop.Kind == Drop_Floats;
    ShareWithTabs(UI, &Model);
    RaisePanel(UI, FrontOf(UI, Dragged)->Key);
}
