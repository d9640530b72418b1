// Opens the window, translates its events for the DLL, and presents frames.
#pragma once

#include "host/sdl/event_queue.h"
#include "host/sdl/renderer.h"
#include "platform/module.h"

typedef struct {
    SDL_Window *Window;
    renderer Renderer;
    r32 ForcedScale; // 0 follows the display.
    v2 MinimumSize;  // The smallest window, before scaling.
    SDL_Cursor *Cursors[Cursor_Count];
    cursor_shape Cursor;
    b32 AllowsFullScreen;
    r64 PresentCost;
} window;

internal b32 OpenEditorWindow(window *Window, const launch *Launch, problem *Problem);
internal void CloseEditorWindow(window *Window);
internal void MeasureWindow(const window *Window, v2 *Size, r32 *Scale);

internal r64 SecondsPerRefresh(const window *Window);

// Waits at most Milliseconds for events, and queues them. True if the window should be drawn.
internal b32 PumpWindow(window *Window, event_queue *Queue, u32 Milliseconds);
internal void PresentFrame(window *Window, const frame_output *Output);
