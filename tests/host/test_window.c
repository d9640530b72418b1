// The real window, on a virtual X server, worked by xdotool.
#include "support/art.h"
#include "support/driver.h"
#include "support/programs.h"

#include <signal.h>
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

static process *Server;

static void StopServer(void) {
    StopProcess(Server);
}

static void StartServer(const char *Size) {
    Server =
        Launch(Format("exec Xvfb -displayfd 1 -screen 0 %sx24 -nolisten tcp -noreset 2>/dev/null", Size));
    AtTestEnd(StopServer);
    const char *Display = ReadLine(Server);
    assert_non_null(Display);
    setenv("DISPLAY", Format(":%ld", strtol(Display, NULL, 10)), 1);
}

// The script only reads the UI. All input comes through X.
static process *OpenWindow(const char *Level, const char *Flags) {
    process *Editor = Launch(Format("LC_ALL=C.UTF-8 exec \"$T\" %s %s --script -", Level, Flags));
    Tell(Editor, "frames 1");
    WindowID = Replace(Xdo(Format("search --sync --name '%s - Tabula'", Level)), "\n", "");
    Xdo(Format("windowfocus --sync %s", WindowID));
    return Editor;
}

TEST(ALevelIsEditedAndSavedInARealWindow) {
    StartServer("1400x900");
    PutFile("a.omm", Literal(CHUNKS "0 0 Light Light\n"));
    process *Editor = OpenWindow("a.omm", "");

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
    assert_non_null(Picture);
    assert_int_equal(Picture->w, 900);
    assert_memory_equal(Picture->pixels, "\x2E\x24\x21", 3);
    SDL_FreeSurface(Picture);
    assert_int_equal(Finish(Editor), 0);

    // Without a script, the editor has a loop of its own.
    Editor = Launch("exec \"$T\" a.omm");
    Xdo(Format("windowfocus --sync %s", Replace(Xdo("search --sync --name 'a.omm - Tabula'"), "\n", "")));
    AwaitShell("xdotool key ctrl+a Delete ctrl+s && ! grep -q Player a.omm");
    Xdo("key ctrl+q");
    assert_int_equal(Finish(Editor), 0);
}

static const char *AwaitScreen(process *Editor, const char *Text) {
    return AwaitOutput(Editor, "frames 1\ndump-ui", Text);
}

// Keys are given as X key codes, which are physical positions: 25 is where a US keyboard has W, 37 Ctrl and
// 108 AltGr.
TEST(EachLayoutMovesZoomsAndTypes) {
    static const struct {
        const char *Name, *Moves, *ZoomOut, *Larger, *SelectAll, *Typed, *Text;
    } Layouts[] = {
        {"fr", "ZQSD", "15", "108+20", "37+24", "24 108+19", "a@"},
        {"de", "WASD", "61", "108+18", "37+38", "29 108+24", "z@"},
        {"es", "WASD", "61", "108+35", "37+38", "47 108+11", "ñ@"},
        {"ru", "WASD", "20", "35", "37+38", "38 25", "фц"},
        {"gr", "WASD", "20", "35", "37+38", "47 38 25", "άς"},
    };
    StartServer("800x600");
    PutFile("a.xsb", Literal("#######\n#     #\n# @ $.#\n#######\n"));
    for (u32 Index = 0; Index < ArrayCount(Layouts); Index++) {
        ShellOk(Format("setxkbmap %s", Layouts[Index].Name));
        process *Editor = OpenWindow("a.xsb", "--size 800x600");
        const char *Zoom = strstr(AwaitScreen(Editor, "%\t"), "%\t") - 3;
        Xdo(Format("key 42 25 38 %s", Layouts[Index].ZoomOut));
        assert_contains(AwaitScreen(Editor, "Move 2 of 2"),
                        Format("Arrows or %s move", Layouts[Index].Moves));
        Xdo("key 22");
        assert_lacks(AwaitScreen(Editor, "Move 1 of 2"), Format("%.5s", Zoom));
        Xdo(Format("key 42 56 %s", Layouts[Index].Larger));
        AwaitScreen(Editor, "\t2\n");

        // The editor is suspended, so that the keys reach it along with the shortcut that opens their field.
        kill(Editor->ID, SIGSTOP);
        Xdo(Format("key 37+41 10 %s 37+54 %s", Layouts[Index].SelectAll, Layouts[Index].Typed));
        kill(Editor->ID, SIGCONT);
        AwaitScreen(Editor, Format("\t%s\n", Layouts[Index].Text));
        assert_string_equal(ShellOk("xclip -o -selection clipboard"), Index ? "1" : "&");
        assert_int_equal(Finish(Editor), 0);
        ShellOk("rm -r state");
    }
}

