#include "play/controls.h"

#define STICK_PRESS 0.6F // How far the stick must lean to count as a key.
#define STOCK_BITS ((1U << FIRST_ACTION_BIT) - 1)

_Static_assert(TABULA_ACTION_INPUT(0) == 1U << FIRST_ACTION_BIT, "a move's Input is the lower half");

static const struct {
    u32 Key, Input;
} PlayKeys[] = {
    {Key_Up, PlayInput_Up},        {'w', PlayInput_Up},          {Key_PadUp, PlayInput_Up},
    {Key_Down, PlayInput_Down},    {'s', PlayInput_Down},        {Key_PadDown, PlayInput_Down},
    {Key_Left, PlayInput_Left},    {'a', PlayInput_Left},        {Key_PadLeft, PlayInput_Left},
    {Key_Right, PlayInput_Right},  {'d', PlayInput_Right},       {Key_PadRight, PlayInput_Right},
    {Key_Space, PlayInput_Action}, {'.', PlayInput_Action},      {Key_PadA, PlayInput_Action},
    {'x', PlayInput_Second},       {Key_PadB, PlayInput_Second},
};

static input_bits BitsOfKey(const game *Game, u32 Key) {
    input_bits Bits = Game ? (input_bits)ActionsOfKey(Game, Key) << FIRST_ACTION_BIT : 0;
    for (u32 Index = 0; Index < ArrayCount(PlayKeys); Index++)
        Bits |= PlayKeys[Index].Key == Key ? PlayKeys[Index].Input : 0;
    return Bits;
}

b32 IsPlayKey(u32 Key) {
    return BitsOfKey(NULL, Key) != 0;
}

// W, A, S and D go by their position on the keyboard. The other keys go by the character that they type.
static input_bits BitsOfKeyEvent(const game *Game, const input_event *Event) {
    if (IsMovementPlace(Event->Place))
        return BitsOfKey(Game, Event->Place);
    input_bits Own = IsMovementPlace(Event->Key) ? 0 : BitsOfKey(Game, Event->Key);
    return Own ? Own : BitsOfKey(Game, FallbackChord(&(input_event){.Place = Event->Place}, true).Key);
}

u32 StockInputOf(const input_event *Event) {
    return (u32)BitsOfKeyEvent(NULL, Event);
}

u32 DirectionsOfStick(v2 Stick) {
    return (Stick.Y < -STICK_PRESS ? PlayInput_Up : 0U) | (Stick.Y > STICK_PRESS ? PlayInput_Down : 0U) |
           (Stick.X < -STICK_PRESS ? PlayInput_Left : 0U) | (Stick.X > STICK_PRESS ? PlayInput_Right : 0U);
}

// Ctrl and Alt make a shortcut of a key, unless they are keys of the game themselves.
b32 GoesToGame(const game *Game, const input_event *Press) {
    b32 IsShortcut = ((Press->Modifiers & Modifier_Ctrl) && !BitsOfKey(Game, Key_Ctrl)) ||
                     ((Press->Modifiers & Modifier_Alt) && !BitsOfKey(Game, Key_Alt));
    return !IsShortcut && BitsOfKeyEvent(Game, Press);
}

b32 IsNamedInput(const game *Game, const input_event *Event) {
    if (Event->Kind == Event_MouseDown)
        return ActionsOfKey(Game, Key_MouseLeft + (u32)Event->Button) != 0;
    return Event->Kind == Event_KeyDown && GoesToGame(Game, Event) && !GoesToGame(NULL, Event);
}

static input_bits HeldByKeys(const play_controls *Controls) {
    input_bits Held = 0;
    for (u32 Index = 0; Index < Controls->KeyCount; Index++)
        Held |= Controls->Keys[Index].Bits;
    return Held;
}

static input_bits HeldInput(const play_controls *Controls) {
    return HeldByKeys(Controls) | Controls->Leaning;
}

// Makes the key hold these bits, and returns them. With none, it is released.
static input_bits HoldKey(play_controls *Controls, u32 Key, input_bits Bits) {
    for (u32 Index = 0; Index < Controls->KeyCount; Index++)
        if (Controls->Keys[Index].Key == Key)
            Controls->Keys[Index] = Controls->Keys[--Controls->KeyCount];
    if (Bits && Controls->KeyCount < ArrayCount(Controls->Keys))
        Controls->Keys[Controls->KeyCount++] = (held_key){Key, Bits};
    return Bits;
}

