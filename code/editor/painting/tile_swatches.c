#include "editor/painting/tile_brush.h"
#include "editor/tiles/sheet_view.h"
#include "scene/tile_art.h"
#include "ui/input/canvases.h"

#define IS_TILE_SWATCH ((u64)0x711E << 48) // In the Icon of a canvas, above the tile.
#define MOST_SHOWN_STAMP_TILES 32          // A side. A larger stamp shows a sample of its tiles.

// The element's Aside, which a canvas does not show, holds the tileset's path.
void AddTileSwatch(gui *Gui, ui_settings Settings, const tileset *Tileset, tabula_tile Tile) {
    Settings.Width = Measure_Control;
    ui_look Look = {.Style = Style_Canvas,
                    .Shown = "",
                    .Aside = Tileset ? Tileset->Path : NULL,
                    .Icon = IS_TILE_SWATCH | Tile,
                    .Height = Measure_Control,
                    .LeavesWheel = true};
    if (!Settings.Type)
        AddStyledElement(&Gui->UI, UI_Label, Settings, Look);
    else if (AddMouseCanvas(&Gui->UI, Settings, Look).Kind == Canvas_Click)
        QueueCommand(&Gui->UI, Settings.Type);
}

b32 PaintTileSwatch(board *Board, const ui_element *Canvas) {
    gui *Gui = Board->Gui;
    tabula_tile Tile = (tabula_tile)Canvas->Icon;
    if (Canvas->Icon != (IS_TILE_SWATCH | Tile))
        return false;
    if (!RectsOverlap(&Canvas->Rect, &Canvas->Clip))
        return true;
    const tileset *Tileset = Canvas->Aside ? FindTileset(Board->Schema, Canvas->Aside) : NULL;
    SetClip(&Gui->Painter, Canvas->Clip);
    PaintChecks(Gui, Canvas->Rect);
    pixels Size = SizeOfLook(LookOfTile(Tileset, TABULA_TILE_NUMBER(Tile)), Tile);
    PaintTilesetTile(&Gui->Painter, Tileset, Tile,
                     Size.X == Size.Y ? Canvas->Rect : FitArtInRect(Size, Canvas->Rect), NO_TINT);
    return true;
}

static const tile_look *LookInStamp(const board *Board, const tile_stamp *Stamp, tabula_tile Tile) {
    return LookOfTile(TilesetInStamp(Stamp, Board->Schema, Tile), TABULA_TILE_NUMBER(Tile));
}

void PaintTileStamp(board *Board, const tile_stamp *Stamp, rect Area) {
    tabula_tile First = FirstTileOfStamp(Stamp);
    PaintChecks(Board->Gui, Area);
    if (!First)
        return;
    pixels Tile = SizeOfLook(LookInStamp(Board, Stamp, First), First);
    rect Whole = FitArtInRect((pixels){Tile.X * Stamp->Size.X, Tile.Y * Stamp->Size.Y}, Area);
    cell Shown = {Minimum(Stamp->Size.X, MOST_SHOWN_STAMP_TILES),
                  Minimum(Stamp->Size.Y, MOST_SHOWN_STAMP_TILES)};
    v2 Side = {Whole.W / (r32)Shown.X, Whole.H / (r32)Shown.Y};
    for (s32 Y = 0; Y < Shown.Y; Y++) {
        for (s32 X = 0; X < Shown.X; X++) {
            tabula_tile Next =
                Stamp->Tiles.Items[Y * Stamp->Size.Y / Shown.Y * Stamp->Size.X + X * Stamp->Size.X / Shown.X];
            rect Rect = {Whole.X + (r32)X * Side.X, Whole.Y + (r32)Y * Side.Y, Side.X, Side.Y};
            if (Next)
                PaintLook(&Board->Gui->Painter, LookInStamp(Board, Stamp, Next), Next, Rect, NO_TINT);
        }
    }
}
