// Reads LDtk's tilesets, with their tiles' tags and custom data.
#include "import/ldtk/art_parts.h"

#include "tiles/sheet_cells.h"
#include "tiles/tileset.h"

const node *FindLdtkDefinition(const node *Defs, const char *List, s64 Uid) {
    ForEachItem(Item, Defs, List, NULL)
        if (GetInteger(Item, "uid", 0, MAX_LDTK_UID, -1) == Uid)
            return Item;
    return NULL;
}

static ldtk_tileset *LdtkTilesetWithUid(const ldtk_art *Art, const node *From, s64 Uid) {
    u32 Number = GetMapped(&Art->TilesetByUid, (u64)Uid);
    if (!Number)
        FailAt(From, "there is no tileset with the uid %lld", (long long)Uid);
    return Number ? Art->Tilesets.Items[Number - 1] : NULL;
}

ldtk_tileset *FindLdtkTileset(const ldtk_art *Art, node *Uid) {
    return Uid ? LdtkTilesetWithUid(Art, Uid, IntegerOfNode(Uid, 0, MAX_LDTK_UID, 0)) : NULL;
}

u32 LinkLdtkTileset(ldtk_art *Art, import_level *Level, ldtk_tileset *Tileset) {
    if (Tileset->LacksIcons && !Tileset->IsLinked)
        WarnAt(Tileset->From, "LDtk's own icons are not in the project: save them as %s.png, beside it",
               Tileset->Name);
    Tileset->IsLinked = true;
    return LinkImportedTileset(Art->Import, Level, Tileset->Index);
}

u32 NumberOfLdtkTile(const ldtk_tileset *Tileset, const node *From, r64 ID) {
    if (ID >= 0 && ID < Tileset->Sheet.Count && ID == floor(ID))
        return (u32)ID + 1;
    FailAt(From, "the tileset %.*s has no tile %.15g: its %u tiles count from 0",
           Quoted(TextOf(Tileset->Name)), ID, Tileset->Sheet.Count);
    return 0;
}

// As in LDtk, a last tile counts even if the image ends inside it.
static u32 CountLdtkTiles(const node *Node, const tileset_sheet *Sheet, const char *Pixels,
                          const char *Cells) {
    s64 Step = (s64)Sheet->TileSize.X + Sheet->Spacing;
    s64 Length = IntegerOfNode(RequireChild(Node, Pixels), 0, MAX_ART_PIXELS, 0) - 2 * (s64)Sheet->Margin;
    s64 Count = (Maximum(Length, 0) + Step - 1) / Step;
    s64 Stated = GetInteger(Node, Cells, INT32_MIN, INT32_MAX, Count);
    if (Count && Stated != Count && GetChild(Node, "relPath"))
        FailAt(GetChild(Node, Cells), "'%s' is %lld, but '%s' leaves room for %lld tiles", Cells,
               (long long)Stated, Pixels, (long long)Count);
    return (u32)Count;
}

static void ReadLdtkSheet(ldtk_art *Art, ldtk_tileset *Tileset) {
    const node *Node = Tileset->From;
    tileset_sheet *Sheet = &Tileset->Sheet;
    s32 Size = (s32)IntegerOfNode(RequireChild(Node, "tileGridSize"), 1, MAX_CELL_PIXELS, 1);
    Sheet->TileSize = (pixels){Size, Size};
    Sheet->Margin = (u32)GetInteger(Node, "padding", 0, MAX_CELL_PIXELS, 0);
    Sheet->Spacing = (u32)GetInteger(Node, "spacing", 0, MAX_CELL_PIXELS, 0);
    u32 Columns = CountLdtkTiles(Node, Sheet, "pxWid", "__cWid");
    u64 Count = (u64)Columns * CountLdtkTiles(Node, Sheet, "pxHei", "__cHei");
    const char *File = GetName(Node, "relPath", "");
    b32 IsBuiltIn = GetChild(Node, "embedAtlas") != NULL;
    if (Count > TABULA_MAX_TILE_NUMBER)
        FailAt(Node, "it has %.0f tiles, and the limit is %u", (r64)Count, TABULA_MAX_TILE_NUMBER);
    if (HasLdtkArtFailed(Art) || !Count || !(File[0] || IsBuiltIn))
        return;
    const char *Path = IsBuiltIn
                           ? ResolveSourcePath(Node, PushFormat(&Art->Import->Arena, "%s.png", Tileset->Name))
                           : FindImportedImage(Art->Import, GetChild(Node, "relPath"), File);
    Sheet->Image = ImportString(Tileset->Data, Path, Node);
    Tileset->LacksIcons = IsBuiltIn && !IsRegularFile(Path);
    Sheet->Columns = Columns;
    Tileset->LastTile = Sheet->Count = (u32)Count;
}

