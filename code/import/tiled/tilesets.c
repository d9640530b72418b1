// Tiled's tilesets, and the global IDs by which a map names their tiles.
#include "import/tiled/properties.h"

#include "tiles/sheet_cells.h"

#define MAX_TILED_ID (TABULA_MAX_TILE_NUMBER - 1)
#define GLOBAL_ID_MASK 0x0FFFFFFFU // Below the three flips, and the bit that turns a hexagon.
#define ERASE_IT "; erase it in Tiled, which shows it as a red cross"

b32 IsTiledTileset(const node *Root) {
    if (Root->Kind == Node_Element)
        return DoStringsMatch(Root->Name, "tileset");
    return GetChild(Root, "tilewidth") && !GetChild(Root, "layers");
}

// As in Tiled, the image decides. What the file declares counts only without it.
static void CutTiledSheet(tiled_tileset *Tileset, tileset_sheet *Sheet, tiled_image Image) {
    const node *Root = Tileset->Root;
    u64 Columns = CountTilesInLength(Sheet, Image.Size.X, Sheet->TileSize.X);
    u64 Count = Columns * CountTilesInLength(Sheet, Image.Size.Y, Sheet->TileSize.Y);
    u64 SaidColumns = (u64)GetInteger(Root, "columns", 0, TABULA_MAX_TILE_NUMBER, 0);
    u64 SaidCount = (u64)GetInteger(Root, "tilecount", 0, TABULA_MAX_TILE_NUMBER, 0);
    if (!Image.IsLoaded) {
        Columns = SaidColumns ? SaidColumns : Columns;
        Count = Maximum(SaidCount, Count); // Tiled itself writes too low a count while it lacks the image.
    } else if (SaidColumns && SaidColumns != Columns) {
        WarnAt(Root, "the tileset says %u columns, but %s has %u now, so tiles may have moved",
               (u32)SaidColumns, FileNameOf(TextOf(Image.Path)).Data, (u32)Columns);
    }
    if (Maximum(Count, Columns) > TABULA_MAX_TILE_NUMBER) {
        FailAt(Root, "the tileset passes the limit of %u tiles", TABULA_MAX_TILE_NUMBER);
        return;
    }
    Sheet->Columns = (u32)Columns;
    Sheet->Count = (u32)Count;
    Tileset->Count = Count || Image.IsLoaded ? (u32)Count : TABULA_MAX_TILE_NUMBER;
}

static void ReadTiledSheet(tiled_reader *Reader, tiled_tileset *Tileset, level *Data) {
    const node *Root = Tileset->Root;
    tileset_sheet *Sheet = (tileset_sheet *)ChangeImportedRow(Data, Art_Sheet, SINGLE_KEY);
    tiled_image Image = ReadTiledImage(Reader, Root);
    // A collection's tile size is only that of its largest image.
    s64 Least = Image.Path != NULL, Most = Image.Path ? MAX_CELL_PIXELS : MAX_ART_PIXELS;
    s64 Width = IntegerOfNode(RequireChild(Root, "tilewidth"), Least, Most, 1);
    s64 Height = IntegerOfNode(RequireChild(Root, "tileheight"), Least, Most, 1);
    Sheet->TileSize = (pixels){(s32)Clamp(Width, 1, MAX_CELL_PIXELS), (s32)Clamp(Height, 1, MAX_CELL_PIXELS)};
    Sheet->Margin = (u32)GetInteger(Root, "margin", 0, MAX_CELL_PIXELS, 0);
    Sheet->Spacing = (u32)GetInteger(Root, "spacing", 0, MAX_CELL_PIXELS, 0);
    const node *Offset = GetChild(Root, "tileoffset"), *Changes = GetChild(Root, "transformations");
    Sheet->Offset = (pixels){(s32)GetInteger(Offset, "x", -MAX_CELL_PIXELS, MAX_CELL_PIXELS, 0),
                             (s32)GetInteger(Offset, "y", -MAX_CELL_PIXELS, MAX_CELL_PIXELS, 0)};
    Sheet->CanFlipX = GetBool(Changes, "hflip", false);
    Sheet->CanFlipY = GetBool(Changes, "vflip", false);
    Sheet->CanTurn = GetBool(Changes, "rotate", false);
    if (GetBool(Changes, "preferuntransformed", false))
        WarnAt(Changes, "the preference for tiles that are not flipped or turned is not imported");
    Tileset->TileSize = Sheet->TileSize;
    Tileset->Offset = Sheet->Offset;
    Tileset->IsCollection = !Image.Path;
    Tileset->FitsGrid =
        ChoiceOfNode(GetChild(Root, "tilerendersize"), (const char *[]){"tile", "grid", NULL}) == 1;
    Tileset->KeepsAspect = ChoiceOfNode(GetChild(Root, "fillmode"),
                                        (const char *[]){"stretch", "preserve-aspect-fit", NULL}) == 1;
    if (!Image.Path)
        return;
    Sheet->Image = ImportString(Data, Image.Path, Root);
    Sheet->ColorKey = Image.Key;
    CutTiledSheet(Tileset, Sheet, Image);
}

