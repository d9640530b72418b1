#include "document/companion_kinds.h"

u32 NumberOfTileset(const level *Level, const tileset *Tileset) {
    const row_store *Links = &Level->Tables[ArtTable(Level->Schema, Art_Tilesets)].Rows;
    for (row_walk Walk = BeginUnorderedWalk(Links); NextRow(&Walk);)
        if (TilesetOf(Level, (u32)Walk.Key) == Tileset)
            return (u32)Walk.Key;
    return 0;
}

static const tileset *TilesetOfDocument(const document *Document) {
    return FindTileset(Document->Level->Schema, Document->Path.Data);
}

static b32 IsTilesetPath(text Path) {
    return EndsWithAnyCase(Path, Literal(TILESET_EXTENSION));
}

static const char *FindTilesetDamage(const document *Document) {
    const tileset *Tileset = TilesetOfDocument(Document);
    return Tileset->Problem.Text[0] && Tileset->Stamp.Kind != File_Missing ? Tileset->Problem.Text : NULL;
}

// A file that was removed while its document was open can be written again, so that may still be edited.
static b32 CheckTilesetStep(const document *Document, problem *Problem) {
    const tileset *Tileset = TilesetOfDocument(Document);
    if (!Document->Disk.Hash || FindTilesetDamage(Document))
        return Fail(Problem, "The tileset cannot be edited until its file loads. %s", Tileset->Problem.Text);
    pixels Size = SheetOf(Tileset)->TileSize;
    return (Size.X > 0 && Size.Y > 0) || Fail(Problem, "A tile must be at least one pixel wide and high.");
}

static b32 IsTilesetUsedBy(const document *Tileset, const document *Level) {
    return NumberOfTileset(Level->Level, TilesetOfDocument(Tileset)) != 0;
}

static b32 IsWorldPath(text Path) {
    return TextsMatch(FileNameOf(Path), Literal(WORLD_FILE));
}

static const char *FindWorldDamage(const document *Document) {
    const world *World = WorldOfDocument(Document);
    return World->Problem.Text[0] ? World->Problem.Text : NULL;
}

static b32 CheckWorldStep(const document *Document, problem *Problem) {
    return !FindWorldDamage(Document) ||
           Fail(Problem, "The world cannot be edited until its file loads. %s", FindWorldDamage(Document));
}

static b32 IsWorldUsedBy(const document *World, const document *Level) {
    return WorldOfDocument(World) == WorldOfDocument(Level);
}

enum { Companion_Tileset, Companion_World };

static const companion_kind CompanionKinds[] = {
    [Companion_Tileset] = {"tileset", "Tileset", "The level keeps its tiles.", IsTilesetPath, LendToTileset,
                           ReloadChangedTilesets, FindTilesetDamage, CheckTilesetStep, IsTilesetUsedBy},
    [Companion_World] = {"world", "World", "The levels are in the order of their names.", IsWorldPath,
                         LendToWorld, ReloadChangedWorlds, FindWorldDamage, CheckWorldStep, IsWorldUsedBy},
};

const companion_kind *TilesetKind(void) {
    return &CompanionKinds[Companion_Tileset];
}

const companion_kind *WorldKind(void) {
    return &CompanionKinds[Companion_World];
}

const companion_kind *FindCompanionKind(text Path) {
    for (u32 Index = 0; Index < ArrayCount(CompanionKinds); Index++)
        if (CompanionKinds[Index].HasPath(Path))
            return &CompanionKinds[Index];
    return NULL;
}

b32 ReloadCompanionFiles(const schema *Schema) {
    b32 HasChanged = false;
    for (u32 Index = 0; Index < ArrayCount(CompanionKinds); Index++)
        HasChanged |= CompanionKinds[Index].ReloadChanged(Schema);
    return HasChanged;
}
