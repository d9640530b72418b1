// The Layers panel, which hides, locks and selects the chunks or the entities of one type.
#include "editor/panels/panel.h"

// With IsInverse, the box is checked while the layer is not in the set.
static void DeclareLayerToggle(board *Board, const char *Verb, const char *Layer, key_map *Set,
                               b32 IsInverse) {
    b32 IsOn = (GetMapped(Set, KeyOfLayer(TextOf(Layer))) != 0) != IsInverse;
    ui_settings Box = {
        .Name = ScratchFormat(Board->Gui, "%s %s", Verb, Layer), .ValueLinkedToPtr = &IsOn, .Width = 62};
    if (AddStyledElement(&Board->Gui->UI, UI_CheckBox, Box, (ui_look){.Shown = Verb})) {
        SetMapped(Set, KeyOfLayer(TextOf(Layer)), IsOn != IsInverse);
        DeselectUneditable(Board);
    }
}

static void DeclareLayer(board *Board, const char *Layer) {
    ui *UI = &Board->Gui->UI;
    PushRow(UI);
    AddButton(UI, Layer, ScratchFormat(Board->Gui, "Select Layer: %s", Layer),
              (ui_look){.Style = Style_Item, .Tooltip = "Select all of these"});
    DeclareLayerToggle(Board, "Show", Layer, &Board->HiddenLayers, true);
    DeclareLayerToggle(Board, "Lock", Layer, &Board->LockedLayers, false);
    PopUIElement(UI);
}

static void DeclareLayers(panel *Panel) {
    const enum_definition *Types = Panel->Board->Schema->Tables[Table_Entities].Type->Type.Enum;
    DeclareLayer(Panel->Board, CHUNK_LAYER);
    for (u32 Index = 0; Index < Types->EntryCount; Index++)
        if (!IsNullEntry(&Types->Entries[Index]))
            DeclareLayer(Panel->Board, Types->Entries[Index].Name);
}

static void DeclareLayerCommands(commands *Commands, panel *Panel) {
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
