// Tiled's maps, layers, tilesets and worlds.
#include "import/reading.h"
#include "support/art.h"
#include "support/programs.h"

#include <zlib.h>
#include <zstd.h>

#define SHEET "<tileset firstgid='1' name='a' tilewidth='8' tileheight='8'><image source='a.png'/>"
#define SIZE "width='3' height='2' tilewidth='8' tileheight='8'"
#define JSON_SHEET "{'firstgid':1,'name':'a','tilewidth':8,'tileheight':8,'image':'a.png'"
#define FIRST_LAYER 3

static import_job Imported;

static void ForgetImport(void) {
    FreeImport(&Imported);
    Imported = (import_job){0};
}

// The tests write JSON with single quotes.
static const char *PutSource(const char *Name, const char *Text) {
    char *Copy = (char *)Format("%s", Text);
    for (char *At = Copy; Text[0] == '{' && *At; At++)
        *At = (char)(*At == '\'' ? '"' : *At);
    return PutFile(Name, TextOf(Copy));
}

// Returns the messages.
static const char *ImportLevelOf(const char *Text, u32 WantedLevel) {
    if (!FileExists("a.png")) {
        PutTestSheet("a.png");
        AtTestEnd(ForgetImport);
    }
    ForgetImport();
    Imported = (import_job){PuzzleSchema(), PutSource("m.tmx", Text), .WantedLevel = WantedLevel};
    ReadImport(&Imported);
    buffer Out = {0};
    AppendImportReport(&Out, &Imported.Report);
    const char *Messages = PushText(TestArena(), BufferText(&Out)).Data;
    FreeBuffer(&Out);
    return Messages;
}

#define Import(Text) ImportLevelOf(Text, 0)
#define assert_imports(Text) assert_string_equal(Import(Text), "")
#define assert_refused(Text, Cause) \
    do { \
        assert_contains(Import(Text), Cause); \
        assert_true(Imported.Report.HasFailed); \
    } while (0)

static const char *XmlMap(const char *Attributes, const char *Content) {
    return Format("<map " SIZE " %s>" SHEET "</tileset>\n%s</map>", Attributes, Content);
}

static const char *XmlCells(const char *Attributes, const char *Cells) {
    return XmlMap(
        "", Format("<layer name='L' width='3' height='2'><data %s>%s</data></layer>", Attributes, Cells));
}

static const char *JsonMap(const char *Members, const char *Layers) {
    return Format("{%s'width':3,'height':2,'tilewidth':8,'tileheight':8,'tilesets':[" JSON_SHEET
                  "}],'layers':[%s]}",
                  Members, Layers);
}

static const level *MapLevel(void) {
    return Imported.Levels.Items[0].Data;
}

static layer LayerWithID(u32 ID) {
    layer Layer;
    assert_true(FindLayer(MapLevel(), ID, &Layer));
    return Layer;
}

static tabula_tile TileOfFirstLayer(s32 X, s32 Y) {
    layer Layer = LayerWithID(FIRST_LAYER);
    return TileAt(MapLevel(), &Layer, (cell){X, Y});
}

static const char *TilesetText(void) {
    return AsText(Imported.Tilesets.Items[0].Data);
}

static const char *Base64(text Bytes) {
    static const char Digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    char *Text = PushArray(TestArena(), char, 2 * Bytes.Size + 4), *To = Text;
    for (size_t Bit = 0; Bit < 8 * Bytes.Size; Bit += 6) {
        u32 Next = Bit / 8 + 1 < Bytes.Size ? (u8)Bytes.Data[Bit / 8 + 1] : 0;
        *To++ = Digits[((u32)(u8)Bytes.Data[Bit / 8] << 8 | Next) >> (10 - Bit % 8) & 63];
    }
    while ((To - Text) % 4)
        *To++ = '=';
    return Text;
}

static const char *const Compressions[] = {"", "zlib", "gzip", "zstd"};

