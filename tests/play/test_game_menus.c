// Actions, mouse buttons, menus, the stock overlay and the level select, in a playtest and in a shipped game.
#include "player/player.h"
#include "support/driver.h"
#include "support/layouts.h"
#include "support/shipped.h"

#include <stdlib.h>

// An arcade that notes its input. Escape opens its menu, which leads to the other pages.
enum { Page_None, Page_Pause, Page_Options, Page_Long, Page_Credits, Page_Faulty };
enum { Act_Jump = 1, Act_Fire = 2, Act_Run = 4, Act_Pause = 8, Act_Map = 16, Act_West = 32 };

// clang-format off
#define SORTS(E) E(Sort, Hero, 1)
#define THING(M) M(u32, ID) M(sort, Type) M(v2, Pos)
#define ARCADE(M) M(u32, Page) M(r32, Volume) M(s32, Lives) M(b32, Shakes) M(u32, Mode) M(u32, Chosen) M(u32, Jumps)
DESCRIBED_ENUM(sort, SORTS)
DESCRIBED_STRUCT(thing, THING)
DESCRIBED_STRUCT(arcade, ARCADE)
// clang-format on

static play_input Latest, Pressed; // Pressed gathers all ticks since the last script.
static arcade Shown;               // As DeclareMenu last saw it.
static void (*DeclareFaultyMenu)(ui *UI);
static tabula_menu_style Style;

static play_outcome TickArcade(const play_context *Play) {
    arcade *Arcade = (arcade *)PlayChangeSettings(Play);
    Latest = Play->Input;
    Pressed.Pressed |= Latest.Pressed;
    Pressed.ActionsPressed |= Latest.ActionsPressed;
    Pressed.Actions |= Latest.Actions;
    Pressed.MousePressed |= Latest.MousePressed;
    Arcade->Jumps += Latest.ActionsPressed & Act_Jump ? 1 : 0;
    if (Latest.ActionsPressed & Act_Pause)
        Arcade->Page = Arcade->Page ? Page_None : Page_Pause;
    return Play_Going;
}

#define Add(Kind, ...) AddUIElement(UI, Kind, (ui_settings){.Name = __VA_ARGS__})
#define Push(Kind, ...) PushUIElement(UI, Kind, (ui_settings){.Name = __VA_ARGS__})

static void DeclarePausePage(ui *UI) {
    Push(UI_Moveable, "Paused", .Type = "Page", .ID = 9);
    Add(UI_Button, "Resume", .Type = "Page", .ID = Page_None);
    Add(UI_Button, "Load", .Disabled = true);
    Add(UI_Button, "Options", .Type = "Page", .ID = Page_Options, .Help = "Sound and difficulty");
    Add(UI_Separator, NULL);
    Push(UI_Row, NULL);
    Add(UI_Button, "Long", .Type = "Page", .ID = Page_Long);
    Add(UI_Button, "Credits", .Type = "Page", .ID = Page_Credits);
    Add(UI_Button, "Faulty", .Type = "Page", .ID = Page_Faulty);
    PopUIElement(UI);
    PopUIElement(UI);
}

static void DeclareArcadeMenu(const game_context *Context) {
    static const char *const Modes[] = {"Easy", "Normal", "Hard"};
    ui *UI = Context->UI;
    Shown = *(const arcade *)GetLevelSettings(Context->Level);
    arcade Copy = Shown;
    TabulaStyleMenu(UI, Style);
    if (Copy.Page == Page_Pause)
        DeclarePausePage(UI);
    if (Copy.Page == Page_Faulty)
        DeclareFaultyMenu(UI);
    if (Copy.Page < Page_Options || Copy.Page == Page_Faulty)
        return;
    Push(UI_Moveable, Copy.Page == Page_Options ? "Options" : "More", .Type = "Back");
    if (Copy.Page == Page_Options) {
        Add(UI_Slider, "Volume", .ValueLinkedToPtr = &Copy.Volume, .Max = 1);
        Add(UI_Slider, "Lives", .ValueLinkedToPtr = &Copy.Lives, .Max = 5, .IsInteger = true);
        Add(UI_CheckBox, "Shakes", .ValueLinkedToPtr = &Copy.Shakes);
        Add(UI_DropDown, "Mode", .ValueLinkedToPtr = &Copy.Mode, .Options = Modes, .OptionCount = 3);
    }
    for (u32 Index = 1; Copy.Page != Page_Options && Index <= 60; Index++)
        Add(Copy.Page == Page_Long ? UI_Button : UI_Label, Format("Item %u", Index), .Type = "Choose",
            .ID = Index);
    Add(UI_Button, "Back");
    PopUIElement(UI);
}

