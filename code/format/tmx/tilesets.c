// Writes the map's tilesets, with their tiles' pictures, data, animations and terrains.
#include "format/tmx/tmx.h"

#include "level/item_columns.h"
#include "meta/tokens.h"

#define MAX_TMX_TERRAINS 254 // In one set.
#define TMX_TERRAIN_MARKS 8

static void AddTmxAnimation(tmx_writer *Writer, const tmx_tileset *In, u32 Number) {
    const tileset *Tileset = TilesetOf(Writer->Level, In->Number);
    const level *Data = Tileset->Data;
    list_handle Frames = RowOfTile(Tileset, Number)->Frames;
    if (!Frames.Count)
        return;
    BeginTmxTag(Writer, "animation");
    for (u32 Index = 0, ID; Index < Frames.Count; Index++) {
        tile_frame Frame = ListIn(Data, tile_frame, Frames)[Index];
        if (!FindTmxTileID(Writer, In, Frame.Tile, &ID))
            continue;
        pixel_rect Own = PictureOfTmxTile(Writer, TABULA_TILE(In->Number, Number)).Part;
        pixel_rect Shown = PictureOfTmxTile(Writer, TABULA_TILE(In->Number, Frame.Tile)).Part;
        if (Own.W != Shown.W || Own.H != Shown.H)
            WarnOfTmx(Writer, "Tiled stretches the frames of tile %u of %.*s to that tile's own size", Number,
                      Spread(NameOfTileset(Tileset)));
        BeginTmxTag(Writer, "frame");
        AddTmxInteger(Writer, "tileid", ID);
        AddTmxInteger(Writer, "duration", Minimum(Frame.Milliseconds, INT32_MAX));
        EndTmxTag(Writer, "frame");
    }
    EndTmxTag(Writer, "animation");
}

static void AddTmxTilePicture(tmx_writer *Writer, const tmx_tileset *In, u32 Number) {
    tmx_picture Picture = PictureOfTmxTile(Writer, TABULA_TILE(In->Number, Number));
    const pixel_rect Part = Picture.Part;
    color Key = SheetOf(TilesetOf(Writer->Level, In->Number))->ColorKey;
    text File = StringIn(Picture.Owner, Picture.File), Path = Literal("");
    pixels Size = {Part.W, Part.H};
    // Tiled cuts a tile from part of an image only since 1.9, and gives a collection no colour key.
    if (Key.A || !IsWholeTmxImage(&Picture))
        Path = SaveTmxPicture(Writer, &Picture, Size, (rect){0, 0, (r32)Part.W, (r32)Part.H});
    if (!Path.Size && Key.A)
        WarnOfTmx(Writer, "the colour key of %.*s is left out", Spread(File));
    if (!Path.Size && !IsWholeTmxImage(&Picture)) {
        WarnOfTmx(Writer, "tiles that are a part of %.*s need Tiled 1.9 or later", Spread(File));
        AppendFormat(Writer->Out, " x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\"", Part.X, Part.Y, Part.W,
                     Part.H);
        Size = (pixels){Picture.Image->Width, Picture.Image->Height};
    }
    AddTmxImage(Writer, Path.Size ? Path : TmxPathOf(Writer, BufferText(&Picture.Owner->Folder), File), Size,
                (color){0});
}

typedef struct {
    text Class, Collision;
    text_array Excluded;
} tmx_tile_fields;

// The class is the one that an import gave the tile, or else its name.
static tmx_tile_fields ReadTmxTileFields(tmx_writer *Writer, tmx_row Data, const tile_row *Row) {
    tmx_tile_fields Fields = {.Class = StringIn(Data.Level, Row->Name)};
    if (!FindRow(Data.Level, Data.Table, Data.Key))
        return Fields;
    tmx_field Class = FindTmxField(Data.Level, Data.Table, Literal(""), "Class");
    text Name = UnquoteForTmx(Writer, ReadTmxField(Writer, Data, Class));
    b32 IsNone = !Name.Size || TextsMatch(Name, Literal("None"));
    if (!Fields.Class.Size || IsNone || NamesMatch(Name, Fields.Class))
        ExcludeTmxField(&Fields.Excluded, Class);
    Fields.Class = Fields.Class.Size || IsNone ? Fields.Class : Name;
    tmx_field Collision = FindTmxField(Data.Level, Data.Table, Literal(""), "Collision");
    text Shapes = ReadTmxField(Writer, Data, Collision);
    if (AreTmxCollisionShapes(Writer, Shapes)) {
        Fields.Collision = Shapes;
        ExcludeTmxField(&Fields.Excluded, Collision);
    }
    return Fields;
}

