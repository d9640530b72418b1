#include "scene/overview_patch.h"

#include "base/hash.h"
#include "base/progress.h"

#define ENTITY_WEIGHT 0.6F // In a texel that it shares with other cells.

static cell FirstTexelOf(const overview_tile *Tile) {
    return (cell){Tile->Index.X * PIXEL_TILE_SIZE, Tile->Index.Y * PIXEL_TILE_SIZE};
}

static s32 FirstCellOfTexel(s32 Texel, u32 Shift) {
    s64 Cell = Texel * ((s64)1 << Shift);
    return (s32)Clamp(Cell, -2 * (s64)MAX_COORDINATE, 2 * (s64)MAX_COORDINATE);
}

cell_range CellsOfTexels(const overview_tile *Tile, cell_range Texels) {
    cell First = FirstTexelOf(Tile);
    return (cell_range){{FirstCellOfTexel(First.X + Texels.Min.X, Tile->Shift),
                         FirstCellOfTexel(First.Y + Texels.Min.Y, Tile->Shift)},
                        {FirstCellOfTexel(First.X + Texels.Max.X + 1, Tile->Shift) - 1,
                         FirstCellOfTexel(First.Y + Texels.Max.Y + 1, Tile->Shift) - 1}};
}

static inline cell TexelOfCell(const overview_tile *Tile, cell Cell) {
    cell First = FirstTexelOf(Tile);
    return (cell){ShiftDown(Cell.X, Tile->Shift) - First.X, ShiftDown(Cell.Y, Tile->Shift) - First.Y};
}

cell_range TexelsOfCells(const overview_tile *Tile, cell_range Cells) {
    cell Min = TexelOfCell(Tile, Cells.Min), Max = TexelOfCell(Tile, Cells.Max);
    return (cell_range){{Maximum(Min.X, 0), Maximum(Min.Y, 0)},
                        {Minimum(Max.X, PIXEL_TILE_SIZE - 1), Minimum(Max.Y, PIXEL_TILE_SIZE - 1)}};
}

static color Tinted(const tile_maker *Maker, table_id Table, u64 Key, color Color) {
    b32 IsTinted = Maker->Tinted && HasKey(&Maker->Tinted->Keys[Table], Key);
    return IsTinted ? MixColors(Color, Maker->Tint, TINT_WEIGHT) : Color;
}

// A bit for each bit of a chunk that is not its position.
static void MaskOutKeys(tile_maker *Maker) {
    const struct_layout *Layout = Maker->Level->Tables[Table_Chunks].Layout;
    Maker->RowMask.Count = 0;
    for (size_t At = 0; At < Layout->Size; At += sizeof(u64))
        PushItem(&Maker->RowMask, UINT64_MAX);
    for (u32 Index = 0; Index < ArrayCount(Layout->Keys); Index++)
        if (Layout->Keys[Index])
            memset((u8 *)Maker->RowMask.Items + Layout->Keys[Index]->Offset, 0, sizeof(s32));
}

static inline color ColorOfChunk(tile_maker *Maker, u64 Key, const u8 *Row, size_t Size) {
    u64 Hash = 1;
    for (size_t At = 0; At < Size; At += sizeof(u64)) {
        u64 Word = 0;
        if (Size - At >= sizeof(Word))
            memcpy(&Word, Row + At, sizeof(Word));
        else
            memcpy(&Word, Row + At, Size - At);
        Hash = MixBits(Hash ^ (Word & Maker->RowMask.Items[At / sizeof(u64)]));
    }
    chunk_color *Known = &Maker->ChunkColors[Hash % ArrayCount(Maker->ChunkColors)];
    if (Known->Hash != (Hash | 1))
        *Known = (chunk_color){Hash | 1, BlendRow(Maker->Scene, Maker->Level, Table_Chunks, Key, Row)};
    return Known->Color;
}

static void SumStrip(tile_maker *Maker, const overview_tile *Tile, const strip *Strip, cell_range Cells) {
    const level_table *Table = &Maker->Level->Tables[Table_Chunks];
    cell First = CellOfKey(Strip->FirstKey);
    if (!RangeContains(Cells, (cell){First.X, Clamp(Cells.Min.Y, First.Y, First.Y + STRIP_SIZE - 1)}))
        return;
    const u8 *Row = Strip->Rows;
    for (u64 Left = Strip->Present; Left; Left &= Left - 1, Row += Table->Rows.Stride) {
        u32 Bit = LowestBitIndex(Left);
        cell Cell = {First.X, First.Y + (s32)Bit};
        if (Cell.Y < Cells.Min.Y || Cell.Y > Cells.Max.Y)
            continue;
        u64 Key = Strip->FirstKey + Bit;
        color Color = Tinted(Maker, Table_Chunks, Key, ColorOfChunk(Maker, Key, Row, Table->Layout->Size));
        cell Texel = TexelOfCell(Tile, Cell);
        texel_sum *Sum = &Maker->Sums[Texel.X * PIXEL_TILE_SIZE + Texel.Y];
        if (Color.A)
            *Sum = (texel_sum){Sum->Red + Color.R, Sum->Green + Color.G, Sum->Blue + Color.B, Sum->Count + 1};
    }
}

