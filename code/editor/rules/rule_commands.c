// The commands of the Rules panel. Those without an argument are for what is chosen in it.
#include "editor/board/active_layer.h"
#include "editor/rules/rules.h"

static u32 TakeRuleNumber(text *Rest) {
    integer Number;
    text Word = TakeWord(Rest);
    Word = TextFrom(Word, StartsWith(Word, Literal("#")) ? 1 : 0);
    return ParseInteger(Word, &Number, NULL) == Number_Ok && Number.Magnitude <= UINT32_MAX
               ? (u32)Number.Magnitude
               : 0;
}

static listed_rule RuleOfLine(rule_line Line) {
    return (listed_rule){Line.Group, .Rule = Line.Table == Art_Rules ? Line.ID : 0};
}

// The argument is two lines' numbers, from 1, with "before", "after" or "into" between them.
static void MoveRuleLine(rules_panel *Panel, const shown_rules *Shown, text Argument) {
    u32 From = TakeRuleNumber(&Argument) - 1;
    text Side = TakeWord(&Argument);
    u32 To = TakeRuleNumber(&Argument) - 1;
    b32 IsBefore = TextsMatch(Side, Literal("before"));
    ListRuleLines(Panel, Shown);
    const rule_line *Lines = Panel->Lines.Items;
    if (Maximum(From, To) >= Panel->Lines.Count || !Lines[From].ID || Lines[From].Table == Art_ValueGroups ||
        Lines[To].Table == Art_ValueGroups)
        return;
    if (Lines[From].Table == Art_RuleGroups) // It cannot go inside another group, so it passes that one.
        IsBefore =
            Lines[To].Table == Art_RuleGroups && !TextsMatch(Side, Literal("into")) ? IsBefore : To < From;
    else if (Lines[To].Table == Art_RuleGroups && IsBefore && To) // That is the end of the group above.
        IsBefore = (To--, false);
    MoveInRules(Shown, RuleOfLine(Lines[From]), RuleOfLine(Lines[To]), !IsBefore);
}

// A rule at the end of its group steps into the next one.
static void StepRule(rules_panel *Panel, const shown_rules *Shown, b32 IsDown) {
    u32 Rule = ChosenIn(Shown, Art_Rules), Group = ChosenIn(Shown, Art_RuleGroups);
    ListRules(Shown->Tileset->Data, RuleSetOf(Shown), &Panel->Rules);
    const listed_rule *List = Panel->Rules.Items;
    u32 From = 0, Step = IsDown ? 1 : UINT32_MAX;
    while (List[From].Rule != Rule || (!Rule && List[From].Group != Group))
        From++;
    u32 To = From + Step;
    while (To < Panel->Rules.Count && List[To].Group == List[From].Group && !(Rule && List[To].Rule))
        To += Step;
    if (To < Panel->Rules.Count)
        MoveInRules(Shown, List[From], List[To],
                    Rule && List[To].Group != List[From].Group ? !IsDown : IsDown);
}

static void ChooseRuleAtMouse(rules_panel *Panel, const shown_rules *Shown) {
    board *Board = Shown->Board;
    u32 Layer = 0, Rule = FindRuleAtMouse(Board, &Panel->Marks, ChosenIn(Shown, Art_Rules), &Layer);
    Panel->IsFinding = false;
    if (!Rule) {
        ShowNotice(Board->Gui, "No rule has put a tile there.");
        return;
    }
    if (Layer != Shown->Layer.ID)
        ChooseLayer(Board, Layer);
    OpenPanel(Board->Gui, "Rules");
    ChooseInRules(Board, Art_Rules, Rule);
}

static void ChooseNewSeed(const shown_rules *Shown) {
    level_writer *Writer = BeginStep(Shown->Board, "New seed");
    u32 Seed =
        ((u32)Shown->Layer.Row.Seed % 9999999 + 1 + (u32)(NextRandom(&Writer->Random) % 9999997)) % 9999999;
    KeepStepIf(Shown->Board, SetArtValue(Writer, Art_Layers, Shown->Layer.ID, "Seed", "%u", Seed));
}

// These are in the Edit menu, and in the command palette, of a level that has a rule layer.
#define IsRuleCommand(Commands, Name, ...) \
    IsCommand(Commands, Name, "Edit", .Submenu = "Rules", .IsOfferedLast = true, __VA_ARGS__)

static void DeclareAddingCommands(commands *Commands, rules_panel *Panel, const shown_rules *Shown) {
    b32 IsOff = !Shown->IsEditable;
    if (IsRuleCommand(Commands, "Rule Assistant", .Label = "Assistant…", .Symbol = Symbol_RuleLayer,
                      .Help = "Makes the rules for tiles that lie in one of the usual layouts",
                      .IsDisabled = IsOff))
        OpenRuleAssistant(&Panel->Assistant, Shown);
    if (IsCommand(Commands, "Offer Rule Assistant") && !IsOff) { // A rule layer has been added.
        ListRuleLines(Panel, Shown);
        if (!Panel->Rules.Count)
            OpenRuleAssistant(&Panel->Assistant, Shown);
    }
    if (IsCommand(Commands, "Add Assistant's Rules", .IsDisabled = IsOff))
        CollapseRuleGroup(Panel, AddAssistantsRules(&Panel->Assistant, Shown), true);
    if (IsRuleCommand(Commands, "Add Rule", .Symbol = Symbol_Plus, .IsDisabled = IsOff,
                      .Help = "Above the chosen rule, so that it runs first"))
        AddRule(Shown, 0);
    if (IsRuleCommand(Commands, "Add Rule Group", .Symbol = Symbol_Folder, .IsDisabled = IsOff))
        AddRuleGroup(Shown);
    if (IsRuleCommand(Commands, "Add Value Group", .Symbol = Symbol_Grid, .IsDisabled = IsOff,
                      .Help = "Several values that a pattern treats as one"))
        AddValueGroup(Shown);
}

