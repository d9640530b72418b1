#include "scene/tile_art.h"

#include "tiles/attachments.h"

// A quad stops short of its rectangle's edges by these fractions of a texel, so that a GPU's rounding never
// reaches the next tile. They differ, so that no pixel's centre lies exactly between two texels.
#define FIRST_TEXEL_INSET (1.0 / 128)
#define LAST_TEXEL_INSET (1.0 / 256)
#define MOST_SAMPLES 8 // Along each axis of an area that is averaged, roughly.
#define MISSING_ART_COLOR ((color){0xA2, 0x3C, 0x94, 0xCC})
#define SMALLEST_CROSS 8 // Pixels. A smaller placeholder is a plain square.

// What a level's or a tileset's images were found to be.
typedef struct {
    attachment Attachment;
    u32 ArtVersion;
    buffer Folder;
    key_map ImageByName; // To an index in Images, plus one.
    array_of(const art_image *) Images;

    u64 Revision;           // Of the tileset, when the looks were made.
    u32_array LookByNumber; // An index in Looks plus one, or 0.
    array_of(tile_look) Looks;
    pixels Largest; // Of all looks, or 0 until it is asked for.
} image_cache;

static void FreeImageCache(attachment *Attachment) {
    image_cache *Cache = (image_cache *)Attachment;
    FreeBuffer(&Cache->Folder);
    FreeMap(&Cache->ImageByName);
    FreeItems(&Cache->Images);
    FreeItems(&Cache->LookByNumber);
    FreeItems(&Cache->Looks);
    Release(Cache);
}

static image_cache *ImageCacheOf(const level *Owner) {
    image_cache *Cache =
        (image_cache *)RequireAttachment(Owner, Attached_Images, sizeof(image_cache), FreeImageCache);
    u32 Version = Platform()->Atlas.ArtVersion();
    b32 HasOtherImages =
        Cache->ArtVersion != Version || !TextsMatch(BufferText(&Cache->Folder), BufferText(&Owner->Folder));
    if (HasOtherImages) {
        SetBuffer(&Cache->Folder, BufferText(&Owner->Folder));
        ClearMap(&Cache->ImageByName);
        Cache->Images.Count = 0;
    }
    if (HasOtherImages || Cache->Revision != Owner->Revision) {
        Cache->LookByNumber.Count = Cache->Looks.Count = 0;
        Cache->Largest = (pixels){0, 0};
    }
    Cache->ArtVersion = Version;
    Cache->Revision = Owner->Revision;
    return Cache;
}

const art_image *LoadArtImage(const char *Path, color Key) {
    return Platform()->Atlas.FindArtImage((text){Path, strlen(Path) + 1}, Key);
}

const art_image *ImageNamedIn(const level *Owner, string File, color Key) {
    static const art_image Unnamed = {.Problem = "no image is named"};
    if (!File.Count)
        return &Unnamed;
    image_cache *Cache = ImageCacheOf(Owner);
    u64 Name = HashText(LoadBits((const u8 *)&Key, sizeof(Key)), StringIn(Owner, File));
    if (!GetMapped(&Cache->ImageByName, Name)) {
        buffer Places = {0};
        ListArtPlaces(&Places, BufferText(&Owner->Folder), StringIn(Owner, File));
        PushItem(&Cache->Images, Platform()->Atlas.FindArtImage(BufferText(&Places), Key));
        SetMapped(&Cache->ImageByName, Name, Cache->Images.Count);
        FreeBuffer(&Places);
    }
    return Cache->Images.Items[GetMapped(&Cache->ImageByName, Name) - 1];
}

const art_image *SheetImageOf(const tileset *Tileset) {
    return ImageNamedIn(Tileset->Data, SheetOf(Tileset)->Image, SheetOf(Tileset)->ColorKey);
}

static v2 TexelOfImage(const art_image *Image, r64 X, r64 Y) {
    return (v2){(r32)((Image->Left + X) / Image->TextureWidth),
                (r32)((Image->Top + Y) / Image->TextureHeight)};
}

// A part that reaches past the image's right or bottom edge is cut off there.
tile_look LookOfImagePart(const art_image *Image, pixel_rect Part) {
    if (Part.W < 1 || Part.H < 1)
        Part = (pixel_rect){0, 0, Image->Width, Image->Height};
    if (!Image->Pixels || Part.X < 0 || Part.Y < 0 || Part.X >= Image->Width || Part.Y >= Image->Height)
        return (tile_look){
            .Part = {0, 0, Minimum(Part.W, MAX_CELL_PIXELS), Minimum(Part.H, MAX_CELL_PIXELS)}};
    Part.W = Minimum(Part.W, Image->Width - Part.X);
    Part.H = Minimum(Part.H, Image->Height - Part.Y);
    return (tile_look){Image, Part,
                       TexelOfImage(Image, Part.X + FIRST_TEXEL_INSET, Part.Y + FIRST_TEXEL_INSET),
                       .TexelMax = TexelOfImage(Image, Part.X + Part.W - LAST_TEXEL_INSET,
                                                Part.Y + Part.H - LAST_TEXEL_INSET)};
}

