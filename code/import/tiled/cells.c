// The cells of a tile layer, in each of Tiled's encodings.
#include "import/tiled/reader.h"

#define MOST_CELLS_READ ((u64)4 * MAX_LAYER_CELLS) // In one import, with the empty ones.
#define LEAST_COST_OF_A_RUN 8                      // In cells. A run takes about that much memory by itself.
#define MOST_DEFLATE_RATIO 1040
#define KNOWN_IDS 1024
#define KEYS_AT_ONCE 256
#define SKIPPED_AT_ONCE 256 // Empty cells, side by side.

enum { Compression_None, Compression_Zlib, Compression_Gzip, Compression_Zstd };

typedef struct {
    tiled_map *Map;
    table_id Table;
    text Name; // Of the layer.
    b32 IsBase64;
    u32 Compression;

    // The layer or the chunk that is being read.
    node *Data;
    cell First;
    u32 Width, Height;
    u32_array IDs; // Row by row.
    buffer Bytes;

    struct {
        u32 GlobalID;
        tabula_tile Tile;
    } Known[KNOWN_IDS];
} cell_reader;

static b32 CheckCellCount(const cell_reader *Reader, u64 Count) {
    u64 Wanted = (u64)Reader->Width * Reader->Height;
    return Count == Wanted ||
           FailAt(Reader->Data, "the layer '%.*s' has %llu tile%s here, but %u by %u needs %llu",
                  Quoted(Reader->Name), (unsigned long long)Count, Plural(Count), Reader->Width,
                  Reader->Height, (unsigned long long)Wanted);
}

static b32 RefuseCell(const cell_reader *Reader, u32 Index, const char *Cause) {
    u32 Width = Maximum(Reader->Width, 1);
    return FailAt(Reader->Data, "the layer '%.*s' at (%d, %d): %s", Quoted(Reader->Name),
                  Reader->First.X + (s32)(Index % Width), Reader->First.Y + (s32)(Index / Width), Cause);
}

#define NO_GLOBAL_ID "a tile must be a whole number from 0 to 4294967295"

static b32 DecodeCsvCells(cell_reader *Reader, const char *At) {
    for (;;) {
        while (*At && (u8)*At <= ' ')
            At++;
        if (!*At)
            return CheckCellCount(Reader, Reader->IDs.Count);
        const char *Start = At;
        u64 ID = 0;
        while (IsDigit(*At) && ID <= UINT32_MAX)
            ID = ID * 10 + (u64)(*At++ - '0');
        b32 IsNumber = At > Start && ID <= UINT32_MAX;
        while (*At && (u8)*At <= ' ')
            At++;
        if (!IsNumber || (*At && *At++ != ','))
            return RefuseCell(Reader, Reader->IDs.Count, NO_GLOBAL_ID ", before a comma");
        PushItem(&Reader->IDs, (u32)ID);
    }
}

static b32 DecodeListedCells(cell_reader *Reader) {
    number_list List = NumbersOfNode(Reader->Data);
    if (!CheckCellCount(Reader, List.Count))
        return false;
    ReserveItems(&Reader->IDs, List.Count);
    for (u32 Index = 0; Index < List.Count; Index++) {
        r64 Number = List.Items[Index];
        if (!(Number >= 0 && Number <= UINT32_MAX) || Number != (u32)Number)
            return RefuseCell(Reader, Index, NO_GLOBAL_ID);
        Reader->IDs.Items[Index] = (u32)Number;
    }
    return true;
}

// Empty cells compress to almost nothing, so a small file can have very many. Tests those from First to End,
// but no more than SKIPPED_AT_ONCE.
static b32 AreCellsEmpty(const cell_reader *Reader, u32 First, u32 End) {
    static const u32 Empty[SKIPPED_AT_ONCE];
    return memcmp(Reader->IDs.Items + First, Empty, Minimum(End - First, SKIPPED_AT_ONCE) * sizeof(u32)) == 0;
}

