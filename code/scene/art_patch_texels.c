#include "scene/art_patches.h"

#define PATCH_TEXELS (PIXEL_PATCH_SIZE * PIXEL_PATCH_SIZE)
#define LARGEST_SMALL_TILE 32    // Texels a side. Larger ones are sampled each time.
#define FURTHEST_TEXEL (1 << 15) // From a patch. No tile that reaches the patch starts further away.
#define MOST_SMALL_TEXELS (1 << 22)

// Texels are mixed as numbers with red in the low byte, two channels at a time.
static inline u32 PackTexel(color Color) {
    color Mixed = MultiplyColors(Color, (color){Color.A, Color.A, Color.A, 0xFF});
    return (u32)Mixed.R | (u32)Mixed.G << 8 | (u32)Mixed.B << 16 | (u32)Mixed.A << 24;
}

static inline u32 MultiplyTexels(u32 A, u32 B) {
    u32 Product = 0;
    for (u32 Shift = 0; Shift < 32; Shift += 8)
        Product |= ((A >> Shift & 0xFF) * (B >> Shift & 0xFF) + 127) / 255 << Shift;
    return Product;
}

static inline u32 PutTexelOver(u32 Over, u32 Under) {
    u32 Rest = 256 - (Over >> 24) - (Over >> 31);
    return Over +
           (((Under & 0xFF00FF) * Rest >> 8 & 0xFF00FF) | ((Under >> 8 & 0xFF00FF) * Rest & 0xFF00FF00));
}

void FreeMixer(patch_mixer *Mixer) {
    FreeLister(&Mixer->Lister);
    FreeMap(&Mixer->StartOfSmall);
    FreeItems(&Mixer->SmallTexels);
    Release(Mixer->Sums);
    Release(Mixer->Mixed);
}

void ClearPatchPart(patch_mixer *Mixer, patch_part Part) {
    if (!Mixer->Mixed) {
        Mixer->Mixed = Allocate(u32, PATCH_TEXELS);
        Mixer->Sums = Allocate(texel_mix, PATCH_TEXELS);
    }
    for (s32 Y = Part.Texels.Min.Y; Y <= Part.Texels.Max.Y; Y++)
        memset(&Mixer->Mixed[Y * PIXEL_PATCH_SIZE + Part.Texels.Min.X], 0,
               sizeof(u32) * (size_t)(Part.Texels.Max.X - Part.Texels.Min.X + 1));
}

// One texel of a tile that is shown at that size.
static u32 SampleFlippedLook(const tile_look *Look, tabula_tile Flips, pixels Size, pixels At) {
    At = (pixels){Flips & TABULA_TILE_FLIP_X ? Size.X - 1 - At.X : At.X,
                  Flips & TABULA_TILE_FLIP_Y ? Size.Y - 1 - At.Y : At.Y};
    return PackTexel(Flips & TABULA_TILE_FLIP_DIAGONAL
                         ? SampleLook(Look, (pixels){Size.Y, Size.X}, (pixels){At.Y, At.X})
                         : SampleLook(Look, Size, At));
}

void ForgetSmallTiles(patch_mixer *Mixer) {
    ClearMap(&Mixer->StartOfSmall);
    Mixer->SmallTexels.Count = 0;
    memset(Mixer->RecentSmall, 0, sizeof(Mixer->RecentSmall));
}

static u32 RequireSmallTile(patch_mixer *Mixer, u64 Key, pixels Size) {
    u32 Start = GetMapped(&Mixer->StartOfSmall, Key);
    if (Start)
        return Start;
    if (Mixer->SmallTexels.Count > MOST_SMALL_TEXELS)
        ForgetSmallTiles(Mixer);
    const tile_look *Look = &KnownLookOf(&Mixer->Lister, (tabula_tile)Key)->Look;
    Start = Mixer->SmallTexels.Count + 1;
    SetMapped(&Mixer->StartOfSmall, Key, Start);
    for (s32 Index = 0; Index < Size.X * Size.Y; Index++)
        PushItem(&Mixer->SmallTexels,
                 SampleFlippedLook(Look, (tabula_tile)Key, Size, (pixels){Index % Size.X, Index / Size.X}));
    return Start;
}

