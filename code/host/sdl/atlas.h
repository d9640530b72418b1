// The atlas: one square texture of coverage values, to which each glyph and shape mask is added when it is
// first drawn. When it is full, it is emptied between pictures and starts a new generation.
#pragma once

#include "platform/platform.h"

#define ATLAS_SIZE 2048

typedef struct {
    u32 X, Y, Width, Height;
} atlas_area;

typedef struct {
    const u8 *Coverage;      // Row by row.
    const atlas_area *Areas; // Those filled in this generation, oldest first.
    u32 AreaCount;
} atlas_contents;

internal u32 AtlasGeneration(void);
internal b32 FindInAtlas(u64 Key, sprite *Sprite);
// Placement gives the sprite's offset and advance. If there is no room, the result is blank.
internal sprite AddToAtlas(u64 Key, u32 Width, u32 Height, const u8 *Coverage, sprite Placement);
internal sprite AddMaskToAtlas(u64 Key, u32 Width, u32 Height, const u8 *Coverage);

// False if something did not fit in the picture just built. The atlas is then empty, for another try.
internal b32 DidPictureFit(void);

internal atlas_contents GetAtlasContents(void); // For a renderer to upload.
internal void FreeAtlas(void);