static const char *PackCells(const char *Compression, const u32 *IDs, u32 Count) {
    text Plain = {(const char *)IDs, Count * sizeof(u32)};
    char Packed[512];
    if (!Compression[0])
        return Base64(Plain);
    if (DoStringsMatch(Compression, "zstd"))
        return Base64((text){Packed, ZSTD_compress(Packed, sizeof(Packed), IDs, Plain.Size, 1)});
    z_stream Stream = {.next_in = (Bytef *)IDs,
                       .avail_in = (uInt)Plain.Size,
                       .next_out = (Bytef *)Packed,
                       .avail_out = sizeof(Packed)};
    deflateInit2(&Stream, 6, Z_DEFLATED, Compression[0] == 'g' ? 31 : 15, 8, Z_DEFAULT_STRATEGY);
    assert_int_equal(deflate(&Stream, Z_FINISH), Z_STREAM_END);
    deflateEnd(&Stream);
    return Base64((text){Packed, Stream.total_out});
}

static const char *PackedMap(const char *Compression, const u32 *IDs, u32 Count) {
    return XmlCells(Format("encoding='base64' compression='%s'", Compression),
                    Format("\n %s\n", PackCells(Compression, IDs, Count)));
}

TEST(EveryEncodingGivesTheSameTiles) {
    static const u32 IDs[] = {1, 0, 0x80000002, 0x60000010, 0x10000003, 0x80000000};
    const char *Csv = "1,0,2147483650,\n1610612752,268435459,2147483648";
    assert_imports(XmlCells("encoding='csv'", Csv));
    static const tabula_tile Tiles[] = {
        1, 0, 2 | TABULA_TILE_FLIP_X, 16 | TABULA_TILE_FLIP_Y | TABULA_TILE_FLIP_DIAGONAL, 3, 0};
    for (s32 Index = 0; Index < 6; Index++)
        assert_int_equal(TileOfFirstLayer(Index % 3, Index / 3), Tiles[Index]);
    assert_int_equal(MapLevel()->LayerCellCount, 4);
    const char *Wanted = AsText(MapLevel());
    assert_imports(XmlCells("", "<tile gid='1'/><tile/><tile gid='2147483650'/><tile gid='1610612752'/>"
                                "<tile gid='3'/><tile gid='0'/>"));
    assert_string_equal(AsText(MapLevel()), Wanted);
    assert_imports(JsonMap("", Format("{'type':'tilelayer','name':'L','data':[%s]}", Csv)));
    assert_string_equal(AsText(MapLevel()), Wanted);
    for (u32 Index = 0; Index < ArrayCount(Compressions); Index++) {
        assert_imports(PackedMap(Compressions[Index], IDs, 6));
        assert_string_equal(AsText(MapLevel()), Wanted);
        assert_imports(JsonMap(
            "", Format("{'type':'tilelayer','name':'L','encoding':'base64','compression':'%s','data':'%s'}",
                       Compressions[Index], PackCells(Compressions[Index], IDs, 6))));
        assert_string_equal(AsText(MapLevel()), Wanted);
    }
}

// Had a layer been unpacked, its data would be refused first.
TEST(TooManyCellsAreRefusedFromTheirDeclaredSizes) {
    const char *Layer = "<layer width='8192' height='8192'><data encoding='base64'>*</data></layer>";
    const char *Four = Format("%s%s<group>%s%s</group>", Layer, Layer, Layer, Layer);
    assert_refused(XmlMap("", Four), "not base64");
    assert_refused(XmlMap("", Format("%s\n<layer><data><chunk width='1' height='1'/></data></layer>", Four)),
                   "m.tmx:3: the import passes the limit of 268435456 cells");
}

TEST(LoneTilesAreFoundAmongEmptyCells) {
    enum { Width = 600, Height = 300 };
    static const u32 Places[] = {255, 256, 1023, 255 * Width + 511, 256 * Width + 512, Width * Height - 1};
    u32 *IDs = PushArray(TestArena(), u32, (size_t)Width * Height);
    for (u32 Index = 0; Index < ArrayCount(Places); Index++)
        IDs[Places[Index]] = Index + 1;
    assert_imports(XmlCells("encoding='base64' compression='zstd'",
                            Format("<chunk width='%d' height='%d'>%s</chunk>", Width, Height,
                                   PackCells("zstd", IDs, Width * Height))));
    assert_int_equal(MapLevel()->LayerCellCount, ArrayCount(Places));
    for (u32 Index = 0; Index < ArrayCount(Places); Index++)
        assert_int_equal(TileOfFirstLayer((s32)Places[Index] % Width, (s32)Places[Index] / Width), Index + 1);
}

