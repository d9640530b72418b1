// The values of the grid that is being painted, at the top of the Palette panel.
#include "editor/palette/palette.h"
#include "editor/tools/grid_values.h"

#define MAX_GRID_LINES 8 // With more values, the list scrolls.

void DeclareGridButtons(toolbox *Tools) {
    gui *Gui = Tools->Gui;
    ui *UI = &Gui->UI;
    layer Grid = PaintedLayer(Tools->Board);
    if (Grid.Kind != Layer_Grid || !Grid.CellKind)
        return;
    u32 Chosen = ChosenGridValue(Tools, &Grid).Number;
    PushRow(UI);
    AddStyledElement(UI, UI_Label, (ui_settings){.Name = "Grid Values"},
                     (ui_look){.Style = Style_Quiet, .Shown = Grid.Name});
    if (Grid.CellKind->Value)
        AddStyledElement(
            UI, UI_Button,
            (ui_settings){.Name = "Add Value", .Type = "Add Grid Value", .Width = Measure_Control},
            (ui_look){.Style = Style_Quiet,
                      .Symbol = Symbol_Plus,
                      .Tooltip = "Add a value. The inspector names and colours it."});
    PopUIElement(UI);
    PushList(UI, 3, MAX_GRID_LINES);
    for (u32 Index = 0; Index < Minimum(CountGridChoices(&Grid), MAX_GRID_VALUES_SHOWN); Index++) {
        grid_choice Choice = GridChoiceAt(Gui, ShownLevel(Tools->Board), &Grid, Index);
        if (!Choice.Name)
            continue;
        const char *Number = ScratchFormat(Gui, "%u", Choice.Number);
        AddButtonWithID(
            UI, ScratchFormat(Gui, "Value %s", Choice.Name), Index + 1,
            ScratchFormat(Gui, "Choose Grid Value: %s", Number),
            (ui_look){.Style = Style_Item,
                      .Symbol = Symbol_Swatch,
                      .Swatch = WithAlpha(Choice.Color, 1),
                      .Shown = Choice.Name,
                      .Aside = Grid.CellKind->Value && !DoStringsMatch(Number, Choice.Name) ? Number : NULL,
                      .IsSelected = Choice.Number == Chosen && CurrentTool(Tools)->Paints});
    }
    PopUIElement(UI);
    AddUIElement(UI, UI_Separator, (ui_settings){0});
}

void DeclareGridCommands(commands *Commands, toolbox *Tools) {
    board *Board = Tools->Board;
    layer Grid = PaintedLayer(Board);
    b32 IsGrid = Grid.Kind == Layer_Grid && Grid.CellKind;
    s32 Number;
    if (IsCommandWithArgument(Commands, "Choose Grid Value", .IsDisabled = !IsGrid) &&
        ParseIntegerBetween(Commands->Argument, 0, INT32_MAX, &Number))
        ChooseGridValue(Tools, (u32)Number);
    if (!IsCommand(Commands, "Add Grid Value", .IsDisabled = !IsGrid || !Grid.CellKind->Value))
        return;
    u32 Added = AddGridValue(BeginStep(Board, "Add a value"), Grid.ID);
    if (KeepStepIf(Board, Added != 0))
        ChooseGridValue(Tools, Added);
}
