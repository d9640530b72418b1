// The files that a level's art needs: its tilesets, their images, and the pictures of its image layers.
#pragma once

#include "tiles/tileset.h"

// Starts the name of an image that lies inside an imported file. The host holds it until it is saved.
#define EMBEDDED_IMAGE_PREFIX "embedded-"

typedef struct {
    const level *Owner; // The level, or the Data of a tileset. The file is found from its Folder.
    string File;
    const tileset *Tileset; // The one that this file is, or that names it. Null for a layer's picture.
    b32 IsImage;
    color ColorKey;

    // The level's row that needs it: a tileset's link or a layer. It has the key 0 if the level is the
    // tileset.
    art_table Table;
    u32 Key;
} needed_file;

typedef array_of(needed_file) needed_files;

// Replaces Out. A tileset comes before its images, and lists each of them once. The level may be a tileset.
internal void ListNeededFiles(const level *Level, needed_files *Out);

static inline b32 HasArt(const level *Level) {
    return HasLayerRows(Level) || Level->TableCount > FirstLayerTable(Level->Schema) ||
           CountRows(Level, ArtTable(Level->Schema, Art_Tilesets)) || IsTileset(Level);
}
