#include "base/unicode.h"
#include "ui/panels/docking.h"

panel_state *StateOfPanel(ui *UI, u64 Key) {
    ForEach(panel_state, State, &UI->Docks.States)
        if (State->Key == Key)
            return State;
    PushItem(&UI->Docks.States, (panel_state){.Key = Key});
    return LastItem(&UI->Docks.States);
}

s32 NextPlace(const ui *UI, dock_side Side) {
    s32 Place = 1;
    ForEach(const panel_state, State, &UI->Docks.States)
        if (State->Side == Side)
            Place = Maximum(Place, State->Place + 1);
    return Place;
}

static dock_side SideOfDock(ui_dock Dock) {
    return Dock == Dock_Left ? DockSide_Left : Dock == Dock_Bottom ? DockSide_Bottom : DockSide_Right;
}

panel_state *PlaceNewPanel(ui *UI, u64 Key, text Name, ui_dock Dock, u64 TabOf) {
    panel_state Host = TabOf ? *StateOfPanel(UI, TabOf) : (panel_state){0};
    panel_state *State = StateOfPanel(UI, Key);
    if (!State->Name[0])
        memcpy(State->Name, Name.Data, MeasureValidUtf8(TextBefore(Name, MAX_PANEL_NAME - 1)));
    if (State->Side != DockSide_None)
        return State;
    dock_side Side = SideOfDock(Dock);
    State->Place = Host.Side == Side ? Host.Place : NextPlace(UI, Side);
    State->Side = Side;
    return State;
}

void ShareWithTabs(ui *UI, const panel_state *From) {
    ForEach(panel_state, State, &UI->Docks.States) {
        if (State->Side != From->Side || State->Place != From->Place)
            continue;
        State->Length = From->Length;
        State->Position = From->Position;
        State->Size = From->Size;
        State->IsCollapsed = From->IsCollapsed;
    }
}

void RaisePanel(ui *UI, u64 Key) {
    StateOfPanel(UI, Key)->RaisedAt = ++UI->Docks.RaiseCount;
}

void ShowPanel(ui *UI, u64 Key) {
    panel_state *State = StateOfPanel(UI, Key);
    State->IsClosed = State->IsCollapsed = UI->Docks.AreHidden = false;
    if (State->Side != DockSide_None)
        ShareWithTabs(UI, State);
    RaisePanel(UI, Key);
}

// A game may make up ever new names for its panels, so only those that it shows now are noted.
void NoteArrangement(ui *UI) {
    ForEach(panel_state, State, &UI->Docks.States)
        State->IsArranged |= !State->IsGames || State->IsDeclared;
}

void ResetPanels(ui *UI) {
    ui_docks *Docks = &UI->Docks;
    Docks->States.Count = 0;
    Docks->AreHidden = false;
    memset(Docks->Thickness, 0, sizeof(Docks->Thickness));
    UI->Containers.Count = UI->ToggledGroups.Count = 0;
}

b32 IsContentShown(ui *UI, const ui_element *Panel) {
    const panel_state *State = IsMoveablePanel(Panel) ? StateOfPanel(UI, Panel->Key) : NULL;
    return !State || (State->IsInFront && !State->IsCollapsed);
}
