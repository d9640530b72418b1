// The running editor as the host sees it: a loop of events, polls and frames.
#pragma once

#include "host/reload/loader.h"
#include "host/sdl/window.h"

typedef struct {
    loader Loader;
    window Window; // Not open when headless.
    event_queue Queue;
    v2 Size;
    r32 Scale;

    b32 IsScripted; // Time then goes by frames, so that a script does the same on any machine.
    u64 FrameCount;
    r64 LastPoll, NextFrame, FrameCost;
    b32 HasWork; // The DLL has background work left.
    frame_output Output;
    buffer LevelPath;
    b32 IsOver, HasFailed;
} app;

// The loader must hold the code. False, having said why, if there can be no editor at all.
internal b32 StartApp(app *App, const launch *Launch);
// Starts the app and runs it to its end, on the launch's script if it has one.
internal void RunApp(app *App, const launch *Launch);
internal int StopApp(app *App); // Returns the exit status.

internal void RunAppFrame(app *App);
// Looks for a new build, changed files and the like. True if a frame should follow.
internal b32 PollApp(app *App);
internal void WorkInApp(app *App); // One slice.
// Handles the window's events, waiting a moment for some if IsIdle, and draws only if something has changed.
internal void StepApp(app *App, b32 IsIdle);
internal u32 IdleMilliseconds(void);

internal SDL_Surface *CaptureApp(app *App, problem *Problem); // The caller frees it.