TEST(AWindowFitsItsScreen) {
    StartServer("1000x700");
    PutFile("a.omm", Literal(CHUNKS));
    process *Editor = OpenWindow("a.omm", "--scale 4");
    assert_contains(Xdo(Format("getwindowgeometry --shell %s", WindowID)),
                    "X=0\nY=0\nWIDTH=1000\nHEIGHT=700\n");
    assert_contains(Tell(Editor, "dump-ui"), "Tools\t0 0 1000 63");
}

// The level has one string of 17 MiB.
TEST(ACopyTooLargeForX11IsPastedHereAndInAnotherEditor) {
    StartServer("800x600");
    PutFile("a.omm", Literal(ENTITIES "0 0 1 1 Guru 1\n\n//SAYS ID Says\n1 \""));
    ShellOk("(head -c 17M /dev/zero | tr '\\0' x; echo '\"') >> a.omm");
    PutFile("b.omm", Literal(CHUNKS));
    PutFile("c.omm", Literal(CHUNKS));
    PutFile("d.omm", Literal(CHUNKS));
    process *First = OpenWindow("a.omm", "--size 800x600"), *Second = OpenWindow("b.omm", "--size 800x600");
    Tell(First, "key ctrl+a\nkey ctrl+c\nclick Level/c.omm\nkey ctrl+v\nkey escape\nkey ctrl+s");
    Tell(Second, "key ctrl+v\nkey escape\nkey ctrl+s");
    assert_true(GetFile("b.omm").Size > 17 << 20);
    assert_true(GetFile("c.omm").Size > 17 << 20);

    ShellOk("echo changed > state/tabula/large-copy.txt");
    assert_contains(Tell(Second, "key ctrl+v\ndump-ui"), "the large copy is no longer there");

    PutFile("other", Literal(CHUNKS "0 0 Dark Dark\n"));
    Launch("exec xclip -quiet -selection clipboard other 2>/dev/null");
    AwaitShell("xclip -o -selection clipboard | grep Dark");
    Tell(First, "click Level/d.omm\nkey ctrl+v\nkey ctrl+s");
    assert_contains(GetFile("d.omm").Data, "Dark Dark");
}

// Counts the pixels in the middle of a screenshot that are not the floor's, and hashes all of them.
static u32 CountSeamPixels(const char *File, u64 *Hash) {
    SDL_Surface *Shot = DecodeImage(GetFile(File), File);
    u32 Count = 0;
    for (int Y = Shot->h / 2 - 70; Y < Shot->h / 2 + 70; Y++) {
        const color *Row = (const color *)Shot->pixels + (ptrdiff_t)Y * Shot->w + Shot->w / 2 - 70;
        *Hash = HashText(*Hash, (text){(const char *)Row, 140 * sizeof(color)});
        for (u32 X = 0; X < 140; X++)
            Count += memcmp(&Row[X], &SEAM_FLOOR, sizeof(color)) != 0 &&
                     memcmp(&Row[X], &SEAM_CORNER, sizeof(color)) != 0;
    }
    SDL_FreeSurface(Shot);
    return Count;
}

// The level is fitted at 8 pixels a cell, where all renderers must agree.
TEST(TilesHaveNoSeamsOnAnyRendererAtAnyZoom) {
    static const char *const Renderers[] = {"software", "opengl"};
    StartServer("800x600");
    PutSeamLevel(26);
    u64 Hashes[2] = {0};
    for (u32 Index = 0; Index < ArrayCount(Renderers); Index++) {
        process *Editor = Launch(Format(
            "XDG_STATE_HOME=\"$PWD/%s\" SDL_RENDER_DRIVER=%s exec \"$T\" seams.omm --size 800x600 --script -",
            Renderers[Index], Renderers[Index]));
        Tell(Editor, "click \"Debug/Render Grid\"\nmouse 400 100");
        for (u32 Zoom = 0; Zoom < 3; Zoom++) {
            Tell(Editor, "screenshot a.bmp\nmouse 400 300\nwheel 5\nmouse 0 0");
            assert_int_equal(CountSeamPixels("a.bmp", Zoom ? &(u64){0} : &Hashes[Index]), 0);
        }
        assert_int_equal(Finish(Editor), 0);
    }
    assert_int_equal(Hashes[0], Hashes[1]);
}