// The first cell after the empty stretches that start at Index. It may be past the last.
static u32 SkipEmptyCells(const cell_reader *Reader, u32 Index) {
    u32 Count = Reader->Width * Reader->Height;
    while (Index < Count && AreCellsEmpty(Reader, Index, Count))
        Index += SKIPPED_AT_ONCE;
    return Index;
}

// Visits every cell that has a tile, and few empty ones.
#define ForEachUsedCell(Index, Reader) \
    for (u32 Index = SkipEmptyCells(Reader, 0), Count = (Reader)->Width * (Reader)->Height; Index < Count; \
         Index = (Index + 1) % SKIPPED_AT_ONCE ? Index + 1 : SkipEmptyCells(Reader, Index + 1))

static b32 DecodeBinaryCells(cell_reader *Reader, const node *Text) {
    static const packing Packings[] = {[Compression_Zlib] = Packing_Zlib,
                                       [Compression_Gzip] = Packing_Gzip,
                                       [Compression_Zstd] = Packing_Zstd};
    size_t Size = (size_t)Reader->Width * Reader->Height * sizeof(u32);
    problem Problem;
    if (!DecodeBase64((text){Text->Text, Text->Count}, &Reader->Bytes, Text))
        return false;
    text Bytes = BufferText(&Reader->Bytes);
    if (!Reader->Compression && Bytes.Size != Size)
        return FailAt(Reader->Data, "the layer '%.*s' has %zu bytes here, but %u by %u tiles need %zu",
                      Quoted(Reader->Name), Bytes.Size, Reader->Width, Reader->Height, Size);
    if (Reader->Compression != Compression_Zstd && Size / MOST_DEFLATE_RATIO > Bytes.Size)
        return FailAt(Reader->Data, "the layer '%.*s' has too little data for %u by %u tiles",
                      Quoted(Reader->Name), Reader->Width, Reader->Height);
    ReserveItems(&Reader->IDs, Reader->Width * Reader->Height);
    u8 *Out = (u8 *)Reader->IDs.Items;
    if (Reader->Compression &&
        !Platform()->Decompress(Packings[Reader->Compression], Bytes, Out, Size, &Problem))
        return FailAt(Reader->Data, "the layer '%.*s', of %u by %u tiles here: %s", Quoted(Reader->Name),
                      Reader->Width, Reader->Height, Problem.Text);
    if (!Reader->Compression && Size)
        memcpy(Out, Bytes.Data, Size);
    ForEachUsedCell(Index, Reader) {
        const u8 *From = Out + Index * sizeof(u32);
        Reader->IDs.Items[Index] = From[0] | (u32)From[1] << 8 | (u32)From[2] << 16 | (u32)From[3] << 24;
    }
    return true;
}

static b32 DecodeTiledCells(cell_reader *Reader) {
    node *Data = Reader->Data, *Text = Data->Kind == Node_Text ? Data : GetChild(Data, ELEMENT_TEXT);
    Reader->IDs.Count = 0;
    if (Text && Text->Kind == Node_Text)
        return Reader->IsBase64 ? DecodeBinaryCells(Reader, Text) : DecodeCsvCells(Reader, Text->Text);
    if (Data->Kind != Node_Element)
        return DecodeListedCells(Reader);
    ForEachItem(Tile, Data, NULL, "tile")
        PushItem(&Reader->IDs, (u32)GetInteger(Tile, "gid", 0, UINT32_MAX, 0));
    return CheckCellCount(Reader, Reader->IDs.Count);
}

// Replaces each global ID with the level's own tile.
static b32 TranslateTiledCells(cell_reader *Reader) {
    const tiled_map *Map = Reader->Map;
    u32 *Cells = Reader->IDs.Items;
    ForEachUsedCell(Index, Reader) {
        u32 ID = Cells[Index] & ~TABULA_TILE_FLIPS, Slot = ID % KNOWN_IDS;
        if (ID && Reader->Known[Slot].GlobalID != ID) {
            problem Problem;
            found_tile Tile = LookUpTiledTile(Map->Tilesets, ID, &Problem);
            if (Problem.Text[0])
                return RefuseCell(Reader, Index, Problem.Text);
            Tile.Tileset = TilesetForTiledCells(Map->Reader, Tile.Tileset, Map->TileSize);
            Reader->Known[Slot].GlobalID = ID;
            Reader->Known[Slot].Tile = TileInMap(Map, Tile);
        }
        tabula_tile Tile = ID ? Reader->Known[Slot].Tile : 0;
        Cells[Index] = Tile ? Tile | (Cells[Index] & TABULA_TILE_FLIPS) : 0;
    }
    return true;
}

