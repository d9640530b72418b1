#include "editor/core/preferences.h"

#include "base/number.h"
#include "base/settings.h"
#include "base/unicode.h"
#include "editor/core/commands.h"
#include "editor/core/dialog.h"
#include "format/encoding.h"

#define MIN_SCALE 0.5F
#define MAX_SCALE 4.0F
#define SCALE_STEP 0.25F
#define SMALLEST_WORKSPACE ((v2){640, 400}) // Unscaled. The interface grows no further than leaves this.

static const char *SettingsPath(editor *Editor) {
    SetBuffer(&Editor->Text, TextOf(Platform()->Files.KnownFolder(Folder_Config)));
    AppendText(&Editor->Text, Literal(SETTINGS_FILE));
    return BufferString(&Editor->Text);
}

static void Unbind(preferences *Preferences, const char *Command, key_chord Chord, b32 IsForPlay) {
    u32 Kept = 0;
    for (u32 Index = 0; Index < Preferences->Bindings.Count; Index++) {
        key_binding Binding = Preferences->Bindings.Items[Index];
        if (!DoStringsMatch(Binding.Command, Command) &&
            (Binding.Chord.Key != Chord.Key || Binding.Chord.Modifiers != Chord.Modifiers ||
             IsOnlyForPlay(Binding.Command) != IsForPlay))
            Preferences->Bindings.Items[Kept++] = Binding;
    }
    Preferences->Bindings.Count = Kept;
}

// Replaces the command's keys, and takes them from whichever command had them. Play has keys of its own.
static b32 Bind(preferences *Preferences, const char *Command, text Keys, b32 IsFromSettings,
                problem *Problem) {
    Unbind(Preferences, Command, (key_chord){0}, false);
    while (Keys.Size) {
        text Name = TrimSpace(TakeUntil(&Keys, ','));
        key_chord Chord;
        if (!ParseKeyChord(Name, &Chord))
            return Fail(Problem, "'%.*s' is not a key; write it like ctrl+shift+z", Quoted(Name));
        if (IsOnlyForPlay(Command) && IsPlayKey(Chord.Key) &&
            !(Chord.Modifiers & (Modifier_Ctrl | Modifier_Alt)))
            return Fail(Problem, "'%.*s' goes to the game during play; choose another key", Quoted(Name));
        Unbind(Preferences, NULL, Chord, IsOnlyForPlay(Command));
        PushItem(&Preferences->Bindings, (key_binding){Chord, Command, IsFromSettings});
    }
    return true;
}

