// Tilesets with the render size "Map Grid Size". Our tile layers draw a tile at its own size, so they get a
// copy of the tileset whose pictures have been scaled to the map's cells.
#include "import/tiled/reader.h"

#define MOST_PIXELS_SCALED (1 << 24) // In one import.

typedef struct {
    import_job *Import;
    const tiled_tileset *Tileset;
    pixels Cell;
} tile_scaler;

static point ScaleToTiledCell(const tile_scaler *Scaler, pixels Size) {
    point Scale = {(r64)Scaler->Cell.X / Size.X, (r64)Scaler->Cell.Y / Size.Y};
    r64 Least = Minimum(Scale.X, Scale.Y);
    return Scaler->Tileset->KeepsAspect ? (point){Least, Least} : Scale;
}

// Fills the cell at To, in an image that is Stride pixels wide. A tile that keeps its aspect is centred.
static void DrawScaledTile(const tile_scaler *Scaler, const art_image *Image, pixel_rect Part, color *To,
                           s32 Stride) {
    pixels Cell = Scaler->Cell;
    point Scale = ScaleToTiledCell(Scaler, (pixels){Part.W, Part.H});
    point End = {Minimum(Part.X + Part.W, Image->Width), Minimum(Part.Y + Part.H, Image->Height)};
    for (s32 Y = 0; Y < Cell.Y; Y++) {
        for (s32 X = 0; X < Cell.X; X++) {
            point From = {Part.X + Part.W / 2.0 + (X + 0.5 - Cell.X / 2.0) / Scale.X,
                          Part.Y + Part.H / 2.0 + (Y + 0.5 - Cell.Y / 2.0) / Scale.Y};
            if (From.X >= Part.X && From.Y >= Part.Y && From.X < End.X && From.Y < End.Y)
                To[Y * Stride + X] = Image->Pixels[(s32)From.Y * Image->Width + (s32)From.X];
        }
    }
}

// Replaces the path of a sheet of Tiles, of which First is the top left one, with that of its scaled copy.
// False if the image cannot be read, which has had its warning.
static b32 ScaleTiledImage(const tile_scaler *Scaler, level *Data, string *Path, color Key, pixel_rect First,
                           u32 Spacing, cell Tiles) {
    const node *From = Scaler->Tileset->Root;
    text File = StringIn(Data, *Path);
    const art_image *Image = Platform()->Atlas.FindArtImage((text){File.Data, File.Size + 1}, Key);
    if (!Image->Pixels || Scaler->Import->Report.HasFailed)
        return false;
    First = First.W ? First : (pixel_rect){0, 0, Image->Width, Image->Height};
    s32 Width = Tiles.X * Scaler->Cell.X, Height = Tiles.Y * Scaler->Cell.Y;
    color *Pixels = Allocate(color, (size_t)Width * (size_t)Height);
    for (s32 Y = 0; Y < Tiles.Y; Y++)
        for (s32 X = 0; X < Tiles.X; X++)
            DrawScaledTile(Scaler, Image,
                           (pixel_rect){First.X + X * (First.W + (s32)Spacing),
                                        First.Y + Y * (First.H + (s32)Spacing), First.W, First.H},
                           &Pixels[Y * Width * Scaler->Cell.Y + X * Scaler->Cell.X], Width);
    text Png;
    problem Problem;
    b32 Ok = Platform()->EncodePng(Pixels, (u32)Width, (u32)Height, &Png, &Problem);
    if (Ok)
        *Path = ImportString(Data, EmbedImportedImage(Scaler->Import, Png, From), From);
    else
        WarnAt(From, "tiles cannot be scaled to the map's grid: %s", Problem.Text);
    Release(Pixels);
    return Ok;
}

