// What the sources behind art.h share.
#pragma once

#include "import/ldtk/art.h"
#include "import/model/art.h"

#define MAX_LDTK_UID (INT32_MAX - 1)
#define MAX_STACKED_LAYERS 128 // That one list of tiles may need.

typedef struct ldtk_tileset {
    u32 Index; // In the import's Tilesets.
    const char *Name;
    level *Data;
    tileset_sheet Sheet; // Its Count is 0 if it has no image.
    u32 LastTile;        // With those that were added for rectangles.
    b32 LacksIcons;      // It is LDtk's own icons, whose image is not in the project.
    b32 HasWarnedOfIcons;
    b32 IsLinked; // By any level that was read.
    const node *From;
} ldtk_tileset;

typedef struct {
    u32 Number, Group;
    const char *Name;
    color Color;
} ldtk_grid_value;

typedef enum { LdtkLayer_IntGrid, LdtkLayer_Entities, LdtkLayer_Tiles, LdtkLayer_Auto } ldtk_layer_kind;

typedef struct ldtk_layer {
    ldtk_layer_kind Kind;
    const char *Name;
    u32 ID;        // Of its layer. An IntGrid's rules are a second layer, with the next ID.
    s32 Cell;      // In pixels.
    layer_row Row; // What all its instances share, apart from strings and lists.
    ldtk_tileset *Tileset;
    const ldtk_grid_value *Values;
    u32 ValueCount;

    const struct ldtk_layer *Source; // The IntGrid that its rules read. Null unless it gets a rule layer.
    const struct ldtk_layer *YieldsTo;
    const char *BiomeField; // May be null.
    pixels Centring;        // What its rules' offsets have gained. See CentreLdtkRules.
    const node *From;
} ldtk_layer;

// A layer of one level.
typedef struct {
    const ldtk_layer *Layer;
    const node *From;
    pixels Size;     // In cells.
    u32 ListedCells; // The values in the "intGridCsv" of the layer or of its source.
    layer_row Row;   // What all the layers that are made of it start from.
    ldtk_tileset *Tileset;
} ldtk_instance;

typedef struct {
    tabula_tile Tile; // With the level's number for its tileset.
    pixels At;        // The top left, in the layer's pixels.
    r32 Opacity;
} ldtk_tile;

typedef array_of(ldtk_tile) ldtk_tiles;

static inline b32 HasLdtkArtFailed(const ldtk_art *Art) {
    return Art->Import->Report.HasFailed;
}

static inline u32 IDOfLdtkRules(const ldtk_layer *Layer) {
    return Layer->ID + (Layer->Kind == LdtkLayer_IntGrid ? 1 : 0);
}

// tilesets.c
internal u32 NextLdtkLayerID(const ldtk_art *Art, const level *Data); // For a layer that has no definition.
// Cells maps the keys of cells to tiles or numbers, as Kind says: CellKind_Tiles or CellKind_Numbers.
internal void AddLdtkCells(level *Data, const node *From, u32 ID, u32 Kind, keyed_array *Cells);
internal void ReadLdtkTileset(ldtk_art *Art, const node *Defs, const node *Node);
internal ldtk_tileset *FindLdtkTileset(const ldtk_art *Art, node *Uid); // Null for null, or after an error.
internal u32 LinkLdtkTileset(ldtk_art *Art, import_level *Level, ldtk_tileset *Tileset);
// Our number for one of LDtk's tile IDs, or 0 after an error.
internal u32 NumberOfLdtkTile(const ldtk_tileset *Tileset, const node *From, r64 ID);
// The item of a list of definitions that has this "uid", or null.
internal const node *FindLdtkDefinition(const node *Defs, const char *List, s64 Uid);

// layer_definitions.c
internal ldtk_layer *FindLdtkLayer(const ldtk_art *Art, node *Uid); // Null for null, or after an error.

// rules.c: puts a layer's rules into its tileset, as the rule set that has the layer's name.
internal void ReadLdtkRules(ldtk_art *Art, ldtk_layer *Layer);

// tile_layers.c
internal layer_row *AddLdtkLayerRow(level *Data, const node *From, u32 ID, layer_row Row, const char *Name);
internal void ReadLdtkTiles(ldtk_art *Art, import_level *Level, const ldtk_instance *Instance,
                            const char *List, ldtk_tiles *Out);
// Puts tiles into the layer with the ID First. Those that lie on another, are off the grid or have another
// opacity go into further layers. False, with nothing added, if that takes too many.
internal b32 AddLdtkTileLayers(ldtk_art *Art, level *Data, const ldtk_instance *Instance,
                               const ldtk_tiles *Tiles, u32 First, layer_row Row);

// saved_tiles.c: compares what a rule layer gives with the tiles that LDtk saved, and keeps those if they
// differ. The level must have all its layers.
internal void CheckLdtkSavedTiles(ldtk_art *Art, import_level *Level, const ldtk_instance *Instance);
