// The Rule panel, which is there while a rule, a group of rules or a value group is chosen.
#include "editor/inspector/row_members.h"
#include "editor/rules/rules.h"

static u32 FindChosenRow(board *Board, shown_rules *Shown) {
    return Board->RuleFocus.ID && FindShownRules(Board, Shown) ? ChosenIn(Shown, Board->RuleFocus.Table) : 0;
}

static b32 HasChosenRow(const panel *Panel) {
    return FindChosenRow(Panel->Board, &(shown_rules){0}) != 0;
}

static void DeclareChosenMembers(panel *Panel, const shown_rules *Shown, const char *Members) {
    rule_focus Focus = Panel->Board->RuleFocus;
    DeclareRowMembers(Panel, DocumentOfTileset(Panel->Board, Shown->Tileset),
                      ArtTable(Shown->Level->Schema, Focus.Table), &(u64){Focus.ID}, 1, Members);
}

static const struct {
    const char *Name, *Shown, *Help, *Members;
    b32 ShowsUse; // Its button is marked if a member is not at its default.
} RuleSections[] = {
    {"Placement", "Place", "Where the tiles go, and their opacity",
     "Pivot Offset JitterMin JitterMax Opacity", true},
    {"Repetition", "Repeat", "Fire only in every so many columns and rows", "Modulo Phase Checker", true},
    {"Noise", "Noise", "Fire only in patches", "NoiseScale NoiseOctaves NoiseSeed", true},
    {"As Text", "Text", "The pattern and the tiles as text", "Pattern Choices", false},
};

static b32 DoesRuleUse(const shown_rules *Shown, u32 Rule, const char *Members) {
    const level *Data = Shown->Tileset->Data;
    table_id Table = ArtTable(Data->Schema, Art_Rules);
    for (text Rest = TextOf(Members), Name = TakeWord(&Rest); Name.Size; Name = TakeWord(&Rest))
        if (!IsDefault(Data, Table, FindMember(LayoutOf(Data, Table), Name), FindRow(Data, Table, Rule)))
            return true;
    return false;
}

// Buttons side by side open and close the sections, which saves the height of their headings.
static void DeclareRuleSections(rule_panel *Panel, const shown_rules *Shown, u32 Rule) {
    gui *Gui = Shown->Gui;
    u32 InRow = InnerWidthOfPanel(&Gui->UI) < 240 ? 2 : ArrayCount(RuleSections);
    for (u32 Index = 0; Index < ArrayCount(RuleSections); Index++) {
        if (Index % InRow == 0)
            PushRow(&Gui->UI);
        b32 IsUsed = RuleSections[Index].ShowsUse && DoesRuleUse(Shown, Rule, RuleSections[Index].Members);
        AddButton(&Gui->UI, RuleSections[Index].Name, ScratchFormat(Gui, "Rule Section: %u", Index),
                  (ui_look){.Shown = ScratchFormat(Gui, "%s%s", RuleSections[Index].Shown, IsUsed ? "•" : ""),
                            .Tooltip = ScratchFormat(Gui, "%s%s", RuleSections[Index].Help,
                                                     IsUsed ? "\nThis rule uses it." : ""),
                            .Height = Measure_Control,
                            .IsSelected = Panel->OpenSections >> Index & 1});
        if ((Index + 1) % InRow == 0)
            PopUIElement(&Gui->UI);
    }
    for (u32 Index = 0; Index < ArrayCount(RuleSections); Index++)
        if (Panel->OpenSections >> Index & 1)
            DeclareChosenMembers(&Panel->Panel, Shown, RuleSections[Index].Members);
}

static void DeclareRulePage(rule_panel *Panel, const shown_rules *Shown, u32 Rule) {
    panel *Base = &Panel->Panel;
    DeclarePatternGrid(Panel, Shown, Rule);
    DeclareRuleTiles(Panel, Shown, Rule);
    const char *Fault = FaultOfRule(Shown, Rule);
    if (Fault)
        AddLabel(&Base->Gui->UI, Fault, Style_Bad);
    DeclareChosenMembers(Base, Shown, "Chance Stops");
    DeclareOutside(Shown, Rule);
    DeclareRuleSections(Panel, Shown, Rule);
}

