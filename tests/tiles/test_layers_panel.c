// The Layers panel, the active layer, grids, entity layers and the level's rectangle, through real input.
#include "editor/entry.h"
#include "editor/layers/layers.h"
#include "support/art.h"
#include "support/driver.h"
#include "support/mine.h"

static editor *Editor;

#define LAYERS "\n//ART_LAYERS ArtLayers.ID Type Order Name\n"
// From the top: Front, Entities, Decor (Vines, Moss), Walls, Chunks and Sky.
#define SOME_LAYERS \
    LAYERS \
    "3 Image -100 \"Sky\"\n4 Grid 100 \"Walls\"\n5 Group 200 \"Decor\"\n6 Tiles 1 \"Moss\"\n" \
    "7 Tiles 2 \"Vines\"\n8 Entities 1100 \"Front\"\n\n//ART_LAYERS_GROUP ArtLayers.ID Group\n6 5\n7 5\n\n" \
    "//TILES6 X Y Tile\n0 0 3\n0 1 4h\n"
#define FIRST_ORDER "Front Entities Decor >Vines >Moss Walls Chunks Sky "

static void StartWith(const char *More) {
    const char *Path = PutFile("levels/a.omm", TextOf(Format("%s%s", RoomLevel(), More)));
    Editor = StartEditorAt(DescribeGame(), Path, 1100, 1000);
}

static void Run(const char *Command) {
    QueueCommand(&Editor->Gui.UI, Command);
    Do("frames 1");
}

static void Reload(game Game) {
    ReloadWith(Game);
    Editor = RunningEditor();
}

static const level *Shown(void) {
    return ShownLevel(&Editor->Board);
}

static u32 Steps(void) {
    return ShownDocument(&Editor->Board)->History.Done;
}

static layer LayerWithID(u32 ID) {
    layer Layer;
    assert_true(FindLayer(Shown(), ID, &Layer));
    return Layer;
}

static layer Active(void) {
    layer Layer;
    assert_true(FindActiveLayer(&Editor->Board, &Layer));
    return Layer;
}

// The panel's layers from the top, with a ">" for each group that one is in.
static const char *Listed(void) {
    const layers_panel *List = (const layers_panel *)FindPanelByTitle(&Editor->Panels, "Layers");
    const char *Names = "";
    ForEach(const layer_line, Line, &List->Lines)
        Names = Format("%s%.*s%s ", Names, (int)Line->Depth, ">>>>", Line->Label);
    return Names;
}

static u32 NumberAt(u32 ID, s32 X, s32 Y) {
    layer Grid = LayerWithID(ID);
    const u8 *Row = Grid.HasTable ? FindRow(Shown(), Grid.Table, KeyOfCell((cell){X, Y})) : NULL;
    return Row ? (u32)LoadBits(Row, sizeof(u16)) : 0;
}

static u32 CountCellsOf(u32 ID) {
    layer Layer = LayerWithID(ID);
    return Layer.HasTable ? CountRows(Shown(), Layer.Table) : 0;
}

// Depth is how far down the target's line the mouse is, in percent.
static void HoldLayerOver(const char *Name, const char *Target, u32 Depth) {
    rect To = RectOf(Format("Layers/%s", Target));
    Do(Format("hover Layers/Layer %s\npress\nmouse %d %d", Name, (int)To.X + 30,
              (int)(To.Y + To.H * (r32)Depth / 100)));
}

static void DropLayerOn(const char *Name, const char *Target, u32 Depth) {
    HoldLayerOver(Name, Target, Depth);
    Do("release");
}

static void ExpectRefusal(const char *Script, const char *Reason) {
    const char *Before = LevelNow();
    Do(Script);
    assert_string_equal(LevelNow(), Before);
    assert_contains(Screen(), Reason);
}

TEST(ThePanelComesAndGoesWithTheLayers) {
    StartWith("");
    const char *Before = LevelNow();
    assert_lacks(Screen(), "Layers/");
    Do("click Tools/Edit\nclick New Layer\nclick New Tile Layer");
    assert_string_equal(Listed(), "Entities Tiles Chunks ");
    assert_contains(Screen(), "Status/Active: Tiles");
    Do("key ctrl+z");
    assert_lacks(Screen(), "Layers/");
    assert_string_equal(LevelNow(), Before);
    Do("key b\nclick-cell 5 0");
    assert_int_equal(CountRows(Shown(), Table_Chunks), 21);
}

