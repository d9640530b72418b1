// The script lines that work the mouse.
#include "host/script/line.h"

#include "base/unicode.h"

#define DRAG_STEPS 4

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

script_verbs MouseVerbs(void) {
    static const script_verb Verbs[] = {
        {"click", ScriptClick},        {"drag", ScriptDrag},   {"click-cell", ScriptClickCell},
        {"drag-cell", ScriptDragCell}, {"hover", ScriptHover}, {"hover-cell", ScriptHoverCell},
        {"mouse", ScriptMouse},        {"press", ScriptPress}, {"release", ScriptRelease},
        {"wheel", ScriptWheel},
    };
    return (script_verbs){Verbs, ArrayCount(Verbs)};
}
