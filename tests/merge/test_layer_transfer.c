// Layers and tiles on their way between levels: in diffs and merges, and in the editor's selection, clipboard
// and prefabs.
#include "base/hash.h"
#include "editor/board/actions.h"
#include "editor/board/active_layer.h"
#include "editor/entry.h"
#include "level/editing/layer_order.h"
#include "merge/copy.h"
#include "merge/diff.h"
#include "merge/merge.h"
#include "merge/resolve.h"
#include "support/art.h"
#include "support/driver.h"
#include "support/mine.h"
#include "support/programs.h"
#include "tiles/tileset.h"

#define LAYERS "//ART_LAYERS ArtLayers.ID Type Order Name\n"
#define LINKS "//ART_TILESETS ArtTilesets.ID\n"
#define FILES "//ART_TILESETS_FILE ArtTilesets.ID File\n"
#define TILES(ID) "//TILES" #ID " X Y... Tile\n"
#define LAYER_VALUES(Table, Member) "//ART_LAYERS_" Table " ArtLayers.ID " Member "\n"
#define PICTURES "//TILE_PICTURE ID TilePicture\n"
#define IN_LAYER "//IN_LAYER ID InLayer\n"
#define PLAYER ENTITIES "0 0 1 1 Player 1\n"
#define GROUND PLAYER LINKS "1\n" FILES "1 \"a.tileset\"\n" LAYERS "7 Tiles 500 \"Ground\"\n"
#define SHEET "//TILESET_SHEET_TILE_SIZE TileSize\n8 8\n"

// The tiles of the layers with this name, as "X,Y=TILE" with the first letter of each tile's file.
static const char *TilesOf(const level *Level, const char *Name) {
    layer_list Layers = {0};
    buffer Out = {0};
    ListLayers(Level, &Layers);
    ForEach(const layer, Layer, &Layers) {
        if (!Layer->HasTable || !DoStringsMatch(Layer->Name, Name))
            continue;
        for (row_walk Walk = BeginWalk(&Level->Tables[Layer->Table].Rows); NextRowOrEnd(&Walk);) {
            tabula_tile Tile = TileAt(Level, Layer, CellOfKey(Walk.Key));
            const tileset_link *Link =
                (const tileset_link *)FindArtRow(Level, Art_Tilesets, TABULA_TILESET_OF(Tile));
            AppendFormat(&Out, " %d,%d=%c", CellOfKey(Walk.Key).X, CellOfKey(Walk.Key).Y,
                         Link ? FileNameOf(StringIn(Level, Link->File)).Data[0] : '?');
            AppendTile(&Out, Tile & (TABULA_TILE_FLIPS | TABULA_MAX_TILE_NUMBER));
        }
    }
    const char *Tiles = Format("%s", BufferString(&Out) + (Out.Size ? 1 : 0));
    FreeBuffer(&Out);
    FreeItems(&Layers);
    return Tiles;
}

static const char *LayersOf(const level *Level) {
    layer_list Layers = {0};
    const char *Names = "";
    ListLayers(Level, &Layers);
    ForEach(const layer, Layer, &Layers)
        Names = Format("%s%s%.*s%s", Names, Names[0] ? " " : "", (int)Layer->Depth, ">>>", Layer->Name);
    FreeItems(&Layers);
    return Names;
}

//
// Diffs and merges.
//

static history History;
static level_writer Writer;
static const char *Warnings;

static void ForgetMerge(void) {
    FreeHistory(&History);
    FreeWriter(&Writer);
}

static level *Read(const char *Text) {
    opened_level Opened = Open(PuzzleSchema(), TextOf(Text));
    if (!Opened.Level)
        fail_msg("%s", Opened.Messages);
    return Opened.Level;
}

static const char *JoinLines(remarks Remarks) {
    const char *All = "";
    ForEach(const remark, Remark, &Remarks.List)
        All = Format("%s%s\n", All, Remark->Message);
    FreeRemarks(&Remarks);
    return All;
}

static const char *Diff(const char *OldText, const char *NewText) {
    level *Old = Read(OldText), *New = Read(NewText);
    LineUpTables(New, Old);
    level_diff Changes = DiffLevels(Old, New);
    const char *Lines = JoinLines(DescribeDiff(&Changes));
    FreeDiff(&Changes);
    return Lines;
}

