// What a tile, rule or grid layer shows in a range of cells, and where. The near view, the patches of the far
// view and `render --art` all draw from these lists.
#pragma once

#include "scene/tile_art.h"
#include "scene/view.h"
#include "tiles/auto_tiles.h"

// A rectangle in pixels of art. Max is just outside it.
typedef struct {
    point Min, Max;
} art_area;

typedef struct {
    tabula_tile Tile; // 0 in a grid, whose cells are filled with Color.
    cell Cell;
    pixels Shift; // From its place in that cell.
    color Color;  // With the layer's tint.
} cell_tile;

// A tile's look, as it was found for one picture.
typedef struct {
    u64 Stamp;
    tabula_tile Tile; // Without flips.
    tile_look Look;
    r64 Until; // When its frame ends, or 0.
} known_look;

#define KNOWN_LOOKS 1024

// How far the tiles of a level's tilesets can stick out of a cell.
typedef struct {
    pixels Largest;
    pixels Offset; // The largest, without signs.
} tile_reach;

// A zeroed lister is ready for BeginListing.
typedef struct {
    const level *Level;
    r64 Now;
    tile_reach Reach;
    array_of(cell_tile) Tiles; // From the back to the front.

    u64 Stamp;
    known_look Looks[KNOWN_LOOKS];
    keyed_array Order;
    auto_tile_list AutoTiles;
} tile_lister;

internal void BeginListing(tile_lister *Lister, const level *Level, r64 Now);
internal void FreeLister(tile_lister *Lister);

// The layer's cells whose tiles may show in an area.
internal cell_range CellsShowingIn(const tile_lister *Lister, const layer *Layer, art_area Area);
internal art_area AreaShownBy(const tile_lister *Lister, const layer *Layer,
                              cell_range Cells); // The reverse.
// Replaces the lister's Tiles. Preview is as in `scene`. False, with none, if rules give too many.
internal b32 ListCellTiles(tile_lister *Lister, const layer *Layer, cell_range Cells, const key_map *Preview);

internal void FindKnownLook(const tile_lister *Lister, tabula_tile Tile, known_look *Known);

static inline const known_look *KnownLookOf(tile_lister *Lister, tabula_tile Tile) {
    Tile &= ~TABULA_TILE_FLIPS;
    known_look *Known = &Lister->Looks[(Tile + (Tile >> 20) * 331) % KNOWN_LOOKS];
    if (Known->Tile != Tile || Known->Stamp != Lister->Stamp)
        FindKnownLook(Lister, Tile, Known);
    return Known;
}

static inline u32 SourceIDOf(const layer *Rules) {
    return Rules->Row.Source ? Rules->Row.Source : LayerID_Chunks;
}

static inline b32 HasCellsToDraw(const layer *Layer) {
    return Layer->Kind == Layer_Tiles || Layer->Kind == Layer_Rules || Layer->Kind == Layer_Grid;
}

// The layer must be one that CleanLayer has seen. A look without a size fills its cell.
static inline art_area AreaOfCellTile(const layer *Layer, const cell_tile *Tile, const tile_look *Look) {
    pixels Cell = Layer->CellSize, Size = Look->Part.W ? SizeOfLook(Look, Tile->Tile) : Cell;
    v2 Pivot = Layer->Row.TilePivot;
    r64 X = (r64)Tile->Cell.X * Cell.X + (Tile->Shift.X + Look->Offset.X) + (r64)Pivot.X * (Cell.X - Size.X);
    r64 Y = (r64)Tile->Cell.Y * Cell.Y + (Tile->Shift.Y + Look->Offset.Y) + (r64)Pivot.Y * (Cell.Y - Size.Y);
    return (art_area){{X + Layer->Offset.X, Y + Layer->Offset.Y},
                      {X + Size.X + Layer->Offset.X, Y + Size.Y + Layer->Offset.Y}};
}

static inline art_area AreaOfCells(const layer *Layer, cell_range Cells) {
    point Size = {Layer->CellSize.X, Layer->CellSize.Y}, Offset = PointOf(Layer->Offset);
    return (art_area){{Cells.Min.X * Size.X + Offset.X, Cells.Min.Y * Size.Y + Offset.Y},
                      {(Cells.Max.X + 1.0) * Size.X + Offset.X, (Cells.Max.Y + 1.0) * Size.Y + Offset.Y}};
}

// Brings values that a file may have put out of range into it.
internal void CleanLayer(layer *Layer);

static inline b32 IsUntinted(color Tint) {
    return (Tint.R & Tint.G & Tint.B & Tint.A) == 0xFF;
}

static inline color MultiplyColors(color A, color B) {
    return (color){(u8)((A.R * B.R + 127) / 255), (u8)((A.G * B.G + 127) / 255),
                   (u8)((A.B * B.B + 127) / 255), (u8)((A.A * B.A + 127) / 255)};
}

// Maps pixels of art to those of the screen.
typedef struct {
    point Origin;
    r64 Scale;
} art_view;

static inline art_view ArtViewOf(board_view View, u32 CellPixels) {
    return (art_view){{View.Origin.X - View.CellSize / 2.0, View.Origin.Y - View.CellSize / 2.0},
                      (r64)View.CellSize / CellPixels};
}

static inline art_area ArtOnScreen(art_view View, rect Rect) {
    return (art_area){
        {(Rect.X - View.Origin.X) / View.Scale, (Rect.Y - View.Origin.Y) / View.Scale},
        {(Rect.X + Rect.W - View.Origin.X) / View.Scale, (Rect.Y + Rect.H - View.Origin.Y) / View.Scale}};
}

// On a whole pixel, so that tiles that share an edge in the art share it on the screen.
static inline v2 ArtToScreen(art_view View, point At) {
    return (v2){RoundToPixel((r32)(View.Origin.X + At.X * View.Scale)),
                RoundToPixel((r32)(View.Origin.Y + At.Y * View.Scale))};
}

static inline rect AreaToScreen(art_view View, art_area Area) {
    v2 Min = ArtToScreen(View, Area.Min), Max = ArtToScreen(View, Area.Max);
    return (rect){Min.X, Min.Y, Max.X - Min.X, Max.Y - Min.Y};
}

static inline art_area JoinAreas(art_area A, art_area B) {
    return (art_area){{Minimum(A.Min.X, B.Min.X), Minimum(A.Min.Y, B.Min.Y)},
                      {Maximum(A.Max.X, B.Max.X), Maximum(A.Max.Y, B.Max.Y)}};
}

static inline art_area IntersectAreas(art_area A, art_area B) {
    return (art_area){{Maximum(A.Min.X, B.Min.X), Maximum(A.Min.Y, B.Min.Y)},
                      {Minimum(A.Max.X, B.Max.X), Minimum(A.Max.Y, B.Max.Y)}};
}

static inline b32 IsAreaEmpty(art_area Area) {
    return !(Area.Min.X < Area.Max.X && Area.Min.Y < Area.Max.Y);
}

#define NO_AREA ((art_area){{DBL_MAX, DBL_MAX}, {-DBL_MAX, -DBL_MAX}}) // Joining it adds nothing.

static inline art_area AreaOfFrame(const level *Level) {
    const art_frame *Frame = FrameOf(Level);
    return (art_area){{Frame->Corner.X, Frame->Corner.Y},
                      {(r64)Frame->Corner.X + Frame->Size.X, (r64)Frame->Corner.Y + Frame->Size.Y}};
}
