// The Rules panel, which a level has while it has a rule layer.
#include "editor/board/active_layer.h"
#include "editor/rules/rules.h"
#include "ui/panels/docking.h"

static b32 HasRuleLayer(const panel *Panel) {
    return FindShownRules(Panel->Board, &(shown_rules){0});
}

// Choosing a rule layer brings the panel to the front, and choosing another gives way to the inspector again.
static void PrepareRulesPanel(panel *Base) {
    rules_panel *Panel = (rules_panel *)Base;
    u32 Active = OpenDocument(Base->Board)->ActiveLayer;
    shown_rules Shown;
    b32 IsShown = FindShownRules(Base->Board, &Shown);
    if (IsShown && Shown.Layer.ID == Active && Active != Panel->LastActiveLayer) {
        Base->Board->RuleFocus.Layer = Active;
        OpenPanel(Base->Gui, "Rules");
    } else if (IsShown && Active != Panel->LastActiveLayer && IsPanelInFront(Base->Gui, "Rules")) {
        RaisePanel(&Base->Gui->UI, KeyOfPanel(Literal("Inspector")));
    }
    // Otherwise it would come to the front when a level with rules is opened, as a new panel does.
    StateOfPanel(&Base->Gui->UI, KeyOfEditorsPanel("Rules"))->IsDeclared |= IsShown;
    Panel->LastActiveLayer = Active;
    Panel->Hovered = (rule_line){0};
    Panel->IsFinding &= IsShown && !IsPlaying(Base->Board);
}

// A level with several rule layers gets a list of them.
static void DeclareRuleLayerChoice(rules_panel *Panel, const shown_rules *Shown) {
    const char *Names[MAX_LISTED];
    u32 IDs[MAX_LISTED], Count = 0, Chosen = 0;
    layer_list *Layers = &Panel->Marks.Layers;
    ListLayers(Shown->Level, Layers);
    for (u32 Index = Layers->Count; Index-- && Count < MAX_LISTED;) {
        if (Layers->Items[Index].Kind != Layer_Rules)
            continue;
        Chosen = Layers->Items[Index].ID == Shown->Layer.ID ? Count : Chosen;
        IDs[Count] = Layers->Items[Index].ID;
        Names[Count++] = Layers->Items[Index].Name;
    }
    ui_settings List = {
        .Name = "Rule Layer", .ValueLinkedToPtr = &Chosen, .Options = Names, .OptionCount = Count};
    if (Count > 1 && AddStyledElement(&Shown->Gui->UI, UI_DropDown, List, (ui_look){.Shown = "Layer"}))
        ChooseLayer(Shown->Board, IDs[Chosen]);
}

static void DeclareRulesToolbar(gui *Gui) {
    static const char *const Buttons[] = {"Add Rule", "Add Rule Group", "Add Value Group", "Rule Assistant",
                                          NULL,       "Find Rule",      "New Seed"};
    PushRow(&Gui->UI);
    for (u32 Index = 0; Index < ArrayCount(Buttons); Index++) {
        const command *Command = Buttons[Index] ? FindCommand(&Gui->Commands, Buttons[Index], NULL) : NULL;
        if (Command)
            AddCommandButton(Gui, Command->Name, Command->Name,
                             (ui_look){Style_Quiet, .Symbol = Command->Symbol, .Height = Measure_Control,
                                       .IsSelected = Command->IsOn});
        else
            AddSpace(&Gui->UI, 0);
    }
    PopUIElement(&Gui->UI);
}

static void DeclareRulesPanel(panel *Base) {
    rules_panel *Panel = (rules_panel *)Base;
    gui *Gui = Base->Gui;
    shown_rules Shown;
    FindShownRules(Base->Board, &Shown);
    DeclareRuleLayerChoice(Panel, &Shown);
    if (!Shown.Tileset) {
        AddLabel(&Gui->UI,
                 "Rules are kept in a tileset. Drop an image on the window to make one, and choose it "
                 "among this layer's properties.",
                 Style_Quiet);
        return;
    }
    DeclareRulesToolbar(Gui);
    const char *Fault = FaultOfRule(&Shown, 0);
    if (Fault || Shown.Tileset->Problem.Text[0])
        AddLabel(&Gui->UI,
                 Fault ? ScratchFormat(Gui, "%s: %s", Shown.Layer.Name, Fault) : Shown.Tileset->Problem.Text,
                 Style_Bad);
    if (!Shown.IsEditable)
        return;
    DeclareRuleLines(Panel, &Shown);
    if (Panel->Rules.Count || Shown.Tileset->Problem.Text[0])
        return;
    AddLabel(&Gui->UI,
             ScratchFormat(Gui, "Rules choose this layer's tiles while you paint %s. There are none yet.",
                           Shown.Source.Layer.Name),
             Style_Quiet);
    AddButton(&Gui->UI, "Make Rules from the Sheet…", "Rule Assistant", (ui_look){.Style = Style_Primary});
}

