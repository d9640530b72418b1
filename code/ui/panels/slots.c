#include "ui/panels/docking.h"

const ui_tab *TabOf(const ui *UI, const ui_element *Panel) {
    ForEach(const ui_tab, Tab, &UI->Docks.Tabs)
        if (&UI->Elements.Items[Tab->Panel] == Panel)
            return Tab;
    return NULL;
}

static panel_state *StateOfTab(ui *UI, const ui_tab *Tab) {
    return StateOfPanel(UI, UI->Elements.Items[Tab->Panel].Key);
}

static b32 ComesBefore(const panel_state *A, const panel_state *B) {
    if (A->Side != B->Side)
        return A->Side < B->Side;
    return A->Place != B->Place ? A->Place < B->Place : A->TabOrder < B->TabOrder;
}

// A panel that has just appeared comes to the front.
static void AddTab(ui *UI, u32 Index) {
    const ui_element *Panel = &UI->Elements.Items[Index];
    panel_state *State = PlaceNewPanel(UI, Panel->Key, Panel->Name, (ui_dock)Panel->Dock, 0);
    State->IsGames = !GetMapped(&UI->EditorsPanels, Panel->Key);
    if (!State->IsDeclared)
        RaisePanel(UI, Panel->Key);
    if (State->IsClosed || UI->Docks.AreHidden)
        return;
    PushItem(&UI->Docks.Tabs, (ui_tab){0});
    ui_tab *Tab = LastItem(&UI->Docks.Tabs);
    for (; Tab > UI->Docks.Tabs.Items && ComesBefore(State, StateOfTab(UI, Tab - 1)); Tab--)
        *Tab = Tab[-1];
    *Tab = (ui_tab){.Panel = Index};
}

static void GatherTabs(ui *UI) {
    UI->Docks.Tabs.Count = 0;
    for (u32 Index = 0; Index < UI->Elements.Count; Index = UI->Elements.Items[Index].End)
        if (IsMoveablePanel(&UI->Elements.Items[Index]))
            AddTab(UI, Index);
    ForEach(panel_state, State, &UI->Docks.States) {
        const ui_element *Panel = FindElement(UI, State->Key);
        State->IsDeclared = (Panel && IsMoveablePanel(Panel)) || (State->IsDeclared && UI->Docks.AreSetAside);
        State->IsInFront = false;
    }
}

static void JoinSlot(ui *UI, ui_tab *Tab, u32 Index) {
    ui_slot *Slot = &UI->Docks.Slots.Items[Index];
    if (!Slot->TabCount++ || StateOfTab(UI, Tab)->RaisedAt > StateOfSlot(UI, Slot)->RaisedAt)
        Slot->Front = Tab->Panel;
    Tab->Slot = Index;
}

// A tab is dragged alone, and a title takes all tabs of its slot along.
static b32 IsTabDragged(const ui *UI, const ui_tab *Tab, const ui_tab *Pressed) {
    return Pressed && (Tab == Pressed || (UI->Press.Target.Part == Part_Title && Tab->Home == Pressed->Home));
}

void GatherSlots(ui *UI) {
    ui_docks *Docks = &UI->Docks;
    GatherTabs(UI);
    Docks->Slots.Count = 0;
    ForEach(ui_tab, Tab, &Docks->Tabs) {
        const panel_state *State = StateOfTab(UI, Tab);
        const ui_slot *Last = Docks->Slots.Count ? LastItem(&Docks->Slots) : NULL;
        if (!Last || Last->Side != State->Side || Last->Place != State->Place)
            PushItem(&Docks->Slots,
                     (ui_slot){State->Side, State->Place, .Front = Tab->Panel,
                               .IsCollapsed = State->IsCollapsed, .Length = Scaled(UI, State->Length)});
        Tab->Home = Docks->Slots.Count - 1;
        LastItem(&Docks->Slots)->IsMain |= UI->Elements.Items[Tab->Panel].Fills;
    }
    const ui_tab *Pressed = IsDraggingPanel(UI) ? TabOf(UI, FindElement(UI, UI->Press.Target.Key)) : NULL;
    if (Pressed)
        PushItem(&Docks->Slots, (ui_slot){DockSide_Floating, .IsDragged = true,
                                          .IsCollapsed = StateOfTab(UI, Pressed)->IsCollapsed});
    ForEach(ui_tab, Tab, &Docks->Tabs)
        JoinSlot(UI, Tab, IsTabDragged(UI, Tab, Pressed) ? Docks->Slots.Count - 1 : Tab->Home);
    ForEach(const ui_slot, Slot, &Docks->Slots)
        StateOfSlot(UI, Slot)->IsInFront |= Slot->TabCount > 0;
}
