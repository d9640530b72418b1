// `tabula new`, and the games that it writes. The editor is the one that the puzzle game has.
#include "support/driver.h"
#include "support/shipped.h"

#include <stdlib.h>

#define GAME "'my gämé'"
#define OWN GAME "/build/tabula"
#define FIRST_LEVEL "my gämé/data/levels/level1.omm"

static void StartGame(void) {
    ShellOk("$T new " GAME " && make -s -C " GAME " CFLAGS=-Werror");
}

static const char *Run(const char *Level, const char *Script) {
    PutFile("script", TextOf(Script));
    return ShellOk(Format(OWN " %s --headless --script script", Level));
}

TEST(ANewGameHasTheSameShapeAndPassesItsOwnTest) {
    assert_contains(ShellOk("$T new " GAME), "make run");
    assert_string_equal(ShellOk("cd " GAME " && LC_ALL=C ls"),
                        "Makefile\nREADME.md\nbuild\nbuild.bat\nbuild.sh\ncode\ndata\ntests\n");
    assert_contains(ShellOk(GAME "/build.sh test"), "tests/play.txt: ok");
    ShellOk("sed -i /Autopilot/d " GAME "/tests/play.txt");
    assert_contains(Shell("make -s -C " GAME " test").Out, "there is no element 'Result/Next Level'");
    assert_contains(ShellOk(OWN " new second && make -s -C second CFLAGS= && second/build/tabula --version"),
                    "tabula 0.");
}

TEST(AnUnknownTemplateListsTheChoices) {
    static const char *const Names[] = {"brick", "common", "''", "../templates/bricks"};
    for (u32 Index = 0; Index < ArrayCount(Names); Index++) {
        outcome Outcome = Shell(Format("$T new game --template %s", Names[Index]));
        assert_int_equal(Outcome.Status, 2);
        assert_contains(Outcome.Err, "The choices are: bricks, platformer");
        assert_false(FileExists("game"));
    }
    ShellOk("$T new game --template bricks && grep -x 'NAME = bricks' game/Makefile");
    assert_contains(GetFile("game/build.bat").Data, "\"NAME=bricks\"");
}

TEST(ColonsAndBackslashesAreOrdinaryInAName) {
    ShellOk("$T new x: && $T new 'c:/d:/a\\b' && test -f x:/Makefile && test -f 'c:/d:/a\\b/Makefile'");
    PutFile("data/a.omm", TextOf(RoomLevel()));
    ShellOk("$T pack data y: && $T convert y:/a.bin z:/ && $T convert z: - | cmp - data/a.omm");
}

TEST(NothingIsOverwritten) {
    PutFile("used/Makefile", Literal("mine"));
    PutFile("file", Literal("mine"));
    assert_contains(Shell("$T new used").Err, "used: the folder is not empty (it holds Makefile)");
    assert_contains(Shell("$T new file").Err, "file: it exists and is not a folder");
    assert_int_equal(Shell("$T new file/below").Status, 1);
    assert_int_equal(Shell("$T new used").Status, 1);
    assert_int_equal(Shell("$T new ''").Status, 2);
    assert_string_equal(ShellOk("find used -type f | xargs cat file"), "minemine");
    ShellOk("mkdir -p repo/.git && cd repo && $T new . && test -x build.sh");
}

TEST(AFailureLeavesNoHalfOfAProject) {
    outcome Outcome = Shell("ulimit -f 200 && $T new big");
    assert_int_equal(Outcome.Status, 1);
    assert_contains(Outcome.Err, "cannot write it");
    assert_false(FileExists("big"));
    assert_contains(Shell("mkdir alone && cp \"$T\" \"${T%/*}/game.so\" alone && alone/tabula new x").Err,
                    "the template is missing");
}