// The result goes through a file, as it does before its conflicts are resolved.
static level *Merge(const char *Base, const char *Ours, const char *Theirs) {
    AtTestEnd(ForgetMerge);
    FreeHistory(&History);
    Writer.Level = Read(Ours);
    Writer.History = &History;
    merge_report Report = {0};
    assert_true(MergeLevels(&Writer, Read(Base), Read(Theirs), &Report));
    Warnings = JoinLines(Report.Warnings);
    const char *Merged = AsText(Writer.Level);
    RevertOpenStep(&History, Writer.Level);
    assert_string_equal(Diff(AsText(Writer.Level), Ours), "");
    return Writer.Level = Read(Merged);
}

static const char *Conflicts(void) {
    conflicts Open = ListConflicts(Writer.Level);
    const char *All = "";
    for (u32 Index = 0; Index < Open.List.Count;) {
        conflict_entry Entry = DescribeConflictsFrom(Writer.Level, &Open, Index, TestArena());
        All = Format("%s%s: %s\n", All, Entry.Name, Entry.Message);
        Index += Entry.Count;
    }
    FreeConflicts(&Open);
    return All;
}

static level *Resolved(resolution Keep) {
    conflicts Open = ListConflicts(Writer.Level);
    assert_true(ResolveConflicts(&Writer, Open.List.Items, Open.List.Count, Keep));
    FreeConflicts(&Open);
    assert_string_equal(Conflicts(), "");
    level *Result = Read(AsText(Writer.Level));
    RevertOpenStep(&History, Writer.Level);
    return Result;
}

TEST(ADiffNamesLayersAndSumsUpTheirTiles) {
    assert_string_equal(Diff(GROUND TILES(7) "0 0 1 2 3\n5 5 4\n9 9 1\n",
                             GROUND TILES(7) "0 0 1 7\n1 1 8 8\n5 5 4h\n20 0 6\n"),
                        "Ground: 4 tiles changed between (0, 1) and (1, 2), 2 of them new, 1 of them erased\n"
                        "Ground: 1 tile changed at (5, 5): Tile went from 4 to 4h\n"
                        "Ground: 1 tile erased at (9, 9)\nGround: 1 tile painted at (20, 0): 6\n");
    const char *Scattered = GROUND TILES(7);
    for (u32 Index = 0; Index < 20; Index++)
        Scattered = Format("%s%u 0 1\n", Scattered, 2 * Index);
    assert_string_equal(Diff(GROUND, Scattered), "Ground: 20 tiles painted between (0, 0) and (38, 0)\n");
    assert_string_equal(
        Diff(GROUND, Replace(GROUND "9 Grid 600 \"Solid\"\n2 Entities 1000 \"\"\n" LAYER_VALUES(
                                 "OPACITY", "Opacity") "2 0.5\n//GRID9 X Y... Value\n0 0 3 3\n",
                             "500", "-5")),
        "layer Entities: Opacity went from 1.0 to 0.5\nlayer Ground: now lies at the bottom\n"
        "layer Solid: added as Grid above Chunks\nSolid: 2 cells between (0, 0) and (0, 1) painted 3\n");
}

TEST(TilesMergeCellByCell) {
    level *Merged = Merge(GROUND TILES(7) "0 0 1 1 1 1\n", GROUND TILES(7) "0 0 2 1 4\n",
                          GROUND TILES(7) "0 0 1 3 5 6 7\n");
    assert_string_equal(TilesOf(Merged, "Ground"), "0,0=a2 0,1=a3 0,2=a4 0,3=a6 0,4=a7");
    assert_string_equal(Conflicts(), "Ground (0, 2): Tile is 4 in ours and 5 in theirs\n"
                                     "Ground (0, 3): ours deleted it, but theirs changed its Tile\n");
    assert_string_equal(TilesOf(Resolved(Keep_Ours), "Ground"), "0,0=a2 0,1=a3 0,2=a4 0,4=a7");
    Merge(GROUND, GROUND TILES(7) "0 0 1 1 1 1 1 1 1 1 1\n", GROUND TILES(7) "0 0 2 2 2 2 2 2 2 2 2\n");
    assert_string_equal(Conflicts(), "layer Ground: both sides changed 9 tiles between (0, 0) and (0, 8)\n");
}

#define WITH_SECOND(File) Replace(Replace(GROUND, LINKS, LINKS "2\n"), FILES, FILES "2 \"" File "\"\n")

