#include "host/sdl/window.h"

#include "host/sdl/devices.h"

#define MIN_WINDOW_WIDTH 640
#define MIN_WINDOW_HEIGHT 400

// X11 gives a window no scale of its own, so the desktop's setting or the display's density is used.
static r32 GuessDisplayScale(int Display) {
    if (!DoStringsMatch(SDL_GetCurrentVideoDriver(), "x11"))
        return 1;
    const char *Desktop = SDL_getenv("GDK_SCALE");
    int Chosen = Desktop ? SDL_atoi(Desktop) : 0;
    if (Chosen >= 1 && Chosen <= 4)
        return (r32)Chosen;
    r32 Density = 0;
    SDL_GetDisplayDPI(Display, NULL, &Density, NULL);
    return Density >= 130 && Density < 400 ? floorf(Density / 48 + 0.3F) / 2 : 1;
}

// Without a display SDL falls back to a driver that shows nothing, which would look like a hang.
static b32 StartVideo(const launch *Launch, problem *Problem) {
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1"); // Ctrl+C must end even a hung editor. The journal remains.
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    // A shipped game blocks the screen saver, as the desktop takes a player with a controller for idle.
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, Launch->GameTitle ? "0" : "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    SDL_SetHint(SDL_HINT_IME_SHOW_UI, "1");            // Show an input method's list of candidates.
    SDL_SetHint("SDL_IME_SUPPORT_EXTENDED_TEXT", "1"); // Send a long composition as one event.
    SDL_SetHint("SDL_WINDOWS_DPI_SCALING", "1");
    if (SDL_InitSubSystem(SDL_INIT_VIDEO) != 0)
        return Fail(Problem, "cannot open a window: %s. Scripts can run with --headless", SDL_GetError());
    const char *Driver = SDL_GetCurrentVideoDriver();
    return SDL_getenv("SDL_VIDEODRIVER") ||
           (!DoStringsMatch(Driver, "offscreen") && !DoStringsMatch(Driver, "dummy")) ||
           Fail(Problem, "cannot open a window: there is no display. Scripts can run with --headless");
}

// Centres a window of at most this size on the first display, clear of the desktop's bars. Window is null
// before the window exists, when the size of its frame is not yet known.
static SDL_Rect FitToScreen(SDL_Window *Window, int Width, int Height) {
    SDL_Rect Screen;
    if (SDL_GetDisplayUsableBounds(0, &Screen) != 0 || SDL_RectEmpty(&Screen))
        return (SDL_Rect){SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, Width, Height};
    int Top = 0, Left = 0, Bottom = 0, Right = 0;
    if (Window)
        SDL_GetWindowBordersSize(Window, &Top, &Left, &Bottom, &Right);
    SDL_Rect Room = {Screen.x + Left, Screen.y + Top, Screen.w - Left - Right, Screen.h - Top - Bottom};
    Width = Minimum(Width, Room.w);
    Height = Minimum(Height, Room.h);
    return (SDL_Rect){Room.x + (Room.w - Width) / 2, Room.y + (Room.h - Height) / 2, Width, Height};
}