// If the image ends inside the last tile, its Part says so, and `check` does not take that for a fault.
static void CutLastLdtkTile(const ldtk_tileset *Tileset) {
    tile_source Last;
    if (!FindTileSource(&(tileset){.Data = Tileset->Data}, Tileset->Sheet.Count, &Last))
        return;
    s64 Width = GetInteger(Tileset->From, "pxWid", 0, MAX_ART_PIXELS, 0) - Last.Part.X;
    s64 Height = GetInteger(Tileset->From, "pxHei", 0, MAX_ART_PIXELS, 0) - Last.Part.Y;
    tile_row *Row =
        Width >= Last.Part.W && Height >= Last.Part.H
            ? NULL
            : (tile_row *)AddImportedRow(Tileset->Data, Art_Tiles, Tileset->Sheet.Count, Tileset->From);
    if (Row)
        Row->Part = (pixel_rect){Last.Part.X, Last.Part.Y, (s32)Minimum(Width, Last.Part.W),
                                 (s32)Minimum(Height, Last.Part.H)};
}

// LDtk keeps a digit for each tile, which is 1 if it is opaque. Without those, the image tells.
static void ReadLdtkOpaqueTiles(ldtk_tileset *Tileset, tileset_sheet *Sheet) {
    const node *From = Tileset->From;
    text Digits = TextOf(GetText(GetChild(From, "cachedPixelData"), "opaqueTiles", ""));
    const art_image *Image =
        Sheet->Count ? LoadImportedImage(StringIn(Tileset->Data, Sheet->Image).Data, From) : NULL;
    size_t Known = Digits.Size || !Image ? Digits.Size : (size_t)Image->Width * (size_t)Image->Height;
    u32 Count = (u32)Minimum(Known, Sheet->Count);
    array_of(pixels) Runs = {0};
    tile_source Source;
    for (u32 Number = 1; Number <= Count; Number++) {
        b32 IsOpaque = Digits.Size ? Digits.Data[Number - 1] == '1'
                                   : FindTileSource(&(tileset){.Data = Tileset->Data}, Number, &Source) &&
                                         IsPartOpaque(Image, Source.Part);
        if (IsOpaque && (!Runs.Count || LastItem(&Runs)->Y != (s32)Number - 1))
            PushItem(&Runs, (pixels){(s32)Number, 0});
        if (IsOpaque)
            LastItem(&Runs)->Y = (s32)Number;
    }
    Sheet->Opaque = ImportItems(Tileset->Data, Runs.Items, Runs.Count, From);
    FreeItems(&Runs);
}

// Each tile has four digits: alpha, red, green and blue.
static void ReadLdtkTileColors(ldtk_art *Art, const ldtk_tileset *Tileset, import_tileset *Imported) {
    text Digits = TextOf(GetText(GetChild(Tileset->From, "cachedPixelData"), "averageColors", ""));
    if (!Digits.Size || Digits.Size != 4 * (size_t)Tileset->Sheet.Count)
        return;
    color *Colors = PushArray(&Art->Import->Arena, color, Tileset->Sheet.Count);
    u64 Bits;
    for (size_t Index = 0; Index < Tileset->Sheet.Count; Index++)
        if (ParseHex((text){Digits.Data + 4 * Index, 4}, &Bits))
            Colors[Index] = (color){(u8)((Bits >> 8 & 15) * 17), (u8)((Bits >> 4 & 15) * 17),
                                    (u8)((Bits & 15) * 17), (u8)((Bits >> 12) * 17)};
    Imported->TileColors = Colors;
}