TEST(AFreshCloneFindsItsKit) {
    ShellOk("$T new " GAME " && cd " GAME " && rm -r build && make -s CFLAGS= && rm -r build .tabula-kit");
    if (Shell("command -v tabula").Status)
        assert_contains(Shell("make -s -C " GAME).Err, "Tabula was not found");
    ShellOk("mkdir bin && ln -s \"$T\" bin && PATH=\"$PWD/bin:$PATH\" make -s -C " GAME " CFLAGS=");
    ShellOk("cp -R \"${T%/*}/kit\" 'newer kit' && echo '#define IS_NEWER' >> 'newer kit/include/tabula.h'");
    ShellOk("make -s -C " GAME " upgrade KIT=\"$PWD/newer kit\" && make -s -C " GAME
            " clean && make -s -C " GAME " CFLAGS=");
    assert_contains(GetFile("my gämé/build/kit/include/tabula.h").Data, "IS_NEWER");
    ShellOk(OWN " check " GAME "/data/levels");
}

// The fixture is what version 0.1.0 wrote, without its kit. Its Makefile is the user's, and never changes.
TEST(AProjectOfTheFirstReleaseWorksAfterAnUpgrade) {
    ShellOk(Format("cp -R '%s' " GAME " && mkdir -p " GAME "/build/kit && touch " GAME "/build/kit/tabula",
                   InProject("tests/fixtures/project-1")));
    ShellOk("make -s -C " GAME " upgrade KIT=\"${T%/*}/kit\"");
    assert_contains(ShellOk("make -s -C " GAME " test CFLAGS=-Werror"), "tests/play.txt: ok");
    assert_contains(ShellOk("echo dump-ui | make -s -C " GAME " run RUN_FLAGS='--headless --script -'"),
                    "Tuning/Faster");
    // The old build.sh knows the Debian packages of only these three libraries, and the old Makefile links no
    // others.
    assert_contains(GetFile("my gämé/build/kit/packages.txt").Data, "sdl2");
    ShellOk("! tr ' ' '\\n' < " GAME "/build/kit/packages.txt | grep -vxE 'sdl2|SDL2_ttf|SDL2_image'");
    ShellOk("make -s -C " GAME " ship && mv " GAME "/build/ship 'far away' && rm -r " GAME);
    CheckIsShipped("far away/bricks");
    assert_contains(ShellOk("echo dump-ui | 'far away/bricks' --headless --script -"), "Level 1 of 2");
}

TEST(ItGetsTheInspectorUndoAndBothFormats) {
    StartGame();
    const char *Before = GetFile(FIRST_LEVEL).Data;
    assert_string_equal(ShellOk(OWN " convert '" FIRST_LEVEL "' -"), Before);
    const char *Screen =
        Run("", "click-cell 7 3\nclick Inspector/Points\nkey ctrl+a\ntype 77\nkey enter\ndump-ui\n"
                "key delete\nkey ctrl+z\nclick \"Save Level\"\nclick \"Save Binary\"");
    assert_contains(Screen, "Inspector/Shells 3");
    assert_string_equal(GetFile(FIRST_LEVEL).Data,
                        Replace(Before, "//HOLDS", "//POINTS ID Points\n10 77\n\n//HOLDS"));
    assert_string_equal(ShellOk(OWN " convert " GAME "/data/levels/level1.bin -"), GetFile(FIRST_LEVEL).Data);
    assert_contains(Run("", "click Tuning/Faster\ndump-ui"), "\t12.0\n");
}

TEST(ItHasAToolAndACheck) {
    StartGame();
    PutFile("a.omm", Literal(CHUNKS "0 0 Court Court\n4 0 Steel Steel\n" ENTITIES
                                    "0 0 1 1 Ruby 1\n//POINTS ID Points\n1 7\n"));
    ShellOk(OWN " check a.omm");
    const char *Screen =
        Run("a.omm", "click-cell 0 0\nclick Bricks/Mirror\nclick Bricks/Mirror\nkey ctrl+s\ndump-ui");
    assert_contains(Screen, "1 problem");
    assert_contains(GetFile("a.omm").Data, "4.0 0.0 1.0 1.0 Ruby ");
    assert_contains(Shell(OWN " check a.omm").Err, "it is inside steel");
}