TEST(WrongCellsAreRefusedWithTheirPlace) {
    static const u32 Many[4096] = {1};
    for (u32 Index = 0; Index < ArrayCount(Compressions); Index++) {
        assert_refused(PackedMap(Compressions[Index], Many, 5), "m.tmx:2: the layer 'L'");
        assert_refused(PackedMap(Compressions[Index], Many, 4096), "m.tmx:2: the layer 'L'");
    }
    static const char *const Cases[][3] = {
        {"encoding='csv'", "1,2,3,4,5", "has 5 tiles here, but 3 by 2 needs 6"},
        {"encoding='csv'", "1,2,3,4,5,6,7", "has 7 tiles"},
        {"encoding='csv'", "", "has 0 tiles"},
        {"encoding='csv'", "1,2,3,4,-5,6", "at (1, 1): a tile must be a whole number"},
        {"encoding='csv'", "1,4294967296,3,4,5,6", "at (1, 0): a tile must be"},
        {"encoding='csv'", "1,2,3,4,5,17", "at (2, 1): tile 17 is past the end of the tileset 'a'"},
        {"", "<tile gid='1'/>", "has 1 tile here"},
        {"encoding='base64'", "AQAA*AAA", "not base64 at '*AAA'"},
        {"encoding='hex'", "00", "'encoding' must be csv or base64, not 'hex'"},
        {"encoding='base64' compression='lzma'", "AQAA", "must be zlib, gzip or zstd"},
        {"encoding='base64' compression='zstd'", "<chunk width='99999' height='99999'>AQAA</chunk>",
         "the limit"},
        {"encoding='base64' compression='zlib'", "<chunk width='8000' height='8000'>AQAA</chunk>",
         "too little"},
        {"encoding='csv'", "<chunk width='1' height='1'>1</chunk><chunk width='1' height='1'>2</chunk>",
         "two chunks of the layer 'L' have a tile at (0, 0)"},
        {"encoding='csv'", "<chunk x='16000000' width='2' height='1'>1,1</chunk>", "16000001"}};
    for (u32 Index = 0; Index < ArrayCount(Cases); Index++)
        assert_refused(XmlCells(Cases[Index][0], Cases[Index][1]), Cases[Index][2]);
    assert_refused(JsonMap("", "{'type':'tilelayer','data':[1,1.5,1,1,1,1]}"), "layers[0].data: the layer");
    assert_refused(JsonMap("", "{'type':'tilelayer'}"), "'data' is missing");
    assert_refused(JsonMap("", "{'type':'tilelayer','chunks':[{'width':1,'height':1}]}"),
                   "'data' is missing");
    assert_refused(JsonMap("", "{'type':'voxels'}"), "not 'voxels'");
}

TEST(InfiniteMapsCoverTheBlocksThatHaveTiles) {
    const char *Maps[] = {
        XmlMap("infinite='1'",
               "<layer><data encoding='csv'><chunk x='-18' y='-1' width='2' height='2'>0,4,0,0"
               "</chunk><chunk x='5' y='16' width='1' height='1'>7</chunk><chunk x='99' y='0' "
               "width='1' height='1'>0</chunk></data></layer><layer><data/></layer>"),
        JsonMap(
            "'infinite':true,",
            "{'type':'tilelayer','startx':-32,'chunks':[{'x':-18,'y':-1,'width':2,'height':2,'data':[0,4,0,0]},"
            "{'x':5,'y':16,'width':1,'height':1,'data':[7]}]},{'type':'tilelayer','chunks':[]}")};
    for (u32 Index = 0; Index < ArrayCount(Maps); Index++) {
        assert_imports(Maps[Index]);
        assert_int_equal(TileOfFirstLayer(-17, -1), 4);
        assert_int_equal(TileOfFirstLayer(5, 16), 7);
        assert_memory_equal(&FrameOf(MapLevel())->Corner, &((pixels){-256, -128}), sizeof(pixels));
        assert_memory_equal(&FrameOf(MapLevel())->Size, &((pixels){384, 384}), sizeof(pixels));
    }
}

