// The Layers panel, which hides, locks and selects the chunks or the entities of one type.
#include "editor/layers/layers.h"

// A checkbox that is drawn as an icon. The arrays are for a layer outside the set, and for one in it.
typedef struct {
    const char *Verb;
    b32 IsInverse; // It is checked while the layer is not in the set.
    ui_symbol Symbols[2];
    const char *Tooltips[2];
} layer_toggle;

static const layer_toggle ShowToggle = {"Show", true, {Symbol_Shown, Symbol_Hidden}, {"Hide", "Show"}};
static const layer_toggle LockToggle = {"Lock", false, {Symbol_Unlocked, Symbol_Locked}, {"Lock", "Unlock"}};

static b32 IsLayerIn(const key_map *Set, const char *Layer) {
    return GetMapped(Set, KeyOfLayer(TextOf(Layer))) != 0;
}

static void DeclareLayerToggle(board *Board, const layer_toggle *Toggle, const char *Layer, key_map *Set) {
    b32 IsInSet = IsLayerIn(Set, Layer), IsOn = IsInSet != Toggle->IsInverse;
    ui_settings Box = {.Name = ScratchFormat(Board->Gui, "%s %s", Toggle->Verb, Layer),
                       .ValueLinkedToPtr = &IsOn,
                       .Width = Measure_Control,
                       .Help = Toggle->Tooltips[IsInSet]};
    ui_look Look = {.Style = Style_Quiet, .Symbol = Toggle->Symbols[IsInSet], .IsSelected = IsInSet};
    if (AddStyledElement(&Board->Gui->UI, UI_CheckBox, Box, Look)) {
        SetMapped(Set, KeyOfLayer(TextOf(Layer)), !IsInSet);
        DeselectUneditable(Board);
    }
}

static void OfferLayerMenu(gui *Gui, const char *Layer) {
    if (!OpensContextMenu(Gui))
        return;
    AddContextAction(Gui, "Select All of These", Symbol_SelectAll,
                     ScratchFormat(Gui, "Select Layer: %s", Layer));
    AddContextSeparator(Gui);
    AddContextAction(Gui, "Hide the Others", Symbol_Hidden,
                     ScratchFormat(Gui, "Hide Other Layers: %s", Layer));
    AddContextAction(Gui, "Show All", Symbol_Shown, "Show All Layers");
    AddContextSeparator(Gui);
    AddContextAction(Gui, "Lock the Others", Symbol_Locked,
                     ScratchFormat(Gui, "Lock Other Layers: %s", Layer));
    AddContextAction(Gui, "Unlock All", Symbol_Unlocked, "Unlock All Layers");
}

static void DeclareLayer(board *Board, const char *Layer) {
    ui *UI = &Board->Gui->UI;
    PushRow(UI);
    AddButton(
        UI, Layer, ScratchFormat(Board->Gui, "Select Layer: %s", Layer),
        (ui_look){.Style = Style_Item,
                  .Tooltip = "Select all of these",
                  .Ink = IsLayerIn(&Board->HiddenLayers, Layer) ? UI->Theme->DimText : UI->Theme->Text});
    DeclareLayerToggle(Board, &ShowToggle, Layer, &Board->HiddenLayers);
    DeclareLayerToggle(Board, &LockToggle, Layer, &Board->LockedLayers);
    PopUIElement(UI);
    OfferLayerMenu(Board->Gui, Layer);
}

static void DeclareLayers(panel *Panel) {
    const enum_definition *Types = Panel->Board->Schema->Tables[Table_Entities].Type->Type.Enum;
    DeclareLayer(Panel->Board, CHUNK_LAYER);
    for (u32 Index = 0; Index < Types->EntryCount; Index++)
        if (!IsNullEntry(&Types->Entries[Index]))
            DeclareLayer(Panel->Board, Types->Entries[Index].Name);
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

static void DeclareLayerCommands(commands *Commands, panel *Panel) {
    board *Board = Panel->Board;
    DeclareAddLayerCommands(Commands, Panel);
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

panel_type DescribeLayersPanel(void) {
    return (panel_type){"Layers",
                        Dock_Right,
                        DeclareLayers,
                        LIST_PANEL_LINES,
                        .TabOf = "Entities",
                        .IsOptional = true,
                        .Keys = "ctrl+l",
                        .DeclareCommands = DeclareLayerCommands,
                        .Symbol = Symbol_Layers};
}