static void AddTmxTile(tmx_writer *Writer, const tmx_tileset *In, keyed_value Tile) {
    const tileset *Tileset = TilesetOf(Writer->Level, In->Number);
    const level *Level = Tileset->Data;
    u32 Number = Tile.Value & TMX_ONLY_A_FRAME ? 0 : Tile.Value; // No row has the number 0.
    const tile_row *Row = RowOfTile(Tileset, Number);
    tmx_row Own = {Level, ArtTable(Level->Schema, Art_Tiles), .Key = Number};
    tmx_row Data = {Level, ArtTable(Level->Schema, Art_TileData), .Key = Number};
    b32 HasData = FindRow(Level, Data.Table, Number) != NULL;
    if (In->IsSheet && !HasData && !Row->Name.Count && Row->Weight == 1 && !Row->Frames.Count &&
        !GetMapped(&Level->Tables[Own.Table].LastKeptValue, Number))
        return;
    ResetArena(&Writer->Texts);
    tmx_tile_fields Fields = ReadTmxTileFields(Writer, Data, Row);
    Data.Excluded = &Fields.Excluded;
    BeginTmxTag(Writer, "tile");
    AddTmxInteger(Writer, "id", (s64)Tile.Key);
    if (Fields.Class.Size)
        AddTmxText(Writer, "type", Fields.Class);
    AddTmxNumber(Writer, "probability", Row->Weight, 1);
    if (!In->IsSheet)
        AddTmxTilePicture(Writer, In, (u32)Tile.Key + 1);
    if (HasData)
        AddTmxMembers(Writer, Data);
    AddTmxUnknownData(Writer, Own);
    EndTmxProperties(Writer);
    AddTmxCollisionShapes(Writer, Fields.Collision);
    AddTmxAnimation(Writer, In, Number);
    EndTmxTag(Writer, "tile");
    FreeItems(&Fields.Excluded);
}

static void AddTmxTerrainTile(tmx_writer *Writer, const level *Data, u64 ID, list_handle Marks, u32 Count) {
    BeginTmxTag(Writer, "wangtile");
    AppendFormat(Writer->Out, " tileid=\"%u\" wangid=\"", (u32)ID);
    for (u32 Index = 0; Index < TMX_TERRAIN_MARKS; Index++) {
        u32 Mark = Index < Marks.Count ? ListIn(Data, u8, Marks)[Index] : 0;
        AppendUnsigned(Writer->Out, Mark <= Count ? Mark : 0);
        AppendByte(Writer->Out, Index + 1 < TMX_TERRAIN_MARKS ? ',' : '"');
    }
    EndTmxTag(Writer, "wangtile");
}

// Writes what a terrain has in an item column of its set: either its class, or else a property.
static void AddTmxTerrainData(tmx_writer *Writer, text Column, u32 Terrain, b32 WantsClass) {
    text_array Tokens = {0};
    SplitStructTokens(Column, &Tokens, &(problem){0});
    token_run Items = {Tokens.Items, Tokens.Count}, Members, Value;
    text Name;
    for (u32 Index = 0; Index <= Terrain && TakeStructItem(&Items, &Members); Index++) {
        if (Index < Terrain || !TakeStructMember(&Members, &Name, &Value))
            continue;
        b32 IsClass = NamesMatch(Name, Literal("Class")) && IsQuoted(TextOfRun(Value));
        if (IsClass && WantsClass)
            AddTmxText(Writer, "class", UnquoteForTmx(Writer, TextOfRun(Value)));
        if (!IsClass && !WantsClass)
            AddTmxUnknownValue(Writer, Literal(""), Name, TextOfRun(Value));
    }
    FreeItems(&Tokens);
}