// A name that the editor does not know may be one of the game's commands.
static const char *CommandNamed(preferences *Preferences, text Name) {
    u32 Count;
    const command *Commands = ListCommands(&Count);
    for (u32 Index = 0; Index < Count; Index++)
        if (TextsMatchAnyCase(Name, TextOf(Commands[Index].Name)))
            return Commands[Index].Name;
    return PushText(&Preferences->Arena, Name).Data;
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

static b32 ApplySetting(preferences *Preferences, text Name, text Value, problem *Problem) {
    r32 Scale = 0;
    if (!Value.Data)
        return Fail(Problem, "expected name = value");
    if (TextsMatchAnyCase(TextBefore(Name, 4), Literal("key.")))
        return Bind(Preferences, CommandNamed(Preferences, TextFrom(Name, 4)), Value, true, Problem);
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

static void SetDefaultPreferences(preferences *Preferences) {
    Preferences->Scale = 1;
    Preferences->Theme = Theme_Dark;
    Preferences->Wheel = Wheel_Auto;
    Preferences->Bindings.Count = 0;
    ResetArena(&Preferences->Arena);
    u32 Count;
    const command *Commands = ListCommands(&Count);
    for (u32 Index = 0; Index < Count; Index++)
        Bind(Preferences, Commands[Index].Name, TextOf(Commands[Index].Keys), false, &(problem){""});
}

// False if the file is there but cannot be read.
static b32 ReadSettings(editor *Editor, buffer *Settings) {
    buffer Bytes = {0}, Storage = {0};
    diagnostics Diagnostics = {0};
    problem Problem = {"it is not text"};
    text Text = Literal("");
    b32 Ok = Platform()->Files.Stamp(SettingsPath(Editor)).Kind == File_Missing ||
             (ReadWholeFile(SettingsPath(Editor), &Bytes, &Problem) &&
              DecodeText(BufferText(&Bytes), &Storage, &Text, &Diagnostics));
    SetBuffer(Settings, Ok ? Text : Literal(""));
    if (!Ok)
        ShowError(Editor, "%s: %s", SettingsPath(Editor), Problem.Text);
    FreeBuffer(&Bytes);
    FreeBuffer(&Storage);
    FreeDiagnostics(&Diagnostics);
    return Ok;
}

b32 ReloadPreferences(editor *Editor) {
    preferences *Preferences = &Editor->Preferences;
    file_stamp Stamp = Platform()->Files.Stamp(SettingsPath(Editor));
    if (Preferences->Scale > 0 && StampsMatch(Stamp, Preferences->Stamp))
        return false;
    Preferences->Stamp = Stamp;
    SetDefaultPreferences(Preferences);
    buffer Settings = {0};
    ReadSettings(Editor, &Settings);
    for (setting_reader Reader = {.Rest = BufferText(&Settings)}; NextSetting(&Reader);) {
        problem Problem;
        if (!ApplySetting(Preferences, Reader.Name, Reader.Value, &Problem))
            ShowError(Editor, "%s:%u: %s", SettingsPath(Editor), Reader.Line, Problem.Text);
    }
    FreeBuffer(&Settings);
    return true;
}

void ApplyPreferences(editor *Editor, r32 DisplayScale) {
    ui *UI = &Editor->UI;
    r32 Largest = Minimum(UI->Size.X / SMALLEST_WORKSPACE.X, UI->Size.Y / SMALLEST_WORKSPACE.Y);
    UI->Scale = Minimum(DisplayScale * Editor->Preferences.Scale, Maximum(Largest, DisplayScale));
    UI->Theme = Editor->Preferences.Theme == Theme_Light ? LightTheme() : DarkTheme();
}

// The setting takes effect even if it cannot be stored.
static void StoreSetting(editor *Editor, text Name, text Value) {
    problem Problem;
    buffer Settings = {0};
    ApplySetting(&Editor->Preferences, Name, Value, &Problem);
    if (ReadSettings(Editor, &Settings)) {
        ChangeSetting(&Settings, Name, Value);
        if (!Platform()->Files.MakeFolders(Platform()->Files.KnownFolder(Folder_Config), &Problem) ||
            !Platform()->Files.Save(SettingsPath(Editor), BufferText(&Settings), &Problem))
            ShowError(Editor, "%s: %s", SettingsPath(Editor), Problem.Text);
    }
    FreeBuffer(&Settings);
}

b32 IsOptionOn(const editor *Editor, text Name) {
    if (TextsMatch(Name, Literal("Snapping")))
        return !Editor->Tools.MovesFreely;
    if (TextsMatch(Name, Literal("References")))
        return !Editor->Tools.HidesReferences;
    if (TextsMatch(Name, Literal("Watching")))
        return Editor->Build.WatchesSource;
    if (TextsMatch(Name, Literal("Solving")))
        return !Editor->Solving.WaitsToBeAsked;
    if (TextsMatch(Name, Literal("Panning")))
        return Editor->Preferences.Wheel == Wheel_Pans;
    return Editor->Preferences.Theme == Theme_Light;
}

void ToggleOption(editor *Editor, text Name) {
    b32 WasOn = IsOptionOn(Editor, Name);
    if (TextsMatch(Name, Literal("Snapping")))
        Editor->Tools.MovesFreely = WasOn;
    else if (TextsMatch(Name, Literal("References")))
        Editor->Tools.HidesReferences = WasOn;
    else if (TextsMatch(Name, Literal("Watching")))
        Editor->Build.WatchesSource = !WasOn;
    else if (TextsMatch(Name, Literal("Solving")))
        Editor->Solving.WaitsToBeAsked = WasOn;
    else if (TextsMatch(Name, Literal("Panning")))
        StoreSetting(Editor, Literal("wheel"), WasOn ? Literal("auto") : Literal("pan"));
    else
        StoreSetting(Editor, Literal("theme"), WasOn ? Literal("dark") : Literal("light"));
}

void ResizeInterface(editor *Editor, text Direction) {
    r32 Scale =
        Editor->Preferences.Scale + (TextsMatch(Direction, Literal("Larger")) ? SCALE_STEP : -SCALE_STEP);
    buffer Value = {0};
    AppendReal(&Value, Clamp(Scale, MIN_SCALE, MAX_SCALE));
    StoreSetting(Editor, Literal("scale"), BufferText(&Value));
    FreeBuffer(&Value);
}

void ResetSettings(editor *Editor) {
    StoreSetting(Editor, Literal("theme"), Literal("dark"));
    StoreSetting(Editor, Literal("scale"), Literal("1.0"));
}
