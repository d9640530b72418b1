// Areas are packed in rows called shelves. Each shelf takes areas of one height, rounded up to SHELF_STEP.
#include "host/sdl/devices.h"

#define SHELF_STEP 4
#define GUTTER 1 // A blank border, so that a stretched mask does not pick up its neighbour.

typedef struct {
    u32 Y, Height, Used;
} shelf;

static struct {
    u8 *Coverage;
    array_of(shelf) Shelves;
    array_of(atlas_area) Areas;
    array_of(sprite) Sprites;
    key_map SpriteByKey; // Gives an index into Sprites, plus one.
    u32 Generation;
    b32 HasOverflowed, WasJustEmptied;
} Atlas = {.Generation = 1};

u32 AtlasGeneration(void) {
    return Atlas.Generation;
}

b32 FindInAtlas(u64 Key, sprite *Sprite) {
    u32 Number = GetMapped(&Atlas.SpriteByKey, Key);
    if (Number)
        *Sprite = Atlas.Sprites.Items[Number - 1];
    return Number != 0;
}

static b32 FindRoom(atlas_area *Area) {
    u32 Height = (Area->Height + SHELF_STEP - 1) / SHELF_STEP * SHELF_STEP, Top = 0;
    shelf *Shelf = NULL;
    ForEach(shelf, Candidate, &Atlas.Shelves) {
        Top = Candidate->Y + Candidate->Height;
        if (Candidate->Height == Height && Candidate->Used + Area->Width <= ATLAS_SIZE)
            Shelf = Candidate;
    }
    if (!Shelf) {
        if (Top + Height > ATLAS_SIZE || Area->Width > ATLAS_SIZE)
            return false;
        PushItem(&Atlas.Shelves, (shelf){Top, Height, 0});
        Shelf = LastItem(&Atlas.Shelves);
    }
    Area->X = Shelf->Used;
    Area->Y = Shelf->Y;
    Shelf->Used += Area->Width;
    return true;
}

static void FillArea(atlas_area Area, const u8 *Coverage) {
    if (!Atlas.Coverage)
        Atlas.Coverage = Reallocate(NULL, (size_t)ATLAS_SIZE * ATLAS_SIZE);
    size_t Width = Area.Width - 2 * GUTTER;
    for (u32 Y = 0; Y < Area.Height; Y++) {
        u8 *Row = Atlas.Coverage + (size_t)(Area.Y + Y) * ATLAS_SIZE + Area.X;
        memset(Row, 0, Area.Width);
        if (Y >= GUTTER && Y < Area.Height - GUTTER)
            memcpy(Row + GUTTER, Coverage + (Y - GUTTER) * Width, Width);
    }
    PushItem(&Atlas.Areas, Area);
}

sprite AddToAtlas(u64 Key, u32 Width, u32 Height, const u8 *Coverage, sprite Sprite) {
    atlas_area Area = {0, 0, Width + 2 * GUTTER, Height + 2 * GUTTER};
    b32 IsBlank = !Width || !Height;
    if (!IsBlank && FindRoom(&Area)) {
        FillArea(Area, Coverage);
        Sprite.Size = (v2){(r32)Width, (r32)Height};
        Sprite.TexelMin = ScaleV2((v2){(r32)(Area.X + GUTTER), (r32)(Area.Y + GUTTER)}, 1.0F / ATLAS_SIZE);
        Sprite.TexelMax = AddV2(Sprite.TexelMin, ScaleV2(Sprite.Size, 1.0F / ATLAS_SIZE));
    } else if (!IsBlank) {
        Atlas.HasOverflowed = true;
    }
    PushItem(&Atlas.Sprites, Sprite);
    SetMapped(&Atlas.SpriteByKey, Key, Atlas.Sprites.Count);
    return Sprite;
}

sprite AddMaskToAtlas(u64 Key, u32 Width, u32 Height, const u8 *Coverage) {
    return AddToAtlas(Key, Width, Height, Coverage, (sprite){0});
}

// A picture that does not fit even in an empty atlas is shown incomplete, or it would be rebuilt for ever.
b32 DidPictureFit(void) {
    b32 Empties = Atlas.HasOverflowed && !Atlas.WasJustEmptied;
    Atlas.WasJustEmptied = Empties;
    if (Empties) {
        Atlas.Shelves.Count = Atlas.Areas.Count = Atlas.Sprites.Count = 0;
        ClearMap(&Atlas.SpriteByKey);
        Atlas.HasOverflowed = false;
        Atlas.Generation++;
    }
    return !Empties;
}

atlas_contents GetAtlasContents(void) {
    return (atlas_contents){Atlas.Coverage, Atlas.Areas.Items, Atlas.Areas.Count};
}

void FreeAtlas(void) {
    Release(Atlas.Coverage);
    Atlas.Coverage = NULL;
    FreeItems(&Atlas.Shelves);
    FreeItems(&Atlas.Areas);
    FreeItems(&Atlas.Sprites);
    FreeMap(&Atlas.SpriteByKey);
    Atlas.Generation++;
}
