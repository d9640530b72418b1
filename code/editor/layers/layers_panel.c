// The Layers panel. In a level without layers it has only the chunks and the types of entity.
#include "editor/layers/layers.h"
#include "ui/input/reordering.h"
#include "ui/panels/docking.h"

#define USUAL_LIST_LINES 6
#define MOST_LINES_ALWAYS_DECLARED 100 // Scripts can reach a line that is out of view only if it is declared.
#define FOLD_WIDTH 12
#define DEEPEST_INDENT 5
#define MAX_STATUS_LABEL 24 // In bytes.
#define REORDER_COMMAND "Reorder Layer:"

static void OfferLayerMenu(layers_panel *List, const layer_line *Line) {
    gui *Gui = List->Panel.Gui;
    if (IsPlaying(List->Panel.Board) || !OpensContextMenu(Gui))
        return;
    ChooseLayerAndTool(List->Panel.Tools, Line->ID);
    AddContextSubmenu(Gui, NEW_LAYER_MENU);
    AddContextCommands(
        Gui, "Layer: Rename", "Layer: Duplicate", "Layer: Delete", "", "Layer: Raise", "Layer: Lower",
        "Layer: Group", Line->Depth ? "Layer: Out of Group" : "Layer: Into Group", "", "Layer: Solo",
        "Layer: Lock Others", "", "Layer: Select Contents", "Layer: Take Selection", "Layer: Properties");
}

static void DeclareLayerNameBox(layers_panel *List, const layer_line *Line) {
    board *Board = List->Panel.Board;
    ui *UI = &Board->Gui->UI;
    layer Layer;
    FindLayer(ShownLevel(Board), Line->ID, &Layer);
    const ui_change *Change =
        AddValueElement(UI, UI_TextBox, (ui_settings){.Name = "Layer Name"},
                        (ui_look){.WantsFocus = List->Panel.WantsFocus}, TextOf(Layer.Name));
    if (!List->Panel.WantsFocus && !IsTypingIn(UI, LastItem(&UI->Elements))) {
        List->Renamed = 0;
        Board->Gui->NeedsPass = true;
    }
    List->Panel.WantsFocus = false;
    text Name = Change ? TrimSpace(BufferText(&Change->Text)) : Literal("");
    if (!Name.Size)
        return;
    level_writer *Writer = BeginStep(Board, "Rename %s", Line->Label);
    KeepStepIf(Board,
               RequireLayerRow(Writer, Line->ID) && SetArtString(Writer, Art_Layers, Line->ID, "Name", Name));
}

static const char *DescribeLayerKind(gui *Gui, const level *Level, const layer *Layer) {
    static const char *const Kinds[] = {[Layer_Tiles] = "Tile layer",
                                        [Layer_Rules] = "Rule layer",
                                        [Layer_Image] = "Image layer",
                                        [Layer_Grid] = "Grid",
                                        [Layer_Group] = "Group",
                                        [Layer_Entities] = "Entity layer",
                                        [Layer_Chunks] = "The game's ground"};
    layer Source;
    if (Layer->Kind == Layer_Rules &&
        FindLayer(Level, Layer->Row.Source ? Layer->Row.Source : LayerID_Chunks, &Source))
        return ScratchFormat(Gui, "Rule layer that follows %.*s", Quoted(TextOf(Source.Name)));
    return (u32)Layer->Kind < ArrayCount(Kinds) ? Kinds[Layer->Kind]
                                                : "A kind of layer that this version lacks";
}

