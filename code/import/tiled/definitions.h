// The classes and enums of a .tiled-project, or of a file of exported types such as objecttypes.xml.
#pragma once

#include "import/tiled/properties.h"

// Reads the nearest of those files, from the folder of Root's file upwards.
internal void FindTiledDefinitions(tiled_types *Types, const node *Root);
// Gives the import all definitions, unless its maps use none of them: then they belong to something else.
internal void PublishTiledDefinitions(tiled_types *Types);
internal void FreeTiledDefinitions(tiled_types *Types);
