// The game's screen: the picture of a play session that both a playtest and a shipped game show.
//
//     PlaceScreen(Session, Area, DisplayScale);
//     if (ScreenHasCamera(Session)) AimScreen(Session); else Session->Scene->Screen.View = a view of my own;
//     canvas Canvas = BeginPlayScreen(Session);
//     paint what belongs on the game's screen, such as its menus
//     EndPlayScreen(Session);
//
// The frame and the view are then in the scene's Screen, which converts between window, screen and board.
#pragma once

#include "play/session.h"

#define USUAL_SCREEN_COLOR ((color)RGB_COLOR(0x15161B))
#define SCREEN_BARS_COLOR ((color)RGB_COLOR(0x000000))

// Whether the game has asked for a screen of its own in any way. If not, play looks as the board does.
internal b32 OwnsScreen(const play_session *Session);
// Whether the game's camera gives the view: it has a fixed resolution, or the rules have set the camera.
internal b32 ScreenHasCamera(const play_session *Session);

// Area is in the window's pixels. A fixed resolution lies in its middle, and any other screen fills it.
internal void PlaceScreen(play_session *Session, rect Area, r32 DisplayScale);
internal void AimScreen(play_session *Session); // Sets the view from the game's camera.

// Paints the level and the HUD. Until EndPlayScreen, the painter's pixels are those of a fixed resolution,
// if there is one. The canvas is that of DrawScreen.
internal canvas BeginPlayScreen(play_session *Session);
internal void EndPlayScreen(play_session *Session);

// For an owner that paints the played level in a view of its own, which goes between these two. The first
// fills the clip rectangle with the game's background, if it has one. They set the clock and put it back.
typedef struct {
    r64 Now, NextChange;
} painter_clock;

internal painter_clock BeginPlayedLevel(play_session *Session);
internal void EndPlayedLevel(play_session *Session, painter_clock Before);
// Paints the HUD alone over such a view, which must be in the scene's Screen. The screen cannot be fixed.
internal canvas PaintHud(play_session *Session);
