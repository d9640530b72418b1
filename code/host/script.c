#include "host/script.h"

#include "base/number.h"
#include "base/unicode.h"

#define DRAG_STEPS 4
#define MAX_SCRIPT_NUMBER 16000000

typedef struct {
    app *App;
    text Rest; // The arguments that have not been taken.
    buffer Word;
    buffer *Output;
    problem *Problem;
} script_line;

// Double quotes keep spaces in a word. Inside them, \" and \\ stand for those characters.
static b32 TakeArgument(script_line *Line, b32 TakesAll, const char *What) {
    b32 IsQuoted = false;
    Line->Word.Size = 0;
    Line->Rest = SkipSpace(Line->Rest);
    if (!Line->Rest.Size)
        return Fail(Line->Problem, "%s is missing", What);
    for (; Line->Rest.Size && (IsQuoted || TakesAll || !MeasureSpace(Line->Rest));
         Line->Rest = TextFrom(Line->Rest, 1)) {
        b32 IsEscape =
            IsQuoted && (StartsWith(Line->Rest, Literal("\\\"")) || StartsWith(Line->Rest, Literal("\\\\")));
        Line->Rest = TextFrom(Line->Rest, IsEscape ? 1 : 0);
        if (!IsEscape && Line->Rest.Data[0] == '"')
            IsQuoted = !IsQuoted;
        else
            AppendByte(&Line->Word, Line->Rest.Data[0]);
    }
    BufferString(&Line->Word);
    return !IsQuoted || Fail(Line->Problem, "a closing quote is missing");
}

static b32 TakeNumbers(script_line *Line, s32 *Numbers, u32 Count) {
    for (u32 Index = 0; Index < Count; Index++) {
        text Word = TakeWord(&Line->Rest);
        if (!Word.Size)
            return Fail(Line->Problem, "expected %u number%s", Count, Plural(Count));
        if (!ParseIntegerBetween(Word, -MAX_SCRIPT_NUMBER, MAX_SCRIPT_NUMBER, &Numbers[Index]))
            return Fail(Line->Problem, "'%.*s' is not a whole number within ±%d", Quoted(Word),
                        MAX_SCRIPT_NUMBER);
    }
    return !SkipSpace(Line->Rest).Size ||
           Fail(Line->Problem, "unexpected '%.*s'", Quoted(SkipSpace(Line->Rest)));
}

static void RunScriptFrame(app *App) {
    PollApp(App);
    RunAppFrame(App);
    WorkInApp(App);
}

static void SendEvent(app *App, input_event Event) {
    QueueEvent(&App->Queue, Event);
    RunAppFrame(App);
    WorkInApp(App);
}

static void MoveMouse(app *App, v2 To) {
    App->Queue.Mouse = To;
    SendEvent(App, (input_event){.Kind = Event_MouseMove});
}

static void DragMouse(app *App, v2 From, v2 To) {
    MoveMouse(App, From);
    SendEvent(App, (input_event){.Kind = Event_MouseDown, .Clicks = 1});
    for (u32 Step = 1; (From.X != To.X || From.Y != To.Y) && Step <= DRAG_STEPS; Step++)
        MoveMouse(App, AddV2(From, ScaleV2(SubtractV2(To, From), (r32)Step / DRAG_STEPS)));
    SendEvent(App, (input_event){.Kind = Event_MouseUp, .Clicks = 1});
}

static const element_info *ListAppElements(const app *App, u32 *Count) {
    UseHeap(App->Loader.Code.Heap);
    return App->Loader.Code.Module->ListElements(Count);
}

static b32 MatchesPath(const element_info *Element, text Path) {
    text Panel = TextOf(Element->Panel);
    return TextsMatch(Path, TextOf(Element->Label)) ||
           (Panel.Size && StartsWith(Path, Panel) && StartsWith(TextFrom(Path, Panel.Size), Literal("/")) &&
            TextsMatch(TextFrom(Path, Panel.Size + 1), TextOf(Element->Label)));
}

