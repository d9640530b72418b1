#include "tiles/art_paths.c"
#include "tiles/library.c"
#include "tiles/tileset.c"
