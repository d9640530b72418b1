// LDtk saves the tiles that its rules gave. They can be out of date, and older versions chose other ones.
#include "import/ldtk/art_parts.h"

#include "tiles/rule_program.h"

#define BIOME_COLUMN "LdtkBiomes"
// Running the rules takes time that the file's size does not show: for each rule in each level, for cells
// that an old IntGrid does not list, and for tiles that LDtk did not save.
#define MOST_RULE_WORK (1 << 24)
#define WORK_FOR_A_RULE 4

static u64 HashLdtkTile(ldtk_tile Tile) {
    return MixBits(MixBits(KeyOfCell((cell){Tile.At.X, Tile.At.Y})) +
                   ((u64)Tile.Tile << 16 | (u64)lround(Tile.Opacity * 1000.0)));
}

static ldtk_tile AsLdtkSavesTile(const layer *Rules, pixels Centring, const auto_tile *Tile) {
    pixels Shift = {Tile->Shift.X + (Tile->Tile & TABULA_TILE_FLIP_X ? Centring.X : -Centring.X),
                    Tile->Shift.Y + (Tile->Tile & TABULA_TILE_FLIP_Y ? Centring.Y : -Centring.Y)};
    return (ldtk_tile){
        Tile->Tile,
        {Tile->Cell.X * Rules->CellSize.X + Shift.X, Tile->Cell.Y * Rules->CellSize.Y + Shift.Y},
        Tile->Opacity};
}

// The level's fields are not in its rows yet, so the biomes go into a column of their own for a while.
static void LendLdtkBiomes(const import_level *Level, const char *Field, layer *Rules) {
    buffer Names = {0};
    for (u32 Index = 0; Index < Level->Fields.Count; Index++) {
        const import_value *Value = &Level->Fields.Items[Index];
        if (Value->IsNull || Value->Type.Kind != Import_Enum || !DoStringsMatch(Value->Name, Field))
            continue;
        const import_value *Items = Value->Type.IsList ? Value->Items.Items : Value;
        for (u32 At = 0; At < (Value->Type.IsList ? Value->Items.Count : 1); At++)
            AppendFormat(&Names, "%s ", Items[At].IsNull ? "" : Items[At].Text);
    }
    kept_column *Column =
        KeepColumn(Level->Data, Table_Settings, Literal(BIOME_COLUMN), Literal(""), &(problem){""});
    if (Column && Names.Size)
        SetKeptValue(Level->Data, Column, SINGLE_KEY, BufferText(&Names));
    Rules->Row.BiomeSetting = ImportString(Level->Data, BIOME_COLUMN, Level->From);
    FreeBuffer(&Names);
}

static b32 DoesNoiseRun(const level *Data, const layer *Rules, const level *Tileset) {
    rule_list List = {0};
    b32 Runs = false;
    ListRules(Tileset, StringIn(Data, Rules->Row.RuleSet), &List);
    ForEach(const listed_rule, Listed, &List) {
        const rule_row *Rule = FindRule(Tileset, Listed->Rule);
        Runs = Runs || (Rule && !Rule->IsOff && Rule->NoiseScale > 0 &&
                        DoesGroupRun(Data, Rules, Tileset, Rule->Group));
    }
    FreeItems(&List);
    return Runs;
}

// It also says yes for a layer with noise, which has a warning already.
static b32 DoRulesGiveTiles(ldtk_art *Art, const import_level *Level, const ldtk_instance *Instance,
                            layer Rules, const ldtk_tiles *Saved) {
    const ldtk_layer *Layer = Instance->Layer;
    const level *Data = Level->Data;
    const tileset Own = {"", .Data = Layer->Tileset->Data}, Skin = {"", .Data = Instance->Tileset->Data};
    if (Layer->BiomeField)
        LendLdtkBiomes(Level, Layer->BiomeField, &Rules);
    BindTileset(Data, Rules.Row.Tileset, &Own);
    BindTileset(Data, Rules.Row.Skin, &Skin);
    b32 IsSame = DoesNoiseRun(Data, &Rules, Own.Data);
    auto_tile_list Given = {0};
    cell_range Cells = {{0, 0}, {Instance->Size.X, Instance->Size.Y}};
    b32 HasRun =
        !IsSame && ListAutoTiles(Data, &Rules, GrowRange(Cells, MAX_STAMP_SIZE + MAX_RULE_SHIFT), &Given);
    if (HasRun) {
        u64 Sum = 0;
        ForEach(const auto_tile, Tile, &Given)
            Sum += HashLdtkTile(AsLdtkSavesTile(&Rules, Layer->Centring, Tile));
        ForEach(const ldtk_tile, Tile, Saved)
            Sum -= HashLdtkTile(*Tile);
        IsSame = Sum == 0;
    }
    u64 Made = IsSame || HasRun ? Given.Count : MAX_AUTO_TILES;
    Art->RuleWork += Made - Minimum(Made, Saved->Count);
    FreeItems(&Given);
    UnbindTilesets(Data);
    ClearKeptValues(Level->Data, Table_Settings, SINGLE_KEY);
    FreeKeptColumns(Level->Data, Table_Settings);
    return IsSame;
}