TEST(TilesFollowATilesetThatGetsAnotherNumber) {
    const char *Ours = Format("%s" TILES(7) "0 0 2:1\n", WITH_SECOND("b.tileset"));
    const char *Theirs = Format("%s" PICTURES "1 2:9v\n" TILES(7) "1 0 2:5h 3\n", WITH_SECOND("c.tileset"));
    level *Merged = Merge(GROUND, Ours, Theirs);
    assert_string_equal(TilesOf(Merged, "Ground"), "0,0=b1 1,0=c5h 1,1=a3");
    assert_int_equal(PictureOfEntity(Merged, 1), TABULA_TILE(3, 9) | TABULA_TILE_FLIP_Y);
    assert_contains(Warnings, "tileset c.tileset of theirs was renumbered");
    // The next commit of a rebase still has the old number.
    Merged = Merge(Theirs, AsText(Merged), Format("%s2 0 2:6\n", Theirs));
    assert_string_equal(TilesOf(Merged, "Ground"), "0,0=b1 1,0=c5h 1,1=a3 2,0=c6");
    assert_string_equal(Conflicts(), "");
    Merged = Merge(GROUND, Ours,
                   Replace(Replace(Replace(Ours, "2\n", "4\n"), "2 \"b", "4 \"b"), "0 0 2:1", "0 0 4:1 4:2"));
    assert_string_equal(TilesOf(Merged, "Ground"), "0,0=b1 0,1=b2");
    assert_int_equal(CountRows(Merged, ArtTable(Merged->Schema, Art_Tilesets)), 2);
    assert_string_equal(Conflicts(), "");
}

TEST(ALinkMayBeChangedButNotDroppedUnderTheOthersTiles) {
    const char *Base = WITH_SECOND("b.tileset"), *Painted = Format("%s" TILES(7) "0 0 2:1\n", Base);
    assert_string_equal(TilesOf(Merge(Base, WITH_SECOND("moved.tileset"), Painted), "Ground"), "0,0=m1");
    assert_string_equal(TilesOf(Merge(Base, GROUND, Painted), "Ground"), "0,0=b1");
    assert_string_equal(Conflicts(),
                        "tileset b.tileset: ours deleted it, but in theirs Ground (0, 0) refers to it\n");
}

TEST(LayersThatBothSidesAddedUnderOneIDStayApart) {
    level *Merged =
        Merge(GROUND, GROUND "8 Tiles 600 \"Moss\"\n9 Entities 1100 \"Birds\"\n" TILES(8) "0 0 1\n",
              GROUND "8 Tiles 700 \"Moss\"\n9 Entities 1200 \"Bats\"\n" IN_LAYER "1 9\n" TILES(8) "0 0 2\n");
    assert_string_equal(LayersOf(Merged), "Chunks Ground Moss Moss Entities Birds Bats");
    assert_string_equal(TilesOf(Merged, "Moss"), "0,0=a1 0,0=a2");
    assert_string_equal(NameRow(Merged, ArtTable(Merged->Schema, Art_Layers), LayerOfEntity(Merged, 1)).Text,
                        "layer Bats");
    assert_contains(Warnings, "both sides added a layer called Moss");
    assert_string_equal(Conflicts(), "");
}

TEST(RowsWithFixedIDsMergeMemberByMember) {
    layer Layer;
    level *Merged = Merge(GROUND, GROUND "2 Entities 1000 \"Actors\"\n",
                          GROUND "2 Entities 100 \"\"\n" LAYER_VALUES("OPACITY", "Opacity") "2 0.5\n");
    assert_string_equal(LayersOf(Merged), "Chunks Actors Ground");
    assert_true(FindLayer(Merged, LayerID_Entities, &Layer));
    assert_int_equal(Layer.Tint.A, 128);
    assert_string_equal(Conflicts(), "");

    const char *Ours =
        SHEET "//TILESET_TILES TilesetTiles.ID\n5\n//TILESET_TILES_WEIGHT TilesetTiles.ID Weight\n5 2\n";
    Merged = Merge(SHEET, Ours,
                   Replace(Ours, "5 2\n", "5 3\n//TILESET_TILES_NAME TilesetTiles.ID Name\n5 \"Rock\"\n"));
    assert_int_equal(CountRows(Merged, ArtTable(Merged->Schema, Art_Tiles)), 1);
    assert_string_equal(Conflicts(), "tile Rock: Weight is 2.0 in ours and 3.0 in theirs\n");
    assert_string_equal(Diff(SHEET, Ours), "tile 5: Weight went from 1.0 to 2.0\n");
}

