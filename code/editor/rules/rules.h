// The visual editor for auto-tiling. The Rules panel lists the rules of one rule layer, and the Rule panel
// edits what is chosen in that list: a rule, a group of rules or a value group. The board's RuleFocus holds
// that choice. Rules are rows of a tileset, so all but the layer's seed and its optional groups are changed
// in steps on the tileset.
#pragma once

#include "editor/panels/panel.h"
#include "editor/tiles/sheet_view.h"
#include "editor/tiles/tileset_editing.h"
#include "tiles/auto_tiles.h"
#include "tiles/rule_order.h"

// shown_rules.c: the layer whose rules the panels show. This is valid until the level is next edited.
typedef struct {
    gui *Gui;
    board *Board;
    const level *Level;
    layer Layer;
    const tileset *Tileset; // It has the rules. Null if the layer has none.
    const tileset *Skin;    // It has the tiles, and is usually the same.
    rule_source Source;
    b32 IsEditable; // It has both a tileset and a source.
} shown_rules;

// The active layer if it is a rule layer, or else the last that was, or the top one. False if there is none.
internal b32 FindShownRules(board *Board, shown_rules *Shown);
// The ID of the row that is chosen in Art_Rules, Art_RuleGroups or Art_ValueGroups. 0 if there is none.
internal u32 ChosenIn(const shown_rules *Shown, art_table Table);
internal void ChooseInRules(board *Board, art_table Table, u32 ID); // Also shows the Rule panel.
internal const char *FaultOfRule(const shown_rules *Shown, u32 ID); // Or null. 0 is the layer itself.
internal const char *NameRuleRow(const shown_rules *Shown, art_table Table,
                                 u32 ID); // Of either kind of group.

static inline text RuleSetOf(const shown_rules *Shown) {
    return StringIn(Shown->Level, Shown->Layer.Row.RuleSet);
}

// value_words.c: the words that a pattern can have, for the user to choose from.
typedef struct {
    const char *Words[MAX_LISTED], *Labels[MAX_LISTED]; // They last until the next pass.
    u32 Count;
    b32 IsComplete; // Otherwise there are further values, which must be typed.
} value_words;

internal void ListValueWords(const shown_rules *Shown, value_words *Out); // The source's own values.
internal void AddValueWord(value_words *List, const char *Word,
                           const char *Label);                            // Unless it has that word.
internal void AddGroupWords(const shown_rules *Shown, value_words *List); // And "anything".
internal u32 FindValueWord(const shown_rules *Shown, const value_words *List, text Word); // Or their Count.
internal b32 DoWordsAgree(const shown_rules *Shown, text A, text B); // As a type's name and its number do.
internal const char *CommonestWord(const shown_rules *Shown);
internal color ColorOfWord(const shown_rules *Shown, text Word);

// rule_edits.c: each of these makes one step, and says why if it fails.
internal void AddRule(const shown_rules *Shown, u32 Group); // At its top. With 0, above the chosen rule.
internal void AddRuleGroup(const shown_rules *Shown);
internal void AddValueGroup(const shown_rules *Shown);
internal void DuplicateRuleRow(const shown_rules *Shown, art_table Table, u32 ID); // A group with its rules.
internal void DeleteRuleRow(const shown_rules *Shown, art_table Table, u32 ID);    // Likewise.
// A rule that is moved to a group's own entry goes to that group's top.
internal void MoveInRules(const shown_rules *Shown, listed_rule Moved, listed_rule Target, b32 IsAfter);
internal void SwitchRuleRow(const shown_rules *Shown, art_table Table, u32 ID);
internal void SwitchOptionalGroup(const shown_rules *Shown, u32 Group);

// rule_pictures.c
internal void PaintPatternCell(const shown_rules *Shown, pattern_cell Cell, rect Rect);
internal void PaintPattern(const shown_rules *Shown, const rule_pattern *Pattern, rect Square);
internal rect CellOfPattern(rect Square, u32 Size, cell Cell); // Cell counts from the top left of 9 x 9.
internal void PaintRuleChoice(const shown_rules *Shown, rule_choice Choice, rect Rect);

// A height for a view that shows the whole sheet at this width, unless that is more than Tallest.
static inline r32 HeightForSheet(const sheet_view *View, r32 Width, r32 Tallest) {
    point Size = View->Layout.Size;
    return Size.X > 0 ? (r32)Clamp(ceil(Width * Size.Y / Size.X), Tallest / 2, Tallest) : Tallest;
}

// What a canvas of these panels shows. Its Icon holds this above an ID or an index.
typedef enum {
    RuleCanvas_None,
    RuleCanvas_Line,
    RuleCanvas_Pattern,
    RuleCanvas_Word,
    RuleCanvas_Choice,
    RuleCanvas_Layout
} rule_canvas;

