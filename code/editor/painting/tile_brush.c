#include "editor/painting/tile_brush.h"

#include "editor/tiles/tileset_editing.h"

void SyncTileBrush(snapshot *Snapshot, tile_brush *Brush) {
    SyncTileStamp(Snapshot, "Tile stamp", &Brush->Stamp);
    for (u32 Index = 0; Index < RECENT_STAMPS; Index++) {
        char Name[] = "Recent tile stamp 0";
        Name[sizeof(Name) - 2] = (char)('0' + Index);
        SyncTileStamp(Snapshot, Name, &Brush->Recent[Index]);
    }
    SyncValue(Snapshot, Brush->IsRandom);
    SyncValue(Snapshot, Brush->Terrain);
    SyncText(Snapshot, Brush->TerrainPath);
    SyncText(Snapshot, Brush->OtherPath);
    SyncValue(Snapshot, Brush->LastLayer);
    SyncValue(Snapshot, Brush->StampCount);
}

void FreeTileBrush(tile_brush *Brush) {
    FreeTileStamp(&Brush->Stamp);
    for (u32 Index = 0; Index < RECENT_STAMPS; Index++)
        FreeTileStamp(&Brush->Recent[Index]);
    FreeBuffers(&Brush->TerrainPath, &Brush->OtherPath);
    FreeTerrainIndex(&Brush->Index);
    FreeTerrainPlan(&Brush->Plan);
    FreeItems(&Brush->Weights);
    FreeItems(&Brush->Numbers);
    FreeMap(&Brush->Preview);
    FreeKeys(&Brush->Alike);
}

const tileset *ShownTileset(const toolbox *Tools) {
    buffer *Other = &Tools->TileBrush->OtherPath;
    return Other->Size ? FindTileset(Tools->Board->Schema, BufferString(Other))
                       : CurrentTileset(Tools->Board);
}

void ShowTileset(toolbox *Tools, const tileset *Tileset) {
    u32 Number = NumberOfTileset(ShownLevel(Tools->Board), Tileset);
    SetBuffer(&Tools->TileBrush->OtherPath, TextOf(Number ? "" : Tileset->Path));
    if (Number)
        ChooseTileset(Tools->Board, Number);
}

// A level's first tileset is linked at once, as it sets the size of the cells. Others wait until they are
// painted with.
static void PrepareToPaintTiles(toolbox *Tools, const tileset *Tileset) {
    board *Board = Tools->Board;
    const level *Level = ShownLevel(Board);
    layer Last;
    if (PaintedLayer(Board).Kind != Layer_Tiles && FindLayer(Level, Tools->TileBrush->LastLayer, &Last) &&
        Last.Kind == Layer_Tiles && !Last.IsHidden && !Last.IsLocked)
        ChooseLayer(Board, Last.ID);
    if (PaintedLayer(Board).Kind != Layer_Tiles && FindLayerForTiles(Board))
        ChooseLayer(Board, FindLayerForTiles(Board));
    if (PaintedLayer(Board).Kind != Layer_Tiles || !CurrentTileset(Board)) {
        BeginStep(Board, "Use the tileset %.*s", Spread(NameOfTileset(Tileset)));
        KeepStepIf(Board, LinkAndPrepare(Board, Tileset));
    }
    if (!CurrentTool(Tools)->Paints)
        ChooseTool(Tools, "Brush");
}

static const tileset *FirstTilesetOfStamp(const toolbox *Tools) {
    const tile_stamp *Stamp = &Tools->TileBrush->Stamp;
    return TilesetInStamp(Stamp, Tools->Board->Schema, FirstTileOfStamp(Stamp));
}

void UseTileStamp(toolbox *Tools) {
    Tools->TileBrush->Terrain.Set = 0;
    Tools->Gui->NeedsPass = true;
    if (FirstTilesetOfStamp(Tools) && !Tools->PlacesPictures)
        PrepareToPaintTiles(Tools, FirstTilesetOfStamp(Tools));
}

void AdoptTileStamp(toolbox *Tools) {
    UseTileStamp(Tools);
    ShowTileset(Tools, FirstTilesetOfStamp(Tools));
    Tools->TileBrush->StampCount++;
}

