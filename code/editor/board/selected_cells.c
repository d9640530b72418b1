#include "editor/board/selected_cells.h"

#include "editor/board/actions.h"
#include "level/editing/cell_grids.h"
#include "level/editing/layer_order.h"
#include "level/store/edges.h"

#define SMALLEST_OUTLINED_CELL 3 // In pixels. Further out, a selection gets a frame.

u32 LayerToSelectIn(const board *Board) {
    layer Active;
    b32 IsNarrow = Board->SelectsInActiveLayer || Board->Scene.HidesOthers;
    return IsNarrow && FindActiveLayer(Board, &Active) ? PaintedLayer(Board).ID : 0;
}

b32 IsCellLayerActive(const board *Board) {
    return PaintedLayer(Board).CellKind != NULL;
}

b32 IsSelectedIn(const board *Board, u32 Within, u32 LayerID) {
    return !Within || IsLayerWithin(ShownLevel(Board), LayerID, Within);
}

static b32 HasSelectableCells(const board *Board, const layer *Layer, u32 Within) {
    return Layer->HasTable && IsTableEditable(Board, Layer->Table) && IsSelectedIn(Board, Within, Layer->ID);
}

static b32 FindSelectableLayer(const board *Board, table_id Table, u32 Within, layer *Layer) {
    return CountRows(ShownLevel(Board), Table) && FindLayerOfTable(ShownLevel(Board), Table, Layer) &&
           HasSelectableCells(Board, Layer, Within);
}

static cell LayerCellAtPixel(const board *Board, const layer *Layer, v2 Pixel) {
    return LayerCellAt(Layer, ScreenToBoard(BoardViewOfLayer(Board, Layer), Pixel));
}

static cell LayerCellSeenAt(const board *Board, const layer *Layer, point At) {
    b32 IsFixed = Layer->Kind == Layer_Chunks || (Layer->Parallax.X == 1 && Layer->Parallax.Y == 1);
    return IsFixed ? LayerCellAt(Layer, At)
                   : LayerCellAtPixel(Board, Layer, BoardToScreen(BoardView(Board), At));
}

b32 PickCell(board *Board, point At, b32 PrefersSelected, table_cell *Picked) {
    const document *Document = ShownDocument(Board);
    u32 Within = LayerToSelectIn(Board), Active = PaintedLayer(Board).ID, Best = 0;
    layer_list Layers = {0};
    ListLayers(Document->Level, &Layers);
    ForEach(const layer, Layer, &Layers) {
        table_cell Cell = {Layer->Table, KeyOfCell(LayerCellSeenAt(Board, Layer, At))};
        if (!HasSelectableCells(Board, Layer, 0) || !FindRow(Document->Level, Cell.Table, Cell.Key))
            continue;
        u32 Rank = PrefersSelected && IsSelected(Document, Cell.Table, Cell.Key) ? 3
                   : Layer->ID == Active                                         ? 2
                   : IsSelectedIn(Board, Within, Layer->ID)                      ? 1
                                                                                 : 0;
        if (Rank && Rank >= Best) {
            Best = Rank;
            *Picked = Cell;
        }
    }
    FreeItems(&Layers);
    return Best > 0 && !IsBesideGameScreen(Board, At);
}

rect BoxOnScreen(const board *Board, point From, point To, u32 Within) {
    layer Layer;
    if (!FindLayer(ShownLevel(Board), Within, &Layer) || !Layer.CellKind)
        return RangeToScreen(BoardView(Board), RangeBetween(NearestCell(From), NearestCell(To)));
    return LayerCellsOnScreen(
        Board, &Layer,
        RangeBetween(LayerCellSeenAt(Board, &Layer, From), LayerCellSeenAt(Board, &Layer, To)));
}

// A cell that only shares an edge with the rectangle is not in it.
static cell_range LayerCellsIn(const board *Board, const layer *Layer, rect Area) {
    r32 Margin = Minimum(BoardView(Board).CellSize / 64, 0.25F);
    Area = InsetRect(Area, Margin, Margin);
    return RangeBetween(LayerCellAtPixel(Board, Layer, (v2){Area.X, Area.Y}),
                        LayerCellAtPixel(Board, Layer, (v2){Area.X + Area.W, Area.Y + Area.H}));
}

static void SelectLayerCells(document *Document, table_id Table, cell_range Range) {
    key_set *Selected = WritableKeysIn(&Document->Selection, Table);
    for (range_walk Walk = BeginRangeWalk(&Document->Level->Tables[Table].Rows, Range);
         NextRunInRange(&Walk);)
        AddKeyRun(Selected, Walk.Run.FirstKey, Walk.Run.Count);
    NoteNewSelection(Document);
}

