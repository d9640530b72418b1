// A companion is a file that is edited along with the open level: a tileset, or the world that the level is
// in. This is all that differs between those. companions.h has what they share.
#pragma once

#include "document/document.h"
#include "tiles/tileset.h"
#include "world/world.h"

// Each kind has a library, which holds the rows of its files for the rest of the program.
struct companion_kind {
    const char *Noun, *Title; // "tileset" and "Tileset". The command "Show TITLE: PATH" shows its conflicts.
    const char *AfterRemoval; // A sentence that says what is left when its file is gone.
    b32 (*HasPath)(text Path);
    // Makes the library show these rows. Null gives it those of the file again.
    void (*Lend)(const schema *Schema, const char *Path, const level *Data);
    b32 (*ReloadChanged)(const schema *Schema);           // True if any of the library's files has changed.
    const char *(*FindDamage)(const document *Companion); // See FindCompanionDamage.
    b32 (*CheckStep)(const document *Companion, problem *Problem);
    b32 (*IsUsedBy)(const document *Companion, const document *Level);
};

internal const companion_kind *TilesetKind(void);
internal const companion_kind *WorldKind(void);
internal const companion_kind *FindCompanionKind(text Path); // Null for a level's path.
internal b32 ReloadCompanionFiles(const schema *Schema);     // True if any has changed.

static inline b32 IsTilesetDocument(const document *Document) {
    return Document->Companion == TilesetKind();
}

internal u32 NumberOfTileset(const level *Level, const tileset *Tileset); // 0 unless the level links it.

// The world that a level is in, or that a world's own document shows.
static inline const world *WorldOfDocument(const document *Document) {
    return WorldOfLevel(Document->Level);
}
