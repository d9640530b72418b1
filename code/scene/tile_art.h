// Paints tiles and the images that they come from. What cannot be found is painted as a placeholder.
//
// Edges are rounded to whole pixels, so two rectangles that meet leave no seam. An animated tile shows its
// frame at the painter's Now, and asks the painter for another picture when that frame ends.
#pragma once

#include "draw/painter.h"
#include "tiles/tileset.h"

#define NO_TINT ((color){0xFF, 0xFF, 0xFF, 0xFF})

// These never give null. An image that cannot be loaded has no Pixels, a size of 0 and a Problem. Ask again
// in each frame, which is cheap but for LoadArtImage.
internal const art_image *LoadArtImage(const char *Path, color Key); // The path is absolute.
internal const art_image *ImageNamedIn(const level *Owner, string File,
                                       color Key); // A level or a tileset's Data.
internal const art_image *SheetImageOf(const tileset *Tileset);

// A rectangle of an image, ready to be painted.
typedef struct {
    const art_image *Image; // Null if there is nothing to paint but a placeholder.
    pixel_rect Part;        // It lies inside the image. A placeholder has the size that it should have had.
    v2 TexelMin, TexelMax;
    pixels Offset; // The tileset's.
    b32 IsAnimated;
} tile_look;

internal tile_look LookOfImagePart(const art_image *Image, pixel_rect Part); // A width of 0 is all of it.
// Valid until the next call. The tileset may be null. An animated tile has its own picture here.
internal const tile_look *LookOfTile(const tileset *Tileset, u32 Number);
internal const tile_look *LookOfTileNow(painter *Painter, const tileset *Tileset, u32 Number);
// Sets Until to the time at which the frame ends, or to 0.
internal const tile_look *LookOfTileAt(const tileset *Tileset, u32 Number, r64 Now, r64 *Until);
internal pixels LargestTileOf(const tileset *Tileset); // It loads all images of a collection.

// The average colour of one pixel of a picture that is scaled to Size.
internal color SampleLook(const tile_look *Look, pixels Size, pixels At);

// In art pixels. The diagonal flip swaps the two. A tile of a missing tileset is as large as a cell.
internal pixels SizeOfTile(const level *Level, tabula_tile Tile);

// These stretch a picture to fill Rect. Only the flips of Flips count, and only the number and the flips of a
// tileset's Tile.
internal void PaintLook(painter *Painter, const tile_look *Look, tabula_tile Flips, rect Rect, color Tint);
internal void PaintTile(painter *Painter, const level *Level, tabula_tile Tile, rect Rect, color Tint);
internal void PaintTilesetTile(painter *Painter, const tileset *Tileset, tabula_tile Tile, rect Rect,
                               color Tint);
internal void PaintImagePart(painter *Painter, const art_image *Image, pixel_rect Part, rect Rect,
                             color Tint);
// Turns Rect clockwise around its centre, by an angle in radians. The look must have an Image.
internal void PaintTurnedLook(painter *Painter, const tile_look *Look, tabula_tile Flips, rect Rect,
                              r64 Angle, color Tint);

// The largest rectangle of that shape in the middle of Area. It enlarges by whole numbers only.
internal rect FitArtInRect(pixels Size, rect Area);

static inline pixels SizeOfLook(const tile_look *Look, tabula_tile Flips) {
    return Flips & TABULA_TILE_FLIP_DIAGONAL ? (pixels){Look->Part.H, Look->Part.W}
                                             : (pixels){Look->Part.W, Look->Part.H};
}

// Fills in four vertices, and returns where the next quad starts. Flips move the corners, not the texels.
static inline vertex *StoreLook(vertex *Quad, const tile_look *Look, tabula_tile Flips, v2 Min, v2 Max,
                                color Tint) {
    v2 From = {Flips & TABULA_TILE_FLIP_X ? Max.X : Min.X, Flips & TABULA_TILE_FLIP_Y ? Max.Y : Min.Y};
    v2 To = {Flips & TABULA_TILE_FLIP_X ? Min.X : Max.X, Flips & TABULA_TILE_FLIP_Y ? Min.Y : Max.Y};
    StoreQuad(Quad, From, To, Look->TexelMin, Look->TexelMax, Tint);
    if (Flips & TABULA_TILE_FLIP_DIAGONAL) {
        Quad[1].Position = (v2){From.X, To.Y};
        Quad[3].Position = (v2){To.X, From.Y};
    }
    return Quad + 4;
}
