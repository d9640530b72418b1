#include "editor/editor.h"
#include "ui/input/menus.h"

// The order in which the elements of a bar leave it when it is too full, from the last to the first.
enum { Stays, Leaves_Last, Leaves_Late, Leaves_Early, Leaves_First };

static const char *const Menus[] = {"File", "Edit", "View", "Game", "Help"};

// Applies to the elements that were added since the tree had First of them.
static void LetGiveWay(ui *UI, u32 First, u8 Order) {
    for (u32 Index = First; Index < UI->Elements.Count; Index++)
        UI->Elements.Items[Index].GivesWay = Order;
}

static void AddBarSeparator(ui *UI, u8 Order) {
    AddStyledElement(UI, UI_Separator, (ui_settings){0}, (ui_look){.GivesWay = Order});
}

// It shows the command's icon, or its label if it has none.
static void AddBarButton(gui *Gui, const char *Label, const char *Command, u8 Order, b32 IsSelected) {
    const command *Known = FindCommand(&Gui->Commands, Command, NULL);
    ui_symbol Symbol = Known->Symbol;
    AddCommandButton(Gui, Label, Command,
                     (ui_look){.Style = IsSelected ? Style_Normal : Style_Quiet,
                               .Symbol = Symbol,
                               .Aside = ShortcutOf(Gui, Command),
                               .Height = Measure_Button,
                               .GivesWay = Order,
                               .IsSelected = IsSelected,
                               .YieldsName = Order == Leaves_First || !IsReservedCommand(Known),
                               .FitsText = !Symbol});
}

static void DeclareToolButtons(toolbox *Tools) {
    b32 StartsGroup = false;
    ForEach(const tool, Tool, &Tools->List) {
        StartsGroup |= Tool->StartsGroup;
        if (!IsToolAvailable(Tools, Tool))
            continue;
        if (StartsGroup)
            AddBarSeparator(&Tools->Gui->UI, Leaves_Late);
        StartsGroup = false;
        AddBarButton(Tools->Gui, Tool->Name, ScratchFormat(Tools->Gui, "Tool: %s", Tool->Name), Leaves_Late,
                     Tool == CurrentTool(Tools) && !IsPlaying(Tools->Board));
    }
}

// While a view of the world is shown, these take the place of the tools.
static void DeclareViewTabs(const world_views *Views) {
    static const char *const Names[] = {"Level", "Campaign", "Map"};
    static const ui_symbol Symbols[] = {Symbol_Left, Symbol_Grid, Symbol_World};
    for (world_view View = View_Level; View <= View_Map; View++) {
        const char *Name = Names[View], *Command = ScratchFormat(Views->Gui, "View: %s", Name);
        AddCommandButton(Views->Gui, ScratchFormat(Views->Gui, "%s View", Name), Command,
                         (ui_look){View == Views->Shown ? Style_Normal : Style_Quiet, .Symbol = Symbols[View],
                                   .Shown = Name, .Height = Measure_Button,
                                   .IsSelected = View == Views->Shown, .ShowsLabel = true, .FitsText = true});
    }
}

static void DeclarePlayButtons(const board *Board, const solving *Solving) {
    gui *Gui = Board->Gui;
    b32 IsOn = IsPlaying(Board), HasRoom = !IsWindowNarrow(&Gui->UI);
    ui_look Look = {.Height = Measure_Button, .FitsText = HasRoom, .ShowsLabel = HasRoom};
    if (IsPuzzleGame(Board->Schema)) {
        ui_look Solve = Look;
        Solve.Symbol = IsSolvingFully(Solving) ? Symbol_Cross : Symbol_Solve;
        Solve.Aside = ShortcutOf(Gui, "Solver: Solve");
        Solve.GivesWay = Leaves_Early;
        AddCommandButton(Gui, IsSolvingFully(Solving) ? "Give Up" : "Solve", "Solver: Solve", Solve);
    }
    if (IsPlayableGame(Board->Schema)) {
        Look.Symbol = IsOn ? Symbol_Stop : Symbol_Play;
        Look.IsSelected = IsOn;
        AddCommandButton(Gui, IsOn ? "Stop" : "Play", "Play: Switch", Look);
    }
}

