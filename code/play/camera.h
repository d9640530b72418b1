// The game's camera. It follows from the played level alone, so it rewinds, and no window changes it.
#pragma once

#include "play/stage.h"

// In cells.
typedef struct {
    point Center;
    point Size;
} board_camera;

internal b32 HasSetCamera(const level *Level);
// What the rules have set or, until they do, a view of the avatar that stays inside the level.
internal board_camera CameraOfPlay(play_stage *Stage);
