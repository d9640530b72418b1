// Shows on the board where a rule fires, and finds the rule that made a tile.
#include "editor/board/active_layer.h"
#include "editor/board/marks.h"
#include "editor/rules/rules.h"

#define MOST_MARKED_CELLS (1 << 17) // With more than these in view, the marks would be too small to see.

static cell_range LayerCellsInView(const board *Board, const layer *Layer) {
    board_view View = BoardViewOfLayer(Board, Layer);
    return (cell_range){LayerCellAt(Layer, ScreenToBoard(View, (v2){0, 0})),
                        LayerCellAt(Layer, ScreenToBoard(View, Board->Gui->UI.Size))};
}

static rect AutoTileOnScreen(const board *Board, const layer *Layer, const auto_tile *Tile) {
    rect Rect = LayerCellsOnScreen(Board, Layer, (cell_range){Tile->Cell, Tile->Cell});
    Rect.X += Rect.W * (r32)Tile->Shift.X / (r32)Layer->CellSize.X;
    Rect.Y += Rect.H * (r32)Tile->Shift.Y / (r32)Layer->CellSize.Y;
    return Rect;
}

// Keeps only the tiles of one rule or group, and notes the cells that they are in and that they came from.
static void KeepMarkedTiles(const shown_rules *Shown, rule_marks *Marks, art_table Table, u32 ID) {
    u32 Count = 0;
    ClearKeys(&Marks->Covered);
    ClearKeys(&Marks->Fired);
    ForEach(const auto_tile, Tile, &Marks->Tiles) {
        if ((Table == Art_Rules ? Tile->Rule : FindRule(Shown->Tileset->Data, Tile->Rule)->Group) != ID)
            continue;
        AddKey(&Marks->Fired, KeyOfCell(Tile->Origin));
        if (HasKey(&Marks->Covered, KeyOfCell(Tile->Cell)))
            continue;
        AddKey(&Marks->Covered, KeyOfCell(Tile->Cell));
        Marks->Tiles.Items[Count++] = *Tile;
    }
    Marks->Tiles.Count = Count;
}

void PaintRuleMarks(const shown_rules *Shown, rule_marks *Marks, art_table Table, u32 ID) {
    const ui *UI = &Shown->Gui->UI;
    const layer *Layer = &Shown->Layer;
    cell_range Cells = GrowRange(LayerCellsInView(Shown->Board, Layer), 1);
    if (!ID || Table == Art_ValueGroups || CountCells(Cells) > MOST_MARKED_CELLS)
        return;
    ListAutoTiles(Shown->Level, Layer, Cells, &Marks->Tiles);
    KeepMarkedTiles(Shown, Marks, Table, ID);
    ForEach(const auto_tile, Tile, &Marks->Tiles) {
        rect Rect = SnapToPixels(AutoTileOnScreen(Shown->Board, Layer, Tile));
        PaintRect(UI->Painter, Rect, WithAlpha(UI->Theme->Accent, 0.3F));
        OutlineCellOfArea(Shown->Gui, Rect, &Marks->Covered, KeyOfCell(Tile->Cell), UI->Theme->Accent);
    }
    ListPatternMatches(Shown->Level, Layer, Table == Art_Rules ? ID : 0, Cells, &Marks->Cells);
    ForEach(const cell, Cell, &Marks->Cells) {
        rect Rect = LayerCellsOnScreen(Shown->Board, Layer, (cell_range){*Cell, *Cell});
        r32 Size = RoundToPixel(fminf(Rect.W / 4, Scaled(UI, 6))), Rim = Size + Scaled(UI, 2);
        if (Size < 2 || HasKey(&Marks->Fired, KeyOfCell(*Cell)))
            continue;
        PaintRounded(UI->Painter, RectAround(RectCenter(Rect), (v2){Rim, Rim}), Rim, 0,
                     (color){0, 0, 0, 0xA0});
        PaintRounded(UI->Painter, RectAround(RectCenter(Rect), (v2){Size, Size}), Size, 0, UI->Theme->Accent);
    }
}

u32 FindRuleAtMouse(board *Board, rule_marks *Marks, u32 Skipped, u32 *Layer) {
    const level *Level = ShownLevel(Board);
    u32 Top = 0, Below = 0, LayerBelow = 0;
    ListLayers(Level, &Marks->Layers);
    ForEach(const layer, Other, &Marks->Layers) {
        if (Other->Kind != Layer_Rules || Other->IsHidden)
            continue;
        cell Cell = LayerCellAtMouse(Board, Other);
        ListAutoTiles(Level, Other, GrowRange((cell_range){Cell, Cell}, 1), &Marks->Tiles);
        ForEach(const auto_tile, Tile, &Marks->Tiles) {
            if (Tile->Rule == Top ||
                !RectContains(AutoTileOnScreen(Board, Other, Tile), Board->Gui->UI.Mouse))
                continue;
            if (Tile->Rule == Skipped) {
                Below = Top;
                LayerBelow = *Layer;
            }
            Top = Tile->Rule;
            *Layer = Other->ID;
        }
    }
    *Layer = Below ? LayerBelow : *Layer;
    return Below ? Below : Top;
}
