#include "tiles/tileset.h"

const tile_row *RowOfTile(const tileset *Tileset, u32 Number) {
    const level *Data = Tileset->Data;
    const u8 *Row = FindArtRow(Data, Art_Tiles, Number);
    return (const tile_row *)(Row ? Row : LayoutOf(Data, ArtTable(Data->Schema, Art_Tiles))->Defaults);
}

b32 HasTile(const tileset *Tileset, u32 Number) {
    return FindTileSource(Tileset, Number, &(tile_source){0});
}

b32 IsTileOpaque(const tileset *Tileset, u32 Number) {
    list_handle Opaque = SheetOf(Tileset)->Opaque;
    const pixels *Runs = ListIn(Tileset->Data, pixels, Opaque);
    for (u32 Index = 0; Index < Opaque.Count; Index++)
        if ((s64)Number >= Runs[Index].X && (s64)Number <= Runs[Index].Y)
            return true;
    return false;
}

b32 IsPartOpaque(const art_image *Image, pixel_rect Part) {
    Part = Part.W ? Part : (pixel_rect){0, 0, Image->Width, Image->Height};
    if (!Image->Pixels || Part.X < 0 || Part.Y < 0 || Part.W < 1 || Part.H < 1 ||
        Part.W > Image->Width - Part.X || Part.H > Image->Height - Part.Y)
        return false;
    for (s32 Y = Part.Y; Y < Part.Y + Part.H; Y++)
        for (s32 X = Part.X; X < Part.X + Part.W; X++)
            if (Image->Pixels[(size_t)Y * (size_t)Image->Width + (size_t)X].A < 0xFF)
                return false;
    return true;
}

u32 FrameOfTile(const tileset *Tileset, u32 Number, r64 Seconds) {
    list_handle List = RowOfTile(Tileset, Number)->Frames;
    const tile_frame *Frames = ListIn(Tileset->Data, tile_frame, List);
    u64 Length = 0;
    for (u32 Index = 0; Index < List.Count; Index++)
        Length += Frames[Index].Milliseconds;
    if (!Length)
        return List.Count ? Frames[0].Tile : Number;
    const tile_frame *Frame = Frames;
    for (u64 Left = (u64)(Maximum(Seconds, 0) * 1000) % Length; Left >= Frame->Milliseconds; Frame++)
        Left -= Frame->Milliseconds;
    return Frame->Tile;
}

b32 FindTileSource(const tileset *Tileset, u32 Number, tile_source *Source) {
    const tileset_sheet *Sheet = SheetOf(Tileset);
    const tile_row *Row = RowOfTile(Tileset, Number);
    *Source = (tile_source){Row->Image, Row->Part};
    if (!Row->Image.Count && Row->Part.W > 0) // A tile that the sheet gained when its image was widened.
        Source->Image = Sheet->Image;
    if (Source->Image.Count)
        return true;
    if (!Sheet->Image.Count || !Number || Number > Sheet->Count || !Sheet->Columns || Sheet->TileSize.X < 1 ||
        Sheet->TileSize.Y < 1)
        return false;
    u32 Column = (Number - 1) % Sheet->Columns, Line = (Number - 1) / Sheet->Columns;
    r64 X = Sheet->Margin + Column * ((r64)Sheet->TileSize.X + Sheet->Spacing);
    r64 Y = Sheet->Margin + Line * ((r64)Sheet->TileSize.Y + Sheet->Spacing);
    *Source = (tile_source){Sheet->Image,
                            {(s32)fmin(X, MAX_ART_PIXELS), (s32)fmin(Y, MAX_ART_PIXELS),
                             Minimum(Sheet->TileSize.X, MAX_CELL_PIXELS),
                             Minimum(Sheet->TileSize.Y, MAX_CELL_PIXELS)}};
    return true;
}
