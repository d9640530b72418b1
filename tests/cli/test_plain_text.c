// Names stay text: no Makefile, shell or terminal acts on what is in them.
#include "support/driver.h"
#include "support/projects.h"

#include <stdlib.h>

// Each piece of this name would create the file `ran`, or change the name, if anything expanded it.
#define ODD "-a `touch ran` $(shell touch ran) $(touch ran) $HOME $$ \"q\" 'q' \\n \\ # % ; * é"

static void CheckNothingRan(void) {
    assert_string_equal(ShellOk("find . -name ran"), "");
    assert_false(FileExists(InProject("ran")));
}

// Command gets the level's name as $NAME.
static void CheckOpens(const char *Command, const char *Name) {
    setenv("NAME", Name, 1);
    PutFile(Format("project/%s", Name), Literal(ENTITIES "7 7 1 1 1 4321\n"));
    PutFile("script", Literal("click-cell 7 7\ndump-ui\n"));
    assert_contains(
        ShellOk(Format("cd project && export RUN_FLAGS='--headless --script ../script' && %s", Command)),
        "\t4321\n");
    CheckNothingRan();
    unsetenv("NAME");
}

static void CheckMakeRunOpensAnyName(void) {
    CheckOpens("make -s run LEVEL=\"$NAME\"", ODD ".omm");
    CheckOpens("LEVEL=\"$NAME\" make -s run", ODD "\n.omm");
    CheckOpens("make -s run LEVEL=\"$PWD/$NAME\"", ODD ".omm");
    CheckOpens("make -s run LEVEL=\"$NAME\"", "git-setup");
}

TEST(MakeRunOpensAnyName) {
    CopyProject();
    CheckMakeRunOpensAnyName();
}

TEST(AGamesMakeRunOpensAnyName) {
    ShellOk("$T new project && make -s -C project CFLAGS=");
    CheckMakeRunOpensAnyName();
    CheckOpens("./build.sh run \"$NAME\"", ODD ".omm");
}

TEST(APrefixAKitAndAGameMayHaveAnyName) {
    setenv("ODD", ODD, 1);
    const char *Make = Format("make -s -C '%s'", InProject("."));
    ShellOk(Format("%s install DESTDIR=\"$PWD/$ODD\" PREFIX=\"/$ODD\"", Make));
    ShellOk("\"./$ODD/$ODD/bin/tabula\" new -- \"$ODD 2\" && cd \"./$ODD 2\" && make -s upgrade");
    ShellOk("cd \"./$ODD 2\" && cp -RL build/kit \"./$ODD\" && make -s upgrade KIT=\"$ODD\" && "
            "test \"$(cat .tabula-kit)\" = \"$PWD/$ODD\"");
    ShellOk("cd \"./$ODD 2\" && make -s ship CFLAGS= NAME=\"$ODD\" && test -x \"build/ship/$ODD\"");
    ShellOk(Format("%s uninstall DESTDIR=\"$PWD/$ODD\" PREFIX=\"/$ODD\"", Make));
    assert_string_equal(ShellOk("find \"./$ODD\" ! -type d"), "");
    CheckNothingRan();
}

TEST(APrefixMayStartAtHomeInAnyShell) {
    ShellOk(Format("HOME=\"$PWD/me\" make -s -C '%s' install 'PREFIX=~/.local'", InProject(".")));
    assert_true(FileExists("me/.local/bin/tabula"));
}

// These bytes set a terminal's title, and clear its screen with a one-character escape. 0x9B alone is not
// UTF-8.
#define NASTY "\033]0;x\a\r\b\177\302\2332J\2332J"
#define NASTY_ESCAPED "\\x1b]0;x\\x07\\x0d\\x08\\x7f\\xc2\\x9b2J\\x9b2J"

static void CheckHasNoControls(const char *Output) {
    assert_null(strpbrk(Output, "\033\a\r\b\177\233"));
}