// The texels of a tile at that size, row by row. They are valid until the next call.
static inline const u32 *SmallTileOf(patch_mixer *Mixer, tabula_tile Tile, pixels Size) {
    u64 Key = (u64)Size.X << 48 | (u64)Size.Y << 32 | Tile;
    keyed_value *Recent = &Mixer->RecentSmall[(Tile + (Tile >> 20) * 331) % ArrayCount(Mixer->RecentSmall)];
    if (Recent->Key != Key)
        *Recent = (keyed_value){Key, RequireSmallTile(Mixer, Key, Size)};
    return Mixer->SmallTexels.Items + Recent->Value - 1;
}

// Rounds down. The offset keeps the number positive, as floor is slow without SSE4.
static inline s32 TexelBefore(r64 At) {
    return (s32)(Clamp(At, -FURTHEST_TEXEL, FURTHEST_TEXEL) + FURTHEST_TEXEL) - FURTHEST_TEXEL;
}

static void MixLargeTile(patch_mixer *Mixer, cell_range Within, pixel_rect To, const cell_tile *Tile,
                         const tile_look *Look) {
    s32 Left = Maximum(To.X, Within.Min.X), Right = Minimum(To.X + To.W - 1, Within.Max.X);
    s32 Top = Maximum(To.Y, Within.Min.Y), Bottom = Minimum(To.Y + To.H - 1, Within.Max.Y);
    if (Left > Right || Top > Bottom)
        return;
    pixels Size = {To.W, To.H};
    const u32 *Small =
        Tile->Tile && Maximum(To.W, To.H) <= LARGEST_SMALL_TILE ? SmallTileOf(Mixer, Tile->Tile, Size) : NULL;
    u32 Tint = IsUntinted(Tile->Color) ? UINT32_MAX : PackTexel(Tile->Color);
    for (s32 Y = Top; Y <= Bottom; Y++) {
        u32 *Row = &Mixer->Mixed[(size_t)Y * PIXEL_PATCH_SIZE];
        if (Small && Tint == UINT32_MAX) { // The usual case, which the compiler can vectorise.
            for (s32 X = Left, Start = (Y - To.Y) * To.W - To.X; X <= Right; X++)
                Row[X] = PutTexelOver(Small[Start + X], Row[X]);
            continue;
        }
        for (s32 X = Left; X <= Right; X++) {
            u32 Texel = Small        ? Small[(Y - To.Y) * To.W + X - To.X]
                        : Tile->Tile ? SampleFlippedLook(Look, Tile->Tile, Size, (pixels){X - To.X, Y - To.Y})
                                     : UINT32_MAX;
            Row[X] = PutTexelOver(MultiplyTexels(Texel, Tint), Row[X]);
        }
    }
}

static pixel_rect TexelsOfCellTile(patch_part Part, const layer *Layer, const cell_tile *Tile,
                                   const tile_look *Look) {
    art_area Area = AreaOfCellTile(Layer, Tile, Look);
    r64 Scale = 1 / Part.TexelSize;
    s32 Left = TexelBefore((Area.Min.X - Part.Corner.X) * Scale + 0.5);
    s32 Top = TexelBefore((Area.Min.Y - Part.Corner.Y) * Scale + 0.5);
    s32 Width = TexelBefore((Area.Max.X - Part.Corner.X) * Scale + 0.5) - Left;
    s32 Height = TexelBefore((Area.Max.Y - Part.Corner.Y) * Scale + 0.5) - Top;
    return (pixel_rect){Left, Top, Maximum(Width, 1), Maximum(Height, 1)};
}