static void DeclareChosenRuleCommands(commands *Commands, rules_panel *Panel, const shown_rules *Shown) {
    art_table Table = Shown->Board->RuleFocus.Table;
    u32 ID = Table >= Art_RuleGroups ? ChosenIn(Shown, Table) : 0;
    b32 IsFixed = !ID || Table == Art_ValueGroups, IsRule = !ID || Table == Art_Rules;
    if (IsRuleCommand(Commands, "Duplicate Rule", .Label = IsRule ? NULL : "Duplicate Group",
                      .Symbol = Symbol_Duplicate, .IsDisabled = !ID, .StartsSection = true))
        DuplicateRuleRow(Shown, Table, ID);
    if (IsRuleCommand(Commands, "Delete Rule", .Label = IsRule ? NULL : "Delete Group",
                      .Symbol = Symbol_Delete, .IsDisabled = !ID))
        DeleteRuleRow(Shown, Table, ID);
    if (IsRuleCommand(Commands, "Move Rule Up", .Label = IsRule ? NULL : "Move Group Up", .Symbol = Symbol_Up,
                      .IsDisabled = IsFixed))
        StepRule(Panel, Shown, false);
    if (IsRuleCommand(Commands, "Move Rule Down", .Label = IsRule ? NULL : "Move Group Down",
                      .Symbol = Symbol_Down, .IsDisabled = IsFixed))
        StepRule(Panel, Shown, true);
}

// The argument is an art_table and an ID. Returns the ID, or 0 if there is no such row.
static u32 TakeRuleRow(const shown_rules *Shown, text Argument, art_table *Table) {
    u32 Number = TakeRuleNumber(&Argument), ID = TakeRuleNumber(&Argument);
    *Table = (art_table)Clamp(Number, Art_RuleGroups, Art_ValueGroups);
    return FindArtRow(Shown->Tileset->Data, *Table, ID) ? ID : 0;
}

// The lines of the list send these.
static void DeclareLineCommands(commands *Commands, rules_panel *Panel, const shown_rules *Shown) {
    b32 IsOff = !Shown->IsEditable;
    text Argument = Commands->Running ? Commands->Argument : Literal(""), Rest = Argument;
    art_table Table = Art_Rules;
    u32 ID = IsOff ? 0 : TakeRuleRow(Shown, Argument, &Table), Group = TakeRuleNumber(&Rest);
    if (IsCommandWithArgument(Commands, "Choose Rule", .InPlay = InPlay_Continues))
        ChooseInRules(Shown->Board, Table, ID);
    if (IsCommandWithArgument(Commands, "Switch Rule", .InPlay = InPlay_Continues) && ID &&
        Table != Art_ValueGroups)
        SwitchRuleRow(Shown, Table, ID);
    if (IsCommandWithArgument(Commands, "Switch Optional Group", .IsDisabled = IsOff))
        SwitchOptionalGroup(Shown, Group);
    if (IsCommandWithArgument(Commands, "Add Rule To", .IsDisabled = IsOff) &&
        FindRuleGroup(Shown->Tileset->Data, Group))
        AddRule(Shown, Group);
    if (IsCommandWithArgument(Commands, "Collapse Rule Group", .InPlay = InPlay_Continues))
        CollapseRuleGroup(Panel, Group, true);
    if (IsCommandWithArgument(Commands, "Expand Rule Group", .InPlay = InPlay_Continues))
        CollapseRuleGroup(Panel, Group, false);
    if (IsCommandWithArgument(Commands, "Move Rule Line", .IsDisabled = IsOff))
        MoveRuleLine(Panel, Shown, Argument);
}

void DeclareRuleCommands(commands *Commands, panel *Base) {
    rules_panel *Panel = (rules_panel *)Base;
    shown_rules Shown;
    if (!FindShownRules(Base->Board, &Shown))
        return;
    DeclareAddingCommands(Commands, Panel, &Shown);
    DeclareChosenRuleCommands(Commands, Panel, &Shown);
    DeclareLineCommands(Commands, Panel, &Shown);
    if (IsRuleCommand(Commands, "Find Rule", .Symbol = Symbol_Target, .StartsSection = true,
                      .Help = "Click a tile on the board to see the rule that put it there",
                      .IsOn = Panel->IsFinding))
        Panel->IsFinding = !Panel->IsFinding;
    if (IsCommand(Commands, "Find Rule At Pointer", .InPlay = InPlay_Continues))
        ChooseRuleAtMouse(Panel, &Shown);
    if (IsRuleCommand(Commands, "New Seed", .Symbol = Symbol_Dice,
                      .Help = "Makes this layer's random choices again"))
        ChooseNewSeed(&Shown);
}
