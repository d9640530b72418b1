// Playing and solving in the editor.
#include "editor/entry.h"
#include "game/world.h"
#include "support/boards.h"
#include "support/driver.h"
#include "support/listener.h"
#include "ui/layout.h"

#include <math.h>

// Player 1 and Block 2, which needs two pushes. Below them, Philosopher 4 paces behind a wall.
#define CORRIDOR ".P.B. .o|: : |  |.F.1. .2"

static const char *Where(u32 ID) {
    const level *Level = ShownDocument(&RunningEditor()->Board)->Level;
    v2 Pos = PosOf(Level, FindRow(Level, Table_Entities, ID));
    return Format("%g %g", Pos.X, Pos.Y);
}

TEST(PlayNeverTouchesTheDesign) {
    editor *Editor = StartEditor(BoardText(CORRIDOR));
    Do("drag-cell 3 3 2 3");
    const char *Design = LevelNow();
    text File = GetFile("levels/a.omm");
    Do("key g\nkey right\nclick-cell 2 0");
    Enter("Inspector/Name", "crate");
    Do("key delete\nkey b\nkey d");
    assert_contains(Screen(), "Result/Won in 2 moves");
    assert_contains(LevelNow(), "crate");
    assert_same_bytes(GetFile("levels/a.omm"), File);

    Do("key ctrl+s");
    assert_true(IsPlaying(&Editor->Board));
    assert_string_equal(GetFile("levels/a.omm").Data, Design);
    Do("key g");
    assert_string_equal(LevelNow(), Design);
    assert_int_equal(ShownDocument(&Editor->Board)->History.Steps.Count, 1);
    Do("key ctrl+z");
    assert_string_equal(Where(6), "3 3");
}

TEST(ACrashDuringPlayKeepsOnlyTheDesignsEdits) {
    StartEditor(BoardText(CORRIDOR));
    Do("drag-cell 3 3 2 3");
    const char *Design = LevelNow();
    Do("click Play\nkey right\ndrag-cell 2 0 1 1\nframes 100");
    CrashEditor();
    StartEditorAt(DescribeGame(), "levels/a.omm", 1280, 720);
    Do("key enter");
    assert_string_equal(LevelNow(), Design);
}

TEST(QuittingDuringPlayAsksAboutTheDesign) {
    editor *Editor = StartEditor(BoardText(CORRIDOR));
    Do("drag-cell 3 3 2 3\nkey g\nkey right\nkey ctrl+q");
    assert_false(IsPlaying(&Editor->Board));
    assert_false(Editor->Files.WantsToQuit);
    assert_string_equal(Where(1), "0 0");
}

TEST(TheTimelineRewindsAndPlaysOn) {
    StartEditor(BoardText(CORRIDOR));
    Do("key g\nkey down\nkey left\nkey space\nkey right");
    assert_contains(Screen(), "Move 3 of 3");
    Do("key z\nkey ctrl+z");
    assert_string_equal(Format("%s, %s", Where(1), Where(4)), "0 1, 1 3");
    Do("click Step");
    assert_contains(Screen(), "Move 2 of 3");
    Do("drag Timeline -200 0\nframes 60");
    assert_string_equal(Format("%s, %s", Where(1), Where(4)), "0 0, 0 3");
    Do("click Resume\nframes 60");
    assert_string_equal(Format("%s, %s", Where(1), Where(4)), "1 1, 3 3");
    Do("key z\nkey z\nkey up");
    assert_contains(Screen(), "Move 2 of 2");
    Do("key r");
    assert_contains(Screen(), "Move 0 of 0");
}

TEST(PiecesGlideToTheirCells) {
    editor *Editor = StartEditor(BoardText(CORRIDOR));
    Do("key g\nkey down\nframes 1");
    r32 Drawn = GlidingPos(&Editor->Board.Scene.Glide, 1, (v2){0, 1}).Y;
    u64 OnTheWay = HashPixels((rect){0});
    assert_true(Drawn > 0);
    assert_true(Drawn < 1);
    Do("frames 10");
    assert_true(GlidingPos(&Editor->Board.Scene.Glide, 1, (v2){0, 1}).Y == 1);
    assert_true(HashPixels((rect){0}) != OnTheWay);
}

