#include "import/ldtk/art.h"

void ReadLdtkArt(ldtk_art *Art, const node *Defs) {
    (void)Art, (void)Defs;
}
void FreeLdtkArt(ldtk_art *Art) {
    (void)Art;
}
void ReadLdtkLayers(ldtk_art *Art, import_level *Level, const node *LevelNode) {
    (void)Art, (void)Level, (void)LevelNode;
}
u32 IDOfLdtkLayer(const ldtk_art *Art, const node *Instance) {
    (void)Art, (void)Instance;
    return LayerID_Entities;
}
tabula_tile TileOfLdtkPart(ldtk_art *Art, import_level *Level, const node *From, s64 TilesetUid,
                           pixel_rect Part) {
    (void)Art, (void)Level, (void)From, (void)TilesetUid, (void)Part;
    return 0;
}