// Writes the set's class and properties, and lists the values of the columns that are about its terrains.
static void AddTmxTerrainSetData(tmx_writer *Writer, tmx_row Set, text_array *OfTerrains) {
    text_array Excluded = {0};
    keyed_array Columns = {0};
    text Class = AddTmxClass(Writer, Set);
    PushItem(&Excluded, Class);
    ListKeptColumns(Set.Level, Set.Table, Set.Key, &Columns);
    ForEach(const keyed_value, Place, &Columns) {
        const kept_column *Column = &Set.Level->Tables[Set.Table].Kept.Items[Place->Key];
        if (FindItemOwner(LayoutOf(Set.Level, Set.Table), Column->Name, &(text){0})) {
            PushItem(&Excluded, Column->Name);
            PushItem(OfTerrains, GetKeptValue(Set.Level, Column, Set.Key));
        }
    }
    Set.Excluded = &Excluded;
    AddTmxUnknownData(Writer, Set);
    EndTmxProperties(Writer);
    FreeItems(&Columns);
    FreeItems(&Excluded);
}

// Returns how many terrains it has written.
static u32 BeginTmxTerrainSet(tmx_writer *Writer, const tileset *Tileset, u32 ID) {
    const level *Data = Tileset->Data;
    const terrain_set *Set = (const terrain_set *)FindArtRow(Data, Art_Terrains, ID);
    u32 Count = Minimum(Set->Terrains.Count, MAX_TMX_TERRAINS);
    if (Count < Set->Terrains.Count)
        WarnOfTmx(Writer, "%s: a set keeps only its first %u terrains", Tileset->Path, Count);
    BeginTmxTag(Writer, "wangset");
    AddTmxText(Writer, "name", StringIn(Data, Set->Name));
    AppendFormat(Writer->Out, " type=\"%s\" tile=\"-1\"",
                 Set->Kind == Terrain_Corners ? "corner"
                 : Set->Kind == Terrain_Edges ? "edge"
                                              : "mixed");
    text_array Columns = {0};
    AddTmxTerrainSetData(Writer, (tmx_row){Data, ArtTable(Data->Schema, Art_Terrains), .Key = ID}, &Columns);
    for (u32 Index = 0; Index < Count; Index++) {
        terrain Terrain = ListIn(Data, terrain, Set->Terrains)[Index];
        BeginTmxTag(Writer, "wangcolor");
        AddTmxText(Writer, "name", StringIn(Data, Terrain.Name));
        AddTmxColor(Writer, "color", (color){Terrain.Color.R, Terrain.Color.G, Terrain.Color.B, 0xFF});
        AddTmxInteger(Writer, "tile", -1);
        AddTmxNumber(Writer, "probability", Terrain.Weight, NAN);
        ForEach(const text, Column, &Columns)
            AddTmxTerrainData(Writer, *Column, Index, true);
        ForEach(const text, Column, &Columns)
            AddTmxTerrainData(Writer, *Column, Index, false);
        EndTmxProperties(Writer);
        EndTmxTag(Writer, "wangcolor");
    }
    FreeItems(&Columns);
    return Count;
}

static void AddTmxTerrains(tmx_writer *Writer, const tileset *Tileset, const keyed_array *Tiles) {
    const row_store *Sets = &Tileset->Data->Tables[ArtTable(Tileset->Data->Schema, Art_Terrains)].Rows;
    if (!Sets->Keys.Count)
        return;
    const level *Data = Tileset->Data;
    array_of(list_handle) Marks = {0};
    keyed_array Order = {0}; // A Key is the IDs of a set and of a tile, and a Value is an index in Marks.
    ForEach(const keyed_value, Tile, Tiles) {
        list_handle List = RowOfTile(Tileset, Tile->Value & ~TMX_ONLY_A_FRAME)->Terrains;
        for (u32 Index = 0; Index < List.Count; Index++) {
            tile_terrain Marked = ListIn(Data, tile_terrain, List)[Index];
            PushItem(&Order, (keyed_value){(u64)Marked.Set << 32 | Tile->Key, Marks.Count});
            PushItem(&Marks, Marked.Marks);
        }
    }
    SortByKey(&Order);
    BeginTmxTag(Writer, "wangsets");
    u32 Next = 0;
    for (row_walk Walk = BeginWalk(Sets); NextRowOrEnd(&Walk);) {
        u32 Count = BeginTmxTerrainSet(Writer, Tileset, (u32)Walk.Key);
        for (; Next < Order.Count && Order.Items[Next].Key >> 32 <= Walk.Key; Next++)
            if (Order.Items[Next].Key >> 32 == Walk.Key)
                AddTmxTerrainTile(Writer, Data, (u32)Order.Items[Next].Key,
                                  Marks.Items[Order.Items[Next].Value], Count);
        EndTmxTag(Writer, "wangset");
    }
    FreeItems(&Marks);
    FreeItems(&Order);
    EndTmxTag(Writer, "wangsets");
}

