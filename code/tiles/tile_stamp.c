#include "tiles/tile_stamp.h"

b32 ResetTileStamp(tile_stamp *Stamp, cell_range Cells, problem *Problem) {
    if (CountCells(Cells) > MAX_STAMP_CELLS)
        return Fail(Problem, "A stamp can have at most %u cells.", MAX_STAMP_CELLS);
    Stamp->Size = (cell){Cells.Max.X - Cells.Min.X + 1, Cells.Max.Y - Cells.Min.Y + 1};
    Stamp->Paths.Size = Stamp->Tiles.Count = 0;
    while (Stamp->Tiles.Count < CountCells(Cells))
        PushItem(&Stamp->Tiles, 0);
    return true;
}

void PutInTileStamp(tile_stamp *Stamp, cell At, const tileset *Tileset, tabula_tile Tile) {
    u32 Number = 1;
    b32 IsListed = false;
    for (text Rest = BufferText(&Stamp->Paths); Rest.Size && !IsListed; Number += IsListed ? 0 : 1)
        IsListed = TextsMatch(TakeUntil(&Rest, 0), TextOf(Tileset->Path));
    if (!IsListed)
        AppendText(&Stamp->Paths, (text){Tileset->Path, strlen(Tileset->Path) + 1});
    Stamp->Tiles.Items[At.Y * Stamp->Size.X + At.X] = WithTileset(Tile, Number);
}

static const tileset *TilesetAtCell(const level *Level, const layer *Layer, cell Cell) {
    tabula_tile Tile = TileAt(Level, Layer, Cell);
    return TABULA_TILE_NUMBER(Tile) ? TilesetOf(Level, TABULA_TILESET_OF(Tile)) : NULL;
}

// The stamp leaves out the empty cells around its tiles.
b32 TakeTileStamp(tile_stamp *Stamp, const level *Level, const layer *Layer, cell_range Cells,
                  problem *Problem) {
    cell_range Used = NO_CELLS;
    for (range_walk Walk = BeginRangeWalk(&Level->Tables[Layer->Table].Rows, Cells);
         Layer->HasTable && NextRunInRange(&Walk);)
        for (u32 Index = 0; Index < Walk.Run.Count; Index++)
            if (TilesetAtCell(Level, Layer, CellOfKey(Walk.Run.FirstKey + Index)))
                Used = RangeWith(Used, CellOfKey(Walk.Run.FirstKey + Index));
    if (Used.Min.X > Used.Max.X)
        return Fail(Problem, "%.*s has no tile there.", Quoted(TextOf(Layer->Name)));
    if (!ResetTileStamp(Stamp, Used, Problem))
        return false;
    for (cell Cell = Used.Min; Cell.Y <= Used.Max.Y; Cell.Y++)
        for (Cell.X = Used.Min.X; Cell.X <= Used.Max.X; Cell.X++)
            if (TilesetAtCell(Level, Layer, Cell))
                PutInTileStamp(Stamp, (cell){Cell.X - Used.Min.X, Cell.Y - Used.Min.Y},
                               TilesetAtCell(Level, Layer, Cell), TileAt(Level, Layer, Cell));
    return true;
}

void TurnTileStamp(tile_stamp *Stamp, placement Turn) {
    tile_stamp Old = {0};
    CopyTileStamp(&Old, Stamp);
    Stamp->Size = Turn.XY ? (cell){Old.Size.Y, Old.Size.X} : Old.Size;
    cell First = {Turn.XX + Turn.XY < 0 ? Stamp->Size.X - 1 : 0,
                  Turn.YX + Turn.YY < 0 ? Stamp->Size.Y - 1 : 0};
    for (u32 Index = 0; Index < Old.Tiles.Count; Index++) {
        cell From = {(s32)Index % Old.Size.X, (s32)Index / Old.Size.X};
        cell To = {First.X + Turn.XX * From.X + Turn.XY * From.Y,
                   First.Y + Turn.YX * From.X + Turn.YY * From.Y};
        tabula_tile Tile = Old.Tiles.Items[Index];
        Stamp->Tiles.Items[To.Y * Stamp->Size.X + To.X] = Tile ? PlaceTile(Tile, Turn) : 0;
    }
    FreeTileStamp(&Old);
}

