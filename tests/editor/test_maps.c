// Importing from Tiled and LDtk, and exporting to Tiled, with real input.
#include "host/io/io.h"
#include "support/art.h"
#include "support/driver.h"
#include "support/dungeon.h"
#include "support/programs.h"

#define SHEET "<image source='sheet.png' width='32' height='32'/>"
#define TILESET_HEAD "name='stone' tilewidth='8' tileheight='8' tilecount='16' columns='4'>"
#define MOVE_BLOCK "drag-cell 1 1 2 1"

// A map of 3 by 2 tiles. More goes into it after its tile layer.
static const char *PutMap(const char *Name, const char *More) {
    PutTestSheet("maps/sheet.png");
    return PutFile(
        Format("maps/%s", Name),
        TextOf(Format("<map version='1.10' orientation='orthogonal' width='3' height='2' tilewidth='8' "
                      "tileheight='8'>\n<tileset firstgid='1' " TILESET_HEAD SHEET "</tileset>\n"
                      "<layer id='1' name='Floor' width='3' height='2'><data encoding='csv'>1,2,3,4,5,6"
                      "</data></layer>\n%s</map>\n",
                      More)));
}

static const char *Objects(const char *FirstClass) {
    return Format(
        "<objectgroup id='2' name='Things'><object id='1' type='%s' x='8' y='0' width='8' height='8'/>"
        "<object id='2' type='Dragon' x='0' y='8' width='8' height='8'/>"
        "<object id='3' type='Dragon' x='8' y='8' width='8' height='8'/></objectgroup>\n",
        FirstClass);
}

static const char *PutWorldOfMaps(void) {
    PutMap("west.tmx", "");
    PutMap("east.tmx", Objects("Block"));
    return PutFile("maps/land.world", Literal("{\"type\": \"world\", \"maps\": ["
                                              "{\"fileName\": \"west.tmx\", \"x\": 0, \"y\": 0},"
                                              "{\"fileName\": \"east.tmx\", \"x\": 24, \"y\": 0}]}"));
}

static void Drop(const char *Path) {
    Do(Format("drop %s", Path));
}

static void AssertOpen(const editor *Editor, const char *Name) {
    assert_string_equal(Editor->Documents.Open->Path.Data, InSandbox(Name));
}

static const char *ListWork(void) {
    return ShellOk("find . -path ./state -prune -o -type f -exec cksum {} + -o -print | sort");
}

TEST(ADroppedMapIsShownAndEnterImportsIt) {
    editor *Editor = StartEditor(RoomLevel());
    const char *Map = PutMap("cave.tmx", Objects("Block")), *Before = ListWork();
    text Source = GetFile(Map);
    Drop(Map);
    assert_contains(Screen(), "24 × 16 pixels, 3 objects");
    assert_contains(Screen(), "Tileset: stone");
    assert_contains(Screen(), "Types that the game knows: Block (1)");
    assert_contains(Screen(), "Types that the game lacks: Dragon (2)");
    Do("key escape");
    assert_string_equal(ListWork(), Before);
    Drop(Map);
    Do("key enter");
    AssertOpen(Editor, "levels/cave.omm");
    assert_contains(LevelNow(), "1.0 0.0 1.0 1.0 Block 1");
    assert_contains(LevelNow(), "Dragon");
    assert_true(FileExists("data/tilesets/stone.tileset"));
    assert_true(CountPixels(ColorOfTestTile(3)) > 0);
    Do("key ctrl+a\nkey right\nkey ctrl+s");
    assert_contains(GetFile("levels/cave.omm").Data, "2.0 0.0 1.0 1.0 Block 1");
    assert_same_bytes(GetFile(Map), Source);
}

TEST(EveryWayOfNamingAMapLeadsToTheDialog) {
    const char *Map = PutMap("cave.tmx", "");
    PutFile("maps/notes.json", Literal("{\"other\": 1}"));
    PutFile("maps/plain.json",
            Literal("{\"type\": \"map\", \"orientation\": \"orthogonal\", \"width\": 1, \"height\": 1,"
                    "\"tilewidth\": 8, \"tileheight\": 8, \"layers\": [], \"tilesets\": []}"));
    StartEditor(RoomLevel());
    Do("click Tools/File\nclick Import…\ntype ../maps\nkey enter");
    assert_contains(Screen(), "/plain.json\t");
    assert_lacks(Screen(), "notes.json");
    assert_lacks(Screen(), "sheet.png");
    Do("click cave.tmx");
    assert_string_equal(ValueOf("Import/Destination"), "cave.omm");
    Do("key escape\nkey ctrl+o\ntype ../maps/plain.json\nkey enter");
    assert_string_equal(ValueOf("Import/Destination"), "plain.omm");
    Do("key escape\nkey ctrl+o\ntype ../maps\nkey enter\nclick cave.tmx");
    assert_string_equal(ValueOf("Import/Destination"), "cave.omm");

    game Game = DescribeDungeon();
    Game.FirstLevel = "rooms/first.omm";
    PutFile("data/rooms/other.txt", Literal(""));
    editor *Editor = StartEditorAt(Game, Map, 800, 600);
    Do("key enter");
    AssertOpen(Editor, "data/rooms/cave.omm");
}

