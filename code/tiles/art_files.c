#include "tiles/art_files.h"

static void ListImagesOfTileset(needed_file Image, needed_files *Out) {
    const level *Data = Image.Owner;
    key_map Listed = {0};
    Image.IsImage = true;
    const tileset_sheet *Sheet = (const tileset_sheet *)FindArtRow(Data, Art_Sheet, SINGLE_KEY);
    Image.File = Sheet->Image;
    Image.ColorKey = Sheet->ColorKey;
    row_walk Walk = BeginWalk(&Data->Tables[ArtTable(Data->Schema, Art_Tiles)].Rows);
    for (;; Image.File = ((const tile_row *)Walk.Row)->Image) {
        if (Image.File.Count && AddMapped(&Listed, HashText(0, StringIn(Data, Image.File)), true))
            PushItem(Out, Image);
        if (!NextRowOrEnd(&Walk))
            break;
    }
    FreeMap(&Listed);
}

void ListNeededFiles(const level *Level, needed_files *Out) {
    Out->Count = 0;
    ListImagesOfTileset((needed_file){Level, .Table = Art_Sheet}, Out);
    for (row_walk Walk = BeginWalk(&Level->Tables[ArtTable(Level->Schema, Art_Tilesets)].Rows);
         NextRowOrEnd(&Walk);) {
        needed_file Link = {Level, ((const tileset_link *)Walk.Row)->File, TilesetOf(Level, (u32)Walk.Key),
                            .Table = Art_Tilesets, .Key = (u32)Walk.Key};
        PushItem(Out, Link);
        Link.Owner = Link.Tileset->Data;
        ListImagesOfTileset(Link, Out);
    }
    for (row_walk Walk = BeginWalk(&Level->Tables[ArtTable(Level->Schema, Art_Layers)].Rows);
         NextRowOrEnd(&Walk);) {
        const layer_row *Row = (const layer_row *)Walk.Row;
        if (Row->Kind == Layer_Image && Row->Image.Count)
            PushItem(Out,
                     (needed_file){Level, Row->Image, NULL, true, Row->ColorKey, Art_Layers, (u32)Walk.Key});
    }
}
