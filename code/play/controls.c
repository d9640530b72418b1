#include "play/controls.h"

#define STICK_PRESS 0.6F // How far the stick must lean to count as a key.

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

static u32 FindPlayKey(u32 Key) {
    u32 Index = 0;
    while (Index < ArrayCount(PlayKeys) && PlayKeys[Index].Key != Key)
        Index++;
    return Index;
}

b32 IsPlayKey(u32 Key) {
    return FindPlayKey(Key) < ArrayCount(PlayKeys);
}

// W, A, S and D go by their position on the keyboard. The other keys go by the character that they type.
static u32 FindPlayKeyOf(const input_event *Event) {
    if (IsMovementPlace(Event->Place))
        return FindPlayKey(Event->Place);
    b32 HasOwn = IsPlayKey(Event->Key) && !IsMovementPlace(Event->Key);
    return FindPlayKey(HasOwn ? Event->Key : FallbackChord(&(input_event){.Place = Event->Place}, true).Key);
}

b32 GoesToGame(const input_event *Press) {
    return !(Press->Modifiers & (Modifier_Ctrl | Modifier_Alt)) &&
           FindPlayKeyOf(Press) < ArrayCount(PlayKeys);
}

static u32 HeldByKeys(const play_controls *Controls) {
    u32 Held = 0;
    for (u32 Index = 0; Index < ArrayCount(PlayKeys); Index++)
        Held |= Controls->Keys >> Index & 1 ? PlayKeys[Index].Input : 0;
    return Held;
}

static u32 HeldInput(const play_controls *Controls) {
    v2 Stick = Controls->Stick;
    return HeldByKeys(Controls) | (Stick.Y < -STICK_PRESS ? PlayInput_Up : 0U) |
           (Stick.Y > STICK_PRESS ? PlayInput_Down : 0U) | (Stick.X < -STICK_PRESS ? PlayInput_Left : 0U) |
           (Stick.X > STICK_PRESS ? PlayInput_Right : 0U);
}

u32 FeedControls(play_controls *Controls, const input_event *Event) {
    u32 Before = HeldInput(Controls), Index = FindPlayKeyOf(Event), Repeated = 0;
    if (Event->Kind == Event_FocusLost)
        *Controls = (play_controls){0};
    if (Event->Kind == Event_Stick)
        Controls->Stick = Event->Stick;
    if (Event->Kind == Event_KeyUp && Index < ArrayCount(PlayKeys))
        Controls->Keys &= ~(1U << Index);
    if (Event->Kind == Event_KeyDown && Index < ArrayCount(PlayKeys)) {
        Controls->Keys |= 1U << Index;
        Repeated = PlayKeys[Index].Input;
    }
    u32 New = HeldInput(Controls) & ~Before;
    Controls->Pressed |= New;
    return New | Repeated;
}

static r32 StickAxis(u32 Held, u32 Less, u32 More, r32 Stick) {
    return Held & (Less | More) ? (r32)(((Held & More) != 0) - ((Held & Less) != 0)) : Stick;
}

play_input TakePlayInput(play_controls *Controls, v2 Pointer) {
    // A tap that begins and ends between two ticks still counts for one.
    u32 Keys = HeldByKeys(Controls) | (Controls->Pressed & ~HeldInput(Controls));
    play_input Input = {HeldInput(Controls) | Controls->Pressed,
                        Controls->Pressed,
                        {StickAxis(Keys, PlayInput_Left, PlayInput_Right, Controls->Stick.X),
                         StickAxis(Keys, PlayInput_Up, PlayInput_Down, Controls->Stick.Y)},
                        .Pointer = Pointer};
    Controls->Pressed = 0;
    return Input;
}
