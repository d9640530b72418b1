#include "editor/tiles/tile_links.h"

#include "editor/board/active_layer.h"

u32 RequireTilesetLink(level_writer *Writer, const tileset *Tileset) {
    u32 Number = NumberOfTileset(Writer->Level, Tileset);
    if (Number)
        return Number;
    buffer File = {0};
    AppendArtPath(&File, BufferText(&Writer->Level->Folder), Tileset->Path, true);
    Number = LinkTileset(Writer, BufferText(&File));
    FreeBuffer(&File);
    return Number;
}

u32 FindLayerForTiles(const board *Board) {
    layer_list Layers = {0};
    u32 Found = 0;
    ListLayers(ShownLevel(Board), &Layers);
    ForEach(const layer, Layer, &Layers)
        if (Layer->Kind == Layer_Tiles && !Layer->IsHidden && !Layer->IsLocked &&
            !(Found && Found == ShownDocument(Board)->ActiveLayer))
            Found = Layer->ID;
    FreeItems(&Layers);
    return Found;
}

b32 LinkAndPrepare(board *Board, const tileset *Tileset) {
    level_writer *Writer = &Board->Writer;
    const level *Level = Writer->Level;
    pixels Size = SheetOf(Tileset)->TileSize;
    Size = (pixels){Clamp(Size.X, 1, MAX_CELL_PIXELS), Clamp(Size.Y, 1, MAX_CELL_PIXELS)};
    b32 IsSheet = SheetOf(Tileset)->Image.Count > 0;
    b32 IsFirst = IsTileset(Tileset->Data) && !CountRows(Level, ArtTable(Level->Schema, Art_Tilesets));
    u32 Number = RequireTilesetLink(Writer, Tileset), LayerID = FindLayerForTiles(Board);
    if (!Number || (IsFirst && !SetArtValue(Writer, Art_Frame, SINGLE_KEY, "CellPixels", "%d", Size.X)))
        return false;
    ChooseTileset(Board, Number);
    if (LayerID) {
        ChooseLayer(Board, LayerID);
        return true;
    }
    LayerID = AddActiveLayer(Board, Layer_Tiles, Literal("Tiles"));
    b32 FitsCells = !IsSheet || (Size.X == Size.Y && (u32)Size.X == FrameOf(Level)->CellPixels);
    return LayerID &&
           (FitsCells || SetArtValue(Writer, Art_Layers, LayerID, "CellSize", "%d %d", Size.X, Size.Y));
}
