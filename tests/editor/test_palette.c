// The Palette panel: its groups, its search, and its layout at any width and with hundreds of types.
#include "editor/entry.h"
#include "support/driver.h"
#include "ui/paint/paint.h"

#define MANY_TYPES 600
#define SEARCH "key ctrl+e\ntype "

typedef struct {
    u32 Type;
    v2 Pos;
} scenery;

// The types are ForestTree...1, DesertTree...1, and so on. All but those two parts of the name are alike.
static game DescribeCrowdedGame(const char *Middle) {
    static const char *const Regions[] = {"Forest", "Desert", "Swamp"};
    static const member_definition Members[] = {
        {.Type = "kind", .Name = "Type"}, {.Type = "v2", .Name = "Pos", .Offset = offsetof(scenery, Pos)}};
    static const tabula_palette_group Groups[] = {{"Forest", "Forest*"}, {"Desert", "Desert*"}};
    static enum_entry Kinds[MANY_TYPES];
    static const enum_definition Enum = {"kind", Kinds, MANY_TYPES, sizeof(u32)};
    for (u32 Index = 0; Index < MANY_TYPES; Index++)
        Kinds[Index] = (enum_entry){.Name = Format("%sTree%s%u", Regions[Index % 3], Middle, Index / 3 + 1),
                                    .Value = Index};
    return (game){
        .Entity = {.Name = "scenery", .Size = sizeof(scenery), .Members = Members, .MemberCount = 2},
        .Enums = &Enum,
        .EnumCount = 1,
        .PaletteGroups = Groups,
        .PaletteGroupCount = ArrayCount(Groups)};
}

static editor *StartOnEmptyLevel(game Game) {
    return StartEditorAt(Game, "a.omm", 1280, 720);
}

static game WithGroups(const tabula_palette_group *Groups, u32 Count) {
    game Game = DescribeGame();
    Game.PaletteGroups = Groups;
    Game.PaletteGroupCount = Count;
    return Game;
}

// The names of the palette's headings and buttons, in order.
static const char *Listed(const editor *Editor) {
    const char *Names = "";
    ForEach(const ui_element, Element, &Editor->Gui.UI.Elements)
        if (Element->Style == Style_Icon || StartsWith(Element->Name, Literal("Group: ")))
            Names = Element->Type == UI_Row ? Names : Format("%s%s,", Names, Element->Name.Data);
    return Names;
}

static const ui_element *ButtonOf(const editor *Editor, const char *Name) {
    ForEach(const ui_element, Element, &Editor->Gui.UI.Elements)
        if (Element->Style == Style_Icon && TextsMatch(Element->Name, TextOf(Name)))
            return Element;
    fail_msg("there is no button %s", Name);
    return &Editor->Gui.UI.Blank;
}

static b32 IsWhollyInView(const editor *Editor, const char *Name) {
    const ui_element *Button = ButtonOf(Editor, Name);
    rect Seen = IntersectRects(Button->Rect, Button->Clip);
    return Seen.W == Button->Rect.W && Seen.H == Button->Rect.H;
}

TEST(TypesGoIntoTheFirstGroupThatNamesThemAndTheRestIntoDefaultGroups) {
    static const tabula_palette_group Groups[] = {
        {"Mine", "goal chunk:Dark Red*"}, {"Entities", "*Block Goal"}, {"Taken", "Goal"}};
    assert_string_equal(
        Listed(StartOnEmptyLevel(WithGroups(Groups, ArrayCount(Groups)))),
        "Group: Mine,Goal,Dark,RedBlock,"
        "Group: Entities,Block,BlueBlock,GreenBlock,CyanBlock,OrangeBlock,YellowBlock,"
        "Group: Chunks,Light,Group: More Entities,Player,Philosopher,CheckPoint,Home,Plate,Door,"
        "Guru,ChunkChanger,Camera,");
    assert_contains(Listed(StartOnEmptyLevel(WithGroups(NULL, 0))),
                    "Group: Chunks,Light,Dark,Group: Entities,Player,");
}