void SelectCellsInBox(board *Board, rect Box, u32 Within) {
    layer Layer;
    for (table_id Table = FirstLayerTable(Board->Schema); Table < ShownLevel(Board)->TableCount; Table++)
        if (FindSelectableLayer(Board, Table, Within, &Layer))
            SelectLayerCells(ShownDocument(Board), Table, LayerCellsIn(Board, &Layer, Box));
}

void SelectAllCells(board *Board, u32 Within) {
    layer Layer;
    for (table_id Table = FirstLayerTable(Board->Schema); Table < ShownLevel(Board)->TableCount; Table++)
        if (FindSelectableLayer(Board, Table, Within, &Layer))
            SelectLayerCells(ShownDocument(Board), Table, GrowRange((cell_range){0}, MAX_COORDINATE));
}

// A tile is the same however it is flipped.
static u64 KindOfCell(const struct_layout *Layout, const u8 *Row) {
    const member *Member = Layout->Value ? Layout->Value : Layout->Type;
    u64 Bits = LoadBits(Row + Member->Offset, Member->Type.ItemSize);
    return Member->Type.Kind == Kind_Tile ? Bits & ~(u64)TABULA_TILE_FLIPS : Bits;
}

void SelectCellsAlike(board *Board) {
    document *Document = ShownDocument(Board);
    const level *Level = Document->Level;
    for (table_id Table = FirstLayerTable(Board->Schema); Table < Level->TableCount; Table++) {
        const struct_layout *Layout = LayoutOf(Level, Table);
        key_set *Selected = WritableKeysIn(&Document->Selection, Table);
        key_map Kinds = {0};
        for (set_walk Walk = {.Set = Selected}; NextInSet(&Walk);)
            if (FindRow(Level, Table, Walk.Key))
                SetMapped(&Kinds, KindOfCell(Layout, FindRow(Level, Table, Walk.Key)), true);
        for (row_walk Walk = BeginUnorderedWalk(&Level->Tables[Table].Rows); Kinds.Count && NextRow(&Walk);)
            if (GetMapped(&Kinds, KindOfCell(Layout, Walk.Row)))
                AddKey(Selected, Walk.Key);
        FreeMap(&Kinds);
    }
    NoteNewSelection(Document);
}

// While the selection is dragged, it still names the cells that it came from.
static rect DraggedCellsOnScreen(const board *Board, const layer *Layer, board_view View, cell_range Cells) {
    point Shift = Board->Drag.Shift, Min = CornerOfLayerCell(Layer, Cells.Min),
          Max = CornerOfLayerCell(Layer, (cell){Cells.Max.X + 1, Cells.Max.Y + 1});
    v2 From = BoardToScreen(View, (point){Min.X + Shift.X, Min.Y + Shift.Y}),
       To = BoardToScreen(View, (point){Max.X + Shift.X, Max.Y + Shift.Y});
    return (rect){roundf(From.X), roundf(From.Y), roundf(To.X) - roundf(From.X),
                  roundf(To.Y) - roundf(From.Y)};
}

static void OutlineCells(board *Board, const layer *Layer, const key_set *Area) {
    gui *Gui = Board->Gui;
    color Color = Gui->UI.Theme->Accent;
    board_view View = BoardViewOfLayer(Board, Layer);
    r32 Line =
        Minimum(Scaled(&Gui->UI, 2), ceilf(DraggedCellsOnScreen(Board, Layer, View, (cell_range){0}).W / 4));
    for (u32 Index = 0; Index < CountBatches(Area); Index++) {
        for (key_batch Left = BatchAt(Area, Index); !IsBatchEmpty(Left);) {
            cell_range Run = TakeRunOfCells(&Left);
            rect Rect = DraggedCellsOnScreen(Board, Layer, View, Run);
            PaintRect(&Gui->Painter, Rect, WithAlpha(Color, 0.22F));
            if (!HasKey(Area, KeyOfCell(Run.Min) - 1))
                PaintRect(&Gui->Painter, (rect){Rect.X, Rect.Y, Rect.W, Line}, Color);
            if (!HasKey(Area, KeyOfCell(Run.Max) + 1))
                PaintRect(&Gui->Painter, (rect){Rect.X, Rect.Y + Rect.H - Line, Rect.W, Line}, Color);
        }
        for (s32 Side = -1; Side <= 1; Side += 2) {
            for (key_batch Left = CellsOpenToSide(Area, BatchAt(Area, Index), Side); !IsBatchEmpty(Left);) {
                rect Rect = DraggedCellsOnScreen(Board, Layer, View, TakeRunOfCells(&Left));
                PaintRect(&Gui->Painter,
                          (rect){Side < 0 ? Rect.X : Rect.X + Rect.W - Line, Rect.Y, Line, Rect.H}, Color);
            }
        }
    }
}

