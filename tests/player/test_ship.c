// `make ship`, `tabula pack`, and the shipped player, which most of these tests run inside the test program.
#include "host/io/io.h"
#include "player/player.h"
#include "support/driver.h"
#include "support/layouts.h"
#include "support/listener.h"
#include "support/projects.h"
#include "support/shipped.h"

#include <stdlib.h>

#define CORRIDOR "#####\n#@$.#\n#####\n"

static const char *KeysOfSolution(const char *LevelPath) {
    const char *Moves = strstr(GetFile(LevelPath).Data, "//SOLUTION Solution\n\""), *Script = "";
    assert_non_null(Moves);
    for (Moves = strchr(Moves, '"') + 1; *Moves != '"'; Moves++)
        Script = Format("%skey %c\n", Script, "wsad."[FindByte(Literal("udlr."), ToLower(*Moves))]);
    return Script;
}

TEST(ThePuzzleShipsAndIsWonAfterItsProjectHasGone) {
    CopyProject();
    assert_lacks(ShellOk("make -s -C project ship 2>&1"), "warning");
    ShellOk("mv project/build/ship 'far away' && rm -r project");
    CheckIsShipped("far away/puzzle");
    assert_string_equal(ShellOk("find 'far away/data/levels' -type f ! -name '*.bin'"), "");
    process *Game = Launch("cd / && exec \"$OLDPWD/far away/puzzle\" --headless --script -");
    assert_contains(Tell(Game, "dump-ui"), "Caption/");
    const char *Screen = "";
    for (u32 Level = 1; FileExists(InProject(Format("data/levels/level%u.omm", Level))); Level++) {
        Screen = Tell(Game, Format("%sdump-ui\nkey enter",
                                   KeysOfSolution(InProject(Format("data/levels/level%u.omm", Level)))));
        assert_contains(Screen, Format("Level %u of ", Level));
        assert_contains(Screen, "Card/Won");
    }
    assert_contains(Screen, "That was the last level");
    assert_int_equal(Finish(Game), 0);
    assert_int_equal(Shell("'far away/puzzle' --what").Status, 2);
    assert_contains(Shell("'far away/puzzle'").Err, "puzzle: cannot open a window");
    outcome Outcome =
        Shell("rm -r 'far away/data' && echo dump-ui | 'far away/puzzle' --headless --script -");
    assert_contains(Outcome.Err, "level1.bin: cannot open it");
    assert_contains(Outcome.Out, "Card/Cannot play this level");
    assert_int_equal(Outcome.Status, 1);
}

TEST(PackingConvertsEveryKindOfLevelAndCopiesTheRest) {
    PutFile("data/levels/a.omm", TextOf(RoomLevel()));
    PutFile("data/levels/many.xsb", Literal(CORRIDOR "\n" CORRIDOR));
    PutFile("data/levels/old.bin", GetFile(InProject("tests/fixtures/classic-1.bin")));
    PutFile("data/credits.txt", Literal("Thanks\n"));
    PutFile("data/.hidden", Literal("x"));
    ShellOk("cd data/levels && $T convert a.omm parts/ && $T convert many.xsb a.bin --index 1");
    outcome Outcome = Shell("$T pack data out/");
    assert_string_equal(Outcome.Out, "out/: 5 levels\n");
    assert_contains(Outcome.Err, "data/levels/a.bin: warning: left out, as data/levels/a.omm takes its name");
    assert_string_equal(
        ShellOk("cd out && find . -type f | LC_ALL=C sort | xargs"),
        "./credits.txt ./levels/a.bin ./levels/many-1.bin ./levels/many-2.bin ./levels/old.bin ./levels/parts.bin\n");
    assert_string_equal(ShellOk("$T convert out/levels/a.bin -"), RoomLevel());
    ShellOk("cmp out/levels/a.bin out/levels/parts.bin && cmp data/levels/old.bin out/levels/old.bin");
}

static void CheckIsNotPacked(const char *Arguments, const char *Cause) {
    outcome Outcome = Shell(Format("$T pack %s", Arguments));
    assert_contains(Outcome.Err, Cause);
    assert_int_equal(Outcome.Status, 1);
    assert_false(FileExists("out"));
    assert_false(FileExists("data/out"));
}

