#include "editor/core/gui.h"
#include "play/controls.h"

// The tools' keys are off during play, so that a stray letter does not pick a tool and end the game.
// A key from the settings may be for a game's command whose name the editor has too, and has no use for now.
static b32 DoesShortcutApply(const gui *Gui, const key_binding *Binding, b32 InPlay, b32 WantsPlayKeys) {
    const command *Command = FindCommand(&Gui->Commands, Binding->Command, NULL);
    if (!Command || (Command->IsUnavailable && Binding->IsFromSettings && !IsReservedCommand(Command)))
        return !WantsPlayKeys;
    return !Command->IsUnavailable && (Command->InPlay == InPlay_Only) == WantsPlayKeys &&
           !(InPlay && DoStringsMatch(Command->Group, "Tools"));
}

// During play, the keys of the commands that are only for play win over the others.
static const key_binding *FindBinding(const gui *Gui, key_chord Chord, b32 InPlay) {
    for (s32 WantsPlayKeys = InPlay; WantsPlayKeys >= 0; WantsPlayKeys--)
        ForEach(const key_binding, Binding, &Gui->Preferences.Bindings)
            if (Binding->Chord.Key == Chord.Key && Binding->Chord.Modifiers == Chord.Modifiers &&
                DoesShortcutApply(Gui, Binding, InPlay, WantsPlayKeys))
                return Binding;
    return NULL;
}

static b32 DoKeysMove(u32 Modifiers, b32 InPlay) {
    return InPlay && !(Modifiers & (Modifier_Ctrl | Modifier_Alt));
}

static const key_binding *FindBindingOfPress(const gui *Gui, const input_event *Press, b32 InPlay) {
    const key_binding *Own = FindBinding(Gui, (key_chord){Press->Key, Press->Modifiers}, InPlay);
    return Own ? Own : FindBinding(Gui, FallbackChord(Press, DoKeysMove(Press->Modifiers, InPlay)), InPlay);
}

void SendShortcut(gui *Gui, const input_event *Press) {
    const key_binding *Binding = FindBindingOfPress(Gui, Press, Gui->Commands.IsPlaying);
    const command *Command = Binding ? FindCommand(&Gui->Commands, Binding->Command, NULL) : NULL;
    if (Binding && (!Press->IsRepeat || (Command && Command->Repeats)))
        QueueCommand(&Gui->UI, Binding->IsFromSettings
                                   ? ScratchFormat(Gui, ASK_GAME_PREFIX "%s", Binding->Command)
                                   : Binding->Command);
}

b32 OverridesMovement(const gui *Gui, const input_event *Press) {
    if (!IsMovementPlace(Press->Place) || IsPlayKey(Press->Key))
        return false;
    const key_binding *Binding = FindBinding(Gui, (key_chord){Press->Key, Press->Modifiers}, true);
    const command *Command = Binding ? FindCommand(&Gui->Commands, Binding->Command, NULL) : NULL;
    return Binding && Binding->IsFromSettings && !(Command && Command->InPlay == InPlay_Never);
}

static const char *NameChord(gui *Gui, key_chord Chord) {
    Gui->Text.Size = 0;
    AppendKeyChord(&Gui->Text, Chord);
    return PushText(&Gui->Scratch, BufferText(&Gui->Text)).Data;
}

static b32 IsTakenByGame(const gui *Gui, key_chord Chord) {
    return Gui->Commands.IsPlaying && DoKeysMove(Chord.Modifiers, true) &&
           ActionsOfKey(Gui->Commands.Game, Chord.Key);
}

// If this keyboard has the shortcut's own key, names that. Otherwise names the key that stands in for it.
const char *ShortcutOf(gui *Gui, const char *Command) {
    key_chord StandIn = {0};
    ForEach(const key_binding, Binding, &Gui->Preferences.Bindings) {
        if (!DoStringsMatch(Binding->Command, Command) || IsTakenByGame(Gui, Binding->Chord))
            continue;
        key_chord Chord = Binding->Chord;
        b32 InPlay = Binding->IsForPlay;
        if (IsKeyOnKeyboard(Chord.Key, DoKeysMove(Chord.Modifiers, InPlay) && !Binding->IsFromSettings))
            return NameChord(Gui, Chord);
        input_event Press = {.Key = KeyAtPlace(Chord.Key), .Place = Chord.Key, .Modifiers = Chord.Modifiers};
        if (!StandIn.Key && Press.Key != Key_Dead && FindBindingOfPress(Gui, &Press, InPlay) == Binding)
            StandIn = (key_chord){Press.Key, Press.Modifiers};
    }
    return StandIn.Key ? NameChord(Gui, StandIn) : NULL;
}
