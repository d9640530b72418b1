// The game's screen, which is alike in a playtest and in a shipped game.
#ifndef TABULA_SCREEN_H
#define TABULA_SCREEN_H

#include "play.h"

// The pieces that Tabula itself shows during play.
enum {
    TabulaOverlay_LevelNumber = 1 << 0, // "Level 2 of 3".
    TabulaOverlay_MoveCount = 1 << 1,
    TabulaOverlay_KeyHint = 1 << 2,     // "Esc for the keys".
    TabulaOverlay_Caption = 1 << 3,     // The band for GetCaption.
    TabulaOverlay_Won = 1 << 4,         // Without this card, a win goes straight on to the next level.
    TabulaOverlay_Lost = 1 << 5,        // Without this card, a loss restarts the level.
    TabulaOverlay_Pause = 1 << 6,       // The pause card and its keys.
    TabulaOverlay_LevelSelect = 1 << 7, // With it go the keys that restart or skip a level.
    TabulaOverlay_All = 0xFFFF,
};

typedef struct {
    // A fixed resolution in pixels, which is scaled by a whole number to fit the window. Without one, the
    // screen is the whole window, and is measured in points.
    uint32_t Width, Height;
    tabula_color Background;
    const char *Font; // A TrueType or OpenType file in the data folder, for all text that names no other.
    uint32_t HiddenOverlay; // The TabulaOverlay_ bits of the pieces to leave out.

    // Chunks, entities and guides are drawn in the unit of positions, such as pixels, and not in cells.
    tabula_b32 DrawsInPositionUnits;
    tabula_b32 SmoothsText; // Otherwise text has hard edges at a fixed resolution.
} tabula_screen;

#define TABULA_MAX_RESOLUTION 4096

// What the screen shows of the level, in the unit of positions.
typedef struct {
    tabula_v2 Center;
    // If it is 0, a pixel of art is a pixel of a fixed resolution, and other games show 15 cells of height.
    // If one side is 0, it follows from the other.
    tabula_v2 Size;
} tabula_camera;

// From the first call in a level on, the view no longer follows the Avatar by itself.
void TabulaPlaySetCamera(const tabula_play_context *Play, tabula_camera Camera);
// Never depends on the window, and never has a Size of 0. Until the camera is set, it is centred on the
// Avatar as far as the level's edges allow.
tabula_camera TabulaPlayGetCamera(const tabula_play_context *Play);

#endif