TEST(PlayStartsFromThePointer) {
    editor *Editor = StartEditor(BoardText(CORRIDOR));
    Do("hover-cell 2 2\nkey shift+g");
    assert_contains(TakeErrors(), "no ground at (2, 2)");
    Do("hover-cell 1 0\nkey shift+g");
    assert_contains(TakeErrors(), "Block 2 is in the way");
    assert_false(IsPlaying(&Editor->Board));
    Do("hover-cell 3 3\nkey shift+g\nkey left\nkey left");
    assert_contains(Screen(), "Lost after 2 moves");
    Do("click Play Again");
    assert_string_equal(Where(1), "3 3");
    Do("key escape");
    assert_string_equal(Where(1), "0 0");
}

TEST(TheInspectorAndTheDebugPanelWorkDuringPlay) {
    StartEditor(BoardText(CORRIDOR));
    assert_lacks(Do("click-cell 0 3\ndump-ui\nkey escape"), "NextStop");
    Do("key g\nclick-cell 0 3\nkey space\nframes 10");
    assert_string_equal(ValueOf("Inspector/NextStop"), "1");
    u64 WithRoutes = HashPixels((rect){300, 50, 680, 500});
    Do("click Render Routes");
    assert_true(HashPixels((rect){300, 50, 680, 500}) != WithRoutes);
    Do("click Inspector/Light\nkey space");
    assert_string_equal(Where(4), "1 3");
    Do("key r");
    assert_string_equal(ValueOf("Inspector/NextStop"), "0");
}

TEST(TheCameraGivesTheStartingView) {
    editor *Editor = StartEditor(Replace(BoardText(CORRIDOR), ENTITIES, ENTITIES "40 0 20 4 Camera 9\n"));
    camera Before = ShownDocument(&Editor->Board)->Camera;
    Do("key g\nframes 30");
    assert_true(fabs(ShownDocument(&Editor->Board)->Camera.Center.X - 40) < 1);
    assert_true(fabsf(ShownDocument(&Editor->Board)->Camera.Zoom - 35) < 1);
    Do("key down\nframes 60");
    assert_true(ShownDocument(&Editor->Board)->Camera.Center.X < 10);
    Do("key g");
    assert_true(ShownDocument(&Editor->Board)->Camera.Center.X == Before.Center.X);
    assert_true(ShownDocument(&Editor->Board)->Camera.Zoom == Before.Zoom);
}

TEST(AWinLeadsOnToTheNextLevel) {
    PutFile("levels/b.omm", TextOf(BoardText(".G.P.B.o")));
    StartEditor(BoardText(CORRIDOR));
    Do("key g\nkey right\nkey right\nclick Store as Solution\nclick Next Level");
    assert_contains(Screen(), "Caption/Mind the gap.");
    Do("click Level/a.omm");
    assert_contains(LevelNow(), "//SOLUTION Solution\n\"rr\"\n");
}

TEST(AWinThatNeededACheatIsNotStored) {
    StartEditor(BoardText(CORRIDOR));
    Do("key g\ndrag-cell 3 0 2 0\nkey right\nclick Store as Solution\nkey g");
    assert_contains(TakeErrors(), "were not stored");
    assert_lacks(LevelNow(), "SOLUTION");
}

static const char *AwaitSolver(void) {
    for (u32 Try = 0; Try < 10000 && strstr(Screen(), "Solving…"); Try++)
        Do("frames 1");
    return Screen();
}