// The tags and custom data of a tileset. In ByTile, a Key is a tile's number and a Value an index in Values.
typedef struct {
    keyed_array ByTile;
    array_of(import_value) Values;
} ldtk_tile_notes;

// LDtk keeps the data of tiles that an image has lost, so those are no error.
static void AddLdtkTileNote(ldtk_tile_notes *Notes, const ldtk_tileset *Tileset, r64 ID) {
    const node *From = LastItem(&Notes->Values)->From;
    if (ID < Tileset->Sheet.Count)
        PushItem(&Notes->ByTile, (keyed_value){NumberOfLdtkTile(Tileset, From, ID), Notes->Values.Count - 1});
    else
        WarnAt(From, "tags and custom data of tiles that %s no longer has are not imported", Tileset->Name);
}

static void ListLdtkTileNotes(const ldtk_tileset *Tileset, const char *Enum, ldtk_tile_notes *Notes) {
    ForEachItem(Tag, Tileset->From, "enumTags", NULL) {
        number_list IDs = NumbersOfNode(GetChild(Tag, "tileIds"));
        PushItem(&Notes->Values, (import_value){.Type = {Import_Enum, .TypeName = Enum},
                                                .From = Tag,
                                                .Text = TextOfNode(RequireChild(Tag, "enumValueId"), "")});
        if (IDs.Count && !Enum)
            WarnAt(Tag, "the tags of %s are not imported, as their enum is missing", Tileset->Name);
        for (u32 Index = 0; Enum && Index < IDs.Count; Index++)
            AddLdtkTileNote(Notes, Tileset, IDs.Items[Index]);
    }
    ForEachItem(Data, Tileset->From, "customData", NULL) {
        PushItem(&Notes->Values,
                 (import_value){
                     "CustomData", {.Kind = Import_Text}, .From = Data, .Text = GetText(Data, "data", "")});
        AddLdtkTileNote(Notes, Tileset, (r64)IntegerOfNode(RequireChild(Data, "tileId"), 0, INT32_MAX, 0));
    }
    SortByKey(&Notes->ByTile);
}

// A tile's tags are one list, which is named after their enum.
static void ReadLdtkTileData(ldtk_art *Art, const node *Defs, const ldtk_tileset *Tileset,
                             import_objects *Out) {
    s64 Uid = GetInteger(Tileset->From, "tagsSourceEnumUid", 0, MAX_LDTK_UID, -1);
    const node *Enum = Uid < 0 ? NULL : FindLdtkDefinition(Defs, "enums", Uid);
    Enum = Enum || Uid < 0 ? Enum : FindLdtkDefinition(Defs, "externalEnums", Uid);
    const char *Name = GetText(Enum, "identifier", NULL);
    const char *Field = Name && DoStringsMatch(Name, "CustomData") ? "Tags" : Name;
    ldtk_tile_notes Notes = {0};
    ListLdtkTileNotes(Tileset, Name, &Notes);
    import_value *Tags = PushArray(&Art->Import->Arena, import_value, Notes.ByTile.Count);
    for (u32 At = 0; At < Notes.ByTile.Count;) {
        import_object Tile = {(u32)Notes.ByTile.Items[At].Key, .From = Tileset->From};
        import_value *Fields = Tile.Fields.Items = PushArray(&Art->Import->Arena, import_value, 2);
        import_values Own = {Tags + At, 0};
        const import_value *Custom = NULL;
        for (; At < Notes.ByTile.Count && Notes.ByTile.Items[At].Key == Tile.ID; At++) {
            const import_value *Value = &Notes.Values.Items[Notes.ByTile.Items[At].Value];
            if (Value->Name)
                Custom = Value;
            else
                Own.Items[Own.Count++] = *Value;
        }
        if (Own.Count)
            Fields[Tile.Fields.Count++] =
                (import_value){Field, {Import_Enum, true, Name}, .From = Own.Items->From, .Items = Own};
        if (Custom)
            Fields[Tile.Fields.Count++] = *Custom;
        PushItem(Out, Tile);
    }
    FreeItems(&Notes.ByTile);
    FreeItems(&Notes.Values);
}

