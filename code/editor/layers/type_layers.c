#include "editor/layers/layers.h"

// A layer that inherits the state from a group shows it in the usual dim colour.
static b32 AddLayerToggle(gui *Gui, const char *Name, b32 IsOn, ui_look Look) {
    ui_settings Box = {.Name = Name, .ValueLinkedToPtr = &IsOn, .Width = Measure_Control};
    Look.Style = Style_Quiet;
    return AddStyledElement(&Gui->UI, UI_CheckBox, Box, Look);
}

b32 AddShowToggle(gui *Gui, const char *Name, b32 IsHidden, b32 IsInherited) {
    return AddLayerToggle(Gui, ScratchFormat(Gui, "Show %s", Name), !IsHidden,
                          (ui_look){.Symbol = IsHidden || IsInherited ? Symbol_Hidden : Symbol_Shown,
                                    .Tooltip = IsHidden      ? "Show"
                                               : IsInherited ? "Its group is hidden"
                                                             : "Hide",
                                    .IsSelected = IsHidden});
}

b32 AddLockToggle(gui *Gui, const char *Name, b32 IsLocked, b32 IsInherited) {
    return AddLayerToggle(Gui, ScratchFormat(Gui, "Lock %s", Name), IsLocked,
                          (ui_look){.Symbol = IsLocked || IsInherited ? Symbol_Locked : Symbol_Unlocked,
                                    .Tooltip = IsLocked      ? "Unlock"
                                               : IsInherited ? "Its group is locked"
                                                             : "Lock",
                                    .IsSelected = IsLocked});
}

void ToggleTypeLayer(board *Board, key_map *Set, const char *Type) {
    SetMapped(Set, KeyOfLayer(TextOf(Type)), !IsTypeLayerIn(Set, Type));
    DeselectUneditable(Board);
}

static void AddTypeLayerMenu(gui *Gui, const char *Type) {
    AddContextAction(Gui, "Select All of These", Symbol_SelectAll,
                     ScratchFormat(Gui, "Select Layer: %s", Type));
    AddContextSeparator(Gui);
    AddContextAction(Gui, "Hide the Others", Symbol_Hidden,
                     ScratchFormat(Gui, "Hide Other Layers: %s", Type));
    AddContextAction(Gui, "Show All", Symbol_Shown, "Show All Layers");
    AddContextSeparator(Gui);
    AddContextAction(Gui, "Lock the Others", Symbol_Locked,
                     ScratchFormat(Gui, "Lock Other Layers: %s", Type));
    AddContextAction(Gui, "Unlock All", Symbol_Unlocked, "Unlock All Layers");
}

void DeclareTypeLine(board *Board, const char *Type, u32 Line) {
    gui *Gui = Board->Gui;
    ui *UI = &Gui->UI;
    b32 IsHidden = IsTypeLayerIn(&Board->HiddenLayers, Type);
    PushPlainLine(UI, HashText(0, TextOf(Type)), Line);
    AddButton(UI, Type, ScratchFormat(Gui, "Select Layer: %s", Type),
              (ui_look){.Style = Style_Item,
                        .Tooltip = "Select all of these",
                        .Ink = IsHidden ? UI->Theme->DimText : UI->Theme->Text});
    if (AddShowToggle(Gui, Type, IsHidden, false))
        ToggleTypeLayer(Board, &Board->HiddenLayers, Type);
    if (AddLockToggle(Gui, Type, IsTypeLayerIn(&Board->LockedLayers, Type), false))
        ToggleTypeLayer(Board, &Board->LockedLayers, Type);
    PopUIElement(UI);
    if (OpensContextMenu(Gui))
        AddTypeLayerMenu(Gui, Type);
}

// Puts every layer into the set, except one.
static void AddOtherLayers(board *Board, key_map *Set, text Layer) {
    const enum_definition *Types = Board->Schema->Tables[Table_Entities].Type->Type.Enum;
    SetMapped(Set, KeyOfLayer(Literal(CHUNK_LAYER)), true);
    for (u32 Index = 0; Index < Types->EntryCount; Index++)
        if (!IsNullEntry(&Types->Entries[Index]))
            SetMapped(Set, KeyOfLayer(TextOf(Types->Entries[Index].Name)), true);
    SetMapped(Set, KeyOfLayer(Layer), false);
    DeselectUneditable(Board);
}

void DeclareTypeLayerCommands(commands *Commands, panel *Panel) {
    board *Board = Panel->Board;
    if (IsCommandWithArgument(Commands, "Hide Other Layers", .InPlay = InPlay_Continues))
        AddOtherLayers(Board, &Board->HiddenLayers, Commands->Argument);
    if (IsCommandWithArgument(Commands, "Lock Other Layers", .InPlay = InPlay_Continues))
        AddOtherLayers(Board, &Board->LockedLayers, Commands->Argument);
    if (IsCommand(Commands, "Show All Layers", .InPlay = InPlay_Continues,
                  .IsDisabled = !Board->HiddenLayers.Count))
        FreeMap(&Board->HiddenLayers);
    if (IsCommand(Commands, "Unlock All Layers", .InPlay = InPlay_Continues,
                  .IsDisabled = !Board->LockedLayers.Count))
        FreeMap(&Board->LockedLayers);
    if (IsCommandWithArgument(Commands, "Select Layer", .InPlay = InPlay_Continues) &&
        SelectLayer(Panel->Board, Commands->Argument))
        ChooseTool(Panel->Tools, "Select");
}