static void DeclareLayerButton(layers_panel *List, const layer_line *Line, b32 IsActive, b32 IsFaint) {
    gui *Gui = List->Panel.Gui;
    ui *UI = &Gui->UI;
    const level *Level = ShownLevel(List->Panel.Board);
    layer Layer;
    FindLayer(Level, Line->ID, &Layer);
    ui_look Look = {.Style = Style_Item,
                    .Symbol = SymbolOfLayer(Line->Kind),
                    .Shown = Line->Label,
                    .IsSelected = IsActive};
    Look.Tooltip = ScratchFormat(Gui, "%s\n%s%s", Line->Label, DescribeLayerKind(Gui, Level, &Layer),
                                 Layer.IsEditorOnly ? ", not drawn in the game" : "");
    if (Layer.Row.Opacity < 1)
        Look.Aside = ScratchFormat(Gui, "%.0f%%", 100 * fmax(Layer.Row.Opacity, 0));
    if (IsFaint && !IsActive)
        Look.Ink = UI->Theme->DimText;
    AddButton(UI, ScratchFormat(Gui, "Layer %s", Line->Label),
              ScratchFormat(Gui, "Choose Layer: #%u", Line->ID), Look);
    MakeTreeItem(UI, REORDER_COMMAND, Line->ID,
                 Line->Kind != Layer_Group ? Tree_Leaf
                 : Line->IsFolded          ? Tree_Folder
                                           : Tree_OpenFolder);
    if (IsActive && UI->Press.Target.Key == LastItem(&UI->Elements)->Key && UI->Press.Clicks == 2) {
        UI->Press = (ui_press){0};
        QueueCommand(UI, "Layer: Rename");
    }
}

static void AddFoldButton(gui *Gui, const char *Name, const char *Command, b32 IsFolded) {
    AddStyledElement(&Gui->UI, UI_Button, (ui_settings){.Name = Name, .Type = Command, .Width = FOLD_WIDTH},
                     (ui_look){.Style = Style_Quiet, .Symbol = IsFolded ? Symbol_Right : Symbol_Down});
}

// The chunks' line has the elements that it has in a level without layers, under the same names.
static void DeclareLayerLine(layers_panel *List, const layer_line *Line, u32 Number, b32 IsActive) {
    board *Board = List->Panel.Board;
    gui *Gui = Board->Gui;
    b32 IsChunks = Line->ID == LayerID_Chunks, IsGroup = Line->Kind == Layer_Group;
    b32 IsHidden = Line->IsHidden || (IsChunks && IsTypeLayerIn(&Board->HiddenLayers, CHUNK_LAYER));
    b32 IsLocked = Line->IsLocked || (IsChunks && IsTypeLayerIn(&Board->LockedLayers, CHUNK_LAYER));
    const char *Name = IsChunks ? CHUNK_LAYER : ScratchFormat(Gui, "Layer %s", Line->Label);
    u32 Indents = Minimum(Line->Depth, DEEPEST_INDENT) + (List->HasGroups && !IsGroup);
    PushPlainLine(&Gui->UI, Line->ID, Number);
    if (Indents)
        AddSpace(&Gui->UI, (r32)(Indents * (FOLD_WIDTH + Measure_Gap) - Measure_Gap));
    if (IsGroup)
        AddFoldButton(Gui, ScratchFormat(Gui, "Fold %s", Name),
                      ScratchFormat(Gui, "Fold Layer: #%u", Line->ID), Line->IsFolded);
    if (List->Renamed == Line->ID)
        DeclareLayerNameBox(List, Line);
    else
        DeclareLayerButton(List, Line, IsActive,
                           IsHidden || Line->IsInHiddenGroup || IsLeftOutBySolo(Board, Line->ID));
    if (IsChunks)
        AddStyledElement(
            &Gui->UI, UI_Button,
            (ui_settings){
                .Name = CHUNK_LAYER, .Type = "Select Layer: " CHUNK_LAYER, .Width = Measure_Control},
            (ui_look){.Style = Style_Quiet, .Symbol = Symbol_SelectAll, .Tooltip = "Select all chunks"});
    if (AddShowToggle(Gui, Name, IsHidden, Line->IsInHiddenGroup))
        ToggleLayerFlag(Board, Line, false);
    if (AddLockToggle(Gui, Name, IsLocked, Line->IsInLockedGroup))
        ToggleLayerFlag(Board, Line, true);
    PopUIElement(&Gui->UI);
    OfferLayerMenu(List, Line);
}