static void ReadTiledTilePicture(tiled_reader *Reader, tiled_tile *Tile, level *Data, tile_row *Row) {
    const node *Node = Tile->Node;
    tiled_image Image = ReadTiledImage(Reader, Node);
    if (!Image.Path)
        return;
    pixel_rect Part = {(s32)GetInteger(Node, "x", 0, MAX_ART_PIXELS, 0),
                       (s32)GetInteger(Node, "y", 0, MAX_ART_PIXELS, 0),
                       (s32)GetInteger(Node, "width", 0, MAX_ART_PIXELS, 0),
                       (s32)GetInteger(Node, "height", 0, MAX_ART_PIXELS, 0)};
    if (!Part.W || !Part.H)
        Part = (pixel_rect){0, 0, Image.Size.X, Image.Size.Y};
    Row->Image = ImportString(Data, Image.Path, Node);
    if (Part.X || Part.Y || Part.W != Image.Size.X || Part.H != Image.Size.Y)
        Row->Part = Part;
    Tile->HasImage = true;
    if (Part.W > 0 && Part.H > 0)
        Tile->Size = (pixels){Part.W, Part.H};
}

// Before Tiled 1.2, JSON had an object with a member for each tile, named by its ID.
static u32 NumberOfTiledTile(const node *Node) {
    s32 ID = 0;
    if (Node->Parent->Kind != Node_Object)
        return (u32)IntegerOfNode(RequireChild(Node, "id"), 0, MAX_TILED_ID, 0) + 1;
    if (!ParseIntegerBetween(TextOf(Node->Name), 0, MAX_TILED_ID, &ID))
        FailAt(Node, "a tile's ID must be a whole number from 0 to %u", MAX_TILED_ID);
    return (u32)ID + 1;
}

static void ReadTiledTiles(tiled_reader *Reader, tiled_tileset *Tileset, level *Data) {
    const node *Root = Tileset->Root, *List = Root->Kind == Node_Object ? GetChild(Root, "tiles") : NULL;
    b32 IsKeyed = List && List->Kind == Node_Object;
    node *First = IsKeyed ? FirstChild(List) : FirstItem(Root, "tiles", "tile");
    Tileset->Tiles = PushArray(&Reader->Import->Arena, tiled_tile, First ? First->Parent->Count : 0);
    const u8 *Defaults = LayoutOf(Data, ArtTable(Data->Schema, Art_Tiles))->Defaults;
    for (node *Node = First; Node && !Reader->Import->Report.HasFailed; Node = NextItem(Node)) {
        tiled_tile Tile = {NumberOfTiledTile(Node), Node, Tileset->TileSize, false};
        tile_row Row = *(const tile_row *)Defaults;
        Node->IsRead = true;
        if (!AddMapped(&Tileset->TileByNumber, Tile.Number, Tileset->TileCount + 1)) {
            FailAt(Node, "the tileset has two tiles with the ID %u", Tile.Number - 1);
            return;
        }
        ReadTiledTilePicture(Reader, &Tile, Data, &Row);
        Row.Weight = GetTiledWeight(Node);
        Tileset->Tiles[Tileset->TileCount++] = Tile;
        b32 NeedsRow = HasTiledTile(Tileset, Tile.Number) && (Tile.HasImage || Row.Weight != 1);
        tile_row *Stored = NeedsRow ? (tile_row *)AddImportedRow(Data, Art_Tiles, Tile.Number, Node) : NULL;
        if (Stored)
            *Stored = Row;
    }
}

