// Finds the faults of a level's art: files that are missing or broken, tiles that no tileset has, cells
// without a layer, layers that are set up wrongly, and faulty rules. The level may be a tileset.
//
// Loading a level finds none of these, as that looks at no other file.
#pragma once

#include "level/check.h"
#include "tiles/art_files.h"

typedef enum { StrayTile_Unlinked, StrayTile_Lacked, StrayTile_CauseCount } stray_cause;

// The cells of a tile layer, or the entities, whose tiles cannot be drawn.
typedef struct {
    key_set ByCause[StrayTile_CauseCount];
} stray_tiles;

typedef const art_image *image_loader(const level *Owner, string File, color Key); // As ImageNamedIn.

// A zeroed tracker is ready for use. It follows one level.
typedef struct {
    findings Findings;
    image_loader *FindImage; // Optional. Without it, an image only has to exist.

    u64 Revision;
    u64 TilesVersion;             // Of all that says which tiles exist.
    array_of(stray_tiles) Strays; // For each table.
    u64 SetUpVersion;             // Of all that SetUpFindings depend on, but for the files.
    findings SetUpFindings;       // All that are not about cells or entities.
    data_files Files;             // For HasAnyFileComeOrGone. After that, call RecheckArtFiles.
} art_tracker;

// Brings Findings up to date. It looks only at the cells that have changed, if the level knows which.
internal void TrackArt(art_tracker *Tracker, const level *Level);
internal void FreeArtTracker(art_tracker *Tracker); // It is then ready for another level.

static inline void RecheckArtFiles(art_tracker *Tracker) {
    Tracker->SetUpVersion = 0;
}

internal findings CheckArt(const level *Level, image_loader *FindImage); // All of that at once.

// stray_tiles.c
internal void TrackStrayTiles(art_tracker *Tracker, const level *Level);
