// What keys, a controller and the mouse do to a menu.
#include "menu/menu.h"

#define MENU_REPEAT_DELAY 0.4
#define MENU_REPEAT_SECONDS 0.08
#define SLIDER_KEY_STEPS 20
#define SLIDER_MOUSE_STEPS 100
#define MENU_DIRECTIONS (PlayInput_Up | PlayInput_Down | PlayInput_Left | PlayInput_Right)

static void SendMenuCommand(menu *Menu, const char *Type, r64 Value) {
    Menu->Command = (menu_command){.Value = Value};
    memcpy(Menu->Command.Type, Type, strlen(Type));
}

b32 TakeMenuCommand(menu *Menu, menu_command *Command) {
    *Command = Menu->Command;
    Menu->Command.Type[0] = 0;
    return Command->Type[0] != 0;
}

void DropMenuPress(menu *Menu) {
    Menu->State.Press = MenuPress_None;
    Menu->State.Direction = 0;
}

static void FocusMenuItem(menu *Menu, const menu_item *Item) {
    if (Item != FocusedMenuItem(Menu))
        Menu->State.Press = MenuPress_None;
    Menu->State.Page.Focus = (u32)(Item - Menu->Items.Items);
    Menu->State.Page.FocusKey = Item->Key;
}

static void SetMenuSlider(menu *Menu, const menu_item *Item, r64 Value) {
    Value = Clamp(Item->IsInteger ? round(Value) : Value, Item->Min, Item->Max);
    if ((r32)Value != (r32)Item->Value)
        SendMenuCommand(Menu, Item->Command, Value);
}

// Sign is -1 or 1. A choice goes round.
static void StepMenuValue(menu *Menu, const menu_item *Item, s32 Sign) {
    r64 Step = (Item->Max - Item->Min) / SLIDER_KEY_STEPS;
    Step = Item->IsInteger ? Maximum(round(Step), 1) : Step;
    if (Item->Type == UI_DropDown)
        SendMenuCommand(Menu, Item->Command, fmod(Item->Value + Sign + Item->Max + 1, Item->Max + 1));
    else
        SetMenuSlider(Menu, Item, Item->Min + (round((Item->Value - Item->Min) / Step) + Sign) * Step);
}

static void ActivateMenuItem(menu *Menu, const menu_item *Item) {
    if (Item->Type == UI_Button)
        SendMenuCommand(Menu, Item->Command, (r64)Item->ID);
    else if (Item->Type == UI_CheckBox)
        SendMenuCommand(Menu, Item->Command, 1 - Item->Value);
    else if (Item->Type == UI_DropDown)
        StepMenuValue(Menu, Item, 1);
}

// The first control after an index, going by Sign, or null.
static const menu_item *NextMenuControl(const menu *Menu, s64 Index, s32 Sign) {
    for (Index += Sign; Index >= 0 && Index < Menu->Items.Count; Index += Sign)
        if (CanFocus(&Menu->Items.Items[Index]))
            return &Menu->Items.Items[Index];
    return NULL;
}

static const menu_item *OutermostMenuControl(const menu *Menu, s32 Sign) {
    return NextMenuControl(Menu, Sign > 0 ? (s64)Menu->Items.Count : -1, -Sign);
}

// Of the controls at the next stop up or down, the one that is most nearly in line. Null at the end.
static const menu_item *MenuControlBeyond(const menu *Menu, const menu_item *From, s32 Sign) {
    const menu_item *Best = NULL;
    r32 X = RectCenter(From->Rect).X;
    for (const menu_item *Item = From;
         (Item = NextMenuControl(Menu, Item - Menu->Items.Items, Sign)) != NULL;) {
        if (Best && Item->Stop != Best->Stop)
            break;
        if (Item->Stop != From->Stop &&
            (!Best || fabsf(RectCenter(Item->Rect).X - X) < fabsf(RectCenter(Best->Rect).X - X)))
            Best = Item;
    }
    return Best;
}

static void FocusAndReveal(menu *Menu, const menu_item *Item) {
    if (!Item)
        return;
    FocusMenuItem(Menu, Item);
    RevealMenuItem(Menu, Item);
}

// Text that lies before the next control is scrolled through in steps, so that all of it can be read.
static void MoveMenuFocus(menu *Menu, s32 Sign, b32 MayWrap) {
    const menu_item *Focused = FocusedMenuItem(Menu);
    const menu_item *Next = Focused ? MenuControlBeyond(Menu, Focused, Sign) : NULL;
    r32 Scroll = Menu->State.Page.Scroll, View = Menu->Layout.View.H, Step = ceilf(View / 2);
    r32 Left = Sign > 0 ? Menu->Layout.MaxScroll - Scroll : Scroll;
    if (Next)
        Left = (Sign > 0 ? Next->Rect.Y - Scroll - View : Scroll - Next->Rect.Y - Next->Rect.H) - Step;
    if (Left > 0 && Menu->Layout.MaxScroll > 0)
        ScrollMenuTo(Menu, Scroll + (r32)Sign * Step);
    else if (Next || (MayWrap && OutermostMenuControl(Menu, -Sign) != Focused))
        FocusAndReveal(Menu, Next ? Next : OutermostMenuControl(Menu, -Sign));
}

