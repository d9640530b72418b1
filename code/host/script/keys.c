// The script lines that work the keyboard and a game controller.
#include "host/script/line.h"

#include "base/unicode.h"

#include <stdlib.h>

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

static b32 TakeChord(script_line *Line, key_chord *Chord) {
    return ParseKeyChord(SkipSpace(Line->Rest), Chord) ||
           Fail(Line->Problem, "'%.*s' is not a key; write it like ctrl+shift+z",
                Quoted(SkipSpace(Line->Rest)));
}

// A real key that types a character also sends it as text.
static void QueueKeyPress(script_line *Line, key_chord Chord, b32 IsRepeat) {
    event_queue *Queue = &Line->App->Queue;
    u32 Held = Queue->Modifiers;
    Queue->Modifiers |= Chord.Modifiers;
    QueueEvent(Queue, (input_event){.Kind = Event_KeyDown, .Key = Chord.Key, .IsRepeat = IsRepeat});
    if (Chord.Key >= Key_Space && Chord.Key != Key_Delete && IsScalarValue(Chord.Key) &&
        !(Queue->Modifiers & ~(u32)Modifier_Shift)) {
        b32 IsCapital = Queue->Modifiers && Chord.Key >= 'a' && Chord.Key <= 'z';
        AppendCharacter(&Line->Word, IsCapital ? Chord.Key - ('a' - 'A') : Chord.Key);
        QueueEvent(Queue, (input_event){.Kind = Event_Text, .Text = BufferText(&Line->Word)});
    }
    Queue->Modifiers = Held;
}

static b32 SendKey(script_line *Line, b32 Presses, b32 Releases) {
    key_chord Chord;
    if (!TakeChord(Line, &Chord))
        return false;
    u32 *Held = &Line->App->Queue.ScriptsHeldKey;
    if (Presses)
        QueueKeyPress(Line, Chord, !Releases && *Held == Chord.Key);
    if (Presses || *Held == Chord.Key)
        *Held = Releases ? 0 : Chord.Key;
    if (Releases)
        QueueEvent(&Line->App->Queue, (input_event){.Kind = Event_KeyUp, .Key = Chord.Key});
    RunFrameAndWork(Line->App);
    return true;
}

static b32 ScriptKey(script_line *Line) {
    return SendKey(Line, true, true);
}

static b32 ScriptKeyDown(script_line *Line) {
    return SendKey(Line, true, false);
}

static b32 ScriptKeyUp(script_line *Line) {
    return SendKey(Line, false, true);
}

static b32 ScriptStick(script_line *Line) {
    s32 Push[2] = {0};
    if (!TakeNumbers(Line, Push, 2))
        return false;
    if (abs(Push[0]) > 100 || abs(Push[1]) > 100)
        return Fail(Line->Problem, "a stick goes from -100 to 100");
    SendEvent(Line->App,
              (input_event){.Kind = Event_Stick, .Stick = {(r32)Push[0] / 100, (r32)Push[1] / 100}});
    return true;
}

static b32 ScriptType(script_line *Line) {
    if (MeasureValidUtf8(Line->Rest) < Line->Rest.Size)
        return Fail(Line->Problem, "the text is not UTF-8");
    SendEvent(Line->App,
              (input_event){.Kind = Event_Text, .Text = TextFrom(Line->Rest, MeasureSpace(Line->Rest))});
    return true;
}

script_verbs KeyVerbs(void) {
    static const script_verb Verbs[] = {
        {"key", ScriptKey},          {"type", ScriptType},    {"hold", ScriptHold},
        {"key-down", ScriptKeyDown}, {"key-up", ScriptKeyUp}, {"stick", ScriptStick},
    };
    return (script_verbs){Verbs, ArrayCount(Verbs)};
}