static void ScaleTiledTileset(const tile_scaler *Scaler) {
    const tiled_tileset *Tileset = Scaler->Tileset;
    import_tileset *Imported = &Scaler->Import->Tilesets.Items[Tileset->Index];
    level *Data = Imported->Data;
    Imported->Name =
        PushFormat(&Scaler->Import->Arena, "%s %dx%d", Imported->Name, Scaler->Cell.X, Scaler->Cell.Y);
    for (u32 Index = 0; Index < Tileset->TileCount; Index++) {
        tile_row *Row = (tile_row *)ChangeImportedRow(Data, Art_Tiles, Tileset->Tiles[Index].Number);
        if (Tileset->Tiles[Index].HasImage &&
            ScaleTiledImage(Scaler, Data, &Row->Image, (color){0}, Row->Part, 0, (cell){1, 1}))
            Row->Part = (pixel_rect){0};
    }
    tileset_sheet *Sheet = (tileset_sheet *)ChangeImportedRow(Data, Art_Sheet, SINGLE_KEY);
    pixel_rect First = {(s32)Sheet->Margin, (s32)Sheet->Margin, Sheet->TileSize.X, Sheet->TileSize.Y};
    if (Sheet->Count && Sheet->Columns &&
        !ScaleTiledImage(Scaler, Data, &Sheet->Image, Sheet->ColorKey, First, Sheet->Spacing,
                         (cell){(s32)Sheet->Columns, (s32)(Sheet->Count / Sheet->Columns)}))
        return;
    point Scale = ScaleToTiledCell(Scaler, Sheet->TileSize);
    Sheet->Offset = (pixels){(s32)Clamp(round(Sheet->Offset.X * Scale.X), -MAX_CELL_PIXELS, MAX_CELL_PIXELS),
                             (s32)Clamp(round(Sheet->Offset.Y * Scale.Y), -MAX_CELL_PIXELS, MAX_CELL_PIXELS)};
    Sheet->TileSize = Scaler->Cell;
    Sheet->Margin = Sheet->Spacing = 0;
    Sheet->ColorKey = (color){0};
}

static b32 HasTileOffGrid(const tiled_tileset *Tileset, pixels Cell) {
    b32 Differs = !Tileset->IsCollection && (Tileset->TileSize.X != Cell.X || Tileset->TileSize.Y != Cell.Y);
    for (const tiled_tile *Tile = Tileset->Tiles; Tile < Tileset->Tiles + Tileset->TileCount; Tile++)
        Differs |= Tile->HasImage && (Tile->Size.X != Cell.X || Tile->Size.Y != Cell.Y);
    return Differs;
}

static const tiled_tileset *AddScaledTileset(tiled_reader *Reader, const tiled_tileset *Tileset,
                                             pixels Cell) {
    const level *Data = Reader->Import->Tilesets.Items[Tileset->Index].Data;
    const tileset_sheet *Sheet = (const tileset_sheet *)FindArtRow(Data, Art_Sheet, SINGLE_KEY);
    text Name = TextOf(GetText(Tileset->Root, "name", ""));
    u64 Pixels = ((u64)Sheet->Count + Tileset->TileCount) * (u64)Cell.X * (u64)Cell.Y;
    if (Reader->PixelsScaled + Pixels > MOST_PIXELS_SCALED ||
        (u64)Sheet->Columns * (u64)Cell.X > MAX_IMAGE_SIDE ||
        (u64)Sheet->Count / Maximum(Sheet->Columns, 1) * (u64)Cell.Y > MAX_IMAGE_SIDE) {
        WarnAt(Tileset->Root,
               "the tiles of '%.*s' keep their own size: a copy at the map's would be too large",
               Quoted(Name));
        return Tileset;
    }
    Reader->PixelsScaled += Pixels;
    const tiled_tileset *Copy = AddTiledTileset(Reader, Tileset->Root);
    if (!Copy)
        return Tileset;
    ScaleTiledTileset(&(tile_scaler){Reader->Import, Copy, Cell});
    WarnAt(Tileset->Root, "tile layers get a copy of '%.*s' whose pictures are scaled to %d by %d pixels",
           Quoted(Name), Cell.X, Cell.Y);
    return Copy;
}

const tiled_tileset *TilesetForTiledCells(tiled_reader *Reader, const tiled_tileset *Tileset, pixels Cell) {
    if (!Tileset || !Tileset->FitsGrid)
        return Tileset;
    u64 Key = (u64)Tileset->Index << 32 | (u32)Cell.X << 16 | (u32)Cell.Y;
    if (!GetMapped(&Reader->ScaledByKey, Key)) {
        u32 Index =
            (HasTileOffGrid(Tileset, Cell) ? AddScaledTileset(Reader, Tileset, Cell) : Tileset)->Index;
        SetMapped(&Reader->ScaledByKey, Key, Index + 1);
    }
    return Reader->Tilesets.Items[GetMapped(&Reader->ScaledByKey, Key) - 1];
}