static inline b32 FillsItsCell(const layer *Layer, const cell_tile *Tile, const tile_look *Look) {
    s32 Side = Layer->CellSize.X;
    return !((Look->Part.W ^ Side) | (Look->Part.H ^ Side) | (Layer->CellSize.Y ^ Side) | Look->Offset.X |
             Look->Offset.Y | Tile->Shift.X | Tile->Shift.Y);
}

// For cells of a texel or more: each tile is scaled to whole texels, and put over what is there.
static void MixLargeTiles(patch_mixer *Mixer, patch_part Part, const layer *Layer, cell First) {
    // Most tiles fill a cell of a whole number of texels, and are placed by counting from the first cell.
    const pixel_rect Origin = TexelsOfCellTile(Part, Layer, &(cell_tile){.Cell = First}, &(tile_look){0});
    const b32 IsRegular = Origin.W * Part.TexelSize == Layer->CellSize.X && Origin.H == Origin.W &&
                          Minimum(Origin.X, Origin.Y) > -FURTHEST_TEXEL;
    ForEach(const cell_tile, Tile, &Mixer->Lister.Tiles) {
        const tile_look *Look = &KnownLookOf(&Mixer->Lister, Tile->Tile)->Look;
        pixel_rect To = IsRegular && FillsItsCell(Layer, Tile, Look)
                            ? (pixel_rect){Origin.X + (Tile->Cell.X - First.X) * Origin.W,
                                           Origin.Y + (Tile->Cell.Y - First.Y) * Origin.H, Origin.W, Origin.H}
                            : TexelsOfCellTile(Part, Layer, Tile, Look);
        if (To.W + To.H > 2 || !Tile->Tile || !IsUntinted(Tile->Color)) {
            MixLargeTile(Mixer, Part.Texels, To, Tile, Look);
        } else if (RangeContains(Part.Texels, (cell){To.X, To.Y})) {
            u32 *Mixed = &Mixer->Mixed[To.Y * PIXEL_PATCH_SIZE + To.X];
            *Mixed =
                PutTexelOver(*SmallTileOf(Mixer, Tile->Tile & ~TABULA_TILE_FLIPS, (pixels){1, 1}), *Mixed);
        }
    }
}

// How many of a layer's cells have their middle in a column or row of texels.
static r32 CountCellsInTexel(r64 Start, r64 TexelSize, s32 Texel, s32 CellSize) {
    r64 From = (Start + Texel * TexelSize) / CellSize - 0.5, To = From + TexelSize / CellSize;
    return (r32)Maximum(ceil(To) - ceil(From), 1);
}

static void MixSums(patch_mixer *Mixer, patch_part Part, const layer *Layer) {
    r32 Columns[PIXEL_PATCH_SIZE] = {0};
    for (s32 X = Part.Texels.Min.X; X <= Part.Texels.Max.X; X++)
        Columns[X] = CountCellsInTexel(Part.Corner.X - Layer->Offset.X, Part.TexelSize, X, Layer->CellSize.X);
    for (s32 Y = Part.Texels.Min.Y; Y <= Part.Texels.Max.Y; Y++) {
        r32 Rows = CountCellsInTexel(Part.Corner.Y - Layer->Offset.Y, Part.TexelSize, Y, Layer->CellSize.Y);
        for (s32 X = Part.Texels.Min.X; X <= Part.Texels.Max.X; X++) {
            texel_mix *Sum = &Mixer->Sums[X * PIXEL_PATCH_SIZE + Y];
            if (!(Sum->Alpha > 0))
                continue;
            // Stacked tiles cannot cover more than all of a texel, and a lone tile must still be seen.
            r32 Share =
                Clamp(Sum->Alpha / (Columns[X] * Rows), Minimum(Sum->Alpha, 255) / 8, 255) / Sum->Alpha;
            u32 Texel = (u32)(Sum->Red * Share + 0.1F) | (u32)(Sum->Green * Share + 0.1F) << 8 |
                        (u32)(Sum->Blue * Share + 0.1F) << 16 | (u32)(Sum->Alpha * Share + 0.1F) << 24;
            u32 *Mixed = &Mixer->Mixed[Y * PIXEL_PATCH_SIZE + X];
            *Mixed = PutTexelOver(Texel, *Mixed);
            *Sum = (texel_mix){0};
        }
    }
}