static void BeginTmxTileset(tmx_writer *Writer, const tmx_tileset *Part, const tileset *Tileset) {
    const tileset_sheet *Sheet = SheetOf(Tileset);
    tmx_sheet Cut = MeasureTmxSheet(Writer, Part->Number);
    SetBuffer(&Writer->Value, NameOfTileset(Tileset));
    AppendText(&Writer->Value, TextOf(Cut.Count && !Part->IsSheet ? " pictures" : ""));
    if (Part->Shift.X || Part->Shift.Y)
        AppendFormat(&Writer->Value, " %+d %+d", Part->Shift.X, Part->Shift.Y);
    pixels Size = Part->IsSheet || !Part->Tiles.Count ? Sheet->TileSize : (pixels){0, 0};
    for (map_walk Walk = {.Map = &Part->Tiles}; !Part->IsSheet && NextKey(&Walk);) {
        pixel_rect Own = PictureOfTmxTile(Writer, TABULA_TILE(Part->Number, Walk.Key + 1)).Part;
        Size = (pixels){Maximum(Size.X, Own.W), Maximum(Size.Y, Own.H)};
    }
    BeginTmxTag(Writer, "tileset");
    AddTmxInteger(Writer, "firstgid", Part->FirstGid);
    AddTmxText(Writer, "name", BufferText(&Writer->Value));
    AddTmxInteger(Writer, "tilewidth", Size.X);
    AddTmxInteger(Writer, "tileheight", Size.Y);
    AddTmxNumber(Writer, "spacing", Part->IsSheet ? Sheet->Spacing : 0, 0);
    AddTmxNumber(Writer, "margin", Part->IsSheet ? Sheet->Margin : 0, 0);
    AddTmxInteger(Writer, "tilecount", Part->IsSheet ? Cut.Count : Part->Tiles.Count);
    AddTmxInteger(Writer, "columns", Part->IsSheet ? Cut.Columns : 0);
}

void AddTmxTileset(tmx_writer *Writer, const tmx_tileset *Part) {
    const tileset *Tileset = TilesetOf(Writer->Level, Part->Number);
    const level *Data = Tileset->Data;
    const tileset_sheet *Sheet = SheetOf(Tileset);
    BeginTmxTileset(Writer, Part, Tileset);
    tmx_row Own = {Data, ArtTable(Data->Schema, Art_Sheet), .Key = SINGLE_KEY};
    text Class = AddTmxClass(Writer, Own);
    Own.Excluded = &(text_array){.Items = &Class, .Count = 1};
    s64 X = (s64)Sheet->Offset.X + Part->Shift.X, Y = (s64)Sheet->Offset.Y + Part->Shift.Y;
    if (X || Y) {
        BeginTmxTag(Writer, "tileoffset");
        AddTmxInteger(Writer, "x", X);
        AddTmxInteger(Writer, "y", Y);
        EndTmxTag(Writer, "tileoffset");
    }
    if (Sheet->CanFlipX || Sheet->CanFlipY || Sheet->CanTurn) {
        BeginTmxTag(Writer, "transformations");
        AppendFormat(Writer->Out, " hflip=\"%d\" vflip=\"%d\" rotate=\"%d\" preferuntransformed=\"0\"",
                     Sheet->CanFlipX, Sheet->CanFlipY, Sheet->CanTurn);
        EndTmxTag(Writer, "transformations");
    }
    AddTmxUnknownData(Writer, Own);
    EndTmxProperties(Writer);
    if (Part->IsSheet)
        AddTmxImage(Writer, TmxPathOf(Writer, BufferText(&Data->Folder), StringIn(Data, Sheet->Image)),
                    MeasureTmxSheet(Writer, Part->Number).Size, Sheet->ColorKey);
    keyed_array Tiles = ListMapInOrder(&Part->Tiles);
    ForEach(const keyed_value, Tile, &Tiles)
        AddTmxTile(Writer, Part, *Tile);
    if (!Part->Shift.X && !Part->Shift.Y)
        AddTmxTerrains(Writer, Tileset, &Tiles);
    FreeItems(&Tiles);
    EndTmxTag(Writer, "tileset");
    if (CountRows(Data, ArtTable(Data->Schema, Art_Rules)))
        WarnOfTmx(Writer,
                  "the rules of the tileset %.*s are left out; rule layers hold the tiles that they made",
                  Spread(NameOfTileset(Tileset)));
}
