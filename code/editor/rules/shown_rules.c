// Works out which layer's rules the panels show, and what is chosen among them.
#include "editor/rules/rules.h"

static b32 FindRuleLayer(const level *Level, u32 ID, layer *Layer) {
    return FindLayer(Level, ID, Layer) && Layer->Kind == Layer_Rules;
}

static u32 FindTopRuleLayer(const level *Level) {
    const layer_row *Top = NULL;
    for (row_walk Walk = BeginUnorderedWalk(&Level->Tables[ArtTable(Level->Schema, Art_Layers)].Rows);
         NextRow(&Walk);) {
        const layer_row *Row = (const layer_row *)Walk.Row;
        if (Row->Kind == Layer_Rules && (!Top || Row->Order > Top->Order))
            Top = Row;
    }
    return Top ? Top->ID : 0;
}

b32 FindShownRules(board *Board, shown_rules *Shown) {
    const level *Level = ShownLevel(Board);
    *Shown = (shown_rules){Board->Gui, Board, .Level = Level};
    if (!HasLayerRows(Level) || (!FindRuleLayer(Level, OpenDocument(Board)->ActiveLayer, &Shown->Layer) &&
                                 !FindRuleLayer(Level, Board->RuleFocus.Layer, &Shown->Layer) &&
                                 !FindRuleLayer(Level, FindTopRuleLayer(Level), &Shown->Layer)))
        return false;
    Shown->Tileset = TilesetOf(Level, Shown->Layer.Row.Tileset);
    Shown->Skin = TilesetOf(Level, Shown->Layer.Row.Skin);
    Shown->Skin = Shown->Skin ? Shown->Skin : Shown->Tileset;
    Shown->IsEditable = FindRuleSource(Level, &Shown->Layer, &Shown->Source) && Shown->Tileset;
    return true;
}

u32 ChosenIn(const shown_rules *Shown, art_table Table) {
    rule_focus Focus = Shown->Board->RuleFocus;
    const level *Data = Shown->IsEditable ? Shown->Tileset->Data : NULL;
    if (!Data || Focus.Table != Table || !FindArtRow(Data, Table, Focus.ID))
        return 0;
    const rule_group *Group =
        FindRuleGroup(Data, Table == Art_Rules ? FindRule(Data, Focus.ID)->Group : Focus.ID);
    text RuleSet = Group ? StringIn(Data, Group->RuleSet) : Literal("");
    return Table == Art_ValueGroups || TextsMatch(RuleSet, RuleSetOf(Shown)) ? Focus.ID : 0;
}

void ChooseInRules(board *Board, art_table Table, u32 ID) {
    Board->RuleFocus.Table = Table;
    Board->RuleFocus.ID = ID;
    Board->Gui->NeedsPass = true;
    if (ID)
        OpenPanel(Board->Gui, "Rule");
}

const char *FaultOfRule(const shown_rules *Shown, u32 ID) {
    const rule_fault *Faults;
    for (u32 Index = 0, Count = ListRuleFaults(Shown->Level, &Shown->Layer, &Faults); Index < Count; Index++)
        if (Faults[Index].Rule == ID)
            return ScratchFormat(Shown->Gui, "%s", Faults[Index].Message);
    return NULL;
}

const char *NameRuleRow(const shown_rules *Shown, art_table Table, u32 ID) {
    const level *Data = Shown->Tileset->Data;
    return ID ? DescribeRow(Shown->Gui, Data, ArtTable(Data->Schema, Table), ID) : "No group";
}