// A layer that has just become active comes into view, even from a closed group. Returns its line, if so.
// Until a layer is chosen, the list starts at its top.
static u32 RevealActiveLayer(layers_panel *List, u32 Active) {
    if (List->ScrolledTo == Active)
        return NO_LINE;
    List->ScrolledTo = Active;
    if (!Active)
        return 0;
    for (layer Layer = {.Group = Active}; FindLayer(ShownLevel(List->Panel.Board), Layer.Group, &Layer);)
        FoldLayerGroup(List, Layer.Group, false);
    RefreshLayerLines(List);
    for (u32 Line = 0; Line < List->Unfolded.Count; Line++)
        if (List->Lines.Items[List->Unfolded.Items[Line]].ID == Active)
            return Line;
    return NO_LINE;
}

static void DeclareTypesHeading(layers_panel *List, u32 Line) {
    ui *UI = &List->Panel.Gui->UI;
    PushPlainLine(UI, UINT32_MAX, Line);
    AddButton(UI, "Entity Types", "Fold Entity Types",
              (ui_look){.Style = Style_Item,
                        .Symbol = List->ShowsTypes ? Symbol_Down : Symbol_Right,
                        .Shown = "Entity types",
                        .Tooltip = "Hide or lock a type in all layers. This is not saved in the level.",
                        .Ink = UI->Theme->DimText});
    MakeTreeItem(UI, REORDER_COMMAND, 0, Tree_End);
    PopUIElement(UI);
}

static void DeclareLayerList(layers_panel *List) {
    board *Board = List->Panel.Board;
    ui *UI = &Board->Gui->UI;
    const enum_definition *Types = Board->Schema->Tables[Table_Entities].Type->Type.Enum;
    u32 Active = HighlightedLayer(List), Wanted = RevealActiveLayer(List, OpenDocument(Board)->ActiveLayer);
    u32 Count = List->Unfolded.Count, TypeCount = 0, Line = 0;
    for (u32 Index = 0; (!Count || List->ShowsTypes) && Index < Types->EntryCount; Index++)
        TypeCount += !IsNullEntry(&Types->Entries[Index]);
    line_range InView = PushLongList(UI, 1, Count + 1 + TypeCount, USUAL_LIST_LINES, Wanted);
    for (; Line < Count; Line++) {
        const layer_line *Layer = &List->Lines.Items[List->Unfolded.Items[Line]];
        b32 IsNeeded =
            Layer->ID == LayerID_Chunks || Layer->ID == List->Renamed || Layer->ID == UI->ItemDrag.From;
        if (IsNeeded || Count <= MOST_LINES_ALWAYS_DECLARED || (Line >= InView.First && Line < InView.End))
            DeclareLayerLine(List, Layer, Line, Layer->ID == Active);
    }
    if (Count)
        DeclareTypesHeading(List, Line++);
    else
        DeclareTypeLine(Board, CHUNK_LAYER, Line++);
    for (u32 Index = 0; TypeCount && Index < Types->EntryCount; Index++)
        if (!IsNullEntry(&Types->Entries[Index]))
            DeclareTypeLine(Board, Types->Entries[Index].Name, Line++);
    PopUIElement(UI);
}

static void AddLayerToolButton(gui *Gui, const char *Label, const char *Command) {
    const command *Known = FindCommand(&Gui->Commands, Command, NULL);
    AddCommandButton(Gui, Label, Command,
                     (ui_look){.Style = Known->IsOn ? Style_Normal : Style_Quiet,
                               .Symbol = Known->Symbol,
                               .Height = Measure_Control,
                               .IsSelected = Known->IsOn,
                               .YieldsName = true});
    LastItem(&Gui->UI.Elements)->Width = Measure_Control;
}