// A terminal turns each line end into CR LF, which is undone here.
static const char *OnATerminal(const char *Command) {
    setenv("COMMAND", Command, 1);
    return Shell("SHELL=/bin/sh script -qc \"$COMMAND\" /dev/null < /dev/null | sed 's/\\r$//'").Out;
}

TEST(NoMessageHasTheControlCharactersOfAName) {
    static const char *const Commands[] = {"check \"$N.omm\"",
                                           "check .",
                                           "check \"$N.bad\"",
                                           "check \"$N.gone\"",
                                           "convert \"$N.omm\" \"$N.what\"",
                                           "convert \"$N.omm\" \"$N.gone/a.omm\"",
                                           "render \"$N.bad\" a.bmp",
                                           "diff \"$N.omm\" \"$N.bad\"",
                                           "merge \"$N.omm\" ours theirs --name \"$N\"",
                                           "resolve ours --ours \"--$N\"",
                                           "resolve \"$N.omm\"",
                                           "resolve \"$N.omm\" --ours",
                                           "solve \"$N.omm\" --seconds \"$N\"",
                                           "git-text \"$N.gone\"",
                                           "pack data \"$N.packed\"",
                                           "new \"$N.game\"",
                                           "\"$N\"",
                                           "--headless --script \"$N.gone\"",
                                           "--headless --script \"$N.bad\"",
                                           "--headless --script /dev/null \"$N.bad\""};
    setenv("N", "é" NASTY "\nforged", 1);
    PutFile("é" NASTY "\nforged.omm", TextOf(RoomLevel()));
    PutFile("é" NASTY "\nforged.bad", Literal("nonsense\n"));
    PutFile("data/a.omm", TextOf(RoomLevel()));
    PutFile("ours", TextOf(Replace(RoomLevel(), "1.0 1.0 1.0 1.0 Block", "2.0 1.0 1.0 1.0 Block")));
    PutFile("theirs", TextOf(Replace(RoomLevel(), "1.0 1.0 1.0 1.0 Block", "1.0 2.0 1.0 1.0 Block")));
    for (u32 Index = 0; Index < ArrayCount(Commands); Index++) {
        const char *Output = Shell(Format("$T %s 2>&1", Commands[Index])).Out;
        assert_contains(Output, "é" NASTY_ESCAPED "\\x0aforged");
        CheckHasNoControls(Output);
    }
    unsetenv("N");
}

TEST(NoMessageHasTheControlCharactersOfALevel) {
    PutFile("a.omm", TextOf(RoomLevel()));
    PutFile("b.omm", TextOf(Format("%s\n//NAME ID Name\n2 \"\\u001b\\u009b2J\"\n", RoomLevel())));
    PutFile("c.omm", Literal(CHUNKS "0 0 \033[2J\177\302\233 Light\n"));
    PutFile("script", Literal("click-cell 1 1\ndump-ui\n" NASTY "\n"));
    const char *Commands[] = {"diff a.omm b.omm", "check c.omm", "b.omm --headless --script script"};
    for (u32 Index = 0; Index < ArrayCount(Commands); Index++) {
        const char *Output = Shell(Format("$T %s 2>&1", Commands[Index])).Out;
        assert_contains(Output, "2J");
        CheckHasNoControls(Output);
    }
}

TEST(DataIsEscapedOnlyForATerminal) {
    PutFile("notes.txt", Literal("a\tb\n" NASTY "\n"));
    ShellOk("$T git-text notes.txt | cmp - notes.txt");
    assert_string_equal(OnATerminal("$T git-text notes.txt"), "a\tb\n" NASTY_ESCAPED "\n");

    PutFile("a.omm", TextOf(Format("%s\n//NAME ID Name\n2 \"\\u009b2J\"\n", RoomLevel())));
    ShellOk("$T convert a.omm b.omm && $T convert a.omm - | cmp - b.omm");
    const char *Shown = OnATerminal("$T convert a.omm -");
    assert_contains(Shown, "9b2J\"\n");
    CheckHasNoControls(Shown);
}
