#include "tiles/rule_order.h"

#include <stdlib.h>

static int CompareListedRules(const void *First, const void *Second) {
    const listed_rule *A = First, *B = Second;
    if (A->Group != B->Group)
        return (A->GroupOrder != B->GroupOrder ? A->GroupOrder < B->GroupOrder : A->Group < B->Group) ? -1
                                                                                                      : 1;
    return (A->Order != B->Order ? A->Order < B->Order : A->Rule < B->Rule) ? -1 : 1;
}

void ListRules(const level *TilesetData, text RuleSet, rule_list *Out) {
    const level_table *Tables = &TilesetData->Tables[TilesetData->Schema->FirstArtTable];
    Out->Count = 0;
    for (row_walk Walk = BeginUnorderedWalk(&Tables[Art_RuleGroups].Rows); NextRow(&Walk);) {
        const rule_group *Group = (const rule_group *)Walk.Row;
        if (TextsMatch(StringIn(TilesetData, Group->RuleSet), RuleSet))
            PushItem(Out, (listed_rule){(u32)Walk.Key, 0, Group->Order, -HUGE_VAL});
    }
    for (row_walk Walk = BeginUnorderedWalk(&Tables[Art_Rules].Rows); NextRow(&Walk);) {
        const rule_row *Rule = (const rule_row *)Walk.Row;
        const rule_group *Group = FindRuleGroup(TilesetData, Rule->Group);
        if (TextsMatch(Group ? StringIn(TilesetData, Group->RuleSet) : Literal(""), RuleSet))
            PushItem(Out, (listed_rule){Group ? Rule->Group : 0, (u32)Walk.Key,
                                        Group ? Group->Order : HUGE_VAL, Rule->Order});
    }
    if (Out->Count)
        qsort(Out->Items, Out->Count, sizeof(listed_rule), CompareListedRules);
}

u32 FindInGroupsOn(const level *Level, const layer *Layer, u32 Group) {
    const u32 *Groups = ListIn(Level, u32, Layer->Row.GroupsOn);
    u32 Index = 0;
    while (Index < Layer->Row.GroupsOn.Count && Groups[Index] != Group)
        Index++;
    return Index;
}

b32 AppendBiomes(buffer *Out, const level *Level, const layer *Layer) {
    text Name = StringIn(Level, Layer->Row.BiomeSetting);
    const member *Member = FindMember(LayoutOf(Level, Table_Settings), Name);
    const kept_column *Kept = FindKeptColumn(Level, Table_Settings, Name);
    if (Member)
        AppendValue(Out, &Level->Pool, &Member->Type,
                    FindRow(Level, Table_Settings, SINGLE_KEY) + Member->Offset, Enums_AsNames);
    else if (Kept)
        AppendText(Out, GetKeptValue(Level, Kept, SINGLE_KEY));
    return Member || Kept;
}

// A setting may be an enum, flags, a string, or a list of those, so this skips all that comes between names.
static text TakeBiome(text *Rest) {
    static const char Between[] = " \t|,\"";
    size_t Start = 0;
    while (Start < Rest->Size && memchr(Between, Rest->Data[Start], sizeof(Between)))
        Start++;
    size_t End = Start;
    while (End < Rest->Size && !memchr(Between, Rest->Data[End], sizeof(Between)))
        End++;
    text Name = TextFrom(TextBefore(*Rest, End), Start);
    *Rest = TextFrom(*Rest, End);
    return Name;
}

static b32 HasBiome(text Biomes, text Wanted) {
    while (Biomes.Size)
        if (NamesMatch(TakeBiome(&Biomes), Wanted))
            return true;
    return false;
}

b32 FitsBiome(const level *Level, const layer *Layer, const level *TilesetData, u32 Group) {
    const rule_group *Row = FindRuleGroup(TilesetData, Group);
    if (!Row || !Row->Biomes.Count || !Layer->Row.BiomeSetting.Count)
        return true;
    buffer Biomes = {0};
    AppendBiomes(&Biomes, Level, Layer);
    u32 Wanted = 0, Found = 0;
    text Rest = StringIn(TilesetData, Row->Biomes);
    for (text Name = TakeBiome(&Rest); Name.Size; Name = TakeBiome(&Rest), Wanted++)
        Found += HasBiome(BufferText(&Biomes), Name) ? 1 : 0;
    FreeBuffer(&Biomes);
    return Found == Wanted || (Found && !Row->NeedsAllBiomes);
}

b32 DoesGroupRun(const level *Level, const layer *Layer, const level *TilesetData, u32 Group) {
    const rule_group *Row = FindRuleGroup(TilesetData, Group);
    if (Row &&
        (Row->IsOff || (Row->IsOptional && FindInGroupsOn(Level, Layer, Group) == Layer->Row.GroupsOn.Count)))
        return false;
    return FitsBiome(Level, Layer, TilesetData, Group);
}
