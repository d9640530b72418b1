// The order in which a tileset's rules run, and which of its groups run in a layer.
#pragma once

#include "tiles/tileset.h"

typedef struct {
    u32 Group; // 0 for a rule whose group is missing. Such rules come last, in the rule set with no name.
    u32 Rule;  // 0 in the entry for the group itself, which comes before its rules.
    r64 GroupOrder, Order;
} listed_rule;

typedef array_of(listed_rule) rule_list;

static inline const rule_row *FindRule(const level *TilesetData, u32 ID) {
    return (const rule_row *)FindArtRow(TilesetData, Art_Rules, ID);
}

static inline const rule_group *FindRuleGroup(const level *TilesetData, u32 ID) {
    return (const rule_group *)FindArtRow(TilesetData, Art_RuleGroups, ID);
}

// Replaces Out with the groups and rules of one rule set, whether or not they are switched off.
internal void ListRules(const level *TilesetData, text RuleSet, rule_list *Out);

internal u32 FindInGroupsOn(const level *Level, const layer *Layer, u32 Group); // Their count, if it is not.
internal b32 FitsBiome(const level *Level, const layer *Layer, const level *TilesetData, u32 Group);
internal b32 DoesGroupRun(const level *Level, const layer *Layer, const level *TilesetData, u32 Group);
// Appends the text of the setting that the layer's BiomeSetting names. False if the level has none such.
internal b32 AppendBiomes(buffer *Out, const level *Level, const layer *Layer);
