// Adds, copies, moves, switches and deletes the rules and groups of a tileset.
#include "editor/rules/rules.h"

#define SMALLEST_ORDER_GAP 1e-6

static u32 AddArtRow(level_writer *Writer, art_table Table) {
    return AddBlankRow(Writer, ArtTable(Writer->Level->Schema, Table));
}

// Lists in order the other groups of the set or, for a rule, the other rules of the group.
static void ListSiblings(const level *Data, text RuleSet, listed_rule Own, rule_list *Out) {
    ListRules(Data, RuleSet, Out);
    u32 Count = 0;
    ForEach(const listed_rule, Other, Out)
        if (Own.Rule ? Other->Rule && Other->Rule != Own.Rule && Other->Group == Own.Group
                     : !Other->Rule && Other->Group != Own.Group)
            Out->Items[Count++] = (listed_rule){Other->Group, Other->Rule,
                                                .Order = Own.Rule ? Other->Order : Other->GroupOrder};
    Out->Count = Count;
}

static b32 SetRuleOrder(level_writer *Writer, listed_rule Row, r64 Order) {
    return SetArtValue(Writer, Row.Rule ? Art_Rules : Art_RuleGroups, Row.Rule ? Row.Rule : Row.Group,
                       "Order", "%.17g", Order);
}

// Puts a group, or a rule of Row.Group, beside the sibling with that ID, or first if there is none such. The
// others keep their Order, so merges stay clean, unless there is no room between them.
static b32 PlaceBeside(level_writer *Writer, const shown_rules *Shown, listed_rule Row, u32 Sibling,
                       b32 IsAfter) {
    rule_list Others = {0};
    ListSiblings(Writer->Level, RuleSetOf(Shown), Row, &Others);
    u32 Place = 0;
    for (u32 Index = 0; Index < Others.Count; Index++)
        if ((Row.Rule ? Others.Items[Index].Rule : Others.Items[Index].Group) == Sibling)
            Place = Index + (IsAfter ? 1 : 0);
    r64 Low = Place ? Others.Items[Place - 1].Order : Others.Count ? Others.Items[0].Order - 2 : 0;
    r64 High = Place < Others.Count ? Others.Items[Place].Order : Low + 2, Order = Low / 2 + High / 2;
    b32 Ok = !Row.Rule || SetArtValue(Writer, Art_Rules, Row.Rule, "Group", "%u", Row.Group);
    if (Order - Low < SMALLEST_ORDER_GAP || High - Order < SMALLEST_ORDER_GAP) {
        for (u32 Index = 0; Ok && Index < Others.Count; Index++)
            Ok = SetRuleOrder(Writer, Others.Items[Index], Index + (Index < Place ? 1 : 2));
        Order = Place + 1;
    }
    FreeItems(&Others);
    return Ok && SetRuleOrder(Writer, Row, Order);
}

static u32 GroupOfRule(const level *Data, u32 Rule) {
    return FindRuleGroup(Data, FindRule(Data, Rule)->Group) ? FindRule(Data, Rule)->Group : 0;
}

static u32 AddGroupAtTop(level_writer *Writer, const shown_rules *Shown) {
    u32 Count = CountRows(Writer->Level, ArtTable(Writer->Level->Schema, Art_RuleGroups));
    u32 ID = AddArtRow(Writer, Art_RuleGroups);
    b32 Ok = ID && SetArtValue(Writer, Art_RuleGroups, ID, "Name", "\"Group %u\"", Count + 1) &&
             SetArtString(Writer, Art_RuleGroups, ID, "RuleSet", RuleSetOf(Shown)) &&
             PlaceBeside(Writer, Shown, (listed_rule){.Group = ID}, 0, false);
    return Ok ? ID : 0;
}

static u32 RequireTopGroup(level_writer *Writer, const shown_rules *Shown) {
    rule_list Rules = {0};
    ListRules(Writer->Level, RuleSetOf(Shown), &Rules);
    u32 Group = Rules.Count ? Rules.Items[0].Group : 0;
    FreeItems(&Rules);
    return Group ? Group : AddGroupAtTop(Writer, Shown);
}

