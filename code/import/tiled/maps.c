// A Tiled map as a level.
#include "import/tiled/objects.h"

#define TILED_CHUNK_SIDE 16

b32 IsTiledMap(const node *Root) {
    if (Root->Kind == Node_Element)
        return DoStringsMatch(Root->Name, "map");
    return GetChild(Root, "layers") && (GetChild(Root, "tilewidth") || GetChild(Root, "orientation"));
}

static s32 StartOfTiledChunk(s32 Cell) {
    return Cell - (Cell % TILED_CHUNK_SIDE + TILED_CHUNK_SIDE) % TILED_CHUNK_SIDE;
}

// Tiled's own rectangle for an infinite map holds each block of 16 by 16 cells that has a tile.
static void FrameTiledMap(const tiled_map *Map) {
    cell First = {0, 0}, Size = Map->Size;
    if (Map->IsInfinite && Map->HasTiles) {
        First = (cell){StartOfTiledChunk(Map->Painted.Min.X), StartOfTiledChunk(Map->Painted.Min.Y)};
        Size = (cell){StartOfTiledChunk(Map->Painted.Max.X) + TILED_CHUNK_SIDE - First.X,
                      StartOfTiledChunk(Map->Painted.Max.Y) + TILED_CHUNK_SIDE - First.Y};
    }
    pixels Tile = Map->TileSize;
    s64 Lengths[] = {(s64)First.X * Tile.X, (s64)First.Y * Tile.Y, (s64)Size.X * Tile.X,
                     (s64)Size.Y * Tile.Y};
    for (u32 Index = 0; Index < ArrayCount(Lengths); Index++) {
        if (Lengths[Index] < -MAX_ART_PIXELS || Lengths[Index] > MAX_ART_PIXELS) {
            FailAt(Map->Root, "the map passes the limit of %d pixels across or down", MAX_ART_PIXELS);
            return;
        }
    }
    art_frame *Frame = (art_frame *)ChangeImportedRow(Map->Level->Data, Art_Frame, SINGLE_KEY);
    Frame->Corner = (pixels){(s32)Lengths[0], (s32)Lengths[1]};
    Frame->Size = (pixels){(s32)Lengths[2], (s32)Lengths[3]};
}

static void ReadTiledMapLook(const tiled_map *Map) {
    static const char *const Orders[] = {"right-down", "right-up", "left-down", "left-up", NULL};
    const node *Root = Map->Root;
    art_frame *Frame = (art_frame *)ChangeImportedRow(Map->Level->Data, Art_Frame, SINGLE_KEY);
    Frame->CellPixels = (u32)Map->TileSize.X;
    Frame->TileOrder = (tile_order)ChoiceOfNode(GetChild(Root, "renderorder"), Orders);
    Frame->Background = TiledColorOfNode(GetChild(Root, "backgroundcolor"), Frame->Background);
    Frame->ParallaxOrigin = (v2){(r32)GetReal(Root, "parallaxoriginx", -MAX_ART_PIXELS, MAX_ART_PIXELS, 0),
                                 (r32)GetReal(Root, "parallaxoriginy", -MAX_ART_PIXELS, MAX_ART_PIXELS, 0)};
}

void ReadTiledMap(tiled_reader *Reader, node *Root, import_level *Level) {
    import_job *Import = Reader->Import;
    const char *Orientation = GetText(Root, "orientation", "orthogonal");
    if (!DoStringsMatch(Orientation, "orthogonal")) {
        FailAt(Root, "this map is %.*s, and only orthogonal maps can be imported for now",
               Quoted(TextOf(Orientation)));
        return;
    }
    Level->From = Root;
    Level->Data = NewLevel(Import->Schema);
    tiled_map Map = {.Reader = Reader, .Root = Root, .Level = Level};
    Map.TileSize.X = (s32)IntegerOfNode(RequireChild(Root, "tilewidth"), 1, MAX_CELL_PIXELS, 1);
    Map.TileSize.Y = (s32)IntegerOfNode(RequireChild(Root, "tileheight"), 1, MAX_CELL_PIXELS, 1);
    Map.IsInfinite = GetBool(Root, "infinite", false);
    Map.Size.X = (s32)IntegerOfNode(RequireChild(Root, "width"), 0, MAX_COORDINATE, 0);
    Map.Size.Y = (s32)IntegerOfNode(RequireChild(Root, "height"), 0, MAX_COORDINATE, 0);
    if (!Import->CellPixels)
        Import->CellPixels = (u32)Map.TileSize.X;
    ReadTiledMapLook(&Map);
    SkipChildren(Root, "type version tiledversion editorsettings compressionlevel nextlayerid nextobjectid "
                       "hexsidelength staggeraxis staggerindex xmlns xmlns:xsi xsi:schemaLocation");
    ReadMapFields(&Map);
    Map.Tilesets = ReadTilesetRanges(Reader, Root);
    for (u32 Index = 0; Index < Map.Tilesets.Count; Index++)
        LinkImportedTileset(Import, Level, Map.Tilesets.Items[Index].Tileset->Index);
    if (Import->Report.HasFailed)
        return;
    ReadTiledLayers(&Map);
    FinishTiledObjects(&Map);
    FrameTiledMap(&Map);
}