static void HandleArcadeCommand(const play_context *Play, const char *Type) {
    arcade *Arcade = (arcade *)PlayChangeSettings(Play);
    r64 Value = Play->MenuValue;
    Arcade->Page = DoStringsMatch(Type, "Page")   ? (u32)Value
                   : DoStringsMatch(Type, "Back") ? Page_Pause
                                                  : Arcade->Page;
    Arcade->Volume = DoStringsMatch(Type, "Volume") ? (r32)Value : Arcade->Volume;
    Arcade->Lives = DoStringsMatch(Type, "Lives") ? (s32)Value : Arcade->Lives;
    Arcade->Shakes = DoStringsMatch(Type, "Shakes") ? (b32)Value : Arcade->Shakes;
    Arcade->Mode = DoStringsMatch(Type, "Mode") ? (u32)Value : Arcade->Mode;
    Arcade->Chosen = DoStringsMatch(Type, "Choose") ? (u32)Value : Arcade->Chosen;
}

static game DescribeArcade(void) {
    static const tabula_action Actions[] = {
        {"Jump", "Space Z", "A"},     {"Fire", "MouseLeft r Enter", "RT"}, {"Run", "Shift", "LB"},
        {"Pause", "Escape", "Start"}, {"Open Map", "Tab G P", "Back"},     {"West", "Left A", "Left"}};
    static enum_definition Enums[1];
    Enums[0] = Describe_sort();
    return (game){.FirstLevel = "levels/a.omm",
                  .Entity = Describe_thing(),
                  .Settings = Describe_arcade(),
                  .Enums = Enums,
                  .EnumCount = 1,
                  .Tick = TickArcade,
                  .Actions = Actions,
                  .ActionCount = ArrayCount(Actions),
                  .DeclareMenu = DeclareArcadeMenu,
                  .HandleMenuCommand = HandleArcadeCommand};
}

static editor *Editor; // Null in a shipped game.

static void Begin(game Game, b32 IsShipped) {
    const char *Path = PutFile("data/levels/a.omm", Literal("//ENTITIES Pos Type ID\n0 0 Hero 1\n"));
    Style = (tabula_menu_style){0};
    Editor = IsShipped ? NULL : StartEditorAt(Game, Path, 1280, 720);
    if (IsShipped)
        StartShipped(Game);
    else
        Do("key f6");
}

// Returns the elements that are then listed.
static const char *Run(const char *Script) {
    Pressed = (play_input){0};
    return Editor ? Do(Format("%s\nframes 1\ndump-ui", Script)) : PlayShipped(Format("%s\nframes 1", Script));
}

// The last column of an element's line.
static const char *ValueAfter(const char *Script, const char *Path) {
    const char *Dump = Run(Script), *Line = strstr(Dump, Format("\t%s\t", Path));
    assert_contains(Dump, Format("\t%s\t", Path));
    Line = strchr(Line + strlen(Path) + 2, '\t') + 1;
    return Format("%.*s", (int)strcspn(Line, "\n"), Line);
}

#define ExpectFocus(Script, Name) assert_string_equal(ValueAfter(Script, "Menu"), Name)

