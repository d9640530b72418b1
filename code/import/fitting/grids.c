// Turns a grid of numbers into one of the game's Grids, or into its chunks, if the game knows all its values.
//
// The game may number those values differently. Patterns then get the values' names in place of their
// numbers, which mean the same in a level whose grid stays as it is.
#include "import/fitting/fitter.h"

#include "tiles/patterns.h"
#include "tiles/rule_order.h"

#define NUMBER_OF_NO_CELL "65536" // Replaces a number that meant no value, but would now mean one.

typedef struct {
    import_job *Import;
    level *Level;
    layer Grid;
    const struct_layout *Kind; // One of the game's Grids, or the layout of its chunks.
    key_map NewByOld;          // From a number to the game's, plus one.
    key_map IsNew;
    key_map NameByOld; // To an index into the grid's Values, plus one.
} grid_plan;

static const enum_entry *FindEntryForGridValue(const grid_plan *Plan, grid_value Value) {
    const enum_definition *Enum = Plan->Kind->Type->Type.Enum;
    const enum_entry *Same = FindEntryByValue(Enum, Value.Number);
    text Name = StringIn(Plan->Level, Value.Name);
    b32 IsForChunks = Plan->Kind == LayoutOf(Plan->Level, Table_Chunks);
    if (IsNumberedEnum(Enum) || !Name.Size) // Only the layer's name can show that such numbers are meant.
        return !IsForChunks || NamesMatch(TextOf(Plan->Grid.Name), TextOf(Plan->Kind->Name)) ? Same : NULL;
    const enum_entry *Entry = FindEntryForName(Enum, "", Name.Data);
    b32 IsWord = ParseInteger(TrimSpace(Name), &(integer){0}, NULL) != Number_Ok;
    return Entry == Same || IsWord ? Entry : NULL;
}

static b32 MapGridValues(grid_plan *Plan) {
    const grid_value *Values = ListIn(Plan->Level, grid_value, Plan->Grid.Row.Values);
    ClearMap(&Plan->NewByOld);
    ClearMap(&Plan->IsNew);
    for (u32 Index = 0; Index < Plan->Grid.Row.Values.Count; Index++) {
        const enum_entry *Entry = FindEntryForGridValue(Plan, Values[Index]);
        if (!Entry || IsNullEntry(Entry) || Entry->Value > UINT16_MAX ||
            !AddMapped(&Plan->IsNew, Entry->Value, true))
            return false;
        SetMapped(&Plan->NewByOld, Values[Index].Number, Entry->Value + 1);
        SetMapped(&Plan->NameByOld, Values[Index].Number, Index + 1);
    }
    const member *Number = Plan->Grid.CellKind->Value;
    if (Plan->Grid.HasTable)
        for (row_walk Walk = BeginUnorderedWalk(&Plan->Level->Tables[Plan->Grid.Table].Rows); NextRow(&Walk);)
            if (!GetMapped(&Plan->NewByOld, LoadBits(Walk.Row + Number->Offset, Number->Type.ItemSize)))
                return false;
    return Plan->NewByOld.Count > 0;
}

static b32 ChooseKindOfGrid(grid_plan *Plan, b32 AreChunksFree) {
    const schema *Schema = Plan->Level->Schema;
    buffer Name = {0};
    AppendCName(&Name, TextOf(Plan->Grid.Name));
    Plan->Kind = FindCellKind(Schema, BufferText(&Name));
    FreeBuffer(&Name);
    if (Plan->Kind && Plan->Kind >= Schema->CellKinds + BUILT_IN_CELL_KINDS && Plan->Kind->Type)
        return MapGridValues(Plan);
    Plan->Kind = LayoutOf(Plan->Level, Table_Chunks);
    return AreChunksFree && HasChunks(Schema) && IsOnBoardGrid(&Plan->Grid) && MapGridValues(Plan);
}

