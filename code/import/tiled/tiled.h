// Reads Tiled's maps, tilesets and worlds, as XML or JSON.
#pragma once

#include "import/model/import.h"

internal b32 IsTiledTree(const node *Root);
internal void ReadTiled(import_job *Import, node *Root);
