// The bundled game, changed and rebuilt under a running editor.
#include "support/driver.h"
#include "support/projects.h"

#define PLAYER_COLOR 0x3FC1B0

static process *StartProject(void) {
    CopyProject();
    PutFile("a.omm", TextOf(RoomLevel()));
    return Launch("exec project/build/tabula a.omm --script - --headless");
}

TEST(AChangedLineOfGameCodeIsSeenLive) {
    process *Editor = StartProject();
    const char *Before =
        Tell(Editor, "drag-cell 1 1 1 2\nwheel 1\ndrag Debug -300 -100\nclick Render Bounds\ndump-ui");
    assert_true(ShowsColor(Editor, PLAYER_COLOR));

    EditProjectFile("code/game/art_pieces.c", "0x3FC1B0)", "0x123456) oops");
    const char *Errors = AwaitOutput(Editor, "key f5\nframes 1\ndump-ui", "Build Errors/");
    assert_contains(Errors, "art_pieces.c:");
    assert_contains(Errors, " error: ");

    EditProjectFile("code/game/art_pieces.c", " oops", "");
    Tell(Editor, "key f5");
    AwaitOutput(Editor, "dump-ui", "Game code reloaded");
    assert_true(ShowsColor(Editor, 0x123456));
    assert_false(ShowsColor(Editor, PLAYER_COLOR));
    assert_string_equal(AwaitOutput(Editor, "frames 300\ndump-ui", Before), Before);

    Tell(Editor, "click Game\nclick Rebuild When Source Changes\nframes 1");
    EditProjectFile("code/game/world.h", "M(v2, Pos,", "M(u8, Weight, .Default = \"9\") M(v2, Pos,");
    AwaitOutput(Editor, "dump-ui", "Inspector/Weight");
    Tell(Editor, "key ctrl+s");
    assert_contains(GetFile("a.omm").Data, "1.0 2.0 1.0 1.0 Block 2\n");
}

// Each line is one frame, so that a reload can fall inside every gesture.
static const char LongScript[] =
    "hover Palette/Dark\npress\nrelease\nhover-cell 2 2\npress\nhover-cell 6 2\nrelease\nkey ]\nkey r\nhover-cell -2 0\npress\nhover-cell -1 3\nrelease\n"
    "hover Palette/Guru\npress\nhover-cell 5 2\nrelease\nhover Inspector/Says\npress\nrelease\ntype Hello there\nkey shift+left\ntype !\nkey tab\nkey escape\n"
    "hover Inspector/Pos Y\npress\nmouse 1240 210\nmouse 1260 210\nrelease\nhover Inspector/Type\npress\nrelease\nhover Options/Door\npress\nrelease\n"
    "hover-cell 0 3\npress\nrelease\nkey t\nhover-cell 2 0\npress\nhover-cell 2 1\nrelease\nkey v\nhover-cell 2 2\npress\nhover-cell 3 3\nrelease\nkey left\nkey z\n"
    "key ctrl+c\nhover-cell 7 0\nkey ctrl+v\nkey down\nkey ctrl+z\nkey ctrl+y\nhover Debug\npress\nmouse 700 400\nrelease\nhover Render Routes\npress\nrelease\n"
    "key ctrl+f\ntype block\nkey escape\nkey ctrl+l\nhover Lock Chunks\npress\nrelease\nkey ctrl+p\ntype fit\nkey enter\nhover-cell 0 0\nwheel 2\npress middle\nmouse 600 200\n"
    "release middle\nkey ctrl+n\nhover Keep Unsaved\npress\nrelease\nkey ctrl+o\ntype a.o\nkey enter\nkey ctrl+a\nkey ctrl+d\nkey ctrl+s";

// The toast is the one thing that a reload may change.
static void AppendWithoutToast(buffer *Record, const char *Dump) {
    for (text Rest = TextOf(Dump); Rest.Size;) {
        const char *Line = PushText(TestArena(), TakeUntil(&Rest, '\n')).Data;
        if (!strstr(Line, "\tMessage"))
            AppendFormat(Record, "%s\n", Line);
    }
}

static const char *RunLongScript(b32 Reloads) {
    static buffer Record;
    Record.Size = 0;
    ShellOk("rm -rf state && cp 0.so project/build/game.so");
    PutFile("a.omm", TextOf(RoomLevel()));
    process *Editor = Launch("TABULA_SEED=1 exec project/build/tabula a.omm --script - --headless");
    u32 Count = 0;
    for (text Lines = TextOf(LongScript); Lines.Size; Count++) {
        Tell(Editor, PushText(TestArena(), TakeUntil(&Lines, '\n')).Data);
        if (Reloads)
            TouchBuild(Count % 2 ? "0.so" : "1.so", "project/build/game.so");
        const char *Dump = Tell(Editor, "dump-ui");
        assert_int_equal(strstr(Dump, "Game code reloaded") != NULL, Reloads);
        AppendWithoutToast(&Record, Dump);
    }
    assert_int_equal(Finish(Editor), 0);
    assert_contains(GetFile("a.omm").Data, "\"Hello ther!\"");
    return Format("%s%s", BufferString(&Record), GetFile("a.omm").Data);
}

TEST(AReloadAfterEveryFrameChangesNothing) {
    CopyProject();
    ShellOk(
        "cd project/build && cp game.so ../../0.so && echo 'const char Padding[70000] = {1}; void Pad(void) {}' > pad.c && "
        "${CC:-cc} -shared -fPIC pad.c editor_unit.o game_unit.o -lm -o ../../1.so");
    const char *Plain = RunLongScript(false), *Reloaded = RunLongScript(true);
    size_t Same = 0;
    while (Plain[Same] && Plain[Same] == Reloaded[Same])
        Same++;
    Same -= Minimum(Same, 100);
    assert_string_equal(Format("%.200s", Reloaded + Same), Format("%.200s", Plain + Same));
}
