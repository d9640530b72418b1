#include "platform/input.h"

typedef struct {
    const char *Name;
    u32 Code;
} key_name;

static const key_name ModifierNames[] = {
    {"ctrl", Modifier_Ctrl}, {"control", Modifier_Ctrl}, {"shift", Modifier_Shift}, {"alt", Modifier_Alt}};

// The first name of a key is the one that is shown.
static const key_name KeyNames[] = {
    {"backspace", Key_Backspace}, {"tab", Key_Tab},    {"enter", Key_Enter}, {"return", Key_Enter},
    {"escape", Key_Escape},       {"esc", Key_Escape}, {"space", Key_Space}, {"delete", Key_Delete},
    {"del", Key_Delete},          {"plus", '+'},       {"minus", '-'},       {"comma", ','}};

// The keys that type no character, in the order of their codes from Key_Left.
static const char *const OtherKeyNames[] = {
    "left",     "right",    "up",        "down",   "home",   "end",    "pageUp", "pageDown",
    "f1",       "f2",       "f3",        "f4",     "f5",     "f6",     "f7",     "f8",
    "f9",       "f10",      "f11",       "f12",    "pad-a",  "pad-b",  "pad-x",  "pad-y",
    "pad-back", "",         "pad-start", "pad-ls", "pad-rs", "pad-lb", "pad-rb", "pad-up",
    "pad-down", "pad-left", "pad-right", "pad-lt", "pad-rt"};
_Static_assert(Key_Left + ArrayCount(OtherKeyNames) == Key_PadRightTrigger + 1, "a name for each key");

static u32 FindKeyName(const key_name *Names, u32 Count, text Name) {
    for (u32 Index = 0; Index < Count; Index++)
        if (TextsMatchAnyCase(Name, TextOf(Names[Index].Name)))
            return Names[Index].Code;
    return 0;
}

static u32 ParseKey(text Name) {
    if (!Name.Size)
        return 0;
    s32 Number = 0;
    if (ToLower(Name.Data[0]) == 'f' && ParseIntegerBetween(TextFrom(Name, 1), 1, 12, &Number))
        return Key_F1 + (u32)Number - 1;
    for (u32 Index = 0; Index < ArrayCount(OtherKeyNames); Index++)
        if (TextsMatchAnyCase(Name, TextOf(OtherKeyNames[Index])))
            return Key_Left + Index;
    text Rest = Name;
    u32 Character = TakeCharacter(&Rest);
    if (Rest.Size || Character == INVALID_CHARACTER)
        return FindKeyName(KeyNames, ArrayCount(KeyNames), Name);
    return Character < 0x80 ? (u32)ToLower((char)Character) : Character;
}

b32 ParseKeyChord(text Text, key_chord *Chord) {
    *Chord = (key_chord){0};
    while (FindByte(Text, '+') + 1 < Text.Size) {
        u32 Modifier =
            FindKeyName(ModifierNames, ArrayCount(ModifierNames), TrimSpace(TakeUntil(&Text, '+')));
        if (!Modifier)
            return false;
        Chord->Modifiers |= Modifier;
    }
    Chord->Key = ParseKey(TrimSpace(Text));
    return Chord->Key != 0;
}

static void AppendCapitalised(buffer *Out, text Name) {
    AppendUpperSnake(Out, TextBefore(Name, 1));
    AppendText(Out, TextFrom(Name, 1));
}

void AppendKeyChord(buffer *Out, key_chord Chord) {
    AppendFormat(Out, "%s%s%s", Chord.Modifiers & Modifier_Ctrl ? "Ctrl+" : "",
                 Chord.Modifiers & Modifier_Shift ? "Shift+" : "",
                 Chord.Modifiers & Modifier_Alt ? "Alt+" : "");
    const key_name *Named = KeyNames;
    while (Named < KeyNames + ArrayCount(KeyNames) && Named->Code != Chord.Key)
        Named++;
    if (Chord.Key >= Key_Left)
        AppendCapitalised(Out, TextOf(OtherKeyNames[Chord.Key - Key_Left]));
    else if (Named < KeyNames + ArrayCount(KeyNames))
        AppendCapitalised(Out, TextOf(Named->Name));
    else
        AppendCharacter(Out, Chord.Key >= 'a' && Chord.Key <= 'z' ? Chord.Key - ('a' - 'A') : Chord.Key);
}