// The keys rise, and are of one column.
static b32 AddTiledCells(const cell_reader *Reader, const u64 *Keys, const tabula_tile *Tiles, u32 Count) {
    tiled_map *Map = Reader->Map;
    level *Level = Map->Level->Data;
    cell_range Range = {CellOfKey(Keys[0]), CellOfKey(Keys[Count - 1])};
    Map->Painted = Map->HasTiles ? JoinRanges(Map->Painted, Range) : Range;
    Map->HasTiles = true;
    for (u32 Done = 0, Added = 0; Done < Count; Done += Added) {
        problem Problem;
        Added = Count - Done;
        u8 *Row = AddRows(Level, Reader->Table, Keys + Done, &Added, &Problem);
        if (!Row && FindRow(Level, Reader->Table, Keys[Done]))
            return FailAt(Reader->Data, "two chunks of the layer '%.*s' have a tile at (%d, %d)",
                          Quoted(Reader->Name), Range.Min.X, CellOfKey(Keys[Done]).Y);
        if (!Row)
            return FailAt(Reader->Data, "the layer '%.*s': %s", Quoted(Reader->Name), Problem.Text);
        size_t Stride = Level->Tables[Reader->Table].Rows.Stride;
        for (u32 Index = 0; Index < Added; Index++)
            memcpy(Row + Index * Stride, &Tiles[Done + Index], sizeof(tabula_tile));
        Map->Reader->CellsKept += Maximum(Added, LEAST_COST_OF_A_RUN);
    }
    return Map->Reader->CellsKept <= MAX_LAYER_CELLS ||
           FailAt(Reader->Data,
                  "the import passes the limit of %d tiles in all, in which a lone one counts as %d",
                  MAX_LAYER_CELLS, LEAST_COST_OF_A_RUN);
}

// Stores the cells from Left and Top, up to but without Right and Bottom. A level holds them column by
// column.
static b32 StoreTiledPatch(const cell_reader *Reader, u32 Left, u32 Top, u32 Right, u32 Bottom) {
    u64 Keys[KEYS_AT_ONCE];
    tabula_tile Tiles[KEYS_AT_ONCE];
    u32 Rows[KEYS_AT_ONCE], RowCount = 0; // Those that have a tile.
    for (u32 Y = Top; Y < Bottom; Y++)
        if (!AreCellsEmpty(Reader, Y * Reader->Width + Left, Y * Reader->Width + Right))
            Rows[RowCount++] = Y;
    for (u32 X = Left; RowCount && X < Right; X++) {
        u32 Count = 0;
        for (const u32 *Y = Rows; Y < Rows + RowCount; Y++) {
            Tiles[Count] = Reader->IDs.Items[*Y * Reader->Width + X];
            if (Tiles[Count])
                Keys[Count++] = KeyOfCell((cell){Reader->First.X + (s32)X, Reader->First.Y + (s32)*Y});
        }
        if (Count && !AddTiledCells(Reader, Keys, Tiles, Count))
            return false;
    }
    return true;
}

static b32 StoreTiledCells(const cell_reader *Reader) {
    for (u32 Top = 0; Top < Reader->Height; Top += KEYS_AT_ONCE)
        for (u32 Left = 0; Left < Reader->Width; Left += SKIPPED_AT_ONCE)
            if (!StoreTiledPatch(Reader, Left, Top, Minimum(Left + SKIPPED_AT_ONCE, Reader->Width),
                                 Minimum(Top + KEYS_AT_ONCE, Reader->Height)))
                return false;
    return true;
}

static const node *HolderOfTiledCells(const node *Layer) {
    return Layer->Kind == Node_Element ? GetChild(Layer, "data") : Layer;
}

