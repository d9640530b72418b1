// Pipes and devices where a file is expected. Whatever hangs is ended by `timeout`, whose status is 124.
#include "support/driver.h"
#include "support/programs.h"

#define TABULA "timeout 60 \"$T\" "

static void CheckRefuses(const char *Arguments, const char *Message) {
    outcome Outcome = Shell(Format(TABULA "%s 2>&1", Arguments));
    assert_contains(Outcome.Out, Message);
    assert_int_equal(Outcome.Status, 1);
}

// Each command waits a moment for the pipe's other end, so they run side by side.
TEST(ACommandGivesUpOnAPipeWithNothingAtItsOtherEnd) {
    static const char *const Cases[][2] = {
        {"check 0.omm", "0.omm: it is a pipe that no program writes to"},
        {"convert 1.omm -", "no program writes to"},
        {"diff a.omm 2.omm", "no program writes to"},
        {"git-text 3.omm", "no program writes to"},
        {"--headless --script 4.omm", "no program writes to"},
        {"convert a.omm 5.omm", "5.omm: it is a pipe that no program reads from"},
        {"render a.omm 6.bmp", "no program reads from"}};
    PutFile("a.omm", TextOf(RoomLevel()));
    ShellOk("mkfifo 0.omm 1.omm 2.omm 3.omm 4.omm 5.omm 6.bmp");
    process *Running[ArrayCount(Cases)];
    for (u32 Index = 0; Index < ArrayCount(Cases); Index++)
        Running[Index] = Launch(Format("exec " TABULA "%s > %u.said 2>&1", Cases[Index][0], Index));
    for (u32 Index = 0; Index < ArrayCount(Cases); Index++) {
        assert_int_equal(Finish(Running[Index]), 1);
        assert_contains(GetFile(Format("%u.said", Index)).Data, Cases[Index][1]);
    }
    ShellOk("test -p 5.omm");
}

TEST(APipeThatIsOnlyFoundInAFolderIsNeverOpened) {
    PutFile("data/b.omm", TextOf(RoomLevel()));
    // This shell holds the pipe open and says nothing, so reading it would never end.
    process *Holder = Launch("mkfifo data/a.omm && exec 3<> data/a.omm && echo held && exec cat");
    assert_string_equal(ReadLine(Holder), "held\n");
    assert_contains(Shell(TABULA "check data").Out, "data/b.omm: ok\n");
    CheckRefuses("pack data packed", "data/a.omm: it is ");
    CheckRefuses("data/a.omm --headless --script /dev/null", "data/a.omm: it is a pipe, not a file");
    CheckRefuses("\"$PWD/data/a.omm\" --headless --script /dev/null", "it is a pipe, not a file");
    assert_contains(
        ShellOk("printf 'key ctrl+o\\nframes 5\\ndump-ui' | " TABULA "data/b.omm --headless --script -"),
        "b.omm");
}

TEST(ADeviceIsNotReadAsALevel) {
    ShellOk("ln -s /dev/zero endless.omm && ln -s /dev/full full.omm && ln -s /dev/null null.omm");
    CheckRefuses("check endless.omm", "endless.omm: it is a device, not a file");
    PutFile("a.omm", TextOf(RoomLevel()));
    CheckRefuses("convert a.omm full.omm", "full.omm: cannot write it: No space left");
    ShellOk(TABULA "convert a.omm null.omm");
}

TEST(TheEditorSurvivesPipesInPlaceOfItsOwnFiles) {
    PutFile("a.omm", TextOf(RoomLevel()));
    ShellOk(
        "mkdir -p config/tabula state/tabula/running state/tabula/recovery && mkfifo a.bin font.ttf "
        "config/tabula/settings.ini state/tabula/workspace.ini "
        "state/tabula/running/game-0000000000000001.lock state/tabula/recovery/0000000000000001-1.journal");
    PutFile("script", Literal("drag-cell 1 1 1 2\nkey ctrl+s\nclick \"Save Binary\"\nframes 5\n"));
    assert_contains(ShellOk(TABULA "a.omm --headless --script script 2>&1"), "it is a pipe, not a file");
    assert_contains(GetFile("a.omm").Data, "1.0 2.0 1.0 1.0 Block 2\n");
    ShellOk("test -p a.bin && rm config/tabula/settings.ini && echo \"font = $PWD/font.ttf\" > "
            "config/tabula/settings.ini");
    assert_contains(ShellOk(TABULA "a.omm --headless --script /dev/null 2>&1"), "as a font");
}

TEST(APipeThatTheUserNamesWorks) {
    PutFile("a.omm", TextOf(RoomLevel()));
    ShellOk("mkfifo in.omm out.omm");
    // The writer holds its end from the start, and stays silent for longer than Tabula waits for a writer to
    // appear.
    ShellOk("{ sleep 3; cat a.omm; } > in.omm & cat out.omm > b.omm & " TABULA
            "convert in.omm out.omm && wait && cmp a.omm b.omm");
    ShellOk("cat a.omm | { cat a.omm | " TABULA "diff /dev/fd/3 /dev/stdin; } 3<&0");
    ShellOk("true | " TABULA "a.omm --headless --script /dev/stdin");
    assert_contains(ShellOk("echo dump-ui | " TABULA "a.omm --headless --script=/dev/stdin"), "Level/a.omm");
    ShellOk("mkfifo a.bmp && { cat a.bmp > b.bmp & echo screenshot a.bmp | " TABULA
            "a.omm --headless --script - && wait; } && test -s b.bmp");
    assert_contains(
        ShellOk("SHELL=/bin/sh timeout 60 script -qc '\"$T\" check /dev/stdin' /dev/null < a.omm"),
        "/dev/stdin: ok");
}