TEST(EachKindOfLayerIsAddedAboveTheActiveOne) {
    StartWith(SOME_LAYERS);
    Do("click Layer Walls\nclick Add Layer\nclick New Rule Layer");
    assert_int_equal(Active().Row.Source, 4);
    CloseDialog(&Editor->Gui);
    Do("frames 1\nclick Add Layer\nclick New Group\nclick Add Layer\nclick New Number Grid");
    Do("click Add Layer\nclick New Entity Layer");
    assert_string_equal(Listed(),
                        "Front Entities Decor >Vines >Moss Group >Entities 2 >Grid Rules Walls Chunks Sky ");
    assert_int_equal(Steps(), 4);
    Reload(DescribeGame());
    assert_string_equal(Active().Name, "Entities 2");
}

TEST(TheFirstRuleLayerGoesUnderWhatWasPainted) {
    StartWith(SOME_LAYERS);
    for (u32 Round = 0; Round < 2; Round++) {
        Do("click Layer Moss\nclick Add Layer\nclick New Rule Layer");
        CloseDialog(&Editor->Gui);
        Do("frames 1");
    }
    assert_string_equal(Listed(), "Front Entities Decor >Vines >Rules 2 >Moss Walls Rules Chunks Sky ");
}

TEST(ALevelOpensWithItsTopLayerInViewAndTheTypesFolded) {
    const char *Path = PutFile("levels/a.omm", TextOf(Format("%s%s", RoomLevel(), SOME_LAYERS)));
    Editor = StartEditorAt(DescribeGame(), Path, 800, 600);
    assert_true(RectOf("Layers/Layer Front").Y > RectOf("Layers/Add Layer").Y);
    assert_lacks(Screen(), "Layers/Lock Player");
    Do("click \"Entity Types\"\nclick Layers/Lock Player");
    assert_string_equal(ValueOf("Layers/Lock Player"), "1");
}

TEST(ChunksThatTheGameHidesAreDimmedUnlessActive) {
    StartWith(SOME_LAYERS);
    for (u32 IsEditorOnly = 0; IsEditorOnly < 2; IsEditorOnly++) {
        Do("click Layer Chunks");
        Do(IsEditorOnly ? "click Inspector/IsEditorOnly" : "frames 1");
        layer Chunks = LayerWithID(LayerID_Chunks);
        rect Cell = LayerCellsOnScreen(&Editor->Board, &Chunks, (cell_range){{2, 2}, {2, 2}});
        u64 WhileActive = HashPixels(Cell);
        Do("click Layer Moss");
        assert_int_equal(HashPixels(Cell) != WhileActive, IsEditorOnly);
    }
}

TEST(DraggingReordersAndGroupsLayers) {
    StartWith(SOME_LAYERS);
    const char *Before = LevelNow();
    HoldLayerOver("Sky", "Layer Front", 10);
    Do("key escape\nrelease");
    assert_string_equal(Listed(), FIRST_ORDER);
    HoldLayerOver("Walls", "Layer Decor", 50);
    Reload(DescribeGame());
    Do("release");
    assert_string_equal(Listed(), "Front Entities Decor >Walls >Vines >Moss Chunks Sky ");
    DropLayerOn("Moss", "Layer Front", 90);
    DropLayerOn("Chunks", "Layer Vines", 10);
    DropLayerOn("Decor", "Entity Types", 90);
    assert_string_equal(Listed(), "Front Moss Entities Sky Decor >Walls >Chunks >Vines ");
    DropLayerOn("Decor", "Layer Vines", 10);
    assert_contains(Screen(), "A group cannot go inside itself.");
    Do("key ctrl+z\nkey ctrl+z\nkey ctrl+z\nkey ctrl+z");
    assert_string_equal(LevelNow(), Before);
}