#define TEST_IN_BOTH(Name) \
    static void Name(b32 IsShipped); \
    TEST(Name##InAPlaytest) { \
        Name(false); \
    } \
    TEST(Name##WhenShipped) { \
        Name(true); \
    } \
    static void Name(b32 IsShipped)

static u32 ActionsTappedBy(const char *Script) {
    Run(Script);
    assert_int_equal(Pressed.Actions, Pressed.ActionsPressed);
    assert_int_equal(Latest.Actions, 0);
    return Pressed.ActionsPressed;
}

TEST_IN_BOTH(ActionsComeFromKeysButtonsAndScripts) {
    Begin(DescribeArcade(), IsShipped);
    assert_int_equal(ActionsTappedBy("key space"), Act_Jump);
    assert_int_equal(Pressed.Pressed, PlayInput_Action);
    assert_int_equal(ActionsTappedBy("key pad-rt"), Act_Fire);
    assert_int_equal(ActionsTappedBy("hold shift\nhold none"), Act_Run);
    assert_int_equal(ActionsTappedBy("stick -90 0\nstick 0 0"), Act_West);
    assert_int_equal(ActionsTappedBy("action Open Map"), Act_Map);
    assert_int_equal(ActionsTappedBy("mouse 640 400\npress\nrelease\npress middle\nrelease middle"),
                     Act_Fire);
    assert_int_equal(Pressed.MousePressed, TabulaMouse_Left | TabulaMouse_Middle);
    assert_string_equal(ValueAfter("action-down Jump\nkey z", "Actions/Jump"), "1");
    assert_int_equal(Latest.Actions, Act_Jump);
    assert_int_equal(Latest.ActionsPressed, 0);
    assert_string_equal(ValueAfter("action-up Jump", "Actions/Jump"), "0");

    // None of these restarts, pauses, steps back or stops, so the count of jumps goes on.
    assert_int_equal(ActionsTappedBy("key r\nkey p\nkey g\nkey tab\nkey pad-back\nkey enter\nkey z"),
                     Act_Fire | Act_Map | Act_Jump);
    assert_int_equal(Shown.Jumps, 3);
    Run("key ctrl+r");
    assert_int_equal(Shown.Jumps, 0);
}

TEST(ActionsFollowTheKeyboardsLayout) {
    Begin(DescribeArcade(), true);
    UseKeyLayout("fr");
    static const struct {
        const char *Place;
        u32 Actions;
    } Keys[] = {{"a", Act_West}, {"q", 0}, {"w", 0}, {"z", Act_Jump}};
    for (u32 Index = 0; Index < ArrayCount(Keys); Index++) {
        Pressed = (play_input){0};
        TapPlaces(&Shipped, Keys[Index].Place);
        PlayShipped("frames 1");
        assert_int_equal(Pressed.ActionsPressed, Keys[Index].Actions);
    }
    assert_contains(Run("key ctrl+p"), "Card/Jump: Space · Fire: MouseLeft · Run: Shift");
}

TEST(TheDesignerKeepsTheMouseAndAWayOut) {
    Begin(DescribeArcade(), false);
    assert_contains(Run("click-cell 0 0"), "F6 edits · Ctrl+R restarts · Alt+click to inspect");
    assert_int_equal(Pressed.ActionsPressed, Act_Fire);
    assert_false(HasSelection(Editor->Board.PlayCopy));
    assert_int_equal(ActionsTappedBy("hold alt\nclick-cell 0 0\nhold none\nclick Playtest"), 0);
    assert_true(HasSelection(Editor->Board.PlayCopy));
    assert_contains(DoAndFail("action Fly"), "no game with an action 'Fly' is being played");
    assert_contains(Run("key escape"), "Menu/Paused");
    assert_contains(DoAndFail("click Menu/Load"), "'Menu/Load' is disabled");
    assert_lacks(Run("key f6"), "Menu/");
    assert_false(IsPlaying(&Editor->Board));
}