TEST(LayersKeepTheirOrderAndTheirLook) {
    assert_imports(Replace(
        XmlMap(
            "renderorder='left-up' backgroundcolor='#80102030' parallaxoriginx='5'",
            "<objectgroup name='Few'/><group name='G' offsetx='2' opacity='0.5' locked='1' parallaxx='0.5'>"
            "<imagelayer name='I' x='3' y='4' repeatx='1' tintcolor='#ff0000'><image source='a.png' "
            "trans='00ff00'/></imagelayer><objectgroup name='Many'><object/></objectgroup></group>"
            "<layer name='T' visible='0'><data encoding='csv'>0,0,0,0,0,0</data></layer>"),
        "tileheight='8'", "tileheight='4'"));
    layer_list Layers = {0};
    const char *Names = "";
    ListLayers(MapLevel(), &Layers);
    ForEach(const layer, Layer, &Layers)
        Names = Format("%s%s:%u ", Names, Layer->Name, Layer->ID);
    FreeItems(&Layers);
    assert_string_equal(Names, "Chunks:1 Few:3 G:4 I:5 Many:2 T:6 ");
    layer Image = LayerWithID(5);
    assert_memory_equal(&Image.Offset, &((v2){5, 4}), sizeof(v2));
    assert_memory_equal(&Image.Parallax, &((v2){0.5F, 1}), sizeof(v2));
    assert_memory_equal(&Image.Tint, &((color){255, 0, 0, 128}), sizeof(color));
    assert_memory_equal(&Image.Row.ColorKey, &((color){0, 255, 0, 255}), sizeof(color));
    assert_true(Image.IsLocked);
    assert_true(Image.Row.RepeatsX);
    assert_true(LayerWithID(6).IsHidden);
    assert_int_equal(LayerWithID(6).CellSize.Y, 4);
    const art_frame *Frame = FrameOf(MapLevel());
    assert_int_equal(Frame->TileOrder, Order_LeftUp);
    assert_memory_equal(&Frame->Background, &((color){16, 32, 48, 128}), sizeof(color));
    assert_true(Frame->ParallaxOrigin.X == 5);

    const char *Nest = "<imagelayer/>";
    for (u32 Depth = 1; Depth < MAX_GROUP_DEPTH; Depth++)
        Nest = Format("<group>%s</group>", Nest);
    assert_imports(XmlMap("", Nest));
    assert_int_equal(LayerWithID(FIRST_LAYER + MAX_GROUP_DEPTH - 1).Depth, MAX_GROUP_DEPTH - 1);
    assert_refused(XmlMap("", Format("<group>%s</group>", Nest)), "nested more than 15 deep");
    const char *Many = "<group/>";
    for (u32 Count = 1; Count < MAX_LAYERS; Count *= 2)
        Many = Format("%s%s", Many, Many);
    assert_refused(XmlMap("", Many), "more than 1022 layers");
}

TEST(OtherOrientationsAreRefusedByName) {
    static const char *const Names[] = {"isometric", "staggered", "hexagonal"};
    for (u32 Index = 0; Index < ArrayCount(Names); Index++) {
        const char *Map = XmlMap(Format("orientation='%s'", Names[Index]), "");
        assert_refused(Map, Format("this map is %s", Names[Index]));
        PutSource("other.tmx", Map);
        assert_refused("{'maps':[{'fileName':'other.tmx'}]}",
                       Format("other.tmx:1: this map is %s", Names[Index]));
    }
}

TEST(TheImageDecidesHowASheetIsCut) {
    const char *Sheet =
        "<tileset tilewidth='7' tileheight='9' margin='2' spacing='1' columns='9' tilecount='90'>"
        "<image source='a.png'/></tileset>";
    assert_contains(Import(Sheet), "says 9 columns, but a.png has 3");
    const tileset_sheet *Row =
        (const tileset_sheet *)FindArtRow(Imported.Tilesets.Items[0].Data, Art_Sheet, 0);
    assert_int_equal(Row->Count, 9);
    assert_int_equal(Imported.Levels.Count, 0);

    assert_contains(Import(Replace(Sheet, "a.png", "art/old/../../gone.png")),
                    Format("warning: the image %s is missing", InSandbox("gone.png")));
    Row = (const tileset_sheet *)FindArtRow(Imported.Tilesets.Items[0].Data, Art_Sheet, 0);
    assert_int_equal(Row->Count, 90);
    assert_contains(
        Import(Replace(Replace(Sheet, "a.png'", "gone.png' width='33' height='31'"), "'90'", "'2'")),
        "is missing");
    Row = (const tileset_sheet *)FindArtRow(Imported.Tilesets.Items[0].Data, Art_Sheet, 0);
    assert_int_equal(Row->Count, 12);
    PutSource("b.tga", "no image");
    assert_contains(Import(Replace(XmlCells("encoding='csv'", "1,2,3,4,5,999"), "a.png", "b.tga")),
                    "as a PNG");
    assert_int_equal(TileOfFirstLayer(2, 1), 999);
}