TEST(TheKeyboardChoosesAndMovesLayers) {
    StartWith(SOME_LAYERS);
    Do("click Fold Layer Decor\nkey ctrl+pageup\nkey ctrl+pageup");
    assert_string_equal(Active().Name, "Decor");
    assert_lacks(Screen(), "Layer Moss");
    Run("Choose Layer: Moss");
    assert_string_equal(ValueOf("Layers/Layer Moss"), "selected");
    Do("key ctrl+shift+pagedown\nkey ctrl+shift+pagedown");
    assert_string_equal(Listed(), "Front Entities Decor >Vines Walls Moss Chunks Sky ");
    Do("key ctrl+shift+pageup");
    Run("Layer: Into Group");
    assert_string_equal(Listed(), "Front Entities Decor >Moss >Vines Walls Chunks Sky ");
    Run("Layer: Group");
    Run("Layer: Out of Group");
    assert_string_equal(Listed(), "Front Entities Decor >Moss >Group >Vines Walls Chunks Sky ");
}

// Moves that keep halving one gap, from Orders that are equal, huge or next to each other.
TEST(AMoveChangesOneRowUnlessTheOrdersLeaveNoRoom) {
    static const char *const Orders[][3] = {
        {"1", "2", "3"}, {"0", "0", "0"}, {"1e308", "1e308", "1.7e308"}, {"-1e17", "5", "5.000000000000001"}};
    for (u32 Case = 0; Case < ArrayCount(Orders); Case++) {
        const char *const *Order = Orders[Case];
        level_writer Writer = {
            .Level = OpenCleanly(Format("%s" LAYERS "3 Tiles %s \"A\"\n4 Tiles %s \"B\"\n5 Tiles %s \"C\"\n",
                                        RoomLevel(), Order[0], Order[1], Order[2]))};
        layer_list Before = {0}, After = {0};
        u32 Single = 0;
        for (u32 Move = 0; Move < 100; Move++) {
            u32 ID = 4 + Move % 2, Changed = 0;
            ListLayers(Writer.Level, &Before);
            assert_true(MoveLayer(&Writer, ID, Beside_Above, 3));
            ListLayers(Writer.Level, &After);
            ForEach(const layer, Layer, &After) {
                if (Layer->ID == 3)
                    assert_int_equal(Layer[1].ID, ID);
                ForEach(const layer, Old, &Before)
                    Changed += Old->ID == Layer->ID && Old->Row.Order != Layer->Row.Order;
            }
            Single += Changed <= 1;
        }
        assert_in_range(Single, 95, 100);
        FreeItems(&Before);
        FreeItems(&After);
        FreeWriter(&Writer);
    }
}

TEST(ALayerIsRenamedInPlaceAndNamesMayRepeat) {
    StartWith(SOME_LAYERS);
    Do("click Layer Moss");
    rect Line = RectOf("Layers/Layer Moss");
    Send((input_event){.Kind = Event_MouseDown, .Mouse = RectCenter(Line), .Clicks = 2});
    Do("release\ntype Vines\nkey enter");
    Do("click Layer Walls\nkey shift+f2\ntype Lost\nkey escape\nkey shift+f2\ntype Block\nkey enter");
    assert_string_equal(Listed(), "Front Entities Decor >Vines >Vines (2) Block Chunks Sky ");
    Do("click Entity Types\nclick Lock Layer Vines (2)\nclick Show Layer Block");
    assert_true(LayerWithID(6).IsLocked);
    assert_false(LayerWithID(7).IsLocked);
    assert_string_equal(ValueOf("Layers/Show Block"), "1");
    assert_lacks(Screen(), "UI Problems");
}