static void DeclareLayerButtons(layers_panel *List) {
    gui *Gui = List->Panel.Gui;
    b32 HasLayers = List->Lines.Count > 0;
    PushRow(&Gui->UI);
    AddCommandButton(
        Gui, "Add Layer", "Open New Layer Menu",
        (ui_look){
            .Symbol = Symbol_Plus, .Height = Measure_Control, .ShowsLabel = !HasLayers, .YieldsName = true});
    if (HasLayers) {
        LastItem(&Gui->UI.Elements)->Width = Measure_Control;
        AddLayerToolButton(Gui, "Duplicate Layer", "Layer: Duplicate");
        AddLayerToolButton(Gui, "Delete Layer", "Layer: Delete");
        AddSpace(&Gui->UI, 0);
        AddLayerToolButton(Gui, "Dim Others", "Layer: Dim Others");
        AddLayerToolButton(Gui, "Solo", "Layer: Solo");
        AddLayerToolButton(Gui, "Move Layer", "Layer: Move");
    }
    AddLayerToolButton(Gui, "Level Frame", "Toggle: Frame");
    PopUIElement(&Gui->UI);
}

static void DeclareLayerOpacity(board *Board, u32 ID) {
    gui *Gui = Board->Gui;
    layer Layer;
    FindLayer(ShownLevel(Board), ID, &Layer);
    ui_settings Slider = {.Name = "Layer Opacity", .ID = ID, .IsInteger = true, .Max = 100};
    const char *Percent = ScratchFormat(Gui, "%.0f", 100 * fmin(fmax(Layer.Row.Opacity, 0), 1));
    const ui_change *Change = AddValueElement(&Gui->UI, UI_Slider, Slider,
                                              (ui_look){.Shown = "Opacity", .Aside = "%"}, TextOf(Percent));
    s32 Given;
    if (!Change || !ParseIntegerBetween(BufferText(&Change->Text), 0, 100, &Given))
        return;
    AbandonStep(ShownDocument(Board)); // A drag replaces its own earlier changes.
    level_writer *Writer = BeginStep(Board, "Set Opacity");
    if (!Change->IsCancelled)
        KeepStepIf(Board, RequireLayerRow(Writer, ID) &&
                              SetArtValue(Writer, Art_Layers, ID, "Opacity", "%g", Given / 100.0));
}

static void DeclareLayers(panel *Panel) {
    layers_panel *List = (layers_panel *)Panel;
    RefreshLayerLines(List);
    DeclareLayerButtons(List);
    if (IsToolChosen(Panel->Tools, "Frame")) {
        DeclareFrameControls(Panel);
        return;
    }
    DeclareLayerList(List);
    if (!List->Lines.Count)
        return;
    AddUIElement(&Panel->Gui->UI, UI_Separator, (ui_settings){0});
    DeclareLayerOpacity(Panel->Board, HighlightedLayer(List));
}

// Three panels above each other would leave the list a few lines. So until the user arranges the panels, this
// one is a tab of the game's first panel on its side.
static void ShareGamesPlace(gui *Gui, panel_state *Own, s32 UsualPlace) {
    ForEach(const panel_state, Other, &Gui->UI.Docks.States) {
        if (Own->Place != UsualPlace || !Other->IsGames || !Other->IsDeclared || Other->Side != Own->Side)
            continue;
        Own->Place = Other->Place;
        RaisePanel(&Gui->UI, Own->Key);
        Gui->NeedsPass = true;
        return;
    }
}

// The panel opens when a level has layers, and closes again for one that has none unless the user opened it.
static void PrepareLayers(panel *Panel) {
    layers_panel *List = (layers_panel *)Panel;
    ui *UI = &Panel->Gui->UI;
    const document *Open = OpenDocument(Panel->Board);
    b32 HasLayers = HasLayerRows(Open->Level);
    s32 UsualPlace = StateOfPanel(UI, KeyOfPanel(TextOf(Panel->Type.TabOf)))->Place;
    panel_state *Own = StateOfPanel(UI, KeyOfPanel(TextOf(Panel->Type.Title)));
    if (HasLayers && !List->HadLayers && !Panel->IsShown)
        Panel->IsShown = List->OpenedItself = true;
    if (!HasLayers && List->OpenedItself && Open->Path.Size)
        Panel->IsShown = false;
    if (!Own->IsArranged && HasLayers)
        ShareGamesPlace(Panel->Gui, Own, UsualPlace);
    else if (!Own->IsArranged)
        Own->Place = UsualPlace;
    List->OpenedItself &= Panel->IsShown;
    List->HadLayers = HasLayers;
    Panel->Type.IsMain = HasLayers || IsToolChosen(Panel->Tools, "Frame");
}

