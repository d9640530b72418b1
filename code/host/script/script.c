#include "host/script/script.h"

#include "base/unicode.h"
#include "host/os/os.h"
#include "host/script/line.h"

static b32 ScriptDrop(script_line *Line) {
    b32 Ok = TakeArgument(Line, true, "the file");
    if (Ok)
        SendEvent(Line->App, (input_event){.Kind = Event_DropFile,
                                           .Text = Platform()->Files.AbsolutePath(Line->Word.Data)});
    return Ok;
}

static b32 ScriptFrames(script_line *Line) {
    s32 Count = 0;
    if (!TakeNumbers(Line, &Count, 1) || (Count < 0 && !Fail(Line->Problem, "the count is negative")))
        return false;
    for (; Count && !Line->App->IsOver; Count--) {
        if (Line->App->Window.Window)
            PumpWindow(&Line->App->Window, &Line->App->Queue, 0);
        PollApp(Line->App);
        RunFrameAndWork(Line->App);
    }
    return true;
}

static b32 ScriptScreenshot(script_line *Line) {
    if (!TakeArgument(Line, true, "the file"))
        return false;
    SDL_Surface *Surface = CaptureApp(Line->App, Line->Problem);
    const char *Path = Line->Word.Data;
    OsAllowPipes(&Path, 1);
    b32 Ok = Surface && SaveSurface(Surface, Path, Line->Problem);
    OsAllowPipes(NULL, 0);
    SDL_FreeSurface(Surface);
    return Ok || Fail(Line->Problem, "%s: %s", Path, Line->Problem->Text);
}

// Tabs and line ends would break the columns.
static void AppendColumn(buffer *Out, const char *Text, char After) {
    for (; *Text; Text++) {
        if (*Text == '\t' || *Text == '\n' || *Text == '\r')
            AppendText(Out, *Text == '\t' ? Literal("\\t") : Literal("\\n"));
        else
            AppendByte(Out, *Text);
    }
    AppendByte(Out, After);
}

static b32 ScriptDumpUI(script_line *Line) {
    u32 Count;
    if (!TakeNumbers(Line, NULL, 0))
        return false;
    const element_info *Elements = ListAppElements(Line->App, &Count);
    for (const element_info *Element = Elements; Element < Elements + Count; Element++) {
        if (Element->IsFolded)
            continue;
        AppendColumn(Line->Output, Element->Kind, '\t');
        if (Element->Panel[0])
            AppendColumn(Line->Output, Element->Panel, '/');
        AppendColumn(Line->Output, Element->Label, '\t');
        AppendFormat(Line->Output, "%d %d %d %d\t", (s32)Element->Rect.X, (s32)Element->Rect.Y,
                     (s32)Element->Rect.W, (s32)Element->Rect.H);
        AppendColumn(Line->Output, Element->Value, '\n');
    }
    return true;
}

static script_verbs OtherVerbs(void) {
    static const script_verb Verbs[] = {
        {"frames", ScriptFrames},
        {"screenshot", ScriptScreenshot},
        {"dump-ui", ScriptDumpUI},
        {"drop", ScriptDrop},
    };
    return (script_verbs){Verbs, ArrayCount(Verbs)};
}

static const script_verb *FindScriptVerb(text Name) {
    const script_verbs Groups[] = {MouseVerbs(), KeyVerbs(), OtherVerbs()};
    for (const script_verbs *Group = Groups; Group < Groups + ArrayCount(Groups); Group++)
        for (u32 Index = 0; Index < Group->Count; Index++)
            if (TextsMatch(Name, TextOf(Group->Items[Index].Name)))
                return &Group->Items[Index];
    return NULL;
}

b32 RunScriptLine(app *App, text Text, buffer *Output, problem *Problem) {
    script_line Line = {.App = App, .Rest = Text, .Output = Output, .Problem = Problem};
    text Verb = TakeWord(&Line.Rest);
    if (!Verb.Size || Verb.Data[0] == '#')
        return true;
    if (!TextsMatch(Verb, Literal("type")))
        Line.Rest = TrimSpace(Line.Rest);
    if (PollApp(App))
        RunAppFrame(App);
    if (App->IsOver)
        return Fail(Problem, "the editor has ended");
    const script_verb *Found = FindScriptVerb(Verb);
    b32 Ok = Found ? Found->Run(&Line) : Fail(Problem, "unknown command '%.*s'", Quoted(Verb));
    FreeBuffer(&Line.Word);
    return Ok;
}

static void AnswerScriptLine(app *App, text Line, const char *Path, u32 Number) {
    buffer Output = {0};
    problem Problem;
    if (EndsWithAnyCase(Line, Literal("\r")))
        Line.Size--;
    if (RunScriptLine(App, Line, &Output, &Problem)) {
        AppendText(&Output, Literal("ok\n"));
    } else {
        AppendLine(&Output, "error: %s:%u: %s", Path, Number, Problem.Text);
        App->HasFailed = true;
    }
    Platform()->Print(BufferText(&Output));
    fflush(stdout);
    FreeBuffer(&Output);
}

void RunScript(app *App, const char *Path) {
    buffer Input = {0};
    problem Problem;
    b32 IsOpen = DoStringsMatch(Path, "-");
    const char *Name = IsOpen ? "stdin" : Path;
    OsAllowPipes(&Path, 1);
    if (!IsOpen && !ReadWholeFile(Path, &Input, &Problem)) {
        PrintErrorLine("%s: %s", Path, Problem.Text);
        App->HasFailed = true;
    }
    OsAllowPipes(NULL, 0);
    size_t Done = 0;
    for (u32 Number = 1; !App->IsOver && (IsOpen || Done < Input.Size);) {
        text Rest = TextFrom(BufferText(&Input), Done);
        size_t End = FindByte(Rest, '\n');
        if (End < Rest.Size || !IsOpen) {
            AnswerScriptLine(App, TextBefore(Rest, End), Name, Number++);
            Done += End + 1;
            continue;
        }
        // With a window, the wait is short enough for it to stay smooth.
        u32 Wait = App->Window.Window ? 10 : IdleMilliseconds();
        IsOpen = OsReadInput(&Input, App->HasWork ? 0 : Wait);
        if (Input.Size == Done + Rest.Size)
            StepApp(App, false);
    }
    FreeBuffer(&Input);
}
