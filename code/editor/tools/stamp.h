// The prefab that is chosen for the Prefab tool, and how copies of it are previewed and put down.
#pragma once

#include "editor/board/board.h"
#include "editor/tools/prefabs.h"

#define NO_SUCH_PREFAB "There is no prefab called %.*s any more."

// Set Board and the Schema of Prefabs, and zero the rest.
typedef struct {
    board *Board;
    prefabs Prefabs;
    buffer Chosen;  // The name of the prefab that the tool puts down.
    placement Turn; // How it is turned and flipped, without an offset. All zero until one is chosen.

    level *Turned; // The chosen prefab after Turn, for the preview. Null if it has not been made.
    u64 TurnedAt;  // The revision of Prefabs that Turned was made from, or 0 if it must be made again.
    scene Scene;
} stamp;

internal void SyncStamp(snapshot *Snapshot, stamp *Stamp);
internal void FreeStamp(stamp *Stamp);

// A prefab is only a part of a level, so the game's checks and the solver have nothing to say about it.
internal b32 IsPrefabOpen(const board *Board);

// Looks at the disk first. Null, having said why, if the prefab is gone or cannot be stamped.
internal const prefab *RequirePrefab(stamp *Stamp, text Name);
internal b32 ChoosePrefab(stamp *Stamp, text Name);    // Likewise false.
internal void TurnStamp(stamp *Stamp, placement Turn); // Adds to its turn. The offset is ignored.

// These two turn the prefab only if it is the chosen one.
internal b32 StampAtMouse(stamp *Stamp, text Name); // Adds to the open step. False after an error.
internal void PreviewStamp(stamp *Stamp, board_view View, text Name);

// Paints any level that is not the board's, such as a prefab's thumbnail, into the painter's clip rectangle.
internal void PaintLooseLevel(stamp *Stamp, const level *Level, board_view View, r32 Opacity);