TEST(ItGetsDiffAndMerge) {
    StartGame();
    const char *Base = GetFile(FIRST_LEVEL).Data;
    PutFile("base.omm", TextOf(Base));
    PutFile("ours.omm", TextOf(Replace(Base, "1.0 1.0 Jade 10", "1.0 1.0 Ruby 10")));
    PutFile("theirs.omm", TextOf(Replace(Base, "7.0 3.0 1.0 1.0 Jade 10", "7.0 9.0 1.0 1.0 Jade 10")));
    assert_contains(Shell(OWN " diff base.omm ours.omm").Out, "Ruby");
    ShellOk(OWN " merge base.omm ours.omm theirs.omm");
    assert_contains(GetFile("ours.omm").Data, "7.0 9.0 1.0 1.0 Ruby 10\n");
}

TEST(NothingOfThePuzzleShows) {
    static const char *const Words[] = {"Solve",   "tabula solve", "olution",    "okoban",
                                        "Route",   "heckpoint",    "CHECKPOINT", "CAN_WALK",
                                        "--moves", ".xsb",         "Philosopher"};
    StartGame();
    const char *Places[] = {
        ShellOk(OWN " --help"), Shell(OWN " convert a.omm b.what").Err, GetFile(FIRST_LEVEL).Data,
        Run("",
            "dump-ui\nclick Tools/File\ndump-ui\nkey escape\nclick Tools/Edit\ndump-ui\nkey escape\n"
            "click Tools/View\ndump-ui\nkey escape\nclick Tools/Game\ndump-ui\nkey escape\nkey f1\ndump-ui\n"
            "key escape\nkey ctrl+p\ntype sol\ndump-ui\nkey ctrl+a\ntype rou\ndump-ui\nkey escape\n"
            "key f7\nkey t\ndump-ui\nkey g\ndump-ui")};
    // An empty text would lack the words too.
    assert_contains(Places[0], "tabula convert");
    assert_contains(Places[1], ".bin");
    assert_contains(Places[2], "Paddle");
    assert_contains(Places[3], "Play From Pointer");
    for (u32 Place = 0; Place < ArrayCount(Places); Place++)
        for (u32 Index = 0; Index < ArrayCount(Words); Index++)
            assert_lacks(Places[Place], Words[Index]);
    assert_int_equal(Shell(OWN " solve '" FIRST_LEVEL "'").Status, 2);
}

static void CheckPlaysAClassicLevel(const char *Path) {
    ShellOk(Format(OWN " convert '%s' a.omm && " OWN " convert a.omm a.bin --classic && cmp a.bin '%s'", Path,
                   Path));
    assert_contains(GetFile("a.omm").Data, " Jade ");
    assert_contains(Run("a.bin", "click Tuning/Autopilot\nclick Tuning/Faster\nclick Tuning/Faster\nkey g\n"
                                 "frames 9000\ndump-ui"),
                    "Result/Won in");
}

TEST(ItOpensAndPlaysClassicLevels) {
    StartGame();
    CheckPlaysAClassicLevel(InProject("data/classic/classic.bin"));
    if (FileExists(InProject("../shared/levels/Level1.bin")))
        CheckPlaysAClassicLevel(InProject("../shared/levels/Level1.bin"));
}

