// The public header, which is kept for good.
#include "support/levels.h"
#include "support/projects.h"

TEST(AGameOfTheFirstReleaseStillWorks) {
    ShellOk(Format(
        "${CC:-cc} -std=c11 -Wall -Werror -shared -fPIC -fvisibility=hidden -Wl,--no-undefined -I'%s' '%s' '%s' -lm -o old.so",
        InProject("code"), InProject("tests/games/first_release.c"), InBuild("editor_unit.o")));
    Install("old");
    PutFile("run/data/sea.omm",
            Literal(CHUNKS
                    "0 0 Sea Sea\n1 0 Sea Sea\n2 0 Sea Sea\n" ENTITIES
                    "0 0 1 1 Boat 1 Sea\n0 0 1 1 Buoy 2\n//LOAD ID Load\n1 40\n//CALLS ID Stops\n1 2\n"));
    process *Editor = LaunchProbe("");
    const char *Screen = Tell(Editor, "click Harbour/Horn\nclick-cell 0 0\ndump-ui");
    assert_contains(Screen, "Harbour/Oslo: 2 here, 1 horns");
    assert_contains(Screen, "Inspector/Boat");
    assert_contains(Screen, "\tNorth\n");
    assert_lacks(Screen, "Tools/Play");
    assert_true(ShowsColor(Editor, 0x102030));
    assert_true(ShowsColor(Editor, 0xFA141E));
    assert_true(ShowsColor(Editor, 0xC8B45A));
    Tell(Editor, "click Palette/Boat\nclick-cell 2 0\nkey ctrl+s");
    assert_int_equal(Finish(Editor), 0);
    const char *Saved = GetFile("run/data/sea.omm").Data;
    assert_contains(Saved, "//CARGO ID Cargo\n1 40\n");
    assert_contains(Saved, " 12\n");
    assert_contains(Saved, "//SAILS ID Sails\n1 Sea\n");
    PutFile("old.bin", Literal("\1\2\1\1\0\0\0\2\0\1\7\0"));
    assert_contains(ShellOk("run/tabula convert old.bin -"), "//CARGO ID Cargo\n1 7\n");
}

TEST(TheHeaderStandsAloneInStrictC) {
    ShellOk(Format("${CC:-cc} -std=c99 -pedantic-errors -Wall -Wextra -Werror -fsyntax-only -x c '%s'",
                   InProject("code/tabula.h")));
}

static const char *ListDefined(const char *Library, const char *Entry) {
    return ShellOk(Format("nm -g --defined-only '%s' | awk 'NF == 3 && $3 != \"%s\" { print $3 }' | sort",
                          InBuild(Library), Entry));
}

// A function that only the editor's library had would fail a game at the moment of shipping.
TEST(BothLibrariesDefineEveryFunctionOfTheHeaderAndNoOther) {
    const char *Declared = ShellOk(Format(
        "sed -n 's/^[a-z][a-z0-9_ ]*[ *]\\([A-Z][A-Za-z]*\\)(.*/\\1/p' '%s' | grep -v DescribeGame | sort",
        InProject("code/tabula.h")));
    assert_contains(Declared, "PlaySpawn\n");
    assert_string_equal(ListDefined("kit/libtabula-editor.a", "TabulaConnect"), Declared);
    assert_string_equal(ListDefined("kit/libtabula-player.a", "main"), Declared);
}