static void DeclareAssistantDialog(panel *Base) {
    shown_rules Shown;
    if (Base->Gui->Dialog.Kind != Dialog_RuleAssistant)
        return;
    if (FindShownRules(Base->Board, &Shown) && Shown.IsEditable)
        DeclareRuleAssistant(&((rules_panel *)Base)->Assistant, &Shown);
    else
        CloseDialog(Base->Gui);
}

static void PaintRulesCanvas(panel *Base, const ui_element *Canvas) {
    rules_panel *Panel = (rules_panel *)Base;
    shown_rules Shown;
    if (!FindShownRules(Base->Board, &Shown) || !Shown.IsEditable)
        return;
    if (Canvas->Icon >> 32 == RuleCanvas_Line)
        PaintRuleLine(Panel, &Shown, Canvas);
    else
        PaintRuleAssistant(&Panel->Assistant, &Shown, Canvas);
}

static void PaintRulesOnBoard(panel *Base, board_view View) {
    rules_panel *Panel = (rules_panel *)Base;
    board *Board = Base->Board;
    shown_rules Shown;
    rule_line Line = Panel->Hovered;
    (void)View; // The layer has a view of its own.
    if (IsPlaying(Board) || !FindShownRules(Board, &Shown) || !Shown.IsEditable)
        return;
    if (Panel->IsFinding && IsMouseOnBoard(Board)) {
        u32 Layer = 0, Rule = FindRuleAtMouse(Board, &Panel->Marks, 0, &Layer);
        Line = (rule_line){Art_Rules, .ID = Rule};
        if (Rule)
            FindLayer(Shown.Level, Layer, &Shown.Layer);
    } else if (!Line.ID && IsPanelInFront(Base->Gui, "Rule")) {
        Line = (rule_line){Art_Rules, .ID = ChosenIn(&Shown, Art_Rules)};
    }
    PaintRuleMarks(&Shown, &Panel->Marks, Line.Table, Line.ID);
}

static const char *FindRuleCommandAtMouse(const panel *Base) {
    return ((const rules_panel *)Base)->IsFinding ? "Find Rule At Pointer" : NULL;
}

static b32 HandleRulesKey(panel *Base, key_chord Chord) {
    rules_panel *Panel = (rules_panel *)Base;
    b32 Ends = Panel->IsFinding && Chord.Key == Key_Escape;
    Panel->IsFinding &= !Ends;
    return Ends;
}

static void AddFindingHint(panel *Base) {
    if (((rules_panel *)Base)->IsFinding)
        AddStyledElement(&Base->Gui->UI, UI_Label, (ui_settings){.Name = "Click a tile to find its rule"},
                         (ui_look){.FitsText = true, .Ink = Base->Gui->UI.Theme->AccentText});
}

static void SyncRulesPanel(snapshot *Snapshot, panel *Base) {
    rules_panel *Rules = (rules_panel *)Base;
    SyncItems(Snapshot, Rules->Collapsed);
    SyncValue(Snapshot, Rules->LastActiveLayer);
    SyncValue(Snapshot, Rules->Revealed);
    SyncValue(Snapshot, Rules->IsFinding);
    SyncValue(Snapshot, Rules->Assistant.Layout);
    SyncValue(Snapshot, Rules->Assistant.FirstTile);
    SyncValue(Snapshot, Rules->Assistant.FirstTileBefore);
    SyncValue(Snapshot, Rules->Assistant.IsSpaced);
    SyncText(Snapshot, Rules->Assistant.Word);
    SyncSheetView(Snapshot, "Assistant's sheet", &Rules->Assistant.Sheet);
}

static void FreeRulesPanel(panel *Base) {
    rules_panel *Panel = (rules_panel *)Base;
    FreeItems(&Panel->Collapsed);
    FreeItems(&Panel->Rules);
    FreeItems(&Panel->Lines);
    FreeItems(&Panel->Marks.Tiles);
    FreeItems(&Panel->Marks.Cells);
    FreeItems(&Panel->Marks.Layers);
    FreeKeys(&Panel->Marks.Covered);
    FreeKeys(&Panel->Marks.Fired);
    FreeBuffer(&Panel->Assistant.Word);
    FreeSheetView(&Panel->Assistant.Sheet);
}

panel_type DescribeRulesPanel(void) {
    return (panel_type){"Rules",
                        Dock_Right,
                        DeclareRulesPanel,
                        .Symbol = Symbol_RuleLayer,
                        .IsMain = true,
                        .TabOf = "Inspector",
                        .Help = "The rules that choose the tiles of a rule layer",
                        .DialogTitle = ASSISTANT_TITLE,
                        .IsWanted = HasRuleLayer,
                        .Prepare = PrepareRulesPanel,
                        .DeclareCommands = DeclareRuleCommands,
                        .DeclareDialog = DeclareAssistantDialog,
                        .AddToStatusBar = AddFindingHint,
                        .PaintOnBoard = PaintRulesOnBoard,
                        .PaintCanvas = PaintRulesCanvas,
                        .FindCommandAtMouse = FindRuleCommandAtMouse,
                        .HandleKey = HandleRulesKey,
                        .Size = sizeof(rules_panel),
                        .Sync = SyncRulesPanel,
                        .Free = FreeRulesPanel};
}
