// Chooses the map's size of cell, and the part of the level that it covers.
#include "format/tmx/tmx.h"

#define MOST_TMX_SPLITS 4           // The map's cell is at least a quarter of the level's smallest.
#define MOST_FINITE_CELLS (1 << 24) // In one layer. A larger map is infinite, and stores no empty space.
#define MOST_SPARSE_CELLS (1 << 20) // The same, for one that is nearly empty.
#define MOST_SPARSE_CELLS_IN_ALL (1 << 26) // In all the layers of such a map.
#define SPARSE_TMX_RATIO 64

typedef struct {
    point Min, Max;
} tmx_area;

// False if the layer has none.
static b32 FindTmxLayerCells(const level *Level, const layer *Layer, cell_range *Cells) {
    layer Source = *Layer;
    *Cells = NO_CELLS;
    if (Layer->Kind == Layer_Rules &&
        !FindLayer(Level, Layer->Row.Source ? Layer->Row.Source : LayerID_Chunks, &Source))
        return false;
    if (!Source.HasTable)
        return false;
    row_walk Walk = BeginUnorderedWalk(&Level->Tables[Source.Table].Rows);
    for (row_run Run; NextRun(&Walk, &Run);)
        *Cells =
            RangeWith(RangeWith(*Cells, CellOfKey(Run.FirstKey)), CellOfKey(Run.FirstKey + Run.Count - 1));
    return Cells->Min.X <= Cells->Max.X;
}

b32 FitsTmxCells(const tmx_writer *Writer, const layer *Layer) {
    pixels Size = Writer->CellSize;
    return Layer->Kind == Layer_Tiles && Layer->CellSize.X == Size.X && Layer->CellSize.Y == Size.Y &&
           Layer->Row.TilePivot.X == 0 && Layer->Row.TilePivot.Y == 1 && Writer->Origin.X % Size.X == 0 &&
           Writer->Origin.Y % Size.Y == 0;
}

tmx_picture PictureOfTmxLayer(tmx_writer *Writer, const layer *Layer) {
    const layer_row *Row = &Layer->Row;
    if (!Row->Image.Count)
        return (tmx_picture){0};
    return FindTmxPicture(Writer, Writer->Level, Row->Image, Row->ColorKey, Row->ImagePart, Layer->CellSize);
}

// The largest step that goes into both Step and Length, unless that is too fine for a cell of Smallest.
static s32 ShareTmxStep(s32 Step, s32 Length, s32 Smallest) {
    s32 Shared = Step;
    for (s32 Rest = Length % Step, Next; Rest; Shared = Rest, Rest = Next)
        Next = Shared % Rest;
    Shared = Maximum(Shared, -Shared);
    return Shared * MOST_TMX_SPLITS >= Smallest ? Shared : Step;
}

static b32 HasTmxCells(const level *Level, const layer *Layer) {
    return Layer->Kind == Layer_Rules || (Layer->HasTable && CountRows(Level, Layer->Table));
}

// Every layer's cells, and the level's rectangle, should be whole cells of the map.
static pixels ChooseTmxCellSize(const level *Level, const layer_list *Layers) {
    pixels Smallest = {INT32_MAX, INT32_MAX};
    ForEach(const layer, Layer, Layers)
        if (HasTmxCells(Level, Layer))
            Smallest =
                (pixels){Minimum(Smallest.X, Layer->CellSize.X), Minimum(Smallest.Y, Layer->CellSize.Y)};
    for (u32 Index = 0; Smallest.X == INT32_MAX && Index < Layers->Count; Index++)
        if (Layers->Items[Index].Kind == Layer_Tiles)
            Smallest = Layers->Items[Index].CellSize;
    if (Smallest.X == INT32_MAX)
        Smallest = (pixels){(s32)Layers->Items->CellPixels, (s32)Layers->Items->CellPixels};
    pixels Size = Smallest, Frame = FrameOf(Level)->Size;
    ForEach(const layer, Layer, Layers)
        if (HasTmxCells(Level, Layer))
            Size = (pixels){ShareTmxStep(Size.X, Layer->CellSize.X, Smallest.X),
                            ShareTmxStep(Size.Y, Layer->CellSize.Y, Smallest.Y)};
    if (Frame.X < 1 || Frame.Y < 1)
        return Size;
    pixels Finer = {ShareTmxStep(Size.X, Frame.X, Smallest.X), ShareTmxStep(Size.Y, Frame.Y, Smallest.Y)};
    if (Size.X == Size.Y) // Square cells stay square.
        Finer.X = Finer.Y = ShareTmxStep(Finer.X, Finer.Y, Smallest.X);
    return Frame.X % Finer.X || Frame.Y % Finer.Y ? Size : Finer;
}

static void GrowTmxArea(tmx_area *Area, point Corner, point Size) {
    Area->Min = (point){fmin(Area->Min.X, Corner.X), fmin(Area->Min.Y, Corner.Y)};
    Area->Max = (point){fmax(Area->Max.X, Corner.X + Size.X), fmax(Area->Max.Y, Corner.Y + Size.Y)};
}

