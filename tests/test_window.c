// The real window, on a virtual X server, worked by xdotool.
#include "support/driver.h"
#include "support/programs.h"

#include <stdlib.h>

static const char *WindowID;

static const char *Xdo(const char *Arguments) {
    return ShellOk(Format("LC_ALL=C.UTF-8 xdotool %s", Arguments));
}

static const char *PointAt(process *Editor, const char *Path) {
    const char *Needle = Format("\t%s\t", Path);
    char *At = strstr(AwaitOutput(Editor, "dump-ui", Needle), Needle) + strlen(Needle);
    long X = strtol(At, &At, 10), Y = strtol(At, &At, 10);
    return Format("mousemove --window %s %ld %ld", WindowID, X + 10, Y + 10);
}

TEST(ALevelIsEditedAndSavedInARealWindow) {
    process *Server = Launch("exec Xvfb -displayfd 1 -screen 0 1400x900x24 -nolisten tcp 2>/dev/null");
    const char *Display = ReadLine(Server);
    assert_non_null(Display);
    setenv("DISPLAY", Format(":%ld", strtol(Display, NULL, 10)), 1);
    PutFile("a.omm", Literal(CHUNKS "0 0 Light Light\n"));
    // The script only looks. All input comes through X.
    process *Editor = Launch("LC_ALL=C.UTF-8 exec \"$T\" a.omm --script -");
    Tell(Editor, "frames 1");
    WindowID = Replace(Xdo("search --sync --name 'a.omm - Tabula'"), "\n", "");
    Xdo(Format("windowfocus --sync %s", WindowID));

    Xdo(Format("%s click 1", PointAt(Editor, "Inspector/Title")));
    Xdo("type 'Two Words'");
    Xdo("key Return");
    Xdo(Format("%s mousedown 1 mousemove --window %s 500 300 mousemove --window %s 704 366 mouseup 1",
               PointAt(Editor, "Palette/Player"), WindowID, WindowID));
    AwaitOutput(Editor, "dump-ui", "Inspector/Pos X");
    assert_string_equal(Xdo(Format("getwindowname %s", WindowID)), "a.omm* - Tabula\n");
    Xdo(Format("key ctrl+d ctrl+z %s click 1", PointAt(Editor, "Level/Save Level")));
    AwaitOutput(Editor, "dump-ui", "Saved a.omm");
    const char *Saved = GetFile("a.omm").Data;
    assert_contains(Saved, ENTITIES "1.0 0.0 1.0 1.0 Player ");
    assert_lacks(Saved, "2.0 0.0");
    assert_contains(Saved, "\"Two Words\"");

    Xdo(Format("windowsize %s 900 650", WindowID));
    AwaitOutput(Editor, "dump-ui", "Tools\t0 0 900 40");
    Tell(Editor, "frames 2\nscreenshot w.bmp");
    SDL_Surface *Picture = SDL_LoadBMP(InSandbox("w.bmp"));
    assert_true(Picture && Picture->w == 900);
    assert_memory_equal(Picture->pixels, "\x2E\x24\x21", 3);
    SDL_FreeSurface(Picture);
    assert_int_equal(Finish(Editor), 0);

    // Without a script, the editor has a loop of its own.
    Editor = Launch("exec \"$T\" a.omm");
    Xdo(Format("windowfocus --sync %s", Replace(Xdo("search --sync --name 'a.omm - Tabula'"), "\n", "")));
    AwaitShell("xdotool key ctrl+a Delete ctrl+s && ! grep -q Player a.omm");
    Xdo("key ctrl+q");
    assert_int_equal(Finish(Editor), 0);
    StopProcess(Server);
}