static void DeclareRuleHeading(const shown_rules *Shown, art_table Table, u32 ID) {
    gui *Gui = Shown->Gui;
    const level *Data = Shown->Tileset->Data;
    const char *Title = Table == Art_RuleGroups ? "Group of rules" : "Value group";
    if (Table == Art_Rules) {
        u32 Group = FindRule(Data, ID)->Group;
        Title = FindRuleGroup(Data, Group)
                    ? ScratchFormat(Gui, "In %s", NameRuleRow(Shown, Art_RuleGroups, Group))
                    : "In no group";
    }
    PushRow(&Gui->UI);
    AddLabel(&Gui->UI, Title, Style_Quiet);
    AddCommandButton(Gui, Table == Art_Rules ? "Duplicate Rule" : "Duplicate Group", "Duplicate Rule",
                     (ui_look){Style_Quiet, .Symbol = Symbol_Duplicate, .Height = Measure_Control});
    AddCommandButton(Gui, Table == Art_Rules ? "Delete Rule" : "Delete Group", "Delete Rule",
                     (ui_look){Style_Quiet, .Symbol = Symbol_Delete, .Height = Measure_Control});
    PopUIElement(&Gui->UI);
}

static void DeclareRulePanel(panel *Base) {
    rule_panel *Panel = (rule_panel *)Base;
    art_table Table = Base->Board->RuleFocus.Table;
    shown_rules Shown;
    u32 ID = FindChosenRow(Base->Board, &Shown);
    if (!ID)
        return;
    DeclareRuleHeading(&Shown, Table, ID);
    if (Table == Art_Rules)
        DeclareRulePage(Panel, &Shown, ID);
    if (Table == Art_ValueGroups)
        DeclareValueGroup(&Shown, ID);
    if (Table != Art_Rules)
        DeclareChosenMembers(Base, &Shown,
                             Table == Art_RuleGroups ? "Name IsOptional Biomes NeedsAllBiomes RuleSet"
                                                     : "Values");
    Panel->LastRule = ID;
}

static void DeclareRulePanelCommands(commands *Commands, panel *Base) {
    shown_rules Shown;
    s32 Size, Section;
    if (!FindChosenRow(Base->Board, &Shown))
        return;
    u32 Rule = ChosenIn(&Shown, Art_Rules);
    if (IsCommand(Commands, "Close Rule", .InPlay = InPlay_Continues))
        ChooseInRules(Base->Board, Art_Rules, 0);
    if (IsCommandWithArgument(Commands, "Pattern Size", .InPlay = InPlay_Continues, .IsDisabled = !Rule) &&
        ParseIntegerBetween(Commands->Argument, 1, MAX_PATTERN_SIZE, &Size))
        ResizePattern(&Shown, Rule, (u32)Size | 1);
    if (IsCommandWithArgument(Commands, "Rule Section", .InPlay = InPlay_Continues) &&
        ParseIntegerBetween(Commands->Argument, 0, ArrayCount(RuleSections) - 1, &Section))
        ((rule_panel *)Base)->OpenSections ^= 1U << Section;
    if (IsCommandWithArgument(Commands, "Pattern Value", .InPlay = InPlay_Continues, .IsDisabled = !Rule))
        ChoosePatternWord((rule_panel *)Base, &Shown, TrimSpace(Commands->Argument));
    if (IsCommandWithArgument(Commands, "Rule Choice", .InPlay = InPlay_Continues, .IsDisabled = !Rule))
        ChangeRuleChoice(&Shown, Rule, Commands->Argument);
}

static void PaintRuleCanvas(panel *Base, const ui_element *Canvas) {
    shown_rules Shown;
    if (!FindChosenRow(Base->Board, &Shown) || !ChosenIn(&Shown, Art_Rules))
        return;
    if (Canvas->Icon >> 32 == RuleCanvas_Pattern || Canvas->Icon >> 32 == RuleCanvas_Word)
        PaintPatternCanvas((rule_panel *)Base, &Shown, Canvas);
    else
        PaintRuleTiles((rule_panel *)Base, &Shown, Canvas);
}

static void SyncRulePanel(snapshot *Snapshot, panel *Base) {
    rule_panel *Rule = (rule_panel *)Base;
    SyncText(Snapshot, Rule->Word);
    SyncValue(Snapshot, Rule->Stroke);
    SyncValue(Snapshot, Rule->TakesStamps);
    SyncValue(Snapshot, Rule->LastRule);
    SyncValue(Snapshot, Rule->OpenSections);
    SyncSheetView(Snapshot, "Rule's sheet", &Rule->Sheet);
}

static void FreeRulePanel(panel *Base) {
    FreeBuffer(&((rule_panel *)Base)->Word);
    FreeSheetView(&((rule_panel *)Base)->Sheet);
}

panel_type DescribeRulePanel(void) {
    return (panel_type){"Rule",
                        Dock_Left,
                        DeclareRulePanel,
                        .Symbol = Symbol_RuleLayer,
                        .IsMain = true,
                        .TabOf = "Palette",
                        .IsWanted = HasChosenRow,
                        .CloseCommand = "Close Rule",
                        .DeclareCommands = DeclareRulePanelCommands,
                        .PaintCanvas = PaintRuleCanvas,
                        .Size = sizeof(rule_panel),
                        .Sync = SyncRulePanel,
                        .Free = FreeRulePanel};
}
