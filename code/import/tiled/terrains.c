// Tiled's terrain sets, in their three spellings: Wang sets since 1.5, Wang sets with separate colours for
// corners and edges, and the terrain types that came first.
#include "import/tiled/properties.h"

#include "base/color.h"
#include "tiles/terrain.h"

#define MOST_TILED_TERRAINS 255

typedef struct {
    tiled_types *Types;
    const tiled_tileset *Tileset;
    level *Data;
    u32 SetID;
    terrain Terrains[MOST_TILED_TERRAINS]; // Of the set that is being read.
    import_values Fields[MOST_TILED_TERRAINS];
    u32 TerrainCount;

    array_of(tile_terrain) Marked;
    keyed_array Order; // A tile's number, and an index in Marked.
} terrain_reader;

// Returns how many there were.
static u32 ReadTerrainColors(terrain_reader *Reader, const node *Set, const char *Array,
                             const char *Element) {
    u32 Before = Reader->TerrainCount;
    ForEachItem(Node, Set, Array, Element) {
        if (Reader->TerrainCount == MOST_TILED_TERRAINS) {
            FailAt(Node, "the set passes the limit of %d terrains", MOST_TILED_TERRAINS);
            break;
        }
        // The oldest terrains have no colours. The golden angle keeps their hues apart.
        color Color = ColorOfHSV((hsv){fmodf(137.5F * (r32)Reader->TerrainCount, 360), 0.8F, 1}, 0xFF);
        Reader->Fields[Reader->TerrainCount] = ReadArtFields(Reader->Types, Node, "terrain");
        Reader->Terrains[Reader->TerrainCount++] =
            (terrain){ImportString(Reader->Data, GetText(Node, "name", ""), Node),
                      TiledColorOfNode(GetChild(Node, "color"), Color), GetTiledWeight(Node)};
        SkipChildren(Node, "tile"); // Its icon in Tiled's panel.
    }
    return Reader->TerrainCount - Before;
}

static void AddTerrainSetRow(terrain_reader *Reader, const char *Name, terrain_kind Kind, const node *From) {
    terrain_set *Set = (terrain_set *)AddImportedRow(Reader->Data, Art_Terrains, ++Reader->SetID, From);
    if (Set)
        *Set = (terrain_set){ImportString(Reader->Data, Name, From), Kind,
                             ImportItems(Reader->Data, Reader->Terrains, Reader->TerrainCount, From)};
}

static void AddTerrainSetFields(const terrain_reader *Reader, import_values Fields) {
    import_job *Import = Reader->Types->Import;
    import_art_row Row = {Art_Terrains, Reader->SetID, .Fields = Fields};
    for (u32 Index = 0; Index < Reader->TerrainCount; Index++) {
        if (!Reader->Fields[Index].Count)
            continue;
        if (!Row.Terrains.Count)
            Row.Terrains = (import_values){PushArray(&Import->Arena, import_value, Reader->TerrainCount),
                                           Reader->TerrainCount};
        Row.Terrains.Items[Index].Items = Reader->Fields[Index];
    }
    PushItem(&Import->Tilesets.Items[Reader->Tileset->Index].Rows, Row);
}

// Reads a JSON array, or numbers between commas, of which an empty one is -1.
static b32 ReadTerrainNumbers(node *Node, s32 *Numbers, u32 Count) {
    number_list List = Node->Kind == Node_Text ? (number_list){0} : NumbersOfNode(Node);
    text Rest = TextOf(Node->Kind == Node_Text ? Node->Text : "");
    b32 Ok = Node->Kind == Node_Text || List.Count == Count;
    for (u32 Index = 0; Ok && Index < Count; Index++) {
        text Word = TakeUntil(&Rest, ',');
        Numbers[Index] = -1;
        if (List.Count && (Ok = List.Items[Index] >= -1 && List.Items[Index] <= MOST_TILED_TERRAINS))
            Numbers[Index] = (s32)List.Items[Index];
        else if (Word.Size)
            Ok = ParseIntegerBetween(Word, -1, MOST_TILED_TERRAINS, &Numbers[Index]);
    }
    return (Ok && !Rest.Size) || FailAt(Node, "'%s' must be %u numbers of terrains", Node->Name, Count);
}

static void MarkTiledTile(terrain_reader *Reader, u32 Number, const s32 *Marks, const node *From) {
    u8 Bytes[MARKS_OF_A_TILE], Any = 0;
    for (u32 Index = 0; Index < MARKS_OF_A_TILE; Index++) {
        if (Marks[Index] > (s32)Reader->TerrainCount)
            FailAt(From, "tile %u is marked with a terrain that its set lacks, as that has only %u",
                   Number - 1, Reader->TerrainCount);
        Any |= Bytes[Index] = (u8)Maximum(Marks[Index], 0);
    }
    if (Any && !HasTiledTile(Reader->Tileset, Number)) {
        WarnAt(From, "terrain marks on tiles that the tileset lacks are not imported");
    } else if (Any) {
        PushItem(&Reader->Order, (keyed_value){Number, Reader->Marked.Count});
        PushItem(&Reader->Marked,
                 (tile_terrain){Reader->SetID, ImportItems(Reader->Data, Bytes, MARKS_OF_A_TILE, From)});
    }
}

