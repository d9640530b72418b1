// Paints a level's layers in their order, and stops at those of chunks and entities for the caller to paint:
//
//     for (layer_walk Walk = BeginLayers(Scene, Level, View); PaintUpToRows(&Walk);)
//         PaintMyRows(Walk.Layer, Walk.View);
#pragma once

#include "scene/cell_tiles.h"
#include "scene/scene.h"

// A scene's scratch memory.
typedef struct layer_scratch {
    tile_lister Lister;
    layer_list Shown; // From the bottom up. Their Tint also has the scene's dimming and transparency.
    u32 BandCount;    // In the latest picture. See art_patches.h.

    // What the latest picture lacks, or 0. Only layers that were drawn tile by tile count.
    tabula_tile MissingTile;
    u32 MissingLayer; // Its image did not load, or its rules gave too many tiles.
} layer_scratch;

typedef struct {
    const layer *Layer;
    board_view View; // That layer's.

    scene *Scene;
    const level *Level;
    board_view BoardView;
    u32 Next, BandCount;
    u32 FirstVertex; // Of what the caller paints, which then gets the layer's tint.
    s64 WorkLeft;    // For building patches.
} layer_walk;

internal void ListLayersToPaint(const scene *Scene, const level *Level, layer_list *Shown); // As in Shown.
internal layer_walk BeginLayers(scene *Scene, const level *Level, board_view View); // Paints the background.
internal b32 PaintUpToRows(layer_walk *Walk);

// layer_view.c
internal b32 IsLayerShown(const scene *Scene, const level *Level, const layer *Layer);
internal b32 IsLayerDimmed(const scene *Scene, const level *Level, const layer *Layer);

// image_layers.c
internal art_area AreaOfImageLayer(const level *Level, const layer *Layer); // Of one copy.
internal void PaintImageLayer(const scene *Scene, const level *Level, const layer *Layer, art_view View);

// entity_picture.c: draws the entity's tile around the canvas's origin. False if it has none.
internal b32 DrawEntityPicture(canvas *Canvas, const level *Level, u32 ID, const u8 *Entity);
