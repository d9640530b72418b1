// Draws tiles and parts of images for the game's Draw entry points.
#include "scene/cell_tiles.h"

#include <stdlib.h>

// A canvas that only blends colours gets the one in the middle of the tile.
static void BlendTile(canvas *Canvas, const tile_look *Look, v2 Size) {
    if (!Look->Image || !Look->Image->Pixels)
        return;
    size_t X = (size_t)Look->Part.X + (size_t)Look->Part.W / 2;
    size_t Y = (size_t)Look->Part.Y + (size_t)Look->Part.H / 2;
    DrawBox(Canvas, (v2){0, 0}, (v2){fabsf(Size.X), fabsf(Size.Y)},
            (shape_style){.Fill = Look->Image->Pixels[Y * (size_t)Look->Image->Width + X]});
}

static tabula_tile FlipsOfSize(v2 Size) {
    return (Size.X < 0 ? TABULA_TILE_FLIP_X : 0) | (Size.Y < 0 ? TABULA_TILE_FLIP_Y : 0);
}

void TabulaDrawTile(const game_context *Context, v2 Center, v2 Size, tabula_tile Tile) {
    canvas *Canvas = Context ? Context->Canvas : NULL;
    rect Rect;
    if (!Canvas || !TABULA_TILE_NUMBER(Tile))
        return;
    if (!Canvas->Painter)
        BlendTile(Canvas,
                  LookOfTile(TilesetOf(Context->Level, TABULA_TILESET_OF(Tile)), TABULA_TILE_NUMBER(Tile)),
                  Size);
    else if (PlaceOnCanvas(Canvas, Center, Size, &Rect))
        PaintTile(Canvas->Painter, Context->Level, Tile ^ FlipsOfSize(Size), Rect,
                  WithAlpha(NO_TINT, Canvas->Opacity));
}

// A quarter turn clockwise is a flip across the diagonal, and then one from left to right.
static tabula_tile TurnFlips(tabula_tile Flips) {
    return (Flips & TABULA_TILE_FLIP_DIAGONAL ? 0 : TABULA_TILE_FLIP_DIAGONAL) |
           (Flips & TABULA_TILE_FLIP_Y ? 0 : TABULA_TILE_FLIP_X) |
           (Flips & TABULA_TILE_FLIP_X ? TABULA_TILE_FLIP_Y : 0);
}

void TabulaDrawImage(canvas *Canvas, v2 Center, v2 Size, tabula_image Image) {
    if (!Canvas || !Image.File || !Image.File[0] || !isfinite(Image.Degrees))
        return;
    // A negative side of the picture's rectangle flips too, and a side of 0 reaches to the picture's edge.
    pixel_rect Part = {Image.X, Image.Y, Image.Width ? abs(Maximum(Image.Width, -INT32_MAX)) : MAX_IMAGE_SIDE,
                       Image.Height ? abs(Maximum(Image.Height, -INT32_MAX)) : MAX_IMAGE_SIDE};
    tile_look Look = LookOfImagePart(Platform()->Atlas.FindDataImage(Image.File), Part);
    tabula_tile Flips = FlipsOfSize(Size) ^ FlipsOfSize((v2){(r32)Image.Width, (r32)Image.Height}) ^
                        (Image.Flips & TabulaFlip_X ? TABULA_TILE_FLIP_X : 0) ^
                        (Image.Flips & TabulaFlip_Y ? TABULA_TILE_FLIP_Y : 0);
    color Tint = TintOnCanvas(Canvas, Image.Tint);
    if (!Canvas->Painter) {
        color Average = MultiplyColors(SampleLook(&Look, (pixels){1, 1}, (pixels){0, 0}), Tint);
        DrawBox(Canvas, Center, (v2){fabsf(Size.X), fabsf(Size.Y)}, (shape_style){.Fill = Average});
        return;
    }
    // Quarter turns are made by flips, so that they stay on whole pixels.
    r64 Degrees = fmod(fmod(Image.Degrees, 360) + 360, 360);
    for (u32 Turns = fmod(Degrees, 90) == 0 ? (u32)(Degrees / 90) : 0; Turns; Turns--, Degrees -= 90) {
        Flips = TurnFlips(Flips);
        Size = (v2){Size.Y, Size.X};
    }
    rect Rect;
    if (!PlaceOnCanvas(Canvas, Center, Size, &Rect))
        return;
    if (Degrees != 0 && Look.Image)
        PaintTurnedLook(Canvas->Painter, &Look, Flips, Rect, Degrees / DEGREES_PER_RADIAN, Tint);
    else
        PaintLook(Canvas->Painter, &Look, Flips, Rect, Tint);
}