static void ReadTerrainTypes(terrain_reader *Reader) {
    const node *Root = Reader->Tileset->Root;
    const node *Holder = Root->Kind == Node_Element ? GetChild(Root, "terraintypes") : Root;
    if (!ReadTerrainColors(Reader, Holder, "terrains", "terrain"))
        return;
    AddTerrainSetRow(Reader, "Terrains", Terrain_Corners, Root);
    AddTerrainSetFields(Reader, (import_values){0});
    for (u32 Index = 0; Index < Reader->Tileset->TileCount; Index++) {
        const tiled_tile *Tile = &Reader->Tileset->Tiles[Index];
        node *Node = GetChild(Tile->Node, "terrain");
        s32 At[4] = {0}; // Top left, top right, bottom left and bottom right, each from 0.
        if (Node && ReadTerrainNumbers(Node, At, ArrayCount(At)))
            MarkTiledTile(Reader, Tile->Number,
                          (s32[]){0, At[1] + 1, 0, At[3] + 1, 0, At[2] + 1, 0, At[0] + 1}, Node);
    }
}

// Before Tiled 1.5, XML had a hexadecimal digit for each mark, with the first in the lowest.
static b32 ReadWangID(node *Node, s32 *Marks) {
    text Text = TextOf(Node && Node->Kind == Node_Text ? Node->Text : "");
    u64 Digits = 0;
    if (!StartsWith(Text, Literal("0x")) || !ParseHex(TextFrom(Text, 2), &Digits))
        return Node && ReadTerrainNumbers(Node, Marks, MARKS_OF_A_TILE);
    for (u32 Index = 0; Index < MARKS_OF_A_TILE; Index++)
        Marks[Index] = (s32)(Digits >> 4 * Index & 15);
    return true;
}

static void ReadWangSet(terrain_reader *Reader, const node *Set) {
    static const terrain_kind Kinds[] = {Terrain_Mixed, Terrain_Corners, Terrain_Edges};
    terrain_kind Kind =
        Kinds[ChoiceOfNode(GetChild(Set, "type"), (const char *[]){"mixed", "corner", "edge", NULL})];
    Reader->TerrainCount = 0;
    u32 Corners = ReadTerrainColors(Reader, Set, "cornercolors", "wangcornercolor");
    u32 Edges = ReadTerrainColors(Reader, Set, "edgecolors", "wangedgecolor");
    ReadTerrainColors(Reader, Set, "colors", "wangcolor");
    if (!Corners != !Edges)
        Kind = Corners ? Terrain_Corners : Terrain_Edges;
    AddTerrainSetRow(Reader, GetText(Set, "name", ""), Kind, Set);
    ForEachItem(Tile, Set, "wangtiles", "wangtile") {
        u32 Number = (u32)IntegerOfNode(RequireChild(Tile, "tileid"), 0, INT32_MAX, 0) + 1;
        s32 Marks[MARKS_OF_A_TILE] = {0};
        if (!ReadWangID(RequireChild(Tile, "wangid"), Marks))
            return;
        for (u32 Edge = 0; Edge < MARKS_OF_A_TILE; Edge += 2)
            Marks[Edge] += Marks[Edge] > 0 ? (s32)Corners : 0;
        if (GetBool(Tile, "hflip", false) || GetBool(Tile, "vflip", false) || GetBool(Tile, "dflip", false)) {
            WarnAt(Tile, "terrain marks on flipped tiles are not imported; let the tileset flip its tiles");
            SkipNode(Tile);
        } else {
            MarkTiledTile(Reader, Number, Marks, Tile);
        }
    }
    AddTerrainSetFields(Reader, ReadArtFields(Reader->Types, Set, "terrain set"));
    SkipChildren(Set, "tile");
}

// A tile that is marked twice in one set keeps the later marks.
static void StoreTerrainMarks(terrain_reader *Reader) {
    const node *Root = Reader->Tileset->Root;
    const keyed_array *Order = &Reader->Order;
    array_of(tile_terrain) List = {0};
    SortByKey(&Reader->Order);
    for (u32 Index = 0; Index < Order->Count; Index++) {
        tile_terrain Marked = Reader->Marked.Items[Order->Items[Index].Value];
        List.Count -= List.Count && LastItem(&List)->Set == Marked.Set;
        PushItem(&List, Marked);
        if (Index + 1 < Order->Count && Order->Items[Index + 1].Key == Order->Items[Index].Key)
            continue;
        tile_row *Row = RequireTiledTileRow(Reader->Data, (u32)Order->Items[Index].Key, Root);
        if (Row)
            Row->Terrains = ImportItems(Reader->Data, List.Items, List.Count, Root);
        List.Count = 0;
    }
    FreeItems(&List);
}

void ReadTiledTerrains(tiled_reader *Tiled, const tiled_tileset *Tileset, level *Data) {
    const node *Root = Tileset->Root;
    terrain_reader Reader = {.Types = Tiled->Types, .Tileset = Tileset, .Data = Data};
    ReadTerrainTypes(&Reader);
    ForEachItem(Set, Root->Kind == Node_Element ? GetChild(Root, "wangsets") : Root, "wangsets", "wangset")
        ReadWangSet(&Reader, Set);
    StoreTerrainMarks(&Reader);
    FreeItems(&Reader.Marked);
    FreeItems(&Reader.Order);
}