TEST(AGroupIsDuplicatedAndDeletedWithAllThatItHolds) {
    StartWith(SOME_LAYERS);
    Run("Reorder Layer: Front into Decor");
    Do("click-cell 1 1\nkey shift+m");
    Run("Reorder Layer: Chunks into Decor");
    const char *Before = LevelNow();
    Do("click Layer Decor\nclick Duplicate Layer");
    assert_string_equal(
        Listed(),
        "Entities Decor 2 >Front >Vines >Moss Decor >Chunks >Front (2) >Vines (2) >Moss (2) Walls Sky ");
    Do("click Layer Moss");
    layer Copy = Active();
    assert_int_equal(TileAt(Shown(), &Copy, (cell){0, 1}), 4 | TABULA_TILE_FLIP_X);
    assert_int_equal(CountRows(Shown(), Table_Entities), 8);
    Do("click Layer Decor\nclick Delete Layer");
    assert_string_equal(Listed(), "Entities Decor 2 >Front >Vines >Moss Chunks Walls Sky ");
    assert_null(FindRow(Shown(), Table_Entities, 2));
    assert_lacks(LevelNow(), "TILES6 ");
    Do("key ctrl+z\nkey ctrl+z");
    assert_string_equal(LevelNow(), Before);
    Do("click Lock Layer Moss");
    ExpectRefusal("click Layer Decor\nclick Delete Layer", "The layer Moss is locked.");
    Do("click Layer Moss\nclick Duplicate Layer");
    assert_int_equal(CountCellsOf(Active().ID), 2);
}

TEST(TheChunksAndTypesAreHiddenWithoutAnEdit) {
    StartWith(SOME_LAYERS);
    Do("click Entity Types");
    Do("click Layers/Show Chunks\nclick Layers/Lock Block\nclick Layers/Show Chunks\nclick Solo\nclick Solo");
    Do("click Layers/Chunks");
    assert_contains(Screen(), "Status/20 selected");
    assert_int_equal(Steps(), 0);
}

TEST(OpacityIsOneStepAndEscapeCancelsIt) {
    StartWith(SOME_LAYERS);
    Do("click Layer Entities");
    const char *Before = LevelNow();
    Do("hover Layer Opacity\npress\nkey escape\nrelease");
    assert_string_equal(LevelNow(), Before);
    Do("drag \"Layer Opacity\" -300 0");
    assert_int_equal(Active().Tint.A, 0);
    assert_int_equal(Steps(), 1);
}

TEST(ALayerSaysWhyItCannotBePainted) {
    StartWith(SOME_LAYERS);
    ExpectRefusal("click Layer Decor\nkey b\nclick-cell 1 1", "Decor is a group.");
    ExpectRefusal("click Layer Sky\nkey b\nclick-cell 1 1", "Sky is an image");
    Do("click Lock Layer Decor\nclick Show Layer Walls");
    ExpectRefusal("click Layer Moss\nkey e\nclick-cell 0 0", "The layer Moss is in a locked group.");
    ExpectRefusal("click Layer Walls\nkey r\ndrag-cell 0 0 1 1", "The layer Walls is hidden.");
}

TEST(ThePaletteAndTheActiveLayerFollowEachOther) {
    StartWith(SOME_LAYERS);
    Do("click Layer Moss\nclick Palette/Dark");
    assert_int_equal(Active().ID, LayerID_Chunks);
    Do("click Palette/Block");
    assert_int_equal(Active().ID, LayerID_Entities);
    Do("click Layer Front\nclick-cell 2 0\nkey v\nkey b\nclick-cell 3 0");
    assert_int_equal(LayerOfEntity(Shown(), EntityAt(2, 0)), 8);
    assert_int_equal(LayerOfEntity(Shown(), EntityAt(3, 0)), 8);
    Do("click Layer Chunks\nclick-cell 5 0\nkey p");
    assert_int_equal(CountRows(Shown(), Table_Chunks), 21);
    assert_string_equal(Active().Name, "Front");
}

TEST(PickingFollowsTheEntityLayers) {
    StartWith(SOME_LAYERS "\n//IN_LAYER ID InLayer\n4 8\n"); // The goal under block 3.
    Do("click-cell 3 1");
    assert_string_equal(ValueOf("Inspector/ID"), "4");
    Do("click Lock Layer Front\nclick-cell 3 1");
    assert_string_equal(ValueOf("Inspector/ID"), "3");
    ExpectRefusal("click Layer Front\nkey shift+m", "The layer Front is locked.");
    Do("click Lock Layer Front\nclick Solo\nkey ctrl+a\nkey delete\nclick Solo");
    assert_int_equal(CountRows(Shown(), Table_Entities), 6);
    assert_int_equal(CountRows(Shown(), Table_Chunks), 20);
}

