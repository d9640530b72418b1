#include "tiles/rule_program.h"

#define ANY_OTHER_VALUE (NO_CELL_VALUE - 1) // It is not empty, and no name or group matches it.

typedef struct {
    rule_program *Program;
    const layer *Layer;
    const level *Data;   // The tileset that has the rules.
    const tileset *Skin; // The one that has the tiles.
    u32 SkinNumber;
    u32 Rule;          // The ID of the one that is being compiled.
    b32 HasFault;      // Only a rule's first fault is listed.
    key_map WordByKey; // From a value, or from GROUP_KEY and a group's ID.
} rule_compiler;

#define GROUP_KEY ((u64)1 << 32)

PRINTF_LIKE(2, 3) static void AddRuleFault(rule_compiler *Compiler, const char *Format, ...) {
    if (Compiler->Rule && Compiler->HasFault)
        return;
    buffer Message = {0};
    va_list Arguments;
    va_start(Arguments, Format);
    AppendLineList(&Message, Format, Arguments);
    va_end(Arguments);
    rule_program *Program = Compiler->Program;
    PushItem(&Program->Faults,
             (rule_fault){Compiler->Rule, PushText(&Program->Arena, TrimSpace(BufferText(&Message))).Data});
    Compiler->HasFault = true;
    FreeBuffer(&Message);
}

static b32 FindValueOrFault(rule_compiler *Compiler, text Word, u64 *Value) {
    const rule_source *Source = &Compiler->Program->Source;
    *Value = 0;
    if (!Source->Member || FindPatternValue(Source, Word, Value)) // Without a layer, any word may be right.
        return true;
    AddRuleFault(Compiler, "'%.*s' is not a value of %s", Quoted(Word), Source->Layer.Name);
    return false;
}

static b32 DoesWordMatch(const rule_program *Program, u32 Word, u64 Value) {
    for (u32 Link = GetMapped(&Program->FirstLink, Value); Link; Link = Program->Links.Items[Link - 1].Next)
        if (Program->Links.Items[Link - 1].Word == Word)
            return true;
    return Word == Word_AnyValue && Value != NO_CELL_VALUE;
}

// Returns the index of a pattern's word. A name that is unknown gives a word that matches no cell.
static u32 CompileWord(rule_compiler *Compiler, text Text) {
    rule_program *Program = Compiler->Program;
    if (TextsMatch(Text, Literal(ANY_VALUE_WORD)))
        return Word_AnyValue;
    u64 Key = GROUP_KEY, Value;
    text Values = Text;
    if (Text.Data[0] == '@') {
        u32 ID = FindValueGroup(Compiler->Data, TextFrom(Text, 1));
        const value_group *Group = (const value_group *)FindArtRow(Compiler->Data, Art_ValueGroups, ID);
        if (!Group)
            AddRuleFault(Compiler, "there is no value group '%.*s'", Quoted(TextFrom(Text, 1)));
        Values = Group ? StringIn(Compiler->Data, Group->Values) : Literal("");
        Key += ID;
    } else if (FindValueOrFault(Compiler, Text, &Value)) {
        Key = Value;
    }
    if (!AddMapped(&Compiler->WordByKey, Key, Program->WordCount))
        return GetMapped(&Compiler->WordByKey, Key);
    for (text Name = TakeWord(&Values); Name.Size; Name = TakeWord(&Values)) {
        if (!FindValueOrFault(Compiler, Name, &Value))
            continue;
        u32 Next = SwapMapped(&Program->FirstLink, Value, Program->Links.Count + 1);
        PushItem(&Program->Links, (word_link){Program->WordCount, Next});
    }
    return Program->WordCount++;
}

static b32 CompilePattern(rule_compiler *Compiler, ready_rule *Rule) {
    rule_program *Program = Compiler->Program;
    rule_pattern Pattern;
    problem Problem;
    if (!ParsePattern(StringIn(Compiler->Data, Rule->Row.Pattern), &Pattern, &Problem)) {
        AddRuleFault(Compiler, "%s", Problem.Text);
        return false;
    }
    text Word = TrimSpace(StringIn(Compiler->Data, Rule->Row.Outside));
    u64 Outside = ANY_OTHER_VALUE;
    b32 HasOutside = Word.Size && (TextsMatch(Word, Literal(ANY_VALUE_WORD)) ||
                                   FindValueOrFault(Compiler, Word, &Outside));
    for (s32 Index = 0; Index < MAX_PATTERN_SIZE * MAX_PATTERN_SIZE; Index++) {
        s32 X = Index % MAX_PATTERN_SIZE, Y = Index / MAX_PATTERN_SIZE;
        pattern_cell Cell = Pattern.Cells[Y][X];
        if (!Cell.Word.Size)
            continue;
        pattern_test Test = {CompileWord(Compiler, Cell.Word), X - PATTERN_MIDDLE, Y - PATTERN_MIDDLE,
                             .IsForbidden = Cell.IsForbidden};
        Test.PassesOutside = HasOutside && DoesWordMatch(Program, Test.Word, Outside) != Cell.IsForbidden;
        PushItem(&Program->Tests, Test);
    }
    Rule->TestCount = Program->Tests.Count - Rule->FirstTest;
    return true;
}

