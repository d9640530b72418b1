// The list in the Rules panel: a line for each group, each rule of an open group, and each value group.
#include "editor/rules/rules.h"
#include "ui/input/canvases.h"
#include "ui/input/reordering.h"
#include "ui/paint/paint.h"

#include <stdlib.h>

#define USUAL_RULE_LINES 8
#define MOST_CHOICES_IN_LINE 3

static u32 FindCollapsed(const rules_panel *Panel, u32 Group) {
    u32 Index = 0;
    while (Index < Panel->Collapsed.Count && Panel->Collapsed.Items[Index] != Group)
        Index++;
    return Index;
}

static b32 IsGroupCollapsed(const rules_panel *Panel, u32 Group) {
    return FindCollapsed(Panel, Group) < Panel->Collapsed.Count;
}

void CollapseRuleGroup(rules_panel *Panel, u32 Group, b32 IsCollapsed) {
    u32 Index = FindCollapsed(Panel, Group);
    if (Index < Panel->Collapsed.Count)
        Panel->Collapsed.Items[Index] = Panel->Collapsed.Items[--Panel->Collapsed.Count];
    if (IsCollapsed)
        PushItem(&Panel->Collapsed, Group);
    Panel->Panel.Gui->NeedsPass = true;
}

void ListRuleLines(rules_panel *Panel, const shown_rules *Shown) {
    const level *Data = Shown->Tileset->Data;
    ListRules(Data, RuleSetOf(Shown), &Panel->Rules);
    Panel->Lines.Count = 0;
    u32 Number = 0;
    ForEach(const listed_rule, Listed, &Panel->Rules) {
        if (Listed == Panel->Rules.Items || Listed->Group != Listed[-1].Group)
            PushItem(&Panel->Lines, (rule_line){Art_RuleGroups, Listed->Group, .Group = Listed->Group});
        Number += Listed->Rule ? 1 : 0;
        if (Listed->Rule && !IsGroupCollapsed(Panel, Listed->Group))
            PushItem(&Panel->Lines, (rule_line){Art_Rules, Listed->Rule, Listed->Group, Number});
    }
    for (row_walk Walk = BeginWalk(&Data->Tables[ArtTable(Data->Schema, Art_ValueGroups)].Rows);
         NextRowOrEnd(&Walk);)
        PushItem(&Panel->Lines, (rule_line){Art_ValueGroups, .ID = (u32)Walk.Key});
}

static void AddLineButton(gui *Gui, const char *Name, const char *Command, ui_look Look) {
    Look.Style = Style_Quiet;
    AddStyledElement(&Gui->UI, UI_Button, (ui_settings){.Name = Name, .Type = Command, .Width = 20}, Look);
}

// An optional group's box is for this level. Any other line's eye switches it in every level.
static void DeclareLineSwitch(const shown_rules *Shown, rule_line Line, const char *Name) {
    gui *Gui = Shown->Gui;
    const rule_group *Group = FindRuleGroup(Shown->Tileset->Data, Line.Group);
    b32 IsOff = Line.Table == Art_Rules ? FindRule(Shown->Tileset->Data, Line.ID)->IsOff : Group->IsOff;
    b32 IsOptional = Line.Table == Art_RuleGroups && Group->IsOptional && !IsOff;
    b32 IsOn = IsOptional
                   ? FindInGroupsOn(Shown->Level, &Shown->Layer, Line.ID) < Shown->Layer.Row.GroupsOn.Count
                   : !IsOff;
    ui_settings Box = {.Name = ScratchFormat(Gui, IsOptional ? "Use %s" : "Run %s", Name),
                       .ValueLinkedToPtr = &IsOn,
                       .Width = 20,
                       .Help = IsOptional ? "An optional group. Tick it to run it in this level."
                               : IsOn     ? "Switch off, in every level"
                                          : "Switch on"};
    ui_look Look = {.Style = Style_Quiet, .Symbol = IsOn ? Symbol_Shown : Symbol_Hidden};
    if (AddStyledElement(&Gui->UI, UI_CheckBox, Box, IsOptional ? (ui_look){.Shown = ""} : Look))
        QueueCommand(&Gui->UI, IsOptional ? ScratchFormat(Gui, "Switch Optional Group: %u", Line.ID)
                                          : ScratchFormat(Gui, "Switch Rule: %u %u", Line.Table, Line.ID));
}

