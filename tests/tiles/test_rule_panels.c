// The Rules panel, the Rule panel and the assistant, worked with real input.
#include "editor/board/active_layer.h"
#include "editor/entry.h"
#include "editor/rules/rules.h"
#include "meta/tokens.h"
#include "support/art.h"
#include "support/driver.h"

#define GROUPS "//TILESET_GROUPS TilesetGroups.ID Order RuleSet Name\n"
#define RULES "//TILESET_RULES TilesetRules.ID Group Order Pattern Choices\n"

// The orders are all the same, so the first move has to number them.
#define THREE_RULES \
    GROUPS "1 0 \"\" \"Edges\"\n2 0 \"\" \"Ground\"\n" RULES \
           "11 1 0 \". !* . / . Light . / . . .\" { Tiles: 1 }\n" \
           "12 1 0 \"Dark\" { Tiles: 2 }\n13 2 0 \"Light\" { Tiles: 3 }\n"
#define RULE_LAYER \
    "//ART_LAYERS ArtLayers.ID Type Order Name\n3 Rules 1 \"Auto\"\n//ART_LAYERS_TILESET ArtLayers.ID Tileset\n3 1\n"

static editor *Editor;

// The chunks are a column: Light, Light and Dark.
static void StartWithRules(const char *Rules, const char *Layers) {
    const char *Path = PutTestTileset("art/a.tileset", Rules);
    const char *Level =
        Format(CHUNKS "0 0 Light Light\n0 1 Light Light\n0 2 Dark Dark\n" ENTITIES
                      "//ART_FRAME_CELL_PIXELS CellPixels\n8\n//ART_TILESETS ArtTilesets.ID\n1\n"
                      "//ART_TILESETS_FILE ArtTilesets.ID File\n1 \"%s\"\n%s",
               Path, Layers);
    Editor = StartEditorAt(DescribeGame(), PutFile("levels/a.omm", TextOf(Level)), 1100, 900);
}

static shown_rules Shown(void) {
    shown_rules Rules;
    assert_true(FindShownRules(&Editor->Board, &Rules));
    return Rules;
}

static void Run(const char *Command) {
    QueueCommand(&Editor->Gui.UI, Command);
    Do("frames 1");
}

// The top tile of each chunk, or 0.
static const char *Column(void) {
    shown_rules Rules = Shown();
    auto_tile_list Tiles = {0};
    u32 Top[3] = {0};
    assert_true(ListAutoTiles(Rules.Level, &Rules.Layer, (cell_range){{0, 0}, {0, 2}}, &Tiles));
    ForEach(const auto_tile, Tile, &Tiles)
        Top[Tile->Cell.Y] = TABULA_TILE_NUMBER(Tile->Tile);
    FreeItems(&Tiles);
    return Format("%u %u %u", Top[0], Top[1], Top[2]);
}

// The groups by name, and the rules by their first tile.
static const char *Outline(void) {
    const level *Data = Shown().Tileset->Data;
    const char *Text = "";
    rule_list Rules = {0};
    ListRules(Data, Literal(""), &Rules);
    ForEach(const listed_rule, Listed, &Rules) {
        const rule_choice *Choice =
            Listed->Rule ? ListIn(Data, rule_choice, FindRule(Data, Listed->Rule)->Choices) : NULL;
        Text = Listed->Rule
                   ? Format("%s %u", Text, Choice ? *ListIn(Data, tabula_tile, Choice->Tiles) : 0)
                   : Format("%s %s:", Text, StringIn(Data, FindRuleGroup(Data, Listed->Group)->Name).Data);
    }
    FreeItems(&Rules);
    return Text + (Text[0] ? 1 : 0);
}

static const char *ChosenValue(const char *Name) {
    const level *Data = Shown().Tileset->Data;
    table_id Table = ArtTable(Data->Schema, Editor->Board.RuleFocus.Table);
    const member *Member = FindMember(LayoutOf(Data, Table), TextOf(Name));
    buffer Text = {0};
    AppendValue(&Text, &Data->Pool, &Member->Type,
                FindRow(Data, Table, Editor->Board.RuleFocus.ID) + Member->Offset, Enums_AsNames);
    const char *Copy = PushText(TestArena(), InsideQuotes(BufferText(&Text))).Data;
    FreeBuffer(&Text);
    return Copy;
}

static const char *MouseTo(rect Rect) {
    return Format("mouse %d %d\n", (s32)RectCenter(Rect).X, (s32)RectCenter(Rect).Y);
}