void ReadLdtkTileset(ldtk_art *Art, const node *Defs, const node *Node) {
    import_job *Import = Art->Import;
    s64 Uid = IntegerOfNode(RequireChild(Node, "uid"), 0, MAX_LDTK_UID, 0);
    if (Art->Tilesets.Count >= TABULA_MAX_TILESETS)
        FailAt(Node, "the project passes the limit of %u tilesets", TABULA_MAX_TILESETS);
    else if (!AddMapped(&Art->TilesetByUid, (u64)Uid, Art->Tilesets.Count + 1))
        FailAt(Node, "another tileset has the uid %lld too", (long long)Uid);
    ldtk_tileset *Tileset = PushArray(&Import->Arena, ldtk_tileset, 1);
    *Tileset = (ldtk_tileset){Import->Tilesets.Count, GetName(Node, "identifier", "Tileset"),
                              NewLevel(Import->Schema), .From = Node};
    PushItem(&Art->Tilesets, Tileset);
    PushItem(&Import->Tilesets, (import_tileset){Tileset->Name, Tileset->Data, .From = Node});
    ReadLdtkSheet(Art, Tileset);
    tileset_sheet *Sheet = (tileset_sheet *)ChangeImportedRow(Tileset->Data, Art_Sheet, SINGLE_KEY);
    *Sheet = Tileset->Sheet;
    ReadLdtkOpaqueTiles(Tileset, Sheet);
    CutLastLdtkTile(Tileset);
    ReadLdtkTileColors(Art, Tileset, LastItem(&Import->Tilesets));
    ReadLdtkTileData(Art, Defs, Tileset, &LastItem(&Import->Tilesets)->Tiles);
    if (FirstChild(GetChild(Node, "savedSelections")))
        NoteLdtkLoss(Art, LdtkLoss_Aid, "saved selections of tiles");
    SkipChildren(Node, "savedSelections tags cachedPixelData opaqueTiles averageColors");
}

tabula_tile TileOfLdtkPart(ldtk_art *Art, import_level *Level, const node *From, s64 TilesetUid,
                           pixel_rect Part) {
    ldtk_tileset *Tileset = LdtkTilesetWithUid(Art, From, TilesetUid);
    if (!Tileset || !Tileset->Sheet.Count || Part.W < 1 || Part.H < 1)
        return 0;
    if (Tileset->LacksIcons) {
        if (!Tileset->HasWarnedOfIcons)
            WarnAt(From,
                   "LDtk's own icons are not in the project, so entities show their colours instead; to have "
                   "the icons, save their sheet as %s.png beside the project, and import again",
                   Tileset->Name);
        Tileset->HasWarnedOfIcons = true;
        return 0;
    }
    u64 Key = HashText(Tileset->Index, (text){(const char *)&Part, sizeof(Part)});
    u32 Number = FindTileOfPart(&Tileset->Sheet, Part);
    Number = Number ? Number : GetMapped(&Art->TileByPart, Key);
    if (!Number) {
        tile_row *Row = (tile_row *)AddImportedRow(Tileset->Data, Art_Tiles, Tileset->LastTile + 1, From);
        if (!Row)
            return 0;
        Row->Image = Tileset->Sheet.Image;
        Row->Part = Part;
        Number = ++Tileset->LastTile;
        SetMapped(&Art->TileByPart, Key, Number);
    }
    u32 Link = Level ? LinkLdtkTileset(Art, Level, Tileset) : 1;
    return Link ? TABULA_TILE(Link, Number) : 0;
}