// The stick counts as the controller's pad, whose buttons are in the order of the PlayInput_ bits.
static void LeanStick(play_controls *Controls, const game *Game, v2 Stick) {
    Controls->Stick = Stick;
    Controls->Leaning = 0;
    for (u32 Directions = DirectionsOfStick(Stick); Directions; Directions &= Directions - 1)
        Controls->Leaning |= BitsOfKey(Game, Key_PadUp + LowestBitIndex(Directions));
}

// A modifier has no event of its own: every event says which are held.
static void HoldModifiers(play_controls *Controls, const game *Game, u32 Modifiers) {
    for (u32 Changed = Modifiers ^ Controls->Modifiers; Changed; Changed &= Changed - 1) {
        u32 Index = LowestBitIndex(Changed);
        HoldKey(Controls, Key_Ctrl + Index, Modifiers >> Index & 1 ? BitsOfKey(Game, Key_Ctrl + Index) : 0);
    }
    Controls->Modifiers = Modifiers;
}

input_bits FeedControls(play_controls *Controls, const game *Game, const input_event *Event) {
    input_bits Before = HeldInput(Controls), Down = 0;
    u32 Button = Key_MouseLeft + (u32)Event->Button;
    HoldModifiers(Controls, Game, Event->Modifiers);
    switch (Event->Kind) {
    case Event_FocusLost: *Controls = (play_controls){0}; break;
    case Event_Stick: LeanStick(Controls, Game, Event->Stick); break;
    case Event_KeyDown: Down = HoldKey(Controls, Event->Place, BitsOfKeyEvent(Game, Event)); break;
    case Event_KeyUp: HoldKey(Controls, Event->Place, 0); break;
    case Event_MouseDown:
        HoldKey(Controls, Button,
                BitsOfKey(Game, Button) | (input_bits)1 << (FIRST_MOUSE_BIT + Event->Button));
        break;
    case Event_MouseUp: HoldKey(Controls, Button, 0); break;
    case Event_ActionDown:
    case Event_ActionUp: {
        u32 Action = FindAction(Game, Event->Text);
        b32 IsDown = Event->Kind == Event_ActionDown && Action < Game->ActionCount;
        HoldKey(Controls, Key_Alt + 1 + Action, (input_bits)IsDown << (FIRST_ACTION_BIT + Action));
        break;
    }
    default: break;
    }
    input_bits New = HeldInput(Controls) & ~Before;
    Controls->Pressed |= New;
    return New | Down;
}

static r32 StickAxis(input_bits Held, u32 Less, u32 More, r32 Stick) {
    return Held & (Less | More) ? (r32)(((Held & More) != 0) - ((Held & Less) != 0)) : Stick;
}

play_input TakePlayInput(play_controls *Controls, v2 Pointer) {
    // A tap that begins and ends between two ticks still counts for one.
    input_bits Pressed = Controls->Pressed, Held = HeldInput(Controls) | Pressed;
    input_bits Keys = HeldByKeys(Controls) | (Pressed & ~HeldInput(Controls));
    Controls->Pressed = 0;
    return (play_input){.Held = (u32)Held & STOCK_BITS,
                        .Pressed = (u32)Pressed & STOCK_BITS,
                        .Stick = {StickAxis(Keys, PlayInput_Left, PlayInput_Right, Controls->Stick.X),
                                  StickAxis(Keys, PlayInput_Up, PlayInput_Down, Controls->Stick.Y)},
                        .Pointer = Pointer,
                        .Actions = (u32)(Held >> FIRST_ACTION_BIT),
                        .ActionsPressed = (u32)(Pressed >> FIRST_ACTION_BIT),
                        .Mouse = (u32)(Held >> FIRST_MOUSE_BIT),
                        .MousePressed = (u32)(Pressed >> FIRST_MOUSE_BIT)};
}

element_info DescribeAction(const play_controls *Controls, const game *Game, u32 Index) {
    b32 IsHeld = HeldInput(Controls) >> (FIRST_ACTION_BIT + Index) & 1;
    return (element_info){"Action", "Actions", Game->Actions[Index].Name, .Value = IsHeld ? "1" : "0"};
}
