// The names of the tables that hold layers' cells, for the readers of files.
#pragma once

#include "level/layers.h"

// The kind of cells and the layer's ID in a name such as TILES7. Null if the game has no such kind.
internal const struct_layout *SplitLayerTableName(const schema *Schema, text Name, u32 *LayerID);
// The ID at the end of such a name, whatever the kind, or 0. Kind gets the rest.
internal u32 LayerIDInName(text Name, text *Kind);
