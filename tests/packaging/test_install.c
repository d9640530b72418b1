// Tabula as users get it: installed from a checkout, a tarball, a clone and a package.
#include "platform/platform.h"
#include "support/driver.h"
#include "support/programs.h"

#include <stdlib.h>

// Optimising would only make these builds slower. Without it, Clang takes half as long as GCC.
#define QUICK_MAKE "make -s OPTIMISE=-O0 CC=\"$(command -v clang || echo \"${CC:-cc}\")\""

static const char *MakeInProject(const char *Arguments) {
    return ShellOk(Format("make -s -C '%s' %s", InProject("."), Arguments));
}

static void InstallInto(const char *Prefix) {
    setenv("XDG_DATA_HOME", InSandbox("own"), 1);
    MakeInProject(Format("install PREFIX='%s'", InSandbox(Prefix)));
}

static const char *RunEditor(const char *Command, const char *Script) {
    PutFile("script", TextOf(Script));
    return ShellOk(Format("mkdir -p elsewhere && cd elsewhere && %s --headless --script ../script", Command));
}

static void CheckEditsALevel(const char *Prefix) {
    PutFile("elsewhere/a.omm", TextOf(RoomLevel()));
    const char *Tabula = Format("PATH='%s/bin':$PATH tabula", InSandbox(Prefix));
    RunEditor(Format("%s a.omm", Tabula), "drag-cell 1 1 1 2\nkey ctrl+s");
    assert_contains(GetFile("elsewhere/a.omm").Data, "1.0 2.0 1.0 1.0 Block 2\n");
    assert_contains(RunEditor(Tabula, "dump-ui"), "level2.omm");
    ShellOk(Format("%s check '%s/share/tabula/data/levels'", Tabula, InSandbox(Prefix)));
    ShellOk(Format("%s new mine && mine/build.sh && mine/build/tabula check mine/data/levels", Tabula));
}

TEST(AStagedInstallationCanBeMovedAndUninstalled) {
    setenv("XDG_DATA_HOME", InSandbox("own"), 1);
    const char *Where = Format("DESTDIR='%s' PREFIX=/opt/x", InSandbox("my stage"));
    ShellOk("mkdir -p 'my stage/opt/x/bin' && touch 'my stage/opt/x/bin/other'");
    MakeInProject(Format("install %s", Where));
    MakeInProject(Format("install %s", Where));
    ShellOk("cp -a 'my stage/opt/x' 'movéd away'");
    MakeInProject(Format("uninstall %s", Where));
    assert_string_equal(ShellOk("find 'my stage' ! -type d -o -name tabula"), "my stage/opt/x/bin/other\n");
    CheckEditsALevel("movéd away");
}

TEST(TheTarballInstallsAndThenIsNotNeeded) {
    setenv("XDG_DATA_HOME", InSandbox("own"), 1);
    ShellOk(Format("tar xf '%s'", InProject(Replace(MakeInProject("dist"), "\n", ""))));
    ShellOk("cd tabula-* && " QUICK_MAKE " install PREFIX=../usr && cd .. && rm -r tabula-*");
    CheckEditsALevel("usr");
}

// The tarball installs, so a clone with all its files does too.
TEST(ACloneHasAllTheFilesOfTheTarball) {
    if (Platform()->Files.Stamp(InProject(".git")).Kind == File_Missing)
        SkipBecause("this is not a git checkout");
    ShellOk(Format("tar tf '%s' | grep -v '/$' | cut -d/ -f2- | sort > packed",
                   InProject(Replace(MakeInProject("dist"), "\n", ""))));
    ShellOk(Format("git -C '%s' -c core.quotePath=false ls-files -co --exclude-standard | sort > cloned",
                   InProject(".")));
    assert_contains(GetFile("packed").Data, "code/editor_unit.c\n");
    assert_string_equal(ShellOk("comm -23 packed cloned"), "");
}