TEST(AProjectGetsAFolderAndAWorldOrGivesOneLevel) {
    editor *Editor = StartEditor(RoomLevel());
    const char *World = PutWorldOfMaps();
    Drop(World);
    assert_contains(Screen(), "Dragon (2)");
    Do("click Import/west");
    assert_lacks(Screen(), "Dragon");
    Do("click Import/east\nkey enter");
    AssertOpen(Editor, "levels/east.omm");
    assert_false(FileExists("levels/west.omm"));
    assert_false(FileExists("levels/world.omw"));
    Drop(World);
    Do("key enter");
    AssertOpen(Editor, "levels/land/west.omm");
    const world_entry *East = FindLevelNamed(WorldOfDocument(Editor->Documents.Open), Literal("east"));
    assert_non_null(East);
    assert_float_equal(East->Origin.X, 3, 0);
    assert_int_equal(CountFiles("data/tilesets"), 1);

    Drop(PutMap("cave.tmx", ""));
    Do("key enter");
    assert_contains(GetFile("levels/land/world.omw").Data, "cave.omm");
    assert_null(FindUnsavedCompanion(&Editor->Documents));

    // A level that is imported again keeps its place in the world.
    text Rows = GetFile("levels/land/world.omw");
    Drop(InSandbox("maps/cave.tmx"));
    Enter("Import/Destination", "east");
    Do("click Overwrite");
    AssertOpen(Editor, "levels/land/east.omm");
    assert_lacks(LevelNow(), "Dragon");
    assert_string_equal(GetFile("levels/land/world.omw").Data, Rows.Data);
}

TEST(NothingIsOverwrittenUnasked) {
    editor *Editor = StartEditor(RoomLevel());
    const char *Map = PutMap("a.tmx", "");
    Drop(Map);
    assert_string_equal(ValueOf("Import/Destination"), "a-2.omm");
    Enter("Import/Destination", "a.omm/b");
    assert_contains(Screen(), "a.omm is not a folder");
    Enter("Import/Destination", "a");
    assert_contains(Screen(), "a.omm already exists");
    Do("key enter");
    assert_string_equal(GetFile("levels/a.omm").Data, RoomLevel());
    Enter("Import/Destination", "a");
    Do("click Overwrite");
    AssertOpen(Editor, "levels/a.omm");
    assert_contains(LevelNow(), "Floor");
    assert_false(IsUnsaved(Editor->Documents.Open));
    assert_string_equal(GetFile("state/tabula/replaced/a.omm").Data, RoomLevel());
}

TEST(UnsavedWorkPlayAndAReloadSurviveAnImport) {
    editor *Editor = StartEditor(RoomLevel());
    Do(MOVE_BLOCK "\nkey g");
    const char *Edited = LevelNow();
    Drop(PutWorldOfMaps());
    assert_false(IsPlaying(&Editor->Board));
    Do("click Import/east");
    Enter("Import/Destination", "a");
    assert_contains(Screen(), "a.omm has unsaved edits");
    Do("key ctrl+a\ntype deep/hall");
    ReloadWith(DescribeGame());
    assert_contains(Screen(), "Block (1)");
    Do("key enter");
    assert_contains(GetFile("levels/deep/hall.omm").Data, "Dragon");
    Do("click Level/a.omm");
    assert_string_equal(LevelNow(), Edited);

    Drop(InSandbox("maps/east.tmx"));
    ShellOk("rm maps/east.tmx");
    ReloadWith(DescribeGame());
    assert_contains(Screen(), "Could Not Import/east.tmx");
}

static b32 LackXml(text Bytes, xml_visitor *Visitor, problem *Problem) {
    (void)Bytes, (void)Visitor;
    return Fail(Problem, "this build lacks expat");
}