// X and Y count from the middle of a pattern of 3 x 3.
static const char *ToPatternCell(s32 X, s32 Y) {
    return MouseTo(
        CellOfPattern(RectOf("Rule/Pattern Grid"), 3, (cell){PATTERN_MIDDLE + X, PATTERN_MIDDLE + Y}));
}

static const char *ToTile(const sheet_view *View, u32 Tile) {
    cell Place;
    assert_true(FindPlaceOfTile(View, Tile, &Place));
    return MouseTo(PlacesOnScreen(View, (cell_range){Place, Place}));
}

static void DragOverTiles(u32 From, u32 To) {
    const sheet_view *View = &((rule_panel *)FindPanelByTitle(&Editor->Panels, "Rule"))->Sheet;
    Do(Format("%spress\n%srelease", ToTile(View, From), ToTile(View, To)));
}

TEST(APatternIsPaintedWithBothButtonsInOneStepEach) {
    StartWithRules(THREE_RULES, RULE_LAYER);
    Do("click \"Rules/Rule 1\"\nclick Rule/Dark");
    Do(Format("%spress\n%srelease", ToPatternCell(-1, 1), ToPatternCell(1, 1)));
    assert_string_equal(ChosenValue("Pattern"), ". !* . / . Light . / Dark Dark Dark");
    assert_string_equal(Column(), "3 3 2");
    Do(Format("%spress right\n%s", ToPatternCell(1, -1), ToPatternCell(1, 0)));
    ReloadWith(DescribeGame());
    Editor = RunningEditor();
    Do(Format("%srelease right", ToPatternCell(1, 0)));
    assert_string_equal(ChosenValue("Pattern"), ". !* !Dark / . Light !Dark / Dark Dark Dark");
    Do(Format("%spress\n%skey escape\nrelease", ToPatternCell(-1, -1), ToPatternCell(1, -1)));
    Do(Format("%spress\n%srelease", ToPatternCell(0, 1), ToPatternCell(1, 1)));
    assert_string_equal(ChosenValue("Pattern"), ". !* !Dark / . Light !Dark / Dark . .");
    Do("click \"Rule/Size 1\"");
    assert_string_equal(ChosenValue("Pattern"), "Light");
    Do("key ctrl+z\nkey ctrl+z\nkey ctrl+z\nkey ctrl+z");
    assert_string_equal(ChosenValue("Pattern"), ". !* . / . Light . / . . .");
    assert_string_equal(Column(), "1 3 2");
}

TEST(TheSheetGivesTilesAlternativesAndStamps) {
    StartWithRules(THREE_RULES, RULE_LAYER);
    Do("click \"Rules/Rule 3\"");
    DragOverTiles(5, 6);
    Do("hold ctrl");
    DragOverTiles(9, 9);
    DragOverTiles(5, 5);
    Do("hold none");
    assert_string_equal(ChosenValue("Choices"), "{ Tiles: 6 } { Tiles: 9 }");
    Do("click \"Rule/Choice 1\"");
    assert_string_equal(Column(), "1 9 2");
    Do("click \"Rule/As a stamp\"");
    DragOverTiles(6, 11);
    assert_string_equal(ChosenValue("Choices"), "{ Width: 2 Tiles: 6 7 10 11 }");
    Do("hover \"Rule/Choice 1\"\npress right\nrelease right\nclick \"Flip Horizontally\"");
    assert_string_equal(ChosenValue("Choices"), "{ Width: 2 Tiles: 7h 6h 11h 10h }");
    assert_lacks(Screen(), "Duplicate key");
}

TEST(OtherMembersAreEditedAndSavedInTheTileset) {
    StartWithRules(THREE_RULES, RULE_LAYER);
    Do("click \"Rules/Rule 1\"\nclick Rule/FlipsY\nclick Rule/Outside\nclick Options/Empty\nclick Rule/Repetition");
    Enter("Rule/Modulo Y", "2");
    Do("key ctrl+s");
    const char *File = GetFile("art/a.tileset").Data;
    assert_contains(File, "FlipsY\n11 1\n");
    assert_contains(File, "Outside\n11 \"!*\"\n");
    assert_contains(File, "Modulo\n11 1 2\n");
    Do("click \"Rule/As Text\"");
    Enter("Rule/Pattern", "Lava");
    assert_contains(Screen(), "'Lava' is not a value of Chunks");
}

static void CheckIsInView(const char *Name) {
    const ui_element *Found = NULL;
    ForEach(const ui_element, Element, &Editor->Gui.UI.Elements)
        Found = TextsMatch(Element->Name, TextOf(Name)) ? Element : Found;
    assert_non_null(Found);
    assert_in_range(Found->Rect.Y + Found->Rect.H, Found->Clip.Y + 1, Found->Clip.Y + Found->Clip.H);
}