static void OfferRuleMenu(const shown_rules *Shown, rule_line Line) {
    gui *Gui = Shown->Gui;
    if (!OpensContextMenu(Gui) || !Line.ID)
        return;
    ChooseInRules(Shown->Board, Line.Table, Line.ID);
    if (Line.Table != Art_ValueGroups) {
        AddContextCommands(Gui, "Add Rule", "", "Move Rule Up", "Move Rule Down");
        AddContextAction(Gui, "Switch On or Off", Symbol_Hidden,
                         ScratchFormat(Gui, "Switch Rule: %u %u", Line.Table, Line.ID));
    }
    AddContextCommands(Gui, "", "Duplicate Rule", "Delete Rule");
}

// The part of a line that is clicked to choose it, and dragged to move it.
static void DeclareLineCanvas(rules_panel *Panel, const shown_rules *Shown, u32 Index, const char *Name) {
    ui *UI = &Shown->Gui->UI;
    rule_line Line = Panel->Lines.Items[Index];
    const char *Choose = ScratchFormat(Shown->Gui, "Choose Rule: %u %u", Line.Table, Line.ID);
    ui_look Look = {.Height = Measure_LongListLine,
                    .Icon = IconOfRuleCanvas(RuleCanvas_Line, Index),
                    .LeavesWheel = true};
    Look.Tooltip = Line.Table == Art_Rules ? FaultOfRule(Shown, Line.ID) : NULL;
    if (AddMouseCanvas(UI, (ui_settings){.Name = Name, .Type = Choose}, Look).Kind == Canvas_Click)
        QueueCommand(UI, Choose);
    if (LastItem(&UI->Elements)->Key == UI->Hot.Key)
        Panel->Hovered = Line;
    if (Line.Table != Art_ValueGroups)
        MakeTreeItem(UI, "Move Rule Line:", Index + 1,
                     Line.Table == Art_Rules            ? Tree_Leaf
                     : IsGroupCollapsed(Panel, Line.ID) ? Tree_Folder
                                                        : Tree_OpenFolder);
}

static void DeclareRuleLine(rules_panel *Panel, const shown_rules *Shown, u32 Index) {
    gui *Gui = Shown->Gui;
    rule_line Line = Panel->Lines.Items[Index];
    const char *Name = Line.Table == Art_Rules ? ScratchFormat(Gui, "Rule %u", Line.Number)
                                               : NameRuleRow(Shown, Line.Table, Line.ID);
    PushLine(&Gui->UI, (u64)Line.Table << 32 | Line.ID, Index,
             Line.ID && ChosenIn(Shown, Line.Table) == Line.ID);
    if (Line.Table == Art_RuleGroups)
        AddLineButton(Gui, ScratchFormat(Gui, "Fold %s", Name),
                      ScratchFormat(Gui, "%s Rule Group: %u",
                                    IsGroupCollapsed(Panel, Line.ID) ? "Expand" : "Collapse", Line.ID),
                      (ui_look){.Symbol = IsGroupCollapsed(Panel, Line.ID) ? Symbol_Right : Symbol_Down});
    else
        AddSpace(&Gui->UI, Line.Table == Art_Rules ? 20 : 1);
    DeclareLineCanvas(Panel, Shown, Index,
                      Line.Table == Art_ValueGroups ? ScratchFormat(Gui, "@%s", Name) : Name);
    if (Line.Table == Art_RuleGroups && Line.ID)
        AddLineButton(Gui, ScratchFormat(Gui, "Add Rule to %s", Name),
                      ScratchFormat(Gui, "Add Rule To: %u", Line.ID),
                      (ui_look){.Symbol = Symbol_Plus, .Tooltip = "Add a rule at the top of this group"});
    if (Line.Table != Art_ValueGroups && Line.ID)
        DeclareLineSwitch(Shown, Line, Name);
    PopUIElement(&Gui->UI);
    OfferRuleMenu(Shown, Line);
}

