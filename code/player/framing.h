// A shipped game's camera. It shows the whole level if that is large enough to read, and otherwise follows
// the avatar. A level's camera entity can ask for a size.
#pragma once

#include "play/session.h"

typedef struct {
    cell_range StartBounds; // Of the level as it started.
    cell_range Bounds;      // StartBounds, grown to include wherever the avatar has been.
    point Center;
    v2 Cells;        // How many the level's camera entity asks to show, or 0.
    board_view View; // Set by UpdateFraming.
} player_camera;

internal void BeginFraming(player_camera *Camera, game_session *Session);
// Call it once a frame. Returns true while the view moves.
internal b32 UpdateFraming(player_camera *Camera, game_session *Session, rect Area, r32 Scale);