// How far a column or a row of a stamp is from the cell, in pixels.
static s32 PlaceInStamp(u32 Index, u32 Count, r32 Pivot, r32 Shift, s32 CellSize) {
    r64 Cells = Index - (r64)Clamp(Pivot, 0, 1) * (Count - 1) + Clamp(Shift, -1, 1);
    return (s32)(round(Cells * 1e6) / 1e6 * CellSize);
}

static void CompileChoice(rule_compiler *Compiler, const rule_row *Row, rule_choice Choice) {
    rule_program *Program = Compiler->Program;
    const tabula_tile *Tiles = ListIn(Compiler->Data, tabula_tile, Choice.Tiles);
    u32 Width = Maximum(Choice.Width, 1),
        Height = Choice.Tiles.Count ? (Choice.Tiles.Count - 1) / Width + 1 : 0;
    if (Width > MAX_STAMP_SIZE || Height > MAX_STAMP_SIZE) {
        AddRuleFault(Compiler, "a stamp is larger than %d x %d tiles", MAX_STAMP_SIZE, MAX_STAMP_SIZE);
        Width = 0;
    }
    b32 CanHide = Row->Opacity >= 1 && !(Row->Offset.X | Row->Offset.Y | Row->JitterMin.X | Row->JitterMin.Y |
                                         Row->JitterMax.X | Row->JitterMax.Y);
    v2 Shift = Choice.Tiles.Count > 1 ? Compiler->Layer->Row.StampShift : (v2){0, 0};
    ready_choice Ready = {Program->Tiles.Count, .Locks = Row->Stops};
    for (u32 Index = 0; Index < Width * Height; Index++) { // Column by column, as LDtk draws them.
        u32 X = Index / Height, Y = Index % Height;
        tabula_tile Tile = Y * Width + X < Choice.Tiles.Count ? Tiles[Y * Width + X] : 0;
        u32 Number = TABULA_TILE_NUMBER(Tile);
        if (!Number)
            continue;
        if (!HasTile(Compiler->Skin, Number))
            AddRuleFault(Compiler, "%.*s has no tile %u", Quoted(NameOfTileset(Compiler->Skin)), Number);
        Ready.Locks |= CanHide && IsTileOpaque(Compiler->Skin, Number);
        PushItem(&Program->Tiles,
                 (stamp_tile){TABULA_TILE(Compiler->SkinNumber, Number) | (Tile & TABULA_TILE_FLIPS),
                              {PlaceInStamp(X, Width, Row->Pivot.X, Shift.X, Program->CellSize.X),
                               PlaceInStamp(Y, Height, Row->Pivot.Y, Shift.Y, Program->CellSize.Y)}});
    }
    Ready.TileCount = Program->Tiles.Count - Ready.FirstTile;
    PushItem(&Program->Choices, Ready);
}

// Keeps the tiles within MAX_RULE_SHIFT cells along one axis, and puts the ends of the jitter in order.
static void LimitShift(rule_compiler *Compiler, s32 CellSize, s32 *Offset, s32 *Low, s32 *High) {
    s64 Limit = (s64)MAX_RULE_SHIFT * CellSize, Middle = Clamp(*Offset, -Limit, Limit);
    s64 From = Minimum(*Low, *High), To = Maximum(*Low, *High);
    if (Middle != *Offset || Middle + From < -Limit || Middle + To > Limit)
        AddRuleFault(Compiler, "its offset and jitter move a tile by more than %d cells", MAX_RULE_SHIFT);
    *Offset = (s32)Middle;
    *Low = (s32)Clamp(From, -Limit - Middle, Limit - Middle);
    *High = (s32)Clamp(To, -Limit - Middle, Limit - Middle);
}