static void SumChunks(tile_maker *Maker, const overview_tile *Tile, cell_range Cells) {
    const row_store *Store = &Maker->Level->Tables[Table_Chunks].Rows;
    if (CountCells(Cells) / STRIP_SIZE > Store->Strips.Count) {
        for (u32 Index = 0; Index < Store->Strips.Count; Index++)
            SumStrip(Maker, Tile, &Store->Strips.Items[Index], Cells);
        return;
    }
    for (s32 X = Cells.Min.X; X <= Cells.Max.X; X++) {
        u64 Last = KeyOfCell((cell){X, Cells.Max.Y});
        for (u64 Key = KeyOfCell((cell){X, Cells.Min.Y}) & ~STRIP_MASK; Key <= Last; Key += STRIP_SIZE) {
            const strip *Strip = FindStrip(Store, Key);
            if (Strip)
                SumStrip(Maker, Tile, Strip, Cells);
        }
    }
}

// A texel with any chunk in it is solid, so that a lone one can still be found. The sums are left at zero.
static void TakeSums(tile_maker *Maker, overview_tile *Tile) {
    for (s32 X = Tile->Stale.Min.X; X <= Tile->Stale.Max.X; X++) {
        for (s32 Y = Tile->Stale.Min.Y; Y <= Tile->Stale.Max.Y; Y++) {
            texel_sum *Sum = &Maker->Sums[X * PIXEL_TILE_SIZE + Y];
            r32 Share = Sum->Count ? 1 / (r32)Sum->Count : 0;
            Tile->Texels[Y * PIXEL_TILE_SIZE + X] =
                (color){(u8)((r32)Sum->Red * Share), (u8)((r32)Sum->Green * Share),
                        (u8)((r32)Sum->Blue * Share), Sum->Count ? 0xFF : 0};
            *Sum = (texel_sum){0};
        }
    }
}

void RefreshGround(tile_maker *Maker, overview_tile *Tile) {
    const u32 Area = PIXEL_TILE_SIZE * PIXEL_TILE_SIZE;
    if (!Maker->Sums)
        Maker->Sums = Allocate(texel_sum, Area);
    if (!Tile->Texels)
        Tile->Texels = Allocate(color, Area);
    MaskOutKeys(Maker);
    if (!IsLayerHidden(Maker->Scene, KeyOfLayer(Literal(CHUNK_LAYER))))
        SumChunks(Maker, Tile, CellsOfTexels(Tile, Tile->Stale));
    TakeSums(Maker, Tile);
}

static void CollectStamp(tile_maker *Maker, cell_range Wanted, u32 ID, const u8 *Entity) {
    const level *Level = Maker->Level;
    r32 Side = Maximum(DimOf(Level, Entity).X, DimOf(Level, Entity).Y);
    cell Center = CellOfEntity(Level, Entity);
    cell_range Cells = Side > 1 ? CellsUnder(Level, Entity) : (cell_range){Center, Center};
    if (!RangesOverlap(Cells, Wanted) || IsEntityHidden(Maker->Scene, Level, Entity))
        return;
    if (Side > LARGEST_TILED_ENTITY) {
        SetMapped(&Maker->LargeEntities, ID, 1);
        return;
    }
    color Color = BlendRow(Maker->Scene, Level, Table_Entities, ID, Entity);
    if (!Color.A)
        return;
    PushItem(&Maker->StampOrder, (keyed_value){DrawOrderOf(Level, ID, Entity), Maker->Stamps.Count});
    PushItem(&Maker->Stamps, (entity_stamp){Cells, Tinted(Maker, Table_Entities, ID, Color)});
}

void CollectStamps(tile_maker *Maker, cell_range Cells, b32 WalksAll) {
    Maker->Stamps.Count = Maker->StampOrder.Count = 0;
    if (WalksAll) {
        row_walk Walk = BeginWalk(&Maker->Level->Tables[Table_Entities].Rows);
        for (u32 Done = 0; NextRow(&Walk); Done++) {
            ReportProgress(PROGRESS_DRAWING, Done, CountRows(Maker->Level, Table_Entities));
            CollectStamp(Maker, Cells, (u32)Walk.Key, Walk.Row);
        }
        EndWalk(&Walk);
    } else {
        u32_array *IDs = &Maker->Scene->Found;
        ListEntitiesIn(Maker->Level, GrowRange(Cells, 1), IDs);
        for (u32 Index = 0; Index < IDs->Count; Index++)
            CollectStamp(Maker, Cells, IDs->Items[Index],
                         FindRow(Maker->Level, Table_Entities, IDs->Items[Index]));
    }
    SortByKey(&Maker->StampOrder);
}

void StampTile(overview_tile *Tile, const entity_stamp *Stamp) {
    cell_range Texels = TexelsOfCells(Tile, Stamp->Cells);
    for (s32 Y = Texels.Min.Y; Y <= Texels.Max.Y; Y++) {
        for (s32 X = Texels.Min.X; X <= Texels.Max.X; X++) {
            color *Texel = &Tile->Texels[Y * PIXEL_TILE_SIZE + X];
            if (RangeContains(Tile->Stale, (cell){X, Y}))
                *Texel =
                    Tile->Shift && Texel->A ? MixColors(*Texel, Stamp->Color, ENTITY_WEIGHT) : Stamp->Color;
        }
    }
}

void ForgetLooks(tile_maker *Maker) {
    memset(Maker->ChunkColors, 0, sizeof(Maker->ChunkColors));
    ClearMap(&Maker->LargeEntities);
}

void FreeTileMaker(tile_maker *Maker) {
    FreeMap(&Maker->LargeEntities);
    FreeItems(&Maker->Stamps);
    FreeItems(&Maker->StampOrder);
    FreeItems(&Maker->RowMask);
    Release(Maker->Sums);
}