static void AddLayerToStatusBar(panel *Panel) {
    layers_panel *List = (layers_panel *)Panel;
    RefreshLayerLines(List);
    const layer_line *Line = FindLayerLine(List, HighlightedLayer(List));
    if (!Line || IsPlaying(Panel->Board))
        return;
    b32 IsHidden = Line->IsHidden || Line->IsInHiddenGroup,
        IsLocked = Line->IsLocked || Line->IsInLockedGroup;
    text Label = CutAtCharacter(TextOf(Line->Label), MAX_STATUS_LABEL);
    AddButton(&Panel->Gui->UI, ScratchFormat(Panel->Gui, "Active: %s", Line->Label), "Show Panel: Layers",
              (ui_look){.Style = Style_Quiet,
                        .Symbol = IsHidden   ? Symbol_Hidden
                                  : IsLocked ? Symbol_Locked
                                             : SymbolOfLayer(Line->Kind),
                        .Shown = ScratchFormat(Panel->Gui, "%.*s", Spread(Label)),
                        .Tooltip = "The active layer",
                        .Height = Measure_Control,
                        .ShowsLabel = true,
                        .FitsText = true});
}

static void DeclareLayersPanelCommands(commands *Commands, panel *Panel) {
    layers_panel *List = (layers_panel *)Panel;
    DeclareAddLayerCommands(Commands, Panel);
    DeclareLayerCommands(Commands, List);
    DeclareTypeLayerCommands(Commands, Panel);
    DeclareFrameCommands(Commands, Panel->Tools);
    if (IsCommand(Commands, "Fold Entity Types", .InPlay = InPlay_Continues))
        List->ShowsTypes = !List->ShowsTypes;
    if (!IsCommand(Commands, "Open New Layer Menu", .Help = "Add a layer above the active one",
                   .InPlay = InPlay_Never))
        return;
    OpenContextMenu(Panel->Gui);
    ForEach(const command, Command, &Commands->List)
        if (DoStringsMatch(Command->Submenu, NEW_LAYER_MENU))
            AddContextCommand(Panel->Gui, Command->Name);
}

static void StartLayersPanel(panel *Panel) {
    layers_panel *List = (layers_panel *)Panel;
    RememberFlag(&Panel->Gui->Workspace, Literal("layers-opened-itself"), &List->OpenedItself);
    RememberFlag(&Panel->Gui->Workspace, Literal("show-entity-types"), &List->ShowsTypes);
}

static void SyncLayersPanel(snapshot *Snapshot, panel *Panel) {
    layers_panel *List = (layers_panel *)Panel;
    SyncItems(Snapshot, List->Folded);
    SyncValue(Snapshot, List->Renamed);
    SyncValue(Snapshot, List->ScrolledTo);
    SyncValue(Snapshot, List->HadLayers);
}

static void FreeLayersPanel(panel *Panel) {
    layers_panel *List = (layers_panel *)Panel;
    FreeItems(&List->Folded);
    FreeItems(&List->Lines);
    FreeItems(&List->Unfolded);
    FreeArena(&List->Labels);
}

panel_type DescribeLayersPanel(void) {
    return (panel_type){"Layers",
                        Dock_Right,
                        DeclareLayers,
                        LIST_PANEL_LINES,
                        .TabOf = "Entities",
                        .IsOptional = true,
                        .Keys = "ctrl+l",
                        .Prepare = PrepareLayers,
                        .DeclareCommands = DeclareLayersPanelCommands,
                        .AddToStatusBar = AddLayerToStatusBar,
                        .PaintOnBoard = PaintLevelFrame,
                        .Size = sizeof(layers_panel),
                        .Start = StartLayersPanel,
                        .Sync = SyncLayersPanel,
                        .Free = FreeLayersPanel,
                        .Symbol = Symbol_Layers};
}
