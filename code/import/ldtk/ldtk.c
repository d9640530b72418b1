#include "import/ldtk/ldtk.h"

b32 IsLdtkTree(const node *Root) {
    return GetChild(Root, "jsonVersion") != NULL;
}

void ReadLdtk(import *Import, node *Root) {
    PushItem(&Import->Levels,
             (import_level){.Name = "level", .Data = NewLevel(Import->Schema), .From = Root});
}