TEST(ThePackageHoldsAWorkingInstallation) {
    if (Shell("command -v dpkg-shlibdeps").Status)
        SkipBecause("this system has no dpkg-dev");
    setenv("XDG_DATA_HOME", InSandbox("own"), 1);
    const char *Package = InProject(Replace(MakeInProject("deb"), "\n", ""));
    const char *Needs = ShellOk(Format("dpkg-deb -f '%s' Depends", Package));
    assert_contains(Needs, "libsdl2-ttf");
    assert_contains(Needs, "libexpat1");
    PutFile("needs", TextOf(Needs));
    ShellOk("dpkg --compare-versions \"$(sed 's/.*libsdl2-2.0-0 (>= \\([^)]*\\)).*/\\1/' needs)\" ge 2.0.20");
    ShellOk(Format("dpkg-deb -R '%s' root && cd root && md5sum --quiet -c DEBIAN/md5sums", Package));
    assert_contains(
        ShellOk("$T --version"),
        ShellOk("zcat root/usr/share/doc/tabula/changelog.gz | dpkg-parsechangelog -l- -S Version"));
    assert_contains(GetFile("root/DEBIAN/md5sums").Data, "changelog.gz");
    ShellOk(Format("${CC:-cc} '%s' $(PKG_CONFIG_PATH=root/usr/lib/pkgconfig pkg-config --cflags --libs "
                   "tabula-loader) -o own_loop && ./own_loop",
                   InProject("tests/games/own_loop.c")));
    CheckEditsALevel("root/usr");
}

// The fake apt-get installs nothing, as on a system whose archive has no newer SDL.
TEST(AnSdlThatIsTooOldIsRefused) {
    PutFile("old/apt-get", Literal("#!/bin/sh\n"));
    PutFile("old/sudo", Literal("#!/bin/sh\n"));
    const char *Check =
        Format("chmod +x old/* && PATH=\"$PWD/old:$PATH\" PKG_CONFIG_PATH=\"$PWD/old\" sh '%s' needs all",
               InProject("build.sh"));
    PutFile("old/sdl2.pc", Literal("Name: sdl2\nDescription: SDL\nVersion: 2.0.18\n"));
    outcome Outcome = Shell(Check);
    assert_contains(Outcome.Err, "Tabula needs sdl2 2.0.20 or later, and this system has 2.0.18");
    assert_int_equal(Outcome.Status, 1);
    PutFile("old/sdl2.pc", Literal("Name: sdl2\nDescription: SDL\nVersion: 2.0.20\n"));
    ShellOk(Check);
}

TEST(BundledLevelsAreEditedAsCopies) {
    InstallInto("usr");
    RunEditor("../usr/bin/tabula", "click Inspector/Title\nkey ctrl+a\ntype Mine now\nkey enter\nkey ctrl+s");
    assert_contains(GetFile("own/tabula/levels/level1.omm").Data, "\"Mine now\"");
    ShellOk(Format("diff -r '%s' usr/share/tabula/data", InProject("data")));
    ShellOk("rm own/tabula/levels/level2.omm");
    assert_contains(RunEditor("../usr/bin/tabula", "dump-ui"), "Mine now");
    assert_true(FileExists("own/tabula/levels/level2.omm"));
}

TEST(TheSampleOfTileArtIsCopiedWithItsTileset) {
    InstallInto("usr");
    const char *Screen =
        RunEditor("../usr/bin/tabula ../own/tabula/art/meadow.omm",
                  "click \"Layers/Layer Island\"\nclick \"Rules/Run Rule 1\"\nkey ctrl+s\ndump-ui");
    assert_contains(Screen, "Rules/Flowers");
    ShellOk("diff -rq own/tabula usr/share/tabula/data > changed; test $? = 1");
    assert_string_equal(
        GetFile("changed").Data,
        "Files own/tabula/tilesets/meadow.tileset and usr/share/tabula/data/tilesets/meadow.tileset differ\n");
}

