#include "play/actions.h"

// In the order of their codes, from Key_MouseLeft and from Key_PadA.
static const char *const FurtherKeyNames[] = {"MouseLeft", "MouseMiddle", "MouseRight",
                                              "Ctrl",      "Shift",       "Alt"};
static const char *const ButtonNames[] = {"A",  "B",  "X",  "Y",    "Back", "",      "Start", "LS", "RS",
                                          "LB", "RB", "Up", "Down", "Left", "Right", "LT",    "RT"};
_Static_assert(Key_PadA + ArrayCount(ButtonNames) == Key_MouseLeft, "a name for each button");

// This and the next two return 0 for an unknown name.
static u32 FindCodeByName(const char *const *Names, u32 Count, u32 FirstCode, text Name) {
    for (u32 Index = 0; Index < Count; Index++)
        if (TextsMatchAnyCase(Name, TextOf(Names[Index])))
            return FirstCode + Index;
    return 0;
}

static u32 ParseActionButton(text Name) {
    return FindCodeByName(ButtonNames, ArrayCount(ButtonNames), Key_PadA, Name);
}

static u32 ParseActionKey(text Name) {
    key_chord Chord;
    if (ParseKeyChord(Name, &Chord) && !Chord.Modifiers && Chord.Key < Key_PadA)
        return Chord.Key;
    return FindCodeByName(FurtherKeyNames, ArrayCount(FurtherKeyNames), Key_MouseLeft, Name);
}

u32 ActionsOfKey(const game *Game, u32 Key) {
    b32 IsButton = Key >= Key_PadA && Key < Key_MouseLeft;
    u32 Actions = 0;
    for (u32 Index = 0; Key && Index < Game->ActionCount; Index++) {
        text Rest = TextOf(IsButton ? Game->Actions[Index].Buttons : Game->Actions[Index].Keys);
        for (text Name = TakeWord(&Rest); Name.Size; Name = TakeWord(&Rest))
            if ((IsButton ? ParseActionButton(Name) : ParseActionKey(Name)) == Key)
                Actions |= 1U << Index;
    }
    return Actions;
}

u32 FindAction(const game *Game, text Name) {
    u32 Index = 0;
    while (Index < Game->ActionCount && !TextsMatch(Name, TextOf(Game->Actions[Index].Name)))
        Index++;
    return Index;
}

const char *NameActionKey(arena *Arena, const tabula_action *Action) {
    text Keys = TextOf(Action->Keys), Buttons = TextOf(Action->Buttons);
    text Name = TakeWord(&Keys), Button = TakeWord(&Buttons);
    u32 Key = ParseActionKey(Name);
    if (!Key)
        return PushFormat(Arena, "Pad %.*s", Spread(Button));
    if (Key >= Key_MouseLeft)
        return FurtherKeyNames[Key - Key_MouseLeft];
    buffer Shown = {0};
    AppendKeyChord(
        &Shown, (key_chord){IsMovementPlace(Key) || !IsKeyOnKeyboard(Key, true) ? KeyAtPlace(Key) : Key, 0});
    const char *Copy = PushText(Arena, BufferText(&Shown)).Data;
    FreeBuffer(&Shown);
    return Copy;
}

static void CheckActionKeys(schema *Schema, const char *Where, const tabula_action *Action) {
    text Keys = TextOf(Action->Keys), Buttons = TextOf(Action->Buttons);
    if (!TrimSpace(Keys).Size && !TrimSpace(Buttons).Size)
        AddMistake(Schema, Where, "it needs Keys or Buttons");
    for (text Name = TakeWord(&Keys); Name.Size; Name = TakeWord(&Keys)) {
        u32 Key = ParseActionKey(Name);
        if (!Key)
            AddMistake(Schema, Where,
                       "'%.*s' is no key; put spaces between single keys such as Z, 1, Space, Enter, Escape, "
                       "Tab, Left, F1, Shift or MouseLeft",
                       Quoted(Name));
        else if (Key == Key_F1 + 5 || Key == Key_F1 + 10)
            AddMistake(Schema, Where, "%.*s %s; choose another key", Spread(Name),
                       Key == Key_F1 + 5 ? "stops a playtest" : "makes a shipped game fill the screen");
    }
    for (text Name = TakeWord(&Buttons); Name.Size; Name = TakeWord(&Buttons))
        if (!ParseActionButton(Name))
            AddMistake(Schema, Where,
                       "'%.*s' is no button; use A, B, X, Y, Back, Start, LB, RB, LT, RT, LS, RS, Up, Down, "
                       "Left or Right",
                       Quoted(Name));
}

void CheckActions(schema *Schema) {
    const game *Game = &Schema->Game;
    if (!Game->Actions != !Game->ActionCount) {
        AddMistake(Schema, "the game", "Actions and ActionCount must both be set");
        return;
    }
    if (Game->ActionCount > MAX_ACTIONS)
        AddMistake(Schema, "the game", "it has %u Actions, and there is room for %d", Game->ActionCount,
                   MAX_ACTIONS);
    for (u32 Index = 0; Index < Game->ActionCount; Index++) {
        const tabula_action *Action = &Game->Actions[Index];
        text Name = TextOf(Action->Name);
        problem Where;
        SetProblem(&Where, Name.Size ? "Actions[%u] (%.*s)" : "Actions[%u]%.*s", Index, Quoted(Name));
        if (!Name.Size)
            AddMistake(Schema, Where.Text, "it needs a Name");
        else if (FindAction(Game, Name) < Index)
            AddMistake(Schema, Where.Text, "an earlier action has the same Name");
        CheckActionKeys(Schema, Where.Text, Action);
    }
}
