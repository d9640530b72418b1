// The main loop, which feeds events to the editor or to a shipped game and shows its frames.
#pragma once

#include "host/reload/loader.h"
#include "host/sdl/window.h"

typedef struct {
    loader Loader;
    window Window; // Not open in a headless run.
    event_queue Queue;
    v2 Size; // Of the picture, in pixels.
    r32 Scale;

    b32 IsScripted;      // The clock then counts frames, so that a script does the same on any machine.
    u32 KeyHeldByScript; // The key of the latest `key-down` line, until it is released.
    u64 FrameCount;
    r64 LastPoll, NextFrame, FrameCost;
    b32 HasWork; // The DLL has background work left.
    frame_output Output;
    buffer LevelPath;
    b32 IsOver, HasFailed;
} app;

// App->Loader must already hold the code. If the app cannot run, this prints why and returns false.
internal b32 StartApp(app *App, const launch *Launch);
internal int StopApp(app *App); // Returns the exit status.

// One turn of the loop: handles events, and draws if anything changed. IsIdle first waits briefly for events.
internal void StepApp(app *App, b32 IsIdle);
internal void RunAppFrame(app *App);
// Looks for a new build, changed files and the like. True if a frame should follow.
internal b32 PollApp(app *App);
internal void WorkInApp(app *App);   // Gives the DLL one slice of time for background work.
internal u32 IdleMilliseconds(void); // How long to sleep between polls.

// Selects the module's heap and returns the module, for a direct call that the crash guard does not cover.
internal const module_api *EnterModule(const app *App);
internal SDL_Surface *CaptureApp(app *App, problem *Problem); // Draws the last frame. The caller frees it.