TEST(AnInstalledEditorSaysThatItHasNothingToBuild) {
    InstallInto("usr");
    PutFile("usr/lib/Makefile", Literal("game:\n\ttouch built\n"));
    assert_contains(RunEditor("../usr/bin/tabula", "key f5\nframes 2\ndump-ui"), "no game source to build");
    assert_false(FileExists("usr/lib/built"));
}

// The host is copied, not linked to, so that the project's build and data are the ones beside it.
static void CheckBuildsAGame(const char *Host, const char *Flags, const char *Libraries) {
    PutFile(
        "game/Makefile",
        TextOf(Format("game:\n\t$(CC) -shared %s code/game.c %s -o build/new\n\tmv build/new build/game.so\n",
                      Flags, Libraries)));
    PutFile("game/data/untitled.omm", Literal(ENTITIES "0 0 1 1 Barrel 77\n"));
    ShellOk(Format("cd game && mkdir -p code build && cp '%s' code/game.c && cp %s build && make -s",
                   InProject("tests/games/probe.c"), Host));
    process *Editor = Launch("exec game/build/tabula --headless --script -");
    assert_contains(Tell(Editor, "click-cell 0 0\ndump-ui"), "\t77\n");
    ShellOk("sed -i 's/\"one\"/\"two\"/' game/code/game.c");
    Tell(Editor, "key f5");
    AwaitOutput(Editor, "dump-ui", "Probe/build two");
    assert_int_equal(Finish(Editor), 0);
}

TEST(AGameIsBuiltAgainstAnInstallation) {
    InstallInto("usr");
    setenv("PKG_CONFIG_PATH", InSandbox("usr/lib/pkgconfig"), 1);
    CheckBuildsAGame("$(pkg-config --variable=host tabula)", "`pkg-config --cflags tabula`",
                     "`pkg-config --libs tabula`");
    assert_contains(ShellOk("$T --version"), ShellOk("pkg-config --modversion tabula"));
    assert_contains(GetFile("usr/lib/pkgconfig/tabula.pc").Data, "sdl2 < 2.0.20");
    ShellOk("cmp usr/lib/tabula/kit/include/tabula.h usr/include/tabula.h");
    ShellOk("cp -R \"$(pkg-config --variable=example tabula-loader)\" cave && make -s -C cave CFLAGS=");
    assert_contains(Shell("cave/build/cave").Err, "data/cave.omm: cannot open it");
    unsetenv("PKG_CONFIG_PATH");
}

TEST(AGameIsStartedAndShippedFromAnInstallation) {
    InstallInto("my usr");
    ShellOk("'my usr/bin/tabula' new 'a game' && rm -r 'my usr' && make -s -C 'a game' ship CFLAGS=");
    assert_contains(RunEditor("'../a game/build/tabula'", "dump-ui"), "Tuning/Faster");
    assert_contains(RunEditor("'../a game/build/ship/bricks'", "dump-ui"), "Level 1 of 2");
}

TEST(AGameIsBuiltAgainstACheckout) {
    CheckBuildsAGame("\"$T\"", Format("-fPIC -fvisibility=hidden -I'%s'", InBuild("kit/include")),
                     Format("-Wl,-u,TabulaConnect '%s' -lm", InBuild("kit/libtabula-editor.a")));
}

TEST(TheManPageHasEveryCommandAndOption) {
    const char *Page = ShellOk(Format("sed 's/\\\\-/-/g' '%s'", InProject("code/packaging/tabula.1")));
    text Names = TextOf(ShellOk("$T --help | grep -oE -e '^  tabula [a-z][a-z-]*' -e '--[a-z-]+'"));
    assert_contains(Names.Data, "tabula convert");
    while (Names.Size) {
        text Name = TakeUntil(&Names, '\n');
        assert_contains(Page, PushText(TestArena(), TextFrom(Name, Name.Data[0] == ' ' ? 2 : 0)).Data);
    }
}