// Of several with one label, it takes the first that can be reached, and a control before plain text.
static b32 TakeElement(script_line *Line, b32 TakesAll, v2 *Handle) {
    if (!TakeArgument(Line, TakesAll, "the element's path"))
        return false;
    u32 Count, BestRank = 0;
    const element_info *Elements = ListAppElements(Line->App, &Count), *Best = NULL;
    for (const element_info *Element = Elements; Element < Elements + Count; Element++) {
        u32 Rank = (Element->IsControl || !Element->Panel[0] ? 4U : 1U) + (Element->Hidden ? 0U : 2U);
        if (Rank > BestRank && MatchesPath(Element, BufferText(&Line->Word))) {
            Best = Element;
            BestRank = Rank;
        }
    }
    if (!Best)
        return Fail(Line->Problem, "there is no element '%s'", Line->Word.Data);
    *Handle = Best->Handle;
    return !Best->Hidden || Fail(Line->Problem, "'%s' is %s", Line->Word.Data, Best->Hidden);
}

static b32 TakeCells(script_line *Line, u32 Count, v2 Centers[2]) {
    s32 Numbers[4] = {0};
    if (!TakeNumbers(Line, Numbers, Count * 2))
        return false;
    cell Cells[2] = {{Numbers[0], Numbers[1]}, {Numbers[Count * 2 - 2], Numbers[Count * 2 - 1]}};
    UseHeap(Line->App->Loader.Code.Heap);
    return Line->App->Loader.Code.Module->RevealCells(Cells, Centers) ||
           Fail(Line->Problem,
                "the board cannot be reached there: a dialog or a menu is open, or there is no room");
}

static b32 ScriptClick(script_line *Line) {
    v2 At = {0};
    b32 Ok = TakeElement(Line, true, &At);
    if (Ok)
        DragMouse(Line->App, At, At);
    return Ok;
}

static b32 ScriptDrag(script_line *Line) {
    v2 At = {0};
    s32 Shift[2] = {0};
    b32 Ok = TakeElement(Line, false, &At) && TakeNumbers(Line, Shift, 2);
    if (Ok)
        DragMouse(Line->App, At, AddV2(At, (v2){(r32)Shift[0], (r32)Shift[1]}));
    return Ok;
}

static b32 DragCells(script_line *Line, u32 Count) {
    v2 Centers[2];
    b32 Ok = TakeCells(Line, Count, Centers);
    if (Ok)
        DragMouse(Line->App, Centers[0], Centers[1]);
    return Ok;
}

static b32 ScriptClickCell(script_line *Line) {
    return DragCells(Line, 1);
}

static b32 ScriptDragCell(script_line *Line) {
    return DragCells(Line, 2);
}

static b32 ScriptHover(script_line *Line) {
    v2 At = {0};
    b32 Ok = TakeElement(Line, true, &At);
    if (Ok)
        MoveMouse(Line->App, At);
    return Ok;
}

static b32 ScriptHoverCell(script_line *Line) {
    v2 Centers[2];
    b32 Ok = TakeCells(Line, 1, Centers);
    if (Ok)
        MoveMouse(Line->App, Centers[0]);
    return Ok;
}

static b32 ScriptMouse(script_line *Line) {
    s32 At[2] = {0};
    b32 Ok = TakeNumbers(Line, At, 2);
    if (Ok)
        MoveMouse(Line->App, (v2){(r32)At[0], (r32)At[1]});
    return Ok;
}

static b32 SendButton(script_line *Line, event_kind Kind) {
    static const char *const Names[] = {"left", "middle", "right"};
    text Name = SkipSpace(Line->Rest);
    for (u32 Button = 0; Button < ArrayCount(Names); Button++) {
        if (!Name.Size || TextsMatch(Name, TextOf(Names[Button]))) {
            SendEvent(Line->App, (input_event){.Kind = Kind, .Button = (mouse_button)Button, .Clicks = 1});
            return true;
        }
    }
    return Fail(Line->Problem, "'%.*s' is not left, middle or right", Quoted(Name));
}

static b32 ScriptPress(script_line *Line) {
    return SendButton(Line, Event_MouseDown);
}

static b32 ScriptRelease(script_line *Line) {
    return SendButton(Line, Event_MouseUp);
}

static b32 ScriptWheel(script_line *Line) {
    s32 Notches = 0;
    b32 Ok = TakeNumbers(Line, &Notches, 1);
    if (Ok)
        SendEvent(Line->App, (input_event){.Kind = Event_Wheel, .Wheel = {0, (r32)Notches}});
    return Ok;
}

static b32 ScriptHold(script_line *Line) {
    text Names = SkipSpace(Line->Rest);
    key_chord Chord = {0};
    AppendFormat(&Line->Word, "%.*s+a", Spread(Names));
    if (!TextsMatch(Names, Literal("none")) && !ParseKeyChord(BufferText(&Line->Word), &Chord))
        return Fail(Line->Problem, "expected none, or modifiers such as ctrl+shift");
    Line->App->Queue.Modifiers = Chord.Modifiers;
    SendEvent(Line->App, (input_event){.Kind = Event_KeyUp});
    return true;
}

