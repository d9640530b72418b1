// Painting a grid with the chosen number or type. The other members of a game's cells keep their values.
#include "editor/tools/grid_values.h"
#include "scene/grid_colors.h"

static const member *PaintedMemberOf(const layer *Grid) {
    return Grid->CellKind->Value ? Grid->CellKind->Value : Grid->CellKind->Type;
}

static const char *NameGridPaint(toolbox *Tools) {
    layer Grid = PaintedLayer(Tools->Board);
    return Grid.CellKind ? ChosenGridValue(Tools, &Grid).Name : "nothing";
}

static b32 PaintGridCells(toolbox *Tools, const paint_area *Area) {
    board *Board = Tools->Board;
    layer Grid = PaintedLayer(Board);
    if (Area->Erases)
        return !Grid.HasTable ||
               EraseRows(BeginStep(Board, "Erase from %s", Grid.Name), Grid.Table, Area->Cells);
    grid_choice Choice = ChosenGridValue(Tools, &Grid);
    level_writer *Writer = BeginStep(Board, "Paint %s", Choice.Name);
    text Value = TextOf(Grid.CellKind->Value ? ScratchFormat(Board->Gui, "%u", Choice.Number) : Choice.Name);
    const member *Second = Grid.CellKind->MainType;
    table_id Table;
    b32 Ok = RequireCells(Writer, Grid.ID, &Table);
    for (u32 Index = 0, Count = CountBatches(Area->Cells); Ok && Index < Count; Index++) {
        ReportProgress("Painting", Index, Count);
        key_batch Cells = BatchAt(Area->Cells, Index);
        Ok = AddMissingRows(Writer, Table, Cells) &&
             RecordBatch(Writer, Edit_Set, Table, Cells, PaintedMemberOf(&Grid)->Address, Value) &&
             (!Second || RecordBatch(Writer, Edit_Set, Table, Cells, Second->Address, Value));
    }
    return Ok;
}

static void PreviewGridCells(toolbox *Tools, board_view View, const paint_area *Area) {
    (void)View;
    board *Board = Tools->Board;
    layer Grid = PaintedLayer(Board);
    color Color = WithAlpha(ChosenGridValue(Tools, &Grid).Color, GHOST_OPACITY);
    for (set_walk Walk = {.Set = Area->Cells}; !Area->Erases && NextInSet(&Walk);)
        PaintRect(&Board->Gui->Painter,
                  LayerCellsOnScreen(Board, &Grid, RangeWith(NO_CELLS, CellOfKey(Walk.Key))), Color);
}

static b32 CoverLikeGridCells(toolbox *Tools, cell Start, cell_range Fence, u32 Limit) {
    static const row_store NoCells = {0};
    level_writer *Writer = &Tools->Board->Writer;
    layer Grid = PaintedLayer(Tools->Board);
    flood_fill Fill = {&NoCells, .Fence = Fence, Limit};
    if (Grid.HasTable)
        Fill =
            (flood_fill){&ShownLevel(Tools->Board)->Tables[Grid.Table].Rows, PaintedMemberOf(&Grid)->Offset,
                         PaintedMemberOf(&Grid)->Type.ItemSize, Fence, Limit};
    return FloodFill(&Fill, Start, &Writer->Cells, &Writer->Seeds);
}

static void PickGridValue(toolbox *Tools, cell_range Cells) {
    layer Grid = PaintedLayer(Tools->Board);
    const u8 *Row =
        Grid.HasTable ? FindRow(ShownLevel(Tools->Board), Grid.Table, KeyOfCell(Cells.Min)) : NULL;
    if (Row)
        ChooseGridValue(Tools, ValueOfGridCell(Grid.CellKind, Row));
}

const medium *GridMedium(void) {
    static const medium Medium = {.Noun = "cells",
                                  MAX_TOOL_CELLS,
                                  PaintGridCells,
                                  PreviewGridCells,
                                  CoverLikeGridCells,
                                  NameGridPaint,
                                  PickGridValue};
    return &Medium;
}