// A stamp that is in the list already keeps its place, so that the buttons do not move about.
void RememberTileStamp(tile_brush *Brush) {
    for (u32 Index = 0; Index < RECENT_STAMPS; Index++)
        if (TileStampsMatch(&Brush->Recent[Index], &Brush->Stamp))
            return;
    tile_stamp Oldest = Brush->Recent[RECENT_STAMPS - 1];
    memmove(Brush->Recent + 1, Brush->Recent, (RECENT_STAMPS - 1) * sizeof(tile_stamp));
    Brush->Recent[0] = Oldest;
    CopyTileStamp(&Brush->Recent[0], &Brush->Stamp);
}

const char *DescribeTile(gui *Gui, const tileset *Tileset, tabula_tile Tile) {
    text Name = Literal("");
    if (Tileset) {
        const tile_row *Row = RowOfTile(Tileset, TABULA_TILE_NUMBER(Tile));
        Name = Row->Name.Count ? StringIn(Tileset->Data, Row->Name)
                               : WithoutExtension(FileNameOf(StringIn(Tileset->Data, Row->Image)));
    }
    Gui->Text.Size = 0;
    AppendTile(&Gui->Text, WithTileset(Tile, 1));
    return ScratchFormat(Gui, "%s%s%.*s", BufferString(&Gui->Text), Name.Size ? " " : "", Quoted(Name));
}

const char *DescribeTileStamp(toolbox *Tools) {
    gui *Gui = Tools->Gui;
    const tile_stamp *Stamp = &Tools->TileBrush->Stamp;
    u32 Count = 0;
    ForEach(const u32, Tile, &Stamp->Tiles)
        Count += *Tile != 0;
    if (Count == 1)
        return ScratchFormat(Gui, "tile %s",
                             DescribeTile(Gui, FirstTilesetOfStamp(Tools), FirstTileOfStamp(Stamp)));
    if (Count && Tools->TileBrush->IsRandom)
        return ScratchFormat(Gui, "%u tiles at random", Count);
    return Count ? ScratchFormat(Gui, "%d × %d tiles", Stamp->Size.X, Stamp->Size.Y) : "tiles";
}

void UseTerrain(toolbox *Tools, const tileset *Tileset, u32 Set, u32 Number) {
    tile_brush *Brush = Tools->TileBrush;
    terrain_kind Kind = ((const terrain_set *)FindArtRow(Tileset->Data, Art_Terrains, Set))->Kind;
    if (Brush->Terrain.Set != Set || !TextsMatch(BufferText(&Brush->TerrainPath), TextOf(Tileset->Path)))
        Brush->Terrain.Spread = Kind == Terrain_Edges ? Spread_Edges : Spread_Corners;
    Brush->Terrain.Set = Set;
    Brush->Terrain.Number = Number;
    SetBuffer(&Brush->TerrainPath, TextOf(Tileset->Path));
    PrepareToPaintTiles(Tools, Tileset);
    ShowTileset(Tools, Tileset);
}

const tileset *FindTerrainTileset(const toolbox *Tools) {
    tile_brush *Brush = Tools->TileBrush;
    if (!Brush->Terrain.Set)
        return NULL;
    const tileset *Tileset = FindTileset(Tools->Board->Schema, BufferString(&Brush->TerrainPath));
    return IndexTerrainSet(&Brush->Index, Tileset, Brush->Terrain.Set) &&
                   Brush->Terrain.Number < Brush->Index.Count
               ? Tileset
               : NULL;
}

text NameOfTerrain(gui *Gui, const tileset *Tileset, u32 Set, u32 Number) {
    const terrain_set *Row = (const terrain_set *)FindArtRow(Tileset->Data, Art_Terrains, Set);
    const terrain *Terrains = ListIn(Tileset->Data, terrain, Row->Terrains);
    text Name = Terrains ? StringIn(Tileset->Data, Terrains[Number - 1].Name) : Literal("");
    return TextOf(Name.Size ? ScratchFormat(Gui, "%.*s", Quoted(Name))
                            : ScratchFormat(Gui, "Terrain %u", Number));
}
