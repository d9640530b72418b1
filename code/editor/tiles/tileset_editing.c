#include "editor/tiles/tileset_editing.h"

u32 CurrentTilesetNumber(const board *Board) {
    const level *Level = ShownLevel(Board);
    u32 Chosen = OpenDocument(Board)->CurrentTileset, Lowest = 0;
    if (FindArtRow(Level, Art_Tilesets, Chosen))
        return Chosen;
    const row_store *Links = &Level->Tables[ArtTable(Level->Schema, Art_Tilesets)].Rows;
    for (row_walk Walk = BeginUnorderedWalk(Links); NextRow(&Walk);)
        Lowest = Lowest ? Minimum(Lowest, (u32)Walk.Key) : (u32)Walk.Key;
    return Lowest;
}

const tileset *CurrentTileset(const board *Board) {
    return TilesetOf(ShownLevel(Board), CurrentTilesetNumber(Board));
}

void ChooseTileset(board *Board, u32 Number) {
    OpenDocument(Board)->CurrentTileset = Number;
    Board->Gui->NeedsPass = true;
}

b32 IsTilesetUnsaved(const board *Board, const tileset *Tileset) {
    const document *Document = FindDocument(Board->Documents, TextOf(Tileset->Path));
    return Document && IsUnsaved(Document);
}
