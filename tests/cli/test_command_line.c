// The commands of the built program, run from a shell.
#include "support/driver.h"
#include "support/programs.h"

static void Expect(const char *Command, int Status, const char *OnErrors) {
    outcome Outcome = Shell(Command);
    assert_contains(Outcome.Err, OnErrors);
    assert_int_equal(Outcome.Status, Status);
}

TEST(ConvertGoesBetweenAllFormats) {
    PutFile("my lévels/a b.omm", TextOf(RoomLevel()));
    assert_string_equal(
        ShellOk(
            "$T convert 'my lévels/a b.omm' 第.BIN && mv 第.BIN misnamed.omm && $T convert misnamed.omm -"),
        RoomLevel());
    assert_contains(ShellOk("cat misnamed.omm | $T convert --numbers /dev/stdin -"), "0.0 3.0 1.0 1.0 3 5\n");
    PutFile("c.bin", GetFile(InProject("tests/fixtures/classic-1.bin")));
    ShellOk(
        "$T convert c.bin c.omm && $T convert c.omm d.bin --classic && cmp c.bin d.bin && $T convert c.bin e.bin && cmp c.bin e.bin");
    Expect("$T convert misnamed.omm f.bin --classic", 1, "f.bin: the classic format would lose Player 1");
    assert_false(FileExists("f.bin"));
    assert_false(FileExists("state"));
}

TEST(FailuresGiveStatus1AndTheCause) {
    PutFile("a.omm", TextOf(RoomLevel()));
    PutFile("bad.omm", Literal(CHUNKS "0 0\n"));
    Expect("$T convert bad.omm a.omm", 1, "bad.omm:2: the row is too short");
    Expect("$T convert gone.omm -", 1, "gone.omm: cannot open it: No such file");
    Expect("mkdir empty && $T check empty", 1, "empty: this is a folder");
    Expect("$T convert a.omm nowhere/b.omm", 1, "nowhere/b.omm: cannot write in its folder");
    Expect("$T convert a.omm - > /dev/full", 1, "cannot write to standard output");
    Expect("$T a.omm", 1, "cannot open a window");
    Expect("truncate -s 3G huge.omm && $T check huge.omm", 1, "larger than the limit");
    assert_string_equal(GetFile("a.omm").Data, RoomLevel());
}

TEST(WrongUsageGivesStatus2) {
    const char *Cases[] = {"--nonsense",
                           "convert a.omm",
                           "convert a.omm b.png",
                           "convert a.omm b.omm --classic",
                           "check",
                           "check a.omm --numbers",
                           "render a.omm b.gif",
                           "frobnicate",
                           "a.omm b.omm",
                           "--headless",
                           "--script",
                           "--size 1x1",
                           "--scale 9"};
    for (u32 Index = 0; Index < ArrayCount(Cases); Index++)
        Expect(Format("$T %s", Cases[Index]), 2, "tabula --help");
    assert_contains(ShellOk("$T --help"), "tabula convert IN OUT");
    assert_contains(ShellOk("$T --version"), "tabula 0.");
}

TEST(CheckFailsOnFindingsButNotOnWarnings) {
    assert_contains(ShellOk(Format("$T check '%s'", InProject("data/levels"))), "level3.omm: ok");
    Expect(Format("$T check '%s'", InProject("tests/fixtures/text-1.omm")), 0,
           "warning: unknown table WEATHER");
    PutFile("a.omm", TextOf(Replace(RoomLevel(), "5 6 7", "5 6 8")));
    Expect("$T convert a.omm a.bin", 0, "dangling");
    Expect("$T check a.bin", 1,
           "a.bin: warning: Philosopher 5: CheckpointIds: dangling reference to entity 8");
}

TEST(MemoryFollowsTheContentNotTheBoundingBox) {
    PutFile("far.omm", Literal(CHUNKS "-16000000 -16000000 1 1\n16000000 16000000 2 2\n"));
    assert_contains(
        ShellOk(
            "ulimit -v 500000 && $T convert far.omm far.bin && $T render far.bin far.bmp && $T convert far.bin -"),
        "-16000000 -16000000 Light Light\n16000000 16000000 Dark Dark\n");
}

