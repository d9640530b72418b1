// Turns the rules of an LDtk layer into rows of its tileset. They keep their uids, which seed their choices.
#include "import/ldtk/art_parts.h"

#include "tiles/rule_program.h"

#define LDTK_ANY_VALUE 1000001
#define LDTK_GROUP_STEP 1000       // A pattern calls the value group G (G + 1) times this.
#define MAX_LDTK_VALUE_GROUPS 1024 // In one tileset.

typedef struct {
    ldtk_art *Art;
    ldtk_layer *Layer;
    level *Data; // The tileset.
    u32_array RuleIDs;
    buffer Scratch;
} ldtk_rule_reader;

// Another IntGrid may have given the tileset a group of the same name, so that gets its ID as well.
static u32 AddLdtkValueGroup(ldtk_rule_reader *Reader, const node *From, u32 Uid) {
    const ldtk_layer *Source = Reader->Layer->Source;
    u32 ID = CountRows(Reader->Data, ArtTable(Reader->Data->Schema, Art_ValueGroups)) + 1;
    if (ID > MAX_LDTK_VALUE_GROUPS)
        return (u32)FailAt(From, "the rules pass the limit of %d groups of values", MAX_LDTK_VALUE_GROUPS);
    const node *Definition = FindLdtkDefinition(Source->From, "intGridValuesGroups", Uid);
    buffer Name = {0}, Values = {0};
    AppendNameAsWord(&Name, TextOf(GetName(Definition, "identifier", "")));
    if (!Name.Size)
        AppendFormat(&Name, "Group%u", Uid);
    while (FindValueGroup(Reader->Data, BufferText(&Name)))
        AppendFormat(&Name, "_%u", ID);
    for (u32 Index = 0; Index < Source->ValueCount; Index++)
        if (Source->Values[Index].Group == Uid)
            AppendFormat(&Values, "%s%u", Values.Size ? " " : "", Source->Values[Index].Number);
    value_group *Row = (value_group *)AddImportedRow(Reader->Data, Art_ValueGroups, ID, From);
    if (Row)
        *Row = (value_group){ImportString(Reader->Data, BufferString(&Name), From),
                             ImportString(Reader->Data, BufferString(&Values), From)};
    FreeBuffers(&Name, &Values);
    return Row ? ID : 0;
}

static text RequireLdtkValueGroup(ldtk_rule_reader *Reader, const node *From, u32 Uid) {
    const ldtk_layer *Layer = Reader->Layer;
    u64 Key = (u64)Layer->Tileset->Index << 48 | (u64)Layer->Source->ID << 32 | Uid;
    u32 ID = GetMapped(&Reader->Art->ValueGroupByUid, Key);
    ID = ID || HasLdtkArtFailed(Reader->Art) ? ID : AddLdtkValueGroup(Reader, From, Uid);
    SetMapped(&Reader->Art->ValueGroupByUid, Key, ID);
    const value_group *Row = (const value_group *)FindArtRow(Reader->Data, Art_ValueGroups, ID);
    return Row ? StringIn(Reader->Data, Row->Name) : Literal("");
}

static void AppendLdtkPatternWord(ldtk_rule_reader *Reader, const node *From, r64 Number) {
    buffer *Out = &Reader->Scratch;
    if (!(fabs(Number) <= LDTK_ANY_VALUE) || Number != floor(Number)) {
        FailAt(From, "a pattern cannot have the value %.15g", Number);
        return;
    }
    u32 Value = (u32)fabs(Number);
    AppendText(Out, TextOf(Number < 0 ? "!" : ""));
    if (!Value || Value == LDTK_ANY_VALUE)
        AppendText(Out, TextOf(Value ? ANY_VALUE_WORD : "."));
    else if (Value < LDTK_GROUP_STEP)
        AppendUnsigned(Out, Value);
    else {
        text Name = RequireLdtkValueGroup(Reader, From, Value / LDTK_GROUP_STEP - 1);
        AppendFormat(Out, "@%.*s", Spread(Name));
    }
}

