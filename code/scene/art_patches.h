// Draws tile, rule and grid layers from far away, where a quad for each tile would cost too much and flicker.
//
// A band is some layers that follow each other and have one parallax. Its picture is scaled down by a power
// of two and cut into patches, which are kept on the level. After an edit only the texels around it are
// computed again. Tiles are shown without their animation.
#pragma once

#include "scene/layer_art.h"

// The unit of work is one texel of one layer.
#define PATCH_WORK_IN_A_FRAME 16000000
#define TILE_WORK 4
#define RULE_CELL_WORK 16

internal void PaintArtBand(layer_walk *Walk, const layer *Layers, u32 Count, art_view View);

// art_patch_texels.c: computes texels. Its colours have their alpha multiplied in.
typedef struct {
    r32 Red, Green, Blue, Alpha;
} texel_mix;

// Tiles at the sizes that they have in patches. A zeroed one is ready for use.
typedef struct {
    tile_lister Lister;
    u64 Version;                          // Of the art that the small tiles were made from.
    key_map StartOfSmall;                 // From a tile and a size to an index in SmallTexels, plus one.
    u32_array SmallTexels;                // Each holds a `color`.
    keyed_value RecentSmall[KNOWN_LOOKS]; // Some of StartOfSmall, as a quicker cache.
    texel_mix *Sums;
    u32 *Mixed;
} patch_mixer;

typedef struct {
    point Corner;      // In pixels of art.
    r64 TexelSize;     // Likewise.
    cell_range Texels; // Those to compute.
} patch_part;

static inline art_area AreaOfPatchPart(patch_part Part) {
    return (art_area){{Part.Corner.X + Part.Texels.Min.X * Part.TexelSize,
                       Part.Corner.Y + Part.Texels.Min.Y * Part.TexelSize},
                      {Part.Corner.X + (Part.Texels.Max.X + 1) * Part.TexelSize,
                       Part.Corner.Y + (Part.Texels.Max.Y + 1) * Part.TexelSize}};
}

// Clear the part, mix in each layer from the bottom up, and store it. MixLayer returns its work.
internal void ClearPatchPart(patch_mixer *Mixer, patch_part Part);
internal u64 MixLayer(patch_mixer *Mixer, patch_part Part, const layer *Layer, cell_range Cells);
internal void StorePatchPart(const patch_mixer *Mixer, patch_part Part, color *Texels); // With plain alpha.
internal void ForgetSmallTiles(patch_mixer *Mixer);
internal void FreeMixer(patch_mixer *Mixer);
