// Decides which files a folder level has. Some hold nothing yet: if two branches each created one region's
// file, they would conflict, so a region gets its file before anyone is likely to paint there.
#include "format/folder/files.h"

#define REGION_MARGIN 4
#define MAX_SPARE_REGIONS 256 // For one layer.

static cell FirstCellOfRegion(table_id Table, cell Cell) {
    Cell = (cell){Clamp(Cell.X, -MAX_COORDINATE - REGION_MARGIN, MAX_COORDINATE + REGION_MARGIN),
                  Clamp(Cell.Y, -MAX_COORDINATE - REGION_MARGIN, MAX_COORDINATE + REGION_MARGIN)};
    return CellOfKey(KeyOfFile(FileOfRow(Table, KeyKind_Cell, KeyOfCell(Cell))));
}

// Flags none if there are more than MAX_SPARE_REGIONS.
static void FlagRegions(level_folder *Folder, table_id Table, cell_range Cells) {
    cell Min = FirstCellOfRegion(Table, Cells.Min), Max = FirstCellOfRegion(Table, Cells.Max);
    if ((s64)((Max.X - Min.X) / REGION_SIDE + 1) * ((Max.Y - Min.Y) / REGION_SIDE + 1) > MAX_SPARE_REGIONS)
        return;
    for (s32 X = Min.X; X <= Max.X; X += REGION_SIDE)
        for (s32 Y = Min.Y; Y <= Max.Y; Y += REGION_SIDE)
            FlagFile(Folder, FileOfRow(Table, KeyKind_Cell, KeyOfCell((cell){X, Y})), FileIs_Wanted);
}

// Returns the bounds of the table's cells.
static cell_range FlagRegionsNearCells(const level *Level, level_folder *Folder, table_id Table) {
    cell_range Bounds = {{0, 0}, {-1, -1}};
    row_walk Walk = BeginUnorderedWalk(&Level->Tables[Table].Rows);
    for (row_run Run; NextRun(&Walk, &Run);) {
        cell_range Cells = {CellOfKey(Run.FirstKey), CellOfKey(Run.FirstKey + Run.Count - 1)};
        FlagRegions(Folder, Table, GrowRange(Cells, REGION_MARGIN));
        Bounds = RangeWith(RangeWith(Bounds, Cells.Min), Cells.Max);
    }
    return Bounds;
}

// A layer of decorations is mostly empty, and may be painted anywhere in the level.
static void FlagSpareRegions(const level *Level, level_folder *Folder, table_id Table, cell_range Chunks) {
    const struct_layout *Layout = LayoutOf(Level, Table);
    layer Layer;
    cell_range Cells;
    if (!FindLayer(Level, LayerIDOfTable(Layout), &Layer) || Layer.CellKind != Layout->CellKind ||
        (Layer.Kind != Layer_Tiles && Layer.Kind != Layer_Grid))
        return;
    if (FindFrameCells(Level, &Layer, &Cells))
        FlagRegions(Folder, Table, Cells);
    else if (CountRows(Level, Table_Chunks))
        FlagRegions(Folder, Table, LayerCellsUnder(&Layer, Chunks));
}

void FlagWantedFiles(const level *Level, level_folder *Folder) {
    FlagFile(Folder, MARKER_FILE, FileIs_Wanted);
    FlagFile(Folder, LEVEL_SETTINGS_FILE, FileIs_Wanted);
    FlagFile(Folder, NOTES_FILE, FileIs_Wanted);
    cell_range Chunks = FlagRegionsNearCells(Level, Folder, Table_Chunks);
    for (table_id Table = 0; Table < Level->TableCount; Table++) {
        key_kind Kind = LayoutOf(Level, Table)->KeyKind;
        if (Table == Table_Chunks || !HasRowFiles(Level, Table))
            continue;
        for (row_walk Walk = BeginUnorderedWalk(&Level->Tables[Table].Rows);
             Kind == KeyKind_ID && NextRow(&Walk);)
            FlagFile(Folder, FileOfRow(Table, Kind, Walk.Key), FileIs_Wanted);
        if (Kind == KeyKind_Cell) {
            FlagRegionsNearCells(Level, Folder, Table);
            FlagSpareRegions(Level, Folder, Table, Chunks);
        }
    }
    ForEach(const note, Note, &Level->Notes) // An empty cell may have a comment.
        if (GoesWithItsRow(Level, Note))
            FlagFile(Folder, FileOfRow(Note->Table, LayoutOf(Level, Note->Table)->KeyKind, Note->Key),
                     FileIs_Wanted);
}