static void ReadLdtkPattern(ldtk_rule_reader *Reader, const node *Rule, rule_row *Row) {
    u32 Size = (u32)IntegerOfNode(RequireChild(Rule, "size"), 1, MAX_PATTERN_SIZE, 1);
    node *List = RequireChild(Rule, "pattern");
    number_list Pattern = NumbersOfNode(List);
    if (Size % 2 == 0)
        FailAt(GetChild(Rule, "size"), "a pattern's size must be odd, not %u", Size);
    else if (List && Pattern.Count != Size * Size)
        FailAt(List, "a pattern of size %u needs %u value%s, not %u", Size, Size * Size, Plural(Size),
               Pattern.Count);
    Reader->Scratch.Size = 0;
    for (u32 Index = 0; Index < Pattern.Count && !HasLdtkArtFailed(Reader->Art); Index++) {
        AppendText(&Reader->Scratch, TextOf(Index % Size ? " " : Index ? " / " : ""));
        AppendLdtkPatternWord(Reader, List, Pattern.Items[Index]);
    }
    Row->Pattern = ImportString(Reader->Data, BufferString(&Reader->Scratch), Rule);
    s64 Outside = GetInteger(Rule, "outOfBoundsValue", 0, UINT16_MAX, -1);
    SetBuffer(&Reader->Scratch, TextOf(Outside ? "" : NO_VALUE_WORD));
    if (Outside > 0)
        AppendSigned(&Reader->Scratch, Outside);
    Row->Outside = ImportString(Reader->Data, BufferString(&Reader->Scratch), Rule);
}

// A stamp's tiles lie as they do on the sheet.
static rule_choice MakeLdtkChoice(ldtk_rule_reader *Reader, const node *From, const u32 *Numbers, u32 Count) {
    s32 Columns = (s32)Reader->Layer->Tileset->Sheet.Columns;
    cell_range Range = NO_CELLS;
    for (u32 Index = 0; Index < Count; Index++)
        Range = RangeWith(Range,
                          (cell){((s32)Numbers[Index] - 1) % Columns, ((s32)Numbers[Index] - 1) / Columns});
    s32 Width = Count ? Range.Max.X - Range.Min.X + 1 : 1, Height = Count ? Range.Max.Y - Range.Min.Y + 1 : 1;
    tabula_tile Tiles[MAX_STAMP_SIZE * MAX_STAMP_SIZE];
    if (Width > MAX_STAMP_SIZE || Height > MAX_STAMP_SIZE) {
        WarnAt(From, "a stamp of more than %d x %d tiles is not imported", MAX_STAMP_SIZE, MAX_STAMP_SIZE);
        return (rule_choice){.Width = 1};
    }
    u32 Size = (u32)(Width * Height);
    memset(Tiles, 0, Size * sizeof(tabula_tile));
    for (u32 Index = 0; Index < Count; Index++) {
        s32 ID = (s32)Numbers[Index] - 1;
        Tiles[(ID / Columns - Range.Min.Y) * Width + ID % Columns - Range.Min.X] = Numbers[Index];
    }
    return (rule_choice){(u32)Width, ImportItems(Reader->Data, Tiles, Count ? Size : 0, From)};
}

// The layer's StampShift moves only a stamp of several places, so a lone tile gets two empty ones.
static rule_choice PadLdtkStamp(ldtk_rule_reader *Reader, const node *From, u32 Number, v2 Pivot) {
    tabula_tile Tiles[3] = {0};
    Tiles[lroundf(2 * Pivot.Y)] = Number;
    return (rule_choice){1, ImportItems(Reader->Data, Tiles, ArrayCount(Tiles), From)};
}