TEST(TheSolverFollowsEachEdit) {
    StartEditor(BoardText(CORRIDOR));
    assert_contains(AwaitSolver(), "Status/Solvable in 2 moves");
    assert_lacks(Do("click Status/Store\nhover-cell 3 0\npress\nhover-cell 2 0\ndump-ui"), "Solvable");
    Do("release");
    assert_contains(AwaitSolver(), "Solvable in 1 move\t");
    Do("drag-cell 1 0 2 0");
    assert_contains(AwaitSolver(), "Won before the first move");
    Do("key ctrl+z\nkey ctrl+z\ndrag-cell 0 0 1 1");
    assert_contains(AwaitSolver(), "Solvable in 4 moves");
    assert_contains(Do("click 1 problem\ndump-ui"), "Problems/the stored solution no longer wins");
    Do("drag-cell 1 0 0 0");
    assert_contains(AwaitSolver(), "Status/Unsolvable");
    Do("click-cell 3 0\nkey delete");
    assert_contains(AwaitSolver(), "Status/No objective");
    Do("key ctrl+z\nkey ctrl+z\nclick Game\nclick Solve After Each Edit");
    assert_contains(AwaitSolver(), "Solver not run");
    Do("click Tools/Solve");
    assert_contains(AwaitSolver(), "Solvable in 4 moves");
    Do("click Status/Replay\nkey p\nkey n\nkey n");
    assert_string_equal(Where(1), "0 0");
    assert_contains(Do("key p\nframes 60\ndump-ui"), "Won in 4 moves");
}

TEST(ALongSearchShowsProgressAndOutlivesEditsAndReloads) {
    StartEditor(
        BoardText(". . . . . . . . |. .B. .B. .o. .o|. . .P. .o. .B. |. .B. .B. .o. . |. . . . .o. .B.o"));
    const char *Early = Do("frames 2\ndump-ui");
    assert_contains(Early, "Solving…");
    assert_string_not_equal(Do("frames 20\ndump-ui"), Early);
    ReloadWith(DescribeGame());
    assert_contains(Do("frames 2\ndump-ui"), "Solving…");
    assert_contains(Do("click Tools/Solve\nclick Give Up\ndump-ui"), "Solver not run");
    Do("click Tools/Solve\ndrag-cell 1 1 0 0");
    assert_contains(AwaitSolver(), "Unsolvable");
}

static play_outcome (*UsualStep)(struct puzzle_board *, u8 *, u32);

static play_outcome StepTwice(struct puzzle_board *Board, u8 *State, u32 Move) {
    play_outcome Outcome = UsualStep(Board, State, Move);
    return Outcome == Play_Going ? UsualStep(Board, State, Move) : Outcome;
}

static puzzle_start (*UsualPrepare)(const play_context *);
static u32 Preparations;

static puzzle_start CountPreparation(const play_context *Play) {
    Preparations++;
    return UsualPrepare(Play);
}

TEST(ABigLevelIsReadOnlyWhenAsked) {
    game Game = DescribeGame();
    UsualPrepare = Game.Puzzle.Prepare;
    Game.Puzzle.Prepare = CountPreparation;
    buffer Ground = {0};
    AppendText(&Ground, Literal(CHUNKS));
    for (u32 Cell = 0; Cell < 10000; Cell++)
        AppendFormat(&Ground, "%u %u Light Light\n", 1000 + Cell / 100, Cell % 100);
    PutFile("a.omm", TextOf(Replace(BoardText(CORRIDOR), CHUNKS, BufferString(&Ground))));
    FreeBuffer(&Ground);
    StartEditorAt(Game, "a.omm", 1280, 720);
    assert_contains(Do("drag-cell 3 3 2 3\nframes 2\ndump-ui"), "Solver not run");
    assert_int_equal(Preparations, 0);
    Do("key g\nkey right\nkey right\nkey z\nkey z\nkey n\nframes 2");
    assert_string_equal(Where(2), "2 0");
    assert_int_equal(Preparations, 1);
    Do("key g\nkey f7");
    assert_contains(AwaitSolver(), "Solvable in 2 moves");
}

TEST(ACoveredGoalGlowsInTheDesignToo) {
    color Glow = {0x62, 0xCE, 0x7E, 0xFF};
    StartEditor(BoardText(".P.B.u.b"));
    Do("drag-cell 1 0 2 0");
    u32 Unlit = CountPixels(Glow);
    Do("key ctrl+z\ndrag-cell 3 0 2 0");
    assert_true(CountPixels(Glow) > Unlit + 100);
}