// A real key that types a character also sends it as text.
static b32 ScriptKey(script_line *Line) {
    event_queue *Queue = &Line->App->Queue;
    key_chord Chord;
    if (!ParseKeyChord(SkipSpace(Line->Rest), &Chord))
        return Fail(Line->Problem, "'%.*s' is not a key; write it like ctrl+shift+z",
                    Quoted(SkipSpace(Line->Rest)));
    u32 Held = Queue->Modifiers;
    Queue->Modifiers |= Chord.Modifiers;
    QueueEvent(Queue, (input_event){.Kind = Event_KeyDown, .Key = Chord.Key});
    if (Chord.Key >= Key_Space && Chord.Key != Key_Delete && IsScalarValue(Chord.Key) &&
        !(Queue->Modifiers & ~(u32)Modifier_Shift)) {
        b32 IsCapital = Queue->Modifiers && Chord.Key >= 'a' && Chord.Key <= 'z';
        AppendCharacter(&Line->Word, IsCapital ? Chord.Key - ('a' - 'A') : Chord.Key);
        QueueEvent(Queue, (input_event){.Kind = Event_Text, .Text = BufferText(&Line->Word)});
    }
    Queue->Modifiers = Held;
    SendEvent(Line->App, (input_event){.Kind = Event_KeyUp, .Key = Chord.Key});
    return true;
}

static b32 ScriptType(script_line *Line) {
    if (MeasureValidUtf8(Line->Rest) < Line->Rest.Size)
        return Fail(Line->Problem, "the text is not UTF-8");
    SendEvent(Line->App,
              (input_event){.Kind = Event_Text, .Text = TextFrom(Line->Rest, MeasureSpace(Line->Rest))});
    return true;
}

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
        RunScriptFrame(Line->App);
    }
    return true;
}

static b32 ScriptScreenshot(script_line *Line) {
    if (!TakeArgument(Line, true, "the file"))
        return false;
    SDL_Surface *Surface = CaptureApp(Line->App);
    b32 Ok = Surface ? SaveSurface(Surface, Line->Word.Data, Line->Problem)
                     : Fail(Line->Problem, "%s", SDL_GetError());
    SDL_FreeSurface(Surface);
    return Ok || Fail(Line->Problem, "%s: %s", Line->Word.Data, Line->Problem->Text);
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

static const struct {
    const char *Name;
    b32 (*Run)(script_line *Line);
} ScriptVerbs[] = {
    {"click", ScriptClick},
    {"drag", ScriptDrag},
    {"click-cell", ScriptClickCell},
    {"drag-cell", ScriptDragCell},
    {"key", ScriptKey},
    {"type", ScriptType},
    {"frames", ScriptFrames},
    {"screenshot", ScriptScreenshot},
    {"dump-ui", ScriptDumpUI},
    {"hover", ScriptHover},
    {"hover-cell", ScriptHoverCell},
    {"mouse", ScriptMouse},
    {"press", ScriptPress},
    {"release", ScriptRelease},
    {"wheel", ScriptWheel},
    {"hold", ScriptHold},
    {"drop", ScriptDrop},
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
    for (u32 Index = 0; !App->IsOver && Index < ArrayCount(ScriptVerbs); Index++) {
        if (TextsMatch(Verb, TextOf(ScriptVerbs[Index].Name))) {
            b32 Ok = ScriptVerbs[Index].Run(&Line);
            FreeBuffer(&Line.Word);
            return Ok;
        }
    }
    return App->IsOver ? Fail(Problem, "the editor has ended")
                       : Fail(Problem, "unknown command '%.*s'", Quoted(Verb));
}

static void AnswerScriptLine(app *App, text Line, const char *Path, u32 Number) {
    buffer Output = {0};
    problem Problem;
    if (EndsWithAnyCase(Line, Literal("\r")))
        Line.Size--;
    if (RunScriptLine(App, Line, &Output, &Problem)) {
        AppendText(&Output, Literal("ok\n"));
    } else {
        AppendFormat(&Output, "error: %s:%u: %s\n", Path, Number, Problem.Text);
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
    if (!IsOpen && !ReadWholeFile(Path, &Input, &Problem)) {
        fprintf(stderr, "%s: %s\n", Path, Problem.Text);
        App->HasFailed = true;
    }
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