TEST(ALayerThatOneSideDeletedAndTheOtherPaintedStaysWhole) {
    const char *Sides[] = {PLAYER, GROUND TILES(7) "0 0 1 5 6\n"};
    for (u32 Deleter = 0; Deleter < Side_Count; Deleter++) {
        level *Merged = Merge(GROUND TILES(7) "0 0 1 2\n", Sides[Deleter], Sides[!Deleter]);
        assert_string_equal(TilesOf(Merged, "Ground"), "0,0=a1 0,1=a5 0,2=a6");
        assert_contains(Conflicts(), Format("layer Ground: %s deleted it, but %s changed its tiles\n",
                                            Deleter ? "theirs" : "ours", Deleter ? "ours" : "theirs"));
        assert_string_equal(AsText(Resolved((resolution)Deleter)), AsText(Read(PLAYER)));
        assert_string_equal(AsText(Resolved((resolution)!Deleter)), AsText(Read(Sides[1])));
    }
}

TEST(MovesOfLayersMergeOrSayWhereEachSidePutIt) {
    const char *Base = GROUND "8 Tiles 600 \"Moss\"\n";
    assert_string_equal(LayersOf(Merge(Base, Replace(Base, "500", "-1"), Replace(Base, "600", "2000"))),
                        "Ground Chunks Entities Moss");
    Merge(Base, Replace(Base, "500", "-1"), Replace(Base, "500", "700"));
    assert_string_equal(Conflicts(),
                        "layer Ground: it lies at the bottom in ours and above Moss in theirs\n");
    Base = PLAYER LAYERS "8 Group 600 \"A\"\n9 Group 700 \"B\"\n" LAYER_VALUES("GROUP", "Group");
    assert_string_equal(LayersOf(Merge(Base, Format("%s8 9\n", Base), Format("%s9 8\n", Base))),
                        "Chunks A B Entities");
    assert_contains(Warnings, "in a loop of groups");
}

#define LAYER_NAMES 12
#define COLUMN_HEIGHT 5

static u32 FindLayerNamed(const level *Level, u32 Name) {
    layer_list Layers = {0};
    u32 ID = 0;
    ListLayers(Level, &Layers);
    ForEach(const layer, Layer, &Layers)
        ID = Layer->Name[0] == (char)('a' + Name) ? Layer->ID : ID;
    FreeItems(&Layers);
    return ID;
}

// A layer's name is one letter. The base and each side have four of their own to add.
static const char *EditLayersAtRandom(const char *Text, u32 FirstName, u32 Edits, u64 *Random) {
    level_writer Side = {.Level = Read(Text), .Random = NextRandom(Random) % 3};
    BuildEntityIndex(Side.Level);
    while (Edits--) {
        u32 Kind = NextRandom(Random) % 12, Name = NextRandom(Random) % 4,
            Y = NextRandom(Random) % COLUMN_HEIGHT;
        u32 ID = FindLayerNamed(Side.Level, Name + (Kind < 2 || Kind > 9 ? FirstName : 0));
        table_id Table;
        if (!ID && (Kind < 2 || Kind > 9))
            assert_true(AddLayer(&Side, Layer_Tiles, TextOf(Format("%c", 'a' + FirstName + Name)), 0));
        else if (ID && Kind == 2)
            assert_true(DeleteLayer(&Side, ID));
        else if (ID && Kind == 3)
            assert_true(MoveLayer(&Side, ID, Beside_Below, 1 + Y % 2));
        else if (ID && RequireCells(&Side, ID, &Table))
            assert_true(PutTiles(
                &Side, Table, BatchOfKey(KeyOfCell((cell){0, (s32)Y})),
                TABULA_TILE(
                    LinkTileset(&Side, TextOf(Format("%c.tileset", (char)('p' + NextRandom(Random) % 6)))),
                    NextRandom(Random) % 4)));
    }
    FreeWriter(&Side);
    return AsText(Side.Level);
}

static const char *TileIn(const char *Tiles, u32 Y) {
    text Rest = TextOf(strstr(Tiles, Format("0,%u=", Y)));
    return PushText(TestArena(), TakeWord(&Rest)).Data;
}