// Adds the selected cells of a table that are on the screen, or next to it, to an area.
static void AddCellsInView(const board *Board, const layer *Layer, table_id Table, key_set *Area) {
    const key_set *Keys = KeysIn(&ShownDocument(Board)->Selection, Table);
    rect Seen = Board->Gui->UI.WorkArea;
    Seen.X -= (r32)Board->Drag.Shift.X * BoardViewOfLayer(Board, Layer).CellSize;
    Seen.Y -= (r32)Board->Drag.Shift.Y * BoardViewOfLayer(Board, Layer).CellSize;
    cell_range Range = GrowRange(LayerCellsIn(Board, Layer, Seen), 1);
    for (u32 Index = 0; Index < CountBatches(Keys); Index++) {
        key_batch Cells = BatchAt(Keys, Index);
        s32 X = CellOfKey(LowestKey(Cells)).X;
        if (X >= Range.Min.X && X <= Range.Max.X && RangesOverlap(Range, CellsOfBatch(Cells)))
            AddKeys(Area, KeysInRange(Cells, Range));
    }
}

static void FrameSelection(board *Board) {
    const document *Document = ShownDocument(Board);
    gui *Gui = Board->Gui;
    layer Grid = GridOfTable(Document->Level, Table_Chunks);
    if (!Board->Drag.IsActive && IsStale(Document, &Board->FramedAt, Document->SelectionRevision))
        MeasureRowSet(Document->Level, &Document->Selection, &Board->Framed);
    rect Frame = DraggedCellsOnScreen(Board, &Grid, BoardView(Board), Board->Framed);
    Frame = IntersectRects(InsetRect(Frame, -2, -2), InsetRect(Gui->Painter.Clip, -16, -16));
    PaintRect(&Gui->Painter, Frame, WithAlpha(Gui->UI.Theme->Accent, 0.15F));
    PaintRounded(&Gui->Painter, Frame, 0, Scaled(&Gui->UI, 2), Gui->UI.Theme->Accent);
}

static r32 MeasureSmallestSelectedCell(const board *Board) {
    const document *Document = ShownDocument(Board);
    r32 Smallest = INFINITY;
    for (table_id Table = 0; Table < Document->Level->TableCount; Table++) {
        if (!CountSelected(Document, Table))
            continue;
        layer Grid = GridOfTable(Document->Level, Table);
        r32 Share = (r32)Minimum(Grid.CellSize.X, Grid.CellSize.Y) / (r32)Grid.CellPixels;
        Smallest = fminf(Smallest, Share * BoardView(Board).CellSize);
    }
    return Smallest;
}

// The layers that lie on the board's grid share one outline, as several on top of each other would be noise.
b32 PaintSelectedCells(board *Board) {
    const document *Document = ShownDocument(Board);
    if (CountSelectedCells(Document) == CountSelected(Document, Table_Chunks))
        return false;
    layer Shared = GridOfTable(Document->Level, Table_Chunks);
    if (MeasureSmallestSelectedCell(Board) < SMALLEST_OUTLINED_CELL) {
        FrameSelection(Board);
        return true;
    }
    key_set *Area = &Board->Outlined;
    for (u32 IsShared = 0; IsShared < 2; IsShared++) {
        for (table_id Table = 0; Table < Document->Level->TableCount; Table++) {
            if (!CountSelected(Document, Table) || LayoutOf(Document->Level, Table)->KeyKind != KeyKind_Cell)
                continue;
            layer Layer = GridOfTable(Document->Level, Table);
            if ((IsOnBoardGrid(&Layer) && Layer.Parallax.X == 1 && Layer.Parallax.Y == 1) != (IsShared != 0))
                continue;
            AddCellsInView(Board, &Layer, Table, Area);
            if (!IsShared) {
                OutlineCells(Board, &Layer, Area);
                ClearKeys(Area);
            }
        }
    }
    OutlineCells(Board, &Shared, Area);
    ClearKeys(Area);
    return true;
}