static void DeclareOpenMenu(editor *Editor) {
    ui *UI = &Editor->Gui.UI;
    for (u32 Index = 0; Index < ArrayCount(Menus); Index++) {
        if (!IsMenuOpen(UI, Menus[Index]))
            continue;
        PushPanel(UI, Menus[Index], (ui_look){.Dock = Dock_Popup});
        AddMenuItems(&Editor->Gui, Menus[Index]);
        if (DoStringsMatch(Menus[Index], "File"))
            AddRecentLevels(&Editor->Files);
        PopUIElement(UI);
    }
}

void DeclareTopBar(editor *Editor) {
    gui *Gui = &Editor->Gui;
    ui *UI = &Gui->UI;
    PushPanel(UI, "Tools", (ui_look){.Dock = Dock_TopBar});
    for (u32 Index = 0; Index < ArrayCount(Menus); Index++)
        AddButton(UI, Menus[Index], NULL,
                  (ui_look){.Style = Style_Menu, .GivesWay = Leaves_Last, .FitsText = true});
    AddBarSeparator(UI, Leaves_Early);
    AddBarButton(Gui, "Save Level", "Save Level", Leaves_First, false);
    AddBarButton(Gui, "Undo", "Undo", Leaves_Early, false);
    AddBarButton(Gui, "Redo", "Redo", Leaves_Early, false);
    if (!IsViewShown(&Editor->Views)) {
        AddBarSeparator(UI, Leaves_First);
        AddBarButton(Gui, "Campaign View", "View: Campaign", Leaves_First, false);
        AddBarButton(Gui, "Map View", "View: Map", Leaves_First, false);
    }
    AddSpace(UI, 0);
    if (IsViewShown(&Editor->Views))
        DeclareViewTabs(&Editor->Views);
    else
        DeclareToolButtons(&Editor->Tools);
    AddSpace(UI, 0);
    AddBarButton(Gui, "Zoom Out", "Zoom Out", Leaves_First, false);
    AddBarButton(Gui, "Zoom In", "Zoom In", Leaves_First, false);
    AddBarButton(Gui, "Fit Level", "Fit Level", Leaves_First, false);
    AddMoreButton(UI);
    AddBarSeparator(UI, Leaves_Early);
    DeclarePlayButtons(&Editor->Board, &Editor->Solving);
    PopUIElement(UI);
    DeclareOpenMenu(Editor);
}

static void AddStatus(ui *UI, const char *Text, u8 Order) {
    u32 First = UI->Elements.Count;
    AddSpace(UI, 8);
    AddStyledElement(UI, UI_Label, (ui_settings){.Name = Text},
                     (ui_look){.Style = Style_Quiet, .FitsText = true});
    LetGiveWay(UI, First, Order);
}

// A journal that fails takes the hint's place for as long as it does.
static void DeclareHint(const world_views *Views, const play_mode *Play) {
    toolbox *Tools = Views->Tools;
    const char *ViewHint = HintOfView(Views);
    ui *UI = &Tools->Gui->UI;
    const tool *Tool = CurrentTool(Tools);
    if (Tool->UsesBrushSize && !IsViewShown(Views)) {
        AddStyledElement(UI, UI_Label, (ui_settings){.Name = "Size"},
                         (ui_look){.Style = Style_Quiet, .FitsText = true});
        ui_settings Slider = {.Name = "Brush Size",
                              .IsInteger = true,
                              .Min = 1,
                              .Max = MAX_BRUSH_SIZE,
                              .Width = IsWindowNarrow(UI) ? 72.0F : 120.0F};
        Slider.ValueLinkedToPtr = &Tools->BrushSize;
        AddUIElement(UI, UI_Slider, Slider);
        AddSpace(UI, 8);
    }
    const problem *Failure = FindJournalFailure(Tools->Board->Documents);
    if (Failure)
        AddLabel(UI, ScratchFormat(Tools->Gui, JOURNAL_WARNING ". %s", Failure->Text), Style_Bad);
    else if (ViewHint)
        AddLabel(UI, ViewHint, Style_Quiet);
    else if (Play->IsChoosingStart)
        AddLabel(UI, "Click where play should start · Esc cancels", Style_Normal);
    else if (IsPlaying(Tools->Board) && IsToolChosen(Tools, "Select"))
        AddLabel(UI, PlayHint(Play), Style_Quiet);
    else
        AddLabel(UI, Tool->GetHint ? Tool->GetHint(Tools) : Tool->Hint, Style_Quiet);
    LastItem(&UI->Elements)->Tooltip = LastItem(&UI->Elements)->Name.Data; // For what does not fit.
}