// Result has been resolved for Side, so it has that side's changes, and the other's wherever that made none.
static void ExpectChangesOf(const level *Base, const level *Side, const level *Other, const level *Result) {
    for (u32 Name = 0; Name < LAYER_NAMES; Name++) {
        const char *Letter = Format("%c", 'a' + Name), *Old = TilesOf(Base, Letter),
                   *Own = TilesOf(Side, Letter), *Others = TilesOf(Other, Letter),
                   *Merged = TilesOf(Result, Letter);
        b32 WasThere = FindLayerNamed(Base, Name) != 0, IsThere = FindLayerNamed(Result, Name) != 0;
        if (WasThere && !FindLayerNamed(Side, Name))
            assert_false(IsThere);
        b32 IsDeleted = WasThere && !(FindLayerNamed(Side, Name) && FindLayerNamed(Other, Name));
        for (u32 Y = 0; Y < COLUMN_HEIGHT; Y++) {
            b32 HasChanged = !DoStringsMatch(TileIn(Own, Y), TileIn(Old, Y));
            const char *Wanted = HasChanged || (IsDeleted && IsThere) ? Own : IsDeleted ? "" : Others;
            assert_string_equal(TileIn(Merged, Y), TileIn(Wanted, Y));
        }
    }
}

TEST(EveryRandomChangeToLayersIsInTheResultOrInAConflict) {
    u32 WithConflicts = 0, WithNewTilesets = 0, WithNewLayers = 0;
    for (u64 Round = 0, Random = 1; Round < 80; Round++) {
        const char *Base = EditLayersAtRandom(PLAYER, 0, 14, &Random);
        const char *Ours = EditLayersAtRandom(Base, 4, 12, &Random),
                   *Theirs = EditLayersAtRandom(Base, 8, 12, &Random);
        Merge(Base, Ours, Theirs);
        WithConflicts += Conflicts()[0] != 0;
        WithNewTilesets += strstr(Warnings, "tileset") != NULL;
        WithNewLayers += strstr(Warnings, "layer") != NULL;
        level *Versions[] = {Read(Base), Read(Ours), Read(Theirs)};
        ExpectChangesOf(Versions[0], Versions[1], Versions[2], Resolved(Keep_Ours));
        ExpectChangesOf(Versions[0], Versions[2], Versions[1], Resolved(Keep_Theirs));
    }
    assert_true(WithConflicts > 10);
    assert_true(WithNewTilesets > 5);
    assert_true(WithNewLayers > 5);
}

TEST(TheCommandsMergeTilesetsAndLookPastTheirNumbers) {
    PutFile("a.omm", TextOf(Format("%s" TILES(7) "0 0 2:1\n", WITH_SECOND("b.tileset"))));
    PutFile("b.omm",
            TextOf(Replace(Replace(GetFile("a.omm").Data, "2 \"b.tileset\"\n1 \"a", "1 \"b.tileset\"\n2 \"a"),
                           "2:1", "1")));
    assert_string_equal(Shell("$T diff a.omm b.omm").Out, "tileset a.tileset: its number went from 1 to 2\n"
                                                          "tileset b.tileset: its number went from 2 to 1\n");
    PutFile("base", Literal(SHEET));
    PutFile("ours", Literal(SHEET "//TILESET_SHEET_MARGIN Margin\n1\n"));
    PutFile("theirs", Literal(SHEET "//TILESET_SHEET_SPACING Spacing\n2\n"));
    assert_contains(ShellOk("$T merge base ours theirs && cat ours"),
                    "Margin\n1\n\n//TILESET_SHEET_SPACING Spacing\n2\n");
}

//
// The editor.
//

// Ground has the board's cells, Fine has cells of half the size, and Coarse of twice. Sky is locked.
#define SCENE \
    CHUNKS \
    "0 0 Light Light\n5 5 Light Light\n" ENTITIES "1 0 1 1 Block 2\n" PICTURES "2 3\n" IN_LAYER \
    "2 11\n" LINKS "1\n2\n" FILES "1 \"art/a.tileset\"\n2 \"art/b.tileset\"\n" LAYERS \
    "7 Tiles 500 \"Ground\"\n8 Tiles 600 \"Fine\"\n9 Tiles -5 \"Coarse\"\n10 Tiles -9 \"Sky\"\n11 Entities 1100 \"Props\"\n" LAYER_VALUES( \
        "CELL_SIZE", \
        "CellSize") "8 8 8\n9 32 32\n" LAYER_VALUES("IS_LOCKED", \
                                                    "IsLocked") "10 1\n" TILES(7) "0 0 1\n1 0 2:2\n3 0 9\n" TILES(8) "1 1 5\n" TILES(9) "1 2 6\n" TILES(10) "0 0 7\n"
#define BOX_CORNER "key v\ndrag-cell 2 1 0 0\n"

static editor *Editor;

static const level *StartScene(void) {
    PutTestTileset("art/a.tileset", "");
    PutTestTileset("art/b.tileset", "");
    Editor = StartEditor(SCENE);
    return ShownLevel(&Editor->Board);
}