TEST(PackingRefusesWhatWouldShipBroken) {
    PutFile("data/a.omm", TextOf(RoomLevel()));
    CheckIsNotPacked("data data/out", "it is inside data");
    CheckIsNotPacked("data data", "the folder is not empty");
    CheckIsNotPacked("data/a.omm out", "it is not a folder of data");
    PutFile("data/a.xsb", Literal(CORRIDOR));
    CheckIsNotPacked("data out", "another level has already become out/a.bin");
    PutFile("data/b.omm", Literal(CHUNKS "0 0\n"));
    CheckIsNotPacked("data out", "data/b.omm:2: the row is too short");
    PutFile("data/c.omm", TextOf(Replace(RoomLevel(), "5 6 7", "5 6 8")));
    CheckIsNotPacked("data out", "data/c.omm: a level with such problems is not shipped");
}

TEST(APuzzleIsUndoneRestartedPausedAndLeft) {
    PutFile("data/levels/aside.xsb", Literal(CORRIDOR));
    PutFile("data/levels/level1.xsb", Literal("######\n#@ $.#\n######\n"));
    PutFile("data/levels/level2.bin", Literal("\2broken"));
    PutFile("data/levels/level10.xsb", Literal(CORRIDOR));
    StartShipped(DescribeGame());
    assert_contains(PlayShipped("key right"), "Level 1 of 3 · 1 move\t");
    assert_contains(PlayShipped("key z\nkey z"), "0 moves");
    assert_contains(PlayShipped("key pad-right\nkey r"), "0 moves");
    assert_contains(PlayShipped("key escape\nkey right\nkey escape"), "0 moves");
    assert_contains(PlayShipped("key right\nkey right\nkey space"), "Card/Won");
    assert_lacks(PlayShipped("key pad-x"), "Card/");
    assert_contains(PlayShipped("key right\nframes 40\nkey pad-a"), "Card/level2.bin: ");
    assert_contains(PlayShipped("key enter\nkey pagedown"), "Level 3 of 3 · 0 moves");
    assert_contains(PlayShipped("key right"), "That was the last level");
    assert_contains(PlayShipped("key enter\nkey pageup\nkey q"), "Level 1 of 3");
    assert_false(Shipped.IsOver);
    PlayShipped("key p\nkey q");
    assert_true(Shipped.IsOver);
}

TEST(RestartsOfAPuzzleAreTakenBackWithinItsLevel) {
    PutFile("data/levels/level1.xsb", Literal("#######\n#@  $.#\n#######\n"));
    PutFile("data/levels/level2.xsb", Literal(CORRIDOR));
    StartShipped(DescribeGame());
    assert_contains(PlayShipped("key right\nkey right\nkey r\nkey right\nkey r\nkey r"), "0 moves");
    assert_contains(PlayShipped("key z\nframes 60"), "1 move\t");
    assert_contains(PlayShipped("key z"), "0 moves");
    assert_contains(PlayShipped("key z"), "2 moves");
    assert_contains(PlayShipped("key right"), "Card/Won");
    assert_contains(PlayShipped("key r\nkey pagedown\nkey z"), "Level 2 of 2 · 0 moves");
}

static v2 WhereIs(s32 X, s32 Y) {
    v2 Centers[2];
    Shipped.Loader.Code.Module->RevealCells((cell[]){{X, Y}, {X, Y}}, Centers);
    return Centers[0];
}

static void PutLongLevel(const char *Entities) {
    const char *Level = CHUNKS;
    for (s32 X = 0; X < 100; X++)
        Level = Format("%s%d 0 Light Light\n", Level, X);
    PutFile("data/levels/level1.omm",
            TextOf(Format("%s" ENTITIES "0 0 1 1 Player 1\n98 0 1 1 Block 2\n99 0 1 1 Goal 3\n%s" WALKS
                          "1 Light\n",
                          Level, Entities)));
}

TEST(ASizedCameraScrollsBeforeTheWindowsEdge) {
    PutLongLevel("4 0 20 4 Camera 4\n");
    StartShipped(DescribeGame());
    for (s32 X = 1; X <= 60; X++) {
        PlayShipped(X <= 20 ? "key right\nframes 20" : "key right");
        assert_in_range((u32)WhereIs(X, 0).X, 300, X <= 20 ? 980 : 1280 - 64);
    }
}

