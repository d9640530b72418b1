// Finds where a program's rules fire in one block of cells, and which tiles they put there.
#include "tiles/rule_program.h"

// A bitmap has a u64 for each row of a block and of the margin that patterns can see around it.
#define BITMAP_ROWS (RULE_BLOCK_SIZE + 2 * PATTERN_MIDDLE)

typedef struct {
    const rule_program *Program;
    cell Corner;
    const u64 *Words;          // A bitmap for each.
    u64 Outside[BITMAP_ROWS];  // The cells that are outside the level.
    u32 Open[RULE_BLOCK_SIZE]; // The block's cells in which a rule may still fire.
} block_matcher;

// A number below Count that depends only on the seed and the cell. It is LDtk's, so the same rules give the
// same tiles. The product is rounded to a double on purpose.
static u32 RandomInCell(u32 Seed, cell Cell, u32 Count) {
    u32 Hash = Seed + 374761393U * (u32)Cell.X + 668265263U * (u32)Cell.Y;
    Hash ^= (u32)ShiftDown((s32)Hash, 13);
    Hash = (u32)(s64)(r64)((s64)Hash * 1274126177);
    return (Hash ^ (u32)ShiftDown((s32)Hash, 16)) % Count;
}

// The height, at an offset from a point of the lattice, of a random slope through that point.
static r64 SlopeOfNoise(u64 Seed, s64 X, s64 Y, r64 AlongX, r64 AlongY) {
    u64 Bits = MixBits(Seed + (u64)X * 0x9E3779B97F4A7C15U + (u64)Y * 0xC2B2AE3D27D4EB4FU);
    return ((r64)(Bits & 0xFFFF) - 32767.5) * AlongX + ((r64)(Bits >> 48) - 32767.5) * AlongY;
}

static r64 BlendNoise(r64 From, r64 To, r64 Share) {
    return From + (To - From) * (Share * Share * (3 - 2 * Share));
}

// Gradient noise. Each octave has twice the frequency and half the weight of the one before.
static b32 IsInNoisePatch(u32 Seed, const rule_row *Row, cell Cell) {
    r64 Sum = 0;
    for (u32 Octave = 0; Octave < Row->NoiseOctaves; Octave++) {
        // The noise is 0 on its lattice, so the lattice is moved off the cells.
        r64 Scale = (r64)Row->NoiseScale * (1 << Octave), X = Cell.X * Scale + 0.37,
            Y = Cell.Y * Scale + 0.61;
        s64 Left = (s64)floor(X), Top = (s64)floor(Y);
        u64 Own = (u64)(Seed + (u32)Row->NoiseSeed) << 8 | Octave;
        r64 U = X - (r64)Left, V = Y - (r64)Top, Rows[2];
        for (s32 Down = 0; Down < 2; Down++)
            Rows[Down] = BlendNoise(SlopeOfNoise(Own, Left, Top + Down, U, V - Down),
                                    SlopeOfNoise(Own, Left + 1, Top + Down, U - 1, V - Down), U);
        Sum += BlendNoise(Rows[0], Rows[1], V) / (1 << Octave);
    }
    return Sum >= 0;
}

static s32 DivideDown(s32 Number, s32 Divisor) {
    return Number / Divisor - (Number % Divisor < 0 ? 1 : 0);
}

static b32 FitsModulo(const rule_row *Row, cell Cell) {
    s64 X = Row->Checker == Checker_Horizontal ? Cell.X + (DivideDown(Cell.Y, Row->Modulo.Y) & 1)
                                               : (s64)Cell.X - Row->Phase.X;
    s64 Y = Row->Checker == Checker_Vertical ? Cell.Y + (DivideDown(Cell.X, Row->Modulo.X) & 1)
                                             : (s64)Cell.Y - Row->Phase.Y;
    return (Row->Modulo.X == 1 || X % Row->Modulo.X == 0) && (Row->Modulo.Y == 1 || Y % Row->Modulo.Y == 0);
}

static b32 MayFireIn(const rule_program *Program, const ready_rule *Rule, cell Cell) {
    return FitsModulo(&Rule->Row, Cell) &&
           (Rule->Percent >= 100 || RandomInCell(Rule->Seed, Cell, 100) < Rule->Percent) &&
           (Rule->Row.NoiseScale <= 0 || IsInNoisePatch(Program->LayerSeed, &Rule->Row, Cell));
}

static const ready_choice *ChoiceIn(const rule_program *Program, const ready_rule *Rule, cell Cell,
                                    u32 Flips) {
    u32 Index = Rule->ChoiceCount > 1 ? RandomInCell(Rule->Seed + Flips, Cell, Rule->ChoiceCount) : 0;
    return &Program->Choices.Items[Rule->FirstChoice + Index];
}

