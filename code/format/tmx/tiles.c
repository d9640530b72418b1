// Gives each of the level's tiles a gid: Tiled's number for it, which runs on through all the map's tilesets.
//
// Tiled numbers a sheet by the width that its image has now, so a tile goes by where it lies in the image.
// Any tile that is not a whole tile of the sheet goes to a collection.
#include "format/tmx/tmx.h"

#include "tiles/sheet_cells.h"

#define MAX_TMX_GID 0x0FFFFFFFU // The bits above it are flips.

tmx_picture PictureOfTmxTile(tmx_writer *Writer, tabula_tile Tile) {
    Tile &= ~TABULA_TILE_FLIPS;
    u32 Known = GetMapped(&Writer->PictureByTile, Tile), Number = TABULA_TILE_NUMBER(Tile);
    if (Known)
        return Writer->Pictures.Items[Known - 1];
    const tileset *Tileset = TilesetOf(Writer->Level, TABULA_TILESET_OF(Tile));
    tmx_picture Picture = {0};
    tile_source Source;
    if (Tileset && FindTileSource(Tileset, Number, &Source))
        Picture = FindTmxPicture(Writer, Tileset->Data, Source.Image, SheetOf(Tileset)->ColorKey, Source.Part,
                                 SheetOf(Tileset)->TileSize);
    if (!Tileset || !IsTileset(Tileset->Data))
        WarnOfTmx(Writer, "the tiles of tileset %u are left out: %s", TABULA_TILESET_OF(Tile),
                  Tileset ? Tileset->Problem.Text : "the level has no such tileset");
    else if (!Picture.Part.W)
        WarnOfTmx(Writer, "tile %u is left out: %s has no picture for it", Number, Tileset->Path);
    PushItem(&Writer->Pictures, Picture);
    SetMapped(&Writer->PictureByTile, Tile, Writer->Pictures.Count);
    return Picture;
}

static s32 LengthOfTmxTiles(const tileset_sheet *Sheet, u32 Count, s32 Tile) {
    return (s32)fmin(2.0 * Sheet->Margin + Count * ((r64)Tile + Sheet->Spacing) - Sheet->Spacing,
                     MAX_IMAGE_SIDE);
}

tmx_sheet MeasureTmxSheet(tmx_writer *Writer, u32 Tileset) {
    const tileset *Loaded = TilesetOf(Writer->Level, Tileset);
    const tileset_sheet *Sheet = SheetOf(Loaded);
    pixels Tile = Sheet->TileSize;
    if (!Sheet->Image.Count || !Sheet->Columns || Tile.X < 1 || Tile.Y < 1)
        return (tmx_sheet){0};
    // No tile has the number 0, so the picture of the whole sheet is stored under that.
    if (AddMapped(&Writer->PictureByTile, TABULA_TILE(Tileset, 0), Writer->Pictures.Count + 1)) {
        u32 Rows = Sheet->Count / Sheet->Columns + (Sheet->Count % Sheet->Columns != 0);
        pixels Usual = {LengthOfTmxTiles(Sheet, Sheet->Columns, Tile.X),
                        LengthOfTmxTiles(Sheet, Rows, Tile.Y)};
        PushItem(&Writer->Pictures,
                 FindTmxPicture(Writer, Loaded->Data, Sheet->Image, Sheet->ColorKey, (pixel_rect){0}, Usual));
    }
    pixel_rect Whole = PictureOfTmxTile(Writer, TABULA_TILE(Tileset, 0)).Part;
    u32 Columns = CountTilesInLength(Sheet, Whole.W, Tile.X);
    return (tmx_sheet){{Whole.W, Whole.H}, Columns, Columns * CountTilesInLength(Sheet, Whole.H, Tile.Y)};
}

b32 FindTmxTileID(tmx_writer *Writer, const tmx_tileset *In, u32 Number, u32 *ID) {
    if (!Number || Number > TABULA_MAX_TILE_NUMBER)
        return false;
    tmx_picture Picture = PictureOfTmxTile(Writer, TABULA_TILE(In->Number, Number));
    *ID = Number - 1;
    if (!Picture.Part.W || !In->IsSheet)
        return Picture.Part.W > 0;
    tileset_sheet Sheet = *SheetOf(TilesetOf(Writer->Level, In->Number));
    tmx_sheet Cut = MeasureTmxSheet(Writer, In->Number);
    Sheet.Columns = Cut.Columns;
    Sheet.Count = Cut.Count;
    u32 InSheet = FindTileOfPart(&Sheet, Picture.Part);
    *ID = InSheet - 1;
    return InSheet && TextsMatch(StringIn(Picture.Owner, Picture.File), StringIn(Picture.Owner, Sheet.Image));
}

u32 TakeTmxGids(tmx_writer *Writer, u32 Count) {
    u32 First = Writer->NextGid;
    if (Count <= MAX_TMX_GID - First)
        Writer->NextGid += Maximum(Count, 1);
    else if (!HasErrors(Writer->Diagnostics))
        Report(Writer->Diagnostics, Severity_Error, InFile, "the tilesets need more than Tiled's %u tiles",
               MAX_TMX_GID);
    return First;
}