// The saved tiles are shown where the rules are not to blame: LDtk's were older, or ran on other cells.
static void KeepLdtkSavedTiles(ldtk_art *Art, level *Data, const ldtk_instance *Instance, const layer *Rules,
                               const ldtk_tiles *Saved) {
    const ldtk_layer *Layer = Instance->Layer;
    const node *From = GetChild(Instance->From, "autoLayerTiles");
    cell_range Cells;
    FindFrameCells(Data, Rules, &Cells);
    b32 ShowsSaved = Art->HasOlderRules || Rules->CellSize.X != Layer->Cell ||
                     Cells.Max.X + 1 != Instance->Size.X || Cells.Max.Y + 1 != Instance->Size.Y;
    const char *Name = PushFormat(&Art->Import->Arena, "%s as saved", Layer->Name);
    layer_row Group = *(const layer_row *)LayoutOf(Data, ArtTable(Data->Schema, Art_Layers))->Defaults;
    layer_row Row = Instance->Row;
    Group.Kind = Layer_Group;
    Group.Order = Row.Order + 0.25;
    Group.IsHidden = Row.IsHidden || !ShowsSaved;
    Row.Group = NextLdtkLayerID(Art, Data);
    Row.IsHidden = false;
    Row.TilePivot = (v2){0, 0};
    if (!Saved->Count || !AddLdtkTileLayers(Art, Data, Instance, Saved, Row.Group + 1, Row)) {
        WarnAt(From, "the rules of %s do not give the tiles that LDtk saved; the rules' tiles are shown",
               Layer->Name);
        return;
    }
    AddLdtkLayerRow(Data, From, Row.Group, Group, Name);
    ((layer_row *)ChangeImportedRow(Data, Art_Layers, Rules->ID))->IsHidden |= ShowsSaved;
    WarnAt(From, "the rules of %s do not give the tiles that LDtk saved, which are in the %sgroup '%s'%s",
           Layer->Name, ShowsSaved ? "" : "hidden ", Name,
           ShowsSaved ? "; to paint with the rules, delete that group and show their layer" : "");
}

static b32 CanAffordLdtkRules(ldtk_art *Art, const ldtk_instance *Instance) {
    const level *Tileset = Instance->Layer->Tileset->Data;
    u64 Cells = (u64)Instance->Size.X * (u64)Instance->Size.Y;
    Art->RuleWork += Cells - Minimum(Cells, Instance->ListedCells) +
                     WORK_FOR_A_RULE * (u64)CountRows(Tileset, ArtTable(Tileset->Schema, Art_Rules));
    if (Art->RuleWork > MOST_RULE_WORK)
        WarnAt(
            Instance->From,
            "from here on the rules' tiles are not compared with those that LDtk saved, as that would take too long");
    return Art->RuleWork <= MOST_RULE_WORK;
}

void CheckLdtkSavedTiles(ldtk_art *Art, import_level *Level, const ldtk_instance *Instance) {
    ldtk_tiles Saved = {0};
    layer Rules;
    ReadLdtkTiles(Art, Level, Instance, "autoLayerTiles", &Saved);
    if (!HasLdtkArtFailed(Art) && GetChild(Instance->From, "autoLayerTiles") &&
        FindLayer(Level->Data, IDOfLdtkRules(Instance->Layer), &Rules) && CanAffordLdtkRules(Art, Instance) &&
        !DoRulesGiveTiles(Art, Level, Instance, Rules, &Saved))
        KeepLdtkSavedTiles(Art, Level->Data, Instance, &Rules, &Saved);
    FreeItems(&Saved);
}
