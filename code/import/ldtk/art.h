// The art of an LDtk project: its tilesets, its layers' definitions and rules, and each level's layers.
#pragma once

#include "import/model/import.h"

// What LDtk has and Tabula lacks. Most projects use several of each kind, so each kind gets one warning.
typedef enum { LdtkLoss_Limit, LdtkLoss_Aid, LdtkLoss_KindCount } ldtk_loss;

// Zero it and set Import.
typedef struct {
    import_job *Import;
    key_map TilesetByUid; // To an index in the import's Tilesets, plus one.
    key_map LayerByUid;   // To an index in Layers, plus one.
    key_map TileByPart;   // From a hash of a tileset and a rectangle, to a tile that was added for it.
    array_of(struct ldtk_tileset *) Tilesets; // In step with the import's.
    array_of(struct ldtk_layer *) Layers;     // From the top down.
    key_map ValueGroupByUid; // From the IDs of a tileset, an IntGrid and its group, to the tileset's row.
    u32 FirstExtraLayerID;   // The first that no definition has.
    b32 HasOlderRules;       // The project is from before LDtk 1.5.
    b32 HasWarnedOfNoise;
    u64 GridValueBytes;                // That the levels have taken for their copies of the IntGrids' values.
    u64 RepeatedPixels;                // In the images that were made of repeating backgrounds.
    u64 RuleWork;                      // See saved_tiles.c.
    buffer Losses[LdtkLoss_KindCount]; // Phrases, with commas between them.
} ldtk_art;

internal void NoteLdtkLoss(ldtk_art *Art, ldtk_loss Kind, const char *Phrase);
internal void WarnOfLdtkLosses(ldtk_art *Art, const node *Project);

// Reads the "tilesets" and "layers" of the project's "defs". It adds an enum for each IntGrid layer.
internal void ReadLdtkArt(ldtk_art *Art, const node *Defs);
internal void FreeLdtkArt(ldtk_art *Art); // It also drops the tilesets that have no image and no use.

// Adds all of a level's "layerInstances", those of entities too, but leaves their "entityInstances" unread.
// The level must have its frame and its Fields. Its layers get Orders from 1 up.
internal void ReadLdtkLayers(ldtk_art *Art, import_level *Level, const node *LevelNode);
internal u32 IDOfLdtkLayer(const ldtk_art *Art, const node *Instance); // It is the same in every level.

// The tile that shows a rectangle of a tileset's image. The tileset gains one unless that is a single cell.
// With a null Level, this only adds the tile. 0 after an error, and for a tileset that has no image.
internal tabula_tile TileOfLdtkPart(ldtk_art *Art, import_level *Level, const node *From, s64 TilesetUid,
                                    pixel_rect Part);