TEST(ItIsPlayedWithAControllerAndIsHeard) {
    StartGame();
    const char *Screen = Run("", "click-cell 7 12\nkey g\nstick -100 0\nframes 60\ndump-ui");
    assert_contains(Screen, "\t0.75\n"); // The paddle is at the left rail.
    // A ball that comes down far from the paddle is lost.
    PutFile("lose.omm", Literal(ENTITIES "1 10 2.5 0.4 Paddle 1\n0 0 1 1 Ruby 2\n11 9 0.4 0.4 Ball 3\n"
                                         "//HEADING ID Heading\n3 0 1\n//LIVES Lives\n1\n"));
    assert_contains(Run("lose.omm", "key g\nframes 60\ndump-ui"), "Result/Lost after");

    process *Editor =
        Launch("SDL_AUDIODRIVER=disk SDL_DISKAUDIOFILE=heard exec " OWN " --headless --script - 2>errors");
    Tell(Editor, "key g\nframes 30");
    assert_false(FileExists("heard"));
    assert_lacks(Tell(Editor, "key pad-a\nframes 90\ndump-ui"), ".wav");
    AwaitShell("test -n \"$(tr -d '\\000' < heard | head -c 100 | od -An)\"");
    assert_int_equal(Finish(Editor), 0);
}

TEST(ItShipsAndThenNeedsNoProject) {
    ShellOk("$T new " GAME " && rm " GAME "/data/levels/level2.omm");
    PutFile(FIRST_LEVEL, Literal(ENTITIES "6 10 2.5 0.4 Paddle 1\n7 7 1 1 Ruby 2\n"));
    ShellOk("make -s -C " GAME " ship CFLAGS= && mv " GAME "/build/ship 'far away' && rm -r " GAME);
    CheckIsShipped("far away/bricks");
    assert_string_equal(ShellOk("cd 'far away/data' && echo levels/* sounds/win*"),
                        "levels/level1.bin sounds/win.wav\n");
    process *Game = Launch("exec 'far away/bricks' --headless --script - 2>errors");
    assert_lacks(Tell(Game, "frames 700\ndump-ui"), "Card/");
    assert_contains(Tell(Game, "key pad-a\nkey pad-start\nframes 90\ndump-ui"), "Card/Paused");
    assert_contains(Tell(Game, "key pad-start\nframes 45\ndump-ui"), "Card/Won");
    assert_int_equal(Finish(Game), 0);
    assert_string_equal(GetFile("errors").Data, "");
}

// One project serves all of this, as building it is most of the cost.
TEST(ThePlatformerPassesItsOwnTestShipsAndKeepsItsProgress) {
    ShellOk("$T new " GAME " --template platformer");
    assert_contains(ShellOk("make -s -C " GAME " test ship CFLAGS=-Werror"), "tests/play.txt: ok");
    ShellOk(OWN " check --strict " GAME "/data/levels && mv " GAME "/build/ship 'far away'");
    CheckIsShipped("far away/platformer");

    // A second run of the shipped game continues behind the last door that the first went through.
    ShellOk("{ echo 'click Menu/New Game'; sed '/^# Glimmer/,$d' " GAME "/tests/play.txt | grep ^play; } | "
            "XDG_DATA_HOME=$PWD/own 'far away/platformer' --headless --script -");
    assert_contains(GetFile("own/tabula/saves/Foxlight/progress.txt").Data, "CoinsFound s32 20\n");
    assert_contains(
        ShellOk(
            "echo dump-ui | XDG_DATA_HOME=$PWD/own 'far away/platformer' --headless --script - | head -1"),
        "\tContinue");

    // Doors that are linked both ways lead back only once the fox has stepped away.
    ShellOk("sed -i '/^..TO ID To/a 789888126 1757889905 2084644404' " GAME "/data/levels/cave.omm");
    PutFile("back.txt",
            Literal("play 60\nexpect Inspector/CoinsFound 20\nexpect \"Playtest/Playing Glimmer Cave\"\n"
                    "play 20 Right\nplay 60 Left\nexpect \"Playtest/Playing Clover Hills\"\n"));
    ShellOk("sed '/^# Glimmer/,$d' " GAME "/tests/play.txt | cat - back.txt | " OWN " --headless --script -");

    // A fox that does not jump never reaches the door.
    ShellOk("sed -i 's/ Jump//; /^# Glimmer/,$d; s/^play [0-9]*/play 1/' " GAME "/tests/play.txt");
    assert_contains(Shell("make -s -C " GAME " test").Out, "'Inspector/CoinsFound' is '0', not '20'");
}