static void AppendRenamedWord(buffer *Out, const grid_plan *Plan, text Word) {
    b32 IsForbidden = StartsWith(Word, Literal("!"));
    s32 Old;
    if (!ParseIntegerBetween(TextFrom(Word, IsForbidden ? 1 : 0), 1, UINT16_MAX, &Old)) {
        AppendText(Out, Word);
        return;
    }
    u32 New = GetMapped(&Plan->NewByOld, (u64)Old);
    const grid_value *Values = ListIn(Plan->Level, grid_value, Plan->Grid.Row.Values);
    AppendText(Out, TextOf(IsForbidden ? "!" : ""));
    if (Values && New && New != (u32)Old + 1)
        AppendNameAsWord(Out, StringIn(Plan->Level, Values[GetMapped(&Plan->NameByOld, (u64)Old) - 1].Name));
    else if (!New && GetMapped(&Plan->IsNew, (u64)Old))
        AppendText(Out, Literal(NUMBER_OF_NO_CELL));
    else
        AppendSigned(Out, Old);
}

// It also renames the words of the value groups that the text names. Doing so again changes nothing.
static void RenamePatternWords(const grid_plan *Plan, level *Tileset, string *Words, b32 FollowsGroups) {
    buffer Old = {0}, New = {0};
    SetBuffer(&Old, StringIn(Tileset, *Words));
    for (text Rest = BufferText(&Old), Word = TakeWord(&Rest); Word.Size; Word = TakeWord(&Rest)) {
        AppendText(&New, TextOf(New.Size ? " " : ""));
        AppendRenamedWord(&New, Plan, Word);
        text Group = TextFrom(Word, FindByte(Word, '@') + 1);
        row_store *Groups = &Tileset->Tables[ArtTable(Tileset->Schema, Art_ValueGroups)].Rows;
        u32 ID = FollowsGroups && Group.Size ? FindValueGroup(Tileset, Group) : 0;
        if (ID)
            RenamePatternWords(Plan, Tileset, &((value_group *)FindStoredRow(Groups, ID))->Values, false);
    }
    if (!TextsMatch(BufferText(&Old), BufferText(&New)) &&
        !StoreString(&Tileset->Pool, BufferText(&New), (u8 *)Words))
        FailImport(&Plan->Import->Report, Plan->Import->Path, POOL_IS_FULL);
    FreeBuffers(&Old, &New);
}

static void RenameRuleWords(const grid_plan *Plan, level *Tileset, text RuleSet) {
    rule_list Rules = {0};
    ListRules(Tileset, RuleSet, &Rules);
    ForEach(const listed_rule, Listed, &Rules) {
        rule_row *Rule = (rule_row *)FindStoredRow(
            &Tileset->Tables[ArtTable(Tileset->Schema, Art_Rules)].Rows, Listed->Rule);
        if (Rule) {
            RenamePatternWords(Plan, Tileset, &Rule->Pattern, true);
            RenamePatternWords(Plan, Tileset, &Rule->Outside, true);
        }
    }
    FreeItems(&Rules);
}

static row_store *LayerRowsOf(level *Level) {
    return &Level->Tables[ArtTable(Level->Schema, Art_Layers)].Rows;
}

// Points the rule layers at the grid's new ID. Renamed has the rule sets whose words are already renamed.
static void LeadRulesToGrid(const grid_plan *Plan, const import_level *Level, u32 NewID, key_map *Renamed) {
    for (row_walk Walk = BeginUnorderedWalk(LayerRowsOf(Plan->Level)); NextRow(&Walk);) {
        layer_row *Row = (layer_row *)FindStoredRow(LayerRowsOf(Plan->Level), Walk.Key);
        Row->YieldsTo = Row->YieldsTo == Plan->Grid.ID ? NewID : Row->YieldsTo;
        if (Row->Kind != Layer_Rules || Row->Source != Plan->Grid.ID)
            continue;
        Row->Source = NewID == LayerID_Chunks ? 0 : NewID;
        if (!Row->Tileset || Row->Tileset > Level->Tilesets.Count)
            continue;
        u32 Tileset = Level->Tilesets.Items[Row->Tileset - 1];
        text RuleSet = StringIn(Plan->Level, Row->RuleSet);
        if (AddMapped(Renamed, HashText(Tileset, RuleSet), true))
            RenameRuleWords(Plan, Plan->Import->Tilesets.Items[Tileset].Data, RuleSet);
    }
}