// LDtk leaves a null where a tile was lost as its image shrank.
static void ReadLdtkRuleTiles(const ldtk_tileset *Tileset, node *List, u32_array *Out) {
    Out->Count = 0;
    if (List && List->Kind == Node_Array) {
        for (node *Item = FirstChild(List); Item; Item = Item->Next)
            if (Item->Kind != Node_Null)
                PushItem(Out, NumberOfLdtkTile(Tileset, Item, RealOfNode(Item, -HUGE_VAL, HUGE_VAL, 0)));
        return;
    }
    number_list IDs = NumbersOfNode(List);
    for (u32 Index = 0; Index < IDs.Count; Index++)
        PushItem(Out, NumberOfLdtkTile(Tileset, List, IDs.Items[Index]));
}

// Before LDtk 1.5, a rule had one list: the tiles of its stamp, or those to choose from.
static list_handle ReadLdtkChoices(ldtk_rule_reader *Reader, const node *Rule, v2 Pivot) {
    v2 Shift = Reader->Layer->Row.TilePivot;
    b32 IsStamp = ChoiceOfNode(GetChild(Rule, "tileMode"), (const char *[]){"Single", "Stamp", NULL}) == 1;
    node *Older = GetChild(Rule, "tileIds"), *Lists = GetChild(Rule, "tileRectsIds");
    if (Lists && Lists->Kind != Node_Array)
        FailAt(Lists, "'tileRectsIds' must be a list of lists of tiles");
    array_of(rule_choice) Choices = {0};
    u32_array Numbers = {0};
    for (node *List = Lists ? FirstChild(Lists) : Older; List; List = Lists ? List->Next : NULL) {
        ReadLdtkRuleTiles(Reader->Layer->Tileset, List, &Numbers);
        if (HasLdtkArtFailed(Reader->Art))
            break;
        if (IsStamp && Numbers.Count == 1 && (Shift.X > 0 || Shift.Y > 0))
            PushItem(&Choices, PadLdtkStamp(Reader, List, Numbers.Items[0], Pivot));
        else if (Lists || (IsStamp && Numbers.Count))
            PushItem(&Choices, MakeLdtkChoice(Reader, List, Numbers.Items, Numbers.Count));
        for (u32 Index = 0; !Lists && !IsStamp && Index < Numbers.Count; Index++)
            PushItem(&Choices, MakeLdtkChoice(Reader, List, &Numbers.Items[Index], 1));
    }
    list_handle Result = ImportItems(Reader->Data, Choices.Items, Choices.Count, Rule);
    FreeItems(&Choices);
    FreeItems(&Numbers);
    return Result;
}

static pixels ReadLdtkPair(const node *Rule, const char *X, const char *Y, s32 Min, s32 Default) {
    s32 First = (s32)GetInteger(Rule, X, Min, MAX_CELL_PIXELS, Default);
    return (pixels){First, (s32)GetInteger(Rule, Y, Min, MAX_CELL_PIXELS, Default)};
}

static void ReadLdtkNoise(ldtk_art *Art, const node *Rule, rule_row *Row, b32 CanRun) {
    SkipChildren(Rule, "perlinScale perlinOctaves perlinSeed");
    if (!GetBool(Rule, "perlinActive", false))
        return;
    r64 Scale = GetReal(Rule, "perlinScale", 0, HUGE_VAL, 0.2);
    r64 Octaves = GetReal(Rule, "perlinOctaves", 0, HUGE_VAL, 2);
    Row->NoiseScale = (r32)Minimum(Scale, 1);
    Row->NoiseOctaves = (u32)Clamp(Octaves, 1, 8);
    Row->NoiseSeed = (s32)GetReal(Rule, "perlinSeed", INT32_MIN, INT32_MAX, 0);
    if (CanRun && !Art->HasWarnedOfNoise)
        WarnAt(Rule, "rules with Perlin noise use Tabula's own noise, so their patches lie in other places");
    Art->HasWarnedOfNoise |= CanRun;
}

