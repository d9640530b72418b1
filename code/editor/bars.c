#include "editor/editor.h"
#include "ui/menus.h"

#define ROOM_FOR_SOLVE 1080 // Unscaled. In a narrower window, Solve is only in the Game menu.

static const char *const Menus[] = {"File", "Edit", "View", "Game", "Help"};

static void DeclareToolButtons(toolbox *Tools) {
    ForEach(const tool, Tool, &Tools->List) {
        ui_look Look = {.FitsText = true,
                        .IsSelected = Tool == CurrentTool(Tools) && !IsPlaying(Tools->Board)};
        if (IsToolAvailable(Tools, Tool))
            AddCommandButton(Tools->Gui, Tool->Name, ScratchFormat(Tools->Gui, "Tool: %s", Tool->Name), Look);
    }
}

static void DeclarePlayButtons(const board *Board, const solving *Solving) {
    gui *Gui = Board->Gui;
    b32 IsOn = IsPlaying(Board);
    if (IsPuzzleGame(Board->Schema) && Gui->UI.Size.X >= Scaled(&Gui->UI, ROOM_FOR_SOLVE))
        AddCommandButton(Gui, IsSolvingFully(Solving) ? "Give Up" : "Solve", "Solver: Solve",
                         (ui_look){.FitsText = true});
    ui_look Look = {.Shown = IsOn ? "■ Stop" : "▶ Play", .FitsText = true, .IsSelected = IsOn};
    if (IsWindowNarrow(&Gui->UI)) {
        Look.Shown = IsOn ? "■" : "▶";
        Look.Style = Style_Item;
    }
    if (IsPlayableGame(Board->Schema))
        AddCommandButton(Gui, IsOn ? "Stop" : "Play", "Play: Switch", Look);
}

void DeclareTopBar(editor *Editor) {
    gui *Gui = &Editor->Gui;
    ui *UI = &Gui->UI;
    PushPanel(UI, "Tools", (ui_look){.Dock = Dock_TopBar});
    for (u32 Index = 0; Index < ArrayCount(Menus); Index++)
        AddButton(UI, Menus[Index], NULL, (ui_look){.Style = Style_Menu, .FitsText = true});
    AddSpace(UI, 0);
    DeclareToolButtons(&Editor->Tools);
    if (!IsWindowNarrow(UI)) {
        AddSpace(UI, 0);
        AddCommandButton(Gui, "Undo", "Undo", (ui_look){.FitsText = true});
        AddCommandButton(Gui, "Redo", "Redo", (ui_look){.FitsText = true});
    }
    DeclarePlayButtons(&Editor->Board, &Editor->Solving);
    PopUIElement(UI);
    for (u32 Index = 0; Index < ArrayCount(Menus); Index++) {
        if (!IsMenuOpen(UI, Menus[Index]))
            continue;
        PushPanel(UI, Menus[Index], (ui_look){.Dock = Dock_Popup});
        AddMenuItems(Gui, Menus[Index]);
        if (DoStringsMatch(Menus[Index], "File"))
            AddRecentLevels(&Editor->Files);
        PopUIElement(UI);
    }
}

static void AddStatus(ui *UI, const char *Text) {
    AddStyledElement(UI, UI_Label, (ui_settings){.Name = Text},
                     (ui_look){.Style = Style_Quiet, .FitsText = true});
    AddSpace(UI, 8);
}

// A journal that fails takes the hint's place for as long as it does.
static void DeclareHint(toolbox *Tools, const play_mode *Play) {
    ui *UI = &Tools->Gui->UI;
    const tool *Tool = CurrentTool(Tools);
    if (Tool->UsesBrushSize) {
        AddStatus(UI, "Size");
        ui_settings Slider = {
            .Name = "Brush Size", .IsInteger = true, .Min = 1, .Max = MAX_BRUSH_SIZE, .Width = 120};
        Slider.ValueLinkedToPtr = &Tools->BrushSize;
        AddUIElement(UI, UI_Slider, Slider);
        AddSpace(UI, 8);
    }
    const problem *Failure = FindJournalFailure(Tools->Board->Documents);
    if (Failure)
        AddLabel(UI, ScratchFormat(Tools->Gui, JOURNAL_WARNING ". %s", Failure->Text), Style_Bad);
    else if (IsPlaying(Tools->Board) && IsToolChosen(Tools, "Select"))
        AddLabel(UI, PlayHint(Play), Style_Quiet);
    else
        AddLabel(UI, Tool->GetHint ? Tool->GetHint(Tools) : Tool->Hint, Style_Quiet);
    AddSpace(UI, 8);
}

// During play, what the solver says of the level must not pass for the present state.
static void DeclareSolverStatus(solving *Solving, const advice *Advice) {
    const board *Board = Solving->Board;
    if (Advice->State != Advice_None && !IsSolvingFully(Solving)) {
        DeclareAdviceLine(Advice);
        return;
    }
    if (IsPlaying(Board) && IsPuzzleGame(Board->Schema))
        AddStyledElement(&Board->Gui->UI, UI_Label, (ui_settings){.Name = "From the start:"},
                         (ui_look){.Style = Style_Quiet, .FitsText = true});
    DeclareSolverLine(Board->Gui, Solving);
}

void DeclareStatusBar(editor *Editor) {
    gui *Gui = &Editor->Gui;
    ui *UI = &Gui->UI;
    const document *Document = ShownDocument(&Editor->Board);
    PushPanel(UI, "Status", (ui_look){.Dock = Dock_BottomBar});
    DeclareHint(&Editor->Tools, &Editor->Play);
    cell Cell = CellAtMouse(&Editor->Board);
    u32 Selected = CountSelected(Document, Table_Chunks) + CountSelected(Document, Table_Entities);
    if (Editor->Rebuild.IsRunning)
        AddStatus(UI, "Building…");
    if (Editor->Board.Options.ShowFrameTime)
        AddStatus(UI, ScratchFormat(Gui, "%.2f ms", Editor->FrameCost * 1000));
    if (RectContains(UI->WorkArea, UI->Mouse) && !UI->Hot.Key)
        AddStatus(UI, ScratchFormat(Gui, "(%d, %d)", Cell.X, Cell.Y));
    if (Selected)
        AddStatus(UI, ScratchFormat(Gui, "%u selected", Selected));
    r32 Percent = Document->Camera.Zoom / USUAL_ZOOM * 100;
    AddStatus(UI, ScratchFormat(Gui, Percent < 1 ? "%.1g%%" : "%.0f%%", Percent));
    DeclareSolverStatus(&Editor->Solving, &Editor->Advice);
    for (u32 Index = 0; Index < Editor->Panels.Count; Index++)
        if (Editor->Panels.Items[Index]->Type.AddToStatusBar)
            Editor->Panels.Items[Index]->Type.AddToStatusBar(Editor->Panels.Items[Index]);
    PopUIElement(UI);
}
