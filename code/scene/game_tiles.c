// Draws a tile for one of the game's Draw entry points.
#include "scene/tile_art.h"

void TabulaDrawTile(const game_context *Context, v2 Center, v2 Size, tabula_tile Tile) {
    canvas *Canvas = Context->Canvas;
    if (!Canvas || !TABULA_TILE_NUMBER(Tile))
        return;
    if (Canvas->Painter) {
        rect Rect = RectAround(AddV2(Canvas->Origin, ScaleV2(Center, Canvas->CellSize)),
                               ScaleV2(Size, Canvas->CellSize));
        PaintTile(Canvas->Painter, Context->Level, Tile, Rect, WithAlpha(NO_TINT, Canvas->Opacity));
        return;
    }
    // A canvas that only blends colours gets the one in the middle of the tile.
    const tile_look *Look =
        LookOfTile(TilesetOf(Context->Level, TABULA_TILESET_OF(Tile)), TABULA_TILE_NUMBER(Tile));
    if (Look->Image && Look->Image->Pixels) {
        size_t X = (size_t)Look->Part.X + (size_t)Look->Part.W / 2;
        size_t Y = (size_t)Look->Part.Y + (size_t)Look->Part.H / 2;
        DrawBox(Canvas, Center, Size,
                (shape_style){.Fill = Look->Image->Pixels[Y * (size_t)Look->Image->Width + X]});
    }
}