TEST(APlaytestSurvivesAReloadAndALoopTakesUpTheNewRules) {
    StartEditor(BoardText(".P. . . . . .B.o"));
    Do("key g\nkey right\nclick Record Loop\nkey right\nkey right");
    const char *Before = Screen(), *Level = LevelNow();
    ReloadWith(DescribeGame());
    assert_string_equal(Screen(), Before);
    assert_string_equal(LevelNow(), Level);

    game Faster = DescribeGame();
    UsualStep = Faster.Puzzle.Step;
    Faster.Puzzle.Step = StepTwice;
    Do("click Loop It");
    for (u32 Round = 0; Round < 2; Round++) {
        u32 Visited = 0;
        for (u32 Look = 0; Look < 30; Look++, Do("frames 5"))
            Visited |= Look > 12 ? 1U << (Where(1)[0] - '0') : 0;
        assert_int_equal(Visited, Round ? 1 << 1 | 1 << 3 | 1 << 5 : 1 << 1 | 1 << 2 | 1 << 3);
        ReloadWith(Faster);
    }
    assert_contains(Do("click Playtest/Advice\ndump-ui"), "From the start:");
    assert_contains(AwaitSolver(), "Solvable in 3 moves");
    Faster.Puzzle = (puzzle_rules){0};
    ReloadWith(Faster);
    assert_false(IsPlaying(&RunningEditor()->Board));
    assert_string_equal(Where(1), "0 0");
    assert_lacks(Screen(), "Solv");
}

// A game in real time, on the bundled game's structs. The Player flies, and drops a Block on Action.
static play_outcome Fly(const play_context *Play) {
    entity *Player = PlayChangeEntity(Play, 1);
    Player->Pos.X += Play->Input.Stick.X * 0.25F;
    Player->Pos.Y += Play->Input.Held & PlayInput_Second ? NAN : 0;
    if (Play->Input.Pressed & PlayInput_Action) {
        entity *Dropped = PlaySpawn(Play);
        Dropped->Type = Entity_Block;
        Dropped->Pos = Player->Pos;
        PlayDespawn(Play, 3);
    }
    return Player->Pos.X < 0 ? Play_Lost : Play_Going;
}

static game FlyingGame(void) {
    game Game = DescribeGame();
    Game.Puzzle = (puzzle_rules){0};
    Game.Tick = Fly;
    return Game;
}

TEST(ARealTimeGameTicksPausesAndRewinds) {
    editor *Editor = StartEditorAt(FlyingGame(), PutFile("a.omm", TextOf(BoardText(".P.B.o"))), 1280, 720);
    const playtest *Playtest = &Editor->Play.Session.Playtest;
    Do("key g");
    u32 Start = PresentMoment(Playtest);
    Do("frames 60");
    assert_int_equal(PresentMoment(Playtest), Start + 60);
    Do("key p\nkey-down right\nkey n\nkey n\nkey n\nkey n\nkey-up right\nkey space\nkey n\nframes 30");
    assert_string_equal(Where(1), "1 0");
    assert_true(strstr(LevelNow(), "1.0 0.0 1.0 1.0 Block 4\n"));
    assert_false(strstr(LevelNow(), "Goal"));
    const char *After = LevelNow();
    Do("key z\nkey z");
    assert_string_equal(Format("%s, %s", Where(1), Where(3)), "0.75 0, 2 0");
    assert_lacks(LevelNow(), "Block 4");
    ReloadWith(FlyingGame());
    Do("key n\nkey n");
    assert_string_equal(LevelNow(), After);

    assert_contains(Do("key p\nkey x\nframes 2\ndump-ui"),
                    "Cannot go on: the rules gave Player 1 a value that it cannot hold: Pos");
    assert_contains(Do("key r\nstick -100 0\nframes 2\ndump-ui"), "Lost after 0.");
}

TEST(SoundsFollowThePlaytest) {
    game Game = FlyingGame();
    Game.Tick = TickWithSound;
    StartEditorAt(Game, PutFile("a.omm", TextOf(BoardText(".P.B.o"))), 1280, 720);
    ListenToSounds();
    static const char *const Steps[][2] = {{"key g\nkey space", "1 playing"},
                                           {"key p", "1 paused"},
                                           {"key p", "1 playing"},
                                           {"key f1", "1 paused"},
                                           {"key escape\nkey z", "1 paused"},
                                           {"key r\nkey space", "1 playing"},
                                           {"key l\nkey space\nkey l\nframes 200", "0 playing"},
                                           {"key l\nkey r\nkey space\nkey g", "0 playing"}};
    for (u32 Index = 0; Index < ArrayCount(Steps); Index++) {
        Do(Steps[Index][0]);
        assert_string_equal(SoundsNow(), Steps[Index][1]);
    }
}

