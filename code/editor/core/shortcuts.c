#include "editor/core/shortcuts.h"

#include "editor/core/commands.h"
#include "editor/playtest/solving.h"

// During play, a stray letter must not pick a tool and so end it.
static b32 DoesShortcutApply(const editor *Editor, const char *Type, b32 InPlay, b32 WantsPlayKeys) {
    text Argument;
    const command *Command = FindCommand(Type, &Argument);
    if (!Command)
        return !WantsPlayKeys;
    return IsCommandOffered(Editor, Command) && (Command->InPlay == InPlay_Only) == WantsPlayKeys &&
           !(InPlay && DoStringsMatch(Command->Group, "Tools"));
}

// In play, the commands that are only for play come first.
static const key_binding *FindBinding(const editor *Editor, key_chord Chord, b32 InPlay) {
    for (s32 WantsPlayKeys = InPlay; WantsPlayKeys >= 0; WantsPlayKeys--) {
        for (u32 Index = 0; Index < Editor->Preferences.Bindings.Count; Index++) {
            const key_binding *Binding = &Editor->Preferences.Bindings.Items[Index];
            if (Binding->Chord.Key == Chord.Key && Binding->Chord.Modifiers == Chord.Modifiers &&
                DoesShortcutApply(Editor, Binding->Command, InPlay, WantsPlayKeys))
                return Binding;
        }
    }
    return NULL;
}

static b32 DoKeysMove(u32 Modifiers, b32 InPlay) {
    return InPlay && !(Modifiers & (Modifier_Ctrl | Modifier_Alt));
}

static const key_binding *FindBindingOfPress(const editor *Editor, const input_event *Press, b32 InPlay) {
    const key_binding *Own = FindBinding(Editor, (key_chord){Press->Key, Press->Modifiers}, InPlay);
    return Own ? Own : FindBinding(Editor, StandInChord(Press, DoKeysMove(Press->Modifiers, InPlay)), InPlay);
}

void SendShortcut(editor *Editor, const input_event *Press) {
    text Argument;
    const key_binding *Binding = FindBindingOfPress(Editor, Press, IsPlaying(Editor));
    const command *Command = Binding ? FindCommand(Binding->Command, &Argument) : NULL;
    if (Binding && (!Press->IsRepeat || (Command && Command->Repeats)))
        QueueCommand(&Editor->UI, Binding->Command);
}

b32 OverridesMovement(const editor *Editor, const input_event *Press) {
    if (!IsMovementPlace(Press->Place) || IsPlayKey(Press->Key))
        return false;
    text Argument;
    const key_binding *Binding = FindBinding(Editor, (key_chord){Press->Key, Press->Modifiers}, true);
    const command *Command = Binding ? FindCommand(Binding->Command, &Argument) : NULL;
    return Binding && Binding->IsFromSettings && !(Command && Command->InPlay == InPlay_Never);
}

static const char *NameChord(editor *Editor, key_chord Chord) {
    Editor->Text.Size = 0;
    AppendKeyChord(&Editor->Text, Chord);
    return PushText(&Editor->Scratch, BufferText(&Editor->Text)).Data;
}

// A key that has the shortcut's own name comes before one that stands in for it.
const char *ShortcutOf(editor *Editor, const char *Type) {
    key_chord StandIn = {0};
    for (u32 Index = 0; Index < Editor->Preferences.Bindings.Count; Index++) {
        const key_binding *Binding = &Editor->Preferences.Bindings.Items[Index];
        if (!DoStringsMatch(Binding->Command, Type))
            continue;
        key_chord Chord = Binding->Chord;
        b32 InPlay = IsOnlyForPlay(Type);
        if (IsKeyWithinReach(Chord.Key, DoKeysMove(Chord.Modifiers, InPlay) && !Binding->IsFromSettings))
            return NameChord(Editor, Chord);
        input_event Press = {.Key = KeyAtPlace(Chord.Key), .Place = Chord.Key, .Modifiers = Chord.Modifiers};
        if (!StandIn.Key && Press.Key != Key_Dead && FindBindingOfPress(Editor, &Press, InPlay) == Binding)
            StandIn = (key_chord){Press.Key, Press.Modifiers};
    }
    return StandIn.Key ? NameChord(Editor, StandIn) : NULL;
}

static const char *HintOf(editor *Editor, const char *Type, const char *Does) {
    const char *Shortcut = ShortcutOf(Editor, Type);
    return Shortcut ? PushFormat(&Editor->Scratch, "%s %s · ", Shortcut, Does) : "";
}

const char *PlayHint(editor *Editor) {
    b32 HasTurns = CanSolve(Editor);
    return PushFormat(&Editor->Scratch, "Arrows or %s%s · %s%sClick to inspect · Esc edits",
                      NameMovementKeys().Text, HasTurns ? " move · Space waits" : ", Space and X play",
                      HasTurns ? HintOf(Editor, "Play: Back", "takes back")
                               : HintOf(Editor, "Play: Pause", "pauses"),
                      HintOf(Editor, "Play: Restart", "restarts"));
}