static tile_look MakeTileLook(const tileset *Tileset, u32 Number) {
    const tileset_sheet *Sheet = SheetOf(Tileset);
    tile_source Source;
    tile_look Look = {0};
    if (FindTileSource(Tileset, Number, &Source))
        Look = LookOfImagePart(ImageNamedIn(Tileset->Data, Source.Image, Sheet->ColorKey), Source.Part);
    if (!Look.Part.W)
        Look.Part = (pixel_rect){0, 0, Clamp(Sheet->TileSize.X, 0, MAX_CELL_PIXELS),
                                 Clamp(Sheet->TileSize.Y, 0, MAX_CELL_PIXELS)};
    Look.Offset = (pixels){Clamp(Sheet->Offset.X, -MAX_CELL_PIXELS, MAX_CELL_PIXELS),
                           Clamp(Sheet->Offset.Y, -MAX_CELL_PIXELS, MAX_CELL_PIXELS)};
    Look.IsAnimated = RowOfTile(Tileset, Number)->Frames.Count > 0;
    return Look;
}

const tile_look *LookOfTile(const tileset *Tileset, u32 Number) {
    static const tile_look Missing;
    if (!Tileset || Number > TABULA_MAX_TILE_NUMBER)
        return &Missing;
    image_cache *Cache = ImageCacheOf(Tileset->Data);
    if (Number >= Cache->LookByNumber.Count || !Cache->LookByNumber.Items[Number]) {
        tile_look Look = MakeTileLook(Tileset, Number);
        while (Cache->LookByNumber.Count <= Number)
            PushItem(&Cache->LookByNumber, 0);
        PushItem(&Cache->Looks, Look);
        Cache->LookByNumber.Items[Number] = Cache->Looks.Count;
    }
    return &Cache->Looks.Items[Cache->LookByNumber.Items[Number] - 1];
}

// When the frame that shows at Now ends, or 0 if it never does.
static r64 EndOfTileFrame(const tileset *Tileset, u32 Number, r64 Now) {
    list_handle List = RowOfTile(Tileset, Number)->Frames;
    const tile_frame *Frames = ListIn(Tileset->Data, tile_frame, List);
    u64 Length = 0, Milliseconds = (u64)(Maximum(Now, 0) * 1000);
    for (u32 Index = 0; Index < List.Count; Index++)
        Length += Frames[Index].Milliseconds;
    if (!Length || List.Count < 2)
        return 0;
    u64 End = Milliseconds - Milliseconds % Length;
    while (End <= Milliseconds)
        End += Frames++->Milliseconds;
    return ((r64)End + 0.01) / 1000;
}

const tile_look *LookOfTileAt(const tileset *Tileset, u32 Number, r64 Now, r64 *Until) {
    const tile_look *Look = LookOfTile(Tileset, Number);
    *Until = Look->IsAnimated ? EndOfTileFrame(Tileset, Number, Now) : 0;
    return Look->IsAnimated ? LookOfTile(Tileset, FrameOfTile(Tileset, Number, Now)) : Look;
}

const tile_look *LookOfTileNow(painter *Painter, const tileset *Tileset, u32 Number) {
    r64 Until;
    const tile_look *Look = LookOfTileAt(Tileset, Number, Painter->Now, &Until);
    if (Until > 0)
        RepaintAt(Painter, Until);
    return Look;
}

pixels LargestTileOf(const tileset *Tileset) {
    const level *Data = Tileset->Data;
    if (ImageCacheOf(Data)->Largest.X)
        return ImageCacheOf(Data)->Largest;
    pixels Largest = SizeOfLook(LookOfTile(Tileset, 0), 0);
    row_walk Walk = BeginUnorderedWalk(&Data->Tables[ArtTable(Data->Schema, Art_Tiles)].Rows);
    while (NextRow(&Walk)) {
        pixels Size = SizeOfLook(LookOfTile(Tileset, (u32)Walk.Key), 0);
        Largest = (pixels){Maximum(Largest.X, Size.X), Maximum(Largest.Y, Size.Y)};
    }
    return ImageCacheOf(Data)->Largest = Largest;
}

// Weighted by alpha, as a clear pixel's colour means nothing.
color SampleLook(const tile_look *Look, pixels Size, pixels At) {
    if (!Look->Image)
        return MISSING_ART_COLOR;
    pixel_rect Part = Look->Part;
    s64 Left = (s64)At.X * Part.W / Size.X, Width = Maximum(((s64)At.X + 1) * Part.W / Size.X - Left, 1);
    s64 Top = (s64)At.Y * Part.H / Size.Y, Height = Maximum(((s64)At.Y + 1) * Part.H / Size.Y - Top, 1);
    // Odd steps do not fall in time with dithering.
    s64 Across = Width / MOST_SAMPLES | 1, Down = Height / MOST_SAMPLES | 1;
    u32 Red = 0, Green = 0, Blue = 0, Alpha = 0, Count = 0;
    for (s64 Y = Top + Down / 2; Y < Top + Height; Y += Down) {
        const color *Row = Look->Image->Pixels + (Part.Y + Y) * Look->Image->Width + Part.X;
        for (s64 X = Left + Across / 2; X < Left + Width; X += Across, Count++) {
            Red += (u32)Row[X].R * Row[X].A;
            Green += (u32)Row[X].G * Row[X].A;
            Blue += (u32)Row[X].B * Row[X].A;
            Alpha += Row[X].A;
        }
    }
    return Alpha ? (color){(u8)(Red / Alpha), (u8)(Green / Alpha), (u8)(Blue / Alpha), (u8)(Alpha / Count)}
                 : (color){0};
}

