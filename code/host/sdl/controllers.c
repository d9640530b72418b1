#include "host/sdl/devices.h"

#include <math.h>

#define STICK_DEAD_ZONE 0.25F
#define TRIGGER_PRESSED 20000
#define TRIGGER_RELEASED 12000 // Lower, so that a trigger resting between the two does not chatter.

#define BUTTON_COUNT (SDL_CONTROLLER_BUTTON_DPAD_RIGHT + 1)
#define REPORTED_BUTTONS (((1U << BUTTON_COUNT) - 1) & ~(1U << SDL_CONTROLLER_BUTTON_GUIDE))
_Static_assert(Key_PadA + BUTTON_COUNT == Key_PadLeftTrigger, "a key for each of SDL's buttons");

typedef struct {
    u32 Held; // A bit for each key, from Key_PadA.
    v2 Stick;
} pad_state;

static struct {
    b32 HasTried, IsStarted, AreWanted;
    array_of(SDL_GameController *) Open;
    pad_state Sent;
} Pads;

// Turns off SDL's own updates, which wake a thousand times a second while a controller is plugged in.
static b32 StartControllers(void) {
    if (!Pads.HasTried) {
        SDL_SetHint(SDL_HINT_AUTO_UPDATE_JOYSTICKS, "0");
        Pads.IsStarted = SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER) == 0;
    }
    Pads.HasTried = true;
    return Pads.IsStarted;
}

static void UpdateOpenControllers(void) {
    u32 Kept = 0;
    ForEach(SDL_GameController *, Pad, &Pads.Open) {
        if (SDL_GameControllerGetAttached(*Pad))
            Pads.Open.Items[Kept++] = *Pad;
        else
            SDL_GameControllerClose(*Pad);
    }
    Pads.Open.Count = Kept;
    for (int Device = 0; Device < SDL_NumJoysticks(); Device++) {
        b32 IsOpen = SDL_GameControllerFromInstanceID(SDL_JoystickGetDeviceInstanceID(Device)) != NULL;
        SDL_GameController *Pad =
            !IsOpen && SDL_IsGameController(Device) ? SDL_GameControllerOpen(Device) : NULL;
        if (Pad)
            PushItem(&Pads.Open, Pad);
    }
}

// A tap can begin and end between two polls, and then only SDL's events show it.
static u32 TakeTaps(void) {
    u32 Tapped = 0;
    SDL_Event Event;
    while (SDL_PeepEvents(&Event, 1, SDL_GETEVENT, SDL_JOYAXISMOTION, SDL_FINGERDOWN - 1) > 0)
        if (Event.type == SDL_CONTROLLERBUTTONDOWN && Event.cbutton.button < BUTTON_COUNT)
            Tapped |= 1U << Event.cbutton.button;
    return Tapped & REPORTED_BUTTONS;
}

// The result grows from 0 at the edge of the dead zone, and stays within the unit circle.
static v2 ReadStick(SDL_GameController *Controller) {
    v2 Raw = {(r32)SDL_GameControllerGetAxis(Controller, SDL_CONTROLLER_AXIS_LEFTX) / SDL_JOYSTICK_AXIS_MAX,
              (r32)SDL_GameControllerGetAxis(Controller, SDL_CONTROLLER_AXIS_LEFTY) / SDL_JOYSTICK_AXIS_MAX};
    r32 Length = LengthV2(Raw);
    if (Length <= STICK_DEAD_ZONE)
        return (v2){0, 0};
    r32 Push = (Minimum(Length, 1) - STICK_DEAD_ZONE) / (1 - STICK_DEAD_ZONE);
    return (v2){Raw.X / Length * Push, Raw.Y / Length * Push};
}

static void AddPadState(pad_state *State, SDL_GameController *Controller) {
    static const SDL_GameControllerAxis Triggers[] = {SDL_CONTROLLER_AXIS_TRIGGERLEFT,
                                                      SDL_CONTROLLER_AXIS_TRIGGERRIGHT};
    for (SDL_GameControllerButton Button = 0; Button < BUTTON_COUNT; Button++)
        if (SDL_GameControllerGetButton(Controller, Button))
            State->Held |= 1U << Button & REPORTED_BUTTONS;
    for (u32 Index = 0; Index < ArrayCount(Triggers); Index++) {
        u32 Bit = 1U << (BUTTON_COUNT + Index);
        if (SDL_GameControllerGetAxis(Controller, Triggers[Index]) >
            (Pads.Sent.Held & Bit ? TRIGGER_RELEASED : TRIGGER_PRESSED))
            State->Held |= Bit;
    }
    v2 Stick = ReadStick(Controller);
    if (LengthV2(Stick) > LengthV2(State->Stick))
        State->Stick = Stick;
}

static pad_state ReadControllers(void) {
    SDL_GameControllerUpdate();
    UpdateOpenControllers();
    u32 Tapped = TakeTaps();
    // Taps from before the controllers were wanted are dropped.
    pad_state State = {.Held = Pads.AreWanted ? Tapped : 0};
    for (u32 Index = 0; Index < Pads.Open.Count; Index++)
        AddPadState(&State, Pads.Open.Items[Index]);
    return State;
}

b32 PollControllers(event_queue *Queue, b32 AreWanted) {
    pad_state State = AreWanted && StartControllers() ? ReadControllers() : (pad_state){.Held = 0};
    u32 Before = Queue->Events.Count;
    for (u32 Changed = State.Held ^ Pads.Sent.Held; Changed; Changed &= Changed - 1) {
        u32 Index = LowestBitIndex(Changed);
        QueueEvent(Queue, (input_event){.Kind = State.Held >> Index & 1 ? Event_KeyDown : Event_KeyUp,
                                        .Key = Key_PadA + Index});
    }
    if (State.Stick.X != Pads.Sent.Stick.X || State.Stick.Y != Pads.Sent.Stick.Y)
        QueueEvent(Queue, (input_event){.Kind = Event_Stick, .Stick = State.Stick});
    Pads.Sent = State;
    Pads.AreWanted = AreWanted;
    return Queue->Events.Count != Before;
}

b32 AreControllersInUse(void) {
    return Pads.AreWanted && Pads.Open.Count;
}

void CloseControllers(void) {
    for (u32 Index = 0; Index < Pads.Open.Count; Index++)
        SDL_GameControllerClose(Pads.Open.Items[Index]);
    FreeItems(&Pads.Open);
    if (Pads.IsStarted)
        SDL_QuitSubSystem(SDL_INIT_GAMECONTROLLER);
    memset(&Pads, 0, sizeof(Pads));
}