TEST(AMistakeInAGroupIsNamed) {
    static const struct {
        tabula_palette_group Group;
        const char *Message;
    } Cases[] = {
        {{"Toys", "Block Blok"}, "the palette group 'Toys': Types names 'Blok', which is no chunk or"},
        {{"Toys", "Purple*"}, "Types names 'Purple*'"},
        {{"Toys", "chunk:Block"}, "Types names 'chunk:Block'"},
        {{"Toys", "Block, Goal"}, "put only spaces between its Types"},
        {{"Toys", NULL}, "it needs Types"},
        {{NULL, "Block"}, "PaletteGroups[1]: it needs a Name"},
        {{"First", "Block"}, "an earlier group has that Name"}};
    for (u32 Index = 0; Index <= ArrayCount(Cases); Index++) {
        b32 HasArray = Index < ArrayCount(Cases);
        tabula_palette_group Groups[] = {{"First", "Door"}, Cases[HasArray ? Index : 0].Group};
        game Game = WithGroups(HasArray ? Groups : NULL, 2);
        schema Schema;
        problem Problem;
        assert_false(BuildSchema(&Schema, &Game, &Problem));
        FreeSchema(&Schema);
        assert_contains(Problem.Text,
                        HasArray ? Cases[Index].Message : "PaletteGroups: the game gives their");
    }
}

TEST(TheSearchLooksAtNamesThenGroupsThenHelp) {
    const editor *Editor = StartEditor(RoomLevel());
    Do(SEARCH "plate");
    assert_true(StartsWith(TextOf(Listed(Editor)), Literal("Plate,Door,")));
    assert_lacks(Listed(Editor), "Guru");
    Do(SEARCH "ACTORS");
    assert_string_equal(Listed(Editor), "Player,Philosopher,CheckPoint,ChunkChanger,Home,Guru,Camera,");
    Do(SEARCH "block red");
    assert_true(StartsWith(TextOf(Listed(Editor)), Literal("RedBlock,")));
    Do(SEARCH "check p");
    assert_true(StartsWith(TextOf(Listed(Editor)), Literal("CheckPoint,")));
    Do(SEARCH "xyzzy\nkey enter");
    assert_contains(Screen(), "No type or prefab matches.");
    assert_true(Editor->Gui.UI.IsTyping);
}

TEST(EnterChoosesAMatchAndEscapeClearsTheSearch) {
    const editor *Editor = StartEditor(RoomLevel());
    const char *All = Listed(Editor);
    Do(SEARCH "plate\nkey enter\nclick-cell 2 2\nkey b");
    assert_contains(LevelNow(), "2.0 2.0 1.0 1.0 Plate");
    assert_true(IsToolChosen(&Editor->Tools, "Brush"));
    Do(SEARCH "plate\nkey up\nkey down");
    ReloadWith(DescribeGame());
    Do("key enter\nclick-cell 2 0");
    assert_contains(LevelNow(), "2.0 0.0 1.0 1.0 Door");
    Editor = RunningEditor();
    Do("click Palette/Search Palette\nkey escape");
    assert_string_equal(Listed(Editor), All);
    assert_string_equal(ValueOf("Palette/Door"), "selected");
    Do(SEARCH "guru\nclick Palette/Clear Search");
    assert_string_equal(Listed(Editor), All);
}

TEST(TheSearchKeyBringsAClosedPaletteBack) {
    StartEditor(RoomLevel());
    Do("key ctrl+p\ntype toggle panel palette\nkey enter");
    assert_lacks(Screen(), "Palette/Guru");
    Do(SEARCH "guru\nkey enter");
    assert_string_equal(ValueOf("Palette/Guru"), "selected");
}

TEST(NamesInThePaletteLeaveThoseOfOtherPanelsAlone) {
    StartEditorAt(WithGroups(NULL, 0), PutFile("a.omm", TextOf(RoomLevel())), 1280, 720);
    Do("key ctrl+f\nkey escape\nclick Search\ntype goal\nkey enter\nclick Entities");
    assert_string_equal(ValueOf("Entities/Search"), "goal");
    Do("key ctrl+l\nclick Chunks");
    assert_contains(Screen(), "20 selected");
}