static const char *TilesNow(const char *Name) {
    return TilesOf(ShownLevel(&Editor->Board), Name);
}

static const char *Selected(void) {
    return DescribeSelection(ShownDocument(&Editor->Board), TestArena());
}

static void Choose(u32 Layer) {
    ChooseLayer(&Editor->Board, Layer);
    Do("frames 1\nkey v");
}

TEST(ABoxTakesEveryOpenLayerOrTheActiveOne) {
    StartScene();
    Do(BOX_CORNER);
    assert_string_equal(Selected(), "Block and 1 chunk and 3 tiles");
    Do("click Inspector/Only Fine");
    assert_string_equal(Selected(), "1 tile");
    Choose(7);
    Do("hold ctrl\n"
       "drag-cell 2 1 0 0\nhold none");
    assert_string_equal(Selected(), "2 tiles");
    Do("key ctrl+a");
    assert_string_equal(Selected(), "Block and 2 chunks and 5 tiles");
    Do("key escape\nclick Tools/Edit\nclick Select in Active Layer Only");
    ReloadWith(DescribeGame());
    Editor = RunningEditor();
    Do("key ctrl+a");
    assert_string_equal(Selected(), "3 tiles");
    Do("key escape\nclick-cell 1 0");
    Enter("Inspector/Tile", "4v");
    assert_string_equal(TilesNow("Ground"), "0,0=a1 1,0=a4v 3,0=a9");
}

TEST(LayersWithOtherCellsStayAlignedAndCoveredTilesReturn) {
    StartScene();
    const char *Start = LevelNow();
    Do(BOX_CORNER "drag-cell 0 0 2 0");
    assert_string_equal(TilesNow("Ground"), "2,0=a1 3,0=b2");
    assert_string_equal(TilesNow("Fine"), "5,1=a5");
    assert_string_equal(TilesNow("Sky"), "0,0=a7");
    ReloadWith(DescribeGame());
    Editor = RunningEditor();
    Do("key down");
    assert_string_equal(TilesNow("Ground"), "2,1=a1 3,0=a9 3,1=b2");
    Do("key ctrl+z\nkey ctrl+z");
    assert_string_equal(LevelNow(), Start);
    // The selection has come back too. With a coarse tile in it, a step is two cells.
    Do("hold shift\nclick-cell 2 4\nhold none\nkey left");
    assert_string_equal(TilesNow("Coarse"), "0,2=a6");
    assert_string_equal(TilesNow("Ground"), "-2,0=a1 -1,0=b2 3,0=a9");
    const char *Moved = LevelNow();
    Do("hover-cell 0 4\npress\nhover-cell 4 4\nkey escape\nrelease");
    assert_string_equal(LevelNow(), Moved);
}

TEST(TurningAndFlippingTurnsEachTileAndPicture) {
    const level *Level = StartScene();
    const char *Start = LevelNow();
    Do(BOX_CORNER "key x");
    assert_string_equal(TilesNow("Ground"), "0,0=b2h 1,0=a1h 3,0=a9");
    assert_string_equal(TilesNow("Fine"), "2,1=a5h");
    assert_int_equal(PictureOfEntity(Level, 2), 3 | TABULA_TILE_FLIP_X);
    Do("key x\nkey z");
    assert_string_equal(TilesNow("Ground"), "0,0=a1hd 0,1=b2hd 3,0=a9");
    assert_string_equal(TilesNow("Fine"), "0,1=a5hd");
    Do("key z\nkey z\nkey z");
    assert_string_equal(LevelNow(), Start);
    Do("key ctrl+a\nkey y\nkey y\nkey z\nkey z\nkey x\nkey y");
    assert_string_equal(LevelNow(), Start);
}

TEST(CutTilesArePastedIntoTheirOwnLayersOrTheActiveOne) {
    StartScene();
    const char *Start = LevelNow();
    Do(BOX_CORNER "key ctrl+x");
    assert_string_equal(TilesNow("Ground"), "3,0=a9");
    Do("hover-cell 0 0\nkey ctrl+v");
    assert_string_equal(LevelNow(), Start);
    Do("key ctrl+d");
    assert_string_equal(TilesNow("Fine"), "1,1=a5 5,1=a5");
    Do("key ctrl+z\nkey escape");
    Choose(7);
    Do("click-cell 3 0\nkey ctrl+c");
    Choose(10);
    Do("hover-cell 4 2\nkey ctrl+v");
    assert_contains(Screen(), "The layer Sky is locked.");
    assert_true(SetArtValue(BeginStep(&Editor->Board, "Unlock"), Art_Layers, 10, "IsLocked", "0"));
    Do("frames 1\nkey ctrl+v");
    assert_string_equal(TilesNow("Sky"), "0,0=a7 4,2=a9");
}