static void KeepAndChoose(const shown_rules *Shown, b32 Ok, art_table Table, u32 ID) {
    if (KeepStepIf(Shown->Board, Ok))
        ChooseInRules(Shown->Board, Table, ID);
}

void AddRule(const shown_rules *Shown, u32 Group) {
    level_writer *Writer = BeginTilesetStep(Shown->Board, Shown->Tileset, "Add rule");
    u32 Below = Group ? 0 : ChosenIn(Shown, Art_Rules);
    if (!Group)
        Group = Below ? GroupOfRule(Writer->Level, Below) : ChosenIn(Shown, Art_RuleGroups);
    Group = Group || Below ? Group : RequireTopGroup(Writer, Shown);
    const char *Word = CommonestWord(Shown),
               *Pattern = ScratchFormat(Shown->Gui, ". . . / . %s . / . . .", Word);
    u32 ID = Group || Below ? AddArtRow(Writer, Art_Rules) : 0;
    b32 Ok = ID && PlaceBeside(Writer, Shown, (listed_rule){Group, .Rule = ID}, Below, false) &&
             SetArtString(Writer, Art_Rules, ID, "Pattern", TextOf(Pattern)) &&
             SetArtString(Writer, Art_Rules, ID, "Outside", TextOf(Word));
    KeepAndChoose(Shown, Ok, Art_Rules, ID);
}

void AddRuleGroup(const shown_rules *Shown) {
    u32 ID = AddGroupAtTop(BeginTilesetStep(Shown->Board, Shown->Tileset, "Add rule group"), Shown);
    KeepAndChoose(Shown, ID != 0, Art_RuleGroups, ID);
}

static b32 NameNewValueGroup(level_writer *Writer, gui *Gui, u32 ID) {
    text Name = Literal("Values");
    for (u32 Number = 2; FindValueGroup(Writer->Level, Name); Number++)
        Name = TextOf(ScratchFormat(Gui, "Values%u", Number));
    return SetArtString(Writer, Art_ValueGroups, ID, "Name", Name);
}

void AddValueGroup(const shown_rules *Shown) {
    level_writer *Writer = BeginTilesetStep(Shown->Board, Shown->Tileset, "Add value group");
    u32 ID = AddArtRow(Writer, Art_ValueGroups);
    KeepAndChoose(Shown, ID && NameNewValueGroup(Writer, Shown->Gui, ID), Art_ValueGroups, ID);
}

static u32 CopyArtRow(level_writer *Writer, gui *Gui, art_table Table, u32 ID) {
    const level *Data = Writer->Level;
    table_id Index = ArtTable(Data->Schema, Table);
    u32 Copy = AddArtRow(Writer, Table);
    ForEachMember(Member, LayoutOf(Data, Index)) {
        const u8 *Row = FindRow(Data, Index, ID);
        if (!Copy || Member->Role == Role_Key || IsDefault(Data, Index, Member, Row))
            continue;
        Gui->Text.Size = 0;
        AppendValue(&Gui->Text, &Data->Pool, &Member->Type, Row + Member->Offset, Enums_AsNames);
        Copy = RecordValue(Writer, Index, Copy, Member->Address, BufferText(&Gui->Text)) ? Copy : 0;
    }
    return Copy;
}

// Copies the rules of a group into another or, if that is 0, deletes them.
static b32 CopyOrDeleteRules(level_writer *Writer, const shown_rules *Shown, u32 Group, u32 Into) {
    rule_list Rules = {0};
    ListRules(Writer->Level, RuleSetOf(Shown), &Rules);
    b32 Ok = true;
    ForEach(const listed_rule, Listed, &Rules) {
        if (!Ok || !Listed->Rule || Listed->Group != Group)
            continue;
        u32 Copy = Into ? CopyArtRow(Writer, Shown->Gui, Art_Rules, Listed->Rule) : 0;
        Ok = Into ? Copy && SetArtValue(Writer, Art_Rules, Copy, "Group", "%u", Into)
                  : EraseRow(Writer, ArtTable(Writer->Level->Schema, Art_Rules), Listed->Rule);
    }
    FreeItems(&Rules);
    return Ok;
}

