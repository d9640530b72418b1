#include "ui/layout.h"
#include "ui/panels/docking.h"

#define SPLITTER_REACH 2 // How far past the gap a splitter can be grabbed.
#define NARROWEST_TAB 28

static r32 RoomForTabs(const ui *UI, const ui_slot *Slot) {
    return Slot->Rect.W - Scaled(UI, 2 * Measure_Title + 4);
}

static r32 WishedTabWidth(const ui *UI, const ui_tab *Tab) {
    font Bold = {UIFont(UI).Size, true};
    return MeasureText(UI->Painter, Bold, UI->Elements.Items[Tab->Panel].Shown) + Scaled(UI, 20);
}

// If the tabs do not fit, those behind the front one shrink to an icon.
static void LayOutTabsOfSlot(ui *UI, u32 Index) {
    const ui_slot *Slot = &UI->Docks.Slots.Items[Index];
    r32 Room = Maximum(RoomForTabs(UI, Slot), 0), Front = 0, Behind = 0, X = Slot->Rect.X;
    ForEach(const ui_tab, Tab, &UI->Docks.Tabs)
        if (Tab->Slot == Index)
            *(Tab->Panel == Slot->Front ? &Front : &Behind) += WishedTabWidth(UI, Tab);
    r32 Count = (r32)Slot->TabCount;
    Front = Minimum(Front, Maximum(Room - (Count - 1) * Scaled(UI, NARROWEST_TAB), Room / Count));
    r32 Shrunk = Minimum((Room - Front) / Maximum(Count - 1, 1), Scaled(UI, NARROWEST_TAB));
    ForEach(ui_tab, Tab, &UI->Docks.Tabs) {
        if (Tab->Slot != Index)
            continue;
        r32 Width = Front + Behind <= Room ? WishedTabWidth(UI, Tab) : Shrunk;
        Width = floorf(Tab->Panel == Slot->Front ? Front : Width);
        Tab->Rect = (rect){X, Slot->Rect.Y, Width, Scaled(UI, Measure_Title)};
        X += Width;
    }
}

void LayOutTabs(ui *UI) {
    for (u32 Index = 0; Index < UI->Docks.Slots.Count; Index++)
        if (UI->Docks.Slots.Items[Index].TabCount)
            LayOutTabsOfSlot(UI, Index);
}

const ui_element *TabAt(const ui *UI, const ui_element *Front, v2 At) {
    const ui_tab *Own = TabOf(UI, Front);
    if (!Own || SlotOf(UI, Front)->TabCount == 1)
        return NULL;
    ForEach(const ui_tab, Tab, &UI->Docks.Tabs)
        if (Tab->Slot == Own->Slot && RectContains(Tab->Rect, At))
            return &UI->Elements.Items[Tab->Panel];
    return NULL;
}

static rect ScrollThumbOf(ui *UI, const ui_element *Container) {
    const ui_container *State = ContainerOf(UI, Container->Key);
    if (State->MaxScroll <= 0 || IsRectEmpty(BodyOf(UI, Container)))
        return (rect){0};
    b32 IsPanel = IsMoveablePanel(Container);
    rect Track = InsetRect(BodyOf(UI, Container), 0, IsPanel ? Scaled(UI, Measure_Gap) : 0);
    Track.H -= IsPanel ? Scaled(UI, 8) : 0;
    r32 Length =
        Maximum(Track.H * State->ViewHeight / (State->ViewHeight + State->MaxScroll), Scaled(UI, 16));
    r32 Width = Scaled(UI, 8);
    return (rect){Track.X + Track.W - Width, Track.Y + (Track.H - Length) * State->Scroll / State->MaxScroll,
                  Width, Length};
}

rect ReachOf(const ui *UI, const ui_element *Panel) {
    const ui_slot *Slot = SlotOf(UI, Panel);
    r32 Gap = Scaled(UI, Measure_Gap);
    return Slot && IsDocked(Slot->Side) ? InsetRect(Slot->Rect, -Gap, -Gap) : Panel->Rect;
}

// The gap on one side of a slot.
static rect GapBeside(const ui *UI, rect Rect, dock_side Side) {
    r32 Gap = Scaled(UI, Measure_Gap), Reach = Scaled(UI, SPLITTER_REACH);
    if (IsUpright(Side))
        return (rect){(Side == DockSide_Left ? Rect.X - Gap : Rect.X + Rect.W) - Reach, Rect.Y,
                      Gap + 2 * Reach, Rect.H};
    return (rect){Rect.X, (Side == DockSide_Top ? Rect.Y - Gap : Rect.Y + Rect.H) - Reach, Rect.W,
                  Gap + 2 * Reach};
}

static rect SplitterOf(const ui *UI, const ui_slot *Slot, ui_part Part) {
    static const dock_side Opposite[DockSide_Count] = {[DockSide_Left] = DockSide_Right,
                                                       [DockSide_Right] = DockSide_Left,
                                                       [DockSide_Top] = DockSide_Bottom,
                                                       [DockSide_Bottom] = DockSide_Top};
    if (!IsDocked(Slot->Side))
        return (rect){0};
    if (Part == Part_DockEdge)
        return Slot->IsCollapsed && !IsUpright(Slot->Side) ? (rect){0}
                                                           : GapBeside(UI, Slot->Rect, Opposite[Slot->Side]);
    b32 IsLast = Slot == LastItem(&UI->Docks.Slots) || Slot[1].Side != Slot->Side;
    return IsLast ? (rect){0}
                  : GapBeside(UI, Slot->Rect, IsUpright(Slot->Side) ? DockSide_Bottom : DockSide_Right);
}

rect PartOf(ui *UI, const ui_element *Container, ui_part Part) {
    rect Rect = Container->Rect;
    if (Part == Part_Body || Part == Part_Scrollbar)
        return Part == Part_Body ? Rect : ScrollThumbOf(UI, Container);
    const ui_tab *Tab = IsMoveablePanel(Container) ? TabOf(UI, Container) : NULL;
    r32 Title = TitleHeight(UI, Container), Grip = Scaled(UI, Measure_Grip);
    rect Button = {Rect.X + Rect.W - Title - Scaled(UI, 4), Rect.Y, Title, Title};
    switch (Tab ? Part : Part_Body) {
    case Part_Title: return (rect){Rect.X, Rect.Y, Rect.W, Title};
    case Part_Tab: return SlotOf(UI, Container)->TabCount > 1 ? Tab->Rect : (rect){0};
    case Part_Collapse: return Button;
    case Part_Close: return (rect){Button.X - Title, Button.Y, Title, Title};
    case Part_Grip:
        return Rect.H > Title ? (rect){Rect.X + Rect.W - Grip, Rect.Y + Rect.H - Grip, Grip, Grip}
                              : (rect){0};
    case Part_Splitter:
    case Part_DockEdge: return SplitterOf(UI, SlotOf(UI, Container), Part);
    default: return (rect){0};
    }
}

ui_part PartAt(ui *UI, const ui_element *Container, v2 At) {
    ui_part Part = Part_Scrollbar;
    while (Part != Part_Body && !RectContains(PartOf(UI, Container, Part), At))
        Part--;
    return Part;
}
