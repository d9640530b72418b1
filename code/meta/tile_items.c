// The text of a tile: its number, after its tileset's unless that is the first, and then its flips. "12" and
// "2:12hv" are tiles, and "0" is none. A number too large for a tile is taken as all the bits of one, which
// is how a release without tiles writes it.
#include "meta/item_types.h"

static const struct {
    char Letter;
    u32 Bit;
} TileFlips[] = {{'h', TABULA_TILE_FLIP_X}, {'v', TABULA_TILE_FLIP_Y}, {'d', TABULA_TILE_FLIP_DIAGONAL}};

b32 ParseTile(text Token, tabula_tile *Tile) {
    u32 Flips = 0;
    for (u32 Tried = 0; Tried < ArrayCount(TileFlips) * ArrayCount(TileFlips) && Token.Size; Tried++) {
        u32 Index = Tried % ArrayCount(TileFlips);
        if (ToLower(Token.Data[Token.Size - 1]) == TileFlips[Index].Letter &&
            !(Flips & TileFlips[Index].Bit)) {
            Flips |= TileFlips[Index].Bit;
            Token.Size--;
        }
    }
    s32 Tileset = 1;
    b32 HasTileset = FindByte(Token, ':') < Token.Size;
    integer Number;
    if ((HasTileset && !ParseIntegerBetween(TakeUntil(&Token, ':'), 1, TABULA_MAX_TILESETS, &Tileset)) ||
        FindByte(Token, 'x') < Token.Size || ParseInteger(Token, &Number, NULL) != Number_Ok ||
        Number.IsNegative || Number.Magnitude > (HasTileset || Flips ? TABULA_MAX_TILE_NUMBER : UINT32_MAX))
        return false;
    *Tile = TABULA_TILE(Tileset, Number.Magnitude) | Flips;
    return true;
}

void AppendTile(buffer *Out, tabula_tile Tile) {
    if (TABULA_TILESET_OF(Tile) > 1) {
        AppendUnsigned(Out, TABULA_TILESET_OF(Tile));
        AppendByte(Out, ':');
    }
    AppendUnsigned(Out, TABULA_TILE_NUMBER(Tile));
    for (u32 Index = 0; Tile & TABULA_TILE_FLIPS && Index < ArrayCount(TileFlips); Index++)
        if (Tile & TileFlips[Index].Bit)
            AppendByte(Out, TileFlips[Index].Letter);
}

b32 ParseTileItem(value_parser *Parser, const value_type *Type, const text *Tokens, u8 *To) {
    tabula_tile Tile;
    if (!ParseTile(Tokens[0], &Tile))
        return Fail(&Parser->Problem, "'%.*s' is not a tile, such as 12, 12h or 2:12", Quoted(Tokens[0]));
    StoreBits(To, Type->ItemSize, Tile);
    return true;
}

void PrintTileItem(buffer *Out, const value_pool *Pool, const value_type *Type, const u8 *Item,
                   enum_spelling Spelling) {
    (void)Pool, (void)Spelling;
    AppendTile(Out, (tabula_tile)LoadBits(Item, Type->ItemSize));
}