TEST(AnErrorShowsItsPlaceAndChangesNothing) {
    editor *Editor = StartEditor(RoomLevel());
    const char *Good = PutMap("good.tmx", "");
    const char *Bad =
        PutMap("bad.tmx", "<layer name='L' width='3' height='2'><data encoding='csv'>1</data></layer>");
    PutFile("data/tilesets", Literal("in the way"));
    const char *Before = ListWork();
    Drop(Bad);
    assert_contains(Screen(), "Could Not Import/bad.tmx:4: ");
    Do("click Copy Message");
    assert_contains(Platform()->GetClipboard().Data, "maps/bad.tmx:4: ");
    Drop(Good);
    Enter("Import/Destination", "new/good");
    assert_contains(Screen(), "Could Not Import/");

    static platform_api Api;
    Api = *Platform();
    Api.ParseXml = LackXml;
    UsePlatform(&Api);
    Drop(Good);
    assert_contains(Screen(), "lacks expat");
    assert_string_equal(ListWork(), Before);
    AssertOpen(Editor, "levels/a.omm");
}

TEST(TheReportListsAllThatWasNotKept) {
    StartEditor(RoomLevel());
    const char *Unknown = "";
    for (u32 Number = 1; Number <= 60; Number++)
        Unknown = Format("%s<future%u a='1'/>\n", Unknown, Number);
    Drop(PutMap("odd.tmx", Unknown));
    Do("key enter");
    ReloadWith(DescribeGame());
    assert_contains(Screen(), "(at line 4)");
    Do("click Report/Copy All");
    assert_contains(Platform()->GetClipboard().Data, "Imported odd.tmx as odd.omm.\n");
    assert_contains(Platform()->GetClipboard().Data, "future60");
    rect Panel = RectOf("Report");
    Do(Format("mouse %d %d\npress\nrelease", (s32)(Panel.X + Panel.W) - 46, (s32)Panel.Y + 14));
    assert_lacks(Screen(), "Report/");
    Do("click Tools/View\nclick Import or Export Report");
    assert_contains(Screen(), "future1");
}

static buffer Progress;

static void NoteProgress(const char *Doing, r64 Fraction) {
    if (Fraction > 0 && Fraction < 1)
        AppendFormat(&Progress, "%s\n", Doing);
}

static void FreeProgress(void) {
    FreeBuffer(&Progress);
}

TEST(EachLongStepOfAnImportReportsProgress) {
    StartEditor(RoomLevel());
    AtTestEnd(FreeProgress);
    for (u32 Index = 0; Index < 2 * PROGRESS_STEP + 1; Index++)
        AppendFormat(&Progress, "<object id='%u' x='%u' y='0' width='8' height='8'/>\n", Index + 1,
                     Index * 8);
    const char *Map = PutMap("big.tmx", Format("<objectgroup>%s</objectgroup>", BufferString(&Progress)));
    Progress.Size = 0;
    UseProgressSink(NoteProgress);
    Drop(Map);
    Do("key enter");
    UseProgressSink(Platform()->ShowProgress);
    assert_contains(BufferString(&Progress), "Reading the file");
    assert_contains(BufferString(&Progress), "Reading the objects");
    assert_contains(BufferString(&Progress), "Importing objects");
}

TEST(TheFilesOfADropTakeTurns) {
    StartEditor(RoomLevel());
    for (u32 Number = 1; Number <= 5; Number++)
        Drop(PutMap(Format("m%u.tmx", Number), "<future a='1'/>"));
    assert_contains(Screen(), "4 more files");
    Do("key enter\nclick Import/Skip\nkey enter\nkey escape");
    assert_lacks(Screen(), "Import/");
    assert_string_equal(ShellOk("ls levels"), "a.omm\nm1.omm\nm3.omm\n");
    assert_contains(Screen(), "Report/Imported m1.tmx");
    assert_contains(Screen(), "Report/Imported m3.tmx");
}