static void MarkWords(const rule_program *Program, u32 Link, u64 *Row, u64 Cells) {
    for (; Link; Link = Program->Links.Items[Link - 1].Next)
        Row[(size_t)Program->Links.Items[Link - 1].Word * BITMAP_ROWS] |= Cells;
}

static void FillWordBitmaps(const rule_program *Program, cell_range Seen, u64 *Words) {
    const rule_source *Source = &Program->Source;
    const row_store None = {0};
    const row_store *Rows = Source->Layer.HasTable ? &Source->Level->Tables[Source->Layer.Table].Rows : &None;
    u64 LastValue = NO_CELL_VALUE;
    u32 Link = 0;
    for (range_walk Walk = BeginRangeWalk(Rows, Seen); NextRunInRange(&Walk);) {
        cell First = CellOfKey(Walk.Run.FirstKey);
        u64 Bit = (u64)1 << (First.X - Seen.Min.X), *Row = Words + (First.Y - Seen.Min.Y);
        for (u32 Index = 0; Index < Walk.Run.Count; Index++) {
            u64 Value = ValueOfSourceRow(Source, RowOfRun(&Walk.Run, Index));
            if (Value == NO_CELL_VALUE)
                continue;
            Link = Value == LastValue ? Link : GetMapped(&Program->FirstLink, Value);
            LastValue = Value;
            Row[Word_AnyValue + Index] |= Bit;
            MarkWords(Program, Link, Row + Index, Bit);
        }
    }
    Link = GetMapped(&Program->FirstLink, NO_CELL_VALUE);
    for (u32 Y = 0; Y < BITMAP_ROWS; Y++)
        MarkWords(Program, Link, Words + Y, ~Words[Word_AnyValue + Y]);
}

// Closes the cells whose middle is covered by a cell of the layer that the rules yield to.
static void CloseYieldedCells(block_matcher *Matcher) {
    const rule_program *Program = Matcher->Program;
    const layer *Other = &Program->YieldsTo;
    const row_store *Rows = &Program->Source.Level->Tables[Other->Table].Rows;
    r64 ScaleX = (r64)Program->CellSize.X / Other->CellSize.X;
    r64 ScaleY = (r64)Program->CellSize.Y / Other->CellSize.Y;
    u32 Near = 0;
    for (s32 X = 0; X < RULE_BLOCK_SIZE; X++) {
        for (s32 Y = 0; Y < RULE_BLOCK_SIZE; Y++) {
            cell Cell = NearestCell((point){(Matcher->Corner.X + X + 0.5) * ScaleX - 0.5,
                                            (Matcher->Corner.Y + Y + 0.5) * ScaleY - 0.5});
            if (FindStoredRowNear(Rows, KeyOfCell(Cell), &Near))
                Matcher->Open[Y] &= ~(1U << X);
        }
    }
}

static void MarkOutside(block_matcher *Matcher, cell_range Seen) {
    cell_range Inside = Matcher->Program->Inside;
    u64 Columns = 0;
    for (s32 X = 0; X < BITMAP_ROWS; X++)
        Columns |= (u64)(Seen.Min.X + X < Inside.Min.X || Seen.Min.X + X > Inside.Max.X) << X;
    for (s32 Y = 0; Y < BITMAP_ROWS; Y++)
        Matcher->Outside[Y] =
            Seen.Min.Y + Y < Inside.Min.Y || Seen.Min.Y + Y > Inside.Max.Y ? UINT64_MAX : Columns;
    for (s32 Y = 0; Y < RULE_BLOCK_SIZE; Y++)
        Matcher->Open[Y] = (u32)(~Matcher->Outside[Y + PATTERN_MIDDLE] >> PATTERN_MIDDLE);
}

// Those of some cells of a row around which the pattern fits.
static u32 FitPattern(const block_matcher *Matcher, const ready_rule *Rule, u32 Flips, s32 Y, u32 Cells) {
    for (u32 Index = 0; Cells && Index < Rule->TestCount; Index++) {
        const pattern_test *Test = &Matcher->Program->Tests.Items[Rule->FirstTest + Index];
        s32 Row = PATTERN_MIDDLE + Y + (Flips & RuleFlip_Y ? -Test->Y : Test->Y);
        u64 Passing = (Matcher->Words + (size_t)Test->Word * BITMAP_ROWS)[Row],
            Outside = Matcher->Outside[Row];
        Passing = Test->IsForbidden ? ~Passing : Passing;
        Passing = Test->PassesOutside ? Passing | Outside : Passing & ~Outside;
        Cells &= (u32)(Passing >> (PATTERN_MIDDLE + (Flips & RuleFlip_X ? -Test->X : Test->X)));
    }
    return Cells;
}