// During play, what the solver says of the level must not pass for the present state.
static void DeclareSolverStatus(solving *Solving, const advice *Advice) {
    const board *Board = Solving->Board;
    ui *UI = &Board->Gui->UI;
    u32 First = UI->Elements.Count;
    if (Advice->State != Advice_None && !IsSolvingFully(Solving)) {
        DeclareAdviceLine(Advice);
    } else {
        if (IsPlaying(Board) && IsPuzzleGame(Board->Schema))
            AddStyledElement(UI, UI_Label, (ui_settings){.Name = "From the start:"},
                             (ui_look){.Style = Style_Quiet, .FitsText = true});
        DeclareSolverLine(Board->Gui, Solving);
    }
    // The verdict stays, and the buttons after it may go into the More menu.
    for (ui_element *Element = UI->Elements.Items + First; Element <= LastItem(&UI->Elements); Element++)
        if (Element->Type == UI_Button && Element->Key != Solving->LineKey)
            Element->GivesWay = Leaves_Late;
}

// On a tile layer or a grid, the cell is that layer's. A tile layer's also has its tile named.
static const char *DescribeCellAtMouse(const board *Board) {
    gui *Gui = Board->Gui;
    layer Layer = PaintedLayer(Board);
    b32 HasOwnCells = Layer.Kind == Layer_Tiles || Layer.Kind == Layer_Grid;
    cell Cell = HasOwnCells ? LayerCellAtMouse(Board, &Layer) : CellAtMouse(Board);
    tabula_tile Tile = TileAt(ShownLevel(Board), &Layer, Cell);
    if (!Tile)
        return ScratchFormat(Gui, "(%d, %d)", Cell.X, Cell.Y);
    const tileset *Tileset = TilesetOf(ShownLevel(Board), TABULA_TILESET_OF(Tile));
    text Name = Tileset ? NameOfTileset(Tileset) : Literal("unknown");
    return ScratchFormat(Gui, "%.*s %s · (%d, %d)", Quoted(Name), DescribeTile(Gui, Tileset, Tile), Cell.X,
                         Cell.Y);
}

static void DeclareBoardStatus(editor *Editor) {
    gui *Gui = &Editor->Gui;
    ui *UI = &Gui->UI;
    const document *Document = ShownDocument(&Editor->Board);
    u32 Selected = CountSelectedCells(Document) + CountSelected(Document, Table_Entities);
    if (RectContains(UI->WorkArea, UI->Mouse) && !UI->Hot.Key && !UI->PopupOwner &&
        Gui->Dialog.Kind == Dialog_None)
        AddStatus(UI, DescribeCellAtMouse(&Editor->Board), Leaves_Early);
    if (Selected)
        AddStatus(UI, ScratchFormat(Gui, "%u selected", Selected), Leaves_Early);
    r32 Percent = Document->Camera.Zoom / USUAL_ZOOM * 100;
    AddStatus(UI, ScratchFormat(Gui, Percent < 1 ? "%.1g%%" : "%.0f%%", Percent), Leaves_First);
    AddSpace(UI, 4);
    DeclareSolverStatus(&Editor->Solving, &Editor->Advice);
}

void DeclareStatusBar(editor *Editor) {
    gui *Gui = &Editor->Gui;
    ui *UI = &Gui->UI;
    PushPanel(UI, "Status", (ui_look){.Dock = Dock_BottomBar});
    DeclareHint(&Editor->Views, &Editor->Play);
    if (Editor->Rebuild.IsRunning)
        AddStatus(UI, "Building…", Leaves_Last);
    if (Editor->Board.Options.ShowFrameTime)
        AddStatus(UI, ScratchFormat(Gui, "%.2f ms", Editor->FrameCost * 1000), Leaves_Last);
    if (IsViewShown(&Editor->Views))
        AddStatus(UI, SummariseView(&Editor->Views), Leaves_Last);
    else
        DeclareBoardStatus(Editor);
    AddMoreButton(UI);
    for (u32 Index = 0; Index < Editor->Panels.Count; Index++)
        if (Editor->Panels.Items[Index]->Type.AddToStatusBar)
            Editor->Panels.Items[Index]->Type.AddToStatusBar(Editor->Panels.Items[Index]);
    PopUIElement(UI);
}
