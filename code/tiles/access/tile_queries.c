// The queries of tabula/layers.h about what a tileset says of a tile.
#include "tiles/access/game_art.h"

static const tileset *QueryTileset(const level *Level, tabula_tile Tile) {
    NoteArtRead(Level);
    return TABULA_TILE_NUMBER(Tile) ? TilesetOf(Level, TABULA_TILESET_OF(Tile)) : NULL;
}

// Every pool starts with the defaults' strings and lists, so those can be read from any level.
const void *TabulaGetTileData(const level *Level, tabula_tile Tile) {
    const tileset *Tileset = QueryTileset(Level, Tile);
    if (!TABULA_TILE_NUMBER(Tile) || !Level->Schema->Game.TileData.MemberCount)
        return NULL;
    const u8 *Row = Tileset ? FindArtRow(Tileset->Data, Art_TileData, TABULA_TILE_NUMBER(Tile)) : NULL;
    return Row ? Row : LayoutOf(Level, ArtTable(Level->Schema, Art_TileData))->Defaults;
}

tabula_tile_info TabulaGetTileInfo(const level *Level, tabula_tile Tile) {
    const tileset *Tileset = QueryTileset(Level, Tile);
    tabula_tile_info Info = {.Name = "", .Image.Path = "", .Tileset = Tileset ? Tileset->Data : Level};
    if (!Tileset)
        return Info;
    const tile_row *Row = RowOfTile(Tileset, TABULA_TILE_NUMBER(Tile));
    tile_source Source;
    Info.Name = StringIn(Tileset->Data, Row->Name).Data;
    Info.IsAnimated = Row->Frames.Count > 0;
    if (FindTileSource(Tileset, TABULA_TILE_NUMBER(Tile), &Source))
        Info.Image = (tabula_image_part){PathOfImage(Level, Tileset->Data, Source.Image),
                                         PublicRect(Source.Part), SheetOf(Tileset)->ColorKey};
    return Info;
}

// Rows lie in an order that depends on past edits, and the result must not.
static u32 FindLowestTileNamed(const level *Data, text Name) {
    u64 Lowest = UINT64_MAX;
    const row_store *Rows = &Data->Tables[ArtTable(Data->Schema, Art_Tiles)].Rows;
    for (row_walk Walk = BeginUnorderedWalk(Rows); NextRow(&Walk);)
        if (TextsMatch(StringIn(Data, ((const tile_row *)Walk.Row)->Name), Name))
            Lowest = Minimum(Lowest, Walk.Key);
    return Lowest == UINT64_MAX ? 0 : (u32)Lowest;
}

tabula_tile TabulaFindTile(const level *Level, const char *Name) {
    NoteArtRead(Level);
    tabula_tile First = 0;
    const row_store *Links = &Level->Tables[ArtTable(Level->Schema, Art_Tilesets)].Rows;
    for (row_walk Walk = BeginUnorderedWalk(Links); TextOf(Name).Size && NextRow(&Walk);) {
        u32 Number = FindLowestTileNamed(TilesetOf(Level, (u32)Walk.Key)->Data, TextOf(Name));
        if (Number && (!First || TABULA_TILE(Walk.Key, Number) < First))
            First = TABULA_TILE(Walk.Key, Number);
    }
    return First;
}

tabula_tile TabulaAnimateTile(const level *Level, tabula_tile Tile, r64 Seconds) {
    const tileset *Tileset = QueryTileset(Level, Tile);
    r64 Time = Seconds > 0 ? Minimum(Seconds, 1e15) : 0;
    u32 Frame = Tileset ? FrameOfTile(Tileset, TABULA_TILE_NUMBER(Tile), Time) : Tile;
    return (Tile & ~TABULA_MAX_TILE_NUMBER) | TABULA_TILE_NUMBER(Frame);
}
