// A group is a row of Style_Group. Its first child is a row with the heading, whose type is UI_Group and
// which is selected while the group is open. The content of a closed group is left out of the tree.
#include "menu/menu.h"
#include "ui/ui.h"

#define HEADING_ID UINT64_MAX // Tells the heading from content that has the same name.

// The place of a key among the toggled groups, or their count.
static u32 FindToggled(const ui *UI, u64 Key) {
    u32 Index = 0;
    while (Index < UI->ToggledGroups.Count && UI->ToggledGroups.Items[Index] != Key)
        Index++;
    return Index;
}

void ToggleGroup(ui *UI, const ui_element *Heading) {
    u64_array *Toggled = &UI->ToggledGroups;
    u32 Index = FindToggled(UI, Heading->Key);
    if (Index < Toggled->Count)
        Toggled->Items[Index] = Toggled->Items[--Toggled->Count];
    else
        PushItem(Toggled, Heading->Key);
}

void PushGroup(ui *UI, ui_settings Settings) {
    ui_settings Group = {
        .Name = Settings.Name, .ID = Settings.ID, .Width = Settings.Width, .Disabled = Settings.Disabled};
    PushStyledElement(UI, UI_Row, Group, (ui_look){.Style = Style_Group});
    PushStyledElement(UI, UI_Row, (ui_settings){0}, (ui_look){0});
}

b32 AddGroupHeading(ui *UI, ui_settings Settings, ui_look Look) {
    if (*LastItem(&UI->Open) == NO_ELEMENT)
        return false;
    AddStyledElement(UI, UI_Group,
                     (ui_settings){.Name = Settings.Name, .ID = HEADING_ID, .Help = Settings.Help}, Look);
    ui_element *Heading = LastItem(&UI->Elements);
    b32 IsToggled = FindToggled(UI, Heading->Key) < UI->ToggledGroups.Count;
    Heading->IsSelected = Look.StartsClosed ? IsToggled : !IsToggled;
    Heading->Value = Heading->IsSelected ? Literal("") : Literal("collapsed");
    if (Look.ClosedAside && !Heading->IsSelected)
        Heading->Aside = PushText(&UI->Strings, TextOf(Look.ClosedAside)).Data;
    return Heading->IsSelected;
}

b32 BeginGroupHeading(ui *UI, ui_settings Settings, ui_look Look) {
    PushGroup(UI, Settings);
    return AddGroupHeading(UI, Settings, Look);
}

void EndGroupHeading(ui *UI, b32 IsOpen) {
    PopUIElement(UI);
    if (IsOpen)
        return;
    PopUIElement(UI);
    PushItem(&UI->Open, NO_ELEMENT);
}

void TabulaPushUIElement(ui *UI, ui_element_type Type, ui_settings Settings) {
    if (MenuOfUI(UI))
        PushMenuElement(MenuOfUI(UI), Type, &Settings);
    else if (Type == UI_Group || Type == UI_ClosedGroup)
        EndGroupHeading(UI,
                        BeginGroupHeading(UI, Settings, (ui_look){.StartsClosed = Type == UI_ClosedGroup}));
    else if (Type == UI_Tabs)
        PushTabs(UI, Settings);
    else if (Type == UI_Tab)
        PushTab(UI, Settings);
    else
        PushStyledElement(UI, Type, Settings, (ui_look){0});
}
