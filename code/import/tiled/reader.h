// What the parts of the Tiled reader share: its state, and the tilesets that give global tile IDs a meaning.
#pragma once

#include "import/model/art.h"

// A tileset that has been read. It stays at one address.
typedef struct {
    node *Root; // The element or object that holds its tiles.
    u32 Index;  // Among the import's Tilesets, and among the reader's.
    pixels TileSize, Offset;
    b32 IsCollection; // Each tile has its own image.
    u32 Count;        // Of the sheet's tiles. The most that there can be, if nothing tells.
    b32 KeepsAspect;  // Its fill mode: a tile that is drawn at another size keeps its proportions.
    b32 FitsGrid;     // Tile layers draw its tiles at the size of the map's cells.

    struct tiled_tile *Tiles; // Those that the file describes.
    u32 TileCount;
    key_map TileByNumber; // To an index in Tiles, plus one.
} tiled_tileset;

typedef struct tiled_tile {
    u32 Number; // Tiled's ID plus one.
    node *Node;
    pixels Size;  // Of its picture.
    b32 HasImage; // Of its own.
} tiled_tile;

typedef struct {
    u32 FirstID;
    const tiled_tileset *Tileset;
} tileset_range;

// The tilesets of a map or a template, by rising FirstID. The items are in the import's arena.
typedef struct {
    const tileset_range *Items;
    u32 Count;
} tileset_ranges;

typedef struct {
    import_job *Import;
    array_of(tiled_tileset *) Tilesets;
    key_map TilesetByRoot;     // A node's address to an index, plus one.
    struct tiled_types *Types; // See objects.h.
    u64 CellsRead, CellsKept;  // In all maps, as a small file may inflate to a great many.
    key_map ScaledByKey;       // A tileset and a size of cell to the index of its scaled copy, plus one.
    u64 PixelsScaled;
} tiled_reader;

typedef struct {
    tiled_reader *Reader;
    node *Root;
    import_level *Level; // It does not move while the map is read.
    cell Size;
    pixels TileSize;
    tileset_ranges Tilesets;
    b32 IsInfinite, HasTiles;
    cell_range Painted; // Holds all tiles of all layers, if there are any.
} tiled_map;

static inline const tiled_tile *FindDescribedTile(const tiled_tileset *Tileset, u32 Number) {
    u32 Index = GetMapped(&Tileset->TileByNumber, Number);
    return Index ? &Tileset->Tiles[Index - 1] : NULL;
}

static inline b32 HasTiledTile(const tiled_tileset *Tileset, u32 Number) {
    const tiled_tile *Tile = FindDescribedTile(Tileset, Number);
    return Number <= Tileset->Count || (Tile && Tile->HasImage);
}

// The tile's row, which is added if need be. Null after an error.
static inline tile_row *RequireTiledTileRow(level *Data, u32 Number, const node *From) {
    u8 *Row = ChangeImportedRow(Data, Art_Tiles, Number);
    return (tile_row *)(Row ? Row : AddImportedRow(Data, Art_Tiles, Number, From));
}

static inline const char *NameOfTiledFile(import_job *Import, const char *Path) {
    return PushText(&Import->Arena, WithoutExtension(FileNameOf(TextOf(Path)))).Data;
}

// What a global tile ID stands for. Zeroed for no tile.
typedef struct {
    const tiled_tileset *Tileset;
    u32 Number;
    tabula_tile Flips;
    node *Node;  // Null if the tileset says nothing of this tile.
    pixels Size; // Of its picture, before any flip.
} found_tile;

// tilesets.c

internal b32 IsTiledTileset(const node *Root);
// Reads a tileset from the root of its file, or from a map's item, which may name such a file. Each is read
// once. Null after an error.
internal const tiled_tileset *ReadTiledTileset(tiled_reader *Reader, node *Node);
internal const tiled_tileset *AddTiledTileset(tiled_reader *Reader, node *Root); // Even if it is known.
internal tileset_ranges ReadTilesetRanges(tiled_reader *Reader, const node *MapOrTemplate);
// GlobalID has its flips. One that no tileset has is an error at From.
internal found_tile FindTiledTile(tileset_ranges Ranges, u32 GlobalID, const node *From);
// The same, but it only describes the error. Otherwise it empties the Problem.
internal found_tile LookUpTiledTile(tileset_ranges Ranges, u32 GlobalID, problem *Problem);
internal tabula_tile TileInMap(const tiled_map *Map, found_tile Tile); // Links the tileset if need be.
internal void FreeTiledTilesets(tiled_reader *Reader);

// spelling.c

// Reads "#AARRGGBB" or "#RRGGBB", with or without the "#". Null and empty text give the default.
internal color TiledColorOfNode(node *Node, color Default);
internal b32 DecodeBase64(text Text, buffer *Out, const node *From); // Replaces Out.
internal r32 GetTiledWeight(const node *TileOrTerrain);

// images.c

typedef struct {
    const char *Path; // Absolute. Null if there is no image.
    pixels Size;      // As the file has it or, if that cannot be loaded, as declared. It may then be 0.
    color Key;
    b32 IsLoaded;
} tiled_image;

internal tiled_image ReadTiledImage(tiled_reader *Reader, const node *Owner); // A tileset, tile or layer.

// grid_size.c: the tileset that a tile layer with such cells uses in place of this one, which may be null.
internal const tiled_tileset *TilesetForTiledCells(tiled_reader *Reader, const tiled_tileset *Tileset,
                                                   pixels Cell);

// terrains.c
internal void ReadTiledTerrains(tiled_reader *Tiled, const tiled_tileset *Tileset, level *Data);

// cells.c
// Checks a layer's declared size against the limits. Call it for all of a map's layers before reading any.
internal void CountTiledCells(const tiled_map *Map, node *Layer);
internal void ReadTiledCells(tiled_map *Map, node *Layer, u32 LayerID);

// layers.c
internal void ReadTiledLayers(tiled_map *Map);

// maps.c
internal b32 IsTiledMap(const node *Root);
internal void ReadTiledMap(tiled_reader *Reader, node *Root, import_level *Level);

// worlds.c
internal void ReadTiledWorld(tiled_reader *Reader, const node *Root);