TEST(CollectionsKeepTheirIDsAndParts) {
    const char *Map = XmlMap("", "<tileset firstgid='20' source='sub/c.tsj'/><layer><data encoding='csv'>"
                                 "16,23,29,0,0,0</data></layer>");
    ShellOk("mkdir sub");
    PutSource("sub/c.tsj", "{'name':'c','tilewidth':32,'tileheight':32,'tileoffset':{'x':-3,'y':4},'tiles':["
                           "{'id':9,'image':'../a.png','x':8,'y':0,'width':16,'height':8,'probability':0.25},"
                           "{'id':3,'image':'..\\\\a.png','animation':[{'tileid':9,'duration':70}]}]}");
    assert_imports(Map);
    assert_int_equal(TileOfFirstLayer(0, 0), TABULA_TILE(1, 16));
    assert_int_equal(TileOfFirstLayer(2, 0), TABULA_TILE(2, 10));
    const level *Data = Imported.Tilesets.Items[1].Data;
    const tile_row *Cut = (const tile_row *)FindArtRow(Data, Art_Tiles, 10);
    const tile_row *Whole = (const tile_row *)FindArtRow(Data, Art_Tiles, 4);
    assert_memory_equal(&Cut->Part, &((pixel_rect){8, 0, 16, 8}), sizeof(pixel_rect));
    assert_true(Cut->Weight == 0.25F);
    assert_string_equal(StringIn(Data, Whole->Image).Data, InSandbox("a.png"));
    assert_memory_equal(ListIn(Data, tile_frame, Whole->Frames), &((tile_frame){10, 70}), sizeof(tile_frame));
    assert_int_equal(((const tileset_sheet *)FindArtRow(Data, Art_Sheet, 0))->Offset.X, -3);
    assert_refused(Replace(Map, "23,", "24,"), "tileset 'c', which has no image with the ID 4");
    assert_refused(Replace(Map, "sub/c.tsj", "gone.tsx"), "gone.tsx: there is no such file");
    assert_refused(Replace(Map, "sub/c.tsj", ":/automap-tiles.tsx"), "automapping tiles, so it holds rules");
    assert_refused(Replace(Map, "sub/c.tsj", "m.tmx"), "refers to itself");
    PutSource("loop.tsx", "<tileset source='loop.tsx'/>");
    assert_refused(Replace(Map, "sub/c.tsj", "loop.tsx"), "refers to a file in its turn");
    assert_refused(SHEET "<tile id='1'/><tile id='1'/></tileset>", "two tiles with the ID 1");
    assert_refused(SHEET "<tile id='1'><animation><frame tileid='16'/></animation></tile></tileset>",
                   "shows tile 16, which the tileset lacks");
}

TEST(TerrainsOfEveryAgeGiveTheSameMarks) {
    static const char *const Tilesets[] = {
        SHEET "<wangsets><wangset name='S' type='corner'><wangcolor name='A'/><wangcolor name='B'/>"
              "<wangtile tileid='5' wangid='0,2,0,0,0,1,0,1'/></wangset></wangsets></tileset>",
        SHEET "<wangsets><wangset name='S'><wangcornercolor name='A'/><wangcornercolor name='B'/>"
              "<wangtile tileid='5' wangid='0x10100020'/></wangset></wangsets></tileset>",
        SHEET "<terraintypes><terrain name='A' tile='1'/><terrain name='B'/></terraintypes>"
              "<tile id='5' terrain='0,1,0,'/></tileset>",
        JSON_SHEET ",'terrains':[{'name':'A'},{'name':'B'}],'tiles':{'5':{'terrain':[0,1,0,-1]}}}",
        JSON_SHEET ",'wangsets':[{'name':'S','type':'corner','colors':[{'name':'A'},{'name':'B'}],"
                   "'wangtiles':[{'tileid':5,'wangid':[0,2,0,0,0,1,0,1]}]}]}"};
    for (u32 Index = 0; Index < ArrayCount(Tilesets); Index++) {
        assert_imports(Tilesets[Index]);
        const terrain_set *Set =
            (const terrain_set *)FindArtRow(Imported.Tilesets.Items[0].Data, Art_Terrains, 1);
        assert_int_equal(Set->Kind, Terrain_Corners);
        assert_int_equal(Set->Terrains.Count, 2);
        assert_contains(TilesetText(), "6 { Set: 1 Marks: 0 2 0 0 0 1 0 1 }");
    }
    assert_imports(SHEET "<wangsets><wangset><wangedgecolor/><wangcornercolor/>"
                         "<wangtile tileid='0' wangid='0x11'/></wangset></wangsets></tileset>");
    assert_contains(TilesetText(), "Marks: 2 1 0 0 0 0 0 0");
    assert_refused(Replace(Tilesets[0], "0,2,", "0,3,"), "a terrain that its set lacks");
    assert_refused(Replace(Tilesets[0], "0,2,", "0,2,2,"), "must be 8 numbers");
}