static tmx_tileset *RequireTmxTileset(tmx_writer *Writer, u32 Number, b32 IsSheet, pixels Shift) {
    u64 Key = MixBits(KeyOfCell((cell){Shift.X, Shift.Y})) + 2 * (u64)Number + (IsSheet != 0);
    if (AddMapped(&Writer->TilesetByKey, Key, Writer->Tilesets.Count + 1)) {
        const tileset *Tileset = TilesetOf(Writer->Level, Number);
        u32 Highest = Tileset->Data->Tables[ArtTable(Tileset->Data->Schema, Art_Tiles)].HighestID;
        u32 Count = IsSheet ? MeasureTmxSheet(Writer, Number).Count
                            : Minimum(Maximum(Highest, SheetOf(Tileset)->Count), TABULA_MAX_TILE_NUMBER);
        PushItem(&Writer->Tilesets,
                 (tmx_tileset){Number, IsSheet, Shift, .FirstGid = TakeTmxGids(Writer, Count)});
    }
    return &Writer->Tilesets.Items[GetMapped(&Writer->TilesetByKey, Key) - 1];
}

// Tiled's frames are of the tile's own tileset.
static b32 FitsInTmxSheet(tmx_writer *Writer, u32 Tileset, u32 Number, u32 *ID) {
    const tileset *Loaded = TilesetOf(Writer->Level, Tileset);
    const tmx_tileset Sheet = {Tileset, .IsSheet = true};
    list_handle Frames = RowOfTile(Loaded, Number)->Frames;
    b32 Fits = MeasureTmxSheet(Writer, Tileset).Count > 0;
    for (u32 Index = 0; Fits && Index < Frames.Count; Index++)
        Fits = FindTmxTileID(Writer, &Sheet, ListIn(Loaded->Data, tile_frame, Frames)[Index].Tile, ID);
    return Fits && FindTmxTileID(Writer, &Sheet, Number, ID);
}

static u32 AssignTmxGid(tmx_writer *Writer, u32 Tileset, u32 Number, pixels Shift) {
    u32 ID;
    if (FitsInTmxSheet(Writer, Tileset, Number, &ID)) {
        tmx_tileset *Sheet = RequireTmxTileset(Writer, Tileset, true, Shift);
        if (AddMapped(&Sheet->Tiles, ID, Number)) // Two tiles with one picture may differ in their data.
            return Sheet->FirstGid + ID;
    }
    tmx_tileset *Collection = RequireTmxTileset(Writer, Tileset, false, Shift);
    const tileset *Loaded = TilesetOf(Writer->Level, Tileset);
    list_handle Frames = RowOfTile(Loaded, Number)->Frames;
    for (u32 Index = 0; Index < Frames.Count; Index++) {
        u32 Frame = ListIn(Loaded->Data, tile_frame, Frames)[Index].Tile;
        if (FindTmxTileID(Writer, Collection, Frame, &ID))
            AddMapped(&Collection->Tiles, ID, Frame | TMX_ONLY_A_FRAME);
    }
    SetMapped(&Collection->Tiles, Number - 1, Number);
    return Collection->FirstGid + Number - 1;
}

u32 GidOfTmxTile(tmx_writer *Writer, tabula_tile Tile, pixels Shift) {
    u64 Key = MixBits(KeyOfCell((cell){Shift.X, Shift.Y})) + (Tile & ~TABULA_TILE_FLIPS);
    u32 Gid = GetMapped(&Writer->Gids, Key);
    if (!Gid && TABULA_TILE_NUMBER(Tile) && PictureOfTmxTile(Writer, Tile).Part.W) {
        Gid = AssignTmxGid(Writer, TABULA_TILESET_OF(Tile), TABULA_TILE_NUMBER(Tile), Shift);
        SetMapped(&Writer->Gids, Key, Gid);
    }
    return Gid ? Gid | (Tile & TABULA_TILE_FLIPS) : 0;
}

static void ListTmxTilesWithRows(tmx_writer *Writer, u32 Tileset, art_table Table) {
    const level *Data = TilesetOf(Writer->Level, Tileset)->Data;
    for (row_walk Walk = BeginWalk(&Data->Tables[ArtTable(Data->Schema, Table)].Rows); NextRowOrEnd(&Walk);)
        if (Walk.Key <= TABULA_MAX_TILE_NUMBER)
            GidOfTmxTile(Writer, TABULA_TILE(Tileset, Walk.Key), (pixels){0, 0});
}

void ListTmxTilesets(tmx_writer *Writer) {
    const level *Level = Writer->Level;
    row_walk Walk = BeginWalk(&Level->Tables[ArtTable(Level->Schema, Art_Tilesets)].Rows);
    while (NextRowOrEnd(&Walk)) {
        u32 Number = (u32)Walk.Key;
        const tileset *Tileset = TilesetOf(Level, Number);
        if (Tileset && IsTileset(Tileset->Data) && Number <= TABULA_MAX_TILESETS)
            RequireTmxTileset(Writer, Number, MeasureTmxSheet(Writer, Number).Count > 0, (pixels){0, 0});
        else
            WarnOfTmx(Writer, "the tiles of tileset %u are left out: %s", Number,
                      Tileset ? Tileset->Problem.Text : "the level has no such tileset");
    }
    // Further collections come after those, so that the level's tilesets keep their order.
    for (u32 Index = 0, Count = Writer->Tilesets.Count; Index < Count; Index++) {
        ListTmxTilesWithRows(Writer, Writer->Tilesets.Items[Index].Number, Art_Tiles);
        ListTmxTilesWithRows(Writer, Writer->Tilesets.Items[Index].Number, Art_TileData);
    }
}
