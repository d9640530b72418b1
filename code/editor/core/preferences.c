#include "editor/core/preferences.h"

#include "editor/core/gui.h"
#include "format/encoding.h"
#include "play/controls.h"

#define MIN_SCALE 0.5F
#define MAX_SCALE 4.0F
#define SCALE_STEP 0.25F
#define SMALLEST_WORKSPACE ((v2){640, 400}) // Unscaled. A larger scale must leave this much room.

static const char *SettingsPath(gui *Gui) {
    SetBuffer(&Gui->Text, TextOf(Platform()->Files.KnownFolder(Folder_Config)));
    AppendText(&Gui->Text, Literal(SETTINGS_FILE));
    return BufferString(&Gui->Text);
}

// Removes the bindings of a command, which may be null, and whatever else a chord is bound to.
static void Unbind(preferences *Preferences, const char *Command, key_chord Chord, b32 IsForPlay) {
    u32 Kept = 0;
    ForEach(const key_binding, Binding, &Preferences->Bindings) {
        b32 IsSameChord = Binding->Chord.Key == Chord.Key && Binding->Chord.Modifiers == Chord.Modifiers;
        if (!DoStringsMatch(Binding->Command, Command) && !(IsSameChord && Binding->IsForPlay == IsForPlay))
            Preferences->Bindings.Items[Kept++] = *Binding;
    }
    Preferences->Bindings.Count = Kept;
}

// Replaces the command's keys, and takes them from whichever command had them.
static b32 Bind(gui *Gui, text CommandName, text Keys, b32 IsFromSettings, problem *Problem) {
    preferences *Preferences = &Gui->Preferences;
    const char *Command = PushText(&Preferences->Arena, CommandName).Data;
    const command *Known = FindCommand(&Gui->Commands, Command, NULL);
    b32 IsForPlay = Known && Known->InPlay == InPlay_Only;
    Unbind(Preferences, Command, (key_chord){0}, false);
    while (Keys.Size) {
        text Name = TrimSpace(TakeUntil(&Keys, ','));
        key_chord Chord;
        if (!ParseKeyChord(Name, &Chord))
            return Fail(Problem, "'%.*s' is not a key; write it like ctrl+shift+z", Quoted(Name));
        if (IsForPlay && IsPlayKey(Chord.Key) && !(Chord.Modifiers & (Modifier_Ctrl | Modifier_Alt)))
            return Fail(Problem, "'%.*s' goes to the game during play; choose another key", Quoted(Name));
        Unbind(Preferences, NULL, Chord, IsForPlay);
        PushItem(&Preferences->Bindings, (key_binding){Chord, Command, IsForPlay, IsFromSettings});
    }
    return true;
}

// Corrects the letter case of a command's name. An unknown name stays, as it may be one of the game's.
static text CommandNamed(const commands *Commands, text Name) {
    ForEach(const command, Command, &Commands->List)
        if (TextsMatchAnyCase(Name, TextOf(Command->Name)))
            return TextOf(Command->Name);
    return Name;
}

static b32 ChooseWord(text Value, const char *Words, u32 *Choice, problem *Problem) {
    text Rest = TextOf(Words);
    for (u32 Index = 0; Rest.Size; Index++) {
        if (TextsMatchAnyCase(TrimSpace(TakeUntil(&Rest, ',')), Value)) {
            *Choice = Index;
            return true;
        }
    }
    return Fail(Problem, "'%.*s' is not one of: %s", Quoted(Value), Words);
}

static b32 ApplySetting(gui *Gui, text Name, text Value, problem *Problem) {
    preferences *Preferences = &Gui->Preferences;
    r32 Scale = 0;
    if (!Value.Data)
        return Fail(Problem, "expected name = value");
    if (TextsMatchAnyCase(TextBefore(Name, 4), Literal("key.")))
        return Bind(Gui, CommandNamed(&Gui->Commands, TextFrom(Name, 4)), Value, true, Problem);
    if (TextsMatchAnyCase(Name, Literal("theme")))
        return ChooseWord(Value, "dark, light", &Preferences->Theme, Problem);
    if (TextsMatchAnyCase(Name, Literal("wheel")))
        return ChooseWord(Value, "auto, zoom, pan", &Preferences->Wheel, Problem);
    if (!TextsMatchAnyCase(Name, Literal("scale")))
        return IsHostSetting(Name) || Fail(Problem, "there is no setting '%.*s'", Quoted(Name));
    if (ParseReal(Value, &Scale, NULL) != Number_Ok || Scale < MIN_SCALE || Scale > MAX_SCALE)
        return Fail(Problem, "the scale is a number from %g to %g", MIN_SCALE, MAX_SCALE);
    Preferences->Scale = Scale;
    return true;
}

