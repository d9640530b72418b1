#include "import/tiled/tiled.h"

#include "import/tiled/definitions.h"
#include "import/tiled/objects.h"

static b32 IsTiledWorld(const node *Root) {
    return Root->Kind == Node_Object && (GetChild(Root, "maps") || GetChild(Root, "patterns"));
}

b32 IsTiledTree(const node *Root) {
    return IsTiledMap(Root) || IsTiledTileset(Root) || IsTiledWorld(Root);
}

void ReadTiled(import_job *Import, node *Root) {
    tiled_reader Reader = {.Import = Import};
    BeginTiledTypes(&Reader, Root);
    if (IsTiledMap(Root)) {
        PushItem(&Import->Levels,
                 (import_level){.Name = NameOfTiledFile(Import, FileOfNode(Root)), .From = Root});
        ReadTiledMap(&Reader, Root, Import->Levels.Items);
    } else if (IsTiledTileset(Root)) {
        const tiled_tileset *Tileset = ReadTiledTileset(&Reader, Root);
        Import->CellPixels = Tileset ? (u32)Tileset->TileSize.X : 0;
    } else {
        ReadTiledWorld(&Reader, Root);
    }
    // A tile's data may bring a further tileset with it, through a template.
    for (u32 Index = 0; Index < Reader.Tilesets.Count && !Import->Report.HasFailed; Index++)
        ReadTileData(&Reader, Reader.Tilesets.Items[Index]);
    PublishTiledDefinitions(Reader.Types);
    FreeTiledTypes(&Reader);
    FreeTiledTilesets(&Reader);
}
