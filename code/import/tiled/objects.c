#include "import/tiled/objects.h"

void BeginTiledTypes(tiled_reader *Reader, const node *Root) {
    (void)Reader;
    (void)Root;
}

void ReadMapFields(tiled_map *Map) {
    (void)Map;
}

void ReadTiledObjects(tiled_map *Map, node *Layer, u32 LayerID) {
    (void)Map;
    (void)Layer;
    (void)LayerID;
}

void FinishTiledObjects(tiled_map *Map) {
    (void)Map;
}

void ReadTileData(tiled_reader *Reader, const tiled_tileset *Tileset) {
    (void)Reader;
    (void)Tileset;
}

void FinishTiledTypes(tiled_reader *Reader) {
    (void)Reader;
}

void FreeTiledTypes(tiled_reader *Reader) {
    (void)Reader;
}