TEST(WhatIsLostIsListed) {
    const char *Messages = Import(
        Replace(Replace(XmlCells("encoding='csv'", "1,0,0,0,0,0"), "name='L'", "mode='multiply' sparkle='1'"),
                "tilewidth='8' tileheight='8'><image",
                "tilewidth='16' tileheight='16'>"
                "<transformations preferuntransformed='1'/><tile id='0' probability='2000'/><image"));
    assert_false(Imported.Report.HasFailed);
    assert_contains(Messages, "not flipped or turned");
    assert_contains(Messages, "a probability above 1000");
    assert_contains(Messages, "blend mode 'multiply'");
    assert_contains(Messages, "'sparkle' of 'layer' is not imported");
}

// Each tile is one colour but for a mark, so a pixel shows which tile is there and how large it is.
TEST(TilesOfTheGridsSizeAreScaledToIt) {
    const char *Map =
        "<map width='3' height='1' tilewidth='16' tileheight='16'>"
        "<tileset firstgid='1' name='a' tilewidth='8' tileheight='8' tilerendersize='grid'>"
        "<image source='a.png'/></tileset><tileset firstgid='20' name='b' tilewidth='8' tileheight='8' "
        "tilerendersize='grid' fillmode='preserve-aspect-fit'><tile id='0' x='8' y='0' width='8' height='4'>"
        "<image source='a.png'/></tile></tileset><layer><data encoding='csv'>6,20,2147483654</data></layer>"
        "<objectgroup><object id='1' gid='6'/></objectgroup></map>";
    assert_contains(Import(Map), "a copy of 'a' whose pictures are scaled to 16 by 16");
    assert_string_equal(Imported.Tilesets.Items[2].Name, "a 16x16");
    assert_int_equal(Imported.Levels.Items[0].Objects.Items[0].Picture, TABULA_TILE(1, 6));
    ShellOk("$T convert m.tmx out.omm && $T render out.omm out.png --art");
    const char *Path = InSandbox("out.png");
    const color *Pixels = Platform()->Atlas.FindArtImage((text){Path, strlen(Path) + 1}, (color){0})->Pixels;
    const struct {
        u32 X, Y;
        color Color;
    } Wanted[] = {{3, 1, TEST_TILE_MARK}, {4, 1, ColorOfTestTile(6)},   {15, 15, ColorOfTestTile(6)},
                  {16, 3, {0}},           {16, 4, ColorOfTestTile(2)},  {19, 5, TEST_TILE_MARK},
                  {31, 12, {0}},          {31, 11, ColorOfTestTile(2)}, {44, 1, TEST_TILE_MARK}};
    for (u32 Index = 0; Index < ArrayCount(Wanted); Index++)
        assert_memory_equal(&Pixels[48 * Wanted[Index].Y + Wanted[Index].X], &Wanted[Index].Color,
                            sizeof(color));
    assert_contains(Import(Replace(Map, "'16' tileheight='16'", "'4096' tileheight='4096'")),
                    "the tiles of 'a' keep their own size");
}

TEST(AStaleTilesErrorSaysWhereItIsAndWhatToDo) {
    assert_refused(XmlCells("encoding='csv'", "1,2,3,4,17,6"),
                   "the layer 'L' at (1, 1): tile 17 is past the end of the tileset 'a', which has 16 tiles "
                   "from 1; erase it in Tiled");
}

