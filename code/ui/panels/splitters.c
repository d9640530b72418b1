#include "ui/panels/docking.h"

static r32 LengthOf(const ui_slot *Slot) {
    return IsUpright(Slot->Side) ? Slot->Rect.H : Slot->Rect.W;
}

static void SetLength(ui *UI, const ui_slot *Slot, r32 Pixels) {
    panel_state *State = StateOfSlot(UI, Slot);
    State->Length = Pixels / UI->Scale;
    ShareWithTabs(UI, State);
}

// The nearest slot of the same dock, in a direction, that has a length to trade. Or null.
static const ui_slot *FindResizable(const ui *UI, const ui_slot *From, s32 First, s32 Step) {
    s32 Count = (s32)UI->Docks.Slots.Count;
    for (s32 Index = (s32)(From - UI->Docks.Slots.Items) + First; Index >= 0 && Index < Count;
         Index += Step) {
        const ui_slot *Slot = &UI->Docks.Slots.Items[Index];
        if (Slot->Side == From->Side && !(Slot->IsCollapsed && IsUpright(Slot->Side)))
            return Slot;
    }
    return NULL;
}

// Moves the end of a slot to a coordinate. The slots on both sides of it trade room, and the others stay.
static void MoveSplitter(ui *UI, const ui_slot *Slot, r32 To) {
    const ui_slot *Before = FindResizable(UI, Slot, 0, -1), *After = FindResizable(UI, Slot, 1, 1);
    if (!Before || !After)
        return;
    ForEach(const ui_slot, Other, &UI->Docks.Slots)
        if (Other->Side == Slot->Side && FindResizable(UI, Other, 0, 1) == Other)
            SetLength(UI, Other, LengthOf(Other));
    r32 End = (IsUpright(Slot->Side) ? Slot->Rect.Y : Slot->Rect.X) + LengthOf(Slot);
    r32 Least = Scaled(UI, IsUpright(Slot->Side) ? Measure_MinPanelHeight : Measure_MinPanelWidth);
    r32 Shift = Clamp(To - End, Minimum(Least - LengthOf(Before), 0), Maximum(LengthOf(After) - Least, 0));
    SetLength(UI, Before, LengthOf(Before) + Shift);
    SetLength(UI, After, LengthOf(After) - Shift);
}

// A dock grows only as far as the board can give, so the dock that faces it stays as it is.
static void MoveDockEdge(ui *UI, const ui_slot *Slot, v2 Moved) {
    b32 IsSide = IsUpright(Slot->Side);
    r32 Growth =
        (IsSide ? Moved.X : Moved.Y) * (Slot->Side == DockSide_Left || Slot->Side == DockSide_Top ? 1 : -1);
    r32 Spare = (IsSide ? UI->Docks.Board.W : UI->Docks.Board.H) - Scaled(UI, Measure_MinBoard);
    r32 Most = (IsSide ? Slot->Rect.W : Slot->Rect.H) + Maximum(Spare, 0);
    r32 Thickness = Minimum((IsSide ? UI->Press.Rect.W : UI->Press.Rect.H) + Growth, Most) / UI->Scale;
    UI->Docks.Thickness[Slot->Side] =
        Maximum(Thickness, IsSide ? Measure_MinPanelWidth : Measure_MinPanelHeight);
}

// The grip of a docked panel moves whichever splitters meet at its corner.
void ResizePanel(ui *UI, const ui_element *Panel, v2 Moved) {
    const ui_slot *Slot = SlotOf(UI, Panel);
    rect Start = UI->Press.Rect;
    ui_part Part = UI->Press.Target.Part;
    if (!Slot)
        return;
    if (!IsDocked(Slot->Side)) {
        panel_state *State = StateOfSlot(UI, Slot);
        State->Position = ScaleV2((v2){Start.X, Start.Y}, 1 / UI->Scale);
        State->Size = (v2){Maximum((Start.W + Moved.X) / UI->Scale, Measure_MinPanelWidth),
                           Maximum((Start.H + Moved.Y) / UI->Scale, Measure_MinPanelHeight)};
        ShareWithTabs(UI, State);
        return;
    }
    if (Part != Part_DockEdge)
        MoveSplitter(UI, Slot,
                     IsUpright(Slot->Side) ? Start.Y + Start.H + Moved.Y : Start.X + Start.W + Moved.X);
    if (Part == Part_DockEdge ||
        (Part == Part_Grip && (Slot->Side == DockSide_Left || Slot->Side == DockSide_Top)))
        MoveDockEdge(UI, Slot, Moved);
}