// Null after an error.
static u8 *AddLdtkRowByUid(level *Data, art_table Table, const node *Node, u32 *ID) {
    *ID = (u32)IntegerOfNode(RequireChild(Node, "uid"), 1, MAX_LDTK_UID, 0);
    if (FindArtRow(Data, Table, *ID))
        FailAt(Node, "another %s has the uid %u too", Table == Art_Rules ? "rule" : "group", *ID);
    return AddImportedRow(Data, Table, *ID, Node);
}

static void ReadLdtkRule(ldtk_rule_reader *Reader, const node *Rule, u32 Group, u32 Order) {
    u32 ID;
    rule_row *Row = (rule_row *)AddLdtkRowByUid(Reader->Data, Art_Rules, Rule, &ID);
    if (!Row)
        return;
    PushItem(&Reader->RuleIDs, ID);
    Row->Group = Group;
    Row->Order = Order;
    Row->IsOff = !GetBool(Rule, "active", true);
    ReadLdtkPattern(Reader, Rule, Row);
    Row->Pivot = (v2){(r32)GetReal(Rule, "pivotX", 0, 1, 0), (r32)GetReal(Rule, "pivotY", 0, 1, 0)};
    Row->Choices = ReadLdtkChoices(Reader, Rule, Row->Pivot);
    Row->Chance = (r32)GetReal(Rule, "chance", 0, 1, 1);
    Row->Stops = GetBool(Rule, "breakOnMatch", false);
    Row->FlipsX = GetBool(Rule, "flipX", false);
    Row->FlipsY = GetBool(Rule, "flipY", false);
    Row->Modulo = ReadLdtkPair(Rule, "xModulo", "yModulo", 1, 1);
    Row->Phase = ReadLdtkPair(Rule, "xOffset", "yOffset", -MAX_CELL_PIXELS, 0);
    Row->Checker = (checker_mode)ChoiceOfNode(GetChild(Rule, "checker"),
                                              (const char *[]){"None", "Horizontal", "Vertical", NULL});
    Row->Offset = ReadLdtkPair(Rule, "tileXOffset", "tileYOffset", -MAX_CELL_PIXELS, 0);
    Row->JitterMin = ReadLdtkPair(Rule, "tileRandomXMin", "tileRandomYMin", -MAX_CELL_PIXELS, 0);
    Row->JitterMax = ReadLdtkPair(Rule, "tileRandomXMax", "tileRandomYMax", -MAX_CELL_PIXELS, 0);
    Row->Opacity = (r32)GetReal(Rule, "alpha", 0, 1, 1);
    ReadLdtkNoise(Reader->Art, Rule, Row, !Row->IsOff && !FindRuleGroup(Reader->Data, Group)->IsOff);
    SkipChildren(Rule, "invalidated");
}

static string ReadLdtkBiomes(ldtk_rule_reader *Reader, const node *Group) {
    const node *List = GetChild(Group, "requiredBiomeValues");
    if (List && List->Kind != Node_Array)
        FailAt(List, "'requiredBiomeValues' must be a list of names");
    Reader->Scratch.Size = 0;
    for (node *Biome = FirstChild(List); Biome; Biome = Biome->Next)
        AppendFormat(&Reader->Scratch, "%s%s", Reader->Scratch.Size ? " " : "", TextOfNode(Biome, ""));
    return ImportString(Reader->Data, BufferString(&Reader->Scratch), Group);
}

static void ReadLdtkRuleGroup(ldtk_rule_reader *Reader, const node *Group, u32 Order) {
    u32 ID, RuleCount = 0;
    rule_group *Row = (rule_group *)AddLdtkRowByUid(Reader->Data, Art_RuleGroups, Group, &ID);
    if (!Row)
        return;
    Row->Name = ImportString(Reader->Data, GetText(Group, "name", ""), Group);
    Row->RuleSet = ImportString(Reader->Data, Reader->Layer->Name, Group);
    Row->Order = Order;
    Row->Biomes = ReadLdtkBiomes(Reader, Group);
    Row->NeedsAllBiomes = GetInteger(Group, "biomeRequirementMode", 0, 1, 0) == 1;
    // In LDtk, biomes alone decide for an active group that has any. A level can switch on an inactive one.
    b32 IsActive = GetBool(Group, "active", true), IsOptional = GetBool(Group, "isOptional", false);
    Row->IsOff = !IsActive && !IsOptional;
    Row->Biomes = !IsActive && IsOptional ? (string){0} : Row->Biomes;
    Row->IsOptional = IsOptional && !(IsActive && Row->Biomes.Count && Reader->Layer->BiomeField);
    ForEachItem(Rule, Group, "rules", NULL)
        if (!HasLdtkArtFailed(Reader->Art))
            ReadLdtkRule(Reader, Rule, ID, ++RuleCount);
    SkipChildren(Group, "collapsed color icon usesWizard");
}