// It has b as its first tileset, a layer called Ground, and another layer under the ID of Fine.
#define OTHER_SCENE \
    CHUNKS "0 0 Light Light\n5 5 Light Light\n" ENTITIES LINKS "1\n" FILES \
           "1 \"../../art/b.tileset\"\n" LAYERS \
           "8 Tiles 500 \"Ground\"\n7 Tiles 700 \"Leaves\"\n" TILES(7) "0 0 8\n"

static void OpenOtherScene(void) {
    Do(Format("drop %s", PutFile("levels/deep/b.omm", Literal(OTHER_SCENE))));
}

static void ExpectSceneCornerAt22(void) {
    const level *Level = ShownLevel(&Editor->Board);
    assert_string_equal(LayersOf(Level), "Chunks Ground Leaves Fine Entities Props");
    assert_string_equal(TilesNow("Ground"), "2,2=a1 3,2=b2");
    assert_string_equal(TilesNow("Fine"), "5,5=a5");
    assert_string_equal(TilesNow("Leaves"), "0,0=b8");
    assert_int_equal(CountRows(Level, ArtTable(Level->Schema, Art_Tilesets)), 2);
    assert_string_equal(TilesetOf(Level, 2)->Path, InSandbox("art/a.tileset"));
    assert_int_equal(PictureOfEntity(Level, EntityAt(3, 2)), TABULA_TILE(2, 3));
    assert_string_equal(
        NameRow(Level, ArtTable(Level->Schema, Art_Layers), LayerOfEntity(Level, EntityAt(3, 2))).Text,
        "layer Props");
    Do("key ctrl+z");
    assert_string_equal(LevelNow(), AsText(Read(OTHER_SCENE)));
}

TEST(APasteIntoAnotherLevelFindsOrMakesLayersAndLinks) {
    StartScene();
    Do(BOX_CORNER "key ctrl+c");
    OpenOtherScene();
    Do("hover-cell 2 2\nkey ctrl+v");
    ExpectSceneCornerAt22();
}

// The pools have cells of half the board's size, in a group, and a rule layer draws them.
#define POOLS \
    ENTITIES LINKS \
        "1\n" FILES "1 \"art/a.tileset\"\n" LAYERS \
        "7 Grid 1 \"Pools\"\n8 Rules 2 \"Ripples\"\n9 Group 500 \"Water\"\n" LAYER_VALUES("GROUP", "Group") "7 9\n8 9\n" LAYER_VALUES( \
            "GRID", \
            "Grid") "7 \"pools\"\n" LAYER_VALUES("CELL_SIZE", \
                                                 "CellSize") "7 8 8\n" LAYER_VALUES("SOURCE", \
                                                                                    "Source") "8 7\n" LAYER_VALUES("TILESET", \
                                                                                                                   "Tileset") "8 1\n//POOLS7 X Y... Type\n0 0 Water Lava\n"

TEST(AGamesOwnGridIsPastedWithItsGroupAndRulesAtTheOtherLevelsScale) {
    PutTestTileset("art/a.tileset", "");
    Editor = StartEditorAt(DescribeMine(), PutFile("levels/a.omm", Literal(POOLS)), 1280, 720);
    Do("key ctrl+a");
    Enter("Inspector/Note", "deep");
    Do("key ctrl+c\nkey ctrl+s");
    Do(Format("drop %s",
              PutFile("levels/b.omm", Literal(ENTITIES "//ART_FRAME_CELL_PIXELS CellPixels\n32\n" LAYERS
                                                       "7 Tiles 500 \"Pools\"\n"))));
    Do("hover-cell 0 0\nkey ctrl+v");
    const level *Level = ShownLevel(&Editor->Board);
    assert_string_equal(LayersOf(Level), "Chunks Pools Water >Pools >Ripples Entities");
    assert_string_equal(Selected(), "2 cells");
    layer_list Layers = {0};
    ListLayers(Level, &Layers);
    layer Grid = Layers.Items[3], Rules = Layers.Items[4];
    FreeItems(&Layers);
    assert_int_equal(Grid.CellSize.X, 16);
    assert_int_equal(Rules.Row.Source, Grid.ID);
    assert_string_equal(TilesetOf(Level, Rules.Row.Tileset)->Path, InSandbox("art/a.tileset"));
    assert_contains(LevelNow(), "Water Lava");
    assert_contains(LevelNow(), "\"deep\"");
}