static void MatchRuleInRow(block_matcher *Matcher, u16 Index, s32 Y, rule_block *Out) {
    const rule_program *Program = Matcher->Program;
    const ready_rule *Rule = &Program->Rules.Items[Index];
    u32 Allowed = (Rule->Row.FlipsX ? RuleFlip_X : 0U) | (Rule->Row.FlipsY ? RuleFlip_Y : 0U);
    u32 Fitting[RuleFlip_Count] = {0}, Any = 0;
    for (u32 Flips = 0; Flips <= Allowed; Flips++)
        if (!(Flips & ~Allowed))
            Any |= Fitting[Flips] =
                FitPattern(Matcher, Rule, Flips, Y, Matcher->Open[Y] & ~(Rule->Row.Stops ? Any : 0));
    for (; Any; Any &= Any - 1) {
        u32 X = LowestBitIndex(Any);
        cell Cell = {Matcher->Corner.X + (s32)X, Matcher->Corner.Y + Y};
        if (!MayFireIn(Program, Rule, Cell))
            continue;
        for (u32 Flips = 0; Flips <= Allowed; Flips++) {
            if (!(Fitting[Flips] >> X & 1))
                continue;
            PushItem(&Out->Firings, (rule_firing){Index, (u8)X, (u8)Flips});
            if (Rule->Row.Stops || ChoiceIn(Program, Rule, Cell, Flips)->Locks)
                Matcher->Open[Y] &= ~(1U << X);
        }
    }
}

void MatchBlock(const rule_program *Program, cell Corner, u64_array *Bitmaps, rule_block *Out) {
    cell_range Seen =
        GrowRange((cell_range){Corner, {Corner.X + RULE_BLOCK_SIZE - 1, Corner.Y + RULE_BLOCK_SIZE - 1}},
                  PATTERN_MIDDLE);
    ReserveItems(Bitmaps, Program->WordCount * BITMAP_ROWS);
    memset(Bitmaps->Items, 0, sizeof(u64) * Program->WordCount * BITMAP_ROWS);
    FillWordBitmaps(Program, Seen, Bitmaps->Items);
    block_matcher Matcher = {Program, Corner, .Words = Bitmaps->Items};
    MarkOutside(&Matcher, Seen);
    if (Program->YieldsTo.HasTable)
        CloseYieldedCells(&Matcher);
    Out->Firings.Count = Out->RowStarts[0] = 0;
    for (s32 Y = 0; Y < RULE_BLOCK_SIZE; Y++) {
        for (u32 Index = 0; Matcher.Open[Y] && Index < Program->Rules.Count; Index++)
            MatchRuleInRow(&Matcher, (u16)Index, Y, Out);
        Out->RowStarts[Y + 1] = Out->Firings.Count;
    }
}

static s32 JitterIn(u32 Seed, cell Cell, s32 Low, s32 High) {
    return Low == High ? Low : Low + (s32)RandomInCell(Seed, Cell, (u32)(High - Low + 1));
}

// Leaves in Shift what is less than half a cell, and returns the whole cells.
static s32 TakeWholeCells(s32 *Shift, s32 CellSize) {
    s32 Cells = *Shift ? DivideDown(*Shift + CellSize / 2, CellSize) : 0;
    *Shift -= Cells * CellSize;
    return Cells;
}

void AppendFiredTiles(const rule_program *Program, rule_firing Firing, cell Origin, cell_range Range,
                      auto_tile_list *Out) {
    const ready_rule *Rule = &Program->Rules.Items[Firing.Rule];
    const rule_row *Row = &Rule->Row;
    const ready_choice *Choice = ChoiceIn(Program, Rule, Origin, Firing.Flips);
    s32 X = Row->Offset.X + JitterIn(Rule->Seed + Firing.Flips, Origin, Row->JitterMin.X, Row->JitterMax.X);
    s32 Y = Row->Offset.Y + JitterIn(Rule->Seed + 1, Origin, Row->JitterMin.Y, Row->JitterMax.Y);
    b32 FlipsX = Firing.Flips & RuleFlip_X, FlipsY = Firing.Flips & RuleFlip_Y;
    for (u32 Index = 0; Index < Choice->TileCount; Index++) {
        stamp_tile Part = Program->Tiles.Items[Choice->FirstTile + Index];
        pixels Shift = {(Part.Shift.X + X) * (FlipsX ? -1 : 1), (Part.Shift.Y + Y) * (FlipsY ? -1 : 1)};
        cell Cell = Origin;
        Cell.X += TakeWholeCells(&Shift.X, Program->CellSize.X);
        Cell.Y += TakeWholeCells(&Shift.Y, Program->CellSize.Y);
        tabula_tile Tile = Part.Tile ^ (FlipsX ? TABULA_TILE_FLIP_X : 0) ^ (FlipsY ? TABULA_TILE_FLIP_Y : 0);
        if (RangeContains(Range, Cell))
            PushItem(Out, (auto_tile){Tile, Cell, Shift, Row->Opacity, Rule->ID, Origin});
    }
}