void DeclareRuleLines(rules_panel *Panel, const shown_rules *Shown) {
    rule_focus Focus = Shown->Board->RuleFocus;
    b32 Reveals = Focus.ID != Panel->Revealed;
    u32 Wanted = NO_LINE;
    Panel->Revealed = Focus.ID;
    if (Reveals && ChosenIn(Shown, Art_Rules))
        CollapseRuleGroup(Panel, FindRule(Shown->Tileset->Data, Focus.ID)->Group, false);
    ListRuleLines(Panel, Shown);
    if (!Panel->Lines.Count)
        return;
    for (u32 Index = 0; Reveals && Index < Panel->Lines.Count; Index++)
        if (Panel->Lines.Items[Index].Table == Focus.Table && Panel->Lines.Items[Index].ID == Focus.ID)
            Wanted = Index;
    line_range Lines = PushLongList(&Shown->Gui->UI, 1, Panel->Lines.Count, USUAL_RULE_LINES, Wanted);
    for (u32 Index = Lines.First; Index < Lines.End; Index++)
        DeclareRuleLine(Panel, Shown, Index);
    PopUIElement(&Shown->Gui->UI);
}

// What sets a rule apart from a plain one: "25% · flips · noise".
static text SummariseRule(gui *Gui, const rule_row *Rule) {
    const char *Notes[] = {Rule->Choices.Count > MOST_CHOICES_IN_LINE
                               ? ScratchFormat(Gui, "+%u", Rule->Choices.Count - MOST_CHOICES_IN_LINE)
                           : Rule->Choices.Count ? NULL
                                                 : "no tile yet",
                           Rule->Chance < 1 ? ScratchFormat(Gui, "%.3g%%", Rule->Chance * 100) : NULL,
                           Rule->FlipsX || Rule->FlipsY ? "flips" : NULL,
                           Rule->Modulo.X > 1 || Rule->Modulo.Y > 1
                               ? ScratchFormat(Gui, "%d×%d", Rule->Modulo.X, Rule->Modulo.Y)
                               : NULL,
                           Rule->NoiseScale > 0 ? "noise" : NULL};
    Gui->Text.Size = 0;
    for (u32 Index = 0; Index < ArrayCount(Notes); Index++)
        if (Notes[Index])
            AppendFormat(&Gui->Text, "%s%s", Gui->Text.Size ? " · " : "", Notes[Index]);
    return BufferText(&Gui->Text);
}

// A thumbnail leaves out the outer rings of cells that do not matter.
static u32 UsedSizeOf(const rule_pattern *Pattern) {
    s32 Reach = Pattern->Size > 1 ? 1 : 0;
    for (s32 Y = -PATTERN_MIDDLE; Y <= PATTERN_MIDDLE; Y++)
        for (s32 X = -PATTERN_MIDDLE; X <= PATTERN_MIDDLE; X++)
            if (Pattern->Cells[PATTERN_MIDDLE + Y][PATTERN_MIDDLE + X].Word.Size)
                Reach = Maximum(Reach, Maximum(abs(X), abs(Y)));
    return (u32)Reach * 2 + 1;
}