static void TurnMenuByPage(menu *Menu, s32 Sign) {
    const menu_item *From = FocusedMenuItem(Menu), *To = From;
    for (const menu_item *Next; To && (Next = MenuControlBeyond(Menu, To, Sign)) != NULL; To = Next)
        if (fabsf(Next->Rect.Y - From->Rect.Y) > Menu->Layout.View.H)
            break;
    ScrollMenuTo(Menu, Menu->State.Page.Scroll + (r32)Sign * Menu->Layout.View.H);
    if (To != From)
        FocusAndReveal(Menu, To);
}

static void MoveInMenu(menu *Menu, u32 Direction, b32 IsRepeat) {
    const menu_item *Focused = FocusedMenuItem(Menu);
    s32 Sign = Direction & (PlayInput_Down | PlayInput_Right) ? 1 : -1;
    const menu_item *Beside = Focused ? NextMenuControl(Menu, Menu->State.Page.Focus, Sign) : NULL;
    if (Direction & (PlayInput_Up | PlayInput_Down))
        MoveMenuFocus(Menu, Sign, !IsRepeat);
    else if (Focused && (Focused->Type == UI_Slider || Focused->Type == UI_DropDown))
        StepMenuValue(Menu, Focused, Sign);
    else if (Beside && Beside->IsInRow && Focused->IsInRow)
        FocusAndReveal(Menu, Beside);
}

// The menu repeats a direction itself, as a controller does not.
static void HoldMenuDirection(menu *Menu, u32 Directions, r64 Now) {
    Menu->State.Direction = 1U << LowestBitIndex(Directions);
    Menu->State.RepeatAt = Now + MENU_REPEAT_DELAY;
    MoveInMenu(Menu, Menu->State.Direction, false);
}

void RepeatMenuInput(menu *Menu, r64 Now) {
    if (!Menu->State.Direction || Now < Menu->State.RepeatAt)
        return;
    Menu->State.RepeatAt = Now + MENU_REPEAT_SECONDS;
    MoveInMenu(Menu, Menu->State.Direction, true);
}

static b32 TakesDirections(const menu *Menu) {
    return FocusedMenuItem(Menu) || Menu->Layout.MaxScroll > 0;
}

static b32 JumpInLongMenu(menu *Menu, u32 Key) {
    s32 Sign = Key == Key_PageDown || Key == Key_PadRightShoulder || Key == Key_End ? 1 : -1;
    if (Key == Key_Home || Key == Key_End)
        FocusAndReveal(Menu, OutermostMenuControl(Menu, Sign));
    else if (Key == Key_PageUp || Key == Key_PageDown || Key == Key_PadLeftShoulder ||
             Key == Key_PadRightShoulder)
        TurnMenuByPage(Menu, Sign);
    else
        return false;
    return true;
}

static b32 PressMenuKey(menu *Menu, const input_event *Press, u32 Inputs, r64 Now) {
    b32 Confirms = FocusedMenuItem(Menu) && (Press->Key == Key_Enter || (Inputs & PlayInput_Action));
    b32 GoesBack = Menu->BackCommand[0] && (Press->Key == Key_Escape || Press->Key == Key_PadB);
    if (Press->Modifiers & (Modifier_Ctrl | Modifier_Alt))
        return false;
    if (Confirms || GoesBack) {
        if (!Press->IsRepeat) {
            Menu->State.Press = Confirms ? MenuPress_Confirm : MenuPress_Back;
            Menu->State.PressedKey = Press->Place;
        }
        return true;
    }
    if (!(Inputs & MENU_DIRECTIONS) || !TakesDirections(Menu))
        return Menu->Layout.MaxScroll > 0 && JumpInLongMenu(Menu, Press->Key);
    if (!Press->IsRepeat)
        HoldMenuDirection(Menu, Inputs & MENU_DIRECTIONS, Now);
    return true;
}

static void ReleaseMenuKey(menu *Menu, const input_event *Release, u32 Inputs) {
    menu_state *State = &Menu->State;
    State->Direction &= ~Inputs;
    if (Release->Place != State->PressedKey ||
        (State->Press != MenuPress_Confirm && State->Press != MenuPress_Back))
        return;
    if (State->Press == MenuPress_Back)
        SendMenuCommand(Menu, Menu->BackCommand, 0);
    else if (FocusedMenuItem(Menu))
        ActivateMenuItem(Menu, FocusedMenuItem(Menu));
    State->Press = MenuPress_None;
}