// For a level without a rectangle. A layer that keeps its offset needs room for its cells without that.
static tmx_area MeasureTmxContent(tmx_writer *Writer, const layer_list *Layers) {
    const level *Level = Writer->Level;
    tmx_area Area = {{DBL_MAX, DBL_MAX}, {-DBL_MAX, -DBL_MAX}};
    cell_range Cells;
    ForEach(const layer, Layer, Layers) {
        point Offset = FitsTmxCells(Writer, Layer) ? (point){0, 0} : PointOf(Layer->Row.Offset);
        point Size = {Layer->CellSize.X, Layer->CellSize.Y}, Scale = PointOf(Layer->Row.ImageScale);
        pixel_rect Part =
            Layer->Kind == Layer_Image ? PictureOfTmxLayer(Writer, Layer).Part : (pixel_rect){0};
        if (Part.W && !Layer->IsHidden)
            GrowTmxArea(&Area, PointOf(Layer->Offset), (point){Part.W * Scale.X, Part.H * Scale.Y});
        Offset = Layer->Kind == Layer_Chunks ? (point){0, 0} : Offset;
        if (FindTmxLayerCells(Level, Layer, &Cells))
            GrowTmxArea(&Area, (point){Cells.Min.X * Size.X + Offset.X, Cells.Min.Y * Size.Y + Offset.Y},
                        (point){(Cells.Max.X + 1.0 - Cells.Min.X) * Size.X,
                                (Cells.Max.Y + 1.0 - Cells.Min.Y) * Size.Y});
    }
    r64 Cell = Layers->Items->CellPixels;
    row_walk Walk = BeginUnorderedWalk(&Level->Tables[Table_Entities].Rows);
    for (b32 IsEmpty = Area.Min.X > Area.Max.X; IsEmpty && NextRow(&Walk);) {
        v2 At = PosOf(Level, Walk.Row);
        GrowTmxArea(&Area, (point){At.X * Cell, At.Y * Cell}, (point){Cell, Cell});
    }
    return Area.Min.X > Area.Max.X ? (tmx_area){{0, 0}, {Cell, Cell}} : Area;
}

static cell_range TmxCellsOver(const tmx_writer *Writer, tmx_area Area) {
    pixels Size = Writer->CellSize;
    cell Min = NearestCell((point){floor(Area.Min.X / Size.X), floor(Area.Min.Y / Size.Y)});
    cell Max = NearestCell((point){ceil(Area.Max.X / Size.X) - 1, ceil(Area.Max.Y / Size.Y) - 1});
    return RangeWith((cell_range){Min, Min}, Max);
}

static cell_range TmxChunksOver(cell_range Cells) {
    const s32 Last = (1 << TMX_CHUNK_SHIFT) - 1;
    return (cell_range){{Cells.Min.X & ~Last, Cells.Min.Y & ~Last}, {Cells.Max.X | Last, Cells.Max.Y | Last}};
}

// A finite map starts at (0, 0), so an infinite one keeps more. Fewer engines read it, and Tiled draws all
// the chunks that have tiles, so it is used only where that is the same picture, or the other is too large.
static b32 ShouldTmxBeInfinite(const tmx_writer *Writer, const layer_list *Layers, cell_range Area) {
    const level *Level = Writer->Level;
    r64 Rows = (r64)Level->LayerCellCount + CountRows(Level, Table_Chunks);
    if (CountCells(Area) > Clamp(Rows * SPARSE_TMX_RATIO, MOST_SPARSE_CELLS, MOST_FINITE_CELLS) &&
        CountCells(Area) > Rows * 2)
        return true;
    if (CountCells(Area) * Layers->Count > fmax(Rows * SPARSE_TMX_RATIO, MOST_SPARSE_CELLS_IN_ALL))
        return true;
    cell_range Painted = NO_CELLS, Cells;
    ForEach(const layer, Layer, Layers)
        if (FitsTmxCells(Writer, Layer) && FindTmxLayerCells(Level, Layer, &Cells))
            Painted = JoinRanges(Painted, TmxChunksOver(Cells));
    return (Area.Min.X || Area.Min.Y) && CellsMatch(Painted.Min, Area.Min) &&
           CellsMatch(Painted.Max, Area.Max);
}

void MeasureTmxMap(tmx_writer *Writer, const layer_list *Layers) {
    const art_frame *Frame = FrameOf(Writer->Level);
    pixels Size = Writer->CellSize = ChooseTmxCellSize(Writer->Level, Layers);
    b32 HasFrame = Frame->Size.X > 0 && Frame->Size.Y > 0;
    point Corner = {Frame->Corner.X, Frame->Corner.Y}, Extent = {Frame->Size.X, Frame->Size.Y};
    cell_range Area =
        TmxCellsOver(Writer, HasFrame ? (tmx_area){Corner, {Corner.X + Extent.X, Corner.Y + Extent.Y}}
                                      : MeasureTmxContent(Writer, Layers));
    Corner = HasFrame ? Corner : (point){(r64)Area.Min.X * Size.X, (r64)Area.Min.Y * Size.Y};
    Writer->Area = Area;
    Writer->IsInfinite =
        ShouldTmxBeInfinite(Writer, Layers, Area) || fmax(fabs(Corner.X), fabs(Corner.Y)) > MAX_ART_PIXELS;
    if (Writer->IsInfinite)
        return;
    Writer->Origin = (pixels){(s32)Corner.X, (s32)Corner.Y};
    Writer->Area = HasFrame ? TmxCellsOver(Writer, (tmx_area){{0, 0}, Extent})
                            : (cell_range){{0, 0}, {Area.Max.X - Area.Min.X, Area.Max.Y - Area.Min.Y}};
    if (HasFrame && (Frame->Size.X % Size.X || Frame->Size.Y % Size.Y))
        WarnOfTmx(Writer, "the level's %d by %d pixels are rounded up to whole cells of %d by %d",
                  Frame->Size.X, Frame->Size.Y, Size.X, Size.Y);
}