TEST(SelectedTilesMoveToAnotherLayer) {
    StartWith(SOME_LAYERS);
    Do("hover Layer Moss\npress right\nrelease right\nclick Select All in the Layer\nclick Layer Vines\nkey shift+m");
    layer Vines = Active();
    assert_int_equal(TileAt(Shown(), &Vines, (cell){0, 0}), 3);
    assert_int_equal(CountCellsOf(6), 0);
    assert_int_equal(CountSelected(ShownDocument(&Editor->Board), Vines.Table), 2);
}

TEST(AGridIsPaintedWithItsNamedValues) {
    StartWith(SOME_LAYERS);
    Do("click Layer Walls\nclick Palette/Add Value\nclick Palette/Add Value");
    Enter("Inspector/Values 2 Name", "Lava");
    Enter("Inspector/Values 2 Color", "#fe0102");
    Do("click Value Lava\ndrag-cell 0 2 4 2\nclick Value 1\nkey f\nclick-cell 0 0");
    assert_int_equal(NumberAt(4, 3, 2), 2);
    assert_int_equal(NumberAt(4, 4, 1), 1);
    assert_int_equal(CountCellsOf(4), 15);
    assert_true(CountPixels((color){254, 1, 2, 255}) > 100);
    Do("key b\nhold alt\nclick-cell 1 2\nhold none");
    Reload(DescribeGame());
    Do("click-cell 0 3\nkey e\nclick-cell 0 0");
    assert_int_equal(NumberAt(4, 0, 3), 2);
    assert_int_equal(NumberAt(4, 0, 0), 0);
    assert_int_equal(CountRows(Shown(), Table_Entities), 7);
}

TEST(AGamesGridIsPaintedAndInspected) {
    Editor = StartEditorAt(DescribeMine(),
                           PutFile("levels/a.omm", Literal("//CHUNKS X Y Type\n0 0 Dirt\n3 3 Dirt\n")), 1100,
                           1000);
    Run("Add Layer: Grid pools");
    Do("click Value Lava\nclick-cell 1 1\nkey v\nclick-cell 1 1");
    Enter("Inspector/Depth", "7");
    Do("click Value Water\nclick-cell 1 1");
    const mine_pool *Pool = (const mine_pool *)FindRow(Shown(), Active().Table, KeyOfCell((cell){1, 1}));
    assert_int_equal(Pool->Type, Fluid_Water);
    assert_int_equal(Pool->Depth, 7);
}

TEST(ARuleLayerIsSetUpByNameAndPaintsItsSource) {
    PutTestTileset("levels/t.tileset",
                   "//TILESET_GROUPS TilesetGroups.ID Order RuleSet Name\n1 1 \"Cave\" \"Drips\"\n\n"
                   "//TILESET_GROUPS_IS_OPTIONAL TilesetGroups.ID IsOptional\n1 1\n");
    StartWith(LAYERS "3 Rules 200 \"Art\"\n4 Grid 100 \"Walls\"\n\n//ART_TILESETS ArtTilesets.ID\n1\n\n"
                     "//ART_TILESETS_FILE ArtTilesets.ID File\n1 \"t.tileset\"\n");
    Do("click Layer Art\nclick Inspector/Hide Source\nclick Palette/Dark\nclick-cell 5 0");
    assert_true(LayerWithID(LayerID_Chunks).IsEditorOnly);
    assert_int_equal(CountRows(Shown(), Table_Chunks), 21);
    Do("click Inspector/Tileset\nclick Options/t\nclick Inspector/RuleSet\nclick Options/Cave\nclick Run Drips");
    Do("click Inspector/Source\nclick Options/Walls\nclick Value 1\nclick-cell 2 2");
    assert_int_equal(Active().Row.GroupsOn.Count, 1);
    assert_int_equal(NumberAt(4, 2, 2), 1);
    Do("click Run Drips");
    assert_int_equal(Active().Row.GroupsOn.Count, 0);
    Do("click Lock Layer Art");
    ExpectRefusal("click-cell 3 2", "Status/The layer Art is locked.");
}