TEST(MistakesInActionsAreNamed) {
    static const struct {
        tabula_action Action;
        const char *Message;
    } Cases[] = {{{"Dash", "Spcae", NULL}, "Actions[1] (Dash): 'Spcae' is no key"},
                 {{"Dash", "Z, X", NULL}, "'Z,' is no key"},
                 {{"Dash", "ctrl+z", NULL}, "'ctrl+z' is no key"},
                 {{"Dash", "pad-a", NULL}, "'pad-a' is no key"},
                 {{"Dash", NULL, "Space"}, "'Space' is no button"},
                 {{"Dash", "F6", NULL}, "F6 stops a playtest"},
                 {{"Dash", " ", NULL}, "it needs Keys or Buttons"},
                 {{NULL, "Z", NULL}, "Actions[1]: it needs a Name"},
                 {{"Jump", "Z", NULL}, "an earlier action has the same Name"}};
    for (u32 Index = 0; Index < ArrayCount(Cases); Index++) {
        game Game = DescribeArcade();
        Game.Actions = (tabula_action[]){{"Jump", "Space", "a"}, Cases[Index].Action};
        Game.ActionCount = 2;
        schema Schema = {0};
        BuildExtendedSchema(&Schema, &Game, &(schema_extensions){0}, &(problem){""});
        assert_false(CheckPlayDeclarations(&Schema));
        assert_int_equal(Schema.Mistakes.Count, 1);
        assert_contains(Schema.Mistakes.Items[0].Data, Cases[Index].Message);
        FreeSchema(&Schema);
    }
}

TEST_IN_BOTH(AMenuIsWorkedByKeysAndAPad) {
    Begin(DescribeArcade(), IsShipped);
    ExpectFocus("key-down space\nkey-down escape\nkey-up escape\nkey-up space", "Resume");
    ExpectFocus("key down", "Options");
    ExpectFocus("key s\nkey pad-right", "Faulty");
    ExpectFocus("stick 0 90\nstick 0 100\nstick 0 0", "Resume");
    ExpectFocus("key pad-down\nkey-down enter", "Options");
    assert_int_equal(Pressed.Pressed | Pressed.ActionsPressed, 0);
    ExpectFocus("key-up enter", "Volume");
    Run("key right\nkey right\nkey right\nkey left\nkey down\nkey-down pad-right\nframes 60\nkey-up pad-right");
    Run("key down\nkey pad-a\nkey down\nkey left");
    assert_true(Shown.Volume == 0.1F);
    assert_int_equal(Shown.Lives, 5);
    assert_true(Shown.Shakes);
    assert_string_equal(ValueAfter("", "Menu/Mode"), "Hard");
    ExpectFocus("key pad-b", "Options");
    assert_lacks(Run("key escape"), "Menu/");
    assert_lacks(Run("key pad-start\nframes 1\nkey pad-start"), "Menu/");
    assert_int_equal(Shown.Jumps, 1);
}

TEST_IN_BOTH(AMenuIsWorkedByTheMouseOnAFixedResolution) {
    game Game = DescribeArcade();
    Game.Screen = (tabula_screen){.Width = 320, .Height = 180};
    Begin(Game, IsShipped);
    ExpectFocus("key escape\nframes 1\nhover Menu/Options\npress\nhover Menu/Resume\nrelease", "Options");
    ExpectFocus("click Options\ndrag Menu/Volume 900 0\nclick Shakes\nclick Mode", "Mode");
    assert_int_equal(Pressed.MousePressed, 0);
    assert_true(Shown.Volume == 1);
    assert_true(Shown.Shakes);
    assert_int_equal(Shown.Mode, 1);
    ExpectFocus("click Menu/Back\nclick Long\nclick Item 47", "Item 47");
    assert_int_equal(Shown.Chosen, 47);
    Run("wheel 100\npress\nrelease");
    assert_in_range(Shown.Chosen, 1, 9);
}