// Whether only its opaque tiles may keep later rules out of a cell, which they do not at an offset.
static b32 LocksByOpacity(level *Data, const rule_row *Row) {
    const rule_choice *Choices = ListIn(Data, rule_choice, Row->Choices);
    b32 HasOpaque = false;
    for (u32 Index = 0; Index < Row->Choices.Count; Index++)
        for (u32 At = 0; At < Choices[Index].Tiles.Count; At++)
            HasOpaque |=
                IsTileOpaque(&(tileset){.Data = Data}, ListIn(Data, tabula_tile, Choices[Index].Tiles)[At]);
    return HasOpaque && !Row->Stops && !Row->IsOff && Row->Opacity >= 1;
}

// LDtk mirrors a tile across its cell, and Tabula mirrors its offset. For tiles of another size than the
// cell, the two agree if the layer centres its tiles, and each rule's offset moves them back to the cell's
// corner.
static void CentreLdtkRules(const ldtk_rule_reader *Reader) {
    ldtk_layer *Layer = Reader->Layer;
    s32 Excess = Layer->Tileset->Sheet.TileSize.X - Layer->Cell;
    b32 Suits = Excess % 2 == 0 && Excess <= MAX_RULE_SHIFT * Layer->Cell, FlipsX = false, FlipsY = false;
    ForEach(const u32, ID, &Reader->RuleIDs) {
        const rule_row *Row = FindRule(Reader->Data, *ID);
        FlipsX |= Row->FlipsX;
        FlipsY |= Row->FlipsY;
        Suits = Suits && !(Excess && LocksByOpacity(Reader->Data, Row));
    }
    if (Suits)
        Layer->Centring = (pixels){FlipsX ? Excess / 2 : 0, FlipsY ? Excess / 2 : 0};
    else if (FlipsX || FlipsY)
        WarnAt(Layer->From,
               "the tiles of %s are not the size of its cells, and its rules flip them in place, not "
               "across the cell",
               Layer->Name);
    ForEach(const u32, ID, &Reader->RuleIDs) {
        pixels *Offset = &((rule_row *)ChangeImportedRow(Reader->Data, Art_Rules, *ID))->Offset;
        *Offset = (pixels){Clamp(Offset->X + Layer->Centring.X, -MAX_CELL_PIXELS, MAX_CELL_PIXELS),
                           Clamp(Offset->Y + Layer->Centring.Y, -MAX_CELL_PIXELS, MAX_CELL_PIXELS)};
    }
}

void ReadLdtkRules(ldtk_art *Art, ldtk_layer *Layer) {
    ldtk_rule_reader Reader = {Art, Layer, .Data = Layer->Tileset->Data};
    u32 Count = 0;
    ForEachItem(Group, Layer->Source->From, "intGridValuesGroups", NULL)
        RequireLdtkValueGroup(&Reader, Group, (u32)GetInteger(Group, "uid", 0, MAX_LDTK_UID, 0));
    ForEachItem(Group, Layer->From, "autoRuleGroups", NULL)
        if (!HasLdtkArtFailed(Art))
            ReadLdtkRuleGroup(&Reader, Group, ++Count);
    CentreLdtkRules(&Reader);
    FreeItems(&Reader.RuleIDs);
    FreeBuffer(&Reader.Scratch);
}
