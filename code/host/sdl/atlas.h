// One square of coverage values that holds every glyph and shape mask, added as they are first drawn. When it
// is full, it is emptied between pictures and starts a new generation.
#pragma once

#include "platform/platform.h"

#define ATLAS_SIZE 2048

typedef struct {
    u32 X, Y, Width, Height;
} atlas_area;

internal u32 AtlasGeneration(void);
internal b32 FindInAtlas(u64 Key, sprite *Sprite);
// Placement gives the sprite's offset and advance. If there is no room, the result is blank.
internal sprite AddToAtlas(u64 Key, u32 Width, u32 Height, const u8 *Coverage, sprite Placement);
internal sprite AddMaskToAtlas(u64 Key, u32 Width, u32 Height, const u8 *Coverage);

// False if something did not fit in the picture just built. The atlas is then empty, for another try.
internal b32 DidPictureFit(void);

// What has been filled in this generation, in order, for renderers to upload.
internal u32 CountAtlasAreas(void);
internal atlas_area GetAtlasArea(u32 Index);
internal const u8 *AtlasRow(u32 Y);

internal void FreeAtlas(void);
