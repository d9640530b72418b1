// Carries out docs/tutorial.md and docs/own-loop.md from their own text: blocks of commands, diffs and code,
// and numbered steps.
#include "support/projects.h"

#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

static struct {
    const char *Folder;
    process *Program; // The editor, or a shipped game.
    process *OwnGame; // The game with its own loop, which runs beside the editor.
    u32 Commands, Changes, Sentences;
} Tutorial;

static const char *Copy(text Text) {
    return PushText(TestArena(), Text).Data;
}

static void OpenProgram(const char *Command) {
    if (Tutorial.Program)
        assert_int_equal(Finish(Tutorial.Program), 0);
    Tutorial.Program = Launch(Command);
}

// A command that opens a window is driven through a pipe instead. The game with its own loop takes no script,
// so SDL's dummy driver saves its frames.
static void RunCommandOfPage(text Line) {
    const char *There = Format("cd '%s' && PATH=\"${T%%/*}:$PATH\" &&", Tutorial.Folder);
    Tutorial.Commands++;
    if (StartsWith(Line, Literal("cd ")))
        Tutorial.Folder = Copy(TextFrom(Line, 3));
    else if (TextsMatch(Line, Literal("make run")) || TextsMatch(Line, Literal("make edit")))
        OpenProgram(Format("%s RUN_FLAGS='--headless --script -' exec %s", There, Copy(Line)));
    else if (StartsWith(Line, Literal("build/ship/")))
        OpenProgram(Format("%s exec %s --headless --script -", There, Copy(Line)));
    else if (StartsWith(Line, Literal("build/")))
        Tutorial.OwnGame =
            Launch(Format("%s SDL_VIDEODRIVER=dummy SDL_VIDEO_DUMMY_SAVE_FRAMES=1 exec %s 2>> ../game-errors",
                          There, Copy(Line)));
    else
        ShellOk(Format("%s %s", There, Copy(Line)));
}

static void ApplyDiff(text *Page) {
    const char *Path =
        Format("%s/%s", Tutorial.Folder, Copy(TextFrom(TakeUntil(Page, '\n'), strlen("--- "))));
    const char *Old = "\n", *New = "\n";
    for (text Line = TakeUntil(Page, '\n'); !StartsWith(Line, Literal("```")); Line = TakeUntil(Page, '\n')) {
        Old = Line.Data[0] == '+' ? Old : Format("%s%.*s\n", Old, Spread(TextFrom(Line, 1)));
        New = Line.Data[0] == '-' ? New : Format("%s%.*s\n", New, Spread(TextFrom(Line, 1)));
    }
    PutFile(Path, TextOf(Replace(GetFile(Path).Data, Old, New)));
    Tutorial.Changes++;
}

static const char *ValueOnScreen(const char *Path) {
    const char *Line = strstr(Tell(Tutorial.Program, "frames 1\ndump-ui"), Format("\t%s\t", Path));
    assert_non_null(Line);
    text Rest = TextOf(strchr(Line + strlen(Path) + 2, '\t') + 1);
    return Copy(TakeUntil(&Rest, '\n'));
}

static void AwaitValue(const char *Path, const char *Value) {
    for (u32 Frame = 0; Frame < 120 && !DoStringsMatch(ValueOnScreen(Path), Value); Frame++)
        continue;
    assert_string_equal(ValueOnScreen(Path), Value);
}

static const char *TakeQuoted(text *Step) {
    TakeUntil(Step, '`');
    return Copy(TakeUntil(Step, '`'));
}

