#include "host/script/script.h"

#include <stdlib.h>

#define DRAG_STEPS 4

static void RunFrameAndWork(app *App) {
    RunAppFrame(App);
    WorkInApp(App);
}

// Runs a frame for this event alone. It cannot fail, and returns true for the verbs to pass on.
static b32 SendEvent(script_line *Line, input_event Event) {
    QueueEvent(&Line->App->Queue, Event);
    RunFrameAndWork(Line->App);
    return true;
}

static b32 MoveMouse(script_line *Line, v2 To) {
    Line->App->Queue.Mouse = To;
    return SendEvent(Line, (input_event){.Kind = Event_MouseMove});
}

static b32 ScriptHover(script_line *Line) {
    return MoveMouse(Line, Line->From);
}

static b32 ScriptPress(script_line *Line) {
    return SendEvent(Line, (input_event){.Kind = Event_MouseDown, .Button = Line->Button, .Clicks = 1});
}

static b32 ScriptRelease(script_line *Line) {
    return SendEvent(Line, (input_event){.Kind = Event_MouseUp, .Button = Line->Button, .Clicks = 1});
}

static b32 ScriptDoubleClick(script_line *Line) {
    ScriptPress(Line);
    ScriptRelease(Line);
    SendEvent(Line, (input_event){.Kind = Event_MouseDown, .Button = Line->Button, .Clicks = 2});
    return SendEvent(Line, (input_event){.Kind = Event_MouseUp, .Button = Line->Button, .Clicks = 2});
}

// A click is a drag that goes nowhere.
static b32 ScriptDrag(script_line *Line) {
    v2 Shift = SubtractV2(Line->To, Line->From);
    ScriptHover(Line);
    ScriptPress(Line);
    for (u32 Step = 1; (Shift.X != 0 || Shift.Y != 0) && Step <= DRAG_STEPS; Step++)
        MoveMouse(Line, AddV2(Line->From, ScaleV2(Shift, (r32)Step / DRAG_STEPS)));
    return ScriptRelease(Line);
}

static b32 ScriptWheel(script_line *Line) {
    return SendEvent(Line, (input_event){.Kind = Event_Wheel, .Wheel = {0, (r32)Line->Numbers[0]}});
}

// Like a real key, one that types a character also sends that character as text.
static void QueueKeyPress(script_line *Line, b32 IsRepeat) {
    event_queue *Queue = &Line->App->Queue;
    u32 Held = Queue->Modifiers, Key = Line->Chord.Key;
    Queue->Modifiers |= Line->Chord.Modifiers;
    QueueEvent(Queue,
               (input_event){.Kind = Event_KeyDown, .Key = Key, .IsRepeat = IsRepeat, .IsScripted = true});
    if (Key >= Key_Space && Key != Key_Delete && IsScalarValue(Key) &&
        !(Queue->Modifiers & ~(u32)Modifier_Shift)) {
        b32 IsCapital = Queue->Modifiers && Key >= 'a' && Key <= 'z';
        AppendCharacter(&Line->Word, IsCapital ? Key - ('a' - 'A') : Key);
        QueueEvent(Queue, (input_event){.Kind = Event_Text, .Text = BufferText(&Line->Word)});
    }
    Queue->Modifiers = Held;
}

static b32 ScriptKeyDown(script_line *Line) {
    QueueKeyPress(Line, Line->App->KeyHeldByScript == Line->Chord.Key);
    Line->App->KeyHeldByScript = Line->Chord.Key;
    RunFrameAndWork(Line->App);
    return true;
}

static b32 ScriptKeyUp(script_line *Line) {
    if (Line->App->KeyHeldByScript == Line->Chord.Key)
        Line->App->KeyHeldByScript = 0;
    return SendEvent(Line, (input_event){.Kind = Event_KeyUp, .Key = Line->Chord.Key});
}

static b32 ScriptKey(script_line *Line) {
    QueueKeyPress(Line, false);
    Line->App->KeyHeldByScript = 0;
    return ScriptKeyUp(Line);
}

static b32 ScriptActionDown(script_line *Line) {
    return SendEvent(Line, (input_event){.Kind = Event_ActionDown, .Text = BufferText(&Line->Word)});
}

static b32 ScriptActionUp(script_line *Line) {
    return SendEvent(Line, (input_event){.Kind = Event_ActionUp, .Text = BufferText(&Line->Word)});
}

static b32 ScriptAction(script_line *Line) {
    QueueEvent(&Line->App->Queue, (input_event){.Kind = Event_ActionDown, .Text = BufferText(&Line->Word)});
    return ScriptActionUp(Line);
}

static b32 ScriptHold(script_line *Line) {
    Line->App->Queue.Modifiers = Line->Chord.Modifiers;
    return SendEvent(Line, (input_event){.Kind = Event_KeyUp});
}

static b32 ScriptType(script_line *Line) {
    return SendEvent(Line, (input_event){.Kind = Event_Text, .Text = BufferText(&Line->Word)});
}

static b32 ScriptStick(script_line *Line) {
    const s32 *Push = Line->Numbers;
    if (abs(Push[0]) > 100 || abs(Push[1]) > 100)
        return Fail(Line->Problem, "a stick goes from -100 to 100");
    return SendEvent(Line,
                     (input_event){.Kind = Event_Stick, .Stick = {(r32)Push[0] / 100, (r32)Push[1] / 100}});
}

