// A layer's rules, checked and put into a form that is quick to run, and the matching of a block of cells.
//
// Each different word of the patterns gets a bitmap of the block's cells that it matches. A pattern is then
// tested against a whole row at once, with a shift and an AND for each of its words.
#pragma once

#include "tiles/auto_tiles.h"
#include "tiles/rule_order.h"

#define RULE_BLOCK_SHIFT 5
#define RULE_BLOCK_SIZE (1 << RULE_BLOCK_SHIFT)
#define MAX_RUNNING_RULES 4096 // In one layer.
#define MAX_STAMP_SIZE 32      // Tiles, in each direction.
#define MAX_RULE_SHIFT 32      // Cells by which an offset and jitter can move a tile.

enum { RuleFlip_X = 1, RuleFlip_Y = 2, RuleFlip_Count = 4 };
enum { Word_AnyValue }; // The first of a program's words.

typedef struct {
    u32 Word;
    s32 X, Y; // From the cell in which the rule fires.
    b32 IsForbidden;
    b32 PassesOutside;
} pattern_test;

typedef struct {
    tabula_tile Tile;
    pixels Shift; // From the cell in which the rule fires, before flips and jitter.
} stamp_tile;

typedef struct {
    u32 FirstTile, TileCount;
    b32 Locks; // No later rule fires in the cell.
} ready_choice;

typedef struct {
    u32 ID;
    rule_row Row; // With every number in range. Its strings and lists are not used.
    u32 Seed;
    u32 Percent; // Its chance.
    u32 FirstTest, TestCount, FirstChoice, ChoiceCount;
} ready_rule;

// The words that match a value form a chain.
typedef struct {
    u32 Word;
    u32 Next; // An index plus one, or 0.
} word_link;

typedef struct {
    array_of(ready_rule) Rules; // Those that run, in order.
    array_of(pattern_test) Tests;
    array_of(ready_choice) Choices;
    array_of(stamp_tile) Tiles;
    array_of(word_link) Links;
    key_map FirstLink; // From a value, or NO_CELL_VALUE.
    u32 WordCount;

    rule_source Source;
    layer YieldsTo; // HasTable is false if there is none.
    pixels CellSize;
    u32 LayerSeed;
    cell_range Inside; // The level's rectangle or, without one, all cells.
    s32 Sight;         // How many cells away a pattern looks.
    s32 Reach;         // How many cells away a rule puts a tile.
    b32 FiresInEmptySpace;

    array_of(rule_fault) Faults;
    arena Arena;
} rule_program;

internal void CompileRules(const level *Level, const layer *Layer,
                           rule_program *Program); // It must be zeroed.
// A program of one rule, which has no tiles and fires wherever its pattern fits.
internal void CompilePatternAlone(const level *Level, const layer *Layer, u32 Rule, rule_program *Program);
// A program in which nothing runs. It has the faults of a tileset's rules that depend on no layer.
internal void CompileForFaults(const tileset *Tileset, rule_program *Program);
internal void FreeRuleProgram(rule_program *Program);

// rule_matching.c
typedef struct {
    u16 Rule; // An index into the program's.
    u8 X;     // In the block.
    u8 Flips;
} rule_firing;

typedef struct {
    array_of(rule_firing) Firings; // By row, then by rule, by X and by flips.
    u32 RowStarts[RULE_BLOCK_SIZE + 1];
} rule_block;

// Replaces Out with what fires in the block whose top left is Corner. Bitmaps is scratch memory.
internal void MatchBlock(const rule_program *Program, cell Corner, u64_array *Bitmaps, rule_block *Out);
// Appends the tiles of one firing whose Cell is in the range.
internal void AppendFiredTiles(const rule_program *Program, rule_firing Firing, cell Origin, cell_range Range,
                               auto_tile_list *Out);
