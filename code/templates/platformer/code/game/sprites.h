// The game's colours, and where each picture is in data/images/sprites.bmp.
#pragma once

#include "foxlight.h"

static const color Cream = {255, 248, 236, 255}, Gold = {255, 216, 74, 255}, Ink = {30, 20, 40, 255},
                   Shade = {30, 20, 40, 215};

// The rectangle of a first frame. The other frames follow to its right.
typedef struct {
    s32 X, Y, Width, Height, FrameCount;
} sprite;

// clang-format off
static const sprite
    FoxRunning     = {  0,   0,  24, 20, 6},
    FoxLeaping     = {144,   0,  24, 20, 2}, // Rising, falling.
    FoxStanding    = {  0,  20,  24, 20, 4},
    FoxHurt        = { 96,  20,  24, 20, 1},
    LiftSprite     = {120,  20,  48,  8, 1},
    CoinSprite     = {  0,  40,  16, 16, 4},
    BeetleSprite   = { 64,  40,  16, 16, 2},
    BatSprite      = { 96,  40,  16, 16, 3},
    MushroomSprite = {144,  40,  16, 16, 2}, // At rest, stretched.
    StopSprite     = {176,  40,  16, 16, 1},
    PuffSprite     = {  0,  56,  16, 16, 4},
    SparkleSprite  = { 64,  56,  16, 16, 4},
    SwitchSprite   = {128,  56,  16, 16, 2}, // Up, down.
    GateSprite     = {160,  56,  16, 16, 1},
    ClockSprite    = {176,  56,  16, 16, 1},
    DoorSprite     = {  0,  72,  32, 32, 1},
    LanternSprite  = { 32,  72,  16, 32, 2}, // Dark, lit.
    BeaconSprite   = { 64,  72,  32, 32, 1},
    FlameSprite    = { 96,  72,  20, 32, 4},
    LogoSprite     = {  0, 104, 142, 44, 1},
    GlowSprite     = {148, 104,  44, 44, 1};
// clang-format on

// After the last frame comes the first again.
static inline tabula_image FrameOf(sprite Sprite, s32 Frame) {
    return (tabula_image){.File = "images/sprites.bmp",
                          .X = Sprite.X + Frame % Sprite.FrameCount * Sprite.Width,
                          .Y = Sprite.Y,
                          .Width = Sprite.Width,
                          .Height = Sprite.Height};
}

static inline void DrawAtOwnSize(canvas *Canvas, v2 Center, tabula_image Image) {
    TabulaDrawImage(Canvas, Center, (v2){(r32)Image.Width, (r32)Image.Height}, Image);
}