static void SetDefaultPreferences(gui *Gui) {
    preferences *Preferences = &Gui->Preferences;
    Preferences->Scale = 1;
    Preferences->Theme = Theme_Dark;
    Preferences->Wheel = Wheel_Auto;
    Preferences->Bindings.Count = 0;
    ResetArena(&Preferences->Arena);
    ForEach(const command, Command, &Gui->Commands.List)
        if (Command->Keys)
            Bind(Gui, TextOf(Command->Name), TextOf(Command->Keys), false, &(problem){""});
}

// False if the file is there but cannot be read.
static b32 ReadSettings(gui *Gui, buffer *Settings) {
    buffer Bytes = {0}, Storage = {0};
    diagnostics Diagnostics = {0};
    problem Problem = {"it is not text"};
    text Text = Literal("");
    b32 Ok = Platform()->Files.Stamp(SettingsPath(Gui)).Kind == File_Missing ||
             (ReadWholeFile(SettingsPath(Gui), &Bytes, &Problem) &&
              DecodeText(BufferText(&Bytes), &Storage, &Text, &Diagnostics));
    SetBuffer(Settings, Ok ? Text : Literal(""));
    if (!Ok)
        ShowError(Gui, "%s: %s", SettingsPath(Gui), Problem.Text);
    FreeBuffers(&Bytes, &Storage);
    FreeDiagnostics(&Diagnostics);
    return Ok;
}

b32 ReloadPreferences(gui *Gui) {
    preferences *Preferences = &Gui->Preferences;
    file_stamp Stamp = Platform()->Files.Stamp(SettingsPath(Gui));
    if (Preferences->Scale > 0 && StampsMatch(Stamp, Preferences->Stamp))
        return false;
    Preferences->Stamp = Stamp;
    SetDefaultPreferences(Gui);
    buffer Settings = {0};
    ReadSettings(Gui, &Settings);
    for (setting_reader Reader = {.Rest = BufferText(&Settings)}; NextSetting(&Reader);) {
        problem Problem;
        if (!ApplySetting(Gui, Reader.Name, Reader.Value, &Problem))
            ShowError(Gui, "%s:%u: %s", SettingsPath(Gui), Reader.Line, Problem.Text);
    }
    FreeBuffer(&Settings);
    return true;
}

void ApplyPreferences(gui *Gui, r32 DisplayScale) {
    ui *UI = &Gui->UI;
    r32 Largest = Minimum(UI->Size.X / SMALLEST_WORKSPACE.X, UI->Size.Y / SMALLEST_WORKSPACE.Y);
    UI->Scale = Minimum(DisplayScale * Gui->Preferences.Scale, Maximum(Largest, DisplayScale));
    UI->Theme = Gui->Preferences.Theme == Theme_Light ? LightTheme() : DarkTheme();
}

void StoreSetting(gui *Gui, const char *Name, const char *Value) {
    problem Problem;
    buffer Settings = {0};
    ApplySetting(Gui, TextOf(Name), TextOf(Value), &Problem);
    if (ReadSettings(Gui, &Settings)) {
        ChangeSetting(&Settings, TextOf(Name), TextOf(Value));
        if (!Platform()->Files.MakeFolders(Platform()->Files.KnownFolder(Folder_Config), &Problem) ||
            !Platform()->Files.Save(SettingsPath(Gui), BufferText(&Settings), &Problem))
            ShowError(Gui, "%s: %s", SettingsPath(Gui), Problem.Text);
    }
    FreeBuffer(&Settings);
}

void ResizeInterface(gui *Gui, r32 Steps) {
    buffer Value = {0};
    AppendReal(&Value, Clamp(Gui->Preferences.Scale + Steps * SCALE_STEP, MIN_SCALE, MAX_SCALE));
    StoreSetting(Gui, "scale", BufferString(&Value));
    FreeBuffer(&Value);
}

// Only a trackpad scrolls sideways or by a fraction of a notch. On X11 a trackpad also sends whole notches,
// so there its up and down cannot be told from a wheel's, and panning takes Shift or the setting.
b32 DoesWheelPan(const gui *Gui, v2 Wheel, u32 Modifiers) {
    b32 IsTrackpad = Wheel.X != 0 || Wheel.Y != floorf(Wheel.Y);
    u32 Mode = Gui->Preferences.Wheel;
    return !(Modifiers & Modifier_Ctrl) &&
           ((Modifiers & Modifier_Shift) || Mode == Wheel_Pans || (Mode == Wheel_Auto && IsTrackpad));
}

void FreePreferences(preferences *Preferences) {
    FreeItems(&Preferences->Bindings);
    FreeArena(&Preferences->Arena);
}