static b32 LeanInMenu(menu *Menu, u32 Leaning, r64 Now) {
    menu_state *State = &Menu->State;
    u32 New = Leaning & ~State->StickLeaning;
    State->Direction &= ~(State->StickLeaning & ~Leaning);
    State->StickLeaning = Leaning;
    if (!Menu->IsOpen || !TakesDirections(Menu))
        return false;
    if (New)
        HoldMenuDirection(Menu, New, Now);
    return true;
}

// The gap below a control counts as part of it, so that no click falls between two lines.
static const menu_item *MenuControlAt(const menu *Menu, v2 At) {
    ForEach(const menu_item, Item, &Menu->Items) {
        rect Rect = ShownRectOf(Menu, Item);
        Rect.H += Menu->Layout.Gap;
        if (CanFocus(Item) && RectContains(IntersectRects(Rect, Menu->Layout.View), At))
            return Item;
    }
    return NULL;
}

static void DragInMenu(menu *Menu, v2 At) {
    const menu_item *Focused = FocusedMenuItem(Menu);
    rect View = Menu->Layout.View;
    if (Menu->State.Press == MenuPress_Scrollbar) {
        ScrollMenuTo(Menu, (At.Y - View.Y) / View.H * (Menu->Layout.MaxScroll + View.H) - View.H / 2);
    } else if (Menu->State.Press == MenuPress_Mouse && Focused && Focused->Type == UI_Slider) {
        rect Track = ValueRectOf(Menu, Focused);
        r64 Fraction = round((r64)(At.X - Track.X) / Track.W * SLIDER_MOUSE_STEPS) / SLIDER_MOUSE_STEPS;
        SetMenuSlider(Menu, Focused, Focused->Min + Fraction * (Focused->Max - Focused->Min));
    }
}

// A click on a slider's name gives it the focus and leaves its value.
static void PressMouseInMenu(menu *Menu, const menu_item *Under, v2 At) {
    Menu->State.Press = RectContains(MenuScrollbarOf(Menu), At) ? MenuPress_Scrollbar : MenuPress_None;
    if (Under) {
        FocusMenuItem(Menu, Under);
        if (Under->Type != UI_Slider || At.X >= ValueRectOf(Menu, Under).X - Menu->Layout.Em / 2)
            Menu->State.Press = MenuPress_Mouse;
    }
    DragInMenu(Menu, At);
}

static void ReleaseMouseInMenu(menu *Menu, const menu_item *Under, v2 At) {
    if (Menu->State.Press == MenuPress_Mouse && Under && Under == FocusedMenuItem(Menu)) {
        rect Value = ValueRectOf(Menu, Under);
        if (Under->Type == UI_DropDown && fabsf(At.X - Value.X - Menu->Layout.Em / 2) <= Menu->Layout.Em)
            StepMenuValue(Menu, Under, -1);
        else
            ActivateMenuItem(Menu, Under);
    }
    Menu->State.Press = MenuPress_None;
}

static b32 HandleMenuMouse(menu *Menu, const input_event *Event) {
    v2 At = ScaleV2(SubtractV2(Event->Mouse, Menu->Screen.WindowOrigin), 1 / Menu->Screen.WindowScale);
    const menu_item *Under = MenuControlAt(Menu, At);
    b32 IsHeld = Menu->State.Press == MenuPress_Mouse || Menu->State.Press == MenuPress_Scrollbar;
    b32 IsInside = RectContains(Menu->Layout.Panel, At) && TakesDirections(Menu);
    if (Event->Kind == Event_MouseMove && IsHeld)
        DragInMenu(Menu, At);
    else if (Event->Kind == Event_MouseMove && Under)
        FocusMenuItem(Menu, Under);
    else if (Event->Kind == Event_MouseUp && IsHeld && Event->Button == Button_Left)
        ReleaseMouseInMenu(Menu, Under, At);
    else if (Event->Kind == Event_MouseDown && IsInside && Event->Button == Button_Left)
        PressMouseInMenu(Menu, Under, At);
    else if (Event->Kind == Event_Wheel && IsInside)
        ScrollMenuTo(Menu, Menu->State.Page.Scroll - Event->Wheel.Y * 2 * Menu->Layout.ItemHeight);
    return IsInside && (Event->Kind == Event_MouseDown || Event->Kind == Event_Wheel);
}

b32 HandleMenuInput(menu *Menu, const input_event *Event, u32 Inputs, r64 Now) {
    if (Event->Kind == Event_Stick)
        return LeanInMenu(Menu, Inputs, Now);
    if (!Menu->IsOpen)
        return false;
    switch (Event->Kind) {
    case Event_KeyDown: return PressMenuKey(Menu, Event, Inputs, Now);
    case Event_KeyUp: ReleaseMenuKey(Menu, Event, Inputs); return false;
    case Event_FocusLost:
        DropMenuPress(Menu);
        Menu->State.StickLeaning = 0;
        return false;
    default: return Menu->Screen.Painter && HandleMenuMouse(Menu, Event);
    }
}