TEST(MusicFollowsTheTimeline) {
    game Game = FlyingGame();
    Game.Tick = TickWithSound;
    StartEditorAt(Game, PutFile("a.omm", TextOf(BoardText(".P.B.o"))), 1280, 720);
    ListenToSounds();
    static const char *const Steps[][2] = {
        {"key g\nframes 3", "silence at 0"},
        {"key x\nframes 3", "tune.ogg at 1 once"},
        {"key z\nkey z\nkey z\nkey z\nkey z\nkey z\nkey z", "silence at 0"},
        {"key p\nkey x", "tune.ogg at 1 once"},
        {"key g\nframes 1", "silence at 0"}};
    for (u32 Index = 0; Index < ArrayCount(Steps); Index++) {
        Do(Steps[Index][0]);
        assert_string_equal(MusicNow(), Steps[Index][1]);
    }
}

// So many names make the level's pool grow.
static play_outcome PlayTheTitle(const play_context *Play) {
    const char *Title = GetString(Play->Level, GetLevelSettings(Play->Level)->Title);
    for (u32 Index = 0; Index <= 1000; Index++)
        TabulaPlayMusic(Play, (tabula_music){.File = Title + Index % 2}, 1);
    return Play_Going;
}

TEST(MusicMayBeNamedByAStringOfTheLevel) {
    game Game = FlyingGame();
    Game.Tick = PlayTheTitle;
    StartEditorAt(Game,
                  PutFile("a.omm", TextOf(Format("%s\n//TITLE Title\n\"a.ogg\"\n", BoardText(".P.B.o")))),
                  1280, 720);
    ListenToSounds();
    Do("key g\nframes 1");
    assert_string_equal(MusicNow(), "a.ogg at 1");
}

// The first action walks right and the second down. The next level begins at the X of 3, and has a menu.
static play_outcome WalkByActions(const play_context *Play) {
    entity *Player = PlayChangeEntity(Play, 1);
    Player->Pos.X += (r32)(Play->Input.Actions & 1);
    Player->Pos.Y += (r32)(Play->Input.ActionsPressed & 2) + 0.125F;
    tabula_level_ref Next = TabulaNextLevel(Play->Level, TabulaThisLevel(Play->Level));
    if (Player->Pos.X == 3 && Next)
        TabulaPlayGoTo(Play, (tabula_level_link){Next, 0});
    return Play_Going;
}

static void OfferToTurnBack(const game_context *Context) {
    if (FindEntity(Context->Level, 1)->Pos.X < 4)
        return;
    PushUIElement(Context->UI, UI_Moveable, (ui_settings){.Name = "Far"});
    AddUIElement(Context->UI, UI_Button, (ui_settings){.Name = "Turn Back"});
    PopUIElement(Context->UI);
}

static void TurnBack(const play_context *Play, const char *Type) {
    PlayChangeEntity(Play, 1)->Pos.X -= DoStringsMatch(Type, "Turn Back") ? 9 : 0;
}

TEST(APlaytestIsCopiedAsAScriptThatPlaysTheSame) {
    static const tabula_action Actions[] = {{"Walk", "Right", ""}, {"Drop Down", "Down", ""}};
    game Game = FlyingGame();
    Game.Tick = WalkByActions;
    Game.Actions = Actions;
    Game.ActionCount = ArrayCount(Actions);
    Game.DeclareMenu = OfferToTurnBack;
    Game.HandleMenuCommand = TurnBack;
    PutFile("levels/b.omm", TextOf(BoardText(".P.B.o")));
    StartEditorAt(Game, PutFile("levels/a.omm", TextOf(BoardText(".P.B.o"))), 1280, 720);
    Do("key g\nkey-down right\nkey down\nframes 6\nkey-up right\nframes 5\nclick Menu/Turn Back\nframes 2\nkey p");
    const char *End = Where(1);
    Do("click Tools/Game\nclick Copy Input as Script");
    text Copied = Platform()->GetClipboard();
    const char *Script = Format("%.*s", Spread(Copied));
    assert_contains(
        Script,
        "play 1 Walk \"Drop Down\"\nplay 1 Walk\n# b\nplay 5 Walk\nplay 6\nclick \"Menu/Turn Back\"\nplay 2\n");
    Do(Format("key g\nkey g\n%skey p", Script));
    assert_string_equal(Where(1), End);
    assert_contains(DoAndFail("play 3 Walk Fly"), "no game with an action 'Fly'");
    assert_contains(DoAndFail("play Walk"), "expected a number of frames");
}