// For cells of less than a texel: each texel gets the average of the tiles in its cells.
static void MixSmallTiles(patch_mixer *Mixer, patch_part Part, const layer *Layer) {
    point Step = {Layer->CellSize.X / Part.TexelSize, Layer->CellSize.Y / Part.TexelSize};
    point Zero = {(Layer->Offset.X - Part.Corner.X) / Part.TexelSize + Step.X / 2,
                  (Layer->Offset.Y - Part.Corner.Y) / Part.TexelSize + Step.Y / 2};
    r32 PerPixel = 1 / ((r32)Layer->CellSize.X * (r32)Layer->CellSize.Y);
    ForEach(const cell_tile, Tile, &Mixer->Lister.Tiles) {
        cell At = {TexelBefore(Zero.X + Tile->Cell.X * Step.X), TexelBefore(Zero.Y + Tile->Cell.Y * Step.Y)};
        if (!RangeContains(Part.Texels, At))
            continue;
        const tile_look *Look = &KnownLookOf(&Mixer->Lister, Tile->Tile)->Look;
        u32 Texel =
            Tile->Tile ? *SmallTileOf(Mixer, Tile->Tile & ~TABULA_TILE_FLIPS, (pixels){1, 1}) : UINT32_MAX;
        if (!IsUntinted(Tile->Color))
            Texel = MultiplyTexels(Texel, PackTexel(Tile->Color));
        r32 Weight = Look->Part.W ? (r32)(Look->Part.W * Look->Part.H) * PerPixel : 1;
        texel_mix *Sum = &Mixer->Sums[At.X * PIXEL_PATCH_SIZE + At.Y];
        *Sum = (texel_mix){
            Sum->Red + (r32)(Texel & 0xFF) * Weight, Sum->Green + (r32)(Texel >> 8 & 0xFF) * Weight,
            Sum->Blue + (r32)(Texel >> 16 & 0xFF) * Weight, Sum->Alpha + (r32)(Texel >> 24) * Weight};
    }
    MixSums(Mixer, Part, Layer);
}

u64 MixLayer(patch_mixer *Mixer, patch_part Part, const layer *Layer, cell_range Cells) {
    ListCellTiles(&Mixer->Lister, Layer, Cells, NULL);
    u64 Count = Mixer->Lister.Tiles.Count;
    if (Count && Maximum(Layer->CellSize.X, Layer->CellSize.Y) < Part.TexelSize)
        MixSmallTiles(Mixer, Part, Layer);
    else if (Count)
        MixLargeTiles(Mixer, Part, Layer, Cells.Min);
    return Count ? Count * (Layer->Kind == Layer_Rules ? RULE_CELL_WORK : TILE_WORK) +
                       (u64)CountCells(Part.Texels)
                 : 0;
}

void StorePatchPart(const patch_mixer *Mixer, patch_part Part, color *Texels) {
    for (s32 Y = Part.Texels.Min.Y; Y <= Part.Texels.Max.Y; Y++) {
        for (s32 X = Part.Texels.Min.X; X <= Part.Texels.Max.X; X++) {
            u32 Texel = Mixer->Mixed[Y * PIXEL_PATCH_SIZE + X], Alpha = Texel >> 24;
            color Color = {(u8)Texel, (u8)(Texel >> 8), (u8)(Texel >> 16), (u8)Alpha};
            if (Alpha && Alpha != 0xFF)
                Color = (color){(u8)Minimum(Color.R * 255U / Alpha, 255),
                                (u8)Minimum(Color.G * 255U / Alpha, 255),
                                (u8)Minimum(Color.B * 255U / Alpha, 255), (u8)Alpha};
            Texels[Y * PIXEL_PATCH_SIZE + X] = Color;
        }
    }
}