static s32 ReachOfShift(s32 InStamp, s32 Offset, s32 Low, s32 High, s32 CellSize) {
    s32 From = InStamp + Offset + Low, To = InStamp + Offset + High;
    return (Maximum(-From, To) + CellSize / 2) / CellSize;
}

// Adds a rule to those that run, and widens what the program says of them all.
static void AddRunningRule(rule_program *Program, const ready_rule *Rule, u32 FirstTile) {
    const rule_row *Row = &Rule->Row;
    b32 FiresInEmptySpace = true;
    for (u32 Index = Rule->FirstTest; Index < Program->Tests.Count; Index++) {
        pattern_test Test = Program->Tests.Items[Index];
        Program->Sight = Maximum(Program->Sight, Maximum(Maximum(Test.X, -Test.X), Maximum(Test.Y, -Test.Y)));
        FiresInEmptySpace &= DoesWordMatch(Program, Test.Word, NO_CELL_VALUE) != Test.IsForbidden ||
                             (Test.PassesOutside && (Test.X || Test.Y));
    }
    for (u32 Index = FirstTile; Index < Program->Tiles.Count; Index++) {
        pixels Shift = Program->Tiles.Items[Index].Shift, Size = Program->CellSize;
        s32 X = ReachOfShift(Shift.X, Row->Offset.X, Row->JitterMin.X, Row->JitterMax.X, Size.X);
        s32 Y = ReachOfShift(Shift.Y, Row->Offset.Y, Row->JitterMin.Y, Row->JitterMax.Y, Size.Y);
        Program->Reach = Maximum(Program->Reach, Maximum(X, Y));
    }
    Program->FiresInEmptySpace |= FiresInEmptySpace;
    PushItem(&Program->Rules, *Rule);
}

// A rule that does not run is compiled too, for its faults.
static void CompileRule(rule_compiler *Compiler, u32 ID, b32 Runs) {
    rule_program *Program = Compiler->Program;
    ready_rule Rule = {ID, *FindRule(Compiler->Data, ID), Program->LayerSeed + ID,
                       .FirstTest = Program->Tests.Count, .FirstChoice = Program->Choices.Count};
    rule_row *Row = &Rule.Row;
    u32 FirstTile = Program->Tiles.Count;
    Compiler->Rule = ID;
    Compiler->HasFault = false;
    if (Row->IsOff || !CompilePattern(Compiler, &Rule))
        return;
    // The chance is taken as the decimal number that was typed, and not as the nearest r32.
    Rule.Percent = (u32)ceil(round((r64)Clamp(Row->Chance, 0, 1) * 1e6) / 1e6 * 100);
    Row->Opacity = Clamp(Row->Opacity, 0, 1);
    Row->Modulo = (pixels){Maximum(Row->Modulo.X, 1), Maximum(Row->Modulo.Y, 1)};
    Row->NoiseScale = Clamp(Row->NoiseScale, 0, 1);
    Row->NoiseOctaves = Clamp(Row->NoiseOctaves, 1, 8);
    LimitShift(Compiler, Program->CellSize.X, &Row->Offset.X, &Row->JitterMin.X, &Row->JitterMax.X);
    LimitShift(Compiler, Program->CellSize.Y, &Row->Offset.Y, &Row->JitterMin.Y, &Row->JitterMax.Y);
    for (; Rule.ChoiceCount < Row->Choices.Count; Rule.ChoiceCount++)
        CompileChoice(Compiler, Row, ListIn(Compiler->Data, rule_choice, Row->Choices)[Rule.ChoiceCount]);
    if (Runs && Rule.ChoiceCount && Rule.Percent)
        AddRunningRule(Program, &Rule, FirstTile);
}