static const char *NounOfRuleTable(art_table Table) {
    return Table == Art_Rules ? "rule" : Table == Art_RuleGroups ? "rule group" : "value group";
}

void DuplicateRuleRow(const shown_rules *Shown, art_table Table, u32 ID) {
    level_writer *Writer =
        BeginTilesetStep(Shown->Board, Shown->Tileset, "Duplicate %s", NounOfRuleTable(Table));
    u32 Copy = CopyArtRow(Writer, Shown->Gui, Table, ID);
    b32 Ok = Copy != 0;
    if (Ok && Table == Art_Rules) {
        Ok =
            PlaceBeside(Writer, Shown, (listed_rule){GroupOfRule(Writer->Level, ID), .Rule = Copy}, ID, true);
    } else if (Ok && Table == Art_RuleGroups) {
        text Name = StringIn(Writer->Level, FindRuleGroup(Writer->Level, ID)->Name);
        Ok = SetArtString(Writer, Table, Copy, "Name",
                          TextOf(ScratchFormat(Shown->Gui, "%.*s copy", Spread(Name)))) &&
             PlaceBeside(Writer, Shown, (listed_rule){.Group = Copy}, ID, true) &&
             CopyOrDeleteRules(Writer, Shown, ID, Copy);
    } else if (Ok) {
        Ok = NameNewValueGroup(Writer, Shown->Gui, Copy);
    }
    KeepAndChoose(Shown, Ok, Table, Copy);
}

void DeleteRuleRow(const shown_rules *Shown, art_table Table, u32 ID) {
    level_writer *Writer =
        BeginTilesetStep(Shown->Board, Shown->Tileset, "Delete %s", NounOfRuleTable(Table));
    KeepStepIf(Shown->Board, (Table != Art_RuleGroups || CopyOrDeleteRules(Writer, Shown, ID, 0)) &&
                                 EraseRow(Writer, ArtTable(Writer->Level->Schema, Table), ID));
}

void MoveInRules(const shown_rules *Shown, listed_rule Moved, listed_rule Target, b32 IsAfter) {
    if (Moved.Rule ? Moved.Rule == Target.Rule : Moved.Group == Target.Group || !Target.Group)
        return;
    level_writer *Writer = BeginTilesetStep(Shown->Board, Shown->Tileset, "Move %s",
                                            NounOfRuleTable(Moved.Rule ? Art_Rules : Art_RuleGroups));
    Moved.Group = Moved.Rule ? Target.Group : Moved.Group;
    KeepStepIf(Shown->Board,
               PlaceBeside(Writer, Shown, Moved, Moved.Rule ? Target.Rule : Target.Group, IsAfter));
}

void SwitchRuleRow(const shown_rules *Shown, art_table Table, u32 ID) {
    const level *Data = Shown->Tileset->Data;
    b32 IsOff = Table == Art_Rules ? FindRule(Data, ID)->IsOff : FindRuleGroup(Data, ID)->IsOff;
    level_writer *Writer = BeginTilesetStep(Shown->Board, Shown->Tileset, "Switch %s %s",
                                            NounOfRuleTable(Table), IsOff ? "on" : "off");
    KeepStepIf(Shown->Board, SetArtValue(Writer, Table, ID, "IsOff", "%d", !IsOff));
}

void SwitchOptionalGroup(const shown_rules *Shown, u32 Group) {
    table_id Table = ArtTable(Shown->Level->Schema, Art_Layers);
    const member *Member = FindMember(LayoutOf(Shown->Level, Table), Literal("GroupsOn"));
    u32 Index = FindInGroupsOn(Shown->Level, &Shown->Layer, Group);
    b32 IsOn = Index < Shown->Layer.Row.GroupsOn.Count;
    level_writer *Writer = BeginStep(Shown->Board, "Switch %s %s", NameRuleRow(Shown, Art_RuleGroups, Group),
                                     IsOn ? "off" : "on");
    KeepStepIf(Shown->Board, SpliceList(Writer, Table, Shown->Layer.ID, Member, Index, IsOn ? 1 : 0,
                                        TextOf(IsOn ? "" : ScratchFormat(Shown->Gui, "%u", Group))));
}
