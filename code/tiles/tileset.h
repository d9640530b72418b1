// Tilesets: the files that say how images are cut into tiles, and hold those tiles' data, terrains and rules.
//
// Each is loaded once, when a level first asks for it, and stays at one address as long as the schema does.
// Nothing here loads an image, so it also works in the loader library.
#pragma once

#include "level/editing/layer_edits.h"
#include "tiles/art_paths.h"

typedef struct {
    const char *Path; // Absolute.
    // Its rows. Never null: a file that has never loaded has none, and one that goes bad keeps its last ones.
    // While the editor has the tileset open, this is the level of that document.
    const level *Data;
    problem Problem; // Why the file did not load, or empty.

    level *Loaded;
    file_stamp Stamp;
    b32 IsHeld; // It has no file. See HoldTileset.
    u64 Loads;  // How often Data has been replaced.
} tileset;

// Changes with every edit and reload.
static inline u64 VersionOfTileset(const tileset *Tileset) {
    return Tileset->Loads << 44 ^ Tileset->Data->Revision;
}

static inline const tileset_sheet *SheetOf(const tileset *Tileset) {
    return (const tileset_sheet *)FindArtRow(Tileset->Data, Art_Sheet, SINGLE_KEY);
}

static inline text NameOfTileset(const tileset *Tileset) {
    return WithoutExtension(FileNameOf(TextOf(Tileset->Path)));
}

// library.c
internal const tileset *FindTileset(const schema *Schema, const char *Path); // The path is from FindArtFile.
internal const tileset *TilesetOf(const level *Level, u32 Number);           // Null if it has no such link.
internal const char *ExplainNoTileset(const level *Data);                    // If it fails IsTileset.
// A hash that changes whenever the level's frame, its list of layers, or one of its tilesets does.
internal u64 VersionOfArt(const level *Level);

// Makes a level's link, if it has that one, lead to a tileset that is in no file, until they are unbound.
internal void BindTileset(const level *Level, u32 Number, const tileset *Tileset);
internal void UnbindTilesets(const level *Level); // It also frees what rules have made with them.

// Makes a tileset show the rows of a level that is being edited. Null gives it those of its file again, and
// must come before that level is freed.
internal void LendToTileset(const schema *Schema, const char *Path, const level *Data);
// Gives the library a tileset that has no file, under a path where none can be. The library frees Data.
internal void HoldTileset(const schema *Schema, const char *Path, level *Data);
internal b32 ReloadChangedTilesets(const schema *Schema); // True if any file has changed.

// tileset.c
internal const tile_row *RowOfTile(const tileset *Tileset, u32 Number); // The defaults, if it has none.
internal b32 HasTile(const tileset *Tileset, u32 Number);
internal b32 IsTileOpaque(const tileset *Tileset, u32 Number);
internal b32 IsPartOpaque(const art_image *Image, pixel_rect Part); // A width of 0 is the whole image.
internal u32 FrameOfTile(const tileset *Tileset, u32 Number,
                         r64 Seconds); // The tile that shows at that time.

typedef struct {
    string Image;    // In the tileset's pool. FindArtFile finds it from the Folder of the tileset's Data.
    pixel_rect Part; // A width of 0 stands for the whole image.
} tile_source;

internal b32 FindTileSource(const tileset *Tileset, u32 Number, tile_source *Source); // False unless HasTile.