TEST(ASizedCameraScrollsBeforeTheEdge) {
    const char *Row = ".P";
    for (u32 Cell = 0; Cell < 60; Cell++)
        Row = Format("%s. ", Row);
    editor *Editor =
        StartEditor(Replace(BoardText(Format("%s.B.o", Row)), ENTITIES, ENTITIES "4 0 16 4 Camera 9\n"));
    Do("key g");
    rect Area = FreeArea(&Editor->Gui.UI);
    for (s32 X = 1; X <= 50; X++) {
        Do(X <= 15 ? "key right\nframes 20" : "key right");
        board_view View = BoardView(&Editor->Board);
        assert_true(Area.X + Area.W - BoardToScreen(View, (point){X, 0}).X >=
                    (X <= 15 ? Area.W / 5 : View.CellSize));
    }
}

TEST(ALevelThatIsWhollyInViewStaysStill) {
    editor *Editor = StartEditor(BoardText(".P. . . . . . . . . . . .B. .o"));
    point Before = ShownDocument(&Editor->Board)->Camera.Center;
    Do("key g\nkey right\nkey left\nframes 30");
    assert_true(ShownDocument(&Editor->Board)->Camera.Center.X == Before.X);
    assert_true(ShownDocument(&Editor->Board)->Camera.Center.Y == Before.Y);
}

TEST(MistakesInPlayDeclarationsAreNamed) {
    static const puzzle_move Twice[] = {{'u', 0}, {'u', 0}};
    game Games[4] = {DescribeGame(), DescribeGame(), DescribeGame(), DescribeGame()};
    const char *const Messages[] = {"either Tick or Puzzle", "Avatar names 'Hero'",
                                    "no string in the settings", "have the Letter 'u'"};
    Games[0].Tick = Fly;
    Games[1].Avatar = "Hero";
    Games[2].SolutionMember = "WallColor";
    Games[3].Puzzle.Moves = Twice;
    Games[3].Puzzle.MoveCount = 2;
    for (u32 Index = 0; Index < ArrayCount(Games); Index++) {
        schema Schema;
        assert_true(BuildSchema(&Schema, &Games[Index], &(problem){""}));
        assert_false(CheckPlayDeclarations(&Schema));
        assert_contains(Schema.Mistakes.Items[0].Data, Messages[Index]);
        FreeSchema(&Schema);
    }
}

#define TWO_MOVES "######\n#@ $.#\n######\n"

TEST(TheNextLevelIsNeverABinaryCopy) {
    PutFile("b.bin", Encode(OpenCleanly(RoomLevel()), BinaryFormat()));
    PutFile("b.omm", TextOf(RoomLevel()));
    StartEditorAt(DescribeGame(), PutFile("a.xsb", Literal(TWO_MOVES)), 1280, 720);
    Do("key g\nkey right\nkey right\nkey enter");
    assert_string_equal(TheApp()->Output.Title, "b.omm - Tabula");
}

TEST(TheStickDoesNotPlayBehindADialog) {
    editor *Editor = StartEditorAt(DescribeGame(), PutFile("a.xsb", Literal(TWO_MOVES)), 1280, 720);
    Do("key g\nkey f1\nstick 100 0\nstick 0 0");
    assert_int_equal(PresentMoment(&Editor->Play.Session.Playtest), 0);
    Do("key escape\nstick 100 0");
    assert_int_equal(PresentMoment(&Editor->Play.Session.Playtest), 1);
}

TEST(AKeyThatTheGameTakesCannotBeBoundInPlay) {
    PutFile("config/tabula/settings.ini", Literal("key.Play: Pause = space\n"));
    StartEditor(RoomLevel());
    assert_contains(TakeErrors(), "'space' goes to the game during play");
}