// The line above a block of code ends with "Write `FILE`:" or "Add to `FILE`:".
static void WriteCode(text *Page, const char *Above) {
    const char *Add = strstr(Above, "Add to `"), *Order = Add ? Add : strstr(Above, "Write `");
    assert_non_null(Order);
    text Rest = TextOf(Order);
    const char *Path = Format("%s/%s", Tutorial.Folder, TakeQuoted(&Rest));
    const char *Code = Add ? Format("%s\n", GetFile(Path).Data) : "";
    for (text Line = TakeUntil(Page, '\n'); !StartsWith(Line, Literal("```")); Line = TakeUntil(Page, '\n'))
        Code = Format("%s%.*s\n", Code, Spread(Line));
    PutFile(Path, TextOf(Code));
    Tutorial.Changes++;
}

static u32 ColorOfThing(text Words) {
    static const struct {
        const char *Name;
        u32 Color;
    } Things[] = {{"a coin", 0xF8C840}, {"floor", 0x201C28}, {"rock", 0x706878}, {"water", 0x3068B0}};
    for (u32 Index = 0; Index < ArrayCount(Things); Index++)
        if (StartsWith(Words, TextOf(Things[Index].Name)))
            return Things[Index].Color;
    fail_msg("the test cannot see %s", Copy(Words));
    return 0;
}

// The game is paused between looks, or its frames would fill the disk. The newest may be half written.
static u32 ColorInOwnGame(const char *Cell) {
    const char *Frames = Format("%s/SDL_window*.bmp", Tutorial.Folder);
    assert_int_equal(kill(Tutorial.OwnGame->ID, SIGCONT), 0);
    AwaitShell(Format("set -- %s && [ $# -ge 3 ]", Frames));
    assert_int_equal(kill(Tutorial.OwnGame->ID, SIGSTOP), 0);
    ShellOk(Format("mv $(ls %s | tail -n 2 | head -n 1) frame.bmp && rm %s", Frames, Frames));
    char *AfterX = NULL;
    long X = strtol(Cell, &AfterX, 10) * 32 + 16, Y = strtol(AfterX, NULL, 10) * 32 + 16;
    text Frame = GetFile("frame.bmp");
    u32 Color = 0; // Rows are 640 pixels of three bytes, and the top one is last.
    memcpy(&Color, Frame.Data + Frame.Size - (Y + 1) * 640 * 3 + X * 3, 3);
    return Color;
}

static void AwaitInOwnGame(u32 Color, const char *Cell) {
    for (u32 Try = 0; Try < 20 && ColorInOwnGame(Cell) != Color; Try++)
        continue;
    assert_int_equal(ColorInOwnGame(Cell), Color);
}

// SDL turns the signal into the event that closing the window sends.
static void CloseOwnGame(void) {
    kill(Tutorial.OwnGame->ID, SIGTERM);
    kill(Tutorial.OwnGame->ID, SIGCONT);
    assert_int_equal(Finish(Tutorial.OwnGame), 0);
    ShellOk(Format("rm -f %s/SDL_window*.bmp", Tutorial.Folder));
}

static void AwaitInEditor(u32 Color) {
    for (u32 Try = 0; Try < 600 && !ShowsColor(Tutorial.Program, Color); Try++)
        usleep(100000);
    assert_true(ShowsColor(Tutorial.Program, Color));
}

static b32 DoUnquotedSentence(text Sentence) {
    if (StartsWith(Sentence, Literal("Close the game.")))
        CloseOwnGame();
    else if (StartsWith(Sentence, Literal("The editor shows ")))
        AwaitInEditor(ColorOfThing(TextFrom(Sentence, strlen("The editor shows "))));
    else
        return false;
    return true;
}