static rect MenuRect(const char *Name) {
    const char *Dump = Run(""), *At = strstr(Dump, Format("\t%s\t", Name));
    assert_non_null(At);
    char *Next = strchr(At + 1, '\t');
    r32 X = strtof(Next, &Next), Y = strtof(Next, &Next), Width = strtof(Next, &Next);
    return (rect){X, Y, Width, strtof(Next, &Next)};
}

static b32 IsInMenu(const char *Name) {
    return RectContains(MenuRect("Menu"), RectCenter(MenuRect(Name)));
}

TEST(ALongMenuScrollsAndAStylePlacesIt) {
    Begin(DescribeArcade(), true);
    Style = (tabula_menu_style){.Place = {1, -1}, .MaxHeight = 400, .FirstID = 40};
    ExpectFocus("key escape\nframes 1\nclick Long", "Item 40");
    rect Panel = MenuRect("Menu");
    assert_in_range(Panel.X + Panel.W, 1240, 1280);
    assert_in_range(Panel.Y + Panel.H, 400, 440);
    assert_true(IsInMenu("Menu/Item 40"));
    ExpectFocus("key end", "Back");
    ExpectFocus("key down\nkey pagedown", "Item 8");
    ExpectFocus("key-down up\nframes 90\nkey-up up", "Item 1");

    // The text is read from its top, although the only button is at its end.
    Style.FirstID = 0;
    Run("key escape\nclick Credits");
    assert_true(IsInMenu("Menu/Item 1"));
    Run("key down\nkey down");
    assert_true(IsInMenu("Menu/Item 10"));
    assert_false(IsInMenu("Menu/Item 1"));
}

TEST(CommandsRewindReplayAndSurviveAReload) {
    Begin(DescribeArcade(), false);
    Run("key escape\nframes 1\nclick Menu/Options\nkey right\nkey down\nkey right");
    play_session *Session = &Editor->Play.Session;
    u32 End = SessionMoment(Session);
    GoToMoment(&Editor->Play, 0);
    assert_lacks(Run(""), "Menu/");
    assert_true(Shown.Volume == 0);
    GoToMoment(&Editor->Play, End);
    assert_string_equal(ValueAfter("", "Menu/Volume"), "0.05");
    assert_int_equal(Shown.Lives, 1);
    ExpectFocus("key down\nkey down", "Shakes");
    ReloadWith(DescribeArcade());
    ExpectFocus("key enter", "Shakes");
    assert_true(Shown.Shakes);
}

static r64 SecondsDrawn;
static u32 TicksRun;

static play_outcome CountTick(const play_context *Play) {
    assert_int_equal(TabulaPlayGetArrival(Play).IsNew, TicksRun++ == 0);
    return TickArcade(Play);
}

static void NoteClock(const game_context *Context) {
    SecondsDrawn = Context->Seconds;
}

// A shipped game forgets its past on the way.
TEST_IN_BOTH(CommandsTakeNoTime) {
    game Game = DescribeArcade();
    Game.Tick = CountTick;
    Game.DrawScreen = NoteClock;
    TicksRun = 0;
    Begin(Game, IsShipped);
    Run("key escape\nframes 1\nclick Menu/Options\ndrag Menu/Volume 30 0\nkey left");
    Run(IsShipped ? "frames 610" : "");
    assert_float_equal(SecondsDrawn * 60, TicksRun, 0.01);
}

static u32 Fault;

static void DeclareWithFault(ui *UI) {
    r32 Value = 0;
    if (Fault)
        Push(UI_Moveable, "Faulty", .Type = "Back");
    switch (Fault) {
    case 1: Add(UI_TextBox, "Name"); break;
    case 2: Push(UI_Tabs, NULL), PopUIElement(UI); break;
    case 3: Add(UI_CheckBox, "On"); break;
    case 4: Add(UI_Slider, "Speed", .ValueLinkedToPtr = &Value); break;
    case 5: Add(UI_DropDown, "Mode", .ValueLinkedToPtr = &Value); break;
    case 6: Push(UI_Moveable, "Other"), PopUIElement(UI); break;
    case 7: Push(UI_Row, NULL); break;
    case 8: PopUIElement(UI); break;
    case 9: Add(UI_Button, "Go", .Type = Format("%072d", 0)); break;
    default: Add(UI_Button, "Lost");
    }
    if (Fault)
        PopUIElement(UI);
}

