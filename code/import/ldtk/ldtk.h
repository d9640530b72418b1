// Reads LDtk's projects.
#pragma once

#include "import/model/import.h"

internal b32 IsLdtkTree(const node *Root);
internal void ReadLdtk(import_job *Import, node *Root);