// Each entity has the same type and position, so only its kept columns can tell the pictures apart.
TEST(EntitiesOfUnknownTypesShowTheirForms) {
    static const char *const Forms[] = {
        "",
        "//SHAPE ID Shape\n1 Ellipse\n",
        "//SHAPE ID Shape\n1 Point\n",
        "//SHAPE ID Shape\n1 Polygon\n\n//POINTS ID Points\n1 0 0 1 0 0 1 1e30 x\n",
        "//SHAPE ID Shape\n1 Polyline\n\n//POINTS ID Points\n1 0 0 1 0 0 1\n",
        "//ANGLE ID Angle\n1 30\n",
        "//NAME ID Name\n1 \"lair\"\n",
        "//TILE_PICTURE ID TilePicture\n1 1\n",
        "//TILE_PICTURE ID TilePicture\n1 1\n\n//ANGLE ID Angle\n1 30\n"};
    u64 Pictures[ArrayCount(Forms)];
    PutTestTileset("levels/a.tileset", "");
    for (u32 Index = 0; Index < ArrayCount(Forms); Index++) {
        const char *Level = Format(
            "//FORMAT Version\n2\n\n" CHUNKS "\n" ENTITIES "0 0 3 2 Dragon 1\n\n%s\n"
            "//ART_TILESETS ArtTilesets.ID\n1\n\n//ART_TILESETS_FILE ArtTilesets.ID File\n1 \"a.tileset\"\n",
            Forms[Index]);
        editor *Editor = StartEditor(Level);
        Do("frames 2");
        Pictures[Index] =
            HashPixels(RectAround(BoardToScreen(BoardView(&Editor->Board), (point){0, 0}), (v2){400, 300}));
        for (u32 Earlier = 0; Earlier < Index; Earlier++)
            assert_int_not_equal(Pictures[Earlier], Pictures[Index]);
    }
}

TEST(ADroppedTilesetIsReadyToPaintWith) {
    editor *Editor = StartEditor(RoomLevel());
    PutTestSheet("maps/sheet.png");
    const char *Tileset = PutFile("maps/stone.tsx", Literal("<tileset " TILESET_HEAD SHEET "</tileset>"));
    Drop(Tileset);
    Drop(Tileset);
    AssertOpen(Editor, "levels/a.omm");
    assert_int_equal(CountFiles("data/tilesets"), 1);
    ShellOk("rm -r maps");
    Do("click-cell 2 2\nkey v");
    assert_contains(LevelNow(), "tilesets/stone.tileset");
    assert_true(CountPixels(ColorOfTestTile(1)) > 0);
}

static const char *FindInstalledFolder(known_folder Folder) {
    return Folder == Folder_Data ? InSandbox("installed/") : GetKnownFolder(Folder);
}

// The tests' editor has its editable data in a folder apart, as an installed one does.
TEST(NothingIsImportedIntoAnInstalledDataFolder) {
    editor *Editor =
        StartEditorAt(DescribeGame(), PutFile("installed/levels/a.omm", TextOf(RoomLevel())), 1280, 720);
    static platform_api Api;
    Api = *Platform();
    Api.Files.KnownFolder = FindInstalledFolder;
    UsePlatform(&Api);
    Drop(PutMap("cave.tmx", ""));
    Do("key enter");
    AssertOpen(Editor, "data/levels/cave.omm");
    assert_string_equal(ShellOk("find installed -type f"), "installed/levels/a.omm\n");
}

TEST(ExportWritesUnsavedEditsAndAsksBeforeOverwriting) {
    editor *Editor = StartEditor(RoomLevel());
    PutFile("levels/old.tmx", Literal("mine"));
    Do("click Tools/File\nclick Export to Tiled…\nkey enter");
    text Unedited = GetFile("levels/a.tmx");
    Do("key ctrl+a\nkey right\nclick Tools/File\nclick Export to Tiled…\nkey enter");
    assert_string_not_equal(GetFile("levels/a.tmx").Data, Unedited.Data);
    assert_true(IsUnsaved(Editor->Documents.Open));
    AssertOpen(Editor, "levels/a.omm");
    assert_string_equal(GetFile("levels/a.omm").Data, RoomLevel());

    Do("click Tools/File\nclick Export to Tiled…\ntype nowhere/x\nkey enter");
    assert_contains(Screen(), "nowhere/ is not a folder");
    Do("key ctrl+a\ntype old\nkey enter\nkey enter");
    assert_string_equal(GetFile("levels/old.tmx").Data, "mine");
    Do("click Tools/File\nclick Export to Tiled…\ntype old\nkey enter\nclick Overwrite");
    assert_contains(GetFile("levels/old.tmx").Data, "<map ");
    assert_string_equal(GetFile("state/tabula/replaced/old.tmx").Data, "mine");
}

TEST(ALevelInTheDataFolderIsExportedBesideThat) {
    StartEditorAt(DescribeGame(), PutFile("installed/levels/a.omm", TextOf(RoomLevel())), 1280, 720);
    static platform_api Api;
    Api = *Platform();
    Api.Files.KnownFolder = FindInstalledFolder;
    UsePlatform(&Api);
    Do("click Tools/File\nclick Export to Tiled…\nkey enter");
    assert_contains(GetFile("exports/levels/a.tmx").Data, "<map ");
    assert_string_equal(ShellOk("find installed -type f"), "installed/levels/a.omm\n");
}