static b32 MoveGridCells(const grid_plan *Plan, table_id To, problem *Problem) {
    level *Level = Plan->Level;
    if (!Plan->Grid.HasTable)
        return true;
    row_store *From = &Level->Tables[Plan->Grid.Table].Rows;
    const member *Number = Plan->Grid.CellKind->Value;
    b32 Ok = true;
    Level->LayerCellCount -= From->Keys.Count;
    for (row_walk Walk = BeginWalk(From); NextRowOrEnd(&Walk);) {
        u8 *Row = Ok ? AddRow(Level, To, Walk.Key, Problem) : NULL;
        u64 Old = LoadBits(Walk.Row + Number->Offset, Number->Type.ItemSize);
        Ok = Row != NULL;
        if (Ok)
            SetRowType(LayoutOf(Level, To), Row, GetMapped(&Plan->NewByOld, Old) - 1);
    }
    ClearRowStore(From);
    return Ok;
}

// The layer keeps its Values under their new numbers, as patterns may spell a name as the game does not.
static void RenumberGridValues(const grid_plan *Plan) {
    grid_value *Values = (grid_value *)(Plan->Level->Pool.Bytes.Data + Plan->Grid.Row.Values.At);
    for (u32 Index = 0; Index < Plan->Grid.Row.Values.Count; Index++)
        Values[Index].Number = (u16)(GetMapped(&Plan->NewByOld, Values[Index].Number) - 1);
}

static b32 MakeChunksOfGrid(const grid_plan *Plan, problem *Problem) {
    level *Level = Plan->Level;
    table_id Layers = ArtTable(Level->Schema, Art_Layers);
    RemoveBatchOfRows(Level, Layers, BatchOfKey(Plan->Grid.ID));
    u8 *Stored = FindStoredRow(LayerRowsOf(Level), LayerID_Chunks);
    layer_row *Row = (layer_row *)(Stored ? Stored : AddRow(Level, Layers, LayerID_Chunks, Problem));
    if (!Row)
        return false;
    Row->Kind = Layer_Chunks;
    Row->Name = Plan->Grid.Row.Name;
    Row->Values = Plan->Grid.Row.Values;
    return MoveGridCells(Plan, Table_Chunks, Problem);
}

static b32 MakeGameGrid(const grid_plan *Plan, problem *Problem) {
    level *Level = Plan->Level;
    layer_row *Row = (layer_row *)FindStoredRow(LayerRowsOf(Level), Plan->Grid.ID);
    table_id Table;
    if (!StoreString(&Level->Pool, TextOf(Plan->Kind->Name), (u8 *)&Row->Grid))
        return Fail(Problem, POOL_IS_FULL);
    return RequireLayerTable(Level, Plan->Kind, Plan->Grid.ID, &Table, Problem) &&
           MoveGridCells(Plan, Table, Problem);
}

static void FitGridsOfLevel(grid_plan *Plan, const import_level *Level, key_map *Renamed) {
    layer_list Layers = {0};
    b32 AreChunksFree = true;
    Plan->Level = Level->Data;
    ListLayers(Level->Data, &Layers);
    for (u32 Index = Layers.Count; Index-- > 0;) {
        FindLayer(Level->Data, Layers.Items[Index].ID, &Plan->Grid);
        if (Plan->Grid.Kind != Layer_Grid || Plan->Grid.Row.Grid.Count ||
            !ChooseKindOfGrid(Plan, AreChunksFree))
            continue;
        b32 IsChunks = Plan->Kind == LayoutOf(Level->Data, Table_Chunks);
        problem Problem;
        AreChunksFree = AreChunksFree && !IsChunks;
        LeadRulesToGrid(Plan, Level, IsChunks ? LayerID_Chunks : Plan->Grid.ID, Renamed);
        RenumberGridValues(Plan);
        if (!(IsChunks ? MakeChunksOfGrid : MakeGameGrid)(Plan, &Problem))
            FailAt(Level->From, "%s", Problem.Text);
    }
    FreeItems(&Layers);
}

void FitImportedGrids(import_job *Import) {
    grid_plan Plan = {.Import = Import};
    key_map Renamed = {0};
    ForEach(const import_level, Level, &Import->Levels)
        if (Level->Data)
            FitGridsOfLevel(&Plan, Level, &Renamed);
    FreeMap(&Plan.NewByOld);
    FreeMap(&Plan.IsNew);
    FreeMap(&Plan.NameByOld);
    FreeMap(&Renamed);
}