TEST(AnImageLayerIsDraggedOnTheBoard) {
    StartWith(SOME_LAYERS);
    Do("key b\nclick Layer Sky\nhover-cell 0 0\npress\nhover-cell 3 3\nkey escape\nrelease");
    assert_int_equal(Steps(), 0);
    Do("hover-cell 0 0\npress\nhover-cell 1 0");
    Reload(DescribeGame());
    Do("hover-cell 2 1\nrelease");
    assert_float_equal(Active().Offset.X, 32, 0);
    assert_float_equal(Active().Offset.Y, 16, 0);
    assert_int_equal(Steps(), 1);
    Do("click Inspector/RepeatsY");
    assert_true(Active().Row.RepeatsY);
    Do("click Layer Walls");
    assert_true(IsToolChosen(&Editor->Tools, "Brush"));
    ExpectRefusal("click Layer Chunks\nkey shift+o\ndrag-cell 0 0 1 1", "moved with the Select tool");
}

static const char *FrameNow(void) {
    const art_frame *Frame = FrameOf(Shown());
    return Format("%d %d %d %d", Frame->Corner.X, Frame->Corner.Y, Frame->Size.X, Frame->Size.Y);
}

TEST(TheRectangleIsFittedTypedAndDraggedAndStopsAFill) {
    StartWith("");
    const char *Before = LevelNow();
    Do("key ctrl+l\nclick Level Frame\nclick Fit to Content");
    assert_string_equal(FrameNow(), "0 0 80 64");
    Do("click No Edges");
    assert_string_equal(LevelNow(), Before);
    Do("drag-cell 2 2 1 1");
    assert_string_equal(FrameNow(), "16 16 32 32");
    Do("drag-cell 1 1 0 1");
    Enter("Layers/Cells Y", "1");
    assert_string_equal(FrameNow(), "0 16 32 16");
    v2 Corner = BoardToScreen(BoardView(&Editor->Board), (point){1.5, 1.5});
    v2 To = BoardToScreen(BoardView(&Editor->Board), (point){2.6, 2.4});
    Do(Format("mouse %d %d\npress\nmouse %d %d\nrelease", (int)Corner.X, (int)Corner.Y, (int)To.X,
              (int)To.Y));
    assert_string_equal(FrameNow(), "0 16 48 32");
    assert_int_equal(Steps(), 6);
    Do("click Palette/Light\nkey r\ndrag-cell 0 0 4 3\nkey f\nhover-cell 1 1\npress right\nrelease right");
    assert_int_equal(CountRows(Shown(), Table_Chunks), 14);
}

TEST(AThousandLayersDeclareOnlyTheLinesInView) {
    buffer Rows = {0};
    for (u32 ID = 3; ID < 1003; ID++)
        AppendFormat(&Rows, "%u Tiles %u \"L%u\"\n", ID, ID, ID);
    StartWith(Format(LAYERS "%s", BufferString(&Rows)));
    FreeBuffer(&Rows);
    Run("Choose Layer: L500");
    assert_string_equal(ValueOf("Layers/Layer L500"), "selected");
    assert_in_range(Editor->Gui.UI.Elements.Count, 1, 600);
    Run("Choose Layer: L100"); // It is now the last line in view.
    rect Last = RectOf("Layers/Layer L100");
    assert_in_range((s32)(RectOf("Layers/Layer Opacity").Y - Last.Y - Last.H), 9, 14);
}

TEST(AGameWithoutChunksNeitherListsNorPaintsThem) {
    game Game = DescribeGame();
    Game = (game){.Entity = Game.Entity, .Enums = Game.Enums, .EnumCount = Game.EnumCount};
    const char *Path = PutFile("levels/a.omm", Literal("//FORMAT Version\n2\n" SOME_LAYERS));
    Editor = StartEditorAt(Game, Path, 1100, 1000);
    assert_string_equal(Listed(), "Front Entities Decor >Vines >Moss Walls Sky ");
    assert_contains(Screen(), "Active: Entities");
    Do("click Tools/Rect\ndrag-cell 0 0 1 0");
    assert_int_equal(CountRows(OpenDocument(&Editor->Board)->Level, Table_Entities), 2);
}