static void PaintRuleThumbnails(const shown_rules *Shown, u32 ID, rect Rect) {
    ui *UI = &Shown->Gui->UI;
    const level *Data = Shown->Tileset->Data;
    const rule_row *Rule = FindRule(Data, ID);
    const char *Fault = FaultOfRule(Shown, ID);
    r32 Size = Scaled(UI, Measure_Control), Right = Rect.X + Rect.W;
    rect Box = {Rect.X, Rect.Y + Scaled(UI, 2), Size, Size};
    rule_pattern Pattern;
    ParsePattern(StringIn(Data, Rule->Pattern), &Pattern, &(problem){""});
    Pattern.Size = UsedSizeOf(&Pattern);
    PaintPattern(Shown, &Pattern, Box);
    PaintSymbol(UI, (v2){Box.X + Size + Scaled(UI, 8), RectCenter(Box).Y}, Symbol_Right, UI->Theme->DimText);
    Box.X += Size + Scaled(UI, 16);
    for (u32 Index = 0; Index < Minimum(Rule->Choices.Count, MOST_CHOICES_IN_LINE); Index++) {
        PaintRuleChoice(Shown, ListIn(Data, rule_choice, Rule->Choices)[Index], Box);
        Box.X += Size + Scaled(UI, 2);
    }
    Box = (rect){Box.X + Scaled(UI, 4), Box.Y, Right - Box.X - Scaled(UI, 4), Size};
    PaintTextIn(UI->Painter, SmallUIFont(UI), Box, Align_Left,
                Fault ? TextOf(Fault) : SummariseRule(Shown->Gui, Rule),
                Fault ? UI->Theme->Bad : UI->Theme->DimText);
}

static const char *RemarkOnLine(const rules_panel *Panel, const shown_rules *Shown, rule_line Line) {
    const level *Data = Shown->Tileset->Data;
    if (Line.Table == Art_ValueGroups)
        return StringIn(Data, ((const value_group *)FindArtRow(Data, Line.Table, Line.ID))->Values).Data;
    if (!FitsBiome(Shown->Level, &Shown->Layer, Data, Line.ID))
        return "other biome";
    u32 Count = 0;
    ForEach(const listed_rule, Listed, &Panel->Rules)
        Count += Listed->Rule && Listed->Group == Line.ID ? 1 : 0;
    return ScratchFormat(Shown->Gui, "%u", Count);
}

void PaintRuleLine(const rules_panel *Panel, const shown_rules *Shown, const ui_element *Canvas) {
    ui *UI = &Shown->Gui->UI;
    const level *Data = Shown->Tileset->Data;
    rule_line Line =
        (u32)Canvas->Icon < Panel->Lines.Count ? Panel->Lines.Items[(u32)Canvas->Icon] : (rule_line){0};
    rect Rect = InsetRect(Canvas->Rect, Scaled(UI, 2), 0);
    if (Line.Table < Art_RuleGroups || (Line.ID && !FindArtRow(Data, Line.Table, Line.ID)))
        return;
    b32 Runs =
        Line.Table == Art_ValueGroups || (DoesGroupRun(Shown->Level, &Shown->Layer, Data, Line.Group) &&
                                          !(Line.Table == Art_Rules && FindRule(Data, Line.ID)->IsOff));
    SetClip(UI->Painter, IntersectRects(Canvas->Clip, Canvas->Rect));
    if (UI->Hot.Key == Canvas->Key || UI->Focus == Canvas->Key)
        PaintRounded(UI->Painter, Canvas->Rect, Scaled(UI, Measure_Radius), 0,
                     WithAlpha(UI->Theme->Text, 0.08F));
    if (Line.Table == Art_Rules) {
        PaintRuleThumbnails(Shown, Line.ID, Rect);
        if (!Runs)
            PaintRect(UI->Painter, Canvas->Rect, WithAlpha(UI->Theme->Panel, 0.6F));
        return;
    }
    r32 Taken = fminf(WidthOfText(UI, Canvas->Name), Rect.W) + Scaled(UI, 8);
    PaintTextIn(UI->Painter, UIFont(UI), Rect, Align_Left, Canvas->Name,
                Runs ? UI->Theme->Text : UI->Theme->DimText);
    PaintTextIn(UI->Painter, SmallUIFont(UI), (rect){Rect.X + Taken, Rect.Y, Rect.W - Taken, Rect.H},
                Align_Left, TextOf(RemarkOnLine(Panel, Shown, Line)), UI->Theme->DimText);
}