// A block of cells is a chunk or, where there are none, the layer itself. An infinite layer may have neither.
static node *FirstCellBlock(const tiled_map *Map, node *Layer) {
    node *Data = GetChild(Layer, "data"), *Chunk = FirstItem(HolderOfTiledCells(Layer), "chunks", "chunk");
    b32 IsBlank =
        !Data || (Layer->Kind == Node_Element && !GetChild(Data, ELEMENT_TEXT) && !GetChild(Data, "tile"));
    return Chunk || (IsBlank && Map->IsInfinite) ? Chunk : Layer;
}

#define ForEachCellBlock(Block, Map, Layer) \
    for (node *Block = FirstCellBlock(Map, Layer); Block && !(Map)->Reader->Import->Report.HasFailed; \
         Block = Block == (Layer) ? NULL : NextItem(Block))

static cell SizeOfCellBlock(const tiled_map *Map, const node *Block) {
    s32 Width = (s32)GetInteger(Block, "width", 0, MAX_COORDINATE, Map->Size.X);
    return (cell){Width, (s32)GetInteger(Block, "height", 0, MAX_COORDINATE, Map->Size.Y)};
}

void CountTiledCells(const tiled_map *Map, node *Layer) {
    ForEachCellBlock(Block, Map, Layer) {
        cell Size = SizeOfCellBlock(Map, Block);
        u64 Count = (u64)Size.X * (u64)Size.Y;
        Map->Reader->CellsRead += Count;
        if (Count > MAX_LAYER_CELLS)
            FailAt(Block, "the layer '%.*s' is %d by %d tiles, and the limit is %d in all",
                   Quoted(TextOf(GetText(Layer, "name", ""))), Size.X, Size.Y, MAX_LAYER_CELLS);
        else if (Map->Reader->CellsRead > MOST_CELLS_READ)
            FailAt(Block, "the import passes the limit of %llu cells in all, counting the empty ones",
                   (unsigned long long)MOST_CELLS_READ);
    }
}

static cell PlaceOfTiledCells(const node *Node, cell From) {
    return (cell){From.X + (s32)GetInteger(Node, "x", -MAX_COORDINATE, MAX_COORDINATE, 0),
                  From.Y + (s32)GetInteger(Node, "y", -MAX_COORDINATE, MAX_COORDINATE, 0)};
}

void ReadTiledCells(tiled_map *Map, node *Layer, u32 LayerID) {
    static const char *const Compressions[] = {"", "zlib", "gzip", "zstd", NULL};
    level *Level = Map->Level->Data;
    const node *Holder = HolderOfTiledCells(Layer);
    cell_reader Reader = {.Map = Map, .Name = TextOf(GetText(Layer, "name", ""))};
    problem Problem;
    if (!RequireLayerTable(Level, &Level->Schema->CellKinds[CellKind_Tiles], LayerID, &Reader.Table,
                           &Problem))
        FailAt(Layer, "%s", Problem.Text);
    Reader.IsBase64 =
        ChoiceOfNode(GetChild(Holder, "encoding"), (const char *[]){"csv", "base64", NULL}) == 1;
    Reader.Compression = ChoiceOfNode(GetChild(Holder, "compression"), Compressions);
    cell Origin = PlaceOfTiledCells(Layer, (cell){0, 0}); // Only very old maps have one.
    ForEachCellBlock(Block, Map, Layer) {
        cell Size = SizeOfCellBlock(Map, Block);
        Reader.Width = (u32)Size.X;
        Reader.Height = (u32)Size.Y;
        Reader.First = Block == Layer ? Origin : PlaceOfTiledCells(Block, Origin);
        Reader.Data = Block != Layer && Block->Kind == Node_Element ? Block : RequireChild(Block, "data");
        if (!Map->Reader->Import->Report.HasFailed && DecodeTiledCells(&Reader) &&
            TranslateTiledCells(&Reader))
            StoreTiledCells(&Reader);
    }
    SkipChildren(Layer, "width height startx starty");
    FreeItems(&Reader.IDs);
    FreeBuffer(&Reader.Bytes);
}