// A sentence's first words say which step it is. Any text after its last quotation is ignored.
static void DoSentence(text *Step) {
    static const char *const Verbs[][2] = {{"Press `", "key"},
                                           {"Click `", "click"},
                                           {"Click the cell `", "click-cell"},
                                           {"Type `", "type"},
                                           {"Drag across the cells `", "drag-cell"}};
    text Sentence = *Step;
    Tutorial.Sentences++;
    if (DoUnquotedSentence(Sentence))
        return;
    const char *First = TakeQuoted(Step);
    for (u32 Index = 0; Index < ArrayCount(Verbs); Index++) {
        if (StartsWith(Sentence, TextOf(Verbs[Index][0]))) {
            Tell(Tutorial.Program, Format("%s %s", Verbs[Index][1], First));
            return;
        }
    }
    if (StartsWith(Sentence, Literal("You see `")))
        AwaitOutput(Tutorial.Program, "frames 1\ndump-ui", First);
    else if (StartsWith(Sentence, Literal("The game shows ")))
        AwaitInOwnGame(ColorOfThing(TextFrom(Sentence, strlen("The game shows "))), First);
    else if (StartsWith(Sentence, Literal("The file `")))
        assert_contains(GetFile(Format("%s/%s", Tutorial.Folder, First)).Data, TakeQuoted(Step));
    else if (StartsWith(*Step, Literal(" shows `")))
        AwaitValue(First, TakeQuoted(Step));
    else
        fail_msg("the test cannot follow: %s", Copy(Sentence));
}

static void DoStep(text Step) {
    for (TakeUntil(&Step, '.'); Step.Size; TakeUntil(&Step, '.')) {
        Step = TextFrom(Step, 1);
        DoSentence(&Step);
    }
}

static void FollowPage(const char *Name) {
    text Page = GetFile(InProject(Name)), Above = Literal("");
    memset(&Tutorial, 0, sizeof(Tutorial));
    Tutorial.Folder = ".";
    setenv("CFLAGS", "-Wall -Wextra -Werror", 1);
    while (Page.Size) {
        text Line = TakeUntil(&Page, '\n');
        if (TextsMatch(Line, Literal("```diff")))
            ApplyDiff(&Page);
        else if (TextsMatch(Line, Literal("```c")) || TextsMatch(Line, Literal("```make")))
            WriteCode(&Page, Copy(Above));
        else if (TextsMatch(Line, Literal("```sh")))
            for (Line = TakeUntil(&Page, '\n'); !StartsWith(Line, Literal("```"));
                 Line = TakeUntil(&Page, '\n'))
                RunCommandOfPage(Line);
        else if (Line.Size && IsDigit(Line.Data[0]))
            DoStep(Line);
        else if (StartsWith(Line, Literal("```")))
            fail_msg("the test cannot follow a block of %s", Copy(Line));
        Above = Line.Size ? Line : Above;
    }
}

TEST(EveryStepOfTheTutorialWorks) {
    FollowPage("docs/tutorial.md");
    assert_null(ReadLine(Tutorial.Program));
    assert_int_equal(Finish(Tutorial.Program), 0);
    assert_true(Tutorial.Commands >= 5);
    assert_true(Tutorial.Changes >= 7);
    assert_true(Tutorial.Sentences >= 30);
    const char *Shipped = ShellOk("cd bricks/build && ./tabula convert ship/data/levels/level1.bin -");
    assert_contains(Shipped, "8.0 8.0 1.0 1.0 Bumper ");
    assert_contains(Shipped, "//EXTRA_LIVES ID ExtraLives\n4 2\n");
}

TEST(EveryStepOfYourOwnLoopWorksAndGivesTheExample) {
    setenv("PKG_CONFIG_PATH", InBuild("kit"), 1);
    FollowPage("docs/own-loop.md");
    unsetenv("PKG_CONFIG_PATH");
    CloseOwnGame();
    assert_int_equal(Finish(Tutorial.Program), 0);
    assert_true(Tutorial.Commands >= 9);
    assert_true(Tutorial.Changes >= 7);
    assert_true(Tutorial.Sentences >= 20);
    assert_string_equal(GetFile("game-errors").Data, "");
    const char *Example = InBuild("kit/example");
    ShellOk(Format("diff -r cave/code '%s/code' && diff cave/Makefile '%s/Makefile'", Example, Example));
    assert_lacks(ShellOk(Format("cave/build/tabula check '%s/data/cave.omm' 2>&1", Example)), "warning");
}