TEST(RenderDrawsTheLevel) {
    PutFile("a.omm", Literal(CHUNKS "0 0 1 1\n" ENTITIES "0 0 1 1 Player 1\n"));
    ShellOk("$T render a.omm a.bmp");
    SDL_Surface *Picture = SDL_LoadBMP(InSandbox("a.bmp"));
    assert_true(Picture);
    assert_int_equal(Picture->w, 128);
    assert_int_equal(Picture->h, 128);
    assert_memory_equal((u8 *)Picture->pixels + (ptrdiff_t)72 * Picture->pitch + (ptrdiff_t)64 * 3,
                        "\xB0\xC1\x3F", 3);
    SDL_FreeSurface(Picture);
#ifdef TABULA_HAS_SDL_IMAGE
    assert_contains(ShellOk("$T render a.omm a.png && head -c 4 a.png"), "PNG");
#endif
}

TEST(OnlyCommandsThatNeedSdlLoadIt) {
    PutFile("a.omm", TextOf(RoomLevel()));
    PutFile("broken/libSDL2-2.0.so.0", Literal("no library"));
    ShellOk("export LD_LIBRARY_PATH=\"$PWD/broken\" && $T --help && $T check a.omm && $T solve a.omm && "
            "$T convert a.omm a.bin && $T convert a.bin a.json && $T convert a.bin b.omm && "
            "$T diff a.omm b.omm && $T merge a.omm b.omm a.bin");
    static const char *const Drawing[] = {"render a.omm a.bmp", "a.omm --headless --script /dev/null"};
    for (u32 Index = 0; Index < ArrayCount(Drawing); Index++) {
        outcome Outcome = Shell(Format("LD_LIBRARY_PATH=\"$PWD/broken\" $T %s", Drawing[Index]));
        assert_int_equal(Outcome.Status, 1);
        assert_contains(Outcome.Err, "tabula: cannot load a library: ");
        assert_contains(Outcome.Err, "libSDL2-2.0.so.0");
    }
}

TEST(AScriptCanExpectAnElementAndItsValue) {
    PutFile(
        "s",
        Literal(
            "expect Tools/Play\nexpect \"Debug/Render Grid\" 7\nclick Brush\nexpect Tools/Brush selected\n"
            "expect Tools/Select selected\nexpect Nothing\nexpect"));
    outcome Outcome = Shell("$T --script s --headless");
    assert_int_equal(Outcome.Status, 1);
    assert_contains(Outcome.Out, "ok\nerror: s:2: 'Debug/Render Grid' is '");
    assert_contains(Outcome.Out,
                    "not '7'\nok\nok\nerror: s:5: 'Tools/Select' is '', not 'selected'\n"
                    "error: s:6: there is no element 'Nothing'\nerror: s:7: the element's path is missing");
}

TEST(AScriptAnswersEachLineAndSavesNothing) {
    PutFile("a.omm", TextOf(RoomLevel()));
    PutFile(
        "s",
        Literal(
            "drag-cell 1 1 1 2\r\n\nclick \"Debug/Render Main Chunk Type\"\nclick Nothing\nkey hyper+z\ndrag Level 1\nscreenshot a b.bmp\ndump-ui"));
    outcome Outcome = Shell("$T a.omm --script s --headless");
    assert_int_equal(Outcome.Status, 1);
    assert_contains(
        Outcome.Out,
        "ok\nok\nok\nerror: s:4: there is no element 'Nothing'\nerror: s:5: 'hyper+z' is not a key");
    assert_contains(Outcome.Out, "error: s:6: expected 2 numbers\nok\nBar\tTools\t0 0 1280 40\t\n");
    assert_contains(Outcome.Out, "CheckBox\tDebug/Render Main Chunk Type\t1008 536 256 20\t1\n");
    assert_true(FileExists("a b.bmp"));
    assert_string_equal(GetFile("a.omm").Data, RoomLevel());
    assert_int_equal(CountFiles("state/tabula/recovery") + CountFiles("state/tabula/running"), 0);
    assert_contains(ShellOk("echo dump-ui | $T --script - --headless --scale 2"),
                    "Bar\tTools\t0 0 2560 80\t\n");
    assert_contains(ShellOk("echo dump-ui | $T --script - --headless | grep selected"), "Level/level1.omm\t");
}

TEST(TheFontCanBeChosen) {
    const char *Usual = ShellOk("echo dump-ui | $T --script - --headless");
    PutFile("config/tabula/settings.ini", Literal("font = /nowhere.ttf\n"));
    Expect("$T --script /dev/null --headless", 0, "font: cannot use '/nowhere.ttf'");
    const char *Mono = "/usr/share/fonts/truetype/dejavu/DejaVuSansMono.ttf";
    if (!FileExists(Mono))
        SkipBecause("there is no second font to choose");
    PutFile("config/tabula/settings.ini", TextOf(Format("font = %s\n", Mono)));
    assert_string_not_equal(ShellOk("echo dump-ui | $T --script - --headless"), Usual);
}