static void ReadTiledAnimation(const tiled_tileset *Tileset, const tiled_tile *Tile, level *Data) {
    const node *Node = Tile->Node;
    array_of(tile_frame) Frames = {0};
    if (!HasTiledTile(Tileset, Tile->Number))
        return;
    ForEachItem(Frame, Node->Kind == Node_Element ? GetChild(Node, "animation") : Node, "animation",
                "frame") {
        u32 Number = (u32)IntegerOfNode(RequireChild(Frame, "tileid"), 0, MAX_TILED_ID, 0) + 1;
        if (!HasTiledTile(Tileset, Number))
            FailAt(Frame, "this frame shows tile %u, which the tileset lacks; remove the frame in Tiled",
                   Number - 1);
        PushItem(&Frames, (tile_frame){Number, (u32)GetInteger(Frame, "duration", 0, INT32_MAX, 0)});
    }
    tile_row *Row = Frames.Count ? RequireTiledTileRow(Data, Tile->Number, Node) : NULL;
    if (Row)
        Row->Frames = ImportItems(Data, Frames.Items, Frames.Count, Node);
    FreeItems(&Frames);
}

const tiled_tileset *AddTiledTileset(tiled_reader *Reader, node *Root) {
    import_job *Import = Reader->Import;
    tiled_tileset *Tileset = PushArray(&Import->Arena, tiled_tileset, 1);
    *Tileset = (tiled_tileset){.Root = Root, .Index = Import->Tilesets.Count};
    const char *Name = GetText(Root, "name", "");
    if (!Name[0] || Root->Parent->Kind == Node_File)
        Name = NameOfTiledFile(Import, FileOfNode(Root));
    level *Data = NewLevel(Import->Schema);
    PushItem(&Import->Tilesets, (import_tileset){.Name = Name, .Data = Data, .From = Root});
    PushItem(&Reader->Tilesets, Tileset);
    AddMapped(&Reader->TilesetByRoot, (uintptr_t)Root, Reader->Tilesets.Count);

    ReadTiledSheet(Reader, Tileset, Data);
    ReadTiledTiles(Reader, Tileset, Data);
    for (u32 Index = 0; Index < Tileset->TileCount; Index++)
        ReadTiledAnimation(Tileset, &Tileset->Tiles[Index], Data);
    ReadTiledTerrains(Reader, Tileset, Data);
    import_art_row Sheet = {Art_Sheet, SINGLE_KEY, .Fields = ReadArtFields(Reader->Types, Root, "tileset")};
    PushItem(&Import->Tilesets.Items[Tileset->Index].Rows, Sheet);
    SkipChildren(Root, "type version tiledversion editorsettings backgroundcolor grid columns tilecount "
                       "firstgid");
    return Import->Report.HasFailed ? NULL : Tileset;
}

const tiled_tileset *ReadTiledTileset(tiled_reader *Reader, node *Node) {
    const char *Source = GetText(Node, "source", "");
    if (DoStringsMatch(Source, ":/automap-tiles.tsx"))
        FailAt(Node,
               "this map has Tiled's own automapping tiles, so it holds rules, which are not converted");
    node *Root = Source[0] ? OpenTree(&Reader->Import->Files, ResolveSourcePath(Node, Source), Node) : Node;
    if (Root && Root != Node && GetText(Root, "source", "")[0])
        FailAt(Node, "%s must hold a tileset, but it refers to a file in its turn", Source);
    else if (Root && Source[0] && (Root == Node || !IsTiledTileset(Root)))
        FailAt(Node, "%s is not a tileset%s", Source,
               FileOfNode(Root) == FileOfNode(Node) ? ": the file refers to itself" : "");
    if (!Root || Reader->Import->Report.HasFailed)
        return NULL;
    if (Source[0])
        SkipChildren(Node, "name tilewidth tileheight tilecount columns"); // Some tools repeat these.
    u32 Known = GetMapped(&Reader->TilesetByRoot, (uintptr_t)Root);
    return Known ? Reader->Tilesets.Items[Known - 1] : AddTiledTileset(Reader, Root);
}