TEST(TheOptionsNeedNoScrollingInALowWindow) {
    StartWithRules(THREE_RULES, RULE_LAYER);
    Editor = StartEditorAt(DescribeGame(), "levels/a.omm", 1280, 720);
    Do("click \"Layers/Layer Auto\"\nclick \"Rules/Rule 1\"");
    CheckIsInView("Size 3");
    CheckIsInView("As Text");
    Do("click Rule/Noise");
    ReloadWith(DescribeGame());
    Editor = RunningEditor();
    CheckIsInView("Size 3");
    CheckIsInView("NoiseSeed");
}

TEST(RulesAndGroupsAreAddedCopiedSwitchedAndDeleted) {
    StartWithRules(THREE_RULES, RULE_LAYER);
    Do("click \"Rules/Rule 2\"\nclick \"Rules/Add Rule\"");
    assert_string_equal(Outline(), "Edges: 1 0 2 Ground: 3");
    assert_string_equal(ChosenValue("Pattern"), ". . . / . Light . / . . .");
    Do("click \"Rule/Delete Rule\"\nclick \"Rules/Rule 1\"\nclick \"Rule/Duplicate Rule\"");
    Do("click \"Rules/Add Rule to Ground\"\nclick Rules/Edges\nclick \"Rule/Duplicate Group\"");
    assert_string_equal(Outline(), "Edges: 1 1 2 Edges copy: 1 1 2 Ground: 0 3");
    Do("click \"Rule/Delete Group\"\nclick \"Rules/Add Rule Group\"\nclick \"Rules/Run Rule 3\"");
    assert_string_equal(Outline(), "Group 3: Edges: 1 1 2 Ground: 0 3");
    assert_string_equal(Column(), "1 3 0");
    Do("click \"Rules/Run Edges\"");
    assert_string_equal(Column(), "3 3 0");
    Do("click \"Rules/Fold Edges\"");
    assert_lacks(Screen(), "Rules/Rule 1");
}

// Depth is how far down the target's line the mouse is released, from 0 to 1.
static void DragLine(const char *Line, const char *Target, r32 Depth) {
    rect To = RectOf(Format("Rules/%s", Target));
    Do(Format("hover \"Rules/%s\"\npress\n%srelease", Line,
              MouseTo((rect){To.X, To.Y + To.H * Depth, To.W, 0})));
}

TEST(RulesAndGroupsAreReordered) {
    StartWithRules(THREE_RULES, RULE_LAYER);
    Do("click Rules");
    DragLine("Rule 3", "Rule 1", 0.9F);
    assert_string_equal(Outline(), "Edges: 1 3 2 Ground:");
    DragLine("Rule 1", "Ground", 0.5F);
    assert_string_equal(Column(), "3 3 2");
    DragLine("Ground", "Rule 1", 0.5F);
    assert_string_equal(Outline(), "Ground: 1 Edges: 3 2");
    DragLine("Rule 3", "Edges", 0.1F);
    assert_string_equal(Outline(), "Ground: 1 2 Edges: 3");
    Do("click \"Rules/Rule 1\"");
    static const char *const Steps[][2] = {{"Up", "Ground: 1 2 Edges: 3"},
                                           {"Down", "Ground: 2 1 Edges: 3"},
                                           {"Down", "Ground: 2 Edges: 1 3"},
                                           {"Up", "Ground: 2 1 Edges: 3"}};
    for (u32 Index = 0; Index < ArrayCount(Steps); Index++) {
        Run(Format("Move Rule %s", Steps[Index][0]));
        assert_string_equal(Outline(), Steps[Index][1]);
    }
    Do("click Rules/Ground");
    Run("Move Rule Down");
    assert_string_equal(Outline(), "Edges: 3 Ground: 2 1");
}

TEST(AnOptionalGroupAndTheSeedBelongToTheLevel) {
    StartWithRules(THREE_RULES "//TILESET_GROUPS_IS_OPTIONAL TilesetGroups.ID IsOptional\n1 1\n", RULE_LAYER);
    assert_string_equal(Column(), "3 3 0");
    Do("click \"Rules/Use Edges\"\nclick \"Rules/New Seed\"");
    assert_string_equal(Column(), "1 3 2");
    assert_int_not_equal(Shown().Layer.Row.Seed, 0);
    assert_false(IsTilesetUnsaved(&Editor->Board, Shown().Tileset));
    Do("click \"Rules/Use Edges\"");
    assert_lacks(LevelNow(), "GroupsOn");
}

