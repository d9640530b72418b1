#include "host/sdl/devices.h"

static struct {
    key_layout Layout;
    b32 IsTyping;
    b32 IsInShortcut; // The key that is down was pressed as a shortcut, so its text is dropped.
} Keyboard;

const key_layout *CurrentKeyLayout(void) {
    return &Keyboard.Layout;
}

// Returns 0 for a key that types nothing on a US keyboard, and for the keypad.
static u32 PlaceOfScancode(SDL_Scancode Code) {
    static const char Digits[] = "1234567890", Signs[] = "-=[]\\\\;'`,./";
    _Static_assert(sizeof(Signs) - 2 == SDL_SCANCODE_SLASH - SDL_SCANCODE_MINUS, "a sign for each scancode");
    if (Code >= SDL_SCANCODE_A && Code <= SDL_SCANCODE_Z)
        return 'a' + (u32)(Code - SDL_SCANCODE_A);
    if (Code >= SDL_SCANCODE_1 && Code <= SDL_SCANCODE_0)
        return (u8)Digits[Code - SDL_SCANCODE_1];
    return Code >= SDL_SCANCODE_MINUS && Code <= SDL_SCANCODE_SLASH ? (u8)Signs[Code - SDL_SCANCODE_MINUS]
                                                                    : 0;
}

static u32 NameOfKey(SDL_Scancode Code, SDL_Keycode Key) {
    static const SDL_Keycode Named[] = {SDLK_LEFT, SDLK_RIGHT, SDLK_UP,     SDLK_DOWN,
                                        SDLK_HOME, SDLK_END,   SDLK_PAGEUP, SDLK_PAGEDOWN};
    for (u32 Index = 0; Index < ArrayCount(Named); Index++)
        if (Key == Named[Index])
            return Key_Left + Index;
    if (Key >= SDLK_F1 && Key <= SDLK_F12)
        return Key_F1 + (u32)(Key - SDLK_F1);
    u32 Place = PlaceOfScancode(Code);
    // The letters of another script are named by the Latin ones in their places.
    if ((Key >= 0x80 || !Key) && Place >= 'a' && Place <= 'z')
        return Place;
    switch (Key) {
    case SDLK_KP_ENTER: return Key_Enter;
    case SDLK_KP_PLUS: return '+';
    case SDLK_KP_MINUS: return '-';
    default: return Key && !(Key & SDLK_SCANCODE_MASK) ? (u32)Key : Place ? Key_Dead : 0;
    }
}

static void ReadKeyLayout(void) {
    for (SDL_Scancode Code = SDL_SCANCODE_A; Code <= SDL_SCANCODE_SLASH; Code++)
        if (PlaceOfScancode(Code) && Code != SDL_SCANCODE_NONUSHASH)
            Keyboard.Layout.Names[PlaceOfScancode(Code)] = NameOfKey(Code, SDL_GetKeyFromScancode(Code));
}

// SDL takes in all waiting input at once, and drops its text while text input is off. So a click or a
// shortcut, which may put the caret in a field, lets text through until the next frame shows whether it did.
static int SDLCALL WatchForTyping(void *Unused, SDL_Event *Event) {
    (void)Unused;
    const SDL_Keysym *Key = &Event->key.keysym;
    b32 IsPress = Event->type == SDL_KEYDOWN && !Event->key.repeat && Key->scancode < SDL_SCANCODE_LCTRL;
    b32 IsShortcut = IsPress && (Key->sym <= ' ' || (Key->sym & SDLK_SCANCODE_MASK) ||
                                 (Key->mod & (KMOD_CTRL | KMOD_GUI | KMOD_ALT)));
    if (IsShortcut || Event->type == SDL_MOUSEBUTTONDOWN || Event->type == SDL_MOUSEBUTTONUP)
        SDL_EventState(SDL_TEXTINPUT, SDL_ENABLE);
    return 1;
}

void StartKeyboard(b32 HasFields) {
    ReadKeyLayout();
    SDL_StopTextInput(); // SDL starts with it on.
    if (HasFields)
        SDL_AddEventWatch(WatchForTyping, NULL);
}

void StopKeyboard(void) {
    SDL_DelEventWatch(WatchForTyping, NULL);
    memset(&Keyboard, 0, sizeof(Keyboard));
}

// X11 sends text with Ctrl or Alt held too. AltGr does type, and Windows sends it as Ctrl and Alt together.
static b32 IsShortcutModifier(u32 Held) {
    return (Held & (KMOD_CTRL | KMOD_GUI | KMOD_LALT)) && !((Held & KMOD_CTRL) && (Held & KMOD_ALT));
}

static void QueueKey(event_queue *Queue, const SDL_KeyboardEvent *Event) {
    u32 Held = Event->keysym.mod;
    Queue->Modifiers = (Held & (KMOD_CTRL | KMOD_GUI) ? Modifier_Ctrl : 0U) |
                       (Held & KMOD_SHIFT ? Modifier_Shift : 0U) |
                       (Held & (KMOD_ALT | KMOD_MODE) ? Modifier_Alt : 0U);
    u32 Key = NameOfKey(Event->keysym.scancode, Event->keysym.sym);
    // A modifier by itself only changes what the next event means, so it is sent as the release of no key.
    b32 IsPress = Event->state == SDL_PRESSED && Key;
    Keyboard.IsInShortcut = IsPress && IsShortcutModifier(Held);
    QueueEvent(Queue, (input_event){.Kind = IsPress ? Event_KeyDown : Event_KeyUp,
                                    .Key = Key,
                                    .Place = PlaceOfScancode(Event->keysym.scancode),
                                    .IsRepeat = Event->repeat != 0});
}

static void QueueComposition(event_queue *Queue, const char *Text, int Caret) {
    QueueEvent(Queue, (input_event){.Kind = Event_Compose, .Text = TextOf(Text), .Caret = (u32)Caret});
}

void QueueKeyboardEvent(event_queue *Queue, const SDL_Event *Event) {
    switch (Event->type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP: QueueKey(Queue, &Event->key); break;
    case SDL_TEXTINPUT:
        if (!Keyboard.IsInShortcut)
            QueueEvent(Queue, (input_event){.Kind = Event_Text, .Text = TextOf(Event->text.text)});
        break;
    case SDL_TEXTEDITING: QueueComposition(Queue, Event->edit.text, Event->edit.start); break;
#if SDL_VERSION_ATLEAST(2, 0, 22)
    case SDL_TEXTEDITING_EXT:
        QueueComposition(Queue, Event->editExt.text, Event->editExt.start);
        SDL_free(Event->editExt.text);
        break;
#endif
    case SDL_KEYMAPCHANGED: ReadKeyLayout(); break;
    case SDL_WINDOWEVENT:
        // On Windows, SDL can turn off the input method only while the window has the focus.
        if (Event->window.event == SDL_WINDOWEVENT_FOCUS_GAINED && !SDL_IsTextInputActive())
            SDL_StopTextInput();
        break;
    default: break;
    }
}

void UpdateTextInput(const SDL_Rect *Caret) {
    if (Caret) {
        SDL_Rect Rect = *Caret;
        SDL_SetTextInputRect(&Rect);
        if (!Keyboard.IsTyping)
            SDL_StartTextInput();
    } else if (SDL_IsTextInputActive() && !SDL_HasEvent(SDL_TEXTINPUT)) {
        SDL_StopTextInput(); // This discards queued text, so it waits until there is none.
    }
    Keyboard.IsTyping = Caret != NULL;
}