TEST(TheCommandPaletteOffersTypesThatThePanelHides) {
    const editor *Editor = StartEditor(RoomLevel());
    Do("click Palette/Group: Actors");
    assert_lacks(Listed(Editor), "Guru");
    Do(SEARCH "door\nkey ctrl+p\nclick Commands/Palette: Guru");
    assert_string_equal(ValueOf("Palette/Guru"), "selected");
    assert_string_equal(ValueOf("Palette/Search Palette"), "");
}

TEST(TheBundledGamesTypesAreAllInView) {
    const editor *Editor = StartEditor(RoomLevel());
    ForEach(const sample, Sample, &Editor->Tools.Samples.List)
        assert_true(IsWhollyInView(Editor, Sample->Type->Name));
    assert_string_equal(ButtonOf(Editor, "OrangeBlock")->Shown.Data, "Orange");
    Do("hover Palette/Home");
    assert_contains(ButtonOf(Editor, "Home")->Tooltip, "Is for Philosophers");
}

TEST(PickingATypeBringsItIntoViewUnderTheSearchBox) {
    const editor *Editor = StartOnEmptyLevel(DescribeCrowdedGame(""));
    rect Box = RectOf("Palette/Search Palette");
    Do("hover Palette/DesertTree150\npress\nhover-cell 1 1\nrelease");
    assert_contains(LevelNow(), "DesertTree150");
    const char *const Hidings[] = {"hover Palette/ForestTree1", "hover Palette/SwampTree200",
                                   "click Palette/Group: Desert", SEARCH "swamp\nkey enter"};
    for (u32 Index = 0; Index < ArrayCount(Hidings); Index++) {
        Do(Format("%s\nkey i\nclick-cell 1 1", Hidings[Index]));
        assert_true(IsWhollyInView(Editor, "DesertTree150"));
        assert_true(RectOf("Palette/Search Palette").Y == Box.Y);
    }
}

TEST(LongNamesKeepTheEndsThatTellThemApart) {
    const char *const Middles[] = {"", "OakLargeAutumn",
                                   "OakLargeAutumnWithMossOnTheNorthSideAndANestOfRooksInTheCrown"
                                   "AndASwingOnTheLowestBranch"};
    for (u32 Index = 0; Index < ArrayCount(Middles); Index++) {
        editor *Editor = StartOnEmptyLevel(DescribeCrowdedGame(Middles[Index]));
        const ui_element *Button = ButtonOf(Editor, Format("SwampTree%s200", Middles[Index]));
        text Last = Button->Shown, First = FindByte(Last, '\n') < Last.Size ? TakeUntil(&Last, '\n') : Last;
        assert_true(StartsWith(First, Literal("Swamp")));
        assert_true(EndsWithAnyCase(Last, Literal("200")));
        assert_true(MeasureText(&Editor->Gui.Painter, TinyUIFont(&Editor->Gui.UI), Last) <= Button->Rect.W);
    }
}

TEST(OnlyTheTypesInViewAreDrawn) {
    const editor *Editor = StartOnEmptyLevel(DescribeCrowdedGame(""));
    Do("frames 2");
    assert_in_range(CountRows(Editor->Tools.Samples.Level, Table_Entities), 8, 40);
}

TEST(GroupsStandSideBySideInAWidePanel) {
    PutFile("state/tabula/workspace.ini", Literal("place.Palette = bottom 0 0 0 0 0\n"));
    const editor *Editor = StartEditorAt(DescribeGame(), "a.omm", 1920, 720);
    rect Room = RectOf("Palette/Group: Room"), Actors = RectOf("Palette/Group: Actors");
    assert_true(Room.Y == Actors.Y);
    assert_true(fabsf(Actors.X - RectOf("Palette/Player").X) <= 4);
    assert_true(RectOf("Palette/Light").Y == RectOf("Palette/YellowBlock").Y);
    r32 Block = RectOf("Palette/Block").X;
    Do("click Palette/Group: Actors");
    assert_lacks(Listed(Editor), "Player");
    assert_true(RectOf("Palette/Block").X == Block);
}