TEST(MistakesInAMenuAreShownInIt) {
    static const char *const Messages[] = {"The UI_Button \"Lost\" is outside the menu",
                                           "The UI_TextBox \"Name\" cannot be in a menu",
                                           "A UI_Tabs cannot be in a menu",
                                           "needs a ValueLinkedToPtr",
                                           "needs a Min below its Max",
                                           "needs Options",
                                           "is a second menu",
                                           "Unbalanced push",
                                           "Unbalanced pop",
                                           "is longer than 71 bytes"};
    DeclareFaultyMenu = DeclareWithFault;
    Begin(DescribeArcade(), true);
    Run("key escape\nframes 1\nclick Faulty");
    for (Fault = 0; Fault < ArrayCount(Messages); Fault++)
        assert_contains(Run(""), Messages[Fault]);
}

#define LONG_CORRIDOR "######\n#@ $.#\n######\n"

static void PutPuzzles(u32 Count) {
    for (u32 Number = 1; Number <= Count; Number++)
        PutFile(Format("data/levels/level%u.xsb", Number), Literal(LONG_CORRIDOR));
    Editor = NULL;
}

static void StartRemembering(game Game) {
    StopShipped();
    RememberLevels();
    StartShipped(Game);
}

static const char *SayHello(const game_context *Context) {
    (void)Context;
    return "Hello";
}

TEST(EachPieceOfTheOverlayCanBeHidden) {
    static const struct {
        u32 Piece;
        const char *Script, *Text;
    } Cases[] = {{TabulaOverlay_LevelNumber, "", "Level 1 of 2"},
                 {TabulaOverlay_MoveCount, "", "0 moves"},
                 {TabulaOverlay_KeyHint, "", " for the "},
                 {TabulaOverlay_Caption, "", "Caption/Hello"},
                 {TabulaOverlay_Won, "key d\nkey d", "Card/Won"},
                 {TabulaOverlay_Pause, "key escape", "Card/Paused"},
                 {TabulaOverlay_LevelSelect, "key pagedown\nkey pad-y", "Menu/Levels"}};
    PutPuzzles(2);
    for (u32 Index = 0; Index < ArrayCount(Cases) * 2; Index++) {
        game Game = DescribeGame();
        u32 Piece = Cases[Index / 2].Piece;
        Game.GetCaption = SayHello;
        Game.Screen.HiddenOverlay = Index % 2 ? Piece : TabulaOverlay_All & ~Piece;
        // The hints name the keys of the pause card.
        Game.Screen.HiddenOverlay &= Piece == TabulaOverlay_KeyHint ? ~(u32)TabulaOverlay_Pause : ~0U;
        StartShipped(Game);
        CheckContains(Run(Cases[Index / 2].Script), Cases[Index / 2].Text, Index % 2 == 0, __FILE__,
                      __LINE__);
        StopShipped();
    }
}