pixels SizeOfTile(const level *Level, tabula_tile Tile) {
    pixels Size =
        SizeOfLook(LookOfTile(TilesetOf(Level, TABULA_TILESET_OF(Tile)), TABULA_TILE_NUMBER(Tile)), Tile);
    s32 Cell = (s32)Clamp(FrameOf(Level)->CellPixels, 1, MAX_CELL_PIXELS);
    return Size.X > 0 && Size.Y > 0 ? Size : (pixels){Cell, Cell};
}

// A crossed box in the colour that the editor gives to all that it does not know.
static void PaintMissingArt(painter *Painter, rect Rect, r32 Opacity) {
    color Ink = WithAlpha((color)RGB_COLOR(0xF6D9F2), 0.7F * Opacity);
    r32 Side = Minimum(Rect.W, Rect.H);
    if (Side >= SMALLEST_CROSS)
        Rect = InsetRect(Rect, 1, 1);
    PaintRect(Painter, Rect, WithAlpha(MISSING_ART_COLOR, Opacity));
    if (Side < 2 * SMALLEST_CROSS)
        return;
    static const v2 Cross[] = {{-1, -1}, {1, 1}, {0, 0}, {1, -1}, {-1, 1}};
    r32 Reach = floorf(Minimum(Side / 6, 16));
    PaintFigure(Painter, RectCenter(Rect),
                (figure){Cross, ArrayCount(Cross), Reach, Maximum(Reach / 6, 0.6F), 0, true}, Ink);
}

void PaintLook(painter *Painter, const tile_look *Look, tabula_tile Flips, rect Rect, color Tint) {
    v2 Min = {RoundToPixel(Rect.X), RoundToPixel(Rect.Y)};
    v2 Max = {RoundToPixel(Rect.X + Rect.W), RoundToPixel(Rect.Y + Rect.H)};
    if (!Tint.A || !RectsOverlap(&Rect, &Painter->Clip))
        return;
    if (Look->Image)
        KeepQuads(Painter,
                  StoreLook(ReserveQuads(Painter, Look->Image->Texture, 1), Look, Flips, Min, Max, Tint));
    else
        PaintMissingArt(Painter, (rect){Min.X, Min.Y, Max.X - Min.X, Max.Y - Min.Y}, Tint.A / 255.0F);
}

void PaintTurnedLook(painter *Painter, const tile_look *Look, tabula_tile Flips, rect Rect, r64 Angle,
                     color Tint) {
    v2 Center = RectCenter(Rect), Half = {Rect.W / 2, Rect.H / 2};
    rect Reach = RectAround(Center, (v2){2 * LengthV2(Half), 2 * LengthV2(Half)});
    if (!RectsOverlap(&Reach, &Painter->Clip))
        return;
    r32 Cos = (r32)cos(Angle), Sin = (r32)sin(Angle);
    vertex *Quad = ReserveQuads(Painter, Look->Image->Texture, 1);
    StoreLook(Quad, Look, Flips, ScaleV2(Half, -1), Half, Tint);
    for (u32 Index = 0; Index < 4; Index++) {
        v2 At = Quad[Index].Position;
        Quad[Index].Position = AddV2(Center, (v2){At.X * Cos - At.Y * Sin, At.X * Sin + At.Y * Cos});
    }
    KeepQuads(Painter, Quad + 4);
}

void PaintTilesetTile(painter *Painter, const tileset *Tileset, tabula_tile Tile, rect Rect, color Tint) {
    if (TABULA_TILE_NUMBER(Tile) && RectsOverlap(&Rect, &Painter->Clip))
        PaintLook(Painter, LookOfTileNow(Painter, Tileset, TABULA_TILE_NUMBER(Tile)), Tile, Rect, Tint);
}

void PaintTile(painter *Painter, const level *Level, tabula_tile Tile, rect Rect, color Tint) {
    PaintTilesetTile(Painter, TilesetOf(Level, TABULA_TILESET_OF(Tile)), Tile, Rect, Tint);
}

void PaintImagePart(painter *Painter, const art_image *Image, pixel_rect Part, rect Rect, color Tint) {
    tile_look Look = LookOfImagePart(Image, Part);
    PaintLook(Painter, &Look, 0, Rect, Tint);
}

rect FitArtInRect(pixels Size, rect Area) {
    v2 Shape = {(r32)Maximum(Size.X, 1), (r32)Maximum(Size.Y, 1)};
    r32 Scale = Minimum(Area.W / Shape.X, Area.H / Shape.Y);
    return SnapToPixels(RectAround(RectCenter(Area), ScaleV2(Shape, Scale > 1 ? floorf(Scale) : Scale)));
}