TEST(TheViewFollowsThroughALevelThatIsTooLargeToShow) {
    PutLongLevel("");
    StartShipped(DescribeGame());
    assert_float_equal(WhereIs(0, 0).X, 640, 0);
    assert_float_equal(WhereIs(1, 0).X, 688, 0);
    for (u32 Step = 0; Step < 50; Step++)
        PlayShipped("key right");
    PlayShipped("frames 60");
    assert_in_range((u32)WhereIs(50, 0).X, 640, 960);
    assert_false(Shipped.Output.WantsAnotherFrame);
}

static u32 TickCount;

static play_outcome CountTick(const play_context *Play) {
    TickCount++;
    return Play->Input.Pressed & PlayInput_Second ? Play_Lost : Play_Going;
}

TEST(AShippedGameListsAllTheMistakesInItsTables) {
    game Game = DescribeGame();
    Game.Avatar = "Nobody";
    Game.ClassicGround = "Nothing";
    problem Problem;
    buffer Refusal = {0};
    assert_null(ConnectPlayer(&Game, "game", &Problem));
    DisconnectPlayer();
    AppendRefusal(&Refusal, "game", &Problem);
    const char *Lines = Format("%s", BufferString(&Refusal));
    FreeBuffer(&Refusal);
    assert_contains(Lines, "game: 2 mistakes in the game's tables:\n  ClassicGround: ");
    assert_contains(Lines, "\n  the game: Avatar names 'Nobody'");
}

TEST(ARealTimeGameTicksWithTheClockAndPausesWithoutFocus) {
    game Game = DescribeGame();
    Game.Puzzle = (puzzle_rules){0};
    assert_null(ConnectPlayer(&Game, "game", &(problem){""}));
    DisconnectPlayer();
    Game.Tick = CountTick;
    PutFile("data/levels/level1.omm", TextOf(RoomLevel()));
    StartShipped(Game);
    TickCount = 0;
    PlayShipped("frames 1500");
    assert_in_range(TickCount, 1499, 1501);
    QueueEvent(&Shipped.Queue, (input_event){.Kind = Event_FocusLost});
    TickCount = 0;
    assert_contains(PlayShipped("frames 100"), "Card/Paused");
    assert_false(Shipped.Output.WantsAnotherFrame);
    assert_contains(PlayShipped("key space\nkey x"), "Card/Lost");
    assert_int_equal(TickCount, 2);
    assert_lacks(PlayShipped("key enter"), "Card/");
}

TEST(AShippedGamesSoundsPauseAndEnd) {
    game Game = DescribeGame();
    Game.Puzzle = (puzzle_rules){0};
    Game.Tick = TickWithSound;
    PutFile("data/levels/level1.omm", TextOf(RoomLevel()));
    StartShipped(Game);
    ListenToSounds();
    assert_contains(PlayShipped("key space\nkey-down escape\nkey-down escape\nkey-up escape"), "Card/Paused");
    assert_string_equal(SoundsNow(), "1 paused");
    PlayShipped("key p");
    assert_string_equal(SoundsNow(), "1 playing");
    PlayShipped("key r\nkey space\nkey x\nframes 1");
    assert_string_equal(SoundsNow(), "1 playing");
    assert_string_equal(MusicNow(), "tune.ogg at 1 once");
}

TEST(AShippedGameMovesByKeyPosition) {
    PutFile("data/levels/level1.xsb", Literal("#######\n#     #\n# @ $.#\n#######\n"));
    StartShipped(DescribeGame());
    UseKeyLayout("fr");
    TapPlaces(&Shipped, "wa");
    assert_contains(PlayShipped(""), "2 moves");
    TapPlaces(&Shipped, "zqp");
    const char *Screen = PlayShipped("");
    assert_contains(Screen, "1 move\t");
    assert_contains(Screen, "Arrows or ZQSD");
    assert_contains(Screen, "Backspace takes a move back");
    TapPlaces(&Shipped, "a");
    assert_true(Shipped.IsOver);
}

TEST(PackingCopiesWhatIsNoLevelButRefusesADamagedOne) {
    ShellOk(Format("mkdir data && echo mesh > data/mesh.bin && cp '%s' data/a.omm",
                   InProject("data/levels/level1.omm")));
    assert_contains(ShellOk("\"$T\" pack data out 2>&1"), "mesh.bin: warning: copied as it is");
    assert_string_equal(GetFile("out/mesh.bin").Data, "mesh\n");
    ShellOk("head -c 40 out/a.bin > data/cut.bin && ! \"$T\" pack data again");
    assert_false(FileExists("again"));
}