void CopyTileStamp(tile_stamp *To, const tile_stamp *From) {
    To->Size = From->Size;
    To->Tiles.Count = 0;
    ForEach(const u32, Tile, &From->Tiles)
        PushItem(&To->Tiles, *Tile);
    SetBuffer(&To->Paths, BufferText(&From->Paths));
}

static text BytesOfStampTiles(const tile_stamp *Stamp) {
    return (text){(const char *)Stamp->Tiles.Items, Stamp->Tiles.Count * sizeof(tabula_tile)};
}

b32 TileStampsMatch(const tile_stamp *A, const tile_stamp *B) {
    return CellsMatch(A->Size, B->Size) && TextsMatch(BytesOfStampTiles(A), BytesOfStampTiles(B)) &&
           TextsMatch(BufferText(&A->Paths), BufferText(&B->Paths));
}

void SyncTileStamp(snapshot *Snapshot, const char *Name, tile_stamp *Stamp) {
    if (!IsRestoring(Snapshot)) {
        size_t Start = BeginRecord(Snapshot, Name);
        AppendLittleEndian(Snapshot->Out, (u32)Stamp->Size.X, 4);
        AppendLittleEndian(Snapshot->Out, (u32)Stamp->Size.Y, 4);
        ForEach(const u32, Tile, &Stamp->Tiles)
            AppendLittleEndian(Snapshot->Out, *Tile, 4);
        AppendText(Snapshot->Out, BufferText(&Stamp->Paths));
        EndRecord(Snapshot, Start);
        return;
    }
    byte_reader Reader = {FindRecord(Snapshot, Name), false};
    Stamp->Size.X = (s32)TakeLittleEndian(&Reader, 4);
    Stamp->Size.Y = (s32)TakeLittleEndian(&Reader, 4);
    while (Stamp->Tiles.Count < (u32)(Stamp->Size.X * Stamp->Size.Y))
        PushItem(&Stamp->Tiles, (u32)TakeLittleEndian(&Reader, 4));
    SetBuffer(&Stamp->Paths, Reader.Rest);
}

void FreeTileStamp(tile_stamp *Stamp) {
    FreeItems(&Stamp->Tiles);
    FreeBuffer(&Stamp->Paths);
}

tabula_tile FirstTileOfStamp(const tile_stamp *Stamp) {
    ForEach(const u32, Tile, &Stamp->Tiles)
        if (*Tile)
            return *Tile;
    return 0;
}

const tileset *TilesetInStamp(const tile_stamp *Stamp, const schema *Schema, tabula_tile Tile) {
    text Rest = BufferText(&Stamp->Paths);
    for (u32 Number = 1; Number < TABULA_TILESET_OF(Tile); Number++)
        TakeUntil(&Rest, 0);
    return Rest.Size ? FindTileset(Schema, Rest.Data) : NULL;
}

void WeighTileStamp(const tile_stamp *Stamp, const schema *Schema, weighted_tiles *Out) {
    r64 Total = 0;
    Out->Count = 0;
    ForEach(const u32, Tile, &Stamp->Tiles) {
        if (!*Tile)
            continue;
        Total +=
            UsableWeight(RowOfTile(TilesetInStamp(Stamp, Schema, *Tile), TABULA_TILE_NUMBER(*Tile))->Weight);
        PushItem(Out, (weighted_tile){*Tile, Total});
    }
}

tabula_tile ChooseByWeight(const weighted_tile *Tiles, u32 Count, r64 Chance) {
    r64 Wanted = Chance * Tiles[Count - 1].WeightSoFar;
    if (Tiles[Count - 1].WeightSoFar == 0)
        return Tiles[(u32)(Chance * Count)].Tile;
    u32 First = 0;
    for (u32 Last = Count - 1; First < Last;) {
        u32 Middle = (First + Last) / 2;
        if (Tiles[Middle].WeightSoFar > Wanted)
            Last = Middle;
        else
            First = Middle + 1;
    }
    return Tiles[First].Tile;
}