TEST(APuzzleRemembersItsLevelsAndListsThem) {
    PutPuzzles(23);
    StartRemembering(DescribeGame());
    Run("key d\nkey a\nkey d\nkey d\nkey r\nkey d\nkey d\nkey r");
    assert_contains(Run("key d\nkey a\nkey d\nkey d"), "Card/Your best is 2 moves");
    StartRemembering(DescribeGame());
    assert_contains(Run("key d"), "Level 2 of 23 · 1 move");
    ExpectFocus("key l", "level2");
    assert_string_equal(ValueAfter("", "Menu/level1"), "2 moves");
    assert_string_equal(ValueAfter("", "Menu/level2"), "Not solved");
    assert_contains(Run("key down\nkey escape"), "Level 2 of 23 · 1 move");
    assert_contains(Run("key pad-y\nkey pad-down\nkey pad-left\nkey pad-a"), "Level 6 of 23 · 0 moves");
    assert_lacks(Run("click L for the levels\nclick Menu/level23"), "Menu/");

    // A level that comes before the others does not shift the records.
    PutFile("data/levels/level1a.xsb", Literal(LONG_CORRIDOR));
    StartRemembering(DescribeGame());
    assert_contains(Run(""), "Level 24 of 24");
    assert_string_equal(ValueAfter("key l", "Menu/level1a"), "Not solved");

    const char *Save = "user/saves/game/levels.txt", *Saved = Format("%s", GetFile(Save).Data);
    StopShipped();
    StartShipped(DescribeGame());
    assert_contains(Run("key d\nkey d"), "Level 1 of 24");
    assert_string_equal(GetFile(Save).Data, Saved);

    PutFile(Save, TextOf(Replace(Saved, "At ", "Hat ")));
    StartRemembering(DescribeGame());
    assert_contains(Run(""), "Notice/The saved game is damaged");
    assert_contains(GetFile(Save).Data, "Solved ");
}

TEST(TheFirstFormatOfLevelRecordsIsStillRead) {
    PutPuzzles(2);
    PutFile("user/saves/game/levels.txt", GetFile(InProject("tests/fixtures/save-levels-1.txt")));
    StartRemembering(DescribeGame());
    assert_contains(Run(""), "Level 2 of 2");
    assert_string_equal(ValueAfter("key l", "Menu/level1"), "9 moves");
}

TEST(WithoutThePauseCardAGameThatLostTheFocusWaitsForAKey) {
    game Game = DescribeArcade();
    Game.Screen.HiddenOverlay = TabulaOverlay_All;
    Begin(Game, true);
    Run("action-down Jump");
    QueueEvent(&Shipped.Queue, (input_event){.Kind = Event_FocusLost});
    assert_lacks(Run("frames 3"), "Card/");
    assert_int_equal(Latest.Actions, Act_Jump); // No tick has run since.
    assert_int_equal(ActionsTappedBy("key left"), Act_West);
}

TEST(AWinCountsWithoutItsCard) {
    game Game = DescribeGame();
    Game.Screen.HiddenOverlay = TabulaOverlay_Won;
    PutPuzzles(2);
    StartRemembering(Game);
    assert_string_equal(ValueAfter("key d\nkey d\nkey l", "Menu/level1"), "2 moves");
}

// The bundled puzzle, with a move on an action, and a menu whose state is in its progress.
// clang-format off
#define PAUSE(M) M(b32, IsOpen)
DESCRIBED_STRUCT(pause_state, PAUSE)
// clang-format on

static void DeclarePuzzleMenu(const game_context *Context) {
    ui *UI = Context->UI;
    if (!((const pause_state *)TabulaGetProgress(Context->Level))->IsOpen)
        return;
    Push(UI_Moveable, "Paused", .Type = "Resume");
    Add(UI_Button, "Resume");
    PopUIElement(UI);
}

static void HandlePuzzleCommand(const play_context *Play, const char *Type) {
    if (DoStringsMatch(Type, "Leave"))
        TabulaPlayGoTo(Play, (tabula_level_link){0, 0});
    ((pause_state *)TabulaPlayChangeProgress(Play))->IsOpen = DoStringsMatch(Type, "Pause");
}

static game DescribeMenuPuzzle(void) {
    static const tabula_action Actions[] = {
        {"Pause", "Escape", NULL}, {"East", "E Enter", NULL}, {"Leave", "O", NULL}};
    static tabula_puzzle_move Moves[8];
    game Game = DescribeGame();
    for (u32 Index = 0; Index < Game.Puzzle.MoveCount; Index++) {
        Moves[Index] = Game.Puzzle.Moves[Index];
        Moves[Index].Input = Moves[Index].Letter == 'r' ? TABULA_ACTION_INPUT(1) : Moves[Index].Input;
    }
    Game.Puzzle.Moves = Moves;
    Game.Actions = Actions;
    Game.ActionCount = ArrayCount(Actions);
    Game.Progress = Describe_pause_state();
    Game.DeclareMenu = DeclarePuzzleMenu;
    Game.HandleMenuCommand = HandlePuzzleCommand;
    return Game;
}

