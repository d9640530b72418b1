// Carries out docs/tutorial.md from its own text: shell blocks, diff blocks, and numbered steps.
#include "support/programs.h"

#include <stdlib.h>

static struct {
    const char *Folder;
    process *Program;
    u32 Commands, Changes, Sentences;
} Tutorial;

static const char *Copy(text Text) {
    return PushText(TestArena(), Text).Data;
}

// The two commands that open a window are driven through a pipe instead.
static void RunCommandOfPage(text Line) {
    const char *There = Format("cd '%s' && PATH=\"${T%%/*}:$PATH\" &&", Tutorial.Folder);
    Tutorial.Commands++;
    if (Tutorial.Program)
        assert_int_equal(Finish(Tutorial.Program), 0);
    Tutorial.Program = NULL;
    if (StartsWith(Line, Literal("cd ")))
        Tutorial.Folder = Copy(TextFrom(Line, 3));
    else if (TextsMatch(Line, Literal("make run")))
        Tutorial.Program = Launch(Format("%s RUN_FLAGS='--headless --script -' exec make run", There));
    else if (StartsWith(Line, Literal("build/ship/")))
        Tutorial.Program = Launch(Format("%s exec %s --headless --script -", There, Copy(Line)));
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

// A sentence's first words say which step it is. Any text after its last quotation is ignored.
static void DoSentence(text *Step) {
    static const char *const Verbs[][2] = {
        {"Press `", "key"}, {"Click `", "click"}, {"Click the cell `", "click-cell"}, {"Type `", "type"}};
    text Sentence = *Step;
    const char *First = TakeQuoted(Step);
    Tutorial.Sentences++;
    for (u32 Index = 0; Index < ArrayCount(Verbs); Index++) {
        if (StartsWith(Sentence, TextOf(Verbs[Index][0]))) {
            Tell(Tutorial.Program, Format("%s %s", Verbs[Index][1], First));
            return;
        }
    }
    if (StartsWith(Sentence, Literal("You see `")))
        AwaitOutput(Tutorial.Program, "frames 1\ndump-ui", First);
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

TEST(EveryStepOfTheTutorialWorks) {
    text Page = GetFile(InProject("docs/tutorial.md"));
    Tutorial.Folder = ".";
    setenv("CFLAGS", "-Wall -Wextra -Werror", 1);
    while (Page.Size) {
        text Line = TakeUntil(&Page, '\n');
        if (TextsMatch(Line, Literal("```diff")))
            ApplyDiff(&Page);
        else if (TextsMatch(Line, Literal("```sh")))
            for (Line = TakeUntil(&Page, '\n'); !StartsWith(Line, Literal("```"));
                 Line = TakeUntil(&Page, '\n'))
                RunCommandOfPage(Line);
        else if (Line.Size && IsDigit(Line.Data[0]))
            DoStep(Line);
        else if (StartsWith(Line, Literal("```")))
            fail_msg("the test cannot follow a block of %s", Copy(Line));
    }
    assert_null(ReadLine(Tutorial.Program));
    assert_int_equal(Finish(Tutorial.Program), 0);
    assert_true(Tutorial.Commands >= 5);
    assert_true(Tutorial.Changes >= 7);
    assert_true(Tutorial.Sentences >= 30);
    const char *Shipped = ShellOk("cd bricks/build && ./tabula convert ship/data/levels/level1.bin -");
    assert_contains(Shipped, "8.0 8.0 1.0 1.0 Bumper ");
    assert_contains(Shipped, "//EXTRA_LIVES ID ExtraLives\n4 2\n");
}