// False if no rule can run. A tileset that did not load has its own problem, and no rules.
static b32 FindRuleInputs(rule_compiler *Compiler, const level *Level) {
    rule_program *Program = Compiler->Program;
    const layer_row *Row = &Compiler->Layer->Row;
    const tileset *Tileset = TilesetOf(Level, Row->Tileset);
    *Program =
        (rule_program){.WordCount = 1, .CellSize = Compiler->Layer->CellSize, .LayerSeed = (u32)Row->Seed};
    if (Compiler->Layer->Kind != Layer_Rules)
        return false;
    if (!FindFrameCells(Level, Compiler->Layer, &Program->Inside))
        Program->Inside = GrowRange((cell_range){{0, 0}, {0, 0}}, MAX_COORDINATE + MAX_PATTERN_SIZE);
    buffer Biomes = {0};
    Compiler->Data = Tileset ? Tileset->Data : NULL;
    Compiler->SkinNumber = TilesetOf(Level, Row->Skin) ? Row->Skin : Row->Tileset;
    Compiler->Skin = TilesetOf(Level, Compiler->SkinNumber);
    b32 HasSource = FindRuleSource(Level, Compiler->Layer, &Program->Source);
    if (!Tileset)
        AddRuleFault(Compiler, "it has no tileset to take rules from");
    if (!HasSource)
        AddRuleFault(Compiler, "its source is not the chunks, a grid or a tile layer");
    if (Row->YieldsTo && (!FindLayer(Level, Row->YieldsTo, &Program->YieldsTo) ||
                          !(Program->YieldsTo.HasTable || Program->YieldsTo.CellKind)))
        AddRuleFault(Compiler, "the layer that it yields to has no cells");
    if (Row->BiomeSetting.Count && !AppendBiomes(&Biomes, Level, Compiler->Layer))
        AddRuleFault(Compiler, "the level has no setting '%.*s' to give its biome",
                     Quoted(StringIn(Level, Row->BiomeSetting)));
    FreeBuffer(&Biomes);
    return Tileset && HasSource;
}

void CompileRules(const level *Level, const layer *Layer, rule_program *Program) {
    rule_compiler Compiler = {Program, .Layer = Layer};
    if (!FindRuleInputs(&Compiler, Level))
        return;
    rule_list Rules = {0};
    ListRules(Compiler.Data, StringIn(Level, Layer->Row.RuleSet), &Rules);
    b32 Runs = true;
    ForEach(const listed_rule, Listed, &Rules) {
        const rule_group *Group = FindRuleGroup(Compiler.Data, Listed->Group);
        if (!Listed->Rule || !Group)
            Runs = DoesGroupRun(Level, Layer, Compiler.Data, Listed->Group);
        if (Listed->Rule && !(Group && Group->IsOff))
            CompileRule(&Compiler, Listed->Rule, Runs);
    }
    Compiler.Rule = 0;
    if (Program->Rules.Count > MAX_RUNNING_RULES)
        AddRuleFault(&Compiler, "only the first %d of its rules run", MAX_RUNNING_RULES);
    Program->Rules.Count = Minimum(Program->Rules.Count, MAX_RUNNING_RULES);
    FreeItems(&Rules);
    FreeMap(&Compiler.WordByKey);
}

void CompilePatternAlone(const level *Level, const layer *Layer, u32 Rule, rule_program *Program) {
    rule_compiler Compiler = {Program, .Layer = Layer};
    const rule_row *Row = FindRuleInputs(&Compiler, Level) ? FindRule(Compiler.Data, Rule) : NULL;
    if (!Row)
        return;
    rule_row Plain = {.Pattern = Row->Pattern,
                      .Outside = Row->Outside,
                      .Stops = true,
                      .FlipsX = Row->FlipsX,
                      .FlipsY = Row->FlipsY,
                      .Modulo = {1, 1}};
    ready_rule Ready = {Rule, Plain, .Percent = 100};
    Program->YieldsTo.HasTable = false;
    if (CompilePattern(&Compiler, &Ready))
        AddRunningRule(Program, &Ready, 0);
    FreeMap(&Compiler.WordByKey);
}

void CompileForFaults(const tileset *Tileset, rule_program *Program) {
    const level *Data = Tileset->Data;
    pixels Size = SheetOf(Tileset)->TileSize;
    rule_compiler Compiler = {Program, &(layer){0}, Data, Tileset, .SkinNumber = 1};
    Size = (pixels){Clamp(Size.X, 1, MAX_CELL_PIXELS), Clamp(Size.Y, 1, MAX_CELL_PIXELS)};
    *Program = (rule_program){.WordCount = 1, .CellSize = Size};
    for (row_walk Walk = BeginWalk(&Data->Tables[ArtTable(Data->Schema, Art_Rules)].Rows);
         NextRowOrEnd(&Walk);) {
        const rule_group *Group = FindRuleGroup(Data, ((const rule_row *)Walk.Row)->Group);
        if (!Group || !Group->IsOff)
            CompileRule(&Compiler, (u32)Walk.Key, false);
    }
    FreeMap(&Compiler.WordByKey);
}

void FreeRuleProgram(rule_program *Program) {
    FreeItems(&Program->Rules);
    FreeItems(&Program->Tests);
    FreeItems(&Program->Choices);
    FreeItems(&Program->Tiles);
    FreeItems(&Program->Links);
    FreeItems(&Program->Faults);
    FreeMap(&Program->FirstLink);
    FreeArena(&Program->Arena);
}