static void BeginPuzzles(game Game, b32 IsShipped) {
    PutPuzzles(2);
    if (IsShipped) {
        StartShipped(Game);
    } else {
        Editor = StartEditorAt(Game, InSandbox("data/levels/level1.xsb"), 1280, 720);
        Do("key f6");
    }
}

TEST_IN_BOTH(APuzzleMovesByActionsAndHasAMenu) {
    BeginPuzzles(DescribeMenuPuzzle(), IsShipped);
    if (IsShipped)
        assert_contains(Run("key p"), "Card/Arrows or WASD · Pause: Esc");
    assert_contains(Run(IsShipped ? "key p" : "key h\nframes 5"), IsShipped ? "0 moves" : "press E");
    assert_contains(Run("key e\nkey-down escape\nkey-down escape\nkey-up escape\nkey e"), "Menu/Paused");
    assert_lacks(Run("key escape"), "Menu/");
    if (IsShipped)
        assert_contains(Run("key z"), "0 moves");
    else
        assert_contains(Run("key z"), "Menu/Paused");
    assert_contains(Run(IsShipped ? "key e\nkey e" : "key z\nkey n\nkey n\nkey e"),
                    IsShipped ? "2 moves" : "Won in 2 moves");
}

TEST(ThePlaytestPanelCountsNoCommandAsAMove) {
    game Game = DescribeMenuPuzzle();
    Game.Screen.HiddenOverlay = TabulaOverlay_Won;
    BeginPuzzles(Game, false);
    assert_contains(Run("key e\nkey escape\nkey escape"), "Move 1 of 1");
    assert_contains(Run("key e\nkey escape\nkey escape\nkey e"), "Move 3 of 3");
    assert_contains(Run("key z\nkey z\nkey z\nkey z\nkey z"), "Move 1 of 3");
}

TEST_IN_BOTH(APuzzlesCommandThatLeadsNowhereSaysSo) {
    BeginPuzzles(DescribeMenuPuzzle(), IsShipped);
    assert_contains(Run("key o"), "the way leads nowhere");
}

TEST(TheKeyThatWinsDoesNotAnswerTheCard) {
    BeginPuzzles(DescribeMenuPuzzle(), true);
    assert_contains(Run("key enter\nkey enter"), "Card/Won");
    assert_contains(Run("key enter"), "Level 2 of 2 · 0 moves");
}

static play_outcome OutcomeWhenOpen;

static puzzle_start PrepareToEndWhenOpen(const play_context *Play) {
    puzzle_start Start = DescribeGame().Puzzle.Prepare(Play);
    b32 IsOpen = ((const pause_state *)TabulaGetProgress(Play->Level))->IsOpen;
    Start.Outcome = IsOpen ? OutcomeWhenOpen : Start.Outcome;
    return Start;
}

// The win carries the progress on, so the second level is won from its start.
TEST(AHiddenCardStaysHiddenIfNoMoveEndsTheLevel) {
    game Game = DescribeMenuPuzzle();
    Game.Puzzle.Prepare = PrepareToEndWhenOpen;
    Game.Screen.HiddenOverlay = TabulaOverlay_Won | TabulaOverlay_Lost;
    BeginPuzzles(Game, true);
    OutcomeWhenOpen = Play_Lost;
    assert_contains(Run("key e\nkey escape"), "Level 1 of 2 · 0 moves");
    OutcomeWhenOpen = Play_Won;
    assert_contains(Run("key escape"), "Level 2 of 2");
    assert_lacks(Run(""), "Card/");
    assert_contains(Run("key enter"), "Level 1 of 2");
}