static b32 ScriptDrop(script_line *Line) {
    text Path = Platform()->Files.AbsolutePath(Line->Word.Data);
    return SendEvent(Line, (input_event){.Kind = Event_DropFile, .Text = Path});
}

static b32 ScriptFrames(script_line *Line) {
    app *App = Line->App;
    for (s32 Frame = 0; Frame < Line->Numbers[0] && !App->IsOver; Frame++) {
        if (App->Window.Window)
            PumpWindow(&App->Window, &App->Queue, 0);
        PollApp(App);
        RunFrameAndWork(App);
    }
    return Line->Numbers[0] >= 0 || Fail(Line->Problem, "the count is negative");
}

static b32 ScriptPlay(script_line *Line) {
    u32 Count;
    const element_info *Elements = EnterModule(Line->App)->ListElements(&Count);
    for (const element_info *Element = Elements; Element < Elements + Count; Element++) {
        if (!DoStringsMatch(Element->Kind, "Action"))
            continue;
        input_event Event = {.Kind = Event_ActionUp, .Text = TextOf(Element->Label)};
        for (text Names = BufferText(&Line->Word); Names.Size;)
            if (TextsMatch(TakeUntil(&Names, 0), Event.Text))
                Event.Kind = Event_ActionDown;
        QueueEvent(&Line->App->Queue, Event);
    }
    return ScriptFrames(Line);
}

static b32 ScriptScreenshot(script_line *Line) {
    SDL_Surface *Surface = CaptureApp(Line->App, Line->Problem);
    const char *Path = Line->Word.Data;
    OsAllowPipes(&Path, 1);
    b32 Ok = Surface && SaveSurface(Surface, Path, Line->Problem);
    OsAllowPipes(NULL, 0);
    SDL_FreeSurface(Surface);
    return Ok || Fail(Line->Problem, "%s: %s", Path, Line->Problem->Text);
}

// Escapes tabs and line ends, which would break the columns.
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
    const element_info *Elements = EnterModule(Line->App)->ListElements(&Count);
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

// It neither runs a frame nor reveals the element, so it changes nothing about what follows.
static b32 ScriptExpect(script_line *Line) {
    u32 Count;
    const element_info *Elements = EnterModule(Line->App)->ListElements(&Count), *Found = NULL;
    for (const element_info *Element = Elements; Element < Elements + Count; Element++) {
        if (!MatchesPath(Element, BufferText(&Line->Word)))
            continue;
        if (!Line->Rest.Size || TextsMatch(Line->Rest, TextOf(Element->Value)))
            return true;
        Found = Element;
    }
    return Found ? Fail(Line->Problem, "'%s' is '%s', not '%.*s'", Line->Word.Data, Found->Value,
                        Quoted(Line->Rest))
                 : Fail(Line->Problem, "there is no element '%s'", Line->Word.Data);
}

// The first word of a line, the function that reads the rest, and the function that carries it out.
static const struct {
    const char *Name;
    b32 (*TakeArguments)(script_line *Line);
    b32 (*Run)(script_line *Line);
} ScriptVerbs[] = {
    {"click", TakeElement, ScriptDrag},         {"click-cell", TakeOneCell, ScriptDrag},
    {"drag", TakeElementAndShift, ScriptDrag},  {"drag-cell", TakeTwoCells, ScriptDrag},
    {"hover", TakeElement, ScriptHover},        {"hover-cell", TakeOneCell, ScriptHover},
    {"mouse", TakePixel, ScriptHover},          {"press", TakeButton, ScriptPress},
    {"release", TakeButton, ScriptRelease},     {"double-click", TakeButton, ScriptDoubleClick},
    {"wheel", TakeOneNumber, ScriptWheel},      {"key", TakeChord, ScriptKey},
    {"key-down", TakeChord, ScriptKeyDown},     {"key-up", TakeChord, ScriptKeyUp},
    {"action", TakeAction, ScriptAction},       {"action-down", TakeAction, ScriptActionDown},
    {"action-up", TakeAction, ScriptActionUp},  {"play", TakeCountAndActions, ScriptPlay},
    {"hold", TakeModifiers, ScriptHold},        {"type", TakeTypedText, ScriptType},
    {"stick", TakeTwoNumbers, ScriptStick},     {"drop", TakeFileName, ScriptDrop},
    {"frames", TakeOneNumber, ScriptFrames},    {"screenshot", TakeFileName, ScriptScreenshot},
    {"expect", TakePathAndValue, ScriptExpect}, {"dump-ui", TakeNothing, ScriptDumpUI},
};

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
    for (u32 Index = 0; Index < ArrayCount(ScriptVerbs); Index++) {
        if (TextsMatch(Verb, TextOf(ScriptVerbs[Index].Name))) {
            b32 Ok = ScriptVerbs[Index].TakeArguments(&Line) && ScriptVerbs[Index].Run(&Line);
            FreeBuffer(&Line.Word);
            return Ok;
        }
    }
    return Fail(Problem, "unknown command '%.*s'", Quoted(Verb));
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
        // A short wait keeps the window responsive.
        u32 Wait = App->Window.Window ? 10 : IdleMilliseconds();
        IsOpen = OsReadInput(&Input, App->HasWork ? 0 : Wait);
        if (Input.Size == Done + Rest.Size)
            StepApp(App, false);
    }
    FreeBuffer(&Input);
}