static inline u64 IconOfRuleCanvas(rule_canvas Kind, u32 Number) {
    return (u64)Kind << 32 | Number;
}

// rule_marks.c: shows on the board where a rule, or any rule of a group, has put tiles. For a rule it also
// marks the cells in which it does not fire although its pattern fits.
typedef struct {
    auto_tile_list Tiles;
    cell_list Cells;
    key_set Covered, Fired;
    layer_list Layers;
} rule_marks; // Scratch memory.

internal void PaintRuleMarks(const shown_rules *Shown, rule_marks *Marks, art_table Table, u32 ID);
// The rule that made the top tile under the mouse, in any layer that is shown, or 0. If that is the Skipped
// rule, it is the one below.
internal u32 FindRuleAtMouse(board *Board, rule_marks *Marks, u32 Skipped, u32 *Layer);

// The Rules panel: rules_panel.c, rule_lines.c, rule_commands.c and assistant_dialog.c.
typedef struct {
    art_table Table;
    u32 ID, Group;
    u32 Number; // A rule's place among all rules, from 1.
} rule_line;

typedef struct {
    u32 Layout, FirstTile;
    u32 FirstTileBefore; // The drag.
    b32 IsSpaced;        // An unused tile lies between each two of the layout's.
    buffer Word;
    sheet_view Sheet;
} rule_assistant;

typedef struct {
    panel Panel;
    u32_array Collapsed; // The IDs of groups.
    u32 LastActiveLayer;
    u32 Revealed;  // The ID of the choice that the list last scrolled to.
    b32 IsFinding; // The next click on the board finds a rule.
    rule_assistant Assistant;

    rule_line Hovered;
    rule_list Rules;
    array_of(rule_line) Lines; // Without the rules of collapsed groups.
    rule_marks Marks;
} rules_panel;

internal void ListRuleLines(rules_panel *Panel, const shown_rules *Shown);
internal void DeclareRuleLines(rules_panel *Panel, const shown_rules *Shown);
internal void PaintRuleLine(const rules_panel *Panel, const shown_rules *Shown, const ui_element *Canvas);
internal void CollapseRuleGroup(rules_panel *Panel, u32 Group, b32 IsCollapsed);
internal void DeclareRuleCommands(commands *Commands, panel *Panel);

#define ASSISTANT_TITLE "Assistant"

internal void OpenRuleAssistant(rule_assistant *Assistant, const shown_rules *Shown);
internal void DeclareRuleAssistant(rule_assistant *Assistant, const shown_rules *Shown);
internal void PaintRuleAssistant(rule_assistant *Assistant, const shown_rules *Shown,
                                 const ui_element *Canvas);
internal u32 AddAssistantsRules(const rule_assistant *Assistant,
                                const shown_rules *Shown); // Their group, or 0.

// The Rule panel: rule_panel.c, pattern_grid.c, rule_tiles.c and value_groups.c.
typedef struct {
    b32 IsActive, Forbids, Clears;
    v2 Mouse; // Where it was last.
} pattern_stroke;

typedef struct {
    panel Panel;
    buffer Word; // What the mouse paints into the pattern.
    pattern_stroke Stroke;
    b32 TakesStamps; // A block of the sheet becomes one stamp, and not a choice for each tile.
    u32 LastRule;
    u32 OpenSections; // A bit for each.
    sheet_view Sheet;
    value_words Words; // As last declared.
} rule_panel;

// In a low window, the Rule panel's pattern and sheet give way to its options.
static inline b32 IsWindowLow(const ui *UI) {
    return UI->Size.Y < 900 * UI->Scale;
}

internal void DeclarePatternGrid(rule_panel *Panel, const shown_rules *Shown, u32 Rule);
internal void ResizePattern(const shown_rules *Shown, u32 Rule, u32 Size);
internal void ChoosePatternWord(rule_panel *Panel, const shown_rules *Shown, text Word);
internal void DeclareOutside(const shown_rules *Shown, u32 Rule);
internal void PaintPatternCanvas(const rule_panel *Panel, const shown_rules *Shown, const ui_element *Canvas);

internal void DeclareRuleTiles(rule_panel *Panel, const shown_rules *Shown, u32 Rule);
internal void ChangeRuleChoice(const shown_rules *Shown, u32 Rule, text Argument); // Such as "remove 0".
internal void PaintRuleTiles(rule_panel *Panel, const shown_rules *Shown, const ui_element *Canvas);

internal void DeclareValueGroup(const shown_rules *Shown, u32 ID);
