// The start and end of a pass, and the state that lasts between passes.
#include "ui/ui.h"

#include "ui/input/color_picker.h"
#include "ui/input/menus.h"
#include "ui/input/pointer.h"
#include "ui/input/reordering.h"
#include "ui/layout.h"
#include "ui/panels/docking.h"

void BeginUI(ui *UI) {
    ForwardPickerChange(UI);
    ScrollForDraggedItem(UI);
    UI->IsGameDeclaring = UI->IsUnsettled = false;
    UI->Elements.Count = UI->Open.Count = UI->Panels.Count = UI->Options.Count = UI->Complaints.Count = 0;
    UI->Docks.Slots.Count = UI->Docks.Tabs.Count = 0;
    ResetArena(&UI->Strings);
}

static void DeclareOptions(ui *UI) {
    const ui_element *Found = FindElement(UI, UI->PopupOwner);
    if (!Found || Found->Type != UI_DropDown)
        return;
    ui_element Owner = *Found;
    PushStyledElement(UI, UI_Moveable, (ui_settings){.Name = "Options", .ID = Owner.Key},
                      (ui_look){.Dock = Dock_Popup});
    for (u32 Index = 0; Index < Owner.OptionCount; Index++) {
        ui_option Option = UI->Options.Items[Owner.FirstOption + Index];
        AddStyledElement(UI, UI_Button,
                         (ui_settings){.Name = Option.Name.Data, .ID = Index, .Help = Option.Help},
                         (ui_look){.Style = Style_Item, .IsSelected = TextsMatch(Option.Name, Owner.Value)});
    }
    PopUIElement(UI);
}

static void DeclareComplaints(ui *UI) {
    if (!UI->Complaints.Count)
        return;
    PushStyledElement(UI, UI_Moveable, (ui_settings){.Name = "UI Problems"}, (ui_look){.Dock = Dock_Toast});
    for (u32 Index = 0; Index < UI->Complaints.Count; Index++)
        AddStyledElement(UI, UI_Label, (ui_settings){.Name = UI->Complaints.Items[Index].Data},
                         (ui_look){.Style = Style_Bad, .Symbol = Symbol_Error});
    PopUIElement(UI);
}

// Acts on the WantsFocus and WantsView of this pass.
static void ApplyFocusRequests(ui *UI) {
    const ui_element *InView = FindElement(UI, UI->WantedInView), *Focused = FindElement(UI, UI->WantedFocus);
    UI->WantedInView = UI->WantedFocus = 0;
    if (Focused) {
        if (IsMoveablePanel(PanelOf(UI, Focused)) && !IsContentShown(UI, PanelOf(UI, Focused))) {
            ShowPanel(UI, PanelOf(UI, Focused)->Key);
            LayOutUI(UI);
        }
        StartTyping(UI, Focused);
    }
    if (InView && IsContentShown(UI, PanelOf(UI, InView))) {
        ScrollIntoView(UI, InView);
        LayOutUI(UI);
    }
}

void EndUI(ui *UI) {
    CloseOpenElements(UI);
    SettleTabs(UI);
    DeclareOptions(UI);
    DeclareColorPicker(UI);
    DeclareComplaints(UI);
    UI->Change.Key = 0;
    if (!FindElement(UI, UI->PopupOwner))
        UI->PopupOwner = 0;
    FitBars(UI);
    SettleMenus(UI);
    LayOutUI(UI);
    const ui_element *Focused = FindElement(UI, UI->Focus);
    if (!Focused || !IsContentShown(UI, PanelOf(UI, Focused)))
        UI->Focus = 0;
    UI->IsTyping = UI->IsTyping && UI->Focus;
    if (!UI->IsTyping)
        UI->Refusal.Size = 0;
    ApplyFocusRequests(UI);
    UpdateHover(UI);
}

void SyncUI(snapshot *Snapshot, ui *UI) {
    SyncValue(Snapshot, UI->Size);
    SyncValue(Snapshot, UI->Scale);
    SyncValue(Snapshot, UI->Now);
    SyncItems(Snapshot, UI->Containers);
    SyncItems(Snapshot, UI->ToggledGroups);
    SyncItems(Snapshot, UI->TabChoices);
    SyncValue(Snapshot, UI->Picker);
    SyncValue(Snapshot, UI->ItemDrag);
    SyncItems(Snapshot, UI->Docks.States);
    SyncValue(Snapshot, UI->Docks.Thickness);
    SyncValue(Snapshot, UI->Docks.RaiseCount);
    SyncValue(Snapshot, UI->Docks.AreHidden);
    SyncValue(Snapshot, UI->Mouse);
    SyncValue(Snapshot, UI->Hot);
    SyncValue(Snapshot, UI->TipNumber);
    SyncValue(Snapshot, UI->HotSince);
    SyncValue(Snapshot, UI->Press);
    SyncText(Snapshot, UI->PressedValue);
    SyncValue(Snapshot, UI->Focus);
    SyncValue(Snapshot, UI->PopupOwner);
    SyncValue(Snapshot, UI->SubmenuOwner);
    SyncValue(Snapshot, UI->PopupAt);
    SyncValue(Snapshot, UI->MenuSubject);
    SyncValue(Snapshot, UI->IsTyping);
    SyncTextEdit(Snapshot, &UI->Edit);
    SyncValue(Snapshot, UI->EditScroll);
    SyncText(Snapshot, UI->Refusal);
}

void FreeUI(ui *UI) {
    FreeItems(&UI->Elements);
    FreeItems(&UI->Open);
    FreeItems(&UI->Panels);
    FreeItems(&UI->Options);
    FreeItems(&UI->Complaints);
    FreeItems(&UI->Containers);
    FreeItems(&UI->Docks.States);
    FreeItems(&UI->Docks.Slots);
    FreeItems(&UI->Docks.Tabs);
    FreeItems(&UI->ToggledGroups);
    FreeItems(&UI->TabChoices);
    FreeTextEdit(&UI->Edit);
    FreeTextEdit(&UI->Committed);
    FreeItems(&UI->Keys);
    FreeMap(&UI->ElementByKey);
    FreeMap(&UI->EditorsPanels);
    FreeArena(&UI->Strings);
    FreeBuffers(&UI->Scratch, &UI->PressedValue, &UI->Refusal, &UI->Change.Text, &UI->Commands);
}
