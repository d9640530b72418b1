#include "scene/art_patches.h"

#define PATCH_TEXELS (PIXEL_PATCH_SIZE * PIXEL_PATCH_SIZE)
#define LARGEST_SMALL_TILE 32 // Texels a side. Larger ones are sampled each time.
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

// The texels of a tile at that size, row by row. They are valid until the next call.
static const u32 *SmallTileOf(patch_mixer *Mixer, tabula_tile Tile, const tile_look *Look, pixels Size) {
    u64 Key = (u64)Size.X << 48 | (u64)Size.Y << 32 | Tile;
    u32 Start = GetMapped(&Mixer->StartOfSmall, Key);
    if (!Start) {
        if (Mixer->SmallTexels.Count > MOST_SMALL_TEXELS) {
            ClearMap(&Mixer->StartOfSmall);
            Mixer->SmallTexels.Count = 0;
        }
        Start = Mixer->SmallTexels.Count + 1;
        SetMapped(&Mixer->StartOfSmall, Key, Start);
        for (s32 Index = 0; Index < Size.X * Size.Y; Index++)
            PushItem(&Mixer->SmallTexels,
                     SampleFlippedLook(Look, Tile, Size, (pixels){Index % Size.X, Index / Size.X}));
    }
    return Mixer->SmallTexels.Items + Start - 1;
}

// Rounds down. The offset keeps the number positive, as floor is slow without SSE4.
static inline s32 TexelBefore(r64 At) {
    return (s32)(Clamp(At, -1e5, 1e5) + 131072) - 131072;
}

static void MixLargeTile(patch_mixer *Mixer, cell_range Within, pixel_rect To, const cell_tile *Tile,
                         const tile_look *Look) {
    s32 Left = Maximum(To.X, Within.Min.X), Right = Minimum(To.X + To.W - 1, Within.Max.X);
    s32 Top = Maximum(To.Y, Within.Min.Y), Bottom = Minimum(To.Y + To.H - 1, Within.Max.Y);
    if (Left > Right || Top > Bottom)
        return;
    pixels Size = {To.W, To.H};
    const u32 *Small = Tile->Tile && Maximum(To.W, To.H) <= LARGEST_SMALL_TILE
                           ? SmallTileOf(Mixer, Tile->Tile, Look, Size)
                           : NULL;
    color Color = Tile->Color;
    u32 Tint = (Color.R & Color.G & Color.B & Color.A) == 0xFF ? UINT32_MAX : PackTexel(Color);
    for (s32 Y = Top; Y <= Bottom; Y++) {
        u32 *Row = &Mixer->Mixed[(size_t)Y * PIXEL_PATCH_SIZE];
        for (s32 X = Left; X <= Right; X++) {
            u32 Texel = Small        ? Small[(Y - To.Y) * To.W + X - To.X]
                        : Tile->Tile ? SampleFlippedLook(Look, Tile->Tile, Size, (pixels){X - To.X, Y - To.Y})
                                     : UINT32_MAX;
            Row[X] = PutTexelOver(Tint == UINT32_MAX ? Texel : MultiplyTexels(Texel, Tint), Row[X]);
        }
    }
}

// For cells of a texel or more: each tile is scaled to whole texels, and put over what is there.
static void MixLargeTiles(patch_mixer *Mixer, patch_part Part, const layer *Layer) {
    r64 Scale = 1 / Part.TexelSize;
    ForEach(const cell_tile, Tile, &Mixer->Lister.Tiles) {
        const tile_look *Look = &KnownLookOf(&Mixer->Lister, Tile->Tile)->Look;
        art_area Area = AreaOfCellTile(Layer, Tile, Look);
        s32 Left = TexelBefore((Area.Min.X - Part.Corner.X) * Scale + 0.5);
        s32 Top = TexelBefore((Area.Min.Y - Part.Corner.Y) * Scale + 0.5);
        s32 Width = TexelBefore((Area.Max.X - Part.Corner.X) * Scale + 0.5) - Left;
        s32 Height = TexelBefore((Area.Max.Y - Part.Corner.Y) * Scale + 0.5) - Top;
        MixLargeTile(Mixer, Part.Texels, (pixel_rect){Left, Top, Maximum(Width, 1), Maximum(Height, 1)}, Tile,
                     Look);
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
        u32 Texel = Tile->Tile ? *SmallTileOf(Mixer, Tile->Tile & ~TABULA_TILE_FLIPS, Look, (pixels){1, 1})
                               : UINT32_MAX;
        color Color = Tile->Color;
        if ((Color.R & Color.G & Color.B & Color.A) != 0xFF)
            Texel = MultiplyTexels(Texel, PackTexel(Color));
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
    else
        MixLargeTiles(Mixer, Part, Layer);
    return Count ? Count * (Layer->Kind == Layer_Rules ? RULE_CELL_WORK : 2) + (u64)CountCells(Part.Texels)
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