tileset_ranges ReadTilesetRanges(tiled_reader *Reader, const node *MapOrTemplate) {
    keyed_array Order = {0};
    // A JSON template has one "tileset" in place of a list.
    node *Only = MapOrTemplate->Kind == Node_Object ? GetChild(MapOrTemplate, "tileset") : NULL;
    for (node *Item = Only ? Only : FirstItem(MapOrTemplate, "tilesets", "tileset"); Item;
         Item = Only ? NULL : NextItem(Item)) {
        u64 FirstID = (u64)IntegerOfNode(RequireChild(Item, "firstgid"), 1, GLOBAL_ID_MASK, 1);
        if (Order.Count == TABULA_MAX_TILESETS)
            FailAt(Item, "the map passes the limit of %u tilesets", TABULA_MAX_TILESETS);
        const tiled_tileset *Tileset = ReadTiledTileset(Reader, Item);
        if (!Tileset)
            break;
        PushItem(&Order, (keyed_value){FirstID, Tileset->Index});
    }
    SortByKey(&Order);
    u32 Count = Order.Count;
    tileset_range *Items = PushArray(&Reader->Import->Arena, tileset_range, Count);
    for (u32 Index = 0; Index < Count; Index++)
        Items[Index] =
            (tileset_range){(u32)Order.Items[Index].Key, Reader->Tilesets.Items[Order.Items[Index].Value]};
    FreeItems(&Order);
    return (tileset_ranges){Items, Count};
}

found_tile LookUpTiledTile(tileset_ranges Ranges, u32 GlobalID, problem *Problem) {
    u32 ID = GlobalID & GLOBAL_ID_MASK, After = 0;
    for (u32 End = Ranges.Count; After < End;) {
        u32 Middle = (After + End) / 2;
        if (Ranges.Items[Middle].FirstID <= ID)
            After = Middle + 1;
        else
            End = Middle;
    }
    Problem->Text[0] = 0;
    if (ID && !After)
        SetProblem(Problem, "tile %u is in no tileset", ID);
    if (!After)
        return (found_tile){0};
    tileset_range Range = Ranges.Items[After - 1];
    const tiled_tileset *Tileset = Range.Tileset;
    u32 Number = ID - Range.FirstID + 1;
    const tiled_tile *Tile = FindDescribedTile(Tileset, Number);
    if (HasTiledTile(Tileset, Number))
        return (found_tile){Tileset, Number, GlobalID & TABULA_TILE_FLIPS, Tile ? Tile->Node : NULL,
                            Tile ? Tile->Size : Tileset->TileSize};
    text Name = TextOf(GetText(Tileset->Root, "name", ""));
    if (Tileset->IsCollection)
        SetProblem(Problem,
                   "tile %u is not in the tileset '%.*s', which has no image with the ID %u" ERASE_IT, ID,
                   Quoted(Name), Number - 1);
    else
        SetProblem(Problem,
                   "tile %u is past the end of the tileset '%.*s', which has %u tile%s from %u" ERASE_IT
                   ", or restore the image if that has shrunk",
                   ID, Quoted(Name), Tileset->Count, Plural(Tileset->Count), Range.FirstID);
    return (found_tile){0};
}

found_tile FindTiledTile(tileset_ranges Ranges, u32 GlobalID, const node *From) {
    problem Problem;
    found_tile Tile = LookUpTiledTile(Ranges, GlobalID, &Problem);
    if (Problem.Text[0])
        FailAt(From, "%s", Problem.Text);
    return Tile;
}

tabula_tile TileInMap(const tiled_map *Map, found_tile Tile) {
    u32 Link = Tile.Tileset ? LinkImportedTileset(Map->Reader->Import, Map->Level, Tile.Tileset->Index) : 0;
    return Link ? TABULA_TILE(Link, Tile.Number) | Tile.Flips : 0;
}

void FreeTiledTilesets(tiled_reader *Reader) {
    ForEach(tiled_tileset *, Tileset, &Reader->Tilesets)
        FreeMap(&(*Tileset)->TileByNumber);
    FreeItems(&Reader->Tilesets);
    FreeMap(&Reader->TilesetByRoot);
    FreeMap(&Reader->ScaledByKey);
}