TEST(AValueGroupKeepsItsPatternsWhenItIsRenamed) {
    StartWithRules(THREE_RULES, RULE_LAYER);
    Do("click \"Rules/Add Value Group\"\nclick Rule/Light\nclick Rule/Dark");
    Do("click \"Rules/Rule 2\"\nclick Rule/@Values\nclick \"Rule/Pattern Grid\"\nclick Rules/@Values");
    Enter("Rule/Name", "All ground");
    assert_string_equal(Column(), "1 2 2");
    Do("click Rule/Light\nclick \"Rules/Rule 2\"");
    assert_string_equal(ChosenValue("Pattern"), "@All_ground");
    assert_string_equal(Column(), "1 3 2");
}

static u64 HashOfCell(s32 Y) {
    return HashPixels(RangeToScreen(BoardView(&Editor->Board), (cell_range){{0, Y}, {0, Y}}));
}

TEST(TheBoardMarksAHoveredRuleAndAClickFindsOne) {
    StartWithRules(THREE_RULES, RULE_LAYER);
    Do("click \"Rules/Rule 1\"");
    Run("Close Rule");
    Do("mouse 1 1");
    u64 Before[] = {HashOfCell(0), HashOfCell(2)};
    Do("hover \"Rules/Rule 2\"");
    assert_int_equal(HashOfCell(0), Before[0]);
    assert_int_not_equal(HashOfCell(2), Before[1]);
    const char *Level = LevelNow();
    Do("key b\nclick \"Rules/Fold Ground\"\nclick \"Rules/Find Rule\"\nclick-cell 0 1");
    assert_int_equal(Editor->Board.RuleFocus.ID, 13);
    assert_contains(Screen(), "Rules/Rule 3");
    assert_string_equal(LevelNow(), Level);
    Do("click \"Rules/Find Rule\"\nkey escape");
    assert_null(FindPanelCommandAtMouse(&Editor->Panels));
}

TEST(ThePanelIsInFrontOnlyWhileARuleLayerIsChosen) {
    StartWithRules(THREE_RULES, RULE_LAYER);
    assert_true(IsPanelInFront(&Editor->Gui, "Inspector"));
    for (u32 Layer = 3; Layer > 1; Layer--) {
        ChooseLayer(&Editor->Board, Layer);
        Do("frames 1");
        assert_true(IsPanelInFront(&Editor->Gui, Layer == 3 ? "Rules" : "Inspector"));
    }
}

TEST(TheAssistantTakesEveryOtherTileOfASpacedLayout) {
    StartWithRules("", "");
    Run("Edit Tileset");
    Enter("\"Tileset/TileSize X\"", "4");
    Enter("\"Tileset/TileSize Y\"", "4");
    Run("Add Layer: Rules");
    const sheet_view *View = &((rules_panel *)FindPanelByTitle(&Editor->Panels, "Rules"))->Assistant.Sheet;
    Do("click Assistant/Spaced\nclick Assistant/Value\nclick Options/Anything");
    Do(Format("%spress\nrelease\nclick \"Assistant/Add Rules\"", ToTile(View, 10)));
    assert_string_equal(Column(), "10 26 42");
}

TEST(AMissingTilesetIsNotSaidToHaveNoRules) {
    StartWithRules(THREE_RULES, RULE_LAYER);
    Platform()->Files.Remove(InSandbox("art/a.tileset"));
    Do("frames 2\nclick Layers/Layer Auto");
    assert_contains(Screen(), "Rules/a.tileset: cannot open it");
    assert_lacks(Screen(), "There are none yet");
}

TEST(AFirstRuleLayerLeadsToTheAssistant) {
    StartWithRules("", "");
    assert_lacks(Screen(), "Rules");
    Run("Add Layer: Rules");
    const sheet_view *View = &((rules_panel *)FindPanelByTitle(&Editor->Panels, "Rules"))->Assistant.Sheet;
    Do("click Assistant/Layout\nclick \"Options/47-tile blob\"\nclick \"Assistant/Add Rules\"");
    assert_contains(TakeErrors(), "does not fit on the sheet");
    Do("click \"Make Rules from the Sheet…\"\nclick Assistant/Layout\nclick \"Options/3 × 3\"");
    Do(Format("%spress\nrelease\nclick Assistant/Value\nclick Options/Anything", ToTile(View, 16)));
    Do("click \"Assistant/Add Rules\"");
    assert_string_equal(Column(), "6 10 14"); // The layout was kept on the sheet.
    Do("key ctrl+z");
    assert_string_equal(Outline(), "");
}
