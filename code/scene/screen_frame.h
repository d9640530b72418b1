// Where the game's screen lies in the window, and what it shows of the level.
#pragma once

#include "scene/view.h"

typedef struct {
    rect Place;  // In the window's pixels.
    v2 Size;     // In the unit of DrawScreen: a pixel of a fixed resolution, or else a point.
    r32 Scale;   // The window's pixels to that unit. 0 until the screen is first placed.
    b32 IsFixed; // It is painted at its own resolution, and then scaled to Place.
} screen_frame;

static inline v2 WindowToScreen(const screen_frame *Frame, v2 Pixel) {
    return ScaleV2(SubtractV2(Pixel, (v2){Frame->Place.X, Frame->Place.Y}), 1 / Frame->Scale);
}

static inline v2 ScreenToWindow(const screen_frame *Frame, v2 At) {
    return AddV2((v2){Frame->Place.X, Frame->Place.Y}, ScaleV2(At, Frame->Scale));
}

// play/screen.h sets it for each frame of play.
typedef struct {
    screen_frame Frame;
    board_view View;      // In the window's pixels.
    board_view FixedView; // The same in the pixels of a fixed resolution.

    // After a turn of a puzzle, the camera slides along with the entities.
    point Center, GlideFrom;
    r64 GlideStartedAt;
} game_screen;