b32 OpenEditorWindow(window *Window, const launch *Launch, problem *Problem) {
    static const SDL_SystemCursor Shapes[Cursor_Count] = {
        SDL_SYSTEM_CURSOR_ARROW,    SDL_SYSTEM_CURSOR_IBEAM,  SDL_SYSTEM_CURSOR_SIZENWSE,
        SDL_SYSTEM_CURSOR_SIZEALL,  SDL_SYSTEM_CURSOR_SIZEWE, SDL_SYSTEM_CURSOR_SIZENS,
        SDL_SYSTEM_CURSOR_SIZENESW, SDL_SYSTEM_CURSOR_HAND};
    if (!StartVideo(Launch, Problem))
        return false;
    Window->ForcedScale = Launch->Scale;
    Window->AllowsFullScreen = Launch->GameTitle != NULL;
    r32 Scale = Launch->Scale > 0 ? Launch->Scale : GuessDisplayScale(0);
    SDL_Rect First = FitToScreen(NULL, (int)((r32)Launch->Width * Scale), (int)((r32)Launch->Height * Scale));
    Window->Window = SDL_CreateWindow(Launch->GameTitle ? Launch->GameTitle : "Tabula", First.x, First.y,
                                      First.w, First.h, SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    // A script's frames need not wait for the display.
    if (Window->Window)
        Window->Renderer.Renderer =
            SDL_CreateRenderer(Window->Window, -1, Launch->ScriptPath ? 0 : SDL_RENDERER_PRESENTVSYNC);
    if (Window->Window && !Window->Renderer.Renderer)
        Window->Renderer.Renderer = SDL_CreateRenderer(Window->Window, -1, SDL_RENDERER_SOFTWARE);
    Window->Renderer.Window = Window->Window;
    if (!Window->Renderer.Renderer)
        return Fail(Problem, "cannot open a window: %s", SDL_GetError());
    SDL_Rect Framed = FitToScreen(Window->Window, First.w, First.h);
    if (Framed.w != First.w || Framed.h != First.h) {
        SDL_SetWindowSize(Window->Window, Framed.w, Framed.h);
        SDL_SetWindowPosition(Window->Window, Framed.x, Framed.y);
    }
    Window->MinimumSize =
        (v2){(r32)Minimum(MIN_WINDOW_WIDTH, Launch->Width), (r32)Minimum(MIN_WINDOW_HEIGHT, Launch->Height)};
    SDL_SetWindowMinimumSize(
        Window->Window, Minimum(Maximum((int)Window->MinimumSize.X, (int)Launch->LeastWidth), Framed.w),
        Minimum(Maximum((int)Window->MinimumSize.Y, (int)Launch->LeastHeight), Framed.h));
    for (u32 Index = 0; Index < Cursor_Count; Index++)
        Window->Cursors[Index] = SDL_CreateSystemCursor(Shapes[Index]);
    StartKeyboard(!Launch->GameTitle);
    return true;
}

void CloseEditorWindow(window *Window) {
    StopKeyboard();
    for (u32 Index = 0; Index < Cursor_Count; Index++)
        SDL_FreeCursor(Window->Cursors[Index]);
    FreeRenderer(&Window->Renderer);
    if (Window->Window)
        SDL_DestroyWindow(Window->Window);
    Window->Window = NULL;
    SDL_QuitSubSystem(SDL_INIT_VIDEO);
}

static r32 PixelsPerPoint(const window *Window) {
    int Points = 1, Pixels = 1;
    SDL_GetWindowSize(Window->Window, &Points, NULL);
    SDL_GetRendererOutputSize(Window->Renderer.Renderer, &Pixels, NULL);
    return (r32)Pixels / (r32)Maximum(Points, 1);
}

void MeasureWindow(const window *Window, v2 *Size, r32 *Scale) {
    int Width = 0, Height = 0;
    SDL_GetRendererOutputSize(Window->Renderer.Renderer, &Width, &Height);
    *Size = (v2){(r32)Maximum(Width, 1), (r32)Maximum(Height, 1)};
    *Scale = Window->ForcedScale > 0
                 ? Window->ForcedScale
                 : PixelsPerPoint(Window) * GuessDisplayScale(SDL_GetWindowDisplayIndex(Window->Window));
    // The screen may have no room for a window of that scale.
    r32 Largest = Minimum(Size->X / Window->MinimumSize.X, Size->Y / Window->MinimumSize.Y);
    *Scale = Minimum(*Scale, Maximum(Largest, 1));
}

r64 SecondsPerRefresh(const window *Window) {
    SDL_DisplayMode Mode = {0};
    if (Window->Window)
        SDL_GetDesktopDisplayMode(SDL_GetWindowDisplayIndex(Window->Window), &Mode);
    return 1.0 / (Mode.refresh_rate >= 24 ? Mode.refresh_rate : 60);
}

static void MoveQueuedMouse(const window *Window, event_queue *Queue, int X, int Y) {
    Queue->Mouse = ScaleV2((v2){(r32)X, (r32)Y}, PixelsPerPoint(Window));
}

static void QueueButton(const window *Window, event_queue *Queue, const SDL_MouseButtonEvent *Event) {
    if (Event->button < SDL_BUTTON_LEFT || Event->button > SDL_BUTTON_RIGHT)
        return;
    MoveQueuedMouse(Window, Queue, Event->x, Event->y);
    QueueEvent(Queue, (input_event){.Kind = Event->state == SDL_PRESSED ? Event_MouseDown : Event_MouseUp,
                                    .Button = (mouse_button)(Event->button - SDL_BUTTON_LEFT),
                                    .Clicks = Event->clicks});
}

static void QueueWindowEvent(window *Window, event_queue *Queue, const SDL_Event *Event) {
    if (Window->AllowsFullScreen && Event->type == SDL_KEYDOWN && Event->key.keysym.sym == SDLK_F11 &&
        !Event->key.repeat) {
        b32 IsFull = (SDL_GetWindowFlags(Window->Window) & SDL_WINDOW_FULLSCREEN) != 0;
        SDL_SetWindowFullscreen(Window->Window, IsFull ? 0 : SDL_WINDOW_FULLSCREEN_DESKTOP);
    }
    QueueKeyboardEvent(Queue, Event);
    switch (Event->type) {
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP: QueueButton(Window, Queue, &Event->button); break;
    case SDL_MOUSEMOTION:
        MoveQueuedMouse(Window, Queue, Event->motion.x, Event->motion.y);
        QueueEvent(Queue, (input_event){.Kind = Event_MouseMove});
        break;
    case SDL_MOUSEWHEEL:
        QueueEvent(Queue, (input_event){.Kind = Event_Wheel,
                                        .Wheel = {Event->wheel.preciseX, Event->wheel.preciseY}});
        break;
    case SDL_DROPFILE:
        QueueEvent(Queue, (input_event){.Kind = Event_DropFile, .Text = TextOf(Event->drop.file)});
        SDL_free(Event->drop.file);
        break;
    case SDL_DROPTEXT: SDL_free(Event->drop.file); break;
    case SDL_WINDOWEVENT:
        if (Event->window.event == SDL_WINDOWEVENT_FOCUS_LOST)
            QueueEvent(Queue, (input_event){.Kind = Event_FocusLost});
        break;
    case SDL_RENDER_DEVICE_RESET: DropTextures(&Window->Renderer); break;
    case SDL_QUIT: QueueEvent(Queue, (input_event){.Kind = Event_Quit}); break;
    default: break;
    }
}

b32 PumpWindow(window *Window, event_queue *Queue, u32 Milliseconds) {
    SDL_Event Event;
    if (!(Milliseconds ? SDL_WaitEventTimeout(&Event, (int)Milliseconds) : SDL_PollEvent(&Event)))
        return false;
    do
        QueueWindowEvent(Window, Queue, &Event);
    while (SDL_PollEvent(&Event));
    return true;
}

void PresentFrame(window *Window, const frame_output *Output) {
    if (!DoStringsMatch(SDL_GetWindowTitle(Window->Window), Output->Title))
        SDL_SetWindowTitle(Window->Window, Output->Title);
    if (Window->Cursor != Output->Cursor && Window->Cursors[Output->Cursor])
        SDL_SetCursor(Window->Cursors[Output->Cursor]);
    Window->Cursor = Output->Cursor;
    r32 Scale = PixelsPerPoint(Window);
    SDL_Rect Caret = {(int)(Output->Caret.X / Scale), (int)(Output->Caret.Y / Scale), 1,
                      (int)(Output->Caret.H / Scale)};
    UpdateTextInput(IsRectEmpty(Output->Caret) ? NULL : &Caret);
    r64 Start = Platform()->Seconds();
    RenderPicture(&Window->Renderer, &Output->Picture);
    Window->PresentCost = Platform()->Seconds() - Start;
    SDL_RenderPresent(Window->Renderer.Renderer);
}