TEST(WorldsPlaceListedMapsAndThoseThatFitAPattern) {
    static const char *const Files[] = {"start.tmx", "p-1_2.tmx", "p10_0.tmx", "p9_0.tmx", "p_0.tmx"};
    PutSource("a.tsx", SHEET "</tileset>");
    for (u32 Index = 0; Index < ArrayCount(Files); Index++)
        PutSource(Files[Index], "<map " SIZE "><tileset firstgid='1' source='a.tsx'/></map>");
    const char *World =
        "{'type':'world','maps':[{'fileName':'start.tmx','x':-7,'y':3,'width':24}],'patterns':["
        "{'regexp':'p(-?\\\\d+)_(\\\\d+)\\\\.tmx','multiplierX':24,'multiplierY':16,'offsetY':1}]}";
    assert_imports(World);
    const char *Places = "";
    ForEach(const import_level, Level, &Imported.Levels)
        Places = Format("%s%s %g %g, ", Places, Level->Name, Level->Origin.X, Level->Origin.Y);
    assert_string_equal(Places, "start -7 3, p-1_2 -24 33, p9_0 216 1, p10_0 240 1, ");
    assert_int_equal(Imported.Tilesets.Count, 1);
    assert_string_equal(ImportLevelOf(World, 2), "");
    assert_null(Imported.Levels.Items[0].Data);
    assert_non_null(Imported.Levels.Items[1].Data);
    PutSource("start.tmx", "<map width='1' height='1' tilewidth='9' tileheight='9'/>");
    assert_contains(Import(World), "differ in their tile widths");
    ShellOk("ln -s . again");
    assert_contains(Import(Replace(World, "start.tmx", "again/p9_0.tmx")), "p9_0.tmx is in the world twice");
    assert_refused(Replace(World, "start.tmx", "gone.tmx"), "maps[0]: cannot read");
    assert_refused(Replace(World, "start.tmx", "m.tmx"), "the world refers to itself");
    assert_refused(Replace(World, "'p(", "'(p("), "regexp: cannot use this pattern: missing closing");
    assert_refused("{'maps':[]}", "the world has no maps");
}

TEST(PatternsCaptureAsRegularExpressionsDo) {
    static const char *const Cases[][3] = {
        {"ow-p0*(\\d+)-n0*(\\d+)-o0000\\.tmx", "ow-p0027-n0000-o0000.tmx", "<27> <0>"},
        {"^.(?:x(\\d)|y)(\\d)", "éy4\xFF", "<> <4>"},
        {"(\\d)(\\d)?", "a1", "<1> <>"},
        {"^(\\d)(\\d)", "a12", "no"},
        {"(a+)+(b|c)", "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa", "match limit exceeded"},
        {"(\\d)", "", "it needs two groups in parentheses, and has 1"},
        {"(a)(b)(c)", "abc", "it needs two groups in parentheses, and has 3"}};
    for (u32 Index = 0; Index < ArrayCount(Cases); Index++) {
        name_match Match = {.Name = TextOf(Cases[Index][1])};
        problem Problem;
        const char *Result = !Platform()->MatchNames(Cases[Index][0], &Match, 1, &Problem) ? Problem.Text
                             : Match.Matches
                                 ? Format("<%.*s> <%.*s>", Spread(Match.Groups[0]), Spread(Match.Groups[1]))
                                 : "no";
        assert_string_equal(Result, Cases[Index][2]);
    }
}

TEST(AnEmbeddedImageIsDrawnAndSaved) {
    const char *Map = XmlCells("encoding='csv'", "1,2,3,4,5,6");
    assert_imports(Map);
    PutSource("embedded.tmx", Replace(Map, "<image source='a.png'/>",
                                      Format("<image format='png'><data encoding='base64'>%s</data></image>",
                                             Base64(GetFile("a.png")))));
    assert_lacks(Shell("$T check embedded.tmx").Err, "is missing");
    ShellOk("$T render m.tmx right.bmp --art && rm a.png && $T render embedded.tmx direct.bmp --art && "
            "$T convert embedded.tmx out.omm && rm embedded.tmx && $T render out.omm saved.bmp --art");
    assert_same_bytes(GetFile("direct.bmp"), GetFile("right.bmp"));
    assert_same_bytes(GetFile("saved.bmp"), GetFile("right.bmp"));
}

TEST(AJsonMapIsKnownEvenIfItIsCutShort) {
    assert_true(IsImportSource(PutSource("cut.json", "{'tiledversion':'1.10','layers':[")));
    assert_true(IsImportSource(PutSource("old.json", JsonMap("", ""))));
    assert_false(
        IsImportSource(PutSource("ours.json", "{'format': 'tabula', 'settings': {'tiledversion': 1}}")));
}