TEST(APrefabKeepsItsLayersAndShowsItsTiles) {
    StartScene();
    Do(BOX_CORNER "key ctrl+shift+c\ntype Corner\nkey enter");
    OpenOtherScene();
    Do("click Palette/Prefab: Corner\nframes 2");
    assert_true(CountPixels(ColorOfTestTile(5)) > 0);
    Do("click-cell 2 2");
    ExpectSceneCornerAt22();
}

TEST(APrefabsRulesStayWithinIt) {
    PutTestTileset(
        "art/a.tileset",
        "//TILESET_GROUPS TilesetGroups.ID\n1\n"
        "//TILESET_RULES TilesetRules.ID Group Order Pattern Choices\n1 1 0 \".\" { Tiles: 14 }\n");
    PutFile("data/prefabs/Sea.omm",
            Literal(CHUNKS "0 0 Light Light\n" ENTITIES LINKS "1\n" FILES "1 \"art/a.tileset\"\n" LAYERS
                           "7 Rules 500 \"Sea\"\n" LAYER_VALUES("TILESET", "Tileset") "7 1\n"));
    Editor = StartEditor(RoomLevel());
    Do("frames 2");
    assert_in_range(CountPixels(ColorOfTestTile(14)), 1, 20 * 20);
    Do("click Palette/Prefab: Sea\nclick-cell 6 0");
    assert_string_equal(LayersOf(ShownLevel(&Editor->Board)), "Chunks Entities");
    assert_lacks(LevelNow(), "ART_");
}

TEST(MovingManyDifferentTilesMakesASmallStepThatSurvivesACrash) {
    buffer Text = {0};
    AppendText(&Text, Literal(GROUND TILES(7)));
    for (u32 Index = 0; Index < 64 * 64; Index++) {
        if (Index % 64 == 0)
            AppendFormat(&Text, "%u 0", Index / 64);
        AppendFormat(&Text, " %u%s", 1 + (u32)(MixBits(Index) % 99), Index % 64 == 63 ? "\n" : "");
    }
    Editor = StartEditor(BufferString(&Text));
    FreeBuffer(&Text);
    const char *Start = LevelNow();
    Do("key ctrl+a\nkey right\nkey z");
    assert_in_range(OpenDocument(&Editor->Board)->History.Edits.Size, 1, 2 * 64 * 64 * 9);
    const char *Moved = LevelNow();
    CrashEditor();
    StartEditorAt(DescribeGame(), InSandbox("levels/a.omm"), 1280, 720);
    Do("click Recover");
    assert_string_equal(LevelNow(), Moved);
    Do("key ctrl+z\nkey ctrl+z");
    assert_string_equal(LevelNow(), Start);
}

TEST(TileConflictsFromDiskAreListedMarkedAndSettledBySelection) {
    StartScene();
    Do("key ctrl+k\nframes 1");
    Choose(7);
    Do("hold ctrl\ndrag-cell 3 1 0 0\nhold none");
    Enter("Inspector/Tile", "11");
    assert_contains(Screen(), "Ground: 2 tiles changed between (0, 0) and (1, 0)");
    Choose(LayerID_Chunks); // That hides the Tiles panel, which shows every tile.
    assert_int_equal(CountPixels(ColorOfTestTile(12)), 0);
    const char *Theirs = Replace(Replace(SCENE, "0 0 1\n1 0 2:2\n3 0 9\n", "0 0 12\n1 0 12\n3 0 12\n"),
                                 "8 Tiles", "4 Tiles 1 \"New\"\n8 Tiles");
    assert_true(Platform()->Files.Save(InSandbox("levels/a.omm"),
                                       TextOf(Format("%s" TILES(4) "5 0 1\n", Theirs)), &(problem){""}));
    Do("frames 30\nclick Merge\nkey escape\nframes 2");
    assert_string_equal(TilesNow("New"), "5,0=a1");
    assert_true(CountPixels(ColorOfTestTile(12)) > 0);
    Do("drag-cell 1 1 0 0\nclick Inspector/Keep Theirs");
    assert_string_equal(TilesNow("Ground"), "0,0=a12 1,0=a12 3,0=a11");
    assert_contains(Screen(), "Ground (3, 0): Tile is 11 in ours and 12 in theirs");
}
