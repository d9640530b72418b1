#include "import/tiled/tiled.h"

b32 IsTiledTree(const node *Root) {
    return DoStringsMatch(Root->Name, "map");
}

void ReadTiled(import *Import, node *Root) {
    PushItem(&Import->Levels, (import_level){.Name = "map", .Data = NewLevel(Import->Schema), .From = Root});
}
